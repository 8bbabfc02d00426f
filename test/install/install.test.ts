// Installs the package outside the checkout, as users do, beside the oldest Playwright that it allows.
// Run `npm run build` first. The git case builds the last commit.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { brotliDecompressSync } from 'node:zlib';
import { ACCOUNT, links, loginForm, mock, redirect, stopMocks } from '../browser/crawl/mock.js';
import { chromiumPath, LOOPBACK_ONLY } from '../support/chromium.js';
import { folderWith, REPOSITORY } from '../support/cli.js';

const TSC = createRequire(import.meta.url).resolve('typescript/bin/tsc');
const read = (...parts: string[]) => readFileSync(path.join(...parts), 'utf8');
const { dependencies, peerDependencies } = JSON.parse(read(REPOSITORY, 'package.json'));
const OLDEST_PLAYWRIGHT = `${peerDependencies.playwright.replace('>=', '')}.0`;
const MAX_UNPACKED_BYTES = 3_500_000;

const TYPED_USE = `
import { scan, type ScanResult } from 'crawlsense';
import type { PageField } from 'crawlsense/browser';
import { fillForm } from 'crawlsense/playwright';
import { crawl } from 'crawlsense/crawlee';
export type Topic = PageField['topic'];
// @ts-expect-error An address is no page.
void (() => fillForm('/'));
// @ts-expect-error A number is no address.
void (() => crawl(1));
scan(['pages/a.html', 'pages/b.jsx'], { threads: 2 }).then(({ files }: ScanResult) => {
  // @ts-expect-error A topic is a string.
  const wrong: number = files[0].fields[0].topic;
  console.log(files.map(({ fields }) => fields[0].topic).join(), typeof fillForm, typeof crawl);
});`;

const NOTE_FORM = `<h1>New note</h1><form method="post" action="/notes">
  <label>Subject <input name="subject" required></label><label>City <input name="city" required></label>
  <button>Add note</button></form>`;

const USER_FILES = {
  'package.json': '{ "private": true }',
  'pages/a.html': '<label>Email <input type="email" name="email"></label>',
  'pages/b.jsx': 'export default () => <label>Password <input type="password" /></label>;',
  'shift-jis.html': Buffer.from(
    '<meta charset="shift_jis"><label>\x93\x64\x98\x62 <input></label>',
    'latin1',
  ),
  'set/a.html': '<input name="city">',
  'set/labels.jsonl': JSON.stringify({ page: 'a.html', fields: [{ offset: 0, label: 'city' }] }),
  'django/manage.py': 'import django',
  'django/requirements.txt': 'Django',
  'django/desk/settings.py': "ROOT_URLCONF = 'desk.urls'",
  'django/desk/urls.py': `from django.urls import path\nfrom . import views\nurlpatterns = [path('note', views.note)]`,
  'django/desk/forms.py': `from django import forms
class NoteForm(forms.Form):\n    subject = forms.CharField()\n    city = forms.CharField()\n`,
  'django/desk/views.py': `from django.shortcuts import render\nfrom .forms import NoteForm
def note(request):\n    return render(request, 'note.html', {'form': NoteForm()})\n`,
  'django/desk/templates/note.html':
    '<form method="post" action="/notes">{{ form.as_p }}<button>Add note</button></form>',
  'load-all.cjs': `const folder = './node_modules/crawlsense/dist/node';
    for (const name of require('node:fs').readdirSync(folder))
      if (name.endsWith('.cjs') && !name.includes('worker')) require(folder + '/' + name);`,
  'imports.mts': TYPED_USE,
  'requires.cts': TYPED_USE,
  'tsconfig.json': JSON.stringify({
    // Playwright's own types need Node's, and those of `crawlsense/crawlee` need Crawlee, which are not installed.
    compilerOptions: { strict: true, module: 'node16', target: 'es2022', types: [], skipLibCheck: true },
    include: ['*.mts', '*.cts'],
  }),
  'live/note.spec.ts': `import { expect, test } from '@playwright/test';
    import { signature, submitForm } from 'crawlsense/playwright';
    test('sends a note', async ({ page }) => {
      await page.goto('/note');
      expect(await signature(page)).toBeTruthy();
      expect((await submitForm(page)).outcome).toBe('passed');
    });`,
  'live/playwright.config.js': `module.exports = {
    testDir: '..',
    testMatch: ['live/*.spec.ts', 'forms/*.spec.ts'],
    use: {
      baseURL: process.env.CRAWLSENSE_URL,
      launchOptions: { executablePath: process.env.CRAWLSENSE_BROWSER, args: ${JSON.stringify(LOOPBACK_ONLY)} },
    },
  };`,
};

async function run(folder: string, program: string, words: string[], variables = {}) {
  const env = { ...process.env, ...variables };
  const { stdout } = await promisify(execFile)(program, words, { cwd: folder, env }).catch((error) =>
    assert.fail(`${program} ${words.join(' ')}\n${error.stdout}${error.stderr}`),
  );
  return stdout.trim();
}

/** Windows starts `npm` itself only through a shell; under `npm run`, its script is known. */
function npm(folder: string, ...words: string[]) {
  const script = process.env.npm_execpath;
  return script ? run(folder, process.execPath, [script, ...words]) : run(folder, 'npm', words);
}

/** Installs from a source and runs each command once. Gives the project, for more tests. */
function usedProject(source: () => string) {
  const folder = folderWith(USER_FILES);
  const notes: string[] = [];
  const variables: Record<string, string> = {};
  const node = (...words: string[]) => run(folder, process.execPath, words, variables);
  const crawlsense = (...words: string[]) => node('node_modules/crawlsense/dist/cli.cjs', ...words);

  before(async () => {
    const packages = [source(), `@playwright/test@${OLDEST_PLAYWRIGHT}`];
    await npm(folder, 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);
    const { url } = await mock({
      '/': (call) => (call.cookie ? `<h1>Desk</h1>${links('/note')}` : redirect('/login')(call)),
      '/login': loginForm(),
      'POST /session': ({ response }) =>
        response.writeHead(302, { location: '/', 'set-cookie': 'in=1' }).end(),
      '/note': NOTE_FORM,
      'POST /notes': ({ form }) => {
        notes.push(form.get('subject'));
        return `<h1>Notes</h1><p role="status">The note was saved.</p><p>${form.get('subject')}</p>`;
      },
    });
    Object.assign(variables, {
      CRAWLSENSE_URL: url,
      CRAWLSENSE_BROWSER: chromiumPath(),
      CRAWLSENSE_USERNAME: ACCOUNT.username,
      CRAWLSENSE_PASSWORD: ACCOUNT.password,
    });
  });
  beforeEach(() => notes.splice(0));
  after(stopMocks);

  it('has a command that scans a project whose fields are in Python', async () => {
    const scanned = await npm(folder, 'exec', '--offline', '--no', '--', 'crawlsense', 'scan', 'django');
    assert.match(scanned, /subject .*\n.* city /);
  });

  it('generates code with a runtime that loads', async () => {
    await crawlsense('generate', 'django', '--target', 'playwright', '--out', 'forms');
    assert.equal(await node('-p', `typeof require('./forms/runtime.cjs').submitter`), 'function');
  });

  it(`crawls with Playwright ${OLDEST_PLAYWRIGHT}`, async () => {
    const { version } = JSON.parse(read(folder, 'node_modules/playwright-core/package.json'));
    assert.equal(version, OLDEST_PLAYWRIGHT);
    await crawlsense('crawl', variables.CRAWLSENSE_URL, '--isolated', '--workers', '1', '--source', 'django');
    assert.ok(notes.length > 0, 'the app got a note');
  });

  return { folder, notes, node, crawlsense };
}

describe('installed from the npm tarball', function () {
  this.timeout(600_000);
  let tarball;
  before(async () => {
    const packed = folderWith();
    await npm(REPOSITORY, 'pack', '--ignore-scripts', '--pack-destination', packed);
    tarball = path.join(packed, readdirSync(packed)[0]);
  });
  const { folder, notes, node, crawlsense } = usedProject(() => tarball);
  const playwrightTest = (config: string) =>
    node('node_modules/@playwright/test/cli.js', 'test', '--config', config, '--retries=0', '--workers=1');

  it('unpacks the very runtime that was built', () => {
    assert.ok(
      read(folder, 'forms/runtime.cjs') === read(REPOSITORY, 'dist/standalone/runtime.cjs'),
      'the runtime differs from that of the checkout',
    );
  });

  it("runs the crawl's suite with that Playwright", async () => {
    assert.match(await playwrightTest('crawlsense-crawl/tests'), /\d+ passed/);
    assert.equal(notes.length, 1);
  });

  it('runs the generated spec and `crawlsense/playwright` with that Playwright', async () => {
    assert.match(await playwrightTest('live'), /2 passed/);
    assert.equal(notes.length, 2);
  });

  it('labels, and reads the settings again', async () => {
    await crawlsense('label', 'pages/a.html:1', 'work-email');
    assert.match(await crawlsense('scan', 'pages'), /work-email +label.*password/s);
    await crawlsense('label', 'pages/a.html:1', 'email');
  });

  it('has typed entries for import and for require', async () => {
    const types = path.join(folder, 'node_modules/crawlsense/dist/types');
    for (const name of readdirSync(types)) {
      for (const [, source] of read(types, name).matchAll(/^(?:import|export) .* from '([^.].*)';$/gm))
        assert.ok(source in peerDependencies, `${name} needs ${source}`);
    }
    await node(TSC);
    for (const program of ['imports.mjs', 'requires.cjs'])
      assert.equal(await node(program), 'email,password function function');
    assert.equal(await node('-p', `typeof require('crawlsense/browser').scan`), 'function');
  });

  it('loads each of its modules, and each dependency is used', async () => {
    // The command line is among them, and runs as it loads.
    await node('load-all.cjs', '--version');
    const code = path.join(folder, 'node_modules/crawlsense/dist/node');
    const text = readdirSync(code)
      .map((name) => read(code, name))
      .join();
    const unused = Object.keys(dependencies).filter((name) => !new RegExp(`["'\`]${name}["/]`).test(text));
    assert.deepEqual(unused, []);
  });

  it('reads a page in an Asian encoding, and trains with the forms that it has packed', async () => {
    assert.match(await crawlsense('scan', 'shift-jis.html'), /電話/);
    const { syntheticForms } = JSON.parse(await crawlsense('train', 'set', '--out', 'own.bin', '--json'));
    assert.ok(syntheticForms > 0);
  });

  it('is small when unpacked, and holds the model once', () => {
    const files = readdirSync(path.join(folder, 'node_modules/crawlsense'), {
      recursive: true,
      withFileTypes: true,
    })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => ({ name, bytes: readFileSync(path.join(parentPath, name)) }));
    const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
    assert.ok(size < MAX_UNPACKED_BYTES, `${size} bytes`);
    const withModel = files.filter(
      ({ name, bytes }) =>
        name.endsWith('.bin') ||
        /packed:model:\w/.test(String(name.endsWith('.br') ? brotliDecompressSync(bytes) : bytes)),
    );
    assert.deepEqual(
      withModel.map(({ name }) => name),
      ['crawlsense.browser.js'],
    );
  });

  it('carries the licences of the packages inside it', () => {
    const dist = path.join(folder, 'node_modules/crawlsense/dist');
    assert.match(read(dist, 'THIRD-PARTY-NOTICES.txt'), /^@faker-js\/faker .*\(MIT\)/m);
    assert.match(read(dist, 'node/THIRD-PARTY-NOTICES.txt'), /^zod .*\n\nMIT/m);
  });
});

describe('installed from a git URL', function () {
  this.timeout(1_200_000);
  usedProject(() => `git+${pathToFileURL(REPOSITORY)}`);
});
