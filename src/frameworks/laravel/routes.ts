// Laravel's routes, with their groups, resources and middleware.

import pluralize from 'pluralize';
import { scriptAt } from '../classes/declarations.js';
import type { Endpoint } from '../classes/endpoints.js';
import {
  alternativesIn,
  chainOf,
  expressionsIn,
  literalIn,
  shortName,
  type Expression,
} from '../classes/expressions.js';
import { filesWith } from '../classes/lookup.js';
import type { Codebase } from '../codebase.js';
import { routePath } from '../conventions/route-paths.js';
import type { FileList } from '../file-list.js';

export interface LaravelRoute extends Endpoint {
  /** The file that declares it, by whose imports its controller is named. */
  file: string;
  middleware: string[];
  controller?: string;
  method?: string;
  closure?: Expression;
  /** The name of a view or an Inertia page that it shows, unless its handler renders another. */
  view?: string;
}

interface Group {
  prefix: string;
  name: string;
  namespace: string;
  middleware: string[];
  controller?: string;
}

const NO_GROUP: Group = { prefix: '', name: '', namespace: '', middleware: [] };
const ROUTER = /^(?:Route|Volt|Auth|\$router)$/;
const VERB = /^(?:get|post|put|patch|delete|any|match|view|inertia|livewire|route)$/;
const RESOURCE_ACTIONS = {
  index: 'get',
  create: 'get /create',
  store: 'post',
  show: 'get /*',
  edit: 'get /*/edit',
  update: 'put /*',
};

/**
 * What `Auth::routes()` and Fortify declare: a path, its usual view, the method that may choose another, and the name
 * and the handler of what takes its form.
 */
const AUTH_ROUTES = {
  ui: [
    'login auth.login showLoginForm login LoginController@validateLogin',
    'register auth.register showRegistrationForm register RegisterController@validator',
    'password/reset auth.passwords.email showLinkRequestForm password.email ForgotPasswordController@validateEmail',
    'password/reset/{token} auth.passwords.reset showResetForm password.update ResetPasswordController@rules',
    'password/confirm auth.passwords.confirm showConfirmForm password.confirm ConfirmPasswordController@rules',
  ].map((row) => row.split(' ')),
  fortify: [
    'login auth.login loginView login',
    'register auth.register registerView register CreateNewUser@create',
    'forgot-password auth.forgot-password requestPasswordResetLinkView password.email',
    'reset-password/{token} auth.reset-password resetPasswordView password.update ResetUserPassword@reset',
    'user/confirm-password auth.confirm-password confirmPasswordView password.confirm',
    'user/profile-information - - user-profile-information.update UpdateUserProfileInformation@update',
    'user/password - - user-password.update UpdateUserPassword@update',
    'two-factor-challenge auth.two-factor-challenge twoFactorChallengeView two-factor.login',
  ].map((row) => row.split(' ')),
};
/** The router's other methods that add routes. */
const DECLARING = /^(?:group|routes|auth|(?:apiR|r)esources?)$/;

/** A derivation. */
export async function laravelRoutes(codebase: Codebase): Promise<LaravelRoute[]> {
  const files = await codebase.files();
  const router = new Router(codebase, files);
  const providers = await filesWith(codebase, /(?:ServiceProvider|\/bootstrap\/app)\.php$/, /Route::/);
  const declared = await filesWith(
    codebase,
    /\/routes(?:\/.*)?\.php$/i,
    /(?:Route|Volt)::|Auth::routes|\$router/,
  );
  // A file that another brings in has that one's prefix, so those that bring others in come first.
  for (const file of [...providers, ...declared.filter((path) => path.endsWith('/web.php')), ...declared])
    await router.readFile(file, { ...NO_GROUP, prefix: file.endsWith('/api.php') ? 'api' : '' });
  const [fortify] = [
    ...files.endingIn('FortifyServiceProvider.php'),
    ...files.endingIn('config/fortify.php'),
  ];
  if (fortify)
    router.addAuth(
      AUTH_ROUTES.fortify,
      NO_GROUP,
      fortify,
      expressionsIn(await codebase.fact(scriptAt, fortify)),
    );
  return router.routes;
}

class Router {
  readonly routes: LaravelRoute[] = [];
  private readonly seen = new Set<string>();

  constructor(
    private readonly codebase: Codebase,
    private readonly files: FileList,
  ) {}

  async readFile(path: string | undefined, group: Group): Promise<void> {
    if (!path || this.seen.has(path)) return;
    this.seen.add(path);
    const script = await this.codebase.fact(scriptAt, path);
    if (script) await this.read(script, group);
  }

  /** `settings` holds calls such as `Fortify::loginView(…)`. */
  addAuth(table: string[][], group: Group, file: string, settings: Expression[] = []): void {
    for (const [path, usual, chooser, name, handler = ''] of table) {
      const [controller, method] = handler.split('@');
      const shared = {
        route: routePath(group.prefix, path),
        file,
        controller,
        middleware: path.includes('confirm') ? ['auth'] : group.middleware,
      };
      const closure = settings.find(({ text }) => text === chooser)?.items[0];
      const view = literalIn(closure) ?? usual;
      this.routes.push(
        { ...shared, view, closure, method: chooser, shows: usual !== '-', takes: false },
        { ...shared, name, method, shows: false, takes: true },
      );
    }
  }

  private async read(expression: Expression, outer: Group): Promise<void> {
    const chain = chainOf(expression);
    if (chain[0]?.text === 'require') return this.readFile(this.fileNamed(expression), outer);
    if (!ROUTER.test(shortName(chain[0]?.target?.text ?? ''))) {
      for (const item of [expression.target ?? [], expression.items].flat()) await this.read(item, outer);
      return;
    }
    const main = chain.find(({ text }) => VERB.test(text) || DECLARING.test(text));
    if (!main) return;
    // A call's arguments and an array's entries say the same: `->prefix('a')` and `['prefix' => 'a']`.
    const entries = main.items.filter(({ kind }) => kind === 'list').flatMap(({ items }) => items);
    const settings = [
      ...chain.map(({ text, items }) => ({ key: text, items })),
      ...entries.map((entry) => ({ key: entry.key, items: [entry] })),
    ];
    const setting = (key: RegExp): Expression[] =>
      settings
        .filter((each) => key.test(each.key ?? ''))
        .flatMap(({ items }) => items.flatMap(alternativesIn));
    const texts = (key: RegExp): string[] => setting(key).flatMap((value) => literalIn(value) ?? []);
    const dropped = texts(/^withoutMiddleware$/);
    const group: Group = {
      prefix: [outer.prefix, ...texts(/^prefix$/)].join('/'),
      name: outer.name + texts(/^(?:name|as)$/).join(''),
      namespace: [outer.namespace, ...texts(/^namespace$/)].filter(Boolean).join('\\'),
      middleware: [
        ...outer.middleware,
        ...setting(/^(?:middleware|can)$/).map(({ text }) => shortName(text)),
      ].filter((name) => !dropped.includes(name)),
      controller: setting(/^controller$/)[0]?.text ?? outer.controller,
    };

    const last = main.items.at(-1);
    if (main.text === 'group')
      return last?.kind === 'function' ? this.read(last, group) : this.readFile(this.fileNamed(last), group);
    if (/^(?:routes|auth)$/.test(main.text)) return this.addAuth(AUTH_ROUTES.ui, group, main.source.file);
    if (VERB.test(main.text)) return this.addRoute(main, group, setting(/^uses$/));
    const [only, except] = [texts(/^only$/), texts(/^except$/)];
    const actions = Object.entries(RESOURCE_ACTIONS).filter(
      ([action]) => (only.length === 0 || only.includes(action)) && !except.includes(action),
    );
    const resources = main.text.endsWith('s')
      ? (main.items[0]?.items ?? [])
      : main.items.slice(1, 2).map((item) => ({ ...item, key: main.items[0].text }));
    for (const resource of resources) this.addResource(resource, group, actions, setting(/^names$/));
  }

  private addRoute(call: Expression, group: Group, uses: Expression[]): void {
    const [methods, path, action] = call.text === 'match' ? call.items : [call, ...call.items];
    if (literalIn(path) === undefined) return;
    const verbs =
      call.text === 'match' ? alternativesIn(methods).map(({ text }) => text.toLowerCase()) : [call.text];
    const route = this.routeOf(group, path.text, verbs, call);
    const handler = uses.length > 0 ? uses : alternativesIn(action).filter(({ key }) => !key);
    const [first, second] = handler;
    if (!first) return;
    if (first.kind === 'function') route.closure = first;
    else if (/^(?:view|inertia)$/.test(call.text)) route.view = first.text;
    else if (/^(?:route|livewire)$/.test(call.text) && first.kind === 'literal')
      route.view = first.text.includes('::') ? first.text : `livewire.${first.text}`;
    else if (group.controller && first.kind === 'literal' && !first.text.includes('@'))
      Object.assign(route, { controller: group.controller, method: first.text });
    else
      Object.assign(route, {
        controller: controllerOf(first, group),
        method: second?.text ?? first.text.split('@')[1],
      });
    // The traits of Laravel's own controllers for logging in are not in the project.
    route.view ??= AUTH_ROUTES.ui.find(([, , chooser]) => chooser === route.method)?.[1];
    this.routes.push(route);
  }

  /** `photos.comments` lies at `photos/{photo}/comments`. */
  private addResource(
    resource: Expression,
    group: Group,
    actions: [string, string][],
    names: Expression[],
  ): void {
    const nested = (resource.key ?? '').split('.');
    const parameter = (name: string): string =>
      `{${pluralize.singular(name.replace(/.*\//, '').replaceAll('-', '_'))}}`;
    const base = nested
      .map((name, index) => (index < nested.length - 1 ? `${name}/${parameter(name)}` : name))
      .join('/');
    const stem = names.find(({ key }) => !key)?.text ?? resource.key?.replace(/.*\//, '');
    for (const [method, place] of actions) {
      const [verb, path = ''] = place.split(' ');
      const name = group.name + (names.find(({ key }) => key === method)?.text ?? `${stem}.${method}`);
      const own = path.replace('*', parameter(nested[nested.length - 1]));
      const route = this.routeOf(group, base + own, [verb], resource);
      this.routes.push({ ...route, name, controller: controllerOf(resource, group), method });
    }
  }

  private routeOf(
    { prefix, name, middleware }: Group,
    path: string,
    verbs: string[],
    { source }: Expression,
  ): LaravelRoute {
    const shows = verbs.some((verb) => !/^(?:post|put|patch|delete)$/.test(verb));
    const takes = verbs.some((verb) => /^(?:post|put|patch|delete|any)$/.test(verb));
    const route = routePath(prefix, path);
    return { route, name: name || undefined, middleware, shows, takes, file: source.file };
  }

  /** `__DIR__.'/auth.php'` or `base_path('routes/admin.php')`. */
  private fileNamed(expression: Expression | undefined): string | undefined {
    const name = expressionsIn(expression).findLast((part) => literalIn(part)?.endsWith('.php'));
    if (!name) return undefined;
    const from = name.source.file;
    return this.files.beside(from, name.text) ?? this.files.endingIn(name.text, from)[0];
  }
}

/** Only a controller that is named by a string is in the group's namespace. */
function controllerOf({ kind, text }: Expression, { namespace }: Group): string {
  const [name] = text.split('@');
  return kind === 'literal' && namespace && !/^(?:\\|App\\)/.test(name) ? `${namespace}\\${name}` : name;
}
