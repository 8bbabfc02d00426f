import assert from 'node:assert/strict';
import { chmodSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { NodeCrawler } from '../../../src/hosts/vscode/crawl/node-crawler.js';
import { folderWith } from '../../support/cli.js';

const UNLOADABLE = 'throw new Error("Looking for it must not run it.");';

describe("finding the user's Playwright", () => {
  const { PATH } = process.env;
  const crawler = new NodeCrawler('');
  let root;
  beforeEach(() => {
    root = realpathSync(
      folderWith({
        'app/e2e/node_modules/@playwright/test/index.js': UNLOADABLE,
        'global/lib/node_modules/playwright/index.js': UNLOADABLE,
        'global/lib/node_modules/playwright/cli.js': UNLOADABLE,
        'global/bin/other': '',
      }),
    );
    process.env.PATH = path.join(root, 'global/bin');
  });
  afterEach(() => (process.env.PATH = PATH));

  it("takes a package's own before a global one, and else finds none", async () => {
    const [app, tests] = [path.join(root, 'app'), path.join(root, 'app/e2e')];
    assert.equal(await crawler.findPlaywright([app]), undefined);

    const global = path.join(root, 'global/lib/node_modules/playwright');
    chmodSync(path.join(global, 'cli.js'), 0o755);
    symlinkSync(path.join(global, 'cli.js'), path.join(root, 'global/bin/playwright'));
    assert.equal(await crawler.findPlaywright([app]), path.join(global, 'index.js'));
    assert.equal(
      await crawler.findPlaywright([app, tests]),
      path.join(tests, 'node_modules/@playwright/test/index.js'),
    );
  });
});
