// Finds the files that Laravel's names stand for: views, Inertia's pages, and Blade and Livewire components.

import { words } from '../../text/words.js';
import type { Class } from '../classes/declarations.js';
import { callsAmong, itemOf, type Expression } from '../classes/expressions.js';
import { classesIn, lineageOf, partsOfMethod, textsOf, type CodeScope } from '../classes/lookup.js';
import type { Codebase } from '../codebase.js';
import { pascalCase } from '../conventions/names.js';
import type { FileList } from '../file-list.js';

const PAGE_ENDINGS = ['vue', 'tsx', 'jsx', 'svelte', 'js'];

/** `admin.users.form`, or a package's `shop::cart`. */
export function findBladeView(files: FileList, name: string, from: string): string | undefined {
  const [path, prefix] = name.replaceAll('.', '/').split('::').reverse();
  const tails = [`views/${path}.blade.php`, `views/${path}.php`, `${path}.blade.php`];
  const found = (prefix ? [`${prefix}/${path}.blade.php`, ...tails] : tails).flatMap((tail) =>
    files.endingIn(tail, from),
  );
  return found.find((file) => prefix && file.toLowerCase().includes(`/${prefix}/`)) ?? found[0];
}

/** Fortify's `auth.forgot-password` may also be the page `Auth/ForgotPassword`. */
export function findViewOrPage(files: FileList, name: string, from: string): string | undefined {
  const pages = [name, name.replace('.', '/'), pathOfClass(name)].map((page) =>
    findInertiaPage(files, page, from),
  );
  return findBladeView(files, name, from) ?? pages.find(Boolean);
}

function pathOfClass(name: string): string {
  return name.split('.').map(pascalCase).join('/');
}

function findInertiaPage(files: FileList, name: string, from: string): string | undefined {
  return ['Pages', 'pages'].flatMap((folder) =>
    PAGE_ENDINGS.flatMap((ending) => files.endingIn(`${folder}/${name}.${ending}`, from)),
  )[0];
}

/** The views and pages that some code renders. */
export async function renderedIn(codebase: Codebase, scope: Required<CodeScope>): Promise<string[]> {
  const files = await codebase.files();
  const found: string[] = [];
  for (const call of callsAmong(scope.parts, /^(?:view|make|render|inertia|modal)$/)) {
    const isPage = /^inertia$/i.test(call.target?.text ?? call.text);
    if (!isPage && !isView(call)) continue;
    for (const name of await textsOf(codebase, itemOf(call, 0, 'view', 'component'), scope))
      found.push((isPage ? findInertiaPage : findBladeView)(files, name, call.source.file) ?? '');
  }
  return found.filter(Boolean);
}

function isView({ text, target }: Expression): boolean {
  return text === 'view' || /(?:^|\\)view$/i.test(target?.text ?? '');
}

/** The class of `forms.text-input` in `View/Components` or `Livewire`. */
export async function componentClass(
  codebase: Codebase,
  folder: string,
  name: string,
  from: string,
): Promise<Class | undefined> {
  const [file] = (await codebase.files()).endingIn(
    `${folder}/${pathOfClass(name.replace(/.*::/, ''))}.php`,
    from,
  );
  return file ? (await classesIn(codebase, file))[0] : undefined;
}

/** What its `render` gives, or else the view that Livewire names after the class. */
export async function viewOfComponent(codebase: Codebase, component: Class): Promise<string | undefined> {
  const lineage = await lineageOf(codebase, component);
  const [view] = await renderedIn(codebase, { lineage, parts: partsOfMethod(lineage, 'render') });
  const { file } = component.source;
  const segments = /\/(Livewire\/.*)\.php$/.exec(file)?.[1].split('/');
  const usual = segments?.map((segment) => words(segment).join('-')).join('.');
  return view ?? (usual && findBladeView(await codebase.files(), usual, file));
}
