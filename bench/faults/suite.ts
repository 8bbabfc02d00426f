// Runs the Playwright suite that a crawl wrote.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { App, Instance } from '../apps/app.js';
import { browserPath } from '../apps/browser.js';
import { CRAWL_FOLDER } from '../crawl/crawlers/crawlsense.js';
import { runProgram } from '../crawl/crawlers/program.js';

export interface TestRun {
  title: string;
  /** `file:line`, by which Playwright runs it alone. */
  place: string;
  hasPassed: boolean;
  start: number;
  error?: string;
}

const SOME_FAILED = 1;

/** On the seeded data, and one test at a time, so that the app's log tells which test sent what. The result is in order, without skipped tests. */
export async function runSuite(
  app: App,
  instance: Instance,
  crawlFolder: string,
  flags: string[] = [],
): Promise<TestRun[]> {
  const report = join(crawlFolder, 'playwright.json');
  const playwright = join(crawlFolder, 'node_modules', '@playwright', 'test', 'cli.js');
  const env = {
    CRAWLSENSE_URL: instance.url,
    CRAWLSENSE_USERNAME: app.account.username,
    CRAWLSENSE_PASSWORD: app.account.password,
    CRAWLSENSE_BROWSER: browserPath(),
    PLAYWRIGHT_JSON_OUTPUT_FILE: report,
  };
  rmSync(report, { force: true });
  await app.reset?.(instance);
  await runProgram(
    [
      process.execPath,
      playwright,
      'test',
      '--workers',
      '1',
      '--retries',
      '0',
      '--reporter',
      'json',
      ...flags,
    ],
    {
      folder: join(crawlFolder, CRAWL_FOLDER, 'tests'),
      env,
      findingStatus: SOME_FAILED,
    },
  );
  const { suites, errors }: JSONReport = JSON.parse(readFileSync(report, 'utf8'));
  const runs = suites.flatMap(runsIn);
  if (runs.length === 0) throw new Error(`No test was run: ${errors[0]?.message}`);
  return runs.sort((a, b) => a.start - b.start);
}

function runsIn({ specs, suites = [] }: JSONReportSuite): TestRun[] {
  const own = specs.flatMap(({ title, file, line, tests: [{ results }] }) => {
    const result = results.at(-1);
    if (!result || result.status === 'skipped') return [];

    return {
      title,
      place: `${file}:${line}`,
      hasPassed: result.status === 'passed',
      start: Date.parse(result.startTime),
      error: result.error?.message,
    };
  });
  return [...own, ...suites.flatMap(runsIn)];
}
