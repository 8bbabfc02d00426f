// Markup alone comes several times as fast as a page that a browser draws. So a large app is first walked by plain
// requests, and the browser then goes first to the pages that fail, or have forms or scripts of their own.
import { findClickables } from '../analysis/clickables/find.js';
import { attribute } from '../analysis/clickables/survey.js';
import type { PageReader } from '../analysis/states/page-reader.js';
import { StateIndex } from '../analysis/states/state-index.js';
import { LIMITS } from '../page/limits.js';
import type { SourceElement } from '../page/tree.js';
import { parseHtml } from '../read/html/parse.js';
import { shapeText, withoutAnchor } from './address.js';
import type { Budget } from './budget.js';
import { Frontier } from './frontier.js';
import { rulingOnLink } from './policy/control-policy.js';
import type { Rules } from './policy/request-policy.js';
import { isScriptedLink } from './screen.js';
import type { Session } from './session.js';
import type { Effects, Tab } from './tab.js';
import { linkTo, type Task } from './trace.js';

interface Markup {
  /** Where the request ended, after any redirects. */
  url: string;
  status: number;
  /** Undefined for a file. */
  html?: string;
}

/** With fewer links waiting, the browser has soon seen them all. */
const LEAST_LINKS = 20;
/** The part of the crawl's time that the scout may take, and of its pages. */
const SHARE = 0.1;
const REQUESTS_AT_ONCE = 3;
/** It leaves out other records of one kind, and soon gives up on other filters of one list. */
const LEAST_NOVELTY = 0.3;
/** After so many pages without a link, the app is one that scripts draw, and its markup tells nothing. */
const MAX_BARE_PAGES = 3;
/** What a link is worth once its markup is known. A form that creates goes before a page that is only to be read. */
const WORTH = { failing: 2, withNewWork: 1, new: 0.5, alike: 0.4 };

export class Scout {
  private readonly frontier = new Frontier();
  private readonly states = new StateIndex();
  private readonly worths = new Map<string, number>();
  /** What only a browser can do: the addresses of forms and scripts. */
  private readonly work = new Set<string>();
  private hasSetOut = false;
  private requests = 0;
  /** The pages without a link, less those with one. */
  private barePages = 0;

  constructor(
    private readonly rules: Rules,
    private readonly budget: Budget,
    private readonly reader: PageReader,
  ) {}

  worthOf({ action }: Task): number {
    return (action.kind === 'link' && this.worths.get(action.url)) || 1;
  }

  /**
   * Walks from the links that are waiting, once in a crawl. Meanwhile the session must do nothing else: a request
   * of the scout's could renew its form's token, or take away its message.
   */
  async setOut(session: Session, waiting: () => Task[]): Promise<Effects | undefined> {
    if (this.hasSetOut || !session.screen || !session.isPristine) return undefined;
    const links = waiting().filter(
      ({ action, role }) => role === session.role && action.kind === 'link' && action.permit === 'load',
    );
    if (links.length < LEAST_LINKS) return undefined;
    this.hasSetOut = true;
    for (const task of links) if (task.action.kind === 'link') this.offer(task.action.url, task);

    const { budget } = this;
    const end = budget.seconds + SHARE * budget.limits.maxTime;
    const tab = await session.openSideTab();
    try {
      // Requests from a page of the app's carry the session, and pass the guard.
      await budget.inTime(tab.load(session.screen.url), 1);
      await this.walk(tab, end);
    } catch {
      // What is wrong with the app or the browser comes up again in the visits.
    }
    await tab.close();
    return tab.takeEffects();
  }

  private async walk(tab: Tab, end: number): Promise<void> {
    const { frontier, budget } = this;
    const running = new Set<Promise<unknown>>();
    while (!budget.ending && budget.seconds < end && this.barePages < MAX_BARE_PAGES) {
      const mayAsk = running.size < REQUESTS_AT_ONCE && this.requests < SHARE * budget.limits.maxPages;
      const task = mayAsk ? frontier.take(() => 1, LEAST_NOVELTY) : undefined;
      if (task) {
        this.requests++;
        const reading = this.read(tab, task)
          .catch(() => false)
          .then((isFind) => frontier.finish(task, isFind))
          .finally(() => running.delete(reading));
        running.add(reading);
      } else if (running.size > 0) await budget.inTime(Promise.race(running), 1);
      else return;
    }
  }

  /** Whether the page is unlike those before. */
  private async read({ page }: Tab, task: Task): Promise<boolean> {
    if (task.action.kind !== 'link') return false;
    const asked = task.action.url;
    const { url, status, html } = await page.evaluate(requestMarkup, asked);
    if (status >= 500) this.worths.set(asked, WORTH.failing);
    if (html === undefined || status >= 400 || html.length > LIMITS.sourceSize) return false;
    const tree = parseHtml(html);
    const links = this.linksIn(tree, url);
    this.barePages += links.length > 0 ? -1 : 1;
    if (links.length === 0) return false;
    for (const link of links) this.offer(link, { ...task, depth: task.depth + 1 });
    const { isNew } = this.states.add(this.reader.signature(html, { url }), '');
    const hasNewWork = this.noteWork(tree, url);
    this.worths.set(asked, WORTH[hasNewWork ? 'withNewWork' : isNew ? 'new' : 'alike']);
    return isNew || hasNewWork;
  }

  /** Whether it has a script, or a form that posts to a kind of address, that no page before it had. */
  private noteWork(tree: SourceElement, pageUrl: string): boolean {
    const posting = elementsIn(tree, 'form').filter((form) => /^post$/i.test(attribute(form, 'method')));
    const addresses = [
      ...posting.map((form) => attribute(form, 'action')),
      ...elementsIn(tree, 'script').flatMap((script) => attribute(script, 'src') || []),
    ];
    const known = this.work.size;
    for (const address of addresses)
      if (URL.canParse(address, pageUrl)) this.work.add(shapeText(new URL(address, pageUrl).href));
    return this.work.size > known;
  }

  private offer(url: string, { role, depth }: Task): void {
    const { scope } = this.rules;
    const isWanted = !url.includes('#') && scope.isHome(url) && scope.includes(url);
    if (isWanted && depth <= this.budget.limits.maxDepth)
      this.frontier.add({ action: linkTo(url), role, depth });
  }

  /** Those that the crawl would load, were they on a page in the browser. */
  private linksIn(tree: SourceElement, pageUrl: string): string[] {
    const [written = ''] = elementsIn(tree, 'base').map((element) => attribute(element, 'href'));
    const base = URL.parse(written, pageUrl)?.href ?? pageUrl;
    return findClickables(tree, { url: pageUrl }).flatMap(({ element, text, danger }) => {
      const href = element.tag === 'a' && !isScriptedLink(element) ? attribute(element, 'href') : '';
      const url = withoutAnchor((href && URL.parse(href, base)?.href) || '');
      const isLoad =
        url.startsWith('http') && rulingOnLink({ caption: text, danger }, url, false, this.rules) === 'load';
      return isLoad ? url : [];
    });
  }
}

function elementsIn(element: SourceElement, tag: string): SourceElement[] {
  if (element.tag === tag) return [element];
  return element.children.flatMap((child) => (typeof child === 'string' ? [] : elementsIn(child, tag)));
}

/** Runs in the page. */
async function requestMarkup(address: string): Promise<Markup> {
  const response = await fetch(address, { headers: { accept: 'text/html,*/*;q=0.8' } });
  const { url, status, headers } = response;
  if (headers.get('content-type')?.includes('html')) return { url, status, html: await response.text() };
  await response.body?.cancel();
  return { url, status };
}
