// Symfony's routes, from attributes, annotations and YAML, and the rules of its firewall.

import { dataAt } from '../catalogs/formats.js';
import {
  annotationsNamed,
  isAnnotated,
  type Class,
  type ClassMethod,
  type Declaration,
} from '../classes/declarations.js';
import { needsLoginAt, type AccessRule } from '../classes/endpoints.js';
import { callsAmong, itemOf } from '../classes/expressions.js';
import { textsOf } from '../classes/lookup.js';
import type { Codebase } from '../codebase.js';
import { scriptPattern } from '../conventions/definitions.js';
import { exactRoutePath } from '../conventions/route-paths.js';
import { settingOf, textSetting } from '../conventions/settings-files.js';

export interface Routing {
  /** The routes that YAML declares. A handler is `App\Controller\HomeController::index`. */
  declared: { path: string; handler: string; template: string; shows: boolean }[];
  /** The prefixes of the folders and files whose attributes are imported. */
  prefixes: { resource: string; prefix: string }[];
  access: AccessRule[];
  locale: string;
}

const LOCALE_FILE = /\/config\/(?:packages\/(?:translation|framework)|services)\.ya?ml$/;
/** `routes.yaml`, `routing_admin.yml` and `routes/shop.yaml`, but none for development or tests. */
const ROUTES_FILE = /\/config\/(?:\w+[_-])?rout(?:es|ing)\w*(?:\/(?!dev\/|test\/).*)?(?<!_dev)\.ya?ml$/;
const SECURITY_FILE = /\/config\/(?:packages\/)?security\.ya?ml$/;
const TWO_FACTOR_FILE = /\/config\/packages\/scheb\w*\.ya?ml$/;
const TWO_FACTOR_HANDLER = 'scheb_two_factor.form_controller';
/** What stands around the folder in `../src/Controller/*.php` and `@AppBundle/Controller`. */
const AROUND_RESOURCE = /^(?:\.\.\/)+|^@|\*.*/g;
/** A parameter of the container: `%app.locales%`. */
const PARAMETER = /%\w[\w.]*%/g;
const PUBLIC_ROLE = /PUBLIC_ACCESS|IS_AUTHENTICATED_ANONYMOUSLY|IS_ANONYMOUS/;
const LAST_PARAMETER = /\/\{(\w+)[^{}]*\}$/;

/** A derivation. */
export async function routingOf(codebase: Codebase): Promise<Routing> {
  const files = await codebase.files();
  const settingsIn = (pattern: RegExp): Promise<unknown[]> =>
    Promise.all(files.matching(pattern).map((file) => codebase.fact(dataAt, file)));
  /** The entries of the list or table at a key, in all such files. */
  const entriesIn = async (pattern: RegExp, key?: string): Promise<unknown[]> =>
    (await settingsIn(pattern)).flatMap((all) => Object.values((key ? settingOf(all, key) : all) ?? {}));

  const routing: Routing = { declared: [], prefixes: [], access: [], locale: 'en' };
  for (const settings of await settingsIn(LOCALE_FILE)) {
    const locale = textSetting(settings, 'parameters.locale', 'framework.default_locale');
    if (/^\w+$/.test(locale)) routing.locale = locale;
  }
  for (const entry of await entriesIn(ROUTES_FILE)) {
    const resource = textSetting(entry, 'resource', 'resource.path');
    const prefix = textSetting(entry, 'prefix', 'prefix.en');
    if (resource) routing.prefixes.push({ resource: resource.replace(AROUND_RESOURCE, ''), prefix });
    const path = textSetting(entry, 'path', 'path.en');
    const handler = textSetting(entry, 'controller', 'defaults._controller');
    const shows = /GET/i.test(String(settingOf(entry, 'methods') ?? 'GET'));
    if (path)
      routing.declared.push({ path, handler, template: textSetting(entry, 'defaults.template'), shows });
  }
  const codeRoute = routing.declared.find(({ handler }) => handler.startsWith(TWO_FACTOR_HANDLER));
  // The two-factor bundle shows the template that each of its providers is given.
  for (const provider of await entriesIn(TWO_FACTOR_FILE, 'scheb_two_factor'))
    if (codeRoute) routing.declared.push({ ...codeRoute, template: textSetting(provider, 'template') });
  for (const entry of await entriesIn(SECURITY_FILE, 'security.access_control')) {
    const path = scriptPattern(textSetting(entry, 'path').replace(PARAMETER, '[^/]+'));
    const roles = String(settingOf(entry, 'roles') ?? settingOf(entry, 'role') ?? '');
    if (path && !['host', 'ip', 'ips', 'methods'].some((limit) => settingOf(entry, limit)))
      routing.access.push({
        pattern: new RegExp(path),
        needsLogin: roles !== '' && !PUBLIC_ROLE.test(roles),
      });
  }
  return routing;
}

/** The paths at which an action answers `GET`. */
export async function actionPaths(
  codebase: Codebase,
  lineage: Class[],
  method: ClassMethod,
): Promise<string[]> {
  const [controller] = lineage;
  const { declared, prefixes, locale } = await codebase.fact(routingOf);
  const pathsOf = async (declaration: Declaration): Promise<string[]> => {
    const paths: string[] = [];
    for (const route of annotationsNamed(declaration, /^(?:Route|Get)$/)) {
      const verbs = await textsOf(
        codebase,
        itemOf(route, 'methods') ?? itemOf(annotationsNamed(declaration, /^Method$/)[0], 0),
        { lineage },
      );
      // A path may be given for each locale.
      const written = itemOf(route, 'path', 0);
      const [path = ''] = await textsOf(codebase, itemOf(written, 'en') ?? written, { lineage });
      const defaults = [
        ...(itemOf(route, 'defaults')?.items ?? []).map(({ key }) => key),
        ...method.parameters.filter(({ value }) => value).map(({ name }) => name),
      ];
      // A last parameter that has a default may be left out.
      if (verbs.length === 0 || verbs.some((verb) => /^GET$/i.test(verb)))
        paths.push(
          path.replace(LAST_PARAMETER, (part, name: string) => (defaults.includes(name) ? '' : part)),
        );
    }
    return paths;
  };
  const imported = prefixes
    .filter(({ resource }) => controller.source.file.includes(`/${resource}`))
    .sort((a, b) => b.resource.length - a.resource.length)[0];
  const [outer, own] = [await pathsOf(controller), await pathsOf(method)];
  const paths =
    own.length === 0 && method.name === '__invoke' ? outer : own.map((path) => (outer[0] ?? '') + path);
  // Symfony 2 wrote `AppBundle:Home:index`.
  const stemsOf = (...names: string[]): string =>
    names.map((name) => name.replace(/^.*\\|(?:Controller|Action)$/g, '')).join(' ');
  const isHandler = (handler: string): boolean => {
    const names = handler.split(/:+/);
    return (
      stemsOf(...(names.length > 1 ? names.slice(-2) : [handler, '__invoke'])) ===
      stemsOf(controller.name, method.name)
    );
  };
  const listed = declared.filter((route) => route.shows && isHandler(route.handler));
  const routes = [
    ...paths.map((path) => exactRoutePath(imported?.prefix ?? '', path)),
    ...listed.map(({ path }) => exactRoutePath(path)),
  ];
  // The default locale gives an address that can be visited as it is.
  return [...new Set([...routes.map((route) => route.replace(':_locale', locale)), ...routes])];
}

export async function needsLoginFor(
  codebase: Codebase,
  controller: Class,
  method: ClassMethod,
  route: string | undefined,
): Promise<boolean | undefined> {
  const guards = [controller, method].flatMap((each) => annotationsNamed(each, /^(?:IsGranted|Security)$/));
  const checks = callsAmong(method.parts(), /^denyAccessUnlessGranted$/);
  if (method.parameters.some((each) => isAnnotated(each, /^CurrentUser$/) && !/^\?|null/.test(each.type)))
    return true;
  if ([...guards, ...checks].some(({ items }) => !PUBLIC_ROLE.test(items[0]?.text ?? ''))) return true;
  return route === undefined
    ? undefined
    : (needsLoginAt((await codebase.fact(routingOf)).access, route) ?? false);
}
