import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Browser, BrowserType } from 'playwright-core';
import which from 'which';
import { openProject, type Project, type ProjectOptions } from '../workspace/node/open-project.js';

export interface BrowserOptions extends ProjectOptions {
  /** Chromium or Chrome. By default `CRAWLSENSE_BROWSER`, the project's setting, or the one on the PATH. */
  browser?: string;
  /** Shows the browser's window. */
  headed?: boolean;
  /** The addresses of Playwright servers, whose browsers are used in place of a local one. */
  connect?: string[];
  /** Playwright, where it is not installed beside Crawlsense. */
  playwright?: { chromium: BrowserType };
}

const CONNECTING_TIME = 60_000;
/** A call's packets pass no proxy, and so not the guard's. */
const NO_DIRECT_CALLS = '--force-webrtc-ip-handling-policy=disable_non_proxied_udp';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** On macOS and Windows, the installers leave the PATH alone. */
const INSTALLED = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  ...['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => {
    const folder = process.env[name];
    return folder ? path.join(folder, 'Google/Chrome/Application/chrome.exe') : [];
  }),
];

/** One local browser, or one on each server. With `hosts`, a local one can look up no other name. */
export async function openBrowsers(
  { browser, headed, connect = [], config, playwright }: BrowserOptions,
  hosts?: string[],
): Promise<Browser[]> {
  const { chromium } = playwright ?? (await importPlaywright());
  if (connect.length > 0) {
    const tries = await Promise.allSettled(
      connect.map((server) => chromium.connect(server, { timeout: CONNECTING_TIME })),
    );
    const browsers = tries.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    const failed = tries.findIndex(({ status }) => status === 'rejected');
    if (failed < 0) return browsers;
    await Promise.all(browsers.map((each) => each.close()));
    // The path of a server's address is its password.
    throw new Error(
      `cannot connect to a Playwright server of this version at ${URL.parse(connect[failed])?.host}`,
    );
  }
  const named =
    browser || process.env.CRAWLSENSE_BROWSER || browserInSettings(await openProject([], { config }));
  const launched = await chromium.launch({
    executablePath: findBrowser(named, chromium.executablePath()),
    headless: !headed,
    args: [NO_DIRECT_CALLS, ...(hosts ? onlyHosts(hosts) : [])],
    handleSIGINT: false,
    handleSIGTERM: false,
  });
  return [launched];
}

function importPlaywright(): Promise<{ chromium: BrowserType }> {
  return import('playwright')
    .catch(() => import('playwright-core'))
    .catch((cause: unknown) =>
      Promise.reject(new Error('crawl needs Playwright: run "npm install playwright"', { cause })),
    );
}

/** The browser that is named, or else the first on the PATH, in its usual place, or at `lastResort`. */
export function findBrowser(named = process.env.CRAWLSENSE_BROWSER, lastResort = ''): string {
  const onPath = (program: string): string | null => which.sync(program, { nothrow: true });
  const found = named
    ? onPath(named)
    : (PROGRAMS.map(onPath).find(Boolean) ?? [...INSTALLED, lastResort].find(existsSync));
  if (found) return found;
  throw new Error(
    named
      ? `cannot run the browser ${named}: no such program`
      : 'found no Chromium or Chrome: install one, run "npx playwright install chromium", or name one in CRAWLSENSE_BROWSER',
  );
}

/** The project's choice of browser. A project that was just cloned must not get to run its own files. */
function browserInSettings({ settings, settingsPath }: Project): string | undefined {
  const program = settings.crawl?.browser;
  if (program === undefined) return undefined;
  const fromProject = path.relative(path.dirname(settingsPath), program);
  const isOutside = fromProject.startsWith(`..${path.sep}`) || path.isAbsolute(fromProject);
  if (path.isAbsolute(program) && isOutside) return program;
  throw new Error('crawl.browser must be an absolute path outside the project; for another, use --browser');
}

/** Chromium's switches that make a request to any other host fail before it is sent. */
export function onlyHosts(hosts: readonly string[]): string[] {
  const excluded = hosts.map((host) => `EXCLUDE ${host.replace(/^\[|\]$/g, '')}`);
  return [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-quic',
    '--disable-sync',
    `--host-resolver-rules=${['MAP * ~NOTFOUND', ...excluded].join(', ')}`,
  ];
}
