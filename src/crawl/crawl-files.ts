// One crawl's files in one folder. A file that its result does not list is the user's, and is never touched.
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rmdir } from 'node:fs/promises';
import path from 'node:path';
import {
  checkReplaceable,
  type OwnerCheck,
  removeOwnFile,
  writeOwnFile,
} from '../workspace/node/write-file.js';
import { type CrawlResult, parseResult, REPORT_FILE, RESULT_FILE } from './crawl-result.js';
import { type Trace, TRACE_FILE, traceIn } from './trace.js';

export const SNAPSHOTS = 'snapshots';
export const SNAPSHOT_PATH = new RegExp(String.raw`^${SNAPSHOTS}/\d+\.html$`);
export const SCREENSHOTS = 'screenshots';
const SCREENSHOT_PATH = new RegExp(String.raw`^${SCREENSHOTS}/\d+\.jpg$`);
/** Every report starts with a comment that names its maker. */
const REPORT_TAG = /^<!doctype html><!-- Crawlsense /;

const OWNER_CHECKS: Record<string, OwnerCheck> = {
  [REPORT_FILE]: checkIsCrawlReport,
  [TRACE_FILE]: parseTrace,
};

export type Content = string | Uint8Array;

export class CrawlFiles {
  private saved: CrawlResult | undefined;
  /** These may be written again, since a save that has failed halfway is repeated. */
  private readonly written = new Set<string>();

  private constructor(
    readonly folder: string,
    /** What the folder held when it was opened. */
    readonly earlier: CrawlResult | undefined,
    readonly usersFiles: string[],
  ) {}

  static async open(folder: string): Promise<CrawlFiles> {
    if ((await namesIn(folder)).every((name) => name.startsWith('.')))
      return new CrawlFiles(folder, undefined, []);
    const earlier = await readFile(path.join(folder, RESULT_FILE))
      .then(parseResult)
      .catch((cause: unknown) => {
        const message = `${folder} holds files that are not a crawl of this version: choose another folder with --out`;
        throw new Error(message, { cause });
      });
    await checkReplaceable(path.join(folder, REPORT_FILE), checkIsCrawlReport);
    await checkReplaceable(path.join(folder, TRACE_FILE), parseTrace);
    const own = new Set(filesOf(earlier));
    const names: string[] = [];
    for (const part of [SNAPSHOTS, SCREENSHOTS])
      names.push(...(await namesIn(path.join(folder, part))).map((name) => `${part}/${name}`));
    return new CrawlFiles(
      folder,
      earlier,
      names.filter((name) => !own.has(name)),
    );
  }

  /** The first result that is saved takes the place of the earlier crawl. */
  async saveResult(result: CrawlResult): Promise<void> {
    if (this.earlier && !this.saved) await this.removeFiles(filesOf(this.earlier));
    // A bug gets another screenshot once a shorter way to it is found.
    const kept = new Set(screenshotsOf(result));
    if (this.saved) await this.removeFiles(screenshotsOf(this.saved).filter((name) => !kept.has(name)));
    this.saved = result;
    await writeOwnFile(
      path.join(this.folder, RESULT_FILE),
      `${JSON.stringify(result, null, 2)}\n`,
      parseResult,
    );
  }

  async write(name: string, content: Content): Promise<void> {
    const check = OWNER_CHECKS[name] ?? (this.written.has(name) ? () => {} : refuse);
    await writeOwnFile(path.join(this.folder, name), content, check);
    this.written.add(name);
  }

  /** Moves the earlier crawl to another folder, in place of the crawl that this holds. */
  async moveEarlierTo(other: CrawlFiles): Promise<void> {
    if (!this.earlier) return;
    await other.saveResult(this.earlier);
    for (const name of filesOf(this.earlier)) {
      const [from, to] = [this, other].map(({ folder }) => path.join(folder, name));
      if (!existsSync(from)) continue;
      await checkReplaceable(to, refuse);
      await mkdir(path.dirname(to), { recursive: true });
      await rename(from, to);
    }
  }

  async remove(result: CrawlResult): Promise<void> {
    await this.removeFiles(filesOf(result));
    await removeOwnFile(path.join(this.folder, RESULT_FILE), parseResult);
    // A folder that holds anything else stays.
    for (const name of [SNAPSHOTS, SCREENSHOTS, ''])
      await rmdir(path.join(this.folder, name)).catch(() => {});
  }

  private async removeFiles(names: string[]): Promise<void> {
    for (const name of names)
      await removeOwnFile(path.join(this.folder, name), OWNER_CHECKS[name] ?? (() => {})).catch(
        (error: unknown) => isDispensable(name) || Promise.reject(error),
      );
  }
}

/** A crawl is whole without its report and its screenshots. */
export function isDispensable(name: string): boolean {
  return name === REPORT_FILE || SCREENSHOT_PATH.test(name);
}

export function screenshotsOf({ states, problems = [] }: CrawlResult): string[] {
  const names = [...states, ...problems].map(({ screenshot = '' }) => screenshot);
  return [...new Set(names)].filter((name) => SCREENSHOT_PATH.test(name));
}

/** All but the result's own file. */
export function filesOf(result: CrawlResult): string[] {
  return [
    ...screenshotsOf(result),
    ...result.states.map(({ snapshot }) => snapshot).filter((name) => SNAPSHOT_PATH.test(name)),
    TRACE_FILE,
    REPORT_FILE,
  ];
}

export function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw new Error(`cannot write to ${folder}: it is not a folder that can be read`, { cause: error });
  });
}

function parseTrace(bytes: Uint8Array): Trace {
  return traceIn(bytes) ?? refuse();
}

function checkIsCrawlReport(existing: Uint8Array): void {
  if (!REPORT_TAG.test(new TextDecoder().decode(existing))) refuse();
}

function refuse(): never {
  throw new Error('not written by a crawl, so it was kept; move it, or choose another folder with --out');
}
