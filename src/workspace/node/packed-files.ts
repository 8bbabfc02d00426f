// The npm package has this in the place of `shipped-files.ts`, so that it holds nothing twice. It takes the grammars
// from their own packages, the model from the in-page script, and each folder of texts from an archive.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { GRAMMAR_SOURCES } from '../codebase/grammars.js';
import { MODEL_FILE, packedPrefix, withPackedData } from '../packed-data.js';
import { packageFile } from './package-file.js';

export const IN_PAGE_SCRIPT = 'dist/crawlsense.browser.js';
/** Room for the whole model, so that it is unpacked in one piece. */
const MODEL_ROOM = 2 ** 20;

/** Brotli of JSON: each text by its file's name. */
export function archiveOf(folder: string): string {
  return `dist/packed/${posix.basename(folder)}.br`;
}

export async function readShipped(path: string): Promise<Buffer> {
  if (path === MODEL_FILE) {
    const gzip = Buffer.from(packedBase64('model'), 'base64');
    return gunzipSync(gzip, { chunkSize: MODEL_ROOM });
  }
  const source = GRAMMAR_SOURCES.get(path);
  if (source) return readFileSync(createRequire(import.meta.url).resolve(source));
  const text = shippedTexts(posix.dirname(path))[posix.basename(path)];
  return Buffer.from(await withPackedData(text, packedString));
}

export function shippedTexts(folder: string): Record<string, string> {
  return JSON.parse(brotliDecompressSync(readFileSync(packageFile(archiveOf(folder)))).toString());
}

export function packedBase64(name: string): string {
  return packedString(name).slice(packedPrefix(name).length);
}

function packedString(name: string): string {
  const script = readFileSync(packageFile(IN_PAGE_SCRIPT));
  const start = script.indexOf(`"${packedPrefix(name)}`) + 1;
  if (start === 0) throw new Error(`${IN_PAGE_SCRIPT} is damaged: install Crawlsense again`);
  return script.toString('latin1', start, script.indexOf('"', start));
}
