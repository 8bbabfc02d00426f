// Follows names from file to file: to classes, inherited members and the values of constants.

import { addToGroup } from '../../text/group-by.js';
import { pathsWith, type Codebase } from '../codebase.js';
import { nearestFirst } from '../file-list.js';
import { codeFileAt, type Class, type ClassMethod, type Declaration } from './declarations.js';
import {
  isCondition,
  itemOf,
  literalIn,
  returnedAmong,
  shortName,
  TYPE_MARKS,
  valueAmong,
  type Expression,
} from './expressions.js';

const MAX_CONSTANT_DEPTH = 12;
const MAX_ALTERNATIVES = 8;
const MAX_LIST_DEPTH = 2;
const SELF = /^(?:\$?this|self|static|parent|base|super)$/;
/** A cheap test of which file to parse, as C# does not name files after their classes. */
const DECLARED_NAME = /\b(?:class|enum|record|struct)\s+([A-Z]\w*)/g;
const NOT_THE_APP = /\/(?:vendor|src\/test|obj|target)\//;

/** The files that match `path` and whose text has `sign`. */
export async function filesWith(codebase: Codebase, path: RegExp, sign: RegExp): Promise<string[]> {
  const paths = (await codebase.files()).matching(path);
  const own = paths.filter((each) => !NOT_THE_APP.test(each.slice(codebase.root.length)));
  return pathsWith(codebase, own, sign);
}

export async function classesIn(codebase: Codebase, path: string): Promise<Class[]> {
  return (await codebase.fact(codeFileAt, path)).classes;
}

/** The class that a name, as the file `from` writes it, stands for. */
export async function classNamed(
  codebase: Codebase,
  written: string | undefined,
  from: string,
): Promise<Class | undefined> {
  const name = written?.replace(TYPE_MARKS, '').replace(/^\\|^global::/, '');
  return name && /^[\w.\\]+$/.test(name) ? codebase.fact(findClass, `${name} ${from}`) : undefined;
}

async function findClass(codebase: Codebase, key: string): Promise<Class | undefined> {
  const [written, from] = [key.slice(0, key.indexOf(' ')), key.slice(key.indexOf(' ') + 1)];
  const { classes, imports } = await codebase.fact(codeFileAt, from);
  const [first, ...rest] = written.split(/[\\.]/);
  const wanted = [...(imports.get(first) ?? first).split(/[\\.]/).filter(Boolean), ...rest];
  const name = wanted[wanted.length - 1];
  const own = wanted.length === 1 && classes.find((each) => each.name === name);
  if (own) return own;

  const files = await codebase.files();
  const ending = from.endsWith('.php') ? 'php' : /\.(?:cs|cshtml|razor)$/.test(from) ? 'cs' : 'java';
  // A nested class of Java is in the file of the one around it.
  const stems = wanted.slice(ending === 'java' ? -2 : -1);
  const paths =
    ending === 'cs'
      ? nearestFirst((await codebase.fact(csharpFiles)).get(name) ?? [], from)
      : stems.flatMap((stem) => files.endingIn(`${stem}.${ending}`, from));
  const candidates: Class[] = [];
  for (const path of paths)
    candidates.push(...(await classesIn(codebase, path)).filter((each) => each.name === name));
  const isWanted = ({ namespace, outer }: Class): boolean => {
    const qualified = [...namespace.split(/[\\.]/), outer, name].filter(Boolean).join('.');
    return `.${qualified}`.endsWith(`.${wanted.join('.')}`);
  };
  const matching = candidates.filter(isWanted);
  const isInSight = ({ namespace }: Class): boolean =>
    imports.has(`${namespace}.*`) || namespace === classes[0]?.namespace;
  // An imported name that no class here has is a library's.
  return (
    matching.find(isInSight) ??
    matching[0] ??
    (imports.has(first) || ending === 'php' ? undefined : candidates[0])
  );
}

async function csharpFiles(codebase: Codebase): Promise<Map<string, string[]>> {
  const paths = new Map<string, string[]>();
  for (const path of await filesWith(codebase, /\.cs$/, /./))
    for (const [, name] of (await codebase.text(path)).matchAll(DECLARED_NAME)) addToGroup(paths, name, path);
  return paths;
}

/** A class, and then all that it inherits from. */
export async function lineageOf(codebase: Codebase, first: Class | undefined): Promise<Class[]> {
  const lineage = new Set(first ? [first] : []);
  for (const { parents, source } of lineage) {
    for (const name of parents) {
      const parent = await classNamed(codebase, name, source.file);
      if (parent) lineage.add(parent);
    }
  }
  return [...lineage];
}

export async function lineageNamed(
  codebase: Codebase,
  name: string | undefined,
  from: string,
): Promise<Class[]> {
  return lineageOf(codebase, await classNamed(codebase, name, from));
}

export function methodIn(lineage: Class[], name: string): ClassMethod | undefined {
  return lineage.flatMap(({ methods }) => methods).find((method) => method.name === name);
}

export function fieldIn(lineage: Class[], name: string): Declaration | undefined {
  const fields = lineage.flatMap((each) => each.fields);
  return (
    fields.find((field) => field.name === name) ??
    fields.find((field) => field.name.toLowerCase() === name.toLowerCase().replaceAll('_', ''))
  );
}

/** The method that a call on `this` runs. */
export function ownMethod(
  lineage: Class[],
  { kind, text, target, items, source }: Expression,
): ClassMethod | undefined {
  // In PHP, a call without `$this` is a plain function's.
  const isOnSelf = target ? target.kind === 'name' && SELF.test(target.text) : !source.file.endsWith('.php');
  if (kind !== 'call' || !isOnSelf) return undefined;
  const owners = /^(?:parent|base|super)$/.test(target?.text ?? '')
    ? lineage.filter((each) => each.source.file !== source.file)
    : lineage;
  // Of overloads, it is one that takes as many arguments, and that does not hold the call.
  const named = owners.flatMap(({ methods }) => methods).filter(({ name }) => name === text);
  const isOther = (method: ClassMethod): boolean => !method.parts().some((part) => part.source === source);
  return (
    named.find(
      (method) => named.length > 1 && method.parameters.length === items.length && isOther(method),
    ) ?? named[0]
  );
}

/** The expressions of a method, with those of the class's own methods in the place of their first call. */
export function reachedFrom(
  lineage: Class[],
  method: ClassMethod | undefined,
  seen = new Set<ClassMethod>(),
): Expression[] {
  if (!method || seen.has(method)) return [];
  seen.add(method);
  return method.parts().flatMap((part) => [part, ...reachedFrom(lineage, ownMethod(lineage, part), seen)]);
}

/** The same for the method of this name. */
export function partsOfMethod(lineage: Class[], name: string): Expression[] {
  return reachedFrom(lineage, methodIn(lineage, name));
}

/** What the method of this name itself returns. */
export function returnedBy(lineage: Class[], name: string): Expression[] {
  return returnedAmong(methodIn(lineage, name)?.parts() ?? []);
}

/** Where an expression stands: its class with what that inherits from, and the expressions of its method. */
export interface CodeScope {
  lineage: Class[];
  parts?: Expression[];
}

/** A method's parameters, as assignments of a call's literal arguments or else of their defaults. */
export function boundParameters({ parameters }: ClassMethod, call?: Expression): Expression[] {
  return parameters.flatMap(({ name, value, source }, position): Expression[] => {
    const given = itemOf(call, name, position) ?? value;
    const text = source.file.endsWith('.php') ? `$${name}` : name;
    return given && (given === value || given.kind === 'literal')
      ? [{ kind: 'assign', text, items: [given], source }]
      : [];
  });
}

/** Follows variables, constants and the class's own methods to what they hold. */
export async function resolved(
  codebase: Codebase,
  expression: Expression,
  scope: CodeScope,
  depth = 0,
): Promise<Expression> {
  const { kind, text, target, source } = expression;
  if (depth > MAX_CONSTANT_DEPTH) return expression;
  const local = valueAmong(scope.parts ?? [], expression);
  if (local !== expression) return resolved(codebase, local, scope, depth + 1);
  const test = expression.test && (await resolved(codebase, expression.test, scope, depth + 1));
  const chosen =
    test?.kind === 'literal' &&
    /^(?:true|false|null)$/.test(test.text) &&
    expression.items[Number(test.text !== 'true')];
  if (chosen) return resolved(codebase, chosen, scope, depth + 1);
  if (kind === 'sum') {
    const pieces: (string | undefined)[] = [];
    for (const item of expression.items)
      if (!pieces.includes(undefined))
        pieces.push(literalIn(await resolved(codebase, item, scope, depth + 1)));
    return pieces.includes(undefined)
      ? expression
      : { ...expression, kind: 'literal', text: pieces.join(''), items: [] };
  }
  if (kind === 'call') {
    const isStatic = target?.kind === 'name' && /^[A-Z]/.test(target.text) && expression.items.length === 0;
    const lineage = isStatic ? await lineageNamed(codebase, target.text, source.file) : scope.lineage;
    const method = isStatic ? methodIn(lineage, text) : ownMethod(lineage, expression);
    const parts = method && [...boundParameters(method, expression), ...method.parts()];
    const value = returnedAmong(parts ?? []).at(-1);
    return value ? resolved(codebase, value, { lineage, parts }, depth + 1) : expression;
  }
  if (kind !== 'member' && (kind !== 'name' || source.file.endsWith('.php'))) return expression;
  const imported = target
    ? undefined
    : (await codebase.fact(codeFileAt, source.file)).imports.get(text)?.replace(/\.\w+$/, '');
  const owner = target && !SELF.test(target.text) ? target.text : imported;
  const lineage = owner ? await lineageNamed(codebase, owner, source.file) : scope.lineage;
  const value = lineage
    .flatMap(({ fields }) => fields)
    .find(({ name }) => name === shortName(text).replace('$', ''))?.value;
  return value && !lineage[0].isEnum ? resolved(codebase, value, { lineage }, depth + 1) : expression;
}

/** The texts that an expression may have, or that a list holds. */
export async function textsOf(
  codebase: Codebase,
  expression: Expression | undefined,
  scope: CodeScope,
  depth = 0,
): Promise<string[]> {
  const value = expression && (await resolved(codebase, expression, scope));
  if (!value || depth > MAX_LIST_DEPTH) return [];
  if (value.kind !== 'list' && !isCondition(value)) return literalIn(value) === undefined ? [] : [value.text];
  const items = value.kind === 'list' ? value.items : value.items.slice(0, MAX_ALTERNATIVES);
  return (await Promise.all(items.map((item) => textsOf(codebase, item, scope, depth + 1)))).flat();
}
