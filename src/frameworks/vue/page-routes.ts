// The `pages` folder of Nuxt, and of the plugins that give Vue Router the same.

import type { Codebase, View } from '../codebase.js';
import { configuredBase } from '../javascript/base-paths.js';
import { fileViews, pagesByApp, type FilePage } from '../javascript/file-routes.js';
import { configFile, dependsOn } from '../javascript/imports.js';
import { nameOf, propertiesIn, scriptOf } from '../javascript/scripts.js';

const PAGE = /^(.*?)(?:\/(?:src|app|client))?\/pages\/(.*)\.vue$/;
const FILE_ROUTER = /^(?:nuxt\d?|unplugin-vue-router|vite-plugin-pages)$/;

export async function pageViews(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const pages: FilePage[] = [];
  for (const [app, found] of await pagesByApp(codebase, PAGE)) {
    const hasNoRouter =
      !files.has(`${app}/package.json`) &&
      !files.all.some((path) => /\/route[rs]\b/.test(path.slice(app.length)));
    const isFileRouted =
      hasNoRouter ||
      (await configFile(codebase, app, 'nuxt')) ||
      (await dependsOn(codebase, app, FILE_ROUTER));
    if (!isFileRouted) continue;
    const base = await configuredBase(codebase, app, 'nuxt', /^base(?:URL)?$/);
    for (const { file, segments } of found) {
      const source = file.slice(0, file.indexOf('/pages/', app.length));
      const parents = segments.map(
        (_, count) => `${source}/pages/${segments.slice(0, segments.length - count).join('/')}.vue`,
      );
      const [layout] = propertiesIn((await codebase.fact(scriptOf, file)).program, /^layout$/);
      const around = [
        ...parents,
        `${source}/layouts/${layout ? nameOf(layout) : 'default'}.vue`,
        `${source}/app.vue`,
      ];
      // Nuxt 2 writes a parameter as `_id`.
      const parts = segments.map((segment) => segment.replace(/^_(\w+)$/, '[$1]'));
      pages.push({
        file,
        segments: parts,
        base,
        around: around.filter((path) => path !== file && files.has(path)),
      });
    }
  }
  return fileViews(codebase, pages);
}
