// A syntax is a list of rules, each of which reads one kind of hole.

import { Cursor } from './cursor.js';
import { codeHole, comment, type Hole, type HoleFinder, type HoleRole } from './hole.js';

export interface HoleRule {
  /** Where such a hole may start. It has no capturing groups. */
  opener: RegExp;
  /** Adds the holes that start with the opener from `start` to `from`. Returns where to go on. */
  read(cursor: Cursor, start: number, from: number, holes: Hole[]): number;
}

/** Of two rules that match at one place, the first counts. */
export function holeFinder(...rules: HoleRule[]): HoleFinder {
  let openers: RegExp | undefined;
  return (source) => {
    openers ??= new RegExp(rules.map(({ opener }) => `(${opener.source})`).join('|'), 'g');
    const cursor = new Cursor(source);
    const holes: Hole[] = [];
    for (let match = cursor.match(openers, 0); match;) {
      const rule = rules[match.indexOf(match[0], 1) - 1];
      match = cursor.match(openers, rule.read(cursor, match.index, match.index + match[0].length, holes));
    }
    return holes;
  };
}

/** Text that is never rendered. Without its closer, the opener is plain text. */
export function commentRule(opener: RegExp, closer: RegExp): HoleRule {
  const closers = new RegExp(closer.source, 'g');
  return {
    opener,
    read(cursor, start, from, holes) {
      const close = cursor.next(closers, from);
      if (close === Infinity) return from;
      const end = close + (cursor.match(closers, close)?.[0].length ?? 0);
      holes.push(comment(start, end));
      return end;
    },
  };
}

/** Code whose strings and brackets may hold its closer, as in `{{ f({a: {b: "}}"}}) }}`. */
export function expressionRule(opener: RegExp, closer: string, role: HoleRole): HoleRule {
  return {
    opener,
    read(cursor, start, from, holes) {
      const { end, closed } = cursor.codeEnd(from, closer);
      if (!closed) return from;
      holes.push(codeHole(cursor.source, role, start, end + closer.length, from, end));
      return end + closer.length;
    },
  };
}

/** Code that ends at the first closer, as in ERB and JSP. One that meets `rival` first is half-typed. */
export function scriptletRule(opener: RegExp, closer: string, role: HoleRole, rival = '<%'): HoleRule {
  return {
    opener,
    read(cursor, start, from, holes) {
      const end = cursor.next(closer, from);
      if (end >= cursor.next(rival, from)) return from;
      holes.push(codeHole(cursor.source, role, start, end + closer.length, from, end));
      return end + closer.length;
    },
  };
}

/** A `{…}` of Svelte, Astro or JSX. Where markup follows its start, only the code before that is the hole. */
export function bracesRule(opener: RegExp): HoleRule {
  return {
    opener,
    read(cursor, start, from, holes) {
      const { end, closed } = cursor.codeEnd(from, '}');
      if (closed) holes.push(codeHole(cursor.source, 'output', start, end + 1, from, end));
      else holes.push(comment(start, end));
      return closed ? end + 1 : end;
    },
  };
}

/** Matches that hold no hole, though another rule would see one there. */
export function literalRule(opener: RegExp): HoleRule {
  return { opener, read: (_cursor, _start, from) => from };
}

/** A marker with no code to read, such as the `}` that ends a Razor block. */
export function markerRule(opener: RegExp, role: HoleRole): HoleRule {
  return {
    opener,
    read(_cursor, start, from, holes) {
      holes.push({ ...comment(start, from), role });
      return from;
    },
  };
}
