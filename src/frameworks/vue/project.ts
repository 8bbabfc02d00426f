// Vue's single-file components, and the pages of Nuxt.

import { writtenValue, type StartTag } from '../../read/templates/nodes.js';
import { asWords } from '../../read/templates/text.js';
import type { Codebase, Template, View } from '../codebase.js';
import { includesFor, SCRIPT_READER } from '../javascript/components.js';
import { loopsIn } from '../javascript/loops.js';
import { tableViews } from '../javascript/route-tables.js';
import { scriptOf } from '../javascript/scripts.js';
import { DEFAULT_BLOCK, type Block, type DirectiveReader, type ProjectReader } from '../project-reader.js';
import { vueComponent } from './components.js';
import { pageViews } from './page-routes.js';

export const reader: ProjectReader = { directives, views, ...SCRIPT_READER };

/** HTML's elements, which a component of the same name does not replace. */
const NATIVE =
  /^(?:.|h\d|[uod]l|li|t[dhr]|div|span|form|input|select|option|textarea|button|label|img|table|header|footer|nav|main|aside|section|dialog|menu|search|template|slot|link|code|time|title|summary|details|progress|component)$/;

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader> {
  const script = await codebase.fact(scriptOf, template.path);
  const tags = template.nodes.filter(
    (node): node is StartTag => node.type === 'start' && !NATIVE.test(node.name),
  );
  const includes = await includesFor(tags, ({ name }) => vueComponent(codebase, script, name));
  const loops = await loopsIn(codebase, template, script);
  return (node) =>
    node.type === 'start' ? (loops.get(node) ?? includes.get(node) ?? blockOf(node)) : undefined;
}

function blockOf(tag: StartTag): Block | undefined {
  if (tag.name === 'slot')
    return { kind: 'block', name: asWords(writtenValue(tag, 'name')).replace(/^default$/, DEFAULT_BLOCK) };
  if (tag.name !== 'template') return undefined;
  const directive = tag.attributes.find(({ name }) => /^(?:#|v-slot:)/.test(name));
  const name = directive?.name.replace(/^(?:#|v-slot:)/, '') ?? asWords(writtenValue(tag, 'slot'));
  return name && name !== 'default' ? { kind: 'block', name } : undefined;
}

async function views(codebase: Codebase): Promise<View[]> {
  return [...(await codebase.fact(tableViews)), ...(await pageViews(codebase))];
}
