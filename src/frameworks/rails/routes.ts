// The GET routes that `routes.rb` draws.

import pluralize from 'pluralize';
import type { Codebase } from '../codebase.js';
import { routePath } from '../conventions/route-paths.js';
import { optionOf, statementsIn, stringsIn, termOf, underscored, type Term } from './terms.js';

export interface RailsRoute {
  path: string;
  /** `admin/users` */
  controller: string;
  action: string;
  /** The file that draws it. */
  file: string;
  needsLogin?: boolean;
  /** For a route of Devise: its model's path, the name of its scope, and the module that it needs. */
  devise?: { model: string; scope: string; module?: string };
}

/** Where a statement stands. */
interface RouteScope {
  path: string;
  module: string;
  controller?: string;
  needsLogin?: boolean;
  /** The path of the scopes around the outermost resource, to which a shallow one goes back. */
  base: string;
  isShallow?: boolean;
  /** Directly in a resource: the paths of its `collection`, `member` and `new` blocks. */
  blocks?: Map<string, string>;
}

const DEVISE_PAGES: [controller: string, action: string, path: string, needsLogin: boolean][] = [
  ['sessions', 'new', 'sign_in', false],
  ['registrations', 'new', 'sign_up', false],
  ['registrations', 'edit', 'edit', true],
  ['passwords', 'new', 'password/new', false],
  ['passwords', 'edit', 'password/edit', false],
  ['confirmations', 'new', 'confirmation/new', false],
  ['unlocks', 'new', 'unlock/new', false],
  ['invitations', 'new', 'invitation/new', true],
  ['invitations', 'edit', 'invitation/accept', false],
];
const DEVISE_MODULES: Record<string, string> = {
  registrations: 'registerable',
  passwords: 'recoverable',
  confirmations: 'confirmable',
  unlocks: 'lockable',
  invitations: 'invitable',
};
/** Concerns and drawn files may use each other in circles. */
const MAX_STATEMENTS = 50_000;
const MAX_DEPTH = 30;

/** A derivation. */
export async function railsRoutes(codebase: Codebase): Promise<RailsRoute[]> {
  const files = (await codebase.files()).endingIn('config/routes.rb');
  const statements = (await Promise.all(files.map((file) => codebase.fact(statementsOf, file)))).flat();
  const engineOf = ({ receiver }: Term): string =>
    /^(.+)::Engine$/.exec(receiver?.receiver?.text ?? '')?.[1] ?? '';
  const router = new Router(codebase);
  // The app comes first, as it tells where each engine is mounted.
  for (const statement of statements.sort((a, b) => engineOf(a).length - engineOf(b).length)) {
    const engine = engineOf(statement);
    const path = router.mounts.get(`${engine}::Engine`) ?? '';
    await router.draw([statement], { path, base: path, module: underscored(engine) }, 0);
  }
  return router.routes;
}

async function statementsOf(codebase: Codebase, file: string): Promise<Term[]> {
  const tree = await codebase.syntaxTree(file);
  return tree ? statementsIn(termOf(file, tree)) : [];
}

class Router {
  readonly routes: RailsRoute[] = [];
  readonly mounts = new Map<string, string>();
  private readonly concerns = new Map<string, Term[]>();
  private drawn = 0;

  constructor(private readonly codebase: Codebase) {}

  async draw(statements: Term[], place: RouteScope, depth: number): Promise<void> {
    for (const call of depth < MAX_DEPTH ? statements : []) {
      if (this.drawn++ > MAX_STATEMENTS) return;
      for (const [body, inner] of await this.read(call, place)) await this.draw(body, inner, depth + 1);
    }
  }

  /** Gives the statements that a call holds or brings in, with their place. */
  private async read(call: Term, place: RouteScope): Promise<[Term[], RouteScope][]> {
    const names = stringsIn(...call.items);
    const block = place.blocks?.get(call.text);
    if (block !== undefined) return [[call.body, { ...place, path: block, blocks: undefined }]];
    switch (call.text) {
      case 'resources':
      case 'resource':
        return names.map((name) => [
          [...this.concernsNamed(stringsIn(call.named.get('concerns'))), ...call.body],
          this.resource(call, name, place),
        ]);
      case 'namespace':
        return [[call.body, scoped(place, call, names[0], names[0])]];
      case 'scope':
        return [[call.body, scoped(place, call, names.join('/'))]];
      case 'controller':
        return [[call.body, { ...place, controller: join(place.module, names[0]) }]];
      case 'shallow':
        return [[call.body, { ...place, isShallow: true }]];
      case 'authenticate':
      case 'authenticated':
        return [[call.body, { ...place, needsLogin: true }]];
      case 'concerns':
        return [[this.concernsNamed(names), place]];
      case 'concern':
        this.concerns.set(names[0], call.body);
        return [];
      case 'mount':
        for (const [key, { text }] of call.named)
          if (key === 'at' || key.endsWith('Engine'))
            this.mounts.set(call.items[0]?.text ?? key, join(place.path, text));
        return [];
      case 'devise_for':
        for (const name of names) this.devise(call, name, place);
        break;
      case 'root':
      case 'get':
      case 'match':
        this.match(call, place);
        break;
      case 'draw': {
        const [file] = names[0]
          ? (await this.codebase.files()).endingIn(`config/routes/${names[0]}.rb`, call.file)
          : [];
        if (file) return [[await this.codebase.fact(statementsOf, file), place]];
      }
    }
    return [[call.body, place]];
  }

  private concernsNamed(names: string[]): Term[] {
    return names.flatMap((name) => this.concerns.get(name) ?? []);
  }

  /** Adds a resource's own routes, and gives the place of its block. */
  private resource(call: Term, name: string, place: RouteScope): RouteScope {
    const isMany = call.text === 'resources';
    const module = join(place.module, optionOf(call, 'module'));
    const controller = absolute(module, optionOf(call, 'controller') ?? (isMany ? name : pluralize(name)));
    const isShallow = place.isShallow || call.named.get('shallow')?.text === 'true';
    const segment = optionOf(call, 'path') ?? name;
    const collection = join(place.path, segment);
    const parent = isShallow && isMany ? join(place.base, segment) : collection;
    const parameter = optionOf(call, 'param') ?? 'id';
    const member = isMany ? join(parent, `:${parameter}`) : parent;
    const pathName = (action: string): string =>
      call.named.get('path_names')?.named.get(action)?.text ?? action;
    const paths = {
      ...(isMany && { index: collection }),
      new: join(collection, pathName('new')),
      show: member,
      edit: join(member, pathName('edit')),
    };
    for (const [action, path] of Object.entries(paths))
      if (appliesTo(call, action)) this.add(call, place, { path, controller, action });
    const path = isMany
      ? join(parent, `:${pluralize.singular(optionOf(call, 'as') ?? name)}_${parameter}`)
      : member;
    return {
      ...place,
      path,
      module,
      controller,
      isShallow,
      blocks: new Map(Object.entries({ collection, member, new: paths.new })),
    };
  }

  /** `get "a", to: "b#c"`, `get "a" => "b#c"`, `get :a, on: :member` and `get "b/c"`. */
  private match(call: Term, place: RouteScope): void {
    const verbs = stringsIn(call.named.get('via'));
    if (verbs.length > 0 && !verbs.includes('get') && !verbs.includes('all')) return;
    const isRoot = call.text === 'root';
    const [key, value] = (call.items.length === 0 && !isRoot && [...call.named][0]) || [];
    const target = value ?? call.named.get('to') ?? (isRoot ? call.items[0] : undefined);
    if (target && target.kind !== 'string') return;
    for (const written of isRoot ? [''] : key === undefined ? stringsIn(...call.items) : [key]) {
      const words = routePath(written).slice(1).replaceAll('-', '_');
      const [action, named] = (target?.text ?? (place.controller ? words : words.replace(/\/(?=\w+$)/, '#')))
        .split('#')
        .reverse();
      const own = (target && named) ?? optionOf(call, 'controller') ?? named;
      const controller = own ? absolute(place.module, own) : place.controller;
      const path = join(
        place.blocks?.get(optionOf(call, 'on') ?? '') ?? place.path,
        optionOf(call, 'path') ?? written,
      );
      if (controller) this.add(call, place, { path, controller, action: optionOf(call, 'action') ?? action });
    }
  }

  private devise(call: Term, name: string, place: RouteScope): void {
    const devise = {
      model: underscored(optionOf(call, 'class_name') ?? pluralize.singular(name)),
      scope: pluralize.singular(name),
    };
    const renamed = (segment: string): string =>
      call.named.get('path_names')?.named.get(segment)?.text ?? segment;
    for (const [kind, action, page, needsLogin] of DEVISE_PAGES) {
      const isSkipped = stringsIn(call.named.get('skip')).some(
        (each) => each === 'all' || pluralize(each) === kind,
      );
      const controller =
        call.named.get('controllers')?.named.get(kind)?.text ??
        `${optionOf(call, 'module') ?? 'devise'}/${kind}`;
      const prefix =
        kind === 'registrations' ? call.named.get('path_names')?.named.get('registration')?.text : '';
      const path = join(place.path, optionOf(call, 'path') ?? name, prefix, ...page.split('/').map(renamed));
      // A skipped page has no path, but its controller's views still show this model.
      this.routes.push({
        path: isSkipped || !appliesTo(call, kind) ? '' : routePath(path),
        controller,
        action,
        needsLogin,
        devise: { ...devise, module: DEVISE_MODULES[kind] },
        file: call.file,
      });
    }
  }

  private add(
    { file }: Term,
    { needsLogin }: RouteScope,
    route: Pick<RailsRoute, 'path' | 'controller' | 'action'>,
  ): void {
    this.routes.push({ ...route, path: routePath(route.path), file, needsLogin });
  }
}

/** Whether a call's `only` and `except` let it apply. */
export function appliesTo({ named }: Term, action: string): boolean {
  return (
    (!named.has('only') || stringsIn(named.get('only')).includes(action)) &&
    !stringsIn(named.get('except')).includes(action)
  );
}

function scoped(place: RouteScope, call: Term, segment?: string, ownModule?: string): RouteScope {
  const own = call.named.has('path') ? optionOf(call, 'path') : segment;
  const module = join(place.module, optionOf(call, 'module') ?? ownModule);
  const controller = optionOf(call, 'controller');
  return {
    ...place,
    path: join(place.path, own),
    base: join(place.base, own),
    module,
    controller: controller ? absolute(module, controller) : place.controller,
    isShallow: place.isShallow || call.named.has('shallow'),
  };
}

function absolute(module: string, controller: string): string {
  return controller.startsWith('/') ? controller.slice(1) : join(module, controller);
}

function join(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('/');
}
