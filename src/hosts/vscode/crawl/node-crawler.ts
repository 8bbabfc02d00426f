import { fork } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import which from 'which';
import { startAddress } from '../../../crawl/options.js';
import type { CrawlEnd, Crawler, CrawlJob, CrawlMessage, CrawlWatcher } from './crawler.js';

const PACKAGES = ['playwright-core', 'playwright', '@playwright/test'];
const PROGRAMS = ['playwright', 'playwright-core'];
/** How long a crawl that was told to stop may take to write its files. */
const STOPPING_TIME = 30_000;

/** Runs each crawl in a process of its own, so that neither its work nor its crash reaches the extension host. */
export class NodeCrawler implements Crawler {
  constructor(private readonly script: string) {}

  originOf(address: string): string | undefined {
    try {
      return startAddress(address).origin;
    } catch {
      return undefined;
    }
  }

  async findPlaywright(folders: string[]): Promise<string | undefined> {
    const programs = await Promise.all(PROGRAMS.map((name) => which(name, { nothrow: true })));
    // A global package's program is a link into it, or on Windows a script beside `node_modules`.
    const global = await Promise.all(programs.flatMap((program) => (program ? realpath(program) : [])));
    for (const importer of [...folders.map((folder) => path.join(folder, 'package.json')), ...global]) {
      for (const name of PACKAGES) {
        try {
          return createRequire(importer).resolve(name);
        } catch {
          continue;
        }
      }
    }
    return undefined;
  }

  run(job: CrawlJob, { signal, onProgress, onOutput }: CrawlWatcher): Promise<CrawlEnd> {
    const child = fork(this.script, {
      cwd: job.folder,
      // The host's own flags may name a debugger's port.
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let killer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      child.send('stop');
      killer = setTimeout(() => child.kill('SIGKILL'), STOPPING_TIME);
    };
    return new Promise<CrawlEnd>((resolve, reject) => {
      child.stderr?.setEncoding('utf8').on('data', onOutput);
      child.on('error', reject);
      child.on('close', () => reject(new Error('the crawl broke down (see Output).')));
      child.on('message', (message: CrawlMessage) => {
        if ('progress' in message) onProgress(message.progress);
        else if ('end' in message) resolve(message.end);
        else reject(new Error(message.error));
      });
      // Other users of the machine could read credentials among a process's arguments.
      child.send(job);
      signal.addEventListener('abort', stop);
    }).finally(() => {
      signal.removeEventListener('abort', stop);
      clearTimeout(killer);
    });
  }
}
