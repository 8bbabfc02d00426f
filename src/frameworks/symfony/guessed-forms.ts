// The form type of a template that no action is known to give one: the only one that has the fields which it names.

import { words } from '../../text/words.js';
import { classesIn, filesWith } from '../classes/lookup.js';
import type { Codebase } from '../codebase.js';
import { formOfType } from './form-types.js';
import type { FormNode } from './widgets.js';

/** Fewer names than this fit too many forms. */
const LEAST_NAMES = 2;
/** A template that several types share may name fields that one lacks. */
const LEAST_SHARE = 0.75;

export async function guessedForm(
  codebase: Codebase,
  names: string[],
  template: string,
): Promise<FormNode | undefined> {
  if (names.length < LEAST_NAMES) return undefined;
  const own = new Set(words(template.replace(/.*\/(?:templates|views)\//, '')));
  const fitting: { form: FormNode; fit: number }[] = [];
  for (const path of await filesWith(
    codebase,
    /\/Forms?\/.*\.php$/,
    new RegExp(`['"](?:${names.join('|')})['"]`),
  )) {
    const [type] = await classesIn(codebase, path);
    const form = type && (await formOfType(codebase, type));
    const known = names.filter((name) => form?.children?.some((child) => child.name === name)).length;
    if (!form || known < LEAST_SHARE * names.length) continue;
    // The words of its name decide between types that have as many of the fields.
    const shared = words(form.name).reduce((sum, word) => sum + (own.has(word) ? 1 : -1), 0);
    fitting.push({ form, fit: known + shared / own.size });
  }
  const [best, rival] = fitting.sort((a, b) => b.fit - a.fit);
  return best && best.fit !== rival?.fit ? asGuess(best.form) : undefined;
}

function asGuess(node: FormNode): FormNode {
  return { ...node, isGuess: true, children: node.children?.map(asGuess) };
}
