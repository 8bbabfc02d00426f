// What each validation library's word for a check demands of a value.

import type { Rule } from '../../page/tree.js';
import { FIXED_PATTERNS, ruleOf } from '../conventions/definitions.js';
import { codeOf, findAll, isCall, nameOf } from './scripts.js';
import { argumentsOf, at, receiverOf, spanOfValue, type JsValue, type Values } from './values.js';

/** What a schema says of one value. */
export interface FieldShape {
  place: JsValue;
  type?: 'number' | 'boolean' | 'other';
  rules: Rule[];
  fields?: Map<string, FieldShape>;
}

const PATTERNS: Record<string, string> = {
  uuid: FIXED_PATTERNS.uuid,
  alpha: '^[a-zA-Z]+$',
  alphanum: '^[a-zA-Z0-9]+$',
  alphanumeric: '^[a-zA-Z0-9]+$',
  alphadash: '^[a-zA-Z0-9_-]+$',
  slug: '^[a-z0-9]+(?:-[a-z0-9]+)*$',
  hexcolor: '^#[0-9a-f]{6}$',
  digits: '^[0-9]+$',
  numeric: '^[0-9]+$',
  strongpassword: String.raw`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[^a-zA-Z\d]).{8,}$`,
};
const FORMATS: Record<string, string> = {
  email: 'email',
  url: 'url',
  uri: 'url',
  httpurl: 'url',
  mobilephone: 'tel',
};
/** The kind of rule, and what is added to the check's argument. A check without one has 0. */
const BOUNDS: Record<string, [Rule['kind'], number]> = {
  minlength: ['minlength', 0],
  maxlength: ['maxlength', 0],
  minvalue: ['min', 0],
  maxvalue: ['max', 0],
  gte: ['min', 0],
  lte: ['max', 0],
  gt: ['min', 1],
  lt: ['max', -1],
  morethan: ['min', 1],
  lessthan: ['max', -1],
  multipleof: ['step', 0],
};
const CONSTANT_BOUNDS: Record<string, [Rule['kind'], number]> = {
  positive: ['min', 1],
  nonnegative: ['min', 0],
  negative: ['max', -1],
  int: ['step', 1],
  integer: ['step', 1],
};
const MAX_CHOICES = 300;
/** `value`, `!!value` and `value === true`. */
const TRUTH_TEST = /^(?:!!)?\w+(?: ===? true)?$/;

/** Adds what a check demands. `given` are its arguments: as code, or as the words of a rule such as `min:3`. */
export async function addCheck(
  values: Values,
  shape: FieldShape,
  written: string,
  given: (JsValue | string)[],
  place: JsValue,
): Promise<void> {
  const name = written.toLowerCase().replace(/_|^is(?=.)/g, '');
  const source = spanOfValue(place);
  const add = (kind: Rule['kind'], value: string | number = ''): void =>
    void shape.rules.push({ kind, value: String(value), source });
  const first =
    typeof given[0] === 'object' ? ((await values.member(given[0], 'value')) ?? given[0]) : undefined;
  const text = first ? await values.text(first) : (given[0] as string | undefined);
  const number = Number(text);
  const suffix = shape.type === 'number' ? '' : 'length';

  if (/^(?:number|float|int|integer)$/.test(name)) shape.type = 'number';
  if (/^(?:required|requiredtrue|nonempty|notempty)$/.test(name)) {
    if (text !== 'false') add('required');
  } else if (/^(?:optional|nullish|notrequired)$/.test(name))
    shape.rules = shape.rules.filter(({ kind }) => kind !== 'required');
  else if (Object.hasOwn(FORMATS, name)) add('format', FORMATS[name]);
  else if (Object.hasOwn(PATTERNS, name)) add('pattern', PATTERNS[name]);
  else if (Object.hasOwn(CONSTANT_BOUNDS, name)) add(...CONSTANT_BOUNDS[name]);
  else if (/^(?:regex|matches|pattern)$/.test(name)) {
    const expression =
      (await expressionOf(values, first)) ?? (text && (name === 'pattern' ? `^(?:${text})$` : text));
    if (expression) shape.rules.push(...ruleOf('pattern', expression, source));
  } else if (name === 'startswith' && text) add('pattern', `^${text.replace(/[^\w\s/:-]/g, '\\$&')}`);
  else if (/^(?:enum|nativeenum|picklist|oneof|in|literal|true)$/.test(name)) {
    const choices = text === undefined ? await choicesIn(values, first) : [text];
    if (choices.join() === 'true' || name === 'true') add('required');
    else if (choices.length > 0 && choices.length <= MAX_CHOICES) add('choices', choices.join('\n'));
  } else if (/^(?:refine|check)$/.test(name) && first)
    await addRefinement(values, shape, await values.resolve(first));
  else if (shape.type !== 'other' && Number.isFinite(number)) {
    if (Object.hasOwn(BOUNDS, name)) add(BOUNDS[name][0], number + BOUNDS[name][1]);
    if (/^(?:min|length|len|between)$/.test(name)) add(`min${name === 'between' ? '' : suffix}`, number);
    if (/^(?:max|length|len)$/.test(name)) add(`max${suffix}`, number);
    if (name === 'min' && suffix && number > 0) add('required');
    if (name === 'between') await addCheck(values, shape, 'maxValue', given.slice(1), place);
  }
  // `isLength({ min: 3 })`, `isInt({ max: 9 })`
  for (const [key, bound] of /^(?:(?:has)?length|int|float)$/.test(name) ? await values.entries(first) : [])
    await addCheck(values, shape, key, [bound], bound);
}

async function expressionOf(values: Values, written: JsValue | undefined): Promise<string | undefined> {
  const value = written && (await values.resolve(written));
  if (value?.node.type === 'RegExpLiteral') {
    // A rule has no flags. One that ignores case must not force capitals on a value.
    const { pattern, flags } = value.node;
    return flags.includes('i') ? pattern.replace(/a-z|A-Z/g, 'a-zA-Z') : pattern;
  }
  if (!value || nameOf(value.node) !== 'RegExp') return undefined;
  return (await values.text(argumentsOf(value)[0])) ?? expressionOf(values, argumentsOf(value)[0]);
}

/** None, unless all of them are known. */
async function choicesIn(values: Values, list: JsValue | undefined): Promise<string[]> {
  const items = [...(await values.items(list)), ...(await values.entries(list)).values()];
  const texts = await Promise.all(items.map((item) => values.text(item)));
  return texts.every((text) => text !== undefined) ? texts : [];
}

/** Of a function that judges a value, only the plainest kinds are understood. */
async function addRefinement(values: Values, shape: FieldShape, judge: JsValue): Promise<void> {
  const verdict = (await values.result(judge)) ?? judge;
  if (shape.type === 'boolean' && TRUTH_TEST.test(codeOf(verdict.script, verdict.node)))
    return addCheck(values, shape, 'required', [], judge);
  const isConjunction = (node: JsValue['node']): boolean =>
    node.type === 'LogicalExpression' && node.operator === '&&';
  for (const node of findAll(verdict.node, isCall, isConjunction)) {
    const expression = nameOf(node) === 'test' && receiverOf(at(verdict, node));
    if (expression) await addCheck(values, shape, 'regex', [expression], expression);
  }
}
