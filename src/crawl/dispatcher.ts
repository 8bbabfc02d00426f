import { EventEmitter, once } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { Account } from './account.js';
import type { Budget } from './budget.js';
import { caseTasks, endCase, isCrash, singleCases } from './bugs/cases.js';
import type { Inspector } from './bugs/inspector.js';
import { Crowding } from './bugs/crowding.js';
import type { Ending } from './crawl-result.js';
import type { Crew, Worker } from './crew.js';
import type { Frontier } from './frontier.js';
import { leadsToLogin } from './offers.js';
import type { ExplorerOptions } from './options.js';
import type { Rules } from './policy/request-policy.js';
import type { CrawlRecord } from './record.js';
import type { Scout } from './scout/scout.js';
import type { Session } from './session.js';
import { GATEWAY_FAILURES, type Setback, setbackOf, silenceIn } from './setback.js';
import type { Survey } from './survey.js';
import { caseOf, type Task } from './trace.js';
import type { Visit, Visitor } from './visitor.js';

/** What a crawl is made of before it has a browser. */
export interface CrawlParts {
  options: ExplorerOptions;
  rules: Rules;
  budget: Budget;
  record: CrawlRecord;
  account: Account;
  visitor: Visitor;
}

interface RunningParts extends CrawlParts {
  frontier: Frontier;
  crew: Crew;
  survey: Survey;
  inspector: Inspector;
  scout: Scout;
}

/** What a task gains where its page is at hand: most where that could be had again only by repeating steps. */
const AT_HAND = { form: 3, click: 1.6, hover: 1.6, loaded: 1.4, used: 1.25 };
/** Guests and new users see less than the account does. */
const ASIDE = 0.6;
/** After so many visits in a row without an answer, the server counts as lost, even if its first page still comes. */
const MAX_SILENCES = 8;
/** A server that is restarting gets so many seconds. */
const RESTART_TIME = 3;
/** The seconds that the last look at a silent server may take, after the crawl's time is up. */
const LAST_LOOK_TIME = 10;
/** An app may allow an account only one session. A worker whose login keeps ending leaves it to the first. */
const MAX_LAPSES = 3;

/** Hands tasks to workers, and deals with all that can go wrong in one. */
export class Dispatcher {
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private stopped: Ending | undefined;
  private silences = 0;
  /** The crawl's seconds when a page last came. */
  private lastAnswer = 0;
  private workers: Worker[] = [];
  /** Work that has the server to itself. The other workers wait for it after their visits. */
  private turns = Promise.resolve();
  private readonly crowding = new Crowding();

  constructor(private readonly parts: RunningParts) {}

  async run(workers: Worker[]): Promise<Ending> {
    const { budget } = this.parts;
    this.workers = [...workers];
    const seeding = this.parts.survey.guide?.reading?.then(() => {
      this.parts.survey.seedRoutes();
      this.changes.emit('change');
    });
    const ends = await Promise.allSettled([...workers.map((worker) => this.work(worker)), seeding]);
    for (const end of ends) if (end.status === 'rejected') throw end.reason;
    const { session } = this.workers[0];
    const wasSilent = budget.ending === 'time-limit' && budget.seconds - this.lastAnswer > RESTART_TIME;
    if (!this.stopped && wasSilent && session && !(await this.answers(session, LAST_LOOK_TIME)))
      return 'unreachable';
    const hasMore = [...this.parts.frontier.left()].some(
      ({ task, isWorthIt }) => isWorthIt && !this.parts.survey.isCovered(task),
    );
    return this.stopped ?? (hasMore ? (budget.ending ?? 'done') : 'done');
  }

  private async work(worker: Worker): Promise<void> {
    const { frontier, budget, crew, options, record } = this.parts;
    try {
      while (!this.stopped && !budget.ending && this.workers.includes(worker)) {
        const task = frontier.take((each) => this.weigh(worker, each));
        if (!task && frontier.isIdle && !this.parts.survey.guide?.reading) return;
        if (!task) {
          await once(this.changes, 'change');
          // What has come may be the source's routes.
          await (this.parts.survey.guide ? this.scoutInTurn(worker) : this.turns);
          continue;
        }
        budget.countVisit();
        this.parts.survey.guide?.begin(task);
        const attempt = (): Promise<void> =>
          this.crowding.during(task, () =>
            crew.using(worker, task, (session) => this.attempt(worker, session, task)),
          );
        const done = attempt();
        // The others wake only now, so that what its page offers has gone to the worker that shows it.
        this.changes.emit('change');
        await done;
        if (this.crowding.isOwedRepeat(task)) await this.inTurn(() => this.crowding.calm().then(attempt));
        await this.scoutInTurn(worker);
        await record.checkpoint(() => [...frontier.left()]);
        options.onProgress?.(record.progress(frontier.size));
      }
    } catch (error) {
      this.stopped ??= 'interrupted';
      throw error;
    } finally {
      this.changes.emit('change');
    }
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    return (this.turns = this.turns.then(work));
  }

  /** Beside the scout, a visit would only have the server make each page twice at once. */
  private scoutInTurn(worker: Worker): Promise<void> {
    return this.inTurn(() => this.scoutFrom(worker));
  }

  /** The account comes first, so a guest's view is scouted only where there is none. */
  private async scoutFrom({ session }: Worker): Promise<void> {
    const { scout, account, frontier, record, survey } = this.parts;
    if (!session || (account.hasCredentials && session.role !== 'account')) return;
    const effects = await scout.setOut(session, frontier.left());
    if (!effects) return;
    record.addEffects(effects);
    // A route that has refused one record is tried with another.
    survey.seedRoutes();
  }

  private weigh(worker: Worker, task: Task): number {
    const { crew, survey, scout, record, account } = this.parts;
    const { action, from, role } = task;
    const aside = crew.asideRoleOf(task);
    if (aside && (crew.isBusy(aside) || survey.isCovered(task))) return 0;
    // What an earlier crawl's account has left must wait for this one's login, and its new user is gone.
    if (role === 'account' && crew.mainRole !== role) return 0;
    // The account comes first, and more sessions before its login would only have to log in as well.
    if (survey.isLoggingIn && (action.permit !== 'login' || aside)) return 0;
    if (account.report.status === 'unused' && worker !== this.workers[0] && record.trace.steps.length < 2)
      return 0;
    const worth = scout.worthOf(task) * (survey.guide?.worthOf(task) ?? 1);
    const weight = aside && crew.mainRole === 'account' ? ASIDE * worth : worth;
    const session = crew.sessionFor(worker, task);
    if (action.kind === 'link' || from === undefined || !session?.screen) return weight;
    const { url, isAddressable, form } = record.trace.steps[from];
    // The next step of a long form may be there for this session alone.
    const mayVanish = !isAddressable || (form !== undefined && action.kind === 'form');
    if (session.step === from) return weight * (mayVanish ? AT_HAND[action.kind] : AT_HAND.loaded);
    return weight * (isAddressable && session.screen.url === url ? AT_HAND.used : 1);
  }

  /** No page can make this throw or hang: what goes wrong is noted, and the crawl goes on. */
  private async attempt(worker: Worker, session: Session, task: Task): Promise<void> {
    const { frontier, survey, record, budget } = this.parts;
    const start = performance.now();
    let visit: Visit | undefined;
    try {
      visit = await this.visitLoggedIn(worker, session, task);
    } catch (error) {
      if (!session.context.browser()?.isConnected()) throw error;
      return this.recover(session, task, setbackOf(error, session.tab.watcher.isStillLoading(start)));
    }
    const silence = silenceIn(session.tab.live.exchanges);
    if (silence) return this.recover(session, task, silence);
    const effects = session.tab.takeEffects();
    if (!budget.ending && this.crowding.excuses(task, effects.exchanges, record.trace)) {
      record.addEffects(effects);
      return session.replaceTab();
    }
    if (!visit || visit.end === 'gone') {
      record.addEffects(effects);
      if (!visit) return frontier.putBack(task);
      survey.miss(task);
      return frontier.finish(task, false);
    }
    [this.silences, this.lastAnswer] = [0, budget.seconds];
    const step = await survey.arrive(session, task, visit, effects);
    survey.seedRoutes();
    const seen = await this.parts.inspector.inspect(session, step, visit, effects);
    if (this.parts.options.cases)
      for (const each of caseTasks(step, visit, seen.some(isCrash))) frontier.add(each);
    if (caseOf(task)) endCase(session, step, visit);
    frontier.finish(task, step.isFind);
  }

  /** Undefined where the worker cannot get a login for the task. */
  private async visitLoggedIn(worker: Worker, session: Session, task: Task): Promise<Visit | undefined> {
    const { budget, visitor, crew, account } = this.parts;
    const { action, role } = task;
    for (let tries = 1; ; tries++) {
      if (role === 'account' && session.role !== role && !(await crew.logIn(session, budget)))
        return this.retire(worker);
      const visit = await budget.inTime(visitor.visit(session, task), action.kind === 'form' ? 2 : 1);
      const status = session.tab.live.exchanges.findLast(({ isPage }) => isPage)?.status;
      const hasLapsed =
        role === 'account' && !leadsToLogin(action) && account.hasLapsed(session.screen, status);
      if (!hasLapsed && tries === 1) worker.lapses = 0;
      // A page that asks again right after a login is one for other users.
      if (!hasLapsed || tries > 1) return visit;
      if (++worker.lapses >= MAX_LAPSES && (worker !== this.workers[0] || !account.hasCredentials))
        return this.retire(worker);
      if (!account.hasCredentials && this.parts.record.trace.steps.length > 0) return visit;
      session.role = 'guest';
    }
  }

  private retire(worker: Worker): undefined {
    const { report } = this.parts.account;
    if (this.workers.length > 1) this.workers = this.workers.filter((other) => other !== worker);
    else {
      this.stopped ??= 'logged-out';
      report.status = this.parts.record.trace.steps.length > 0 ? 'lost' : 'refused';
    }
    return undefined;
  }

  private async recover(session: Session, task: Task, setback: Setback): Promise<void> {
    const { frontier, record, budget, survey } = this.parts;
    record.addEffects(session.tab.takeEffects());
    // What was given up must not go on.
    await session.replaceTab();
    if (setback.kind === 'cut-short' || this.stopped) return frontier.putBack(task);
    const mayBeLost = ['silence', 'slow'].includes(setback.kind) && record.trace.steps.length > 0;
    if (
      mayBeLost &&
      (++this.silences >= MAX_SILENCES || !(await this.answers(session, budget.limits.pageTimeout)))
    ) {
      if (!this.parts.options.signal?.aborted) this.stopped ??= 'unreachable';
      return frontier.putBack(task);
    }
    const singles = singleCases(task);
    for (const single of singles) frontier.add(single);
    if (singles.length === 0) survey.fail(task, setback);
    frontier.finish(task, false);
  }

  /** Whether the app's first page still comes. */
  private async answers(session: Session, seconds: number): Promise<boolean> {
    const { rules, budget, options } = this.parts;
    const start = budget.seconds;
    for (; !this.stopped && !options.signal?.aborted; await pause(1000)) {
      const loading = session.tab.page.goto(rules.scope.start.href, {
        waitUntil: 'commit',
        timeout: 1000 * seconds,
      });
      const status = (await loading.catch(() => undefined))?.status();
      await session.replaceTab();
      if (status !== undefined && !GATEWAY_FAILURES.includes(status)) return true;
      if (budget.seconds - start > RESTART_TIME) break;
    }
    return false;
  }
}
