// Where a script declares, imports and exports its names.

import type { Class, Node } from '@babel/types';
import type { Codebase } from '../codebase.js';
import { importedFile } from './imports.js';
import { codeOf, findAll, holds, isFunction, nameOf, scriptOf, type Script } from './scripts.js';

/** A name stands for what its `keys` select, in turn, from a node, a module or a function's argument. */
export interface Binding {
  node?: Node | null;
  module?: string;
  parameter?: { of: Node; position: number };
  keys: string[];
  /** The default in a pattern. */
  fallback?: Node;
}

/** The functions, classes and blocks that hold a position, innermost first. */
function scopesAround({ program, innerScopes }: Script, position: number): Node[] {
  const around: Node[] = [];
  for (let scope: Node | undefined = program; scope;) {
    const outer: Node = scope;
    const inner: Node[] =
      innerScopes.get(outer) ??
      findAll(
        outer,
        (node) => node !== outer && isScope(node),
        (node) => node === outer || !isScope(node),
      );
    innerScopes.set(outer, inner);
    around.push(outer);
    scope = inner.find((node) => holds(node, position));
  }
  return around.reverse();
}

function isScope(node: Node): boolean {
  return node.type === 'BlockStatement' || isClass(node) || isFunction(node);
}

export function classAround(script: Script, position: number): Class | undefined {
  return scopesAround(script, position).find(isClass);
}

export function isClass(node: Node): node is Class {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

export function declarationOf(script: Script, name: string, position: number): Binding | undefined {
  for (const scope of scopesAround(script, position)) {
    for (const [index, pattern] of isFunction(scope) ? scope.params.entries() : []) {
      const found = inPattern(pattern, name);
      if (found) return { ...found, parameter: { of: scope, position: index } };
    }
    const statements = scope.type === 'Program' || scope.type === 'BlockStatement' ? scope.body : [];
    let type: Binding | undefined;
    for (const statement of statements) {
      const found = declaredBy(statement, name);
      // A schema often shares its name with its type.
      if (found?.node?.type === 'TSTypeAliasDeclaration') type = found;
      else if (found) return found;
    }
    if (type) return type;
  }
  return undefined;
}

function declaredBy(statement: Node | null | undefined, name: string): Binding | undefined {
  switch (statement?.type) {
    case 'ExportNamedDeclaration':
    case 'ExportDefaultDeclaration':
      return declaredBy(statement.declaration, name);
    case 'ImportDeclaration': {
      const found = statement.specifiers.find(({ local }) => local.name === name);
      if (!found) return undefined;
      const key = found.type === 'ImportSpecifier' ? nameOf(found.imported) : 'default';
      return {
        module: statement.source.value,
        keys: found.type === 'ImportNamespaceSpecifier' ? [] : [key],
      };
    }
    case 'VariableDeclaration':
      for (const { id, init } of statement.declarations) {
        const found = inPattern(id, name);
        if (found) return { ...found, node: init };
      }
      return undefined;
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSTypeAliasDeclaration':
      return statement.id?.name === name ? { node: statement, keys: [] } : undefined;
    default:
      return undefined;
  }
}

function inPattern(pattern: Node | null, name: string): Binding | undefined {
  if (pattern?.type === 'Identifier') return pattern.name === name ? { keys: [] } : undefined;
  if (pattern?.type === 'TSParameterProperty') return inPattern(pattern.parameter, name);
  if (pattern?.type === 'RestElement') return inPattern(pattern.argument, name);
  if (pattern?.type === 'AssignmentPattern') {
    const found = inPattern(pattern.left, name);
    return found?.keys.length === 0 ? { ...found, fallback: pattern.right } : found;
  }
  const parts =
    pattern?.type === 'ObjectPattern'
      ? pattern.properties
      : pattern?.type === 'ArrayPattern'
        ? pattern.elements
        : [];
  for (const [index, part] of parts.entries()) {
    const isProperty = part?.type === 'ObjectProperty';
    const found = inPattern(isProperty ? part.value : part, name);
    if (found) return { ...found, keys: [isProperty ? nameOf(part) : String(index), ...found.keys] };
  }
  return undefined;
}

/** What a script itself exports by a name, as a module or in CommonJS. */
export function exportOf(script: Script, name: string): Binding | undefined {
  for (const statement of script.program.body) {
    if (statement.type === 'ExportDefaultDeclaration' && name === 'default')
      return { node: statement.declaration, keys: [] };
    if (statement.type !== 'ExportNamedDeclaration') continue;
    const found = statement.specifiers.find(({ exported }) => nameOf(exported) === name);
    const local = found?.type === 'ExportSpecifier' ? found.local : undefined;
    if (found && statement.source) return { module: statement.source.value, keys: local ? [local.name] : [] };
    const declared = local ? { node: local, keys: [] } : declaredBy(statement, name);
    if (declared) return declared;
  }
  const own = assignedIn(script, (target) => target.replace(/^module\./, '') === `exports.${name}`);
  if (own) return { node: own, keys: [] };
  const whole = wholeExport(script);
  return whole && { node: whole, keys: name === 'default' ? [] : [name] };
}

export function wholeExport(script: Script): Node | undefined {
  return assignedIn(script, (target) => target === 'module.exports');
}

/** The value of a top-level assignment. */
export function assignedIn(script: Script, isTarget: (code: string) => boolean): Node | undefined {
  for (const statement of script.program.body) {
    const assignment = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    if (assignment?.type === 'AssignmentExpression' && isTarget(codeOf(script, assignment.left)))
      return assignment.right;
  }
  return undefined;
}

/** A derivation, whose key is a file and a name: the script that exports it, which may be behind `export *`. */
export async function exporterOf(codebase: Codebase, key: string): Promise<Script | undefined> {
  const [path, name] = key.split('\0');
  const script = await codebase.fact(scriptOf, path);
  if (exportOf(script, name)) return script;
  for (const file of await codebase.fact(starredBy, path)) {
    const text = await codebase.text(file);
    const found =
      (text.includes(name) || text.includes('export *')) &&
      (await codebase.fact(exporterOf, `${file}\0${name}`));
    if (found) return found;
  }
  return undefined;
}

async function starredBy(codebase: Codebase, path: string): Promise<string[]> {
  const { body } = (await codebase.fact(scriptOf, path)).program;
  const stars = body.filter((statement) => statement.type === 'ExportAllDeclaration');
  const files = await Promise.all(stars.map(({ source }) => importedFile(codebase, source.value, path)));
  return files.filter((file) => file !== undefined);
}
