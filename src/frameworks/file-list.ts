import { groupBy } from '../text/group-by.js';
import { fileNameOf, folderOf, resolvePath } from '../text/paths.js';

/** The paths of a codebase, to be found by the ways in which frameworks name files. */
export class FileList {
  private readonly byName: Map<string, string[]>;

  constructor(readonly all: readonly string[]) {
    this.byName = groupBy(all, fileNameOf);
  }

  has(path: string): boolean {
    return this.byName.get(fileNameOf(path))?.includes(path) ?? false;
  }

  /** The files whose path ends in these whole parts, such as `config/routes.rb`. Those nearest to `from` come first. */
  endingIn(tail: string, from = ''): string[] {
    const ending = tail.startsWith('/') ? tail : `/${tail}`;
    const found = (this.byName.get(fileNameOf(tail)) ?? []).filter((path) => path.endsWith(ending));
    return nearestFirst(found, from);
  }

  /** The file that a name stands for in the folder of `from`, if there is one. */
  beside(from: string, name: string): string | undefined {
    const path = pathFrom(folderOf(from), name);
    return this.has(path) ? path : undefined;
  }

  matching(pattern: RegExp): string[] {
    return this.all.filter((path) => pattern.test(path));
  }
}

/** Sorts by the folders shared with `from`, and then by length. */
export function nearestFirst(paths: readonly string[], from: string): string[] {
  if (paths.length < 2) return [...paths];
  const folders = from.split('/');
  const shared = (path: string): number => {
    const parting = path.split('/').findIndex((part, index) => part !== folders[index]);
    return parting < 0 ? Infinity : parting;
  };
  return paths.toSorted((a, b) => shared(b) - shared(a) || a.length - b.length);
}

/** `resolvePath` for a path as code writes it, with `./` and doubled slashes. */
export function pathFrom(folder: string, relative: string): string {
  const parts = relative.split('/').filter((part) => part && part !== '.');
  return parts.length > 0 ? resolvePath(folder, parts.join('/')) : folder;
}

/** `forms/a.html` for `../../forms/a.html`, to be sought by its ending. */
export function withoutLeadingSteps(name: string): string {
  return name.replace(/^(?:\.{0,2}\/)+/, '');
}
