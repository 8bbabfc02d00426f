// The entry of a crawl's process. Its first message is its job, and any other tells it to stop.
import { createRequire } from 'node:module';
import { DEFAULT_FOLDER } from '../../../crawl/options.js';
import { messageOf } from '../../../workspace/problem.js';
import { crawl } from '../../crawlee/crawl.js';
import { listBesideCrawls } from '../../library/plan-sources.js';
import type { CrawlJob, CrawlMessage } from './crawler.js';

const stopping = new AbortController();
const stop = (): void => stopping.abort();

/** A window that has been closed takes no message, and the crawl's files are written all the same. */
function send(message: CrawlMessage): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function run({ address, folder, playwright, options }: CrawlJob): Promise<CrawlMessage> {
  // A workspace of tests alone has no source, and its app can still be crawled.
  const { files } = await listBesideCrawls([folder], { crawls: [DEFAULT_FOLDER] });
  const { account, ending, setAside, unsaved } = await crawl(address, {
    ...options,
    out: DEFAULT_FOLDER,
    source: files.length > 0 ? folder : undefined,
    playwright: createRequire(playwright)(playwright),
    signal: stopping.signal,
    onProgress: (progress) => void send({ progress }),
  });
  return { end: { account, ending, setAside, unsaved } };
}

process.on('disconnect', stop).on('SIGTERM', stop);
process.once('message', async (job: CrawlJob) => {
  process.on('message', stop);
  await send(await run(job).catch((error) => ({ error: messageOf(error) })));
  process.exit();
});
