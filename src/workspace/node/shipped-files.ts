// The files that the extension has as they are, and that the npm package gets from elsewhere so as not to hold them twice.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { GRAMMAR_SOURCES } from '../codebase/grammars.js';
import { packageFile } from './package-file.js';

/** The files that generated code has beside it, as compressed JSON: each text by its path, cut where the model goes. */
export const ARCHIVE = 'dist/standalone.json.br';
export const IN_PAGE_SCRIPT = 'dist/crawlsense.browser.js';
/** The model as a string in a script: gzip, whose first bytes are `H4sI` in base64. */
export const EMBEDDED_MODEL = /(?<=")H4sI[A-Za-z0-9+/]+=*/;

/** A grammar, or a file that generated code has beside it, by its path in the extension. */
export async function readShipped(path: string): Promise<Buffer> {
  const source = GRAMMAR_SOURCES.get(path);
  if (source) return readFile(createRequire(import.meta.url).resolve(source));

  const { brotliDecompressSync } = await import('node:zlib');
  const archive = brotliDecompressSync(await readFile(packageFile(ARCHIVE)));
  const parts: string[] = JSON.parse(archive.toString())[path];
  const model = EMBEDDED_MODEL.exec(await readFile(packageFile(IN_PAGE_SCRIPT), 'latin1'));
  if (!model) throw new Error(`${IN_PAGE_SCRIPT} is damaged: install Crawlsense again`);
  return Buffer.from(parts.join(model[0]));
}
