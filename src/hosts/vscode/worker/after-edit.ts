// What keeps the work after a keystroke small.
import type { Analysis } from '../../../analysis/scan/scanner.js';
import type { TextEdit } from '../../../analysis/scan/start-tag.js';
import type { Classifier, FormAnswer } from '../../../analysis/topics/answer.js';
import { excerptOf } from '../../../read/excerpt.js';
import { LARGE_DOCUMENT, type Extent } from '../protocol.js';
import { edited, growthOf, type FieldPatch } from '../text/edits.js';
import { withSpans } from './field-lookup.js';

/** How far an edit counts for the fields of a larger form, and how much more is read for their captions and headings. */
const REACH = 1500;
/** An edit also makes the templates that include it be read again. Their readings must not push out its own. */
const MOST_READINGS = 6;
const MOST_ANSWERS = 200;

/** The latest whole readings of large documents, by the number that their reports have. */
export class Readings {
  private static count = 0;
  private readonly kept = new Map<number, Analysis>();

  /** Undefined for a small document, which is quick to read whole. */
  keep(analysis: Analysis): number | undefined {
    if (analysis.file.text.length < LARGE_DOCUMENT) return undefined;
    for (const [reading, { file }] of this.kept)
      if (file.path === analysis.file.path || this.kept.size >= MOST_READINGS) this.kept.delete(reading);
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

function widened({ start, end }: Extent): Extent {
  return { start: start - REACH, end: end + REACH };
}

/** A keystroke changes one form of a file at most, so the answers for the others are kept. */
export function withRecentAnswers(model: Classifier): Classifier {
  const answers = new Map<string, FormAnswer>();
  return {
    classify(form) {
      const key = JSON.stringify(form);
      const answer = answers.get(key) ?? model.classify(form);
      if (answers.size >= MOST_ANSWERS && !answers.has(key)) answers.clear();
      answers.set(key, answer);
      return answer;
    },
    mentionsIn: model.mentionsIn?.bind(model),
    explain: (...field) => model.explain(...field),
  };
}
