import { EMPTY_HASH, HashIndex, hashOf, hashUnit } from './hashes';
import { Message, Reply } from './message';

const MAX_PHRASE_LENGTH = 40;
/** Shorter phrases turn up inside unrelated words. */
const MIN_INNER_LENGTH = 4;

/** The phrase at `place` in the index is the words from `start` up to `end`, or if it is not exact, a part of one. */
export class Match {
  constructor(
    public place: i32,
    public start: i32,
    public end: i32,
    public isExact: bool,
  ) {}
}

/** The phrases among some words in their order, except those that lie inside a longer one. */
export function findPhrases(phrases: HashIndex, words: string[]): Match[] {
  const matches = new Array<Match>();
  for (let first = 0, covered = 0; first < words.length; first++) {
    let longest = -1;
    let hash = EMPTY_HASH;
    for (let word = first, length = 0; word < words.length && length < MAX_PHRASE_LENGTH; word++) {
      hash = hashOf(words[word], hash);
      length += words[word].length;
      const place = word < covered ? -1 : phrases.placeOf(hash);
      if (place < 0) continue;
      longest = place;
      covered = word + 1;
    }
    if (longest >= 0) matches.push(new Match(longest, first, covered, true));
    else if (first >= covered) findInside(phrases, words[first], first, matches);
  }
  return matches;
}

/** The longest phrases inside one run-together word, such as `txtbillingzipcode`. */
function findInside(phrases: HashIndex, word: string, index: i32, matches: Match[]): void {
  for (let start = 0, covered = 0; start + MIN_INNER_LENGTH <= word.length; start++) {
    let longest = -1;
    let hash = EMPTY_HASH;
    for (let end = start + 1; end <= min(word.length, start + MAX_PHRASE_LENGTH); end++) {
      hash = hashUnit(hash, word.charCodeAt(end - 1));
      const place = end > covered && end - start >= MIN_INNER_LENGTH ? phrases.placeOf(hash) : -1;
      if (place < 0) continue;
      longest = place;
      covered = end;
    }
    if (longest >= 0) matches.push(new Match(longest, index, index + 1, false));
  }
}

/** Replies with the four fields of each match among the message's words. */
export function listPhrases(message: Message, phrases: HashIndex): Reply {
  const matches = findPhrases(phrases, message.words());
  const reply = new Array<f64>();
  for (let at = 0; at < matches.length; at++) {
    reply.push(matches[at].place);
    reply.push(matches[at].start);
    reply.push(matches[at].end);
    reply.push(i32(matches[at].isExact));
  }
  return StaticArray.fromArray(reply);
}
