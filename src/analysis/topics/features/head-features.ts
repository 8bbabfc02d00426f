// The last word of a name says what a field is, and the others say whose: a "password reset URL" is a URL.
import { channel, type FeatureList } from '../../../engine/index.js';
import { hashPair, hashText } from '../../../text/hash.js';
import { withoutAside } from '../teaching/terms.js';
import { typeFamily } from './control-features.js';
import type { Question } from './questions.js';
import { isDigits, strongest, type Mention, type Reader, type Reading } from './reader.js';

const HEAD_WORDS = channel('head words', 'words', 0.7);
const HEAD_CONCEPTS = channel('head concepts', 'flags', 0.6);

/** Identifiers, translation keys and captions end in these without meaning them. */
const TRAILING = new Set(
  'label placeholder hint help tooltip input field entry txt box value optional required must here'.split(
    ' ',
  ),
);
/** The head comes before these: a "price per day" is a price. */
const COMPLEMENTS = new Set(['of', 'for', 'per', 'about', 'with', 'between']);
/** A longer caption is a sentence, which may end in anything. */
const MAX_CAPTION_WORDS = 7;
const MAX_UNIT_WORDS = 3;
const ASIDE = /\(([^()]{1,40})\)/;
const [UNIT, OPENING, PROMPT] = [1, 2, 3];

export function addHeadFeatures(
  features: FeatureList,
  { field, names, captions }: Question,
  reader: Reader,
): void {
  const shortLabel = reader.read(withoutAside(field.label));
  const caption = shortLabel.words.length > 0 && field.type !== 'radio' ? shortLabel : captions[0];
  const name = names.find(({ words }) => words.length > 0);
  const headed = [name, caption].flatMap((text) => {
    const end = text ? headEnd(text) : 0;
    return text && end > 0 && (text === name || end <= MAX_CAPTION_WORDS) ? { text, end } : [];
  });

  features.open(HEAD_WORDS);
  for (const { text, end } of headed) {
    features.add(text.hashes[end - 1], 1, text.words[end - 1]);
    if (end > 1) features.add(hashPair(OPENING, text.hashes[0]), 0.5, text.words[0]);
  }

  features.open(HEAD_CONCEPTS);
  const family = hashText(typeFamily(field));
  for (const { text, end } of headed) {
    for (const { hash, strength, phrase } of mentionsAt(text, end)) {
      features.add(hash, strength, phrase);
      features.add(hashPair(family, hash), strength / 2, phrase);
    }
  }
  // A unit or a format stands after the box, or in brackets: "Lag (in seconds)".
  const notes = reader.readAll([field.after, ASIDE.exec(field.label)?.[1]]);
  const units = strongest(notes.filter(({ words }) => words.length <= MAX_UNIT_WORDS));
  for (const { hash, strength, phrase } of units) features.add(hashPair(UNIT, hash), strength, phrase);

  // A label that was inferred from the layout may be another field's, but a placeholder is always its own.
  const prompt = reader.read(field.attributes.placeholder ?? '');
  for (const { hash, strength, phrase } of mentionsAt(prompt, headEnd(prompt)))
    features.add(hashPair(PROMPT, hash), strength, phrase);
}

/** The features of a name, caption or placeholder that ends in a phrase of this concept, and of such a unit. */
export function headConceptFeatures(concept: string): number[] {
  const hash = hashText(concept);
  return [hash, hashPair(UNIT, hash), hashPair(PROMPT, hash)].map((own) => hashPair(HEAD_CONCEPTS.hash, own));
}

function headEnd({ words }: Reading): number {
  const complement = words.findIndex((word, at) => at > 0 && COMPLEMENTS.has(word));
  const subject = complement < 0 ? words : words.slice(0, complement);
  return subject.findLastIndex((word) => !TRAILING.has(word) && !isDigits(word)) + 1;
}

/** The phrases that hold the word before `end`. One may run on, as "date of birth" does. */
function mentionsAt({ mentions }: Reading, end: number): Mention[] {
  return mentions.filter((mention) => mention.start < end && end <= mention.end);
}
