// The fitted decision on two pages. `npm run states:fit` makes its weights.
import fitted from '../../../model/states.json' with { type: 'json' };
import type { Weighed } from './corpus.js';
import { evidenceOf, FEATURES, GROUPS, MEASURES } from './evidence.js';
import { KIND, type Marks } from './marks.js';
import { ALMOST_ONE, DEFAULT_THRESHOLD } from './options.js';
import { comparableWithReleased } from './released-marks.js';

/** Gives the log-odds that a router would call two pages one screen, after the cost of a wrong merge. */
export interface LinearRule {
  bias: number;
  /** By the names of `FEATURES`. The others weigh nothing. */
  weights: Record<string, number>;
}

/** The same, with the weights in the order of `FEATURES`. */
type ListedRule = { bias: number; weights: number[] };

/** One rule for pages that both have an address, and one for the rest. */
export type StateModel = Record<'addressed' | 'plain', LinearRule>;

export interface Judgement {
  /** From 0 to just below 1. */
  similarity: number;
  /** Whether the rule takes them for one screen, whatever dialog, error or field one of them has more. */
  isOneScreen: boolean;
  /** What speaks most against one state, such as `headings`. */
  reasons(): string[];
}

/** Spreads the log-odds, so that similarities do not all lie at the two ends of the scale. */
const TEMPERATURE = 3;
/** A decisive mark puts pages at least this far below even odds. */
const DECISIVE_ODDS = -1.5;
/** After the first, a reason must take this much off the log-odds. */
const LEAST_REASON = 0.5;
const MAX_REASONS = 3;
/** Similarities are rounded down to four places. */
const PRECISION = 1e4;

export function hasAddress({ kinds }: Marks): boolean {
  return kinds.includes(KIND.route);
}

export class Judge {
  private readonly rules: Record<keyof StateModel, ListedRule>;

  constructor({ addressed, plain }: StateModel) {
    const listed = ({ bias, weights }: LinearRule): ListedRule => ({
      bias,
      weights: FEATURES.map((name) => weights[name] ?? 0),
    });
    this.rules = { addressed: listed(addressed), plain: listed(plain) };
  }

  /** `known` may come from a saved index. */
  judge(page: Weighed, known: Weighed): Judgement {
    const { features, decisive, differ } = evidenceOf(
      known.isReleased ? comparableWithReleased(page, known) : page,
      known,
    );
    const { bias, weights } = this.rules[hasAddress(page) && hasAddress(known) ? 'addressed' : 'plain'];
    let odds = bias;
    for (let index = 0; index < features.length; index++) odds += weights[index] * features[index];
    const reasons = (): string[] => reasonsAgainst(decisive, features, weights);
    const similarity = differ
      ? similarityFor(decisive.length > 0 ? Math.min(odds, 0) + DECISIVE_ODDS : odds)
      : ALMOST_ONE;
    return { similarity, isOneScreen: odds >= 0 || !differ, reasons };
  }
}

export const BUILT_IN_JUDGE = new Judge(fitted);

/** The decisive kinds, and then the groups whose features take most off the log-odds. */
function reasonsAgainst(decisive: number[], features: number[], weights: number[]): string[] {
  const against = new Map(decisive.map((kind) => [GROUPS[kind].reason, Infinity]));
  features.forEach((value, index) => {
    const { reason } = GROUPS[Math.floor(index / MEASURES.length)];
    if (weights[index] < 0) against.set(reason, (against.get(reason) ?? 0) - weights[index] * value);
  });
  // Two decisive reasons both weigh `Infinity`, and their difference is NaN.
  return [...against]
    .filter(([reason, weight]) => reason && weight > 0)
    .sort((a, b) => b[1] - a[1] || 0)
    .filter(([, weight], rank) => rank === 0 || weight >= LEAST_REASON)
    .slice(0, MAX_REASONS)
    .map(([reason]) => reason);
}

/** Even odds give the default threshold. */
function similarityFor(odds: number): number {
  const against = (1 / DEFAULT_THRESHOLD - 1) * Math.exp(-odds / TEMPERATURE);
  return Math.min(ALMOST_ONE, Math.floor(PRECISION / (1 + against)) / PRECISION);
}
