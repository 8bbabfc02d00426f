import { groupBy } from '../text/group-by.js';

/** The paths of a codebase, to be found by the ways in which frameworks name files. */
export class FileList {
  private readonly byName: Map<string, string[]>;

  constructor(readonly all: readonly string[]) {
    this.byName = groupBy(all, nameOf);
  }

  has(path: string): boolean {
    return this.byName.get(nameOf(path))?.includes(path) ?? false;
  }

  /** The files whose path ends in these whole parts, such as `config/routes.rb`. Those nearest to `from` come first. */
  endingIn(tail: string, from = ''): string[] {
    const ending = tail.startsWith('/') ? tail : `/${tail}`;
    const found = (this.byName.get(nameOf(tail)) ?? []).filter((path) => path.endsWith(ending));
    return nearestFirst(found, from);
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

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
