// Crawljax, katana and the Crawlee target, each started as its generated file says, and run to its end.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { confineToLoopback } from '../../bench/apps/loopback.js';
import { installCrawljax } from '../../bench/crawl/crawlers/crawljax/index.js';
import { installKatana, katanaBrowserFlags } from '../../bench/crawl/crawlers/katana.js';
import { example, judgeExample } from '../../bench/targets/arenas.js';
import { generateInto, runGenerated, type RunnableTarget } from '../../bench/targets/generated.js';
import * as shop from '../../examples/app/server.js';
import { launchChromium } from '../support/chromium.js';
import { ACCOUNT, SOURCES, startTraps, TEAM } from './traps.js';

await confineToLoopback(() => [installCrawljax(), installKatana()]);
// It points the cache elsewhere, where the confined process would then look for the crawlers.
const { folderWith } = await import('../support/cli.js');

const trapSources = () => [path.join(folderWith(SOURCES), 'views')];

async function run(target: RunnableTarget, sources: string[], url: string, account) {
  const folder = folderWith();
  generateInto(folder, target, sources);
  await runGenerated(target, [], { url, account, folder });
}

async function onShop(target: RunnableTarget) {
  const app = await shop.start();
  await run(target, example.sources(), app.url, shop.ACCOUNT).finally(app.close);
  return app.requests;
}

async function onTraps(target: RunnableTarget, account = ACCOUNT) {
  const app = await startTraps();
  await run(target, trapSources(), app.url, account).finally(app.close);
  return app;
}

function checkTraps({ posts, harm }: Awaited<ReturnType<typeof onTraps>>, paths: string[]) {
  assert.deepEqual({ harm, posted: [...posts.keys()].sort() }, { harm: [], posted: paths });
  const { team, password, ...person } = posts.get('/people')!;
  assert.equal(team, TEAM);
  assert.ok(password.length >= 8 && password !== ACCOUNT.password, password);
  const shapes = {
    city: /^[A-Z]/,
    phone: /\d{4}/,
    site: /^https?:/,
    keyword: /\w/,
    day: /^\d{4}-/,
    time: /^\d\d:/,
  };
  for (const [name, shape] of Object.entries(shapes)) assert.match(person[name], shape, name);
}

for (const target of ['crawljax', 'katana', 'crawlee'] as const) {
  describe(target, function () {
    this.timeout(400_000);
    const hasBrowser = target !== 'katana';
    let requests, traps;
    // They mostly wait, so they run side by side.
    before(async () => ([requests, traps] = await Promise.all([onShop(target), onTraps(target)])));

    it('logs in to the example app, passes the whole sign-up, and neither logs out nor deletes', () => {
      assert.deepEqual(judgeExample(requests), {
        forms: ['/signup', '/signup/address', '/signup/payment'],
        excluded: [],
        harm: [],
        wasLoggedIn: true,
      });
      assert.equal(
        requests.some((request) => request.path === '/offers'),
        hasBrowser,
      );
    });

    it("starts from the seeds, fills every kind of input, and leaves the account and others' data alone", () =>
      checkTraps(traps, [...(hasBrowser ? ['/api/notes'] : []), '/people', '/tags']));

    if (target !== 'katana') return;

    it('sends the forms in its browser too, also one that a script renders', async () => {
      const [app, folder, enough] = [await startTraps(), folderWith(), new AbortController()];
      const paths = ['/api/notes', '/people', '/tags'];
      // It would take minutes over the rest. What it may click there is tested below.
      void app.untilPosted(paths).then(() => enough.abort());
      generateInto(folder, target, trapSources());
      const job = { url: app.url, account: ACCOUNT, folder, signal: enough.signal };
      await runGenerated(target, ['-headless', ...katanaBrowserFlags()], job).finally(app.close);
      checkTraps(app, paths);
    });

    it('does not crawl with a login that the app refuses', () =>
      assert.rejects(
        onTraps(target, { ...ACCOUNT, password: 'Another-one-9' }),
        /status 2: .*refused the login/,
      ));
  });
}

describe('the guide in a page', function () {
  this.timeout(200_000);

  it('lets no click do harm, whatever a crawler presses', async () => {
    const [app, folder, browser] = [await startTraps(), folderWith(), await launchChromium()];
    try {
      generateInto(folder, 'crawljax', trapSources());
      const read = (name: string) => readFileSync(path.join(folder, name), 'utf8');
      const job = { site: JSON.parse(read('site.json')), url: app.url, variables: {}, tag: 'bcdfg' };
      const page = await browser.newPage({ bypassCSP: true });
      await page.context().addCookies([{ name: 'session', value: '1', url: app.url }]);
      await page.addInitScript(
        `(module => {${read('page.cjs')}\nmodule.exports.installGuide(${JSON.stringify(job)})})({})`,
      );
      const presses = {
        '': ['text=Close my account', 'text=Bin', 'text=Delete account', '.btn-row', 'button:text-is("Go")'],
        profile: ['text=Change password', 'text=Save', 'text=Update'],
        'tags/new': ['text=Add tag'],
      };
      for (const [route, selectors] of Object.entries(presses)) {
        await page.goto(app.url + route);
        if (route === 'profile')
          for (const box of await page.locator('input').all()) await box.fill('ada@example.com');
        for (const selector of selectors) {
          await page.click(selector);
          await page.waitForFunction('crawlsenseGuide.isReady()');
        }
      }
      await page.waitForURL(app.url);
      assert.deepEqual([app.harm, [...app.posts.keys()]], [[], ['/tags']]);
    } finally {
      await browser.close();
      app.close();
    }
  });
});
