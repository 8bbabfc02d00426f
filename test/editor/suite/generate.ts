import { assert } from 'chai';
import * as vscode from 'vscode';
import {
  diagnosticsOf,
  eventually,
  read,
  remove,
  run,
  show,
  type,
  uriOf,
  withWindow,
  write,
} from './editor.js';

const OUTPUT = 'shop/crawlsense/playwright/forms.ts';
const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab!.input;
const tabLabels = () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label));

async function saveWithoutConfirming() {
  const dismissing = setInterval(() => run('notifications.clearAll'), 200);
  await run('crawlsense.saveGenerated');
  clearInterval(dismissing);
}

/** No event tells when a question shows, so the call that shows it is watched. The extension shares this API object. */
async function countingQuestions(work: (asked: (count: number) => Promise<void>) => Promise<void>) {
  const { showWarningMessage } = vscode.window;
  let questions = 0;
  vscode.window.showWarningMessage = (...args) => {
    questions++;
    return showWarningMessage(...args);
  };
  try {
    await work((count) => eventually(() => assert.equal(questions, count)));
  } finally {
    vscode.window.showWarningMessage = showWarningMessage;
  }
}

describe('generating crawler config', () => {
  it('shows the result, and then a diff, before it saves', async () => {
    await run('crawlsense.generate', uriOf('shop'), 'playwright');
    const shown = () => vscode.window.activeTextEditor!.document.getText();
    await eventually(() => assert.include(shown(), 'export const fillSignUp'));
    const generated = shown();
    assert.notDeepInclude(await vscode.workspace.fs.readDirectory(uriOf('shop')), [
      'crawlsense',
      vscode.FileType.Directory,
    ]);
    await run('crawlsense.saveGenerated');
    assert.equal(await read(OUTPUT), generated);

    await type(await show('shop/pages/sign-up.html'), 'name="email"', 'name="unsaved_email"');
    await run('crawlsense.generate', uriOf('shop'), 'playwright');
    await eventually(() => assert.instanceOf(activeTab(), vscode.TabInputTextDiff));
    assert.equal(await read(OUTPUT), generated);
    await run('crawlsense.saveGenerated');
    assert.include(await read(OUTPUT), 'unsaved_email');
    await remove('shop/crawlsense');
  });

  it('saves the runtime beside the code, and neither previews nor diffs it', async () => {
    const runtime = 'shop/crawlsense/playwright/runtime.cjs';
    await run('crawlsense.generate', uriOf('shop/pages'), 'playwright');
    await eventually(() => assert.deepEqual(tabLabels(), ['forms.ts (not saved)']));
    await run('crawlsense.saveGenerated');
    assert.match(await read(runtime), /^\/\/ @generated/);

    await write(runtime, '// Of another release');
    await run('crawlsense.generate', uriOf('shop/pages'), 'playwright');
    await eventually(() => assert.deepEqual(tabLabels(), ['forms.ts']));
    await remove('shop/crawlsense');
  });

  it('asks before it replaces a file that it did not write', async () => {
    await write(OUTPUT, '// Mine');
    await run('crawlsense.generate', uriOf('shop'), 'playwright');
    await saveWithoutConfirming();
    assert.equal(await read(OUTPUT), '// Mine');
    await remove('shop/crawlsense');
  });

  it('asks before it replaces a file with unsaved edits', async () => {
    await write('blog/edited/crawlsense.json', '{}');
    await write('blog/edited/a.html', '<form><input type="email" name="email"></form>');
    await run('crawlsense.generate', uriOf('blog/edited'), 'playwright');
    await run('crawlsense.saveGenerated');
    const output = await show('blog/edited/crawlsense/playwright/forms.ts');
    await type(output, 'export', '/* Mine */ export');

    await type(await show('blog/edited/a.html'), 'name="email"', 'name="mail"');
    await run('crawlsense.generate', uriOf('blog/edited'), 'playwright');
    await saveWithoutConfirming();
    assert.include(output.getText(), '/* Mine */');
    await remove('blog/edited');
  });

  it('asks before it replaces forms from another folder, also with none', async () => {
    await write('blog/parts/crawlsense.json', '{}');
    await write('blog/parts/views/a.html', '<form><input type="email" name="contact_email"></form>');
    await write('blog/parts/admin/b.html', '<form><input type="tel" name="phone"></form>');
    await write('blog/parts/public/404.html', '<h1>Not found</h1>');
    await run('crawlsense.generate', uriOf('blog/parts/views'), 'json');
    await run('crawlsense.saveGenerated');
    for (const other of ['public', 'admin']) {
      await run('crawlsense.generate', uriOf(`blog/parts/${other}`), 'json');
      await saveWithoutConfirming();
      assert.include(await read('blog/parts/crawlsense/json/plan.json'), 'contact_email');
    }
    await remove('blog/parts');
  });

  it('asks again about an edit that is made while it asks', async () => {
    const folder = 'blog/asking/crawlsense/zap';
    await write('blog/asking/crawlsense.json', '{}');
    await write('blog/asking/a.html', '<form><input type="email" name="email"></form>');
    await run('crawlsense.generate', uriOf('blog/asking'), 'zap');
    await run('crawlsense.saveGenerated');
    await write(`${folder}/zap-plan.yaml`, '# Mine');
    await write('blog/asking/a.html', '<form><input type="email" name="mail"></form>');
    await run('crawlsense.generate', uriOf('blog/asking'), 'zap');
    const properties = await show(`${folder}/zap.properties`);

    await countingQuestions(async (asked) => {
      const saving = run('crawlsense.saveGenerated');
      await asked(1);
      await type(properties, 'formhandler', '# Mine\nformhandler');
      await run('notification.acceptPrimaryAction');
      await asked(2);
      assert.include(properties.getText(), '# Mine');
      assert.equal(await read(`${folder}/zap-plan.yaml`), '# Mine');
      await run('notification.acceptPrimaryAction');
      await saving;
    });
    assert.include(await read(`${folder}/zap.properties`), '=mail');
    await remove('blog/asking');
  });

  it('remembers a folder that was chosen', async () => {
    await write('blog/choice/crawlsense.json', '{}');
    await write('blog/choice/a.html', '<form><input type="email" name="email"></form>');
    await run('crawlsense.generate', uriOf('blog/choice'), 'json');
    await withWindow({ showOpenDialog: async () => [uriOf('blog/choice/mine')] }, () =>
      run('crawlsense.chooseFolder'),
    );
    await run('crawlsense.generate', uriOf('blog/choice'), 'json');
    await run('crawlsense.saveGenerated');
    assert.include(await read('blog/choice/mine/plan.json'), 'email');
    await remove('blog/choice');
  });

  it('removes a file that the target no longer has', async () => {
    const folder = 'blog/dropped/crawlsense/json';
    const hashOfNothing = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';
    const manifest = {
      version: 2,
      files: { 'old.json': hashOfNothing },
      targets: { json: { files: ['old.json'] } },
    };
    await write('blog/dropped/crawlsense.json', '{}');
    await write('blog/dropped/a.html', '<form><input type="email" name="email"></form>');
    await write(`${folder}/old.json`, '');
    await write(`${folder}/.crawlsense-generated.json`, JSON.stringify(manifest));
    await run('crawlsense.generate', uriOf('blog/dropped'), 'json');
    await run('crawlsense.saveGenerated');
    const names = (await vscode.workspace.fs.readDirectory(uriOf(folder))).map(([name]) => name);
    assert.sameMembers(names, ['.crawlsense-generated.json', 'plan.json']);
    await remove('blog/dropped');
  });

  it('shows a conflict at its source line, wherever that line goes', async () => {
    await write('blog/clash/a.html', '<form><label>Email <input type="email" name="contact"></label></form>');
    await write(
      'blog/clash/b.html',
      '<form>\n<label>Age <input type="number" name="contact" min="1" max="99"></label></form>',
    );
    await run('crawlsense.generate', uriOf('blog/clash'), 'zap');
    const conflicts = () =>
      diagnosticsOf(uriOf('blog/clash/b.html'))
        .filter(({ code }) => code === 'conflict')
        .map(({ range }) => `${range.start.line}:${range.start.character}`);
    assert.deepEqual(conflicts(), ['1:11']);
    await write('blog/clash/b.html', `\n\n${await read('blog/clash/b.html')}`);
    await eventually(() => assert.deepEqual(conflicts(), ['3:11']));
    const document = await show('blog/clash/b.html');
    await type(document, '<form>', '<form>\n');
    await eventually(() => assert.deepEqual(conflicts(), ['4:11']));
    await type(document, 'name="contact"', 'name="age"');
    await eventually(() => assert.isEmpty(conflicts()));
    await remove('blog/clash');
  });
});
