// Laravel's validation rules: in form requests, in calls of a validator, and on Livewire's properties.

import type { Rule, Span } from '../../page/tree.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { undelimited } from '../classes/constraints.js';
import { annotationsNamed, type Class, type Declaration } from '../classes/declarations.js';
import {
  alternativesIn,
  callsAmong,
  chainOf,
  isCondition,
  itemOf,
  literalIn,
  shortName,
  type Expression,
} from '../classes/expressions.js';
import {
  classNamed,
  fieldIn,
  lineageNamed,
  lineageOf,
  partsOfMethod,
  resolved,
  returnedBy,
  textsOf,
  type CodeScope,
} from '../classes/lookup.js';
import { optionsOfEnum } from '../classes/properties.js';
import type { Codebase } from '../codebase.js';
import { FIXED_PATTERNS, ruleOf } from '../conventions/definitions.js';

/** The rules that take no argument. */
const FIXED = new Map<string, [Rule['kind'], string]>([
  ['required', ['required', '']],
  ['accepted', ['required', '']],
  ['email', ['format', 'email']],
  ['url', ['format', 'url']],
  ['active_url', ['format', 'url']],
  ['integer', ['format', 'numeric']],
  ['int', ['format', 'numeric']],
  ['numeric', ['format', 'decimal']],
  ['decimal', ['format', 'decimal']],
  ['alpha', ['pattern', '^[A-Za-z]+$']],
  ['alpha_num', ['pattern', '^[A-Za-z0-9]+$']],
  ['alpha_dash', ['pattern', '^[A-Za-z0-9_-]+$']],
  ['lowercase', ['pattern', '^[^A-Z]*$']],
  ['uppercase', ['pattern', '^[^a-z]*$']],
  ['hex_color', ['pattern', '^#[0-9a-fA-F]{6}$']],
  ['ip', ['pattern', FIXED_PATTERNS.ipAddress]],
  ['ipv4', ['pattern', FIXED_PATTERNS.ipAddress]],
  ['uuid', ['pattern', FIXED_PATTERNS.uuid]],
]);
const DATE_LETTERS: Record<string, string> = { Y: 'yyyy', m: 'MM', d: 'dd', H: 'HH', i: 'mm', s: 'ss' };
const MAX_LIST_DEPTH = 4;
const DEFAULT_PASSWORD_LENGTH = 8;

/** What a handler demands: by the form requests that it is given, and by the validators that it calls. */
export async function rulesOfHandler(
  codebase: Codebase,
  scope: Required<CodeScope>,
  parameters: Declaration[] = [],
): Promise<FieldDefinition[]> {
  const definitions: FieldDefinition[] = [];
  for (const { type, source } of parameters)
    definitions.push(...(await rulesOfClass(codebase, await lineageNamed(codebase, type, source.file))));
  for (const call of callsAmong(scope.parts, /^(?:validate(?:WithBag)?|validator|make)$/)) {
    if (call.text === 'make' && !/validator/i.test(call.target?.text ?? '')) continue;
    // The rules come after the request or its data, and before the messages.
    const isFirst =
      call.text === 'validate' &&
      (call.items.length === 1 || call.items[0]?.kind === 'list' || call.target?.text !== '$this');
    definitions.push(...(await rulesIn(codebase, itemOf(call, 'rules', isFirst ? 0 : 1), scope)));
  }
  return definitions;
}

/** Those of a form request's `rules`, or of a Livewire component's or form object's. */
async function rulesOfClass(codebase: Codebase, lineage: Class[]): Promise<FieldDefinition[]> {
  const parts = partsOfMethod(lineage, 'rules');
  // `$rules['password'] = …` adds an entry.
  const added = parts.flatMap(({ kind, items }) => (kind === 'assign' && items[0]?.key ? items : []));
  const lists = [
    ...returnedBy(lineage, 'rules'),
    fieldIn(lineage, 'rules')?.value,
    added[0] && { ...added[0], kind: 'list' as const, items: added },
  ];
  return (await Promise.all(lists.map((list) => rulesIn(codebase, list, { lineage, parts })))).flat();
}

export async function rulesOfComponent(codebase: Codebase, component: Class): Promise<FieldDefinition[]> {
  const lineage = await lineageOf(codebase, component);
  const lineages = [lineage];
  for (const { type, source } of component.fields)
    if (type.endsWith('Form')) lineages.push(await lineageNamed(codebase, type, source.file));
  const definitions: FieldDefinition[] = [];
  for (const each of lineages) {
    definitions.push(...(await rulesOfClass(codebase, each)));
    for (const field of each.flatMap(({ fields }) => fields)) {
      const items = annotationsNamed(field, /^(?:Validate|Rule)$/).flatMap(
        (annotation) => itemOf(annotation, 0, 'rule') ?? [],
      );
      const list: Expression = { kind: 'list', text: '', items, source: field.source };
      if (items.length > 0)
        definitions.push(
          definitionOf(field.name, await ruleTexts(codebase, list, { lineage: each }), field.source),
        );
    }
    for (const method of each.flatMap(({ methods }) => methods))
      definitions.push(...(await rulesOfHandler(codebase, { lineage: each, parts: method.parts() })));
  }
  return definitions;
}

async function rulesIn(
  codebase: Codebase,
  written: Expression | undefined,
  scope: CodeScope,
): Promise<FieldDefinition[]> {
  const definitions: FieldDefinition[] = [];
  for (const entry of await entriesOf(codebase, written, scope)) {
    if (!entry.key) continue;
    const texts = await ruleTexts(codebase, entry, scope);
    const definition = definitionOf(entry.key, texts, entry.source);
    definitions.push(definition);
    if (texts.includes('confirmed')) definitions.push({ ...definition, name: `${entry.key}_confirmation` });
  }
  return definitions;
}

/** The entries of an array, through variables, spreads, `+` and `array_merge`. */
async function entriesOf(
  codebase: Codebase,
  written: Expression | undefined,
  scope: CodeScope,
  depth = 0,
): Promise<Expression[]> {
  const value = written && depth < MAX_LIST_DEPTH ? await resolved(codebase, written, scope) : undefined;
  if (!value || (value.kind === 'call' && value.text !== 'array_merge')) return [];
  const entries = value.items.map(async (item) =>
    item.key ? item : entriesOf(codebase, item, scope, depth + 1),
  );
  return (await Promise.all(entries)).flat();
}

/** A field's rules, each as a string such as `max:255`. */
async function ruleTexts(
  codebase: Codebase,
  written: Expression,
  scope: CodeScope,
  depth = 0,
): Promise<string[]> {
  const value = await resolved(codebase, written, scope);
  if (depth > MAX_LIST_DEPTH) return [];
  if (value.kind === 'literal') return value.text.startsWith('regex:') ? [value.text] : value.text.split('|');
  // Of `'required|unique:users,email,'.$id`, the start is known.
  if (value.kind === 'sum')
    return value.items[0] ? ruleTexts(codebase, value.items[0], scope, depth + 1) : [];
  if (value.kind === 'list' || isCondition(value))
    return (
      await Promise.all(alternativesIn(value).map((item) => ruleTexts(codebase, item, scope, depth + 1)))
    ).flat();
  const [call = value] = chainOf(value);
  const name = shortName(call.text).toLowerCase();
  if (name === 'in') {
    const list: Expression = call.items.length > 1 ? { ...call, kind: 'list' } : call.items[0];
    return [`in:${(await textsOf(codebase, list, scope)).join(',')}`];
  }
  if (name === 'enum') {
    const declared = await classNamed(codebase, call.items[0]?.text, call.source.file);
    const members = declared && optionsOfEnum(declared).map((option) => option.value);
    return members ? [`in:${members.join(',')}`] : [];
  }
  return /Password$/.test(call.target?.text ?? call.text)
    ? [`min:${literalIn(call.items[0]) ?? DEFAULT_PASSWORD_LENGTH}`]
    : [];
}

function definitionOf(name: string, texts: string[], source: Span): FieldDefinition {
  const definition: FieldDefinition = { name, source, rules: [] };
  const add = (kind: Rule['kind'], value: string): void =>
    void definition.rules.push({ kind, value, source });
  const has = (pattern: RegExp): boolean => texts.some((text) => pattern.test(text));
  // A size counts characters, unless another rule makes the value a number, a file or a list.
  const [least, most] = has(/^(?:int|numeric|decimal)/)
    ? (['min', 'max'] as const)
    : (['minlength', 'maxlength'] as const);
  const isSized = !has(/^(?:file|image|mime|array)/);
  for (const text of texts) {
    const [rule, given = ''] = text.split(/:(.*)/s);
    const [first, second = first] = given.split(',');
    const fixed = FIXED.get(rule);
    if (fixed) add(...fixed);
    if (isSized && /^-?[\d.]+$/.test(first)) {
      if (/^(?:min|between|size|gte?)$/.test(rule))
        add(least, rule === 'gt' ? String(Number(first) + 1) : first);
      if (/^(?:max|between|size|lte?)$/.test(rule))
        add(most, rule === 'lt' ? String(Number(first) - 1) : second);
      if (/^digits(?:_between)?$/.test(rule)) add('pattern', String.raw`^\d{${first},${second}}$`);
    }
    if (rule === 'in' && given) add('choices', given.replaceAll('"', '').replaceAll(',', '\n'));
    if (/^(?:after|before)/.test(rule) && /^(?:today|now)$/.test(given))
      add('format', rule.startsWith('after') ? 'future' : 'past');
    if (rule === 'regex') definition.rules.push(...ruleOf('pattern', undelimited(given), source));
    if (rule === 'date_format')
      definition.attributes = {
        placeholder: given.replace(/\w/g, (letter) => DATE_LETTERS[letter] ?? letter),
      };
    if (rule === 'mimes' || rule === 'image')
      definition.attributes = { accept: given ? given.replace(/\w+/g, '.$&') : 'image/*' };
  }
  return definition;
}
