// The letters that end the names of a crawl's records: the crawl's own tag, and two more that tell which form made it.

const LETTERS = 'bcdfghjklmnpqrstvwxz';
export const FORM_LETTERS = 2;
export const FORM_TAG_LENGTH = 7;

/** The tag of the crawl's form with this serial number. After 400 forms they come round again. */
export function formTag(crawlTag: string, serial: number): string {
  const { length } = LETTERS;
  return crawlTag + LETTERS[Math.floor(serial / length) % length] + LETTERS[serial % length];
}

/** Matches each form's tag, with the letters that edits have added to it. The first group is the tag alone. */
export function tagPattern(crawlTag: string): RegExp {
  return new RegExp(`(${crawlTag}[${LETTERS}]{${FORM_LETTERS}})${crawlTag[0]}*`, 'gi');
}

/** The forms' tags in a text, each once. */
export function tagsIn(text: string, crawlTag: string): string[] {
  return [...new Set([...text.matchAll(tagPattern(crawlTag))].map(([, tag]) => tag.toLowerCase()))];
}

/** A record's name after an edit. It still tells which form made the record. */
export function editedName(name: string, crawlTag: string): string {
  return name.replace(new RegExp(`${crawlTag}[${LETTERS}]*`, 'i'), (found) => found + found[0]);
}
