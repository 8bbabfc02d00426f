// How the work on a live page grows with that page, in time on the clock. Run `npm run build` first.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';
import type * as inPage from '../../src/hosts/browser/index.js';
import { clickables, fillForm, signature, submitForm } from '../../src/hosts/playwright/index.js';
import { IN_PAGE_SCRIPT } from '../../src/workspace/node/packed-files.js';
import { mock, stopMocks } from '../../test/browser/crawl/mock.js';
import { launchChromium } from '../../test/support/chromium.js';
import { CLI, folderWith } from '../../test/support/cli.js';
import { growth, type Comparison } from '../measure.js';

declare const crawlsense: typeof inPage;

const FIELD_COUNTS = [5, 50, 500];
const ROWS_FOR_EACH_FIELD = 4;
const CONTROLS = [
  'Company <input required name="NAME">',
  'Email <input type="email" required name="NAME">',
  'Country <select required name="NAME"><option value="">Choose<option>France<option>Japan</select>',
  'Notes <textarea required name="NAME"></textarea>',
  'Quantity <input type="number" min="1" required name="NAME">',
];

/** One form above a table whose rows have a link and a button each. */
function pageOf(fields: number): string {
  const controls = Array.from(
    { length: fields },
    (_, index) => `<p><label>${CONTROLS[index % CONTROLS.length].replace('NAME', `f${index}`)}</label></p>`,
  );
  const rows = Array.from(
    { length: fields * ROWS_FOR_EACH_FIELD },
    (_, id) => `<tr><td><a href="/orders/${id}">Order ${id}</a><td>${id}.00<td><button>Details</button>`,
  );
  return `<h1>New order</h1><form method="post" action="/orders">${controls.join('')}<button>Add order</button></form>
    <table>${rows.join('')}</table>`;
}

const inPageCall = (name: 'scan' | 'fill' | 'signature' | 'clickables') => (page: Page) =>
  page.evaluate(async (called) => void (await crawlsense[called]()), name);

const WORKS: Record<string, (page: Page) => Promise<unknown>> = {
  'In the page: scan': inPageCall('scan'),
  'In the page: fill': inPageCall('fill'),
  'In the page: signature': inPageCall('signature'),
  'In the page: clickables': inPageCall('clickables'),
  'Playwright: fillForm': fillForm,
  'Playwright: submitForm': submitForm,
  'Playwright: signature': signature,
  'Playwright: clickables': clickables,
  'crawl --max-pages 1': (page) =>
    promisify(execFile)(process.execPath, [CLI, 'crawl', page.url(), '--max-pages', '1', '--isolated'], {
      cwd: folderWith(),
    }),
};

export async function run(): Promise<Comparison[]> {
  const { url } = await mock({
    ...Object.fromEntries(FIELD_COUNTS.map((count) => [`/${count}`, pageOf(count)])),
    'POST /orders': '<h1>Orders</h1><p role="status">The order was added.</p>',
  });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const rows: Comparison[] = [];
    for (const [name, work] of Object.entries(WORKS)) {
      const times: number[] = [];
      // The first run loads the code.
      for (const count of [FIELD_COUNTS[0], ...FIELD_COUNTS]) {
        await page.goto(`${url}/${count}`);
        await page.addScriptTag({ path: IN_PAGE_SCRIPT });
        await page.evaluate(async () => void (await crawlsense.model()));
        const start = performance.now();
        await work(page);
        times.push(performance.now() - start);
      }
      rows.push(growth(name, times.slice(1)));
    }
    return rows;
  } finally {
    await browser.close();
    stopMocks();
  }
}
