// Finds the elements of a page whose content can be read later, or never. `src/engine/skim.ts` has the terms.
//
// It follows only plain, balanced markup. At anything else it gives up on the elements that are open, and so it
// need not know what a browser would make of that.
import { EMPTY_HASH, HashIndex, hashUnit } from './hashes';
import { Span } from './layout';

const LESS = 0x3c;
const GREATER = 0x3e;
const SLASH = 0x2f;
const EQUALS = 0x3d;
const DASH = 0x2d;
const BANG = 0x21;
const QUESTION = 0x3f;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const LOWER_CASE = 0x20;
const LETTER_I = 0x69;
const LETTER_D = 0x64;
/** A bit for each of tab, line feed, form feed, carriage return and space. */
const SPACES: u64 = 0x100003600;

const EMPTY = 1;
const RAW_TEXT = 2;
const OBEYS_SLASH = 4;

@unmanaged
class TagRule {
  traits: i32;
  place: i32;
  admits: i32;
  forbids: i32;
  syntax: i32;
}

@unmanaged
class Part {
  tagStart: i32;
  start: i32;
  /** 0 until the element has ended well. */
  end: i32;
  holds: i32;
  next: i32;
}

@unmanaged
class OpenElement {
  name: i32;
  rule: TagRule;
  part: i32;
}

@unmanaged
export class Skim {
  /** A `>` follows the text, so that no search within a tag runs past it. */
  text: Span<u16>;
  length: i32;
  tags: HashIndex;
  /** That of unknown tags, and then those of `tags`. */
  rules: usize;
  idTrait: i32;
  minLength: i32;
  maxHeight: i32;
  maxAttributes: i32;
  /** How many more tags and attributes may come. There is room for as many parts. */
  namesLeft: i32;
  parts: usize;
  open: usize;
  partCount: i32;
  height: i32;
  /** Of the last name that was read, in lower case. 0 if it has unusual characters. */
  name: i32;

  @inline partAt(index: i32): Part {
    return changetype<Part>(this.parts + index * offsetof<Part>());
  }

  @inline openAt(index: i32): OpenElement {
    return changetype<OpenElement>(this.open + index * offsetof<OpenElement>());
  }

  @inline giveUp(): void {
    this.height = 0;
  }
}

/** Returns the number of parts, or 0 for a page with too many names. */
export function skimPage(skim: Skim): i32 {
  const text = skim.text;
  for (let at = find(skim, 0, LESS); at < skim.length; at = find(skim, at, LESS)) {
    const second = text[at + 1];
    if (isLetter(second)) at = readStartTag(skim, at);
    else if (second === SLASH && isLetter(text[at + 2])) at = readEndTag(skim, at);
    else if (second === BANG && text[at + 2] === DASH && text[at + 3] === DASH) at = commentEnd(skim, at);
    else {
      if (second === SLASH || second === BANG || second === QUESTION) skim.giveUp();
      at++;
    }
    if (skim.namesLeft <= 0) return 0;
  }
  return skim.partCount;
}

/** The next place of a character, eight at a time, or the text's length. */
function find(skim: Skim, from: i32, unit: i32): i32 {
  const wanted = i16x8.splat(i16(unit));
  const text = skim.text;
  const length = skim.length;
  for (let at = from; at < length; at += 8) {
    const found = i16x8.bitmask(i16x8.eq(text.lanes(at), wanted));
    if (found) return min(at + ctz(found), length);
  }
  return length;
}

function isLetter(unit: i32): bool {
  return u32((unit | LOWER_CASE) - 0x61) < 26;
}

function isSpace(unit: i32): bool {
  return unit <= 0x20 && ((SPACES >> unit) & 1) !== 0;
}

function skipSpaces(text: Span<u16>, at: i32): i32 {
  while (isSpace(text[at])) at++;
  return at;
}

/** Sets `skim.name`, and returns the name's end. */
function readName(skim: Skim, at: i32): i32 {
  const text = skim.text;
  let hash = EMPTY_HASH;
  let unit = i32(text[at]);
  // From `-` to `:` lie the full stop, the slash and the digits.
  while (isLetter(unit) || (u32(unit - DASH) <= 13 && unit !== SLASH)) {
    hash = hashUnit(hash, unit | LOWER_CASE);
    unit = text[++at];
  }
  skim.name = unit === GREATER || unit === SLASH || isSpace(unit) ? hash : 0;
  return at;
}

function readStartTag(skim: Skim, tagStart: i32): i32 {
  const text = skim.text;
  let at = readName(skim, tagStart + 1);
  const name = skim.name;
  const rule = changetype<TagRule>(skim.rules + (skim.tags.placeOf(name) + 1) * offsetof<TagRule>());
  let traits = rule.traits;
  let attributes = 0;
  for (at = skipSpaces(text, at); text[at] !== GREATER && text[at] !== SLASH; attributes++) {
    if ((text[at] | LOWER_CASE) === LETTER_I && (text[at + 1] | LOWER_CASE) === LETTER_D)
      traits |= skim.idTrait;
    at = skipSpaces(text, attributeEnd(skim, at));
  }
  skim.namesLeft -= 1 + attributes;
  const hasSlash = text[at] === SLASH;
  const end = at + 1 + i32(hasSlash);
  const isEmpty = hasSlash || (rule.syntax & EMPTY) !== 0;
  const isPlain = !hasSlash || (text[at + 1] === GREATER && (rule.syntax & (EMPTY | OBEYS_SLASH)) !== 0);
  if (!isPlain || name === 0 || rule.place === 0 || attributes > skim.maxAttributes) {
    skim.giveUp();
    return at + 1;
  }

  if (skim.height > 0) {
    const parent = skim.openAt(skim.height - 1);
    skim.partAt(parent.part).holds |= traits;
    if (!(parent.rule.admits & rule.place) || skim.height === skim.maxHeight) skim.giveUp();
  }
  if (isEmpty) return end;

  const element = skim.openAt(skim.height++);
  element.name = name;
  element.rule = rule;
  element.part = skim.partCount++;
  const part = skim.partAt(element.part);
  part.tagStart = tagStart;
  part.start = end;
  part.end = part.holds = 0;
  return rule.syntax & RAW_TEXT ? rawTextEnd(skim, end, name) : end;
}

function attributeEnd(skim: Skim, at: i32): i32 {
  const text = skim.text;
  let unit: i32;
  do unit = text[++at];
  while (unit > GREATER || !(unit === EQUALS || unit === GREATER || unit === SLASH || isSpace(unit)));
  at = skipSpaces(text, at);
  if (text[at] !== EQUALS) return at;

  at = skipSpaces(text, at + 1);
  unit = text[at];
  if (unit === QUOTE || unit === APOSTROPHE) return min(find(skim, at + 1, unit) + 1, skim.length);
  while (text[at] !== GREATER && !isSpace(text[at])) at++;
  return at;
}

function readEndTag(skim: Skim, tagStart: i32): i32 {
  const nameEnd = readName(skim, tagStart + 2);
  const end = find(skim, nameEnd, GREATER) + 1;
  if (skim.height === 0) return end;
  const element = skim.openAt(--skim.height);
  const part = skim.partAt(element.part);
  const isMatch = skim.name === element.name && skim.text[nameEnd] !== SLASH && end <= skim.length;
  if (!isMatch || part.holds & element.rule.forbids) {
    skim.giveUp();
    return end;
  }

  if (skim.height > 0) skim.partAt(skim.openAt(skim.height - 1).part).holds |= part.holds;
  if (tagStart - part.start < skim.minLength || element.rule.syntax & RAW_TEXT) skim.partCount = element.part;
  else {
    part.end = tagStart;
    part.next = skim.partCount;
  }
  return end;
}

/** Where the end tag of a `script` or the like starts. */
function rawTextEnd(skim: Skim, at: i32, name: i32): i32 {
  for (at = find(skim, at, LESS); at < skim.length; at = find(skim, at + 1, LESS)) {
    if (skim.text[at + 1] !== SLASH) continue;
    const nameEnd = readName(skim, at + 2);
    if (skim.name === name && skim.text[nameEnd] !== SLASH) break;
  }
  return at;
}

/** The dashes that open a comment may also close it. */
function commentEnd(skim: Skim, start: i32): i32 {
  const text = skim.text;
  let at = start + 3;
  do at = find(skim, at + 1, GREATER);
  while (at < skim.length && !(text[at - 1] === DASH && text[at - 2] === DASH));
  return at + 1;
}
