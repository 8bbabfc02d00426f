// Keeps the result of a scan with a record of every file that it read, listed or looked for. A later scan with the
// same arguments gets that result if the record still holds.
//
// An entry has three lines: the digest of the product and the other two, the record, and the result.
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { digestOf, stillHolds, UNREPEATABLE, type FileRecord } from '../../workspace/node/file-record.js';
import { dependencyManifests, packageFile } from '../../workspace/node/package-file.js';
import type { ScanOptions, ScanResult } from '../library/scan.js';

/** A new format takes a new name. */
const FOLDER_NAME = 'scans-1';
const ENDING = '.scan';
/** The code and the model that a result comes from. */
const PRODUCT_FILES = ['package.json', 'dist/node/digest'];
const MAX_BYTES = 100_000_000;
const MAX_ENTRIES = 200;
const OWNER_ONLY_FOLDER = 0o700;
const OTHERS_RIGHTS = 0o077;
const LINE_END = '\n';

/** The entry for one call of `scan`. A cache that cannot be read or written is only a cache that has nothing. */
export class CachedScan {
  private readonly name: string;

  constructor(paths: readonly string[], { config, explain, lint }: ScanOptions) {
    this.name = digestOf(JSON.stringify([process.cwd(), paths, config, explain, lint])) + ENDING;
  }

  read(): ScanResult | undefined {
    try {
      const folder = cacheFolder();
      if (!isPrivate(folder)) return undefined;
      const file = path.join(folder, this.name);
      const entry = readFileSync(file);
      const recordStart = entry.indexOf(LINE_END) + 1;
      if (entry.toString('utf8', 0, recordStart - 1) !== sealOf(entry.subarray(recordStart)))
        return undefined;
      const resultStart = entry.indexOf(LINE_END, recordStart) + 1;
      if (!stillHolds(JSON.parse(entry.toString('utf8', recordStart, resultStart)))) return undefined;
      utimesSync(file, new Date(), new Date());
      return JSON.parse(entry.toString('utf8', resultStart));
    } catch {
      return undefined;
    }
  }

  async write(result: ScanResult, record: FileRecord): Promise<void> {
    // One page is scanned about as soon as an entry is written.
    const isWorthKeeping = record.filter(([question]) => question === 'read').length > 1;
    if (!isWorthKeeping || record.some(([, , answer]) => answer === UNREPEATABLE)) return;
    try {
      const folder = cacheFolder();
      mkdirSync(folder, { recursive: true, mode: OWNER_ONLY_FOLDER });
      if (!isPrivate(folder)) return;
      const body = Buffer.from(JSON.stringify(record) + LINE_END + JSON.stringify(result));
      const entry = Buffer.concat([Buffer.from(sealOf(body) + LINE_END), body]);
      const { writeOwnFile } = await import('../../workspace/node/write-file.js');
      await writeOwnFile(path.join(folder, this.name), entry, () => {}, {
        isPrivate: true,
        isCache: true,
      });
      removeOldest(folder);
    } catch {
      // The result stands without it.
    }
  }
}

/** Where the system keeps its user's caches. */
function cacheFolder(): string {
  const { XDG_CACHE_HOME = '', LOCALAPPDATA = '' } = process.env;
  const inHome = process.platform === 'darwin' ? 'Library/Caches' : '.cache';
  const root = [XDG_CACHE_HOME, LOCALAPPDATA].find(path.isAbsolute) ?? path.join(homedir(), inHome);
  if (!path.isAbsolute(root)) throw new Error('This user has no home folder.');
  return path.join(root, 'crawlsense', FOLDER_NAME);
}

/** Others must neither read a user's text there nor plant a result. On Windows, the folder has the rights of the profile. */
function isPrivate(folder: string): boolean {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return false;
  return !process.getuid || (stats.uid === process.getuid() && (stats.mode & OTHERS_RIGHTS) === 0);
}

/** Differs for an entry that is damaged, or that another build, model, dependency or Node wrote. */
function sealOf(body: Uint8Array): string {
  const files = [...PRODUCT_FILES.map(packageFile), ...dependencyManifests()];
  const product = files.map((file) => digestOf(readFileSync(file)));
  return digestOf([process.version, ...product, digestOf(body)].join());
}

/** Keeps the entries that were used last, as many as fit. */
function removeOldest(folder: string): void {
  const entries = readdirSync(folder)
    .filter((name) => name.endsWith(ENDING))
    .map((name) => path.join(folder, name))
    .map((file) => ({ file, size: 0, mtimeMs: 0, ...lstatSync(file, { throwIfNoEntry: false }) }))
    .sort((a, b) => b.mtimeMs - a.mtimeMs);
  let [bytes, count] = [0, 0];
  for (const { file, size } of entries) {
    if (bytes + size > MAX_BYTES || count === MAX_ENTRIES) rmSync(file, { force: true });
    else [bytes, count] = [bytes + size, count + 1];
  }
}
