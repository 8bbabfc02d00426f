// Spring MVC's handlers: their paths, the views that they render, their models, and who may reach them.

import { dataAt } from '../catalogs/formats.js';
import {
  annotationsNamed,
  isAnnotated,
  type Class,
  type ClassMethod,
  type Declaration,
} from '../classes/declarations.js';
import { needsLoginAt, type AccessRule, type Endpoint } from '../classes/endpoints.js';
import {
  alternativesIn,
  callsAmong,
  itemOf,
  literalIn,
  returnedAmong,
  shortName,
  type Expression,
} from '../classes/expressions.js';
import { classesIn, filesWith, lineageOf, reachedFrom, textsOf, type CodeScope } from '../classes/lookup.js';
import type { Codebase, CodeName, View } from '../codebase.js';
import { routePath } from '../conventions/route-paths.js';
import { textSetting } from '../conventions/settings-files.js';
import { findSpringView } from './includes.js';

export interface SpringHandler extends Endpoint {
  files: string[];
  /** The classes of its model's attributes, each as the handler's file names it. */
  models: Record<string, CodeName>;
  /** Those of them that it binds a request to. */
  bound: CodeName[];
  isGuarded?: boolean;
}

const MAPPING = /^(?:Request|Get|Post|Put|Patch|Delete)Mapping$/;
const GUARD = /^(?:PreAuthorize|Secured|RolesAllowed)$/;
const ANY_PATH = /^/;
const CONTEXT_PATH_KEYS = ['server.servlet', 'server'].flatMap((owner) => [
  `${owner}.context-path`,
  `${owner}.contextPath`,
]);
const NOT_BOUND =
  /^(?:PathVariable|Request(?:Param|Header|Attribute)|CookieValue|AuthenticationPrincipal|SessionAttribute)$/;
/** Results that are the response itself, or its view. */
const NO_DEFAULT_VIEW = /Entity\b|Emitter$|ResponseBody$|^HttpHeaders$|(?<!ModelAnd)View$|^byte/;
/** Any other class that a handler returns is an attribute of its model. */
const NO_ATTRIBUTE = /^(?:void|String|Model|Map)/;
/** `${BASE:/shop}`, with its default. */
const PLACEHOLDER = /\$\{[^:{}]*:?([^{}]*)\}/g;
const ACCESS_CALL = /^(?:permitAll|anonymous|(?:fullyA|a)uthenticated|has\w+|access)$/;

/** A derivation. */
export async function springHandlers(codebase: Codebase): Promise<SpringHandler[]> {
  const handlers: SpringHandler[] = [];
  for (const path of await filesWith(codebase, /\.java$/, /@(?:Rest)?Controller\b|addViewController\(/))
    handlers.push(...(await codebase.fact(handlersIn, path)));
  return handlers;
}

export async function views(codebase: Codebase): Promise<View[]> {
  const guards = await filesWith(codebase, /\.java$/, /\bHttpSecurity\b/);
  const found: View[] = [];
  for (const { files, route, shows, models, isGuarded } of await codebase.fact(springHandlers)) {
    if (files.length === 0) continue;
    // Of several apps in one codebase, each has its own rules.
    const own = guards.filter((path) => files[0].startsWith(path.replace(/\/src\/main\/.*/, '/')));
    const access = (
      await Promise.all((own.length > 0 ? own : guards).map((path) => codebase.fact(accessRulesIn, path)))
    ).flat();
    const routes = shows ? [routePath(await contextPath(codebase, files[0]), route)] : [];
    const needsLogin = shows ? isGuarded || needsLoginAt(access, route) : undefined;
    found.push({ files, routes, models, needsLogin });
  }
  return found;
}

async function contextPath(codebase: Codebase, from: string): Promise<string> {
  const files = await codebase.files();
  const paths = ['properties', 'yml', 'yaml'].flatMap((ending) =>
    files
      .endingIn(`application.${ending}`, from)
      .filter((path) => !path.includes('/src/test/'))
      .slice(0, 1),
  );
  const all = await Promise.all(paths.map((path) => codebase.fact(dataAt, path)));
  const written = all.map((settings) => textSetting(settings, ...CONTEXT_PATH_KEYS)).find(Boolean);
  return written?.replace(PLACEHOLDER, '$1') ?? '';
}

/** A derivation. */
async function handlersIn(codebase: Codebase, path: string): Promise<SpringHandler[]> {
  const handlers: SpringHandler[] = [];
  for (const controller of await classesIn(codebase, path)) {
    const lineage = await lineageOf(codebase, controller);
    for (const method of controller.methods)
      handlers.push(...(await viewControllers(codebase, lineage, method)));
    if (!isAnnotated(controller, /Controller$/)) continue;
    const pathsOf = async (mapping?: Expression): Promise<string[]> => {
      const written = itemOf(mapping, 'value', 'path', 0);
      return written && alternativesIn(written).length > 0 ? textsOf(codebase, written, { lineage }) : [''];
    };
    const prefixes = await pathsOf(lineage.flatMap((each) => annotationsNamed(each, MAPPING))[0]);
    const methods = lineage.flatMap((each) => each.methods);
    const shared = methods.filter((method) => isAnnotated(method, /^ModelAttribute$/)).map(attributeOf);
    for (const method of methods) {
      const [mapping] = annotationsNamed(method, MAPPING);
      if (!mapping) continue;
      const verbs =
        mapping.text === 'RequestMapping'
          ? alternativesIn(itemOf(mapping, 'method')).map(({ text }) => text)
          : [mapping.text];
      const [shows, takes] = [/^get/i, /^(?:post|put|patch)/i].map(
        (verb) => verbs.length === 0 || verbs.some((each) => verb.test(each)),
      );
      const scope = { lineage, parts: reachedFrom(lineage, method) };
      const given = method.parameters
        .filter((parameter) => !isAnnotated(parameter, NOT_BOUND))
        .map(attributeOf);
      const returned = NO_ATTRIBUTE.test(method.type) ? [] : [attributeOf(method)];
      const models = Object.fromEntries([...shared, ...returned, ...addedAttributes(scope), ...given]);
      const bound = given.map(([, model]) => model);
      const isGuarded = [controller, method].some((each) =>
        annotationsNamed(each, GUARD).some(
          ({ items }) => !/permitAll|isAnonymous/.test(items[0]?.text ?? ''),
        ),
      );
      const isData =
        isAnnotated(method, /^ResponseBody$/) ||
        (isAnnotated(controller, /^RestController$/) && method.type !== 'ModelAndView');
      for (const own of await pathsOf(mapping)) {
        for (const route of prefixes.map((prefix) => routePath(prefix, own))) {
          const files = isData ? [] : await templatesOf(codebase, method, scope, route);
          handlers.push({ route, shows, takes, files, models, bound, isGuarded });
        }
      }
    }
  }
  return handlers;
}

/** `registry.addViewController("/login").setViewName("login")`. Without a name, the path names the view. */
async function viewControllers(
  codebase: Codebase,
  lineage: Class[],
  method: ClassMethod,
): Promise<SpringHandler[]> {
  if (!/ViewControllers/.test(method.name)) return [];
  const files = await codebase.files();
  const handlers: SpringHandler[] = [];
  for (const call of callsAmong(method.parts(), /^addViewController$/)) {
    const [path] = await textsOf(codebase, call.items[0], { lineage });
    const naming = method.parts().find(({ target }) => target === call);
    const [name = path] = await textsOf(codebase, naming?.items[0], { lineage });
    const file = path && findSpringView(files, name, call.source.file);
    if (!file) continue;
    handlers.push({
      route: routePath(path),
      shows: true,
      takes: false,
      files: [file],
      models: {},
      bound: [],
    });
  }
  return handlers;
}

async function templatesOf(
  codebase: Codebase,
  method: ClassMethod,
  scope: Required<CodeScope>,
  route: string,
): Promise<string[]> {
  const named = callsAmong(scope.parts, /^(?:ModelAndView|setViewName|view)$/).flatMap(({ items }) =>
    items.slice(0, 1),
  );
  const written = [...named, ...(method.type === 'String' ? returnedAmong(scope.parts) : [])];
  const names = (await Promise.all(written.map((name) => textsOf(codebase, name, scope)))).flat();
  // Without a name, the path names the view.
  const isUnnamed = written.every(({ text }) => text === 'null') && !NO_DEFAULT_VIEW.test(method.type);
  if (isUnnamed) names.push(route.replace(/\.\w+$/, ''));
  const files = await codebase.files();
  // `users/form :: fields` renders one fragment of the file.
  const paths = names.map((name) => name.split('::')[0].trim());
  return [...new Set(paths.flatMap((path) => findSpringView(files, path, method.source.file) ?? []))];
}

/** An attribute without a name is called after its class. */
function attributeNamed(name: string | undefined, type: string, file: string): [string, CodeName] {
  return [name ?? shortName(type).replace(/^./, (letter) => letter.toLowerCase()), { file, name: type }];
}

function attributeOf(declaration: Declaration): [string, CodeName] {
  const name = literalIn(itemOf(annotationsNamed(declaration, /^ModelAttribute$/)[0], 'value', 'name', 0));
  return attributeNamed(name, declaration.type, declaration.source.file);
}

function addedAttributes({ parts }: Required<CodeScope>): [string, CodeName][] {
  return callsAmong(parts, /^(?:addAttribute|addObject|put|ModelAndView)$/).flatMap(({ items, source }) => {
    const value = items.at(-1);
    const variable =
      value?.kind === 'name'
        ? parts.find(({ kind, text }) => kind === 'assign' && text === value.text)
        : undefined;
    const made = variable?.items[0] ?? value;
    const type = made?.kind === 'new' ? made.text : variable?.target?.text;
    return type ? [attributeNamed(literalIn(items.at(-2)), type, source.file)] : [];
  });
}

/** A derivation: `requestMatchers("/admin/**").hasRole("ADMIN")` and its kin, in their order. */
async function accessRulesIn(codebase: Codebase, path: string): Promise<AccessRule[]> {
  const rules: AccessRule[] = [];

  for (const declared of await classesIn(codebase, path)) {
    const parts = declared.methods.flatMap((method) => method.parts());
    const patternsOf = async ({ items }: Expression): Promise<RegExp[]> => {
      const written = items.map((item) =>
        item.kind === 'call' || item.kind === 'new' ? (item.items[0] ?? item) : item,
      );
      return (
        await Promise.all(written.map((item) => textsOf(codebase, item, { lineage: [declared], parts })))
      )
        .flat()
        .map(antPattern);
    };
    for (const page of callsAmong(parts, /^loginPage$/))
      rules.unshift(...(await patternsOf(page)).map((pattern) => ({ pattern, needsLogin: false })));
    // A chain that is limited to some paths says nothing of the others.
    const isLimited = (rule: Expression): boolean =>
      declared.methods.some(
        (method) =>
          method.parts().includes(rule) &&
          callsAmong(method.parts(), /^(?:securityMatcher|antMatcher)$/).some(({ target }) => target),
      );
    for (const { text, target } of callsAmong(parts, ACCESS_CALL)) {
      if (!target || /^(?:POST|PUT|DELETE|PATCH|OPTIONS)$/.test(target.items[0]?.text ?? '')) continue;
      const patterns = target.text.endsWith('Matchers') ? await patternsOf(target) : [];
      if (target.text === 'anyRequest' && !isLimited(target)) patterns.push(ANY_PATH);
      rules.push(
        ...patterns.map((pattern) => ({ pattern, needsLogin: !/^(?:permitAll|anonymous)$/.test(text) })),
      );
    }
  }
  return rules;
}

/** In an Ant pattern, `*` and `{id}` stay within a segment, and `**` crosses segments. */
function antPattern(pattern: string): RegExp {
  const pieces: Record<string, string> = { '/**': '(?:/.*)?', '**': '.*', '*': '[^/]*' };
  const source = pattern.replace(
    /\/\*\*|\*\*?|\{[^{}]*\}|\W/g,
    (piece) => pieces[piece] ?? (piece.length > 1 ? '[^/]+' : `\\${piece}`),
  );
  return new RegExp(`^${source}/?$`);
}
