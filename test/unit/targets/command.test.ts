import assert from 'node:assert/strict';
import { appendFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { generate } from '../../../src/hosts/library/generate.js';
import { MANIFEST_FILE } from '../../../src/emit/targets/manifest.js';
import { compareWithFolder } from '../../../src/emit/targets/ownership.js';
import { absolutePath, nodeFiles } from '../../../src/workspace/node/node-files.js';
import { folderWith, runCli } from '../../support/cli.js';

const PAGE = '<form><label>Email <input type="email" name="email"></label><button>Send</button></form>';

function project(files = {}) {
  const folder = folderWith({ 'page.html': PAGE, 'crawlsense.json': '{}', ...files });
  const at = (name) => path.join(folder, name);
  const run = (options) => generate([at('page.html')], { target: 'playwright', out: at('out'), ...options });
  const states = async (options) => (await run(options)).files[0].state;
  return { folder, at, run, states };
}

describe('crawlsense generate', () => {
  it('prints the neutral plan and writes nothing, given paths alone', () => {
    const { folder } = project();
    const { status, json } = runCli(folder, ['generate', 'page.html', '--json']);
    const [
      {
        file,
        fields: [{ offset, selector, topic, value }],
      },
    ] = json().forms;
    assert.deepEqual(
      [status, file, offset, selector, topic],
      [0, 'page.html', 19, 'input[name="email"]', 'email'],
    );
    assert.match(value, /@example\.com$/);
    assert.deepEqual(readdirSync(folder).sort(), ['crawlsense.json', 'page.html']);
  });

  it('exits with 1 from --check until the files are written', () => {
    const { folder } = project();
    const run = (...more) =>
      runCli(folder, ['generate', 'page.html', '--target', 'zap', '--out', 'out', ...more]).status;
    assert.deepEqual([run('--check'), run(), run('--check')], [1, 0, 0]);
  });

  it('replaces its own stale files, whatever a checkout did to their line ends', async () => {
    const { at, states } = project();
    assert.equal(await states(), 'missing');
    writeFileSync(at('out/forms.ts'), readFileSync(at('out/forms.ts'), 'utf8').replaceAll('\n', '\r\n'));
    assert.deepEqual(
      [await states(), await states({ seed: 2 }), await states({ seed: 2 })],
      ['current', 'stale', 'current'],
    );
  });

  it('keeps an edited file, short of --force', async () => {
    const { at, run, states } = project();
    await run();
    appendFileSync(at('out/forms.ts'), '// mine');
    await assert.rejects(run(), /forms\.ts was edited after Crawlsense wrote it/);
    assert.match(readFileSync(at('out/forms.ts'), 'utf8'), /mine/);
    assert.deepEqual([await states({ force: true }), await states()], ['edited', 'current']);
  });

  it("writes none of a target's files where one is someone else's", async () => {
    const { at, run } = project({ 'out/site.json': 'mine' });
    await assert.rejects(run({ target: 'crawlee' }), /site\.json was not written by Crawlsense/);
    assert.deepEqual(readdirSync(at('out')), ['site.json']);
  });

  it('still owns its files after a run that was killed between two writes', async () => {
    const folder = folderWith();
    const compare = (text) => {
      const files = ['a', 'b'].map((path) => ({ path, text }));
      return compareWithFolder(
        { target: 'json', files, read: [], used: [], hasForms: false },
        nodeFiles,
        absolutePath(folder),
      );
    };
    const write = (...files) =>
      files.forEach((file) => writeFileSync(path.join(folder, file.path), file.text));
    const first = await compare('1');
    write(...first.files, first.manifest);
    const killed = await compare('2');
    write(killed.interimManifest, killed.files[0]);
    assert.deepEqual(
      (await compare('3')).files.map(({ state }) => state),
      ['stale', 'stale'],
    );
  });

  it('lets only their owner read files with secrets', async () => {
    const { at, run } = project();
    await run({ target: 'katana', writeSecrets: true });
    // Windows has no such bits, and reports the owner's for everyone.
    assert.equal(
      statSync(at('out/form-config.yaml')).mode & 0o777,
      process.platform === 'win32' ? 0o666 : 0o600,
    );
  });

  it('refuses a damaged or newer record', async () => {
    await assert.rejects(project({ [`out/${MANIFEST_FILE}`]: '{' }).run({ force: true }), /is damaged/);
    await assert.rejects(project({ [`out/${MANIFEST_FILE}`]: '{"version":3}' }).run(), /newer Crawlsense/);
  });

  it('writes nothing where a path is mistyped', async () => {
    const { at } = project();
    const { files, problems } = await generate([at('page.html'), at('nope')], { out: at('out') });
    assert.deepEqual([files, problems.length], [[], 1]);
  });
});
