// Express and its kin: the includes, layouts and mixins of Pug, EJS and Handlebars.

import { isGroup, tokenize } from '../../read/templates/code/tokens.js';
import { folderOf } from '../../text/paths.js';
import type { Codebase, Template } from '../codebase.js';
import { pathFrom, withoutLeadingSteps, type FileList } from '../file-list.js';
import {
  argumentsIn,
  DEFAULT_BLOCK,
  type Directive,
  type DirectiveReader,
  type ProjectReader,
} from '../project-reader.js';
import { withChains } from './chains.js';
import { expressViews } from './routes.js';

export const reader: ProjectReader = { directives, views: expressViews, complete: withChains };

// `include form`; `block append fields`; `mixin input(name)` and `+input('city')`; `include('form')`; `{{#> form}}`.
const PUG_FILE = /^(include|extends)\s+(\S+)/;
const PUG_BLOCK = /^(?:block\b\s*(?:(?:append|prepend)\s+)?|(?:append|prepend)\s+)([\w-]*)/;
const PUG_MIXIN = /^(mixin\s+|\+\s*)([\w-]+)(?:\((.*)\))?/s;
const EJS_FILE = /^(?:await\s+)?(include|layout)[\s(]+['"`]?([\w./-]+)/;
const PARTIAL = /^(#?)>\s*['"]?([\w./@-]+)/;

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader | undefined> {
  const files = await codebase.files();
  const find = (name: string): string | undefined => findPartial(files, name, template.path);
  const mixins = template.syntax === 'pug' ? await codebase.fact(mixinsOf, template.path) : undefined;
  if (!mixins && template.syntax !== 'ejs' && template.syntax !== 'handlebars') return undefined;
  return (node) => {
    if (node.type !== 'code') return undefined;
    if (mixins) return pugDirective(node.code, find, mixins);
    const isContent =
      node.code === 'body' ? /layout/i.test(template.path) : node.code.endsWith('@partial-block');
    if (isContent) return { kind: 'block', name: DEFAULT_BLOCK };
    const [call = '', keyword, name] = (template.syntax === 'ejs' ? EJS_FILE : PARTIAL).exec(node.code) ?? [];
    const file = name && find(name);
    if (!file) return undefined;
    if (keyword === 'layout') return { kind: 'layout', file };
    const list =
      template.syntax === 'ejs'
        ? tokenize(node.code).find((token) => isGroup(token, '('))?.children
        : tokenize(node.code.slice(call.length).replace(/^['"]/, ''));
    return { kind: 'include', file, arguments: argumentsIn(list ?? []), hasContent: keyword === '#' };
  };
}

function pugDirective(
  code: string,
  find: (name: string) => string | undefined,
  mixins: Map<string, string>,
): Directive | undefined {
  const [, keyword, path] = PUG_FILE.exec(code) ?? [];
  const file = path && find(path);
  if (file) return { kind: keyword === 'extends' ? 'layout' : 'include', file };
  const block = PUG_BLOCK.exec(code);
  if (block) return { kind: 'block', name: block[1], hasContent: true };
  const [, mark, name, list = ''] = PUG_MIXIN.exec(code) ?? [];
  const holder = mixins.get(name);
  if (!holder) return undefined;
  if (mark.startsWith('+'))
    return {
      kind: 'include',
      file: holder,
      part: name,
      arguments: argumentsIn(tokenize(list)),
      hasContent: true,
    };
  const parameters = list.split(',').map((each) => ({ name: /\w*/.exec(each.trim())?.[0] ?? '' }));
  return { kind: 'block', name, hasContent: true, parameters };
}

/** The file of each mixin that a template defines, includes or inherits. */
async function mixinsOf(codebase: Codebase, path: string): Promise<Map<string, string>> {
  const mixins = new Map<string, string>();
  for (const node of (await codebase.template(path)).nodes) {
    if (node.type !== 'code') continue;
    const [, mark, name] = PUG_MIXIN.exec(node.code) ?? [];
    if (mark?.startsWith('mixin')) mixins.set(name, path);
    const other = PUG_FILE.exec(node.code)?.[2];
    const file = other && findPartial(await codebase.files(), other, path);
    for (const entry of file ? await codebase.fact(mixinsOf, file, new Map()) : []) mixins.set(...entry);
  }
  return mixins;
}

/** Beside the template, or else in a folder of partials or views. */
function findPartial(files: FileList, name: string, from: string): string | undefined {
  const ending = from.slice(from.lastIndexOf('.'));
  const full = name.endsWith(ending) ? name : name + ending;
  const tail = withoutLeadingSteps(full);
  const candidates = [...files.endingIn(`partials/${tail}`, from), ...files.endingIn(tail, from)];
  const beside = /\.(?:hbs|handlebars)$/.test(from) ? [] : [pathFrom(folderOf(from), full)];
  return [...beside, ...candidates].find((path) => path !== from && files.has(path));
}
