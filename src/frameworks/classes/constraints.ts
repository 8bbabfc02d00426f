// Bean Validation, data annotations, FluentValidation, Symfony's constraints and the columns of JPA and Doctrine
// say the same things under nearly the same names.

import type { Rule } from '../../page/tree.js';
import { keyText } from '../../read/templates/code/hints.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { firstMatching } from '../../text/patterns.js';
import type { Codebase } from '../codebase.js';
import { FIXED_PATTERNS, ruleOf } from '../conventions/definitions.js';
import { alternativesIn, itemOf, literalIn, shortName, type Expression } from './expressions.js';
import { resolved, type CodeScope } from './lookup.js';

type Bounds = Partial<Record<'minlength' | 'maxlength' | 'min' | 'max', (string | number)[]>>;

const VALUE = ['value', 0];
/** For each constraint, the arguments that may hold each bound. */
const BOUNDS: [RegExp, Bounds][] = [
  [/^(?:Size|Length)$/, { minlength: ['min', 'exactly', 0], maxlength: ['max', 'exactly', 1, 0] }],
  [/^StringLength$/, { minlength: ['MinimumLength'], maxlength: ['maximumLength', 0] }],
  [/^Min(?:imum)?Length$/, { minlength: ['length', 0] }],
  [/^Max(?:imum)?Length$/, { maxlength: ['length', 0] }],
  [/^Column$/, { maxlength: ['length'] }],
  [/^(?:Range|(?:In|Ex)clusiveBetween)$/, { min: ['min', 'minimum', 0], max: ['max', 'maximum', 1] }],
  [/^(?:(?:Decimal)?Min|GreaterThan\w*)$/, { min: VALUE }],
  [/^(?:(?:Decimal)?Max|LessThan\w*)$/, { max: VALUE }],
];

/** The constraints that take no argument. */
const FIXED: [RegExp, Rule['kind'], string][] = [
  [/^(?:Not(?:Null|Blank|Empty)|(?:Bind)?Required|(?:Assert|Is)True)$/, 'required', ''],
  [/^(?:Valid)?Email(?:Address)?$/, 'format', 'email'],
  [/^(?:Url|URL)$/, 'format', 'url'],
  [/^Phone$/, 'format', 'tel'],
  [/^Digits$/, 'format', 'numeric'],
  [/^Positive$/, 'min', '1'],
  [/^PositiveOrZero$/, 'min', '0'],
  [/^Negative$/, 'max', '-1'],
  [/^NegativeOrZero$/, 'max', '0'],
  [/^Ip$/, 'pattern', FIXED_PATTERNS.ipAddress],
  [/^(?:Uuid|UUID)$/, 'pattern', FIXED_PATTERNS.uuid],
];

/** Adds what one constraint demands. Its arguments may be named, in order, or in a list of options. */
export async function constrain(
  codebase: Codebase,
  definition: FieldDefinition,
  written: Expression,
  scope: CodeScope,
): Promise<void> {
  const [name, { source }] = [shortName(written.text), written];
  const options =
    written.items[0]?.kind === 'list' && written.items[0].items[0]?.key ? written.items[0] : written;
  // .NET writes `Range(typeof(decimal), "1", "9")`.
  const constraint =
    name === 'Range' && options.items[0]?.kind === 'name' && options.items.length > 2
      ? { ...options, items: options.items.slice(1) }
      : options;
  const argument = async (...keys: (string | number)[]): Promise<string | undefined> => {
    const item = itemOf(constraint, ...keys);
    return item && literalIn(await resolved(codebase, item, scope));
  };
  const add = (kind: Rule['kind'], value: string): void =>
    void definition.rules.push({ kind, value, source });

  for (const [pattern, kind, value] of FIXED) if (pattern.test(name)) add(kind, value);
  for (const [kind, keys] of Object.entries(firstMatching(BOUNDS, name) ?? {})) {
    const bound = Number(await argument(...keys));
    const isExclusive =
      /^(?:Greater|Less)Than$|^Exclusive/.test(name) || (await argument('inclusive')) === 'false';
    const margin = isExclusive ? (kind === 'min' ? 1 : -1) : 0;
    if (Number.isFinite(bound)) add(kind as Rule['kind'], String(bound + margin));
  }
  if (/^(?:Past|Future)(?:OrPresent)?$/.test(name))
    add('format', name.startsWith('Past') ? 'past' : 'future');
  const isNotNull = /^(?:Join)?Column$/.test(name) && (await argument('nullable')) === 'false';
  if (isNotNull && definition.control !== 'checkbox') add('required', '');
  if (/^(?:Pattern|RegularExpression|Regex|Matches)$/.test(name) && (await argument('match')) !== 'false') {
    const text = await argument('regexp', 'pattern', 0);
    // Java's and .NET's annotations match the whole value. Symfony and FluentValidation search it.
    const searched =
      text && (name === 'Regex' ? undelimited(text) : name === 'Matches' ? text : `^(?:${text})$`);
    if (searched) definition.rules.push(...ruleOf('pattern', searched, source));
  }
  if (name === 'Choice') {
    const list = itemOf(constraint, 'choices', 0);
    const choices = alternativesIn(list && (await resolved(codebase, list, scope))).map(literalIn);
    if (choices.length > 0 && !choices.includes(undefined)) add('choices', choices.join('\n'));
  }
  if (name === 'DateTimeFormat') {
    const format =
      (await argument('pattern')) ?? (itemOf(constraint, 'iso')?.text === 'DATE' ? 'yyyy-MM-dd' : undefined);
    if (format) definition.attributes = { ...definition.attributes, placeholder: format };
  }
  if (/Display(?:Name)?$/.test(name)) {
    const [label, prompt] = [await argument('Name', 0), await argument('Prompt')];
    if (label) definition.label = keyText(label);
    if (prompt) definition.attributes = { ...definition.attributes, placeholder: prompt };
  }
}

/** PHP writes a pattern between delimiters, with flags after them. */
export function undelimited(pattern: string): string {
  return pattern.replace(/^\W(.*)\W[a-zA-Z]*$/s, '$1');
}
