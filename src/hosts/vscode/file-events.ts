import * as vscode from 'vscode';
import { isInWorkspace } from './host-files.js';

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
