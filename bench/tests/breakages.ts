// Breaks an app's forms one by one, and tells which breakages the written tests catch.
import type { Event, PlantedApp } from '../faults/planted-app.js';
import type { Breakage } from '../faults/planting.js';
import { hasPassed, runSuite, type Setting, type TestRun } from './suite.js';

/** `flaky`: a test failed, and did so again without the breakage. */
export const STATUSES = ['caught', 'missed', 'flaky', 'failed before', 'no test'] as const;

export interface Outcome {
  status: (typeof STATUSES)[number];
  test?: string;
  error?: string;
}

const ONE_TRY = ['--workers', '1', '--retries', '0'];

/** `runs` are those on the unchanged app, and `posts` are the forms that it got meanwhile. */
export async function tryBreakage(
  setting: Setting<PlantedApp>,
  breakage: Breakage,
  runs: TestRun[],
  posts: Event[],
): Promise<Outcome> {
  const { app, copy } = setting;
  const times = posts.filter(({ id }) => id === breakage.id).map(({ time }) => time);
  // This also takes a test that only ran beside the sender, which does no harm.
  const senders = runs.filter(({ start, end }) => times.some((time) => start <= time && time <= end));
  if (senders.length === 0) return { status: 'no test' };
  const failures = runs.filter((run) => !hasPassed(run));
  const sound = senders.filter(({ place }) => !failures.some((failure) => failure.place === place));
  if (sound.length === 0) return { status: 'failed before', test: senders[0].title };

  const firstFailure = async (name: string, tests: TestRun[]): Promise<TestRun | undefined> => {
    await app.reset?.(copy);
    const flags = [...ONE_TRY, '--max-failures', '1', ...tests.map(({ place }) => place)];
    // A bug's test passes with an error, and one that was cut off fails without.
    return (await runSuite(setting, name, flags)).find((run) => !hasPassed(run) && run.error);
  };
  copy.plant([breakage]);
  const failed = await firstFailure(breakage.id, sound);
  if (!failed) return { status: 'missed', test: sound[0].title };
  copy.plant([]);
  const failedAgain = await firstFailure(`${breakage.id}-undone`, [failed]);
  return { status: failedAgain ? 'flaky' : 'caught', test: failed.title, error: failed.error };
}
