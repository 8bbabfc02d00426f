// The ways in which flags, words and concepts become features.
import { Features } from '../features';
import { EMPTY_HASH, hashPair, hashUnit } from '../hashes';
import { Flag } from './form';
import { isNumber, Mention, Reading } from './reading';

const GRAM_LENGTH = 4;
const MAX_SPELLED_LETTERS = 24;
const WORD_START = 0x3c;
const WORD_END = 0x3e;

export function addFlags(features: Features, flags: Flag[]): void {
  for (let at = 0; at < flags.length; at++) features.add(flags[at].hash, flags[at].value, flags[at].origin);
}

/** The first `limit` words of each reading. */
export function addWords(features: Features, readings: Reading[], limit: i32 = i32.MAX_VALUE): void {
  for (let index = 0; index < readings.length; index++) {
    const reading = readings[index];
    for (let at = 0; at < min(reading.words.length, limit); at++)
      features.add(reading.hashes[at], 1, reading.words[at]);
  }
}

/** The letter sequences of each distinct word, which tie its spellings and compounds together: `<zip` and `zip>`. */
export function addGrams(features: Features, readings: Reading[], limit: i32 = i32.MAX_VALUE): void {
  const spelled = new Array<i32>();
  for (let index = 0; index < readings.length; index++) {
    const reading = readings[index];
    for (let at = 0; at < min(reading.words.length, limit); at++) {
      if (isNumber(reading.words[at]) || spelled.includes(reading.hashes[at])) continue;
      spelled.push(reading.hashes[at]);
      addGramsOf(features, reading.words[at]);
    }
  }
}

function addGramsOf(features: Features, word: string): void {
  const length = min(word.length, MAX_SPELLED_LETTERS);
  for (let first = -1; first + GRAM_LENGTH <= length + 1; first++) {
    let hash = EMPTY_HASH;
    for (let at = first; at < first + GRAM_LENGTH; at++)
      hash = hashUnit(hash, at < 0 ? WORD_START : at === length ? WORD_END : word.charCodeAt(at));
    features.add(hash, 1, word);
  }
}

/** Each mention's concept, with its strength times `weight`. */
export function addConcepts(features: Features, mentions: Mention[], weight: f64 = 1): void {
  for (let at = 0; at < mentions.length; at++)
    features.add(mentions[at].concept, weight * mentions[at].strength, mentions[at].phrase);
}

/** A concept in a role, such as being the last of a name, is another feature than the concept alone. */
export function addInRole(features: Features, role: i32, mention: Mention, weight: f64 = 1): void {
  features.add(hashPair(role, mention.concept), weight * mention.strength, mention.phrase);
}

export function addEachInRole(features: Features, role: i32, mentions: Mention[], weight: f64 = 1): void {
  for (let at = 0; at < mentions.length; at++) addInRole(features, role, mentions[at], weight);
}

/** A text that mentions more than two concepts says less of each. */
export function shareOfEach(mentions: Mention[]): f64 {
  return 1 / sqrt(max(1, f64(mentions.length) / 2));
}
