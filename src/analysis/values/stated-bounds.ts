// The lengths and ranges that a sentence states. Each number is read with the terms on both sides of it.
import { anyOf } from '../../text/patterns.js';
import { termsOf, type RuleTerm } from './rule-terms.js';

export interface Bounds {
  minLength?: number;
  maxLength?: number;
  min?: number;
  max?: number;
}

type Side = 'least' | 'most' | 'above' | 'below';

/** A number or a range, with the terms between it and its neighbours. */
interface Amount {
  low: number;
  high?: number;
  /** As in "user name or 10-digit card number". */
  isAlternative: boolean;
  before: RuleTerm[];
  after: RuleTerm[];
}

/**
 * A number that is no part of a word, a time or a longer number: `8`, `-5` and `1,5`, but not those in `md5` or
 * `9:30`.
 */
const WRITTEN_NUMBER = /(?<![a-z\d.:/]|\d,)(?:-(?<![\da-z]-))?\d+(?:[.,]\d+)?(?![\d:/])/gi;
/** What stands between the two ends of "3 to 20", "3-20" and "between 3 and 20". */
const RANGE_JOINT = /^['"\s]*(?:[-–~〜]|to|and|or|und|bis|et|à|y|a|e|en|i|и|до)['"\s]*$/i;
const SIDES_BEFORE = new Set<RuleTerm>(['least', 'most', 'above', 'below']);
const SIDES_AFTER: Partial<Record<RuleTerm, Side>> = {
  'or-more': 'least',
  least: 'least',
  'or-less': 'most',
  most: 'most',
};
/** "Not more than" is "at most". */
const DENIED_SIDES: Partial<Record<Side, Side>> = { above: 'most', below: 'least' };
const MODAL_TERMS = new Set<RuleTerm>(['not', 'may', 'must']);
/** "8 digits" is a length, and "2 capitals" is not. */
const LENGTH_UNITS = new Set<RuleTerm>(['letters', 'digits', 'alphanumeric']);
const COUNTED_UNITS = anyOf('lower upper symbols number spaces dashes things');
/** "At least 2 digits" counts one kind of character. */
const MAX_COUNT = 3;
/** How many terms may lie between "minimum" and its number. */
const REACH = 4;
const ASIDE_REACH = 2;
/** A bare "500 characters" is a limit, while "8 characters" may be either end. */
const SHORTEST_BARE_LIMIT = 30;

/** Adds a sentence's bounds to those known. Of two, the stricter holds. */
export function readBounds(sentence: string, bounds: Bounds): void {
  const amounts = amountsIn(sentence);
  const isOrder = amounts.some(({ before }) => before.includes('must'));
  amounts.forEach((amount, index) => {
    const { before, after } = amount;
    const side = sideBefore(before, isOrder) ?? takeSideAfter(after);
    const measure = measureOf(amount, side, amounts[index + 1]);
    // A word such as "default" or "remaining" makes a number no rule.
    const isAside =
      before.slice(-ASIDE_REACH).includes('aside') ||
      (!side && after.slice(0, ASIDE_REACH).includes('aside'));
    if (!measure || amount.isAlternative || isAside) return;
    const [low, high] = endsOf(amount, side, measure === 'length');
    const [lowKey, highKey] =
      measure === 'length' ? (['minLength', 'maxLength'] as const) : (['min', 'max'] as const);
    if (low !== undefined) bounds[lowKey] = Math.max(low, bounds[lowKey] ?? low);
    if (high !== undefined) bounds[highKey] = Math.min(high, bounds[highKey] ?? high);
  });
}

function amountsIn(sentence: string): Amount[] {
  const values = [...sentence.matchAll(WRITTEN_NUMBER)].map(([text]) => Number(text.replace(',', '.')));
  const gaps = sentence.split(WRITTEN_NUMBER);
  const amounts: Amount[] = [];
  for (let index = 0; index < values.length; index++) {
    const before = amounts.at(-1)?.after ?? termsOf(gaps[index]);
    const low = values[index];
    const isAlternative = /\bor (an? |your )?$/i.test(gaps[index]);
    const high = values[index + 1] >= low && RANGE_JOINT.test(gaps[index + 1]) ? values[++index] : undefined;
    amounts.push({ low, high, isAlternative, before, after: termsOf(gaps[index + 1]) });
  }
  return amounts;
}

/** "More than" is a rule only in an order or on its own: texts longer than 100 characters may just be cut. */
function sideBefore(before: RuleTerm[], isOrder: boolean): Side | undefined {
  const place = before.findLastIndex((term) => SIDES_BEFORE.has(term));
  if (place < 0 || before.length - place > REACH) return undefined;
  const side = before[place] as Side;
  const denied = DENIED_SIDES[side];
  if (!denied) return side;
  if (before.slice(Math.max(0, place - REACH), place).includes('not')) return denied;
  return isOrder || before.length === 1 ? side : undefined;
}

/** Removes the side that it finds, which is then not the next number's: "8 characters minimum, 20 maximum". */
function takeSideAfter(after: RuleTerm[]): Side | undefined {
  const place = after.findIndex((term) => term !== 'characters' && !LENGTH_UNITS.has(term));
  const side = SIDES_AFTER[after[place]];
  if (side) after.splice(place, 1);
  return side;
}

/** What a number measures: the text's length, its value, or neither. */
function measureOf(
  { low, high, before, after }: Amount,
  side: Side | undefined,
  next?: Amount,
): 'length' | 'value' | undefined {
  const [unit] = after;
  if (unit === 'characters' || (unit === 'word' && after[1] === 'characters' && low > MAX_COUNT))
    return 'length';
  if (LENGTH_UNITS.has(unit)) {
    const isCount =
      (high ?? low) <= MAX_COUNT && (low === 1 || side === 'least' || before.includes('contains'));
    return isCount ? undefined : 'length';
  }
  if (COUNTED_UNITS.test(unit)) return low > MAX_COUNT && after.includes('characters') ? 'length' : undefined;
  // "At least 6 and at most 100 characters".
  const sharesUnit =
    after.every((term) => SIDES_BEFORE.has(term) || MODAL_TERMS.has(term)) && next?.after[0] === 'characters';
  return sharesUnit || before.slice(-REACH - 1).includes('characters') ? 'length' : 'value';
}

/** The lower and the upper bound that an amount gives. Either may be missing. */
function endsOf(
  { low, high, before, after }: Amount,
  side: Side | undefined,
  isLength: boolean,
): (number | undefined)[] {
  if (high !== undefined) return [low, high];
  if (side === 'least') return [low];
  if (side === 'most') return [undefined, low];
  if (side === 'above') return [low + 1];
  if (side === 'below') return [undefined, low - 1];
  if (before.some((term) => SIDES_BEFORE.has(term) || term === 'not')) return [];
  const isDemanded = before.at(-1) === 'must' || before.at(-1) === 'equal';
  if (!isLength) return isDemanded && after.length === 0 ? [low, low] : [];
  if (low > 1 && (isDemanded || LENGTH_UNITS.has(after[0]))) return [low, low];
  return after[0] === 'characters' && low >= SHORTEST_BARE_LIMIT ? [undefined, low] : [];
}
