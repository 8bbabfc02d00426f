// The flags of bench:faults, and one file of results for each run.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import type { App } from '../apps/app.js';
import { findApps } from '../apps/catalog.js';
import { confineToLoopback } from '../apps/loopback.js';
import { installApp } from '../apps/server.js';
import { wholeNumber } from '../crawl/crawlers/crawler.js';
import { PLANTINGS } from './planted-app.js';

export interface Options {
  seconds: number;
  product: string;
  out: string;
  /** Runs nothing, and prints the saved results. */
  saved?: boolean;
}

export const CHECKOUT = resolve(import.meta.dirname, '../..');
const RESULT_FILE = 'result.json';

export const benchCommand = (): Command =>
  new Command('npm run bench:faults --')
    .argument('[apps...]', `of ${Object.keys(PLANTINGS).join(', ')} (default: all)`)
    .option('--seconds <count>', 'the time for each crawl', wholeNumber, 300)
    .option('--product <checkout>', 'the built checkout to measure', (path) => resolve(path), CHECKOUT)
    .option(
      '--out <folder>',
      "keep each run's output and result there",
      (path) => resolve(path),
      join(CHECKOUT, 'build', 'faults'),
    )
    .option('--saved', 'run nothing, and print the results in that folder');

/** The apps to run. It returns inside a network namespace, once they and whatever `install` adds are installed. */
export async function confinedApps(command: Command, install?: () => void): Promise<App[]> {
  if (command.opts<Options>().saved) return [];
  const unknown = command.args.find((name) => !(name in PLANTINGS));
  if (unknown) command.error(`Nothing is planted in "${unknown}".`);
  const apps = await findApps(command.args.length > 0 ? command.args : Object.keys(PLANTINGS));
  await confineToLoopback(() => {
    apps.forEach(installApp);
    install?.();
  });
  // Exiting stops the app and the crawler, which a signal alone would leave running.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  return apps;
}

/** Gives `measure` the emptied folder of this run, and saves its result there. */
export async function saveRun(folder: string, measure: (folder: string) => Promise<object>): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const result = { version: 1, ...(await measure(folder)) };
  writeFileSync(join(folder, RESULT_FILE), JSON.stringify(result, null, 2));
}

export function savedRun<Result>(folder: string): Result | undefined {
  const file = join(folder, RESULT_FILE);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}
