import path from 'node:path';
import type { Difference } from '../crawl-result.js';
import { type CrawlFolder, readWithSnapshots, type SavedCrawl } from '../folder.js';
import { DEFAULT_FOLDER, type ExplorerOptions } from '../options.js';

export interface Baseline extends SavedCrawl, Pick<Difference, 'since'> {}

/** It is read at the start, since the crawl may take its place. The crawl's own folder may be empty, as in a first run. */
export async function openBaseline(
  files: CrawlFolder,
  start: URL,
  { baseline, out = DEFAULT_FOLDER, resume }: Pick<ExplorerOptions, 'baseline' | 'out' | 'resume'>,
): Promise<Baseline | undefined> {
  if (baseline === undefined) {
    const last = resume ? undefined : await files.readEarlier();
    return last && URL.parse(last.result.url)?.origin === start.origin
      ? { ...last, since: 'last-crawl' }
      : undefined;
  }
  const named = await (path.relative(baseline, out) === ''
    ? files.readEarlier()
    : readWithSnapshots(baseline));
  return named && { ...named, since: 'baseline' };
}
