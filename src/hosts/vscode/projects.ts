import * as vscode from 'vscode';
import type * as core from '../../workspace/project.js';
import type { Label } from '../../workspace/settings/label.js';
import type { Analyst } from './analyst.js';
import {
  baseName,
  openDocument,
  originOf,
  parentOf,
  pathOf,
  statOf,
  uriAt,
  type FileEvent,
} from './host-files.js';
import type { ProjectRef } from './protocol.js';

/** Checked against the original, whose import would bring the whole scanner into the extension host. */
const SETTINGS_FILE: typeof core.SETTINGS_FILE = 'crawlsense.json';

/** The project of an untitled document in a window with no folder. */
const NO_PROJECT: ProjectRef = { origin: '', root: '/', settingsText: '' };

export function isSettings(uri: vscode.Uri): boolean {
  return baseName(uri) === SETTINGS_FILE;
}

/** Where a project's settings are, or would be. */
export function settingsUri({ origin, root }: ProjectRef): vscode.Uri {
  return vscode.Uri.joinPath(uriAt(origin, root), SETTINGS_FILE);
}

function bareProject(root: vscode.Uri): ProjectRef {
  return { origin: originOf(root), root: pathOf(root), settingsText: '' };
}

/** Finds the settings that apply to a file: the nearest above it, as the editor has them, saved or not. */
export class Projects implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** The nearest settings in or above each folder. */
  private readonly nearest = new Map<string, Promise<ProjectRef | undefined>>();
  /** The file names of the models that those settings name. */
  private readonly modelNames = new Set<string>();
  private modelChanges = 0;
  private readonly moves = new Map<string, ProjectRef['moves']>();
  private readonly drafts = new Map<string, Label[]>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly analyst: Analyst,
    onFileEvent: vscode.Event<FileEvent>,
  ) {
    const forget = (): void => {
      this.nearest.clear();
      this.changed.fire();
    };
    const onFile = ({ uri }: FileEvent): void => {
      const isModel = this.modelNames.has(baseName(uri));
      if (isModel) this.modelChanges++;
      // A folder that is made, removed or replaced is reported in place of its files.
      if (isModel || isSettings(uri) || this.nearest.has(uri.toString())) forget();
    };
    this.listeners = vscode.Disposable.from(
      onFileEvent(onFile),
      vscode.workspace.onDidChangeWorkspaceFolders(forget),
      // Settings may lie above the workspace, where no file is watched.
      vscode.workspace.onDidChangeTextDocument(({ document }) => isSettings(document.uri) && forget()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.drafts.delete(uri.toString())),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => isSettings(uri) && forget()),
    );
  }

  async ofFile(uri: vscode.Uri): Promise<ProjectRef> {
    if (uri.scheme !== 'untitled') return this.ofFolder(parentOf(uri));
    const first = vscode.workspace.workspaceFolders?.[0];
    return {
      ...(first ? await this.ofFolder(first.uri) : NO_PROJECT),
      draftLabels: this.drafts.get(uri.toString()),
    };
  }

  /** Whether what was worked out from a project still holds. A result must not be shown after its settings changed. */
  async isCurrent(project: ProjectRef, file: vscode.Uri): Promise<boolean> {
    const now = await this.ofFile(file);
    return (
      now.root === project.root &&
      now.settingsText === project.settingsText &&
      now.modelChanges === project.modelChanges
    );
  }

  /** An untitled document is no part of a project, so its labels last until it is closed, and hold for it alone. */
  setDraftLabels(uri: vscode.Uri, labels: Label[]): void {
    this.drafts.set(uri.toString(), labels);
    this.changed.fire();
  }

  setMoves({ origin, root }: ProjectRef, moves: Record<string, string>): void {
    if (JSON.stringify(this.moves.get(origin + root) ?? {}) === JSON.stringify(moves)) return;
    this.moves.set(origin + root, moves);
    this.nearest.clear();
    this.changed.fire();
  }

  async ofFolder(folder: vscode.Uri): Promise<ProjectRef> {
    return (
      (await this.search(folder)) ?? bareProject(vscode.workspace.getWorkspaceFolder(folder)?.uri ?? folder)
    );
  }

  /** Sorts files by the project that they belong to. */
  async group(uris: vscode.Uri[]): Promise<[ProjectRef, vscode.Uri[]][]> {
    const groups = new Map<string, [ProjectRef, vscode.Uri[]]>();
    for (const uri of uris) {
      const project = await this.ofFile(uri);
      const key = project.origin + project.root;
      if (!groups.get(key)?.[1].push(uri)) groups.set(key, [project, [uri]]);
    }
    return [...groups.values()];
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private search(folder: vscode.Uri): Promise<ProjectRef | undefined> {
    const key = folder.toString();
    let found = this.nearest.get(key);
    if (!found) this.nearest.set(key, (found = this.read(folder)));
    return found;
  }

  private async read(folder: vscode.Uri): Promise<ProjectRef | undefined> {
    const uri = vscode.Uri.joinPath(folder, SETTINGS_FILE);
    if (await statOf(uri)) {
      const project = bareProject(folder);
      const settingsText =
        openDocument(uri)?.getText() ?? (await this.analyst.calls.readText(project, pathOf(uri)));
      const model = /"model"\s*:\s*"([^"]+)"/.exec(settingsText);
      if (model) this.modelNames.add(baseName({ path: model[1] }));
      return {
        ...project,
        settingsText,
        modelChanges: this.modelChanges,
        moves: this.moves.get(project.origin + project.root),
      };
    }
    const parent = parentOf(folder);
    return parent.path.length < folder.path.length ? this.search(parent) : undefined;
  }
}
