import { isGroup, isOperator, type Token } from './tokens.js';

/** An expression. */
export type TokenRun = Token[];

export interface Arguments {
  positional: TokenRun[];
  /** Keyword arguments, and the entries of each hash that is passed beside them. */
  named: Map<string, TokenRun>;
}

/** Names that join operands as operators do. */
const JOINING_WORDS = new Set(['if', 'else', 'and', 'or', 'not', 'in', 'is', 'new', 'await']);
const FILLER_WORDS = new Set(['with', 'only']);
const HASH_MAKERS = new Set(['new', 'array', 'dict', 'hash']);
/** Options whose own entries are meant for the control. */
const NESTED_OPTIONS = /^(?:attrs?|attributes|html|input_?html|html_?(?:attributes|options)|locals|data)$/i;

/** Reads arguments that commas or spaces separate, with names written `a: 1`, `a=1` or `'a' => 1`. */
export function readArguments(tokens: Token[]): Arguments {
  const found: Arguments = { positional: [], named: new Map() };
  const addEntries = (value: TokenRun): boolean => {
    const entries = entriesOf(value);
    entries?.forEach((entry, key) => found.named.has(key) || found.named.set(key, entry));
    return entries !== undefined;
  };

  for (const part of split(tokens)) {
    const [key, sign] = part;
    const isLambda = (key.kind === 'name' || isGroup(key, '(')) && isOperator(sign, '=>');
    if (isLambda) found.positional.push(part.slice(2));
    else if (isOperator(sign, ':') || isOperator(sign, '=') || isOperator(sign, '=>')) {
      const value = part.slice(2);
      if (!(NESTED_OPTIONS.test(key.text) && addEntries(value)))
        found.named.set(key.text.replace(/^[@$]/, ''), value);
    } else if (!addEntries(part)) found.positional.push(part);
  }
  // Go writes a hash as `dict "Name" 1 "Label" 2`.
  const dict = found.positional.findIndex((value) => variablePath(value) === 'dict');
  const pairs = dict < 0 ? [] : found.positional.splice(dict);
  for (let index = 2; index < pairs.length; index += 2)
    found.named.set(stringOf(pairs[index - 1])?.toLowerCase() ?? '', pairs[index]);
  return found;
}

/** The text of a value that is one string or symbol. */
export function stringOf(value: TokenRun | undefined): string | undefined {
  return value?.length === 1 && value[0].kind === 'string' ? value[0].text : undefined;
}

/** The path of a value that is one name. */
export function variablePath(value: TokenRun | undefined): string | undefined {
  return value?.length === 1 && value[0].kind === 'name' ? value[0].text : undefined;
}

/** What the brackets of a list or hash literal hold. */
export function contentOf(value: TokenRun): Token[] | undefined {
  const last = value.at(-1);
  if (last?.kind !== 'group') return undefined;
  const isLiteral = value.length === 1 ? last.text !== '(' : HASH_MAKERS.has(value[0].text);
  return isLiteral ? last.children : undefined;
}

function entriesOf(value: TokenRun): Map<string, TokenRun> | undefined {
  // Go and Handlebars write `(dict …)` and `(hash …)`.
  const isPrefixed = isGroup(value[0], '(') && HASH_MAKERS.has(value[0].children[0]?.text);
  const content = isPrefixed ? value[0].children : contentOf(value);
  const named = content && readArguments(content).named;
  return named?.size ? named : undefined;
}

/** Cuts tokens into expressions: at each comma, and wherever an operand follows another. */
export function split(tokens: Token[]): TokenRun[] {
  const parts: TokenRun[] = [[]];
  let afterOperand = false;
  for (const token of tokens) {
    const isName = token.kind === 'name';
    if (isOperator(token, ',') || (isName && FILLER_WORDS.has(token.text))) {
      parts.push([]);
      afterOperand = false;
      continue;
    }
    const isOperand = token.kind !== 'operator' && !(isName && JOINING_WORDS.has(token.text));
    if (isOperand && afterOperand && token.gap) parts.push([]);
    parts[parts.length - 1].push(token);
    afterOperand = isOperand;
  }
  return parts.filter((part) => part.length > 0);
}
