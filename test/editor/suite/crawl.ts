import { assert } from 'chai';
import * as vscode from 'vscode';
import { ACCOUNT, PAGES, REFUSAL } from '../support/notes-pages.js';
import { eventually, extension, read, remove, run, show, type, uriOf, withWindow, write } from './editor.js';

declare const RUN: { host: string; app: string };

const controller = (): vscode.TestController => extension().exports.testView.controller;
const listOf = (items: vscode.TestItemCollection) => [...items].map(([, item]) => item);
const crawlIn = (folder: string) => controller().items.get(uriOf(folder).toString());

/** The crawl's lenses, each with its line. */
async function lensesIn(document: vscode.TextDocument) {
  const lenses = await run<vscode.CodeLens[]>('vscode.executeCodeLensProvider', document.uri);
  return lenses
    .filter(({ command }) => command?.command.includes('revealTest'))
    .map(({ range, command }) => `${range.start.line + 1} ${command!.title.replace(/^\S+\s/, '')}`);
}

/** No event tells of a test's failure, so the runs are watched. Gives the latest messages by the items' labels. */
function watchFailures() {
  const failures = new Map<string, vscode.TestMessage[]>();
  const { createTestRun } = controller();
  controller().createTestRun = (...args) => {
    const testRun = createTestRun(...args);
    const { failed } = testRun;
    testRun.failed = (item, messages) => {
      failures.set(item.label, [messages].flat());
      failed(item, messages);
    };
    return testRun;
  };
  return failures;
}

describe('a stored crawl', () => {
  it('shows after a start, on lenses that follow their forms', async () => {
    const document = await show('shop/components/Login.tsx');
    await eventually(async () => assert.match(String(await lensesIn(document)), /^3 Accepted/));
    assert.include(crawlIn('shop/crawlsense-crawl')!.description, '0 bugs; 1 of 1 form accepted');
    await type(document, 'export', '\n\nexport');
    assert.deepEqual(await lensesIn(document), ['5 Accepted (edited since)']);
  });

  it('shows when the command line writes it, with its text as text, and goes with its folder', async () => {
    const stored = JSON.parse(await read('shop/crawlsense-crawl/crawl.json'));
    const problems = [{ kind: 'exception', what: stored.url, reason: '$(zap) is not defined' }];
    await write('blog/nightly/report.html', '<!doctype html><h1>Nightly</h1>');
    await eventually(async () => {
      // Linux's watcher may miss a file in a folder that is just as new.
      await write('blog/nightly/crawl.json', JSON.stringify({ ...stored, problems, coverage: undefined }));
      await new Promise((resolve) => setTimeout(resolve, 1000));
      assert.exists(crawlIn('blog/nightly'));
    });
    const [bug] = listOf(crawlIn('blog/nightly')!.children.get('Bugs')!.children);
    assert.equal(bug.label, '\\$(zap) is not defined');
    const { webview } = await run<vscode.WebviewPanel>('crawlsense.openCrawlReport', bug);
    assert.match(webview.html, /default-src 'none'[^]*<h1>Nightly/);
    await remove('blog/nightly');
    await eventually(() => assert.notExists(crawlIn('blog/nightly')));
  });
});

describe('Crawl App', () => {
  const crawl = () => run('crawlsense.crawlApp', uriOf('blog/notes'));
  async function refusal() {
    const said: string[] = [];
    await withWindow({ showErrorMessage: (message) => said.push(message) }, crawl);
    return String(said);
  }

  if (RUN.host === 'web') {
    it('says why it cannot run without Node', async () => assert.match(await refusal(), /needs Node/));
    return;
  }

  const offered: string[][] = [];
  /** Types the answers in turn, and picks the item that matches. */
  const answering = (choice: RegExp, ...typed: string[]) => ({
    showInputBox: async () => typed.shift(),
    showQuickPick: async (items: vscode.QuickPickItem[]) => {
      offered.push(items.map(({ label }) => label));
      return items.find(({ label }) => choice.test(label));
    },
    showErrorMessage: (message: string) => assert.fail(message),
  });
  // No command grants trust or takes it back.
  const trust = Object.getOwnPropertyDescriptor(vscode.workspace, 'isTrusted')!;
  const setTrust = (isTrusted: boolean) =>
    Object.defineProperty(vscode.workspace, 'isTrusted', { get: () => isTrusted });
  beforeEach(() => setTrust(true));
  afterEach(() => Object.defineProperty(vscode.workspace, 'isTrusted', trust));
  before(async () => {
    await write('blog/notes/crawlsense.json', '{ "crawl": { "workers": 1, "pageTimeout": 120 } }');
    for (const [name, html] of Object.entries(PAGES)) await write(`blog/notes/${name}`, html);
    await eventually(() => assert.exists(controller()));
  });
  after(() => remove('blog/notes'));

  it('says why it does not run in Restricted Mode', async () => {
    setTrust(false);
    assert.match(await refusal(), /trusted workspace/);
  });

  it('logs in, and shows bugs with their steps, forms with what the app said, and what was not saved', async () => {
    const failures = watchFailures();
    const warnings: string[] = [];
    // Once the crawl runs, a file takes the place of its suite's folder.
    let blocked: unknown;
    const report = ({ message }) =>
      /state/.test(message) && (blocked ??= write('blog/notes/crawlsense-crawl/tests', 'mine'));
    await withWindow(
      {
        ...answering(/Log in/, RUN.app, ACCOUNT.username, ACCOUNT.password, ''),
        withProgress: (_: unknown, work) => work({ report }, new vscode.CancellationTokenSource().token),
        showWarningMessage: (message: string) => void warnings.push(message),
      },
      crawl,
    );
    assert.match(String(warnings), /saved without tests/);
    assert.notInclude(await read('blog/notes/crawlsense-crawl/crawl.json'), ACCOUNT.password);

    const lensesOf = async (name: string) => lensesIn(await show(`blog/notes/${name}`));
    assert.deepEqual(await lensesOf('login.html'), ['2 Accepted']);
    assert.deepEqual(await lensesOf('team.html'), ['2 Refused', `4 The app said: ${REFUSAL}`]);
    assert.deepEqual(await lensesOf('archive.html'), ['2 Not reached']);

    const [bugs, forms] = listOf(crawlIn('blog/notes/crawlsense-crawl')!.children).map(({ children }) =>
      listOf(children),
    );
    const bug = bugs.find(({ description }) => description!.endsWith('/stats'))!;
    assert.match(String(failures.get(bug.label)![0].message), /Steps:\n1\. [^]*\/stats/);
    assert.match(bug.uri!.path, /snapshots/);
    const [{ location, message }] = failures.get(forms[0].label)!;
    assert.include(message, REFUSAL);
    assert.deepEqual(
      [location!.uri.path, location!.range.start.line],
      [uriOf('blog/notes/team.html').path, 3],
    );
  });

  it('offers the stored account, and leaves the earlier results when it is cancelled', async () => {
    const before = await read('blog/notes/crawlsense-crawl/crawl.json');
    const cancelling = new vscode.CancellationTokenSource();
    const withProgress = (_: unknown, work: (progress: object, token: vscode.CancellationToken) => unknown) =>
      work({ report: () => setTimeout(() => cancelling.cancel()) }, cancelling.token);
    await withWindow({ ...answering(/as ada/, `${RUN.app}/never`), withProgress }, crawl);
    assert.isTrue(cancelling.token.isCancellationRequested);
    assert.equal(await read('blog/notes/crawlsense-crawl/crawl.json'), before);
  });

  it('keeps credentials for their origin alone, until they are forgotten', async () => {
    const hasAccountFor = async (address: string) => {
      await withWindow(answering(/nothing/, address), crawl);
      return offered.at(-1)!.some((label) => label.includes('ada'));
    };
    assert.isTrue(await hasAccountFor(`${RUN.app}/stats`));
    assert.isFalse(await hasAccountFor(RUN.app.replace('127.0.0.1', 'localhost')));
    await withWindow(answering(/127/), () => run('crawlsense.forgetCredentials'));
    assert.isFalse(await hasAccountFor(RUN.app));
  });
});
