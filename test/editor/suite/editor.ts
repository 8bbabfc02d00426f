// What a user does in the editor, for the tests to do too.
import * as vscode from 'vscode';

export const run = vscode.commands.executeCommand;

export const extension = () => vscode.extensions.getExtension('crawlsense.crawlsense')!;

/** `path` starts with the name of a workspace folder. */
export function uriOf(path: string) {
  const [name, ...rest] = path.split('/');
  return vscode.Uri.joinPath(
    vscode.workspace.workspaceFolders!.find((folder) => folder.name === name)!.uri,
    ...rest,
  );
}

let drafts = 0;

/** Each has a name of its own. Under a name that was just freed, the editor may give extensions the old text. */
async function untitled({ language, content }: { language: string; content: string }) {
  const uri = vscode.Uri.from({ scheme: 'untitled', path: `Draft-${++drafts}` });
  const empty = await vscode.workspace.openTextDocument(uri);
  const edit = new vscode.WorkspaceEdit();
  edit.insert(uri, new vscode.Position(0, 0), content);
  await vscode.workspace.applyEdit(edit);
  return vscode.languages.setTextDocumentLanguage(empty, language);
}

export async function show(source: string | { language: string; content: string }) {
  const opening =
    typeof source === 'string' ? vscode.workspace.openTextDocument(uriOf(source)) : untitled(source);
  const { document } = await vscode.window.showTextDocument(await opening, { preview: false });
  await extension().activate();
  return document;
}

export const write = (path: string, text: string) =>
  vscode.workspace.fs.writeFile(uriOf(path), new TextEncoder().encode(text));
export const read = async (path: string) =>
  new TextDecoder().decode(await vscode.workspace.fs.readFile(uriOf(path)));
export const remove = (path: string) => vscode.workspace.fs.delete(uriOf(path), { recursive: true });

export function rangeOf(document: vscode.TextDocument, text: string) {
  const offset = document.getText().indexOf(text);
  if (offset < 0) throw new Error(`${document.uri} has no "${text}"`);
  return new vscode.Range(document.positionAt(offset), document.positionAt(offset + text.length));
}

export async function type(document: vscode.TextDocument, old: string, text: string) {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, old), text);
  await vscode.workspace.applyEdit(edit);
}

export function placeCursor(document: vscode.TextDocument, text: string) {
  const { start } = rangeOf(document, text);
  vscode.window.activeTextEditor!.selection = new vscode.Selection(start, start);
}

/** Retries until the check passes. */
export async function eventually<Result>(check: () => Result | PromiseLike<Result>) {
  for (const deadline = Date.now() + 120_000; ; await new Promise((resolve) => setTimeout(resolve, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The Forms view's rows, indented by their depth. */
export async function rows(parent?: unknown, indent = ''): Promise<string[]> {
  const children = await (await extension().activate()).formsView.getChildren(parent);
  const lines = children.map(async (node) => [
    `${indent}${node.label} (${node.description})`,
    ...(await rows(node, `${indent}  `)),
  ]);
  return (await Promise.all(lines)).flat();
}

/** For a test that needs new files listed, however late the watcher is. */
export async function untilListed(...paths: string[]) {
  const { formsView } = await extension().activate();
  await run('crawlsense.refreshForms');
  await eventually(async () => {
    const listed = (await formsView.getChildren()).map(({ resourceUri }) => String(resourceUri));
    const missing = paths.filter((path) => !listed.includes(uriOf(path).toString()));
    if (missing.length > 0) throw new Error(`The Forms view lacks ${missing}.`);
  });
}

/** Presses Enter in each quick pick that a command shows, until the command ends. */
export async function acceptingPicks(command: PromiseLike<unknown>) {
  const timer = setInterval(() => run('workbench.action.acceptSelectedQuickOpenItem'), 200);
  await Promise.resolve(command).finally(() => clearInterval(timer));
}

/** Answers each list of topics that a command shows with the item whose label ends as `answer` says. */
export async function answeringPicks(
  command: PromiseLike<unknown>,
  answer: (picker: vscode.QuickPick<vscode.QuickPickItem>) => string,
) {
  const { createQuickPick } = vscode.window;
  let picker: vscode.QuickPick<vscode.QuickPickItem> | undefined;
  const timer = setInterval(() => picker && run('workbench.action.acceptSelectedQuickOpenItem'), 200);
  vscode.window.createQuickPick = () => {
    const made = createQuickPick<never>();
    const [show, dispose] = [made.show.bind(made), made.dispose.bind(made)];
    made.show = () => {
      const wanted = answer(made);
      made.items = made.items.filter(({ label }) => label.split(' ').at(-1) === wanted);
      show();
      picker = made;
    };
    made.dispose = () => ((picker = undefined), dispose());
    return made;
  };
  await Promise.resolve(command).finally(() => {
    clearInterval(timer);
    vscode.window.createQuickPick = createQuickPick;
  });
}

/** Stands in for the user's side of `vscode.window`, which the extension shares, while some work runs. */
export async function withWindow<Result>(parts: object, work: () => PromiseLike<Result>) {
  const own = Object.fromEntries(Object.keys(parts).map((name) => [name, vscode.window[name]]));
  Object.assign(vscode.window, parts);
  try {
    return await work();
  } finally {
    Object.assign(vscode.window, own);
  }
}

export async function hintsIn(document: vscode.TextDocument) {
  const all = document.validateRange(new vscode.Range(0, 0, document.lineCount, 0));
  const hints = await run<vscode.InlayHint[]>('vscode.executeInlayHintProvider', document.uri, all);
  return hints.map(({ label }) => label);
}

/** Our hover on a piece of text: the editor's own describe HTML's tags. */
export async function hoverOn(document: vscode.TextDocument, text: string) {
  const hovers = await run<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    rangeOf(document, text).start,
  );
  const contents = hovers.flatMap(({ contents }) => contents as vscode.MarkdownString[]);
  return contents.find(({ value }) => /^\*\*.*\d%/s.test(value));
}

export const diagnosticsOf = (uri: vscode.Uri) =>
  vscode.languages.getDiagnostics(uri).filter(({ source }) => source === 'Crawlsense');

export async function copiedBy(command: string, ...args: unknown[]) {
  await vscode.env.clipboard.writeText('nothing');
  await run(command, ...args);
  return vscode.env.clipboard.readText();
}

// The editor starts to watch a folder some time after it has opened it.
before(async () => {
  const watcher = vscode.workspace.createFileSystemWatcher('**/probe.txt');
  const seen = new Set<string>();
  watcher.onDidCreate((uri) => seen.add(uri.toString()));
  watcher.onDidChange((uri) => seen.add(uri.toString()));
  for (const path of ['shop/probe.txt', 'blog/probe.txt']) {
    await eventually(async () => {
      if (seen.has(uriOf(path).toString())) return;
      await write(path, String(Date.now()));
      throw new Error(`${path} is not watched.`);
    });
  }
  watcher.dispose();
});

afterEach(async () => {
  for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await vscode.window.showTextDocument(document);
    await run('workbench.action.revertAndCloseActiveEditor');
  }
  await run('workbench.action.closeAllEditors');
  await run('notifications.clearAll');
});
