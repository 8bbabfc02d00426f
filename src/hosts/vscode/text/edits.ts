// Edits to a text, and where its fields and lines are after them.
import type { TextEdit } from '../../../analysis/scan/start-tag.js';
import type { Position } from '../../../text/lines.js';
import type { LinePlace, PlacedField, Extent } from '../protocol.js';

/** The smallest single edit from one text to another, which leaves cursors and folds elsewhere in place. */
export function changedPart(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let head = sharedLength(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string =>
    text.slice(text.length - to, text.length - from);
  let tail = sharedLength(
    shorter - head,
    (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to),
  );
  // An editor cannot cut between the halves of a line end or of a character.
  const isFirstHalf = (character = ''): boolean => /[\r\ud800-\udbff]/.test(character);
  if (isFirstHalf(before[head - 1])) head--;
  if (tail > 0 && [before, after].some((text) => isFirstHalf(text.at(-1 - tail)))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

export function edited(before: string, { start, end, text }: TextEdit): string {
  return before.slice(0, start) + text + before.slice(end);
}

/** How much longer an edit makes its text. */
export function growthOf({ start, end, text }: TextEdit): number {
  return text.length - (end - start);
}

/** A binary search, since V8 compares two strings much faster than a loop compares their characters. */
function sharedLength(most: number, isShared: (from: number, to: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (isShared(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** What an edit has changed among a document's fields. The worker sends no more, and the host moves the others. */
export interface FieldPatch {
  /** The stretch that was read again, in the text before the edit. */
  replaced: Extent;
  /** How much longer that stretch has become. */
  growth: number;
  /** Its fields now, with their places in an excerpt that starts `shift` characters early. */
  fields: PlacedField[];
  shift: number;
}

/** `positionOf` is for the text after the edit. */
export function patched(
  before: PlacedField[],
  { replaced, growth, fields, shift }: FieldPatch,
  positionOf: (offset: number) => Position,
): PlacedField[] {
  const moved = (field: PlacedField, by: number): PlacedField => ({
    ...field,
    ...positionOf(field.offset + by),
    nameEnd: field.nameEnd + by,
    end: field.end + by,
  });
  return [
    ...before.filter(({ offset }) => offset < replaced.start),
    ...fields.map((field) => moved(field, shift)),
    ...before.filter(({ offset }) => offset >= replaced.end).map((field) => moved(field, growth)),
  ];
}

/** The index that a place's line has now: that of the nearest line with its text. Undefined once it is edited or gone. */
export function movedLine(
  lines: readonly string[],
  { line, lineText }: Pick<LinePlace, 'line' | 'lineText'>,
): number | undefined {
  const [below, above] = [lines.indexOf(lineText, line - 1), lines.lastIndexOf(lineText, line - 1)];
  const [nearest] = [below, above]
    .filter((index) => index >= 0)
    .sort((a, b) => Math.abs(a + 1 - line) - Math.abs(b + 1 - line));
  return nearest;
}
