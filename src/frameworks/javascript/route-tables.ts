// The routes that React Router, Vue Router and Angular's router are given, as objects or as elements.

import type { Node } from '@babel/types';
import type { Codebase, View } from '../codebase.js';
import { routePath } from '../conventions/route-paths.js';
import { basePath } from './base-paths.js';
import { componentOf, decoratorOf, type Component } from './components.js';
import { isClass } from './declarations.js';
import { loginNeedIn, redirectsToLogin } from './logins.js';
import {
  callsIn,
  codeOf,
  findAll,
  isCall,
  isFunction,
  nameOf,
  propertiesIn,
  scriptOf,
  scriptPaths,
  type Script,
} from './scripts.js';
import { argumentsOf, at, Values, type JsValue } from './values.js';

/** What the routes around a route pass on to it. */
interface Context {
  path: string;
  needsLogin?: boolean;
  /** In a page's own `Routes`, a first slash does not lead to the root. */
  isRelative?: boolean;
}

/** The views under one outermost route of a file, and the routes that it leads to. */
interface Tree {
  root: Node;
  views: View[];
  inner: Set<Node>;
}

const SHOWN = ['element', 'component', 'Component', 'loadComponent', 'lazy', 'render', 'components'];
const ROUTE_KEY = new RegExp(`^(?:${SHOWN.join('|')}|children|loadChildren|routes)$`);
const GUARD_KEY =
  /^(?:can(?:Activate(?:Child)?|Match|Load)|meta|beforeEnter|loader|middleware|handle|\w*[aA]uth\w*|private|protected)$/;
const ROUTE_TAG = /Route$/;
const ROOT_COMPONENT =
  /\/(?:src|js|javascript)\/App\.(?:vue|[jt]sx|js)$|\/src\/app\/app(?:\.component)?\.html$/;
const MAX_GUARD_LENGTH = 200;
/** Ends a function that makes routes from itself. */
const MAX_ROUTES = 5000;

/** A derivation. */
export async function tableViews(codebase: Codebase): Promise<View[]> {
  const paths = await scriptPaths(codebase);
  const trees = await Promise.all(paths.map((path) => codebase.fact(treesIn, path)));
  const inner = new Set(trees.flat().flatMap((tree) => [...tree.inner]));
  const views: View[] = [];
  for (const [index, path] of paths.entries()) {
    for (const view of trees[index].flatMap((tree) => (inner.has(tree.root) ? [] : tree.views))) {
      const base = await basePath(codebase, path);
      const withBase = (route: string): string =>
        route === '/' && !base.endsWith('#') ? base || route : base + route;
      views.push({ ...view, routes: view.routes.map(withBase) });
    }
  }
  // The root component is seen at every route, and is all that an app without a router has.
  for (const file of (await codebase.files()).matching(ROOT_COMPONENT))
    views.push({ files: [file], routes: [`${await basePath(codebase, file)}/`] });
  return views;
}

/** The outermost routes under a node. */
export function routesIn(script: Script, root: Node = script.program): Node[] {
  return mayHaveRoutes(script.source) ? findAll(root, isRoute, (node) => !isRoute(node)) : [];
}

function mayHaveRoutes(source: string): boolean {
  return (
    /Route\s[^]*\bpath=/.test(source) ||
    (/\bpath\s*:/.test(source) && /\b(?:element|\w*[cC]omponent|lazy|\w*[cC]hildren)\s*[:(]/.test(source))
  );
}

function isRoute(node: Node): boolean {
  if (node.type === 'JSXElement') {
    const keys = node.openingElement.attributes.map(nameOf);
    return nameOf(node) === 'Route' || (ROUTE_TAG.test(nameOf(node)) && keys.includes('path'));
  }
  const keys = node.type === 'ObjectExpression' ? node.properties.map(nameOf) : [];
  if (keys.includes('getParentRoute') || !keys.some((key) => ROUTE_KEY.test(key))) return false;
  return (
    keys.includes('path') ||
    keys.includes('index') ||
    (keys.includes('children') && keys.some((key) => /^(?:element|Component)$/.test(key)))
  );
}

async function treesIn(codebase: Codebase, path: string): Promise<Tree[]> {
  if (!mayHaveRoutes(await codebase.text(path))) return [];
  const script = await codebase.fact(scriptOf, path);
  const trees: Tree[] = [];
  for (const root of routesIn(script)) {
    const reader = new TreeReader(codebase);
    await reader.read({ script, node: root }, { path: '' });
    reader.visited.delete(root);
    trees.push({ root, views: reader.views, inner: reader.visited });
  }
  return trees;
}

class TreeReader {
  readonly views: View[] = [];
  readonly visited = new Set<Node>();
  private count = 0;

  constructor(private readonly codebase: Codebase) {}

  /** Returns the paths at which the route shows something. */
  async read(written: JsValue, outer: Context): Promise<string[]> {
    const values = new Values(this.codebase);
    const route = await values.resolve(written);
    const entries = await values.entries(route);
    if (this.visited.has(route.node) && !route.calls) return [];
    if (this.count++ > MAX_ROUTES) return [];
    this.visited.add(route.node);
    const own = entries.has('path')
      ? await values.text((await values.items(entries.get('path')))[0] ?? entries.get('path'), '')
      : '';
    if (own === undefined || own === '**' || entries.has('outlet')) return [];

    const guards = [...entries].flatMap(([key, { script, node }]) =>
      GUARD_KEY.test(key) ? `${key}: ${codeOf(script, node).slice(0, MAX_GUARD_LENGTH)}` : [],
    );
    const shown = SHOWN.flatMap((key) => entries.get(key) ?? []);
    // In React Router 5 a route's content is what it shows.
    const content =
      route.node.type === 'JSXElement' ? route.node.children.map((node) => at(route, node)) : [];
    const components = await this.componentsIn(values, [...shown, ...content], guards);
    const path = own.startsWith('/') && !outer.isRelative ? own : `${outer.path}/${own}`;
    const context = {
      path: path.replace(/\/\*$/, ''),
      needsLogin: loginNeedIn([nameOf(route.node), ...guards].join(' ')) ?? outer.needsLogin,
    };

    const below: string[] = [];
    const children = await this.childrenOf(
      values,
      entries.get('children') ?? entries.get('routes') ?? entries.get('loadChildren'),
    );
    for (const child of [...children, ...content.flatMap((each) => this.routesAt(each))])
      below.push(...(await this.read(child, { ...context, isRelative: outer.isRelative && !own })));
    for (const child of components.flatMap(({ code }) => this.routesAt(code)))
      below.push(...(await this.read(child, { ...context, isRelative: own.endsWith('*') })));

    // A layout without a page of its own is seen at the routes inside it.
    const isPage = below.length === 0 || (entries.has('path') && /\w/.test(path) && !entries.has('redirect'));
    const routes = isPage ? [routePath(context.path)] : [...new Set(below)];
    const files = components.map(({ file }) => file);
    if (files.length > 0) this.views.push({ files, routes, needsLogin: context.needsLogin });
    return files.length > 0 && isPage ? [...routes, ...below] : below;
  }

  private routesAt(value: JsValue): JsValue[] {
    return routesIn(value.script, value.node).map((node) => at(value, node));
  }

  /** Adds the names of the elements to `guards`, as a wrapper may say that it asks for a login. */
  private async componentsIn(values: Values, shown: JsValue[], guards: string[]): Promise<Component[]> {
    const components: (Component | undefined)[] = [];
    for (const written of shown) {
      const value =
        written.node.type === 'JSXExpressionContainer' ? at(written, written.node.expression) : written;
      const elements = findAll(
        value.node,
        (node) => node.type === 'JSXOpeningElement',
        (node) => !isRoute(node) && nameOf(node) !== 'fallback',
      );
      // `user ? <Page /> : <Navigate to="/login" />`
      if (elements.length > 1 && redirectsToLogin(codeOf(value.script, value.node))) guards.push('protected');
      for (const { name } of elements) {
        guards.push(nameOf(name));
        if (/^[A-Z]/.test(nameOf(name))) components.push(await componentOf(values, at(value, name)));
      }
      if (elements.length === 0) components.push(await componentOf(values, value));
    }
    return components.filter((component) => component !== undefined);
  }

  /** From a list, a function that loads one, a module, or an Angular module. */
  private async childrenOf(values: Values, written: JsValue | undefined): Promise<JsValue[]> {
    if (!written || values.isSpent) return [];
    const value = await values.resolve(written);
    const { node } = value;
    if (isFunction(node)) return this.childrenOf(values, await values.result(value));
    if (node.type === 'Program') return this.childrenOf(values, await values.member(value, 'default'));
    if (isCall(node) && nameOf(node) === 'forChild') return this.childrenOf(values, argumentsOf(value)[0]);
    const module = isClass(node) ? decoratorOf(value, 'NgModule') : undefined;
    if (!module) return values.items(value);
    const own = [...callsIn(module.node, /^forChild$/), ...propertiesIn(module.node, /^useFactory$/)].map(
      (each) => at(module, each),
    );
    const imported = (await values.items(await values.member(module, 'imports'))).filter((each) =>
      /Rout(?:ing|es)/i.test(nameOf(each.node)),
    );
    const children: JsValue[] = [];
    for (const each of [...own, ...imported]) children.push(...(await this.childrenOf(values, each)));
    return children;
  }
}
