import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { Browser, Page, Request } from 'playwright-core';
import type { App, AppForm, Instance } from '../apps/app.js';
import { openPage, patiently } from '../apps/browser.js';
import type { Submitter, Verdict } from './product.js';

/** What Crawlsense said. `error` stands for no function, a throw or a timeout. */
type Answer = Omit<Verdict, 'outcome'> & { outcome: Verdict['outcome'] | 'error' };

export interface Trial extends Answer {
  app: string;
  heldOut: boolean;
  form: string;
  alters?: boolean;
  /** The app stored it, and Crawlsense came back in time. */
  accepted: boolean;
  /** The outcome is `passed` where the app stored it, or `failed` where it did not. */
  agrees: boolean;
  seconds: number;
  screenshot?: string;
}

export interface Setup {
  browser: Browser;
  app: App;
  instance: Instance;
  submitter: Submitter;
  /** Where the screenshots of misses go. */
  shots?: string;
}

const SUBMIT_TIME = 60_000;
/** How long the app may still take to store a form after Crawlsense has come back. */
const STORE_TIME = 4000;
/** The same, while the app has yet to answer a write. A busy machine must not turn that into a miss. */
const ANSWER_TIME = 20_000;
const POLL_TIME = 400;
const SCREENSHOT_TIME = 10_000;

/** Has Crawlsense submit one form, and asks the app. Throws where the form cannot be opened, which is no fault of Crawlsense. */
export async function tryForm(
  form: AppForm,
  { browser, app, instance, submitter, shots }: Setup,
): Promise<Trial> {
  const subject = { app: app.name, heldOut: app.heldOut, form: form.name, alters: form.alters };
  const submit = submitter(form);
  if (!submit) {
    const errors = [`No function was generated for ${form.source}.`];
    return { ...subject, accepted: false, agrees: false, seconds: 0, outcome: 'error', errors };
  }

  await app.reset?.(instance);
  const page = await openPage(browser, app, instance, submit.needsNoPage ? { anonymous: true } : form);
  try {
    if (!submit.needsNoPage) await patiently(page, () => form.open(page, instance));
    const before = form.stored(instance);
    const writes = openWrites(page);
    const start = performance.now();
    const answer = await answerOf(submit(page), submit.timeLimit);
    const seconds = Math.round((performance.now() - start) / 100) / 10;
    const accepted =
      answer.outcome !== 'error' && (await changes(() => form.stored(instance), before, writes));
    const agrees = answer.outcome === (accepted ? 'passed' : 'failed');
    const trial: Trial = { ...subject, accepted, agrees, seconds, ...answer };
    if (shots && !(accepted && agrees)) trial.screenshot = await photograph(page, shots, trial);
    return trial;
  } finally {
    await page.close();
  }
}

async function answerOf(verdict: Promise<Verdict>, timeLimit = SUBMIT_TIME): Promise<Answer> {
  const late: Answer = { outcome: 'error', errors: [`No answer in ${timeLimit / 1000} s.`] };
  try {
    const { outcome, errors, evidence, fields } = await Promise.race([
      verdict,
      pause(timeLimit, late, { ref: false }),
    ]);
    // A field may carry its locator, which is no data.
    const plain = fields?.map(({ name, label, status, value, reason }) => ({
      name,
      label,
      status,
      value,
      reason,
    }));
    return { outcome, errors, evidence, fields: plain };
  } catch (error) {
    return { outcome: 'error', errors: [error instanceof Error ? error.message : String(error)] };
  }
}

/** The page's unanswered requests other than GET, kept up to date. */
function openWrites(page: Page): Set<Request> {
  const writes = new Set<Request>();
  page.on('request', (request) => request.method() !== 'GET' && writes.add(request));
  page.on('requestfinished', (request) => writes.delete(request));
  page.on('requestfailed', (request) => writes.delete(request));
  return writes;
}

async function changes(read: () => string, before: string, writes: Set<Request>): Promise<boolean> {
  const start = Date.now();
  while (read() === before) {
    if (Date.now() - start > (writes.size > 0 ? ANSWER_TIME : STORE_TIME)) return read() !== before;
    await pause(POLL_TIME);
  }
  return true;
}

/** Gives no path where the page hangs or has been closed. */
function photograph(page: Page, folder: string, { app, form }: Trial): Promise<string | undefined> {
  const path = join(folder, `${app}-${form.replace(/\W+/g, '-')}.png`);
  return page.screenshot({ path, fullPage: true, timeout: SCREENSHOT_TIME }).then(
    () => path,
    () => undefined,
  );
}
