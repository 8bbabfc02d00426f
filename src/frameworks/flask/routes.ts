// Flask's routes: decorators and URL rules, on apps and on blueprints.

import { addToGroup } from '../../text/group-by.js';
import type { Codebase, View } from '../codebase.js';
import { exactRoutePath } from '../conventions/route-paths.js';
import { argumentOf, calledOn, lastName, pyExpressionsIn, type PyExpression } from '../python/expressions.js';
import {
  formIn,
  formsIn,
  LOGIN_CHECK,
  methodsOf,
  renderedBy,
  viewsShowing,
  withDelegates,
} from '../python/handlers.js';
import { Resolver, type PyValue } from '../python/resolver.js';
import { moduleAt, modulesWith, PyScope, spanKey } from '../python/scope.js';

/** A handler, and where it answers. */
interface UrlRule {
  /** The app or the blueprint. */
  owner: PyExpression;
  handler: PyValue;
  paths: string[];
  /** The call that makes the rule. */
  call: PyExpression;
}

/** Where a blueprint is registered. */
interface Mount {
  parent: string;
  prefix?: string;
}

const ROUTE_SIGN = /^\s*@[\w.]+\.(?:route|get|post)\(|add_url_rule\(|view_func\s*=/m;
const OTHER_METHOD = /^(?:POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/i;
const MAX_NESTING = 5;
/** The templates of Flask-Security that an app may replace, with their default paths and their need for a login. */
const SECURITY_PAGES: [string, string, boolean][] = [
  ['login_user', '/login', false],
  ['register_user', '/register', false],
  ['forgot_password', '/reset', false],
  ['reset_password', '/reset/:token', false],
  ['send_confirmation', '/confirm', false],
  ['change_password', '/change', true],
];

export async function views(codebase: Codebase): Promise<View[]> {
  const modules = await modulesWith(codebase, ROUTE_SIGN);
  const own = await Promise.all(modules.map(({ file }) => codebase.fact(viewsIn, file)));
  return [...own.flat(), ...(await securityViews(codebase))];
}

async function securityViews(codebase: Codebase): Promise<View[]> {
  const [resolver, all] = [new Resolver(codebase), await codebase.files()];
  const prefix = (await resolver.constant(await resolver.setting('SECURITY_URL_PREFIX'))) ?? '';
  return SECURITY_PAGES.map(([name, path, needsLogin]) => ({
    files: all.endingIn(`templates/security/${name}.html`),
    routes: [exactRoutePath(prefix, path)],
    needsLogin,
  }));
}

async function viewsIn(codebase: Codebase, file: string): Promise<View[]> {
  const found: View[] = [];
  for (const { owner, handler, paths, call } of await rulesIn(codebase, file)) {
    const resolver = new Resolver(codebase, handler.kind === 'class' ? handler : undefined);
    const lineage = await resolver.lineage(handler);
    const own =
      handler.kind === 'function'
        ? [handler]
        : methodsOf(lineage).sort((a, b) => Number(b.text === 'get') - Number(a.text === 'get'));
    const functions = await withDelegates(resolver, own);
    const rendered = await renderedBy(resolver, functions, await formsIn(resolver, functions));
    // A view class may be given its template and its form as attributes, or as arguments of `as_view`.
    const options = pyExpressionsIn(call).flatMap(({ named }) => [...named]);
    const option = async (name: RegExp, attribute: string): Promise<PyValue | undefined> =>
      options.find(([key]) => name.test(key))?.[1] ?? (await resolver.attribute(handler, attribute));
    const template = await resolver.constant(await option(/^template/, 'template_name'));
    const form = template && (await formIn(resolver, await option(/^form/, 'form_class')));
    if (template) rendered.push({ template, models: form ? { form } : {} });

    const blueprints = await blueprintsFor(resolver, owner);
    const prefixes = (await Promise.all(blueprints.map((each) => prefixesOf(resolver, each)))).flat();
    const routes = (await answersGet(resolver, call))
      ? [...new Set(prefixes)].flatMap((prefix) => paths.map((path) => exactRoutePath(prefix, path)))
      : [];
    const guards = [
      call,
      ...own.flatMap(({ decorators }) => decorators),
      ...(await resolver.list(await resolver.attribute(handler, 'decorators'))),
    ];
    const isGuarded = guards
      .flatMap(pyExpressionsIn)
      .some(({ kind, text }) => kind !== 'string' && LOGIN_CHECK.test(text));
    // Any other decorator, or a hook before requests, may ask for a login in its own way.
    const isOpen =
      guards.every(({ text }) => text === call.text) &&
      !(await codebase.text(file)).includes('before_request');
    const needsLogin = isGuarded || (isOpen ? false : undefined);
    found.push(...(await viewsShowing(codebase, rendered, handler.file, { routes, needsLogin })));
  }
  // A handler that only takes posts shows again a form that another has shown.
  return found.filter(
    ({ routes, files }) =>
      routes.length > 0 || !found.some((other) => other.routes.length > 0 && other.files[0] === files[0]),
  );
}

/** A method may be a string, a constant or a member such as `HTTPMethod.GET`. One that is not known may be GET. */
async function answersGet(resolver: Resolver, rule: PyExpression): Promise<boolean> {
  const listed = await resolver.list(rule.named.get('methods'));
  const methods = await Promise.all(
    listed.map(async (each) => (await resolver.constant(each)) ?? lastName(each)),
  );
  return methods.length === 0
    ? lastName(rule) !== 'post'
    : methods.some((method) => !OTHER_METHOD.test(method));
}

async function rulesIn(codebase: Codebase, file: string): Promise<UrlRule[]> {
  const resolver = new Resolver(codebase);
  const pathsIn = async (values: PyExpression[]): Promise<string[]> => {
    const items = values.flatMap((value) => (value.kind === 'list' ? value.items : [value]));
    return (await Promise.all(items.map((item) => resolver.constant(item))))
      .filter((path) => path !== undefined)
      .filter((path) => /^(?:\/|$)/.test(path));
  };
  const rules: UrlRule[] = [];
  for (const scope of (await codebase.fact(moduleAt, file))?.withInner ?? []) {
    for (const call of scope.decorators.filter(({ text }) => /\.(?:route|get|post)$/.test(text))) {
      const path = await resolver.constant(argumentOf(call, 'rule', 0));
      rules.push({ owner: calledOn(call), handler: scope, paths: path === undefined ? [] : [path], call });
    }
    for (const call of scope.expressions.filter(
      ({ text, named }) => text.endsWith('.add_url_rule') || named.has('view_func'),
    )) {
      const given = argumentOf(call, 'view_func', 2);
      const made = given && (await resolver.resolve(given));
      const maker =
        made && !(made instanceof PyScope)
          ? pyExpressionsIn(made).find((part) => lastName(part) === 'as_view')
          : undefined;
      const handler = maker ? await resolver.resolve(calledOn(maker)) : made;
      // A project's own function for this takes the blueprint first.
      const owner = call.text.endsWith('.add_url_rule') ? calledOn(call) : call.items[0];
      if (handler && owner)
        rules.push({ owner, handler, paths: await pathsIn([...call.items, ...call.named.values()]), call });
    }
  }
  return rules;
}

/** The apps or blueprints that an expression may hold. A factory may make one, and a function may be given one to add routes to. */
async function blueprintsFor(resolver: Resolver, given: PyExpression, depth = 0): Promise<PyValue[]> {
  const value = await resolver.resolve(given);
  if (depth >= MAX_NESTING) return [value];
  const factory = value.kind === 'call' ? await resolver.callee(value) : undefined;
  const sources =
    factory instanceof PyScope
      ? factory.returned.slice(-1)
      : value.kind === 'name'
        ? await argumentsFor(resolver, given)
        : [];
  const found = (await Promise.all(sources.map((each) => blueprintsFor(resolver, each, depth + 1)))).flat();
  return found.length > 0 ? [...new Set(found)] : [value];
}

/** What the callers of a function give it for this parameter. */
async function argumentsFor(resolver: Resolver, { scope, text }: PyExpression): Promise<PyExpression[]> {
  const position = scope.parameters.indexOf(text);
  if (position < 0) return [];
  const given: PyExpression[] = [];
  for (const call of await expressionsWith(resolver.codebase, new RegExp(`(?<!def )\\b${scope.text}\\(`))) {
    const argument =
      call.kind === 'call' && lastName(call) === scope.text && argumentOf(call, text, position);
    if (argument && spanKey(await resolver.callee(call)) === spanKey(scope)) given.push(argument);
  }
  return given;
}

/** All the expressions, at any depth, of the modules that show a sign. */
async function expressionsWith(codebase: Codebase, sign: RegExp): Promise<PyExpression[]> {
  const scopes = (await modulesWith(codebase, sign)).flatMap(({ withInner }) => withInner);
  return scopes.flatMap(({ expressions }) => expressions);
}

async function prefixesOf(resolver: Resolver, owner: PyValue): Promise<string[]> {
  const mounts = await resolver.codebase.fact(mountsOf);
  const walk = (key: string, depth: number): string[] =>
    (depth < MAX_NESTING ? mounts.get(key) : undefined)?.flatMap(({ parent, prefix = '' }) =>
      walk(parent, depth + 1).map((above) => above + prefix),
    ) ?? [''];
  return [
    ...new Set(
      mounts.has(spanKey(owner)) ? walk(spanKey(owner), 0) : [(await ownPrefix(resolver, owner)) ?? ''],
    ),
  ];
}

async function ownPrefix(resolver: Resolver, blueprint: PyValue): Promise<string | undefined> {
  return blueprint.kind === 'call' ? resolver.constant(blueprint.named.get('url_prefix')) : undefined;
}

/** A derivation. The registrations of each blueprint, by its key. */
async function mountsOf(codebase: Codebase): Promise<Map<string, Mount[]>> {
  const resolver = new Resolver(codebase);
  const mounts = new Map<string, Mount[]>();
  for (const call of await expressionsWith(codebase, /register_blueprint\(/)) {
    if (!call.text.endsWith('.register_blueprint') || !call.items[0]) continue;
    const [blueprint] = await blueprintsFor(resolver, call.items[0]);
    const prefix =
      (await resolver.constant(call.named.get('url_prefix'))) ?? (await ownPrefix(resolver, blueprint));
    const mount = { parent: spanKey((await blueprintsFor(resolver, calledOn(call)))[0]), prefix };
    addToGroup(mounts, spanKey(blueprint), mount);
  }
  return mounts;
}
