import { assert } from 'chai';
import * as vscode from 'vscode';
import { readFromExtension } from '../../../src/hosts/vscode/packed-files.js';
import {
  acceptingPicks,
  answeringPicks,
  diagnosticsOf,
  eventually,
  extension,
  hintsIn,
  placeCursor,
  rangeOf,
  read,
  remove,
  run,
  show,
  type,
  untilListed,
  uriOf,
  withWindow,
  write,
} from './editor.js';

const SETTINGS = 'shop/crawlsense.json';

describe('teaching', () => {
  it('writes a label that open files follow at once, and that can be undone', async () => {
    const settings = await show(SETTINGS);
    const before = settings.getText();
    const document = await show('shop/pages/sign-up.html');
    placeCursor(document, 'name="first_name"');
    await run('crawlsense.changeTopic', undefined, 'pet-name');
    assert.equal((await hintsIn(document))[0], 'pet-name');
    assert.match(await read(SETTINGS), /\/\/ Drafts[^]*"topic": "pet-name".*"file": "pages\/sign-up.html"/);

    await show(SETTINGS);
    await run('undo');
    await eventually(() => assert.equal(settings.getText(), before));
    assert.equal((await hintsIn(document))[0], 'first-name');
    await settings.save();
  });

  it('offers the likeliest topic first, and makes settings in the folder of the file', async () => {
    await show('blog/search.html');
    await acceptingPicks(run('crawlsense.changeTopic'));
    assert.deepInclude(JSON.parse(await read('blog/crawlsense.json')).labels[0], {
      topic: 'search',
      name: 'q',
      file: 'search.html',
    });
    await remove('blog/crawlsense.json');
  });

  it('reviews uncertain fields in groups', async () => {
    const unclear = '<form><input name="code_or_name" placeholder="No."><button>Go</button></form>';
    await Promise.all([
      write('blog/review/crawlsense.json', '{}'),
      write('blog/review/a.html', unclear),
      write('blog/review/b.html', unclear),
      write('blog/review/c.html', '<form><input name="zz"></form>'),
    ]);
    assert.match(String(await hintsIn(await show('blog/review/a.html'))), /\?$/);
    await untilListed('blog/review/a.html', 'blog/review/b.html', 'blog/review/c.html');
    const asked: string[] = [];
    await answeringPicks(run('crawlsense.reviewUncertain'), ({ title, items }) => {
      asked.push(title!);
      const isPair = items.some(({ detail }) => /a\.html:1.*b\.html:1/.test(detail ?? ''));
      return ['email', 'Back'][asked.length - 1] ?? (isPair ? 'city' : 'Skip');
    });
    assert.equal(asked[2], asked[0]);
    const { labels } = JSON.parse(await read('blog/review/crawlsense.json'));
    assert.deepEqual(
      labels.map(({ file, topic }) => `${file} ${topic}`),
      ['a.html city', 'b.html city'],
    );
    assert.notMatch(String(await hintsIn(await show('blog/review/b.html'))), /\?/);
    await remove('blog/review');
  });

  it('passes over a group that has been settled meanwhile, and can undo a whole review', async () => {
    const paths = ['blog/settled/a.html', 'blog/settled/b.html'];
    await write('blog/settled/crawlsense.json', '{}');
    await write(paths[0], '<form><input name="code_or_name" placeholder="No."><button>Go</button></form>');
    await write(paths[1], '<form><input name="zz"></form>');
    await untilListed(...paths);
    const documents = [await show(paths[0]), await show(paths[1])];
    const [asked, said]: string[][] = [[], []];
    const { showTextDocument } = vscode.window;
    const user = {
      // The review shows a field before it asks about it.
      async showTextDocument(uri: vscode.Uri, options: vscode.TextDocumentShowOptions) {
        const other = documents.find((document) => document.uri.path !== uri.path)!;
        await type(
          other,
          other.getText(),
          '<form><label>Email <input type="email" name="email"></label></form>',
        );
        return showTextDocument(uri, options);
      },
      showInformationMessage: async (message: string) => (said.push(message), 'Undo'),
    };
    await withWindow(user, () =>
      answeringPicks(run('crawlsense.reviewUncertain'), ({ title }) => (asked.push(title!), 'city')),
    );
    assert.match(String(asked), /^[^,]*\(1 of 2\)$/);
    assert.deepEqual(said, ['Labelled 1 field in crawlsense.json.']);
    await eventually(async () => assert.equal(await read('blog/settled/crawlsense.json'), '{}'));
    await remove('blog/settled');
  });
});

describe('a label', () => {
  const BOAT = '<form action="/boats"><input name="owner"><label>Hull <input name="hull"></label></form>';
  const labelsIn = async () => JSON.parse(await read('blog/boats/crawlsense.json')).labels;
  const codes = () => diagnosticsOf(uriOf('blog/boats/crawlsense.json')).map(({ code }) => code);
  async function teach(text: string, topic: string, file = 'a.html') {
    const document = await show(`blog/boats/${file}`);
    const column = document.getText().lastIndexOf('<', rangeOf(document, text).start.character) + 1;
    return run('crawlsense.changeTopic', { uri: document.uri.toString(), line: 1, column }, topic);
  }
  async function quickFix(title: string) {
    const settings = await show('blog/boats/crawlsense.json');
    const { command } = await eventually(async () => {
      const [{ range }] = diagnosticsOf(settings.uri);
      const actions = await run('vscode.executeCodeActionProvider', settings.uri, range);
      return actions.find((action) => action.title === title) ?? assert.fail(`no "${title}"`);
    });
    await run(command.command, ...command.arguments);
  }
  beforeEach(async () => {
    await Promise.all([write('blog/boats/crawlsense.json', '{}'), write('blog/boats/a.html', BOAT)]);
    const settings = await show('blog/boats/crawlsense.json');
    await eventually(() => assert.equal(settings.getText(), '{}'));
  });
  afterEach(() => remove('blog/boats'));

  it('can be undone after another', async () => {
    const first = await teach('name="hull"', 'hull-id');
    await teach('name="owner"', 'skipper');
    await first.undo();
    assert.deepEqual(
      (await labelsIn()).map(({ topic }) => topic),
      ['skipper'],
    );
  });

  it('names the fields that follow it, and can let them go', async () => {
    await write('blog/boats/b.html', BOAT);
    const other = await show('blog/boats/b.html');
    await untilListed('blog/boats/a.html', 'blog/boats/b.html');
    const taught = await teach('name="hull"', 'hull-id');
    assert.deepEqual(
      taught.followers.map(({ path }) => path),
      [other.uri.path],
    );
    assert.include(await hintsIn(other), 'hull-id');
    await taught.keepToItsFields();
    assert.notInclude(await hintsIn(other), 'hull-id');
  });

  it('follows a rename in the editor', async () => {
    await teach('name="hull"', 'hull-id');
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uriOf('blog/boats/a.html'), uriOf('blog/boats/new/b.html'));
    await vscode.workspace.applyEdit(edit);
    await eventually(async () => assert.equal((await labelsIn())[0].file, 'new/b.html'));
  });

  it('follows a rename outside it, and says when it is lost, each with a quick fix', async () => {
    await (await teach('name="hull"', 'hull-id')).keepToItsFields();
    await write('blog/boats/b.html', BOAT);
    await remove('blog/boats/a.html');
    await eventually(() => assert.deepEqual(codes(), ['moved-label']));
    await eventually(async () => assert.include(await hintsIn(await show('blog/boats/b.html')), 'hull-id'));
    await quickFix("Record the file's new name");
    assert.isEmpty(codes(), 'the fault of the label as it was');
    assert.equal((await labelsIn())[0].file, 'b.html');

    await write('blog/boats/b.html', '<input name="q">');
    await eventually(() => assert.deepEqual(codes(), ['lost-label']));
    await quickFix('Remove the label');
    assert.isEmpty(await labelsIn());
  });

  it("holds in the walkthrough's sample alone", async () => {
    const before = await read(SETTINGS);
    await run('crawlsense.openSample');
    const { document } = vscode.window.activeTextEditor!;
    placeCursor(document, 'name="f2"');
    await run('crawlsense.changeTopic', undefined, 'mailbox');
    assert.include(await hintsIn(document), 'mailbox');
    assert.equal(await read(SETTINGS), before);
    assert.notInclude(
      await hintsIn(await show({ language: 'html', content: document.getText() })),
      'mailbox',
    );
  });
});

describe('crawlsense.json', () => {
  it('gives one diagnostic when broken, is not overwritten, and leaves the defaults working', async () => {
    const settings = await show(SETTINGS);
    await type(settings, '"ignore"', '"version": 99, "ignore"');
    const broken = settings.getText();
    await eventually(() =>
      assert.deepEqual(
        diagnosticsOf(settings.uri).map(({ range }) => settings.getText(range)),
        ['99'],
      ),
    );

    assert.include(await hintsIn(await show('shop/pages/sign-up.html')), 'email');
    await run('crawlsense.changeTopic', undefined, 'pet-name');
    assert.equal(settings.getText(), broken);

    await type(settings, '99', '1');
    await eventually(() => assert.isEmpty(diagnosticsOf(settings.uri)));
  });

  it('names a model that is missing, until it is there', async () => {
    const settings = await show(SETTINGS);
    await type(settings, '"ignore"', '"model": "own.bin", "ignore"');
    await eventually(() => assert.match(diagnosticsOf(settings.uri)[0].message, /^model: /));
    const { fs } = vscode.workspace;
    const model = await readFromExtension('model/topics.bin', (path) =>
      fs.readFile(vscode.Uri.joinPath(extension().extensionUri, path)),
    );
    await fs.writeFile(uriOf('shop/own.bin'), model);
    await eventually(() => assert.isEmpty(diagnosticsOf(settings.uri)));
  });

  it('has completion', async () => {
    await show(SETTINGS);
    await eventually(async () => {
      const { items } = await run<vscode.CompletionList>(
        'vscode.executeCompletionItemProvider',
        uriOf(SETTINGS),
        new vscode.Position(0, 1),
      );
      assert.includeMembers(
        items.map(({ label }) => label),
        ['labels', 'rules'],
      );
    });
  });
});
