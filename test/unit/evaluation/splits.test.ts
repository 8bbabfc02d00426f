import assert from 'node:assert/strict';
import fc from 'fast-check';
import { answerHeldOut, randomSplits, siteFolds } from '../../../src/analysis/evaluation/splits.js';
import type { LabelledSet } from '../../../src/analysis/evaluation/labelled-set.js';

/** A page for each entry. Splits read nothing of a form but its site and page. */
const setOf = (sites: (string | number)[], name = 'set') =>
  ({
    name,
    strays: [],
    forms: sites.map((site, page) => ({ site: String(site), page: String(page) })),
  }) as unknown as LabelledSet;
const hundred = setOf(Array.from({ length: 100 }, (_, site) => site));
const siteLists = fc.array(fc.nat(12), { maxLength: 40 }).map((sites) => [0, 1, 2, ...sites]);

describe('splits by site', () => {
  it('hold each site out in exactly one fold', () => {
    const property = fc.property(siteLists, fc.nat(), (sites, seed) => {
      const folds = siteFolds([setOf(sites)], 3, seed);
      assert.ok(folds.every(({ size }) => size > 0));
      assert.deepEqual(folds.flatMap((fold) => [...fold]).sort(), [...new Set(sites.map(String))].sort());
    });
    fc.assert(property, { seed: 1 });
  });

  it('leave a site on each side, whatever the share', () => {
    const property = fc.property(siteLists, fc.integer({ min: 1, max: 99 }), (sites, percent) =>
      randomSplits([setOf(sites)], percent / 100, 3, 1).every(
        ({ size }) => size > 0 && size < new Set(sites).size,
      ),
    );
    fc.assert(property, { seed: 1 });
  });

  it('train on the share of the pages, and hold all sites out equally often', () => {
    const splits = randomSplits([hundred], 0.7, 10, 1);
    assert.deepEqual(new Set(splits.map(({ size }) => size)), new Set([30]));
    assert.ok(hundred.forms.every(({ site }) => splits.filter((split) => split.has(site)).length === 3));
  });

  it('depend on the seed, and not on the order of the pages', () => {
    const reversed = { ...hundred, forms: hundred.forms.toReversed() };
    assert.deepEqual(randomSplits([reversed], 0.5, 2, 1), randomSplits([hundred], 0.5, 2, 1));
    assert.notDeepEqual(randomSplits([hundred], 0.5, 2, 2), randomSplits([hundred], 0.5, 2, 1));
  });

  it('keep a held-out site out of the further sets too', () => {
    const data = { sets: [setOf(['a', 'b'])], further: [setOf(['a', 'c'], 'more')] };
    const heldOut = answerHeldOut(data, new Set('a'), (training) => () => training.map(({ site }) => site));
    assert.deepEqual(heldOut, [{ set: 'set', labelled: data.sets[0].forms[0], answer: ['b', 'c'] }]);
  });
});
