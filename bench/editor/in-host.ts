// Runs inside an extension host, and leaves its timings in the workspace as timings.json.
import * as vscode from 'vscode';

/** How long the extension took to have a screen's hints, and how long the editor took to get those of all extensions. */
export interface Answer {
  own: number;
  throughEditor: number;
}

export interface Timings {
  activation: number;
  /** By the name of the template. The first is opened while the extension has no thread yet. */
  firstHints: Record<string, Answer>;
  /** `again` is the editor's way there and back alone, for hints that the extension has at hand. */
  typing: Record<string, (Answer & { again: number })[]>;
  scan: number;
  longestBlock: number;
}

declare const RUN: { edited: string[]; templates: number };
declare const MonacoPerformanceMarks: { getMarks(): { name: string; startTime: number }[] };

const EDITS = 60;
/** A typist's rhythm, in milliseconds, with a rest after each word. */
const KEY_INTERVALS = [110, 90, 140, 100, 120, 320];
const SCREEN = new vscode.Range(1000, 0, 1100, 0);
const extension = vscode.extensions.getExtension('crawlsense.crawlsense');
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

async function timeHints(document: vscode.TextDocument): Promise<Answer> {
  const expecting = (ask: () => PromiseLike<unknown[] | undefined>) =>
    timed(async () => {
      if (!(await ask())?.length) throw new Error(`${document.uri} has no hints.`);
    });
  const [own, throughEditor] = await Promise.all([
    expecting(() => extension?.exports.hints.provideInlayHints(document, SCREEN)),
    expecting(() => executeCommand('vscode.executeInlayHintProvider', document.uri, SCREEN)),
  ]);
  return { own, throughEditor };
}

/** Each time runs from when the extension host learns of a keystroke. */
async function timeTyping(document: vscode.TextDocument) {
  const editor = await vscode.window.showTextDocument(document);
  const caption = () =>
    document.positionAt(document.getText().indexOf('</label>', document.offsetAt(SCREEN.start)));
  await timeHints(document);
  await pause(1000);
  const answers: Timings['typing'][string] = [];
  for (let key = 0; key < EDITS; key++) {
    const nextKey = pause(KEY_INTERVALS[key % KEY_INTERVALS.length]);
    const [place, changed] = [caption(), new Promise((resolve) => (onChange = resolve))];
    void editor.edit((edit) => edit.insert(place, key % KEY_INTERVALS.length ? 'e' : ' '));
    await changed;
    answers.push({ ...(await timeHints(document)), again: (await timeHints(document)).throughEditor });
    await nextKey;
  }
  await executeCommand('workbench.action.revertAndCloseActiveEditor');
  return answers;
}

export async function run() {
  const [{ uri: root }] = vscode.workspace.workspaceFolders ?? [];
  const open = (name: string) => vscode.workspace.openTextDocument(vscode.Uri.joinPath(root, name));
  if (!extension) throw new Error('The extension is missing.');
  await extension.activate();
  const activation = markedTime('LoadExtensionCode') + markedTime('ActivateExtension');
  // The editor's own start-up ends first.
  await pause(5000);

  const firstHints: Timings['firstHints'] = {};
  for (const name of RUN.edited) {
    firstHints[name] = await timeHints(await open(name));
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
