// What the routers that go by files have in common.

import { addToGroup } from '../../text/group-by.js';
import { folderOf } from '../../text/paths.js';
import type { Codebase, View } from '../codebase.js';
import { fileRoutePath } from '../conventions/route-paths.js';
import { componentOf } from './components.js';
import { isEntrance, loginNeedByLists, loginNeedIn, loginNeedOfPage } from './logins.js';
import { scriptOf, SINGLE_FILE_COMPONENT } from './scripts.js';
import { Values } from './values.js';

export interface FilePage {
  file: string;
  /** Its folders and its name, without what the router ignores. */
  segments: string[];
  base?: string;
  /** The layouts around it, and other files that may guard it, innermost first. */
  around?: string[];
}

const LOCALE = /^\/:(?:locale|lang|lng|language)(?=\/|$)/;

/** A view for each page, and one for each layout with the routes of all its pages. */
export async function fileViews(
  codebase: Codebase,
  pages: FilePage[],
  { addsLocale = false, middleware }: { addsLocale?: boolean; middleware?: string } = {},
): Promise<View[]> {
  const views: View[] = [];
  const listed = middleware ? loginNeedByLists(await codebase.fact(scriptOf, middleware)) : undefined;
  const layouts = new Map<string, View[]>();
  for (const { file, segments, base = '', around = [] } of pages) {
    const path = fileRoutePath(segments);
    // Middleware sends a path without a locale on to the visitor's own.
    const paths = addsLocale && LOCALE.test(path) ? [path.replace(LOCALE, '') || '/', path] : [path];
    let needsLogin = isEntrance(path)
      ? false
      : loginNeedIn(segments.filter((segment) => /^[(_]/.test(segment)).join(' '));
    for (const each of [file, ...around]) needsLogin ??= loginNeedOfPage(await codebase.text(each));
    needsLogin ??= listed?.(paths[0]);
    const routes = paths.map((each) => (each === '/' && base) || base + each);
    const view = { files: await filesShownBy(codebase, file), routes, needsLogin };
    views.push(view);
    for (const layout of around) addToGroup(layouts, layout, view);
  }
  for (const [layout, inside] of layouts) {
    const [{ needsLogin }] = inside.sort((a, b) => a.routes[0].length - b.routes[0].length);
    views.push({ files: [layout], routes: inside.flatMap(({ routes }) => routes), needsLogin });
  }
  return views;
}

/** A page's file may only pass on another's component. */
async function filesShownBy(codebase: Codebase, file: string): Promise<string[]> {
  if (SINGLE_FILE_COMPONENT.test(file)) return [file];
  const values = new Values(codebase);
  return [...new Set([file, (await componentOf(values, await values.module(file)))?.file ?? file])];
}

/** The files that a pattern matches, by its first group, which is their app's folder, with its second group split. */
export async function pagesByApp(codebase: Codebase, pattern: RegExp): Promise<Map<string, FilePage[]>> {
  const apps = new Map<string, FilePage[]>();
  for (const file of (await codebase.files()).all) {
    const [, app, path = ''] = pattern.exec(file.slice(codebase.root.length)) ?? [];
    if (app === undefined) continue;
    const pages = apps.get(codebase.root + app) ?? [];
    pages.push({ file, segments: path.split('/').filter((segment) => segment && segment !== 'index') });
    apps.set(codebase.root + app, pages);
  }
  return apps;
}

/** The files of these names in a file's folder and in those above it, up to `top`. */
export async function filesAbove(
  codebase: Codebase,
  file: string,
  top: string,
  names: string[],
): Promise<string[]> {
  const files = await codebase.files();
  const found: string[] = [];
  for (let folder = folderOf(file); folder.length > top.length + 1; folder = folderOf(folder))
    found.push(
      ...names.map((name) => `${folder}/${name}`).filter((path) => path !== file && files.has(path)),
    );
  return found;
}
