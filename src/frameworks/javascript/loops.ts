// Loops over a list that the source spells out, whose fields or options are therefore known.

import type { Class } from '@babel/types';
import { textOfCode } from '../../read/templates/code/hints.js';
import { Props } from '../../read/templates/elements/props.js';
import { writtenValue, type CodeNode, type StartTag } from '../../read/templates/nodes.js';
import { asWords } from '../../read/templates/text.js';
import type { Codebase, Template } from '../codebase.js';
import type { Loop } from '../project-reader.js';
import { codeOf, expressionIn, type Script } from './scripts.js';
import { Values, type JsValue } from './values.js';

const MAX_ITEMS = 60;
const MAY_HAVE_FIELDS = /<[\w.-]*(?:input|field|select|option|checkbox|radio|textarea)/i;
/** Svelte's loop, which is also what the JSX reader makes of `map`. */
const EACH = /^#each\s+(?<list>\S.*?)\s+as\s+(?<item>\{|\w+)/s;
const V_FOR = /^\(?\s*(?<item>\{|\w+).*?\s(?:in|of)\s(?<list>.*)/s;
/** Angular's `@for (row of rows; track row)` and `*ngFor="let row of rows"`. */
const ANGULAR_FOR = /^(?:@?for\s*\(|\s*let\s)\s*(?<item>\w+)\s+of\s(?<list>[^;]*)/;

/** `owner` is the class whose members an Angular template names. */
export async function loopsIn(
  codebase: Codebase,
  { nodes, source }: Template,
  script: Script,
  owner?: Class,
): Promise<Map<CodeNode | StartTag, Loop>> {
  const loops = new Map<CodeNode | StartTag, Loop>();
  for (const node of MAY_HAVE_FIELDS.test(source) ? nodes : []) {
    if (node.type !== 'code' && node.type !== 'start') continue;
    const head = headOf(node, owner !== undefined);
    if (!head) continue;
    const code = owner && !head.list.trim().startsWith('[') ? `this.${head.list}` : head.list;
    const list = expressionIn(script, code, owner?.body.start ?? node.start);
    const values = new Values(codebase);
    const listed = await values.items(list && { script, node: list });
    if (listed.length === 0 || listed.length > MAX_ITEMS) continue;
    const items = await Promise.all(listed.map((item) => variablesFor(values, item, head.item)));
    if (items.every(({ size }) => size > 0)) loops.set(node, { kind: 'loop', items, hasContent: true });
  }
  return loops;
}

/** A loop's `item` and `list`, as code. */
function headOf(node: CodeNode | StartTag, isAngular: boolean): Record<string, string> | undefined {
  if (node.type === 'code') return (isAngular ? ANGULAR_FOR : EACH).exec(node.code)?.groups;
  return (isAngular ? ANGULAR_FOR : V_FOR).exec(asWords(writtenValue(node, isAngular ? '*ngfor' : 'v-for')))
    ?.groups;
}

/** `variable` is `{` where the loop takes each item apart. */
async function variablesFor(values: Values, item: JsValue, variable: string): Promise<Props> {
  const text = await values.text(item);
  const props = new Props(text === undefined ? [] : [[variable, text]]);
  for (const [key, value] of await values.entries(item)) {
    const name = variable === '{' ? key : `${variable}.${key}`;
    props.set(name, (await values.text(value)) ?? textOfCode(codeOf(value.script, value.node)));
  }
  return props;
}
