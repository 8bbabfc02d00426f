import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { App, Instance } from './app.js';

export interface RunningApp extends Instance {
  /** Stops the app and removes its data. */
  stop(): Promise<void>;
}

const scriptOf = (app: App): string => join(import.meta.dirname, app.name, 'start.sh');

/** Needs the network, unless the app is installed already. */
export function installApp(app: App): void {
  execFileSync(scriptOf(app), ['--install'], { stdio: ['ignore', process.stderr, process.stderr] });
}

/** Starts a fresh, seeded copy on a free port. The files in the folder `overlay` are added to the copy. */
export async function startApp(app: App, overlay?: string): Promise<RunningApp> {
  const scratch = mkdtempSync(join(tmpdir(), 'crawlsense-app-'));
  const script = spawn(scriptOf(app), [String(await freePort())], {
    env: { ...process.env, TMPDIR: scratch, BENCH_OVERLAY: overlay },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(script, 'exit');
  const terminate = (): boolean => script.kill();
  process.once('exit', terminate);
  const stop = async (): Promise<void> => {
    process.off('exit', terminate);
    terminate();
    await exited;
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  };

  for await (const line of createInterface({ input: script.stdout })) {
    const [, url, data] = /^READY (\S+) data=(.+)$/.exec(line) ?? [];
    if (!url) continue;
    // Leaving the loop pauses the pipe, and a full pipe would block the app.
    setImmediate(() => script.stdout.resume());
    return { url: new URL(url).origin, data, stop };
  }
  await stop();
  throw new Error(`${app.name} stopped before it was ready.`);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
