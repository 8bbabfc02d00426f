// The two routers of Next.js.

import type { Codebase, View } from '../codebase.js';
import { configuredBase } from '../javascript/base-paths.js';
import { filesAbove, fileViews, pagesByApp } from '../javascript/file-routes.js';
import { configFile, dependsOn } from '../javascript/imports.js';
import { isOfApp } from '../javascript/scripts.js';

const APP_PAGE = /^(.*?)(?:\/src)?\/app\/((?:[^/]+\/)*)page\.[jt]sx?$/;
const PAGE = /^(.*?)(?:\/src)?\/pages\/(?!api\/|_)(.*?)(?:\.page)?\.(?:[jt]sx|js)$/;
const MIDDLEWARE = /(?:\/src)?\/(?:middleware|proxy)\.[jt]s$/;
const ENDINGS = ['tsx', 'jsx', 'js'];
/** `(.)photo` shows another route's page in a dialog. */
const INTERCEPTING = /^(?:\(\.+\))+/;

export async function nextViews(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const views: View[] = [];
  for (const pattern of [APP_PAGE, PAGE]) {
    const layouts = ENDINGS.map((ending) => `${pattern === PAGE ? '_app' : 'layout'}.${ending}`);
    for (const [app, found] of await pagesByApp(codebase, pattern)) {
      const has = (name: RegExp): boolean => files.matching(name).some((path) => path.startsWith(`${app}/`));
      const isNext =
        (await configFile(codebase, app, 'next')) || (await dependsOn(codebase, app, /^(?:next|gatsby)$/));
      if (!isNext && !(pattern === PAGE ? has(/\/pages\/_app\.\w+$/) : !files.has(`${app}/package.json`)))
        continue;
      const base = await configuredBase(codebase, app, 'next', /^basePath$/);
      const pages = found.filter(({ file }) => isOfApp(file));
      for (const page of pages) {
        page.base = base;
        page.segments = page.segments.map((segment) => segment.replace(INTERCEPTING, ''));
        page.around = await filesAbove(codebase, page.file, app, layouts);
      }
      const middleware = files.matching(MIDDLEWARE).find((path) => path.replace(MIDDLEWARE, '') === app);
      views.push(...(await fileViews(codebase, pages, { addsLocale: middleware !== undefined, middleware })));
    }
  }
  return views;
}
