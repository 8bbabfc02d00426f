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
import { parseSettings } from '../../../src/workspace/settings/parse-settings.js';
import { folderWith, REPOSITORY, runCli } from '../../support/cli.js';

const PAGES = ['README.md', ...readdirSync(path.join(REPOSITORY, 'docs')).map((name) => `docs/${name}`)];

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

describe('the manual', () => {
  for (const page of PAGES) {
    it(`${page} links to files and headings that exist`, () => {
      for (const [, file, anchor] of textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
        const target = path.resolve(REPOSITORY, path.dirname(page), file || path.basename(page));
        assert.ok(existsSync(target), `${file} is missing`);
        const slugs = () =>
          textOf(target)
            .match(/^#+ .*/gm)
            .map((line) =>
              line
                .toLowerCase()
                .replace(/^#+ |[^\w -]/g, '')
                .replaceAll(' ', '-'),
            );
        if (anchor) assert.ok(slugs().includes(anchor), `${file}#${anchor} is missing`);
      }
    });

    // Commands with a PLACEHOLDER, a server or the public data are run by the other suites.
    const commands = blocksOf(page, ['sh', 'console'])
      .flatMap((block) => block.split(/^(?=(?:\$ )?crawlsense )/m))
      .filter((entry) => /^(\$ )?crawlsense (?!crawl |.*(SET|formasaurus|crawlsense-crawl))/.test(entry));
    if (commands.length > 0) {
      it(`${page} has commands that print what it shows`, () => {
        const folder = readersFolder();
        for (const entry of commands) {
          const [command, ...shown] = entry.trim().split('\n');
          const { status, stdout, stderr } = runCli(
            folder,
            command.replace(/^(\$ )?crawlsense |\s+#.*/g, '').split(' '),
          );
          assert.equal(status, command.includes(' compare ') ? 1 : 0, `${command}\n${stderr}`);
          const printed = `${stdout}${stderr}`.split('\n').map(gist);
          for (const line of command.startsWith('$') ? shown : []) {
            const expected = gist(line.replace(/^(…|\.\.\.)/, ''));
            assert.ok(
              printed.some((text) => text.endsWith(expected)),
              `${command} does not print\n${line}\n${stdout}`,
            );
          }
        }
      });
    }

    const programs = blocksOf(page, ['js']).filter((code) => code.includes("from 'crawlsense';"));
    if (programs.length > 0) {
      it(`${page} has programs that run`, () => {
        const folder = readersFolder();
        for (const code of programs) {
          writeFileSync(path.join(folder, 'example.mjs'), code);
          const { status, stderr } = spawnSync(process.execPath, ['example.mjs'], {
            cwd: folder,
            encoding: 'utf8',
          });
          assert.equal(status, 0, stderr);
        }
      });
    }

    // The editor's page shows VS Code's settings, not the project's.
    const settings = page === 'docs/editor.md' ? [] : blocksOf(page, ['json', 'jsonc']);
    if (settings.length > 0) {
      it(`${page} has valid settings`, () => {
        for (const text of settings) assert.notDeepEqual(parseSettings(text, page), {});
      });
    }
  }
});
