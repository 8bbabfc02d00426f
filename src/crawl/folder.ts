// The files of a crawl. An earlier crawl stays whole until a new one has ended, and has not fallen short of it.
import { readdir, readFile, rmdir } from 'node:fs/promises';
import path from 'node:path';
import {
  checkReplaceable,
  type OwnerCheck,
  removeOwnFile,
  writeOwnFile,
} from '../workspace/node/write-file.js';
import { messageOf } from '../workspace/problem.js';
import { ASIDE, type CrawlResult, parseResult, REPORT_FILE, RESULT_FILE } from './crawl-result.js';
import { shortfallOf } from './shortfall.js';
import { type Trace, TRACE_FILE, traceIn } from './trace.js';

const SNAPSHOTS = 'snapshots';
const SNAPSHOT_PATH = new RegExp(String.raw`^${SNAPSHOTS}/\d+\.html$`);
const SCREENSHOTS = 'screenshots';
const SCREENSHOT_PATH = new RegExp(String.raw`^${SCREENSHOTS}/\d+\.jpg$`);
/** Every report starts with a comment that names its maker. */
const REPORT_TAG = /^<!doctype html><!-- Crawlsense /;

const OWNER_CHECKS: Record<string, OwnerCheck> = { [REPORT_FILE]: checkIsReport, [TRACE_FILE]: parseTrace };

type Content = string | Uint8Array;

/** A stored crawl, with the snapshot of each state. */
export interface Resumable {
  result: CrawlResult;
  trace: Trace;
  snapshots: string[];
  /** By their paths. */
  screenshots: Map<string, Uint8Array>;
}

/** A crawl that is read for what it found. The first release wrote no trace. */
export interface ReadCrawl {
  folder: string;
  result: CrawlResult;
  trace?: Trace;
}

/** Undefined for a path that is no crawl's folder. Throws where the crawl is damaged, or of a later version. */
export async function readCrawl(folder: string): Promise<ReadCrawl | undefined> {
  const read = (name: string): Promise<Buffer | undefined> =>
    readFile(path.join(folder, name)).catch(() => undefined);
  const [result, trace] = await Promise.all([RESULT_FILE, TRACE_FILE].map(read));
  if (!result) return undefined;
  try {
    return { folder, result: parseResult(result), trace: trace && traceIn(trace) };
  } catch (cause) {
    // Another tool may use the same name.
    if (!(await namesIn(folder)).includes(SNAPSHOTS)) return undefined;
    throw new Error(`cannot read the crawl in ${folder}: it is damaged, or of a later version`, { cause });
  }
}

export interface SavedCrawl extends ReadCrawl {
  /** That of each state, unless its file is missing. */
  snapshots: (string | undefined)[];
}

/** Throws unless the folder holds a crawl. */
export async function readWithSnapshots(folder: string): Promise<SavedCrawl> {
  const crawl = await readCrawl(folder);
  if (!crawl) throw new Error(`${folder} holds no crawl`);
  const read = (name: string): Promise<string | undefined> =>
    readFile(path.join(folder, name)).then(String, () => undefined);
  const snapshots: SavedCrawl['snapshots'] = [];
  for (const { snapshot } of crawl.result.states)
    snapshots.push(SNAPSHOT_PATH.test(snapshot) ? await read(snapshot) : '');
  return { ...crawl, snapshots };
}

/** The folder that `--out` names. */
export class CrawlFolder {
  /** The screenshots and the report that could not be written, each with the reason. A crawl is whole without them. */
  readonly unsaved = new Map<string, string>();

  private constructor(
    private readonly main: StoredCrawl,
    private target: StoredCrawl,
    private readonly takenNames: Set<string>,
  ) {}

  /** Throws unless the folder is new, empty, or holds a crawl that this version can replace. */
  static async open(folder: string): Promise<CrawlFolder> {
    const main = await StoredCrawl.open(folder);
    const target = main.earlier ? await StoredCrawl.open(path.join(folder, ASIDE)) : main;
    return new CrawlFolder(main, target, new Set([...main.usersFiles, ...target.usersFiles]));
  }

  /** The next free name for a snapshot. */
  nameSnapshot(): string {
    return this.freeName(SNAPSHOTS, 'html');
  }

  nameScreenshot(): string {
    return this.freeName(SCREENSHOTS, 'jpg');
  }

  /** The latest crawl here, which is the one that was set aside if there is such a one. */
  async readToResume(origin: string): Promise<Resumable> {
    const { folder, earlier: result } = this.target.earlier ? this.target : this.main;
    if (!result) throw new Error(`${folder} holds no crawl to resume`);
    if (URL.parse(result.url)?.origin !== origin)
      throw new Error(`the crawl in ${folder} is of another origin`);
    const { trace, snapshots } = await readWithSnapshots(folder);
    const lacking = trace ? result.states[snapshots.indexOf(undefined)]?.snapshot : TRACE_FILE;
    if (!trace || lacking) throw new Error(`cannot resume the crawl in ${folder}: it lacks ${lacking}`);
    const screenshots = new Map<string, Uint8Array>();
    for (const name of screenshotsOf(result))
      await readFile(path.join(folder, name)).then(
        (picture) => screenshots.set(name, picture),
        () => 'A crawl can go on without it.',
      );
    return { result: structuredClone(result), trace, snapshots: snapshots.map(String), screenshots };
  }

  /** The crawl that the folder held before this one, if it held one. */
  async readEarlier(): Promise<SavedCrawl | undefined> {
    return this.main.earlier && readWithSnapshots(this.main.folder);
  }

  /** This crawl, as it was last saved. */
  readSaved(): Promise<SavedCrawl> {
    return readWithSnapshots(this.target.folder);
  }

  /** `files` are the snapshots and screenshots that have not been saved yet. */
  async save(result: CrawlResult, trace: Trace, files: Map<string, Content>): Promise<void> {
    await this.target.saveResult(result);
    const listed = new Set(filesOf(result));
    for (const [name, content] of files)
      if (listed.has(name)) await this.write(this.target, name, () => content);
    await this.target.write(TRACE_FILE, `${JSON.stringify(trace)}\n`);
  }

  /** For a crawl that has been saved. Says where it lies, and why, if it has not taken the earlier one's place. */
  async finish(result: CrawlResult, renderReport: () => string): Promise<CrawlResult['setAside']> {
    const { main, target } = this;
    await this.write(target, REPORT_FILE, renderReport);
    if (target === main) return undefined;
    const reason = main.earlier && shortfallOf(result, main.earlier);
    if (reason) return { folder: target.folder, reason };

    await main.saveResult(result);
    for (const name of filesOf(result))
      await this.write(main, name, () => readFile(path.join(target.folder, name)));
    await target.remove(result);
    this.target = main;
    return undefined;
  }

  private async write(
    crawl: StoredCrawl,
    name: string,
    make: () => Content | Promise<Content>,
  ): Promise<void> {
    if (this.unsaved.has(name)) return;
    try {
      await crawl.write(name, await make());
    } catch (error) {
      if (!isDispensable(name)) throw error;
      this.unsaved.set(name, messageOf(error));
    }
  }

  private freeName(folder: string, extension: string): string {
    for (let number = 1; ; number++) {
      const name = `${folder}/${String(number).padStart(3, '0')}.${extension}`;
      if (this.takenNames.has(name)) continue;
      this.takenNames.add(name);
      return name;
    }
  }
}

/** One crawl's files in one folder. Any file that its result does not list is the user's. */
class StoredCrawl {
  private saved: CrawlResult | undefined;
  /** A save that has failed halfway is repeated. */
  private readonly written = new Set<string>();

  private constructor(
    readonly folder: string,
    readonly earlier: CrawlResult | undefined,
    readonly usersFiles: string[],
  ) {}

  static async open(folder: string): Promise<StoredCrawl> {
    if ((await namesIn(folder)).every((name) => name.startsWith('.')))
      return new StoredCrawl(folder, undefined, []);
    const earlier = await readFile(path.join(folder, RESULT_FILE))
      .then(parseResult)
      .catch((cause: unknown) => {
        const message = `${folder} holds files that are not a crawl of this version: choose another folder with --out`;
        throw new Error(message, { cause });
      });
    await checkReplaceable(path.join(folder, REPORT_FILE), checkIsReport);
    await checkReplaceable(path.join(folder, TRACE_FILE), parseTrace);
    const own = new Set(filesOf(earlier));
    const names: string[] = [];
    for (const part of [SNAPSHOTS, SCREENSHOTS])
      names.push(...(await namesIn(path.join(folder, part))).map((name) => `${part}/${name}`));
    return new StoredCrawl(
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

function isDispensable(name: string): boolean {
  return name === REPORT_FILE || SCREENSHOT_PATH.test(name);
}

function screenshotsOf({ states, problems = [] }: CrawlResult): string[] {
  const names = [...states, ...problems].map(({ screenshot = '' }) => screenshot);
  return [...new Set(names)].filter((name) => SCREENSHOT_PATH.test(name));
}

function filesOf(result: CrawlResult): string[] {
  return [
    ...screenshotsOf(result),
    ...result.states.map(({ snapshot }) => snapshot).filter((name) => SNAPSHOT_PATH.test(name)),
    TRACE_FILE,
    REPORT_FILE,
  ];
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw new Error(`cannot write to ${folder}: it is not a folder that can be read`, { cause: error });
  });
}

function parseTrace(bytes: Uint8Array): Trace {
  return traceIn(bytes) ?? refuse();
}

function checkIsReport(existing: Uint8Array): void {
  if (!REPORT_TAG.test(new TextDecoder().decode(existing))) refuse();
}

function refuse(): never {
  throw new Error('not written by a crawl, so it was kept; move it, or choose another folder with --out');
}
