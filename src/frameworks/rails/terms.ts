// Ruby's expressions as plain data, with no more detail than reading declarations needs.

import type { Span } from '../../page/tree.js';
import type { SyntaxNode } from '../codebase.js';
import { syntaxSpan } from '../conventions/definitions.js';
import { snakeCase } from '../conventions/names.js';

export interface Term extends Span {
  /** A symbol is a `string`. A variable is a `call` without arguments. A `sequence` holds the statements of a branch. */
  kind:
    'string' | 'number' | 'regex' | 'constant' | 'call' | 'list' | 'hash' | 'range' | 'sequence' | 'other';
  /** A literal's content, a constant's path or a method's name. */
  text: string;
  receiver?: Term;
  /** Positional arguments, the members of a list, or the ends of a range. */
  items: Term[];
  /** Keyword arguments, or the entries of a hash. */
  named: Map<string, Term>;
  /** The statements of its block. */
  body: Term[];
}

/** Deeper code declares nothing, and must not overflow the stack. */
const MAX_DEPTH = 80;
const SEQUENCE =
  /^(?:program|if|unless|elsif|else|then|begin|body_statement|block_body|(?:if|unless)_modifier|ERROR)$/;

export function termOf(file: string, node: SyntaxNode, depth = 0): Term {
  const { type } = node;
  const term = (kind: Term['kind'], text = '', items: Term[] = []): Term => ({
    ...syntaxSpan(file, node),
    kind,
    text,
    items,
    named: new Map(),
    body: [],
  });
  const read = (child: SyntaxNode): Term => termOf(file, child, depth + 1);
  const childrenOf = (parent: SyntaxNode | null | undefined): SyntaxNode[] =>
    parent?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];
  const withArguments = (owner: Term, nodes: SyntaxNode[]): Term => {
    for (const child of nodes) {
      const [key, value] = (child.type === 'pair' ? childrenOf(child) : [child]).map(read);
      if (child.type === 'pair') owner.named.set(key.text, value ?? term('other'));
      else if (key.kind === 'hash' && owner.kind === 'call')
        for (const entry of key.named) owner.named.set(...entry);
      else owner.items.push(key);
    }
    return owner;
  };
  switch (depth < MAX_DEPTH ? type : '') {
    case 'simple_symbol':
    case 'hash_key_symbol':
      return term('string', node.text.replace(/^:/, ''));
    case 'string':
    case 'bare_string':
    case 'bare_symbol':
    case 'delimited_symbol':
    case 'regex': {
      const parts = node.namedChildren;
      // Flags other than `i` change what a pattern takes.
      const isPlain =
        parts.every((part) => part.type !== 'interpolation') &&
        !(type === 'regex' && /x\w*$/.test(node.lastChild?.text ?? ''));
      return isPlain
        ? term(type === 'regex' ? type : 'string', parts.map(({ text }) => text).join(''))
        : term('other');
    }
    case 'integer':
    case 'float':
    case 'unary':
      return term('number', node.text.replaceAll('_', ''));
    case 'constant':
    case 'scope_resolution':
      return term('constant', node.text.replace(/^::/, ''));
    case 'identifier':
    case 'instance_variable':
      return term('call', node.text);
    case 'true':
    case 'false':
    case 'nil':
      return term('other', type);
    case 'array':
    case 'string_array':
    case 'symbol_array':
      return term('list', '', childrenOf(node).map(read));
    case 'hash':
      return withArguments(term('hash'), childrenOf(node));
    case 'range': {
      const ends = ['begin', 'end'].map((side) => node.childForFieldName(side));
      return term(
        'range',
        node.childForFieldName('operator')?.text,
        ends.map((end) => (end ? read(end) : term('other'))),
      );
    }
    case 'parenthesized_statements':
    case 'binary':
      return node.firstNamedChild && (type !== 'binary' || node.child(1)?.type === '||')
        ? read(node.firstNamedChild)
        : term('other');
    case 'call': {
      const [receiver, method, list, block] = ['receiver', 'method', 'arguments', 'block'].map((field) =>
        node.childForFieldName(field),
      );
      const body = block?.childForFieldName('body');
      const call = withArguments(term('call', method?.text), childrenOf(list));
      return {
        ...call,
        receiver: receiver ? read(receiver) : undefined,
        body: body ? statementsIn(read(body)) : [],
      };
    }
    default:
      return depth < MAX_DEPTH && SEQUENCE.test(type)
        ? term('sequence', '', childrenOf(node).map(read))
        : term('other');
  }
}

/** The statements of all branches, in their order. */
export function statementsIn(term: Term): Term[] {
  return term.kind === 'sequence' ? term.items.flatMap(statementsIn) : [term];
}

/** The strings and symbols among these, and in their lists. */
export function stringsIn(...terms: (Term | undefined)[]): string[] {
  return terms.flatMap((term) =>
    term?.kind === 'string' ? [term.text] : term?.kind === 'list' ? stringsIn(...term.items) : [],
  );
}

/** A call's option, where it is a string or a symbol. */
export function optionOf({ named }: Term, name: string): string | undefined {
  return stringsIn(named.get(name))[0];
}

/** `Admin::UserGroup` gives `admin/user_group`. */
export function underscored(constant: string): string {
  return snakeCase(constant.replaceAll('::', '/'));
}

/** `admin` for `admin/user`, and '' for `user`. */
export function namespaceOf(path: string): string {
  return path.replace(/\/?[^/]*$/, '');
}
