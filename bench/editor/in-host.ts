// Runs inside an extension host, and leaves its timings in the workspace as timings.json.
import * as vscode from 'vscode';

/** The time from each keystroke to its hints, and that of asking for the same hints again, which is the editor's own. */
export type Typing = { fresh: number[]; again: number[] };

export interface Timings {
  activation: number;
  /** By the name of the template. The first is opened while the extension has no thread yet. */
  firstHints: Record<string, number>;
  typing: Record<string, Typing>;
  scan: number;
  longestBlock: number;
}

declare const RUN: { edited: string[]; templates: number };
declare const MonacoPerformanceMarks: { getMarks(): { name: string; startTime: number }[] };

const EDITS = 60;
/** A typist's rhythm, in milliseconds, with a rest after each word. */
const KEY_INTERVALS = [110, 90, 140, 100, 120, 320];
const SCREEN = new vscode.Range(1000, 0, 1100, 0);
const { executeCommand } = vscode.commands;
const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let onChange: (event: unknown) => void = () => {};
vscode.workspace.onDidChangeTextDocument((event) => event.contentChanges.length > 0 && onChange(event));

async function timed(work: () => PromiseLike<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A step of the activation, which has happened before this module runs, by the extension host's own marks. */
function markedTime(step: string) {
  const marks = MonacoPerformanceMarks.getMarks();
  const [start, end] = ['will', 'did'].map((when) =>
    marks.find(({ name }) => name === `code/extHost/${when}${step}/crawlsense.crawlsense`),
  );
  if (!start || !end) throw new Error(`The extension host has no marks for ${step}.`);
  return end.startTime - start.startTime;
}

async function expectHints(document: vscode.TextDocument) {
  const hints = await executeCommand<unknown[]>('vscode.executeInlayHintProvider', document.uri, SCREEN);
  if (hints.length === 0) throw new Error(`${document.uri} has no hints.`);
}

/** From when the extension host learns of a keystroke to when the editor has the hints for a screen. */
async function timeTyping(document: vscode.TextDocument): Promise<Typing> {
  const editor = await vscode.window.showTextDocument(document);
  const caption = () =>
    document.positionAt(document.getText().indexOf('</label>', document.offsetAt(SCREEN.start)));
  await expectHints(document);
  await pause(1000);
  const [fresh, again]: number[][] = [[], []];
  for (let key = 0; key < EDITS; key++) {
    const nextKey = pause(KEY_INTERVALS[key % KEY_INTERVALS.length]);
    const [place, changed] = [caption(), new Promise((resolve) => (onChange = resolve))];
    void editor.edit((edit) => edit.insert(place, key % KEY_INTERVALS.length ? 'e' : ' '));
    await changed;
    fresh.push(await timed(() => expectHints(document)));
    again.push(await timed(() => expectHints(document)));
    await nextKey;
  }
  await executeCommand('workbench.action.revertAndCloseActiveEditor');
  return { fresh, again };
}

export async function run() {
  const [{ uri: root }] = vscode.workspace.workspaceFolders ?? [];
  const open = (name: string) => vscode.workspace.openTextDocument(vscode.Uri.joinPath(root, name));
  const extension = vscode.extensions.getExtension('crawlsense.crawlsense');
  if (!extension) throw new Error('The extension is missing.');
  await extension.activate();
  const activation = markedTime('LoadExtensionCode') + markedTime('ActivateExtension');
  // The editor's own start-up ends first.
  await pause(5000);

  const firstHints: Timings['firstHints'] = {};
  for (const name of RUN.edited) {
    const document = await open(name);
    firstHints[name] = await timed(() => expectHints(document));
    await pause(1500);
  }

  let longestBlock = 0;
  let lastTick = performance.now();
  const ticker = setInterval(() => {
    longestBlock = Math.max(longestBlock, performance.now() - lastTick);
    lastTick = performance.now();
  }, 4);
  const scan = await timed(async () => {
    await executeCommand('crawlsense.forms.focus');
    const left = (await extension.exports.formsView.getChildren()).at(-1).description;
    if (Number(left.replace(/\D/g, '')) < RUN.templates * 0.9)
      throw new Error(`The scan missed files: ${left}.`);
  });
  await pause(1000);
  clearInterval(ticker);
  await executeCommand('workbench.action.closeSidebar');

  const typing: Timings['typing'] = {};
  for (const name of RUN.edited) typing[name] = await timeTyping(await open(name));

  const timings: Timings = { activation, firstHints, typing, scan, longestBlock };
  await vscode.workspace.fs.writeFile(
    vscode.Uri.joinPath(root, 'timings.json'),
    new TextEncoder().encode(JSON.stringify(timings)),
  );
}
