// How `crawl` ends for a pipeline: its exit status, and its JUnit file.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { accountSentence, ENDINGS, isShutOut } from '../../crawl/sentences.js';
import { readCrawl } from '../../crawl/folder.js';
import { checksOf, type FailKind } from '../../crawl/gate.js';
import { JUNIT_START, renderJunit } from '../../emit/reports/junit.js';
import { counted } from '../../text/counted.js';
import { checkReplaceable, writeOwnFile } from '../../workspace/node/write-file.js';
import { EXIT, printError } from './output.js';

/** A full disk fails every screenshot. */
const MAX_WARNINGS = 5;

export interface VerdictFlags {
  out: string;
  failOn?: FailKind[];
  junit?: string;
}

/** Before the crawl, so that a slip costs no time, and a crawl that cannot start leaves no earlier verdict standing. */
export async function clearJunitFile({ junit }: VerdictFlags): Promise<void> {
  if (junit === undefined) return;
  await checkReplaceable(junit, checkIsJunit);
  await rm(junit, { force: true });
}

/** Gives the exit status, and prints its reasons. `folder` has the crawl's files. */
export async function conclude(
  result: CrawlResult,
  folder: string,
  { out, failOn, junit }: VerdictFlags,
): Promise<number> {
  const { setAside, account, ending, unsaved = [] } = result;
  for (const { what, reason } of unsaved.slice(0, MAX_WARNINGS))
    printError(`the crawl was saved without ${what}: ${reason}`);
  if (unsaved.length > MAX_WARNINGS) printError(`and without ${unsaved.length - MAX_WARNINGS} more`);
  const errors = [
    ...(isShutOut(account) ? [accountSentence(account)] : []),
    ...(setAside
      ? [
          `this crawl ${setAside.reason}, so the earlier one in ${out} was kept; this one is in ${setAside.folder}`,
        ]
      : []),
  ];
  errors.forEach(printError);
  const trouble = ending === 'interrupted' || ending === 'unreachable' ? ENDINGS[ending] : errors[0];
  const checks = checksOf(result, failOn ?? ['bug']);
  if (junit !== undefined) {
    const { trace } = (await readCrawl(folder)) ?? {};
    if (!trace) throw new Error(`cannot write ${junit}: the crawl in ${folder} lacks its trace`);
    const files = folder.replaceAll(path.sep, '/');
    await writeOwnFile(junit, renderJunit(result, checks, trace, files, trouble), checkIsJunit);
  }
  if (trouble) return EXIT.error;
  const failures = failOn ? checks.filter(({ verdict }) => verdict === 'failed').length : 0;
  if (failures > 0) printError(`failing on ${counted(failures, 'finding')}, as --fail-on asks`);
  return failures > 0 ? EXIT.finding : EXIT.done;
}

function checkIsJunit(existing: Uint8Array): void {
  if (!new TextDecoder().decode(existing).startsWith(JUNIT_START))
    throw new Error('not written by a crawl, so it was kept; move it, or choose another file with --junit');
}
