import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { CrawlResult } from '../../../src/crawl/crawl-result.js';
import { CrawlFolder, readCrawl } from '../../../src/crawl/folder.js';
import { REPORT_START } from '../../../src/emit/reports/report-tag.js';
import { listSources } from '../../../src/hosts/library/sources.js';
import { folderWith } from '../../support/cli.js';

const ORIGIN = 'http://localhost';
const login = (state, outcome) => [{ state, kind: 'login', outcome }];

/** Saves a crawl whose snapshots hold its name. Without an ending, it is killed. */
async function crawlInto(out, name, stateCount, ending?, forms: object[] = [], account?: object) {
  const folder = await CrawlFolder.open(out);
  const result = {
    version: 1,
    url: ORIGIN,
    ending,
    states: [],
    transitions: [],
    forms,
    account,
  } as unknown as CrawlResult;
  for (let index = 0; index < stateCount; index++) {
    const snapshot = folder.nameSnapshot();
    result.states.push({ name, url: '', snapshot, depth: 0, visits: 1 });
    await folder.save(
      result,
      { version: 1, tag: 'bcdfg', steps: [], waiting: [] },
      new Map([[snapshot, name]]),
    );
  }
  return ending && folder.finish(result, () => REPORT_START + name);
}

function crawlIn(out) {
  const read = (name) => readFileSync(path.join(out, name), 'utf8');
  const snapshots = JSON.parse(read('crawl.json')).states.map(({ snapshot }) => read(snapshot));
  return [...snapshots, read('report.html').replace(REPORT_START, '')].join();
}

async function goodCrawl() {
  const out = folderWith();
  await crawlInto(out, 'good', 3, 'done', login(1, 'passed'));
  return out;
}

describe('an earlier crawl', () => {
  const shortfalls: [RegExp, number, string, object[]?][] = [
    [/login page/, 1, 'done', login(0, 'skipped')],
    [/login page/, 2, 'done', login(0, 'failed')],
    [/login page/, 2, 'done', login(1, 'failed')],
    [/login page/, 4, 'done', login(0, 'failed')],
    [/login page/, 1, 'done', login(0, 'passed')],
    [/first page/, 1, 'done'],
    [/interrupted/, 2, 'interrupted'],
    [/lost the server/, 2, 'unreachable'],
  ];

  it('is kept from one that falls short, which is saved beside it', async () => {
    const out = await goodCrawl();
    for (const [reason, stateCount, ending, forms] of shortfalls) {
      const setAside = await crawlInto(out, 'poor', stateCount, ending, forms);
      assert.match(setAside.reason, reason);
      assert.equal(crawlIn(out), 'good,good,good,good');
      assert.equal(crawlIn(setAside.folder), `${'poor,'.repeat(stateCount)}poor`);
    }
  });

  it('outlives one that is killed, and is replaced by one that ends well', async () => {
    const out = await goodCrawl();
    await crawlInto(out, 'killed', 5);
    assert.equal(crawlIn(out), 'good,good,good,good');
    assert.equal(await crawlInto(out, 'new', 2, 'done', login(0, 'passed')), undefined);
    assert.equal(crawlIn(out), 'new,new,new');
    assert.deepEqual(readdirSync(out).sort(), [
      'crawl.json',
      'previous',
      'report.html',
      'snapshots',
      'trace.json',
    ]);
    assert.deepEqual(readdirSync(path.join(out, 'snapshots')).sort(), ['001.html', '002.html']);
  });

  it('gives way to a smaller one that passed the login as it did, or that left it alone as it did', async () => {
    const stored = { status: 'logged-in', by: 'storage-state' };
    assert.equal(
      await crawlInto(await goodCrawl(), 'new', 2, 'done', login(1, 'skipped'), stored),
      undefined,
    );
    const out = folderWith();
    await crawlInto(out, 'guest', 3, 'time-limit', login(0, 'skipped'));
    assert.equal(await crawlInto(out, 'guest', 2, 'time-limit', login(0, 'skipped')), undefined);
  });

  it('is kept from one that lacks its stored session', async () => {
    const out = folderWith();
    await crawlInto(out, 'good', 3, 'done', [], { status: 'logged-in', by: 'storage-state' });
    assert.match((await crawlInto(out, 'poor', 2, 'done', login(1, 'skipped'))).reason, /login page/);
  });

  it('stays whole in previous/ until the next is replaced, and is read only when it is named', async () => {
    const out = await goodCrawl();
    const previous = path.join(out, 'previous');
    await crawlInto(out, 'short', 1, 'page-limit');
    assert.deepEqual([crawlIn(out), crawlIn(previous)], ['short,short', 'good,good,good,good']);
    assert.equal((await readCrawl(previous))?.trace?.tag, 'bcdfg');
    await crawlInto(out, 'killed', 1);
    const counts = [out, previous].map(async (folder) => (await listSources([folder], {})).files.length);
    assert.deepEqual(await Promise.all(counts), [2, 4]);
    await crawlInto(out, 'new', 2, 'done');
    assert.equal(crawlIn(previous), 'short,short');
    assert.deepEqual(readdirSync(path.join(previous, 'snapshots')), ['001.html']);
  });

  it('can be resumed if it was killed before it had written a snapshot, and then is no previous one', async () => {
    const out = await goodCrawl();
    rmSync(path.join(out, 'snapshots/003.html'));
    const folder = await CrawlFolder.open(out);
    const { result, trace, snapshots } = await folder.readToResume(ORIGIN);
    assert.deepEqual(snapshots, ['good', 'good', '']);
    await folder.save(result, trace, new Map(result.states.map(({ snapshot }) => [snapshot, 'more'])));
    await folder.finish(result, () => `${REPORT_START}more`);
    assert.deepEqual([crawlIn(out), readdirSync(out).includes('previous')], ['more,more,more,more', false]);
  });

  it('gives way to one whose report and screenshot fail, and which says so', async () => {
    const out = await goodCrawl();
    const folder = await CrawlFolder.open(out);
    const [snapshot, screenshot] = [folder.nameSnapshot(), folder.nameScreenshot()];
    const result = {
      version: 1,
      ending: 'page-limit',
      states: [{ snapshot, screenshot }],
      transitions: [],
      forms: [],
    } as unknown as CrawlResult;
    mkdirSync(path.join(out, 'unfinished', screenshot), { recursive: true });
    const files = new Map([
      [snapshot, 'new'],
      [screenshot, 'picture'],
    ]);
    const save = () => folder.save(result, { version: 1, tag: 'bcdfg', steps: [], waiting: [] }, files);
    await save();
    await save();
    await folder.finish(result, () => assert.fail('no layout'));
    assert.deepEqual([...folder.unsaved.keys()], [screenshot, 'report.html']);
    assert.equal(readFileSync(path.join(out, snapshot), 'utf8'), 'new');
    assert.deepEqual((await readCrawl(out))?.result.states, result.states);
  });

  it("leaves the user's files among its own", async () => {
    const out = await goodCrawl();
    writeFileSync(path.join(out, 'snapshots/004.html'), 'mine');
    await crawlInto(out, 'new', 4, 'done');
    assert.equal(crawlIn(out), 'new,new,new,new,new');
    assert.equal(readFileSync(path.join(out, 'snapshots/004.html'), 'utf8'), 'mine');
    writeFileSync(path.join(out, 'report.html'), 'mine');
    await assert.rejects(CrawlFolder.open(out), /report\.html: not written by a crawl/);
  });
});
