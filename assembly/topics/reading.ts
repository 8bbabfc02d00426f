import { HashIndex, hashOf } from '../hashes';
import { Span } from '../layout';
import { findPhrases } from '../phrases';

/** A phrase inside a word may be there by chance. */
const INNER_STRENGTH = 0.7;
const NINE = 0x39;
/** Small numbers tell lines and parts apart. Longer ones are generated, and stand as so many zeros. */
const LONG_NUMBER = '000000';

/** Each phrase has a sense, which is a set of concepts: "Name" may be a full name or a last name. */
@unmanaged
export class Lexicon {
  phrases: HashIndex;
  senses: Span<u16>;
  /** Sense `s` has the concepts from `starts[s]` up to `starts[s + 1]`. */
  starts: Span<i32>;
  concepts: Span<i32>;
}

/** A concept that a text mentions, by the phrase from word `start` up to word `end`. */
export class Mention {
  constructor(
    public concept: i32,
    /** Less than 1 for an ambiguous phrase, and for one found inside a word. */
    public strength: f64,
    public phrase: string,
    public start: i32,
    public end: i32,
    /** The phrase ends the text, or is all of it. */
    public isLast: bool,
    public isWhole: bool,
  ) {}
}

/** A text, split and looked up. */
export class Reading {
  constructor(
    public words: string[],
    public hashes: StaticArray<i32>,
    public mentions: Mention[],
  ) {}
}

export function read(words: string[], lexicon: Lexicon): Reading {
  const hashes = new StaticArray<i32>(words.length);
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    hashes[at] = hashOf(word.length > 1 && isNumber(word) ? LONG_NUMBER.substring(0, word.length) : word);
  }

  const mentions = new Array<Mention>();
  const matches = findPhrases(lexicon.phrases, words);
  for (let at = 0; at < matches.length; at++) {
    const match = matches[at];
    const sense = lexicon.senses[match.place];
    const first = lexicon.starts[sense];
    const count = lexicon.starts[sense + 1] - first;
    const strength = (match.isExact ? 1.0 : INNER_STRENGTH) / sqrt(f64(count));
    let phrase = words[match.start];
    for (let word = match.start + 1; word < match.end; word++) phrase += ' ' + words[word];
    const isLast = match.end === words.length;
    const isWhole = match.isExact && isLast && match.start === 0;
    for (let concept = first; concept < first + count; concept++)
      mentions.push(
        new Mention(lexicon.concepts[concept], strength, phrase, match.start, match.end, isLast, isWhole),
      );
  }
  return new Reading(words, hashes, mentions);
}

/** Each concept that the readings mention, once, by its strongest mention. */
export function conceptsIn(readings: Reading[]): Mention[] {
  const found = new Array<Mention>();
  for (let reading = 0; reading < readings.length; reading++) {
    const mentions = readings[reading].mentions;
    for (let at = 0; at < mentions.length; at++) {
      const known = indexOfConcept(found, mentions[at].concept);
      if (known < 0) found.push(mentions[at]);
      else if (found[known].strength < mentions[at].strength) found[known] = mentions[at];
    }
  }
  return found;
}

export function hasConcept(mentions: Mention[], concept: i32): bool {
  return indexOfConcept(mentions, concept) >= 0;
}

function indexOfConcept(mentions: Mention[], concept: i32): i32 {
  let at = mentions.length - 1;
  while (at >= 0 && mentions[at].concept !== concept) at--;
  return at;
}

/** A word is all digits, or has none. */
export function isNumber(word: string): bool {
  return word.charCodeAt(0) <= NINE;
}
