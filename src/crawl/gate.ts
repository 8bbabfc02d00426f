// `--fail-on`: all that a crawl has found, as checks that a build passes or fails.
import { BUG_KINDS, type Change, type CrawledForm, type CrawlResult, type Problem } from './crawl-result.js';

const CHANGES = ['new', 'gone', 'changed'] as const;
/** `bug` stands for all of `BUG_KINDS`, and `difference` for all changes and each new bug. */
export const FAIL_KINDS = ['bug', ...BUG_KINDS, 'refused-form', 'difference', ...CHANGES] as const;
export type FailKind = (typeof FAIL_KINDS)[number];

export type Check = {
  /** `excused`: it was found, and does not fail the build. `excuse` says why. */
  verdict: 'passed' | 'failed' | 'excused';
  excuse?: string;
} & ({ bug: Problem } | { form: CrawledForm } | { change: Change; of: 'screen' | 'form' });

const NOT_ASKED = '--fail-on does not name its kind';

export function needsBaseline(kind: FailKind): boolean {
  return kind === 'difference' || CHANGES.some((change) => change === kind);
}

export function checksOf({ problems, forms, difference }: CrawlResult, kinds: readonly FailKind[]): Check[] {
  // A rerun must not pass only because the last run has failed alike.
  const compared = difference?.since === 'baseline' ? difference : undefined;
  // A finding fails if one of its `names` is asked for. Where `changes` are known, it must also be among them.
  const judged = (
    names: (string | undefined)[],
    changes?: Change[],
    index?: number,
  ): Pick<Check, 'verdict' | 'excuse'> => {
    if (!kinds.some((kind) => names.includes(kind))) return { verdict: 'excused', excuse: NOT_ASKED };
    const isOld = changes?.every((change) => change.index !== index);
    return isOld
      ? { verdict: 'excused', excuse: 'the baseline has it too, or did not try its way' }
      : { verdict: 'failed' };
  };
  const changeChecks = (of: 'screen' | 'form', changes: Change[] = []): Check[] =>
    changes.map((change) => ({ change, of, ...judged(['difference', change.change]) }));
  return [
    ...problems.map((bug, index) => ({
      bug,
      ...judged(['bug', bug.kind, compared && 'difference'], compared?.bugs, index),
    })),
    ...forms.map((form, index): Check => {
      if (form.outcome === 'failed') return { form, ...judged(['refused-form'], compared?.forms, index) };
      return form.outcome === 'passed'
        ? { form, verdict: 'passed' }
        : { form, verdict: 'excused', excuse: form.reason };
    }),
    ...changeChecks('screen', compared?.screens),
    ...changeChecks('form', compared?.forms),
  ];
}
