import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { ACCOUNT, start } from '../../../examples/app/server.js';
import { chromiumPath, LOOPBACK_ONLY } from '../../support/chromium.js';
import { Explorer, loadCrawlee, ONE_VISITOR } from '../../../src/hosts/crawlee/index.js';
import { states } from '../../../src/hosts/library/states.js';
import { decodeSource } from '../../../src/read/decode.js';
import { folderWith } from '../../support/cli.js';
import { crawled, links, mock, redirect, stopMocks } from './mock.js';

describe('a crawl', function () {
  this.timeout(120_000);
  afterEach(stopMocks);

  it('passes the forms of the example app, reaches each screen once, and ends', async () => {
    const app = await start();
    const result = await crawled(app.url, { credentials: ACCOUNT }).finally(app.close);
    assert.deepEqual(result.states.map(({ url }) => new URL(url).pathname).sort(), [
      '/',
      '/account',
      '/calendar',
      '/login',
      '/offers',
      '/orders',
      '/products',
      '/signup',
      '/signup/address',
      '/signup/done',
      '/signup/payment',
    ]);
    assert.deepEqual(
      result.forms.map(({ outcome }) => outcome),
      ['passed', 'passed', 'passed', 'passed'],
    );
    assert.deepEqual([result.ending, result.problems], ['done', []]);
    assert.ok(result.visits <= 25, `${result.visits} visits`);
    assert.ok(!app.requests.some(({ path }) => /logout|delete/.test(path)));
    const grouped = await states([result.out]);
    assert.deepEqual([grouped.problems, grouped.states.flatMap(({ files }) => files).length], [[], 11]);
  });

  it('reports the forms that it cannot pass in the words of the page, whatever its charset', async () => {
    const form = (action: string, script = '') =>
      `<form method="post" action="${action}" onsubmit="${script}"><label>Code <input name="${action.slice(1)}"></label><button>Send</button></form>`;
    const site = await mock({
      '/': `<h1>Vouchers</h1>${form('/marked')}${form('/plain')}${form('/alerted', "alert('Invalid voucher'); return false")}`,
      'POST /marked': ({ response }) =>
        response
          .setHeader('content-type', 'text/html')
          .end(
            Buffer.from(
              '<meta charset="windows-1252"><p class="error">Ung\xfcltig: 5 \x80 &lt;b&gt;</p>',
              'latin1',
            ),
          ),
      'POST /plain': `<p>The code is wrong.</p>${form('/plain')}`,
    });
    const { forms, states, out } = await crawled(site.url);
    assert.deepEqual(forms.flatMap(({ errors }) => errors).sort(), [
      'Invalid voucher',
      'The code is wrong.',
      'Ungültig: 5 € <b>',
    ]);
    assert.match(decodeSource(readFileSync(path.join(out, states[1].snapshot))), /Ungültig: 5 €/);
    assert.match(readFileSync(path.join(out, 'report.html'), 'utf8'), /<blockquote>Ungültig: 5 € &lt;b&gt;</);
  });

  it('finds its way back to states that have no address, and keeps session storage', async () => {
    const site = await mock({
      '/': `<h1>Board</h1><button id="add">New card</button><script>
        sessionStorage.token = 'yes';
        add.onclick = () => document.body.insertAdjacentHTML('beforeend', '<div role="dialog"><h2>Card</h2><button id="more">Options</button></div>');
        addEventListener('click', ({ target }) => {
          if (target.id === 'more') target.outerHTML = '<label>Colour <input type="color"></label><a href="/labels">Labels</a>';
        });
        </script>`,
      '/labels': `<script>document.write(sessionStorage.token ? '<h1>Labels</h1>' : '<h1>Who are you?</h1>')</script>`,
    });
    const { names, ending } = await crawled(site.url, { maxPages: 12 });
    assert.deepEqual(
      [names, ending],
      [['Board', 'Board · Card', 'Board · Card · color field "colour"', 'Labels'], 'done'],
    );
  });

  it('goes on after hanging pages, dialogs and downloads', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${links('/silent', '/spinning', '/file', '/dialogs', '/text', '/sandboxed')}`,
      '/silent': () => undefined,
      '/text': ({ response }) => response.setHeader('content-type', 'text/plain').end('data'),
      '/sandboxed': ({ response }) =>
        response.setHeader('content-security-policy', 'sandbox') && '<h1>Sandboxed</h1>',
      '/spinning': '<script>for (;;);</script>',
      '/file': ({ response }) => response.setHeader('content-disposition', 'attachment').end('data'),
      '/dialogs':
        '<h1>Dialogs</h1><script>alert(1); prompt(2); onbeforeunload = (event) => event.preventDefault()</script>',
    });
    const { names, problems, ending } = await crawled(site.url, { pageTimeout: 10 });
    assert.deepEqual([names, ending], [['Home', 'Dialogs', 'Sandboxed'], 'done']);
    assert.deepEqual(
      problems.map(({ what, reason }) => `${new URL(what).pathname}: ${reason}`),
      ['/silent: it took more than 10 s', '/spinning: it took more than 10 s'],
    );
  });

  it('keeps what it has when the server dies', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${[...'abcdef'].map((name) => `<a href="/${name}">${name}</a>`).join(' ')}`,
    });
    const { names, ending, out } = await crawled(site.url, { onState: site.stop });
    assert.deepEqual([names, ending], [['Home'], 'unreachable']);
    assert.match(readFileSync(path.join(out, 'report.html'), 'utf8'), /The server stopped answering/);
  });

  it('finds hover menus, bare and delegated listeners, and what comes late', async () => {
    const site = await mock({
      '/': `<style>.sub { display: none } li:hover .sub { display: block }</style><h1>Desk</h1>
        <ul><li>Styled<div class="sub"><a href="/styled">One</a><button onclick="fetch('/button')">Two</button></div></li></ul>
        <p id="menu">Scripted</p><div id="bare">Bare</div><section><b class="row">Delegated</b></section>${links('/late')}
        <script>
          menu.addEventListener('mouseenter', () => menu.insertAdjacentHTML('afterend', '<a href="/scripted">Three</a>'), { once: true });
          bare.addEventListener('click', () => setTimeout(() => fetch('/bare'), 400));
          document.addEventListener('click', (event) => event.target.closest('.row') && fetch('/delegated'));
        </script>`,
      '/late': `<p id="wait">Loading…</p><script>
        setTimeout(() => fetch('/slow').then(() => (wait.outerHTML = '<h1>Late</h1>${links('/after')}')), 1200)</script>`,
      '/slow': ({ response }) => void setTimeout(() => response.end(), 3500),
    });
    const { trace } = await crawled(site.url);
    for (const path of ['/styled', '/button', '/scripted', '/bare', '/delegated', '/after'])
      assert.ok(site.requests.includes(`GET ${path}`), path);
    const { locator, from } = trace.steps.find(({ action }) => action.caption === 'Two')!;
    assert.deepEqual(
      [locator?.role, locator?.name, trace.steps[from!].action.kind],
      ['button', 'Two', 'hover'],
    );
  });

  it('fills what a search requires, takes no empty result for a refusal, and hovers over no button', async () => {
    const site = await mock({
      '/': `<h1>Desk</h1><button onmouseenter="0" onclick="0">Bold</button><form action="/found" role="search">
        <input type="search" name="q" aria-label="Search"><select name="in" required multiple aria-label="In"><option>Posts</option></select>
        <button>Search</button></form>`,
      '/found': '<h1>Results</h1><div class="alert alert-danger" role="alert">Nothing was found.</div>',
    });
    const { forms, trace } = await crawled(site.url);
    assert.ok(site.requests.some((request) => /^GET \/found\?q=\w+&in=Posts$/.test(request)));
    assert.deepEqual(
      forms.map(({ outcome }) => outcome),
      ['unknown'],
    );
    assert.deepEqual(
      trace.steps.filter(({ action }) => action.caption === 'Bold').map(({ action }) => action.kind),
      ['click'],
    );
  });

  it("takes no link in the page's menu for the button of loose fields", async () => {
    const site = await mock({
      '/': `<nav><a class="btn btn-primary" href="/me">Ada</a></nav><h1>Rows</h1>
        <div><label><input type="checkbox" name="row"> One</label></div>`,
    });
    assert.deepEqual((await crawled(site.url)).forms, []);
  });

  it('sends a form that suggests a name on a page that only creates, but not one of a record called so', async () => {
    const form = (action: string) =>
      `<form method="post" action="${action}"><label>Name <input name="name" value="Default"></label>
        <label><input type="checkbox" name="open"> Public</label><button>Save</button></form>`;
    const site = await mock({
      '/': `<h1>Lists</h1>${links('/lists/create', '/lists/new-year', '/wiki/new/edit')}`,
      '/lists/create': `<h1>Create a list</h1>${form('/lists/create')}`,
      '/lists/new-year': `<h1>New year</h1>${form('/lists/new-year')}`,
      '/wiki/new/edit': `<h1>New</h1>${form('/wiki/new/edit')}`,
    });
    await crawled(site.url);
    const posts = site.requests.filter((line) => line.startsWith('POST'));
    assert.match(posts.join(), /^POST \/lists\/create name=Default\W[a-z]{7}$/);
  });

  it('creates a record, goes on into it and edits it, and keeps the cache meanwhile', async () => {
    const towns = ['Old Town'];
    const form = (name: string, button: string) =>
      `<form method="post"><label>Name <input name="name" value="${name}"></label><button>${button}</button></form>`;
    const page = (body: string) => `<script src="/app.js"></script>${body}`;
    const town = (id: number) => ({
      [`/towns/${id}`]: () => page(`<h1>${towns[id]}</h1><a href="/towns/${id}/edit">Edit</a>`),
      [`/towns/${id}/edit`]: () => page(`<h1>Edit town</h1>${form(towns[id], 'Save')}`),
      [`POST /towns/${id}/edit`]: (call) =>
        (towns[id] = call.form.get('name')) && redirect(`/towns/${id}`)(call),
    });
    const site = await mock({
      '/': page(`<h1>Towns</h1>${links('/towns/0', '/towns/new')}`),
      '/app.js': ({ response }) => response.writeHead(200, { 'cache-control': 'max-age=600' }).end(),
      '/towns/new': page(`<h1>New town</h1>${form('', 'Create')}`),
      'POST /towns/new': (call) => redirect(`/towns/${towns.push(call.form.get('name')!) - 1}`)(call),
      ...town(0),
      ...town(1),
    });
    const { writes, forms, trace } = await crawled(site.url);
    assert.deepEqual(
      writes.slice(0, 2).map(({ url, permit, status }) => [new URL(url).pathname, permit, status]),
      [
        ['/towns/new', 'create', 302],
        ['/towns/1/edit', 'edit', 302],
      ],
    );
    const [created] = forms[trace.steps[writes[0].step!].form!].fields;
    assert.deepEqual(towns, ['Old Town', created.value + trace.tag[0]]);
    assert.equal(site.requests.filter((request) => request === 'GET /app.js').length, 1);
  });

  it('sends a form whose only field is named like the search box of an earlier page', async () => {
    const box = '<label>Name <input name="name"></label>';
    const site = await mock({
      '/': `<h1>Piers</h1><form role="search">${box}<button>Search</button></form>${links('/piers/new')}`,
      '/piers/new': `<h1>New pier</h1><form action="/piers" method="post">${box}<button>Save</button></form>`,
      'POST /piers': redirect('/'),
    });
    await crawled(site.url);
    assert.ok(site.requests.some((request) => request.startsWith('POST /piers')));
  });

  it('keeps to its globs, starts from its seeds, lists what it has not tried, and resumes', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${links('/shop/one', '/shop/two', '/shop/private/keys', '/blog')}<script>fetch('/shop/private/data')</script>`,
    });
    const options = {
      out: folderWith(),
      include: ['/shop/**'],
      exclude: ['private/**'],
      seeds: ['/unlinked'],
    };
    const first = await crawled(site.url, { ...options, maxPages: 3 });
    assert.deepEqual(
      first.untried.map(({ what, reason }) => `${new URL(what).pathname} ${reason}`),
      ['/blog is not included', '/shop/two the crawl ended first'],
    );
    assert.deepEqual(site.requests.splice(0), ['GET /', 'GET /unlinked', 'GET /shop/one']);
    const second = await crawled(site.url, { ...options, resume: true });
    assert.deepEqual(site.requests, ['GET /', 'GET /shop/two']);
    assert.deepEqual(
      [second.ending, second.visits, second.untried.length, second.setAside],
      ['done', 5, 1, undefined],
    );
    assert.deepEqual(second.trace.steps.slice(0, 3), first.trace.steps);
  });

  it('reports exceptions and failed requests, and stops where the server answers 502', async () => {
    let isDown = false;
    const fail =
      (status: number) =>
      ({ response }) =>
        void response.writeHead(status).end('Sorry');
    const site = await mock({
      '/': (call) =>
        isDown
          ? fail(502)(call)
          : `<h1>Home</h1>${links('/gone', '/down', '/more')}<script>fetch('/data'); missing()</script>`,
      '/data': fail(500),
      '/gone': fail(404),
      '/down': (call) => {
        isDown = true;
        fail(502)(call);
      },
    });
    const { problems, ending, untried } = await crawled(site.url);
    assert.deepEqual(
      problems.map(({ kind, step }) => `${kind} ${step}`),
      ['server-error 0', 'exception 0', 'broken-link 1'],
    );
    assert.deepEqual([ending, untried.length], ['unreachable', 2]);
  });

  it('shares its work among two Playwright servers', async () => {
    const launch = (name: string) =>
      chromium.launchServer({
        host: '127.0.0.1',
        executablePath: chromiumPath(),
        args: [...LOOPBACK_ONLY, `--user-agent=${name}`],
      });
    const servers = await Promise.all(['first', 'second'].map(launch));
    const held: (() => void)[] = [];
    const agents: string[] = [];
    // Neither page is answered until both are asked for.
    const meet = ({ headers, response }) => {
      agents.push(headers['user-agent']);
      held.push(() =>
        response
          .setHeader('content-type', 'text/html')
          .end("<script>fetch('/harm', { method: 'POST' })</script>"),
      );
      if (held.length === 2) for (const answer of held) answer();
    };
    const site = await mock({
      '/': `<h1>Home</h1>${links('/left', '/right')}`,
      '/left': meet,
      '/right': meet,
    });
    const connect = servers.map((server) => server.wsEndpoint());
    await crawled(site.url, { connect, workers: 2 }).finally(() =>
      Promise.all(servers.map((server) => server.close())),
    );
    assert.deepEqual(agents.sort(), ['first', 'second']);
    assert.deepEqual(site.requests.sort(), ['GET /', 'GET /left', 'GET /right']);
  });

  it("runs as the handler of a user's own crawler, within its limits", async () => {
    const site = await mock({
      '/': '<h1>One</h1><a href="/two">Two</a>',
      '/two': '<h1>Two</h1><a href="/three">Three</a>',
    });
    const { Configuration, Log, LogLevel, PlaywrightCrawler } = await loadCrawlee();
    const explorer = await Explorer.open(site.url, { out: folderWith(), maxDepth: 1 });
    const launchOptions = { executablePath: chromiumPath(), args: [...LOOPBACK_ONLY, '--no-proxy-server'] };
    const crawler = new PlaywrightCrawler(
      {
        ...ONE_VISITOR,
        requestHandler: explorer.handler,
        launchContext: { launchOptions },
        log: new Log({ level: LogLevel.OFF }),
      },
      new Configuration({ persistStorage: false, purgeOnStart: false }),
    );
    await crawler.run([explorer.start]);
    assert.deepEqual(
      (await explorer.save()).states.map(({ name }) => name),
      ['One', 'Two'],
    );
    assert.deepEqual(site.requests, ['GET /', 'GET /two']);
  });

  it('walks the markup of a large app first, by the rules for links, and then visits what fails', async () => {
    const names = Array.from('abcdefghijklmnopqrstuv', (letter) => `/${letter}${letter}x`);
    const page = (inner: string) => `<h1>Section</h1>${links('/')}${inner}`;
    const site = await mock({
      '/': `<h1>Home</h1>${links(...names)}`,
      ...Object.fromEntries(names.map((name) => [name, page('')])),
      '/bbx':
        page(`${links('/deep/down', '/private/notes', '/logout', '/items/4/delete', '/away/hop', '/x?_nonce=a1b2c3d4')}
        <a href="/items/4" data-method="put">Keep</a>`),
      '/away/hop': redirect('/logout'),
      '/ffx': ({ response }) => response.writeHead(500).end(),
    });
    const stop = new AbortController();
    const { trace } = await crawled(site.url, {
      exclude: ['/private/**'],
      signal: stop.signal,
      onProgress: ({ visits }) => visits === 2 && stop.abort(),
    });
    const beyond = site.requests.filter((request) => !/^GET \/(?:\w\wx)?$/.test(request));
    assert.deepEqual(beyond.sort(), ['GET /away/hop', 'GET /deep/down']);
    assert.deepEqual(
      trace.steps.map(({ url }) => new URL(url).pathname),
      ['/', '/ffx'],
    );
  });
});
