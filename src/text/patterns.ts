// Regular expressions that are made from texts, and tables of them.

/** A pattern for a whole name, from alternatives that white space separates. */
export function anyOf(alternatives: string, flags = ''): RegExp {
  return new RegExp(`^(?:${alternatives.trim().replace(/\s+/g, '|')})$`, flags);
}

/** The source of a pattern that matches this very text. */
export function escapedForPattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}

/** What a table has beside the first of its patterns that matches the text. */
export function firstMatching<Value>(
  table: readonly (readonly [RegExp, Value])[],
  text: string,
): Value | undefined {
  return table.find(([pattern]) => pattern.test(text))?.[1];
}
