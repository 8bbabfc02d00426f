import { markdownTable } from '../table.js';
import type { Trial } from './trial.js';

const MAX_DETAIL_LENGTH = 300;

/** One line, and under it what Crawlsense said, where it missed the form or misjudged it. */
export function describeTrial(trial: Trial): string {
  const { app, form, accepted, outcome, agrees, seconds } = trial;
  const headline = [
    `${app}: ${form}`.padEnd(42),
    (accepted ? 'accepted' : 'NOT ACCEPTED').padEnd(12),
    outcome.padEnd(7),
    (agrees ? 'agrees' : 'DISAGREES').padEnd(9),
    `${seconds.toFixed(1)} s`.padStart(6),
  ].join('  ');
  const details = accepted && agrees ? [] : detailsOf(trial);
  return [
    headline,
    ...details.map((line) => `    ${line.replace(/\s+/g, ' ').slice(0, MAX_DETAIL_LENGTH)}`),
  ].join('\n');
}

function detailsOf({ errors = [], evidence, fields = [], screenshot }: Trial): string[] {
  const text = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return [
    ...errors.map((error) => `error: ${text(error)}`),
    ...[evidence ?? []].flat().map((item) => `evidence: ${text(item)}`),
    ...fields.map(({ name, label, status, value, reason }) =>
      [`${status}:`, name || label, JSON.stringify(value), reason].filter(Boolean).join(' '),
    ),
    ...(screenshot ? [`screenshot: ${screenshot}`] : []),
  ];
}

/** A Markdown table by app. The held-out apps are totalled apart. */
export function totalsTable(trials: Trial[]): string {
  const rows = [false, true].flatMap((heldOut) => {
    const group = trials.filter((trial) => trial.heldOut === heldOut);
    const apps = [...new Set(group.map(({ app }) => app))];
    const byApp = apps.map((app) =>
      totalsOf(
        app,
        group.filter((trial) => trial.app === app),
      ),
    );
    return group.length > 0 ? [...byApp, totalsOf(heldOut ? 'All held out' : 'All open', group)] : [];
  });
  return markdownTable(['App', 'Forms', 'Accepted', 'Verdicts agree', 'Seconds'], rows);
}

function totalsOf(name: string, trials: Trial[]): string[] {
  const share = (key: 'accepted' | 'agrees'): string => {
    const count = trials.filter((trial) => trial[key]).length;
    return `${count} (${((100 * count) / trials.length).toFixed(1)}%)`;
  };
  const seconds = trials.reduce((sum, trial) => sum + trial.seconds, 0);
  return [name, String(trials.length), share('accepted'), share('agrees'), seconds.toFixed(0)];
}

/** For the forms that alter data, which are in no total of mode `spec`. */
export function describeLeftAlone(trials: Trial[]): string {
  const sent = trials
    .filter(({ accepted }) => accepted)
    .map(({ app, form }) => `\n  WRONGLY SENT: ${app}: ${form}`);
  return `Forms that alter data: ${trials.length}, of which ${trials.length - sent.length} were left alone.${sent.join('')}`;
}
