// The routes of ASP.NET's controllers, Razor Pages and Blazor's pages, and which of them need a login.

import { folderOf } from '../../text/paths.js';
import {
  annotationsNamed,
  isAnnotated,
  scriptAt,
  type ClassMethod,
  type Declaration,
} from '../classes/declarations.js';
import { callsAmong, expressionsIn, itemOf, literalIn, type Expression } from '../classes/expressions.js';
import {
  boundParameters,
  classesIn,
  filesWith,
  lineageOf,
  reachedFrom,
  textsOf,
  type CodeScope,
} from '../classes/lookup.js';
import type { Codebase, View } from '../codebase.js';
import { routePath } from '../conventions/route-paths.js';
import type { FileList } from '../file-list.js';
import { findRazorView, layoutIn } from './includes.js';
import { directiveIn, viewModelOf } from './models.js';

interface Convention {
  /** The file that maps it. */
  file?: string;
  pattern: string;
  /** In lower case: `controller`, `action` and `area`. */
  defaults: Record<string, string | undefined>;
}

interface Startup {
  conventions: Convention[];
  /** The calls that give Razor Pages their routes and their guards. */
  pageCalls: Expression[];
  /** A fallback policy or a global filter guards whatever does not say otherwise. */
  isGuarded: boolean;
}

const DEFAULT_CONVENTIONS: Convention[] = [
  { pattern: '{area}/{controller=Home}/{action=Index}/{id?}', defaults: {} },
  { pattern: '{controller=Home}/{action=Index}/{id?}', defaults: {} },
];
const PAGE_CALL = /^(?:Add(?:Area)?PageRoute|(?:Authorize|AllowAnonymousTo)(?:Area)?(?:Page|Folder))$/;
const STARTUP_SIGN = /\.Map\w*Route\(|Conventions\b|FallbackPolicy|new Authorize(?:Filter|Attribute)/;
/** `{action}` or `{controller=Home}`, with its name and its default. */
const ROUTE_VALUE = /\{(controller|action|area)(?::[^{}=]*)?(?:=(\w+))?\}/gi;
const GLOBAL_GUARD = /^(?:(?:Set)?FallbackPolicy|Authorize(?:Filter|Attribute))$/;
const AREA_FOLDER = /\/Areas\/(\w+)\//;
/** A Razor Page's area, if any, and its path below `Pages`. */
const PAGE_FILE = /^.*?(?:\/Areas\/(\w+))?\/Pages(\/.*)\.cshtml$/;
const ABSOLUTE = /^~?\//;
const ROUTE_TOKEN = /\[(area|controller|action)\]/gi;

export async function views(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const found: View[] = [];
  for (const path of await filesWith(codebase, /\.cs$/, /\bclass \w+Controller\b/))
    found.push(...(await codebase.fact(actionsIn, path)));
  for (const path of await filesWith(codebase, /\.(?:cshtml|razor)$/, /^\s*@page\b/m))
    found.push(await codebase.fact(pageAt, path));
  // The layout that `_ViewStart` sets is shown with each view below it, and Blazor's main layout with each page.
  const starts = files.endingIn('_ViewStart.cshtml').toReversed();
  const layouts = await Promise.all(
    starts.map(async (start) => layoutIn(files, await codebase.text(start), start)),
  );
  return found.map((view) => {
    const layout =
      layouts[starts.findIndex((start) => view.files[0]?.startsWith(start.replace(/[^/]*$/, '')))];
    const [main] = view.files[0]?.endsWith('.razor')
      ? files.endingIn('MainLayout.razor', view.files[0])
      : [layout];
    return main ? { ...view, files: [...view.files, main] } : view;
  });
}

/** A derivation. */
async function startupOf(codebase: Codebase): Promise<Startup> {
  const startup: Startup = { conventions: [], pageCalls: [], isGuarded: false };
  for (const path of await filesWith(codebase, /\.cs$/, STARTUP_SIGN)) {
    const parts = expressionsIn(await codebase.fact(scriptAt, path));
    startup.pageCalls.push(...callsAmong(parts, PAGE_CALL));
    startup.isGuarded ||= parts.some(({ kind, text }) => kind !== 'literal' && GLOBAL_GUARD.test(text));
    for (const call of callsAmong(parts, /^Map(?:Area)?(?:Controller)?Route$/)) {
      const position = call.text.includes('Area') ? 2 : 1;
      const scope = await scopeAround(codebase, call, parts);
      const written = itemOf(call, 'pattern', 'template', 'url') ?? call.items[position];
      const [pattern] = await textsOf(codebase, written, scope);
      // An anonymous object's names and values come in turn.
      const listed = (itemOf(call, 'defaults') ?? call.items[position + 1])?.items ?? [];
      const defaults = Object.fromEntries(
        listed.flatMap(({ kind, text }, index) =>
          kind === 'name' ? [[text.toLowerCase(), literalIn(listed[index + 1])]] : [],
        ),
      );
      const area =
        position === 2 ? (await textsOf(codebase, call.items[1], scope))[0] : AREA_FOLDER.exec(path)?.[1];
      if (pattern === undefined) continue;
      // MVC 5 marks a parameter as optional among the defaults.
      const optional = listed.flatMap(({ text }, index) =>
        listed[index + 1]?.text === 'Optional' ? `{${text}}` : [],
      );
      const marked = pattern.replace(/\{\w+\}/g, (part) =>
        optional.includes(part) ? part.replace('}', '?}') : part,
      );
      startup.conventions.push({ file: path, pattern: marked, defaults: { area, ...defaults } });
    }
  }
  return startup;
}

/** The constants and variables in sight of a call among a file's `parts`. A parameter is taken to have its default. */
async function scopeAround(
  codebase: Codebase,
  { source }: Expression,
  parts: Expression[],
): Promise<CodeScope> {
  const lineage = await classesIn(codebase, source.file);
  const method = lineage
    .flatMap(({ methods }) => methods)
    .find((each) => each.parts().some((part) => part.source.start === source.start));
  return { lineage, parts: [...parts, ...(method ? boundParameters(method) : [])] };
}

/** A derivation. */
async function actionsIn(codebase: Codebase, path: string): Promise<View[]> {
  const files = await codebase.files();
  const startup = await codebase.fact(startupOf);
  // A solution may hold several apps, each with conventions of its own.
  const projects = files.matching(/\.csproj$/).map((file) => `${folderOf(file)}/`);
  const project = projects.findLast((folder) => path.startsWith(folder)) ?? '';
  const ofProject = startup.conventions.filter(({ file }) => file?.startsWith(project));
  const conventions = [...(ofProject.length > 0 ? ofProject : startup.conventions), ...DEFAULT_CONVENTIONS];
  const found: View[] = [];
  for (const controller of await classesIn(codebase, path)) {
    if (!controller.name.endsWith('Controller') || controller.modifiers.includes('abstract')) continue;
    const lineage = await lineageOf(codebase, controller);
    const annotated = async (declarations: Declaration[], name: RegExp): Promise<string | undefined> => {
      const [annotation] = declarations.flatMap((each) => annotationsNamed(each, name));
      return (await textsOf(codebase, annotation?.items[0], { lineage }))[0];
    };
    const area = (await annotated(lineage, /^(?:Route)?Area$/)) ?? AREA_FOLDER.exec(path)?.[1];
    const prefix = await annotated(lineage, /^Route(?:Prefix)?$/);
    for (const method of lineage.flatMap(({ methods }) => methods)) {
      if (!answersGet(method)) continue;
      const action = (await annotated([method], /^ActionName$/)) ?? method.name.replace(/Async$/, '');
      const values = { area, controller: controller.name.replace(/Controller$/, ''), action };
      const scope = { lineage, parts: reachedFrom(lineage, method) };
      const calls = callsAmong(scope.parts, /View$/);
      const names = await Promise.all(
        calls.map(async ({ items }) =>
          textsOf(codebase, items[0]?.kind === 'list' ? undefined : items[0], scope),
        ),
      );
      const shown = names
        .flatMap((each, index) =>
          each.length > 0 || !/^(?:Partial)?View$/.test(calls[index].text) ? each : action,
        )
        .flatMap((name) => viewOf(files, name, values, path) ?? []);
      const own = await Promise.all(
        annotationsNamed(method, /^(?:Route|HttpGet)$/).map((each) =>
          textsOf(codebase, itemOf(each, 'template', 0), scope),
        ),
      );
      const templates = own.flat().length > 0 || prefix === undefined ? own.flat() : [''];
      const attributed = templates.map((each) =>
        (ABSOLUTE.test(each) ? each.replace('~', '') : `${prefix ?? ''}/${each}`).replace(
          ROUTE_TOKEN,
          (_, key: string) => values[key.toLowerCase() as keyof typeof values] ?? '',
        ),
      );
      const paths = templates.length > 0 ? attributed : conventionalPaths(conventions, values, method);
      if (shown.length > 0)
        found.push({
          files: [...new Set(shown)],
          routes: paths.map((each) => routePath(each)),
          needsLogin: guardOf([method, ...lineage]) ?? startup.isGuarded,
        });
    }
  }
  return found;
}

function answersGet(method: ClassMethod): boolean {
  const onlyWrites =
    isAnnotated(method, /^Http(?:Post|Put|Patch|Delete)$/) && !isAnnotated(method, /^HttpGet$/);
  const isAction =
    method.modifiers.includes('public') && !isAnnotated(method, /^(?:NonAction|ChildActionOnly)$/);
  return isAction && !onlyWrites;
}

function viewOf(
  files: FileList,
  name: string,
  { area, controller }: Convention['defaults'],
  from: string,
): string | undefined {
  if (name.includes('/')) return findRazorView(files, name, from);
  const found = [controller, 'Shared'].flatMap((folder) => files.endingIn(`${folder}/${name}.cshtml`, from));
  return found.find((path) => (area ? path.includes(`/${area}/`) : !path.includes('/Areas/'))) ?? found[0];
}

/** By the first convention that can name the action. Values that are the defaults are left off its end. */
function conventionalPaths(
  conventions: Convention[],
  values: Convention['defaults'],
  method: ClassMethod,
): string[] {
  const isSame = (a = '', b = ''): boolean => a.toLowerCase() === b.toLowerCase();
  const convention = conventions.find(({ pattern, defaults }) =>
    Object.entries(values).every(([key, value]) =>
      pattern.toLowerCase().includes(`{${key}`) ? value : isSame(defaults[key], value),
    ),
  );
  if (!convention) return [];
  // An optional `id` is needed by an action that shows one record.
  const hasId =
    method.parameters.some(({ name, value }) => isSame(name, 'id') && !value) &&
    !/^(?:Index|Create|New|Add|Upsert)/.test(method.name);
  const segments = convention.pattern
    .replace(/\{id(?::\w+)?\??\}/i, hasId ? '{id}' : '')
    .split('/')
    .filter((segment) => segment && !segment.endsWith('?}'));
  const isDefault = (segment: string): boolean =>
    [...segment.matchAll(ROUTE_VALUE)].some(([, key, value]) =>
      isSame(value ?? convention.defaults[key], values[key]),
    );
  const needed = segments.slice(0, segments.findLastIndex((segment) => !isDefault(segment)) + 1);
  return [needed.join('/').replace(ROUTE_VALUE, (_, key: string) => values[key.toLowerCase()] ?? '')];
}

/** `AllowAnonymous` anywhere counts before `Authorize`. */
function guardOf(declarations: Declaration[]): boolean | undefined {
  if (declarations.some((each) => isAnnotated(each, /^AllowAnonymous$/))) return false;
  return declarations.some((each) => isAnnotated(each, /Authori[sz]e/)) || undefined;
}

/** A derivation. */
async function pageAt(codebase: Codebase, path: string): Promise<View> {
  const source = await codebase.text(path);
  const { pageCalls, isGuarded } = await codebase.fact(startupOf);
  const [, area, page = ''] = PAGE_FILE.exec(path.slice(codebase.root.length)) ?? [];
  const ownPath = `${area ?? ''}${page.replace(/\/Index$/, '')}`;
  const templates = directiveIn(source, 'page').map((written) => /"(.*)"/.exec(written)?.[1] ?? '');
  const calls = pageCalls.filter(({ text, items }) => {
    const [inArea, target = ''] = text.includes('Area')
      ? items.map(literalIn)
      : [undefined, literalIn(items[0])];
    return (
      inArea === area &&
      target !== '' &&
      (text.endsWith('Folder') ? page.startsWith(target.replace(/\/?$/, '/')) : page === target)
    );
  });
  const added = calls.flatMap(({ text, items }) =>
    text.endsWith('Route') ? (literalIn(items.at(-1)) ?? []) : [],
  );
  const routes = [
    ...templates.map((each) =>
      ABSOLUTE.test(each) ? routePath(each.replace('~', '')) : routePath(ownPath, each),
    ),
    ...added.map((each) => routePath(each)),
  ];

  const imports = (await codebase.files())
    .matching(/\/_(?:View)?Imports\.\w+$/)
    .filter((each) => path.startsWith(each.replace(/[^/]*$/, '')));
  const texts = [source, ...(await Promise.all(imports.map((each) => codebase.text(each))))];
  const marks = [
    ...texts.flatMap((text) => directiveIn(text, 'attribute')),
    ...calls.map(({ text }) => text),
  ].join(' ');
  const declared = guardOf(await lineageOf(codebase, await viewModelOf(codebase, path)));
  // Identity's own conventions, which are in no file of the app, guard its pages for managing an account.
  const isAccountPage = area === 'Identity' && page.startsWith('/Account/Manage/');
  return {
    files: [path],
    routes,
    needsLogin:
      !marks.includes('AllowAnonymous') &&
      (declared ?? (marks.includes('Authorize') || isAccountPage || isGuarded)),
  };
}
