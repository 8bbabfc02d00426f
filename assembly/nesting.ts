// Nests tags as a browser does: implied end tags, implied table parts, ignored nested forms and stray end tags.
// It differs on purpose where a browser would lose what the source holds, or its order:
//
// - It never moves or copies an element: what stands between a table's cells stays there, and a `b` or an `a`
//   that is closed out of turn is not opened again.
// - It implies no `html`, `head` or `body`, and keeps the rows and cells of a fragment that has no `table`.
// - A slash closes an element that is neither a block nor formatting, as in XHTML: `<span/>`, `<textarea/>`.
// - The content of `noscript`, `iframe`, `noembed` and `noframes` is markup, and cannot close anything outside.
// - The content of a `template` is read as a fragment's, whatever its first tag is.
// - A doctype changes nothing, and all names are in lower case, in SVG too.
import * as is from '../src/engine/trait-bits';
import { hashOf } from './hashes';
import { OpenElements } from './open-elements';

const A = hashOf('a');
const BODY = hashOf('body');
const BR = hashOf('br');
const BUTTON = hashOf('button');
const COL = hashOf('col');
const COLGROUP = hashOf('colgroup');
const DD = hashOf('dd');
const DT = hashOf('dt');
const FORM = hashOf('form');
const HEAD = hashOf('head');
const HTML = hashOf('html');
const IFRAME = hashOf('iframe');
const IMAGE = hashOf('image');
const IMG = hashOf('img');
const LI = hashOf('li');
const NOBR = hashOf('nobr');
const OPTGROUP = hashOf('optgroup');
const OPTION = hashOf('option');
const P = hashOf('p');
const RP = hashOf('rp');
const RT = hashOf('rt');
const RUBY = hashOf('ruby');
const SELECT = hashOf('select');
const TABLE = hashOf('table');
const TBODY = hashOf('tbody');
const TEMPLATE = hashOf('template');
const TEXTAREA = hashOf('textarea');
const TR = hashOf('tr');

/** The traits of a drawing's element whose content is HTML. */
const HTML_HOLDER = is.HOLDS_HTML | is.SPECIAL | is.SCOPE;

export function startTree(open: OpenElements): void {
  open.openRoot();
}

export function endTree(open: OpenElements, length: i32): void {
  open.position = open.elementAt(0).end = length;
  open.closeFrom(1);
  open.elementAt(0).after = open.length;
}

/** `attributeTraits` are those that its `id` and `type` give it. Returns the element's place, or 0 for a tag that is ignored. */
export function startTag(
  open: OpenElements,
  tag: i32,
  start: i32,
  end: i32,
  hasSlash: bool,
  attributeTraits: i32,
): i32 {
  open.position = start;
  open.skipsNewline = 0;
  const own = open.traitsOf(tag);
  if (own & is.LEAVES_FOREIGN) leaveForeign(open);
  const isForeign = (open.current.traits & is.FOREIGN) !== 0;
  if (!isForeign && !prepareFor(open, tag, own)) return 0;

  const traits = isForeign ? (own & is.HOLDS_HTML ? HTML_HOLDER : is.FOREIGN) | (own & is.CODE) : own;
  const isForm = tag === FORM && !isForeign;
  const isEmpty =
    (traits & is.VOID) !== 0 ||
    (hasSlash && (isForeign || obeysSlash(tag, traits))) ||
    (isForm && isBetweenCells(open)) ||
    isMisplacedPageTag(open, tag);
  const name = tag === IMAGE && !isForeign ? IMG : tag;
  const place = open.append(name, own | attributeTraits, start, end);
  open.position = end;
  if (traits & is.CONTROL) open.elementAt(place).form = open.form;
  if (isForm && !isInTemplate(open)) open.form = place;
  if (isEmpty) return place;
  open.push(place, traits);
  open.skipsNewline = own & is.SKIPS_NEWLINE;
  return place;
}

export function endTag(open: OpenElements, tag: i32, start: i32, end: i32): void {
  open.position = start;
  open.skipsNewline = 0;
  // A stray `</br>` or `</p>` still breaks the line.
  if (tag === P) leaveForeign(open);
  if (tag === BR || (tag === P && findParagraph(open) < 0)) startTag(open, tag, start, start, false, 0);
  open.lastClosed = 0;
  close(open, tag);
  // An end tag is part of the element that it closes.
  open.endAt(end);
  open.position = end;
}

/** The text is white space up to `blankEnd`. Returns the place of the element that takes it, or -1 in code. */
export function addText(open: OpenElements, start: i32, blankEnd: i32, end: i32, traits: i32): i32 {
  if (open.current.traits & is.CODE) return -1;
  if (open.current.tag === COLGROUP && blankEnd < end) {
    open.appendText(start, blankEnd, 0);
    open.pop();
    start = blankEnd;
  }
  open.appendText(start, end, traits);
  return open.current.place;
}

function obeysSlash(tag: i32, traits: i32): bool {
  return tag === TEXTAREA || tag === IFRAME || !(traits & (is.SPECIAL | is.FORMATTING));
}

function close(open: OpenElements, tag: i32): void {
  if (tag === BODY || tag === HTML) return;
  if (tag === FORM) return endForm(open);
  if (open.current.tag === tag) return open.pop();
  if (open.current.tag === COLGROUP && tag !== COL && tag !== TEMPLATE) open.pop();
  const traits = open.traitsOf(tag);
  const foreign = findInDrawing(open, tag);
  if (foreign > 0 || traits & is.HOLDS_HTML) open.closeFrom(foreign);
  else if (tag === TEMPLATE) open.closeFrom(open.find(tag, 0));
  else if (tag === TABLE || traits & is.TABLE_PART) open.closeFrom(findInTable(open, tag, 0));
  else if (traits & is.HEADING) open.closeFrom(findHeading(open));
  else if (traits & is.FORMATTING) endFormatting(open, tag);
  else if (tag === P) open.closeFrom(findParagraph(open));
  else if (tag === LI) open.closeFrom(open.find(tag, is.SCOPE | is.LIST));
  else open.closeFrom(open.find(tag, traits & is.SPECIAL ? is.SCOPE : is.SPECIAL));
}

/** Closes what a start tag ends, and opens what it implies. Returns false for a tag that is ignored. */
function prepareFor(open: OpenElements, tag: i32, traits: i32): bool {
  if (open.current.tag === HEAD && !(traits & is.HEAD_CONTENT)) open.pop();
  if (traits & is.TABLE_PART) return prepareTableFor(open, tag, traits);
  if (open.current.tag === COLGROUP && tag !== TEMPLATE) open.pop();
  if (tag === FORM && open.form && !isInTemplate(open)) return false;
  if (traits & is.CONTROL && tag !== BUTTON) {
    const select = open.find(SELECT, is.SCOPE);
    open.closeFrom(select);
    if (select > 0 && tag === SELECT) return false;
  }

  if (tag === BODY) open.hasBody = 1;
  if (tag === BODY || tag === HTML) return open.find(tag, 0) < 0;
  if (tag === LI) open.closeFrom(findListItem(open, LI, LI));
  else if (tag === DD || tag === DT) open.closeFrom(findListItem(open, DD, DT));
  else if (tag === OPTION || tag === OPTGROUP) closeOption(open, tag);
  else if ((tag === RP || tag === RT) && open.find(RUBY, is.SCOPE) > 0) closeSelfEnding(open);
  else if (tag === A || tag === NOBR) endFormatting(open, tag);
  else if (tag === BUTTON) open.closeFrom(open.find(tag, is.SCOPE));
  else if (tag === TABLE && isBetweenCells(open)) close(open, tag);

  if (traits & is.CLOSES_PARAGRAPH && !(tag === FORM && isBetweenCells(open)))
    open.closeFrom(findParagraph(open));
  if (traits & is.HEADING && open.current.traits & is.HEADING) open.pop();
  return true;
}

/** Closes what stands between a table part and its parent, and opens the parents that it lacks. */
function prepareTableFor(open: OpenElements, tag: i32, traits: i32): bool {
  const cell = traits & is.CELL;
  // The elements in which it may stand, apart from `table`.
  const parents = cell
    ? is.ROW | is.ROW_GROUP
    : tag === TR
      ? is.ROW_GROUP
      : tag === COL
        ? is.COLUMN_GROUP
        : 0;
  const parent = findInTable(open, TABLE, parents);
  if (parent < 0) {
    open.closeFrom(findInTable(open, tag, cell));
    return !open.hasBody || isInTemplate(open);
  }
  open.closeFrom(parent + 1);
  if (open.current.tag === TABLE && parents) imply(open, tag === COL ? COLGROUP : TBODY);
  if (cell && open.current.tag !== TR) imply(open, TR);
  return true;
}

function imply(open: OpenElements, tag: i32): void {
  const traits = open.traitsOf(tag);
  open.push(open.append(tag, traits, open.position, open.position), traits);
}

function closeOption(open: OpenElements, tag: i32): void {
  const isInSelect = open.find(SELECT, is.SCOPE) > 0;
  if (isInSelect || open.current.tag === OPTION) open.closeFrom(open.find(OPTION, is.SCOPE));
  if (isInSelect && tag === OPTGROUP) open.closeFrom(open.find(tag, is.SCOPE));
}

function closeSelfEnding(open: OpenElements): void {
  while (open.current.traits & is.ENDS_ITSELF) open.pop();
}

function leaveForeign(open: OpenElements): void {
  while (open.current.traits & is.FOREIGN) open.pop();
}

/** `</form>` ends the form, but leaves open what was opened inside it. */
function endForm(open: OpenElements): void {
  const index = open.find(FORM, is.SCOPE);
  if (isInTemplate(open)) return open.closeFrom(index);
  const isOpen = index > 0 && open.at(index).place === open.form;
  open.form = 0;
  if (!isOpen) return;
  closeSelfEnding(open);
  open.forget(index);
}

/** A formatting element that ends around an open block takes nothing more, and the block stays in it. */
function endFormatting(open: OpenElements, tag: i32): void {
  const index = open.find(tag, is.SPECIAL);
  if (index > 0) open.closeFrom(index);
  else open.forget(open.find(tag, is.SCOPE));
}

/** An `html`, `head` or `body` in the midst of a page keeps its attributes, and holds nothing. */
function isMisplacedPageTag(open: OpenElements, tag: i32): bool {
  return (tag === HTML || tag === HEAD || tag === BODY) && open.top > 0 && open.current.tag !== HTML;
}

function isBetweenCells(open: OpenElements): bool {
  return open.find(TABLE, is.SCOPE) > 0;
}

function isInTemplate(open: OpenElements): bool {
  return open.find(TEMPLATE, 0) > 0;
}

function findParagraph(open: OpenElements): i32 {
  return open.find(P, is.SCOPE | is.CONTROL);
}

/** The end tag of one heading closes any other. */
function findHeading(open: OpenElements): i32 {
  let index = open.top;
  while (!(open.at(index).traits & (is.HEADING | is.SCOPE))) index--;
  return open.at(index).traits & is.HEADING ? index : -1;
}

function findListItem(open: OpenElements, tag: i32, siblingTag: i32): i32 {
  for (let index = open.top; index > 0; index--) {
    const element = open.at(index);
    if (element.tag === tag || element.tag === siblingTag) return index;
    if ((element.traits & (is.SPECIAL | is.PASSES_ITEMS)) === is.SPECIAL) break;
  }
  return -1;
}

/** The innermost `tag`, or element with one of the traits, in the innermost table. */
function findInTable(open: OpenElements, tag: i32, traits: i32): i32 {
  for (let index = open.top; index > 0; index--) {
    const element = open.at(index);
    if (element.traits & traits || (element.tag === tag && !(element.traits & is.FOREIGN))) return index;
    if (element.tag === TABLE || element.tag === TEMPLATE) break;
  }
  return -1;
}

/** In a drawing, an end tag closes whatever it names. */
function findInDrawing(open: OpenElements, tag: i32): i32 {
  for (let index = open.top; index > 0; index--) {
    const element = open.at(index);
    if (!(element.traits & is.FOREIGN) && element.traits !== HTML_HOLDER) break;
    if (element.tag === tag) return index;
  }
  return -1;
}
