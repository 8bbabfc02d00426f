// What an expression says in words, for the texts and attributes that are computed at run time.

import type { Parts } from '../../../page/tree.js';
import { anyOf } from '../../../text/patterns.js';
import { asWords, computed, isLiteral, joined, type Text } from '../text.js';
import { readArguments, stringOf, type TokenRun } from './arguments.js';
import { isGroup, isOperator, segmentsOf, tokenize, type Token } from './tokens.js';

/** The names of translating functions and filters: `__`, `t`, `gettext`, `formatMessage`. */
const TRANSLATORS = String.raw`_{1,2}[ex]? _\w*domain [a-z]_ tc? l tr ts tx trans(?:late|loco|_choice)? lang i18n msg [un]?gettext
  get_?string format_?message \w*locali[sz](?:er?|ation) esc_(?:html|attr)_[_ex] xlt? instant`;
const TRANSLATOR = anyOf(TRANSLATORS, 'i');
/** Keywords, filters, and the names of places where values are kept. None says what a value is. */
const NOISE = new Set(
  `if else elseif elsif unless and or not in is new await return echo print true false null nil none undefined this self
   props ctx vm ctrl raw safe escape e h html_safe to_s isset empty eq ne Model ViewData ViewBag _POST _GET _REQUEST`.split(
    /\s+/,
  ),
);
const PATH = /^[A-Za-z_]\w*(?:\.\w+)*$/;
/** `#{name}`, `${name}`, `{$name}` and `$user->name`. */
const INTERPOLATION = /([#$]\{[^{}]*\}|\{\$[^{}]*\}|\$[a-z_][\w>-]*)/i;
/** A variable or class that holds a catalog: `$lang['save']`, `messages.save`, `Resources.Save`, `m.save()`. */
const CATALOG =
  /^(?:m|t|LL|\w*lang|i18n|messages|strings|labels|texts|translations?|dict(?:ionary)?|\w*resources?)$/i;
const MAX_WORDS = 12;
/** A message's tags, placeholders and escapes: `<b>`, `%{name}`, `%1$s`. */
const NOT_WORDS = /<[^<>]*>|[#$%]?\{[^{}]*\}|%(?:\d\$)?[sd]|\\/g;
const CHOICE_OR_JOIN = /^(?:\?|\+|~|\.|&&|\|\||\?\?)$/;

/** The text of an expression: a literal's own, or else its words, as computed. */
export function textOfTokens(value: TokenRun): Text {
  if (value.length === 1 && value[0].kind === 'number') return value[0].text;
  // A caption may come as `{ text: "Town", classes: "wide" }`.
  const entry =
    value.length === 1 && isGroup(value[0], '{') ? readArguments(value).named.get('text') : undefined;
  if (entry) return textOfTokens(entry);
  const string = stringOf(value);
  if (string !== undefined) return interpolated(string);
  return translationIn(value) ?? translatable(catalogKeysIn(value), hintOf(value));
}

export function textOfCode(code: string): Text {
  return PATH.test(code) && !NOISE.has(code) && !CATALOG.test(code.split('.')[0])
    ? computed(withoutNoise(code))
    : textOfTokens(tokenize(code));
}

/** A literal text, with its `#{…}`, `${…}` and `$name` parts as computed. */
export function interpolated(text: string): Text {
  // Splitting at a pattern with one group puts the interpolations at the odd indices.
  const pieces = text.replace(/\\(['"])/g, '$1').split(INTERPOLATION);
  return joined(
    pieces.map((piece, index) =>
      index % 2 ? computed(hintOf(tokenize(piece.replace(/^[#$]?\{|\}$/g, '')))) : piece,
    ),
  );
}

/** Code without its punctuation. */
export function codeWords(code: string): string {
  return code.replace(/[^\w.\xc0-\uffff]+/g, ' ').trim();
}

/** The message of a key (`user.form.last_name`) or a sentence. Until a catalog gives it, it is known by its words. */
export function keyText(key: Text): Parts {
  const keys = isLiteral(key) ? [key] : (key.length === 1 && typeof key[0] !== 'string' && key[0].keys) || [];
  return translatable(keys, keyWords(asWords(key)));
}

/** The message of the first key that a catalog has, or else these words. */
export function translatable(keys: readonly string[], fallback: string): Parts {
  return keys.length > 0 ? [{ words: fallback.trim(), keys }] : computed(fallback);
}

/** What an expression translates, if it translates anything. Only a sure message has keys. */
export function translationIn(tokens: Token[]): Parts | undefined {
  for (const [index, token] of tokens.entries()) {
    const keys = token.kind === 'group' ? undefined : keysAt(tokens, index);
    const found = keys ? translatable(keys, keyWords(keys[keys.length - 1])) : translationIn(token.children);
    if (found) return tokens.some(variesText) ? computed(found) : found;
  }
  return undefined;
}

/** A choice between texts, or text that is added to one. */
function variesText({ kind, text }: Token): boolean {
  return kind === 'operator' ? CHOICE_OR_JOIN.test(text) : kind === 'name' && /^(?:if|unless|or)$/.test(text);
}

function catalogKeysIn([name, ...rest]: Token[]): string[] {
  const [catalog, ...path] = name?.kind === 'name' ? segmentsOf(name.text) : [];
  if (!CATALOG.test(catalog ?? '') || rest.some(({ kind }) => kind !== 'group')) return [];
  const indices = rest.filter((token) => isGroup(token, '[')).map(({ children }) => stringOf(children));
  const key = [...path, ...indices];
  return key.length > 0 && !key.includes(undefined) ? [key.join('.')] : [];
}

export function isTranslator({ kind, text }: Token): boolean {
  return kind === 'name' && TRANSLATOR.test(segmentsOf(text).at(-1) ?? '');
}

function keysAt(tokens: Token[], index: number): string[] | undefined {
  if (!isTranslator(tokens[index])) return undefined;
  const isFilter = isOperator(tokens[index - 1], '|');
  const next = tokens[index + 1];
  const message = isFilter ? tokens[index - 2] : next?.kind === 'group' ? next.children[0] : next;
  if (message?.kind === 'string') return [message.text];
  if (!isGroup(message, '{')) return undefined;
  const { named } = readArguments(message.children);
  const keys = ['id', 'defaultMessage'].flatMap((name) => stringOf(named.get(name)) || []);
  return keys.length > 0 ? keys : undefined;
}

function keyWords(key: string): string {
  const text = key.replace(NOT_WORDS, ' ').trim();
  return /\s/.test(text) ? text : text.replace(/[._:/]+|-(?=\w)/g, ' ').trim();
}

function hintOf(tokens: Token[]): string {
  const translation = translationIn(tokens);
  if (translation) return asWords(translation).trim();
  const [operands, callees]: string[][] = [[], []];
  gather(tokens, operands, callees);
  return [...new Set(operands.length > 0 ? operands : callees)].join(' ');
}

function gather(tokens: Token[], operands: string[], callees: string[]): void {
  // What a condition chooses says more than the condition does.
  const choice = tokens.findIndex((token) => isOperator(token, '?'));
  for (let index = choice + 1; index < tokens.length && operands.length < MAX_WORDS; index++) {
    const { kind, text, children } = tokens[index];
    const next = tokens[index + 1];
    if (isOperator(tokens[index], '|') && next?.kind === 'name')
      index += isGroup(tokens[index + 2], '(') ? 2 : 1;
    else if (kind === 'group') gather(children, operands, callees);
    else if (kind === 'string' && text) operands.push(keyWords(text));
    else if (kind === 'name' && !isOperator(next, '=')) {
      const path = withoutNoise(text);
      if (path) (isGroup(next, '(') ? callees : operands).push(path);
    }
  }
}

/** A path without the words that say where a value is kept: `this.state.city` gives `city`. */
export function withoutNoise(path: string): string {
  const segments = segmentsOf(path);
  return segments
    .filter((segment, index) => !NOISE.has(segment) && (segment !== 'state' || index === segments.length - 1))
    .join('.');
}
