// Measures how the marks of two pages differ. These are the features that the model is fitted on.
import type { Weighed } from './corpus.js';
import { DECISIVE_KINDS, KIND, KIND_NAMES, type Kind, KINDS } from './marks.js';

interface Group {
  name: string;
  /** What a verdict's reasons call it. Empty where it is too wide to be one. */
  reason: string;
  first: number;
  last: number;
}

const pool = (name: string, first: Kind, last: Kind, reason = KINDS[first]): Group => ({
  name,
  reason,
  first: KIND[first],
  last: KIND[last],
});

/** Each kind by itself, and pooled with those like it. */
export const GROUPS = [
  ...KIND_NAMES.map((kind) => pool(kind, kind, kind)),
  pool('controls', 'field', 'choice'),
  pool('dialogText', 'dialogAction', 'dialogProse'),
  pool('headings', 'screenWord', 'titleWord'),
  pool('captions', 'button', 'wording'),
  pool('structure', 'pageClass', 'element'),
  pool('content', 'field', 'prose', ''),
];

/**
 * More data adds marks to a page, while another screen replaces them. Say that in a group page A has a weight of 2
 * of its own, page B has 5, and they share 10. Then `replaced` is of the lesser (2), `added` of the greater (5) and
 * `shared` of the 10. `displaced` is about 2 / (2 + 10), and `unlike` is the same for the mean: 3.5 / (3.5 + 10).
 */
export const MEASURES = ['replaced', 'added', 'displaced', 'unlike', 'shared'] as const;
export const FEATURES = GROUPS.flatMap(({ name }) => MEASURES.map((measure) => `${name} ${measure}`));

export interface PairEvidence {
  /** In the order of `FEATURES`. */
  features: number[];
  /** The decisive kinds in which the pages differ. */
  decisive: number[];
  /** Whether any mark differs. */
  differ: boolean;
}

/** More weight than this says nothing new. */
const SATURATION = 20;
/** Keeps a share small where there is next to nothing to share. */
const SLIGHT = 0.25;

/** Squeezes a weight into the range from 0 to about 1.5, near that of the shares. */
const amount = (weight: number): number => weight && Math.log1p(Math.min(weight, SATURATION)) / 2;

export function evidenceOf(a: Weighed, b: Weighed): PairEvidence {
  const [onlyA, onlyB, both] = [0, 0, 0].map(() => new Array<number>(KIND_NAMES.length).fill(0));
  let differ = false;
  for (let i = 0, j = 0; i < a.keys.length || j < b.keys.length;) {
    const order = i === a.keys.length ? 1 : j === b.keys.length ? -1 : a.keys[i] - b.keys[j];
    if (order < 0) onlyA[a.kinds[i]] += a.weights[i++];
    else if (order > 0) onlyB[b.kinds[j]] += b.weights[j++];
    else both[Math.min(a.kinds[i++], b.kinds[j])] += b.weights[j++];
    differ ||= order !== 0;
  }
  const features: number[] = [];
  for (const { first, last } of GROUPS) {
    let left = 0;
    let right = 0;
    let shared = 0;
    for (let kind = first; kind <= last; kind++) {
      left += onlyA[kind];
      right += onlyB[kind];
      shared += both[kind];
    }
    const replaced = Math.min(left, right);
    const own = (left + right) / 2;
    features.push(
      amount(replaced),
      amount(Math.max(left, right)),
      replaced / (replaced + shared + SLIGHT),
      own / (own + shared + SLIGHT),
      amount(shared),
    );
  }
  const decisive: number[] = [];
  for (let kind = 0; kind < DECISIVE_KINDS; kind++) if (onlyA[kind] + onlyB[kind] > 0) decisive.push(kind);
  return { features, decisive, differ };
}
