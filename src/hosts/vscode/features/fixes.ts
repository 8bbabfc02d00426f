// Advice on fields as diagnostics, with its quick fixes.
import * as vscode from 'vscode';
import type { Finding } from '../../../analysis/scan/lint.js';
import { fieldRef, followTemplates, isTemplate, ownDiagnostic, rangeOf, TEMPLATES } from '../documents.js';
import type { DocumentReport } from '../protocol.js';
import { isEnabled, showStatus, type Services } from '../services.js';
import { captionOf } from '../text/wording.js';

const { QuickFix, RefactorRewrite, SourceFixAll } = vscode.CodeActionKind;
const FIX_ALL = SourceFixAll.append('crawlsense');

export function registerFixes(services: Services): void {
  const { documents } = services;
  const diagnostics = vscode.languages.createDiagnosticCollection('crawlsense');

  async function publish(document: vscode.TextDocument): Promise<void> {
    // A read-only copy, such as the old side of a diff, cannot be fixed.
    if (vscode.workspace.fs.isWritableFileSystem(document.uri.scheme) === false) return;
    const report = await documents.reportAtPause(document);
    if (!report || document.isClosed) return;
    const nameEnds = new Map(report.fields.map(({ offset, nameEnd }) => [offset, nameEnd]));
    const shown = findingsOf(document, report).map((finding) =>
      diagnosticOf(document, finding, nameEnds.get(finding.offset)),
    );
    diagnostics.set(document.uri, shown);
  }

  services.keep(
    diagnostics,
    followTemplates(services, publish),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
    vscode.languages.registerCodeActionsProvider(
      TEMPLATES,
      {
        async provideCodeActions(document, range, { only, triggerKind }) {
          const isForLightBulb = !only && triggerKind === vscode.CodeActionTriggerKind.Automatic;
          const report = await (isForLightBulb
            ? documents.reportAtPause(document)
            : documents.report(document));
          if (!report) return [];
          if (only?.intersects(SourceFixAll)) {
            const isAsked = triggerKind === vscode.CodeActionTriggerKind.Invoke || fixesOnSave(document);
            return isAsked ? fixAll(document, report, FIX_ALL) : [];
          }
          return actionsAt(document, report, document.offsetAt(range.start));
        },
      },
      { providedCodeActionKinds: [QuickFix, RefactorRewrite, FIX_ALL] },
    ),
  );

  services.command('fixAll', async () => {
    const document = vscode.window.activeTextEditor?.document;
    const report = document && isTemplate(document) ? await documents.report(document) : undefined;
    const edit = document && report && fixAll(document, report, FIX_ALL)[0]?.edit;
    if (edit) await vscode.workspace.applyEdit(edit);
    else showStatus('Crawlsense: nothing to fix in this file');
  });
}

/** Many users have `source.fixAll` on save for a linter. These fixes change how forms behave, so they must be named there. */
function fixesOnSave(document: vscode.TextDocument): boolean {
  const onSave = vscode.workspace.getConfiguration('editor', document).get('codeActionsOnSave', {});
  return JSON.stringify(onSave).includes(FIX_ALL.value);
}

function findingsOf(document: vscode.TextDocument, report: DocumentReport): Finding[] {
  return isEnabled('advice', document) ? report.findings : [];
}

function diagnosticOf(
  document: vscode.TextDocument,
  finding: Finding,
  end = finding.offset,
): vscode.Diagnostic {
  const range = rangeOf(document, finding.offset, end);
  return ownDiagnostic(range, finding.message, vscode.DiagnosticSeverity.Hint, finding.rule);
}

function actionsAt(
  document: vscode.TextDocument,
  report: DocumentReport,
  offset: number,
): vscode.CodeAction[] {
  const field = report.fields.findLast((each) => each.offset <= offset && offset <= each.end);
  if (!field) return [];
  const fixes = findingsOf(document, report)
    .filter((finding) => finding.fix && finding.offset === field.offset)
    .map((finding) => ({
      ...fixing(document, [finding], `Set ${finding.attribute}="${finding.value}"`, QuickFix),
      diagnostics: [diagnosticOf(document, finding, field.nameEnd)],
      isPreferred: true,
    }));
  const printed = report.fields.filter((each) => each.offset === field.offset);
  const changes = printed.map((each) => {
    const title = `Change topic${printed.length > 1 ? ` of “${captionOf(each)}”` : ''} (${each.topic})…`;
    const command = { title, command: 'crawlsense.changeTopic', arguments: [fieldRef(document.uri, each)] };
    return { title, kind: RefactorRewrite, command };
  });
  const all = fixes.length > 0 ? fixAll(document, report, QuickFix) : [];
  return [...fixes, ...all, ...changes];
}

function fixAll(
  document: vscode.TextDocument,
  report: DocumentReport,
  kind: vscode.CodeActionKind,
): vscode.CodeAction[] {
  const fixable = findingsOf(document, report).filter(({ fix }) => fix);
  return fixable.length > 0
    ? [fixing(document, fixable, 'Fix all input types and autocomplete attributes', kind)]
    : [];
}

function fixing(
  document: vscode.TextDocument,
  findings: Finding[],
  title: string,
  kind: vscode.CodeActionKind,
): vscode.CodeAction {
  const edit = new vscode.WorkspaceEdit();
  for (const { fix } of findings)
    if (fix) edit.replace(document.uri, rangeOf(document, fix.start, fix.end), fix.text);
  return { title, kind, edit };
}
