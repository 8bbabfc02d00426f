import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { FORM_KINDS, TOPICS } from '../../../src/analysis/topics/catalog.js';
import { parseSettings } from '../../../src/workspace/settings/parse-settings.js';
import { folderWith, REPOSITORY, runCli } from '../../support/cli.js';

const DOCS = readdirSync(path.join(REPOSITORY, 'docs')).map((name) => `docs/${name}`);
const PAGES = ['README.md', 'CHANGELOG.md', 'bench/README.md', 'examples/app/README.md', ...DOCS];

/** These need a running app or its crawl, so the browser's tests run them. */
const NEEDS_CRAWL = /^crawl | crawlsense-crawl /;

const textOf = (page) => readFileSync(path.resolve(REPOSITORY, page), 'utf8');
const blocksOf = (page, languages) =>
  [...textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms)]
    .filter(([, language]) => languages.includes(language))
    .map((match) => match[2]);

/** A folder with the package installed, and with the files that the manual's examples name. */
function readersFolder() {
  const login = '<h1>Log in</h1><form><label>User <input name=user></label><button>Log in</button></form>';
  const failed = login.replace('<form>', '<form><p class="error">No such account</p>');
  const labelled = ['email', 'surname', 'city', 'phone', 'password'].map((name) => ({
    page: `${name}.html`,
    fields: [{ offset: 0, label: name }],
  }));
  const set = (folder) => ({
    ...Object.fromEntries(
      labelled.map(({ page, fields }) => [`${folder}/${page}`, `<input name=${fields[0].label}>`]),
    ),
    [`${folder}/labels.jsonl`]: labelled.map((line) => JSON.stringify(line)).join('\n'),
  });
  const folder = folderWith({
    'src/login.html': login,
    'before.html': login,
    'after.html': failed,
    'crawl0/doms/state1.html': login,
    'crawl0/doms/state2.html': failed,
    'crawl1/doms/state1.html': login,
    'account.html': [
      '<a href="/orders">Orders</a>',
      '<div class="btn-signin">Sign in</div>',
      '<span @click="remove(item)"></span>',
      '<a href="/bye">Abmelden</a>',
    ].join('\n'),
    ...set('our-forms'),
    ...set('older-forms'),
  });
  cpSync(path.join(REPOSITORY, 'examples'), path.join(folder, 'examples'), { recursive: true });
  mkdirSync(path.join(folder, 'node_modules'));
  symlinkSync(REPOSITORY, path.join(folder, 'node_modules/crawlsense'), 'junction');
  return folder;
}

/** Confidences move whenever the model is trained, and a table's padding with them. */
const gist = (line) => line.replace(/\d+%/g, '%').replace(/\s+/g, ' ').replaceAll('\\', '/').trim();

/** As GitHub makes them. */
const slugsOf = (page) =>
  textOf(page)
    .replace(/^```.*?^```/gms, '')
    .match(/^#+ .*/gm)
    .map((line) =>
      line
        .toLowerCase()
        .replace(/^#+ |[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

/** Each `npx crawlsense` command of a page, in order, with the lines that a session shows for it. */
const commandsOf = (page) =>
  [...textOf(page).matchAll(/^```(sh|console)\n(.*?)^```/gms)]
    .flatMap(([, language, block]) => block.split(language === 'sh' ? '\n' : /^\$ /m))
    .filter((entry) => entry.startsWith('npx crawlsense '))
    .map((entry) => entry.replace(/^npx crawlsense | +# .*/g, '').split('\n'))
    .map(([command, ...shown]) => ({ command, shown: shown.filter((line) => line && line !== '...') }))
    .filter(({ command }) => !NEEDS_CRAWL.test(command));

describe('the manual', () => {
  for (const page of PAGES) {
    it(`${page} links to files and headings that exist`, () => {
      for (const [, file, anchor] of textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
        const target = path.resolve(REPOSITORY, path.dirname(page), file || path.basename(page));
        assert.ok(existsSync(target), `${file} is missing`);
        const headings = anchor ? slugsOf(target).filter((slug) => slug === anchor).length : 1;
        assert.equal(headings, 1, `${file}#${anchor} names ${headings} headings`);
      }
    });

    const commands = commandsOf(page);
    if (commands.length > 0) {
      it(`${page} has commands that print what it shows`, () => {
        const folder = readersFolder();
        for (const { command, shown } of commands) {
          const { status, stdout, stderr } = runCli(folder, command.split(' '));
          assert.equal(status, command.startsWith('compare ') ? 1 : 0, `${command}\n${stderr}`);
          const printed = `${stdout}\n${stderr}`.split('\n').map(gist);
          for (const line of shown)
            assert.ok(printed.includes(gist(line)), `${command} does not print\n${line}\n${stdout}${stderr}`);
        }
      });
    }

    const programs = blocksOf(page, ['js']).filter((code) => code.includes("from 'crawlsense';"));
    if (programs.length > 0) {
      it(`${page} has programs that print what their last comment says`, () => {
        const cwd = readersFolder();
        for (const code of programs) {
          writeFileSync(path.join(cwd, 'example.mjs'), code);
          const { stdout, stderr } = spawnSync(process.execPath, ['example.mjs'], { cwd, encoding: 'utf8' });
          assert.deepEqual([stderr, stdout.trim().split('\n').at(-1)], ['', code.trim().split('// ').at(-1)]);
        }
      });
    }

    // VS Code's own settings have dotted keys.
    const settings = blocksOf(page, ['json', 'jsonc']).filter((text) => !text.includes('"crawlsense.'));
    if (settings.length > 0) {
      it(`${page} has valid settings`, () => {
        for (const text of settings) assert.notDeepEqual(parseSettings(text, page), {});
      });
    }
  }

  it("lists every page in the README's table", () => {
    const table = textOf('README.md').split('## Manual')[1];
    assert.deepEqual(
      DOCS.filter((page) => !table.includes(`](${page})`)),
      [],
    );
  });

  describe('has in its reference', () => {
    const words = new Set(textOf('docs/reference.md').match(/[\w-]+/g));
    const assertListed = (names) => {
      assert.notEqual(names.length, 0);
      assert.deepEqual(
        names.filter((name) => !words.has(name)),
        [],
      );
    };

    it('every command and flag', () => {
      const helpOf = (...command) => runCli(REPOSITORY, ['help', ...command]).stdout;
      const commands = helpOf().match(/(?<=^ {2})(?!help)[a-z]+/gm);
      assertListed([...commands, ...commands.flatMap((name) => helpOf(name).match(/(?<=^ {2})--[\w-]+/gm))]);
    });

    it('every export of the library, the Playwright helpers and the crawl', async () => {
      for (const host of ['library', 'playwright', 'crawlee'])
        assertListed(Object.keys(await import(`../../../src/hosts/${host}/index.js`)));
    });

    it('every topic and kind of form', () => assertListed([...Object.keys(TOPICS), ...FORM_KINDS]));
  });
});
