import { type BrowserOptions, openBrowsers } from '../../crawl/browser.js';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { Explorer } from '../../crawl/explorer.js';
import type { ExplorerOptions } from '../../crawl/options.js';
import { renderCrawlReport } from '../../emit/reports/crawl-report.js';
import { openSource } from './source.js';
import { withTests } from './tests.js';

export type CrawlOptions = ExplorerOptions & BrowserOptions;

/** Explores an app, and writes snapshots, a report and tests. Throws if not even the first page could be read. */
export async function crawl(url: string, options: CrawlOptions = {}): Promise<CrawlResult> {
  const explorer = await Explorer.open(
    url,
    { pictures: options.headed, ...options },
    renderCrawlReport,
    openSource,
  );
  const hosts = explorer.origins.map((origin) => new URL(origin).hostname);
  const browsers = await openBrowsers(options, options.isolated ? hosts : undefined);
  let breakdown: unknown;
  // What pages do is dealt with, so this is trouble with the browser or the source.
  await explorer.run(browsers).catch((error: unknown) => (breakdown = error));
  const closing = Promise.allSettled(browsers.map((browser) => browser.close()));
  const result = await explorer.save().finally(() => closing);
  if (breakdown) throw breakdown;
  if (result.states.length > 0) return withTests(result, options);
  throw new Error(`cannot crawl ${result.url}: ${whyNothing(result)}`);
}

function whyNothing({ account, problems, avoided: [refusal] }: CrawlResult): string {
  if (account.status === 'refused') return account.reason ?? 'the stored session was not accepted';
  if (problems.length > 0) return problems[0].reason;
  if (!refusal) return 'it showed no page before the crawl ended';
  return `it leads to ${refusal.what}, which ${refusal.reason}${refusal.allowedBy ? `: see ${refusal.allowedBy}` : ''}`;
}
