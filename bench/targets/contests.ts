// Each crawler by itself, and with what `generate` writes for it.
import { join } from 'node:path';
import { browserPath } from '../apps/browser.js';
import { AVOIDED_WORDS, type Crawler } from '../crawl/crawlers/crawler.js';
import { crawljax, installCrawljax, runCrawljax } from '../crawl/crawlers/crawljax/index.js';
import { throughEntrance } from '../crawl/crawlers/entrance.js';
import { installKatana, katana, katanaBrowserFlags, runKatana } from '../crawl/crawlers/katana.js';
import { runProgram } from '../crawl/crawlers/program.js';
import { runGenerated, type RunnableTarget } from './generated.js';

export interface Contest {
  name: string;
  target: RunnableTarget;
  install?(): void;
  /** By the names of their sides. They are handed a session. */
  peers: Record<string, Crawler['crawl']>;
  /** It is handed the account, and a folder with the generated files. */
  generated: Crawler['crawl'];
}

const katanaWith =
  (flags: () => string[]): Crawler['crawl'] =>
  (job) =>
    runGenerated('katana', [...flags(), '-crawl-duration', `${job.seconds}s`], job);

export const CONTESTS: Contest[] = [
  {
    name: 'crawljax',
    target: 'crawljax',
    install: installCrawljax,
    peers: {
      defaults: ({ session, seconds, folder, signal }) =>
        throughEntrance(session, (url) =>
          runCrawljax('Defaults', [url, String(seconds)], { folder, signal }),
        ),
      tuned: crawljax.crawl,
    },
    generated: (job) => runGenerated('crawljax', [String(job.seconds)], job),
  },
  {
    name: 'katana',
    target: 'katana',
    install: installKatana,
    peers: {
      defaults({ session, seconds, folder, signal }) {
        const cookies = session.cookies.map(({ name, value }) => `${name}=${value}`).join('; ');
        const limits = [
          '-crawl-duration',
          `${seconds}s`,
          '-crawl-out-scope',
          `(?i)${AVOIDED_WORDS.join('|')}`,
        ];
        return runKatana(['-u', session.url, '-aff', '-headers', `Cookie: ${cookies}`, ...limits], {
          folder,
          signal,
        });
      },
    },
    generated: katanaWith(() => []),
  },
  {
    name: 'katana-headless',
    target: 'katana',
    install: installKatana,
    peers: { defaults: katana.crawl },
    generated: katanaWith(() => ['-headless', ...katanaBrowserFlags()]),
  },
  {
    name: 'crawlee',
    target: 'crawlee',
    peers: {
      defaults: ({ session, seconds, folder, signal }) =>
        runProgram([process.execPath, join(import.meta.dirname, 'crawlee-defaults.mjs')], {
          folder,
          signal,
          env: { JOB: JSON.stringify({ ...session, seconds, executablePath: browserPath() }) },
        }),
    },
    generated: (job) => runGenerated('crawlee', [String(job.seconds)], job),
  },
];
