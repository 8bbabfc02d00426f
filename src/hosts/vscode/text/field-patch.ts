// What an edit has changed among a document's fields. The worker sends no more, and the host moves the others.
import type { Position } from '../../../text/lines.js';
import type { PlacedField, Span } from '../protocol.js';

export interface FieldPatch {
  /** The stretch that was read again, in the text before the edit. */
  replaced: Span;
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
