import { summarize, type Analysis } from '../../../analysis/scan/scanner.js';
import type { SourceElement } from '../../../page/tree.js';
import type { Variant, FileFields, PlacedField, PlacedForm, Extent, Spot } from '../protocol.js';

export interface FoundField extends Extent, Variant {
  analysis: Analysis;
  found: Analysis['forms'][number];
  /** In `found.form.fields`. */
  index: number;
  element: SourceElement;
}

/** The tag's or helper's name, and whatever opens it: `<input`, `{{ form.email`, `f.text_field`. */
const NAME = /\W{0,8}\w[\w.:$-]{0,80}/y;

function nameEndAt(text: string, offset: number): number {
  NAME.lastIndex = offset;
  return NAME.test(text) ? NAME.lastIndex : offset;
}

/** The fields that a file writes or prints, in source order, each with the stretch that its start tag or call takes. */
export function fieldsOf(analysis: Analysis, rendering = 0): FoundField[] {
  const fields = analysis.forms.flatMap((found) =>
    found.fieldElements.flatMap((element, index): FoundField | [] =>
      element.writtenAt
        ? []
        : { ...spanOf(analysis, element), analysis, found, index, element, rendering, nth: 0 },
    ),
  );
  fields.sort((a, b) => a.start - b.start);
  for (let at = 1; at < fields.length; at++)
    if (fields[at].start === fields[at - 1].start) fields[at].nth = (fields[at - 1].nth ?? 0) + 1;
  return fields;
}

export function spanOf(
  { file }: Pick<Analysis, 'file'>,
  { start, startTagEnd }: { start: number; startTagEnd: number },
): Extent {
  return { start, end: Math.max(startTagEnd, nameEndAt(file.text, start)) };
}

/** The fields come in the order of `fieldsOf`, one rendering after another. */
export function withSpans(analyses: Analysis[]): FileFields {
  const [fields, forms]: [PlacedField[], PlacedForm[]] = [[], []];
  for (const [rendering, analysis] of analyses.entries()) {
    const scanned = summarize(analysis);
    fieldsOf(analysis).forEach(({ start, end, nth }, at) => {
      const field = scanned.fields[at];
      const nameEnd = nameEndAt(analysis.file.text, start);
      fields.push(Object.assign(field, { form: forms.length + field.form, nameEnd, end, rendering, nth }));
    });
    for (const form of scanned.forms) forms.push({ ...form, rendering });
  }
  return { path: analyses[0].file.path, fields, forms };
}

/** The innermost of the spans that hold an offset. One call may print several fields. */
export function spansAt<Each extends Extent>(spans: Each[], offset: number): Each[] {
  const around = spans.filter(({ start, end }) => start <= offset && offset < end);
  const innermost = around.reduce((latest, { start }) => Math.max(latest, start), 0);
  return around.filter(({ start }) => start === innermost);
}

/** Where a form's links stand: at its tag, or else at its first field. */
export function startOf({ element, fieldElements }: FoundField['found']): number {
  return (element.tag === 'form' ? element : fieldElements[0]).start;
}

/** The form that starts at a spot, or that has a field there. */
export function requireForm(analyses: Analysis[], spot: Spot): Analysis {
  const analysis = analyses[spot.rendering ?? 0] ?? analyses[0];
  const starting = analysis.forms.find((found) => startOf(found) === spot.offset);
  return { ...analysis, forms: [starting ?? requireField(analyses, spot).found] };
}

export function requireField(analyses: Analysis[], { offset, rendering = 0, nth = 0 }: Spot): FoundField {
  const field = analyses[rendering] && spansAt(fieldsOf(analyses[rendering], rendering), offset)[nth];
  if (!field) throw new Error('there is no field at that place any more.');
  return field;
}
