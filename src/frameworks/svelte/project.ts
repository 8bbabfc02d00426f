// The components and pages of Svelte and Astro, which write tags and slots alike.

import { split } from '../../read/templates/code/arguments.js';
import { tokenize } from '../../read/templates/code/tokens.js';
import { writtenValue, type CodeNode, type StartTag } from '../../read/templates/nodes.js';
import { asWords } from '../../read/templates/text.js';
import type { Codebase, Template, View } from '../codebase.js';
import { configuredBase } from '../javascript/base-paths.js';
import { componentOf, includesFor, named, SCRIPT_READER } from '../javascript/components.js';
import { filesAbove, fileViews, pagesByApp } from '../javascript/file-routes.js';
import { loopsIn } from '../javascript/loops.js';
import { scriptOf } from '../javascript/scripts.js';
import { Values } from '../javascript/values.js';
import {
  argumentsIn,
  DEFAULT_BLOCK,
  type Directive,
  type DirectiveReader,
  type ProjectReader,
} from '../project-reader.js';

export const reader: ProjectReader = { directives, views, ...SCRIPT_READER };

const SNIPPET = /^(#snippet|@render)\s+(?:\w*[pP]rops\.)?(\w+)/;
const SVELTE_PAGE = /^(.*?)(?:\/src)?\/routes\/((?:[^/]+\/)*)\+page(?:@[^/]*)?\.svelte$/;
const ASTRO_PAGE = /^(.*?)\/src\/pages\/(.*)\.astro$/;
const HOOKS = ['/src/hooks.server.ts', '/src/hooks.server.js'];
const AROUND_PAGE = ['+page.server.ts', '+page.server.js', '+page.ts', '+page.js'];
const LAYOUTS = ['.svelte', '@.svelte', '.server.ts', '.server.js', '.ts', '.js'].map(
  (ending) => `+layout${ending}`,
);

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader> {
  const { nodes, path } = template;
  const script = await codebase.fact(scriptOf, path);
  const tags = nodes.filter((node): node is StartTag => node.type === 'start' && /^[A-Z]/.test(node.name));
  const includes = await includesFor(tags, ({ name }) =>
    componentOf(new Values(codebase), named(script, name)),
  );
  const loops = await loopsIn(codebase, template, script);
  const uses = nodes.flatMap(
    (node) => (node.type === 'code' && SNIPPET.exec(node.code)?.slice(1).join(' ')) || [],
  );
  // A snippet that its own file renders is a macro. Any other fills a component's slot.
  const isMacro = (name: string): boolean =>
    name !== 'children' && uses.includes(`#snippet ${name}`) && uses.includes(`@render ${name}`);

  const snippetAt = ({ code }: CodeNode): Directive | undefined => {
    const [, keyword, name] = SNIPPET.exec(code) ?? [];
    if (!name) return undefined;
    const list = tokenize(code).find(({ kind }) => kind === 'group')?.children ?? [];
    if (keyword === '@render')
      return isMacro(name)
        ? { kind: 'include', file: path, part: name, arguments: argumentsIn(list) }
        : { kind: 'block', name: name === 'children' ? DEFAULT_BLOCK : name };
    const parameters = isMacro(name)
      ? split(list).map(([first]) => ({ name: first?.text ?? '' }))
      : undefined;
    return name === 'children' ? undefined : { kind: 'block', name, hasContent: true, parameters };
  };
  return (node) => {
    if (node.type === 'code') return loops.get(node) ?? snippetAt(node);
    const slot = asWords(writtenValue(node, node.name === 'slot' ? 'name' : 'slot'));
    return includes.get(node) ?? (slot || node.name === 'slot' ? { kind: 'block', name: slot } : undefined);
  };
}

async function views(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const views: View[] = [];
  for (const [app, pages] of await pagesByApp(codebase, SVELTE_PAGE)) {
    const base = await configuredBase(codebase, app, 'svelte', /^base$/);
    for (const page of pages) {
      const own = AROUND_PAGE.flatMap((name) => files.beside(page.file, name) ?? []);
      page.base = base;
      page.around = [...own, ...(await filesAbove(codebase, page.file, app, LAYOUTS))];
    }
    const middleware = HOOKS.map((name) => app + name).find((path) => files.has(path));
    views.push(...(await fileViews(codebase, pages, { middleware })));
  }
  for (const [app, pages] of await pagesByApp(codebase, ASTRO_PAGE)) {
    const base = await configuredBase(codebase, app, 'astro', /^base$/);
    for (const page of pages) page.base = base;
    views.push(...(await fileViews(codebase, pages)));
  }
  return views;
}
