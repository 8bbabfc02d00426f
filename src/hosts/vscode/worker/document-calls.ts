// Calls about one document. Each export is a call that the extension host can make.
import type { SourceElement } from '../../../page/tree.js';
import { positionsIn } from '../../../text/lines.js';
import { lint } from '../../../analysis/scan/lint.js';
import type { Analysis } from '../../../analysis/scan/scanner.js';
import type { TextEdit } from '../../../analysis/scan/start-tag.js';
import type { TopicAnswer } from '../../../analysis/topics/answer.js';
import type { FieldValue } from '../../../analysis/values/field-value.js';
import type { ClickableDetail, DocumentReport, FieldDetail, FileRef, Spot } from '../protocol.js';
import { edited, type FieldPatch } from '../text/edits.js';
import { captionOf } from '../text/wording.js';
import {
  fieldsOf,
  requireField,
  spansAt,
  spanOf,
  startOf,
  withSpans,
  type FoundField,
} from './field-lookup.js';
import { patchAfter } from './after-edit.js';
import { sourcesOf } from './field-sources.js';
import type { OpenProject } from './open-project.js';

export async function report(project: OpenProject, file: FileRef): Promise<DocumentReport> {
  const [analysis] = await project.analyze(file);
  const positionOf = positionsIn(analysis.file.text);
  const forms = analysis.forms.map((found) => ({ ...positionOf(startOf(found)), kind: found.answer.kind }));
  const { fields } = withSpans([analysis]);
  return { fields, forms, findings: lint(analysis), reading: project.readings.keep(analysis) };
}

/** Enough for hints while the user types. `edit` is all that has changed since a report's `reading`. */
export async function afterEdit(
  project: OpenProject,
  reading: number,
  edit: TextEdit,
): Promise<FieldPatch | undefined> {
  const before = project.readings.get(reading);
  if (!before) return undefined;
  const file = { ...before.file, text: edited(before.file.text, edit) };
  return patchAfter(before, edit, async (excerpt) => (await project.analyze(file, excerpt))[0]);
}

/** Without `nth`, it gives all the fields that the call at the spot prints. */
export async function describe(
  project: OpenProject,
  file: FileRef,
  { offset, nth, rendering = 0 }: Spot,
): Promise<FieldDetail[] | ClickableDetail | undefined> {
  const analysis = (await project.analyze(file))[rendering];
  if (!analysis) return undefined;
  const fields = spansAt(fieldsOf(analysis, rendering), offset).filter(
    (field) => nth === undefined || field.nth === nth,
  );
  const clickable = fields.length > 0 ? undefined : await clickableAt(analysis, offset);
  const span = clickable ?? fields[0];
  if (!span || isInCode(analysis.file.text.slice(span.start, offset))) return undefined;
  if (clickable) return clickable;
  const values = await valuesOf(project, fields[0].found);
  return Promise.all(fields.map((field) => fieldDetail(project, field, values[field.index])));
}

/** Whether a start tag has braces open at its end. A handler's code has hovers of its own. */
function isInCode(tagSoFar: string): boolean {
  return /^<\w/.test(tagSoFar) && tagSoFar.split('{').length > tagSoFar.split('}').length;
}

async function fieldDetail(
  project: OpenProject,
  field: FoundField,
  sample: FieldValue,
): Promise<FieldDetail> {
  const { analysis, found, index, start, end, rendering, nth } = field;
  const { classifier, toProjectPath } = project.scanner;
  const { path, text } = analysis.file;
  const { line, column } = positionsIn(text)(start);
  return {
    start,
    end,
    field: { line, column, rendering, nth },
    answer: found.answer.fields[index],
    words: classifier.explain(found.form, index, toProjectPath(path)),
    sample,
    caption: captionOf(found.form.fields[index]),
    ...(await sourcesOf(field, { path, line, column })),
  };
}

export async function fieldAt(
  project: OpenProject,
  file: FileRef,
  spot: Spot,
): Promise<{ answer: TopicAnswer; caption: string }> {
  const { found, index } = requireField(await project.analyze(file), spot);
  return { answer: found.answer.fields[index], caption: captionOf(found.form.fields[index]) };
}

export async function sampleValue(project: OpenProject, file: FileRef, spot: Spot): Promise<string> {
  const { found, index } = requireField(await project.analyze(file), spot);
  const { value, env, reason } = (await valuesOf(project, found))[index];
  if (value === null)
    throw new Error(
      env ? `the value is in ${env}.` : `this field gets no value${reason ? `: ${reason}` : ''}.`,
    );
  return String(value);
}

/** Only a custom one: a link or a button needs no telling. */
async function clickableAt(analysis: Analysis, offset: number): Promise<ClickableDetail | undefined> {
  const { findClickables } = await import('../../../analysis/clickables/find.js');
  const custom = findClickables<SourceElement>(analysis.tree).filter(
    ({ native, element }) => !native && !element.writtenAt,
  );
  return spansAt(
    custom.map(({ element, confidence, reason, danger }) => ({
      ...spanOf(analysis, element),
      confidence,
      reason,
      danger: danger?.reason,
    })),
    offset,
  )[0];
}

async function valuesOf(project: OpenProject, { form, answer }: FoundField['found']): Promise<FieldValue[]> {
  return (await project.valueMaker()).fill(form, answer);
}
