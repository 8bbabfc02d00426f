// The component that a tag names: imported, registered, or found by its file's name as Nuxt and unplugin do.

import { addToGroup } from '../../text/group-by.js';
import { spacedWords } from '../../text/words.js';
import type { Codebase } from '../codebase.js';
import { nearestFirst } from '../file-list.js';
import { componentOf, named, type Component } from '../javascript/components.js';
import { declarationOf } from '../javascript/declarations.js';
import { callsIn, propertiesIn, scriptOf, scriptPaths, type Script } from '../javascript/scripts.js';
import { Values } from '../javascript/values.js';

/** Where apps call `app.component`. */
const SET_UP_FILE =
  /\/(?:main|app|components|\w*[gG]lobal[\w-]*|(?:plugins|boot)\/.*|components\/index)\.[jt]s$/;
/** What stands before and after a component's folders and name. */
const AROUND_NAME = /^.*\/components\/(?:global\/)?|(?:\/index)?(?:\.(?:client|global))?\.vue$/gi;

export async function vueComponent(
  codebase: Codebase,
  script: Script,
  tag: string,
): Promise<Component | undefined> {
  const values = new Values(codebase);
  const camel = tag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  const local = [camel[0].toUpperCase() + camel.slice(1), camel].find((name) =>
    declarationOf(script, name.split('.')[0], 0),
  );
  const declared = local && (await componentOf(values, named(script, local)));
  if (declared || (local && /^[A-Z]/.test(local))) return declared || undefined;
  for (const node of propertiesIn(script.program, /^components$/)) {
    for (const [name, value] of await values.entries({ script, node }))
      if (keyOf(name) === keyOf(tag)) return componentOf(values, value);
  }
  const files = await codebase.fact(globalComponents);
  const [file] = nearestFirst(
    files.get(keyOf(tag)) ?? files.get(keyOf(tag).replace(/^lazy/, '')) ?? [],
    script.path,
  );
  return file && file !== script.path ? { file, code: await values.module(file) } : undefined;
}

function keyOf(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, '');
}

async function globalComponents(codebase: Codebase): Promise<Map<string, string[]>> {
  const byKey = new Map<string, string[]>();
  const add = (name: string, file: string): void => addToGroup(byKey, keyOf(name), file);
  const paths = (await codebase.files()).matching(/\/components\/.*\.vue$/i).map((file) => ({
    file,
    parts: file.replace(AROUND_NAME, '').split('/'),
  }));
  for (const { file, parts } of paths) add(nuxtName(parts), file);
  for (const { file, parts } of paths.filter(({ parts }) => !byKey.has(keyOf(parts.at(-1) ?? ''))))
    add(parts.at(-1) ?? '', file);

  for (const path of (await scriptPaths(codebase)).filter((each) => SET_UP_FILE.test(each))) {
    if (!(await codebase.text(path)).includes('.component(')) continue;
    const script = await codebase.fact(scriptOf, path);
    for (const call of callsIn(script.program, /^component$/)) {
      const [first, second] = call.arguments;
      const values = new Values(codebase);
      const name = second && (await values.text({ script, node: first }));
      const component = name && (await componentOf(values, { script, node: second }));
      if (component) byKey.set(keyOf(name), [component.file]);
    }
  }
  return byKey;
}

/** The folders and the name, less the folders with which the name itself starts: `user/UserForm` is `UserForm`. */
function nuxtName(parts: string[]): string {
  const name = spacedWords(parts.at(-1) ?? '');
  const folders = parts.slice(0, -1).map((folder) => spacedWords(folder));
  const repeated = folders.findIndex((_, from) => `${name} `.startsWith(`${folders.slice(from).join(' ')} `));
  return [...(repeated < 0 ? folders : folders.slice(0, repeated)), name].join('');
}
