// Runs in each page that Crawljax or katana opens. It stands between their clicks and the page: a dangerous one is
// dropped, and a form is filled before its button gets one.
import { StateIndex } from '../../../analysis/states/state-index.js';
import { parseIndex, serializeIndex } from '../../../analysis/states/stored-index.js';
import { leadsToLogin } from '../../../crawl/offers.js';
import { isPassword, shownFields } from '../../../crawl/policy/form-policy.js';
import { judgeRequest } from '../../../crawl/policy/request-policy.js';
import type { Permit } from '../../../crawl/trace.js';
import { takeNotes } from '../../../read/live/listeners.js';
import { Filler } from '../../../runtime/filler.js';
import { Agent } from '../../../runtime/in-page/agent.js';
import { sendClick } from '../../../runtime/in-page/events.js';
import { localPage } from '../../../runtime/in-page/local-page.js';
import { settle, until } from '../../../runtime/settle.js';
import { followed } from '../../../runtime/submit.js';
import { model } from '../../browser/model.js';
import { PageGuard } from './page-guard.js';
import { addsOrLogsIn, type ClickChoice, type PageSurvey, surveyPage, xpathOf } from './page-survey.js';
import { asPermitted, type Job, SitePolicy } from './site-policy.js';

export interface GuideJob extends Job {
  /**
   * For a crawler that types values of its own, and does not wait after it has pressed a form's button, as katana does.
   * Its typing is dropped, and forms are filled as soon as they show. One that adds something is sent at once.
   */
  isEager?: boolean;
}

/** What CrawlsenseRules.java is told of a page. */
interface Report {
  state: number;
  /** The index of states with this page in it, to pass with the next. */
  states: string;
  /** Each has an XPath to click, or else an address to load. */
  choices: { key: string; xpath?: string; url?: string }[];
}

/** Starts the keys under which the tab remembers the forms that an eager guide has sent. */
const SENT = 'crawlsense sent ';
const CLICK_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const FIELDS = 'label, select, textarea, input:not([type=submit], [type=button], [type=image])';
/** How long a page may say that more is to come, in milliseconds. */
const START_TIME = 5000;

/** It must run before the page's own scripts. Pages of other origins, and frames, get nothing. */
export function installGuide(job: GuideJob): void {
  if (window !== top || location.origin !== new URL(job.url).origin) return;
  takeNotes();
  Object.defineProperty(window, 'crawlsenseGuide', { value: new Guide(job) });
}

class Guide {
  private readonly policy: SitePolicy;
  private readonly guard: PageGuard;
  private readonly verdicts = new WeakMap<EventTarget, ClickChoice | 'refused'>();
  /** The buttons whose forms have been filled. */
  private readonly filled = new WeakSet<Element>();
  private lazyAgent: Agent | undefined;
  /** What the last click may send, and its caption if it may have opened a form. */
  private permit: Permit = 'load';
  private opener = '';
  private work: Promise<unknown> = Promise.resolve();
  private tasks = 0;

  constructor(private readonly job: GuideJob) {
    this.policy = new SitePolicy(job);
    this.guard = new PageGuard((request) => !judgeRequest(request, this.permit, this.policy.rules).objection);
    window.confirm = () => this.permit === 'dangerous';
    window.alert = () => undefined;
    for (const type of CLICK_EVENTS) addEventListener(type, (event) => this.onMouse(event), true);
    if (!job.isEager) return;
    // The guide's own editing commands send no such event.
    addEventListener('beforeinput', (event) => event.isTrusted && event.preventDefault(), true);
    addEventListener('mousemove', (event) => event.isTrusted && this.holdBack(event.target as Element), true);
    addEventListener('DOMContentLoaded', () => this.fillAll());
  }

  /** The last click has been dealt with, and the app has answered it. */
  isReady(): boolean {
    return this.tasks === 0 && !this.guard.isWaiting;
  }

  loginPages(): string[] {
    return this.policy.loginPages;
  }

  /** Says what the page asks of a login, and with `proceed` takes that step. A `link` leads to the form. */
  logIn(proceed: boolean): Promise<'password' | 'name' | 'link' | 'nothing'> {
    return this.enqueue(async () => {
      const { choices = [] } = (await this.survey()) ?? {};
      const choice =
        choices.find(({ permit }) => permit === 'login') ??
        choices.find((one) => one.element && !one.form && leadsToLogin(one));
      if (!choice) return 'nothing';
      // The answer must be out before the page is replaced.
      if (proceed) void this.enqueue(() => this.press(choice));
      if (!choice.form) return 'link';
      return shownFields(choice.form.read).some(isPassword) ? 'password' : 'name';
    });
  }

  /** `states` is the last report's, or ''. */
  report(states: string): Promise<Report | undefined> {
    return this.enqueue(async () => {
      const survey = await this.survey();
      if (!survey) return undefined;
      const index = states ? parseIndex(states).index : new StateIndex();
      const { state } = index.add(survey.screen.signature, '');
      const choices = survey.choices.flatMap(({ key, element, url }): Report['choices'] => {
        const xpath = element && xpathOf(element);
        return xpath ? [{ key, xpath }] : url ? [{ key, url }] : [];
      });
      return { state, states: serializeIndex({ index, ignore: [] }), choices };
    });
  }

  private get agent(): Agent {
    return (this.lazyAgent ??= new Agent(document));
  }

  private onMouse(event: Event): void {
    const path = event.composedPath();
    const [target] = path;
    if (!event.isTrusted || !(target instanceof Element)) return;
    const isField = target.matches(FIELDS);
    if (isField && !this.job.isEager) return;
    const verdict = isField ? 'refused' : this.verdictOn(path);
    const isClick = event.type === 'click';
    if (verdict && verdict !== 'refused' && !this.needsFilling(verdict)) {
      this.begin(verdict);
      if (isClick) this.fillAll();
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
    // A form takes time to fill, and a page to read. The click follows then.
    if (isClick && verdict !== 'refused') void this.enqueue(() => this.judgeAndPress(target, path));
  }

  /**
   * katana moves the mouse to a control, and waits while its `disabled` is true before it clicks. So it waits until
   * the form is filled. The page and the guide go by the attribute, which stays as it is.
   */
  private holdBack(target: Element): void {
    const control = target.closest('button, input, a') ?? target;
    if (this.tasks === 0) return;
    Object.defineProperty(control, 'disabled', {
      configurable: true,
      get: () => this.tasks > 0 || Reflect.get(Object.getPrototypeOf(control), 'disabled', control),
      set: (value) => Reflect.set(Object.getPrototypeOf(control), 'disabled', value, control),
    });
  }

  private verdictOn(path: EventTarget[]): ClickChoice | 'refused' | undefined {
    return path.map((outer) => this.verdicts.get(outer)).find(Boolean);
  }

  private async judgeAndPress(element: Element, path: EventTarget[]): Promise<void> {
    if (!this.verdictOn(path)) await this.survey();
    const verdict = this.verdictOn(path) ?? { key: '', permit: 'look', caption: '', element };
    if (verdict !== 'refused') await this.press(verdict);
  }

  private async press(choice: ClickChoice): Promise<void> {
    await this.fill(choice);
    this.begin(choice);
    if (choice.element) sendClick(choice.element);
    await settle(localPage(this.agent));
    this.fillAll();
  }

  private begin({ permit, caption, url, form }: ClickChoice): void {
    this.permit = permit;
    this.opener = url || form ? '' : caption;
  }

  private needsFilling({ form, element, permit }: ClickChoice): boolean {
    return form !== undefined && element !== undefined && permit !== 'edit' && !this.filled.has(element);
  }

  private async fill(choice: ClickChoice): Promise<void> {
    const { form, element, permit } = choice;
    if (!form || !element || !this.needsFilling(choice)) return;
    this.filled.add(element);
    const sources = this.policy.sourcesFor(form, location.href, permit);
    let read = asPermitted(form.read, permit);
    await new Filler(localPage(this.agent), await model(), sources).fill([read], (all) => [
      (read = asPermitted(followed(read, all) ?? read, permit)),
    ]);
  }

  private fillAll(): void {
    if (!this.job.isEager) return;
    void this.enqueue(async () => {
      const { choices = [] } = (await this.survey()) ?? {};
      // katana turns to a form only after all the links that it knows, at seconds for each.
      const due = choices.find(
        (choice) => choice.form && addsOrLogsIn(choice) && !sessionStorage.getItem(SENT + choice.key),
      );
      if (due) {
        await this.fill(due);
        sessionStorage.setItem(SENT + due.key, 'true');
        await this.press(due);
      } else for (const choice of choices) await this.fill(choice);
    });
  }

  private async survey(): Promise<PageSurvey | undefined> {
    await until(async () => {
      await settle(localPage(this.agent));
      const { isBare, spinner } = this.agent.controls.readiness();
      const isStarting = (isBare && document.scripts.length > 0) || spinner !== undefined;
      return !this.guard.isWaiting && (!isStarting || performance.now() > START_TIME);
    }, START_TIME);
    const survey = await surveyPage(this.agent, this.policy, this.opener);
    const judge = (element: Element | undefined, verdict: ClickChoice | 'refused'): void => {
      // Once filled, a form looks like one that holds a record.
      if (element && !this.filled.has(element)) this.verdicts.set(element, verdict);
    };
    for (const element of survey?.refused ?? []) judge(element, 'refused');
    for (const choice of survey?.choices ?? []) judge(choice.element, choice);
    return survey;
  }

  /** One task at a time works on the page. */
  private enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
    this.tasks++;
    const result = this.work.then(task).finally(() => this.tasks--);
    this.work = result.catch(reportError);
    return result;
  }
}
