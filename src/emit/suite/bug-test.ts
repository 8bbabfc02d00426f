// A bug's test asserts what should hold, and is marked as failing: it passes today, and fails once the bug is fixed.
import type { Problem } from '../../crawl/crawl-result.js';
import { GATEWAY_FAILURES } from '../../crawl/setback.js';
import { Unrepeatable } from './code.js';
import type { Crawled, Journey } from './journey.js';

type Bug = Problem & { step: number };

/** It comes last, so that a broken way to the bug is still a failure. */
const KNOWN = "test.fail(true, 'A known bug. Once it is fixed, remove this line.');";
const SCRIPT_KINDS = ['exception', 'rejection', 'console-error'];
const REQUEST_KINDS = ['server-error', 'no-answer', 'broken-link', 'failed-load'];

export function writeBugTest(journey: Journey, crawled: Crawled, bug: Bug): void {
  const { kind = '', request } = bug;
  const isRefused = request !== undefined && (request.status ?? Infinity) >= 400;
  if (SCRIPT_KINDS.includes(kind)) testMessage(journey, crawled, bug);
  else if (REQUEST_KINDS.includes(kind) && isRefused) testRequest(journey, crawled, bug, request);
  // GraphQL reports a crash with the status 200.
  else if (kind === 'server-error' && request) testMessage(journey, crawled, bug);
  else if (kind === 'failed-load' && request) testFile(journey, crawled, bug, request.url);
  else if (kind === 'accepts-invalid') testRefusal(journey, crawled, bug);
  else if (kind === 'error-page' || kind === 'broken-link') testPage(journey, crawled, bug);
  else
    throw new Unrepeatable(
      request || !REQUEST_KINDS.includes(kind)
        ? `no test tells a bug of the kind "${kind}"`
        : 'the trace lacks the action that hung',
    );
}

function testMessage(journey: Journey, crawled: Crawled, bug: Bug): void {
  const { code, lines } = journey;
  lines.push(`const faults = ${code.runtime('watchFaults', 'page')};`);
  provoke(journey, crawled, bug);
  const part = code.lastingPart(messageIn(bug.reason));
  lines.push(KNOWN, `expect(await faults.errors(${part ? code.text(part) : ''})).toEqual([]);`);
}

function testRequest(
  journey: Journey,
  crawled: Crawled,
  bug: Bug,
  { method, url, status }: NonNullable<Bug['request']>,
): void {
  const { code, lines } = journey;
  const { origins, trace } = crawled;
  const step = trace.steps[bug.step];
  const { action } = step;
  const isOwnPage = action.kind === 'link' && [action.url, step.url].includes(url);
  // Such a bug has the step before its link.
  const isNextPage =
    method === 'GET' &&
    bug.kind !== 'failed-load' &&
    (status === undefined || GATEWAY_FAILURES.includes(status));
  if (!isOwnPage && !isNextPage) {
    lines.push(`const faults = ${code.runtime('watchFaults', 'page')};`);
    provoke(journey, crawled, bug);
    const path = origins.patternOf(url, journey.relative(url)).replace(/\?.*/s, '');
    return void lines.push(KNOWN, `expect(await faults.requests(${code.text(path)})).toEqual([]);`);
  }
  const link = isOwnPage ? action : { url };
  // A broken link may be mended by another address, so the test looks for it on its page.
  const isLookedUp = !origins.isLasting(link.url) || (bug.kind === 'broken-link' && step.from !== undefined);
  if (!isOwnPage) journey.reach(bug.step);
  else if (isLookedUp) journey.approach(bug.step);
  else journey.prepare(bug.step, link.url);
  if (isLookedUp) lines.push(`const address = ${journey.addressOf(link)};`);
  const address = isLookedUp ? 'address' : code.text(journey.relative(link.url));
  lines.push(
    KNOWN,
    `const response = await page.goto(${address});`,
    'expect(response?.status()).toBeLessThan(400);',
  );
}

/** A server that answers every unknown address with its page hides a missing file. */
function testFile(journey: Journey, { origins }: Crawled, bug: Bug, url: string): void {
  if (!origins.isLasting(url)) throw new Unrepeatable('its address holds a token, or an id of a crawl');
  journey.prepare(bug.step, url);
  const request = `const response = await page.request.get(${journey.code.text(journey.relative(url))});`;
  journey.lines.push(request, KNOWN, "expect(response.headers()['content-type']).not.toContain('html');");
}

function testPage(journey: Journey, crawled: Crawled, bug: Bug): void {
  const { code, lines } = journey;
  lines.push(`const faults = ${code.runtime('watchFaults', 'page')};`);
  provoke(journey, crawled, bug);
  const text = code.lastingPart(messageIn(bug.reason));
  if (!text) throw new Unrepeatable('its page shows nothing to tell it by');
  lines.push(KNOWN, `expect(await faults.texts(${code.text(text)})).toEqual([]);`);
}

function testRefusal(journey: Journey, { trace }: Crawled, { step }: Bug): void {
  const { code, lines } = journey;
  const sender = trace.steps[step].sent?.parts.at(-1)?.sender;
  if (!sender) throw new Unrepeatable('its form has no button');
  journey.approach(step);
  const form = journey.formOf(step);
  lines.push(...form.filling(), `const outcome = await ${code.runtime('trySubmit', code.locator(sender))};`);
  lines.push(KNOWN, "expect(outcome).toBe('failed');");
}

/** Takes the bug's step, with no assertion on what comes of it. */
function provoke(journey: Journey, { trace }: Crawled, { step }: Bug): void {
  if (trace.steps[step].action.kind !== 'form') return journey.reach(step);
  journey.approach(step);
  const form = journey.formOf(step);
  journey.lines.push(...form.filling(), ...form.sending());
}

/** The app's own words in a bug's reason. The browser puts an error's class before them in some places only. */
function messageIn(reason: string): string {
  const quoted = /^[^:]*"(.*)"$/s.exec(reason)?.[1] ?? reason.slice(reason.indexOf(': ') + 1);
  return quoted.replace(/^\s*(?:Uncaught )?(?:\w*Error: )?|…$/g, '');
}
