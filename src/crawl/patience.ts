import type { Readiness } from '../runtime/in-page/control-agent.js';
import { isGone, type Activity, type Exchange } from '../runtime/live-page.js';
import type { RemotePage } from '../runtime/playwright/remote-page.js';
import { settle, until } from '../runtime/settle.js';
import { shapeText, withoutIds } from './address.js';

/** All times are in milliseconds. A page that has its answers draws them within a few frames. */
const QUIET_TIME = 50;
/** For a spinner beside things that can be used already. */
const SPINNER_TIME = 5000;
/** A library may wrap all timers in the same code, so that only their delays differ. Or a delay may be random. */
const MAX_DELAYS = 5;

/** Waits for what pages are doing, and learns which of their doings never end. */
export class Patience {
  /** The shapes of the requests that have outlasted a wait, as long polls do. */
  private readonly polls = new Set<string>();
  private readonly endlessSpinners = new Set<string>();
  /** The delays of the timers that have been waited for, by their code. */
  private readonly knownTimers = new Map<string, Set<number>>();

  /** `longest` is the time for a request, and for a page that shows nothing yet. */
  constructor(private readonly longest: number) {}

  readonly isPoll = ({ url, isNavigation }: Exchange): boolean =>
    this.polls.size > 0 && !isNavigation && this.polls.has(shapeText(url));

  /**
   * `isHampered` tells whether the guard has stopped a request, which a spinner may then wait for in vain. What a page
   * puts off after its load may fail, so with `isLoad` each timer is waited for, but only once in a crawl.
   */
  async waitFor(page: RemotePage, isHampered: () => boolean, isLoad = false): Promise<void> {
    // While an answer is due, there is no need to ask the page.
    const activity = async (): Promise<Activity> => {
      const { changes, isLoading, waitingTime } = page.traffic;
      return waitingTime < this.longest && performance.now() - start < this.longest
        ? { changes, isLoading, waitingTime }
        : page.activity();
    };
    const rest = (): Promise<void> => settle({ activity }, { quiet: QUIET_TIME, requests: this.longest });
    const start = performance.now();
    await rest();
    if (performance.now() - start >= this.longest)
      for (const { url, isDone } of page.exchanges) if (!isDone) this.polls.add(shapeText(url));

    const rested = performance.now();
    let looks = 0;
    let timersEnd = 0;
    await until(async () => {
      looks++;
      try {
        const readiness = await page.controls.readiness();
        const now = performance.now();
        for (const timer of isLoad ? readiness.timers : [])
          if (this.learnTimer(timer)) timersEnd = Math.max(timersEnd, now + timer.due);
        return now >= timersEnd && this.isReady(page, readiness, now - rested, isHampered());
      } catch (error) {
        if (!isGone(error as Error)) throw error;
        await rest();
        return false;
      }
    }, this.longest);
    if (looks > 1) await rest();
  }

  /** False for a timer whose like has been waited for. */
  private learnTimer({ code, delay }: Readiness['timers'][number]): boolean {
    const key = withoutIds(code);
    const delays = this.knownTimers.get(key) ?? new Set();
    if (delays.has(delay) || delays.size === MAX_DELAYS) return false;
    this.knownTimers.set(key, delays.add(delay));
    return true;
  }

  /** A bare page shows nothing to use yet. It is waited for as long as anything may still fill it. */
  private isReady(
    page: RemotePage,
    { isBare, spinner, due }: Readiness,
    waited: number,
    isHampered: boolean,
  ): boolean {
    if (due.mouse > 0) return false;
    const mayGoOn = due.any > 0 || page.exchanges.some(({ isDone }) => !isDone);
    if (spinner === undefined) return !(isBare && mayGoOn);
    if (this.endlessSpinners.has(spinner) && !isBare) return true;
    if (isBare) return isHampered && !mayGoOn;
    if (waited > SPINNER_TIME) this.endlessSpinners.add(spinner);
    return isHampered || !mayGoOn;
  }
}
