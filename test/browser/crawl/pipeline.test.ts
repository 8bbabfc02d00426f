import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { CLI, folderWith } from '../../support/cli.js';
import { crawled, links, mock, redirect, stopMocks } from './mock.js';

function run(cwd: string, ...words: string[]) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, [CLI, 'crawl', '--isolated', ...words], { cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

describe('a crawl in a pipeline', function () {
  this.timeout(240_000);
  afterEach(stopMocks);

  it('with cases, reports a crash on one and a forbidden value that is taken, and sends none to an edit', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${links('/items/new', '/items/4/edit')}`,
      '/items/new': `<h1>New item</h1><form method="post" action="/items">
        <label>Title <input name="title" required maxlength="40"></label>
        <label>Count <input name="count" type="number" min="1" max="9" step="any" value="2"></label><button>Create</button></form>`,
      'POST /items': (call) => {
        const [title, count] = [call.form.get('title')!, Number(call.form.get('count'))];
        if (isNaN(count)) return void call.response.writeHead(500).end('Sorry');
        if (!title || title.length > 40 || count < 1) return void call.response.writeHead(422).end('Invalid');
        redirect('/done')(call);
      },
      '/done': '<h1>Items</h1><p role="status">Successfully created.</p>',
      '/items/4/edit': `<h1>Edit item</h1><form method="post" action="/items/4">
        <label>Name <input name="name" required value="Teapot"></label><button>Save</button></form>`,
    });
    const { problems, forms } = await crawled(site.url, { cases: true, workers: 3, screenshots: false });
    assert.deepEqual(
      problems.map(({ kind, sent }) => [kind, sent?.field, sent?.value]),
      [
        ['server-error', 'Count', 'abc'],
        ['accepts-invalid', 'Count', '10'],
      ],
    );
    assert.equal(forms.length, 2);
    assert.deepEqual(
      site.requests.filter((line) => line.startsWith('POST /items/4')),
      ['POST /items/4 name=Teapot'],
    );
  });

  it('tries a case in every field at once, and still names the one field that the server fails on', async () => {
    const names = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot'];
    const page = (missing: string[] = []) =>
      `<h1>New item</h1><form method="post" action="/items">${names
        .map((name) => {
          const error = missing.includes(name) ? '<span class="error">This field is required.</span>' : '';
          return `<p><label for="${name}">${name}</label><input id="${name}" name="${name}" required>${error}</p>`;
        })
        .join('')}<button>Create</button></form>`;
    const site = await mock({
      '/': `<h1>Home</h1>${links('/items/new')}`,
      '/items/new': page(),
      'POST /items': (call) => {
        const missing = names.filter((name) => name !== 'delta' && !call.form.get(name));
        return missing.length > 0 ? page(missing) : void redirect('/done')(call);
      },
      '/done': '<h1>Items</h1><p role="status">Successfully created.</p>',
    });
    const { problems } = await crawled(site.url, { cases: true, screenshots: false, tests: false });
    assert.deepEqual(
      problems.map(({ kind, sent }) => [kind, sent?.field, sent?.value]),
      [['accepts-invalid', 'delta', '']],
    );
    // The form itself, three batches for 18 cases, and the one case that drew no objection.
    assert.equal(site.requests.filter((line) => line.startsWith('POST')).length, 5);
  });

  it('does not take a value for accepted that the app drops without its usual confirmation, or that differs from its repeat', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${links('/users/new')}`,
      '/users/new': `<h1>New user</h1><form method="post" action="/users"><label>Login * <input name="login"></label>
        <label>Password <input name="password" type="password"></label>
        <label>Confirm password <input name="password_confirmation" type="password"></label><button>Create</button></form>`,
      'POST /users': (call) => {
        const { login, password, password_confirmation: again } = Object.fromEntries(call.form);
        redirect(login && password === again ? '/done' : '/users')(call);
      },
      '/users': '<h1>Users</h1>',
      '/done': '<h1>Users</h1><p role="status">Successfully created.</p>',
    });
    const { problems } = await crawled(site.url, { cases: true, screenshots: false, tests: false });
    const sent = site.requests.map((line) => new URLSearchParams(line.split(' ')[2]));
    assert.ok(sent.some((form) => form.get('login') === ''));
    assert.ok(sent.some((form) => form.get('password') !== form.get('password_confirmation')));
    assert.deepEqual(problems, []);
  });

  it('fails on a bug, passes once its baseline knows it, and then fails on what has changed', async () => {
    const routes = {
      '/': `<h1>Home</h1>${links('/list', '/about', '/help')}`,
      '/list': '<h1>List</h1><script>throw new Error("old <bug>")</script>',
      '/about': '<h1>About</h1><ul><li>Us</li></ul>',
      '/help': '<h1>Help</h1><p>Ask.</p>',
      '/prices':
        '<h1>Prices</h1><table><tr><td>Tea</td></tr></table><script>Promise.reject("fresh")</script>',
    };
    const [site, cwd] = [await mock(routes), folderWith()];
    const flags = [site.url, '--out', 'out', '--baseline', 'out', '--junit', 'junit.xml', '--fail-on'];
    const junit = () => readFileSync(path.join(cwd, 'junit.xml'), 'utf8');

    const first = await run(cwd, ...flags, 'bugs');
    assert.equal(first.status, 1, first.stderr);
    assert.match(first.stdout, /^1 bug:\n {2}exception .*\/list\n/);
    assert.match(junit(), /<failure message="[^"]*old &lt;bug&gt;">[^]*2\. Follow &quot;list&quot;/);

    const traceFile = path.join(cwd, 'out', 'trace.json');
    writeFileSync(traceFile, JSON.stringify(JSON.parse(readFileSync(traceFile, 'utf8')), null, 2));
    const second = await run(cwd, ...flags, 'bug,difference');
    assert.equal(second.status, 0, second.stderr);
    assert.match(second.stdout, /^No difference from the baseline\.$/m);
    assert.match(junit(), /failures="0" skipped="1"/);

    routes['/'] = `<h1>Home</h1>${links('/list', '/prices', '/help')}`;
    routes['/list'] = '<h1>List</h1>';
    routes['/help'] += '<button type="button">Chat</button>';
    const third = await run(cwd, ...flags, 'gone', '--json');
    assert.equal(third.status, 1, third.stderr);
    const { screens, bugs } = JSON.parse(third.stdout).difference;
    assert.deepEqual(
      [...screens, ...bugs].map(({ change, url }) => `${change} ${new URL(url).pathname}`),
      ['new /prices', 'gone /about', 'changed /help', 'new /prices', 'gone /list'],
    );
    assert.match(junit(), /^<testsuites [^>]*failures="1"/m);

    const unstarted = await run(cwd, ...flags, 'bug', '--browser', 'no-such-browser');
    assert.equal(unstarted.status, 2);
    assert.throws(junit, /ENOENT/);
  });

  it('refuses a slip in its flags before it sends a request', async () => {
    const [site, cwd] = [await mock(), folderWith({ 'notes.xml': 'mine' })];
    for (const [message, ...words] of [
      ['The kinds are bug, server-error', '--fail-on', 'exeption'],
      ['needs --baseline', '--fail-on', 'gone'],
      ['nowhere holds no crawl', '--baseline', 'nowhere'],
      ['not written by a crawl', '--junit', 'notes.xml'],
    ]) {
      const { status, stderr } = await run(cwd, site.url, ...words);
      assert.deepEqual([status, stderr.includes(message)], [2, true], stderr);
    }
    assert.deepEqual(site.requests, []);
  });
});
