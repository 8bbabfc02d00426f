// Indexes of format 1 hold the hashes of marks, which today's marks keep, but with other kinds and fewer of them.
import { anyOf } from '../../text/patterns.js';
import type { Weighed } from './corpus.js';
import { KIND, KIND_NAMES, type Marks } from './marks.js';

export interface ReleasedMarks {
  keys: number[];
  /** Mode, interface, structure, headline, wording or detail, as 0 to 5. */
  kinds: number[];
  weights: number[];
}

/** Today's kind for each kind of format 1. */
const NEAREST_KINDS = [KIND.field, KIND.button, KIND.element, KIND.headingWord, KIND.wording, KIND.record];
/** A mode of less weight was not decisive. */
const FULL_MODE = 8;
/** Format 1 had no marks of these kinds, nor any of an address. */
const LATER_KIND =
  anyOf(`backdrop unlinkedTab outcome question verb subject loneHeading dialogProse action target
  current statement prose trailTarget trail`);
const IS_LATER = KIND_NAMES.map((name, kind) => kind >= KIND.route || LATER_KIND.test(name));

export function fromReleased({ keys, kinds, weights }: ReleasedMarks): Marks {
  const kindOf = (kind: number, index: number): number =>
    kind === 0 && weights[index] < FULL_MODE ? KIND.choice : NEAREST_KINDS[kind];
  return { keys, kinds: kinds.map(kindOf), isReleased: true };
}

/** Leaves out the marks that a page of such an index could not have had. */
export function comparableWithReleased({ keys, kinds, weights }: Weighed, known: Marks): Weighed {
  const theirs = new Set(known.keys);
  const isKept = (_: number, index: number): boolean => theirs.has(keys[index]) || !IS_LATER[kinds[index]];
  return { keys: keys.filter(isKept), kinds: kinds.filter(isKept), weights: weights.filter(isKept) };
}
