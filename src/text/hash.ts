// 32-bit hashes stand in for words wherever a model stores or looks them up. `assembly/hashes.ts` makes the same.

export const EMPTY_HASH = 0x811c9dc5 | 0;
/** Multiplying by 2³² over the golden ratio mixes every bit into the high ones. */
const SPREAD = 0x9e3779b1 | 0;

/** FNV-1a over UTF-16 units. Passing the hash of a prefix as `hash` continues it. */
export function hashText(text: string, hash = EMPTY_HASH, start = 0, end = text.length): number {
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}

/** The hash of an ordered pair. */
export function hashPair(first: number, second: number): number {
  const mixed = Math.imul(Math.imul(first, SPREAD) ^ (first >>> 15) ^ second, 0x85ebca6b);
  return mixed ^ (mixed >>> 13);
}

/** A running hash of 64 bits, so that no two of a million pages are likely to share one. */
export class Digest {
  private low = 1;
  private high = 2;

  add(value: number): void {
    this.low = hashPair(this.low, value);
    this.high = hashPair(value, this.high + this.low);
  }

  addText(text: string): this {
    for (let index = 0; index < text.length; index++) this.add(text.charCodeAt(index));
    return this;
  }

  toString(): string {
    return [this.high, this.low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
  }
}
