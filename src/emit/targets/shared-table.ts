// ZAP and katana hold one value for each key, whatever the page.
import { isCheckable } from '../../page/form.js';
import { realOptions } from '../../analysis/values/choices.js';
import { constraintsOf, type Constraints } from '../../analysis/values/constraints.js';
import { isTyped } from '../../analysis/values/groups.js';
import { search } from '../../analysis/values/solve.js';
import { satisfies } from '../../analysis/values/validity.js';
import { groupBy } from '../../text/group-by.js';
import { isEntered, noticeOn, type Notice, type PlannedField, type PlannedForm } from './plan.js';
import type { WriteOptions } from './target.js';

export interface TableEntry {
  key: string;
  /** The fields that the value serves. The first is the one that it was made for. */
  fields: PlannedField[];
  value: string | boolean | null;
  env?: string;
}

export interface TableFormat {
  name: string;
  /** Undefined for a field that the table does not hold. */
  keyOf(field: PlannedField): string | undefined;
}

/** Topics whose fields take any text. */
const ANY_TEXT_TOPICS = new Set(
  'other search search-filter subject message about title description'.split(' '),
);
const MAX_CANDIDATES = 50;

/** Finds for each key a value that suits all its fields, and reports the fields for which there is none. */
export function sharedTable(
  forms: PlannedForm[],
  format: TableFormat,
): { entries: TableEntry[]; notices: Notice[] } {
  const givesValueOf = ({ file, line }: PlannedField): string =>
    `${format.name} gives it the value of ${file}:${line}`;
  const entries: TableEntry[] = [];
  const notices: Notice[] = [];
  const keys = new Map(
    forms.flatMap(({ fields }) => fields.map((field) => [field, format.keyOf(field)] as const)),
  );

  for (const fields of linkedFields(forms, keys)) {
    const { lead, value, suits } = agree(fields);
    const misfit = lead.env ? 'a secret that may not suit it' : 'and no value suits both';
    const byKey = new Map<string, TableEntry>();
    for (const field of fields) {
      const key = keys.get(field) ?? '';
      const entry = byKey.get(key) ?? { key, fields: [], value, env: lead.env };
      byKey.set(key, entry);
      if (suits(field)) entry.fields.push(field);
      else notices.push(noticeOn(field, 'conflict', `${givesValueOf(lead)}, ${misfit}`));
    }
    for (const entry of byKey.values())
      entries.push(entry.fields.length > 0 ? entry : { ...entry, fields: [lead] });
  }

  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  for (const [field, key] of keys) {
    const lead =
      field.status === 'left-alone' && !field.field.disabled ? byKey.get(key ?? '')?.fields[0] : undefined;
    if (!lead || isCheckable(field.field) || (field.field.hidden && field.topic === lead.topic)) continue;
    notices.push(noticeOn(field, 'conflict', `it should be left alone, but ${givesValueOf(lead)}`));
  }
  return { entries, notices };
}

/** For a format that cannot read the environment: the forms with each secret written out, or else left out. */
export function withoutVariables(
  forms: PlannedForm[],
  format: string,
  { secrets }: WriteOptions,
): { forms: PlannedForm[]; notices: Notice[] } {
  const notices: Notice[] = [];
  const resolve = (field: PlannedField): PlannedField => {
    const { env, ...rest } = field;
    if (!env) return field;
    const value = secrets?.[env] ?? null;
    if (secrets && value === null) throw new Error(`the environment variable ${env} is not set`);
    const unread = `${format} cannot read ${env}; --write-secrets puts its value in the file`;
    if (!secrets) notices.push(noticeOn(field, 'unsupported', unread));
    return { ...rest, value };
  };
  return { forms: forms.map((form) => ({ ...form, fields: form.fields.map(resolve) })), notices };
}

/** The entered fields, in groups that must hold one value: by their keys, and because one confirms another. */
function linkedFields(forms: PlannedForm[], keys: Map<PlannedField, string | undefined>): PlannedField[][] {
  // A union-find over the keys.
  const joined = new Map<string, string>();
  const rootOf = (key: string): string => {
    let root = key;
    for (let next; (next = joined.get(root)) !== undefined;) root = next;
    if (root !== key) joined.set(key, root);
    return root;
  };
  const members: PlannedField[] = [];
  for (const { fields } of forms) {
    for (const field of fields) {
      const key = keys.get(field);
      if (key === undefined || !isEntered(field)) continue;
      members.push(field);
      const confirmed = field.sameAs === undefined ? undefined : keys.get(fields[field.sameAs]);
      if (confirmed !== undefined && rootOf(confirmed) !== rootOf(key))
        joined.set(rootOf(key), rootOf(confirmed));
    }
  }
  return [...groupBy(members, (field) => rootOf(keys.get(field) ?? '')).values()];
}

/** The value that suits the most fields. It is the project's, where that gives one. */
function agree(fields: PlannedField[]): {
  lead: PlannedField;
  value: TableEntry['value'];
  suits(field: PlannedField): boolean;
} {
  const sound = fields.filter((field) => !isOffTopic(field));
  const lead =
    fields.find(({ status }) => status === 'project') ??
    sound.find(({ topic }) => !ANY_TEXT_TOPICS.has(topic)) ??
    sound[0] ??
    fields[0];
  const judges = new Map(fields.map((field) => [field, judge(field, lead)]));
  const suitedBy =
    (value: TableEntry['value']) =>
    (field: PlannedField): boolean =>
      (field.value === value && field.env === lead.env) || (judges.get(field)?.(value) ?? false);

  const first = lead.value;
  if (lead.status === 'project' || fields.every(suitedBy(first)))
    return { lead, value: first, suits: suitedBy(first) };

  const kin = sound.filter((field) => isAkin(field, lead));
  const texts = [...kin.map((field) => field.value), ...kin.flatMap(({ alternatives = [] }) => alternatives)];
  const offered = lead.field.tag === 'select' ? realOptions(lead.field).map((option) => option.value) : [];
  const candidates = [...new Set([...texts, ...offered])]
    .filter((text) => typeof text === 'string')
    .slice(0, MAX_CANDIDATES);
  const constraints = kin.flatMap(({ field }) => (isTyped(field) ? constraintsOf(field) : []));
  const made = constraints.length === kin.length ? search(constraints, candidates)?.text : undefined;

  const usable = [first, ...candidates, ...(made ? [made] : [])].filter((value) => suitedBy(value)(lead));
  const counts = usable.map((value) => fields.filter(suitedBy(value)).length);
  const value = usable[counts.indexOf(Math.max(...counts))];
  return { lead, value, suits: suitedBy(value) };
}

/** Its field takes none of its topic's values, as one of five characters takes no email address. Passwords may be any text. */
function isOffTopic({ field, topic, alternatives = [] }: PlannedField): boolean {
  if (!isTyped(field) || ANY_TEXT_TOPICS.has(topic) || topic.startsWith('password')) return false;
  const constraints = [constraintsOf(field)];
  return alternatives.length > 0 && !alternatives.some((text) => satisfies(constraints, text));
}

function isAkin({ topic }: PlannedField, lead: PlannedField): boolean {
  const base = (one: string): string => one.replace(/-confirmation$|^username-or-/, '');
  const isAccount = [topic, lead.topic].every((one) => one.startsWith('username'));
  return isAccount || base(topic) === base(lead.topic) || ANY_TEXT_TOPICS.has(topic);
}

/** Returns a function that tells whether a value other than the field's own would do for it. */
function judge(planned: PlannedField, lead: PlannedField): (value: TableEntry['value']) => boolean {
  const { field, status } = planned;
  if (status === 'project' || lead.env || !isAkin(planned, lead)) return () => false;
  // A box that need not be checked may be.
  if (isCheckable(field)) return (value) => value === true;
  if (field.tag === 'select') {
    return (value) => realOptions(field).some((option) => option.value === value);
  }
  let constraints: Constraints | undefined;
  return (value) => typeof value === 'string' && satisfies([(constraints ??= constraintsOf(field))], value);
}
