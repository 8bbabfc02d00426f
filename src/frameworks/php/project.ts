// Plain PHP: `include` and `require`, and the scripts that a web server runs at their own paths.

import { tokenize, type Token } from '../../read/templates/code/tokens.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import { folderOf } from '../../text/paths.js';
import { anyOf } from '../../text/patterns.js';
import type { Codebase, Template, View } from '../codebase.js';
import { withoutLeadingSteps } from '../file-list.js';
import type { DirectiveReader, ProjectReader } from '../project-reader.js';

export const reader: ProjectReader = { directives, shows, views };

const INCLUDE = /^(?:include|require)(?:_once)?$/;
const MAY_INCLUDE = /\b(?:include|require)(?:_once)?\b/;
/** A file that declares functions or classes prints its markup where those are called, not where it is included. */
const LIBRARY = /^(?:function|(?:abstract |final )?class)\s+\w/m;
/** Folders and names of files that are only ever included. */
const NO_SCRIPT = anyOf(
  String.raw`.*/(?:(?:view|template|theme|layout|partial|(?:\w+-)?include|lib)s?|inc|src|app|application|classes|vendor|config)/.*
  .*/_.* .*\.\w+\.php .*[/_-](?:header|footer)\.php`,
  'i',
);
/** `if (!defined('ROOT')) exit` and `defined('ROOT') or die` refuse a request for the file itself. */
const REFUSES_REQUESTS =
  /(?:!\s*defined\s*\([^()]*\)\s*\)[\s{]*|defined\s*\([^()]*\)\s*(?:or|\|\|)\s*)(?:die|exit)\b/i;
/** The name of a script in a link, a form's action or a redirect. */
const LINKED = /(?:href=|action=|url\(|redirect\(|location:)[^\n>;]{0,60}?([\w-]{1,60}\.php)/gi;

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader | undefined> {
  if (template.syntax !== 'php') return undefined;
  const included = new Map<TemplateNode, string>();
  for (const [node, files] of await includesIn(codebase, template)) {
    // Code comes first, and the markup that it serves last.
    const file = files[files.length - 1];
    if (!LIBRARY.test(await codebase.text(file))) included.set(node, file);
  }
  return (node) => {
    const file = included.get(node);
    return file ? { kind: 'include', file } : undefined;
  };
}

/** One stretch of code may include several files with markup, such as one for each action. */
async function shows(codebase: Codebase, { path }: Template): Promise<Map<string, boolean>> {
  const shown = new Map<string, boolean>();
  for (const file of (await codebase.fact(filesNamedBy, path)).included)
    if (!LIBRARY.test(await codebase.text(file))) shown.set(file, false);
  return shown;
}

/** The files that each piece of code includes. */
async function includesIn(
  codebase: Codebase,
  { path, nodes }: Template,
): Promise<[TemplateNode, string[]][]> {
  const files = await codebase.files();
  const find = (name: string): string[] => {
    const beside = files.beside(path, name);
    if (beside) return [beside];
    // A constant may give the folder, and then a name that several files have says too little.
    const namesakes = files.endingIn(withoutLeadingSteps(name), path);
    return namesakes.length === 1 || /\w\//.test(name) ? namesakes.slice(0, 1) : [];
  };
  return nodes.flatMap((node): [TemplateNode, string[]][] => {
    const names =
      node.type === 'code' && MAY_INCLUDE.test(node.code) ? includedNames(tokenize(node.code)) : [];
    const found = names.flatMap(find).filter((file) => file !== path);
    return found.length > 0 ? [[node, found]] : [];
  });
}

/** The last string of each include, which `__DIR__` or a constant may come before. */
function includedNames(tokens: Token[]): string[] {
  const names: string[] = [];
  let isIncluding = false;
  for (const { kind, text, children } of tokens) {
    const strings =
      kind === 'string'
        ? [text]
        : children.filter((child) => child.kind === 'string').map((child) => child.text);
    if (isIncluding) names.push(...strings.filter((name) => /\w\.\w+$/.test(name)));
    else names.push(...includedNames(children));
    isIncluding = text !== ';' && (isIncluding || (kind === 'name' && INCLUDE.test(text)));
  }
  return names;
}

/** The folder of the outermost `index.php` is taken for the web root. */
async function views(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const [index] = files.endingIn('index.php');
  if (!index) return [];
  // A framework's folder of views has an `index.php` too, and so has a WordPress theme.
  const isTheme = files.beside(index, 'style.css') && files.beside(index, 'functions.php');
  if (isTheme || NO_SCRIPT.test(index.slice(codebase.root.length))) return [];
  const root = folderOf(index);
  const scripts = files
    .matching(/\.php$/)
    .filter((path) => path.startsWith(`${root}/`) && !NO_SCRIPT.test(path.slice(root.length)));
  const named = await Promise.all(scripts.map((path) => codebase.fact(filesNamedBy, path)));
  const included = new Set(named.flatMap((each) => each.included));
  const linked = new Set(named.flatMap((each) => each.linked));
  const found: View[] = [];
  for (const path of scripts) {
    // A script that another includes is a page too, if something leads to it.
    const isPage = !included.has(path) || linked.has(path.slice(folderOf(path).length + 1));
    if (isPage && !REFUSES_REQUESTS.test(await codebase.text(path)))
      found.push({ files: [path], routes: [path.slice(root.length)] });
  }
  return found;
}

/** A derivation: the paths that a file includes, and the names of the scripts that it links to. */
async function filesNamedBy(
  codebase: Codebase,
  path: string,
): Promise<{ included: string[]; linked: string[] }> {
  const source = await codebase.text(path);
  const includes = MAY_INCLUDE.test(source) ? await includesIn(codebase, await codebase.template(path)) : [];
  return {
    included: includes.flatMap(([, files]) => files),
    linked: [...source.matchAll(LINKED)].map(([, name]) => name),
  };
}
