// PHP's code, less the strings in it that hold HTML: those are read as the markup that they print.

import type { Cursor } from './cursor.js';
import type { HoleRule } from './delimiters.js';
import { codeHole, comment, type Hole } from './hole.js';

interface PhpString {
  /** The range of its content, and the width of the quote or the heredoc marker on each side. */
  start: number;
  end: number;
  before: number;
  after: number;
  interpolates: boolean;
  /** How many brackets are open around it. */
  depth: number;
}

/** In this order: the end of the code, comments, strings, the start of a heredoc with its quote and marker, brackets. */
const LEXEME =
  /\?>|\/\*[^]*?(?:\*\/|$)|(?:\/\/|#(?!\[))(?:[^\n?]+|\?(?!>))*|'(?:[^'\\]+|\\[^]?)*'?|"(?:[^"\\]+|\\[^]?)*"?|<<<[ \t]*(['"]?)(\w+)\1\r?\n|[()[\]]/g;
/** An end tag, or a start tag that ends, has an attribute or goes on in code: `</p>`, `<br>`, `<a href=`, `<input $more`. */
const MARKUP = /<\/[a-z][a-z\d]*>|<[a-z][a-z\d]*(?:\s*\/?>|\s+[a-z-]+=|\s+$|\s+[%{$])/i;
/** Calls whose strings are patterns to look for, not output. */
const SEARCH_CALL =
  /(?:preg_\w+|str_i?replace|stri?r?pos|str_\w+_with|str_contains|strip_tags|explode|assert\w*)\s*\(\s*$/;
/** What a string does not print as it is: `\n`, the backslash before a quote, and `printf`'s `%s`. */
const ESCAPE = /\\[nrt]|\\(?=['"])|%(?:\d\$)?[sd]/g;
const ESCAPE_OR_VARIABLE = new RegExp(
  String.raw`${ESCAPE.source}|\{\$[^{}]*\}|\$[a-zA-Z_]\w*(?:->\w+|\[\w+\])?`,
  'g',
);
/** A tag that so many characters of code do not finish is not being printed. */
const MAX_TAG_LENGTH = 2000;
/** How far before a string a `SEARCH_CALL` may start. */
const MAX_CALL_LENGTH = 30;
/** Code that prints, or that goes on from a printed string: `. $name .`. */
const PRINTS = /^\s*(?:echo\b|print\b|[.,][^;]*$)/;

export const PHP_CODE: HoleRule = {
  opener: /<\?(?:php\b|=|(?=\s))/,
  read(cursor, start, from, holes) {
    const { source } = cursor;
    const { strings, end: codeEnd } = readCode(cursor, from);
    const end = Math.min(codeEnd + '?>'.length, source.length);
    const printed = printedStrings(source, strings);
    let [holeStart, codeStart] = [start, from];
    const addCode = (holeEnd: number, to: number): void => {
      const code = source.slice(codeStart, to);
      const prints = source[from - 1] === '=' || PRINTS.test(code);
      const hole = codeHole(source, prints ? 'output' : 'statement', holeStart, holeEnd, codeStart, to);
      // Between two strings that are simply joined, nothing is computed.
      holes.push(/^\.?$/.test(hole.code) ? comment(holeStart, holeEnd) : hole);
    };
    for (const string of printed) {
      addCode(string.start, string.start - string.before);
      addInterpolations(source, string, holes);
      [holeStart, codeStart] = [string.end, string.end + string.after];
    }
    addCode(end, codeEnd);
    return end;
  },
};

function readCode(cursor: Cursor, from: number): { strings: PhpString[]; end: number } {
  const { source } = cursor;
  const strings: PhpString[] = [];
  let depth = 0;
  for (let match = cursor.match(LEXEME, from); match; match = cursor.match(LEXEME, from)) {
    const [text, quote, marker] = match;
    from = match.index + text.length;
    if (text === '?>') return { strings, end: match.index };
    if (text === '(' || text === '[') depth++;
    else if (text === ')' || text === ']') depth--;
    else if (marker) {
      const close = cursor.match(new RegExp(String.raw`\n[ \t]*${marker}\b`, 'g'), from);
      const [end, after] = [close?.index ?? source.length, close?.[0].length ?? 0];
      strings.push({ start: from, end, before: text.length, after, interpolates: quote !== "'", depth });
      from = end + after;
    } else if ((text[0] === '"' || text[0] === "'") && text.length > 2) {
      const interpolates = text[0] === '"';
      strings.push({ start: match.index + 1, end: from - 1, before: 1, after: 1, interpolates, depth });
    }
  }
  return { strings, end: source.length };
}

/** The strings that hold tags, and those that go on with a tag that an earlier one left open. */
function printedStrings(source: string, strings: PhpString[]): PhpString[] {
  const printed: PhpString[] = [];
  let openTag: PhpString[] = [];
  for (const string of strings) {
    const text = source.slice(string.start, string.end);
    if (openTag.length > 0 && string.start - openTag[0].end > MAX_TAG_LENGTH) openTag = [];
    const isInTag = openTag.length > 0;
    if (isInTag ? string.depth > openTag[0].depth : !MARKUP.test(text)) continue;
    const before = source.slice(Math.max(string.start - MAX_CALL_LENGTH, 0), string.start - string.before);
    if (SEARCH_CALL.test(before)) continue;
    openTag.push(string);
    const [lastOpen, lastClose] = [text.lastIndexOf('<'), text.replaceAll('->', '  ').lastIndexOf('>')];
    if (lastClose > lastOpen) printed.push(...openTag.splice(0));
    else if (lastClose >= 0) printed.push(...openTag.splice(0, openTag.length - 1));
  }
  return printed;
}

function addInterpolations(source: string, { start, end, interpolates }: PhpString, holes: Hole[]): void {
  for (const match of source.slice(start, end).matchAll(interpolates ? ESCAPE_OR_VARIABLE : ESCAPE)) {
    const [from, to] = [start + match.index, start + match.index + match[0].length];
    if (match[0][0] === '\\') holes.push(comment(from, to));
    else holes.push(codeHole(source, 'output', from, to, match[0][0] === '%' ? to : from));
  }
}
