import { detached } from '../../../text/detached.js';
import { hashText } from '../../../text/hash.js';
import { words } from '../../../text/words.js';
import type { Lexicon } from '../lexicon.js';

/** A concept of the lexicon that a text mentions. */
export interface Mention {
  concept: string;
  hash: number;
  /** Less than 1 for an ambiguous phrase, and for one found inside a word. */
  strength: number;
  /** The phrase is all of the text, or ends it. */
  whole: boolean;
  last: boolean;
  phrase: string;
  /** The places of the phrase's first word, and of the word after it. */
  start: number;
  end: number;
}

/** A text, split and looked up. */
export interface Reading {
  words: string[];
  hashes: number[];
  mentions: Mention[];
}

const MAX_WORDS = 24;
const MAX_TEXT_LENGTH = 300;
const MAX_CACHED = 20_000;
/** A phrase inside a word may be there by chance. */
const INNER_STRENGTH = 0.7;

/** Reads texts against a lexicon. Pages repeat their words, so it remembers recent readings. */
export class Reader {
  private readonly readings = new Map<string, Reading>();

  constructor(private readonly lexicon: Lexicon) {}

  read(text: string): Reading {
    let reading = this.readings.get(text);
    if (!reading) {
      const kept = detached(text);
      const all = words(kept.slice(0, MAX_TEXT_LENGTH));
      reading = this.readWords(all.length > MAX_WORDS ? all.slice(0, MAX_WORDS) : all);
      if (this.readings.size >= MAX_CACHED) this.readings.clear();
      this.readings.set(kept, reading);
    }
    return reading;
  }

  /** Reads each text that is not empty. */
  readAll(texts: Iterable<string | undefined>): Reading[] {
    const readings: Reading[] = [];
    for (const text of texts) if (text) readings.push(this.read(text));
    return readings;
  }

  readWords(text: string[]): Reading {
    const { hashes, matches } = this.lexicon.phrases.read(text);
    const mentions: Mention[] = [];
    for (const { meaning, start, end, isExact } of matches) {
      const concepts = this.lexicon.senses[meaning];
      const phrase = end - start === 1 ? text[start] : text.slice(start, end).join(' ');
      const strength = (isExact ? 1 : INNER_STRENGTH) / Math.sqrt(concepts.length);
      const last = end === text.length;
      const whole = isExact && last && start === 0;
      for (const concept of concepts)
        mentions.push({ concept, hash: hashText(concept), strength, whole, last, phrase, start, end });
    }
    return { words: text, hashes, mentions };
  }
}

/** Each concept that the readings mention, once. */
export function strongest(readings: Reading[]): Mention[] {
  const found: Mention[] = [];
  // This runs a dozen times for each field, mostly before V8 optimises it, and then iterators and closures are slow.
  for (let reading = 0; reading < readings.length; reading++) {
    const { mentions } = readings[reading];
    for (let at = 0; at < mentions.length; at++) {
      const mention = mentions[at];
      let known = 0;
      while (known < found.length && found[known].hash !== mention.hash) known++;
      if (known === found.length || found[known].strength < mention.strength) found[known] = mention;
    }
  }
  return found;
}

export function hasConcept(mentions: Mention[], hash: number): boolean {
  return mentions.some((mention) => mention.hash === hash);
}

export function isDigits(word: string): boolean {
  return word.charCodeAt(0) <= 57;
}
