// What each routed action renders, whether it needs a login, and the records that it gives its templates.

import pluralize from 'pluralize';
import type { Codebase, CodeName, SyntaxNode, View } from '../codebase.js';
import { ancestorsOf, methodOf, rubyClassNamed, type RubyClass } from './classes.js';
import { modelNamed, type Model } from './models.js';
import { partialsByName } from './own-helpers.js';
import { appliesTo, railsRoutes, type RailsRoute } from './routes.js';
import { templateFinder, templateName } from './templates.js';
import { namespaceOf, optionOf, stringsIn, termOf, underscored, type Term } from './terms.js';

const IS_LOGGED_IN = /^(?:\w*(?:signed|logged)_in\?|current_user)$/;
/** `authenticate_user!`, `authorize`, `require_login`, `admin_only`. */
const LOGIN_FILTER =
  /authenticat|authori[sz]e(?:_(?:admin|user|global))?!?$|login_required|(?:logged|signed)_in|^(?:require|ensure|verify|must_be)_(?:login|user|admin|sign)|^admin_(?:required|only)/;
/** `redirect_if_signed_in`, `require_no_authentication`, `verify_authenticity_token`. */
const OTHER_FILTER = /_if_|_no_|not_|redirect_(?:logged|signed|auth)|token/;
/** How many of the actions that show a template are searched for a variable. */
const MAX_ACTIONS = 3;
/** A word that may be a call on `self`: no symbol, key, variable or other object's method. */
const BARE_WORD = /(?<![\w.:@'"])[a-z_]\w*\b(?!:)/g;
/** What stands before a model's name in `@current_user` and `build_address`. */
const RECORD_PREFIX = /^@?(?:(?:new|current|build|edit)_)?/;

export async function views(codebase: Codebase): Promise<View[]> {
  const routes = (await codebase.fact(railsRoutes)).filter(({ path }) => path);
  return (await Promise.all(routes.map((route) => codebase.fact(viewsAt, JSON.stringify(route))))).flat();
}

/** A derivation, whose key is a route. */
async function viewsAt(codebase: Codebase, key: string): Promise<View[]> {
  const route = JSON.parse(key) as RailsRoute;
  const find = await codebase.fact(templateFinder);
  const { controller, action, path } = route;
  const own = await rubyClassNamed(codebase, `${controller}_controller`, route.file);
  const ancestors = own ? await codebase.fact(ancestorsOf, own.file, []) : [];
  const from = own?.file ?? route.file;
  const inherited = ancestors.map(({ superclass = '' }) =>
    underscored(superclass).replace(/_controller$/, ''),
  );
  const scoped = route.devise ? [controller.replace('devise', pluralize(route.devise.scope))] : [];
  const folders = [
    ...scoped,
    controller,
    ...ancestors.map((each) => each.path.replace(/_controller$/, '')),
    ...inherited,
  ].filter(Boolean);
  const fileOf = (name: string): string[] => {
    const names = name.includes('/') ? [name] : folders.map((folder) => `${folder}/${name}`);
    return names.flatMap((each) => find(each, from) ?? []).slice(0, 1);
  };
  const pages = [...new Set([action, ...renderedBy(ancestors, action)])].flatMap(fileOf);
  if (pages.length === 0 || !(await isEnabled(codebase, route))) return [];
  const named = ancestors
    .flatMap(({ calls }) => calls)
    .find((call) => call.text === 'layout' && appliesTo(call, action));
  const chooser = methodOf(ancestors, named?.items[0]?.text ?? '')?.node;
  const chosen =
    chooser?.descendantsOfType('string_content').map(({ text }) => text) ?? stringsIn(named?.items[0]);
  const layouts = named?.items[0]?.text === 'false' ? [] : [...chosen, ...folders, 'application'];
  const layout = layouts.flatMap((name) => fileOf(`layouts/${name}`)).slice(0, 1);
  const models = own && { controller: { file: own.file, name: action } };
  const partials = (await Promise.all(pages.map((page) => codebase.fact(partialsByName, page)))).flat();
  const files = [...pages, ...partials, ...layout];
  return [{ files, routes: [path], needsLogin: needsLogin(route, ancestors), models }];
}

/** Devise draws only the routes of the modules that its model lists. */
async function isEnabled(codebase: Codebase, { devise, file }: RailsRoute): Promise<boolean> {
  const model = devise?.module && (await rubyClassNamed(codebase, devise.model, file));
  const calls = model ? (await codebase.fact(ancestorsOf, model.file, [])).flatMap((each) => each.calls) : [];
  const modules = calls.flatMap(({ text, items }) => (text === 'devise' ? items : []));
  const names = stringsIn(...modules);
  return names.length === 0 || names.length < modules.length || names.includes(devise?.module ?? '');
}

/** A method, and the controller's own that it calls. */
function methodsFrom(ancestors: RubyClass[], names: string[]): { file: string; node: SyntaxNode }[] {
  const reached = new Set(names);
  for (const name of names) {
    // The methods that it inherits are left out, as they render errors rather than pages.
    const words = methodOf(ancestors, name)?.node.text.match(BARE_WORD) ?? [];
    for (const word of words) if (ancestors[0].methods.has(word)) reached.add(word);
  }
  return [...reached].flatMap((name) => methodOf(ancestors, name) ?? []);
}

function renderedBy(ancestors: RubyClass[], action: string): string[] {
  return methodsFrom(ancestors, [action]).flatMap(({ file, node }) => {
    const calls = node.text.includes('render') ? node.descendantsOfType('call') : [];
    const renders = calls
      .filter(({ firstChild }) => firstChild?.type === 'identifier' && firstChild.text === 'render')
      .map((call) => termOf(file, call));
    return renders.flatMap(
      (call) => stringsIn(call.items[0])[0] ?? optionOf(call, 'action') ?? optionOf(call, 'template') ?? [],
    );
  });
}

function needsLogin(route: RailsRoute, ancestors: RubyClass[]): boolean | undefined {
  if (route.needsLogin !== undefined) return route.needsLogin;
  const isDevise =
    route.controller.startsWith('devise/') ||
    ancestors.some(({ superclass }) => superclass?.startsWith('Devise'));
  if (isDevise) return route.controller.endsWith('registrations') && route.action === 'edit';
  // Whether each filter asks for a login.
  const filters = new Map<string, boolean>();
  for (const call of ancestors.toReversed().flatMap(({ calls }) => calls)) {
    if (!appliesTo(call, route.action)) continue;
    const names = stringsIn(...call.items);
    if (call.text === 'allow_unauthenticated_access') filters.delete('require_authentication');
    else if (/^skip_before_(?:action|filter)$/.test(call.text))
      for (const name of names) filters.delete(name);
    else if (/^(?:prepend_|append_)?before_(?:action|filter)$/.test(call.text)) {
      const stopsVisitors = IS_LOGGED_IN.test(optionOf(call, 'unless') ?? '');
      for (const name of names)
        filters.set(name, stopsVisitors || (LOGIN_FILTER.test(name) && !OTHER_FILTER.test(name)));
    }
  }
  if ([...filters.values()].includes(true)) return true;
  // Abilities and policies may or may not let a visitor in.
  const asksPolicy = ancestors.some(({ calls }) =>
    calls.some(({ text, items }) => /authori[sz]/.test(`${text} ${stringsIn(...items).join()}`)),
  );
  return ancestors.length === 0 || asksPolicy ? undefined : false;
}

/** The model of the record that a variable holds in a template. */
export async function modelOfVariable(
  codebase: Codebase,
  variable: string,
  template: string,
): Promise<Model | undefined> {
  const folder = namespaceOf(templateName(template));
  const own = await rubyClassNamed(codebase, `${folder}_controller`, template);
  const routed = (await codebase.viewsOf(template)).flatMap(({ models }) => models?.controller ?? []);
  const isOwn = ({ file }: CodeName): number => Number(file === own?.file);
  const handlers = [
    ...routed.sort((a, b) => isOwn(b) - isOwn(a)).slice(0, MAX_ACTIONS),
    { file: own?.file, name: '' },
  ];
  for (const { file, name } of handlers) {
    const ancestors = file ? await codebase.fact(ancestorsOf, file, []) : [];
    const filters =
      ancestors[0]?.calls.flatMap((call) =>
        call.text.startsWith('before_') && appliesTo(call, name) ? stringsIn(...call.items) : [],
      ) ?? [];
    for (const method of methodsFrom(
      ancestors,
      name ? [name, ...filters] : [...(ancestors[0]?.methods.keys() ?? [])],
    )) {
      const assignments = method.node.text.includes(`@${variable}`)
        ? method.node.descendantsOfType(['assignment', 'operator_assignment'])
        : [];
      for (const { firstNamedChild: target, lastNamedChild: value } of assignments) {
        const chain = target?.text === `@${variable}` && value ? chainOf(termOf(method.file, value)) : [];
        const model = await modelOfChain(codebase, chain, method.file, ancestors[0].path);
        if (model) return model;
      }
    }
  }
  return modelOfChain(codebase, [variable], template, folder);
}

function chainOf(term: Term | undefined): string[] {
  return term?.kind === 'call' || term?.kind === 'constant' ? [...chainOf(term.receiver), term.text] : [];
}

/** The model that a chain such as `current_user.posts.build` or `User.new` ends in. */
export async function modelOfChain(
  codebase: Codebase,
  chain: string[],
  from: string,
  within: string,
  start?: Model,
): Promise<Model | undefined> {
  let model = start;
  for (const step of chain) {
    const name = step.replace(RECORD_PREFIX, '');
    const association = model?.associations.get(name);
    if (model && association)
      model = await modelNamed(codebase, association.target, model.file, namespaceOf(model.path));
    else
      model =
        (await modelNamed(codebase, pluralize.singular(underscored(name)), from, within)) ??
        (await modelNamed(codebase, underscored(name), from, within)) ??
        model;
  }
  return model;
}
