// Crawlsense's own files, as a checkout and the extension have them. The npm package has `packed-files.ts` instead.
import { readdirSync, readFileSync } from 'node:fs';
import { packageFile } from './package-file.js';

/** The model, a grammar, or a file that generated code has beside it. */
export async function readShipped(path: string): Promise<Buffer> {
  return readFileSync(packageFile(path));
}

/** The texts of a folder's files, by their names, in order. */
export function shippedTexts(folder: string): Record<string, string> {
  const names = readdirSync(packageFile(folder)).sort();
  return Object.fromEntries(
    names.map((name) => [name, readFileSync(packageFile(`${folder}/${name}`), 'utf8')]),
  );
}
