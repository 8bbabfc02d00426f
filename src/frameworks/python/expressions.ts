// Python's expressions as plain data, with no more detail than reading declarations needs.

import type { Span } from '../../page/tree.js';
import type { SyntaxNode } from '../codebase.js';
import { syntaxSpan } from '../conventions/definitions.js';
import type { PyScope } from './scope.js';

export interface PyExpression extends Span {
  /** A `sum` joins strings or lists. A `choice` is one of its items. */
  kind: 'name' | 'string' | 'number' | 'call' | 'list' | 'dict' | 'sum' | 'choice' | 'other';
  /** A literal's content, or the path of a name or a callee. `a["b"].c` is `a.b.c`, and `a[b]` is `a.*`. */
  text: string;
  /** Positional arguments, or the members of a list. */
  items: PyExpression[];
  /** Keyword arguments, or the entries of a dict. */
  named: Map<string, PyExpression>;
  /** The call that a path starts with: `f(x)` in `f(x).y`. */
  head?: PyExpression;
  scope: PyScope;
}

/** Deeper code declares nothing, and must not overflow the stack. */
const MAX_DEPTH = 40;
const KINDS: Record<string, PyExpression['kind']> = {
  list: 'list',
  tuple: 'list',
  set: 'list',
  expression_list: 'list',
  pattern_list: 'list',
  tuple_pattern: 'list',
  concatenated_string: 'sum',
  conditional_expression: 'choice',
  boolean_operator: 'choice',
};
const TRANSPARENT = /^(?:parenthesized_expression|await|interpolation|decorator)$/;

export function pyExpressionOf(node: SyntaxNode, scope: PyScope, depth = 0): PyExpression {
  const { type } = node;
  const blank: PyExpression = {
    ...syntaxSpan(scope.file, node),
    kind: 'other',
    text: '',
    items: [],
    named: new Map(),
    scope,
  };
  if (/^(?:identifier|true|false|none)$/.test(type)) return { ...blank, kind: 'name', text: node.text };
  if (/^(?:integer|float|unary_operator)$/.test(type))
    return { ...blank, kind: 'number', text: node.text.replaceAll('_', '') };
  const children = depth < MAX_DEPTH ? node.namedChildren.filter((child) => !child.isExtra) : [];
  const read = (child: SyntaxNode): PyExpression => pyExpressionOf(child, scope, depth + 1);
  if (children.length === 0)
    return { ...blank, kind: type === 'dictionary' ? 'dict' : (KINDS[type] ?? 'other') };
  if (TRANSPARENT.test(type)) return read(children[0]);
  switch (type) {
    case 'string': {
      const isRaw = /r/i.test(children[0].text);
      const literal = (text: string): PyExpression => ({
        ...blank,
        kind: 'string',
        text: isRaw ? text : text.replace(/\\(['"\\])/g, '$1'),
      });
      const items = children
        .slice(1, -1)
        .map((part) => (part.type === 'interpolation' ? read(part) : literal(part.text)));
      return items.some(({ kind }) => kind !== 'string')
        ? { ...blank, kind: 'sum', items }
        : (items[0] ?? literal(''));
    }
    case 'attribute':
    case 'subscript': {
      const [owner, key] = children.map(read);
      const member = key && (type === 'attribute' || key.kind === 'string') ? key.text : '*';
      const head = owner.kind === 'name' ? owner.head : owner;
      return { ...blank, kind: 'name', text: `${owner.kind === 'name' ? owner.text : '()'}.${member}`, head };
    }
    case 'call': {
      const callee = read(children[0]);
      const [text, head] = callee.kind === 'name' ? [callee.text, callee.head] : ['()', callee];
      return withArguments({ ...blank, kind: 'call', text, head }, children[1]?.namedChildren ?? [], read);
    }
    case 'dictionary':
      return withArguments({ ...blank, kind: 'dict' }, children, read);
    default: {
      const isSum = type === 'list_splat' || (type === 'binary_operator' && node.child(1)?.type === '+');
      return {
        ...blank,
        kind: isSum ? 'sum' : (KINDS[type] ?? 'other'),
        text: type,
        items: children.map(read),
      };
    }
  }
}

function withArguments(
  owner: PyExpression,
  nodes: SyntaxNode[],
  read: (node: SyntaxNode) => PyExpression,
): PyExpression {
  for (const node of nodes.filter(({ isExtra }) => !isExtra)) {
    const isNamed = node.type === 'keyword_argument' || node.type === 'pair';
    const [key, value] = isNamed ? [node.firstNamedChild, node.childForFieldName('value')] : [];
    if (key && value) owner.named.set(read(key).text, read(value));
    else owner.items.push(read(node));
  }
  return owner;
}

/** An expression and all that it holds, outermost first. */
export function pyExpressionsIn(expression: PyExpression): PyExpression[] {
  const { head, items, named } = expression;
  return [expression, ...[...(head ? [head] : []), ...items, ...named.values()].flatMap(pyExpressionsIn)];
}

/** `CharField`, of `forms.CharField`. */
export function lastName({ text }: { text: string }): string {
  return text.slice(text.lastIndexOf('.') + 1);
}

/** A call's argument, which may be given by name or at a position. */
export function argumentOf(
  { named, items }: PyExpression,
  name: string,
  position?: number,
): PyExpression | undefined {
  const value = named.get(name) ?? (position === undefined ? undefined : items[position]);
  return value?.text === 'None' || value?.text.endsWith('_splat') ? undefined : value;
}

/** What a call is made on: `app` in `app.route(…)`. */
export function calledOn(call: PyExpression): PyExpression {
  return asName(call, call.text.split('.').slice(0, -1).join('.'));
}

/** A name that is looked up where a call stands. */
export function asName(call: PyExpression, text: string): PyExpression {
  return { ...call, kind: 'name', text, items: [], named: new Map() };
}
