import { attributeOf } from '../../page/tree.js';
import { PAGE_TAGS } from '../../page/conventions/element.js';
import type { Box } from './box.js';
import { CLOCK, FRAME } from '../../page/conventions/traits.js';
import { Digest, hashPair } from '../../text/hash.js';
import { withoutClocks } from './noise.js';
import type { PageView } from './view.js';

/** A page's data. */
export interface Content {
  /** The text in sight, with that of navigation last. */
  text: string;
  /** Has taken in the elements, text, values and link targets, but no noise. */
  digest: Digest;
}

const MAX_UNJOINED = 4096;
const SPACE = 32;
const HYPHEN = 45;
const DIGIT_0 = 48;
const DIGIT_9 = 57;
const LETTER_A = 97;
const LETTER_Z = 122;
/** Setting this bit makes an ASCII capital lower-case. */
const LOWER_CASE_BIT = 32;
/** Every character above it is taken for a letter. */
const NO_BREAK_SPACE = 160;
/** A word this long that switches between letters and digits this often is a token, as `a3f9c1` is. */
const TOKEN = { length: 6, switches: 2 };
const QUERY = /[?#;].*/s;

export function readContent(view: PageView): Content {
  const digest = new Digest();
  const [main, frame, values] = [new Prose(), new Prose(), new Prose()];
  values.push(view.title);

  function visit(box: Box, texts: Prose): void {
    if (box.classes.hash || !PAGE_TAGS.has(box.tag)) digest.add(box.kind ^ box.classes.hash);
    if (box.attributes.length > 0) readValues(box, values);
    if (box.traits & CLOCK && box.children.every((child) => typeof child === 'string')) return;
    const inner = box.traits & FRAME || box.tag === 'select' ? frame : texts;
    for (const child of box.children) {
      if (typeof child === 'string') inner.push(child.trim());
      else visit(child, inner);
    }
  }

  visit(view.whole(), main);
  const [mainText, frameText, valueText] = [main, frame, values].map((texts) => texts.toString());
  readWords(withoutClocks(mainText), digest);
  readWords(withoutClocks(`${frameText} ${valueText}`), digest);
  return { text: `${mainText} ${frameText}`.trim(), digest };
}

/** Joins texts with spaces as they come, since a list of millions would take many times their own room. */
class Prose {
  private readonly joined: string[] = [];
  private recent: string[] = [];

  push(...texts: string[]): void {
    if (this.recent.length >= MAX_UNJOINED) {
      this.joined.push(this.recent.join(' '));
      this.recent = [];
    }
    this.recent.push(...texts);
  }

  toString(): string {
    return [...this.joined, ...this.recent].join(' ');
  }
}

function readValues(box: Box, values: Prose): void {
  const { tag } = box;
  if (tag === 'a' || tag === 'img') {
    values.push(attributeOf(box, tag === 'a' ? 'href' : 'src')?.replace(QUERY, '') ?? '');
  } else if (tag === 'input') {
    values.push(attributeOf(box, 'value') ?? '', attributeOf(box, 'checked') === null ? '' : 'checked');
  } else if (tag === 'option' && attributeOf(box, 'selected') !== null) {
    values.push('selected', attributeOf(box, 'value') ?? '');
  }
  if (attributeOf(box, 'disabled') !== null) values.push('disabled');
}

/** Hashes each word without making a string of it. Tokens are noise, and are left out. */
function readWords(text: string, digest: Digest): void {
  let hash = 0;
  let length = 0;
  let switches = 0;
  let wasDigit = false;
  for (let index = 0; index <= text.length; index++) {
    const code = index < text.length ? text.charCodeAt(index) : SPACE;
    const isDigit = code >= DIGIT_0 && code <= DIGIT_9;
    const lower = code | LOWER_CASE_BIT;
    if (isDigit || code > NO_BREAK_SPACE || (lower >= LETTER_A && lower <= LETTER_Z)) {
      if (length++ > 0 && isDigit !== wasDigit) switches++;
      wasDigit = isDigit;
      hash = hashPair(hash, code);
      continue;
    }
    if (length > 0 && (length < TOKEN.length || switches < TOKEN.switches)) digest.add(hash);
    // Signs count, as in "-5", but not a hyphen between the parts of a token.
    if (code > SPACE && code !== NO_BREAK_SPACE && (length === 0 || code !== HYPHEN)) digest.add(code);
    hash = length = switches = 0;
  }
}
