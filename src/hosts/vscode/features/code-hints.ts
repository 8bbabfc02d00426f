// Hints and hovers on the code that defines fields: form classes, models and schemas.
import * as vscode from 'vscode';
import { linesOf } from '../../../text/lines.js';
import { fieldRef } from '../documents.js';
import { isInWorkspace } from '../host-files.js';
import { isEnabled, type Services } from '../services.js';
import { movedLine } from '../text/edits.js';
import type { FormIndex } from './form-index.js';
import { hoverAt, resolveHint, TopicHint } from './topic-hint.js';

const CODE = { pattern: '**/*.{py,rb,php,java,cs,js,mjs,jsx,ts,tsx,vue,svelte}' };
/** Only templates say which code defines their fields. Code without these words is no reason to read them all. */
const MAY_DEFINE = /form|model|schema|valid|record|entity|constraint|annotations|zod|yup|valibot/i;

export function registerCodeHints(services: Services, index: FormIndex): void {
  /** From the index as it is: the editor shows no extension's hints until all have answered. */
  function definitionsIn(document: vscode.TextDocument): { range: vscode.Range; hint: TopicHint }[] {
    const text = document.getText();
    if (!isInWorkspace(document.uri) || !MAY_DEFINE.test(text)) return [];
    index.keepCurrent();
    const found = new Map<string, { range: vscode.Range; hint: TopicHint }>();
    let lines: string[] | undefined;
    for (const place of index.definitionsIn(document.uri)) {
      const line = movedLine((lines ??= linesOf(text)), place);
      // Many forms may show one field.
      const key = `${line} ${place.column} ${place.field.topic}`;
      if (line === undefined || found.has(key)) continue;
      const range = new vscode.Range(line, place.startColumn - 1, line, place.column - 1);
      found.set(key, { range, hint: new TopicHint(range.end, place.template, place.field) });
    }
    return [...found.values()];
  }

  services.keep(
    vscode.languages.registerInlayHintsProvider(CODE, {
      onDidChangeInlayHints: index.onDidChangeDefinitions,
      provideInlayHints: (document, shown) =>
        (isEnabled('hints', document) ? definitionsIn(document) : [])
          .map(({ hint }) => hint)
          .filter(({ position }) => shown.contains(position)),
      resolveInlayHint: (hint: TopicHint) => resolveHint(services, hint),
    }),
    vscode.languages.registerHoverProvider(CODE, {
      async provideHover(document, position) {
        const word = isEnabled('hover', document) ? document.getWordRangeAtPosition(position) : undefined;
        const onLine = word
          ? definitionsIn(document).filter(({ range }) => range.start.line === position.line)
          : [];
        const [found] = onLine
          .filter(({ range }) => position.isBefore(range.end))
          .sort((a, b) => a.range.start.compareTo(b.range.start));
        // On its name, up to its first word. The calls in a definition have hovers of their own.
        if (!word || !found || word.start.character > found.range.start.character + 1) return undefined;
        const hover = await hoverAt(services, fieldRef(found.hint.template, found.hint.field));
        return hover && new vscode.Hover(hover.text, word);
      },
    }),
  );
}
