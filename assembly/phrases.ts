import { EMPTY_HASH, HashIndex, hashUnit } from './hashes';
import { Span } from './layout';

const MAX_PHRASE_LENGTH = 40;
/** Shorter phrases turn up inside unrelated words. */
const MIN_INNER_LENGTH = 4;
const MAX_TELLING_DIGITS = 6;
const ZERO = 0x30;
const NINE = 0x39;

/**
 * Hashes words, and finds the phrases among them. Word `w` is the `units` from `starts[w]` up to `starts[w + 1]`.
 * A match is a phrase's place, its first word, the word after it, and whether it is more than part of a word.
 * Returns the length of `matches`, which needs room for one for each unit.
 */
export function readWords(
  phrases: HashIndex,
  units: Span<i32>,
  starts: Span<i32>,
  count: i32,
  hashes: Span<i32>,
  matches: Span<i32>,
): i32 {
  let length = 0;
  for (let first = 0, covered = 0; first < count; first++) {
    const start = starts[first];
    hashes[first] = hashWord(units, start, starts[first + 1]);

    let longest = -1;
    let hash = EMPTY_HASH;
    for (let word = first; word < count && starts[word] - start < MAX_PHRASE_LENGTH; word++) {
      for (let at = starts[word]; at < starts[word + 1]; at++) hash = hashUnit(hash, units[at]);
      const place = word < covered ? -1 : phrases.placeOf(hash);
      if (place < 0) continue;
      longest = place;
      covered = word + 1;
    }
    if (longest >= 0) length += setMatch(matches.from(length), longest, first, covered, true);
    else if (first >= covered)
      length += findInside(
        phrases,
        units.from(start),
        starts[first + 1] - start,
        first,
        matches.from(length),
      );
  }
  return length;
}

/** Small numbers tell lines and parts apart; longer ones are generated, and only their length counts. */
function hashWord(units: Span<i32>, start: i32, end: i32): i32 {
  const isLongNumber = end - start > 1 && units[start] <= NINE;
  if (isLongNumber) end = min(end, start + MAX_TELLING_DIGITS);
  let hash = EMPTY_HASH;
  for (let at = start; at < end; at++) hash = hashUnit(hash, isLongNumber ? ZERO : units[at]);
  return hash;
}

/** The longest phrases inside one run-together word, such as `txtbillingzipcode`. */
function findInside(phrases: HashIndex, units: Span<i32>, size: i32, word: i32, matches: Span<i32>): i32 {
  let length = 0;
  for (let start = 0, covered = 0; start + MIN_INNER_LENGTH <= size; start++) {
    let longest = -1;
    let hash = EMPTY_HASH;
    for (let end = start + 1; end <= min(size, start + MAX_PHRASE_LENGTH); end++) {
      hash = hashUnit(hash, units[end - 1]);
      const place = end > covered && end - start >= MIN_INNER_LENGTH ? phrases.placeOf(hash) : -1;
      if (place < 0) continue;
      longest = place;
      covered = end;
    }
    if (longest >= 0) length += setMatch(matches.from(length), longest, word, word + 1, false);
  }
  return length;
}

function setMatch(match: Span<i32>, place: i32, start: i32, end: i32, isExact: bool): i32 {
  match[0] = place;
  match[1] = start;
  match[2] = end;
  match[3] = i32(isExact);
  return 4;
}
