// A Python module, class or function. Its body is read when it is first asked for.

import type { Span } from '../../page/tree.js';
import { pathsWith, type Codebase, type SyntaxNode } from '../codebase.js';
import { pyExpressionOf, pyExpressionsIn, type PyExpression } from './expressions.js';

export interface Statement {
  kind: 'assign' | 'add' | 'return' | 'delete' | 'evaluate';
  /** The path that is assigned or added to, or ''. */
  target: string;
  value: PyExpression;
  /** It lies in a branch or a loop. */
  isConditional: boolean;
}

interface Body {
  statements: Statement[];
  scopes: PyScope[];
  /** The dotted path that each imported name stands for. A relative one starts with dots. */
  imports: Map<string, string>;
  /** The modules of `from … import *`. */
  starred: string[];
}

const COMPOUND = /^(?:(?:if|for|while|try|with|match)_statement|\w+_clause|block|ERROR)$/;
const NOT_THE_APP = /\/(?:tests?|migrations|site-packages|docs)\/|\/(?:tests?|test_\w+|conftest)\.py$/;

export class PyScope implements Span {
  readonly kind: 'module' | 'class' | 'function';
  /** Its name. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly decorators: PyExpression[];
  private read?: Body;
  private parts?: PyExpression[];

  constructor(
    readonly file: string,
    private readonly node: SyntaxNode,
    readonly parent?: PyScope,
    decorators: SyntaxNode[] = [],
  ) {
    this.kind = !parent ? 'module' : node.type === 'class_definition' ? 'class' : 'function';
    this.text = node.childForFieldName('name')?.text ?? '';
    [this.start, this.end] = [node.startIndex, node.endIndex];
    this.decorators = decorators.map((decorator) => pyExpressionOf(decorator, parent ?? this));
  }

  get bases(): PyExpression[] {
    const list = this.node.childForFieldName('superclasses')?.namedChildren ?? [];
    return list
      .filter((base) => !base.isExtra && base.type !== 'keyword_argument')
      .map((base) => pyExpressionOf(base, this.parent ?? this));
  }

  get parameters(): string[] {
    const list = this.node.childForFieldName('parameters')?.namedChildren ?? [];
    return list.map((parameter) => (parameter.firstNamedChild ?? parameter).text);
  }

  get body(): Body {
    if (this.read) return this.read;
    this.read = { statements: [], scopes: [], imports: new Map(), starred: [] };
    const block = this.parent ? this.node.childForFieldName('body') : this.node;
    for (const parameter of this.node.childForFieldName('parameters')?.namedChildren ?? []) {
      const [name, value] = ['name', 'value'].map((field) => parameter.childForFieldName(field));
      if (name && value)
        this.read.statements.push({
          kind: 'assign',
          target: name.text,
          value: pyExpressionOf(value, this.parent ?? this),
          isConditional: true,
        });
    }
    for (const node of block?.namedChildren ?? []) this.add(node, false);
    return this.read;
  }

  /** All that its statements hold, at any depth. */
  get expressions(): PyExpression[] {
    return (this.parts ??= this.body.statements.flatMap(({ value }) => pyExpressionsIn(value)));
  }

  get returned(): PyExpression[] {
    return this.body.statements.flatMap(({ kind, value }) => (kind === 'return' ? value : []));
  }

  /** This scope and all inside it. */
  get withInner(): PyScope[] {
    return [this, ...this.body.scopes.flatMap((scope) => scope.withInner)];
  }

  /** What it adds or appends to a list. */
  addedTo(name: string): PyExpression[] {
    const isAppended = ({ text }: PyExpression): boolean =>
      ['append', 'extend', 'insert'].some((method) => text === `${name}.${method}`);
    return this.body.statements.flatMap(({ kind, target, value }) =>
      kind === 'add' && target === name ? [value] : isAppended(value) ? value.items : [],
    );
  }

  /** What a name is bound to here. Of several assignments, the last before `offset` counts. */
  bound(name: string, offset = Infinity): PyScope | PyExpression | undefined {
    const assigned = this.body.statements
      .filter(({ kind, target }) => kind === 'assign' && target === name)
      .map(({ value }) => value);
    const values = [...assigned, ...this.body.scopes.filter(({ text }) => text === name)].filter(
      ({ end }) => end <= offset,
    );
    return values.findLast(({ text }) => text !== 'None') ?? values[0];
  }

  private add(node: SyntaxNode, isConditional: boolean): void {
    const { statements, scopes } = this.body;
    const { type } = node;
    const push = (kind: Statement['kind'], value: PyExpression, target = ''): void =>
      void statements.push({ kind, target, value, isConditional });
    const children = node.namedChildren;
    if (type.endsWith('_definition')) {
      const definition = node.childForFieldName('definition');
      const decorators = definition ? children.filter((child) => child.type === 'decorator') : [];
      scopes.push(new PyScope(this.file, definition ?? node, this, decorators));
    } else if (type.startsWith('import_')) this.import(node);
    else if (COMPOUND.test(type)) for (const child of children) this.add(child, true);
    else if (type === 'expression_statement') for (const child of children) this.add(child, isConditional);
    else if (type === 'return_statement' || type === 'delete_statement') {
      for (const child of children)
        push(type === 'return_statement' ? 'return' : 'delete', pyExpressionOf(child, this));
    } else if (type.endsWith('assignment')) {
      const [left, right] = ['left', 'right'].map((side) => node.childForFieldName(side));
      if (!left || !right) return;
      const [target, value] = [pyExpressionOf(left, this), pyExpressionOf(right, this)];
      if (target.kind !== 'list') push(type === 'assignment' ? 'assign' : 'add', value, target.text);
      else target.items.forEach(({ text }, index) => push('assign', unpacked(value, index), text));
    } else if (type === 'call') push('evaluate', pyExpressionOf(node, this));
  }

  private import(node: SyntaxNode): void {
    const { imports, starred } = this.body;
    const from = node.childForFieldName('module_name')?.text.replace(/(?<=\w)$/, '.') ?? '';
    if (node.lastNamedChild?.type === 'wildcard_import') starred.push(from);
    for (const name of node.childrenForFieldName('name')) {
      const alias = name.childForFieldName('alias')?.text;
      const path = alias ? (name.firstNamedChild?.text ?? '') : name.text.split('.')[0];
      imports.set(alias ?? path, from + path);
    }
  }
}

/** The statements in the body of a class. A library's class, which is only a name, has none. */
export function statementsOf(base: PyScope | PyExpression): Statement[] {
  return base instanceof PyScope ? base.body.statements : [];
}

/** One of the values in `a, b = …`. A call that is given a list is taken to give a value for each member. */
function unpacked(value: PyExpression, index: number): PyExpression {
  if (value.kind === 'list') return value.items[index] ?? value;
  return { ...value, items: value.items.map((item) => (item.kind === 'list' && item.items[index]) || item) };
}

/** A derivation. */
export async function moduleAt(codebase: Codebase, file: string): Promise<PyScope | undefined> {
  const tree = await codebase.syntaxTree(file);
  return tree && new PyScope(file, tree);
}

/** A derivation. The app's Python files, without tests and migrations. */
async function pythonFiles(codebase: Codebase): Promise<string[]> {
  return (await codebase.files())
    .matching(/\.py$/)
    .filter((path) => !NOT_THE_APP.test(path.slice(codebase.root.length)));
}

/** The modules whose text and path show these signs. No other is parsed. */
export async function modulesWith(codebase: Codebase, sign: RegExp, path = /./): Promise<PyScope[]> {
  const files = (await codebase.fact(pythonFiles)).filter((file) =>
    path.test(file.slice(codebase.root.length)),
  );
  const shown = await pathsWith(codebase, files, sign);
  const modules = await Promise.all(shown.map((file) => codebase.fact(moduleAt, file)));
  return modules.filter((module) => module !== undefined);
}

/** Names a class, a function or a call in the key of a fact. */
export function spanKey({ file, start, end }: Span): string {
  return JSON.stringify({ file, start, end });
}

export async function valueAt(codebase: Codebase, key: string): Promise<PyScope | PyExpression | undefined> {
  const { file, start, end } = JSON.parse(key) as Span;
  let scope = await codebase.fact(moduleAt, file);
  const holdsIt = (span: Span): boolean => span.start <= start && end <= span.end;
  for (let inner = scope; inner; inner = inner.body.scopes.find(holdsIt)) scope = inner;
  const isIt = (span: Span): boolean => span.start === start && span.end === end;
  return scope && isIt(scope) ? scope : scope?.expressions.find(isIt);
}
