// HAML, Slim and Pug: one element or statement a line, nested by indentation.

import { readArguments, stringOf, type TokenRun } from '../code/arguments.js';
import { interpolated, textOfTokens } from '../code/hints.js';
import { isOperator, tokenize, type Token } from '../code/tokens.js';
import { helpersOf, type Framework } from '../framework.js';
import { Printer } from './printer.js';
import { Cursor } from '../holes/cursor.js';
import { codeHole, comment } from '../holes/hole.js';
import type { Attribute, TemplateNode } from '../nodes.js';
import type { IndentedSyntax } from '../syntaxes.js';
import { joined } from '../text.js';

interface Dialect {
  /** What an element's name is written with. */
  tag: RegExp;
  /** A line whose whole block is left out: a comment, a filter, a script. */
  skipped: RegExp;
  /** A line whose block is plain text. */
  text?: RegExp;
  /** What marks a line as code; its first group is set where the code prints. */
  code: RegExp;
  /** Code that holds the lines below it, besides conditions and loops. */
  holdsBlock?: RegExp;
  /** Whether attributes may follow the name without brackets. */
  bareAttributes?: boolean;
}

const DIALECTS: Record<IndentedSyntax, Dialect> = {
  haml: {
    tag: /%([\w:-]+)/y,
    skipped: /-#|\/|:\w|!!!|%(?:script|style)\b/y,
    code: /([!&]?[=~])|-/y,
  },
  slim: {
    tag: /([a-z][\w-]*)/y,
    skipped: /\/|\w+:[ \t\r]*\n|doctype|script\b|style\b/y,
    text: /[|']/y,
    code: /(==?[<>']*)|-/y,
    bareAttributes: true,
  },
  pug: {
    tag: /([A-Za-z][\w-]*)/y,
    skipped: /\/\/|:\w|doctype|script\b|style\b/y,
    text: /[\w.#-]*(?:\(.*\))?\.[ \t]*$/my,
    code: /(!?=)|-|(?=\+|(?:if|else|unless|each|for|while|case|when|mixin|include|extends|block|append|prepend)\b)/y,
    holdsBlock: /^(?:\+|(?:mixin|block|append|prepend)\b)/,
  },
};

const LINE_START = /\S/g;
const LINE_END = /[\r\n]|$/g;
/** Code goes on past a line that ends in a comma or an opening bracket. */
const CODE_END = /(?<![,\\({[\r]|, )[\r\n]|$/g;
const SHORTHAND = /[.#][A-Za-z_-][\w-]*/y;
/** Slim's ` name="city"` and ` value=city_of(user)`. */
const BARE_ATTRIBUTE = / +[\w:@.-]+==?(?:"[^"\n]*"|'[^'\n]*'|[^\s(]+(?:\([^()\n]*\))?)/y;
const GAP = /[<>/]*[ \t]*/y;

export function readIndented(
  source: string,
  syntax: IndentedSyntax,
  frameworks: readonly Framework[],
): TemplateNode[] {
  const printer = new Printer(source, helpersOf(frameworks, syntax));
  new IndentedReader(source, DIALECTS[syntax], printer).read();
  return printer.nodes;
}

class IndentedReader {
  private readonly cursor: Cursor;
  /** The open elements, and as '' the open blocks of code. */
  private readonly open: { indent: number; name: string }[] = [];

  constructor(
    private readonly source: string,
    private readonly dialect: Dialect,
    private readonly printer: Printer,
  ) {
    this.cursor = new Cursor(source);
  }

  read(): void {
    const { cursor, source } = this;
    let skippedIndent = Infinity;
    let textIndent = Infinity;
    let end = 0;
    for (let line = cursor.match(LINE_START, end); line; line = cursor.match(LINE_START, end)) {
      let indent = 0;
      while (source[line.index - indent - 1] === ' ' || source[line.index - indent - 1] === '\t') indent++;
      end = cursor.next(LINE_END, line.index);
      if (indent > skippedIndent) continue;
      if (indent > textIndent) {
        this.readText(line.index);
        continue;
      }
      this.closeTo(indent, line.index);
      textIndent = this.dialect.text && cursor.match(this.dialect.text, line.index) ? indent : Infinity;
      skippedIndent = cursor.match(this.dialect.skipped, line.index) ? indent : Infinity;
      if (skippedIndent === Infinity) end = this.readLine(line.index, indent);
    }
    this.closeTo(0, source.length);
  }

  private closeTo(indent: number, offset: number): void {
    for (let last = this.open.at(-1); last && last.indent >= indent; last = this.open.at(-1)) {
      if (last.name) this.printer.nodes.push({ type: 'end', name: last.name, start: offset, end: offset });
      else this.printer.print({ ...comment(offset, offset), role: 'close' });
      this.open.pop();
    }
  }

  /** Returns where the line ends, which may be some lines below. */
  private readLine(start: number, indent: number): number {
    const { cursor, source, dialect, printer } = this;
    let from = start;
    // `li: a Home` nests two elements on one line.
    for (let isNested = true; isNested && !cursor.match(dialect.code, from);) {
      from = this.readElement(from, indent);
      isNested = from > start && source.startsWith(': ', from);
      from += Number(isNested);
      from += from > start ? (cursor.match(GAP, from)?.[0].length ?? 0) : 0;
    }

    const code = cursor.match(dialect.code, from);
    if (!code || (from > start && !code[1])) return this.readText(from);
    const end = cursor.next(CODE_END, from);
    const hole = codeHole(source, code[1] ? 'output' : 'statement', from, end, from + code[0].length);
    if (dialect.holdsBlock?.test(hole.code)) hole.role = 'open';
    printer.print(hole.role === 'close' ? { ...hole, role: 'statement' } : hole);
    if (hole.role === 'open') this.open.push({ indent, name: '' });
    return end;
  }

  /** Reads the rest of a line as text, and returns where it ends. */
  private readText(start: number): number {
    const end = this.cursor.next(LINE_END, start);
    const text = interpolated(this.source.slice(start, end).replace(/^[|']|^\.\s*$/, ''));
    this.printer.nodes.push({ type: 'text', text: joined([' ', text, ' ']), start, end });
    return end;
  }

  /** Reads a name with its classes, id and attributes. Returns `start` where the line has no element. */
  private readElement(start: number, indent: number): number {
    const { cursor, source, dialect } = this;
    const tag = cursor.match(dialect.tag, start);
    const attributes: Attribute[] = [];
    let end = start + (tag?.[0].length ?? 0);
    for (let last = -1; end > last;) {
      last = end;
      const shorthand = cursor.match(SHORTHAND, end)?.[0];
      const bare = dialect.bareAttributes && end > start ? cursor.match(BARE_ATTRIBUTE, end)?.[0] : undefined;
      if (shorthand)
        attributes.push({ name: shorthand[0] === '.' ? 'class' : 'id', value: shorthand.slice(1) });
      const unbracketed = shorthand ?? bare;
      if (unbracketed) end += unbracketed.length;
      else if (end > start) end = cursor.pastBrackets(end);
      const list = shorthand || end === last ? [] : tokenize(source.slice(last, end));
      for (const attribute of attributesIn(bare ? list : (list[0]?.children ?? [])))
        attributes.push(attribute);
    }
    if (end === start) return start;
    const name = tag?.[1] ?? 'div';
    this.printer.nodes.push({ type: 'start', name, attributes, selfClosing: false, start, end });
    this.open.push({ indent, name });
    return end;
  }
}

function attributesIn(tokens: Token[]): Attribute[] {
  // Pug writes Vue's `:name="…"` as it is, which reads as a symbol.
  const isBound = (token: Token, index: number): boolean =>
    token.kind === 'string' &&
    token.end - token.start === token.text.length + 1 &&
    isOperator(tokens[index + 1], '=');
  const { positional, named } = readArguments(
    tokens.map((token, index) => (isBound(token, index) ? { ...token, text: `:${token.text}` } : token)),
  );
  const attribute = (name: string, value: TokenRun): Attribute => ({
    name,
    value: (/^[:@]/.test(name) && stringOf(value)) || textOfTokens(value),
    code: value[0]?.text,
  });
  return [
    ...[...named].map(([name, value]) => attribute(name, value)),
    ...positional
      .filter((value) => value.length === 1 && value[0].kind === 'name')
      .map(([{ text }]) => ({ name: text, value: '' })),
  ];
}
