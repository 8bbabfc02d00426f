// Crawls each unchanged app, breaks its forms one by one, and counts the breakages that the crawl's tests catch.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { App } from '../apps/app.js';
import { crawlsense } from '../crawl/crawlers/crawlsense.js';
import { jobFor } from '../crawl/trial.js';
import { markdownTable } from '../table.js';
import { benchCommand, CHECKOUT, confinedApps, type Options, savedRun, saveRun } from './command.js';
import { type PlantedApp, PLANTINGS, startPlanted } from './planted-app.js';
import type { Breakage } from './planting.js';
import { runSuite, type TestRun } from './suite.js';

/** `flaky`: a test failed, and did so again without the breakage. */
const STATUSES = ['caught', 'missed', 'flaky', 'failed before', 'no test'] as const;

/** No crawler is raced here, so the crawl gets ample time to write its tests. */
const WRITING_TIME = 120_000;

interface Outcome {
  status: (typeof STATUSES)[number];
  test?: string;
  error?: string;
}

interface Result {
  seconds: number;
  /** The whole suite on the unchanged app. */
  tests: TestRun[];
  breakages: (Outcome & Pick<Breakage, 'id' | 'kind'>)[];
}

const command = benchCommand('breakages').parse();
const options = command.opts<Options>();

for (const app of await confinedApps(command))
  await saveRun(join(options.out, app.name), (folder) => measure(app, folder));
printResults();

async function measure(app: App, folder: string): Promise<Result> {
  const { breakages } = PLANTINGS[app.name];
  const { seconds } = options;
  // The suite imports Playwright from the project that it is in.
  symlinkSync(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'));
  const copy = await startPlanted(app);
  try {
    const job = await jobFor(app, copy, seconds, folder);
    await crawlsense(options.product).crawl({
      ...job,
      signal: AbortSignal.timeout(seconds * 1000 + WRITING_TIME),
    });

    copy.plant(breakages.map(({ id, requests }) => ({ id, requests })));
    const tests = await runSuite(app, copy, folder);
    const posts = copy
      .events()
      .map(({ id, time }) => ({ id, test: tests.findLast(({ start }) => start <= time) }));
    const result: Result = { seconds, tests, breakages: [] };
    for (const breakage of breakages) {
      const { id, kind } = breakage;
      const senders = tests.filter((test) => posts.some((post) => post.id === id && post.test === test));
      result.breakages.push({ id, kind, ...(await tryBreakage(breakage, senders, app, copy, folder)) });
    }
    return result;
  } finally {
    await copy.stop();
  }
}

/** `senders` are the tests that sent its form on the unchanged app. */
async function tryBreakage(
  breakage: Breakage,
  senders: TestRun[],
  app: App,
  copy: PlantedApp,
  folder: string,
): Promise<Outcome> {
  if (senders.length === 0) return { status: 'no test' };
  const passing = senders.filter(({ hasPassed }) => hasPassed);
  if (passing.length === 0)
    return { status: 'failed before', test: senders[0].title, error: senders[0].error };

  copy.plant([breakage]);
  const runs = await runSuite(app, copy, folder, [
    '--max-failures',
    '1',
    ...passing.map(({ place }) => place),
  ]);
  const failed = runs.find(({ hasPassed }) => !hasPassed);
  if (!failed) return { status: 'missed', test: passing[0].title };

  copy.plant([]);
  const again = await runSuite(app, copy, folder, [failed.place]);
  return {
    status: again.every(({ hasPassed }) => hasPassed) ? 'caught' : 'flaky',
    test: failed.title,
    error: failed.error,
  };
}

function printResults(): void {
  const rows = Object.keys(PLANTINGS).flatMap((app) => {
    const result = savedRun<Result>(join(options.out, app));
    if (!result) return [];
    const passed = result.tests.filter(({ hasPassed }) => hasPassed).length;
    console.log(
      `${app}: ${passed} of ${result.tests.length} tests from a crawl of ${result.seconds} s pass on the unchanged app`,
    );
    return result.breakages.map((breakage) => ({ app, ...breakage }));
  });
  const cells = rows.map(({ app, id, kind, status, test = '' }) => [app, id, kind, status, test]);
  console.log(`\n${markdownTable(['App', 'Form', 'Breakage', 'Result', 'Test'], cells)}\n`);
  const counts = STATUSES.map(
    (wanted) => `${rows.filter(({ status }) => status === wanted).length} ${wanted}`,
  );
  console.log(`Of ${rows.length} breakages: ${counts.join(', ')}`);
}
