import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseForms, parseHtml } from '../../src/read/html/parse.js';
import { dataFolder } from '../support/data.js';
import { assertReadAlike } from '../support/unread.js';

describe('real pages that are read for their forms', () => {
  for (const set of ['formasaurus', 'firefox']) {
    it(`have the forms and the tree of a full reading: ${set}`, () => {
      const folder = dataFolder('forms', set, 'pages');
      for (const name of readdirSync(folder)) {
        const html = readFileSync(path.join(folder, name), 'utf8');
        assertReadAlike(parseForms(html), parseHtml(html), name);
      }
    }).timeout(600_000);
  }
});
