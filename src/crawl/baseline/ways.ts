// What one crawl has tried and seen, in terms that another crawl of the same app shares.
import { groupBy } from '../../text/group-by.js';
import { ID, namesRecord, shapeText, withoutIds } from '../address.js';
import type { CrawlResult } from '../crawl-result.js';
import { casesKey } from '../families.js';
import type { SavedCrawl } from '../folder.js';
import { linkTo, type Role, type Step } from '../trace.js';

/** How `untried` names a control or a form. */
const NOTED_ACTION = /^(?:click|hover|form) "(.*)" on \S+$/s;

const MISSING = [404, 410];
const LEAST_FAILING_STATUS = 400;

export function isFailure({ status = 0 }: Step): boolean {
  return status >= LEAST_FAILING_STATUS;
}

export function isMissing(step: Step | undefined): boolean {
  return MISSING.includes(step?.status ?? 0);
}

/** A way is a text for what a step does, such as `guest /shop` for a link, or `guest /shop click Buy,…` for a click. */
export class Ways {
  readonly result: CrawlResult;
  readonly steps: Step[];
  /** The first step of each way. */
  private readonly tried = new Map<string, Step>();
  private grouped: Map<string, Step[]> | undefined;
  private readonly pages = new Set<string>();
  /** Of all the links and controls that it was offered, whether or not it tried them. */
  private readonly shapes = new Set<string>();
  private readonly captions = new Set<string>();
  private readonly firstSteps = new Map<number | undefined, Step>();
  /** The steps from its first write on, whose pages may show what it wrote. */
  private readonly afterWrite: Set<Step>;
  /** A word or an email address with a crawl's tag in it. */
  private readonly taggedWord: RegExp;

  /** `tags` are those of both crawls: on one copy of an app, the later meets the records of the earlier. */
  constructor(
    readonly crawl: SavedCrawl,
    private readonly tags: string[],
  ) {
    const { result, trace } = crawl;
    this.result = result;
    this.steps = trace?.steps ?? stepsOfGraph(result);
    this.taggedWord = new RegExp(String.raw`[\w.@%+-]*(?:${tags.join('|') || '(?!)'})[\w.@%+-]*`, 'gi');
    const firstWrite = result.writes.find(({ permit }) => permit !== 'login')?.step;
    this.afterWrite = new Set(this.steps.slice(firstWrite ?? Infinity));
    for (const step of this.steps) {
      if (!this.tried.has(this.wayTo(step))) this.tried.set(this.wayTo(step), step);
      if (!this.firstSteps.has(step.state)) this.firstSteps.set(step.state, step);
      if (step.state !== undefined) this.pages.add(this.pageOf(step));
      this.noteOffer(step.url);
      this.noteOffer(step.action.kind === 'link' ? step.action.url : step.action.caption);
    }
    for (const { what } of [...result.untried, ...result.avoided, ...result.problems])
      this.noteOffer(NOTED_ACTION.exec(what)?.[1] ?? what);
    for (const { caption } of result.forms) this.noteOffer(caption);
  }

  /** A text without what differs from crawl to crawl. */
  plain(text: string): string {
    return withoutIds(text.replace(this.taggedWord, ID));
  }

  /** Without its origin, since each run of a pipeline may serve the app at another. */
  address(url: string): string {
    return url.slice(URL.parse(url)?.origin.length).replace(this.taggedWord, ID);
  }

  shape(url: string): string {
    return URL.canParse(url) ? shapeText(url).replace(this.taggedWord, ID) : url;
  }

  /** Equal for steps that do the same on the same page. With `isLoose`, the pages may be those of two records. */
  wayTo({ action, role, from }: Step, { isLoose = false } = {}): string {
    if (action.kind === 'link')
      return `${role} ${isLoose ? this.shape(action.url) : this.address(action.url)}`;
    const own = action.kind === 'form' ? [action.key, casesKey(action)] : [action.place];
    return [
      this.pageOf(this.steps[from ?? 0], { isLoose }),
      action.kind,
      this.plain([action.caption, ...own].join()),
    ].join(' ');
  }

  /** Equal for steps that lead to the same page. What follows a form has more on it than its address brings. */
  pageOf(step: Step, { isLoose = false } = {}): string {
    const { action, role, url, form, isAddressable } = step;
    if (action.kind !== 'form' && isAddressable)
      return `${role} ${isLoose ? this.shape(url) : this.address(url)}`;
    return `${this.wayTo(step, { isLoose })} ${this.result.forms[form ?? -1]?.outcome ?? ''}`;
  }

  /** The steps by their loose ways. */
  get alike(): Map<string, Step[]> {
    return (this.grouped ??= groupBy(this.steps, (step) => this.wayTo(step, { isLoose: true })));
  }

  stepBy(way: string): Step | undefined {
    return this.tried.get(way);
  }

  hasVisited(page: string): boolean {
    return this.pages.has(page);
  }

  /** Whether anything like the step's link or control was offered to this crawl, anywhere. */
  hasSeen({ action }: Step): boolean {
    // The first release did not list what it left untried.
    if (!this.crawl.trace) return this.mentions(action.caption) || this.hasShapeOf(action);
    return this.hasShapeOf(action) || this.captions.has(this.plain(action.caption));
  }

  /** Whether a crawl's own records may have put a step's link or control on its page. */
  mayBeDueToData({ action, from = 0 }: Step): boolean {
    if (action.kind !== 'link') return this.mayShowOwnData(this.steps[from]);
    const isOwn = action.isOwn === true || this.hasTag(action.url + action.caption);
    return isOwn || (namesRecord(action.url) && this.mayShowOwnData(this.steps[from]));
  }

  /** A snapshot tells by its tags. Of a page without one, only the time tells. */
  mayShowOwnData(step: Step): boolean {
    const isFirst = step === this.firstStepTo(step.state);
    return (
      (this.afterWrite.has(step) && !isFirst) ||
      this.hasTag(step.url + (this.crawl.snapshots[step.state ?? -1] ?? ''))
    );
  }

  /** The one whose page the state's snapshot shows. */
  firstStepTo(state: number | undefined): Step | undefined {
    return this.firstSteps.get(state);
  }

  private hasTag(text: string): boolean {
    return this.tags.some((tag) => text.toLowerCase().includes(tag));
  }

  private hasShapeOf(action: Step['action']): boolean {
    return action.kind === 'link' && this.shapes.has(this.shape(action.url));
  }

  /** A snapshot that is missing may have had it. */
  private mentions(caption: string): boolean {
    return this.crawl.snapshots.some((html) => html?.includes(caption) ?? true);
  }

  private noteOffer(what: string): void {
    if (/^https?:/.test(what)) this.shapes.add(this.shape(what));
    else this.captions.add(this.plain(what));
  }
}

/** For a crawl without a trace: the step that found each state. */
function stepsOfGraph({ states, transitions, forms }: CrawlResult): Step[] {
  const steps: Step[] = [];
  for (const [state, { url, depth }] of states.entries()) {
    const {
      from,
      kind = 'link',
      caption = '',
    } = transitions.find(({ from, to }) => to === state && from < to) ?? {};
    const isLogin =
      kind === 'form' &&
      forms.some((form) => form.state === from && form.kind === 'login' && form.outcome === 'passed');
    const role: Role = isLogin ? 'account' : (steps[from ?? -1]?.role ?? 'guest');
    const action: Step['action'] =
      kind === 'link'
        ? linkTo(url, 1, caption)
        : { kind: 'click', caption, permit: 'look', promise: 1, page: '', place: '' };
    steps.push({
      action,
      from,
      role,
      depth,
      url,
      state,
      isAddressable: kind !== 'click',
      isFind: true,
      time: 0,
    });
  }
  return steps;
}
