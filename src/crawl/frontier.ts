import { familiesOf, type Family, identityOf } from './families.js';
import { MASK } from './redactor.js';
import { stepsTo, type Task, type Trace } from './trace.js';

interface Tally {
  /** The members that were tried after the first, or are being tried. */
  repeats: number;
  finds: number;
}

interface Member extends Pick<Family, 'ceiling' | 'patience'> {
  /** Shared by all of one key. */
  kin: { isTried: boolean };
  tally: Tally;
}

/** Each step from the start costs a task this share, so that of two alike the nearer goes first. */
const DEPTH_COST = 0.01;
/** A family is trusted as if so many of its members had found something. */
const TRUST = 4;

/** What is left to try, by how likely each task is to find something new. */
export class Frontier {
  private readonly known = new Map<string, Task>();
  private readonly waiting = new Map<Task, Member[]>();
  private readonly kin = new Map<string, Member['kin']>();
  private readonly tallies = new Map<string, Tally>();
  /** For each task that is being tried, the tallies that count it. */
  private readonly running = new Map<Task, Tally[]>();

  get size(): number {
    return this.waiting.size;
  }

  get isIdle(): boolean {
    return this.running.size === 0;
  }

  has(task: Task): boolean {
    return this.known.has(identityOf(task));
  }

  /** False for a task that was offered before. */
  claim(task: Task): boolean {
    const identity = identityOf(task);
    if (this.known.has(identity)) return false;
    this.known.set(identity, task);
    return true;
  }

  add(task: Task): boolean {
    const isNew = this.claim(task);
    if (isNew) this.waiting.set(task, this.membershipsOf(task));
    return isNew;
  }

  /** The most promising task, where `weigh` gives a factor for each: 0 for one that cannot be done now. It must promise more than `least`. */
  take(weigh: (task: Task) => number, least = 0): Task | undefined {
    let best: Task | undefined;
    let most = least;
    for (const [task, members] of this.waiting) {
      const novelty = noveltyOf(members);
      const gain = novelty && novelty * task.action.promise * (1 - DEPTH_COST) ** task.depth * weigh(task);
      if (gain > most) [best, most] = [task, gain];
    }
    if (best) this.start(best);
    return best;
  }

  /** For a task that is done out of turn. */
  start(task: Task): void {
    const members = this.waiting.get(task) ?? this.membershipsOf(task);
    this.claim(task);
    this.waiting.delete(task);
    const tallies = [...new Set(members.flatMap(({ kin, tally }) => (kin.isTried ? tally : [])))];
    for (const tally of tallies) tally.repeats++;
    for (const { kin } of members) kin.isTried = true;
    this.running.set(task, tallies);
  }

  /** For an address that was reached in another way than by its link. */
  count(task: Task): void {
    const identity = identityOf(task);
    const known = this.known.get(identity);
    if (known && !this.waiting.has(known)) return;
    this.start(known ?? task);
    this.finish(known ?? task, true);
  }

  finish(task: Task, isFind: boolean): void {
    if (isFind) for (const tally of this.running.get(task) ?? []) tally.finds++;
    this.running.delete(task);
  }

  /** For a task that was cut short. It is tried again whatever has become of those like it. */
  putBack(task: Task): void {
    for (const tally of this.running.get(task) ?? []) tally.repeats--;
    this.running.delete(task);
    this.waiting.set(task, []);
  }

  /** Takes over what the crawl that this one goes on with has done, and what it has left. */
  restore({ steps, waiting }: Trace): void {
    // The way to the login has to be gone again.
    const login = steps.findLastIndex(({ action }) => action.permit === 'login');
    const way = stepsTo(steps, login < 0 ? undefined : login).map(identityOf);
    for (const step of steps.filter((each) => !way.includes(identityOf(each)))) {
      this.start(step);
      this.finish(step, step.isFind);
    }
    // The session of the user that it signed up is gone, and a masked address leads nowhere.
    for (const task of waiting.splice(0)) {
      const { action, role } = task;
      const isMasked = action.kind === 'link' && action.url.includes(MASK);
      if (role !== 'newcomer' && action.permit !== 'login' && !isMasked) this.add(task);
    }
  }

  /** All that has not been tried, and whether each is still worth it. */
  *left(): Generator<{ task: Task; isWorthIt: boolean }> {
    for (const task of this.running.keys()) yield { task, isWorthIt: true };
    for (const [task, members] of this.waiting) yield { task, isWorthIt: noveltyOf(members) > 0 };
  }

  private membershipsOf(task: Task): Member[] {
    return familiesOf(task).map(({ key, name, ceiling, patience }) => {
      const kin = this.kin.get(key) ?? { isTried: false };
      const tally = this.tallies.get(name) ?? { repeats: 0, finds: 0 };
      this.kin.set(key, kin);
      this.tallies.set(name, tally);
      return { kin, tally, ceiling, patience };
    });
  }
}

/** From 1, where nothing like it has been tried, to 0, where its like has too often found nothing. */
function noveltyOf(members: Member[]): number {
  let novelty = 1;
  for (const { kin, tally, ceiling, patience } of members) {
    if (!kin.isTried) continue;
    const { repeats, finds } = tally;
    if (repeats - finds >= patience * (1 + finds)) return 0;
    novelty = Math.min(novelty, (ceiling * (TRUST + finds)) / (TRUST + repeats));
  }
  return novelty;
}
