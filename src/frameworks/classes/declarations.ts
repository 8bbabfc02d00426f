// The classes that a PHP, Java or C# file declares.

import type { Span } from '../../page/tree.js';
import { split } from '../../read/templates/code/arguments.js';
import { isGroup, tokenize, type Token } from '../../read/templates/code/tokens.js';
import type { Codebase, SyntaxNode } from '../codebase.js';
import { syntaxSpan } from '../conventions/definitions.js';
import { expressionOf, expressionsIn, namedChildren, shortName, type Expression } from './expressions.js';

export interface Declaration {
  name: string;
  /** As written, or ''. */
  type: string;
  /** Each by its short name. */
  annotations: Expression[];
  modifiers: string;
  value?: Expression;
  source: Span;
}

export interface ClassMethod extends Declaration {
  parameters: Declaration[];
  /** All the expressions of its body, which is read only when they are asked for. */
  parts(): Expression[];
}

export interface Class extends Declaration {
  namespace: string;
  /** The class that it is nested in, or ''. */
  outer: string;
  /** Its base class, interfaces and traits, as written. */
  parents: string[];
  isEnum: boolean;
  /** Its fields, properties and constants, or an enum's members. */
  fields: Declaration[];
  methods: ClassMethod[];
}

export interface CodeFile {
  classes: Class[];
  /** Qualified names by the names that stand for them. A whole package's key ends in `*`. */
  imports: Map<string, string>;
}

const CLASS = /^(?:(?:class|enum|record|struct|interface|trait)_declaration|anonymous_class)$/;
const METHOD = /^(?:method|constructor)_declaration$/;
const FIELD = /^(?:(?:field|property|const|constant|enum_member)_declaration|enum_(?:case|constant))$/;
const DECLARATOR = /^(?:variable_declarator|property_element|const_element)$/;
const NAMESPACE = /namespace_de(?:finition|claration)$|^package_declaration$/;
const IMPORT = /^(?:namespace_use_declaration|import_declaration|using_directive)$/;
/** What may have a class inside it, an anonymous one included. */
const HOLDER =
  /namespace|declaration_list|class_body|^ERROR$|^(?:expression_statement|object_creation_expression)$/;
/** Takes the place of `@code`, to make its block a class. */
const BLOCK_CLASS = 'class _';
const DOC_ANNOTATION = /@([A-Za-z][\w\\]*)(?=(\()?)/g;

/** A derivation. */
export async function codeFileAt(codebase: Codebase, path: string): Promise<CodeFile> {
  const root = await (/\.(?:razor|cshtml)$/.test(path)
    ? codeBlockOf(codebase, path)
    : codebase.syntaxTree(path));
  const file: CodeFile = { classes: [], imports: new Map() };
  let namespace = '';
  const visit = (node: SyntaxNode, outer: string): void => {
    if (IMPORT.test(node.type)) return addImports(node, file.imports);
    if (NAMESPACE.test(node.type)) namespace = namedChildren(node)[0]?.text ?? '';
    const declared = CLASS.test(node.type) ? { ...classOf(node, path), namespace, outer } : undefined;
    if (declared) file.classes.push(declared);
    for (const child of namedChildren(node))
      if ([CLASS, IMPORT, NAMESPACE, HOLDER].some((kind) => kind.test(child.type)))
        visit(child, declared?.name ?? outer);
  };
  if (root) visit(root, '');
  return file;
}

/** A Razor file's `@using` lines, and its `@code` block as the body of a class, each where the file has it. */
async function codeBlockOf(codebase: Codebase, path: string): Promise<SyntaxNode | undefined> {
  const source = await codebase.text(path);
  const opening = /@(?:code|functions)\s*(?=\{)/.exec(source);
  const end = opening ? opening.index + opening[0].length : source.length;
  const imports = source
    .slice(0, end)
    .replace(/^@(using [\w.]+)|[^]/gm, (_, line?: string) => (line ? `${line};` : ' '));
  return codebase.parse(
    opening ? imports.slice(0, -BLOCK_CLASS.length) + BLOCK_CLASS + source.slice(end) : imports.trim(),
    'cs',
  );
}

/** A derivation: the whole of a file as one expression, for files of routes and settings. */
export async function scriptAt(codebase: Codebase, path: string): Promise<Expression | undefined> {
  const root = await codebase.syntaxTree(path);
  return root && expressionOf(root, path);
}

export function annotationsNamed({ annotations }: Declaration, name: RegExp): Expression[] {
  return annotations.filter(({ text }) => name.test(text));
}

export function isAnnotated(declaration: Declaration, name: RegExp): boolean {
  return annotationsNamed(declaration, name).length > 0;
}

function addImports(node: SyntaxNode, imports: Map<string, string>): void {
  const [first, second] = namedChildren(node);
  if (!first) return;
  if (node.type !== 'namespace_use_declaration') {
    const isWhole = second?.type === 'asterisk' || (node.type === 'using_directive' && !second);
    return void imports.set(
      isWhole ? `${first.text}.*` : shortName(first.text),
      isWhole ? first.text : (second ?? first).text,
    );
  }
  const prefix = first.type === 'namespace_name' ? `${first.text}\\` : '';
  for (const clause of namedChildren(prefix ? second : node)) {
    const [name, alias = name] = namedChildren(clause);
    if (name) imports.set(shortName(alias.text), prefix + name.text);
  }
}

function classOf(node: SyntaxNode, path: string): Omit<Class, 'namespace' | 'outer'> {
  const members = namedChildren(node.childForFieldName('body')).flatMap((member) =>
    member.type === 'enum_body_declarations' ? namedChildren(member) : member,
  );
  const methods = members.filter(({ type }) => METHOD.test(type)).map((member) => methodOf(member, path));
  const inherited = [
    ...namedChildren(node, /^(?:base_clause|superclass|base_list)$/),
    ...members.filter(({ type }) => type === 'use_declaration'),
  ];
  const promoted =
    methods.find(({ name }) => name === '__construct')?.parameters.filter(({ modifiers }) => modifiers) ?? [];
  const isEnum = node.type === 'enum_declaration';
  const fields = members.filter(({ type }) => FIELD.test(type) && type.startsWith('enum_') === isEnum);
  return {
    ...declarationOf(node, path),
    isEnum,
    parents: inherited.flatMap((clause) => namedChildren(clause).map(({ text }) => text)),
    fields: [
      ...(node.type === 'record_declaration' ? parametersOf(node, path) : promoted),
      ...fields.flatMap((member) => fieldsOf(member, path)),
    ],
    methods,
  };
}

function methodOf(node: SyntaxNode, path: string): ClassMethod {
  let parts: Expression[] | undefined;
  const body = node.childForFieldName('body');
  return {
    ...declarationOf(node, path),
    parameters: parametersOf(node, path),
    parts: () => (parts ??= body ? expressionsIn(expressionOf(body, path)) : []),
  };
}

function parametersOf(node: SyntaxNode, path: string): Declaration[] {
  return namedChildren(namedChildren(node, /^(?:formal_parameters|parameter_list)$/)[0]).map((parameter) =>
    declarationOf(parameter, path),
  );
}

/** One declaration may name several fields. */
function fieldsOf(node: SyntaxNode, path: string): Declaration[] {
  const shared = declarationOf(node, path);
  const [holder = node] = namedChildren(node, /^variable_declaration$/);
  const type = holder.childForFieldName('type')?.text ?? '';
  const modifiers = node.type.startsWith('const') ? 'const' : shared.modifiers;
  const fields = namedChildren(holder, DECLARATOR).map((declarator) => {
    const { name, value, source } = declarationOf(declarator, path);
    return { ...shared, name, type, modifiers, value, source };
  });
  // A C# property without a setter is worked out, never filled in.
  const isComputed =
    fields.length === 0 && node.type === 'property_declaration' && !/\b(?:set|init)\b/.test(node.text);
  return fields.length > 0
    ? fields
    : [isComputed ? { ...shared, modifiers: `${modifiers} readonly` } : shared];
}

function declarationOf(node: SyntaxNode, path: string): Declaration {
  const name = node.childForFieldName('name') ?? namedChildren(node, /^name$/)[0];
  const assigned = node.children.findIndex((child) => child?.type === '=');
  const value = assigned < 0 ? undefined : node.children[assigned + 1];
  const lists = namedChildren(node, /^(?:modifiers|attribute_list)$/).flatMap((list) => namedChildren(list));
  const written = lists
    .flatMap((item) => (item.type === 'attribute_group' ? namedChildren(item) : item))
    .map((item) => expressionOf(item, path));
  const modifiers = namedChildren(node, /modifiers?$/).flatMap((each) =>
    each.type === 'modifiers' ? each.children.filter((word) => !word?.isNamed) : each,
  );
  return {
    name: name?.text.replace('$', '') ?? '',
    type: (node.childForFieldName('type') ?? node.childForFieldName('returns'))?.text ?? '',
    annotations: [...written, ...docAnnotations(node, path)].map((each) => ({
      ...each,
      text: shortName(each.text).replace(/(?<=.)Attribute$/, /\.(?:java|php)$/.test(path) ? '$&' : ''),
    })),
    modifiers: modifiers.map((word) => word?.text).join(' '),
    value: value ? expressionOf(value, path) : undefined,
    source: syntaxSpan(path, name ?? node),
  };
}

/** Doctrine's annotations are in a comment, of which PHP's grammar knows nothing. */
function docAnnotations(node: SyntaxNode, path: string): Expression[] {
  const comment = path.endsWith('.php') ? node.previousNamedSibling : null;
  if (comment?.type !== 'comment') return [];
  const text = comment.text.replace(/^\s*\/?\*+/gm, (margin) => ' '.repeat(margin.length));
  const starts = [...text.matchAll(DOC_ANNOTATION)];
  return starts.map((match, position) => {
    const list = match[2]
      ? tokenize(text.slice(match.index + match[0].length, starts[position + 1]?.index))[0]
      : undefined;
    const start = comment.startIndex + match.index;
    const source = { file: path, start, end: start + match[0].length };
    const entries = (tokens: Token[]): Expression[] =>
      split(tokens).map((entry) => {
        const isNamed = entry.length > 2 && /^[=:]$/.test(entry[1].text);
        const value = entry[isNamed ? 2 : 0];
        const kind = isGroup(value, '{') ? 'list' : 'literal';
        const key = isNamed ? entry[0].text : undefined;
        return { kind, text: value.text, items: entries(value.children), key, source };
      });
    return { kind: 'new', text: match[1], items: entries(list?.children ?? []), source };
  });
}
