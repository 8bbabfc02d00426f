import { Corpus, type StateMarks } from './corpus.js';
import { BUILT_IN_JUDGE } from './judge.js';
import type { Marks } from './marks.js';
import { checkThreshold, DEFAULT_THRESHOLD, verdictFor, type StateVerdict } from './options.js';

export interface Match {
  /** States are numbered from 0, in the order they were found. */
  state: number;
  /** The name of the state's first page. The verdict and similarity are those of comparing with it. */
  name: string;
  verdict: StateVerdict;
  similarity: number;
}

export interface Placement {
  /** The state that the page is now in. */
  state: number;
  isNew: boolean;
  /** The most similar of the states that were there before. Undefined for the first page. */
  nearest: Match | undefined;
}

/** A signature will do. Without its digest, a page is at best a near-duplicate. */
export type Indexed = Marks & { digest?: string };

interface Members {
  names: string[];
  /** That of the first page comes first. */
  digests: string[];
}

/** All that an index knows, as plain data. */
export interface IndexData {
  threshold: number;
  states: (Members & StateMarks)[];
}

/**
 * Sorts pages into states as they come. A state stands for its first page: a page joins the most similar state
 * that it does not differ from, or else starts a new one. So states do not drift, and no page ever moves.
 */
export class StateIndex {
  readonly corpus = new Corpus();
  private readonly members: Members[] = [];
  private readonly stateOfDigest = new Map<string | undefined, number>();

  constructor(
    private readonly threshold = DEFAULT_THRESHOLD,
    states: IndexData['states'] = [],
    private readonly judge = BUILT_IN_JUDGE,
  ) {
    checkThreshold(threshold);
    states.forEach(({ names, digests, ...marks }, state) => {
      this.members.push({ names, digests });
      this.corpus.addState(marks);
      for (const digest of digests) this.stateOfDigest.set(digest, state);
    });
  }

  /** The names of each state's pages. */
  get states(): string[][] {
    return this.members.map(({ names }) => [...names]);
  }

  get size(): number {
    return this.members.length;
  }

  /** The state that a page would join, or else the most similar one. Changes nothing. */
  nearest(page: Indexed, threshold = this.threshold): Match | undefined {
    const known = this.stateOfDigest.get(page.digest);
    const weighed = this.corpus.weigh(page);
    let best: Pick<Match, 'state' | 'similarity'> | undefined;
    for (const state of known === undefined ? this.corpus.candidatesFor(weighed) : [known]) {
      const isSame = state === known && this.members[state].digests[0] === page.digest;
      const similarity = isSame ? 1 : this.judge.judge(weighed, this.corpus.weighFirst(state)).similarity;
      if (!best || similarity > best.similarity) best = { state, similarity };
    }
    if (!best) return undefined;
    // A page stays in the state that it was put in, though later pages or a later release weigh it differently.
    const { state, similarity } = best;
    const verdict = verdictFor(similarity, known === undefined ? threshold : 0);
    return { state, name: this.members[state].names[0], verdict, similarity };
  }

  /** A page from another project brings that project's threshold. */
  add(page: Indexed, name: string, threshold = this.threshold): Placement {
    const { keys, kinds, digest } = page;
    const nearest = this.nearest(page, threshold);
    const isNew = !nearest || nearest.verdict === 'different';
    const state = isNew ? this.members.push({ names: [], digests: [] }) - 1 : nearest.state;
    if (isNew) this.corpus.addState({ first: { keys, kinds }, varying: [] });
    else this.corpus.addMember(state, page);
    this.members[state].names.push(name);
    if (digest && !this.stateOfDigest.has(digest)) {
      this.stateOfDigest.set(digest, state);
      this.members[state].digests.push(digest);
    }
    return { state, isNew, nearest };
  }

  /** For `serializeIndex`. */
  toData(): Readonly<IndexData> {
    const states = this.members.map((members, state) => ({ ...members, ...this.corpus.marksOf(state) }));
    return { threshold: this.threshold, states };
  }
}
