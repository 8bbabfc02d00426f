// Saving the Playwright suite of a crawl. Files that the user has edited or made are never replaced unasked.
import { createRequire } from 'node:module';
import path from 'node:path';
import { type BrowserOptions, findBrowser } from '../../crawl/browser.js';
import type { CrawlResult, WrittenTests } from '../../crawl/crawl-result.js';
import { readCrawl } from '../../crawl/folder.js';
import { DEFAULT_FOLDER, type ExplorerOptions } from '../../crawl/options.js';
import { suiteOf, TEST_FILES } from '../../emit/suite/suite.js';
import { MANIFEST_FILE } from '../../emit/targets/manifest.js';
import type { Generated } from '../../emit/targets/ownership.js';
import { type GeneratedFile, SHIPPED_FOLDER, TARGETS } from '../../emit/targets/target.js';
import { readShipped } from '../../workspace/node/shipped-files.js';
import { messageOf } from '../../workspace/problem.js';
import { saveOutput } from '../library/output-folder.js';

export interface TestOptions {
  /** The folder to write to. By default `tests` in the crawl's. */
  out?: string;
  /** Replaces files that were edited, or that Crawlsense did not write. */
  force?: boolean;
  /** The browser for the suite's configuration. By default the one on the PATH, or else Playwright's own. */
  browser?: string;
}

const TESTS_FOLDER = 'tests';
/** What the manifest of generated files lists them under. */
const TARGET = 'crawl';

/** Writes the suite of the crawl in a folder. */
export async function writeTests(crawlFolder: string, options: TestOptions = {}): Promise<WrittenTests> {
  const { out: folder = path.join(crawlFolder, TESTS_FOLDER), force } = options;
  const { result, trace } = (await readCrawl(crawlFolder)) ?? {};
  if (!result || !trace)
    throw new Error(`${crawlFolder} holds no crawl${result ? ' with a trace: crawl again' : ''}`);
  const { setUp, tests, ...counts } = suiteOf(result, trace, {
    playwright: playwrightFor(folder),
    browser: browserFor(options.browser),
  });
  const shipped = await Promise.all(
    TARGETS.playwright.ships.map(async (name) => ({
      path: name,
      text: (await readShipped(`${SHIPPED_FOLDER}/${name}`)).toString(),
    })),
  );
  const generated = (files: GeneratedFile[]): Generated => ({
    target: TARGET,
    files,
    read: [],
    used: [],
    hasForms: true,
  });
  const all = [...setUp, ...tests, ...shipped];
  // An edited test that this suite lacks still needs the files beside it.
  const dropped = TEST_FILES.filter((name) => !all.some((file) => file.path === name)).map((name) => ({
    path: name,
    text: '',
  }));
  const found = force ? [] : await saveOutput(generated([...all, ...dropped]), folder, { check: true });
  const theirs = found
    .filter(({ state }) => state === 'edited' || state === 'foreign')
    .map((file) => file.path);
  // An edited test may call any function of the suite as it was, so nothing is written then.
  const isWritten = theirs.every((name) => setUp.some((file) => file.path === name));
  if (isWritten)
    await saveOutput(generated(all.filter((file) => !theirs.includes(file.path))), folder, { force });
  return { folder, ...counts, kept: theirs, isWritten };
}

/** A crawl that has just been saved, with its tests. One that fell short of the earlier crawl leaves that one's. */
export async function withTests(
  result: CrawlResult,
  { out = DEFAULT_FOLDER, tests, browser }: ExplorerOptions & BrowserOptions,
): Promise<CrawlResult> {
  if (tests === false || result.setAside || result.states.length === 0) return result;
  try {
    return { ...result, tests: await writeTests(out, { out: tests, browser }) };
  } catch (error) {
    const note = { what: tests ?? TESTS_FOLDER, reason: messageOf(error) };
    return { ...result, unsaved: [...(result.unsaved ?? []), note] };
  }
}

/** A crawl needs only `playwright`, which has the test runner too. */
function playwrightFor(folder: string): string {
  const { resolve } = createRequire(path.resolve(folder, MANIFEST_FILE));
  const isInstalled = (name: string): boolean => {
    try {
      return Boolean(resolve(name));
    } catch {
      return false;
    }
  };
  return ['@playwright/test', 'playwright/test'].find(isInstalled) ?? '@playwright/test';
}

function browserFor(named = ''): string | undefined {
  try {
    return findBrowser(named);
  } catch {
    return undefined;
  }
}
