// Keeps labels with their files, and shows those that need attention in `crawlsense.json`, with quick fixes.
import * as vscode from 'vscode';
import type { LabelFault } from '../../../analysis/scan/project-labels.js';
import { capitalised } from '../../../text/words.js';
import { messageOf } from '../../../workspace/problem.js';
import { isTemplate, ownDiagnostic, positionOf } from '../documents.js';
import { openDocument, originOf, parentOf } from '../host-files.js';
import { isSettings, settingsUri } from '../projects.js';
import type { Services } from '../services.js';
import type { PlacedFault } from '../worker/label-calls.js';
import type { LabelStore } from './label-store.js';

const FIXES = {
  moved: "Record the file's new name",
  unpinned: 'Pin the label to its field',
  lost: 'Remove the label',
};
/** Longer than the index waits, and than a checkout takes between removing a file and writing it. */
const QUIET_TIME = 600;

export function registerLabelCheck(services: Services, labels: LabelStore): void {
  const { projects, log } = services;
  const diagnostics = vscode.languages.createDiagnosticCollection('crawlsense-labels');
  /** By the settings file of each project that has been met. */
  const faults = new Map<string, PlacedFault[]>();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let checking = Promise.resolve();

  async function checkAll(): Promise<void> {
    for (const key of [...faults.keys()]) {
      const uri = vscode.Uri.parse(key);
      const project = await projects.ofFile(uri);
      const hasLabels = settingsUri(project).toString() === key && project.settingsText.includes('"labels"');
      const found = hasLabels ? await labels.check(project) : [];
      // The change that overtook this check has asked for another.
      if (await projects.isCurrent(project, uri)) publish(uri, found);
    }
  }

  function publish(settings: vscode.Uri, found: PlacedFault[]): void {
    faults.set(settings.toString(), found);
    diagnostics.set(settings, found.map(diagnosticOf));
  }

  function checkSoon(): void {
    timer ??= setTimeout(() => {
      checking = checking
        .then(() => ((timer = undefined), checkAll()))
        .catch((error) => log.warn(messageOf(error)));
    }, QUIET_TIME);
  }

  async function meet(document: vscode.TextDocument): Promise<void> {
    const { uri } = document;
    const isEditable = uri.scheme !== 'untitled' && vscode.workspace.fs.isWritableFileSystem(uri.scheme);
    if (!isEditable || !(isSettings(uri) || isTemplate(document))) return;
    const key = settingsUri(await projects.ofFile(uri)).toString();
    if (faults.has(key)) return;
    faults.set(key, []);
    checkSoon();
  }

  async function followRenames({ files }: vscode.FileRenameEvent): Promise<void> {
    for (const { oldUri, newUri } of files) {
      const [old, project] = await Promise.all(
        [oldUri, newUri].map((uri) => projects.ofFolder(parentOf(uri))),
      );
      if (project.settingsText && old.root === project.root && originOf(oldUri) === project.origin)
        await labels.followRename(project, oldUri, newUri);
    }
  }

  services.command('mendLabels', async (settings: vscode.Uri, chosen: LabelFault[]) =>
    labels.mend(await projects.ofFile(settings), chosen),
  );

  vscode.workspace.textDocuments.forEach(meet);
  services.keep(
    diagnostics,
    // Labels are checked against saved files.
    services.onFile(({ uri }) => openDocument(uri)?.isDirty || checkSoon()),
    projects.onDidChange(checkSoon),
    vscode.workspace.onDidOpenTextDocument(meet),
    // A fault's label and place are those of the text that was checked.
    vscode.workspace.onDidChangeTextDocument(({ document: { uri }, contentChanges }) => {
      if (contentChanges.length > 0 && faults.has(uri.toString())) publish(uri, []);
    }),
    vscode.workspace.onDidRenameFiles((event) => services.guard(() => followRenames(event))),
    vscode.languages.registerCodeActionsProvider(
      { pattern: '**/crawlsense.json' },
      { provideCodeActions: ({ uri }, range) => fixesAt(uri, faults.get(uri.toString()) ?? [], range) },
      { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
    ),
    { dispose: () => clearTimeout(timer) },
  );
}

function diagnosticOf({ kind, message, start, end }: PlacedFault): vscode.Diagnostic {
  const { Warning, Information } = vscode.DiagnosticSeverity;
  const advice = kind === 'lost' ? ' Change the topic of its field again, or remove it.' : '';
  const range = new vscode.Range(positionOf(start), positionOf(end));
  const severity = kind === 'lost' ? Warning : Information;
  return ownDiagnostic(range, `${capitalised(message)}.${advice}`, severity, `${kind}-label`);
}

function fixesAt(
  settings: vscode.Uri,
  faults: PlacedFault[],
  { start, end }: vscode.Range,
): vscode.CodeAction[] {
  const fix = (title: string, chosen: PlacedFault[]): vscode.CodeAction => ({
    title,
    kind: vscode.CodeActionKind.QuickFix,
    diagnostics: chosen.map(diagnosticOf),
    command: { title, command: 'crawlsense.mendLabels', arguments: [settings, chosen] },
  });
  const here = faults.filter((fault) => fault.start.line - 1 <= end.line && start.line <= fault.end.line - 1);
  const repairable = faults.filter(({ kind }) => kind !== 'lost');
  const hasMore = repairable.length > 1 && here.some(({ kind }) => kind !== 'lost');
  return [
    ...here.map((fault) => fix(FIXES[fault.kind], [fault])),
    ...(hasMore ? [fix('Repair all labels', repairable)] : []),
  ];
}
