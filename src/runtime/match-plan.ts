// Ties the fields that source named to those that the page has.
import { SparseBuilder, sparseCosines, TfIdf, type SparseMatrix } from '../engine/index.js';
import type { Field } from '../page/form.js';
import { groupBy } from '../text/group-by.js';
import { spacedWords, words } from '../text/words.js';
import type { FieldPlan } from './plan.js';
import type { ReadForm } from './read-forms.js';

/** Less alike than this, two fields merely share a word such as `user`. */
const LEAST_COSINE = 0.55;
const STOP_WORD = /^([a-z]|of|to|in|the|your|for)$/;
/** Past so many pairs, the rest stay unmatched and get the values that the page alone suggests. */
const MAX_PAIRS = 250_000;

/** For each live field, its plan: by name, then by the name's tail, then by the cosine of their words. A radio group's is at its first button. */
export function matchPlan(
  planned: readonly FieldPlan[],
  { form, answer, shown }: ReadForm,
): (FieldPlan | undefined)[] {
  const matched: (FieldPlan | undefined)[] = form.fields.map(() => undefined);
  const openPlans = new Set(planned);
  const radios = new Set<string>();
  // Where two fields have one name, the one in sight is meant.
  const openFields = new Set(
    [...new Set([...shown, ...form.fields.keys()])].filter((index) => {
      const { type, attributes } = form.fields[index];
      if (type !== 'radio') return true;
      const isFirstOfGroup = !radios.has(attributes.name);
      radios.add(attributes.name);
      return isFirstOfGroup;
    }),
  );
  const match = (plan: FieldPlan, index: number): void => {
    matched[index] = plan;
    openPlans.delete(plan);
    openFields.delete(index);
  };
  const matchBy = (
    planKey: (plan: FieldPlan) => string | undefined,
    fieldKey: (field: Field) => string | undefined,
  ): void => {
    const byKey = groupBy(openFields, (index) => fieldKey(form.fields[index]));
    for (const plan of openPlans) {
      const index = planKey(plan) ? byKey.get(planKey(plan))?.shift() : undefined;
      if (index !== undefined) match(plan, index);
    }
  };

  matchBy(
    ({ name }) => name,
    ({ attributes }) => attributes.name,
  );
  matchBy(
    ({ id }) => id,
    ({ attributes }) => attributes.id,
  );
  matchBy(
    ({ name }) => tailOf(name),
    ({ attributes }) => tailOf(attributes.name ?? attributes.formcontrolname ?? attributes.id),
  );

  const [plans, fields] = [[...openPlans], [...openFields]];
  if (plans.length * fields.length === 0 || plans.length * fields.length > MAX_PAIRS) return matched;
  const cosines = cosinesOf(
    plans.map(({ name, id, label, topic }) => termsOf([tailOf(name ?? id), label], topic)),
    fields.map((index) => {
      const { attributes, label } = form.fields[index];
      return termsOf([tailOf(attributes.name), label || attributes.placeholder], answer.fields[index].topic);
    }),
  );
  const alike = [...cosines.keys()]
    .filter((pair) => cosines[pair] >= LEAST_COSINE)
    .sort((a, b) => cosines[b] - cosines[a]);
  for (const pair of alike) {
    const [plan, index] = [plans[Math.floor(pair / fields.length)], fields[pair % fields.length]];
    if (openPlans.has(plan) && openFields.has(index)) match(plan, index);
  }
  return matched;
}

/** The words of a name's last part: `user[first_name]`, `form.firstName` and `ctl00$FirstName` give `first name`. */
export function tailOf(name = ''): string {
  return spacedWords(name.split(/[.[\]$:/]+/).findLast((part) => /\D/.test(part)) ?? '');
}

function termsOf(texts: (string | undefined)[], topic: string): string[] {
  return [
    ...new Set(words(texts.join(' ')).filter((word) => !STOP_WORD.test(word))),
    ...(topic === 'other' ? [] : [`topic ${topic}`]),
  ];
}

function cosinesOf(queries: string[][], documents: string[][]): Float32Array {
  const columns = new Map(
    [...new Set([...queries, ...documents].flat())].map((term, column) => [term, column]),
  );
  if (columns.size === 0) return new Float32Array();
  const builder = new SparseBuilder();
  const countsOf = (rows: string[][]): SparseMatrix => {
    for (const terms of rows) {
      for (const term of terms) builder.add(columns.get(term) ?? 0);
      builder.endRow();
    }
    return builder.build(columns.size);
  };
  const weights = TfIdf.fit(countsOf([...queries, ...documents]), { smooth: true });
  return sparseCosines(weights.transform(countsOf(queries)), weights.transform(countsOf(documents)));
}
