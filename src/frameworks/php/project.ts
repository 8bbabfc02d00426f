// Plain PHP: `include` and `require`, and the scripts that a web server runs at their own paths.

import { tokenize, type Token } from '../../read/templates/code/tokens.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import { folderOf, resolvePath } from '../../text/paths.js';
import { anyOf } from '../../text/patterns.js';
import type { Codebase, Template, View } from '../codebase.js';
import type { DirectiveReader, ProjectReader } from '../project-reader.js';

export const reader: ProjectReader = { directives, views };

const INCLUDE = /^(?:include|require)(?:_once)?$/;
/** A file that declares functions or classes prints its markup where those are called, not where it is included. */
const LIBRARY = /^(?:function|(?:abstract |final )?class)\s+\w/m;
/** Folders and names of files that are only ever included. */
const NO_SCRIPT = anyOf(
  String.raw`.*/(?:(?:view|template|theme|layout|partial|(?:\w+-)?include|lib)s?|inc|src|app|application|classes|vendor|config)/.*
  .*/_.* .*\.\w+\.php .*/(?:header|footer)\.php`,
  'i',
);

async function directives(
  codebase: Codebase,
  { syntax, path, nodes }: Template,
): Promise<DirectiveReader | undefined> {
  if (syntax !== 'php') return undefined;
  const included = new Map<TemplateNode, string>();
  for (const node of nodes) {
    // Code comes first, and the markup that it serves last.
    const file = (await filesIncludedBy(codebase, path, node)).at(-1);
    if (file && file !== path && !LIBRARY.test(await codebase.text(file))) included.set(node, file);
  }
  return (node) => {
    const file = included.get(node);
    return file ? { kind: 'include', file } : undefined;
  };
}

async function filesIncludedBy(codebase: Codebase, path: string, node: TemplateNode): Promise<string[]> {
  if (node.type !== 'code' || !/include|require/.test(node.code)) return [];
  const files = await codebase.files();
  return includedNames(tokenize(node.code)).flatMap((name) => {
    const beside = resolvePath(folderOf(path), name.replace(/^\.?\//, ''));
    return files.has(beside) ? beside : files.endingIn(name.replace(/^(?:\.{0,2}\/)+/, ''), path).slice(0, 1);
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
  // A framework's folder of views has an `index.php` too, and so has a WordPress theme.
  if (
    !index ||
    NO_SCRIPT.test(index.slice(codebase.root.length)) ||
    (files.has(index.replace(/index\.php$/, 'style.css')) &&
      files.has(index.replace(/index\.php$/, 'functions.php')))
  )
    return [];
  const root = folderOf(index);
  const scripts = files
    .matching(/\.php$/)
    .filter((path) => path.startsWith(`${root}/`) && !NO_SCRIPT.test(path.slice(root.length)));
  const included = new Set<string>();
  for (const path of scripts) for (const file of await codebase.fact(includedBy, path)) included.add(file);
  return scripts
    .filter((path) => !included.has(path))
    .map((path) => ({ files: [path], routes: [path.slice(root.length)] }));
}

/** Its markup and its libraries. Any other file that it includes may be a page as well, as a login is. */
async function includedBy(codebase: Codebase, path: string): Promise<string[]> {
  const parts: string[] = [];
  for (const node of (await codebase.template(path)).nodes) {
    const files = await filesIncludedBy(codebase, path, node);
    for (const file of files.filter((each) => each !== path))
      if (file === files.at(-1) || LIBRARY.test(await codebase.text(file))) parts.push(file);
  }
  return parts;
}
