import { anyOf } from '../../../text/patterns.js';
import { readArguments, stringOf, variablePath, type Arguments, type TokenRun } from './arguments.js';
import { keyText, textOfTokens } from './hints.js';
import { isGroup, isOperator, segmentsOf, tokenize, type Token } from './tokens.js';
import type { Attribute, StartTag, TemplateNode, UnreadNode } from '../nodes.js';
import { asWords, type Text } from '../text.js';

/** What a call can know of the code around it. */
export interface CallContext {
  source: string;
  /** The tokens of the whole hole. */
  tokens: Token[];
  /** Whether the hole prints its value. */
  prints: boolean;
  /** Whether the hole opens a block, which a later hole or a lesser indent closes. */
  opensBlock: boolean;
  /** For each form builder's variable, the prefix of its fields' names: '' for none. */
  builders: Map<string, Text>;
}

export interface FieldFacts {
  control: string;
  name?: Text;
  id?: Text;
  label?: Text;
  value?: TokenRun;
  options?: TokenRun;
}

const MAX_ARGUMENT_TOKENS = 200;
const MAX_PRECEDING = 200;
const STATEMENT_WORDS = new Set(['do', 'if', 'unless']);
/** The options of a helper that it passes on to its element. */
const PASSED_ON = anyOf(
  `id name class type label title placeholder value for href action method role style autocomplete
  inputmode pattern min max step (?:min|max)length size rows accept required disabled readonly checked selected multiple
  hint help(?:_?text)? description on[a-z]+ (?:aria|data|hx)-.*`,
  'i',
);
/** `user.name`, `field_login`. */
const TRANSLATION_KEY = /^\w+[._][\w.]+$/;

/** A name in template code, read as a call with or without parentheses. */
export class Call {
  /** The callee as written, less a leading `@`. */
  readonly name: string;
  /** The last part of its path, and the part before that or ''. That of `html()->text` is `html()`. */
  readonly method: string;
  readonly receiver: string;
  readonly start: number;
  private parsed?: Arguments & { end: number };

  constructor(
    private readonly siblings: Token[],
    private readonly index: number,
    readonly around: CallContext,
  ) {
    const { text, start } = siblings[index];
    const segments = segmentsOf(text);
    this.name = text.replace(/^@/, '');
    this.method = segments.at(-1) ?? '';
    const [maker, brackets] = index < 2 ? [] : siblings.slice(index - 2, index);
    const isChained = text.startsWith('->') && isGroup(brackets, '(') && maker.kind === 'name';
    this.receiver = segments.at(-2) ?? (isChained ? `${maker.text}()` : '');
    this.start = isChained && brackets.children.length === 0 ? maker.start : start;
  }

  /** Whether the hole starts with this call. */
  get isFirst(): boolean {
    return this.siblings === this.around.tokens && this.index === 0;
  }

  /** Whether its value goes straight to the page. */
  get isPrinted(): boolean {
    const before = this.siblings[this.index - 1];
    if (this.siblings !== this.around.tokens) return false;
    return before
      ? /^(?:echo|print)$/.test(before.text) || (this.around.prints && isOperator(before, '.'))
      : this.around.prints;
  }

  /** The source just before the call. */
  get preceding(): string {
    return this.around.source.slice(Math.max(this.start - MAX_PRECEDING, 0), this.start);
  }

  get hasParentheses(): boolean {
    return isGroup(this.siblings[this.index + 1], '(') && !this.siblings[this.index + 1].gap;
  }

  /** The tokens that follow the name: its arguments, then any filters or chained calls. */
  get following(): Token[] {
    return this.siblings.slice(this.index + 1, this.index + MAX_ARGUMENT_TOKENS);
  }

  get positional(): TokenRun[] {
    return this.arguments.positional;
  }

  get named(): Map<string, TokenRun> {
    return this.arguments.named;
  }

  /** The text of a positional argument. */
  text(position: number): Text | undefined {
    const value = this.positional.at(position);
    return value && !/^(?:nil|null)$/.test(variablePath(value) ?? '') ? textOfTokens(value) : undefined;
  }

  /** The words of a positional argument, or ''. */
  words(position: number): string {
    return asWords(this.text(position));
  }

  /** A field with these facts, unless the call's own options say otherwise. */
  field({ control, name, id, label, value, options }: FieldFacts): StartTag[] {
    const known = { name, id, label, value: value && textOfTokens(value) };
    const tag = this.startTag(this.name, known, true);
    if (options) tag.attributes.push({ name: 'options', value: '', code: this.codeOf(options) });
    return [{ ...tag, control }];
  }

  /** An element that holds `text`; or, with no text, one that holds the block that the call opens. */
  element(tag: string, known: Record<string, Text | undefined>, text?: Text): TemplateNode[] {
    const opening = this.startTag(tag, known, false);
    if (text === undefined && this.around.opensBlock) return [opening];
    const span = { start: opening.end, end: opening.end };
    return [opening, { type: 'text', text: text ?? '', ...span }, { type: 'end', name: tag, ...span }];
  }

  /** A `form`, open until its block ends or another helper closes it. It posts unless the call says otherwise. */
  formStart(known: Record<string, Text | undefined> = {}): TemplateNode[] {
    return [this.startTag('form', { method: 'post', ...known }, false)];
  }

  formEnd(): TemplateNode[] {
    return [{ type: 'end', name: 'form', start: this.start, end: this.start }];
  }

  /** Says that the call prints fields which the template does not list. */
  unreadFields(fields: UnreadNode['fields'] = 'certain'): TemplateNode[] {
    return [{ type: 'unread', name: this.name, fields, start: this.start, end: this.arguments.end }];
  }

  private startTag(name: string, known: Record<string, Text | undefined>, selfClosing: boolean): StartTag {
    const attributes = [...this.named].flatMap(([key, value]) => passedOn(key, value) ?? []);
    for (const [key, value] of Object.entries(known)) if (value) attributes.push({ name: key, value });
    const { start, name: origin } = this;
    return { type: 'start', name, attributes, selfClosing, origin, start, end: this.arguments.end };
  }

  /** An argument as it is written. */
  codeOf(value: TokenRun): string {
    return this.around.source.slice(value[0]?.start ?? 0, value.at(-1)?.end ?? 0);
  }

  private get arguments(): Arguments & { end: number } {
    if (this.parsed) return this.parsed;
    const { following } = this;
    const isEnclosed = this.hasParentheses || (isGroup(following[0], '(') && following.length === 1);
    // Without parentheses, the arguments run to the end of the statement. `if: x` is still one of them.
    const endsArguments = (token: Token, index: number): boolean =>
      token.kind === 'name'
        ? STATEMENT_WORDS.has(token.text) && !isOperator(following[index + 1], ':')
        : token.kind === 'operator' && (index === 0 || token.text === ';');
    const stop = following.findIndex(endsArguments);
    const tokens = following.slice(0, isEnclosed ? 1 : stop < 0 ? undefined : stop);
    const end = (tokens.at(-1) ?? this.siblings[this.index]).end;
    return (this.parsed = { ...readArguments(isEnclosed ? tokens[0].children : tokens), end });
  }
}

/** The attribute that one of a helper's options gives its element, if any. */
function passedOn(name: string, value: TokenRun): Attribute | undefined {
  const code = variablePath(value)?.toLowerCase();
  if (!PASSED_ON.test(name) || /^(?:false|nil|null|none)$/.test(code ?? '')) return undefined;
  // In Rails and Symfony, a label may be given as a translation key.
  const isKey = name === 'label' && TRANSLATION_KEY.test(stringOf(value) ?? '');
  return { name, value: isKey ? keyText(value[0].text) : textOfTokens(value), code };
}

/** The first call in a piece of code whose name matches, at any depth. */
export function callIn(code: string, name: RegExp): Call | undefined {
  const tokens = tokenize(code);
  const around = { source: code, tokens, prints: true, opensBlock: false, builders: new Map() };
  const search = (siblings: Token[]): Call | undefined =>
    siblings
      .map((token, index) =>
        token.kind === 'name' && name.test(token.text)
          ? new Call(siblings, index, around)
          : search(token.children),
      )
      .find(Boolean);
  return search(tokens);
}
