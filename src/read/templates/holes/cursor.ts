/** A quote that is not closed soon is an apostrophe. Lit's html`…` holds markup, and so is read on. */
const SAME_LINE_STRING = /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|(?<!html)`[^`]{0,2000}`/y;
const TAG_START = /(?<![\w$])<[A-Za-z][\w.:-]*[\s/>]|<\/[A-Za-z]/y;
/** A search may always read this far, whatever has failed before it. */
const SHORT_SEARCH = 200;
const CLOSING_BRACKETS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
/** How many characters the searches that fail may read in all. That keeps the time linear, even with many stray openers. */
const ALLOWANCE = { perCharacter: 4, least: 10_000 };
const OPENING_BRACKETS: Partial<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

/** Searches one source from left to right, and remembers what failed, so that no search is repeated. */
export class Cursor {
  private readonly found = new Map<string | RegExp, number>();
  /** How many more characters the searches that fail may read. */
  private allowance: number;

  constructor(readonly source: string) {
    this.allowance = ALLOWANCE.perCharacter * source.length + ALLOWANCE.least;
  }

  /** Where a text or a global pattern next occurs, or Infinity. `from` must not decrease between calls. */
  next(target: string | RegExp, from: number): number {
    let index = this.found.get(target) ?? -1;
    if (index >= from) return index;
    if (typeof target === 'string') index = this.source.indexOf(target, from);
    else index = this.match(target, from)?.index ?? -1;
    this.found.set(target, index < 0 ? Infinity : index);
    return index < 0 ? Infinity : index;
  }

  /** Runs a sticky or global pattern from an offset. */
  match(pattern: RegExp, from: number): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(this.source);
  }

  /**
   * Reads code up to `closer`, past strings and nested brackets. A tag outside any string ends the
   * search unclosed: the delimiter was stray or half-typed, or the code goes on around markup.
   */
  codeEnd(from: number, closer: string): { end: number; closed: boolean } {
    const { source } = this;
    const nesting = OPENING_BRACKETS[closer[0]];
    const limit = Math.min(source.length, from + Math.max(this.allowance, SHORT_SEARCH));
    let [index, depth] = [from, 0];
    for (; index < limit; index++) {
      const character = source[index];
      if (depth === 0 && character === closer[0] && source.startsWith(closer, index))
        return { end: index, closed: true };
      if (character === nesting) depth++;
      else if (nesting && character === closer[0]) depth = Math.max(depth - 1, 0);
      else if (character === '\\') index++;
      else if (character === '"' || character === "'" || character === '`')
        index += (this.match(SAME_LINE_STRING, index)?.[0].length ?? 1) - 1;
      else if (character === '<' && this.match(TAG_START, index)) break;
    }
    this.allowance -= index - from;
    return { end: Math.min(index, source.length), closed: false };
  }

  /** Just past the bracket that closes the one at `index`; `index` itself if there is no such pair. */
  pastBrackets(index: number): number {
    const closer = CLOSING_BRACKETS[this.source[index]];
    const found = closer ? this.codeEnd(index + 1, closer) : undefined;
    return found?.closed ? found.end + 1 : index;
  }
}
