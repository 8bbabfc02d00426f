// The conditions of template code, and how far known values decide them. What is not understood stays unknown.

import { split } from './arguments.js';
import { isGroup, isOperator, segmentsOf, type Token } from './tokens.js';

/** A `member` is an enum's, and so equals only itself. A number is a constant's text. */
export type Condition =
  | { kind: 'constant'; value: string | boolean | null }
  | { kind: 'variable' | 'member'; name: string }
  | { kind: 'not' | 'and' | 'or' | 'equal'; operands: Condition[] }
  | { kind: 'unknown' };

export const UNKNOWN: Condition = { kind: 'unknown' };

const CONSTANTS = new Map([
  ['true', true],
  ['false', false],
  ...['null', 'nil', 'none', 'undefined'].map((word) => [word, null] as const),
]);
/** Operators that bind less tightly than `or`, and so leave nothing of the expression to be read. */
const LOOSEST = /^(?:\?|\?\?|if|=|=>|,|;)$/;
const EQUAL = /^(?:===?|eq|is)$/;
const UNEQUAL = /^(?:!==?|ne)$/;
/** `this.props.kind` is the variable `kind`. */
const OWNER_OF_PROPS = /^(?:this\.)?(?:props\.)?/;
const ENUM_MEMBER = /^[A-Z]\w*\.\w+$/;
const INTERPOLATED = /[$#]\{|\$\w/;
/** Languages disagree on whether these are true. */
const DOUBTFUL_TEXT = /^(?:0|false|)$/;

export function conditionOf(tokens: Token[]): Condition {
  if (tokens.some((token) => isWord(token, LOOSEST))) return UNKNOWN;
  for (const [kind, sign] of [
    ['or', /^(?:\|\||or)$/],
    ['and', /^(?:&&|and)$/],
  ] as const) {
    const operands = cutAt(tokens, sign);
    if (operands.length > 1) return { kind, operands: operands.map(conditionOf) };
  }
  const [first, ...rest] = tokens;
  if (isWord(first, /^not$/) && !isWord(rest[0], /^not$/)) return negated(conditionOf(rest));
  const [equal, unequal] = [cutAt(tokens, EQUAL), cutAt(tokens, UNEQUAL)];
  if (equal.length === 2 && isWord(equal[1][0], /^not$/))
    return negated(conditionOf(tokens.filter((token) => token !== equal[1][0])));
  if (equal.length === 2) return { kind: 'equal', operands: equal.map(operandOf) };
  if (unequal.length === 2) return negated({ kind: 'equal', operands: unequal.map(operandOf) });
  return membershipIn(tokens) ?? operandOf(tokens);
}

export function negated(condition: Condition): Condition {
  return { kind: 'not', operands: [condition] };
}

/** `kind in ['a', 'b']` and `['a', 'b'].includes(kind)`. */
function membershipIn(tokens: Token[]): Condition | undefined {
  if (tokens.length !== 3) return undefined;
  const [left, sign, right] = tokens;
  const isCall = isWord(sign, /^\.include[s?]$/);
  const [list, sought] = isCall ? [left, right] : [right, left];
  if (!(isCall || isWord(sign, /^in$/)) || !isGroup(list, '[')) return undefined;
  const operands = split(list.children).map((item): Condition => ({
    kind: 'equal',
    operands: [operandOf([sought]), operandOf(item)],
  }));
  return { kind: 'or', operands };
}

function operandOf(tokens: Token[]): Condition {
  const start = tokens.findIndex((token) => !isOperator(token, '!'));
  if (start > 0) {
    const inner = negated(operandOf(tokens.slice(start)));
    return start % 2 ? inner : negated(inner);
  }
  // Angular reads a signal by calling it.
  const isSignal = tokens.length === 2 && isGroup(tokens[1], '(') && tokens[1].children.length === 0;
  if (tokens.length !== 1 && !isSignal) return UNKNOWN;
  const [{ kind, text, children }] = tokens;
  if (isGroup(tokens[0], '(')) return conditionOf(children);
  if (kind === 'number' || (kind === 'string' && !INTERPOLATED.test(text)))
    return { kind: 'constant', value: text };
  if (kind !== 'name' || text.endsWith('?')) return UNKNOWN;
  const value = CONSTANTS.get(text.toLowerCase());
  if (value !== undefined) return { kind: 'constant', value };
  const name = segmentsOf(text).join('.').replace(OWNER_OF_PROPS, '');
  return { kind: ENUM_MEMBER.test(name) && !name.startsWith('Model.') ? 'member' : 'variable', name };
}

function isWord(token: Token | undefined, word: RegExp): boolean {
  return (token?.kind === 'operator' || token?.kind === 'name') && word.test(token.text);
}

function cutAt(tokens: Token[], sign: RegExp): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (isWord(token, sign)) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts;
}

/** The condition with the values that `valueOf` has for its variables: the same object, where it has none. */
export function substituted(
  condition: Condition,
  valueOf: (name: string) => Condition | undefined,
): Condition {
  if (condition.kind === 'variable') return valueOf(condition.name) ?? condition;
  if (!('operands' in condition)) return condition;
  const operands = condition.operands.map((operand) => substituted(operand, valueOf));
  const isSame = operands.every((operand, index) => operand === condition.operands[index]);
  return isSame ? condition : { ...condition, operands };
}

/** Undefined where only the running app knows. */
export function truthOf(condition: Condition): boolean | undefined {
  if (condition.kind === 'constant') {
    const { value } = condition;
    return typeof value === 'string' && DOUBTFUL_TEXT.test(value) ? undefined : Boolean(value);
  }
  if (!('operands' in condition)) return undefined;
  const { kind, operands } = condition;
  if (kind === 'equal') return areEqual(operands[0], operands[1]);
  const truths = operands.map(truthOf);
  if (kind === 'not') return truths[0] === undefined ? undefined : !truths[0];
  // One true operand decides an `or`, and one false operand an `and`.
  const deciding = kind === 'or';
  return truths.includes(deciding) ? deciding : truths.includes(undefined) ? undefined : !deciding;
}

function areEqual(left: Condition, right: Condition): boolean | undefined {
  if (left.kind === 'member' && right.kind === 'member') {
    const [[owner, name], [otherOwner, otherName]] = [left, right].map((each) => each.name.split('.'));
    return owner === otherOwner ? name === otherName : undefined;
  }
  if (left.kind !== 'constant' || right.kind !== 'constant') return undefined;
  if (left.value === right.value) return true;
  // A loose comparison may take `0` for an empty text, `false` for nothing, or a flag for a text.
  const isPlainText = ({ value }: typeof left): boolean =>
    typeof value === 'string' && !DOUBTFUL_TEXT.test(value);
  const flags = [left, right].filter(({ value }) => typeof value === 'boolean').length;
  return flags === 2 || (flags === 0 && [left, right].some(isPlainText)) ? false : undefined;
}
