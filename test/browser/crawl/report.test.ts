import assert from 'node:assert/strict';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { renderCrawlReport } from '../../../src/emit/reports/crawl-report.js';
import { launchChromium } from '../../support/chromium.js';
import { folderWith } from '../../support/cli.js';
import { largeCrawl } from '../../support/large-crawl.js';

const patiently = expect.configure({ timeout: 30_000 });

describe("a crawl's report of 300 states, in a browser", function () {
  this.timeout(120_000);
  let browser: Browser;
  let address: string;
  const complaints: string[] = [];

  before(async () => {
    browser = await launchChromium();
    const picture = await (
      await browser.newPage({ viewport: { width: 140, height: 90 } })
    ).screenshot({ type: 'jpeg' });
    const { result, steps } = largeCrawl();
    const folder = folderWith({
      'report.html': renderCrawlReport(result, { steps }),
      'screenshots/1.jpg': picture,
      'screenshots/2.jpg': picture,
    });
    address = pathToFileURL(path.join(folder, 'report.html')).href;
  });
  after(() => browser.close());
  afterEach(() => assert.deepEqual(complaints.splice(0), []));

  async function open(hash = '', options: BrowserContextOptions = {}) {
    const page = await browser.newPage(options);
    page.on('pageerror', ({ message }) => complaints.push(message));
    page.on('console', (message) => complaints.push(message.text()));
    page.on('request', (request) => request.url().startsWith('file:') || complaints.push(request.url()));
    await page.goto(address + hash);
    return page;
  }

  it('searches every section, inside folds too, and puts all back', async () => {
    const page = await open();
    const bar = await page.textContent('nav');
    await page.keyboard.press('/');
    await page.keyboard.insertText('STAFF 299');
    await patiently(page.locator('nav a')).toHaveText([
      'Bugs 1',
      'Changes 1',
      'Coverage 1',
      'States 1',
      'Graph',
      'Writes 1',
      'Left alone 0',
      'Not tried 1',
    ]);
    await patiently(page.locator('.gallery a:visible')).toHaveText([/Staff details 299/]);
    await patiently(page.locator('.tree a:visible').last()).toHaveText(/Staff details 299/);
    await page.keyboard.press('Escape');
    await patiently(page.locator('.gallery a:visible')).toHaveCount(0);
    assert.equal(await page.textContent('nav'), bar);
  });

  it('walks the graph by keyboard, from a short tree', async () => {
    const page = await open();
    await patiently(page.locator('.tree a:visible')).toHaveCount(11);
    await page.focus('.tree a[tabindex="0"]');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    const pane = page.locator('.pane:visible');
    await patiently(pane).toHaveAttribute('aria-label', 'Products details 12');
    // Past the snapshot's link, to the state that it was reached from.
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await patiently(pane).toHaveAttribute('aria-label', 'Products');
    await page.goBack();
    await patiently(page.locator('.tree [aria-current]')).toHaveText('Products details 12');
  });

  it('leads from a state to its bug, and enlarges the screenshot', async () => {
    const page = await open('#state-300');
    await patiently(page.locator('.tree [aria-current]')).toBeInViewport();
    await page.click('.pane.chosen [href="#bug-2"]');
    await page.click('#bug-2 .zoom');
    await patiently(page.locator('dialog[open] img')).toHaveJSProperty('naturalWidth', 140);
  });

  it("walks the graph under a base on another origin, as in the editor's panel", async () => {
    const { result, steps } = largeCrawl(12);
    const report = renderCrawlReport(result, { steps }).replace(
      /<meta http-equiv[^>]*>/,
      '<base href="http://panel.test/">',
    );
    const page = await browser.newPage();
    await page.setContent(report);
    await page.press('.tree a[tabindex="0"]', 'ArrowDown');
    await patiently(page.locator('.pane.chosen')).toHaveAttribute('aria-label', 'Orders');
  });

  it('fits a phone with everything unfolded', async () => {
    const page = await open('', { viewport: { width: 375, height: 700 } });
    await page
      .locator('details')
      .evaluateAll((folds) => folds.forEach((fold) => fold.setAttribute('open', '')));
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 375);
  });

  it('shows a state without its script', async () => {
    const page = await open('#state-3', { javaScriptEnabled: false });
    assert.deepEqual(
      [await page.isVisible('#state-3'), await page.isVisible('#state-1'), await page.isVisible('search')],
      [true, false, false],
    );
  });
});
