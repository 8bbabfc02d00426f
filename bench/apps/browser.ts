import { chromium, type Browser, type Page } from 'playwright-core';
import which from 'which';
import type { App, Instance } from './app.js';

export const VIEWPORT = { width: 1366, height: 900 };
const PLAYWRIGHT_TIMEOUT = 30_000;
const SETUP_TIMEOUT = 90_000;

/** The browser that `CRAWLSENSE_BROWSER` names, or else `chromium` on the PATH. */
export function browserPath(): string {
  return process.env.CRAWLSENSE_BROWSER ?? which.sync('chromium');
}

/** What gives the account and the browser to Crawlsense, and to the code that it writes. */
export function variablesFor({ username, password }: App['account']): Record<string, string> {
  return { CRAWLSENSE_USERNAME: username, CRAWLSENSE_PASSWORD: password, CRAWLSENSE_BROWSER: browserPath() };
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: browserPath(), args: ['--no-proxy-server'] });
}

/** A page with a session of its own, logged in unless `anonymous`. Closing the page ends the session. */
export async function openPage(
  browser: Browser,
  app: App,
  instance: Instance,
  { anonymous = false } = {},
): Promise<Page> {
  const page = await browser.newPage({ viewport: VIEWPORT, locale: 'en-US' });
  try {
    if (!anonymous) await patiently(page, () => app.logIn(page, instance));
    return page;
  } catch (error) {
    await page.close();
    throw error;
  }
}

/** Gives the bench's own steps time on a busy machine. What is measured keeps Playwright's usual timeout. */
export async function patiently(page: Page, steps: () => Promise<unknown>): Promise<void> {
  page.setDefaultTimeout(SETUP_TIMEOUT);
  await steps();
  page.setDefaultTimeout(PLAYWRIGHT_TIMEOUT);
}
