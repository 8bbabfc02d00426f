import { SOURCE_EXTENSIONS } from '../read/templates/languages.js';
import { joinPath } from '../text/paths.js';
import type { FileSystem } from './file-system.js';
import { IgnoreRules, type IgnoreList } from './ignore-rules.js';
import { inNaturalOrder } from './natural-order.js';
import { messageOf, type Problem } from './problem.js';
import { SETTINGS_FILE } from './project.js';

export interface FindOptions {
  /** Gives the ignore list of a folder's nearest settings. */
  ignoreListOf?: (folder: string) => Promise<IgnoreList>;
  /** Picks files by their path below the folder. By default, pages and templates. */
  accepts?: (path: string) => boolean;
  /** Picks subfolders in the same way. By default, all. */
  enters?: (path: string) => boolean;
}

export function hasExtension(path: string, extensions: readonly string[] = SOURCE_EXTENSIONS): boolean {
  const lowerCase = path.toLowerCase();
  return extensions.some((extension) => lowerCase.endsWith(`.${extension}`));
}

/**
 * The files in and below a folder, in natural order, without those that Git or the project ignores.
 * Like Git, it does not follow links to folders, so no loop can catch it.
 */
export async function findFiles(
  files: FileSystem,
  root: string,
  { ignoreListOf, accepts = hasExtension, enters = () => true }: FindOptions = {},
): Promise<{ paths: string[]; problems: Problem[] }> {
  const paths: string[] = [];
  const problems: Problem[] = [];

  async function visit(folder: string, prefix: string, outerRules: IgnoreRules): Promise<void> {
    const entries = inNaturalOrder(await files.list(folder));
    const names = new Set(entries.map(({ name }) => name));
    const startsProject = folder === root || names.has(SETTINGS_FILE);
    const rules = await outerRules.inside(
      folder,
      names,
      startsProject ? await ignoreListOf?.(folder) : undefined,
    );
    for (const { name, kind } of entries) {
      const path = joinPath(folder, name);
      try {
        if (kind === 'folder') {
          if (enters(prefix + name) && !rules.ignores(`${path}/`))
            await visit(path, `${prefix}${name}/`, rules);
        } else if (accepts(prefix + name) && !rules.ignores(path)) {
          // A broken link is kept, so that reading it names the fault.
          const target = kind === 'link' ? ((await files.stat(path))?.kind ?? 'file') : kind;
          if (target === 'file') paths.push(path);
        }
      } catch (error) {
        problems.push({ path, message: messageOf(error) });
      }
    }
  }

  await visit(root, '', await IgnoreRules.above(files, root));
  return { paths, problems };
}
