// Which of the source's routes an address belongs to, wherever the app is mounted.
import { namesRecord } from '../address.js';

interface Branch {
  /** By their text in lower case. */
  literals: Map<string, Branch>;
  /** By the source of their patterns. */
  parameters: Map<string, { pattern: RegExp; branch: Branch }>;
  /** The first of the routes that end here. The others differ only in the names of their parameters. */
  route?: string;
}

/** The routes that are served from one place: those of a router after `#`, or all others. */
interface Router {
  root: Branch;
  /** The address that its routes are appended to. */
  mount: string;
  /** For each address that may be the mount, the routes that were seen below it. */
  evidence: Map<string, Set<string>>;
}

const PARAMETER = /:\w+/;
/** How many steps of a path may come before an app's own. */
const MAX_MOUNT_STEPS = 4;
const DEFAULT_DOCUMENT = /^index\.\w+$/i;

export function hasParameter(route: string): boolean {
  return PARAMETER.test(route);
}

/** Matches what may stand in an address for a step such as `:id` or `issue-:id.html`. */
export function stepPattern(step: string): RegExp {
  const texts = step.split(PARAMETER).map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`^${texts.join('[^#]+')}$`);
}

/** An address without its queries and its anchor, as its origin and the steps after that. `#` is a step, or ends one. */
export function stepsIn(address: string): string[] {
  const { origin, pathname, hash } = new URL(address);
  const route = /^#!?\/[^?]*/.exec(hash)?.[0] ?? '';
  return [origin, ...(pathname.replace(/;[^/]*/g, '') + route).split('/').slice(1)];
}

/** Where a route is served until addresses tell better. A route may already hold the folder that the app is served from. */
export function usualMount(base: string, route: string): string {
  const { origin, pathname } = new URL(base);
  const folder = pathname.replace(/\/$/, '');
  return `${route}/`.startsWith(`${folder}/`) ? origin : origin + folder;
}

export class RouteTable {
  /** One route for each shape of path. */
  readonly routes: string[] = [];
  private readonly routers = new Map<string, Router>();
  private readonly firsts = new Map<string, string>();
  private readonly literals = new Set<string>();

  constructor(routes: readonly string[], start: string) {
    const folder = new URL('.', start).href;
    const isOwnFolder = routes.some((route) => usualMount(folder, route) === new URL(start).origin);
    const usual = isOwnFolder ? new URL(start).origin : usualMount(folder, '');
    const [hashed] = routes.some((route) => route.includes('#')) ? [] : splitAtHash(stepsIn(start).join('/'));
    for (const route of routes) {
      const [base, path] = splitAtHash(route);
      const mount = hashed || usual + base;
      const router = this.routers.get(base) ?? { root: newBranch(), mount, evidence: new Map() };
      this.routers.set(base, router);
      const end = significant(path.split('/')).reduce((branch, step) => this.grow(branch, step), router.root);
      if (end.route === undefined) this.routes.push((end.route = route));
      this.firsts.set(route, end.route);
    }
  }

  /** The mount is the place below which most routes have been seen. Returns whether this address has moved one. */
  learn(address: string): boolean {
    const steps = stepsIn(address);
    let hasMoved = false;
    for (let count = 1; count <= Math.min(steps.length, 1 + MAX_MOUNT_STEPS); count++) {
      const mount = steps.slice(0, count).join('/');
      for (const router of this.routers.values()) {
        const route = find(router.root, significant(steps.slice(count)));
        // `/` and `/:slug` are found below any address.
        if (!route || !splitAtHash(route)[1].split('/').some(isLiteral) || namesRecord(mount)) continue;
        const seen = (router.evidence.get(mount) ?? new Set()).add(route);
        router.evidence.set(mount, seen);
        if (seen.size <= (router.evidence.get(router.mount)?.size ?? 0)) continue;
        router.mount = mount;
        hasMoved = true;
      }
    }
    return hasMoved;
  }

  /** The one of `routes` that serves an address. A literal step goes before a parameter. */
  routeAt(address: string): string | undefined {
    const path = `${stepsIn(address).join('/')}/`;
    for (const { root, mount } of this.routers.values()) {
      const route =
        path.startsWith(`${mount}/`) && find(root, significant(path.slice(mount.length).split('/')));
      if (route) return route;
    }
    return undefined;
  }

  /** The one of `routes` that stands for a route of the source. */
  firstLike(route: string): string {
    return this.firsts.get(route) ?? route;
  }

  /** Where a route is mounted, and its steps from there. */
  placeOf(route: string): { mount: string; steps: string[] } {
    const [base, path] = splitAtHash(route);
    return { mount: this.routers.get(base)?.mount ?? '', steps: path.split('/').slice(1) };
  }

  /** Whether a route spells this step out, so that it is no record's key. */
  isLiteral(step: string): boolean {
    return this.literals.has(keyOf(step));
  }

  private grow({ literals, parameters }: Branch, step: string): Branch {
    if (isLiteral(step)) {
      const key = keyOf(step);
      this.literals.add(key);
      const branch = literals.get(key) ?? newBranch();
      literals.set(key, branch);
      return branch;
    }
    const pattern = stepPattern(step);
    const next = parameters.get(pattern.source) ?? { pattern, branch: newBranch() };
    parameters.set(pattern.source, next);
    return next.branch;
  }
}

function newBranch(): Branch {
  return { literals: new Map(), parameters: new Map() };
}

function isLiteral(step: string): boolean {
  return step !== '' && !hasParameter(step);
}

/** A browser escapes what source writes plainly. */
function keyOf(step: string): string {
  return step
    .toWellFormed()
    .replace(/[^!-~]+/g, encodeURIComponent)
    .toLowerCase();
}

/** `/admin/#/users` gives `/admin/#` and `/users`. */
function splitAtHash(route: string): [base: string, path: string] {
  const base = /^.*#!?/.exec(route)?.[0] ?? '';
  return [base, route.slice(base.length)];
}

/** `/admin`, `/admin/` and `/admin/index.php` are one page. */
function significant(steps: string[]): string[] {
  return steps.filter((step, place) => step !== '' && !(DEFAULT_DOCUMENT.test(step) && !steps[place + 1]));
}

function find({ literals, parameters, route }: Branch, [step, ...rest]: string[]): string | undefined {
  if (step === undefined) return route;
  const fitting = [...parameters.values()]
    .filter(({ pattern }) => pattern.test(step))
    .sort((a, b) => b.pattern.source.length - a.pattern.source.length);
  for (const branch of [literals.get(keyOf(step)), ...fitting.map((each) => each.branch)]) {
    const found = branch && find(branch, rest);
    if (found) return found;
  }
  return undefined;
}
