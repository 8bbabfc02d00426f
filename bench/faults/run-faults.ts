// Plants faults in a fresh copy of each app, and counts those that each crawler reports. See bench/README.md.
import { join } from 'node:path';
import { Option } from 'commander';
import type { App } from '../apps/app.js';
import { jobFor, WIND_UP_TIME } from '../crawl/trial.js';
import { markdownTable } from '../table.js';
import { benchCommand, confinedApps, type Options, savedRun, saveRun } from './command.js';
import { type Finder, finders, isAbout } from './finders.js';
import { type PlantedApp, PLANTINGS, startPlanted } from './planted-app.js';
import type { Fault } from './planting.js';

type Status = 'found' | 'not reported' | 'not triggered' | 'not reached';

interface Result {
  seconds: number;
  faults: { id: string; status: Status; report?: string }[];
  /** The reports that are about no planted fault. */
  others: string[];
  /** Why the crawler ended in error. What it had reported still counts. */
  failure?: string;
}

const command = benchCommand()
  .addOption(new Option('--crawler <name>', 'only this crawler').choices(['crawlsense', 'bombadil']))
  .parse();
const options = command.opts<Options & { crawler?: string }>();
const all = finders(options.product);
const chosen = all.filter(({ name }) => name === (options.crawler ?? name));
const folderOf = (app: string, { name }: Finder): string => join(options.out, `${app}-${name}`);

for (const app of await confinedApps(command, () => chosen.forEach((finder) => finder.install?.())))
  for (const finder of chosen)
    await saveRun(folderOf(app.name, finder), (folder) => measure(app, finder, folder));
printResults();

async function measure(app: App, finder: Finder, folder: string): Promise<Result> {
  const { faults } = PLANTINGS[app.name];
  const { seconds } = options;
  const copy = await startPlanted(app);
  try {
    const job = await jobFor(app, copy, seconds, folder);
    // After the bench's login, whose pages would trigger some.
    copy.plant(faults);
    const signal = AbortSignal.timeout(seconds * 1000 + WIND_UP_TIME);
    const failure = await finder.crawl({ ...job, signal }).catch(({ message }: Error) => message);
    const reports = finder.reports(folder);
    return {
      seconds,
      faults: faults.map((fault) => judge(fault, copy, reports)),
      others: reports.filter((report) => !faults.some((fault) => isAbout(fault, report))),
      failure: failure ?? undefined,
    };
  } finally {
    await copy.stop();
  }
}

function judge(fault: Fault, copy: PlantedApp, reports: string[]): Result['faults'][number] {
  const { id } = fault;
  const isTriggered = copy.wasTriggered(fault);
  const report = reports.find((each) => isAbout(fault, each));
  // A script's note can be lost as its page is left, but nothing else throws its error.
  if (report && (isTriggered || !fault.effect)) return { id, status: 'found', report };
  if (isTriggered) return { id, status: 'not reported' };
  return { id, status: copy.events().some((event) => event.id === id) ? 'not triggered' : 'not reached' };
}

function printResults(): void {
  const resultOf = (app: string, finder: Finder): Result | undefined => savedRun(folderOf(app, finder));
  const rows = Object.entries(PLANTINGS).flatMap(([app, { faults }]) => {
    const results = all.map((finder) => resultOf(app, finder));
    if (!results.some(Boolean)) return [];
    return faults.map(({ id, kind }) => [
      app,
      id,
      kind,
      ...results.map((result) => result?.faults.find((fault) => fault.id === id)?.status ?? ''),
    ]);
  });
  console.log(markdownTable(['App', 'Fault', 'Kind', ...all.map(({ name }) => name)], rows), '\n');
  for (const finder of all) {
    const results = Object.keys(PLANTINGS).flatMap((app) => resultOf(app, finder) ?? []);
    const faults = results.flatMap((result) => result.faults);
    const found = faults.filter(({ status }) => status === 'found').length;
    // Faults with different causes that one report has taken for one.
    const merged = found - new Set(faults.flatMap(({ report }) => report ?? [])).size;
    const times = results.map(({ seconds }) => `${seconds} s`).join(', ');
    const others = results.flatMap((result) => result.others).length;
    if (results.length > 0)
      console.log(
        `${finder.name}: ${found} of ${faults.length} found in ${times}, ${merged} of them under another's report; ${others} other reports`,
      );
    for (const { failure } of results) if (failure) console.log(`  A crawl failed. ${failure}`);
  }
}
