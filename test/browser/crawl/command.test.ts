import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { CLI, folderWith, REPOSITORY } from '../../support/cli.js';
import { ACCOUNT, loginForm, mock, stopMocks } from './mock.js';

function startCrawl(cwd: string, words: string[], { cli = CLI, env = {} } = {}) {
  const child = spawn(process.execPath, [cli, 'crawl', '--isolated', ...words], {
    cwd,
    env: { ...process.env, ...env },
  });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

/** The addresses that a process and its descendants listen on, as Linux's tables spell them. */
function listeningAddresses(pid: number) {
  const unlessGone = <Result>(read: () => Result[]) => {
    try {
      return read();
    } catch (error) {
      if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return [];
      throw error;
    }
  };
  const stats = readdirSync('/proc').flatMap((id) =>
    /^\d+$/.test(id)
      ? unlessGone(() => [/^(\d+) .*\) . (\d+)/s.exec(readFileSync(`/proc/${id}/stat`, 'utf8'))!])
      : [],
  );
  const family = new Set([String(pid)]);
  for (const member of family) for (const [, id, parent] of stats) if (parent === member) family.add(id);
  const files = [...family].flatMap((id) =>
    unlessGone(() =>
      readdirSync(`/proc/${id}/fd`).flatMap((fd) => unlessGone(() => [readlinkSync(`/proc/${id}/fd/${fd}`)])),
    ),
  );
  const sockets = ['tcp', 'tcp6']
    .flatMap((table) => unlessGone(() => readFileSync(`/proc/net/${table}`, 'utf8').split('\n')))
    .map((row) => row.trim().split(/\s+/));
  return sockets
    .filter((row) => row[3] === '0A' && files.includes(`socket:[${row[9]}]`))
    .map((row) => row[1].split(':')[0]);
}

describe('crawlsense crawl', function () {
  this.timeout(120_000);
  afterEach(stopMocks);

  it('opens no port, and leaves a report and nothing else after Ctrl-C', async () => {
    let reach: (value?: unknown) => void;
    const reached = new Promise((resolve) => (reach = resolve));
    const site = await mock({
      '/': '<h1>Hello wendy77</h1><a href="/slow?user=wendy77">Slow</a>',
      '/slow': () => reach(),
    });
    const folder = folderWith();
    const { child, ended } = startCrawl(folder, [site.url, '--page-timeout', '300'], {
      env: { CRAWLSENSE_USERNAME: 'wendy77' },
    });
    await Promise.race([reached, ended]);
    const addresses = listeningAddresses(child.pid!);
    child.kill('SIGINT');
    const { status, stdout, stderr } = await ended;

    assert.deepEqual([addresses, status], [[], 2]);
    assert.ok(stderr.startsWith(`   1  Hello [hidden]  ${site.url}/\n`), stderr);
    assert.match(stdout, /^1 state in 2 visits .* It was interrupted\./m);
    assert.deepEqual(
      readdirSync(folder, { recursive: true })
        .filter((name) => !/\/tests\/|\/screenshots/.test(name))
        .sort(),
      ['', '/crawl.json', '/report.html', '/snapshots', '/snapshots/001.html', '/tests', '/trace.json'].map(
        (file) => `crawlsense-crawl${file}`,
      ),
    );
  });

  it('replaces an earlier crawl, and prints JSON', async () => {
    const site = await mock({ '/': '<h1>Home</h1><a href="/more">More</a>' });
    const folder = folderWith({
      'out/crawl.json': '{"version":1,"transitions":[],"states":[{"snapshot":"snapshots/007.html"}]}',
      'out/snapshots/007.html': '',
      'out/snapshots/404.html': '',
    });
    const { status, stdout } = await startCrawl(folder, [
      site.url,
      '--out',
      'out',
      '--json',
      '--max-pages',
      '1',
    ]).ended;
    assert.deepEqual([status, JSON.parse(stdout).ending], [0, 'page-limit']);
    assert.deepEqual(readdirSync(path.join(folder, 'out/snapshots')), ['001.html', '404.html']);
  });

  it('keeps an earlier crawl from one that gets no further than the login page', async () => {
    const site = await mock({
      'POST /': loginForm('/'),
      '/': `<h1>Log in</h1><form method="post"><label>User name <input name="username"></label>
        <label>Password <input type="password" name="password"></label><button>Log in</button></form>`,
    });
    const folder = folderWith();
    const earlier = path.join(REPOSITORY, 'test/unit/stored/fixtures/0.1.0/crawl');
    cpSync(earlier, path.join(folder, 'out'), { recursive: true });
    const env = { CRAWLSENSE_USERNAME: 'ada', CRAWLSENSE_PASSWORD: 'not-the-password' };
    const { status, stderr } = await startCrawl(folder, [site.url, '--out', 'out'], { env }).ended;
    assert.match(stderr, /The login of the given account was refused/);
    assert.match(stderr, /no further than the login page, so the earlier one in out was kept/);
    assert.equal(status, 2);
    for (const file of ['crawl.json', 'report.html', 'snapshots/001.html', 'snapshots/010.html'])
      assert.deepEqual(readFileSync(path.join(folder, 'out', file)), readFileSync(path.join(earlier, file)));
    assert.match(readFileSync(path.join(folder, 'out/unfinished/snapshots/001.html'), 'utf8'), /Log in/);
  });

  it('says who was logged in, and takes credentials that it could not use for an error', async () => {
    const env = { CRAWLSENSE_USERNAME: ACCOUNT.username, CRAWLSENSE_PASSWORD: ACCOUNT.password };
    const closed = await mock({ '/': loginForm(), 'POST /session': '<h1>Inside</h1>' });
    const used = await startCrawl(folderWith(), [closed.url, '--max-pages', '2'], { env }).ended;
    assert.deepEqual([used.status, used.stdout.split('\n')[2]], [0, 'It was logged in as wendy77.']);
    const unused = await startCrawl(folderWith(), [(await mock()).url], { env }).ended;
    assert.equal(unused.status, 2);
    assert.match(unused.stderr, /found no login/);
  });

  it('says in one line why it cannot start', async () => {
    const site = await mock();
    site.stop();
    const folder = folderWith({
      'full/notes.txt': '',
      'own.json': '{"crawl":{"browser":"./run-me"}}',
    });
    for (const part of ['dist', 'model', 'package.json'])
      cpSync(path.join(REPOSITORY, part), path.join(folder, 'alone', part), { recursive: true });
    const { dependencies } = JSON.parse(readFileSync(path.join(REPOSITORY, 'package.json'), 'utf8'));
    for (const name of Object.keys(dependencies)) {
      const link = path.join(folder, 'alone/node_modules', name);
      mkdirSync(path.dirname(link), { recursive: true });
      symlinkSync(path.join(REPOSITORY, 'node_modules', name), link, 'junction');
    }
    const cases: [string[], RegExp, object?][] = [
      [[site.url], /ERR_CONNECTION_REFUSED/],
      [[site.url.replace('//', '//ada:hunter2@')], /^(?!.*hunter2).*CRAWLSENSE_PASSWORD/],
      [[site.url, '--out', 'full'], /not a crawl/],
      [[site.url, '--resume'], /no crawl to resume/],
      [[site.url, '--allow-origin', 'localhost:4000'], /a scheme, a host and a port/],
      [[site.url, '--storage-state', 'own.json'], /not a storage state/],
      [[site.url, '--browser', 'no-such-browser'], /no such program/],
      [[site.url, '--config', 'own.json'], /outside the project/, { env: { CRAWLSENSE_BROWSER: '' } }],
      [[site.url], /npm install playwright/, { cli: path.join(folder, 'alone/dist/cli.cjs') }],
    ];
    for (const [words, message, options] of cases) {
      const { status, stderr } = await startCrawl(folder, words, options).ended;
      assert.match(stderr, message);
      assert.deepEqual([status, stderr.split('\n').length], [2, 2]);
    }
    assert.deepEqual(readdirSync(folder).sort(), ['alone', 'full', 'own.json']);
  });
});
