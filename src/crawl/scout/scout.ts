// Markup alone comes several times as fast as a page that a browser draws. So a large app is first walked by plain
// requests, and the browser then goes first to the pages that fail, or have forms or scripts of their own.
// The addresses that were guessed from the source are tried in the same way, so that wrong ones cost no visit.
import type { PageReader } from '../../analysis/states/page-reader.js';
import { StateIndex } from '../../analysis/states/state-index.js';
import { LIMITS } from '../../page/limits.js';
import { parseHtml } from '../../read/html/parse.js';
import type { Budget } from '../budget.js';
import { Frontier } from '../frontier.js';
import type { Rules } from '../policy/request-policy.js';
import type { Session } from '../session.js';
import type { SourceGuide } from '../source/guide.js';
import type { Effects, Tab } from '../tab.js';
import { isGuess, isGuessedScript, type Link, linkTo, type Task } from '../trace.js';
import { browserWorkIn, linksIn, type Markup, requestMarkup } from './markup.js';

type LinkTask = Task & { action: Link };
/** What a page's markup has shown. `withNewWork`: a form or a script that only a browser can try. */
type Finding = 'unknown' | 'failing' | 'withNewWork' | 'new' | 'alike' | 'file';

/** With fewer links waiting, the browser has soon seen them all. */
const LEAST_LINKS = 20;
/** Fewer are not worth a tab of their own. */
const LEAST_GUESSES = 10;
/** The part of the crawl's time that the walk may take, and of its pages. Guesses get as much time again. */
const SHARE = 0.1;
const REQUESTS_AT_ONCE = 3;
/** It leaves out other records of one kind, and soon gives up on other filters of one list. */
const LEAST_NOVELTY = 0.3;
/** After so many pages without a link, the app is one that scripts draw, and its markup tells nothing. */
const MAX_BARE_PAGES = 3;
/** What a link is worth once its markup is known. A form that creates goes before a page that is only to be read. */
const LINK_WORTH = { unknown: 1, failing: 2, withNewWork: 1, new: 0.5, alike: 0.4, file: 1 };
/** A guess must take no visit from such a form, nor from a link to a new page. */
const GUESS_WORTH = { unknown: 0.4, failing: 0.6, withNewWork: 0.55, new: 0.4, alike: 0.05, file: 0.05 };
/** With these, an address is not there for this user. Others, such as 401 and 429, may pass. */
const REFUSALS = [400, 403, 404, 405, 406, 410, 422];

export class Scout {
  private readonly frontier = new Frontier();
  private readonly states = new StateIndex();
  private readonly findings = new Map<string, Finding>();
  private readonly work = new Set<string>();
  private hasSetOut = false;
  private hasFailed = false;
  /** What the guesses have taken so far. */
  private readonly guessing = { requests: 0, seconds: 0 };
  /** The pages without a link, less those with one. */
  private barePages = 0;

  constructor(
    private readonly rules: Rules,
    private readonly budget: Budget,
    private readonly reader: PageReader,
    private readonly guide?: SourceGuide,
  ) {}

  worthOf(task: Task): number {
    if (task.action.kind !== 'link') return 1;
    return (isGuess(task) ? GUESS_WORTH : LINK_WORTH)[this.findings.get(task.action.url) ?? 'unknown'];
  }

  /**
   * Walks from the links that are waiting, once in a crawl, and from then on tries the guesses. Meanwhile the session
   * must do nothing else: a request of the scout's could renew its form's token, or take away its message.
   */
  async setOut(session: Session, waiting: Iterable<{ task: Task }>): Promise<Effects | undefined> {
    const { screen, isPristine, role } = session;
    if (!screen || !isPristine || (this.hasSetOut && !this.mayGuess)) return undefined;
    const loads = Array.from(waiting, ({ task }) => task).filter(
      (task): task is LinkTask =>
        task.role === role && task.action.kind === 'link' && task.action.permit === 'load',
    );
    if (this.hasSetOut) {
      const guesses = loads.filter((task) => this.isOpenGuess(task));
      if (guesses.length < LEAST_GUESSES) return undefined;
      return this.inSideTab(session, screen.url, (tab) => this.tryGuesses(tab, guesses));
    }
    // The walk takes no guess: it shows which routes have links that are to be left alone.
    const links = loads.filter((task) => !isGuess(task));
    if (links.length < LEAST_LINKS) return undefined;
    this.hasSetOut = true;
    for (const task of links) this.offer(task.action.url, task);
    return this.inSideTab(session, screen.url, (tab) => this.walk(tab));
  }

  /** Where scripts draw the app, its server may know none of its routes. */
  private get mayGuess(): boolean {
    const { maxPages, maxTime } = this.budget.limits;
    const { requests, seconds } = this.guessing;
    const hasMeans = requests < maxPages && seconds < SHARE * maxTime;
    return this.guide !== undefined && !this.hasFailed && this.barePages < 0 && hasMeans;
  }

  /** Its route may have been reached or ruled out since it was made. */
  private isOpenGuess(task: LinkTask): boolean {
    const { url } = task.action;
    return (
      isGuess(task) && !url.includes('#') && !this.findings.has(url) && Boolean(this.guide?.worthOf(task))
    );
  }

  private async inSideTab(
    session: Session,
    url: string,
    work: (tab: Tab) => Promise<void>,
  ): Promise<Effects> {
    const tab = await session.openSideTab();
    try {
      // Requests from a page of the app's carry the session, and pass the guard.
      await this.budget.inTime(tab.load(url), 1);
      await work(tab);
    } catch {
      // What is wrong with the app or the browser comes up again in the visits.
      this.hasFailed = true;
    }
    await tab.close();
    return tab.takeEffects();
  }

  private walk(tab: Tab): Promise<void> {
    const { frontier, budget } = this;
    const end = budget.seconds + SHARE * budget.limits.maxTime;
    let requests = 0;
    return this.runAll(() => {
      const mayAsk =
        budget.seconds < end && requests < SHARE * budget.limits.maxPages && this.barePages < MAX_BARE_PAGES;
      const task = mayAsk ? (frontier.take(() => 1, LEAST_NOVELTY) as LinkTask | undefined) : undefined;
      if (!task) return undefined;
      requests++;
      return this.read(tab, task).then((finding) =>
        frontier.finish(task, finding === 'new' || finding === 'withNewWork'),
      );
    });
  }

  private tryGuesses(tab: Tab, guesses: LinkTask[]): Promise<void> {
    const { guessing, budget } = this;
    const start = budget.seconds - guessing.seconds;
    return this.runAll(() => {
      guessing.seconds = budget.seconds - start;
      const task = this.mayGuess ? guesses.find((each) => this.isOpenGuess(each)) : undefined;
      if (!task) return undefined;
      guessing.requests++;
      return this.read(tab, task);
    });
  }

  /** Keeps a few requests under way, until `next` starts no more. */
  private async runAll(next: () => Promise<unknown> | undefined): Promise<void> {
    const running = new Set<Promise<unknown>>();
    while (!this.budget.ending) {
      const request = running.size < REQUESTS_AT_ONCE ? next() : undefined;
      if (request) {
        const tracked = request.finally(() => running.delete(tracked));
        running.add(tracked);
      } else if (running.size > 0) await this.budget.inTime(Promise.race(running), 1);
      else return;
    }
  }

  private async read({ page }: Tab, task: LinkTask): Promise<Finding> {
    const { url } = task.action;
    this.findings.set(url, 'unknown');
    const finding = await page
      .evaluate(requestMarkup, url)
      .then((markup) => this.judge(task, markup))
      .catch((): Finding => 'unknown');
    this.findings.set(url, finding);
    return finding;
  }

  private judge(task: LinkTask, { url, status, html }: Markup): Finding {
    if (isGuess(task) && (REFUSALS.includes(status) || (status >= 500 && isGuessedScript(task))))
      this.guide?.note({ step: { ...task, url, status, isScouted: true }, links: [], shunned: [] });
    if (status >= 400) return status >= 500 ? 'failing' : 'unknown';
    if (html === undefined || html.length > LIMITS.sourceSize) return 'file';
    const tree = parseHtml(html);
    const { links, shunned } = linksIn(tree, url, this.rules);
    this.guide?.note({ links: [], shunned });
    // A guess may bring a mere part of a page, whose links lead to what no user is offered.
    if (!isGuess(task)) {
      this.barePages += links.length > 0 ? -1 : 1;
      if (links.length === 0) return 'unknown';
      for (const link of links) this.offer(link, { ...task, depth: task.depth + 1 });
    }
    const { isNew } = this.states.add(this.reader.signature(tree, { url }), '');
    const newWork = browserWorkIn(tree, url).filter((shape) => !this.work.has(shape));
    for (const shape of newWork) this.work.add(shape);
    if (newWork.length > 0) return 'withNewWork';
    return isNew ? 'new' : 'alike';
  }

  private offer(url: string, { role, depth }: Task): void {
    const { scope } = this.rules;
    const isWanted = !url.includes('#') && scope.isHome(url) && scope.includes(url);
    if (isWanted && depth <= this.budget.limits.maxDepth)
      this.frontier.add({ action: linkTo(url), role, depth });
  }
}
