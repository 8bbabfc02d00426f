// Finds the field that a command is about, and has the commands that copy from it.
import * as vscode from 'vscode';
import { fieldRef, isTemplate, type Documents } from '../documents.js';
import type { FieldRef } from '../protocol.js';
import { answered, showStatus, type Services } from '../services.js';
import { captionOf } from '../text/wording.js';

export function registerCopying(services: Services): void {
  const { analyst, documents } = services;
  const commands = [
    ['copyValue', 'sampleValue', 'the value'],
    ['copyTestData', 'testData', 'the test data'],
    ['copyPlaywrightSteps', 'playwrightSteps', 'the Playwright steps'],
  ] as const;

  for (const [name, call, what] of commands) {
    services.command(name, async (target?: FieldRef) => {
      const place = await documents.locate(await chosenField(documents, target, name !== 'copyValue'));
      await vscode.env.clipboard.writeText(await analyst.calls[call](...place));
      showStatus(`$(check) Copied ${what}`);
    });
  }
}

/**
 * The field that a command was given. From the palette, the one at the cursor, or else the nearest to it.
 * Where one call prints several fields, the user picks one, unless `anyOfCall` will do.
 */
export async function chosenField(
  documents: Documents,
  given?: FieldRef,
  anyOfCall = false,
): Promise<FieldRef> {
  if (typeof given?.uri === 'string') return given;
  const editor = vscode.window.activeTextEditor;
  const report = editor && isTemplate(editor.document) ? await documents.report(editor.document) : undefined;
  if (!editor || !report?.fields.length) throw new Error('open a page or template that has a field first.');
  const cursor = editor.document.offsetAt(editor.selection.active);
  const distance = ({ offset, end }: { offset: number; end: number }): number =>
    Math.max(offset - cursor, cursor - end + 1, 0);
  const nearest = report.fields.reduce((best, field) => (distance(field) < distance(best) ? field : best));
  const printed = report.fields
    .filter(({ offset }) => offset === nearest.offset)
    .map((field) => ({ label: captionOf(field), description: field.topic, field }));
  const picked =
    printed.length > 1 && !anyOfCall
      ? await vscode.window.showQuickPick(printed, { placeHolder: 'Which field?' })
      : printed[0];
  return fieldRef(editor.document.uri, answered(picked).field);
}
