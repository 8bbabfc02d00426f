// Crawls an app, runs the written suite twice on a fresh copy, and then breaks the copy's forms. See bench/README.md.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import type { App } from '../apps/app.js';
import { variablesFor } from '../apps/browser.js';
import { findApps } from '../apps/catalog.js';
import { confineToLoopback } from '../apps/loopback.js';
import { installApp, type RunningApp, startApp } from '../apps/server.js';
import { wholeNumber } from '../crawl/crawlers/crawler.js';
import { CRAWL_FOLDER } from '../crawl/crawlers/crawlsense.js';
import { runProgram } from '../crawl/crawlers/program.js';
import { CHECKOUT } from '../faults/command.js';
import { type PlantedApp, PLANTINGS, startPlanted } from '../faults/planted-app.js';
import { markdownTable } from '../table.js';
import { type Outcome, STATUSES, tryBreakage } from './breakages.js';
import { hasPassed, runSuite, type Setting, type TestRun } from './suite.js';

interface Options {
  maxPages: number;
  seconds: number;
  cases?: boolean;
  reuse?: boolean;
  runs: number;
  workers: number;
  grep?: string;
  breakages: boolean;
  heldOut?: boolean;
}

interface Result {
  app: string;
  /** For each test, its runs on the unchanged app. */
  tests: TestRun[][];
  breakages: (Outcome & { id: string; kind: string })[];
}

const CLI = join(CHECKOUT, 'dist/cli.cjs');
const SPECS = ['login', 'forms', 'bugs', 'screens'];

const command = new Command('npm run bench:tests --')
  .argument('[apps...]', 'folders of bench/apps (default: all that are not held out)')
  .option('--max-pages <count>', 'the limit of each crawl', wholeNumber, 5000)
  .option('--seconds <count>', 'the time for each crawl', wholeNumber, 300)
  .option('--cases', 'crawl with --cases')
  .option('--reuse', "write the suite anew from the last run's crawl, where there is one")
  .option('--runs <count>', 'how often the suite runs on the unchanged app', wholeNumber, 2)
  .option('--workers <count>', "the crawl's and the suite's workers", wholeNumber, 2)
  .option('--grep <pattern>', 'run only the tests whose file or title matches')
  .option('--no-breakages', 'break no form')
  .option('--held-out', 'also run the held-out apps')
  .parse();
const options = command.opts<Options>();
const apps = await findApps(command.args, options);
await confineToLoopback(() => apps.forEach(installApp));
// Exiting stops the app, which a signal alone would leave running.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const results: Result[] = [];
for (const app of apps) {
  // Within the checkout, the suite finds Playwright.
  const folder = join(CHECKOUT, 'build', 'tests-bench', app.name);
  await writeSuite(app, folder);
  results.push(
    options.breakages && app.name in PLANTINGS
      ? await using(await startPlanted(app), (copy) => runAndBreak({ app, copy, folder }))
      : await using(await startApp(app), (copy) => runOnly({ app, copy, folder })),
  );
}
printTests();
printBreakages();

async function writeSuite(app: App, folder: string): Promise<void> {
  const crawlsense = (...words: (string | number)[]): Promise<void> =>
    runProgram([process.execPath, CLI, ...words.map(String)], { folder, env: variablesFor(app.account) });
  if (options.reuse && existsSync(join(folder, CRAWL_FOLDER, 'tests')))
    return crawlsense('tests', CRAWL_FOLDER, '--force');

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const { maxPages, seconds, workers, cases } = options;
  const flags = ['--max-pages', maxPages, '--max-time', seconds, '--workers', workers];
  await using(await startApp(app), ({ url }) =>
    crawlsense('crawl', url + app.startPath, ...flags, ...(cases ? ['--cases'] : [])),
  );
}

async function runOnly(setting: Setting): Promise<Result> {
  return { app: setting.app.name, tests: byTest(await runRounds(setting)), breakages: [] };
}

async function runAndBreak(setting: Setting<PlantedApp>): Promise<Result> {
  const { app, copy } = setting;
  const { breakages } = PLANTINGS[app.name];
  // Without its edit and its effect, a breakage only logs the posts of its form.
  copy.plant(breakages.map(({ id, requests }) => ({ id, requests })));
  const runs = await runRounds(setting);
  const posts = copy.events();
  const result: Result = { app: app.name, tests: byTest(runs), breakages: [] };
  for (const breakage of breakages)
    result.breakages.push({ ...breakage, ...(await tryBreakage(setting, breakage, runs, posts)) });
  return result;
}

/** No data is put back between the runs, so each meets the records of those before it. */
async function runRounds(setting: Setting): Promise<TestRun[]> {
  const flags = ['--workers', String(options.workers), ...(options.grep ? ['--grep', options.grep] : [])];
  const runs: TestRun[] = [];
  for (let round = 1; round <= options.runs; round++)
    runs.push(...(await runSuite(setting, `run-${round}`, flags)));
  return runs;
}

function byTest(runs: TestRun[]): TestRun[][] {
  const places = new Set(runs.map(({ place }) => place));
  return [...places].map((wanted) => runs.filter(({ place }) => place === wanted));
}

async function using<Copy extends RunningApp, T>(copy: Copy, work: (copy: Copy) => Promise<T>): Promise<T> {
  try {
    return await work(copy);
  } finally {
    await copy.stop();
  }
}

function printTests(): void {
  const share = (tests: TestRun[][]): string =>
    `${tests.filter((runs) => runs.every(hasPassed)).length} of ${tests.length}`;
  const rows = results.map(({ app, tests }) => {
    const written = tests.filter(([{ status }]) => status !== 'skipped');
    for (const runs of written)
      for (const [round, run] of runs.entries())
        if (!hasPassed(run))
          console.log(`${app}, run ${round + 1}, ${run.place}: ${run.title}\n  ${run.error}\n`);
    return [
      app,
      ...SPECS.map((spec) => share(written.filter(([{ place }]) => place.startsWith(spec)))),
      share(written),
      String(written.filter((runs) => runs.every(({ status }) => status !== 'unexpected')).length),
      String(tests.length - written.length),
    ];
  });
  console.log(
    markdownTable(
      ['App', 'Login', 'Forms', 'Bugs', 'Screens', 'Pass each time', 'With a retry', 'Left out'],
      rows,
    ),
  );
}

function printBreakages(): void {
  const all = results.flatMap(({ app, breakages }) => breakages.map((breakage) => ({ app, ...breakage })));
  if (all.length === 0) return;
  const rows = all.map(({ app, id, kind, status, test = '' }) => [app, id, kind, status, test]);
  console.log(`\n${markdownTable(['App', 'Form', 'Breakage', 'Result', 'Test'], rows)}\n`);
  const counts = STATUSES.map(
    (wanted) => `${all.filter(({ status }) => status === wanted).length} ${wanted}`,
  );
  console.log(`Of ${all.length} breakages: ${counts.join(', ')}`);
}
