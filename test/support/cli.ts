import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const REPOSITORY = path.resolve(import.meta.dirname, '../..');
export const CLI = path.join(REPOSITORY, 'dist/cli.cjs');

const folders: string[] = [];
process.on('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder with the given files. Its name has a space and an accent, as users' folders do. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'crawlsense é ')));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

// Scans that tests start, here or elsewhere, keep their results out of the user's cache.
process.env.XDG_CACHE_HOME = folderWith();

/** Runs the built command line in a folder. */
export function runCli(folder: string, words: string[], input?: string | Uint8Array) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [CLI, ...words], {
    cwd: folder,
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
    env: { ...process.env, NO_COLOR: '1' },
  });
  if (error) throw error;
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}
