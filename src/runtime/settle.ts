// The one wait. Its clock runs outside the page, whose timers may be faked, or never fire where scripts are off.
import type { LivePage } from './live-page.js';

/** All times are in milliseconds. */
const POLL_TIME = 20;
/** A page that does nothing for so long has finished answering an action. */
const QUIET_TIME = 80;
/** On a busy machine one look can take longer than that, and come before the page has had its turn. */
const QUIET_LOOKS = 3;
/** A page that keeps changing for longer, with no request open, is animating. */
const MAX_CHANGING_TIME = 1000;
/** By default, a request that takes longer is a poll, not the answer to an action. */
const MAX_REQUEST_TIME = 3000;
const MAX_LOADING_TIME = 30_000;

export interface SettleOptions {
  /** How long the page must do nothing. Give more where it may put off its answer, as a search box does. */
  quiet?: number;
  /** How long a request may take. */
  requests?: number;
}

/** Waits until the page has loaded, has its answers, and has stopped changing. It always ends. */
export async function settle(page: Pick<LivePage, 'activity'>, patience: SettleOptions = {}): Promise<void> {
  const { quiet = QUIET_TIME, requests = MAX_REQUEST_TIME } = patience;
  const start = performance.now();
  let [lastLoading, lastWaiting, lastChange] = [start, start, start];
  let seen: number | undefined;
  let quietLooks = 0;
  for (;;) {
    const { changes, isLoading, waitingTime } = await page.activity();
    const now = performance.now();
    if (isLoading && now - start < MAX_LOADING_TIME) lastLoading = lastWaiting = lastChange = now;
    else if (Math.max(waitingTime, now - lastLoading) < requests) lastWaiting = lastChange = now;
    else if (changes !== seen && now - lastWaiting < MAX_CHANGING_TIME) lastChange = now;
    quietLooks = lastChange === now ? 0 : quietLooks + 1;
    if (quietLooks >= QUIET_LOOKS && now - lastChange >= quiet) return;
    seen = changes;
    await pause(POLL_TIME);
  }
}

/** Asks until the answer is truthy, or else gives the last answer once the time is up. */
export async function until<Answer>(ask: () => Promise<Answer>, time: number): Promise<Answer> {
  const deadline = performance.now() + time;
  for (;;) {
    const answer = await ask();
    if (answer || performance.now() >= deadline) return answer;
    await pause(POLL_TIME);
  }
}

function pause(time: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, time));
}
