import assert from 'node:assert/strict';
import path from 'node:path';
import { TOTP } from 'otpauth';
import { folderWith } from '../../support/cli.js';
import { ACCOUNT, allTextIn, crawled, links, loginForm, mock, redirect, stopMocks } from './mock.js';
import { failures, runSuite } from './run-suite.js';

const isRight = (form: URLSearchParams) =>
  form.get('username') === ACCOUNT.username && form.get('password') === ACCOUNT.password;
const enter =
  (cookie: string, to = '/') =>
  (call) =>
    call.response.setHeader('set-cookie', `${cookie}; Path=/`) && redirect(to, 303)(call);

describe('a crawl logs in', function () {
  this.timeout(120_000);
  afterEach(stopMocks);

  it('as the given account first, again when its session ends, and signs up in a session of its own', async () => {
    const seen: string[] = [];
    let [logins, ended] = [0, ''];
    const inner = (call) => {
      ended ||= call.cookie;
      if (call.cookie === ended || !call.cookie) return redirect('/login')(call);
      seen.push(`${call.cookie.split('=')[0]} ${call.url.pathname}`);
      return `<h1>${call.url.pathname}</h1>`;
    };
    const site = await mock({
      '/': ({ cookie }) =>
        cookie.startsWith('wendy')
          ? `<h1>Desk</h1>${links('/loans', '/stock')}`
          : `<h1>Library</h1>${links('/register', '/login', '/archive')}`,
      '/login': loginForm(),
      'POST /session': (call) => (isRight(call.form) ? enter(`wendy=${++logins}`)(call) : loginForm()),
      '/register': `<h1>Register</h1><form method="post"><label>Email <input type="email" name="email"></label>
        <label>Password <input type="password" name="password"></label><label>Repeat password <input type="password" name="again"></label>
        <button>Register</button></form>`,
      'POST /register': enter('newcomer=1'),
      '/loans': inner,
      '/stock': inner,
    });
    const { account } = await crawled(site.url, { credentials: ACCOUNT });
    assert.deepEqual(seen.sort(), ['wendy /loans', 'wendy /stock']);
    assert.deepEqual(account, { status: 'logged-in', by: 'form', logins: 2, signedUp: true });
    assert.match(
      site.requests.find((request) => request.startsWith('POST'))!,
      /^POST \/session/,
    );
  });

  it('again when it is resumed, and gives its credentials to no form that merely looks like the login', async () => {
    const site = await mock({
      '/': ({ cookie }) => `<h1>Home</h1>${cookie ? links('/mail', '/stock') : links('/login')}`,
      '/login': loginForm(),
      'POST /session': enter('sid=1'),
      '/mail': `<h1>Mail server</h1><form method="post"><label>User name <input name="smtp_user"></label>
        <label>Password <input type="password" name="smtp_password"></label><button>Connect</button></form>`,
    });
    const options = { out: folderWith(), credentials: ACCOUNT };
    await crawled(site.url, { ...options, maxPages: 3 });
    site.requests.length = 0;
    await crawled(site.url, { ...options, resume: true });
    assert.deepEqual(
      site.requests
        .filter((request) => /^POST|mail|stock/.test(request))
        .map((request) => request.split(' ')[1]),
      ['/session', '/mail', '/stock'],
    );
  });

  it('with a session for each worker', async () => {
    let logins = 0;
    const held: [string, () => void][] = [];
    const meet = ({ cookie, response }) => {
      if (held.push([cookie, () => response.end()]) === 2) for (const [, answer] of held) answer();
    };
    const site = await mock({
      '/': ({ cookie }) => (cookie ? `<h1>Desk</h1>${links('/left', '/right')}` : loginForm()),
      'POST /session': (call) => enter(`sid=${++logins}`)(call),
      '/left': meet,
      '/right': meet,
    });
    await crawled(site.url, { credentials: ACCOUNT, workers: 2 });
    assert.deepEqual(held.map(([cookie]) => cookie).sort(), ['sid=1', 'sid=2']);
  });

  it('on another origin, by name, password and one-time code, behind HTTP authentication', async () => {
    const totpSecret = 'JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP';
    const step = (action: string, field: string) =>
      `<h1>Sign in</h1><form method="post" action="${action}">${field}<button>Continue</button></form>`;
    const provider = await mock({
      '/login': step('/login/name', '<label>User name <input name="username"></label>'),
      'POST /login/name': step(
        '/login/password',
        '<label>Password <input type="password" name="password"></label>',
      ),
      'POST /login/password': ({ form }) =>
        form.get('password') === ACCOUNT.password
          ? step('/login/code', '<label>Code <input name="otp" autocomplete="one-time-code"></label>')
          : '',
      'POST /login/code': (call) =>
        new TOTP({ secret: totpSecret }).validate({ token: call.form.get('otp')!, window: 2 }) === null
          ? ''
          : enter('sid=1', site.url)(call),
    });
    const site = await mock({
      '/': (call) => {
        if (call.headers.authorization !== `Basic ${btoa('gate:keeper-9')}`)
          return void call.response.writeHead(401, { 'www-authenticate': 'Basic realm="staging"' }).end();
        return call.cookie ? `<h1>Desk</h1>${links('/ledger')}` : redirect(`${provider.url}/login`)(call);
      },
    });
    const credentials = { ...ACCOUNT, totpSecret, httpUsername: 'gate', httpPassword: 'keeper-9' };
    const { account, out, tests } = await crawled(site.url, { credentials, allowOrigin: [provider.url] });
    assert.deepEqual([account.status, site.requests.includes('GET /ledger')], ['logged-in', true]);
    assert.doesNotMatch(allTextIn(out), /JBSWY3DP|keeper-9|Lantern/);
    const results = await runSuite(tests.folder, credentials, '--workers=1');
    assert.deepEqual([results.length, failures(results)], [2, []]);
  });

  it('to an app that keeps its token in memory, and stays inside it', async () => {
    const site = await mock({
      '/': `<main id="app">${loginForm('/session', 'enter(); return false')}</main><script>
        const LINKS = { '/': '${links('/notes', '/labels')}', '/notes': '${links('/notes/old')}' };
        const draw = () => fetch('/api' + location.pathname)
          .then(() => (app.innerHTML = '<h1>' + location.pathname + '</h1>' + (LINKS[location.pathname] ?? '')));
        const enter = () => fetch('/session', { method: 'POST', body: new URLSearchParams(new FormData(document.forms[0])) }).then(draw);
        onpopstate = draw;
        onclick = ({ target }) => !target.href || (history.pushState(null, '', target.href), draw(), false);
      </script>`,
    });
    const { tests } = await crawled(site.url, { credentials: ACCOUNT });
    const asked = site.requests.filter((request) => /^GET \/(?!$|api\/$)/.test(request));
    assert.deepEqual([...new Set(asked)].sort(), ['GET /api/labels', 'GET /api/notes', 'GET /api/notes/old']);
    assert.equal(site.requests.filter((request) => request.startsWith('POST')).length, 1);
    const results = await runSuite(tests.folder, ACCOUNT, '--workers=1', '--grep=old');
    assert.deepEqual(
      results.map(([, outcome]) => outcome),
      ['ok'],
    );
  });

  it('by a stored session, which stays out of its files, and says so where that is not accepted', async () => {
    const site = await mock({
      '/': ({ cookie }) =>
        cookie === 'sid=kept-for-later-4711' ? `<h1>Desk</h1><p>${cookie}</p>` : loginForm(),
    });
    const stored = (value: string) => {
      const cookies = [{ name: 'sid', value, domain: '127.0.0.1', path: '/', expires: -1 }];
      return {
        storageState: path.join(folderWith({ 'state.json': JSON.stringify({ cookies }) }), 'state.json'),
      };
    };
    const { names, account, out, tests } = await crawled(site.url, stored('kept-for-later-4711'));
    assert.deepEqual([names, account.by], [['Desk'], 'storage-state']);
    assert.doesNotMatch(allTextIn(out), /4711/);
    assert.deepEqual(await runSuite(tests.folder, stored('kept-for-later-4711')), [['shows Desk', 'ok']]);
    await assert.rejects(crawled(site.url, stored('stale')), /stored session was not accepted/);
  });
});
