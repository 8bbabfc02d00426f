import * as vscode from 'vscode';
import { followTemplates, ownDiagnostic, positionOf } from '../documents.js';
import { isSettings, settingsUri } from '../projects.js';
import type { Services } from '../services.js';

/** Gives a broken settings file one diagnostic, from when a template needs it or the user opens it. */
export function registerSettingsCheck({ analyst, documents, projects, context }: Services): void {
  const diagnostics = vscode.languages.createDiagnosticCollection('crawlsense-settings');

  async function check(file: vscode.Uri): Promise<void> {
    const project = await projects.ofFile(file);
    const fault = await analyst.calls.settingsFault(project);
    if (!(await projects.isCurrent(project, file))) return check(file);
    if (settingsUri(project).toString() !== file.toString() && isSettings(file)) diagnostics.delete(file);
    if (!fault) return diagnostics.delete(settingsUri(project));
    const range = new vscode.Range(positionOf(fault.start), positionOf(fault.end));
    const message = `${fault.reason}. The defaults apply until this is fixed.`;
    diagnostics.set(settingsUri(project), [ownDiagnostic(range, message, vscode.DiagnosticSeverity.Error)]);
  }

  function checkKnown(): void {
    const files = vscode.workspace.textDocuments.map(({ uri }) => uri).filter(isSettings);
    diagnostics.forEach((uri) => files.push(uri));
    files.forEach(check);
  }

  checkKnown();
  context.subscriptions.push(
    diagnostics,
    followTemplates({ projects, documents }, ({ uri }) => check(uri)),
    projects.onDidChange(checkKnown),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => isSettings(uri) && check(uri)),
  );
}
