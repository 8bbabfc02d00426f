// Gets a crawl to each of the source's routes: by a link that it has seen, or else by an address that it puts together.
import { DangerSigns } from '../../analysis/clickables/danger-signs.js';
import { spacedWords, words } from '../../text/words.js';
import { conceptsIn, saysAlter } from '../action-words.js';
import type { Avoided } from '../crawl-result.js';
import { rulingOnLink } from '../policy/control-policy.js';
import { type Objection, type Rules, TOUCHES_ACCESS } from '../policy/request-policy.js';
import { CUT_SHORT } from '../setback.js';
import { isGuess, type Link, linkTo, type Role, type Step, type Task } from '../trace.js';
import type { AppSource } from './app-source.js';
import { SeenLinks } from './parameters.js';
import { hasParameter, RouteTable } from './route-table.js';

/** What came of a task. */
interface Outcome extends Task, Pick<Step, 'url' | 'status' | 'state'> {
  /** The scout tells only of the guesses that were refused, which says nothing of the others. */
  isScouted?: boolean;
}

/** What one page has shown. */
export interface Arrival {
  /** None for a page that only the scout has read. */
  step?: Outcome;
  /** The links of its page that the crawl may follow, and the addresses of those that it may not. */
  links: Task[];
  shunned: string[];
}

/** What is known of a route, in one role. */
interface Standing {
  isReached: boolean;
  /** The addresses that were asked for, each with its answer. */
  asked: Map<string, number | undefined>;
  link?: Task;
  /** Its task is in the frontier. */
  isWaiting: boolean;
  /** The task with which a worker is on the way to it. */
  underWay?: Task;
}

/** Behind a link that is on a page, since that shows how a user gets there. A login comes before all else. */
const PROMISE = { link: 0.95, plain: 0.85, filled: 0.7, login: 9 };
/** What a link is worth once its route has been reached for another record. */
const REPEAT_WORTH = 0.5;
/** A route may be there for one record and not for another. */
const MAX_TRIES = 2;
/** Guesses are trusted as if so many had been right. Routes may have been misread, or be those of another app. */
const TRUST = 4;
const GUESTS_KINDS = ['login', 'registration', 'recovery'];
/** A form in a layout says nothing of the routes that show it. */
const MAX_OWN_ROUTES = 3;
/** Such a route is there to show or try an error page, so its failure is no bug. */
const ERROR_ROUTE = /\/(?:[45]\d\d|(?:\w+[-_])?error|not[-_]?found|sentry[-_]debug)(?:\.\w+)?\/?$/i;
/** A machine calls such a route, to make the app do its chores. */
const CHORE =
  /\b(?:cron\w*|webcron|daemon|worker|(?:run|process) (?:jobs?|tasks?|queue)|clean ?up|maint|maintenance|repair|seed|fixtures|flush|webhook|callback|trackback|pingback)\b|\b(?:mail|jobs?|tasks?|queue) php$/;
const MAY_ACT: Objection = { reason: 'is a route that may act as soon as it is requested' };

export class RouteSeeds {
  readonly table: RouteTable;
  /** Those to what the app had before come first, since a test can go there on any copy. */
  private readonly links: { found: SeenLinks; all: SeenLinks };
  private readonly arrivals: Arrival[] = [];
  private readonly seen = new Set<string>();
  private readonly standings = new Map<string, Standing>();
  /** The routes that are never guessed at, and why. */
  private readonly shunned = new Map<string, string>();
  private readonly routesOfLinks = new Map<string, string | undefined>();
  /** The kind of form that each route for guests shows. */
  private readonly guestsRoutes = new Map<string, string>();
  private readonly dangerousUrls: RegExp[];
  private guesses = { made: 0, right: 0 };
  private mainRole: Role = 'guest';

  constructor(
    { routes, forms, dangerousUrls }: AppSource,
    private readonly rules: Rules,
    private readonly avoid: (note: Avoided) => void,
  ) {
    const table = (this.table = new RouteTable(routes, rules.scope.start.href));
    const isLiteral = (step: string): boolean => table.isLiteral(step);
    this.links = { found: new SeenLinks([], isLiteral), all: new SeenLinks([], isLiteral) };
    this.dangerousUrls = dangerousUrls.map((source) => new RegExp(source, 'i'));
    const own = forms.filter((form) => form.routes.length <= MAX_OWN_ROUTES);
    for (const kind of GUESTS_KINDS.toReversed())
      for (const route of own.filter((form) => form.kind === kind).flatMap((form) => form.routes))
        this.guestsRoutes.set(table.firstLike(route), kind);
  }

  see({ step, links, shunned }: Arrival): void {
    const isNew = (key: string): boolean => {
      if (this.seen.has(key)) return false;
      this.seen.add(key);
      return true;
    };
    const arrival = {
      step,
      links: links.filter((task) => isNew(`${task.role} ${urlOf(task)}`)),
      shunned: shunned.filter(isNew),
    };
    this.arrivals.push(arrival);
    if (!step) return this.note(arrival);
    const isOwnPage =
      step.action.kind === 'link'
        ? step.action.isOwn
        : step.action.permit !== 'look' && step.action.permit !== 'login';
    const shown = [
      ...(step.state === undefined ? [] : [{ url: step.url, isOwn: isOwnPage }]),
      ...arrival.links.map(({ action }) => action as Link),
    ];
    let hasMoved = false;
    for (const { url, isOwn } of shown.filter((each) => this.rules.scope.isHome(each.url))) {
      this.links.all.add(url);
      if (!isOwn && !isOwnPage) this.links.found.add(url);
      if (this.table.learn(url)) hasMoved = true;
    }
    if (!hasMoved) return this.note(arrival);
    for (const known of [this.standings, this.shunned, this.routesOfLinks]) known.clear();
    this.guesses = { made: 0, right: 0 };
    for (const each of this.arrivals) this.note(each);
  }

  /** A task for each route that has none, has not been reached, and now has an address. */
  newTasks(mainRole: Role, seeksLogin: boolean): Task[] {
    this.mainRole = mainRole;
    return this.table.routes.flatMap((route) => {
      const role = this.roleFor(route);
      const standing = this.standingOf(route, role);
      if (standing.isReached || standing.isWaiting || standing.asked.size >= MAX_TRIES) return [];
      const { link, asked } = standing;
      const task = link && !asked.has(urlOf(link)) ? link : this.guess(route, role, standing);
      if (!task) return [];
      standing.isWaiting = true;
      const isLogin = seeksLogin && this.guestsRoutes.get(route) === 'login';
      const kind = task === link ? 'link' : hasParameter(route) ? 'filled' : 'plain';
      const promise = PROMISE[isLogin ? 'login' : kind];
      return { ...task, action: { ...task.action, promise, route } };
    });
  }

  begin(task: Task): void {
    const route = task.action.kind === 'link' && this.routeAt(task.action.url);
    if (route) this.standingOf(route, task.role).underWay = task;
  }

  /** 0 for a task of its own that is no longer needed. */
  worthOf(task: Task): number {
    const { action, role } = task;
    if (action.kind !== 'link') return 1;
    const route = this.routeAt(action.url);
    if (route === undefined) return action.route === undefined ? 1 : 0;
    const { isReached, asked, underWay = task } = this.standingOf(route, role);
    const isTaken = isReached || underWay !== task;
    if (action.route !== undefined) {
      const isStale = action.route !== route || role !== this.roleFor(route) || this.shunned.has(route);
      if (isStale || isTaken || asked.has(action.url)) return 0;
      return isGuess(task) ? (TRUST + this.guesses.right) / (TRUST + this.guesses.made) : 1;
    }
    return !isTaken || action.isOwn || action.url.includes('?') ? 1 : REPEAT_WORTH;
  }

  /** Why a form that these routes show was not seen. */
  whyNotShown(routes: string[]): string {
    if (routes.length === 0) return 'its route is not known';
    const reasons = routes.map((written) => {
      const route = this.table.firstLike(written);
      const { isReached, isWaiting, asked } = this.standingOf(route, this.roleFor(route));
      const status = [...asked.values()].at(-1);
      if (isReached) return { rank: 0, text: `${written} did not show it` };
      if (this.shunned.has(route)) return { rank: 1, text: `${written} ${this.shunned.get(route)}` };
      if (asked.size > 0)
        return { rank: 2, text: `${written} ${isRefusal(status) ? `answered ${status}` : 'led elsewhere'}` };
      return isWaiting || !hasParameter(route)
        ? { rank: 3, text: CUT_SHORT }
        : { rank: 4, text: `no link gave the parameters of ${written}` };
    });
    return reasons.sort((a, b) => a.rank - b.rank)[0].text;
  }

  private note({ step, links, shunned }: Arrival): void {
    if (step) this.noteOutcome(step);
    for (const link of links) {
      const route = this.routeAt(urlOf(link));
      if (route && this.rules.scope.includes(urlOf(link))) this.standingOf(route, link.role).link ??= link;
    }
    for (const route of shunned.flatMap((address) => this.routeAt(address) ?? []))
      this.shunned.set(route, 'has a link that was left alone');
  }

  private noteOutcome(step: Outcome): void {
    const { action, role, url, state, status } = step;
    const wanted = action.kind === 'link' ? this.routeAt(action.url) : undefined;
    if (action.kind === 'link' && wanted) {
      const standing = this.standingOf(wanted, role);
      standing.asked.set(action.url, status);
      standing.underWay = undefined;
      // After a refusal or a redirect, the route may still be there for another record.
      standing.isWaiting &&= action.route === undefined && !isRefusal(status);
    }
    const reached = state === undefined || isRefusal(status) ? undefined : this.routeAt(url);
    if (reached) this.standingOf(reached, role).isReached = true;
    if (wanted && isGuess(step) && !step.isScouted && role === this.roleFor(wanted)) {
      this.guesses.made++;
      if (!isRefusal(status)) this.guesses.right++;
    }
  }

  private guess(route: string, role: Role, { asked }: Standing): Task | undefined {
    if (this.shunned.has(route) || ERROR_ROUTE.test(route)) return undefined;
    const { mount, steps } = this.table.placeOf(route);
    const lasting = new Set(this.links.found.addressesOf(mount, steps));
    for (const address of [...lasting, ...this.links.all.addressesOf(mount, steps)]) {
      const url = URL.parse(address)?.href;
      if (!url || asked.has(url) || this.routeAt(url) !== route || !this.rules.scope.includes(url)) continue;
      const objection = this.objectionTo(url, route, steps);
      if (!objection)
        return { action: { ...linkTo(url), ...(!lasting.has(address) && { isOwn: true }) }, role, depth: 0 };
      this.shunned.set(route, objection.reason);
      // No setting makes the crawl guess at such an address.
      this.avoid({ what: url, reason: objection.reason });
      return undefined;
    }
    return undefined;
  }

  /** A route has no caption to warn of what it does, so its last word is read as one, and more strictly. */
  private objectionTo(url: string, route: string, steps: string[]): Objection | undefined {
    const last = steps.findLast((step) => step !== '' && !hasParameter(step)) ?? '';
    const caption = words(last.replace(/\.\w+$/, '')).join(' ');
    const danger = new DangerSigns(url).inCaption(caption);
    const ruling = rulingOnLink({ caption, danger }, url, false, { ...this.rules, allowDangerous: false });
    if (typeof ruling !== 'string') return ruling;
    // An app may make a key when it is first asked to show it.
    if (!this.guestsRoutes.has(route) && conceptsIn(route).includes('access')) return TOUCHES_ACCESS;
    const mayAct =
      saysAlter(caption) ||
      CHORE.test(spacedWords(route)) ||
      this.dangerousUrls.some((pattern) => pattern.test(url));
    return ruling !== 'load' || mayAct ? MAY_ACT : undefined;
  }

  private roleFor(route: string): Role {
    return this.guestsRoutes.has(route) ? 'guest' : this.mainRole;
  }

  private standingOf(route: string, role: Role): Standing {
    const key = `${role} ${route}`;
    const standing = this.standings.get(key) ?? { isReached: false, asked: new Map(), isWaiting: false };
    this.standings.set(key, standing);
    return standing;
  }

  /** Each waiting link is weighed before each visit. */
  private routeAt(url: string): string | undefined {
    if (!this.routesOfLinks.has(url))
      this.routesOfLinks.set(url, this.rules.scope.isHome(url) ? this.table.routeAt(url) : undefined);
    return this.routesOfLinks.get(url);
  }
}

function urlOf({ action }: Task): string {
  return (action as Link).url;
}

function isRefusal(status = 0): boolean {
  return status >= 400;
}
