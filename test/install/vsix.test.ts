// Run `npm run build` first.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { listFiles, PackageManager } from '@vscode/vsce';
import { SHIPPED_FOLDER } from '../../src/emit/targets/target.js';
import { readFromExtension } from '../../src/hosts/vscode/packed-files.js';
import { SOURCE_LANGUAGES } from '../../src/read/templates/languages.js';
import { GRAMMARS } from '../../src/workspace/codebase/grammars.js';
import { REPOSITORY } from '../support/cli.js';

/** The archive's own records take the rest of 5 MB. */
const MAX_COMPRESSED_BYTES = 4_950_000;

describe('the .vsix', function () {
  // vsce walks the whole checkout, with the widget tests' packages, before it leaves anything out.
  this.timeout(240_000);
  let files;
  before(async () => {
    files = await listFiles({
      cwd: REPOSITORY,
      packageManager: PackageManager.None,
      readmePath: 'dist/extension/README.md',
    });
  });

  it('holds the extension and its pages, and nothing else', () => {
    assert.deepEqual(
      files
        .filter(
          (file) => !/^(?:media|dist\/extension\/(?:manual|crawler|packed)|dist\/grammars)\//.test(file),
        )
        .sort(),
      [
        'LICENSE',
        'dist/extension/CHANGELOG.md',
        'dist/extension/README.md',
        'dist/extension/THIRD-PARTY-NOTICES.txt',
        'dist/extension/node.cjs',
        'dist/extension/web.cjs',
        'dist/extension/web.cjs.js',
        'dist/extension/worker.js',
        'package.json',
        'schemas/crawlsense.schema.json',
      ],
    );
  });

  it('gives back the very model and files for generated code, from what it holds', async () => {
    const bytesOf = (file) => readFileSync(path.join(REPOSITORY, file));
    const held = async (file) => (files.includes(file) ? bytesOf(file) : assert.fail(`it lacks ${file}`));
    const shipped = readdirSync(path.join(REPOSITORY, SHIPPED_FOLDER)).map(
      (name) => `${SHIPPED_FOLDER}/${name}`,
    );
    for (const file of ['model/topics.bin', ...shipped])
      assert.ok(bytesOf(file).equals(await readFromExtension(file, held)), file);
  });

  it('is small', () => {
    const sizes = files.map((file) => deflateRawSync(readFileSync(path.join(REPOSITORY, file))).length);
    const size = sizes.reduce((sum, each) => sum + each);
    assert.ok(size < MAX_COMPRESSED_BYTES, `${size} bytes`);
  });

  it('holds the grammars, and the manual with its pictures', () => {
    const grammars = ['tree-sitter', ...GRAMMARS.values()].map((name) => `dist/grammars/${name}.wasm`);
    for (const file of [...grammars, 'dist/extension/manual/editor.md', 'dist/extension/manual/rules.png'])
      assert.ok(files.includes(file), file);
  });

  it('holds the modules that a crawl starts from', () => {
    for (const name of ['main.js', 'source-worker.js', 'entry/worker.js'])
      assert.ok(files.includes(`dist/extension/crawler/${name}`), name);
  });

  it("has only links on its pages that the editor's extension page can follow", () => {
    const [readme, changelog] = ['README.md', 'CHANGELOG.md'].map((name) =>
      readFileSync(path.join(REPOSITORY, 'dist/extension', name), 'utf8').replace(
        /^```[^]*?^```|`.*?`/gm,
        '',
      ),
    );
    assert.match(readme, /\]\(#editor\)/);
    for (const page of [readme, changelog]) {
      assert.doesNotMatch(page, /\]\((?!https:|#)/);
      const anchors = [...page.matchAll(/\]\(#(.*?)\)/g)].map(([, anchor]) => anchor);
      assert.deepEqual(
        anchors.filter((anchor) => !page.includes(`<a id="${anchor}">`)),
        [],
      );
    }
  });

  it('starts for each language that is read, and not for every language', () => {
    const { activationEvents } = JSON.parse(readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));
    for (const id of SOURCE_LANGUAGES) assert.ok(activationEvents.includes(`onLanguage:${id}`), id);
    assert.ok(!activationEvents.includes('onLanguage'));
  });

  it('holds every file that the manifest names', () => {
    const manifest = readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8');
    const named = manifest.match(/(?:dist\/extension|media|schemas)\/[\w./-]+/g);
    assert.ok(named.length > 0);
    for (const file of named) assert.ok(files.includes(file), file);
  });
});
