// The sessions that a crawl's workers use.
import type { Browser } from 'playwright-core';
import type { Account } from './account.js';
import { tokensIn } from './address.js';
import type { Budget } from './budget.js';
import type { Rules } from './policy/request-policy.js';
import { type Equipment, Session, type StorageState } from './session.js';
import type { Role, Task } from './trace.js';
import type { Visitor } from './visitor.js';

export interface Worker {
  readonly browser: Browser;
  session?: Session;
  /** How often its login has ended at once. */
  lapses: number;
}

/** A login may take as long as so many pages, since it may have to wait for the next code. */
const LOGIN_PAGES = 3;

/**
 * Each worker has a session for the main role: the account's once that has logged in. A guest then has one session
 * for all workers, and so has the user that the crawl signs up, who thus never displaces the account.
 */
export class Crew {
  mainRole: Role;
  /** The shared sessions, and the roles whose session a worker is using. */
  private readonly aside = new Map<Role, Session>();
  private readonly busy = new Set<Role>();
  private readonly opened: Session[] = [];
  /** What a new session of the account starts with. */
  private accountState: StorageState | undefined;

  constructor(
    private readonly equipment: Equipment,
    private readonly account: Account,
    private readonly visitor: Visitor,
    private readonly rules: Rules,
    storageState: StorageState | undefined,
    /** What every session starts with. */
    private readonly commonState?: StorageState,
  ) {
    this.accountState = storageState;
    this.mainRole = storageState ? 'account' : 'guest';
  }

  /** The role of the shared session that a task needs, if it needs one. */
  asideRoleOf({ action, role }: Task): Role | undefined {
    if (action.permit === 'sign-up') return 'newcomer';
    return role === this.mainRole ? undefined : role;
  }

  isBusy(role: Role): boolean {
    return this.busy.has(role);
  }

  /** The session in which a worker would do a task, if it is open. */
  sessionFor(worker: Worker, task: Task): Session | undefined {
    const role = this.asideRoleOf(task);
    return role ? this.aside.get(role) : worker.session;
  }

  async using<Result>(
    worker: Worker,
    task: Task,
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const role = this.asideRoleOf(task);
    if (!role) return work(await this.ownSession(worker));
    this.busy.add(role);
    try {
      const earlier = this.aside.get(role);
      // A guest's sign-up needs a fresh session once this one belongs to a user.
      const isTaken =
        task.action.permit === 'sign-up' && task.role === 'guest' && earlier?.role === 'newcomer';
      if (isTaken) await earlier.context.close();
      const session = earlier && !isTaken ? earlier : await this.open(worker, this.commonState);
      this.aside.set(role, session);
      return await work(session);
    } finally {
      this.busy.delete(role);
    }
  }

  /** Notes that a session has passed the login. */
  async admit(session: Session): Promise<void> {
    const { account, rules } = this;
    this.mainRole = session.role = 'account';
    Object.assign(account.report, {
      status: 'logged-in',
      by: 'form',
      logins: account.report.logins + 1,
      reason: undefined,
    });
    for (const [, token] of tokensIn(session.tab.page.url())) rules.sessionTokens.add(token);
    const cookies = await session.context.cookies();
    rules.secrets.addTokens([...rules.sessionTokens, ...cookies.map(({ value }) => value)]);
    if (account.usesCodes) this.accountState = await session.context.storageState();
  }

  /** Logs a session in, where it is or else by the known way. False where that has failed. */
  async logIn(session: Session, budget: Budget): Promise<boolean> {
    const { account } = this;
    if (!account.hasCredentials) return false;
    const tryOnce = async (): Promise<boolean> => {
      const here = session.screen && { url: session.screen.url, presses: [] };
      let sent = await account.logIn(session);
      if (sent) account.way ??= here;
      else {
        await this.visitor.follow(session, account.way ?? { url: this.rules.scope.start.href, presses: [] });
        sent = await account.logIn(session);
      }
      if (sent?.outcome === 'passed') await this.admit(session);
      // An app offers no login to a session that has one.
      else if (!sent) session.role = 'account';
      return session.role === 'account';
    };
    try {
      return await account.inTurn(() => budget.inTime(tryOnce(), LOGIN_PAGES));
    } catch (error) {
      if (budget.ending) throw error;
      await session.replaceTab();
      return false;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.opened.map(({ context }) => context.close().catch(() => 'The browser has gone.')));
  }

  private async ownSession(worker: Worker): Promise<Session> {
    const state = this.accountState;
    // A session that was opened before the account's state was known starts again with that.
    const isBehind = state !== undefined && worker.session?.role === 'guest' && worker.lapses === 0;
    if (worker.session && !isBehind) return worker.session;
    await worker.session?.context.close();
    worker.session = await this.open(worker, state ?? this.commonState);
    if (state) worker.session.role = 'account';
    return worker.session;
  }

  private async open({ browser }: Worker, state: StorageState | undefined): Promise<Session> {
    const session = await Session.open(browser, this.equipment, state);
    this.opened.push(session);
    return session;
  }
}
