// What `crawl` prints at its end.
import path from 'node:path';
import { type Change, type CrawlResult, REPORT_FILE } from '../../crawl/crawl-result.js';
import { accountSentence, ENDINGS } from '../../crawl/sentences.js';
import { counted, firstOf } from '../../text/counted.js';
import { coverageLines } from './coverage-report.js';

/** The report has them all. */
const MAX_LISTED = 10;
const MAX_VALUE_LENGTH = 40;

/** `folder` has the crawl's files, and `out` is the one that was asked for. */
export function summaryOf(result: CrawlResult, folder: string, out: string): string[] {
  const { states, visits, seconds, ending, account, forms, writes, avoided, untried } = result;
  const having = (wanted: string): CrawlResult['forms'] => forms.filter(({ outcome }) => outcome === wanted);
  const failures = having('failed')
    .slice(0, MAX_LISTED)
    .flatMap(({ state, caption, reason, errors }) => [
      `Not passed: ${caption ? `"${caption}"` : 'a form'} on ${states[state].url}: ${reason}`,
      ...errors.map((text) => `  ${text}`),
    ]);
  const [passed, failed, unsure, skipped] = ['passed', 'failed', 'unknown', 'skipped'].map(
    (outcome) => having(outcome).length,
  );
  const settings = new Set([...forms, ...avoided].flatMap(({ allowedBy }) => allowedBy ?? []));
  return [
    ...bugLines(result),
    ...differenceLines(result),
    ...coverageLines(result, out),
    ...failures,
    `${counted(states.length, 'state')} in ${counted(visits, 'visit')} and ${seconds} s. ${ENDINGS[ending]}`,
    accountSentence(account, process.env.CRAWLSENSE_USERNAME || undefined),
    `Forms: ${passed} passed, ${failed} not passed, ${unsure} unsure, ${skipped} left alone.`,
    `${counted(writes.length, 'write')} sent, ${avoided.length} controls and requests left alone, ${untried.length} not tried.` +
      (settings.size > 0 ? ` To allow more: ${[...settings].join(', ')}.` : ''),
    ...(result.unsaved?.some(({ what }) => what === REPORT_FILE)
      ? []
      : [`Report: ${path.join(folder, REPORT_FILE)}`]),
  ];
}

function bugLines({ problems, difference }: CrawlResult): string[] {
  if (problems.length === 0) return ['No bugs found.'];
  const fresh = new Set(difference?.bugs.map(({ index }) => problems[index ?? -1]));
  const entries = [
    ...problems.filter((bug) => fresh.has(bug)),
    ...problems.filter((bug) => !fresh.has(bug)),
  ].map((bug) => {
    const { kind, what, reason, count, sent } = bug;
    const value = JSON.stringify(sent?.value ?? '');
    const shown = value.length > MAX_VALUE_LENGTH ? `${value.slice(0, MAX_VALUE_LENGTH)}…` : value;
    return [
      `  ${fresh.has(bug) ? 'new ' : ''}${kind ?? 'bug'}  ${what}${count > 1 ? `  (${count} times)` : ''}`,
      `    ${reason}${sent ? `, with ${shown} in "${sent.field}"` : ''}`,
    ];
  });
  return [`${counted(problems.length, 'bug')}:`, ...listed(entries)];
}

function differenceLines({ difference }: CrawlResult): string[] {
  if (!difference) return [];
  const { since, screens, forms, bugs, uncompared } = difference;
  const entriesFor = (noun: string, changes: Change[]): string[][] =>
    changes.map(({ change, what, url, detail }) => [
      `  ${change} ${noun}  ${what}  ${url}`,
      ...(detail ? [`    ${detail}`] : []),
    ]);
  const entries = [
    ...entriesFor('bug', bugs),
    ...entriesFor('form', forms),
    ...entriesFor('screen', screens),
  ];
  const earlier = since === 'baseline' ? 'the baseline' : 'the last crawl';
  const rest = uncompared > 0 ? ` (${uncompared} not compared, as only one crawl went that way)` : '';
  return entries.length > 0
    ? [`${counted(entries.length, 'difference')} from ${earlier}${rest}:`, ...listed(entries)]
    : [`No difference from ${earlier}${rest}.`];
}

function listed(entries: string[][]): string[] {
  return firstOf(entries, MAX_LISTED, '  ').flat();
}
