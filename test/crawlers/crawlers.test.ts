// Crawljax, katana and the Crawlee target, each started as its generated file says, and run to its end.
import assert from 'node:assert/strict';
import path from 'node:path';
import { confineToLoopback } from '../../bench/apps/loopback.js';
import { installCrawljax } from '../../bench/crawl/crawlers/crawljax/index.js';
import { installKatana, katanaBrowserFlags } from '../../bench/crawl/crawlers/katana.js';
import { example, judgeExample } from '../../bench/targets/arenas.js';
import { generateInto, runGenerated, type RunnableTarget } from '../../bench/targets/generated.js';
import * as shop from '../../examples/app/server.js';
import { ACCOUNT, SOURCES, startTraps, TEAM } from './traps.js';

await confineToLoopback(() => [installCrawljax(), installKatana()]);
// It points the cache elsewhere, where the confined process would then look for the crawlers.
const { folderWith } = await import('../support/cli.js');

async function run(target: RunnableTarget, sources: string[], url: string, account, more: string[] = []) {
  const folder = folderWith();
  generateInto(folder, target, sources);
  await runGenerated(target, more, { url, account, folder });
}

async function onShop(target: RunnableTarget) {
  const app = await shop.start();
  await run(target, example.sources(), app.url, shop.ACCOUNT).finally(app.close);
  return app.requests;
}

async function onTraps(target: RunnableTarget, more?: string[], account = ACCOUNT) {
  const app = await startTraps();
  await run(target, [path.join(folderWith(SOURCES), 'views')], app.url, account, more).finally(app.close);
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

    it('does so in its browser too, where it also sends a form that a script renders', async () =>
      checkTraps(await onTraps(target, ['-headless', ...katanaBrowserFlags()]), [
        '/api/notes',
        '/people',
        '/tags',
      ]));

    it('does not crawl with a login that the app refuses', () =>
      assert.rejects(
        onTraps(target, [], { ...ACCOUNT, password: 'Another-one-9' }),
        /status 2: .*refused the login/,
      ));
  });
}
