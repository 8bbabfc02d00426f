import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stepsTo } from '../../../src/crawl/trace.js';
import { folderWith } from '../../support/cli.js';
import { crawled, links, mock, stopMocks } from './mock.js';

const answer =
  (status: number, body = '', type = 'text/html') =>
  ({ response }) =>
    void response.writeHead(status, { 'content-type': type }).end(body);

const listed = (problems) =>
  problems.map(({ kind, what }) => `${kind} ${new URL(what).pathname}`).sort() as string[];

describe("a crawl's bugs", function () {
  this.timeout(180_000);
  afterEach(stopMocks);

  it('has each kind once for each cause, with its shortest way, request and screenshot', async () => {
    const order = `<h1>Order</h1><script>throw new Error('no total for ' + location.href + ' at ' + Date.now())</script>`;
    const site = await mock({
      '/': `<h1>Home</h1>${links('/orders/1', '/orders/2', '/promise', '/feed', '/gallery', '/gone', '/soft', '/legacy', '/graph', '/crash', '/debug', '/early')}`,
      '/early': '<h1>Early</h1><script src="/one.js"></script><script src="/two.js"></script>',
      '/one.js': answer(200, 'whenReady(1)', 'text/javascript'),
      '/two.js': answer(200, 'whenReady(2)', 'text/javascript'),
      '/orders/1': order,
      '/orders/2': order,
      '/promise': `<h1>Promise</h1><button onclick="console.error('%cno %s', 'color: red', 'theme')">Look</button>
        <script>Promise.reject(new Error('no quota'))</script>`,
      '/feed': `<h1>Feed</h1><script>fetch('/items').then((answer) => { console.error('got', answer.status); return answer.json() })</script>`,
      '/items': answer(500, 'Sorry'),
      '/gallery': `<h1>Gallery</h1><iframe src="http://video.invalid/"></iframe><iframe sandbox srcdoc="Ad"></iframe>
        <iframe loading="lazy" style="position: absolute; top: 9000px" src="/soft"></iframe><img src="/img/a.svg"><img src="/img/b.svg"><script src="/lib.js"></script><script>lib.start()</script>`,
      '/img/a.svg': answer(200, '<svg xmlns="http://www.w3.org/2000/svg"/>', 'image/svg+xml'),
      '/img/b.svg': answer(404),
      '/lib.js': answer(404),
      '/gone': answer(404, '<h1>Gone</h1>'),
      '/soft': '<h1>Oops, page not found</h1>',
      '/legacy':
        '<h1>Legacy</h1><b>Warning</b>: Undefined variable $x in <b>/app/legacy.php</b> on line <b>7</b>',
      '/debug': '<b>Fatal error</b>: Out of memory in <b>/app/debug.php</b> on line <b>9</b>',
      '/graph': `<h1>Graph</h1><script>fetch('/graphql', { method: 'POST', body: '{"query":"{ me }"}' })</script>`,
      'POST /graphql': answer(
        200,
        '{"errors":[{"message":"boom","extensions":{"code":"INTERNAL_SERVER_ERROR"}}]}',
      ),
      '/crash': answer(
        500,
        '<pre>Traceback (most recent call last):\n File "a.py", line 1\nKeyError: 7</pre>',
      ),
    });
    const { problems, trace, states, out } = await crawled(site.url);
    assert.deepEqual(listed(problems), [
      'broken-link /gone',
      'broken-link /soft',
      'console-error /promise',
      'error-page /debug',
      'error-page /legacy',
      'exception /early',
      'exception /orders/1',
      'failed-load /img/b.svg',
      'failed-load /lib.js',
      'rejection /promise',
      'server-error /crash',
      'server-error /graphql',
      'server-error /items',
    ]);
    const bug = (text: string) => problems.find(({ what, reason }) => (what + reason).includes(text))!;
    assert.equal(bug('/orders').count, 2);
    assert.equal(bug('/crash').reason, 'the server answered 500: KeyError: 7');
    assert.deepEqual(bug('/items').request, { method: 'GET', url: `${site.url}/items`, status: 500 });
    assert.equal(bug('/items').also?.length, 2);
    assert.deepEqual(
      stepsTo(trace.steps, bug('no theme').step).map(({ action }) => action.caption),
      ['', 'promise', 'Look'],
    );
    const pictures = new Set([...states, ...problems].map(({ screenshot }) => screenshot!));
    for (const name of pictures) assert.equal(readFileSync(path.join(out, name)).readUInt16BE(), 0xffd8);
    assert.equal(readdirSync(path.join(out, 'screenshots')).length, pictures.size);
  });

  it('leaves out what the crawl has caused, and right refusals, but no bug beside them', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${links('/held', '/refused', '/foreign', '/worker', '/admin', '/wanted', '/ticket', '/logs', '/closer', '/styled')}
        <button onclick="window.open('/picker')">Pick</button>`,
      '/held': `<h1>Held</h1><script>fetch('/items/1', { method: 'DELETE' }).catch(() => null).then((answer) => answer.ok)</script>`,
      '/refused': `<h1>Refused</h1><script>fetch('/me').then(({ status }) => { throw new Error('HTTP error ' + status) }); fetch('/notes/9')</script>`,
      '/me': answer(401),
      '/notes/9': answer(404, '{"message":"No such note"}', 'application/json'),
      '/foreign': `<h1>Foreign</h1><script src="http://cdn.invalid/chart.js"></script><script>new Chart()</script>
        <script>fetch('http://stats.invalid/hit'); setTimeout(() => showTotal())</script>`,
      '/worker': `<h1>Worker</h1><script>navigator.serviceWorker.register('/sw.js').then((worker) => worker.scope)</script>`,
      '/picker': '<h1>Picker</h1><script>window.opener.document.title</script>',
      '/closer': '<h1>Closer</h1><script>const main = window.opener;\nmain.focus()</script>',
      '/styled': `<h1>Styled</h1><script src="/styles.js"></script><script>document.querySelector('table').click()</script>`,
      '/styles.js': answer(
        200,
        'getComputedStyle.call(window.opener ?? window, document.body)',
        'text/javascript',
      ),
      '/admin': answer(403, '<h1>Forbidden</h1><pre>Error: Forbidden\n at deny (/app/auth.js:3:9)</pre>'),
      '/wanted': answer(404, '<h1>Wanted</h1>This page does not exist. You can create it.'),
      '/ticket': `<h1>Internal server error on login</h1><div class="description">Warning: Division by zero in /app/a.php on line 3</div>`,
      '/logs': `<h1>Logs</h1>${links('/')}<p>Warning: Division by zero in /app/a.php on line 3</p>`,
      '/guessed': answer(404),
    });
    const { problems } = await crawled(site.url, { seeds: ['/guessed'], screenshots: false });
    assert.deepEqual(listed(problems), ['exception /foreign', 'exception /styled']);
    assert.match(problems[0].reason, /showTotal is not defined/);
    assert.ok(site.requests.includes('GET /guessed'));
  });

  it('has what a page throws a while after its load, also where that page is like another', async () => {
    const page = (script = '') => `<h1>Report</h1>${links('/')}<script>${script}</script>`;
    const site = await mock({
      '/': `<h1>Home</h1>${links('/reports/1', '/reports/2', '/about')}`,
      '/reports/1': page(),
      '/reports/2': page('setTimeout(() => drawChart(), 1500)'),
    });
    const { problems, trace } = await crawled(site.url, { screenshots: false, tests: false });
    assert.deepEqual(listed(problems), ['exception /reports/2']);
    assert.equal(trace.steps[problems[0].step!].url, `${site.url}/reports/2`);
  });

  it('leaves out a server error that comes only beside another visit, and keeps one that comes alone', async () => {
    let running = 0;
    const clashes: string[] = [];
    const locking = ({ url, response }) => {
      const isLocked = ++running > 1;
      if (isLocked) clashes.push(url.pathname);
      setTimeout(() => {
        running--;
        answer(isLocked ? 500 : 200, `<h1>${isLocked ? 'Locked' : url.pathname}</h1>`)({ response });
      }, 1500);
    };
    const site = await mock({
      '/': `<h1>Home</h1>${links('/orders', '/stock', '/people', '/crash')}`,
      '/orders': locking,
      '/stock': locking,
      '/people': locking,
      '/crash': answer(500),
    });
    const { problems } = await crawled(site.url, { workers: 3, screenshots: false, tests: false });
    assert.notDeepEqual(clashes, []);
    assert.deepEqual(listed(problems), ['server-error /crash']);
  });

  it('are kept where neither screenshots nor the report nor the tests can be written', async () => {
    const site = await mock({ '/': '<h1>Home</h1><script>start()</script>' });
    const out = folderWith();
    const onState = () => {
      for (const name of ['screenshots', 'tests', 'report.html']) writeFileSync(path.join(out, name), 'mine');
    };
    const { unsaved = [] } = await crawled(site.url, { out, onState });
    assert.deepEqual(
      new Set(unsaved.map(({ what }) => what.split('/')[0])),
      new Set(['screenshots', 'report.html', 'tests']),
    );
    const saved = readFileSync(path.join(out, 'crawl.json'), 'utf8');
    assert.deepEqual(listed(JSON.parse(saved).problems), ['exception /']);
    assert.doesNotMatch(saved, /\.jpg/);
  });

  it('takes a page that is still loading when its time is up for a slow one, and no bug', async () => {
    const site = await mock({
      '/': `<h1>Home</h1>${links('/heavy')}`,
      '/heavy': ({ response }) => {
        // It never ends, and names another script every moment.
        response.setHeader('content-type', 'text/html');
        const timer = setInterval(
          () => response.write(`<script src="/part?${performance.now()}"></script>`),
          100,
        );
        response.on('close', () => clearInterval(timer));
      },
      '/part': answer(200, '', 'text/javascript'),
    });
    const { problems, untried } = await crawled(site.url, { pageTimeout: 8 });
    assert.deepEqual(
      [problems, untried.map(({ reason }) => reason)],
      [[], ['it took more than 8 s, and was still loading']],
    );
  });

  it('takes screenshots that do not depend on a secret, and leaves the window as it was', async () => {
    const pictureWith = async (key: string, word: string) => {
      const site = await mock({
        '/': `<body style="font: 30px monospace"><h1>Keys</h1><p style="color: red !important">${word} ${key} is yours.</p>
          <input disabled name="api_key" value="${key.slice(0, 9)}"><div id="host"></div><iframe srcdoc="<tt>${key}</tt>"></iframe>
          <button onclick="fetch('/size?' + [innerWidth, resizes])">Look</button>
          <script>host.attachShadow({ mode: 'open' }).append('${key}'); let resizes = 0; onresize = () => resizes++</script>`,
      });
      const { states, out } = await crawled(site.url);
      assert.ok(site.requests.includes('GET /size?1400,0'), site.requests.join());
      return readFileSync(path.join(out, states[0].screenshot!));
    };
    const first = await pictureWith('a8Kf3Zq9Lm2Xw7Rt5Yb1Nc4V', 'Key');
    assert.ok(first.equals(await pictureWith('Q2w9E4r7T1y8U3i6O5p0A9sD', 'Key')));
    assert.ok(!first.equals(await pictureWith('a8Kf3Zq9Lm2Xw7Rt5Yb1Nc4V', 'Pin')));
  });
});
