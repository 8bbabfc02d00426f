// TanStack Router, whose routes say their own paths: `createFileRoute('/users/$id')` and `createRoute({ path })`.

import type { Codebase, View } from '../codebase.js';
import { fileRoutePath } from '../conventions/route-paths.js';
import { basePath } from '../javascript/base-paths.js';
import { componentOf } from '../javascript/components.js';
import { loginNeedIn, loginNeedOfPage } from '../javascript/logins.js';
import { callsIn, codeOf, isCall, scriptsWith } from '../javascript/scripts.js';
import { argumentsOf, at, Values, type JsValue } from '../javascript/values.js';

interface Route {
  /** Its path with the layouts in it: `/_app/users/$id`. */
  id: string;
  files: string[];
  base: string;
  needsLogin?: boolean;
}

const MAKER = /^create(?:(?:Lazy)?File|Root)?Route(?:WithContext)?$/;
const HAS_ROUTES = /\bcreate(?:(?:Lazy)?File|Root)Route|\bgetParentRoute\b/;

export async function tanStackViews(codebase: Codebase): Promise<View[]> {
  const routes: Route[] = [];
  for (const script of await scriptsWith(codebase, HAS_ROUTES)) {
    for (const node of callsIn(script.program, MAKER)) {
      const values = new Values(codebase);
      const [options] = argumentsOf({ script, node });
      const component = await componentOf(values, await values.member(options, 'component'));
      const guard = await values.member(options, 'beforeLoad');
      if (!component && !guard) continue;
      const needsLogin = guard && loginNeedOfPage(codeOf(guard.script, guard.node));
      const base = await basePath(codebase, script.path);
      routes.push({
        id: await idOf(values, { script, node }),
        files: component ? [component.file] : [],
        base,
        needsLogin,
      });
    }
  }
  const isLayout = ({ id }: Route): boolean => /(?:^|\/_[^/]*)$/.test(id);
  const isIn = (inner: Route, outer: Route): boolean => `${inner.id}/`.startsWith(`${outer.id}/`);
  return routes.map((route) => ({
    files: route.files,
    routes: (isLayout(route) ? routes.filter((each) => isIn(each, route) && !isLayout(each)) : [route]).map(
      pathOf,
    ),
    needsLogin:
      routes.some((outer) => outer.needsLogin && isIn(route, outer)) ||
      loginNeedIn(route.id.match(/\/[_(][^/]*/g)?.join(' ') ?? ''),
  }));
}

async function idOf(values: Values, route: JsValue): Promise<string> {
  const { node } = route;
  if (values.isSpent || !isCall(node)) return '';
  if (isCall(node.callee)) return (await values.text(argumentsOf(at(route, node.callee))[0])) ?? '';
  const options = await values.entries(argumentsOf(route)[0]);
  const parent = await values.result(options.get('getParentRoute'));
  if (!parent) return '';
  const path =
    (await values.text(options.get('path')))?.replace(/^\//, '') ??
    `_${await values.text(options.get('id'))}`;
  return `${await idOf(values, await values.resolve(parent))}/${path}`;
}

function pathOf({ id, base }: Route): string {
  return base + fileRoutePath(id.split('/').map((part) => part.replace(/^_.*|_$/, '')));
}
