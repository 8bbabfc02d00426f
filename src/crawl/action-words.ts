// What the words of a caption, a path or a command say that it does, by the list in `model/words/actions.json`.
import actionWords from '../../model/words/actions.json' with { type: 'json' };
import { WordList } from '../text/word-list.js';

export const ACTION_WORDS = new WordList(actionWords);
export type Concept = keyof typeof actionWords;

/** In their order: "Edit user" gives `edit` and `person`. */
export function conceptsIn(text: string): Concept[] {
  return ACTION_WORDS.in(text);
}

/** The same, with `other` for each word that the list lacks, so that places and lengths can be told. */
export function termsIn(text: string): (Concept | 'other')[] {
  return ACTION_WORDS.among(text, 'other');
}

/**
 * Whether a caption's or a command's words say that it creates: "Add user", "Benutzer anlegen", `post-new`. A word
 * that also names a thing counts only at the start of a caption, so that "Hide comment" does not.
 */
export function saysCreate(text: string, { isCaption = true } = {}): boolean {
  const terms = termsIn(text);
  if (terms.includes('rework')) return false;
  const endsInCreate = terms.at(-1) === 'create' && !terms.some((term) => term === 'edit' || term === 'save');
  return (
    terms[0] === 'create' ||
    (!terms.includes('switch') && (endsInCreate || (isCaption && terms[0] === 'contribute')))
  );
}

/** Whether they say that it acts on what exists: "Approve", "Move". "Create feature toggle" does not. */
export function saysAlter(text: string): boolean {
  return (
    !saysCreate(text) && conceptsIn(text).some((concept) => concept === 'switch' || concept === 'rework')
  );
}
