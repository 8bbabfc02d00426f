import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CrawlOptions } from '../../crawlee/crawl.js';
import { DEFAULT_FOLDER, DEFAULT_LIMITS, SUBMIT_POLICIES } from '../../../crawl/options.js';
import {
  accountSentence,
  type CrawledState,
  type CrawlResult,
  ENDINGS,
  type Progress,
  REPORT_FILE,
} from '../../../crawl/crawl-result.js';
import { counted } from '../../../text/counted.js';
import { coverageLines } from '../coverage-report.js';
import { EXIT, harmless, printError, printJson, printLines } from '../output.js';
import { type CommonFlags, withCommonFlags } from '../paths.js';

/** The longest time that a timer can wait, in seconds. */
const MAX_NUMBER = 2_000_000;
const MAX_WORKERS = 64;
/** The seconds between two lines of progress. */
const PROGRESS_TIME = 10;
/** The report has them all. */
const MAX_FAILURES = 10;

export function define(command: Command): void {
  const { maxPages, maxDepth, maxTime, pageTimeout, workers } = DEFAULT_LIMITS;
  withCommonFlags(command)
    .argument('<url>', 'where to start; the crawl stays on its origin')
    .option('--out <folder>', 'where to write snapshots and the report', DEFAULT_FOLDER)
    .option('--resume', 'go on with the crawl in that folder')
    .addOption(
      new Option(
        '--submit <forms>',
        'the forms to send (default: all on loopback, elsewhere login or none)',
      ).choices(SUBMIT_POLICIES),
    )
    .option(
      '--allow-dangerous',
      "also change and delete what the crawl did not make, but not the account's access",
    )
    .option(
      '--allow-origin <origin>',
      'another origin that the app may reach, for its API or login (repeatable)',
      collect,
    )
    .option('--include <glob>', 'follow links only to such paths (repeatable)', collect)
    .option('--exclude <glob>', 'never request such paths (repeatable)', collect)
    .option('--seed <address>', 'also start from this address (repeatable)', collect)
    .option('--source <path>', "the app's source, for routes, rules and coverage (repeatable)", collect)
    .option('--storage-state <file>', 'start with a session that Playwright has saved')
    .option(
      '--workers <count>',
      `the pages to explore at once (default: ${workers} for each browser)`,
      atLeast(1, MAX_WORKERS),
    )
    .option('--connect <address>', 'use the browser of this Playwright server (repeatable)', collect)
    .option(
      '--max-pages <count>',
      `the most links, clicks and submissions to try (default: ${maxPages})`,
      atLeast(1),
    )
    .option(
      '--max-depth <count>',
      `the most actions in a row from the start (default: ${maxDepth})`,
      atLeast(0),
    )
    .option('--max-time <seconds>', `the time for the whole crawl (default: ${maxTime})`, atLeast(1))
    .option(
      '--page-timeout <seconds>',
      `the time for one action and its page (default: ${pageTimeout})`,
      atLeast(1),
    )
    .option('--no-screenshots', 'take none, of states or of bugs')
    .option('--browser <program>', 'Chromium or Chrome (default: the one on the PATH)')
    .option('--headed', "show the browser's window")
    .option('--isolated', 'load nothing from other origins, not even scripts and images')
    .addHelpText(
      'after',
      '\nTo log in, set CRAWLSENSE_USERNAME and CRAWLSENSE_PASSWORD, and for one-time codes CRAWLSENSE_TOTP_SECRET.',
    )
    .action(async (url: string, flags: CommonFlags & CrawlOptions & { out: string; seed?: string[] }) => {
      const { crawl } = await import('../../crawlee/crawl.js');
      const interruption = new AbortController();
      // A second signal ends the process at once, and Playwright takes the browser with it.
      const interrupt = (): void =>
        interruption.signal.aborted ? process.exit(EXIT.error) : interruption.abort();
      process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
      const result = await crawl(url, {
        ...flags,
        seeds: flags.seed,
        signal: interruption.signal,
        onState: announce,
        onProgress: progressLines(),
      });
      const { setAside, account, ending } = result;
      if (flags.json) printJson(result);
      else
        printLines(
          [...coverageLines(result, flags.out), ...summaryOf(result, setAside?.folder ?? flags.out)].map(
            harmless,
          ),
        );
      const isShutOut = ['unused', 'refused', 'lost'].includes(account.status);
      if (isShutOut || ending === 'interrupted' || ending === 'unreachable') process.exitCode = EXIT.error;
      if (isShutOut) printError(accountSentence(account));
      if (!setAside) return;
      printError(
        `this crawl ${setAside.reason}, so the earlier one in ${flags.out} was kept; this one is in ${setAside.folder}`,
      );
      process.exitCode = EXIT.error;
    });
}

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function atLeast(least: number, most = MAX_NUMBER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Math.min(Number(text), most);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

function announce({ name, url }: CrawledState, index: number): void {
  process.stderr.write(`${harmless(`${String(index + 1).padStart(4)}  ${name}  ${url}`)}\n`);
}

function progressLines(): (progress: Progress) => void {
  let next = PROGRESS_TIME;
  return ({ seconds, visits, states, passed, waiting }) => {
    if (seconds < next || states === 0) return;
    next = seconds + PROGRESS_TIME;
    const counts = [counted(visits, 'visit'), counted(states, 'state'), `${counted(passed, 'form')} passed`];
    process.stderr.write(`      After ${seconds} s: ${counts.join(', ')}, ${waiting} waiting\n`);
  };
}

function summaryOf(
  { states, visits, seconds, ending, account, forms, writes, avoided, untried, problems }: CrawlResult,
  folder: string,
): string[] {
  const having = (wanted: string): CrawlResult['forms'] => forms.filter(({ outcome }) => outcome === wanted);
  const failures = having('failed')
    .slice(0, MAX_FAILURES)
    .flatMap(({ state, caption, reason, errors }) => [
      `Not passed: ${caption ? `"${caption}"` : 'a form'} on ${states[state].url}: ${reason}`,
      ...errors.map((text) => `  ${text}`),
    ]);
  const [passed, failed, unsure, skipped] = ['passed', 'failed', 'unknown', 'skipped'].map(
    (outcome) => having(outcome).length,
  );
  const settings = new Set([...forms, ...avoided].flatMap(({ allowedBy }) => allowedBy ?? []));
  return [
    ...failures,
    `${counted(states.length, 'state')} in ${counted(visits, 'visit')} and ${seconds} s. ${ENDINGS[ending]}`,
    accountSentence(account, process.env.CRAWLSENSE_USERNAME || undefined),
    `Forms: ${passed} passed, ${failed} not passed, ${unsure} unsure, ${skipped} left alone.`,
    `${counted(writes.length, 'write')} sent, ${avoided.length} controls and requests left alone, ${untried.length} not tried.` +
      (settings.size > 0 ? ` To allow more: ${[...settings].join(', ')}.` : ''),
    `Report: ${path.join(folder, REPORT_FILE)}${problems.length > 0 ? ` (${counted(problems.length, 'problem')})` : ''}`,
  ];
}
