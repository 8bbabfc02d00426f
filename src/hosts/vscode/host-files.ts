import * as vscode from 'vscode';
import type { EntryKind } from '../../workspace/file-system.js';
import type { FileCalls } from './protocol.js';

/** What a URI has besides its path. The layers below know files by path alone. */
export function originOf(uri: vscode.Uri): string {
  return uri.with({ path: '/', query: '', fragment: '' }).toString();
}

/** Windows gives a drive's letter in either case, and `toString` in lower case. */
export function pathOf({ path }: vscode.Uri): string {
  return path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());
}

/** Only these files are watched, so only they are read with their projects. */
export function isInWorkspace(uri: vscode.Uri): boolean {
  return vscode.workspace.getWorkspaceFolder(uri) !== undefined;
}

export function uriAt(origin: string, path: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.parse(origin), path);
}

/** Without the query, by which Git's file system would answer for the file itself, whatever the path. */
export function parentOf(uri: vscode.Uri): vscode.Uri {
  return vscode.Uri.joinPath(uri.with({ query: '', fragment: '' }), '..');
}

export function baseName({ path }: Pick<vscode.Uri, 'path'>): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const key = uri.toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === key);
}

/** Undefined where nothing is at the URI, or where the file system will not say. */
export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  return vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
}

function kindOf(type: vscode.FileType): EntryKind {
  if (type & vscode.FileType.Directory) return 'folder';
  return type & vscode.FileType.File ? 'file' : 'other';
}

/** The editor's file systems, local, remote and virtual, for the worker. */
export const hostFiles: FileCalls = {
  async stat(origin, path) {
    const stat = await statOf(uriAt(origin, path));
    return stat && { kind: kindOf(stat.type), size: stat.size };
  },
  async list(origin, path) {
    const entries = await vscode.workspace.fs.readDirectory(uriAt(origin, path));
    return entries.map(([name, type]) => ({
      name,
      kind: type & vscode.FileType.SymbolicLink ? 'link' : kindOf(type),
    }));
  },
  async read(origin, path) {
    return vscode.workspace.fs.readFile(uriAt(origin, path));
  },
};

/** A change to a file of the workspace, saved or not. A folder is reported in place of its files. */
export interface FileEvent {
  uri: vscode.Uri;
  /** A file or folder was made or removed. */
  isEntry?: boolean;
  /** It is an edit in the editor, which more are likely to follow. */
  isTyped?: boolean;
}

export function watchFiles(listener: (event: FileEvent) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher('**/*');
  const onDocument = ({ uri }: vscode.TextDocument, isTyped?: boolean): void =>
    void (isInWorkspace(uri) && listener({ uri, isTyped }));
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate((uri) => listener({ uri, isEntry: true })),
    watcher.onDidDelete((uri) => listener({ uri, isEntry: true })),
    watcher.onDidChange((uri) => listener({ uri })),
    vscode.workspace.onDidChangeTextDocument(({ document }) => onDocument(document, true)),
    // A closed document's unsaved edits are gone.
    vscode.workspace.onDidCloseTextDocument((document) => onDocument(document)),
  );
}
