import type { Text } from '../text.js';
import { printedBy } from '../code/printed.js';
import { isOperator, tokenize, type Token } from '../code/tokens.js';
import type { Helper } from '../framework.js';
import type { Hole } from '../holes/hole.js';
import type { TemplateNode } from '../nodes.js';
import { Call, type CallContext } from '../code/call.js';

const DEFINITION = new Set(['def', 'function', 'macro', 'define', 'new']);
const CONDITION = /^@?(?:if|unless|while|for)\b/;

/** Collects a template's nodes, and works out those that its holes print. */
export class Printer {
  readonly nodes: TemplateNode[] = [];
  /** For each open block, the element that its end closes, or ''. */
  private readonly blocks: string[] = [];
  private readonly builders = new Map<string, Text>();

  constructor(
    private readonly source: string,
    private readonly helpers: readonly Helper[],
  ) {}

  print({ role, code, codeStart, start, end }: Hole): void {
    if (role === 'comment') return;
    this.nodes.push({ type: 'code', role, code, start, end });
    const closed = role === 'close' ? this.blocks.pop() : undefined;
    if (closed) this.nodes.push({ type: 'end', name: closed, start, end });

    if (code === 'end' || code === 'else') return;

    const tokens = tokenize(code, codeStart);
    const first = this.nodes.length;
    const { source, builders } = this;
    const opensBlock = role === 'open' && !CONDITION.test(code);
    const around = { source, tokens, builders, prints: role === 'output', opensBlock };
    const isHelped = this.helpers.length > 0 && this.printCalls(tokens, around);
    if (role === 'open') this.blocks.push(opensBlock ? leftOpen(this.nodes.slice(first)) : '');
    if (isHelped || (role !== 'output' && role !== 'statement')) return;
    this.nodes.push(...printedBy(tokens, role === 'output', { start, end }));
  }

  /** Returns whether a helper knew any of the calls. */
  private printCalls(tokens: Token[], around: CallContext): boolean {
    let isHelped = false;
    tokens.forEach((token, index) => {
      if (token.kind === 'group' && this.printCalls(token.children, around)) isHelped = true;
      const isDefined = DEFINITION.has(tokens[index - 1]?.text) || isOperator(tokens[index + 1], '=');
      if (token.kind !== 'name' || isDefined) return;
      const call = new Call(tokens, index, around);
      for (const helper of this.helpers) {
        const printed = helper(call);
        if (!printed) continue;
        isHelped = true;
        return void this.nodes.push(...printed);
      }
    });
    return isHelped;
  }
}

/** The name of the element that these nodes start and do not end, or ''. */
function leftOpen(nodes: TemplateNode[]): string {
  const open = nodes.find(
    (node, index) => node.type === 'start' && !node.selfClosing && nodes[index + 1]?.type !== 'text',
  );
  return open?.type === 'start' ? open.name : '';
}
