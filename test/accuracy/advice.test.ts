import assert from 'node:assert/strict';
import { withoutAutocomplete } from '../../src/analysis/evaluation/splits.js';
import { adviseOn, type Advice } from '../../src/analysis/topics/advice.js';
import { topicInfo } from '../../src/analysis/topics/catalog.js';
import type { LabelledForm } from '../../src/analysis/topics/training/labelled-form.js';
import { CROSS_VALIDATION_TIMEOUT, crossValidated } from '../support/cross-validation.js';

const TOPICS_OF_TYPE = { email: /^email/, tel: /^(phone|fax)/, url: /^url$/ };
const WRONG_IN_KIND = { login: 'new-password', registration: 'current-password' };

/** Judged by the labels alone. Undefined for a field that has none. */
function isRight({ fieldIndex, attribute, value }: Advice, { accepted, kind }: LabelledForm) {
  const topics = accepted[fieldIndex];
  if (attribute === 'type') return topics?.some((topic) => TOPICS_OF_TYPE[value].test(topic));
  const tokens = value.split(' ');
  if (topics && kind && tokens.includes(WRONG_IN_KIND[kind])) return false;
  // The address that one logs in with is the account's name.
  const suiting = (topic: string) => [
    ...(topicInfo(topic)?.autocomplete ?? []),
    topic === 'email' && 'username',
  ];
  return topics?.some((topic) => suiting(topic).some((token) => token && tokens.includes(token)));
}

describe('advice on sites that the model has not seen', function () {
  this.timeout(CROSS_VALIDATION_TIMEOUT);

  for (const pages of ['asWritten', 'withoutAutocomplete'] as const) {
    it(`is at least 98% right (${pages})`, async () => {
      const judged = (await crossValidated()).heldOut.flatMap(({ labelled, answer }) =>
        adviseOn(pages === 'asWritten' ? labelled.form : withoutAutocomplete(labelled.form), answer[pages])
          .map((advice) => ({ rule: advice.rule, right: isRight(advice, labelled) }))
          .filter(({ right }) => right !== undefined),
      );
      const rightOf = (some: typeof judged) => some.filter(({ right }) => right).length;
      for (const rule of new Set(judged.map((each) => each.rule))) {
        const ofRule = judged.filter((each) => each.rule === rule);
        console.log(`      ${rule}: ${rightOf(ofRule)} of ${ofRule.length}`);
      }
      assert.ok(judged.length > 2000, `only ${judged.length} pieces of advice`);
      assert.ok(rightOf(judged) / judged.length >= 0.98, `${rightOf(judged)} of ${judged.length} are right`);
    });
  }
});
