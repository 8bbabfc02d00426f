import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CACHE } from '../../apps/common.js';

export interface ProgramOptions {
  /** The working directory. All that the program prints goes to `output.log` there. */
  folder: string;
  /** Ends the program, which is then no failure. */
  signal?: AbortSignal;
  env?: Record<string, string>;
  /** The exit status with which the program says that it found something, which is no failure either. */
  findingStatus?: number;
}

export type Peer = 'crawljax' | 'katana' | 'bombadil';

export const peerFolder = (peer: Peer): string => join(CACHE, 'crawlers', peer);

/** Needs the network, unless the peer is installed already. */
export function installPeer(peer: Peer): void {
  execFileSync(join(import.meta.dirname, 'install.sh'), [peer, peerFolder(peer)], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
}

const LAST_WORDS_LENGTH = 300;

/** Crawlers leave browsers behind. In a namespace of their own, all their processes end with the first. */
const OWN_PROCESSES = ['--pid', '--fork', '--kill-child', '--mount-proc'];

/** Runs a crawler's program to its end, with an empty home folder. Throws unless its status is 0. It needs `confineToLoopback`. */
export async function runProgram(
  command: string[],
  { folder, signal, env, findingStatus }: ProgramOptions,
): Promise<void> {
  const log = join(folder, 'output.log');
  const output = openSync(log, 'w');
  const home = mkdtempSync(join(tmpdir(), 'crawler-'));
  const program = spawn('unshare', [...OWN_PROCESSES, ...command], {
    cwd: folder,
    env: { ...process.env, HOME: home, TMPDIR: home, ...env },
    stdio: ['ignore', output, output],
  });
  const kill = (): boolean => program.kill('SIGKILL');
  process.once('exit', kill);
  signal?.addEventListener('abort', kill);
  try {
    const [status] = await once(program, 'exit');
    if (status === 0 || status === findingStatus || signal?.aborted) return;
    const lastWords = readFileSync(log, 'utf8').trim().slice(-LAST_WORDS_LENGTH);
    throw new Error(`It ended with status ${status}: ${lastWords}`);
  } finally {
    process.off('exit', kill);
    closeSync(output);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }
}
