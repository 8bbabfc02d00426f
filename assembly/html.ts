// Splits a page into tags and texts, and nests them. Texts, quoted values and scripts are passed eight units at a time.
import { isSpace } from 'util/string';
import { IDENTIFIED, RAW_TEXT, TEXT_REFERENCES, TEXT_WORDS } from '../src/engine/trait-bits';
import { EMPTY_HASH, hashOf, hashUnit } from './hashes';
import { Span } from './layout';
import { addText, endTag, startTag } from './nesting';
import { OpenElements } from './open-elements';

const LESS = 0x3c;
const GREATER = 0x3e;
const SLASH = 0x2f;
const EQUALS = 0x3d;
const DASH = 0x2d;
const BANG = 0x21;
const QUESTION = 0x3f;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const CLOSING_BRACKET = 0x5d;
const AMPERSAND = 0x26;
const SEMICOLON = 0x3b;
const LETTER_A = 0x61;
const LOWER_CASE = 0x20;
const ID = hashOf('id');
const INPUT = hashOf('input');
const TYPE = hashOf('type');
/** Among the known tags, `input hidden` has the traits of that type. */
const TYPED_INPUT = hashOf('input ');
const NO_BREAK_SPACE = '&nbsp;';

// Sets of units below 64, with a bit for each.
/** Tab, line feed, form feed, carriage return and space. */
const SPACES: u64 = 0x100003600;
/** `#` and the digits. */
const IN_REFERENCE: u64 = 0x3ff000800000000;
const ENDS_WORD = SPACES | (u64(1) << GREATER);
const ENDS_TAG_NAME = ENDS_WORD | (u64(1) << SLASH);
const ENDS_ATTRIBUTE_NAME = ENDS_TAG_NAME | (u64(1) << EQUALS);

@unmanaged
class Attribute {
  hash: i32;
  nameStart: i32;
  nameEnd: i32;
  valueStart: i32;
  valueEnd: i32;
}

const ATTRIBUTE_SIZE = i32(offsetof<Attribute>() / sizeof<i32>());

@unmanaged
export class Html {
  /** The place of the next attribute, which counts integers. */
  attributesEnd: i32;
  /** On one tag. */
  mostAttributes: i32;
  attributes: Span<i32>;
  /** A `>` is put after the text, so that no search within a tag runs past it. */
  text: Span<u16>;
  length: i32;
  tree: OpenElements;
  /** Reading stops once the tree weighs more. */
  maxWeight: i32;
  /** The hash of the name that was read last, in lower case. */
  name: i32;
}

export function readHtml(html: Html): void {
  html.text[html.length] = u16(GREATER);
  for (let at = 0; at < html.length && html.tree.weight <= html.maxWeight;) at = readNext(html, at);
}

/** Reads a text, if there is one, and the markup after it. Returns where that ends. */
function readNext(html: Html, textStart: i32): i32 {
  const text = html.text;
  let at = find(html, textStart, LESS);
  while (at < html.length && !startsMarkup(text, at)) at = find(html, at + 1, LESS);
  readText(html, textStart, at);
  if (at === html.length) return at;
  if (isLetter(text[at + 1])) return readStartTag(html, at);
  if (text[at + 1] === SLASH && isLetter(text[at + 2])) return readEndTag(html, at);
  if (startsWith(text, at, '<![CDATA[')) return endAfterPair(html, at, CLOSING_BRACKET);
  // A line end after a comment is text, even at the start of a `pre`.
  html.tree.skipsNewline = 0;
  return startsWith(text, at, '<!--') ? endAfterPair(html, at, DASH) : find(html, at, GREATER) + 1;
}

/** `1 < 2` and `</>` are text. */
function startsMarkup(text: Span<u16>, at: i32): bool {
  const second = text[at + 1];
  if (second === SLASH) return text[skip(text, at + 2, SPACES)] !== GREATER;
  return isLetter(second) || second === BANG || second === QUESTION;
}

function readText(html: Html, start: i32, end: i32): void {
  if (start === end) return;
  const blankEnd = skip(html.text, start, SPACES);
  addText(html.tree, start, blankEnd, end, blankEnd < end ? traitsOfText(html.text, blankEnd, end) : 0);
}

/** References are decoded outside the engine. It knows only the one that pages are padded with. */
function traitsOfText(text: Span<u16>, at: i32, end: i32): i32 {
  let traits = 0;
  while (at < end) {
    if (isSpace(text[at])) at++;
    else if (text[at] !== AMPERSAND) return TEXT_WORDS;
    else if (startsWith(text, at, NO_BREAK_SPACE)) at += NO_BREAK_SPACE.length;
    else {
      traits = TEXT_REFERENCES;
      do at++;
      while (isLetter(text[at]) || isAmong(text[at], IN_REFERENCE));
      if (text[at] === SEMICOLON) at++;
    }
  }
  return traits;
}

/** A tag that the page's end cuts off is left out. */
function readStartTag(html: Html, start: i32): i32 {
  const text = html.text;
  const tree = html.tree;
  let at = readName(html, start + 1, start + 1, ENDS_TAG_NAME);
  const tag = html.name;
  const firstAttribute = html.attributesEnd;
  let count = 0;
  let traits = 0;
  let awaitsType = tag === INPUT;
  let slash = -1;
  for (at = skip(text, at, SPACES); text[at] !== GREATER; at = skip(text, at, SPACES)) {
    slash = text[at] === SLASH ? at++ : -1;
    if (slash >= 0) continue;
    at = readAttribute(html, at);
    if (html.name === ID) traits |= IDENTIFIED;
    if (html.name === TYPE && awaitsType) {
      traits |= traitsOfType(
        html,
        changetype<Attribute>(html.attributes.from(html.attributesEnd - ATTRIBUTE_SIZE)),
      );
      awaitsType = false;
    }
    count++;
  }
  if (at === html.length) return at;

  html.mostAttributes = max(html.mostAttributes, count);
  const place = startTag(tree, tag, start, at + 1, slash === at - 1, traits);
  if (place > 0) {
    tree.elementAt(place).firstAttribute = firstAttribute;
    tree.elementAt(place).attributesEnd = html.attributesEnd;
  }
  return slash < 0 && tree.traitsOf(tag) & RAW_TEXT ? readRawText(html, at + 1, tag) : at + 1;
}

function traitsOfType(html: Html, type: Attribute): i32 {
  let hash = TYPED_INPUT;
  for (let at = type.valueStart; at < type.valueEnd; at++) hash = hashLowerCase(hash, html.text[at]);
  return html.tree.traitsOf(hash);
}

function readAttribute(html: Html, start: i32): i32 {
  const text = html.text;
  const attribute = changetype<Attribute>(html.attributes.from(html.attributesEnd));
  html.attributesEnd += ATTRIBUTE_SIZE;
  // A name may start with `=`.
  let at = readName(html, start, start + 1, ENDS_ATTRIBUTE_NAME);
  attribute.hash = html.name;
  attribute.nameStart = start;
  attribute.nameEnd = attribute.valueStart = attribute.valueEnd = at;
  at = skip(text, at, SPACES);
  if (text[at] !== EQUALS) return at;

  at = skip(text, at + 1, SPACES);
  if (text[at] === QUOTE || text[at] === APOSTROPHE) {
    attribute.valueStart = at + 1;
    attribute.valueEnd = find(html, at + 1, text[at]);
    return min(attribute.valueEnd + 1, html.length);
  }
  attribute.valueStart = at;
  while (!isAmong(text[at], ENDS_WORD)) at++;
  return (attribute.valueEnd = at);
}

function readEndTag(html: Html, start: i32): i32 {
  const nameEnd = readName(html, start + 2, start + 2, ENDS_WORD);
  const end = min(find(html, nameEnd, GREATER) + 1, html.length);
  if (nameEnd < html.length) endTag(html.tree, html.name, start, end);
  return end;
}

/** Reads the content of a `script` or the like, up to its end tag. */
function readRawText(html: Html, start: i32, tag: i32): i32 {
  let at = find(html, start, LESS);
  for (; at < html.length; at = find(html, at + 1, LESS)) {
    if (html.text[at + 1] !== SLASH) continue;
    const nameEnd = readName(html, at + 2, at + 2, ENDS_WORD | (u64(1) << LESS));
    if (html.name === tag && nameEnd < html.length && html.text[nameEnd] !== LESS) break;
  }
  readText(html, start, at);
  return at;
}

/** Just past the next `-->` or `]]>`. The dashes that open a comment may also close it. */
function endAfterPair(html: Html, at: i32, unit: i32): i32 {
  do at = find(html, at + 1, GREATER);
  while (at < html.length && !(html.text[at - 1] === unit && html.text[at - 2] === unit));
  return at + 1;
}

/** Sets `html.name`. Returns the name's end, which is `leastEnd` or later. */
function readName(html: Html, at: i32, leastEnd: i32, enders: u64): i32 {
  const text = html.text;
  let hash = EMPTY_HASH;
  for (let unit = i32(text[at]); !isAmong(unit, enders) || at < leastEnd; unit = text[++at])
    hash = hashLowerCase(hash, unit);
  html.name = hash;
  return at;
}

function hashLowerCase(hash: i32, unit: i32): i32 {
  return hashUnit(hash, isLetter(unit) ? unit | LOWER_CASE : unit);
}

/** The next place of a unit, or the text's length. */
function find(html: Html, from: i32, unit: i32): i32 {
  const wanted = i16x8.splat(i16(unit));
  const text = html.text;
  const length = html.length;
  for (let at = from; at < length; at += 8) {
    const found = i16x8.bitmask(i16x8.eq(text.lanes(at), wanted));
    if (found) return min(at + ctz(found), length);
  }
  return length;
}

function skip(text: Span<u16>, at: i32, units: u64): i32 {
  while (isAmong(text[at], units)) at++;
  return at;
}

function startsWith(text: Span<u16>, at: i32, start: string): bool {
  let length = 0;
  while (length < start.length && text[at + length] === start.charCodeAt(length)) length++;
  return length === start.length;
}

function isAmong(unit: i32, units: u64): bool {
  return unit < 64 && ((units >> unit) & 1) !== 0;
}

function isLetter(unit: i32): bool {
  return u32((unit | LOWER_CASE) - LETTER_A) < 26;
}
