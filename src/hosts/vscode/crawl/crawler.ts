// What passes between the extension host and a crawl's process. Only a host with Node has a `Crawler`.
import type { CrawlResult, Progress } from '../../../crawl/crawl-result.js';
import type { CrawlOptions } from '../../crawlee/crawl.js';

export interface CrawlJob {
  address: string;
  /** The absolute path of the source, and the crawl's working directory. */
  folder: string;
  /** The module of the user's Playwright. */
  playwright: string;
  options: CrawlOptions;
}

/** The rest of the result is in the crawl's folder. */
export type CrawlEnd = Pick<CrawlResult, 'account' | 'ending' | 'setAside' | 'unsaved'>;

export type CrawlMessage = { progress: Progress } | { end: CrawlEnd } | { error: string };

export interface CrawlWatcher {
  /** Ends the crawl early. What it has found is kept. */
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  /** What the process prints, which is nothing unless it breaks down. */
  onOutput(text: string): void;
}

export interface Crawler {
  /** Undefined for a text at which no crawl can start. */
  originOf(address: string): string | undefined;
  /** The first that code in one of the folders could import, or else one that is installed globally. */
  findPlaywright(folders: string[]): Promise<string | undefined>;
  run(job: CrawlJob, watcher: CrawlWatcher): Promise<CrawlEnd>;
}
