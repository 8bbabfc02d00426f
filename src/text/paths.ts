// Paths here are absolute and have `/` between their parts on every platform: `/home/a.html`, `C:/a.html`.

export function joinPath(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

/** A folder and each folder above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parts = folder.replace(/\/$/, '').split('/');
  return parts
    .map((part, index) => (index === 0 ? `${part}/` : parts.slice(0, index + 1).join('/')))
    .reverse();
}

export function folderOf(path: string): string {
  const cut = path.lastIndexOf('/', path.length - 2);
  return cut < 0 || path.length < 2 ? path : path.slice(0, cut === path.indexOf('/') ? cut + 1 : cut);
}

export function isAtOrBelow(folder: string, path: string): boolean {
  return path === folder || path.startsWith(joinPath(folder, ''));
}

/** What follows the last `/`. */
export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The way from a folder to a path: `forms/a.html`, or `../a.html`. */
export function relativePath(folder: string, path: string): string {
  const from = folder.split('/').filter(Boolean);
  const to = path.split('/').filter(Boolean);
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  return [...from.slice(shared).fill('..'), ...to.slice(shared)].join('/');
}

/** The reverse of `relativePath`. */
export function resolvePath(folder: string, relative: string): string {
  const step = (path: string, part: string): string =>
    part === '..' ? folderOf(path) : joinPath(path, part);
  return relative.split('/').reduce(step, folder);
}

/** The path that stands for standard input. */
export const STANDARD_INPUT = '-';
