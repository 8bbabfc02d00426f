import assert from 'node:assert/strict';
import { withoutAutocomplete } from '../../../src/analysis/evaluation/splits.js';
import {
  labelledForms,
  pageForms,
  parseTopicMap,
  type SetForm,
} from '../../../src/analysis/evaluation/labelled-set.js';
import { Scorecard } from '../../../src/analysis/evaluation/scorecard.js';
import { pairedTTest } from '../../../src/analysis/evaluation/experiment.js';

describe('the scorecard', () => {
  const card = new Scorecard();
  const labelled = {
    kind: 'login',
    accepted: [['email'], ['email', 'user'], ['email'], undefined, ['city']],
  };
  card.add('set', labelled as SetForm, {
    kind: 'search',
    fields: [
      { topic: 'email', confidence: 0.9, guess: false },
      { topic: 'user', confidence: 0.7, guess: false },
      { topic: 'user', confidence: 0.3, guess: true },
      { topic: 'user', confidence: 1, guess: false },
      { topic: undefined },
    ],
  });
  card.addStray('set', { page: '', site: '', offset: 0, accepted: ['city'] });
  const scores = card.scores();

  it('takes any accepted topic, passes over unlabelled fields, and counts a lost field as wrong', () => {
    assert.deepEqual(scores.sets, [{ name: 'set', right: 2, total: 5 }]);
    assert.deepEqual(scores.kinds, { right: 0, total: 1 });
  });

  it('gives precision and recall by topic', () => {
    assert.deepEqual(scores.topics, [
      { topic: 'city', fields: 2, precision: null, recall: 0 },
      { topic: 'email', fields: 2, precision: 1, recall: 0.5 },
      { topic: 'user', fields: 1, precision: 0.5, recall: 1 },
    ]);
  });

  it('gives the share right by confidence', () => {
    assert.deepEqual(scores.calibration, {
      sure: { right: 1, total: 1 },
      firm: { right: 2, total: 2 },
      guesses: { right: 0, total: 1 },
    });
  });

  it('lists the confusions', () => {
    assert.deepEqual(
      scores.confusions.map(({ expected, given }) => `${expected} ${given}`),
      ['email user', 'city (no answer)', 'city (not found)'],
    );
  });
});

describe('the paired t-test', () => {
  it("agrees with Student's sleep data, where t is -4.0621 and p is 0.002833", () => {
    const { difference, p } = pairedTTest(
      [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2],
      [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4],
    );
    assert.deepEqual([difference.toFixed(2), p.toFixed(6)], ['-1.58', '0.002833']);
  });

  it('finds no difference between equal samples', () => {
    assert.deepEqual(pairedTTest([1, 2], [1, 2]), { difference: 0, p: 1 });
  });
});

describe('withoutAutocomplete', () => {
  it('takes that attribute alone off a copy of the form', () => {
    const [{ form }] = pageForms('<input name="a" autocomplete="email">');
    assert.deepEqual({ ...withoutAutocomplete(form).fields[0].attributes }, { name: 'a' });
    assert.equal(form.fields[0].attributes.autocomplete, 'email');
  });
});

describe('a set that was labelled without the business topics', () => {
  const mapOf = (map) => parseTopicMap(JSON.stringify(map));

  it('takes them where it takes other or number, and only there', () => {
    const { text, count, mail } = mapOf({ text: ['other'], count: ['number'], mail: ['email'] });
    assert.deepEqual([text[0], text.includes('slug'), count.includes('port')], ['other', true, true]);
    assert.deepEqual(mail, ['email']);
  });

  it('is not one that names a business topic, or a topic of its own', () => {
    for (const topic of ['slug', 'hull']) assert.deepEqual(mapOf({ a: ['other'], b: [topic] }).a, ['other']);
  });

  it('takes a task for a form of no kind', () => {
    const fields = [{ offset: 0, label: 'other', form: 'other' }];
    const [labelled] = labelledForms('<input>', { page: '', site: '', fields });
    const card = new Scorecard();
    for (const kind of ['settings', 'login'] as const) card.add('set', labelled, { kind, fields: [] });
    assert.deepEqual(card.scores().kinds, { right: 1, total: 2 });
  });
});
