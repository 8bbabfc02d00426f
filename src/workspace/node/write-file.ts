// The one writer of files. It keeps two rules: nothing that Crawlsense did not write is replaced, and a file is
// written whole or not at all.
import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync } from 'node:fs';
import { chmod, chown, mkdir, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { within } from '../problem.js';
import { nodeFiles, systemCause } from './node-files.js';

/** A lock that its holder has not touched for this long was left by a killed process. */
const STALE_LOCK_MS = 10_000;
const LOCK_PATIENCE_MS = 60_000;
const LOCK_PAUSE_MS = 25;

/** The name tells it from any file of the user's, and holds its writer's process id. */
const TEMPORARY_FILE = /^\.crawlsense-(\d+)-[\da-f]{8}\.tmp$/;
/** No write takes this long. Process ids are reused, in containers at once. */
const ABANDONED_MS = 60_000;
export const OWNER_ONLY = 0o600;
const PERMISSION_BITS = 0o7777;

/** Is given what a file holds now, and throws the reason if that is not Crawlsense's to replace. */
export type OwnerCheck = (existing: Uint8Array) => unknown;

/** Throws unless the file is missing, empty or Crawlsense's own. Long jobs ask first, so that a slip costs no time. */
export async function checkReplaceable(file: string, checkOwner: OwnerCheck): Promise<void> {
  await within(file, async () => {
    const existing = await nodeFiles.stat(file);
    if (existing ? existing.kind !== 'file' : lstatSync(file, { throwIfNoEntry: false }))
      throw new Error('not a file');
    if (existing?.size) await checkOwner(await nodeFiles.read(file));
  });
}

interface WriteOptions {
  /** Only its owner can read it, from its first byte on. */
  isPrivate?: boolean;
  /** Its reader checks it, so the write need not wait for the disk. */
  isCache?: boolean;
}

/** Makes the folder if need be. */
export async function writeOwnFile(
  file: string,
  content: string | Uint8Array,
  checkOwner: OwnerCheck,
  options?: WriteOptions,
): Promise<void> {
  await checkReplaceable(file, checkOwner);
  await writeAtomically(file, content, options);
}

export async function removeOwnFile(file: string, checkOwner: OwnerCheck): Promise<void> {
  await checkReplaceable(file, checkOwner);
  await rm(file, { force: true }).catch((error: unknown) => Promise.reject(cannotWrite(file, error)));
}

/** Replaces a file's content with what `edit` makes of it; a missing file is empty. Processes take turns, so no edit is lost. */
export async function rewrite(file: string, edit: (bytes: Uint8Array) => string): Promise<void> {
  const release = await lockFile(file);
  try {
    await writeAtomically(file, edit(existsSync(file) ? await nodeFiles.read(file) : new Uint8Array()));
  } finally {
    await release();
  }
}

/** Libraries for this name their temporary file like a user's backup (`forms.ts.20240101`), so none could be cleared up. */
async function writeAtomically(
  file: string,
  content: string | Uint8Array,
  { isPrivate, isCache }: WriteOptions = {},
): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  const target = existing ? await realpath(file) : file;
  const folder = path.dirname(target);
  const temporary = path.join(folder, `.crawlsense-${process.pid}-${randomBytes(4).toString('hex')}.tmp`);
  const mode = isPrivate ? OWNER_ONLY : existing && existing.mode & PERMISSION_BITS;
  try {
    await mkdir(folder, { recursive: true });
    await removeAbandonedFiles(folder);
    await writeFile(temporary, content, { flag: 'wx', mode, flush: !isCache });
    // Only root may give a file away, and some file systems know no owners or modes.
    if (existing) await chown(temporary, existing.uid, existing.gid).catch(() => {});
    if (mode !== undefined) await chmod(temporary, mode).catch(() => {});
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    throw cannotWrite(file, error);
  }
}

/** Clears up after writes that were killed. */
async function removeAbandonedFiles(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const writer = TEMPORARY_FILE.exec(name)?.[1];
    if (!writer) continue;
    const file = path.join(folder, name);
    const age = Date.now() - (lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    // Another user's file, in a folder that both share, is no reason to fail.
    if (age > ABANDONED_MS || !isRunning(Number(writer))) await rm(file).catch(() => {});
  }
}

function isRunning(processId: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function lockFile(file: string): Promise<() => Promise<void>> {
  const { lock } = (await import('proper-lockfile')).default;
  const deadline = Date.now() + LOCK_PATIENCE_MS;
  // The library's own retries would also wait out an error that no waiting mends, such as a read-only folder.
  for (;;) {
    try {
      // Releasing a lost lock rejects, so there is no need to throw from a timer as well.
      return await lock(file, { stale: STALE_LOCK_MS, realpath: existsSync(file), onCompromised() {} });
    } catch (error) {
      const isHeld = (error as NodeJS.ErrnoException).code === 'ELOCKED';
      if (!isHeld || Date.now() > deadline) throw cannotWrite(file, error);
      await pause(LOCK_PAUSE_MS);
    }
  }
}

function cannotWrite(file: string, cause: unknown): Error {
  return new Error(`cannot write ${file}: ${systemCause(cause)}`, { cause });
}
