// Finds the files under `app/views` by the names that Rails gives them.

import { groupBy } from '../../text/group-by.js';
import { fileNameOf } from '../../text/paths.js';
import type { Codebase } from '../codebase.js';
import { nearestFirst } from '../file-list.js';

/** Gives the file for a name such as `users/new` or `shared/_errors`, nearest to `from`. */
export type TemplateFinder = (name: string, from: string) => string | undefined;

/** A template for another format than HTML, which no browser shows as a page. */
const OTHER_FORMAT = /\.(?:js|json|xml|text|csv|pdf|atom|rss|turbo_stream)\.\w+$/;
/** All before a template's name: up to the last `views` or `components` that a folder follows, or else up to `app/x`. */
const ABOVE_NAME = /^.*\/(?:views|components)\/(?=.*\/)|^.*\/app\/\w+\//;

/** `admin/users/_form`, for a template or a component's. */
export function templateName(path: string): string {
  return path.replace(ABOVE_NAME, '').replace(/\.[^/]*$/, '');
}

/** A derivation. A name without a folder is found in any, if only one has it. */
export async function templateFinder(codebase: Codebase): Promise<TemplateFinder> {
  const paths = (await codebase.files())
    .matching(/\.(?:erb|rhtml|haml|slim)$/)
    .filter((path) => !OTHER_FORMAT.test(path));
  const byName = groupBy(paths, (path) => fileNameOf(path).split('.')[0]);
  return (written, from) => {
    const name = written.replace(/^\/|\.[^/]*$/g, '');
    const namesakes = byName.get(fileNameOf(name)) ?? [];
    const isIt = (path: string): boolean =>
      ['views', 'components'].some((folder) => path.includes(`/${folder}/${name}.`));
    return name.includes('/') || namesakes.length > 1
      ? nearestFirst(namesakes.filter(isIt), from)[0]
      : namesakes[0];
  };
}

/** `users/form` is in the file `users/_form`. */
export function partialName(name: string): string {
  return name.replace(/[^/]*$/, '_$&');
}
