import { folderOf, isAtOrBelow, joinPath } from '../../../text/paths.js';
import type { FileSystem } from '../../../workspace/file-system.js';

const MOST_AHEAD = 100;

/**
 * A file system that keeps its folders' lists. Listing a folder in `project` also asks for the lists of its subfolders:
 * each answer is a round trip to the editor, or through it to a server, and a walk would wait for them one by one.
 */
export class Listings implements FileSystem {
  readonly stat: FileSystem['stat'];
  readonly read: FileSystem['read'];
  private readonly asked = new Map<string, ReturnType<FileSystem['list']>>();
  /** No walk enters an ignored folder, so what happens in one matters to nobody. */
  private readonly entered = new Set<string>();

  constructor(
    private readonly files: FileSystem,
    private readonly project: string,
  ) {
    this.stat = files.stat;
    this.read = files.read;
  }

  async list(path: string): ReturnType<FileSystem['list']> {
    this.entered.add(path);
    const entries = await this.ask(path);
    const folders = isAtOrBelow(this.project, path) ? entries.filter(({ kind }) => kind === 'folder') : [];
    // A failure counts only if the walk enters the folder.
    for (const { name } of folders.slice(0, MOST_AHEAD)) this.ask(joinPath(path, name)).catch(() => {});
    return entries;
  }

  isFolder(path: string): boolean {
    return this.entered.has(path);
  }

  /** After something at the path was made, removed or replaced. Returns whether a walk could have seen it. */
  forget(path: string): boolean {
    if (this.asked.has(path))
      for (const folder of this.asked.keys()) if (isAtOrBelow(path, folder)) this.asked.delete(folder);
    this.asked.delete(folderOf(path));
    return this.entered.has(path) || this.entered.has(folderOf(path));
  }

  private ask(path: string): ReturnType<FileSystem['list']> {
    const listing = this.asked.get(path) ?? this.files.list(path);
    this.asked.set(path, listing);
    return listing;
  }
}
