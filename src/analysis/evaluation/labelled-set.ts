// A labelled set is a folder of pages with `labels.jsonl` and, optionally, `topics.json`. See docs/reference.md.
import * as z from 'zod';
// As `z.core`, it would bring all of zod's translations into the bundles.
import { toDotPath } from 'zod/v4/core';
import { findForms } from '../../page/find-forms.js';
import type { Form } from '../../page/form.js';
import { parseHtml } from '../../read/html/parse.js';
import { BUSINESS_TOPICS, FORM_KINDS, TASK_KINDS, topicInfo, type FormKind } from '../topics/catalog.js';
import type { Rule } from '../topics/teaching/rules.js';
import type { LabelledForm } from '../topics/training/labelled-form.js';

export interface FieldLabel {
  offset: number;
  label: string;
  /** The kind of the field's form. */
  form?: string;
  /** The strings that a tester would write a rule with, by attribute. */
  rules?: Rule['contains'];
}

/** A line of `labels.jsonl`. */
export interface PageLabels {
  page: string;
  site: string;
  fields: FieldLabel[];
}

/** From `topics.json`: for each of a set's labels, the topics that count as right, best first. */
export type TopicMap = Record<string, string[]>;

/** A form with the page that it is on, which the paper's method reads for itself. */
export interface FormOnPage {
  form: Form;
  /** One object for all the forms of a page. */
  source: { html: string };
  /** Where each field starts. */
  offsets: number[];
}

export interface SetForm extends FormOnPage, LabelledForm {
  /** The page's path in its set. */
  page: string;
  labels: (FieldLabel | undefined)[];
}

/** A label at whose offset no field starts. */
export interface StrayLabel {
  page: string;
  site: string;
  offset: number;
  accepted: readonly string[];
}

export interface LabelledSet {
  name: string;
  forms: SetForm[];
  strays: StrayLabel[];
}

/** Formasaurus's names for the form kinds. */
const KIND_ALIASES = new Map<string, FormKind>([
  ['password/login recovery', 'recovery'],
  ['contact/comment', 'contact'],
  ['join mailing list', 'newsletter'],
  ['order/add to cart', 'checkout'],
]);

const word = z.string().min(1);
const fieldLabel = z.object({
  offset: z.int().nonnegative(),
  label: word,
  form: word.optional(),
  rules: z.record(word, z.array(word)).optional(),
});
const pageLabels = z.object({ page: word, site: word.optional(), fields: z.array(fieldLabel) });

/** A page without a site is its own. The set's name tells it from another set's page of that path. */
export function parseLabels(text: string, setName = ''): PageLabels[] {
  return parseLines(text, pageLabels).map((line) => ({
    ...line,
    site: line.site ?? `${setName}/${line.page}`,
  }));
}

/** Reads `labels.jsonl`, of forms or of states. */
export function parseLines<Line>(text: string, schema: z.ZodType<Line>): Line[] {
  return text
    .split('\n')
    .flatMap((line, index) =>
      line.trim() ? parseJson(line, schema, `labels.jsonl, line ${index + 1}`) : [],
    );
}

/** Where a map names built-in topics alone and no business topic, those count as right wherever `other` or `number` does. */
export function parseTopicMap(text: string): TopicMap {
  const map = parseJson(text, z.record(word, z.array(word).min(1)), 'topics.json');
  const named = Object.values(map).flat();
  const isCoarse = named.every(topicInfo) && !BUSINESS_TOPICS.some((topic) => named.includes(topic));
  if (!isCoarse) return map;
  const widened = (topics: string[]): string[] =>
    topics.includes('other') || topics.includes('number') ? [...topics, ...BUSINESS_TOPICS] : topics;
  return Object.fromEntries(Object.entries(map).map(([label, topics]) => [label, widened(topics)]));
}

export function pageForms(html: string): FormOnPage[] {
  const tree = parseHtml(html);
  const source = { html };
  return findForms(tree).map(({ form, fieldElements }) => {
    return { form, source, offsets: fieldElements.map(({ start }) => start) };
  });
}

/** The forms of a page that have a labelled field. Without a map, the labels are the topics. */
export function labelledForms(
  html: string,
  { page, site, fields }: PageLabels,
  topics?: TopicMap,
): SetForm[] {
  const byOffset = new Map(fields.map((field) => [field.offset, field]));
  if (byOffset.size < fields.length) throw new Error('two labels have the same offset');
  return pageForms(html).flatMap((found) => {
    const labels = found.offsets.map((offset) => byOffset.get(offset));
    const first = labels.find(Boolean);
    if (!first) return [];
    const accepted = labels.map((field) => field && topicsOf(field, topics));
    const kind = first.form === undefined ? undefined : kindOf(first.form);
    return { ...found, page, site, kind, furtherKinds: kind === 'other' ? TASK_KINDS : [], labels, accepted };
  });
}

/** The labels of a page that none of its forms took. */
export function strayLabels(
  forms: SetForm[],
  { page, site, fields }: PageLabels,
  topics?: TopicMap,
): StrayLabel[] {
  const taken = new Set(forms.flatMap(({ labels }) => labels));
  return fields
    .filter((field) => !taken.has(field))
    .map((field) => ({ page, site, offset: field.offset, accepted: topicsOf(field, topics) }));
}

/** Undefined where every label of a set has its field. */
export function strayMessage({ name, strays }: LabelledSet): string | undefined {
  if (strays.length === 0) return undefined;
  const others = strays.length > 1 ? `, nor at ${strays.length - 1} more of the set's offsets` : '';
  return `${name}: ${strays[0].page}: no field starts at offset ${strays[0].offset}${others}`;
}

function topicsOf({ label }: FieldLabel, topics?: TopicMap): string[] {
  if (!topics) return [label];
  if (!Object.hasOwn(topics, label)) throw new Error(`the label "${label}" is not in topics.json`);
  return topics[label];
}

function kindOf(name: string): FormKind {
  return KIND_ALIASES.get(name) ?? FORM_KINDS.find((kind) => kind === name) ?? 'other';
}

function parseJson<Value>(text: string, schema: z.ZodType<Value>, place: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    const parts = [place, issue && toDotPath(issue.path), (issue ?? (error as Error)).message];
    throw new Error(parts.filter(Boolean).join(': '), { cause: error });
  }
}
