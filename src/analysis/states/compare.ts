import { Corpus } from './corpus.js';
import { BUILT_IN_JUDGE } from './judge.js';
import { withoutClocks } from './noise.js';
import { checkThreshold, DEFAULT_THRESHOLD, verdictFor, type StateVerdict } from './options.js';
import type { Signature } from './signature.js';

/** What one page has and the other lacks, in the page's order. */
export interface PageParts {
  /** Dialogs, errors, tabs, forms, headings and columns: `dialog "Delete wallet"`. */
  regions: string[];
  /** Fields, buttons and links: `button "Save"`. */
  controls: string[];
  words: string[];
}

export interface PageComparison {
  verdict: StateVerdict;
  /** From 0 to 1, and 1 only for `same`. */
  similarity: number;
  /** For `different`, what weighed most: `dialog`, `headings`, `address` and the like. */
  reasons: string[];
  onlyInA: PageParts;
  onlyInB: PageParts;
}

const WORD = /[\p{L}\p{N}]+(?:[.,'’@-][\p{L}\p{N}]+)*/gu;
/** More distinct words than a book has. They only explain a verdict. */
const MAX_WORDS = 200_000;

/** Says whether two pages are one state, and what sets them apart. A corpus knows their app's layout and data. */
export function compareSignatures(
  a: Signature,
  b: Signature,
  threshold = DEFAULT_THRESHOLD,
  corpus = new Corpus(),
): PageComparison {
  checkThreshold(threshold);
  if (!a.keys || !b.keys) throw new TypeError('This signature is of an earlier release. Take it again.');
  const judgement = BUILT_IN_JUDGE.judge(corpus.weigh(a), corpus.weigh(b));
  const similarity = a.digest === b.digest ? 1 : judgement.similarity;
  const verdict = verdictFor(similarity, threshold);
  const [inA, inB] = [a, b].map((page) => partsOf(verdict === 'same' ? a : page));
  const reasons = verdict === 'different' ? judgement.reasons() : [];
  return { verdict, similarity, reasons, onlyInA: subtract(inA, inB), onlyInB: subtract(inB, inA) };
}

function partsOf({ regions, controls, text }: Signature): PageParts {
  const words = new Set<string>();
  for (const [word] of withoutClocks(text).matchAll(WORD)) if (words.add(word).size >= MAX_WORDS) break;
  return { regions, controls, words: [...words] };
}

function subtract(page: PageParts, other: PageParts): PageParts {
  const only = (part: keyof PageParts): string[] => {
    const theirs = new Set(other[part]);
    return page[part].filter((item) => !theirs.has(item));
  };
  return { regions: only('regions'), controls: only('controls'), words: only('words') };
}
