// The syntaxes whose code starts at an `@` and has no closing delimiter: Blade, Razor and Angular's blocks.

import type { Cursor } from './cursor.js';
import { literalRule, markerRule, type HoleRule } from './delimiters.js';
import { codeHole, comment } from './hole.js';

const SPACES = /[ \t]*/y;
const BLOCK_START = /\s*\{/y;
/** What an implicit Razor expression goes on with: `.Name`, `?.Name`, or the `<T>` of a call. */
const MEMBER = /[?!]?\.[A-Za-z_]\w*|<[\w.]+>(?=\()/y;

/** `@click="…"` and `@bind-Value="…"` are attributes. */
const AT_ATTRIBUTE = literalRule(/(?<=\s)@[\w.:-]{1,60}=(?=["'@\w])/);

/** Past the parenthesised arguments that follow `from`, if any do. */
function pastArguments(cursor: Cursor, from: number): number {
  const bracket = from + (cursor.match(SPACES, from)?.[0].length ?? 0);
  const end = cursor.source[bracket] === '(' ? cursor.pastBrackets(bracket) : bracket;
  return end > bracket ? end : from;
}

export const BLADE_DIRECTIVES: HoleRule[] = [
  AT_ATTRIBUTE,
  {
    opener: /(?<![\w@])@[a-zA-Z]\w*/,
    read(cursor, start, from, holes) {
      const end = pastArguments(cursor, from);
      const { role } = codeHole(cursor.source, 'statement', start, end, start + 1);
      holes.push({ role, start, end, ...withSign(cursor, start, end) });
      return end;
    },
  },
];

/** The `@` belongs to the call that it starts, which is where a field is reported. */
function withSign({ source }: Cursor, start: number, end: number): { code: string; codeStart: number } {
  return { code: source.slice(start, end), codeStart: start };
}

/** `@if (…) {`, `} else {` and `}`. */
export const BRACED_BLOCKS: HoleRule[] = [
  {
    opener:
      /(?<!\w)@(?:if|for|foreach|while|switch|case|default|defer|try|lock|using(?=\s*\()|section \w+)\b|\}\s{0,200}@?(?:else(?: if)?|empty|catch|finally)\b/,
    read(cursor, start, from, holes) {
      const head = pastArguments(cursor, from);
      const end = head + (cursor.match(BLOCK_START, head)?.[0].length ?? 0);
      const role = cursor.source[start] === '}' ? 'branch' : 'open';
      holes.push({ role, start, end, ...withSign(cursor, start, head) });
      return end;
    },
  },
  markerRule(/(?<![\w,])\}/, 'close'),
];

export const RAZOR_CODE: HoleRule[] = [
  literalRule(/@@/),
  AT_ATTRIBUTE,
  markerRule(
    /@(?:model|page|inject|inherits|implements|layout|namespace|attribute|addTagHelper|using(?! *\()) .*|@:|<\/?text>/,
    'comment',
  ),
  ...BRACED_BLOCKS,
  {
    // A block of statements ends at its brace, or gives way to the markup inside it.
    opener: /@(?:code\s*|functions\s*)?\{/,
    read(cursor, start, from, holes) {
      const { end, closed } = cursor.codeEnd(from, '}');
      const hole = codeHole(cursor.source, 'statement', start, closed ? end + 1 : end, from, end);
      holes.push({ ...hole, role: closed ? 'statement' : 'open' });
      return hole.end;
    },
  },
  {
    // Inside a block, statements need no `@`.
    opener: /(?<=\n)[ \t]*(?:if|for|foreach|while|switch|using) ?(?=\()/,
    read(cursor, start, from, holes) {
      const head = pastArguments(cursor, from);
      const brace = cursor.match(BLOCK_START, head);
      if (!brace) return from;
      holes.push(codeHole(cursor.source, 'open', start, head + brace[0].length));
      return head + brace[0].length;
    },
  },
  {
    // `@(a + b)` ends at its bracket. `@user.Name(1)[2]` goes on for as long as brackets and members follow.
    opener: /(?<!\w)@(?:await )?[A-Za-z_]\w*|@(?=\()/,
    read(cursor, start, from, holes) {
      const isExplicit = from === start + 1;
      let end = from;
      for (let last = -1; end > last && !(isExplicit && end > from);) {
        last = end;
        if (cursor.source[end] !== '{') end = cursor.pastBrackets(end);
        if (!isExplicit) end += cursor.match(MEMBER, end)?.[0].length ?? 0;
      }
      const hasCode = end > start + 1;
      holes.push(
        hasCode ? { role: 'output', start, end, ...withSign(cursor, start, end) } : comment(start, end),
      );
      return end;
    },
  },
];
