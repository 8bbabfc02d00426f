import { isGone, type Activity, type Exchange } from '../runtime/live-page.js';
import type { RemotePage } from '../runtime/playwright/remote-page.js';
import { settle, until } from '../runtime/settle.js';
import { shapeText } from './address.js';

/** All times are in milliseconds. A page that has its answers draws them within a few frames. */
const QUIET_TIME = 50;
/** For a spinner beside things that can be used already. */
const SPINNER_TIME = 5000;

/** Waits for what pages are doing, and learns which of their doings never end. */
export class Patience {
  private readonly polls = new Set<string>();
  private readonly endlessSpinners = new Set<string>();

  /** `longest` is the time for a request, and for a page that shows nothing yet. */
  constructor(private readonly longest: number) {}

  readonly isPoll = ({ url, isNavigation }: Exchange): boolean =>
    this.polls.size > 0 && !isNavigation && this.polls.has(shapeText(url));

  /** `isHampered` tells whether the guard has stopped a request, which a spinner may then wait for in vain. */
  async waitFor(page: RemotePage, isHampered: () => boolean): Promise<void> {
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
    await until(async () => {
      looks++;
      try {
        return await this.isReady(page, performance.now() - rested, isHampered());
      } catch (error) {
        if (!isGone(error as Error)) throw error;
        await rest();
        return false;
      }
    }, this.longest);
    if (looks > 1) await rest();
  }

  private async isReady(page: RemotePage, waited: number, isHampered: boolean): Promise<boolean> {
    const { isBare, spinner, due } = await page.controls.readiness();
    if (due.mouse > 0) return false;
    const mayGoOn = due.any > 0 || page.exchanges.some(({ isDone }) => !isDone);
    if (spinner === undefined) return !(isBare && mayGoOn);
    if (this.endlessSpinners.has(spinner) && !isBare) return true;
    if (isBare) return isHampered && !mayGoOn;
    if (waited > SPINNER_TIME) this.endlessSpinners.add(spinner);
    return isHampered || !mayGoOn;
  }
}
