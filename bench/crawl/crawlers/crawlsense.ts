import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { variablesFor } from '../../apps/browser.js';
import type { Crawler, Job } from './crawler.js';
import { runProgram } from './program.js';

/** Where it writes, within its job's folder. */
export const CRAWL_FOLDER = 'crawlsense-crawl';

/** The command line of a built checkout, with the account, the time, any `flags`, and defaults for all else. */
export function crawlsense(checkout: string, flags: (job: Job) => string[] = () => []): Crawler {
  const { bin } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
  return {
    name: 'crawlsense',
    crawl(job) {
      const { url, account, seconds, folder, signal } = job;
      return runProgram(
        [
          process.execPath,
          join(checkout, bin.crawlsense),
          'crawl',
          url,
          '--max-time',
          String(seconds),
          ...flags(job),
        ],
        {
          folder,
          signal,
          env: variablesFor(account),
        },
      );
    },
  };
}
