// Calls about a project's labels. Each export is a call that the extension host can make.
import { followersOf, type Follower } from '../../../analysis/scan/followers.js';
import {
  ProjectLabels,
  type KnownFiles,
  type LabelFault,
  type Lesson,
} from '../../../analysis/scan/project-labels.js';
import type { FieldAt } from '../../../analysis/topics/teaching/anchor.js';
import { LabelledFile } from '../../../analysis/topics/teaching/labelled-file.js';
import { positionsIn, type Position } from '../../../text/lines.js';
import { isAtOrBelow, joinPath } from '../../../text/paths.js';
import { labelKey, type Label, type LabelChange } from '../../../workspace/settings/label.js';
import type { CaptionedField, FileRef } from '../protocol.js';
import { captionOf } from '../text/wording.js';
import { fieldsOf } from './field-lookup.js';
import type { OpenProject } from './open-project.js';

/** A fault, with where its label is in the settings. */
export type PlacedFault = LabelFault & { start: Position; end: Position };

function labelsOf(
  { files, ref, settings, locate }: OpenProject,
  known?: KnownFiles,
  isWhole = true,
): ProjectLabels {
  return new ProjectLabels(files, ref.root, settings, isWhole ? locate : undefined, known);
}

function checked(field: FieldAt | undefined, { caption }: CaptionedField): FieldAt {
  if (field && captionOf(field.form.fields[field.index]) === caption) return field;
  throw new Error(`“${caption}” has moved or changed, so nothing was labelled.`);
}

function isAt(position: Position, { line, column }: CaptionedField): boolean {
  return position.line === line && position.column === column;
}

/** What labelling some fields would change in the settings, and among the project's other fields. */
export async function planLabels(
  project: OpenProject,
  places: (CaptionedField & FileRef)[],
  lesson: Lesson,
  known: KnownFiles,
): Promise<{ changes: LabelChange[]; followers: Follower[] }> {
  const labels = labelsOf(project, known, !places.some(({ isAlone }) => isAlone));
  const fields = [];
  for (const place of places) {
    const file = project.scanner.toProjectPath(place.path);
    const page = (await labels.open(file)).composed[place.rendering ?? 0];
    const there = page?.fields.filter(
      (each) => !page.isIncluded(each) && isAt(labels.positionOf(each), place),
    );
    const field = there?.[place.nth ?? 0];
    fields.push({ ...checked(field, place), file });
  }
  const changes = await labels.teach(fields, lesson, project.model);
  const followers = await followersOf(labels, project.model, changes);
  return {
    changes,
    followers: followers.map((each) => ({ ...each, path: joinPath(project.ref.root, each.path) })),
  };
}

/** An untitled document's labels, with one more. */
export async function draftLabels(
  project: OpenProject,
  place: FileRef & CaptionedField,
  topic: string,
): Promise<Label[]> {
  const [analysis] = await project.analyze(place);
  const positionOf = positionsIn(analysis.file.text);
  const found = fieldsOf(analysis).filter(({ start }) => isAt(positionOf(start), place))[place.nth ?? 0];
  const field = checked(found && { form: found.found.form, index: found.index }, place);
  const file = new LabelledFile(analysis.forms.map(({ form }) => form));
  return [
    ...(project.ref.draftLabels ?? []),
    file.labelFor(field, project.scanner.toProjectPath(place.path), topic),
  ];
}

/** The project's settings text after some changes. */
export async function withChanges({ ref }: OpenProject, changes: LabelChange[]): Promise<string> {
  const { withLabelChanges } = await import('../../../workspace/settings/edit-labels.js');
  return withLabelChanges(ref.settingsText, changes);
}

/** What takes back some changes, whatever else has changed since. */
export async function undoing({ settings }: OpenProject, changes: LabelChange[]): Promise<LabelChange[]> {
  return (await import('../../../workspace/settings/edit-labels.js')).undoing(changes, settings.labels ?? []);
}

/** What the renaming of a file or folder means for the labels in it. */
export function renaming(
  { settings, scanner }: OpenProject,
  oldPath: string,
  newPath: string,
): LabelChange[] {
  const [old, renamed] = [oldPath, newPath].map((path) => scanner.toProjectPath(path).normalize());
  return (settings.labels ?? []).flatMap((from) => {
    const file = from.file?.normalize() ?? '';
    return isAtOrBelow(old, file) ? { from, to: { ...from, file: renamed + file.slice(old.length) } } : [];
  });
}

export async function hasGoneFiles(project: OpenProject): Promise<boolean> {
  return (await labelsOf(project).goneFiles()).length > 0;
}

export async function checkLabels(
  project: OpenProject,
  known: KnownFiles,
): Promise<{ faults: PlacedFault[]; moves: Record<string, string> }> {
  const labels = labelsOf(project, known);
  const { findNodeAtLocation, parseTree } = await import('jsonc-parser');
  const text = project.ref.settingsText;
  const [tree, positionOf] = [parseTree(text), positionsIn(text)];
  const faults = (await labels.faults()).map((fault) => {
    const { offset = 0, length = 0 } =
      (tree && findNodeAtLocation(tree, ['labels', labels.labels.indexOf(fault.label)])) ?? {};
    return { ...fault, start: positionOf(offset), end: positionOf(offset + length) };
  });
  const moves = [...(await labels.moves())].flatMap(([label, file]) =>
    file ? [[labelKey(label), file]] : [],
  );
  return { faults, moves: Object.fromEntries(moves) };
}

/** What mends those of the given labels that still have a fault of that kind. */
export async function mending(
  project: OpenProject,
  wanted: LabelFault[],
  known: KnownFiles,
): Promise<LabelChange[]> {
  const labels = labelsOf(project, known);
  const keys = new Set(wanted.map(({ kind, label }) => kind + labelKey(label)));
  const faults = (await labels.faults()).filter(({ kind, label }) => keys.has(kind + labelKey(label)));
  return Promise.all(faults.map((fault) => labels.mend(fault)));
}
