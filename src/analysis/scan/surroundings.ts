// Reads a file within its project, where the host has one.

import type { View } from '../../frameworks/codebase.js';
import { isTemplateSource, readSource, type ReadOptions } from '../../frameworks/read-source.js';
import { messageOf } from '../../workspace/problem.js';
import type { Note, SourceTree, Span } from '../../page/tree.js';
import { parseHtml } from '../../read/html/parse.js';
import { languageOf } from '../../read/templates/languages.js';
import { isFinishedPage } from '../../read/templates/signs.js';
import { positionsIn, type Position } from '../../text/lines.js';
import type { ProjectFiles } from '../../workspace/codebase/project-files.js';
import { folderOf, relativePath } from '../../text/paths.js';

/** Gives a file's codebase and its absolute path there. Undefined for a text that is no file. */
export type Locator = (path: string) => Promise<{ codebase: ProjectFiles; path: string } | undefined>;

export interface Place extends Position {
  /** In the manner in which the caller gave the path of the file that was read. */
  file: string;
}

/** What the rest of a project says of one rendering of a file. */
export interface Surroundings {
  views(): Promise<View[]>;
  placeOf(span: Span): Promise<Place>;
}

export interface Reading {
  tree(): SourceTree;
  surroundings?: Surroundings;
  /** Undefined for a file that is read alone. */
  composedIn?: { codebase: ProjectFiles; path: string };
}

/** No person writes a larger template, and a project keeps those that it composes in memory. */
const MAX_COMPOSED_SIZE = 500_000;

/** Gives one reading for each form class that the file is rendered with, and at least one. */
export async function readingsOf(text: string, options: ReadOptions, locate?: Locator): Promise<Reading[]> {
  const isTemplate = isTemplateSource(text, options);
  if (!isTemplate && languageOf(options.path, options.languageId) === 'html') {
    const tree = parseHtml(text, options.path);
    return [{ tree: () => tree, surroundings: locate && surroundingsOf(options.path, locate) }];
  }
  const isComposable = isTemplate && text.length <= MAX_COMPOSED_SIZE && !isSavedPage(text, options);
  const located = isComposable ? await locate?.(options.path) : undefined;
  const alone = async (...notes: Note[]): Promise<Reading[]> => {
    const tree = await readSource(text, options);
    Object.assign(tree, { notes: [...notes, ...tree.notes] });
    return [
      {
        tree: () => tree,
        surroundings: locate && notes.length === 0 ? surroundingsOf(options.path, locate) : undefined,
      },
    ];
  };
  if (!locate || !located) return alone();
  await located.codebase.edit(located.path, text);
  const { compose } = await import('../../workspace/compose/compose.js');
  return compose(located.codebase, located.path).then(
    (renderings) =>
      renderings.map(({ tree, views }) => ({
        tree: () => tree(options.path),
        surroundings: surroundingsOf(options.path, locate, views),
        composedIn: located,
      })),
    // Another file, such as one that is nested past the stack's size, must not cost this one its own fields.
    (error) => {
      const message = `The rest of its project could not be read (${messageOf(error)}), so it was read alone.`;
      return alone({ file: options.path, start: 0, end: 0, message });
    },
  );
}

function isSavedPage(text: string, { path }: ReadOptions): boolean {
  return /\.x?html?$/i.test(path) && isFinishedPage(text);
}

function surroundingsOf(given: string, locate: Locator, views?: View[]): Surroundings {
  return {
    async views() {
      const located = views ? undefined : await locate(given);
      return views ?? (await located?.codebase.viewsOf(located.path)) ?? [];
    },
    async placeOf({ file, start }) {
      const located = await locate(given);
      if (!located) throw new Error(`${given} is in no project`);
      const positionOf = await located.codebase.fact(positionsOf, file);
      return { file: pathBeside(given, relativePath(folderOf(located.path), file)), ...positionOf(start) };
    },
  };
}

async function positionsOf(
  codebase: Pick<ProjectFiles, 'text'>,
  path: string,
): Promise<(offset: number) => Position> {
  return positionsIn(await codebase.text(path));
}

/** `a/b.html` and `../c.py` give `c.py`. The separator is that of `file`. */
function pathBeside(file: string, relative: string): string {
  const parts = file.split(/[\\/]/).slice(0, -1);
  for (const part of relative.split('/')) {
    if (part === '..' && parts.length > 0 && !/^\.{1,2}$/.test(parts[parts.length - 1])) parts.pop();
    else parts.push(part);
  }
  return parts.join(file.includes('\\') ? '\\' : '/');
}
