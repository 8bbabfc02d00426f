// The component that a tag, a route or a dialog call names.

import type { Node } from '@babel/types';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { namesDialog } from '../../read/templates/elements/control-names.js';
import type { Range, StartTag } from '../../read/templates/nodes.js';
import { folderOf } from '../../text/paths.js';
import type { Codebase } from '../codebase.js';
import { pathFrom } from '../file-list.js';
import type { Include, ProjectReader } from '../project-reader.js';
import { isClass } from './declarations.js';
import { declaredProps, type DeclaredProps } from './declared-props.js';
import { mentionsAround, withSchemas } from './form-rules.js';
import { importedFile } from './imports.js';
import {
  callsIn,
  codeOf,
  findAll,
  isCall,
  isFunction,
  nameOf,
  scriptOf,
  SINGLE_FILE_COMPONENT,
  type Script,
} from './scripts.js';
import { argumentsOf, at, spanOfValue, Values, type JsValue } from './values.js';

export interface Component {
  /** Where its markup is. */
  file: string;
  part?: Range;
  /** Its function, class or module. */
  code: JsValue;
}

const HAS_MARKUP = /<\/[\w.]*>|\/>/;
const OPENS_DIALOG = /^(?:open|show)[A-Z]|(?:Dialog|Modal)$/;
const CAPITALISED = /^[A-Z].*[a-z]/;
/** Code that registers or queries a component, without showing it. */
const SETS_UP = /^(?:components|inject|\w*(?:[vV]iew|[cC]ontent)Child(?:ren)?)$/;
const NOT_A_COMPONENT = /^[a-z]|^[A-Z_]+$/;

/** Also through a function that loads it, and a library's wrapper around it. */
export async function componentOf(
  values: Values,
  written: JsValue | undefined,
): Promise<Component | undefined> {
  if (!written || values.isSpent) return undefined;
  const code = await values.resolve(written);
  const { script, node } = code;
  if (node.type === 'Program' && SINGLE_FILE_COMPONENT.test(script.path)) return { file: script.path, code };
  if (isClass(node) || isFunction(node)) {
    const templateUrl = await values.text(await values.member(decoratorOf(code, 'Component'), 'templateUrl'));
    if (templateUrl) return { file: pathFrom(folderOf(script.path), templateUrl), code };
    const { start, end } = spanOfValue(decoratorOf(code, 'Component') ?? code);
    if (decoratorOf(code, 'Component') || HAS_MARKUP.test(script.source.slice(start, end)))
      return { file: script.path, part: { start, end }, code };
    return componentOf(values, await values.result(code));
  }
  if (isCall(node)) return componentOf(values, argumentsOf(code)[0]);
  return componentOf(
    values,
    (await values.member(code, 'default')) ?? (await values.member(code, 'Component')),
  );
}

/** The argument of a class's decorator. */
export function decoratorOf(value: JsValue, name: string): JsValue | undefined {
  const decorators = isClass(value.node) ? value.node.decorators : undefined;
  const call = decorators?.find(({ expression }) => nameOf(expression) === name)?.expression;
  return call && argumentsOf(at(value, call))[0];
}

/** What a dotted name means at a place in a script. */
export function named(script: Script, name: string, start = 0): JsValue {
  const identifiers = name.split('.').map((part): Node => ({ type: 'Identifier', name: part, start }));
  const node = identifiers.reduce(
    (object, property) => ({ type: 'MemberExpression', object, property, computed: false }) as Node,
  );
  return { script, node };
}

/** Looks up each of the tags' names once. */
export async function includesFor(
  tags: readonly StartTag[],
  find: (tag: StartTag) => Promise<Component | undefined>,
): Promise<Map<StartTag, Include>> {
  const components = new Map<string, (Component & DeclaredProps) | undefined>();
  const includes = new Map<StartTag, Include>();
  for (const tag of tags) {
    if (!components.has(tag.name)) {
      const found = await find(tag);
      components.set(tag.name, found && { ...found, ...declaredProps(found.code) });
    }
    const { file, part, naming = [], declared } = components.get(tag.name) ?? {};
    const given = propsOf(tag);
    for (const [name, value] of given.spread === undefined ? naming : [])
      if (!given.has(name)) given.set(name, value);
    if (file) includes.set(tag, { kind: 'include', file, part, arguments: given, declared });
  }
  return includes;
}

/** The members of a reader that React, Vue and Svelte have alike. */
export const SCRIPT_READER: Pick<ProjectReader, 'shows' | 'complete'> = {
  shows: async (codebase, { path }) => componentsPassedIn(codebase, await codebase.fact(scriptOf, path)),
  complete: (codebase, page) => withSchemas(codebase, page, mentionsAround),
};

/** The files that a script shows without a tag, and whether it shows each as a dialog. */
export async function componentsPassedIn(codebase: Codebase, script: Script): Promise<Map<string, boolean>> {
  const opened: [string, boolean][] = [];
  // A service or a hook may open the dialog for it.
  for (const { callee } of callsIn(script.program, OPENS_DIALOG)) {
    const opener = await new Values(codebase).resolve({ script, node: callee });
    if (opener.script !== script && isFunction(opener.node))
      opened.push(...(await handedOnIn(codebase, opener)));
  }
  const own = await handedOnIn(codebase, { script, node: script.program });
  return new Map([...opened, ...(await importedMarkupIn(codebase, script)), ...own]);
}

/** The components that code hands on, as in `dialog.open(UserDialog)`. */
async function handedOnIn(
  codebase: Codebase,
  { script, node: root }: JsValue,
): Promise<Map<string, boolean>> {
  const passed = new Map<string, boolean>();
  const isSetUp = (node: Node): boolean =>
    node.type === 'Decorator' ||
    SETS_UP.test(nameOf(node)) ||
    (node.type === 'ObjectExpression' && node.properties.some((property) => nameOf(property) === 'path'));
  const mayHold = (node: Node): boolean => isCall(node) || node.type === 'ObjectProperty';
  for (const holder of findAll(root, mayHold, (node) => !isSetUp(node))) {
    const node = isCall(holder) ? holder.arguments[0] : 'value' in holder && (holder.value as Node);
    if (!node || node.type !== 'Identifier' || !CAPITALISED.test(node.name) || isSetUp(holder)) continue;
    const component = await componentOf(new Values(codebase), { script, node });
    const isDialog =
      namesDialog(node.name.replace(/Component$/, '')) ||
      /open|show|modal|dialog/i.test(codeOf(script, holder));
    if (component) passed.set(component.file, isDialog);
  }
  return passed;
}

/** Markup that is shown without a tag of its own: by `<component :is>`, or as a table's columns and a hook's dialog are. */
async function importedMarkupIn(codebase: Codebase, script: Script): Promise<Map<string, boolean>> {
  const files = new Map<string, boolean>();
  const isComponentFile = (node: Node): boolean =>
    node.type === 'StringLiteral' && SINGLE_FILE_COMPONENT.test(node.value);
  const isUnused = (node: Node): boolean =>
    node.type === 'ImportDeclaration' &&
    node.specifiers.every(
      ({ local }) => !script.source.replace(codeOf(script, node), '').includes(local.name),
    );
  if (SINGLE_FILE_COMPONENT.test(script.path)) {
    for (const specifier of findAll(script.program, isComponentFile, (node) => !isUnused(node))) {
      const file = await importedFile(codebase, nameOf(specifier), script.path);
      if (file) files.set(file, namesDialog(file.replace(SINGLE_FILE_COMPONENT, '')));
    }
    return files;
  }
  for (const statement of /\.(?:[jt]sx|js)$/.test(script.path) ? script.program.body : []) {
    if (statement.type !== 'ImportDeclaration' || statement.importKind === 'type') continue;
    const names = statement.specifiers.filter(({ local }) => NOT_A_COMPONENT.test(local.name));
    const file = names.length > 0 && (await importedFile(codebase, statement.source.value, script.path));
    if (!file || !/\.(?:[jt]sx|js)$/.test(file)) continue;
    for (const { local } of names) {
      const value = await new Values(codebase).written({ script, node: local });
      if (HAS_MARKUP.test(codeOf(value.script, value.node)))
        files.set(value.script.path, namesDialog(local.name));
      for (const component of await componentsListedIn(codebase, value))
        if (!files.has(component.file)) files.set(component.file, namesDialog(local.name));
    }
  }
  return files;
}

/** Those in a table of steps or tabs, as in `{ login: { Component: Login } }`. One with a path is a page of its own. */
async function componentsListedIn(codebase: Codebase, table: JsValue): Promise<Component[]> {
  const enters = (node: Node): boolean =>
    /^(?:ArrayExpression|ObjectProperty|TS\w+Expression)$/.test(node.type) ||
    (node.type === 'ObjectExpression' &&
      !node.properties.some((each) => /^(?:path|to|href|url|index)$/.test(nameOf(each))));
  const names = findAll(table.node, (node) => node.type === 'ObjectProperty', enters).flatMap(({ value }) =>
    value.type === 'Identifier' && CAPITALISED.test(value.name) ? value : [],
  );
  const found = await Promise.all(names.map((name) => componentOf(new Values(codebase), at(table, name))));
  return found.filter((component) => component !== undefined);
}
