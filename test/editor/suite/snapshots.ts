import { assert } from 'chai';
import * as vscode from 'vscode';
import { eventually, remove, run, uriOf, withWindow, write } from './editor.js';

const list = (...names: string[]) =>
  `<h1>Orders</h1><table>${names.map((name) => `<tr><td>${name}</td><td><a href="#">Edit</a></td></tr>`).join('')}</table>`;
const SNAPSHOTS = {
  'list-1.html': list('Lamp', 'Desk', 'Rug'),
  'list-2.html': list('Chair', 'Shelf', 'Sofa', 'Bed'),
  'login.html':
    '<h1>Log in</h1><form><input name="user"><input type="password"><button>Log in</button></form>',
};
const snapshot = (name: string) => uriOf(`blog/snapshots/${name}`);

describe('snapshots', () => {
  before(() =>
    Promise.all(Object.entries(SNAPSHOTS).map(([name, html]) => write(`blog/snapshots/${name}`, html))),
  );
  after(() => remove('blog/snapshots'));

  it('of a folder are grouped into states, in a panel with a strict policy', async () => {
    const { title, webview } = await run<vscode.WebviewPanel>(
      'crawlsense.groupStates',
      uriOf('blog/snapshots'),
    );
    assert.equal(title, 'States in snapshots');
    assert.include(webview.html, '2 states in 3 snapshots');
    assert.include(webview.html, 'data-path="snapshots/login.html"');
    assert.match(
      webview.html,
      /Content-Security-Policy" content="default-src 'none';[^"]* script-src \S+nonce-[^ "]+"/,
    );
  });

  it('open from the panel, which says when one has been deleted', async () => {
    await write('blog/snapshots/gone.html', SNAPSHOTS['login.html']);
    const { createWebviewPanel } = vscode.window;
    let click: (path: string) => Promise<void>;
    // A test cannot click in a panel, so it takes the listener of the panel's messages.
    const listening = (...args: Parameters<typeof createWebviewPanel>) => {
      const panel = createWebviewPanel(...args);
      Object.defineProperty(panel.webview, 'onDidReceiveMessage', {
        value: (listener) => (click = listener),
      });
      return panel;
    };
    await withWindow({ createWebviewPanel: listening }, () =>
      run('crawlsense.groupStates', uriOf('blog/snapshots')),
    );
    await remove('blog/snapshots/gone.html');

    const said: string[] = [];
    await withWindow({ showInformationMessage: async (message) => void said.push(message) }, async () => {
      for (const name of ['gone.html', 'login.html']) await click(`snapshots/${name}`);
    });
    assert.deepEqual(said, ['gone.html is not there any more.']);
    await eventually(() =>
      assert.equal(vscode.window.activeTextEditor?.document.uri.path, snapshot('login.html').path),
    );
  });

  it('of two runs are compared', async () => {
    await write('blog/snapshots/old/1.html', SNAPSHOTS['list-1.html']);
    await write('blog/snapshots/new/1.html', SNAPSHOTS['list-2.html']);
    await write('blog/snapshots/new/2.html', SNAPSHOTS['login.html']);
    try {
      const runs = [snapshot('old'), snapshot('new')];
      const { title, webview } = await run<vscode.WebviewPanel>('crawlsense.compareRuns', runs[0], runs);
      assert.equal(title, 'old → new');
      assert.include(webview.html, '<h1>0 screens changed, 1 new, 0 gone');
      assert.include(webview.html, 'data-path="snapshots/new/2.html"');
    } finally {
      await Promise.all(['old', 'new'].map((name) => remove(`blog/snapshots/${name}`)));
    }
  });

  it('are compared two at a time', async () => {
    const pair = [snapshot('list-1.html'), snapshot('login.html')];
    const { title, webview } = await run<vscode.WebviewPanel>('crawlsense.compareStates', pair[0], pair);
    assert.equal(title, 'list-1.html ↔ login.html');
    assert.match(webview.html, /<h1>Different: similarity/);
  });
});
