// The hashes of `src/text/hash.ts`, which models store, and an index of them.
import { Span } from './layout';

export const EMPTY_HASH = i32(0x811c9dc5);
const FNV_PRIME = 0x01000193;
const SPREAD = i32(0x9e3779b1);
const MIXER = i32(0x85ebca6b);

/** Continues `hashText` by one code unit. */
export function hashUnit(hash: i32, unit: i32): i32 {
  return (hash ^ unit) * FNV_PRIME;
}

/** `hashText`. */
export function hashOf(text: string, hash: i32 = EMPTY_HASH): i32 {
  for (let at = 0; at < text.length; at++) hash = hashUnit(hash, text.charCodeAt(at));
  return hash;
}

export function hashPair(first: i32, second: i32): i32 {
  const mixed = ((first * SPREAD) ^ (first >>> 15) ^ second) * MIXER;
  return mixed ^ (mixed >>> 13);
}

/**
 * Open addressing, at most half full. A slot is a hash and its place plus one; an empty one has the place 0.
 * Most lookups are of hashes that are not there. The filter, a byte for each slot, tells nine in ten of those so:
 * a hash sets the bit of its first slot's byte that its low bits name.
 *
 *     | shift | slots | filter |
 */
@unmanaged
export class HashIndex {
  /** A hash's first slot is its spread value without so many low bits. */
  shift: i32;

  @inline get lastSlot(): i32 {
    return -1 >>> this.shift;
  }

  @inline slotAt(slot: i32): Span<i32> {
    return changetype<Span<i32>>(this).from(1 + 2 * slot);
  }

  @inline firstSlotOf(hash: i32): i32 {
    return (hash * SPREAD) >>> this.shift;
  }

  @inline get filter(): Span<u8> {
    return changetype<Span<u8>>(this.slotAt(this.lastSlot + 1));
  }

  /** The slot that holds a hash, or the empty one where it belongs. */
  @inline slotOf(hash: i32): Span<i32> {
    let slot = this.firstSlotOf(hash);
    while (this.slotAt(slot)[0] !== hash && this.slotAt(slot)[1] !== 0) slot = (slot + 1) & this.lastSlot;
    return this.slotAt(slot);
  }

  /** -1 where the list lacks the hash. */
  @inline placeOf(hash: i32): i32 {
    return this.filter[this.firstSlotOf(hash)] & filterBitOf(hash) ? this.slotOf(hash)[1] - 1 : -1;
  }
}

function filterBitOf(hash: i32): u8 {
  return u8(1) << u8(hash & 7);
}

/** The slots and the filter of `index` must be zeroed. */
export function fillHashIndex(index: HashIndex, hashes: Span<i32>, count: i32): void {
  for (let place = 0; place < count; place++) {
    const slot = index.slotOf(hashes[place]);
    slot[0] = hashes[place];
    slot[1] = place + 1;
    index.filter[index.firstSlotOf(hashes[place])] |= filterBitOf(hashes[place]);
  }
}

/** Replaces each hash by its place. */
export function findPlaces(index: HashIndex, hashes: Span<i32>, count: i32): void {
  for (let at = 0; at < count; at++) hashes[at] = index.placeOf(hashes[at]);
}
