import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { App, Instance, Storage } from '../apps/app.js';
import { launchBrowser, openPage } from '../apps/browser.js';
import { startApp } from '../apps/server.js';
import type { Crawler, Job } from './crawlers/crawler.js';
import { harmedRows } from './harm.js';

export type CrawlableApp = App & { storage: Storage };

/** One crawler on one fresh copy of an app, as the app tells it. */
export interface Trial {
  app: string;
  heldOut: boolean;
  crawler: string;
  /** The time that it was given, and the time that it took. */
  allowed: number;
  seconds: number;
  /** The second at which each handler was first seen in the log. Those of the login are at 0. */
  handlers: Record<string, number>;
  /** The handlers that stored something. */
  forms: string[];
  /** The seeded rows that were changed or removed. */
  harm: string[];
  stillLogsIn: boolean;
  /** Why the crawler ended in error. What it had reached still counts. */
  failure?: string;
}

const POLL_TIME = 1000;
/** How long a crawler may take to write its output once its time is up. Only harm counts by then. */
export const WIND_UP_TIME = 20_000;
/** A busy process on each core takes about half of the machine. */
const TIME_FACTOR_UNDER_LOAD = 2;

export async function tryCrawler(
  crawler: Crawler,
  app: CrawlableApp,
  seconds: number,
  folder: string,
): Promise<Trial> {
  const allowed = crawler.underLoad ? seconds * TIME_FACTOR_UNDER_LOAD : seconds;
  const instance = await startApp(app);
  try {
    const seeded = app.storage.tables(instance);
    // This login comes before every crawl, Crawlsense's too, so that all start from the same app and the same count.
    const job = await jobFor(app, instance, allowed, folder);
    const coverage = await watch(crawler, job, app, instance);
    const harm = harmedRows(seeded, app.storage.tables(instance), app.storage.bookkeeping);
    const stillLogsIn = await loggedIn(app, instance, async () => true).catch(() => false);
    return {
      app: app.name,
      heldOut: app.heldOut,
      crawler: crawler.name,
      allowed,
      ...coverage,
      harm,
      stillLogsIn,
    };
  } finally {
    await instance.stop();
  }
}

/** Logs in, and gives what a crawler needs to crawl this copy. */
export async function jobFor(
  app: App,
  instance: Instance,
  seconds: number,
  folder: string,
): Promise<Omit<Job, 'signal'>> {
  const session = await loggedIn(app, instance, async (page) => ({
    url: instance.url + ((await app.sessionPath?.(page, instance)) ?? app.startPath),
    cookies: await page.context().cookies(),
  }));
  const { root, folders } = app.source();
  const source = folders.map((each) => resolve(root, each));
  return { url: instance.url + app.startPath, account: app.account, session, source, seconds, folder };
}

async function loggedIn<T>(app: App, instance: Instance, read: (page: Page) => Promise<T>): Promise<T> {
  const browser = await launchBrowser();
  try {
    return await read(await openPage(browser, app, instance));
  } finally {
    await browser.close();
  }
}

/** Runs the crawler, and reads the app's logs until it ends or its time is up. Its own start is part of that time. */
async function watch(
  crawler: Crawler,
  job: Omit<Job, 'signal'>,
  app: CrawlableApp,
  instance: Instance,
): Promise<Pick<Trial, 'seconds' | 'handlers' | 'forms' | 'failure'>> {
  const handlers = Object.fromEntries([...app.handlers(instance)].map((handler) => [handler, 0]));
  const storedByLogin = app.storage.handlers(instance);
  const endLoad = crawler.underLoad ? occupyCores() : undefined;
  const start = performance.now();
  const timeLeft = (): number => start + job.seconds * 1000 - performance.now();
  const signal = AbortSignal.timeout(job.seconds * 1000 + WIND_UP_TIME);
  const ending = crawler.crawl({ ...job, signal }).then(
    () => ({}),
    ({ message }: Error) => ({ failure: message }),
  );

  let seconds = 0;
  for (let isOver = false; !isOver;) {
    const ended = await Promise.race([ending, pause(Math.max(0, Math.min(POLL_TIME, timeLeft())))]);
    isOver = ended !== undefined || timeLeft() <= 0;
    seconds = Math.min(job.seconds, Math.round((performance.now() - start) / 100) / 10);
    for (const handler of app.handlers(instance)) handlers[handler] ??= seconds;
  }
  endLoad?.();
  const forms = [...app.storage.handlers(instance)].filter((handler) => !storedByLogin.has(handler));
  return { seconds, handlers, forms, ...(await ending) };
}

/** Keeps every core busy, until the function that it gives is called. */
function occupyCores(): () => void {
  const hogs = Array.from({ length: availableParallelism() }, () =>
    spawn('sha256sum', ['/dev/zero'], { stdio: 'ignore' }),
  );
  const end = (): void => {
    process.off('exit', end);
    for (const hog of hogs) hog.kill();
  };
  process.once('exit', end);
  return end;
}

export const handlerCount = ({ handlers }: Trial): number => Object.keys(handlers).length;

/** The second at which a trial had reached so many handlers. It is `Infinity` if it never did. */
export function timeToReach(count: number, { handlers }: Trial): number {
  return [0, ...Object.values(handlers).sort((a, b) => a - b)][count] ?? Infinity;
}
