// The hashed features of one example, channel after channel, and their sparse row. A channel is a part of the evidence,
// such as a field's label: one word is a different feature in each.
import { HashIndex, hashOf, hashPair } from './hashes';
import { Span, Sparse } from './layout';
import { weighRow } from './tf-idf';

// What stands in place of an origin where a channel starts. No string has so low an address.
const FLAGS: usize = 1;
const WORDS: usize = 2;

const FIRST_ROOM = 1024;

/** A feature, or the start of a channel with its weight. `src/engine/feature-list.ts` reads these. */
@unmanaged
class Entry {
  hash: i32;
  /** The address of the page's words that it came from. */
  origin: usize;
  value: f64;
}

export class Features {
  entries: usize = heap.alloc(FIRST_ROOM * offsetof<Entry>());
  length: i32 = 0;
  private room: i32 = FIRST_ROOM;
  private channel: i32 = 0;

  /** Starts a channel whose features keep their values. Open each channel once. */
  openFlags(name: string, weight: f64): void {
    this.write((this.channel = hashOf(name)), FLAGS, weight);
  }

  /** Starts a channel that is a tf-idf vector of its own, so that long texts do not drown short ones. */
  openWords(name: string, weight: f64): void {
    this.write((this.channel = hashOf(name)), WORDS, weight);
  }

  add(hash: i32, value: f64, origin: string = ''): void {
    this.write(hashPair(this.channel, hash), changetype<usize>(origin), value);
  }

  private write(hash: i32, origin: usize, value: f64): void {
    if (this.length === this.room) this.grow();
    const entry = entryAt(this.entries, this.length++);
    entry.hash = hash;
    entry.origin = origin;
    entry.value = value;
  }

  private grow(): void {
    this.entries = heap.realloc(this.entries, (this.room *= 2) * offsetof<Entry>());
  }
}

/** The features that a model knows. */
@unmanaged
export class Vocabulary {
  columns: HashIndex;
  idf: Span<f32>;
  /** Room for a number for each column. It may hold anything, since a slot is checked against the row. */
  slots: Span<i32>;
}

/** Adds an example's row to `rows`. Within a channel, the values of one feature are summed. */
export function addRow(entries: usize, count: i32, vocabulary: Vocabulary, rows: Sparse): void {
  const indices = rows.indices;
  const values = rows.values;
  const slots = vocabulary.slots;
  let length = rows.offsets[rows.rows];
  for (let at = 0; at < count;) {
    const channel = entryAt(entries, at++);
    const first = length;
    for (; at < count && entryAt(entries, at).origin > WORDS; at++) {
      const column = vocabulary.columns.placeOf(entryAt(entries, at).hash);
      if (column < 0) continue;
      let slot = slots[column];
      if (slot < first || slot >= length || indices[slot] !== column) {
        slots[column] = slot = length++;
        indices[slot] = column;
        values[slot] = 0;
      }
      values[slot] = f32(entryAt(entries, at).value + values[slot]);
    }
    if (channel.origin === WORDS) weighRow(indices, values, first, length, vocabulary.idf, values);
    for (let slot = first; slot < length; slot++) values[slot] = f32(channel.value * values[slot]);
  }
  rows.offsets[++rows.rows] = length;
}

function entryAt(entries: usize, index: i32): Entry {
  return changetype<Entry>(entries + index * offsetof<Entry>());
}
