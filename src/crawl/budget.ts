import type { Ending } from './crawl-result.js';
import type { Limits } from './options.js';
import { OutOfTime } from './setback.js';

const RECENT_VISITS = 15;
/** In seconds. Where recent visits take longer, each is allowed more time, up to `MAX_SLOWNESS` times as much. */
const USUAL_VISIT_TIME = 2;
const MAX_SLOWNESS = 4;
/** A timer may fire so many milliseconds early. */
const TIMER_SLACK = 5;

/** The visits and the time that a crawl has left. */
export class Budget {
  private readonly started = performance.now();
  private used = 0;
  /** The seconds that the latest pieces of work took, for each page that they were allowed. */
  private readonly recent: number[] = [];

  constructor(
    readonly limits: Limits,
    private readonly signal: AbortSignal | undefined,
  ) {}

  get visits(): number {
    return this.used;
  }

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  /** Why the crawl must end now, if it must. */
  get ending(): Ending | undefined {
    if (this.signal?.aborted) return 'interrupted';
    if (this.seconds >= this.limits.maxTime) return 'time-limit';
    return this.used >= this.limits.maxPages ? 'page-limit' : undefined;
  }

  countVisit(): void {
    this.used++;
  }

  /** Gives up on work that takes longer than so many pages may, or when the crawl ends. */
  inTime<Result>(work: Promise<Result>, pages: number): Promise<Result> {
    const { signal, limits } = this;
    const allowed = pages * limits.pageTimeout;
    const start = this.seconds;
    const end = Math.min(start + allowed * this.slowness, limits.maxTime);
    return new Promise<Result>((resolve, reject) => {
      const giveUp = (): void => {
        const isCutShort = signal?.aborted || end === limits.maxTime;
        stopWaiting();
        reject(new OutOfTime(isCutShort ? undefined : allowed));
      };
      const delay = Math.max(0, 1000 * (end - this.seconds)) + TIMER_SLACK;
      const timer = setTimeout(giveUp, signal?.aborted ? 0 : delay);
      const stopWaiting = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
      };
      signal?.addEventListener('abort', giveUp);
      work.then(resolve, reject).finally(stopWaiting);
    }).finally(() => {
      if (this.recent.push((this.seconds - start) / pages) > RECENT_VISITS) this.recent.shift();
    });
  }

  /** On a busy machine every page is slow, and a heavy one is then no fault of the app's. */
  private get slowness(): number {
    const median = this.recent.toSorted((a, b) => a - b)[Math.floor((this.recent.length - 1) / 2)] ?? 0;
    return Math.min(Math.max(1, median / USUAL_VISIT_TIME), MAX_SLOWNESS);
  }
}
