import { readdirSync, readFileSync, realpathSync, statSync, type Dirent, type Stats } from 'node:fs';
import path from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { EntryKind, FileSystem } from '../file-system.js';

/** All that is asked of the user's files, so that `file-record.ts` can note each answer and ask again. */
export const FILE_QUESTIONS = {
  stat(file: string) {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats && { kind: kindOf(stats), size: stats.size };
  },
  list: (folder: string) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isSymbolicLink() ? ('link' as const) : kindOf(entry),
    })),
  read: (file: string) => readFileSync(file),
  realPath: (file: string) => realpathSync(file),
};
export type FileQuestion = keyof typeof FILE_QUESTIONS;
type Answer<Question extends FileQuestion> = ReturnType<(typeof FILE_QUESTIONS)[Question]>;

/** Is given each answer, or the error in its place. */
type Watcher = (question: FileQuestion, path: string, outcome: unknown) => void;
let watcher: Watcher | undefined;

export function watchFiles(onAnswer: Watcher): void {
  watcher = onAnswer;
}

/** Synchronous inside: for many small files, that is several times faster than the thread pool. */
export const nodeFiles: FileSystem = {
  stat: async (file) => ask('stat', file),
  list: async (folder) => ask('list', folder),
  read: async (file) => ask('read', file),
};

/** A file that is gone, or is only a text, keeps its path. */
export function realPathOf(file: string): string {
  try {
    return ask('realPath', file);
  } catch {
    return path.resolve(file);
  }
}

/** A path as `FileSystem` takes it, resolved from the working directory. */
export function absolutePath(file: string): string {
  return path.resolve(file).replaceAll(path.sep, '/');
}

/** The system's words for a failed call (`permission denied`), without its code and path. */
export function systemCause(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

function kindOf(entry: Stats | Dirent): EntryKind {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'folder' : 'other';
}

function ask<Question extends FileQuestion>(question: Question, file: string): Answer<Question> {
  try {
    const answer = FILE_QUESTIONS[question](file) as Answer<Question>;
    watcher?.(question, file, answer);
    return answer;
  } catch (error) {
    watcher?.(question, file, error);
    throw new Error(systemCause(error), { cause: error });
  }
}
