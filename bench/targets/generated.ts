// Runs what `generate` wrote for a crawler, by the command at the top of its file.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { variablesFor } from '../apps/browser.js';
import type { Job } from '../crawl/crawlers/crawler.js';
import { peerFolder, runProgram } from '../crawl/crawlers/program.js';

const STARTERS = { crawlee: 'crawler.mjs', crawljax: 'CrawlsenseRules.java', katana: 'katana.mjs' };
export type RunnableTarget = keyof typeof STARTERS;

const REPOSITORY = join(import.meta.dirname, '../..');
const SAMPLE_ADDRESS = 'http://localhost:3000';

/** Also stands in for the installs that the file asks for, which need the network. Maven has read the same pom.xml. */
export function generateInto(folder: string, target: RunnableTarget, sources: string[]): void {
  const cli = join(REPOSITORY, 'dist/cli.cjs');
  execFileSync(process.execPath, [cli, 'generate', ...sources, '--target', target, '--out', folder], {
    stdio: 'pipe',
  });
  if (target === 'crawljax') symlinkSync(join(peerFolder('crawljax'), 'lib'), join(folder, 'lib'));
  if (target !== 'crawlee') return;
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(REPOSITORY, join(folder, 'node_modules/crawlsense'));
}

/** `more` follows the address. It needs `confineToLoopback`. */
export function runGenerated(
  target: RunnableTarget,
  more: string[],
  { url, account, folder, signal }: Pick<Job, 'url' | 'account' | 'folder'> & { signal?: AbortSignal },
): Promise<void> {
  const lines = readFileSync(join(folder, STARTERS[target]), 'utf8').split('\n');
  const command = lines.find((line) => line.startsWith('//   ') && line.endsWith(SAMPLE_ADDRESS));
  if (!command) throw new Error(`${STARTERS[target]} does not say how to run it.`);
  return runProgram(
    ['sh', '-c', command.slice('//'.length).replace(SAMPLE_ADDRESS, '"$@"'), 'sh', url, ...more],
    {
      folder,
      signal,
      env: {
        ...variablesFor(account),
        PATH: [peerFolder('katana'), process.env.PATH].join(delimiter),
      },
    },
  );
}
