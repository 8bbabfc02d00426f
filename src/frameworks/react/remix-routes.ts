// The route modules of Remix and React Router 7: listed in `routes.ts`, or named after their paths.

import type { Codebase, View } from '../codebase.js';
import { pathFrom } from '../file-list.js';
import { fileViews, pagesByApp, type FilePage } from '../javascript/file-routes.js';
import { isOfApp, nameOf } from '../javascript/scripts.js';
import { argumentsOf, at, Values, type JsValue } from '../javascript/values.js';

const ROOT = /^(.*)\/(root)\.[jt]sx$/;
const MODULE = /^(.*?)\/routes\/(.*)\.[jt]sx$/;
/** Files that lie among the routes without being one. */
const COLOCATED = /\/\+|\/__[^/]*$|\.(?:server|client)\.\w+$/;
const FOLDER_MODULE = /^(?:route|index|_layout)$/;
/** A dot in brackets is a plain one. */
const SEPARATOR = /\.(?![^[]*\])/;

export async function remixViews(codebase: Codebase): Promise<View[]> {
  const files = await codebase.files();
  const modules = await pagesByApp(codebase, MODULE);
  const pages: FilePage[] = [];
  for (const [app, [root]] of await pagesByApp(codebase, ROOT)) {
    const config = ['ts', 'js'].map((ending) => `${app}/routes.${ending}`).find((path) => files.has(path));
    const values = new Values(codebase);
    const table = config ? await values.member(await values.module(config), 'default') : undefined;
    const listed = await listedPages(values, table, app, { file: '', segments: [], around: [root.file] });
    const isListedOnly =
      config && listed.length > 0 && !/(?:flat|auto)Routes/.test(await codebase.text(config));
    pages.push(...listed, ...(isListedOnly ? [] : namedPages(modules.get(app) ?? [], root.file)));
  }
  return fileViews(codebase, pages);
}

async function listedPages(
  values: Values,
  table: JsValue | undefined,
  app: string,
  outer: FilePage,
): Promise<FilePage[]> {
  const list = table && (await values.resolve(table));
  if (!list || values.isSpent) return [];
  const { node } = list;
  const given = argumentsOf(list);
  const kind = nameOf(node);
  const pages: FilePage[] = [];
  if (node.type === 'ArrayExpression') {
    for (const item of node.elements.filter((each) => each !== null)) {
      const entry = at(list, item.type === 'SpreadElement' ? item.argument : item);
      pages.push(...(await listedPages(values, entry, app, outer)));
    }
  }
  if (!/^(?:route|index|layout|prefix)$/.test(kind)) return pages;
  const segments = [
    ...outer.segments,
    (/^(?:route|prefix)$/.test(kind) && (await values.text(given.shift()))) || '',
  ];
  const name = kind === 'prefix' ? undefined : await values.text(given.shift());
  const file = name && pathFrom(app, name);
  const around = [file || [], outer.around ?? []].flat();
  const inner = await listedPages(values, given.at(-1), app, { ...outer, segments, around });
  return file && kind !== 'layout' ? [{ ...outer, file, segments }, ...inner] : inner;
}

/** The flat convention, the folders of Remix 1, and their mix: `users+/$id_.edit.tsx`. */
function namedPages(modules: FilePage[], root: string): FilePage[] {
  const routeFolders = new Set(
    modules
      .filter(({ segments }) => segments.at(-1) === 'route')
      .map(({ segments }) => segments.slice(0, -1).join('/')),
  );
  const named = modules
    .filter(
      ({ file, segments }) =>
        isOfApp(file) &&
        !COLOCATED.test(file) &&
        (segments.at(-1) === 'route' || !routeFolders.has(segments[0]) || segments.length === 1),
    )
    .map(({ file, segments }) => ({
      file,
      parts: segments
        .flatMap((segment) => segment.replace(/\+$/, '').split(SEPARATOR))
        .filter((part) => !FOLDER_MODULE.test(part)),
      isIndex: /[/.]_?index\.\w+$/.test(file),
    }));
  const layouts = new Map(
    named.filter(({ isIndex }) => !isIndex).map(({ file, parts }) => [parts.join('/'), file]),
  );
  return named
    .filter(({ parts, isIndex }) => isIndex || !parts.at(-1)?.startsWith('_'))
    .map(({ file, parts }) => ({
      file,
      segments: parts.map((part) => (part.startsWith('_') ? `(${part})` : part.replace(/_$/, ''))),
      around: [
        ...parts.flatMap((_, count) => layouts.get(parts.slice(0, count).join('/')) ?? []).reverse(),
        root,
      ],
    }));
}
