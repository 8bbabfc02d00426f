// Marks the parts of a tree that describe its fields: the fields, what may name them, the texts around them, and the
// ancestors of all these. On real pages that is a tenth of the elements, and the rest need never become objects.
import * as is from '../src/engine/trait-bits';
import { hashOf } from './hashes';
import { Span } from './layout';
import { Element, ELEMENT_SIZE, OpenElements, TEXT_SIZE } from './open-elements';

const BR = hashOf('br');
const FORM = hashOf('form');
const IMG = hashOf('img');
const LABEL = hashOf('label');
const LEGEND = hashOf('legend');
const TH = hashOf('th');
const TR = hashOf('tr');

enum Mark {
  None,
  Kept,
  /** With all that is in it. */
  Whole,
}

/** A text, a line break or an image that may yet turn out to stand before a field. */
@unmanaged
class Passed {
  start: i32;
  end: i32;
  parent: i32;
  /** `TEXT_WORDS` and `TEXT_REFERENCES`, or 0 for an element. */
  content: i32;
}

@unmanaged
export class Regions {
  tree: OpenElements;
  /** One for each integer of the nodes, zeroed. A node's is at its place. */
  marks: Span<u8>;
  /** Room for a `Passed` for each node. */
  passed: usize;
  /** How many texts to keep before a field and after it, with the line breaks and images among them. */
  textsBefore: i32;
  textsAfter: i32;
  // Since the last field: how much was passed, how many texts are still to keep, and the place of the last heading.
  passedCount: i32;
  ahead: i32;
  heading: i32;

  @inline at(place: i32): Element {
    return this.tree.elementAt(place);
  }

  @inline passedAt(index: i32): Passed {
    return changetype<Passed>(this.passed + index * offsetof<Passed>());
  }
}

export function markFieldRegions(regions: Regions): void {
  regions.marks[0] = u8(Mark.Kept);
  visit(regions, 0);
  const tree = regions.tree;
  if (!(regions.at(0).traits & is.HAS_FIELD)) return regions.marks.clear(tree.length);
  for (let place = 0; place < tree.length;) {
    const isText = tree.nodes[place] < 0;
    if (!isText && regions.at(place).traits & is.HAS_FIELD_ROWS) keepCaptionRows(regions, place);
    place += isText ? TEXT_SIZE : ELEMENT_SIZE;
  }
}

function visit(regions: Regions, parent: i32): void {
  const nodes = regions.tree.nodes;
  const end = regions.at(parent).after;
  for (let place = parent + ELEMENT_SIZE; place < end;) {
    if (nodes[place] >= 0) {
      visitElement(regions, place);
      place = nodes[place];
      continue;
    }
    // Texts in a row are one.
    const start = place;
    let content = 0;
    for (; place < end && nodes[place] < 0; place += TEXT_SIZE)
      content |= nodes[place] & (is.TEXT_WORDS | is.TEXT_REFERENCES);
    if (content) pass(regions, start, place, parent, content);
  }
}

function visitElement(regions: Regions, place: i32): void {
  const tag = regions.at(place).tag;
  const traits = regions.at(place).traits;
  if (tag === BR || tag === IMG) return pass(regions, place, place + 1, regions.at(place).parent, 0);
  if (traits & is.WORDLESS) return;
  if ((traits & (is.CONTROL | is.BUTTON | is.HIDDEN_INPUT)) === is.CONTROL) return addField(regions, place);
  if (traits & is.BUTTON || tag === LABEL || tag === LEGEND) keepWhole(regions, place);
  else if (tag === FORM) keep(regions, place);
  else if (traits & is.HEADING) regions.heading = place;
  visit(regions, place);
}

/** A text of references alone may be blank, as `&ensp;` is. So it is kept like any other, but is not counted. */
function pass(regions: Regions, start: i32, end: i32, parent: i32, content: i32): void {
  const passed = regions.passedAt(regions.passedCount++);
  passed.start = start;
  passed.end = end;
  passed.parent = parent;
  passed.content = content;
  if (regions.ahead === 0) return;
  keepPassed(regions, passed);
  if (content & is.TEXT_WORDS) regions.ahead--;
}

function addField(regions: Regions, field: i32): void {
  regions.at(0).traits |= is.HAS_FIELD;
  keep(regions, field);
  if (regions.heading) keepWhole(regions, regions.heading);
  for (let index = regions.passedCount - 1, behind = regions.textsBefore; index >= 0; index--) {
    const passed = regions.passedAt(index);
    if (passed.content & is.TEXT_WORDS && behind-- === 0) break;
    keepPassed(regions, passed);
  }
  regions.passedCount = regions.heading = 0;
  regions.ahead = regions.textsAfter;

  let row = field;
  while (row > 0 && regions.at(row).tag !== TR) row = regions.at(row).parent;
  if (row > 0 && !(regions.at(row).traits & is.HAS_FIELD)) addRow(regions, row);
}

/** Keeps a row's cells, so that they can be counted. */
function addRow(regions: Regions, row: i32): void {
  regions.at(row).traits |= is.HAS_FIELD;
  for (let cell = firstChild(regions, row); cell; cell = nextSibling(regions, cell)) keep(regions, cell);
  const group = regions.at(row).parent;
  if (group > 0) regions.at(regions.at(group).parent).traits |= is.HAS_FIELD_ROWS;
}

/** Keeps a table's rows, and the content of those that may hold its columns' captions. */
function keepCaptionRows(regions: Regions, table: i32): void {
  let above = 0;
  for (let group = firstChild(regions, table); group; group = nextSibling(regions, group)) {
    for (let row = firstChild(regions, group); row; row = nextSibling(regions, row)) {
      let cells = 0;
      let headers = 0;
      for (let cell = firstChild(regions, row); cell; cell = nextSibling(regions, cell), cells++)
        headers += i32(regions.at(cell).tag === TH);
      const hasField = (regions.at(row).traits & is.HAS_FIELD) !== 0;
      keep(regions, row);
      if (cells > 1 && headers === cells) keepWhole(regions, row);
      if (above && hasField) keepWhole(regions, above);
      above = cells > 1 && !hasField ? row : 0;
    }
  }
}

function keepPassed(regions: Regions, passed: Passed): void {
  keep(regions, passed.parent);
  for (let place = passed.start; place < passed.end; place += TEXT_SIZE)
    regions.marks[place] = max(regions.marks[place], u8(Mark.Kept));
}

function keepWhole(regions: Regions, place: i32): void {
  if (regions.marks[place] === Mark.Whole) return;
  keep(regions, place);
  memory.fill(regions.marks.address(place), u8(Mark.Whole), regions.at(place).after - place);
}

/** With its ancestors. */
function keep(regions: Regions, place: i32): void {
  for (; regions.marks[place] === Mark.None; place = regions.at(place).parent)
    regions.marks[place] = u8(Mark.Kept);
}

// These two pass over texts, and give 0 where there is no element.

function firstChild(regions: Regions, parent: i32): i32 {
  return elementFrom(regions, parent + ELEMENT_SIZE, parent);
}

function nextSibling(regions: Regions, place: i32): i32 {
  return elementFrom(regions, regions.at(place).after, regions.at(place).parent);
}

function elementFrom(regions: Regions, place: i32, parent: i32): i32 {
  const end = regions.at(parent).after;
  while (place < end && regions.tree.nodes[place] < 0) place += TEXT_SIZE;
  return place < end ? place : 0;
}
