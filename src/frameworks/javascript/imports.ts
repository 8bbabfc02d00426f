// Which file an import names.

import { parse as parseJson } from 'jsonc-parser';
import { addToGroup } from '../../text/group-by.js';
import { folderOf, foldersUpFrom, joinPath } from '../../text/paths.js';
import type { Codebase } from '../codebase.js';
import { nearestFirst, pathFrom } from '../file-list.js';
import { findAll, nameOf, propertiesIn, scriptOf } from './scripts.js';

interface Manifest {
  name?: string;
  main?: string;
  exports?: unknown;
  imports?: unknown;
  dependencies?: object;
  devDependencies?: object;
}

interface CompilerConfig {
  extends?: string | string[];
  compilerOptions?: { baseUrl?: string; paths?: unknown };
}

/** A specifier and the path that it stands for. Both may have one `*`. */
type Alias = [pattern: string, target: string];

const ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.vue', '.svelte'];
const COMPILER_CONFIGS = ['tsconfig.json', 'tsconfig.app.json', 'tsconfig.base.json', 'jsconfig.json'];
const BUNDLER_CONFIGS = ['vite', 'svelte', 'nuxt', 'vue', 'webpack', 'astro'];
/** `@/`, `~/`, `~~/` and `$lib/` are often set in a generated file, or by the framework itself. */
const USUAL_ALIAS = /^(?:[@~]{1,2}\/|\$(?=lib\b)|(?=src\/))/;

/** The project's file that `specifier` names in the file `from`. Undefined for a library. */
export function importedFile(
  codebase: Codebase,
  specifier: string,
  from: string,
): Promise<string | undefined> {
  return codebase.fact(fileFor, `${folderOf(from)}\0${specifier}`);
}

async function fileFor(codebase: Codebase, key: string): Promise<string | undefined> {
  const [folder, specifier] = key.split('\0');
  const files = await codebase.files();
  const fileAt = (path: string): string | undefined => {
    // TypeScript's imports name the compiled file.
    const stems = [path.replace(/\.[cm]?jsx?$/, ''), `${path}/index`];
    return [path, ...stems.flatMap((stem) => ENDINGS.map((ending) => stem + ending))].find((each) =>
      files.has(each),
    );
  };
  if (specifier.startsWith('.')) return fileAt(pathFrom(folder, specifier));
  const folders = foldersUpFrom(folder).filter((each) => each.startsWith(codebase.root));
  const paths: string[] = [];
  for (const each of folders) paths.push(...targetsOf(specifier, await codebase.fact(aliasesIn, each)));
  if (USUAL_ALIAS.test(specifier)) {
    const rest = specifier.replace(USUAL_ALIAS, '');
    const own = await packageFolder(codebase, `${folder}/.`);
    paths.push(...[`${own}/src`, `${own}/app`, own, ...folders].map((base) => pathFrom(base, rest)));
  }
  for (const path of paths) {
    const file = fileAt(path);
    if (file) return file;
  }
  return (await pathsInWorkspace(codebase, specifier, folder)).map(fileAt).find(Boolean);
}

/** The longest pattern comes first. */
function targetsOf(specifier: string, aliases: Alias[]): string[] {
  return aliases
    .toSorted(([a], [b]) => b.length - a.length)
    .flatMap(([pattern, target]) => {
      const [head, tail] = pattern.split('*');
      if (tail === undefined) return specifier === head ? target : [];
      const fits = specifier.startsWith(head) && specifier.endsWith(tail);
      return fits
        ? target.replace('*', () => specifier.slice(head.length, specifier.length - tail.length))
        : [];
    });
}

async function aliasesIn(codebase: Codebase, folder: string): Promise<Alias[]> {
  const files = await codebase.files();
  const aliases: Alias[] = [];
  for (const path of COMPILER_CONFIGS.map((name) => joinPath(folder, name)))
    if (files.has(path)) aliases.push(...(await codebase.fact(compilerAliases, path, [])));
  for (const tool of BUNDLER_CONFIGS) {
    const config = await configFile(codebase, folder, tool);
    if (config) aliases.push(...(await bundlerAliases(codebase, config)));
  }
  return [...aliases, ...aliasesOf((await codebase.fact(manifestIn, folder)).imports, folder)];
}

async function compilerAliases(codebase: Codebase, path: string): Promise<Alias[]> {
  const { compilerOptions: options, extends: bases = [] } = await jsonIn<CompilerConfig>(codebase, path);
  const base = pathFrom(folderOf(path), String(options?.baseUrl ?? ''));
  const aliases = aliasesOf(options?.paths, base);
  if (options?.baseUrl) aliases.push(['*', `${base}/*`]);
  for (const name of [bases].flat().map(String)) {
    const file = pathFrom(folderOf(path), name.endsWith('.json') ? name : `${name}.json`);
    aliases.push(...(await codebase.fact(compilerAliases, file, [])));
  }
  return aliases;
}

/** A target is code such as `resolve(__dirname, 'src', 'ui')`, whose strings make up the path. */
async function bundlerAliases(codebase: Codebase, path: string): Promise<Alias[]> {
  if (!(await codebase.text(path)).includes('alias')) return [];
  const { program } = await codebase.fact(scriptOf, path);
  return propertiesIn(program, /^alias$/).flatMap((table) => {
    const entries =
      table.type === 'ArrayExpression' ? table.elements : 'properties' in table ? table.properties : [];
    return entries.flatMap((entry): Alias[] => {
      if (!entry) return [];
      const [target] = entry.type === 'ObjectProperty' ? [entry.value] : propertiesIn(entry, /^replacement$/);
      if (!target) return [];
      const name = (nameOf(entry) || nameOf(propertiesIn(entry, /^find$/)[0])).replace(/\/\*?$/, '');
      const strings = findAll(target, ({ type }) => type === 'StringLiteral').map(nameOf);
      const folder = pathFrom(folderOf(path), strings.join('/').replace(/\*$/, ''));
      return [
        [name, folder],
        [`${name}/*`, `${folder}/*`],
      ];
    });
  });
}

/** A table of `paths`, `imports` or `exports`, whose targets may be lists or conditions. */
function aliasesOf(table: unknown, folder: string): Alias[] {
  const stringsIn = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(stringsIn);
  return Object.entries(table ?? {}).flatMap(([pattern, targets]) =>
    stringsIn(targets).map((target): Alias => [pattern, pathFrom(folder, target)]),
  );
}

/** A package's built files are seldom there, so its sources are tried too. */
async function pathsInWorkspace(codebase: Codebase, specifier: string, from: string): Promise<string[]> {
  const parts = specifier.split('/');
  const name = parts.splice(0, specifier.startsWith('@') ? 2 : 1).join('/');
  const [folder] = nearestFirst((await codebase.fact(packagesOf)).get(name) ?? [], from);
  if (!folder) return [];
  const { exports, main } = await codebase.fact(manifestIn, folder);
  const declared = aliasesOf(typeof exports === 'object' ? exports : { '.': exports ?? main }, folder);
  return [
    ...targetsOf(['.', ...parts].join('/'), declared),
    ...[`${folder}/src`, `${folder}/src/lib`, folder].map((base) => pathFrom(base, parts.join('/'))),
  ];
}

async function packagesOf(codebase: Codebase): Promise<Map<string, string[]>> {
  const packages = new Map<string, string[]>();
  for (const folder of (await codebase.files()).endingIn('package.json').map(folderOf)) {
    const { name = '' } = await codebase.fact(manifestIn, folder);
    addToGroup(packages, name, folder);
  }
  return packages;
}

/** The folder of the package that a file lies in, or else the codebase's root. */
export async function packageFolder(codebase: Codebase, path: string): Promise<string> {
  const files = await codebase.files();
  return (
    foldersUpFrom(folderOf(path)).find((folder) => files.has(joinPath(folder, 'package.json'))) ??
    codebase.root
  );
}

export async function dependsOn(codebase: Codebase, folder: string, name: RegExp): Promise<boolean> {
  const { dependencies, devDependencies } = await codebase.fact(manifestIn, folder);
  return Object.keys({ ...dependencies, ...devDependencies }).some((each) => name.test(each));
}

/** A tool's `vite.config.ts` or the like in a folder. */
export async function configFile(
  codebase: Codebase,
  folder: string,
  tool: string,
): Promise<string | undefined> {
  const files = await codebase.files();
  return ENDINGS.map((ending) => joinPath(folder, `${tool}.config${ending}`)).find((path) => files.has(path));
}

async function manifestIn(codebase: Codebase, folder: string): Promise<Manifest> {
  const path = joinPath(folder, 'package.json');
  return (await codebase.files()).has(path) ? jsonIn(codebase, path) : {};
}

async function jsonIn<Shape>(codebase: Codebase, path: string): Promise<Partial<Shape>> {
  return parseJson(await codebase.text(path)) ?? {};
}
