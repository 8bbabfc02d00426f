// Regular expressions that are made from texts.

/** A pattern for a whole name, from alternatives that white space separates. */
export function anyOf(alternatives: string, flags = ''): RegExp {
  return new RegExp(`^(?:${alternatives.trim().replace(/\s+/g, '|')})$`, flags);
}

/** The source of a pattern that matches this very text. */
export function escapedForPattern(text: string): string {
  return text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
}
