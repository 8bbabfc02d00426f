import { folderOf } from '../../text/paths.js';
import type { CodebaseAccess } from '../../workspace/codebase/project-files.js';
import type { Codebases } from '../../workspace/codebase/codebases.js';
import { absolutePath, nodeFiles } from '../../workspace/node/node-files.js';
import type { Project } from '../../workspace/node/open-project.js';
import { readShipped } from '../../workspace/node/shipped-files.js';
import type { Locator } from '../scan/surroundings.js';

/** Finds files' codebases on disk. By default, the project's own ignore list holds everywhere. */
export function locatorFor(
  { settings, settingsPath }: Project,
  ignoreListOf: CodebaseAccess['ignoreListOf'] = async () => ({
    folder: folderOf(settingsPath),
    patterns: settings.ignore ?? [],
  }),
): Locator {
  let codebases: Promise<Codebases> | undefined;
  const locate: Locator = async (file) => {
    // Standard input and pipes lie in no project.
    const path = absolutePath(file);
    if ((await nodeFiles.stat(path))?.kind !== 'file') return undefined;
    codebases ??= import('../../workspace/codebase/codebases.js').then(
      ({ Codebases }) =>
        new Codebases({
          files: nodeFiles,
          readShipped,
          components: settings.components,
          ignoreListOf,
        }),
    );
    return { codebase: await (await codebases).of(path), path };
  };
  // Each field of a file asks again.
  let last: { file: string; located: ReturnType<Locator> } | undefined;
  return (file) => (last?.file === file ? last : (last = { file, located: locate(file) })).located;
}
