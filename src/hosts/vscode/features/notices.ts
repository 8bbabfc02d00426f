import * as vscode from 'vscode';
import { groupBy } from '../../../text/group-by.js';
import { linesOf } from '../../../text/lines.js';
import { isAtOrBelow } from '../../../text/paths.js';
import { ownDiagnostic, tagRangeAt } from '../documents.js';
import { openDocument, pathOf, uriAt } from '../host-files.js';
import type { ProjectRef } from '../protocol.js';
import type { Services } from '../services.js';
import { movedLine } from '../text/edits.js';
import type { PlacedNotice } from '../worker/generate-calls.js';

/** What generating had to say, under Problems. A notice follows its line, and goes when that line is edited. */
export class Notices {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection('crawlsense-generate');
  private byFile = new Map<string, { project: ProjectRef; notices: PlacedNotice[]; changes: number }>();

  constructor(private readonly services: Services) {
    services.keep(
      this.diagnostics,
      services.onFile(({ uri }) => {
        const changed = uri.toString();
        for (const key of this.byFile.keys()) if (isAtOrBelow(changed, key)) void this.follow(key);
      }),
    );
  }

  show(project: ProjectRef, all: PlacedNotice[]): void {
    const grouped = groupBy(all, ({ path }) => uriAt(project.origin, path).toString());
    this.byFile = new Map([...grouped].map(([key, notices]) => [key, { project, notices, changes: 0 }]));
    this.diagnostics.clear();
    this.diagnostics.set(
      [...grouped].map(([key, notices]) => [vscode.Uri.parse(key), notices.map(diagnosticOf)]),
    );
  }

  private async follow(key: string): Promise<void> {
    const [uri, file] = [vscode.Uri.parse(key), this.byFile.get(key)];
    if (!file) return;
    const change = ++file.changes;
    const document = openDocument(uri);
    const text = document?.isDirty
      ? document.getText()
      : await this.services.analyst.calls.sourceText(file.project, pathOf(uri)).catch(() => '');
    if (file.changes !== change || this.byFile.get(key) !== file) return;
    const lines = linesOf(text);
    const standing = file.notices.filter((notice) => {
      const line = movedLine(lines, notice);
      if (line !== undefined) notice.line = line + 1;
      return line !== undefined;
    });
    this.diagnostics.set(uri, standing.map(diagnosticOf));
  }
}

function diagnosticOf(notice: PlacedNotice): vscode.Diagnostic {
  const { Warning, Information } = vscode.DiagnosticSeverity;
  return ownDiagnostic(
    tagRangeAt(notice),
    notice.message,
    notice.kind === 'conflict' ? Warning : Information,
    notice.kind,
  );
}
