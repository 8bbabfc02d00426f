// The Babel tree of a script or of a single-file component, and the ways to search it.

import { parseExpression } from '@babel/parser';
import type { CallExpression, NewExpression, Node, Program } from '@babel/types';
import { childrenOf, parseScript } from '../../read/templates/readers/script.js';
import { pathsWith, type Codebase } from '../codebase.js';

export interface Script {
  path: string;
  source: string;
  /** Empty where the script does not parse. */
  program: Program;
  /** The scopes directly inside each scope that has been searched. */
  innerScopes: Map<Node, Node[]>;
}

export const SINGLE_FILE_COMPONENT = /\.(?:vue|svelte|astro)$/;
const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/;
const NOT_THE_APP = /\.(?:d|min|test|spec|stories|story|cy)\.\w+$|\/(?:__tests__|__mocks__)\//;
/** Astro's front matter or a `script` element. The second and the fourth group hold the code. */
const SCRIPT_BLOCK = /(^\s*---)(.*?)\n---|(<script\b(?:"[^"]*"|'[^']*'|[^'">])*>)(.*?)<\/script>/dgs;
const MAY_HAVE_JSX = /\.(?:[jt]sx|m?js)$/;

/** A derivation. A file with JSX shares its tree with its template. */
export async function scriptOf(codebase: Codebase, path: string): Promise<Script> {
  const source = await codebase.text(path);
  const shared = MAY_HAVE_JSX.test(path) ? (await codebase.template(path)).program : undefined;
  const parts = SINGLE_FILE_COMPONENT.test(path)
    ? [...source.matchAll(SCRIPT_BLOCK)].map(({ indices }) => indices?.[2] ?? indices?.[4] ?? [0, 0])
    : [[0, SCRIPT.test(path) ? source.length : 0]];
  const bodyOf = ([start, end]: number[]): Program['body'] => {
    const dialect = { hasJsx: MAY_HAVE_JSX.test(path), isTypeScript: !/\.[cm]?jsx?$/.test(path) };
    return unlessBroken(() => parseScript(source.slice(start, end), dialect, start).body) ?? [];
  };
  const program = shared ?? {
    ...{ type: 'Program', sourceType: 'module', directives: [], start: 0, end: source.length },
    body: parts.flatMap(bodyOf),
  };
  return { path, source, program: program as Program, innerScopes: new Map() };
}

/** The tree of an attribute's code, which a file has at `from` or soon after. */
export function expressionIn({ source }: Pick<Script, 'source'>, code: string, from = 0): Node | undefined {
  const startIndex = Math.max(source.indexOf(code, from), from);
  return unlessBroken(() => parseExpression(code, { startIndex, plugins: ['typescript', 'jsx'] }));
}

function unlessBroken<Tree>(parse: () => Tree): Tree | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof RangeError) return undefined;
    throw error;
  }
}

/** The app's own scripts whose text shows a sign. Only those are parsed. */
export async function scriptsWith(codebase: Codebase, sign: RegExp): Promise<Script[]> {
  const paths = await pathsWith(codebase, await scriptPaths(codebase), sign);
  return Promise.all(paths.map((path) => codebase.fact(scriptOf, path)));
}

export async function scriptPaths(codebase: Codebase): Promise<string[]> {
  return (await codebase.files()).matching(SCRIPT).filter(isOfApp);
}

export function isOfApp(path: string): boolean {
  return !NOT_THE_APP.test(path);
}

/** The nodes under `root`, and itself, that pass a test, in the order of the source. */
export function findAll<Found extends Node>(
  root: Node,
  test: (node: Node) => node is Found,
  enters?: (node: Node) => boolean,
): Found[];
export function findAll(root: Node, test: (node: Node) => boolean, enters?: (node: Node) => boolean): Node[];
export function findAll(root: Node, test: (node: Node) => boolean, enters?: (node: Node) => boolean): Node[] {
  const found: Node[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (test(node)) found.push(node);
    if (!enters || enters(node)) for (const child of childrenOf(node).reverse()) pending.push(child);
  }
  return found;
}

export function isCall(node: Node): node is CallExpression | NewExpression {
  return /^(?:Call|OptionalCall|New)Expression$/.test(node.type);
}

export function isFunction(node: Node): node is Extract<Node, { params: unknown; body: unknown }> {
  return 'params' in node && 'body' in node;
}

export function callsIn(root: Node, name: RegExp): (CallExpression | NewExpression)[] {
  return findAll(root, isCall).filter((call) => name.test(nameOf(call)));
}

/** The values of the object properties and JSX attributes with such a name. */
export function propertiesIn(root: Node, name: RegExp): Node[] {
  return findAll(root, ({ type }) => type === 'ObjectProperty' || type === 'JSXAttribute').flatMap((node) =>
    name.test(nameOf(node)) && 'value' in node && node.value ? (node.value as Node) : [],
  );
}

/** The last word that names a node: `min` for `z.string().min(3)`, a property's key, an element's tag. */
export function nameOf(node: Node | null | undefined): string {
  if (!node) return '';
  if (node.type === 'StringLiteral' || node.type === 'NumericLiteral') return String(node.value);
  if (node.type === 'JSXElement') return nameOf(node.openingElement);
  if (node.type === 'TSQualifiedName') return node.right.name;
  if ('callee' in node) return nameOf(node.callee);
  if ('property' in node) return nameOf(node.property);
  if ('key' in node) return nameOf(node.key);
  if ('name' in node) return typeof node.name === 'string' ? node.name : nameOf(node.name);
  return 'id' in node ? nameOf(node.id) : '';
}

export function codeOf({ source }: Script, { start, end }: Node): string {
  return source.slice(start ?? 0, end ?? 0);
}

export function holds({ start, end }: Node, position: number): boolean {
  return (start ?? 0) <= position && position < (end ?? 0);
}
