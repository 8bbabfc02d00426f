// Turns lists of hashed features into sparse rows. `src/engine/feature-list.ts` writes the lists.
import { EMPTY_HASH, HashIndex, hashPairs, hashUnits } from './hashes';
import { Span, Sparse } from './layout';
import { weighRow } from './tf-idf';

// What an entry is. Those from `FLAGS` on end the channel before them.
const FEATURE = 0;
const FLAGS = 2;
const LETTERS = 4;
const EXAMPLE = 5;

const GRAM_LENGTH = 4;

@unmanaged
export class Features {
  length: i32;
  kinds: Span<u8>;
  hashes: Span<i32>;
  /** At the start of a channel, its weight. */
  values: Span<f64>;
}

/** The first entry from `at` on that is not of the same channel. */
function channelEnd(features: Features, at: i32): i32 {
  const least = i8x16.splat(i8(FLAGS));
  for (; at < features.length; at += 16) {
    const found = i8x16.bitmask(i8x16.ge_u(features.kinds.lanes(at), least));
    if (found) return min(at + ctz(found), features.length);
  }
  return features.length;
}

/**
 * Gives each entry its feature's hash, four at a time: that of its channel paired with its own, or with that of
 * the letters which start there. A channel's last four run into the next, which is written afterwards.
 */
export function hashFeatures(features: Features, result: Span<i32>): void {
  const hashes = features.hashes;
  for (let start = 0; start < features.length;) {
    const end = channelEnd(features, start + 1);
    for (let at = start + 1; at < end; at += 4) {
      let own = hashes.lanes(at);
      if (features.kinds[start] === LETTERS) {
        own = i32x4.splat(EMPTY_HASH);
        for (let letter = 0; letter < GRAM_LENGTH; letter++) own = hashUnits(own, hashes.lanes(at + letter));
      }
      result.setLanes(at, hashPairs(hashes[start], own));
    }
    start = end;
  }
}

/**
 * Fills `rows` with one row for each example. Within a channel, the values of one feature are summed.
 * `slots` has room for a number for each column, and may hold anything: a slot is checked against the row.
 */
export function vectorize(
  features: Features,
  hashes: Span<i32>,
  columns: HashIndex,
  idf: Span<f32>,
  slots: Span<i32>,
  rows: Sparse,
): void {
  const indices = rows.indices;
  const values = rows.values;
  let row = 0;
  let length = 0;
  for (let start = 0; start < features.length;) {
    const end = channelEnd(features, start + 1);
    const kind = features.kinds[start];
    if (kind === EXAMPLE) rows.offsets[row++] = length;

    const first = length;
    for (let at = start + 1; at < end; at++) {
      const column = features.kinds[at] === FEATURE ? columns.placeOf(hashes[at]) : -1;
      if (column < 0) continue;
      let slot = slots[column];
      if (slot < first || slot >= length || indices[slot] !== column) {
        slots[column] = slot = length++;
        indices[slot] = column;
        values[slot] = 0;
      }
      values[slot] = f32(features.values[at] + values[slot]);
    }
    if (kind !== FLAGS) weighRow(indices, values, first, length, idf, values);
    for (let slot = first; slot < length; slot++) values[slot] = f32(features.values[start] * values[slot]);
    start = end;
  }
  rows.offsets[row] = length;
}
