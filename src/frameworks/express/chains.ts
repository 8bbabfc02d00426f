// The rules that express-validator's chains and the schemas of a handler give the fields of the forms that are sent to them.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { outlineOf } from '../../read/templates/outline.js';
import { isLiteral, type Text } from '../../read/templates/text.js';
import type { Codebase } from '../codebase.js';
import { withDefinitions } from '../conventions/definitions.js';
import { Schemas, shapeDefinition } from '../javascript/schemas.js';
import { findAll, isCall, nameOf } from '../javascript/scripts.js';
import { argumentsOf, at, receiverOf, Values, type JsValue } from '../javascript/values.js';
import type { Page } from '../project-reader.js';
import { expressHandlers } from './routes.js';

const SCHEMA_CHECK = /^(?:validate|(?:safeP|p)arse)(?:A?[sS]ync)?$/;
const CHAIN_START = /^(?:body|check|checkBody|assert)$/;

export async function withChains(codebase: Codebase, page: Page): Promise<Page[]> {
  const { forms } = outlineOf(page.nodes, page.template.components);
  const chains = forms.length > 0 ? await codebase.fact(chainsByRoute) : undefined;
  if (!chains?.size) return [page];
  let { nodes } = page;
  for (const { props, fields } of forms) {
    const action = shapeOf(props.first('action'));
    const routes = chains.has(action)
      ? [action]
      : (await codebase.viewsOf(page.template.path)).flatMap((view) => view.routes.map(shapeOf));
    nodes = withDefinitions(
      nodes,
      fields,
      routes.flatMap((route) => chains.get(route) ?? []),
    );
  }
  return [{ ...page, nodes }];
}

/** A path without its query and its last slash, in which all parameters and computed parts look alike. */
function shapeOf(path: Text): string {
  const written = isLiteral(path)
    ? path
    : path.map((part) => (typeof part === 'string' ? part : ':')).join('');
  return written.replace(/\?.*|(?<=.)\/$/g, '').replace(/:\w*/g, ':');
}

async function chainsByRoute(codebase: Codebase): Promise<Map<string, FieldDefinition[]>> {
  const chains = new Map<string, FieldDefinition[]>();
  for (const { routes, steps } of (await codebase.fact(expressHandlers)).filter(
    ({ method }) => method !== 'get',
  )) {
    const values = new Values(codebase);
    const definitions = new Map<string, FieldDefinition>();
    for (const step of steps) {
      for (const schema of schemasIn(step))
        for (const definition of await new Schemas(values).definitions(schema))
          definitions.set(definition.name, definition);
      for (const node of findAll(step.node, isCall, (each) => !startOf(at(step, each)))) {
        const start = startOf(at(step, node));
        const name = start && (await values.text(argumentsOf(start)[0]));
        if (!name) continue;
        const own = shapeDefinition(name, await new Schemas(values).rules(at(step, node)));
        definitions.set(name, { ...own, rules: [...(definitions.get(name)?.rules ?? []), ...own.rules] });
      }
    }
    for (const route of definitions.size > 0 ? routes : [])
      chains.set(shapeOf(route), [...definitions.values()]);
  }
  return chains;
}

/** `schema.validate(req.body)` in a step's code, and the step `validate(schema)`. */
function schemasIn(step: JsValue): JsValue[] {
  return findAll(step.node, isCall).flatMap((node) => {
    const call = at(step, node);
    const [first] = argumentsOf(call);
    if (SCHEMA_CHECK.test(nameOf(node)) && nameOf(first?.node) === 'body') return receiverOf(call) ?? [];
    return first && /schema$/i.test(nameOf(first.node)) ? first : [];
  });
}

function startOf(call: JsValue | undefined): JsValue | undefined {
  if (!call || !isCall(call.node)) return undefined;
  return CHAIN_START.test(nameOf(call.node)) ? call : startOf(receiverOf(call));
}
