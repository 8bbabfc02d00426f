// A crawl's folder. While it holds an earlier crawl, a new one is written to `unfinished/`. At its end the new one
// takes the earlier one's place, which moves to `previous/`, unless the new one has fallen short of it.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../workspace/problem.js';
import {
  type Content,
  CrawlFiles,
  filesOf,
  isDispensable,
  namesIn,
  SCREENSHOTS,
  screenshotsOf,
  SNAPSHOT_PATH,
  SNAPSHOTS,
} from './crawl-files.js';
import {
  type CrawlResult,
  parseResult,
  PREVIOUS,
  REPORT_FILE,
  RESULT_FILE,
  UNFINISHED,
} from './crawl-result.js';
import { shortfallOf } from './shortfall.js';
import { type Trace, TRACE_FILE, traceIn } from './trace.js';

/** All that is needed to go on with a crawl. */
export interface Resumable {
  result: CrawlResult;
  trace: Trace;
  /** That of each state. It is empty if the crawl was killed before it had written it. */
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
  /** What could not be written, each with the reason: screenshots, the report, or the previous crawl. */
  readonly unsaved = new Map<string, string>();
  /** This crawl goes on with the one that it replaces, and so holds all of that. */
  private extendsMain = false;

  private constructor(
    private readonly main: CrawlFiles,
    /** Where this crawl is written. */
    private target: CrawlFiles,
    private readonly takenNames: Set<string>,
  ) {}

  /** Throws unless the folder is new, empty, or holds a crawl that this version can replace. */
  static async open(folder: string): Promise<CrawlFolder> {
    const main = await CrawlFiles.open(folder);
    const target = main.earlier ? await CrawlFiles.open(path.join(folder, UNFINISHED)) : main;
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
    if (!trace) throw new Error(`cannot resume the crawl in ${folder}: it lacks ${TRACE_FILE}`);
    this.extendsMain = folder === this.main.folder;
    const screenshots = new Map<string, Uint8Array>();
    for (const name of screenshotsOf(result))
      await readFile(path.join(folder, name)).then(
        (picture) => screenshots.set(name, picture),
        () => 'A crawl can go on without it.',
      );
    return {
      result: structuredClone(result),
      trace,
      snapshots: snapshots.map((html) => html ?? ''),
      screenshots,
    };
  }

  /** The crawl that the folder held before this one, if it held one. */
  async readEarlier(): Promise<SavedCrawl | undefined> {
    return this.main.earlier && readWithSnapshots(this.main.folder);
  }

  /** This crawl, as it was last saved. */
  readSaved(): Promise<SavedCrawl> {
    return readWithSnapshots(this.target.folder);
  }

  /**
   * `files` are the snapshots and screenshots that have not been saved yet. The result comes first, since it marks
   * them as the crawl's. The trace comes next, since a killed crawl cannot go on without it.
   */
  async save(result: CrawlResult, trace: Trace, files: Map<string, Content>): Promise<void> {
    await this.target.saveResult(result);
    await this.target.write(TRACE_FILE, `${JSON.stringify(trace)}\n`);
    const listed = new Set(filesOf(result));
    for (const [name, content] of files)
      if (listed.has(name)) await this.write(this.target, name, () => content);
  }

  /** For a crawl that has been saved. Says where it lies, and why, if it has not taken the earlier one's place. */
  async finish(result: CrawlResult, renderReport: () => string): Promise<CrawlResult['setAside']> {
    const { main, target } = this;
    await this.write(target, REPORT_FILE, renderReport);
    if (target === main) return undefined;
    const reason = main.earlier && shortfallOf(result, main.earlier);
    if (reason) return { folder: target.folder, reason };

    if (!this.extendsMain) await this.keepPrevious();
    await main.saveResult(result);
    for (const name of filesOf(result))
      await this.write(main, name, () => readFile(path.join(target.folder, name)));
    await target.remove(result);
    this.target = main;
    return undefined;
  }

  private async keepPrevious(): Promise<void> {
    try {
      await this.main.moveEarlierTo(await CrawlFiles.open(path.join(this.main.folder, PREVIOUS)));
    } catch (error) {
      this.unsaved.set(PREVIOUS, messageOf(error));
    }
  }

  private async write(
    crawl: CrawlFiles,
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
