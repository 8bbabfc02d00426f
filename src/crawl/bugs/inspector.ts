// After each step: which of the signs in its tab are bugs, and the screenshots of those and of a new state.
import { setTimeout as pause } from 'node:timers/promises';
import { withoutAnchor } from '../address.js';
import type { Problem } from '../crawl-result.js';
import type { Rules } from '../policy/request-policy.js';
import type { CrawlRecord } from '../record.js';
import type { Session } from '../session.js';
import type { Effects } from '../tab.js';
import { casesOf, mayBeWrongGuess, type Step } from '../trace.js';
import type { Visit } from '../visitor.js';
import type { Sighting } from './bug-list.js';
import { Camera, SIZES } from './camera.js';
import { bugsOfCase } from './cases.js';
import { fileOf, handlerOf, headOf } from './causes.js';
import { type Blame, isCall, isDueTo, isEchoOf } from './echoes.js';
import { crashOn, titleSaying } from './error-pages.js';
import { brokenLink, bugIn, graphqlFault, missingFile } from './request-bugs.js';
import type { Mishap, Outcry, Signs } from './watcher.js';

/** The milliseconds for a body or a screenshot. A page may hang at any time. */
const ASKING_TIME = 20_000;
const BAD_REQUEST = 400;
const REASONS: Record<Outcry['kind'], string> = {
  exception: 'a script threw',
  rejection: 'a promise was rejected, and nothing handled it',
  'console-error': 'the console showed an error',
};
/** Advice to developers, and what a framework adds to an error that it reports anyway. */
const NO_FAILURE =
  /deprecat|^The above error occurred|^\[Report Only\]|frame is sandboxed|is ignored when delivered/i;
/** Each script of a page that needs the name throws so, for one cause. */
const MISSING_NAME = /^ReferenceError: \S+ is not defined/;
const SCRIPT_FILE = /\.[cm]?[jt]sx?$/;

export class Inspector {
  private readonly camera: Camera | undefined;
  /** The handlers of the pages that the app opens as windows of their own. */
  private readonly popups = new Set<string>();
  private readonly blames = new WeakMap<Mishap, Blame>();
  private hasHeldSocket = false;

  constructor(
    private readonly record: CrawlRecord,
    private readonly rules: Rules,
    takesScreenshots = true,
  ) {
    this.camera = takesScreenshots ? new Camera(rules.secrets) : undefined;
  }

  /** The session's tab still shows what the step has led to. Gives all that has gone wrong in it. */
  async inspect(session: Session, step: Step, visit: Visit, effects: Effects): Promise<Sighting[]> {
    const { record } = this;
    const index = record.trace.steps.lastIndexOf(step);
    // Another worker may come to it while this one waits.
    const state = step.state === undefined ? undefined : record.stateIfNew(step.state);
    for (const url of effects.popups)
      if (URL.canParse(url)) this.popups.add(handlerOf(url, record.trace.tag));
    this.hasHeldSocket ||= effects.refusals.some(({ what }) => what.startsWith('ws'));

    if (visit.submitted?.outcome === 'passed' && step.action.permit !== 'search') record.bugs.noteSaved();
    const seen = await this.sightingsIn(session, step, effects);
    const cases = casesOf(step);
    if (cases.length > 1) return seen;
    const sightings = cases.length === 1 ? bugsOfCase(step, seen, visit, effects, record.trace) : seen;
    for (const witness of session.witnesses) sightings.push(...(await witness(step, effects)));
    if (mayBeWrongGuess(step, effects.exchanges)) sightings.length = 0;
    const told = sightings.flatMap(
      (sighting) => record.bugs.add({ ...sighting, step: sighting.step ?? index }) ?? [],
    );
    const shown = told.filter((problem) => problem.step === index);
    if (state) await this.photograph(session, SIZES.state, [state]);
    if (shown.length > 0) await this.photograph(session, SIZES.bug, shown);
    return seen;
  }

  private async photograph(
    { tab }: Session,
    size: (typeof SIZES)['bug'],
    subjects: Pick<Problem, 'screenshot'>[],
  ): Promise<void> {
    const picture = this.camera && (await inTime(this.camera.shoot(tab.page, tab.debugging, size)));
    if (picture) this.record.addScreenshot(picture, subjects);
  }

  private async sightingsIn({ tab, screen }: Session, step: Step, effects: Effects): Promise<Sighting[]> {
    const { trace } = this.record;
    const signs = await tab.watcher.take();
    // After a download, the tab still shows the page of an earlier step.
    const shown = screen?.url === withoutAnchor(step.url) ? screen : undefined;
    const crash = shown && crashOn(shown, step.status);
    const bugs = new Map<Mishap, Sighting>();
    for (const mishap of signs.mishaps) {
      const bug = await inTime(this.bugIn(mishap, mishap.type === 'page' ? crash : undefined));
      this.blames.set(mishap, bug ? 'bug' : this.excuseFor(mishap));
      if (bug) bugs.set(mishap, { ...bug, step: this.earlierStepOf(mishap, step, signs) });
    }
    const own = effects.exchanges.filter(({ url }) => this.rules.scope.allowsOrigin(url));
    for (const { url, status, isPage } of own)
      if (!isPage && status > 0 && status < BAD_REQUEST) this.record.bugs.noteWorking(url);
    const answers = await inTime(Promise.all(own.map((each) => graphqlFault(each, trace.tag))));
    const faults = answers?.flatMap((fault) => fault ?? []) ?? [];
    const scripts = this.scriptBugs(signs, step, bugs, faults);
    const pages = own.filter(({ isPage }) => isPage);
    const link = brokenLink(step, pages, shown, trace);
    const sightings = [...bugs.values(), ...faults, ...scripts, ...(link ? [link] : [])];
    // In development, a server shows a stack trace with each refusal too.
    if (!shown || (step.status ?? 0) > BAD_REQUEST) return sightings;

    // A page may say that something went wrong because a request did, or a script.
    const isExplained =
      signs.mishaps.some((mishap) => isCall(mishap) && this.blames.get(mishap) !== 'third-party') ||
      [...faults, ...scripts].length > 0;
    const title = isExplained || step.status === BAD_REQUEST ? undefined : titleSaying('crash', shown);
    const { method = 'GET', url = step.url, status } = pages.at(-1) ?? {};
    const page = {
      kind: 'error-page',
      what: step.url,
      address: handlerOf(step.url, trace.tag),
      request: status ? { method, url, status } : undefined,
    };
    if (crash) sightings.push({ ...page, reason: 'the page shows an error', message: crash });
    // A click on such a page leaves it as it is.
    else if (title && step.state !== trace.steps[step.from ?? -1]?.state)
      sightings.push({ ...page, reason: `the page says "${title}"` });
    return sightings;
  }

  private async bugIn(mishap: Mishap, crash: string | undefined): Promise<Sighting | undefined> {
    const { tag } = this.record.trace;
    if (this.rules.scope.allowsOrigin(mishap.url)) return bugIn(mishap, tag, crash);
    // A third party may be out of the crawl's reach, but where it says that a file is missing, the app's link is wrong.
    return mishap.type === 'script' || mishap.type === 'stylesheet' ? missingFile(mishap, tag) : undefined;
  }

  private excuseFor({ url, status }: Mishap): Blame {
    if (!this.rules.scope.allowsOrigin(url)) return 'third-party';
    return status > 0 ? 'refusal' : 'crawl';
  }

  /** The echoes of a bug are added to that, and all other echoes are dropped. */
  private scriptBugs(signs: Signs, step: Step, bugs: Map<Mishap, Sighting>, faults: Sighting[]): Sighting[] {
    const { tag } = this.record.trace;
    const mishaps = [
      ...bugs.keys(),
      ...signs.mishaps,
      ...signs.earlier.filter(({ type }) => type === 'script'),
    ];
    const sightings: Sighting[] = [];
    // What was thrown says more than the console's line about it.
    const isLogged = ({ kind }: Outcry): number => Number(kind === 'console-error');
    for (const outcry of signs.outcries.toSorted((a, b) => isLogged(a) - isLogged(b))) {
      const { kind, text, page, frames } = outcry;
      if (this.isExcused(outcry, signs)) continue;
      const cause = mishaps.find((mishap) => isEchoOf(outcry, mishap, this.blames.get(mishap) ?? 'crawl'));
      const mayRepeat = isLogged(outcry) || MISSING_NAME.test(text);
      const repeated = [...faults, ...(mayRepeat ? sightings : [])].find(({ message = '' }) =>
        headOf(text).includes(headOf(message).replace(/^\w*Error: /, '') || text),
      );
      const bug = cause ? bugs.get(cause) : repeated;
      if (bug && bug.message !== text) (bug.also ??= []).push(text);
      if (cause || repeated) continue;
      // The lines of a script in a page move with its data, and a bundle's functions are named anew by each build.
      const { url = '', functionName = '' } =
        frames.find((frame) => this.rules.scope.allowsOrigin(frame.url)) ?? {};
      const isFile = SCRIPT_FILE.test(URL.parse(url)?.pathname ?? '');
      sightings.push({
        kind,
        what: page,
        reason: REASONS[kind],
        message: text,
        place: isFile ? fileOf(url, tag) : functionName,
        step: this.earlierStepOf(outcry, step, signs),
      });
    }
    return sightings;
  }

  private isExcused(outcry: Outcry, { lacks }: Signs): boolean {
    const { kind, text, frames, page } = outcry;
    const scripts = frames.filter(({ url }) => url.startsWith('http'));
    const isForeign = scripts.length > 0 && !scripts.some(({ url }) => this.rules.scope.allowsOrigin(url));
    const isPopup = page.startsWith('http') && this.popups.has(handlerOf(page, this.record.trace.tag));
    return (
      // A library from another origin throws for the app too, but what it logs is its own affair.
      (kind === 'console-error' && (isForeign || text.trim() === '' || NO_FAILURE.test(headOf(text)))) ||
      (this.hasHeldSocket && /socket/i.test(text)) ||
      lacks.some((lack) => isDueTo(outcry, lack, isPopup))
    );
  }

  /** For a sign that came late, in the page that the tab has since left. */
  private earlierStepOf(sign: Mishap | Outcry, step: Step, { document }: Signs): number | undefined {
    const isLate = step.action.kind === 'link' && sign.document !== document;
    if (!isLate || ('type' in sign && sign.type === 'page')) return undefined;
    const url = withoutAnchor(sign.page);
    const index = this.record.trace.steps.findLastIndex((other) => other !== step && other.url === url);
    return index < 0 ? undefined : index;
  }
}

/** Undefined where the work fails, or takes too long. */
async function inTime<Result>(work: Promise<Result>): Promise<Result | undefined> {
  const timer = new AbortController();
  const timeout = pause(ASKING_TIME, undefined, { signal: timer.signal });
  try {
    return await Promise.race([work, timeout]);
  } catch {
    return undefined;
  } finally {
    timer.abort();
  }
}
