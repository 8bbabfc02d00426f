// Partials that a page shows without rendering them itself: through a helper, or from a list such as one of tabs.

import type { Codebase } from '../codebase.js';
import { ownHelpers } from './own-helpers.js';
import { partialName, templateFinder } from './templates.js';

const NAMED_PARTIAL = /\b(?:partial(?::|\s*=>)|render[ (])\s*['"](\w+\/[\w/]+)['"]/g;
const PARTIAL_OPTION = /\bpartial(?::|\s*=>)\s*['"](\w+\/[\w/]+)['"]/g;

/** A derivation, whose key is the page's template. */
export async function partialsByName(codebase: Codebase, page: string): Promise<string[]> {
  const [find, helpers] = [await codebase.fact(templateFinder), await codebase.fact(ownHelpers)];
  const code = (await codebase.template(page)).nodes
    .flatMap((node) => (node.type === 'code' ? node.code : []))
    .join('\n');
  const called = [...new Set(code.match(/\w+/g))].map((word) => helpers.get(word)?.source ?? '').join('');
  const names = [...code.matchAll(PARTIAL_OPTION), ...called.matchAll(NAMED_PARTIAL)].map(([, name]) => name);
  return [...new Set(names)].flatMap((name) => find(partialName(name), page) ?? []);
}
