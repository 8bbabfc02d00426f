import { Phrases } from '../../engine/index.js';
import { hashText } from '../../text/hash.js';
import { words } from '../../text/words.js';

/** For each concept (a topic, or a cue such as `confirm`), its comma-separated phrases by language. */
export type LexiconSource = Record<string, Record<string, string>>;

/** Tells which concepts a phrase may stand for, in any of its languages. */
export interface Lexicon {
  /** A phrase's meaning is an index into `senses`. */
  phrases: Phrases;
  /** Sets of concepts: "Name" may be a full name or a last name. */
  senses: string[][];
}

export function phrasesOf(list: string): string[] {
  return list
    .split(',')
    .map((phrase) => phrase.trim())
    .filter((phrase) => words(phrase).length > 0);
}

export function compileLexicon(source: LexiconSource): Lexicon {
  const byLetters = new Map<number, Set<string>>();
  for (const [concept, languages] of Object.entries(source)) {
    for (const phrase of Object.values(languages).flatMap(phrasesOf)) {
      const letters = hashText(words(phrase).join(''));
      byLetters.set(letters, (byLetters.get(letters) ?? new Set<string>()).add(concept));
    }
  }

  const senses = new Map<string, number>();
  const meanings = Uint16Array.from(byLetters.values(), (concepts) => {
    const key = [...concepts].sort().join(' ');
    const sense = senses.get(key) ?? senses.size;
    senses.set(key, sense);
    return sense;
  });
  const phrases = new Phrases(Int32Array.from(byLetters.keys()), meanings);
  return { phrases, senses: [...senses.keys()].map((key) => key.split(' ')) };
}
