// React's components, which are functions and classes in any script.

import type { CodeNode, StartTag } from '../../read/templates/nodes.js';
import type { Codebase, Template, View } from '../codebase.js';
import { componentOf, includesFor, named, SCRIPT_READER } from '../javascript/components.js';
import { loopsIn } from '../javascript/loops.js';
import { routesIn, tableViews } from '../javascript/route-tables.js';
import { codeOf, findAll, holds, nameOf, scriptOf, type Script } from '../javascript/scripts.js';
import { spanOfValue, Values, type JsValue } from '../javascript/values.js';
import {
  DEFAULT_BLOCK,
  type Directive,
  type DirectiveReader,
  type Include,
  type ProjectReader,
} from '../project-reader.js';
import { nextViews } from './next-routes.js';
import { remixViews } from './remix-routes.js';
import { tanStackViews } from './tanstack-routes.js';

export const reader: ProjectReader = { directives, views, ...SCRIPT_READER };

const CHILDREN = /(?<![\w.])(?:(?:this\.)?props\.)?children\b(?!\.)/;
/** `{fields}`, `{open && renderAddress()}` and `{this.renderAddress()}`. */
const LOCAL_MARKUP = /(?:^|&&\s*)((?:this\.)?\w+)(?:\(.*\))?$/s;

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader | undefined> {
  if (!template.program) return undefined;
  const script = await codebase.fact(scriptOf, template.path);
  // A route's element is a page of its own, and no part of the component that lists the routes.
  const routes = routesIn(script);
  const tags = template.nodes.filter(
    (node): node is StartTag =>
      node.type === 'start' &&
      /^[A-Z]|\./.test(node.name) &&
      !routes.some((route) => holds(route, node.start)),
  );
  const includes = await includesFor(tags, ({ name, start }) =>
    componentOf(new Values(codebase), named(script, name, start)),
  );
  const found = new Map<CodeNode | StartTag, Directive>([
    ...includes,
    ...(await loopsIn(codebase, template, script)),
    ...(await localMarkupIn(codebase, template, script)),
  ]);
  return (node) =>
    node.type === 'code' && node.role === 'output' && CHILDREN.test(node.code)
      ? { kind: 'block', name: DEFAULT_BLOCK }
      : found.get(node);
}

/** Markup that a form takes from a variable or a function of its own file. */
async function localMarkupIn(
  codebase: Codebase,
  { nodes }: Template,
  script: Script,
): Promise<Map<CodeNode, Include>> {
  const includes = new Map<CodeNode, Include>();
  let openForms = 0;
  for (const node of nodes) {
    if (node.type === 'start' && !node.selfClosing && /form$/i.test(node.name)) openForms++;
    if (node.type === 'end' && /form$/i.test(node.name)) openForms--;
    const name = node.type === 'code' && openForms > 0 && LOCAL_MARKUP.exec(node.code)?.[1];
    if (!name) continue;
    const value =
      assignedMarkup(script, name, node.start) ??
      (await new Values(codebase).resolve(named(script, name, node.start)));
    const { file, start, end } = spanOfValue(value);
    if (
      file === script.path &&
      !holds(value.node, node.start) &&
      /<[A-Za-z]/.test(codeOf(script, value.node))
    )
      includes.set(node, { kind: 'include', file, part: { start, end } });
  }
  return includes;
}

/** Of the markup that branches give to a `let`, the longest is likeliest to have the fields. */
function assignedMarkup(script: Script, name: string, position: number): JsValue | undefined {
  const component = script.program.body.find((statement) => holds(statement, position));
  if (!component || !codeOf(script, component).includes(`let ${name}`)) return undefined;
  const [node] = findAll(component, (each) => each.type === 'AssignmentExpression')
    .filter(({ left, right }) => nameOf(left) === name && right.type.startsWith('JSX'))
    .map(({ right }) => right)
    .sort((a, b) => codeOf(script, b).length - codeOf(script, a).length);
  return node && { script, node };
}

async function views(codebase: Codebase): Promise<View[]> {
  return (
    await Promise.all([tableViews, nextViews, remixViews, tanStackViews].map((read) => codebase.fact(read)))
  ).flat();
}
