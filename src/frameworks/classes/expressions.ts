// The expressions of PHP, Java and C# in one plain shape, so that one reading serves all three.

import type { Span } from '../../page/tree.js';
import type { SyntaxNode } from '../codebase.js';
import { syntaxSpan } from '../conventions/definitions.js';

/**
 * `text` is a literal's value, or the name of a variable, member, method, class or assigned variable. An annotation
 * is a `new`. A variable keeps its `$`, and `X::class`, `X.class` and `typeof(X)` are the name `X`.
 */
export interface Expression {
  kind:
    | 'literal'
    | 'name'
    | 'member'
    | 'call'
    | 'new'
    | 'list'
    | 'sum'
    | 'function'
    | 'assign'
    | 'return'
    | 'other';
  text: string;
  /** What a member or a method belongs to, or the declared type of an assigned variable. */
  target?: Expression;
  /** Arguments, entries, operands or statements. */
  items: Expression[];
  /** What chooses between the branches of a condition. */
  test?: Expression;
  /** Its name as an argument or as an entry. */
  key?: string;
  source: Span;
}

/** Deeper code is left out, so that recursion over expressions is safe. */
const MAX_DEPTH = 300;
/** Type arguments, and the marks of an array and of what may be null: `List<T>`, `Tag[]`, `?User`, `User|null`. */
export const TYPE_MARKS = /<.*|\[\]|\?|\|null|null\|/gs;

// The names of tree-sitter's node types, in the three grammars together.
const STRING = /^(?:string|encapsed_string|(?:verbatim_|raw_)?string_literal)$/;
const STRING_PIECE = /content|fragment|escape/;
const PLAIN_LITERAL =
  /^(?:integer|float|boolean|true|false|null)$|(?:integer|point|real|boolean|null)_literal$/;
const NAME = /^(?:(?:qualified_|variable_|generic_)?name|\w*identifier|relative_scope|this|\w+_type)$/;
const LIST =
  /^(?:array_creation|collection|initializer|anonymous_object_creation)_expression$|array_initializer$/;
const FUNCTION = /^(?:arrow_function|anonymous_function|lambda_expression)$/;
const WRAPPER =
  /^(?:(?:parenthesized|await|cast|typeof)_expression|expression_(?:statement|element)|class_literal)$/;
const ENTRY = /^(?:(?:attribute_)?argument|array_element_initializer|element_value_pair|collection_element)$/;
/** The separators and the suffix in `1_000L` and `2.5m`. */
const NUMBER_MARKS = /(?<=\d)(?:_|[ldfm]$)/g;

export function namedChildren(node: SyntaxNode | null | undefined, type?: RegExp): SyntaxNode[] {
  return (node?.namedChildren ?? []).filter(
    (child): child is SyntaxNode => child !== null && (type?.test(child.type) ?? !child.isExtra),
  );
}

export function expressionOf(node: SyntaxNode, file: string, depth = 0): Expression {
  const { type } = node;
  const made = (
    kind: Expression['kind'],
    text = '',
    items: Expression[] = [],
    target?: Expression,
  ): Expression => ({ kind, text, items, target, source: syntaxSpan(file, node) });
  const read = (child: SyntaxNode): Expression => expressionOf(child, file, depth + 1);
  const field = (name: string): Expression | undefined => {
    const child = node.childForFieldName(name);
    return child ? read(child) : undefined;
  };
  const all = (parent: SyntaxNode | undefined = node): Expression[] => namedChildren(parent).map(read);
  const given = (): Expression[] =>
    namedChildren(node, /arguments$|argument_list$|^initializer_expression$/)
      .flatMap(all)
      .map(asEntry);

  if (depth > MAX_DEPTH) return made('other');
  if (STRING.test(type) && namedChildren(node).every((piece) => STRING_PIECE.test(piece.type)))
    return made('literal', stringValue(node.text));
  if (PLAIN_LITERAL.test(type) || (/unary/.test(type) && /^-[\d.]+$/.test(node.text)))
    return made('literal', node.text.toLowerCase().replace(NUMBER_MARKS, ''));
  if (/^string_(?:content|fragment)$/.test(type)) return made('literal', node.text);
  if (NAME.test(type)) return made('name', node.text);
  if (WRAPPER.test(type) || ENTRY.test(type)) {
    const parts = all();
    const key = ENTRY.test(type) && parts.length > 1 ? parts[0].text : undefined;
    return { ...(parts.at(-1) ?? made('other')), key };
  }
  if (LIST.test(type)) return made('list', '', all());
  if (FUNCTION.test(type)) {
    const body = field('body') ?? made('other');
    return made('function', '', [body.kind === 'other' ? body : made('return', '', [body])]);
  }
  switch (type) {
    case 'class_constant_access_expression':
    case 'scoped_property_access_expression':
    case 'member_access_expression':
    case 'field_access': {
      const [owner, member] = all();
      return member?.text === 'class' ? owner : made('member', member?.text, [], owner);
    }
    case 'function_call_expression':
    case 'invocation_expression': {
      const [{ text = '', target = undefined } = {}, items] = [field('function'), given()];
      return text === 'nameof'
        ? made('literal', items[0]?.text)
        : made('call', text.replace(/<.*/s, ''), items, target);
    }
    case 'member_call_expression':
    case 'scoped_call_expression':
    case 'method_invocation':
      return made('call', field('name')?.text, given(), field('object') ?? field('scope'));
    case 'object_creation_expression':
    case 'attribute':
    case 'annotation':
    case 'marker_annotation': {
      const [name] = namedChildren(node);
      return name?.type === 'anonymous_class' ? made('other', '', all()) : made('new', name?.text, given());
    }
    case 'assignment_expression':
    case 'variable_declarator': {
      const [left, ...values] = all();
      // `$data['form'] = …` is an entry of `$data`.
      const key =
        left?.kind === 'other' && left.items[1]?.kind === 'literal' ? left.items[1].text : undefined;
      const declared = node.parent?.childForFieldName('type');
      return made(
        'assign',
        left?.text,
        values.slice(-1).map((value) => ({ ...value, key })),
        declared ? read(declared) : undefined,
      );
    }
    case 'return_statement':
    case 'arrow_expression_clause':
      return made('return', '', all());
    case 'conditional_expression':
    case 'ternary_expression': {
      const [test, ...branches] = all();
      return { ...made('other', '?', branches), test };
    }
    case 'require_expression':
    case 'require_once_expression':
    case 'include_expression':
      return made('call', 'require', all());
    default: {
      const isSum =
        type === 'binary_expression'
          ? /^[.+]$/.test(node.childForFieldName('operator')?.text ?? '')
          : /string/.test(type);
      return made(
        isSum ? 'sum' : 'other',
        '',
        isSum ? namedChildren(node, /^(?!interpolation_start|comment)/).map(read) : all(),
      );
    }
  }
}

/** C# names an attribute's or an initializer's property by an assignment. */
function asEntry(item: Expression): Expression {
  return item.kind === 'assign' && item.items[0] ? { ...item.items[0], key: item.text } : item;
}

function stringValue(written: string): string {
  if (written.startsWith('@')) return written.slice(2, -1).replaceAll('""', '"');
  return written.replace(/^("""|["'])(.*)\1$/s, '$2').replace(/\\([\\'"$])/g, '$1');
}

/** An expression and all inside it. The calls of a chain come in the order in which they run. */
export function expressionsIn(expression: Expression | undefined, found: Expression[] = []): Expression[] {
  if (!expression) return found;
  expressionsIn(expression.target, found);
  found.push(expression);
  for (const item of expression.items) expressionsIn(item, found);
  return found;
}

/** The calls of `a.b().c()`, first to last. */
export function chainOf(last: Expression | undefined): Expression[] {
  return last?.kind === 'call' ? [...chainOf(last.target), last] : [];
}

/** An argument or an entry, by the first of these names or positions that it has. */
export function itemOf(owner: Expression | undefined, ...keys: (string | number)[]): Expression | undefined {
  const items = owner?.items ?? [];
  const found = keys.map((wanted) =>
    typeof wanted === 'number'
      ? items.filter(({ key }) => key === undefined)[wanted]
      : items.find(({ key }) => key?.toLowerCase() === wanted.toLowerCase()),
  );
  return found.find(Boolean);
}

export function literalIn(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'literal' && expression.text !== 'null' ? expression.text : undefined;
}

/** The entries of a list, the branches of a condition, or else the expression itself. */
export function alternativesIn(expression: Expression | undefined): Expression[] {
  if (!expression) return [];
  return expression.kind === 'list' || isCondition(expression)
    ? expression.items.flatMap(alternativesIn)
    : [expression];
}

export function isCondition({ kind, text }: Expression): boolean {
  return kind === 'other' && text === '?';
}

export function callsAmong(parts: Expression[], name: RegExp): Expression[] {
  return parts.filter(({ kind, text }) => (kind === 'call' || kind === 'new') && name.test(text));
}

export function returnedAmong(parts: Expression[]): Expression[] {
  return parts.flatMap(({ kind, items }) => (kind === 'return' ? items : []));
}

/** What a local variable was last given before this use of it. Anything else stands for itself. */
export function valueAmong(parts: Expression[], use: Expression): Expression {
  const assigned =
    use.kind === 'name' &&
    parts.findLast(
      ({ kind, text, source }) => kind === 'assign' && text === use.text && source.end <= use.source.start,
    );
  return (assigned && assigned.items[0]) || use;
}

/** `Assert\Length` and `System.RequiredAttribute` without their namespaces, type arguments and `?`. */
export function shortName(name: string): string {
  return name.replace(TYPE_MARKS, '').replace(/^.*[\\.]/s, '');
}
