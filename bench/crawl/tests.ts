// Crawls an app, starts a fresh copy, and runs the written suite against that twice. See bench/README.md.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { Command } from 'commander';
import type { App } from '../apps/app.js';
import { browserPath } from '../apps/browser.js';
import { findApps } from '../apps/catalog.js';
import { confineToLoopback } from '../apps/loopback.js';
import { installApp, startApp } from '../apps/server.js';
import { markdownTable } from '../table.js';

interface Options {
  maxPages: string;
  seconds: string;
  workers: string;
  grep?: string;
  reuse?: boolean;
  heldOut?: boolean;
}

/** One test over all runs. */
interface Tally {
  kind: string;
  title: string;
  isLeftOut: boolean;
  failures: string[];
  /** In some run, its retry failed too. */
  staysFailed: boolean;
}

const CHECKOUT = resolve(import.meta.dirname, '../..');
const CLI = join(CHECKOUT, 'dist/cli.cjs');
const PLAYWRIGHT = join(CHECKOUT, 'node_modules/playwright/cli.js');
const RUNS = 2;
const KINDS = ['login', 'forms', 'bugs', 'screens'];
const ERROR_LINES = 4;

const command = new Command('npm run bench:tests --')
  .argument('[apps...]', 'folders of bench/apps (default: all that are not held out)')
  .option('--max-pages <count>', 'the limit of each crawl', '5000')
  .option('--seconds <count>', 'the time for each crawl', '300')
  .option('--workers <count>', "the crawl's and the suite's workers", '2')
  .option('--grep <pattern>', 'run only the tests whose file or title matches')
  .option('--reuse', "write the suite anew from the last run's crawl, where there is one")
  .option('--held-out', 'also run the held-out apps')
  .parse();
const options = command.opts<Options>();
const apps = await findApps(command.args, options);
await confineToLoopback(() => apps.forEach(installApp));
// Exiting stops the app, which a signal alone would leave running.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

const rows: string[][] = [];
for (const app of apps) {
  const tallies = await measure(app);
  for (const { kind, title, failures } of tallies)
    if (failures.length > 0) console.log(`${app.name}, ${kind}: ${title}\n${failures.join('\n')}\n`);
  const written = tallies.filter(({ isLeftOut }) => !isLeftOut);
  const byKind = KINDS.map((wanted) => share(written.filter(({ kind }) => kind === wanted)));
  rows.push([
    app.name,
    ...byKind,
    share(written),
    String(written.filter(({ staysFailed }) => !staysFailed).length),
    String(tallies.length - written.length),
  ]);
}
console.log(
  markdownTable(['App', 'Login', 'Forms', 'Bugs', 'Screens', 'Pass twice', 'With a retry', 'Left out'], rows),
);

function share(tallies: Tally[]): string {
  return `${tallies.filter(({ failures }) => failures.length === 0).length} of ${tallies.length}`;
}

async function measure(app: App): Promise<Tally[]> {
  // Within the checkout, the suite finds Playwright.
  const folder = join(CHECKOUT, 'build', 'tests-bench', app.name);
  const [crawl, suite] = [join(folder, 'crawl'), join(folder, 'crawl', 'tests')];
  if (options.reuse && existsSync(suite)) await run(app, [CLI, 'tests', crawl, '--force']);
  else {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const limits = [
      '--max-pages',
      options.maxPages,
      '--max-time',
      options.seconds,
      '--workers',
      options.workers,
    ];
    await onFreshCopy(app, (url) => run(app, [CLI, 'crawl', url + app.startPath, '--out', crawl, ...limits]));
  }
  if (!existsSync(suite)) throw new Error(`The crawl of ${app.name} wrote no suite.`);

  const tallies = new Map<string, Tally>();
  const words = [PLAYWRIGHT, 'test', '--config', suite, '--workers', options.workers, '--reporter', 'json'];
  await onFreshCopy(app, async (url) => {
    for (let round = 1; round <= RUNS; round++) {
      const output = ['--output', join(folder, `results-${round}`)];
      const json = await run(
        app,
        [...words, ...output, ...(options.grep ? ['--grep', options.grep] : [])],
        url,
      );
      writeFileSync(join(folder, `run-${round}.json`), json);
      const report: JSONReport = JSON.parse(json);
      if (report.errors.length > 0)
        throw new Error(`The suite of ${app.name} did not run: ${report.errors[0].message}`);
      for (const each of report.suites) count(each, round, tallies);
    }
  });
  return [...tallies.values()];
}

function count({ specs, suites = [] }: JSONReportSuite, round: number, tallies: Map<string, Tally>): void {
  for (const inner of suites) count(inner, round, tallies);
  for (const { id, file, title, tests } of specs) {
    const [{ status, expectedStatus, results }] = tests;
    const tally = tallies.get(id) ?? {
      kind: file.split('.')[0],
      title,
      isLeftOut: expectedStatus === 'skipped',
      failures: [],
      staysFailed: false,
    };
    tallies.set(id, tally);
    if (status === 'expected' || tally.isLeftOut) continue;
    tally.staysFailed ||= status !== 'flaky';
    const message = stripVTControlCharacters(results[0]?.error?.message ?? status);
    tally.failures.push(
      `  Run ${round}: ${message.split('\n').filter(Boolean).slice(0, ERROR_LINES).join(' ')}`,
    );
  }
}

async function onFreshCopy(app: App, work: (url: string) => Promise<unknown>): Promise<void> {
  const instance = await startApp(app);
  try {
    await work(instance.url);
  } finally {
    await instance.stop();
  }
}

/** Gives what a script printed. Its exit status says nothing here, since tests may fail. */
function run({ account }: App, words: string[], url?: string): Promise<string> {
  const env = {
    ...process.env,
    CRAWLSENSE_USERNAME: account.username,
    CRAWLSENSE_PASSWORD: account.password,
    CRAWLSENSE_BROWSER: browserPath(),
    CRAWLSENSE_URL: url,
  };
  return new Promise((done) =>
    execFile(process.execPath, words, { env, maxBuffer: Infinity }, (_, printed) => done(printed)),
  );
}
