import * as vscode from 'vscode';
import type { Follower } from '../../../analysis/scan/followers.js';
import type { KnownFiles, LabelFault, Lesson } from '../../../analysis/scan/project-labels.js';
import { isAtOrBelow } from '../../../text/paths.js';
import type { LabelChange } from '../../../workspace/settings/label.js';
import type { Analyst } from '../analyst.js';
import { rangeOf, unsavedFiles } from '../documents.js';
import { originOf, pathOf, statOf } from '../host-files.js';
import { settingsUri } from '../projects.js';
import type { CaptionedField, FileRef, ProjectRef } from '../protocol.js';
import type { Services } from '../services.js';
import { changedPart } from '../text/edits.js';
import type { PlacedFault } from '../worker/label-calls.js';
import type { FormIndex } from './form-index.js';

/** New labels, with what the user may still do about them. */
export interface Taught {
  followers: Follower[];
  undo(): Promise<void>;
  keepToItsFields(): Promise<void>;
}

type ChangePlanner = (current: ProjectRef) => Promise<LabelChange[]>;

/** Reads and changes the labels in `crawlsense.json`. That takes the whole project, so it has a thread of its own. */
export class LabelStore {
  private readonly analyst: Analyst;
  private lastEdit: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly services: Services,
    private readonly index: FormIndex,
  ) {
    this.analyst = services.newAnalyst();
    services.keep(this.analyst);
  }

  /** Throws why no label can be stored, before the user has made one. */
  async checkWritable(project: ProjectRef): Promise<void> {
    if (vscode.workspace.fs.isWritableFileSystem(settingsUri(project).scheme) === false)
      throw new Error('the file is read-only here, so no label can be stored for it.');
    await this.services.analyst.calls.checkSettings(project);
  }

  async teach(project: ProjectRef, fields: (CaptionedField & FileRef)[], lesson: Lesson): Promise<Taught> {
    const { calls } = this.analyst;
    const known = await this.knownFiles(project, fields);
    let followers: Follower[] = [];
    const done = await this.edit(project, async (current) => {
      const plan = await calls.planLabels(current, fields, lesson, known);
      followers = plan.followers;
      return plan.changes;
    });
    const standing = (current: ProjectRef): Promise<LabelChange[]> => calls.undoing(current, done.changes);
    return {
      followers,
      undo: async () => {
        const uri = settingsUri(project);
        if ((await textOf(uri)) !== done.after) return void (await this.edit(project, standing));
        await rewrite(uri, done.after, done.before ?? '');
        if (done.before === undefined) await vscode.workspace.fs.delete(uri);
      },
      keepToItsFields: async () => {
        await this.edit(project, async (current) =>
          (await standing(current)).flatMap(({ from }) =>
            from ? { from, to: { ...from, only: true } } : [],
          ),
        );
      },
    };
  }

  async followRename(project: ProjectRef, from: vscode.Uri, to: vscode.Uri): Promise<void> {
    await this.edit(project, (current) => this.analyst.calls.renaming(current, pathOf(from), pathOf(to)));
  }

  async mend(project: ProjectRef, faults: LabelFault[]): Promise<void> {
    const known = await this.knownFiles(project);
    const { changes } = await this.edit(project, (current) =>
      this.analyst.calls.mending(current, faults, known),
    );
    if (changes.length === 0)
      throw new Error('the label or its file has changed meanwhile, so nothing was mended.');
  }

  /** Also has the labels follow files that were renamed outside the editor. */
  async check(project: ProjectRef): Promise<PlacedFault[]> {
    const { calls } = this.analyst;
    const known = (await calls.hasGoneFiles(project)) ? await this.knownFiles(project) : {};
    const { faults, moves } = await calls.checkLabels(project, known);
    const { projects } = this.services;
    if (await projects.isCurrent(project, settingsUri(project))) projects.setMoves(project, moves);
    return faults;
  }

  private async knownFiles(project: ProjectRef, opened: FileRef[] = []): Promise<KnownFiles> {
    const options = { location: vscode.ProgressLocation.Window, title: 'Crawlsense: reading the forms' };
    await vscode.window.withProgress(options, () => this.index.current());
    const root = vscode.Uri.joinPath(settingsUri(project), '..');
    const inProject = this.index.files.filter(
      ({ uri }) => originOf(uri) === project.origin && isAtOrBelow(project.root, pathOf(uri)),
    );
    return {
      unsaved: [...opened, ...unsavedFiles(root)],
      withFields: inProject.map(({ uri }) => pathOf(uri)),
    };
  }

  /** Edits take turns, and each starts from the settings as they are by then. `before` is undefined for a new file. */
  private edit(
    project: ProjectRef,
    plan: ChangePlanner,
  ): Promise<{ changes: LabelChange[]; before?: string; after: string }> {
    const edit = this.lastEdit.then(async () => {
      const uri = settingsUri(project);
      const before = await textOf(uri);
      const current = { ...project, settingsText: before ?? '' };
      const changes = await plan(current);
      if (changes.length === 0) return { changes, before, after: current.settingsText };
      const changed = await this.analyst.calls.withChanges(current, changes);
      if (before === undefined) await createIfMissing(uri);
      return { changes, before, after: await rewrite(uri, before ?? '', changed) };
    });
    this.lastEdit = edit.catch(() => {});
    return edit;
  }
}

async function textOf(uri: vscode.Uri): Promise<string | undefined> {
  return (await statOf(uri)) && (await vscode.workspace.openTextDocument(uri)).getText();
}

/** A file that has appeared meanwhile is left as it is. */
async function createIfMissing(uri: vscode.Uri): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(uri, { ignoreIfExists: true });
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error('crawlsense.json cannot be created.');
}

/** One edit on the document's undo stack, saved unless that would save the user's own edits too. Returns the new text. */
async function rewrite(uri: vscode.Uri, from: string, to: string): Promise<string> {
  const document = await vscode.workspace.openTextDocument(uri);
  if (document.getText() !== from) throw new Error('crawlsense.json has changed meanwhile.');
  const { start, end, text } = changedPart(from, to);
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, start, end), text);
  const wasSaved = !document.isDirty;
  if (!(await vscode.workspace.applyEdit(edit))) throw new Error('crawlsense.json cannot be edited.');
  if (wasSaved && !(await document.save()))
    throw new Error('crawlsense.json is edited, but could not be saved.');
  return document.getText();
}
