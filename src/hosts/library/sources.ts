// Turns PATH arguments (files, folders, globs and `-`) into sources, in the same way for every command.
import { createReadStream } from 'node:fs';
import { STANDARD_INPUT } from '../../text/paths.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { messageOf, NOT_FOUND, type Problem } from '../../workspace/problem.js';
import { readSourceText, sourceText } from '../../workspace/source-text.js';
import type { SourceFile } from '../../analysis/scan/scanner.js';
import { absolutePath, nodeFiles } from '../../workspace/node/node-files.js';
import { Projects, type Project, type ProjectOptions } from '../../workspace/node/open-project.js';
import { makeRoom } from './make-room.js';

export interface SourceOptions extends ProjectOptions {
  /** The endings, in lower case and without the dot, of the files to take from folders. By default, pages and templates. */
  extensions?: readonly string[];
  /** Called after each file. */
  onProgress?: (done: number, total: number) => void;
}

/**
 * Reads one source at a time and hands it to `work`, with the project of its nearest settings. A file that cannot be
 * read, or on which `work` throws, is a problem.
 */
export async function mapSources<T>(
  paths: readonly string[],
  work: (source: SourceFile, project: Project) => T | Promise<T>,
  options: SourceOptions = {},
): Promise<{ results: T[]; problems: Problem[] }> {
  const { files, problems, projects } = await listSources(paths, options);
  const outcomes: Outcome<T>[] = [];
  for (const path of files) {
    outcomes.push(await attempt(path, async (source) => work(source, await projects.ofFile(path))));
    options.onProgress?.(outcomes.length, files.length);
  }
  await makeRoom();
  return collect(outcomes, problems);
}

/** What came of one file. */
export type Outcome<T> = { result: T } | { problem: Problem };

export function attempt<T>(path: string, work: (source: SourceFile) => T | Promise<T>): Promise<Outcome<T>> {
  return outcomeOf(path, async () => work(await loadSource(path)));
}

export async function outcomeOf<T>(path: string, work: () => Promise<T>): Promise<Outcome<T>> {
  try {
    return { result: await work() };
  } catch (error) {
    return { problem: { path, message: messageOf(error) } };
  }
}

export function collect<T>(
  outcomes: Outcome<T>[],
  earlier: Problem[],
): { results: T[]; problems: Problem[] } {
  return {
    results: outcomes.flatMap((outcome) => ('result' in outcome ? [outcome.result] : [])),
    problems: earlier.concat(outcomes.flatMap((outcome) => ('problem' in outcome ? [outcome.problem] : []))),
  };
}

/** Each file once: named ones in the given order, and those of a folder or glob in natural order. Damaged settings reject. */
export async function listSources(
  paths: readonly string[],
  { extensions, config }: SourceOptions = {},
): Promise<{ files: string[]; problems: Problem[]; projects: Projects }> {
  const projects = new Projects({ config });
  const files = new Map<string, string>();
  const problems: Problem[] = [];
  for (const path of paths) {
    try {
      const found = await expand(path, projects, extensions);
      for (const file of found.paths) {
        const absolute = absolutePath(file);
        if (!files.has(absolute)) files.set(absolute, file);
      }
      for (const problem of found.problems) problems.push(problem);
    } catch (error) {
      problems.push({ path, message: messageOf(error) });
    }
  }
  for (const file of files.values()) await projects.ofFile(file);
  await projects.opened();
  return { files: [...files.values()], problems, projects };
}

/** Reads and decodes one file, or standard input. The error that it throws does not name the path. */
export async function loadSource(path: string): Promise<SourceFile> {
  await makeRoom();
  if (path === STANDARD_INPUT) return { path, text: await readStream(process.stdin, path) };
  const absolute = absolutePath(path);
  const stat = nodeFiles.stat(absolute);
  // A pipe, as from a shell's `<(...)`, does not tell its size.
  const isPipe = (await stat)?.kind === 'other';
  return {
    path,
    text: await (isPipe
      ? readStream(createReadStream(path), path)
      : readSourceText(nodeFiles, absolute, stat)),
  };
}

async function expand(
  path: string,
  projects: Projects,
  extensions?: readonly string[],
): Promise<{ paths: string[]; problems: Problem[] }> {
  if (path === STANDARD_INPUT) return { paths: [path], problems: [] };
  const info = path === '' ? undefined : await nodeFiles.stat(absolutePath(path));
  if (info && info.kind !== 'folder') return { paths: [path], problems: [] };
  const { searchFolder, searchGlob } = await import('./search.js');
  const found = await (info ? searchFolder : searchGlob)(path, projects, extensions);
  if (!info && found.paths.length + found.problems.length === 0) throw new Error(NOT_FOUND);
  return found;
}

async function readStream(stream: AsyncIterable<Buffer>, path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkLimit((size += chunk.length), LIMITS.sourceSize, 'bytes in one file');
    chunks.push(chunk);
  }
  return sourceText(Buffer.concat(chunks), path);
}
