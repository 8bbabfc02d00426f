// An app's own helpers and builder methods, followed to the fields and the partials that they print.

import type { TokenRun } from '../../read/templates/code/arguments.js';
import type { Call } from '../../read/templates/code/call.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { helpersOf } from '../../read/templates/framework.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import { Printer } from '../../read/templates/readers/printer.js';
import { isLiteral } from '../../read/templates/text.js';
import type { Codebase, SyntaxNode } from '../codebase.js';
import { isOwn, rails } from './helpers.js';
import { partialName, templateFinder } from './templates.js';

export interface OwnHelper {
  file: string;
  start: number;
  /** From `def` to `end`. */
  source: string;
  isOfBuilder: boolean;
}

/** Cuts out a method by its indent, so that only those which templates call are parsed. */
const METHOD = /^([ \t]*)def (\w+)\b[^]{0,4000}?^\1end\b/gm;
const PRINTS_FIELD = /(?:_field|text_?area|select|check_?box|radio_button)(?:_tag)?[ (]/;
const PRINTS_PARTIAL = /partial|render[ (]+['"]/;
const PLAIN_TEXT = /^(?::(\w+)|["']([\w -]*)["'])$/;
/** Assignments that each repeat the last must not explode. */
const MAX_CODE_LENGTH = 2000;

const NAMED_PARTIAL = /\b(?:partial(?::|\s*=>)|render[ (])\s*['"](\w+\/[\w/]+)['"]/g;
const PARTIAL_OPTION = /\bpartial(?::|\s*=>)\s*['"](\w+\/[\w/]+)['"]/g;

/** A derivation. Those that print a field or a partial, by their names. */
export async function ownHelpers(codebase: Codebase): Promise<Map<string, OwnHelper>> {
  const paths = (await codebase.files()).matching(/\/app\/helpers\/.*\.rb$|\/(?:app|lib)\/.*builder\.rb$/);
  const texts = await Promise.all(paths.map((path) => codebase.text(path)));
  const helpers = new Map<string, OwnHelper>();
  paths.forEach((file, index) => {
    const isOfBuilder = /^\s*class .*<.*FormBuilder/m.test(texts[index]);
    for (const { 0: source, 2: name, index: start } of texts[index].matchAll(METHOD))
      if (isOwn({ method: name }) && (PRINTS_FIELD.test(source) || PRINTS_PARTIAL.test(source)))
        helpers.set(name, { file, start, source, isOfBuilder });
  });
  return helpers;
}

/** A derivation, whose key is a method's source. */
async function methodOf(codebase: Codebase, source: string): Promise<SyntaxNode | undefined> {
  return (await codebase.parse(source, 'rb'))?.descendantsOfType('method')[0];
}

/** The fields and labels of a helper's body, with the call's arguments put in. Undefined unless that names a field. */
export async function printedByHelper(
  codebase: Codebase,
  call: Call,
  helper: OwnHelper,
): Promise<TemplateNode[] | undefined> {
  const mayPrint = helper.isOfBuilder === Boolean(call.receiver) && PRINTS_FIELD.test(helper.source);
  const method = mayPrint ? await codebase.fact(methodOf, helper.source) : undefined;
  if (!method) return undefined;
  const values = valuesFor(method, call);
  const nodes: TemplateNode[] = [];
  const names = new Set<string>();
  for (const step of method.descendantsOfType(['assignment', 'operator_assignment', 'call'])) {
    const [left, right, callee] = ['left', 'right', 'method'].map((field) => step.childForFieldName(field));
    const isKept = step.type === 'operator_assignment' && (values.get(left?.text ?? '') ?? 'nil') !== 'nil';
    if (left && right && !isKept) values.set(left.text, codeOf(right, values));
    if (!callee || !(PRINTS_FIELD.test(`${callee.text} `) || /^label(?:_tag)?$/.test(callee.text))) continue;
    const isOnBuilder = helper.isOfBuilder && !step.childForFieldName('receiver');
    const code = codeOf(step, values).replace(/^@template\./, '');
    const printed = nodesOf(isOnBuilder ? `${call.receiver}.${code}` : code);
    const [tag] = printed;
    if (tag?.type !== 'start') continue;
    if (tag.name === 'label') nodes.push(...printed);
    // Branches may print one field in several ways.
    const name = isLiteral(tag.member) ? tag.member : propsOf(tag).literal('name');
    if (!tag.control || !name || names.has(name)) continue;
    names.add(name);
    const [start, end] = [helper.start + step.startIndex, helper.start + step.endIndex];
    nodes.push({ ...tag, renderedBy: [{ file: helper.file, start, end }] });
  }
  return names.size > 0 ? nodes : undefined;
}

function nodesOf(code: string): TemplateNode[] {
  const printer = new Printer(code, helpersOf([rails], 'erb'));
  printer.print({ role: 'output', code, codeStart: 0, start: 0, end: code.length });
  return printer.nodes.slice(1);
}

/** The code that each parameter stands for. */
function valuesFor(method: SyntaxNode, call: Call): Map<string, string> {
  const { positional, named, receiver } = call;
  const written = (value: TokenRun | undefined): string | undefined =>
    value?.length ? call.codeOf(value) : undefined;
  const options = `{ ${[...named].map(([key, value]) => `${key}: ${written(value) ?? key}`).join(', ')} }`;
  const values = new Map([['self', receiver]]);
  method.childForFieldName('parameters')?.namedChildren.forEach((parameter, position) => {
    const name = (parameter.childForFieldName('name') ?? parameter).text;
    const fallback = parameter.childForFieldName('value')?.text;
    const given = parameter.type === 'keyword_parameter' ? named.get(name) : positional[position];
    const takesOptions = fallback === '{}' || parameter.type === 'hash_splat_parameter';
    values.set(name, takesOptions ? options : (written(given) ?? fallback ?? name));
  });
  return values;
}

function codeOf(node: SyntaxNode, values: Map<string, string>): string {
  const { type, text, firstNamedChild: first } = node;
  const isCallee = node.parent?.childForFieldName('method')?.id === node.id;
  if (type === 'identifier' || type === 'self') return (!isCallee && values.get(text)) || text;
  if (first && (type === 'hash_splat_argument' || (type === 'call' && /\.to_s(?:ym)?$/.test(text))))
    return codeOf(first, values);
  const plain = first && type === 'interpolation' ? PLAIN_TEXT.exec(codeOf(first, values)) : null;
  if (plain) return plain[1] ?? plain[2];
  let [code, done] = ['', 0];
  for (const child of node.namedChildren) {
    code += text.slice(done, child.startIndex - node.startIndex) + codeOf(child, values);
    done = child.endIndex - node.startIndex;
  }
  return code.length > MAX_CODE_LENGTH ? text : code + text.slice(done);
}

/**
 * A derivation, whose key is a page's template: the partials that it shows without rendering them itself,
 * through a helper or from a list such as one of tabs.
 */
export async function partialsByName(codebase: Codebase, page: string): Promise<string[]> {
  const [find, helpers] = [await codebase.fact(templateFinder), await codebase.fact(ownHelpers)];
  const code = (await codebase.template(page)).nodes
    .flatMap((node) => (node.type === 'code' ? node.code : []))
    .join('\n');
  const called = [...new Set(code.match(/\w+/g))].map((word) => helpers.get(word)?.source ?? '').join('');
  const names = [...code.matchAll(PARTIAL_OPTION), ...called.matchAll(NAMED_PARTIAL)].map(([, name]) => name);
  return [...new Set(names)].flatMap((name) => find(partialName(name), page) ?? []);
}
