import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { SELF_CONTAINED } from '../../../scripts/packing.js';
import { FAKER_LANGUAGES, loadFaker } from '../../../src/analysis/values/fakers.js';
import { makePerson } from '../../../src/analysis/values/person.js';
import { folderWith } from '../../support/cli.js';

describe('the locales of a self-contained bundle', () => {
  it("give the people that faker's whole locales give", async function () {
    this.timeout(120_000);
    const outfile = path.join(folderWith(), 'fakers.cjs');
    const entryPoints = ['src/analysis/values/fakers.ts'];
    await build({ entryPoints, outfile, bundle: true, format: 'cjs', plugins: SELF_CONTAINED });
    const packed = createRequire(import.meta.url)(outfile);
    assert.equal(packed.FAKER_LANGUAGES, undefined, 'the bundle has the packed locales');

    for (const language of ['en', 'fi', ...FAKER_LANGUAGES]) {
      const [lean, whole] = [await packed.loadFaker(language), await loadFaker(language)];
      for (let seed = 0; seed < 100; seed++)
        assert.deepEqual(makePerson(lean, seed), makePerson(whole, seed), `${language}, seed ${seed}`);
    }
  });
});
