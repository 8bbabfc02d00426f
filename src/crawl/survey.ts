import type { Account } from './account.js';
import { shapeText } from './address.js';
import { failedVisit } from './bugs/request-bugs.js';
import type { CrawledForm } from './crawl-result.js';
import type { Crew } from './crew.js';
import type { Frontier } from './frontier.js';
import { leadsToLogin, type Offers, sharesMost } from './offers.js';
import { type Objection, objectionToPermit, type Rules } from './policy/request-policy.js';
import type { CrawlRecord } from './record.js';
import { Sights } from './replay/sights.js';
import type { Session } from './session.js';
import type { Setback } from './setback.js';
import type { SourceGuide } from './source/guide.js';
import type { Effects } from './tab.js';
import {
  type Action,
  caseOf,
  isWrongGuess,
  linkTo,
  type Role,
  routeTo,
  type Step,
  type Submission,
  type Task,
} from './trace.js';
import type { Visit, Visitor } from './visitor.js';

/** Until the account has logged in, nothing matters as much as the way there. */
const LOGIN_PROMISE = { form: 100, way: 10 };
const NO_CREDENTIALS: Objection = {
  reason: 'is a login',
  allowedBy: 'CRAWLSENSE_USERNAME and CRAWLSENSE_PASSWORD',
};

const NOTHING_FOUND = 'the page showed an error, which may only say that nothing was found';

/** Turns what each visit brings into entries of the record and tasks for the frontier. */
export class Survey {
  /** What the account is to try as soon as it has logged in: the start, the seeds, and what turned a guest away. */
  private readonly gated: Task[] = [];
  /** The shapes of the links that the main role has been offered. */
  private readonly mainShapes = new Set<string>();
  private readonly shapes = new WeakMap<Action, string>();
  private readonly formKeys = new Set<string>();
  /** The keys of the forms that each step's page has shown since it was loaded. */
  private readonly formsAt = new Map<number, string[]>();
  private readonly sights = new Sights();
  private hasLoginTask = false;
  /** The login form has been found, and not yet sent. */
  isLoggingIn = false;

  constructor(
    private readonly record: CrawlRecord,
    private readonly frontier: Frontier,
    private readonly visitor: Visitor,
    private readonly crew: Crew,
    private readonly account: Account,
    private readonly rules: Rules,
    private readonly maxDepth: number,
    readonly guide?: SourceGuide,
  ) {}

  begin(seeds: string[]): void {
    const links = [
      linkTo(this.rules.scope.start.href, 2 * LOGIN_PROMISE.form),
      ...seeds.map((seed) => linkTo(seed)),
    ];
    for (const action of links) {
      const task: Task = { action, role: this.crew.mainRole, depth: 0 };
      if (action === links[0] && this.record.trace.steps.length > 0) this.frontier.putBack(task);
      else this.add(task);
      this.gated.push({ ...task, action: { ...action, promise: 1 } });
    }
  }

  /** Queues the source's routes that have come within reach. */
  seedRoutes(): void {
    const seeksLogin = this.account.hasCredentials && !this.hasLoginTask;
    for (const task of this.guide?.newTasks(this.crew.mainRole, seeksLogin) ?? [])
      this.frontier.putBack(task);
  }

  /** Whether the main role has the like of a task that is another's, or a route no longer needs its task. */
  isCovered(task: Task): boolean {
    const { action, role } = task;
    const { mainRole } = this.crew;
    if ('route' in action) return !this.guide?.reading && this.guide?.worthOf(task) === 0;
    if (role === mainRole || mainRole === 'guest') return false;
    if (action.kind !== 'link') return this.frontier.has({ ...task, role: mainRole });
    if (!this.shapes.has(action)) this.shapes.set(action, shapeText(action.url));
    return this.mainShapes.has(this.shapes.get(action) ?? '');
  }

  /** Records a task's step, and queues what its page offers. */
  async arrive(session: Session, task: Task, visit: Visit, effects: Effects): Promise<Step> {
    const { record } = this;
    const { action, depth } = task;
    const status = effects.exchanges.findLast(({ isPage }) => isPage)?.status;
    const isAside = isWrongGuess({ ...task, status }) || caseOf(task) !== undefined;
    const screen = visit.end === 'page' && !isAside ? session.screen : undefined;
    const { state, isNew = false } = screen ? record.place(screen, depth) : {};
    const step: Step = {
      ...task,
      locator: visit.locator,
      url: screen?.url ?? (action.kind === 'link' ? action.url : session.tab.page.url()),
      status,
      state,
      isAddressable: session.isPristine,
      isFind: isNew,
      time: record.time,
      ...this.sights.after(visit, screen, effects, { isNew, task, trace: record.trace }),
    };
    const form =
      visit.submitted && action.kind === 'form' && !action.cases
        ? { ...action.form, caption: action.caption, ...outcomeOf(action, visit, effects) }
        : undefined;
    const index = record.addStep(step, effects, form);
    if (action.permit === 'login') this.isLoggingIn = false;
    if (form && action.permit === 'login') await this.noteLogin(session, step, form);
    if (!screen) {
      this.guide?.see(step, index);
      return step;
    }
    session.step = index;
    session.noteOffered(screen);
    if (form && action.permit === 'sign-up' && form.outcome !== 'failed' && form.outcome !== 'skipped') {
      session.role = 'newcomer';
      this.account.report.signedUp = true;
    }

    if (step.isAddressable && step.status !== 401)
      this.frontier.count({ ...task, role: session.role, action: linkTo(step.url) });
    const offers = this.visitor.offers(session, routeTo(record.trace.steps, index).presses);
    this.guide?.see(step, index, { screen, offers, role: session.role });
    const isWall =
      step.status === 401 ||
      step.status === 403 ||
      offers.forms.some((offer) => offer.action.permit === 'login');
    if (task.role === 'guest' && action.kind === 'link' && isWall && !leadsToLogin(action))
      this.gated.push(task);
    if (this.crew.mainRole === 'account')
      for (const each of this.gated.splice(0)) this.add({ ...each, role: 'account' });
    offers.links.push(
      ...effects.popups
        .filter((url) => this.rules.scope.isHome(url))
        .map((url) => linkTo(url, 1, action.caption)),
    );
    this.expand(
      step,
      index,
      session.role,
      offers,
      form?.outcome === 'passed' && step.url !== record.trace.steps[task.from ?? 0].url,
    );
    return step;
  }

  /** Notes a task whose control could not be found again. */
  miss(task: Task): void {
    if (task.action.permit === 'login') this.hasLoginTask = this.isLoggingIn = false;
    this.record.leave(task, 'was no longer there when the crawl came back');
  }

  fail(task: Task, setback: Setback): void {
    const { action, from } = task;
    const { reason } = setback;
    const { record } = this;
    if (action.permit === 'login') this.hasLoginTask = this.isLoggingIn = false;
    if (action.kind === 'form' && !action.cases)
      record.addForm(record.trace.steps[from ?? 0].state ?? 0, action, 'failed', { reason });
    const bug = failedVisit(task, setback, record.trace);
    if (bug) record.bugs.add(bug);
    else if (action.kind !== 'form') record.leave(task, reason);
  }

  private async noteLogin(
    session: Session,
    { from = 0 }: Step,
    { outcome, reason, errors }: Omit<CrawledForm, 'state'>,
  ): Promise<void> {
    const { account } = this;
    if (outcome === 'passed') {
      account.way = routeTo(this.record.trace.steps, from);
      return this.crew.admit(session);
    }
    // A server that wants the account's credentials in its challenge may have a login of its own for others.
    if (account.report.by !== 'http')
      Object.assign(account.report, { status: 'refused', reason: errors[0] ?? reason });
  }

  /** `hasMovedOn`: the step was a form that passed, and led to another address. */
  private expand(step: Step, from: number, role: Role, offers: Offers, hasMovedOn: boolean): void {
    const { record, rules, account } = this;
    const taskFor = (action: Action): Task => ({ action, from, role, depth: step.depth + 1 });
    const seeksLogin = account.hasCredentials && !this.hasLoginTask && role === 'guest';
    const isHome = rules.scope.isHome(step.url);
    for (const note of offers.avoided) record.avoid(note);
    // A form that a click has changed, or that has come back with the crawl's own values, is no other form.
    const isElsewhere = step.action.kind === 'form' ? hasMovedOn : step.isAddressable;
    const before = isElsewhere ? [] : (this.formsAt.get(step.from ?? -1) ?? []);
    this.formsAt.set(from, [...before, ...offers.forms.map(({ action }) => action.key)]);
    const wasThere = ({ key }: Submission): boolean =>
      step.action.kind === 'form' ? before.includes(key) : before.some((other) => sharesMost(key, other));

    for (const { action, objection } of offers.forms) {
      if (wasThere(action) || (role === 'newcomer' && this.formKeys.has(action.key))) continue;
      step.isFind ||= !this.formKeys.has(action.key);
      this.formKeys.add(action.key);
      if (action.permit === 'login' && seeksLogin && !this.hasLoginTask) {
        this.hasLoginTask = this.isLoggingIn = true;
        this.frontier.putBack(taskFor({ ...action, promise: LOGIN_PROMISE.form }));
        continue;
      }
      const against =
        action.permit === 'login' ? (account.hasCredentials ? undefined : NO_CREDENTIALS) : objection;
      if (!against && action.permit !== 'login' && isHome) this.add(taskFor(action));
      else if (against && this.frontier.claim(taskFor({ ...action, key: action.key + against.reason })))
        record.addForm(step.state ?? 0, action, 'skipped', against);
    }
    for (const action of [...offers.links, ...offers.presses.map((offer) => offer.action)]) {
      if (seeksLogin && leadsToLogin(action) && !objectionToPermit('login', rules))
        this.add(taskFor({ ...action, promise: LOGIN_PROMISE.way }), true);
      else if (action.kind === 'link' ? rules.scope.isHome(action.url) : isHome) this.add(taskFor(action));
    }
  }

  private add(task: Task, isOnWayToLogin = false): void {
    const { action, role, depth } = task;
    const isOutside = action.kind === 'link' && depth > 0 && !this.rules.scope.includes(action.url);
    if (!isOnWayToLogin && isOutside) this.record.leave(task, 'is not included');
    else if (depth > this.maxDepth) this.record.leave(task, 'lies deeper than --max-depth');
    else if (this.frontier.add(task) && action.kind === 'link' && role === 'account')
      this.mainShapes.add(shapeText(action.url));
  }
}

/** The runtime's verdict, unless the crawl's own guard kept the form from the app. */
function outcomeOf(
  { permit }: Submission,
  { submitted }: Visit,
  { refusals }: Effects,
): Pick<CrawledForm, 'outcome' | 'reason' | 'allowedBy' | 'errors' | 'fields'> {
  const { outcome = 'unknown', errors = [], evidence, fields = [] } = submitted ?? {};
  const reported = fields
    .filter(({ status }) => status !== 'left-alone')
    .map(({ label, name, topic, value, status, reason }) => ({
      label: label || name,
      name,
      error: outcome === 'failed' && status === 'rejected' ? reason : undefined,
      topic,
      value: topic.startsWith('password') ? null : value,
    }));
  const status = evidence?.request?.status ?? 0;
  const wasAnswered = status > 0;
  const isAboutNoField = outcome === 'failed' && !reported.some(({ error }) => error);
  if (permit === 'search' && isAboutNoField && wasAnswered && status < 400)
    return { outcome: 'unknown', reason: NOTHING_FOUND, errors, fields: reported };
  const refusal = refusals.findLast(
    ({ kind }) => (kind === 'page' && outcome !== 'passed') || (kind === 'call' && !wasAnswered),
  );
  if (refusal && outcome !== 'skipped') {
    const { what, reason, allowedBy } = refusal;
    return {
      outcome: 'skipped',
      reason: `leads to ${what}, which ${reason}`,
      allowedBy,
      errors: [],
      fields: reported,
    };
  }
  return { outcome, ...(outcome !== 'passed' && { reason: evidence?.reason }), errors, fields: reported };
}
