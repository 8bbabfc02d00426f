import assert from 'node:assert/strict';
import path from 'node:path';
import { PageReader } from '../../../src/analysis/states/page-reader.js';
import { differenceOf } from '../../../src/crawl/baseline/difference.js';
import type { CrawlResult } from '../../../src/crawl/crawl-result.js';
import { readWithSnapshots, type SavedCrawl } from '../../../src/crawl/folder.js';
import { checksOf } from '../../../src/crawl/gate.js';
import { linkTo } from '../../../src/crawl/trace.js';
import { renderJunit } from '../../../src/emit/reports/junit.js';

interface Page {
  links?: string[];
  bug?: string;
  status?: number;
  form?: { fields: string[]; outcome?: string; errors?: string[] };
}

/** A crawl of a site that ends after `limit` pages, in an order that `seed` chooses. */
function crawlOf(site: Record<string, Page>, { seed = 1, limit = Infinity, tag = 'bcdfg' } = {}): SavedCrawl {
  const origin = `http://localhost:${3000 + seed}`;
  const result = {
    url: origin,
    account: { status: 'none' },
    states: [],
    forms: [],
    problems: [],
    writes: [],
    avoided: [],
  };
  const steps = [];
  const waiting: { to: string; from?: number }[] = [{ to: '/' }];
  const seen = new Set(['/']);
  while (waiting.length > 0 && result.states.length < limit) {
    seed = (seed * 48271) % 2147483647;
    const [{ to, from }] = waiting.splice(seed % waiting.length, 1);
    const [{ links = [], bug, status = 200, form }, url] = [site[to], origin + to];
    const state = result.states.push({ name: to, url }) - 1;
    const page = { role: 'guest', url, state, status, isAddressable: true };
    const step = steps.push({ ...page, action: linkTo(url, 1, to), from }) - 1;
    if (bug) result.problems.push({ kind: 'exception', cause: bug, reason: bug, what: url, step });
    if (form) {
      const marks = { url, fields: form.fields.map((name) => ({ name })) };
      const index =
        result.forms.push({ state, caption: `Add ${to}`, outcome: 'passed', errors: [], ...form, marks }) - 1;
      steps.push({
        ...page,
        action: { kind: 'form', caption: 'Add', key: form.fields.join() },
        from: step,
        form: index,
      });
    }
    for (const link of links) if (seen.size < seen.add(link).size) waiting.push({ to: link, from: step });
  }
  result.untried = waiting.map(({ to }) => ({ what: origin + to }));
  return {
    folder: '',
    result,
    trace: { version: 1, tag, steps, waiting: [] },
    snapshots: result.states.map(() => '<h1>Page</h1>'),
  };
}

const SITE: Record<string, Page> = {
  '/': { links: ['/shop', '/blog', '/help'] },
  '/shop': { links: ['/cart', '/help'], form: { fields: ['item', 'count', 'note'] } },
  '/cart': { links: ['/pay'], bug: 'no total' },
  '/pay': { form: { fields: ['card'] } },
  '/blog': { links: ['/tags'] },
  '/tags': { bug: 'no tags' },
  '/help': {},
};

async function compared(before: SavedCrawl, now: SavedCrawl) {
  const difference = differenceOf({ ...before, since: 'baseline' }, now, await PageReader.ignoring());
  const lines = (['screens', 'forms', 'bugs'] as const).flatMap((of) =>
    difference[of].map(({ change, what }) => `${change} ${what}`),
  );
  return { difference, lines: lines.sort() };
}

describe('the difference from a baseline', () => {
  it('is empty for an unchanged app, in whatever order and however far the two crawls went', async () => {
    let uncompared = 0;
    for (let seed = 1; seed <= 100; seed++) {
      const { lines, difference } = await compared(
        crawlOf(SITE, { seed, limit: 1 + (seed % 7) }),
        crawlOf(SITE, { seed: 7 * seed, limit: 1 + (seed % 5), tag: 'xzwvt' }),
      );
      assert.deepEqual(lines, [], `seed ${seed}`);
      uncompared += difference.uncompared;
    }
    assert.ok(uncompared > 100);
  });

  it('has all that lay behind a link that is gone, and all behind a new one', async () => {
    const smaller = crawlOf({ ...SITE, '/shop': { ...SITE['/shop'], links: ['/help'] } });
    const lost = ['/cart', '/pay', 'Add /pay', 'no total'];
    assert.deepEqual(
      (await compared(crawlOf(SITE), smaller)).lines,
      lost.map((what) => `gone ${what}`),
    );
    assert.deepEqual(
      (await compared(smaller, crawlOf(SITE))).lines,
      lost.map((what) => `new ${what}`),
    );
  });

  it('has a page that is missing or fails now, and a form that has another field or is refused', async () => {
    const { lines, difference } = await compared(
      crawlOf(SITE),
      crawlOf({
        ...SITE,
        '/help': { status: 404 },
        '/tags': { ...SITE['/tags'], status: 500 },
        '/shop': { ...SITE['/shop'], form: { fields: ['item', 'count', 'size'] } },
        '/pay': { form: { fields: ['card'], outcome: 'failed', errors: ['Token is invalid'] } },
      }),
    );
    assert.deepEqual(lines, ['changed /tags', 'changed Add /pay', 'changed Add /shop', 'gone /help']);
    assert.deepEqual(difference.forms.map(({ detail }) => detail).sort(), [
      'gained field "size"; lost field "note"',
      'it is now refused: Token is invalid',
    ]);
  });

  it("leaves out the earlier crawl's records, and a value that it has taken", async () => {
    const used = {
      ...SITE,
      '/blog': { links: ['/tags', '/hello-bcdfg'] },
      '/hello-bcdfg': {},
      '/pay': { form: { fields: ['card'], outcome: 'failed', errors: ['Card is already taken'] } },
    };
    assert.deepEqual((await compared(crawlOf(SITE), crawlOf(used, { tag: 'xzwvt' }))).lines, []);
  });

  it('takes a crawl of the first release, which has no trace', async () => {
    const released = await readWithSnapshots(
      path.join(import.meta.dirname, '../stored/fixtures/0.1.0/crawl'),
    );
    const { lines, difference } = await compared(released, released);
    assert.deepEqual([released.trace, lines, difference.uncompared], [undefined, [], 0]);
    assert.ok((await compared(released, crawlOf({ '/': {} }))).difference.uncompared > 0);
  });
});

describe('--fail-on', () => {
  it('excuses a known bug only by a baseline that was named, and XML gets only what it can hold', async () => {
    const crawl = crawlOf({ ...SITE, '/help': { bug: 'fresh \0<' } });
    const { difference } = await compared(crawlOf(SITE), crawl);
    const failures = (since, kind) =>
      checksOf({ ...crawl.result, difference: { ...difference, since } }, [kind]).filter(
        ({ verdict }) => verdict === 'failed',
      );
    assert.deepEqual(
      [
        failures('baseline', 'bug'),
        failures('last-crawl', 'exception'),
        failures('last-crawl', 'broken-link'),
      ].map(({ length }) => length),
      [1, 3, 0],
    );
    const xml = renderJunit(
      crawl.result as CrawlResult,
      failures('baseline', 'difference'),
      crawl.trace!,
      'out',
    );
    assert.match(xml, /name="exception fresh &#xfffd;&lt;"><failure/);
  });
});

describe('--junit', () => {
  const junitOf = ({ result, trace }: SavedCrawl) =>
    renderJunit(result, checksOf(result, ['bug']), trace!, 'out');

  it("names a form's test without the keys of records, so that it is the same in each crawl", () => {
    const site = (page: string) => ({ '/': { links: [page] }, [page]: { form: { fields: ['note'] } } });
    for (const page of ['/orders/17/notes', '/orders/tea-bcdfg/notes', '/#/orders/17/notes'])
      assert.match(junitOf(crawlOf(site(page))), /&quot; on \/orders\/#\/notes">/);
  });

  it("says to log in where a bug's steps start in the account's session", () => {
    const crawl = crawlOf({ '/': { bug: 'no menu' } });
    crawl.trace!.steps[0].role = 'account';
    assert.match(junitOf(crawl), /\n1\. Log in\n2\. Open http/);
  });
});
