// Blade's includes, layouts, components and slots.

import { readArguments, split, stringOf } from '../../read/templates/code/arguments.js';
import { tokenize, type Token } from '../../read/templates/code/tokens.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { Props } from '../../read/templates/elements/props.js';
import type { StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { literalIn } from '../classes/expressions.js';
import type { Codebase, Template } from '../codebase.js';
import type { FileList } from '../file-list.js';
import {
  argumentsIn,
  DEFAULT_BLOCK,
  REPLACED_BLOCK,
  type Directive,
  type DirectiveReader,
} from '../project-reader.js';
import { componentClass, findBladeView, viewOfComponent } from './templates.js';

const END = /^@(?:end(?:section|component(?:First)?|slot)|stop|show|append|overwrite)$/;
const COMPONENT_TAG = /^(?:x[-:](?!slot\b)|livewire:)(.+)/;
const LIVEWIRE_CALL = /^@livewire\s*\(\s*['"]([^'"]+)/;
/** The variables that a component prints its named slots by, as a rule. */
const USUAL_SLOT = /^\$(?:form|content|body|fields|footer|actions|buttons)$/;

interface Component {
  file: string;
  /** The values of the props that a caller leaves out. */
  defaults: [string, string][];
}

export async function directives(
  codebase: Codebase,
  template: Template,
): Promise<DirectiveReader | undefined> {
  if (template.syntax !== 'blade') return undefined;
  const files = await codebase.files();
  const components = new Map<string, Component | undefined>();
  for (const name of template.nodes.map(componentNameOf))
    if (name && !components.has(name))
      components.set(name, await findComponent(codebase, name, template.path));

  return (node) => {
    const component = components.get(componentNameOf(node) ?? '');
    if (!component) return node.type === 'code' ? statement(node.code, files, template.path) : slot(node);
    const given = node.type === 'start' ? propsOf(node) : new Props();
    for (const [name, value] of component.defaults) if (!given.has(name)) given.set(name, value);
    return { kind: 'include', file: component.file, arguments: given };
  };
}

function componentNameOf(node: TemplateNode): string | undefined {
  if (node.type === 'start') return COMPONENT_TAG.test(node.name) ? node.name : undefined;
  const called = node.type === 'code' ? LIVEWIRE_CALL.exec(node.code)?.[1] : undefined;
  return called && `livewire:${called}`;
}

async function findComponent(codebase: Codebase, tag: string, from: string): Promise<Component | undefined> {
  const files = await codebase.files();
  const name = COMPONENT_TAG.exec(tag)?.[1] ?? '';
  const [classes, views] = tag.startsWith('x') ? ['Components', 'components'] : ['Livewire', 'livewire'];
  const declared = await componentClass(codebase, classes, name, from);
  const view = name.replace(/^(?:.*::)?/, `$&${views}.`);
  const candidates = [
    view,
    `${view}.index`,
    `${view}.${name.split('.').at(-1)}`,
    ...(name.includes('::') ? [name] : []),
  ];
  const file =
    (declared && (await viewOfComponent(codebase, declared))) ??
    candidates.map((each) => findBladeView(files, each, from)).find(Boolean);
  if (!file) return undefined;

  const parameters = declared?.methods.find((method) => method.name === '__construct')?.parameters ?? [];
  const props = (await codebase.template(file)).nodes.find(
    (node) => node.type === 'code' && node.code.startsWith('@props'),
  );
  const listed = props?.type === 'code' ? readArguments(tokenize(props.code)[1]?.children ?? []).named : [];
  const values = [
    ...parameters.map((each) => [each.name, literalIn(each.value)]),
    ...[...listed].map(([key, value]) => [key, stringOf(value)]),
  ];
  // Only a type matters: other defaults would be spread on the control as if the caller had given them.
  return {
    file,
    defaults: values.filter((entry): entry is [string, string] => entry[0] === 'type' && Boolean(entry[1])),
  };
}

function slot(tag: StartTag): Directive | undefined {
  if (!/^x-slot\b/.test(tag.name)) return undefined;
  return { kind: 'block', name: tag.name.split(':')[1] ?? propsOf(tag).literal('name') };
}

function statement(code: string, files: FileList, from: string): Directive | undefined {
  if (END.test(code)) return { kind: 'end' };
  if (code === '$slot') return { kind: 'block', name: DEFAULT_BLOCK };
  if (USUAL_SLOT.test(code) && from.includes('/components/')) return { kind: 'block', name: code.slice(1) };
  if (!code.startsWith('@')) return undefined;
  const [{ text: keyword }, list] = tokenize(code);
  const given = split(list?.children ?? []).slice(/^@include(?:When|Unless)$/.test(keyword) ? 1 : 0);
  const name = stringOf(given[0]);
  const file = (): string | undefined =>
    (given[0] ?? [])
      .flatMap((token): Token[] => [token, ...token.children])
      .flatMap(({ kind, text }) => (kind === 'string' && findBladeView(files, text, from)) || [])[0];

  if (keyword === '@parent') return { kind: 'block', name: REPLACED_BLOCK };
  if (keyword === '@yield' && name) return { kind: 'block', name };
  if (/^@(?:section|slot)$/.test(keyword) && given.length === 1)
    return { kind: 'block', name: name ?? keyword, hasContent: true };
  const hasContent = /^@component(?:First)?$/.test(keyword);
  const found = hasContent || /^@(?:extends|include\w*|each)$/.test(keyword) ? file() : undefined;
  if (!found) return hasContent ? { kind: 'block', name: keyword, hasContent } : undefined;
  return keyword === '@extends'
    ? { kind: 'layout', file: found }
    : { kind: 'include', file: found, arguments: argumentsIn(given[1] ?? []), hasContent };
}
