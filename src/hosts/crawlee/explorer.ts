import type { Page } from 'playwright-core';
import type { CrawlResult } from '../../crawl/crawl-result.js';
import { Explorer as Crawl } from '../../crawl/explorer.js';
import type { ExplorerOptions } from '../../crawl/options.js';
import { renderCrawlReport } from '../../emit/reports/crawl-report.js';
import { openSource } from './source.js';
import { withTests } from './tests.js';

/** A whole crawl as one request of Crawlee's, which lends its browser and the cookies of its page. */
export class Explorer {
  /** The request to start with. Crawlee logs and stores it, so it has no more than the origin. */
  readonly start: { url: string; uniqueKey: string; label: 'crawlsense'; skipNavigation: true };

  private constructor(
    private readonly crawl: Crawl,
    private readonly options: ExplorerOptions,
  ) {
    this.start = {
      url: crawl.origins[0],
      uniqueKey: crypto.randomUUID(),
      label: 'crawlsense',
      skipNavigation: true,
    };
  }

  static async open(url: string, options: ExplorerOptions = {}): Promise<Explorer> {
    return new Explorer(await Crawl.open(url, options, renderCrawlReport, openSource), options);
  }

  /** For Crawlee's `requestHandler`. */
  readonly handler = async ({
    page,
    request,
  }: {
    page: Page;
    request: { uniqueKey: string };
  }): Promise<void> => {
    if (request.uniqueKey !== this.start.uniqueKey)
      throw new Error('Start the crawler with `explorer.start`, and give the handler no other requests.');
    const browser = page.context().browser();
    if (!browser) throw new Error('crawl needs a recent Playwright');
    await this.crawl.run([browser], await page.context().storageState());
  };

  /** Writes the report and the tests, and gives all that was found so far. */
  async save(): Promise<CrawlResult> {
    return withTests(await this.crawl.save(), this.options);
  }
}
