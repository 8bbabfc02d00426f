/**
 * What a stretch of template code does to the HTML around it. `output` prints a value, and a
 * `statement` may. `open`, `branch` and `close` bound a block. A `comment` is never read.
 */
export type HoleRole = 'output' | 'statement' | 'open' | 'branch' | 'close' | 'comment';

/** A stretch of the source that the template engine takes out before a browser sees it. */
export interface Hole {
  role: HoleRole;
  start: number;
  end: number;
  /** The code between its delimiters, which begins at `codeStart`. */
  code: string;
  codeStart: number;
}

/** Lists a source's holes in order, without overlap, in time linear in its length. */
export type HoleFinder = (source: string) => Hole[];

// The first words of code that goes on to a block's next branch, that closes a block, and that opens one.
const BRANCH = /^(?:\}\s*|[:#])?(?:else|elif|elsif|elseif|when|rescue|empty$|catch)\b/;
const CLOSE = /^(?:end(?:[a-z]*\s*;?$|block|\b)|\/(?![/*])|\})/;
const OPEN =
  /^(?:[#^]\w|(?:if|ifn?equal|unless|for|foreach|forelse|while|case|switch|range|with|begin|isset|can|error)\s*[\s(])/;
/** Ruby's `do |item|`, or a last `{`. */
const OPENS_AT_END = /(?:\bdo|\{)\s*(?:\|[^|]*\|)?$/;
/** So many last characters hold a block's `do |item|`. */
const MAX_BLOCK_START = 80;
/** A block on one line: `if ($a) echo $b;`, `if a then b end`. */
const ENDS_ITSELF = /(?:[;}]|\bend)$/;
/** White space, and the marks of `{%- … -%}` and `{{~ … ~}}`. */
const TRIMMED = ' \t\r\n-~';

/** Tells a block's bounds by their keywords, which template languages largely share. */
function roleOf(code: string, otherwise: HoleRole): HoleRole {
  if (BRANCH.test(code)) return 'branch';
  if (CLOSE.test(code)) return 'close';
  if (OPENS_AT_END.test(code.slice(-MAX_BLOCK_START))) return 'open';
  return OPEN.test(code) && !ENDS_ITSELF.test(code.slice(-' end'.length)) ? 'open' : otherwise;
}

/** The hole from `start` to `end`, whose code lies from `codeStart` to `codeEnd`, less spaces and trim marks. */
export function codeHole(
  source: string,
  role: HoleRole,
  start: number,
  end: number,
  codeStart = start,
  codeEnd = end,
): Hole {
  while (codeStart < codeEnd && TRIMMED.includes(source[codeStart])) codeStart++;
  while (codeStart < codeEnd && TRIMMED.includes(source[codeEnd - 1])) codeEnd--;
  const code = source.slice(codeStart, codeEnd);
  return { role: roleOf(code, role), start, end, code, codeStart };
}

export function comment(start: number, end: number): Hole {
  return { role: 'comment', start, end, code: '', codeStart: start };
}
