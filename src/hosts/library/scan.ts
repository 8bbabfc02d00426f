import { statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { LIMITS } from '../../page/limits.js';
import type { Problem } from '../../workspace/problem.js';
import type { ScanDetails, ScannedFile } from '../../analysis/scan/scanner.js';
import type { FileRecord } from '../../workspace/node/file-record.js';
import { openProject, type ProjectOptions } from '../../workspace/node/open-project.js';
import { checkIsNoArchive } from '../../workspace/source-text.js';
import { openScanner } from '../../analysis/node/open-scanner.js';
import { labelFaultsOf, type LabelFaultIn } from './label-faults.js';
import { FileScanner } from './scan-file.js';
import { STANDARD_INPUT } from '../../text/paths.js';
import { collect, listSources, type SourceOptions } from './sources.js';

export interface ScanOptions extends SourceOptions, ScanDetails {
  /** How many threads to use. By default, as many as the cores and the size of the job warrant. */
  threads?: number;
}

export interface ScanResult {
  files: ScannedFile[];
  problems: Problem[];
  /** The labels of these files, or of files that are gone, that need attention. Absent where none does. */
  labelFaults?: LabelFaultIn[];
}

// A thread loads and warms up its own copy of the code, which pays only with this much to read.
const BYTES_PER_THREAD = 20_000_000;
const OVERHEAD_PER_FILE = 10_000;

/**
 * Finds the fields in files, folders and globs, and says what each asks for. A file that cannot be read
 * goes under `problems`; damaged settings reject the promise.
 */
export function scan(paths: readonly string[], options: ScanOptions = {}): Promise<ScanResult> {
  return scanAndRecord(paths, options);
}

/** Adds to `records` what other threads ask of the file system. */
export async function scanAndRecord(
  paths: readonly string[],
  options: ScanOptions,
  records?: FileRecord[],
): Promise<ScanResult> {
  const { config, explain, lint, onProgress } = options;
  const { files, problems, projects } = await listSources(paths, options);
  // A damaged model is one error, not a problem of every file.
  for (const project of await projects.opened()) if (project.settings.model) await openScanner(project);
  const job = { config, explain, lint };
  const threads = files.includes(STANDARD_INPUT)
    ? 1
    : Math.min(files.length, options.threads ?? threadsFor(files));
  let done = 0;
  const advance = (count: number): void => onProgress?.((done += count), files.length);

  const outcomes =
    threads > 1
      ? await (await import('./scan-pool.js')).scanInThreads(files, job, advance, threads, records)
      : await new FileScanner(job).scan(files, () => advance(1));
  const collected = collect(outcomes, problems);
  const labelFaults = await labelFaultsOf(files, await projects.opened());
  return {
    files: collected.results,
    problems: collected.problems,
    ...(labelFaults.length > 0 && { labelFaults }),
  };
}

/** Scans a page or template that is already in memory. The ending of `path` tells its syntax. */
export async function scanText(
  text: string,
  { path = 'page.html', ...options }: { path?: string } & ProjectOptions & ScanDetails = {},
): Promise<ScannedFile> {
  checkIsNoArchive(text);
  const scanner = await openScanner(await openProject([path], options));
  return scanner.scan({ path, text }, options);
}

function threadsFor(files: readonly string[]): number {
  const cores = availableParallelism();
  if (cores === 1) return 1;
  const sizes = files.map(sizeToRead);
  const work = sizes.reduce((bytes, size) => bytes + size + OVERHEAD_PER_FILE, 0);
  // All threads together hold no more than one file at the limit.
  const largest = sizes.reduce((most, size) => Math.max(most, size), 1);
  return Math.floor(Math.min(cores, work / BYTES_PER_THREAD, LIMITS.sourceSize / largest));
}

function sizeToRead(path: string): number {
  try {
    const { size } = statSync(path);
    return size > LIMITS.sourceSize ? 0 : size;
  } catch {
    // Reading the file will name the fault.
    return 0;
  }
}
