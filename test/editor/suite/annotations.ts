import { assert } from 'chai';
import * as vscode from 'vscode';
import { copiedBy, eventually, hintsIn, hoverOn, run, show, type } from './editor.js';

declare const RUN: { host: string };

const SIGN_UP = 'shop/pages/sign-up.html';

describe('the editor', () => {
  it('runs the host that was asked for', () => {
    assert.equal(typeof process === 'undefined' ? 'web' : 'node', RUN.host);
  });
});

describe('hints', () => {
  it('name the topic of each field, and follow unsaved typing', async () => {
    const document = await show(SIGN_UP);
    assert.deepEqual(await hintsIn(document), ['first-name', 'email', 'password', 'password-confirmation']);
    await type(document, 'Email <input type="text" name="email">', 'Phone <input type="tel" name="phone">');
    assert.deepEqual(await hintsIn(document), ['first-name', 'phone', 'password', 'password-confirmation']);
  });

  it('follow typing in a large file, of which only the edited form is read', async () => {
    const rows = '<p>An order of this year, with all that belongs to it</p>\n'.repeat(200);
    const captions = ['City', 'Surname', 'Phone'];
    const content = captions
      .map((caption) => `<form><label>${caption} <input></label></form>\n${rows}`)
      .join('');
    const document = await show({ language: 'html', content });
    await eventually(async () => assert.deepEqual(await hintsIn(document), ['city', 'last-name', 'phone']));
    await run('vscode.executeCodeLensProvider', document.uri);
    await type(document, 'Surname', '\nEmail');
    const all = new vscode.Range(0, 0, document.lineCount - 1, 0);
    const hints = await run<vscode.InlayHint[]>('vscode.executeInlayHintProvider', document.uri, all);
    assert.deepEqual(
      hints.map(({ label, position }) => `${position.line} ${label}`),
      ['0 city', '202 email', '403 phone'],
    );
  });

  it('show in JSX and in untitled documents', async () => {
    assert.deepEqual(await hintsIn(await show('shop/components/Login.tsx')), ['username', 'password']);
    await run('crawlsense.openSample');
    assert.includeMembers(await hintsIn(vscode.window.activeTextEditor!.document), ['email', 'postal-code']);
  });

  it('mark a field that has no topic', async () => {
    const content = '<form><label><input type="checkbox" name="dark_mode"> Dark mode</label></form>';
    assert.deepEqual(await hintsIn(await show({ language: 'html', content })), ['—']);
  });

  it('can be turned off', async () => {
    const document = await show('blog/search.html');
    await run('crawlsense.toggleHints');
    await eventually(async () => assert.deepEqual(await hintsIn(document), []));
    await run('crawlsense.toggleHints');
    await eventually(async () => assert.deepEqual(await hintsIn(document), ['search']));
  });
});

describe('hovers', () => {
  it('give the topic, its reasons and a value that a link copies', async () => {
    const { value } = (await hoverOn(await show(SIGN_UP), 'name="email"'))!;
    assert.match(value, /^\*\*Email address\*\* ` email ` · \d+%/);
    assert.match(value, /Decided by .*email/i);
    const link = vscode.Uri.parse(/\[Copy value\]\((.*?)\)/.exec(value)![1]);
    const copied = await copiedBy(link.path, ...JSON.parse(link.query));
    assert.match(copied, /^\S+@\S+$/);
    assert.include(value, `Sample value: \` ${copied} \``);
  });

  it("leave a handler's code to its own hovers", async () => {
    const content = 'const field = <input name="email" onChange={(event) => save(event)} required />;';
    const document = await show({ language: 'javascriptreact', content });
    assert.isUndefined(await hoverOn(document, 'save'));
    assert.match((await hoverOn(document, 'required'))!.value, /Runners-up: `/);
  });

  it('describe a custom clickable, and nothing else', async () => {
    const document = await show(SIGN_UP);
    assert.match((await hoverOn(document, 'class="btn"'))!.value, /^\*\*Clickable\*\*/);
    assert.isUndefined(await hoverOn(document, 'h1>'));
  });

  it("keep a page's text from becoming a link", async () => {
    const trap = '` [x](command:workbench.action.quit) `';
    const document = await show({
      language: 'html',
      content: `<label>${trap}<select required><option value="">Choose<option value="${trap}">One</select></label>`,
    });
    const hover = (await hoverOn(document, 'select'))!;
    assert.include(hover.value, 'workbench.action.quit');
    assert.notInclude(hover.value.replace(/`[^`]*`/g, ''), 'workbench');
    assert.deepEqual(hover.isTrusted, {
      enabledCommands: ['crawlsense.copyValue', 'crawlsense.changeTopic', 'crawlsense.showSource'],
    });
  });
});

describe('code lenses', () => {
  it('name the form, and copy its test data and Playwright steps', async () => {
    const document = await show(SIGN_UP);
    const lenses = await run<vscode.CodeLens[]>('vscode.executeCodeLensProvider', document.uri);
    const [kind, data, steps] = lenses.map(({ command }) => command!);
    assert.equal(kind.title, 'Registration form');
    const values = JSON.parse(await copiedBy(data.command, ...data.arguments!));
    assert.hasAllKeys(values, ['first_name', 'email', 'password', 'password2']);
    assert.equal(values.password, values.password2);
    assert.include(await copiedBy(steps.command, ...steps.arguments!), `value: '${values.email}'`);
  });
});
