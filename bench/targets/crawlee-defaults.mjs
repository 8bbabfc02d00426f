// Crawlee as its own guide sets it up, with a session. It follows links.
import { loadCrawlee } from '../../dist/node/crawlee.js';

const { url, cookies, seconds, executablePath } = JSON.parse(process.env.JOB);
const { PlaywrightCrawler } = await loadCrawlee();
setTimeout(() => process.exit(), seconds * 1000).unref();
await new PlaywrightCrawler({
  launchContext: { launchOptions: { executablePath } },
  preNavigationHooks: [({ page }) => page.context().addCookies(cookies)],
  requestHandler: ({ enqueueLinks }) => enqueueLinks(),
}).run([url]);
