import type { ClickableOptions } from '../../analysis/clickables/clickable.js';
import { locateClickables, type LocatedClickable } from '../../analysis/clickables/find.js';
import type { Problem } from '../../workspace/problem.js';
import type { SourceFile } from '../../analysis/scan/scanner.js';
import { readSource } from '../../frameworks/read-source.js';
import type { Project } from '../../workspace/node/open-project.js';
import { mapSources, type SourceOptions } from './sources.js';

export type { Danger } from '../../analysis/clickables/clickable.js';
export type { LocatedClickable };

export interface FileClickables {
  path: string;
  clickables: LocatedClickable[];
}

export interface ClickablesResult {
  files: FileClickables[];
  problems: Problem[];
}

/** Finds what can be clicked in files, folders and globs. */
export async function clickables(
  paths: readonly string[],
  options: SourceOptions & ClickableOptions = {},
): Promise<ClickablesResult> {
  if (options.url !== undefined && !URL.parse(options.url)?.host) {
    throw new Error(`${options.url}: not a full address, such as http://localhost:3000`);
  }
  const find = async ({ path, text }: SourceFile, project: Project): Promise<FileClickables> => {
    const tree = await readSource(text, { path, components: project.settings.components });
    return { path, clickables: locateClickables(text, tree, options) };
  };
  const { results, problems } = await mapSources(paths, find, options);
  return { files: results, problems };
}
