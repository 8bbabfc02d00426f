// Joins Laravel's routes to the views that they show, and forms to the rules of the routes that take them.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { outlineOf, type TemplateField } from '../../read/templates/outline.js';
import type { Class, Declaration } from '../classes/declarations.js';
import { endpointsBeside, endpointsNamedBy, endpointsQuotedIn } from '../classes/endpoints.js';
import { alternativesIn, callsAmong, chainOf, expressionsIn, itemOf } from '../classes/expressions.js';
import {
  classesIn,
  filesWith,
  lineageNamed,
  methodIn,
  partsOfMethod,
  reachedFrom,
  returnedBy,
  type CodeScope,
} from '../classes/lookup.js';
import type { Codebase, View } from '../codebase.js';
import { definitionNamed, withDefinitions } from '../conventions/definitions.js';
import type { Page, ProjectReader } from '../project-reader.js';
import { directives } from './blade.js';
import { laravelRoutes, type LaravelRoute } from './routes.js';
import { findViewOrPage, renderedIn, viewOfComponent } from './templates.js';
import { rulesOfComponent, rulesOfHandler } from './validation.js';

export const reader: ProjectReader = { directives, views, complete };

const LOGIN_MIDDLEWARE = /^(?:auth\b|Authenticate$|verified|can:|role:|permission:)|admin/i;
const OPEN_MIDDLEWARE = /^(?:web|guest|throttle|signed)/;
/** A handler that a form does not name must have rules for this share of its fields. */
const LEAST_SHARE = 0.5;

interface Handler extends Required<CodeScope> {
  parameters?: Declaration[];
}

async function handlerOf(
  codebase: Codebase,
  { controller, method, closure, file }: LaravelRoute,
): Promise<Handler> {
  const lineage = await lineageNamed(codebase, controller, file);
  // The trait that registers users calls its controller's `validator`.
  const found =
    methodIn(lineage, method ?? '__invoke') ??
    (method === 'register' ? methodIn(lineage, 'validator') : undefined);
  return {
    lineage,
    parts: closure ? expressionsIn(closure) : reachedFrom(lineage, found),
    parameters: found?.parameters,
  };
}

async function views(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const found: View[] = [];
  for (const route of (await codebase.fact(laravelRoutes)).filter(({ shows }) => shows)) {
    const handler = await handlerOf(codebase, route);
    const rendered = await renderedIn(codebase, handler);
    const [component] = route.method ? [] : handler.lineage;
    const usual = route.view
      ? findViewOrPage(files, route.view, route.file)
      : component && (await viewOfComponent(codebase, component));
    const middleware = [...route.middleware, ...controllerMiddleware(handler.lineage, route.method)];
    const needsLogin =
      middleware.some((name) => LOGIN_MIDDLEWARE.test(name)) ||
      (middleware.every((name) => OPEN_MIDDLEWARE.test(name)) ? false : undefined);
    const shown = rendered.length === 0 && usual ? [usual] : rendered;
    found.push({ files: shown, routes: [route.route], needsLogin });
  }
  return found;
}

/** `$this->middleware('auth')->except('index')`, or the list that a static `middleware` gives. */
function controllerMiddleware(lineage: Class[], action = '__invoke'): string[] {
  const calls = callsAmong(partsOfMethod(lineage, '__construct'), /^(?:middleware|only|except)$/);
  const whole = calls.filter((call) => !calls.some(({ target }) => target === call));
  const listed = returnedBy(lineage, 'middleware').flatMap(alternativesIn);
  return [...whole, ...listed].flatMap((entry) => {
    const [first = entry, limit] = chainOf(entry);
    const actions = (name: string): string[] =>
      (limit?.text === name ? limit.items : [itemOf(first, name) ?? itemOf(first.items[1], name)])
        .flatMap(alternativesIn)
        .map(({ text }) => text);
    const applies =
      !actions('except').includes(action) &&
      (actions('only').length === 0 || actions('only').includes(action));
    return applies ? alternativesIn(first.items[0] ?? first).map(({ text }) => text) : [];
  });
}

async function complete(codebase: Codebase, page: Page): Promise<Page[]> {
  const { template } = page;
  const { forms, fields } = outlineOf(page.nodes, template.components);
  if (fields.length === 0) return [page];
  const routes = await codebase.fact(laravelRoutes);
  const rulesOf = (candidates: LaravelRoute[]): Promise<FieldDefinition[][]> =>
    Promise.all(candidates.map((route) => codebase.fact(rulesOfRoute, String(routes.indexOf(route)))));
  let { nodes } = page;
  const live = fields.filter(({ props }) => props.twoWay?.startsWith('wire:'));
  if (live.length > 0) nodes = withDefinitions(nodes, live, await livewireRules(codebase, template.path));

  for (const form of forms.length > 0 ? forms : [undefined]) {
    const own = form?.fields ?? fields;
    if (own.length === 0) continue;
    const named = form ? await endpointsNamedBy(codebase, page, form, routes) : [];
    // A plain `form` with an action and no method is sent by `GET` too.
    const method =
      form?.props.words('method') ||
      (form?.tag.name === 'form' && !form.tag.writtenAt && form.props.has('action') ? 'get' : '');
    const isQuery = method.toLowerCase() === 'get';
    let rules = bestFor(own, await rulesOf(named.filter(({ shows, takes }) => (isQuery ? shows : takes))), 0);
    if (!rules && !isQuery && named.length === 0) {
      const quoted = endpointsQuotedIn(template.source, routes).filter(({ takes }) => takes);
      rules = bestFor(own, await rulesOf(quoted), LEAST_SHARE);
      rules ??= bestFor(own, await rulesOf(await endpointsBeside(codebase, page, routes)), LEAST_SHARE)?.map(
        (definition) => ({ ...definition, isGuess: true }),
      );
    }
    if (rules) nodes = withDefinitions(nodes, own, rules);
  }
  return [{ ...page, nodes }];
}

/** The rules that name most of the fields, and of those the ones that name fewest others. */
function bestFor(
  fields: TemplateField[],
  candidates: FieldDefinition[][],
  leastShare: number,
): FieldDefinition[] | undefined {
  const shares = candidates.map((rules) => ({
    rules,
    share: fields.filter(({ name }) => definitionNamed(name, rules)).length / fields.length,
  }));
  return shares
    .filter(({ share }) => share > 0 && share >= leastShare)
    .sort((a, b) => b.share - a.share || a.rules.length - b.rules.length)[0]?.rules;
}

/** A derivation, whose key is the route's place among all. */
async function rulesOfRoute(codebase: Codebase, index: string): Promise<FieldDefinition[]> {
  const route = (await codebase.fact(laravelRoutes))[Number(index)];
  const handler = await handlerOf(codebase, route);
  return rulesOfHandler(codebase, handler, handler.parameters);
}

/** Volt has the class in the view's own file. */
async function livewireRules(codebase: Codebase, path: string): Promise<FieldDefinition[]> {
  const component =
    (await classesIn(codebase, path))[0] ?? (await codebase.fact(livewireComponents)).get(path);
  return component ? rulesOfComponent(codebase, component) : [];
}

/** A derivation: the classes by their views. */
async function livewireComponents(codebase: Codebase): Promise<Map<string | undefined, Class>> {
  const components = new Map<string | undefined, Class>();
  for (const path of await filesWith(codebase, /\/Livewire\/.*\.php$/, /\bclass\b/))
    for (const component of await classesIn(codebase, path))
      components.set(await viewOfComponent(codebase, component), component);
  return components;
}
