// For a crawl's process, the build puts this in the place of `package-file.ts` and `shipped-files.ts` of `workspace/node`.
// The extension does not hold the library, so the crawl's threads start from its own modules, in whose folder this one lies.
import { readFile } from 'node:fs/promises';
import { readFromExtension } from '../packed-files.js';

const LIBRARY = 'dist/node/';

export function packageFile(path: string): URL {
  return new URL(path.startsWith(LIBRARY) ? path.slice(LIBRARY.length) : `../../../${path}`, import.meta.url);
}

export async function readShipped(path: string): Promise<Buffer> {
  return Buffer.from(await readFromExtension(path, (own) => readFile(packageFile(own))));
}
