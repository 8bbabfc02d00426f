// A development server may fail on two requests at once, as one on SQLite does when both write. A user would not meet
// that. So a visit that got a server error beside another visit is made once more, alone, and only that one counts.
import type { Exchange } from '../../runtime/live-page.js';
import type { Task, Trace } from '../trace.js';
import { handlerOf } from './causes.js';

export class Crowding {
  private readonly running = new Map<Task, Promise<void>>();
  /** The tasks whose present visit has overlapped another. */
  private readonly crowded = new Set<Task>();
  private readonly owed = new Set<Task>();
  /** The handlers that have failed with no other visit under way. */
  private readonly failing = new Set<string>();

  async during(task: Task, visit: () => Promise<void>): Promise<void> {
    if (this.running.size > 0) for (const each of [task, ...this.running.keys()]) this.crowded.add(each);
    const visiting = visit();
    this.running.set(task, visiting);
    try {
      await visiting;
    } finally {
      this.running.delete(task);
      this.crowded.delete(task);
    }
  }

  /** Settles when no visit is under way. */
  async calm(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running.values());
  }

  /** Whether the visit that has made these requests does not count. Its task is then owed a repeat. */
  excuses(task: Task, exchanges: Exchange[], trace: Trace): boolean {
    const failed = exchanges
      .filter(({ status }) => status >= 500)
      .map(({ method, url }) => `${method} ${handlerOf(url, trace.tag)}`);
    const isRepeat = this.owed.delete(task);
    if (isRepeat || !this.crowded.has(task)) for (const handler of failed) this.failing.add(handler);
    const isDoubtful = failed.some((handler) => !this.failing.has(handler)) && canBeRepeated(task, trace);
    if (isDoubtful) this.owed.add(task);
    return isDoubtful;
  }

  isOwedRepeat(task: Task): boolean {
    return this.owed.has(task);
  }
}

/** What only a sent form has shown, such as the next step of a wizard, cannot be had again. */
function canBeRepeated({ action, from }: Task, { steps }: Trace): boolean {
  if (action.kind === 'link' || from === undefined) return true;
  const before = steps[from];
  return before.isAddressable || before.action.kind !== 'form';
}
