import type { Analysis } from '../../../analysis/scan/scanner.js';
import type { TextEdit } from '../../../analysis/scan/start-tag.js';
import { excerptOf } from '../../../read/excerpt.js';
import { LARGE_DOCUMENT, type Span } from '../protocol.js';
import { edited, growthOf } from '../text/changed-part.js';
import type { FieldPatch } from '../text/field-patch.js';
import { withSpans } from './field-lookup.js';

/** How far an edit counts for the fields of a larger form, and how much more is read for their captions and headings. */
const REACH = 1500;
/** An edit has the open templates that rest on it read again, and its own reading must outlast theirs. */
const MOST_KEPT = 6;

/** The latest whole readings of large documents, by the number that their reports have. */
export class Readings {
  private static count = 0;
  private readonly kept = new Map<number, Analysis>();

  /** Undefined for a document that is read whole as soon as in part. */
  keep(analysis: Analysis): number | undefined {
    if (analysis.file.text.length < LARGE_DOCUMENT) return undefined;
    for (const [reading, { file }] of this.kept)
      if (file.path === analysis.file.path || this.kept.size >= MOST_KEPT) this.kept.delete(reading);
    this.kept.set(++Readings.count, analysis);
    return Readings.count;
  }

  get(reading: number): Analysis | undefined {
    return this.kept.get(reading);
  }
}

/** Reads the edited form again. Undefined where that would not be much quicker than reading it all. */
export async function patchAfter(
  { file, tree, forms }: Analysis,
  edit: TextEdit,
  analyze: (excerpt: string) => Promise<Analysis>,
): Promise<FieldPatch | undefined> {
  const form = forms.find(
    ({ element }) =>
      element.start < edit.start && edit.end < element.end && element.end - element.start < LARGE_DOCUMENT,
  );
  const { start, end } = form?.element ?? widened(edit);
  const { text, shift } = excerptOf(file.text, tree, widened({ start, end }));
  if (text.length + edit.text.length > file.text.length / 2) return undefined;

  const growth = growthOf(edit);
  const analysis = await analyze(edited(text, { ...edit, start: edit.start - shift, end: edit.end - shift }));
  const fields = withSpans([analysis]).fields.filter(
    ({ offset }) => start <= offset + shift && offset + shift < end + growth,
  );
  return { replaced: { start, end }, growth, fields, shift };
}

function widened({ start, end }: Span): Span {
  return { start: start - REACH, end: end + REACH };
}
