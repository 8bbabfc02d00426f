import { hashText } from '../text/hash.js';
import { HashIndex } from './hash-index.js';
import { Message } from './message.js';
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
  readonly index: HashIndex;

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

  /** The phrases among some words in their order, except those that lie inside a longer one. No word has a space. */
  find(words: readonly string[]): PhraseMatch[] {
    const message = new Message();
    message.string(words.join(' '));
    return compute((workspace) => {
      const index = workspace.keep(this.index.table);
      const reply = message.send(workspace, (at) => workspace.kernels.listPhrases(at, index));
      const matches: PhraseMatch[] = [];
      for (let at = 0; at < reply.length; at += MATCH_FIELDS) {
        const meaning = this.meanings[reply[at]];
        matches.push({
          meaning,
          start: reply[at + 1] | 0,
          end: reply[at + 2] | 0,
          isExact: reply[at + 3] > 0,
        });
      }
      return matches;
    });
  }
}
