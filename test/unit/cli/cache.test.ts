import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { CLI, folderWith, REPOSITORY, runCli } from '../../support/cli.js';

const partialWith = (label) => `<input type="checkbox" name="f0"><label for="a">${label}</label>`;
const PROJECT = {
  // The search for a project's root ends here, and does not list the busy temporary folder.
  '.git/HEAD': '',
  'manage.py': '',
  'templates/page.html': '<form>{% include "caption.html" %}<input id="a" name="f1"></form>',
  'templates/caption.html': partialWith('City'),
};

describe('the cache of scan', function () {
  this.timeout(120_000);
  const usualCache = process.env.XDG_CACHE_HOME;
  let folder: string;
  let cache: string;

  beforeEach(() => {
    folder = folderWith(PROJECT);
    process.env.XDG_CACHE_HOME = folderWith();
    cache = path.join(process.env.XDG_CACHE_HOME, 'crawlsense/scans-1');
  });
  after(() => (process.env.XDG_CACHE_HOME = usualCache));

  const scan = (...words) =>
    runCli(folder, ['scan', '--json', ...(words.length > 0 ? words : ['templates/page.html'])]);
  const topic = (...words) =>
    scan(...words)
      .json()
      .files.at(-1).fields[0].topic;
  const write = (name, text) => writeFileSync(path.join(folder, name), text);
  const entry = () => path.join(cache, readdirSync(cache)[0]);

  it('gives the same output again, from an entry that only its owner can read', () => {
    const first = scan().stdout;
    const { ino, mode } = statSync(entry());
    assert.equal(scan().stdout, first);
    assert.equal(statSync(entry()).ino, ino);
    if (process.getuid) assert.deepEqual([mode & 0o777, statSync(cache).mode & 0o777], [0o600, 0o700]);
    assert.deepEqual(readdirSync(folder).sort(), ['.git', 'manage.py', 'templates']);
    assert.ok(scan('--explain', 'templates/page.html').json().files[0].fields[0].because);
  });

  it('sees a partial change, even with its size and time kept, and new settings and models', () => {
    const partial = path.join(folder, 'templates/caption.html');
    utimesSync(partial, 1, 1);
    assert.equal(topic(), 'city');
    write('templates/caption.html', partialWith('Mail'));
    utimesSync(partial, 1, 1);
    assert.equal(topic(), 'email');

    write('own.bin', readFileSync(path.join(REPOSITORY, 'model/topics.bin')));
    write('crawlsense.json', JSON.stringify({ model: 'own.bin', labels: [{ name: 'f1', topic: 'fax' }] }));
    assert.equal(topic(), 'fax');
    write('own.bin', 'damaged');
    assert.match(scan().stderr, /not a Crawlsense model/);
  });

  it('sees files come and go, and change where another thread read them', () => {
    const pages = Object.fromEntries([...'abcdef'].map((name) => [`${name}.html`, '<input name="city">']));
    folder = folderWith(pages);
    const topics = () =>
      scan('--threads', '2', '.')
        .json()
        .files.map(({ fields }) => fields[0].topic)
        .join();
    assert.equal(topics(), 'city,city,city,city,city,city');
    // The first file after this thread's own goes to the worker.
    write('b.html', '<input name="mail">');
    assert.equal(topics(), 'city,email,city,city,city,city');
    rmSync(path.join(folder, 'a.html'));
    write('g.html', '<input name="fax">');
    assert.equal(topics(), 'email,city,city,city,city,fax');
  });

  it('trusts neither a damaged entry nor a folder that others can use', () => {
    scan();
    writeFileSync(entry(), readFileSync(entry(), 'utf8').replace('"topic":"city"', '"topic":"fax"'));
    assert.equal(topic(), 'city');
    if (!process.getuid) return;
    rmSync(entry());
    chmodSync(cache, 0o755);
    assert.equal(topic(), 'city');
    assert.deepEqual(readdirSync(cache), []);
  });

  it('keeps nothing with --no-cache, nor of standard input', () => {
    assert.equal(topic('--no-cache', 'templates'), 'city');
    assert.equal(runCli(folder, ['scan', 'templates', '-'], '<input name="city">').status, 0);
    assert.deepEqual(readdirSync(process.env.XDG_CACHE_HOME!), []);
  });

  it('serves two scans at once, and drops the entries that were used least lately', async () => {
    scan('templates');
    for (let age = 1; age <= 200; age++) {
      writeFileSync(path.join(cache, `${age}.scan`), '');
      utimesSync(path.join(cache, `${age}.scan`), 1000 - age, 1000 - age);
    }
    const run = () => promisify(execFile)(process.execPath, [CLI, 'scan', '--json', '.'], { cwd: folder });
    const [one, other] = await Promise.all([run(), run()]);
    assert.equal(one.stdout, other.stdout);
    const left = readdirSync(cache);
    assert.deepEqual([left.length, left.includes('198.scan'), left.includes('199.scan')], [200, true, false]);
  });
});
