// Runs the Playwright suite that a crawl wrote.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import type { App, Instance } from '../apps/app.js';
import { variablesFor } from '../apps/browser.js';
import { CRAWL_FOLDER } from '../crawl/crawlers/crawlsense.js';
import { runProgram } from '../crawl/crawlers/program.js';
import { CHECKOUT } from '../faults/command.js';

/** A running copy of an app, and the folder that holds its crawl and the reports of its runs. */
export interface Setting<Copy = Instance> {
  app: App;
  copy: Copy;
  folder: string;
}

/** One test in one run of the suite. */
export interface TestRun {
  title: string;
  /** `file:line`, by which Playwright runs it alone. */
  place: string;
  /** `flaky`: only its retry passed. `skipped`: the suite lists it as `test.fixme`. */
  status: 'expected' | 'unexpected' | 'flaky' | 'skipped';
  /** The time and the error of its first try. */
  start: number;
  end: number;
  error?: string;
}

const PLAYWRIGHT = join(CHECKOUT, 'node_modules/playwright/cli.js');
const SOME_FAILED = 1;
const ERROR_LINES = 4;

export const hasPassed = ({ status }: TestRun): boolean => status === 'expected';

/** Playwright's report and screenshots stay in a folder with the run's `name`. */
export async function runSuite(
  { app, copy, folder }: Setting,
  name: string,
  flags: string[],
): Promise<TestRun[]> {
  const output = join(folder, name);
  const report = join(output, 'report.json');
  rmSync(output, { recursive: true, force: true });
  mkdirSync(output);
  const places = ['--config', join(folder, CRAWL_FOLDER, 'tests'), '--output', join(output, 'results')];
  await runProgram([process.execPath, PLAYWRIGHT, 'test', ...places, '--reporter', 'json,list', ...flags], {
    folder: output,
    env: { ...variablesFor(app.account), CRAWLSENSE_URL: copy.url, PLAYWRIGHT_JSON_OUTPUT_FILE: report },
    findingStatus: SOME_FAILED,
  });
  const { suites, errors }: JSONReport = JSON.parse(readFileSync(report, 'utf8'));
  const runs = suites.flatMap(runsIn);
  if (runs.length === 0) throw new Error(`The suite of ${app.name} did not run: ${errors[0]?.message}`);
  return runs;
}

function runsIn({ specs, suites = [] }: JSONReportSuite): TestRun[] {
  const own = specs.map(({ title, file, line, tests: [{ status, expectedStatus, results }] }): TestRun => {
    const first = results.at(0);
    const start = Date.parse(first?.startTime ?? '');
    const message = first?.error?.message;
    // A test that was to run, and did not, has failed.
    const wasCutOff = status === 'skipped' && expectedStatus !== 'skipped';
    return {
      title,
      place: `${file}:${line}`,
      status: wasCutOff ? 'unexpected' : status,
      start,
      end: start + (first?.duration ?? 0),
      error: message && stripVTControlCharacters(message).split(/\n+/, ERROR_LINES).join(' '),
    };
  });
  return [...own, ...suites.flatMap(runsIn)];
}
