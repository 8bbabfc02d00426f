// What a form is about, in the app's own words: `voucher set`, for the form behind "Create new voucher set".
import pluralize from 'pluralize';
import { ACTION_WORDS, saysCreate } from '../../crawl/action-words.js';
import { words } from '../../text/words.js';

/** Words of these concepts say what is done, and not to what. */
const VERBS = ['create', 'edit', 'save', 'rework', 'switch', 'search'];
const FILLER = /^(?:an|the|this|to|from|of|as|and|with|for|by|another|id)$/;
/** What follows the thing that a caption adds, as in "Add to cart" and "New mode (LDAP)". */
const AFTER_OBJECT = /\b(?:to|and|for)\b.*|\(.*/is;
const MAX_WORDS = 4;

/** The words of a text that name a thing, and that an identifier can hold. The last is in the singular. */
export function nounsIn(text: string, verbs = VERBS): string[] {
  const isNoun = (word: string): boolean =>
    /^[a-z]{2,}$/.test(word) &&
    !FILLER.test(word) &&
    !ACTION_WORDS.in(word).some((concept) => verbs.includes(concept));
  const nouns = [...new Set(words(text).filter(isNoun))].slice(0, MAX_WORDS);
  return nouns.map((noun, place) =>
    place === nouns.length - 1 && noun.endsWith('s') ? pluralize.singular(noun) : noun,
  );
}

/** `note`, for "Add note". */
export function createdBy(caption: string): string[] {
  return saysCreate(caption, { isCaption: false })
    ? nounsIn(caption.replace(AFTER_OBJECT, ''), ['create'])
    : [];
}

/** The last thing that a path names: `issue category`, for `/projects/:id/issue_categories/new`. */
export function nounsInPath(steps: string[]): string[] {
  // The name of a script, such as `index.php`, says nothing.
  if (steps.at(-1)?.includes('.')) return [];
  return steps.map((step) => nounsIn(step)).findLast(({ length }) => length > 0) ?? [];
}
