import { decodeSource, encodingOf, strictText } from '../read/decode.js';
import { checkLimit, LIMITS } from '../page/limits.js';
import type { FileSystem } from './file-system.js';

const SAMPLE_LENGTH = 4096;
// Random bytes are one tenth control characters; a real page has a stray one at most.
const MAX_CONTROL_SHARE = 0.03;
// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0e-\x1a\x1c-\x1f]/g;
/** A block of mail headers that announces parts or an encoded body. */
const MIME_HEADERS =
  /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?(?:Content-Type:\s*multipart\/|Content-Transfer-Encoding:\s*(?:quoted|base64))/i;

/** A page's or template's text. Refuses what is huge before reading it, and what cannot be read as its author wrote it. */
export async function readSourceText(
  files: FileSystem,
  path: string,
  stat = files.stat(path),
): Promise<string> {
  return sourceText(await readBytes(files, path, stat), path);
}

/** The text of a file such as `labels.jsonl`, in which every character counts. */
export async function readDataText(files: FileSystem, path: string): Promise<string> {
  const bytes = await readBytes(files, path);
  const text = strictText(bytes, encodingOf(bytes));
  if (text === undefined) throw new Error('not valid UTF-8: save it as UTF-8');
  return text;
}

/** The ending of `path` tells the syntax, and so which bytes are only in comments. */
export async function sourceText(bytes: Uint8Array, path: string): Promise<string> {
  const text = decodeSource(bytes);
  checkIsNoArchive(text);
  const sample = text.slice(0, SAMPLE_LENGTH);
  const controls = sample.match(CONTROL)?.length ?? 0;
  if (controls > 1 && controls > sample.length * MAX_CONTROL_SHARE) {
    throw new Error('a binary file, or UTF-16 text without a byte order mark');
  }
  if (text.includes('\ufffd') && strictText(bytes, encodingOf(bytes)) === undefined) {
    const garbled = await (await import('./garbled-text.js')).findGarbledText(text, path);
    if (garbled) {
      const remedy = 'save it as UTF-8, or name its encoding in a <meta charset>';
      throw new Error(`not valid ${encodingOf(bytes)} at "${garbled}": ${remedy}`);
    }
  }
  return text;
}

/** A parser would take these for HTML, and misread them. */
export function checkIsNoArchive(text: string): void {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (MIME_HEADERS.test(sample.trimStart()))
    throw new Error('an MHTML web archive or another MIME message: save the page as HTML');
  if (sample.startsWith('bplist')) throw new Error('a Safari web archive: save the page as its source');
}

async function readBytes(files: FileSystem, path: string, stat = files.stat(path)): Promise<Uint8Array> {
  const info = await stat;
  if (!info) throw new Error('no such file');
  if (info.kind === 'folder') throw new Error('a folder, not a file');
  checkLimit(info.size, LIMITS.sourceSize, 'bytes in one file');
  return files.read(path);
}
