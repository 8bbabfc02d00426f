// For a crawl's process, the build puts this in the place of `workspace/node/package-file.ts`.
// The extension does not hold the library, so the crawl's threads start from its own modules, in whose folder this one lies.
const LIBRARY = 'dist/node/';

export function packageFile(path: string): URL {
  return new URL(path.startsWith(LIBRARY) ? path.slice(LIBRARY.length) : `../../../${path}`, import.meta.url);
}
