import { hashText } from '../text/hash.js';
import { HashIndex } from './hash-index.js';
import { compute } from './workspace.js';

export interface PhraseMatch {
  /** The number that the phrase was listed with. */
  meaning: number;
  /** The matched words are those from `start` up to `end`. */
  start: number;
  end: number;
  /** False for a phrase inside one run-together word, such as `txtbillingzipcode`. */
  isExact: boolean;
}

const MATCH_FIELDS = 4;

/** Finds known phrases in text. Spacing does not count: `first name` also matches `firstname`. */
export class Phrases {
  private readonly index: HashIndex;

  /** The two arrays are all there is to store. A phrase's hash is that of its words, joined without spaces. */
  constructor(
    readonly hashes: Int32Array,
    readonly meanings: Uint16Array,
  ) {
    this.index = new HashIndex(hashes);
  }

  /** Of two phrases with the same letters, the later one counts. */
  static of(entries: Iterable<readonly [words: readonly string[], meaning: number]>): Phrases {
    const meanings = new Map<number, number>();
    for (const [words, meaning] of entries) meanings.set(hashText(words.join('')), meaning);
    return new Phrases(Int32Array.from(meanings.keys()), Uint16Array.from(meanings.values()));
  }

  /** The hash of each word, and the phrases in their order, except those that lie inside a longer one. */
  read(words: readonly string[]): { hashes: number[]; matches: PhraseMatch[] } {
    const count = words.length;
    let size = 0;
    for (let word = 0; word < count; word++) size += words[word].length;

    return compute((workspace) => {
      const index = workspace.keep(this.index.table);
      // One block holds the starts, the units, the hashes and the matches. These are indices into `integers`.
      const starts = workspace.reserve(Int32Array, 2 * count + 1 + (1 + MATCH_FIELDS) * size) / 4;
      const units = starts + count + 1;
      const hashed = units + size;
      const found = hashed + count;
      const { integers, kernels } = workspace;
      for (let word = 0, at = 0; word < count; word++) {
        const text = words[word];
        integers[starts + word] = at;
        for (let unit = 0; unit < text.length; unit++) integers[units + at++] = text.charCodeAt(unit);
      }
      integers[starts + count] = size;
      const length = kernels.readWords(index, 4 * units, 4 * starts, count, 4 * hashed, 4 * found);

      const hashes = new Array<number>(count);
      for (let word = 0; word < count; word++) hashes[word] = integers[hashed + word];
      const matches: PhraseMatch[] = [];
      for (let at = found; at < found + length; at += MATCH_FIELDS) {
        const meaning = this.meanings[integers[at]];
        matches.push({
          meaning,
          start: integers[at + 1],
          end: integers[at + 2],
          isExact: integers[at + 3] > 0,
        });
      }
      return { hashes, matches };
    });
  }
}
