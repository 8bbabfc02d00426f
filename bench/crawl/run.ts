// Gives each crawler the same login and time on a fresh copy of each app. See bench/README.md.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { findApps } from '../apps/catalog.js';
import { confineToLoopback } from '../apps/loopback.js';
import { installApp } from '../apps/server.js';
import { findCrawlers } from './crawlers/catalog.js';
import { type Crawler, wholeNumber } from './crawlers/crawler.js';
import { plotCoverage } from './plot.js';
import { describeTrial, describeTrials } from './report.js';
import { type CrawlableApp, type Trial, tryCrawler } from './trial.js';

interface Options {
  crawler?: string[];
  seconds: number;
  maxPages?: number;
  product: string;
  heldOut?: boolean;
  json: string;
  plot: string;
  with?: string[];
  keep?: string;
}

const CHECKOUT = resolve(import.meta.dirname, '../..');

const collect = (list: string, earlier: string[] = []): string[] => [...earlier, ...list.split(',')];

const command = new Command('npm run bench:crawl --')
  .argument('[apps...]', 'folders of bench/apps (default: all that are not held out)')
  .option('--crawler <names>', 'only these crawlers, with commas between (default: all)', collect)
  .option('--seconds <count>', 'the time for each crawl', wholeNumber, 300)
  .option(
    '--max-pages <count>',
    "limit Crawlsense's visits, for counts that a busy machine does not change",
    wholeNumber,
  )
  .option('--held-out', 'also run the held-out apps')
  .option('--product <checkout>', 'the built checkout to measure', CHECKOUT)
  .option('--json <file>', 'write the results there', join(CHECKOUT, 'build', 'crawl-bench.json'))
  .option('--plot <file>', 'plot coverage over time there', join(CHECKOUT, 'build', 'crawl-bench.svg'))
  .option(
    '--with <files>',
    'add the results of earlier runs, and repeat only the crawlers that are named',
    collect,
  )
  .option('--keep <folder>', "keep each crawler's output there")
  .parse();
const options = command.opts<Options>();

const crawlers = findCrawlers(options.crawler, resolve(options.product), options.maxPages);
const found = await findApps(command.args, options);
const apps = found.filter((app): app is CrawlableApp => app.storage !== undefined);
const trials = new Map(
  (options.with ?? []).flatMap(earlierTrials).map((trial) => [`${trial.app}-${trial.crawler}`, trial]),
);

await confineToLoopback(() => {
  apps.forEach(installApp);
  crawlers.forEach(install);
});
// Exiting stops the app and the crawler, which a signal alone would leave running.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

for (const { name } of found.filter(({ storage }) => !storage))
  console.log(`${name} is left out: its description has no storage.`);
/** What the bench itself could not do. These crawls are in no total, and the run fails. */
const faults: string[] = [];
for (const app of apps) for (const crawler of crawlers) await measure(app, crawler);

save();
console.log(`\n${describeTrials([...trials.values()])}\n\nResults: ${options.json}\nPlot: ${options.plot}`);
if (faults.length > 0) console.error(`\nNot measured:\n${faults.join('\n')}`);
process.exit(faults.length > 0 ? 1 : 0);

function earlierTrials(file: string): Trial[] {
  const earlier: { seconds: number; trials: Trial[] } = JSON.parse(readFileSync(file, 'utf8'));
  if (earlier.seconds !== options.seconds)
    command.error(
      `The crawls in ${file} had ${earlier.seconds} s, and these would have ${options.seconds} s.`,
    );
  return earlier.trials;
}

/** A crawler that cannot be installed is named, and the others still run. */
function install(crawler: Crawler): void {
  try {
    crawler.install?.();
  } catch (error) {
    console.error(`${crawler.name} could not be installed: ${(error as Error).message}`);
  }
}

async function measure(app: CrawlableApp, crawler: Crawler): Promise<void> {
  const name = `${app.name}-${crawler.name}`;
  if (trials.has(name) && !options.crawler) return;
  trials.delete(name);
  const parent = resolve(options.keep ?? tmpdir());
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, `${name}-`));
  try {
    const trial = await tryCrawler(crawler, app, options.seconds, folder);
    trials.set(name, trial);
    console.log(describeTrial(trial));
    // A whole run takes hours, so each result is kept at once.
    save();
  } catch (error) {
    faults.push(`${app.name}, ${crawler.name}`);
    console.error(`${app.name}, ${crawler.name} could not be measured: ${(error as Error).message}`);
  } finally {
    if (!options.keep) rmSync(folder, { recursive: true, force: true });
  }
}

function save(): void {
  const results = { version: 1, seconds: options.seconds, trials: [...trials.values()], faults };
  for (const file of [options.json, options.plot]) mkdirSync(dirname(file), { recursive: true });
  writeFileSync(options.json, JSON.stringify(results, null, 2));
  writeFileSync(options.plot, plotCoverage(results.trials));
}
