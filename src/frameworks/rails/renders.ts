// `render`, `yield` and `content_for` in templates.

import pluralize from 'pluralize';
import { stringOf, variablePath } from '../../read/templates/code/arguments.js';
import { callIn } from '../../read/templates/code/call.js';
import { textOfTokens } from '../../read/templates/code/hints.js';
import { isGroup, segmentsOf } from '../../read/templates/code/tokens.js';
import { Props } from '../../read/templates/elements/props.js';
import type { CodeNode } from '../../read/templates/nodes.js';
import { fileNameOf } from '../../text/paths.js';
import type { Codebase, Template } from '../codebase.js';
import { argumentsIn, DEFAULT_BLOCK, type Directive, type DirectiveReader } from '../project-reader.js';
import { ownHelpers, printedByHelper } from './own-helpers.js';
import { partialName, templateFinder, templateName, type TemplateFinder } from './templates.js';
import { underscored } from './terms.js';

export async function directives(codebase: Codebase, { path, nodes }: Template): Promise<DirectiveReader> {
  const find = await codebase.fact(templateFinder);
  const isComponent = path.includes('/components/');
  const helpers = await codebase.fact(ownHelpers);
  const helped = new Map<CodeNode, Directive>();
  for (const node of nodes) {
    if (node.type !== 'code' || node.role !== 'output') continue;
    const [callee = '', name = ''] = /^(?:\w+\.)?(\w+)/.exec(node.code) ?? [];
    const helper = helpers.get(name);
    const call = helper && callIn(node.code, new RegExp(`^${callee}$`));
    const printed = helper && call && (await printedByHelper(codebase, call, helper));
    const place = { start: node.start, end: node.end };
    if (printed) helped.set(node, { kind: 'printed', nodes: printed.map((each) => ({ ...each, ...place })) });
  }
  return (node) => {
    if (node.type !== 'code') return undefined;
    if (helped.has(node)) return helped.get(node);
    if (node.code.includes('render')) return rendered(node, path, find);
    const isSlot =
      /^(?:yield|content_for|provide)\b(?!\?)/.test(node.code) || (isComponent && node.code === 'content');
    const name = isSlot ? stringOf(callIn(node.code, /./)?.positional[0]) : undefined;
    return isSlot
      ? { kind: 'block', name: name ?? DEFAULT_BLOCK, hasContent: node.role === 'open' }
      : undefined;
  };
}

function rendered({ code, role }: CodeNode, path: string, find: TemplateFinder): Directive | undefined {
  const call = callIn(code, /^(?:helpers\.)?render$/);
  if (!call) return undefined;
  const { named, positional } = call;
  const folder = templateName(path).replace(/[^/]*$/, '');
  const lookUp = (name: string): string | undefined =>
    name.includes('/')
      ? find(name, path)
      : (find(folder + name, path) ?? find(`application/${name}`, path) ?? find(name, path));
  const given = new Props([...named].map(([key, value]) => [key.toLowerCase(), textOfTokens(value)]));
  const include = (file: string | undefined, values = given): Directive | undefined =>
    file ? { kind: 'include', file, arguments: values, hasContent: role === 'open' } : undefined;

  const whole = stringOf(named.get('template') ?? named.get('file'));
  if (whole) return include(lookUp(whole));
  const first = named.get('partial') ?? positional[0] ?? named.get('layout') ?? [];
  if (/^[A-Z][\w:]*\.new$/.test(first[0]?.text ?? '')) {
    const component = underscored(first[0].text.replace(/\.new$/, ''));
    const file = find(component, path) ?? find(`${component}/${component.split('/').at(-1)}`, path);
    return include(file, argumentsIn(isGroup(first[1], '(') ? first[1].children : []));
  }
  // `render @posts` takes its partial from the records' name.
  const record = pluralize.singular(segmentsOf(variablePath(first) ?? '').at(-1) ?? '');
  const name = stringOf(first) ?? (record && `${pluralize(record)}/${record}`);
  const object = given.get('object');
  if (object) given.set(stringOf(named.get('as')) ?? fileNameOf(name), object);
  return name ? include(lookUp(partialName(name))) : undefined;
}
