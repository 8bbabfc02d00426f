// Django's URL patterns: in `urls.py`, and in classes that give theirs from `get_urls`.

import type { Codebase, View } from '../codebase.js';
import { exactRoutePath, regexRoutePart } from '../conventions/route-paths.js';
import { argumentOf, lastName, type PyExpression } from '../python/expressions.js';
import { LOGIN_CHECK, methodsOf, viewsShowing } from '../python/handlers.js';
import { Resolver, type PyValue } from '../python/resolver.js';
import { modulesWith, PyScope, spanKey, valueAt } from '../python/scope.js';
import { ALLAUTH_VIEWS, AUTH_VIEWS, builtInView } from './built-ins.js';
import { handlerAt } from './views.js';

/** A path, and what answers under it. */
interface Pattern {
  path: string;
  needsLogin: boolean;
  /** The key of a handler. */
  handler?: string;
  /** The key of a module or a class with more patterns, the name of a library's module or view, or '' if code computes it. */
  included?: string;
}

const PATTERN_MAKER = /^(?:path|re_path|url)$/;
const ADMIN_SITE = 'admin.site.urls';
const ADMIN_FILE = /\/admin(?:\/\w+)?\.py$/;
const LIBRARY_VIEWS = new Map([
  ['django.contrib.auth.urls', AUTH_VIEWS],
  ['allauth.urls', ALLAUTH_VIEWS],
  ['allauth.account.urls', ALLAUTH_VIEWS],
]);
/** Far more than any project has. It stops lists that each hold the next twice. */
const MAX_PATTERNS = 20_000;
const HAS_PATTERNS = /^\s*(?:urlpatterns\b|def get_url(?:s|patterns)\()/m;
const NOT_ADMIN_FILE = /^(?!.*admin\.py$)/;

export async function views(codebase: Codebase): Promise<View[]> {
  const resolver = new Resolver(codebase);
  const middleware = await resolver.list(await resolver.setting('MIDDLEWARE'));
  const isClosed = middleware.some(({ text }) => LOGIN_CHECK.test(text));
  const found: View[] = [];
  const routed = new Set<PyValue>();
  for (const { path, handler: key, included = '', needsLogin: isGuarded } of await allPatterns(codebase)) {
    const builtIn = builtInView({ text: included });
    const builtIns = builtIn ? [{ ...builtIn, path: '' }] : (LIBRARY_VIEWS.get(included) ?? []);
    for (const { path: own, template, form, needsLogin } of builtIns) {
      const access = { routes: [exactRoutePath(path + own)], needsLogin };
      found.push(
        ...(await viewsShowing(
          codebase,
          [{ template, models: { form: { name: form } } }],
          codebase.root,
          access,
        )),
      );
    }
    const handler = key && (await codebase.fact(handlerAt, key));
    if (!handler) continue;
    routed.add(handler.view);
    const access = {
      routes: handler.onlyPosts ? [] : [exactRoutePath(path)],
      needsLogin: isGuarded || (handler.needsLogin ?? isClosed),
    };
    found.push(...(await viewsShowing(codebase, handler.rendered, handler.view.file, access)));
  }
  // A view whose pattern was not found still tells the forms of its templates.
  const shown = new Set(found.flatMap(({ files }) => files));
  for (const { body } of await modulesWith(codebase, /^\s*(?:from|import) django/m, /views/)) {
    for (const view of body.scopes.filter((scope) => !routed.has(scope))) {
      const { rendered = [], needsLogin } = (await codebase.fact(handlerAt, spanKey(view))) ?? {};
      const unrouted = await viewsShowing(codebase, rendered, view.file, { routes: [], needsLogin });
      found.push(...unrouted.filter(({ files }) => !shown.has(files[0])));
    }
  }
  return found;
}

/** The patterns with their whole paths, from the holders that no other includes. */
async function allPatterns(codebase: Codebase): Promise<Pattern[]> {
  const modules = await modulesWith(codebase, HAS_PATTERNS, NOT_ADMIN_FILE);
  const admins = await modelAdmins(codebase);
  const holders = modules.flatMap((module) =>
    module.bound('urlpatterns')
      ? [module]
      : module.body.scopes.filter(
          (scope) => scope.body.scopes.some(givesPatterns) && !admins.some(([admin]) => admin === scope),
        ),
  );
  const included = new Set<string | undefined>();
  for (const holder of holders)
    for (const pattern of await codebase.fact(patternsOf, spanKey(holder))) included.add(pattern.included);
  const resolver = new Resolver(codebase);
  for (const holder of holders.flatMap(
    ({ file }) => modules.find((module) => module.file === file)?.body.scopes ?? [],
  ))
    for (const base of (await resolver.lineage(holder)).slice(1)) included.add(spanKey(base));
  const tops = holders.filter((holder) => !included.has(spanKey(holder)));
  const rootName = await resolver.constant(await resolver.setting('ROOT_URLCONF'));
  const root = rootName ? await resolver.module(rootName, codebase.root) : undefined;

  const all: Pattern[] = [];
  const mount = async (key: string, under: Pattern, above: string[]): Promise<void> => {
    if (above.includes(key) || all.length > MAX_PATTERNS) return;
    for (const own of await codebase.fact(patternsOf, key)) {
      const pattern = { ...own, path: under.path + own.path, needsLogin: under.needsLogin || own.needsLogin };
      all.push(pattern);
      // A key is in JSON, and a library's name is not.
      if (own.included?.startsWith('{')) await mount(own.included, pattern, [...above, key]);
    }
  };
  const top: Pattern = { path: '', needsLogin: false };
  if (root) await mount(spanKey(root), top, []);
  // The others belong where code computes what to include, as for plug-ins, or else to another project.
  const computed = all.find((pattern) => pattern.included === '');
  const projects = new Set(
    (await codebase.files())
      .matching(/\/(?:wsgi|asgi|settings)\.py$/)
      .map((path) => path.replace(/\w+\.py$/, '')),
  );
  for (const holder of tops.filter((each) => each !== root)) {
    const under = !root || projects.has(holder.file.replace(/urls\.py$/, '')) ? top : computed;
    if (under) await mount(spanKey(holder), under, []);
  }
  const site = all.find((pattern) => pattern.included === ADMIN_SITE)?.path ?? 'admin/';
  for (const [admin, path] of admins)
    await mount(spanKey(admin), { path: site + path, needsLogin: true }, []);
  return all;
}

/** The admin classes that add patterns of their own, each with its path in the admin site. */
async function modelAdmins(codebase: Codebase): Promise<[PyScope, string][]> {
  const adding = await modulesWith(codebase, /def get_urls\(/, ADMIN_FILE);
  if (adding.length === 0) return [];
  const resolver = new Resolver(codebase);
  const admins: [PyScope, string][] = [];
  // An `admin` package may register its classes in another module than theirs.
  const registering = await modulesWith(codebase, /\bregister\(/, /\/admin\/__init__\.py$/);
  for (const { file, body, expressions } of new Set([...adding, ...registering])) {
    const uses = [
      ...body.scopes.flatMap((scope) => scope.decorators.map((call) => [call, scope] as const)),
      ...expressions.map((call) => [call, call.items[1]] as const),
    ];
    const app = file.replace(ADMIN_FILE, '').split('/').at(-1);
    for (const [call, given] of uses) {
      const admin =
        lastName(call) === 'register' && call.items[0] && given && (await resolver.resolve(given));
      if (admin instanceof PyScope) admins.push([admin, `${app}/${lastName(call.items[0]).toLowerCase()}/`]);
    }
  }
  return admins;
}

/** A derivation. The patterns of one module or class. */
async function patternsOf(codebase: Codebase, key: string): Promise<Pattern[]> {
  const holder = await valueAt(codebase, key);
  if (!(holder instanceof PyScope)) return [];
  const resolver = new Resolver(codebase, holder.kind === 'class' ? holder : undefined);
  const methods =
    holder.kind === 'class' ? methodsOf(await resolver.lineage(holder)).filter(givesPatterns) : [];
  const lists =
    holder.kind === 'class'
      ? methods.flatMap(({ returned }) => returned)
      : additionsTo(holder, 'urlpatterns');
  const reader = new PatternReader(resolver);
  const needsLogin =
    holder.kind === 'class' && (await resolver.attribute(holder, 'default_permissions')) !== undefined;
  for (const list of lists) await reader.read(list, { path: '', needsLogin }, []);
  return reader.patterns;
}

function givesPatterns({ text }: PyScope): boolean {
  return /^get_url(?:s|patterns)$/.test(text);
}

/** All that a scope assigns, adds or appends to a list. */
function additionsTo(scope: PyScope, name: string): PyExpression[] {
  const assigned = scope.body.statements.filter(({ kind, target }) => kind === 'assign' && target === name);
  return [...assigned.map(({ value }) => value), ...scope.addedTo(name)];
}

class PatternReader {
  readonly patterns: Pattern[] = [];
  private readonly seen = new Set<string>();

  constructor(private readonly resolver: Resolver) {}

  /** Reads a list of patterns, or anything that holds some. */
  async read(value: PyExpression, under: Pattern, above: PyExpression[]): Promise<void> {
    const visit = `${spanKey(value)} ${under.path}`;
    if (this.seen.has(visit) || above.includes(value) || this.seen.size > MAX_PATTERNS) return;
    this.seen.add(visit);
    const readAll = async (values: PyExpression[], place = under): Promise<void> => {
      for (const each of values) await this.read(each, place, [...above, value]);
    };
    if (value.text === ADMIN_SITE) return void this.patterns.push({ ...under, included: ADMIN_SITE });
    if (value.kind === 'name') {
      const own = additionsTo(value.scope, value.text);
      return own.length > 0 ? readAll(own) : this.readName(value, under, readAll);
    }
    if (value.kind !== 'call') return readAll(value.items);
    const name = lastName(value);
    const needsLogin =
      under.needsLogin ||
      [value.head ?? value, ...value.items].some(
        (part) => part.kind !== 'string' && LOGIN_CHECK.test(lastName(part)),
      );
    if (PATTERN_MAKER.test(name)) {
      const [written, target] = [
        await this.resolver.constant(argumentOf(value, 'route', 0)),
        argumentOf(value, 'view', 1),
      ];
      const translated = written ?? value.items[0]?.items.find(({ kind }) => kind === 'string')?.text;
      const part = name === 'path' ? (translated ?? '') : regexRoutePart(translated ?? '');
      if (target) await readAll([target], { ...under, path: under.path + part });
    } else if (name === 'as_view') this.patterns.push({ ...under, handler: spanKey(value) });
    else if (name.endsWith('include')) {
      const given = value.items.at(name === 'include' ? 0 : 1);
      const target = given?.kind === 'list' && given.items[1]?.kind === 'string' ? given.items[0] : given;
      const module = target && (await this.resolver.constant(target));
      const found = module && (await this.resolver.module(module, value.file));
      if (module) this.patterns.push({ ...under, needsLogin, included: found ? spanKey(found) : module });
      else if (target && /^(?:name|list|call)$/.test(target.kind) && target.text !== 'import_module')
        await readAll([target], { ...under, needsLogin });
      else this.patterns.push({ ...under, included: '' });
    } else {
      // A decorator, or a function that makes or changes patterns.
      const callee = await this.resolver.callee(value);
      await readAll([...value.items, ...(callee.kind === 'function' ? callee.returned : [])], {
        ...under,
        needsLogin,
      });
    }
  }

  private async readName(
    name: PyExpression,
    under: Pattern,
    readAll: (values: PyExpression[]) => Promise<void>,
  ): Promise<void> {
    const owner = name.text.replace(/\.(?:urls|urlpatterns)(?:\.\*)?$/, '');
    const whole = await this.resolver.resolve(name);
    const value =
      owner === name.text || whole.kind === 'module'
        ? whole
        : await this.holderOf(await this.resolver.resolve({ ...name, text: owner }));
    if (value.kind === 'function') this.patterns.push({ ...under, handler: spanKey(value) });
    else if (value instanceof PyScope) this.patterns.push({ ...under, included: spanKey(value) });
    else if (builtInView(value)) this.patterns.push({ ...under, included: value.text });
    else if (value.kind !== 'name') await readAll([value]);
  }

  /** The class of an object that has patterns, such as an app's configuration. */
  private async holderOf(value: PyValue): Promise<PyValue> {
    if (value.kind !== 'call') return value;
    if (lastName(value) !== 'get_app_config') return this.resolver.callee(value);
    const label = value.items[0]?.text;
    const configs = (await modulesWith(this.resolver.codebase, /Config\b/, /\/(?:apps|config)\.py$/)).flatMap(
      ({ body }) => body.scopes,
    );
    return (
      configs.findLast(
        (config) => lastName(config.bound('label') ?? config.bound('name') ?? { text: '' }) === label,
      ) ?? value
    );
  }
}
