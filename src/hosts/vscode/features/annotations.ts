// What stands in the text of a template: a hint on each field, a lens on each form, and hovers.
import * as vscode from 'vscode';
import { fieldRef, isTemplate, positionOf, rangeOf, TEMPLATES } from '../documents.js';
import type { FieldRef } from '../protocol.js';
import { isEnabled, type Services } from '../services.js';
import { formTitle } from '../text/wording.js';
import { hoverAt, resolveHint, TopicHint } from './topic-hint.js';

export function registerAnnotations(services: Services): vscode.InlayHintsProvider {
  const { documents, projects } = services;
  const changed = new vscode.EventEmitter<void>();

  services.command('showSource', (place: FieldRef) =>
    vscode.window.showTextDocument(vscode.Uri.parse(place.uri), {
      selection: new vscode.Range(positionOf(place), positionOf(place)),
    }),
  );

  const hints: vscode.InlayHintsProvider<TopicHint> = {
    onDidChangeInlayHints: changed.event,
    async provideInlayHints(document, range) {
      if (!isEnabled('hints', document)) return [];
      const [start, end] = [document.offsetAt(range.start), document.offsetAt(range.end)];
      return (await documents.glance(document))
        ?.filter(({ nameEnd }) => nameEnd >= start && nameEnd <= end)
        .map((field) => new TopicHint(document.positionAt(field.nameEnd), document.uri, field));
    },
    resolveInlayHint: (hint) => resolveHint(services, hint),
  };

  services.keep(
    projects.onDidChange(() => changed.fire()),
    documents.onDidChange(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('crawlsense') && changed.fire(),
    ),

    // The editor asks for hints a moment after a keystroke, and the worker can use that moment.
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      const isTyped = document === vscode.window.activeTextEditor?.document;
      if (isTyped && isTemplate(document) && isEnabled('hints', document)) void documents.glance(document);
    }),

    vscode.languages.registerHoverProvider(TEMPLATES, {
      async provideHover(document, { line, character }) {
        // The report's failure is already in the log.
        if (!isEnabled('hover', document) || !(await documents.report(document))) return undefined;
        const hover = await hoverAt(
          services,
          fieldRef(document.uri, { line: line + 1, column: character + 1 }),
        );
        return hover && new vscode.Hover(hover.text, rangeOf(document, hover.start, hover.end));
      },
    }),

    vscode.languages.registerInlayHintsProvider(TEMPLATES, hints),

    vscode.languages.registerCodeLensProvider(TEMPLATES, {
      onDidChangeCodeLenses: changed.event,
      async provideCodeLenses(document) {
        if (!isEnabled('codeLens', document)) return [];
        return (await documents.reportAtPause(document))?.forms.flatMap((form) => {
          const range = new vscode.Range(positionOf(form), positionOf(form));
          const target = [fieldRef(document.uri, form)];
          return [
            { title: formTitle(form.kind), command: '' },
            { title: 'Copy test data', command: 'crawlsense.copyTestData', arguments: target },
            { title: 'Copy Playwright steps', command: 'crawlsense.copyPlaywrightSteps', arguments: target },
          ].map((command) => new vscode.CodeLens(range, command));
        });
      },
    }),
  );
  return hints;
}
