import assert from 'node:assert/strict';
import fc from 'fast-check';
import { evidenceOf, questionsOf } from '../../../src/analysis/topics/evidence/describe.js';
import { FormReader, HashIndex, Phrases, Vocabulary } from '../../../src/engine/index.js';
import { findForms } from '../../../src/page/find-forms.js';
import { parseHtml } from '../../../src/read/html/parse.js';
import { hashPair, hashText } from '../../../src/text/hash.js';
import { words } from '../../../src/text/words.js';

describe('HashIndex', () => {
  it('finds what indexOf finds', () => {
    const property = fc.property(fc.uniqueArray(fc.integer()), fc.integer(), (hashes, other) => {
      const asked = Int32Array.from([...hashes, other, 0]);
      assert.deepEqual(
        new HashIndex(Int32Array.from(hashes)).placesOf(asked),
        asked.map((hash) => hashes.indexOf(hash)),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('Phrases', () => {
  const phrases = Phrases.of(
    ['name', 'first name', '郵便番号', 'zip code'].map((phrase, at) => [words(phrase), at]),
  );
  const find = (text) => phrases.find(words(text));

  it('prefers the longest phrase, however it is spaced', () => {
    assert.deepEqual(find('Your first name'), [{ meaning: 1, start: 1, end: 3, isExact: true }]);
    assert.deepEqual(find('firstname'), [{ meaning: 1, start: 0, end: 1, isExact: true }]);
  });

  it('finds a phrase in text without spaces', () => {
    assert.deepEqual(find('ご自宅の郵便番号'), [{ meaning: 2, start: 4, end: 8, isExact: true }]);
  });

  it('finds phrases inside a run-together word', () => {
    const inside = [1, 3].map((meaning) => ({ meaning, start: 0, end: 1, isExact: false }));
    assert.deepEqual(find('txtfirstnamezipcode'), inside);
  });
});

describe('FormReader', () => {
  const reader = new FormReader(Phrases.of([[['zip'], 0]]), [['postal-code', 'file']]);
  const evidenceIn = (html) => {
    const [{ form }] = findForms(parseHtml(html));
    return evidenceOf(form, questionsOf(form));
  };
  const feature = (channel, name) => hashPair(hashText(channel), hashText(name));
  /** The values of some features in the first question's row. */
  const valuesOf = (html, features, idf = features.map(() => 1)) => {
    const vocabulary = new Vocabulary(Int32Array.from(features), Float32Array.from(idf));
    const { indices, values } = vocabulary.vectorize(reader.fieldFeatures(evidenceIn(html), { end: 1 }));
    return features.map((_, column) => Number((values[indices.indexOf(column)] ?? 0).toFixed(4)));
  };

  it('hashes words as `hashText` does, and a long number by its length', () => {
    const features = ['имя', '2', '000', '000000', '417'].map((word) => feature('name words', word));
    assert.deepEqual(valuesOf('<input name="имя 2 417 123456789">', features), [0.3, 0.3, 0.3, 0.3, 0]);
  });

  it('makes each four letters a feature, and tells the word that they are from', () => {
    const [list] = reader.fieldFeatures(evidenceIn('<input name=home_city>'), { hasOrigins: true });
    const origins = ['<cit', 'city', 'ity>', 'ome>', 'ecit'].map(
      (gram) => list.origins![list.featureHashes().indexOf(feature('grams', gram))],
    );
    assert.deepEqual(origins, ['city', 'city', 'city', 'home', undefined]);
  });

  it('keeps the values of flags, and makes words tf-idf of unit length', () => {
    const features = [
      feature('control', 'type text'),
      feature('name words', 'a'),
      feature('name words', 'b'),
    ];
    assert.deepEqual(valuesOf('<input name=a_b_c_a>', features, [9, 1.5, 4]), [1, 0.36, 0.48]);
  });

  it('shares a phrase between its concepts', () => {
    const [strengthOf] = reader.mentionStrengths(evidenceIn('<input name=zip>'));
    assert.deepEqual(['postal-code', 'file', 'city'].map(strengthOf), [1 / Math.SQRT2, 1 / Math.SQRT2, 0]);
  });

  it('reads a form that outgrows the engine’s memory', () => {
    const lists = reader.fieldFeatures(evidenceIn('<input name=zip>'.repeat(3000)));
    assert.deepEqual(lists[2998].featureHashes(), lists[1].featureHashes());
  });
});
