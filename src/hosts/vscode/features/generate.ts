import * as vscode from 'vscode';
import {
  withConsent,
  type Comparison,
  type Generated,
  type FileObjection,
} from '../../../emit/targets/ownership.js';
import type { GeneratedFile, TargetName } from '../../../emit/targets/target.js';
import { counted } from '../../../text/counted.js';
import { unsavedFiles } from '../documents.js';
import { baseName, openDocument, originOf, pathOf, uriAt } from '../host-files.js';
import type { ProjectRef } from '../protocol.js';
import { answered, pickWorkspaceFolder, showStatus, tell, withoutLinks, type Services } from '../services.js';
import { Notices } from './notices.js';

const PREVIEW = 'crawlsense-preview';

/** Generated files that are on show, and not yet saved. */
interface Draft {
  project: ProjectRef;
  generated: Generated;
  source: vscode.Uri;
  folder: vscode.Uri;
  summary: string;
}

/** "Generate Crawler Config": nothing is written until the user has seen it and said so. */
export class ConfigGenerator {
  private readonly notices: Notices;
  private readonly previews = new Map<string, string>();
  private draft?: Draft;
  private endQuestion?: () => void;
  private shown = 0;

  constructor(private readonly services: Services) {
    this.notices = new Notices(services);
    services.keep(
      vscode.workspace.registerTextDocumentContentProvider(PREVIEW, {
        provideTextDocumentContent: (uri) => this.previews.get(uri.toString()),
      }),
    );
    services.command('generate', (folder?: unknown, target?: unknown) =>
      this.generate(
        folder instanceof vscode.Uri ? folder : undefined,
        typeof target === 'string' ? (target as TargetName) : undefined,
      ),
    );
    services.command('saveGenerated', () => this.save());
    services.command('chooseFolder', () => this.chooseFolder());
  }

  private async generate(givenFolder?: vscode.Uri, givenTarget?: TargetName): Promise<void> {
    const source = givenFolder ?? (await pickWorkspaceFolder());
    const project = await this.services.projects.ofFolder(source);
    const target = givenTarget ?? (await this.pickTarget(project));
    const chosen = this.services.context.workspaceState.get<string>(choiceKey(project, source, target));
    const folder = chosen
      ? vscode.Uri.parse(chosen)
      : vscode.Uri.joinPath(outputFolder(project, source), target);
    const result = await this.services.job('Generating crawler config', (calls) =>
      calls.generate(project, pathOf(source), unsavedFiles(source), target, pathOf(folder)),
    );
    await this.discardDraft();
    if ('problems' in result) {
      this.services.logProblems(result.problems);
      const [{ path, message }] = result.problems;
      const all = counted(result.problems.length, 'file');
      throw new Error(
        `nothing was generated, as ${all} cannot be read (see Output). ${baseName({ path })}: ${message}`,
      );
    }
    const { generated, notices, forms } = result;
    this.notices.show(project, notices);

    const facts = [
      forms > 0 ? `Generated from ${counted(forms, 'form')}` : `No forms found in ${baseName(source)}`,
      notices.length > 0 && `with ${counted(notices.length, 'notice')} under Problems`,
    ];
    await this.offer({ project, generated, source, folder, summary: `${facts.filter(Boolean).join(', ')}.` });
  }

  private async discardDraft(): Promise<void> {
    this.draft = undefined;
    this.endQuestion?.();
    await closePreviews();
    this.previews.clear();
  }

  /** Shows each file that would change, as a diff where it replaces one. */
  private async offer(draft: Draft): Promise<void> {
    const { summary } = draft;
    await this.discardDraft();
    const changed = (await this.compare(draft)).files.filter(({ state }) => state !== 'current');
    const where = vscode.workspace.asRelativePath(draft.folder);
    this.draft = changed.length > 0 ? draft : undefined;
    if (changed.length === 0) return void tell(`${summary} ${where} is up to date.`);

    for (const { path, text, state } of changed.filter(({ shipped }) => !shipped).toReversed()) {
      const saved = vscode.Uri.joinPath(draft.folder, path);
      // The editor keeps a closed document's text for a while, so each preview has an address of its own.
      const preview = vscode.Uri.from({ scheme: PREVIEW, path: saved.path, query: String(this.shown++) });
      this.previews.set(preview.toString(), text);
      const { executeCommand } = vscode.commands;
      if (state === 'missing')
        await executeCommand('vscode.open', preview, { preview: false }, `${path} (not saved)`);
      else
        await executeCommand(
          'vscode.diff',
          saved,
          preview,
          `${path} (saved ↔ ${state === 'obsolete' ? 'removed' : 'generated'})`,
          {
            preview: false,
          },
        );
    }
    // A message with buttons cannot be taken back, and would still ask after the files are saved.
    const question = withoutLinks(`${summary} Save ${counted(changed.length, 'file')} to ${where}?`);
    const title = `${question} [Save](command:crawlsense.saveGenerated) · [Choose Folder…](command:crawlsense.chooseFolder)`;
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    if (this.draft !== draft) return;
    void vscode.window.withProgress(options, (progress, token) => {
      progress.report({ increment: 100 });
      return new Promise((resolve) => {
        this.endQuestion = () => resolve(undefined);
        token.onCancellationRequested(resolve);
      });
    });
  }

  private async chooseFolder(): Promise<void> {
    const { draft } = this;
    if (!draft) throw new Error('there is nothing generated to save.');
    const { project, generated, source } = draft;
    const defaultUri = uriAt(project.origin, project.root);
    const [folder] =
      (await vscode.window.showOpenDialog({ defaultUri, canSelectFolders: true, canSelectFiles: false })) ??
      [];
    if (!folder || this.draft !== draft) return;
    await this.services.context.workspaceState.update(
      choiceKey(project, source, generated.target),
      folder.toString(),
    );
    await this.offer({ ...draft, folder });
  }

  private async save(): Promise<void> {
    const { draft } = this;
    if (!draft) throw new Error('there is nothing generated to save.');
    const comparison = await withConsent(() => this.compare(draft), askToReplace);
    if (!comparison) return;
    // Nothing is awaited between the last comparison and the edit, so no keystroke falls between them.
    const { files, manifest } = comparison;
    const changed = files.filter(({ state }) => state !== 'current');
    const edit = new vscode.WorkspaceEdit();
    const write = ({ path, text }: GeneratedFile): void =>
      edit.createFile(vscode.Uri.joinPath(draft.folder, path), {
        overwrite: true,
        contents: new TextEncoder().encode(text),
      });
    for (const file of changed) {
      if (file.state === 'obsolete') edit.deleteFile(vscode.Uri.joinPath(draft.folder, file.path));
      else write(file);
    }
    if (manifest) write(manifest);
    const where = vscode.workspace.asRelativePath(draft.folder);
    if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`${where} cannot be written to.`);
    await this.discardDraft();
    await vscode.window.showTextDocument(vscode.Uri.joinPath(draft.folder, files[0].path));
    showStatus(`$(check) Saved ${counted(changed.length, 'file')} to ${where}`);
  }

  private async compare({ project, generated, folder }: Draft): Promise<Comparison> {
    const { compareOutput } = this.services.analyst.calls;
    // Auto Save may write an edit after the worker has read the file, so the documents are looked at before as well.
    const savedVersions = new Map(
      vscode.workspace.textDocuments.map((document) => [
        document,
        document.isDirty ? undefined : document.version,
      ]),
    );
    const comparison = await compareOutput(
      { ...project, origin: originOf(folder) },
      pathOf(folder),
      generated,
    );
    // Replacing a file also drops the unsaved edits of its document.
    for (const { path, state } of comparison.files) {
      const document = openDocument(vscode.Uri.joinPath(folder, path));
      if (!document || state === 'current') continue;
      const wasEditedMeanwhile =
        savedVersions.has(document) && savedVersions.get(document) !== document.version;
      if (document.isDirty || wasEditedMeanwhile)
        comparison.objections.push({
          path,
          reason: 'has unsaved edits',
          content: `version ${document.version}`,
        });
    }
    return comparison;
  }

  private async pickTarget(project: ProjectRef): Promise<TargetName> {
    const { analyst, context } = this.services;
    const last = context.workspaceState.get('target');
    const items = (await analyst.calls.targets(project))
      .map(({ name, summary }) => ({ label: name, description: summary }))
      .sort((a, b) => Number(b.label === last) - Number(a.label === last));
    const picked = await vscode.window.showQuickPick(items, {
      title: 'Generate Crawler Config',
      placeHolder: 'For which tool?',
    });
    const target = answered(picked).label;
    await context.workspaceState.update('target', target);
    return target;
  }
}

async function askToReplace(objections: FileObjection[]): Promise<boolean> {
  const paths = [...new Set(objections.map(({ path }) => path))];
  const reasons = objections.map(({ path, reason }) => `${path} ${reason}.`);
  const question = withoutLinks(`Replace ${paths.join(', ')}? ${reasons.join(' ')}`);
  return (await vscode.window.showWarningMessage(question, 'Replace')) !== undefined;
}

/** A chosen folder holds for one project and target, until the setting changes. */
function choiceKey(project: ProjectRef, source: vscode.Uri, target: string): string {
  return `folder for ${vscode.Uri.joinPath(outputFolder(project, source), target)}`;
}

function outputFolder({ origin, root }: ProjectRef, source: vscode.Uri): vscode.Uri {
  const setting = vscode.workspace.getConfiguration('crawlsense', source).get('generate.folder', '');
  if (!vscode.workspace.isTrusted && setting.split(/[\\/]/).includes('..'))
    throw new Error('in Restricted Mode, crawlsense.generate.folder must stay inside the project.');
  return vscode.Uri.joinPath(uriAt(origin, root), setting);
}

async function closePreviews(): Promise<void> {
  const isPreview = ({ input }: vscode.Tab): boolean =>
    (input instanceof vscode.TabInputText && input.uri.scheme === PREVIEW) ||
    (input instanceof vscode.TabInputTextDiff && input.modified.scheme === PREVIEW);
  await vscode.window.tabGroups.close(
    vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.filter(isPreview)),
  );
}
