import { hashText } from '../text/hash.js';
import type { Address } from './kernels.js';
import { enlarged } from './matrix.js';
import { compute, type Workspace } from './workspace.js';

/** A part of the evidence, such as a field's label. One word is a different feature in each channel. */
export interface Channel {
  hash: number;
  kind: number;
  weight: number;
}

// What an entry of a list is, as in `assembly/features.ts`.
const FEATURE = 0;
/** One of a word's last letters, at which no sequence starts. */
const TAIL = 1;
const CHANNEL_KINDS = { flags: 2, words: 3, letters: 4 };
const EXAMPLE = 5;

const GRAM_LENGTH = 4;
const FIRST_CAPACITY = 256;
const [WORD_START, WORD_END] = ['<', '>'].map((mark) => mark.charCodeAt(0));

/** Flags keep their values. Words, and the sequences of their letters, are weighted by tf-idf and scaled to unit length together. */
export function channel(name: string, kind: keyof typeof CHANNEL_KINDS, weight: number): Channel {
  return { hash: hashText(name), kind: CHANNEL_KINDS[kind], weight };
}

/** The hashed features of examples, channel after channel. Open each channel at most once in an example. */
export class FeatureList {
  examples = 0;
  length = 0;
  private kinds = new Uint8Array(FIRST_CAPACITY);
  private hashes = new Int32Array(FIRST_CAPACITY);
  private values = new Float64Array(FIRST_CAPACITY);

  /** @param origins Is given, for each feature, the page's words that it came from, or ''. */
  constructor(private readonly origins?: string[]) {}

  /** Copies lists into the engine, one after another, as `Features` of `assembly/features.ts`. */
  static put(
    workspace: Workspace,
    lists: readonly FeatureList[],
  ): { features: Address; hashes: Address; length: number } {
    const length = lists.reduce((sum, list) => sum + list.length, 0);
    const kinds = workspace.reserve(Uint8Array, length);
    const written = workspace.reserve(Int32Array, length);
    const values = workspace.reserve(Float64Array, length);
    let at = 0;
    for (const list of lists) {
      workspace.view(Uint8Array, kinds, length).set(list.kinds.subarray(0, list.length), at);
      workspace.view(Int32Array, written, length).set(list.hashes.subarray(0, list.length), at);
      workspace.view(Float64Array, values, length).set(list.values.subarray(0, list.length), at);
      at += list.length;
    }
    const features = workspace.putRecord(length, kinds, written, values);
    // The kernel writes four hashes at a time.
    const hashes = workspace.reserve(Int32Array, length + 4);
    workspace.kernels.hashFeatures(features, hashes);
    return { features, hashes, length };
  }

  /** The hash of each feature, with its channel's mixed in: what a model stores. */
  featureHashes(): Int32Array {
    return compute((workspace) => {
      const { hashes } = FeatureList.put(workspace, [this]);
      return workspace.view(Int32Array, hashes, this.length).filter((_, at) => this.kinds[at] === FEATURE);
    });
  }

  /** Empties the list, and keeps its room. */
  clear(): this {
    this.length = this.examples = 0;
    return this;
  }

  startExample(): this {
    this.examples++;
    this.write(EXAMPLE, 0, 0);
    return this;
  }

  open({ kind, hash, weight }: Channel): this {
    this.write(kind, hash, weight);
    return this;
  }

  add(hash: number, value = 1, origin = ''): void {
    this.write(FEATURE, hash, value);
    this.origins?.push(origin);
  }

  flag(name: string, value = 1, origin = ''): void {
    this.add(hashText(name), value, origin);
  }

  /** In a channel of letters: each four in a row among the first `limit`, with a mark before and after them. */
  addLetters(word: string, limit: number): void {
    const length = Math.min(word.length, limit) + 2;
    for (let at = 0; at < length; at++) {
      const unit = at === 0 ? WORD_START : at === length - 1 ? WORD_END : word.charCodeAt(at - 1);
      if (at + GRAM_LENGTH <= length) this.add(unit, 1, word);
      else this.write(TAIL, unit, 0);
    }
  }

  private write(kind: number, hash: number, value: number): void {
    const at = this.length++;
    if (at === this.kinds.length) this.grow();
    this.kinds[at] = kind;
    this.hashes[at] = hash;
    this.values[at] = value;
  }

  private grow(): void {
    this.kinds = enlarged(this.kinds, this.length);
    this.hashes = enlarged(this.hashes, this.length);
    this.values = enlarged(this.values, this.length);
  }
}
