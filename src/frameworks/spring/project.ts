// Gives the fields of a Spring form what its bound model says of them.

import { propsOf } from '../../read/templates/elements/attributes.js';
import { writtenValue, type TemplateNode } from '../../read/templates/nodes.js';
import { outlineOf, type TemplateForm } from '../../read/templates/outline.js';
import { asWords } from '../../read/templates/text.js';
import { capitalised } from '../../text/words.js';
import { endpointsBeside, endpointsNamedBy } from '../classes/endpoints.js';
import { classNamed } from '../classes/lookup.js';
import { propertyAt, propertyDefinition, type Property } from '../classes/properties.js';
import type { Codebase, CodeName } from '../codebase.js';
import type { Page, ProjectReader } from '../project-reader.js';
import { springHandlers, views } from './handlers.js';
import { directives } from './includes.js';

export const reader: ProjectReader = { directives, views, complete };

const MODEL_ATTRIBUTE = /^(?:th:object|data-th-object|modelattribute|commandname)$/i;

async function complete(codebase: Codebase, page: Page): Promise<Page[]> {
  const nodes = withBoundNames(page.nodes);
  for (const form of outlineOf(nodes, page.template.components).forms) {
    let best: (Property | undefined)[] = [];
    for (const { name, file = page.template.path } of form.fields.length > 0
      ? await modelsOf(codebase, page, form)
      : []) {
      const model = await classNamed(codebase, name, file);
      const properties = await Promise.all(
        form.fields.map((field) => propertyAt(codebase, model, field.name)),
      );
      if (properties.filter(Boolean).length > best.filter(Boolean).length) best = properties;
    }
    for (const [position, { index, tag }] of form.fields.entries()) {
      const property = best[position];
      if (property) nodes[index] = { ...tag, definition: await propertyDefinition(codebase, property) };
    }
  }
  return [{ ...page, nodes }];
}

/** Inside `<spring:bind path="user.email">`, `${status.expression}` is the path after the model's name. */
function withBoundNames(nodes: readonly TemplateNode[]): TemplateNode[] {
  let path = '';
  return nodes.map((node) => {
    if (node.type !== 'start') return node;
    if (node.name.endsWith(':bind'))
      path = propsOf(node)
        .literal('path')
        .replace(/^\w+\./, '');
    const isBound = path && asWords(writtenValue(node, 'name')).trim() === 'status.expression';
    return isBound ? { ...node, props: propsOf(node).set('name', path) } : node;
  });
}

/** The classes that a form may be bound to. The one that is validated, where it is sent, comes first. */
async function modelsOf(codebase: Codebase, page: Page, form: TemplateForm): Promise<CodeName[]> {
  const handlers = await codebase.fact(springHandlers);
  const variable = variableOf(page.nodes.slice(0, form.fields[0].index));
  const named = await endpointsNamedBy(codebase, page, form, handlers);
  const isQuery = /^get$/i.test(form.props.literal('method'));
  const takers =
    named.length > 0
      ? named.filter(({ takes }) => takes || isQuery)
      : isQuery
        ? []
        : await endpointsBeside(codebase, page, handlers);
  const bound = takers.flatMap((handler) => handler.bound);
  if (!variable) return bound;
  const given = [...takers, ...(await codebase.viewsOf(page.template.path))].flatMap(
    ({ models }) => models?.[variable] ?? [],
  );
  return [...given, ...bound, { name: capitalised(variable), file: handlers[0]?.bound[0]?.file }];
}

/** The model attribute that the last of these tags to name one names. */
function variableOf(nodes: TemplateNode[]): string | undefined {
  const from = nodes.findLastIndex((node) => node.type === 'end' && /form$/.test(node.name));
  const attributes = nodes.slice(from + 1).flatMap((node) => (node.type === 'start' ? node.attributes : []));
  return /\w+/.exec(asWords(attributes.findLast(({ name }) => MODEL_ATTRIBUTE.test(name))?.value))?.[0];
}
