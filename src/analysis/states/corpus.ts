// What an app's own pages say of its marks. Layout is on most screens, and data varies within one.
import { addToGroup } from '../../text/group-by.js';
import { DECISIVE_KINDS, type Marks } from './marks.js';
import { hashPair } from '../../text/hash.js';

/** A page is compared with this many states that it could join, and with a few that it resembles. */
const CANDIDATES = 6;
const RESEMBLING = 2;
/** A mark that more states have points to none of them. */
const MAX_HOLDERS = 48;
/** So many unseen states are assumed, so that a mark of the first few is not yet taken for layout. */
const UNSEEN_STATES = 4;
/** Likewise, a mark that has varied in its only state keeps a third of its weight. */
const UNSEEN_STEADY = 0.5;
/** Every article brings new words, and a state need not grow with them. */
const MAX_VARYING = 2000;

/** A page's marks, each with what it weighs, from 0 to 1. */
export interface Weighed extends Marks {
  weights: number[];
}

/** What is known of one mark. */
interface Use {
  /** In how many states it was met. */
  states: number;
  /** In how many of those some pages have it, and some do not. */
  varied: number;
  /** The first few states that started with it. */
  holders: number[];
}

/** What a state adds to the corpus: the marks of its first page, and the keys in which others differ from that. */
export interface StateMarks {
  first: Marks;
  varying: number[];
}

export class Corpus {
  private readonly uses = new Map<number, Use>();
  private readonly states: { first: Marks; varying: Set<number>; modes: number }[] = [];
  private readonly statesByModes = new Map<number, number[]>();

  addState({ first, varying }: StateMarks): void {
    const modes = modesOf(first);
    const state = this.states.push({ first, varying: new Set(), modes }) - 1;
    addToGroup(this.statesByModes, modes, state);
    for (const key of first.keys) {
      const use = this.useOf(key);
      if (++use.states <= MAX_HOLDERS) use.holders.push(state);
    }
    const own = new Set(varying.length > 0 ? first.keys : []);
    for (const key of varying) this.noteVarying(state, key, own.has(key));
  }

  addMember(state: number, { keys }: Marks): void {
    const firstKeys = this.states[state].first.keys;
    // Both lists are sorted, so one walk finds the keys that only one of them has.
    for (let own = 0, first = 0; own < keys.length || first < firstKeys.length;) {
      const order = (keys[own] ?? Infinity) - (firstKeys[first] ?? Infinity);
      if (order !== 0) this.noteVarying(state, order < 0 ? keys[own] : firstKeys[first], order > 0);
      if (order <= 0) own++;
      if (order >= 0) first++;
    }
  }

  marksOf(state: number): StateMarks {
    const { first, varying } = this.states[state];
    return { first, varying: [...varying] };
  }

  /** The weight is a mark's inverse frequency among the states, less the share of them in which it varies. */
  weigh(page: Marks): Weighed {
    const scale = Math.log(this.states.length + UNSEEN_STATES);
    const weights = page.keys.map((key) => {
      const use = this.uses.get(key);
      return use ? (1 - Math.log(use.states) / scale) * (1 - use.varied / (use.states + UNSEEN_STEADY)) : 1;
    });
    return { keys: page.keys, kinds: page.kinds, isReleased: page.isReleased, weights };
  }

  weighFirst(state: number): Weighed {
    return this.weigh(this.states[state].first);
  }

  /** The few states that are worth comparing a page with, in rising order: those that share most rare marks. */
  candidatesFor(page: Weighed): number[] {
    const { states } = this;
    if (states.length <= CANDIDATES) return states.map((_, state) => state);
    const modes = modesOf(page);
    // Where no mark is rare, the latest states are as good a guess as any.
    const scores = new Map(
      (this.statesByModes.get(modes) ?? [0]).slice(-CANDIDATES).map((state) => [state, 0]),
    );
    page.keys.forEach((key, index) => {
      const use = this.uses.get(key);
      if (!use || use.states > MAX_HOLDERS) return;
      for (const state of use.holders) scores.set(state, (scores.get(state) ?? 0) + page.weights[index] ** 2);
    });
    // The leaders among the states that have the page's decisive marks, or among the others. A large state shares more by chance.
    const best = (count: number, mayJoin: boolean): number[] => {
      const leaders: { state: number; score: number }[] = [];
      scores.forEach((sum, state) => {
        const score = sum / Math.sqrt(states[state].first.keys.length + 1);
        if ((states[state].modes === modes) !== mayJoin || score <= (leaders[count - 1]?.score ?? -1)) return;
        leaders[Math.min(leaders.length, count - 1)] = { state, score };
        leaders.sort((a, b) => b.score - a.score);
      });
      return leaders.map(({ state }) => state);
    };
    return [...best(CANDIDATES, true), ...best(RESEMBLING, false)].sort((a, b) => a - b);
  }

  private noteVarying(state: number, key: number, isOfFirst: boolean): void {
    const { varying } = this.states[state];
    if (varying.size >= MAX_VARYING || varying.has(key)) return;
    varying.add(key);
    const use = this.useOf(key);
    use.varied++;
    if (!isOfFirst) use.states++;
  }

  private useOf(key: number): Use {
    let use = this.uses.get(key);
    if (!use) this.uses.set(key, (use = { states: 0, varied: 0, holders: [] }));
    return use;
  }
}

/** A hash of a page's decisive marks. Pages with different ones cannot be one state. */
function modesOf({ keys, kinds }: Marks): number {
  return keys.reduce((hash, key, index) => (kinds[index] < DECISIVE_KINDS ? hashPair(hash, key) : hash), 0);
}
