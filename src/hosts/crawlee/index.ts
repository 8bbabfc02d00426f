// `crawlsense/crawlee`. Crawlee itself is loaded only by `loadCrawlee`.
export type {
  AccountReport,
  Avoided,
  Change,
  CrawledForm,
  CrawledState,
  CrawlResult,
  Difference,
  Ending,
  Note,
  Problem,
  Progress,
  Transition,
  Write,
  WrittenTests,
} from '../../crawl/crawl-result.js';
export type { Finding, Observer, Witness } from '../../crawl/observers.js';
export type { Action, Step, Trace } from '../../crawl/trace.js';
export { crawl, type CrawlOptions } from './crawl.js';
export { loadCrawlee, ONE_VISITOR } from './crawlee.js';
export { Explorer } from './explorer.js';
export type { ExplorerOptions, SubmitPolicy } from '../../crawl/options.js';
export { writeTests, type TestOptions } from './tests.js';
