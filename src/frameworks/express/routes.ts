// The handlers of an Express app, with the prefixes of the routers that they are mounted under.

import type { Node } from '@babel/types';
import { addToGroup } from '../../text/group-by.js';
import type { Codebase, View } from '../codebase.js';
import { routePath } from '../conventions/route-paths.js';
import { nearestFirst } from '../file-list.js';
import { loginNeedIn } from '../javascript/logins.js';
import { callsIn, codeOf, isCall, isFunction, nameOf, scriptsWith } from '../javascript/scripts.js';
import { argumentsOf, at, receiverOf, Values, type JsValue } from '../javascript/values.js';

export interface ExpressHandler {
  method: string;
  routes: string[];
  needsLogin?: boolean;
  /** Its middleware, and last its own function. */
  steps: JsValue[];
}

/** One call of `get`, `post` or `use`. */
interface Entry {
  router: Node;
  method: string;
  paths: string[];
  steps: JsValue[];
  needsLogin?: boolean;
}

/** Where an entry answers, once the prefixes and guards of the routers around it are added. */
type Mounted = Pick<ExpressHandler, 'routes' | 'needsLogin'>;

const METHOD = /^(?:get|post|put|patch|all|use)$/;
const ROUTING = /\b(?:app|server|fastify|\w*[rR]out(?:er|es?))\s*\.\s*(?:get|post|use|route)\(/;
const ENDINGS = 'pug ejs hbs handlebars jade njk html mustache eta liquid twig'.split(' ');
const DEFAULT_LAYOUT = /\/views\/(?:layout|layouts\/(?:main|layout|default))\.(?:ejs|hbs|handlebars)$/;
const GUARD = /^(?:auth\w*|protect|\w*LoggedIn)$/;

export async function expressViews(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const layouts = files.matching(DEFAULT_LAYOUT);
  const views: View[] = [];
  for (const { method, routes, needsLogin, steps } of await codebase.fact(expressHandlers)) {
    for (const step of method === 'get' || method === 'all' ? steps : []) {
      for (const call of callsIn(step.node, /^(?:render|view)$/)) {
        const name = (await new Values(codebase).text(argumentsOf(at(step, call))[0]))?.replace(/^\.?\//, '');
        const tails = name
          ? [name, ...ENDINGS.flatMap((ending) => [`${name}.${ending}`, `${name}/index.${ending}`])]
          : [];
        const [file] = ['views/', 'templates/', ''].flatMap((folder) =>
          nearestFirst(
            tails.flatMap((tail) => files.endingIn(folder + tail)),
            step.script.path,
          ),
        );
        if (file)
          views.push({ routes, needsLogin, files: [file, ...nearestFirst(layouts, file).slice(0, 1)] });
      }
    }
  }
  return views;
}

/** A derivation. */
export async function expressHandlers(codebase: Codebase): Promise<ExpressHandler[]> {
  const entries: Entry[] = [];
  for (const script of await scriptsWith(codebase, ROUTING)) {
    // A `use` without a path guards the calls after it.
    const guarded = new Set<Node>();
    for (const node of callsIn(script.program, METHOD)) {
      const entry = await entryOf(new Values(codebase), { script, node });
      if (!entry) continue;
      if (entry.method === 'use' && entry.needsLogin && entry.paths[0] === '' && entry.steps.length === 1)
        guarded.add(entry.router);
      entries.push(guarded.has(entry.router) ? { ...entry, needsLogin: true } : entry);
    }
  }
  const mounts = new Map<Node, Entry[]>();
  for (const entry of entries.filter(({ method }) => method === 'use'))
    for (const { node } of entry.steps) addToGroup(mounts, node, entry);

  const seen = new Map<Entry, Mounted>();
  const placeOf = (entry: Entry): Mounted => {
    const known = seen.get(entry);
    if (known) return known;
    seen.set(entry, { routes: [] });
    const outer = (mounts.get(entry.router) ?? []).map(placeOf);
    const prefixes = outer.length > 0 ? outer.flatMap(({ routes }) => routes) : [''];
    const routes = [
      ...new Set(prefixes.flatMap((prefix) => entry.paths.map((path) => routePath(prefix, path)))),
    ];
    const place = { routes, needsLogin: entry.needsLogin ?? outer[0]?.needsLogin };
    seen.set(entry, place);
    return place;
  };
  return entries.filter(({ method }) => method !== 'use').map((entry) => ({ ...entry, ...placeOf(entry) }));
}

async function entryOf(values: Values, call: JsValue): Promise<Entry | undefined> {
  const given = argumentsOf(call);
  let receiver = receiverOf(call);
  // `router.route('/path').get(…).post(…)`
  while (receiver && isCall(receiver.node) && METHOD.test(nameOf(receiver.node)))
    receiver = receiverOf(receiver);
  if (receiver && isCall(receiver.node) && nameOf(receiver.node) === 'route') {
    given.unshift(...argumentsOf(receiver));
    receiver = receiverOf(receiver);
  }
  if (!receiver) return undefined;
  const texts = await Promise.all(
    [given[0], ...(await values.items(given[0]))].map((each) => values.text(each)),
  );
  const paths = texts.filter((text) => text !== undefined);
  const method = nameOf(call.node);
  const written = given.slice(paths.length > 0 ? 1 : 0);
  if (written.length === 0 || (paths.length === 0 && method !== 'use')) return undefined;

  const steps: JsValue[] = [];
  for (const each of written) {
    const items = await values.items(each);
    for (const step of items.length > 0 ? items : [each]) {
      const value = await values.resolve(step);
      // What a wrapper such as `asyncHandler` is given holds the handler's code.
      const wrapped = isCall(step.node)
        ? await Promise.all(argumentsOf(step).map((inner) => values.resolve(inner)))
        : [];
      const declared = await values.written(step);
      steps.push(
        value,
        ...wrapped.filter(({ node }) => isFunction(node)),
        ...(declared.node === value.node ? [] : [declared]),
      );
    }
  }
  const guards = (written.length > 1 ? written.slice(0, -1) : method === 'use' ? written : []).filter(
    ({ node }) => !isFunction(node),
  );
  const isGuard = ({ node }: JsValue): boolean =>
    GUARD.test(nameOf(node)) && !/rout|limit/i.test(nameOf(node));
  const needsLogin =
    loginNeedIn(guards.map(({ script, node }) => codeOf(script, node)).join(' ')) ??
    (guards.some(isGuard) || undefined);
  return {
    router: (await values.resolve(receiver)).node,
    method,
    paths: paths.length > 0 ? paths : [''],
    steps,
    needsLogin,
  };
}
