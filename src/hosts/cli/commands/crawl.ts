import { type Command, InvalidArgumentError, Option } from 'commander';
import type { CrawlOptions } from '../../crawlee/crawl.js';
import { DEFAULT_FOLDER, DEFAULT_LIMITS, SUBMIT_POLICIES } from '../../../crawl/options.js';
import type { CrawledState, Progress } from '../../../crawl/crawl-result.js';
import { FAIL_KINDS, type FailKind, needsBaseline } from '../../../crawl/gate.js';
import { counted } from '../../../text/counted.js';
import { summaryOf } from '../crawl-summary.js';
import { clearJunitFile, conclude, type VerdictFlags } from '../crawl-verdict.js';
import { EXIT, harmless, printJson, printLines } from '../output.js';
import { type CommonFlags, repeatable, withCommonFlags } from '../paths.js';
import { testLines } from './tests.js';

/** The longest time that a timer can wait, in seconds. */
const MAX_NUMBER = 2_000_000;
const MAX_WORKERS = 64;
/** The seconds between two lines of progress. */
const PROGRESS_TIME = 10;

type CrawlFlags = CommonFlags & CrawlOptions & VerdictFlags & { seed?: string[] };

export function define(command: Command): void {
  const { maxPages, maxDepth, maxTime, pageTimeout, workers } = DEFAULT_LIMITS;
  withCommonFlags(command)
    .argument('<url>', 'where to start; the crawl stays on its origin')
    .option('--out <folder>', 'where to write snapshots and the report', DEFAULT_FOLDER)
    .option('--tests <folder>', 'where to write the Playwright suite (default: tests in --out)')
    .option('--no-tests', 'write no Playwright suite')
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
      repeatable,
    )
    .option('--include <glob>', 'follow links only to such paths (repeatable)', repeatable)
    .option('--exclude <glob>', 'never request such paths (repeatable)', repeatable)
    .option('--seed <address>', 'also start from this address (repeatable)', repeatable)
    .option('--source <path>', "the app's source, for routes, rules and coverage (repeatable)", repeatable)
    .option('--cases', 'also send boundary and invalid values in the forms that create')
    .option('--baseline <folder>', 'compare with this earlier crawl (default: the last one in --out)')
    .option(
      '--fail-on <kinds>',
      `exit with 1 on these, parted by commas: ${FAIL_KINDS.join(', ')}`,
      failKinds,
    )
    .option('--junit <file>', 'write the findings as test results')
    .option('--storage-state <file>', 'start with a session that Playwright has saved')
    .option(
      '--workers <count>',
      `the pages to explore at once (default: ${workers} for each browser)`,
      atLeast(1, MAX_WORKERS),
    )
    .option('--connect <address>', 'use the browser of this Playwright server (repeatable)', repeatable)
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
    .action(async (url: string, flags: CrawlFlags) => {
      const comparing = flags.failOn?.find(needsBaseline);
      if (comparing && flags.baseline === undefined)
        throw new Error(`--fail-on ${comparing} needs --baseline`);
      await clearJunitFile(flags);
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
      const folder = result.setAside?.folder ?? flags.out;
      if (flags.json) printJson(result);
      else printLines(summaryOf(result, folder, flags.out).map(harmless));
      if (result.tests && !flags.json) printLines(testLines(result.tests).map(harmless));
      process.exitCode = await conclude(result, folder, flags);
    });
}

function failKinds(text: string, earlier: FailKind[] = []): FailKind[] {
  const kinds = text.split(',').map((name) => {
    const kind = FAIL_KINDS.find((each) => [each, `${each}s`].includes(name.trim()));
    if (!kind) throw new InvalidArgumentError(`The kinds are ${FAIL_KINDS.join(', ')}.`);
    return kind;
  });
  return [...earlier, ...kinds];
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
