import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DEFAULT_THRESHOLD } from '../../../src/analysis/states/options.js';
import { Random } from '../../../src/engine/index.js';
import { scorePairs } from '../../../src/analysis/evaluation/states.js';
import { PageIndex } from '../../../src/hosts/library/page-index.js';
import { PageReader } from '../../../src/analysis/states/page-reader.js';
import { BUILT_IN_JUDGE } from '../../../src/analysis/states/judge.js';
import { StateIndex } from '../../../src/analysis/states/state-index.js';
import { folderWith } from '../../support/cli.js';
import { login, STAFF, table } from './pairs.js';

describe('the state index', () => {
  it('says whether a page is new, and which state is nearest', async () => {
    const index = await PageIndex.create();
    assert.deepEqual(index.add(STAFF, 'staff'), { state: 0, isNew: true, nearest: undefined });
    index.add(login(), 'login');
    const failed = index.add(login('<p class="error">No</p>'), 'failed');
    assert.deepEqual([failed.state, failed.isNew, failed.nearest?.name], [2, true, 'login']);
    const more = index.add(table('Cy'), 'more');
    assert.deepEqual([more.state, more.isNew, more.nearest?.verdict], [0, false, 'near-duplicate']);
    assert.equal(index.nearest(login())?.verdict, 'same');
    assert.deepEqual(index.states, [['staff', 'more'], ['login'], ['failed']]);
  });

  it('finds among hundreds of states the match that trying them all finds', async () => {
    const random = new Random(3);
    const word = (count: number) =>
      `w${[...random.below(count).toString(5)].map((digit) => 'aeiou'[Number(digit)]).join('k')}`;
    // Few names in many combinations: no mark is rare, which is the hard case for a shortlist.
    const page = () =>
      `<h1>Form</h1><input name="a-${word(8)}"><input name="b-${word(8)}"><input name="c-${word(6)}"><p class="${word(3)}">${word(500)}`;
    const reader = await PageReader.ignoring();
    const index = new StateIndex();
    const { corpus } = index;
    for (let count = 0; count < 600; count++) {
      const signature = reader.signature(page());
      const weighed = corpus.weigh(signature);
      const all = index.states.map(
        (_, state) => BUILT_IN_JUDGE.judge(weighed, corpus.weighFirst(state)).similarity,
      );
      assert.equal(index.add(signature, '').isNew, Math.max(0, ...all) < DEFAULT_THRESHOLD);
    }
    assert.ok(index.size > 256 && index.size < 500, `${index.size} states`);
  });

  it('learns what is layout, and what is data, and keeps that through a save', async () => {
    const file = path.join(folderWith(), 'index.json');
    const screen = (name: string, extra = '') =>
      `<div class="shell"><p class="motto">Tools for all</p><form><input name="${name}"></form>${extra}</div>`;
    const banner = '<div id="offer" class="offer"><h3>Spring sale</h3><button>Dismiss</button></div>';
    const index = await PageIndex.create();
    const similarity = (own: PageIndex) => own.nearest(screen('first', banner))!.similarity;
    index.add(screen('first'));
    const unlearned = similarity(index);
    for (const name of 'abcdefgh') index.add(screen(name, banner));
    assert.ok(similarity(index) > unlearned, `${similarity(index)} after ${unlearned}`);
    await index.save(file);
    assert.equal(similarity(await PageIndex.load(file)), similarity(index));
  });

  it('weighs a mark less once it has varied within a state', async () => {
    const reader = await PageReader.ignoring();
    const [plain, noted] = [STAFF, `${STAFF}<p id="note">Saved</p>`].map((html) => reader.signature(html));
    const index = new StateIndex();
    for (const page of [plain, noted]) index.add(page, '');
    const { keys, weights } = index.corpus.weigh(noted);
    keys.forEach((key, at) => assert.equal(weights[at] < 0.5, !plain.keys.includes(key)));
  });

  it('goes by the address, given as a name or as an option', async () => {
    const index = await PageIndex.create();
    const page = (name: string) => table(name).replace('Staff', 'Acme');
    index.add(page('Ann'), 'https://shop.test/projects/7/members');
    assert.equal(index.nearest(page('Bo'))?.verdict, 'near-duplicate');
    assert.equal(
      index.nearest(page('Bo'), { url: 'https://shop.test/projects/8/members?page=2' })?.verdict,
      'near-duplicate',
    );
    assert.equal(index.add(page('Bo'), 'https://shop.test/admin/watchers').isNew, true);
    assert.equal(index.add(page('Cy'), 'route', { url: 'https://shop.test/#/admin/watchers' }).state, 1);
  });

  it('goes on after saving and loading, with its own settings', async () => {
    const file = path.join(folderWith(), 'index.json');
    const index = await PageIndex.create({ threshold: 1, ignore: ['.ad'] });
    index.add(STAFF, 'a');
    await index.save(file);
    const loaded = await PageIndex.load(file);
    loaded.add(`${STAFF}<p class="ad">Buy</p>`, 'b');
    loaded.add(table('Cy'), 'c');
    await loaded.save(file);
    assert.deepEqual((await PageIndex.load(file)).states, [['a', 'b'], ['c']]);
  });

  it('neither loads nor overwrites a damaged, newer or unrelated file', async () => {
    const file = path.join(folderWith(), 'index.json');
    const index = await PageIndex.create();
    index.add(STAFF, 'staff');
    await index.save(file);
    const saved = readFileSync(file, 'utf8');
    for (const [text, message] of [
      [saved.slice(0, -9), /damaged/],
      [saved.replace('staff', 'stuff'), /damaged/],
      [saved.replace(/"version":\d+/, '"version":99'), /format 99/],
      ['null', /not a state index/],
    ] as const) {
      writeFileSync(file, text);
      await assert.rejects(PageIndex.load(file), message);
      await assert.rejects(index.save(file), message);
      assert.equal(readFileSync(file, 'utf8'), text);
    }
  });
});

describe('scoring states', () => {
  it('counts pairs', () => {
    assert.deepEqual(scorePairs([['a', 'a', 'b'], ['b'], ['c']]), {
      precision: 1 / 3,
      recall: 1 / 2,
      f: 2 / 5,
    });
    assert.deepEqual(scorePairs([['a'], ['b']]), { precision: 1, recall: 1, f: 1 });
  });
});
