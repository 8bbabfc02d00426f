import assert from 'node:assert/strict';
import fc from 'fast-check';
import { channel, FeatureList, HashIndex, Phrases, Vocabulary } from '../../../src/engine/index.js';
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
  const find = (text) => phrases.read(words(text)).matches;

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

  it('hashes words as `hashText` does, and a long number by its length', () => {
    const expected = ['имя', '2', '000', '000000'].map((word) => hashText(word));
    assert.deepEqual(phrases.read(['имя', '2', '417', '123456789']).hashes, expected);
  });
});

describe('FeatureList', () => {
  const [FLAGS, WORDS, LETTERS] = [
    channel('f', 'flags', 0.5),
    channel('w', 'words', 2),
    channel('l', 'letters', 1),
  ];

  it('pairs each feature, and each four letters, with its channel', () => {
    const word = fc.string({ unit: 'binary', maxLength: 30 });
    const property = fc.property(
      fc.array(fc.integer(), { maxLength: 400, size: 'max' }),
      fc.array(word),
      (flags, spelled) => {
        const origins = [];
        const list = new FeatureList(origins).startExample().open(LETTERS);
        for (const each of spelled) list.addLetters(each, 9);
        list.open(FLAGS);
        for (const hash of flags) list.add(hash);

        const grams = spelled.flatMap((each) => {
          const marked = `<${each.slice(0, 9)}>`;
          return Array.from({ length: marked.length - 3 }, (_, at) =>
            hashPair(LETTERS.hash, hashText(marked.slice(at, at + 4))),
          );
        });
        assert.deepEqual(
          [...list.featureHashes()],
          [...grams, ...flags.map((hash) => hashPair(FLAGS.hash, hash))],
        );
        assert.equal(origins.length, grams.length + flags.length);
      },
    );
    fc.assert(property, { seed: 1 });
  });

  it('becomes rows in which flags keep their values, and words are tf-idf of unit length', () => {
    const known = [hashPair(FLAGS.hash, 1), hashPair(WORDS.hash, 1), hashPair(WORDS.hash, 2)];
    const vocabulary = new Vocabulary(Int32Array.from(known), Float32Array.of(9, 1.5, 4));
    const list = new FeatureList().startExample().open(FLAGS);
    list.add(1, 3);
    list.open(WORDS);
    for (const hash of [1, 2, 7, 1]) list.add(hash);
    const { offsets, indices, values } = vocabulary.vectorize([list.startExample(), list]);
    assert.deepEqual([...offsets], [0, 3, 3, 6, 6]);
    assert.deepEqual([...indices], [0, 1, 2, 0, 1, 2]);
    assert.deepEqual(values, Float32Array.of(1.5, 1.2, 1.6, 1.5, 1.2, 1.6));
  });
});
