// A page is reduced to a set of marks. A set has no counts, so a hundred rows weigh as much as one.
import { hashText } from '../../text/hash.js';
import { words } from '../../text/words.js';
import { withoutClocks } from './noise.js';

/**
 * The kinds of mark, each with what a verdict's reasons call it. The model says what each is worth. A mark that
 * is met as several kinds keeps the first of them. Saved indexes hold positions in this list, so a change needs a migration.
 */
export const KINDS = {
  dialog: 'dialog',
  backdrop: 'dialog',
  error: 'error',
  tab: 'chosen tab',
  unlinkedTab: 'chosen tab',
  outcome: 'outcome',
  question: 'dialog text',
  verb: 'headings',
  panel: 'open panel',
  field: 'fields',
  filter: 'filters',
  choice: 'fields',
  screenName: 'headings',
  subject: 'headings',
  loneHeading: 'headings',
  linkedHeading: 'headings',
  message: 'error text',
  dialogAction: 'dialog text',
  dialogWord: 'dialog text',
  dialogProse: 'dialog text',
  screenWord: 'headings',
  term: 'headings',
  headingWord: 'headings',
  sectionWord: 'headings',
  titleWord: 'title',
  button: 'buttons',
  column: 'columns',
  link: 'links',
  label: 'labels',
  wording: 'links',
  action: 'form targets',
  target: 'links',
  current: 'current menu item',
  pageClass: 'structure',
  component: 'structure',
  id: 'structure',
  element: 'structure',
  statement: 'text',
  prose: 'text',
  trailTarget: 'navigation',
  trail: 'navigation',
  record: 'lists',
  frame: 'navigation',
  route: 'address',
  routeEnd: 'address',
  routeWord: 'address',
  routeStep: 'address',
  routeSwitch: 'address',
  slug: 'address',
  query: 'address',
};

export type Kind = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as Kind[];
export const KIND = Object.fromEntries(KIND_NAMES.map((kind, position) => [kind, position])) as Record<
  Kind,
  number
>;
/** The kinds up to `field` make another state by definition. They are what a tester must deal with. */
export const DECISIVE_KINDS = KIND.field + 1;

/** The two lists run in step, in the order of the keys. */
export interface Marks {
  /** Hashes. Pages share a mark if its key is the same, whatever its kind. */
  keys: number[];
  /** Positions in `KINDS`. */
  kinds: number[];
  /** They come from an index of format 1. */
  isReleased?: boolean;
}

/** Past this many, only decisive marks are added: the others would change no verdict. */
const MAX_MARKS = 20_000;
const DIGIT = /\d/;

export class MarkSet {
  private readonly kinds = new Map<number, number>();

  /** The key is `prefix` and `text` joined. */
  add(kind: number, prefix: string, text = ''): void {
    if (this.kinds.size >= MAX_MARKS && kind >= DECISIVE_KINDS) return;
    const key = keyOf(prefix, text);
    if (kind < (this.kinds.get(key) ?? Infinity)) this.kinds.set(key, kind);
  }

  build(): Marks {
    const sorted = new Int32Array([...this.kinds.keys()]).sort();
    const marks: Marks = { keys: new Array(sorted.length), kinds: new Array(sorted.length) };
    sorted.forEach((key, index) => {
      marks.keys[index] = key;
      marks.kinds[index] = this.kinds.get(key) as number;
    });
    return marks;
  }
}

/** Thirty bits stay a small integer in every JavaScript engine. */
function keyOf(prefix: string, text: string): number {
  return hashText(text, hashText(prefix)) >>> 2;
}

/** A text's words, without its numbers, dates and tokens. */
export function plainWords(text: string): string[] {
  if (!DIGIT.test(text)) return words(text);
  const parts = withoutClocks(text).split(/[^\p{L}\p{N}]+/u);
  return words(parts.filter((part) => !DIGIT.test(part)).join(' '));
}

/** The same, with spaces between them. */
export function plainPhrase(text: string): string {
  return plainWords(text).join(' ');
}
