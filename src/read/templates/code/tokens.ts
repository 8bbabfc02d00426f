// One tolerant reading of the expressions of Ruby, PHP, Python, C#, JavaScript, Go and the template
// languages. They differ in much, but write names, strings, calls and option lists nearly alike.

export interface Token {
  /** A name is a whole path (`f.email_field`, `$this->form`); a Ruby symbol is a string. */
  kind: 'name' | 'string' | 'number' | 'operator' | 'group';
  /** A string's content, or a group's opening bracket. */
  text: string;
  start: number;
  end: number;
  /** Whether white space comes before it. */
  gap: boolean;
  /** What a group's brackets hold. */
  children: Token[];
}

/** Brackets nested deeper are plain operators, so that recursion over groups is safe. */
const MAX_DEPTH = 24;
const NO_CHILDREN: Token[] = [];

const WORD = String.raw`[A-Za-z_\xc0-\uffff](?:[\w\xc0-\uffff]|[-/](?=[A-Za-z]))*`;
/** A path with its sigils, and with the `?` that a Ruby method may end in: `@user.admin?`, `$this->form`, `Form::text`. */
const NAME = new RegExp(
  String.raw`(?:[@$]*|\$?\.|->)${WORD}(?:(?:[?&!]?\.|\??->|::)${WORD})*(?:\?(?![\w.?:]))?`,
  'y',
);
const BLANK = /\s+|\/\*[^]*?(?:\*\/|$)|(?<!\S)(?:\/\/|#\s).*/y;
/** A string in any quotes, closed or not, or a Ruby symbol: `:email`. */
const STRING = /"(?:[^"\\]+|\\[^]?)*"?|'(?:[^'\\]+|\\[^]?)*'?|`[^`]*`?|(?<![\w:'")\]]):\w+/y;
const NUMBER = /\d+(?:\.\d+)?/y;
const OPERATOR = /=>|[=!<>]=+|&&|\|\||\?\?|::|[^]/y;

const KINDS = new Map<RegExp, Token['kind']>([
  [NAME, 'name'],
  [STRING, 'string'],
  [NUMBER, 'number'],
]);
const [OPENERS, CLOSERS] = ['([{', ')]}'];

/** The one pattern to try at a character; any other may start a name. What does not match is an operator. */
const PATTERNS_BY_FIRST = new Map(
  (
    [
      [' \t\r\n/#', BLANK],
      ['"\'`:', STRING],
      ['0123456789', NUMBER],
      [',=|()[]{}', OPERATOR],
    ] as const
  ).flatMap(([characters, pattern]) => [...characters].map((character) => [character, pattern] as const)),
);

const WORD_ONLY = /^\w+$/;
const SEGMENT = new RegExp(WORD, 'g');

/** Reads `code`, which starts at `offset` in its source. It accepts any text. */
export function tokenize(code: string, offset = 0): Token[] {
  const top: Token[] = [];
  const open: Token[] = [];
  let gap = false;
  for (let index = 0; index < code.length;) {
    const first = code[index];
    const pattern = PATTERNS_BY_FIRST.get(first) ?? NAME;
    pattern.lastIndex = OPERATOR.lastIndex = index;
    const matched = pattern.test(code) ? pattern : OPERATOR;
    if (matched !== pattern) OPERATOR.test(code);
    const text = code.slice(index, matched.lastIndex);
    const [start, end] = [offset + index, offset + matched.lastIndex];
    index = matched.lastIndex;
    if (matched === BLANK) {
      gap = true;
      continue;
    }

    const group = open.at(-1);
    if (group && CLOSERS.includes(first)) {
      group.end = end;
      open.pop();
    } else if (OPENERS.includes(first) && open.length < MAX_DEPTH) {
      const token: Token = { kind: 'group', text, start, end: offset + code.length, gap, children: [] };
      (group?.children ?? top).push(token);
      open.push(token);
    } else {
      const kind = KINDS.get(matched) ?? 'operator';
      const content =
        kind === 'string' ? text.slice(1, text.length > 1 && text.endsWith(first) ? -1 : undefined) : text;
      (group?.children ?? top).push({ kind, text: content, start, end, gap, children: NO_CHILDREN });
    }
    gap = false;
  }
  return top;
}

export function isOperator(token: Token | undefined, text: string): boolean {
  return token?.kind === 'operator' && token.text === text;
}

export function isGroup(token: Token | undefined, bracket: '(' | '[' | '{'): boolean {
  return token?.kind === 'group' && token.text === bracket;
}

/** The parts of a path: `$this->form.email` gives `this form email`. */
export function segmentsOf(path: string): string[] {
  return WORD_ONLY.test(path) ? [path] : (path.match(SEGMENT) ?? []);
}
