import { Grouping } from '../states/grouping.js';
import { STATE_METHODS, type SortingOptions, type StateMethod } from '../states/options.js';

export interface LabelledSnapshot {
  html: string;
  /** Snapshots with one label are one state. */
  label: string;
}

/** Counted over pairs of snapshots, as in the paper: a positive is a pair placed in one state. */
export interface PairScore {
  precision: number;
  recall: number;
  f: number;
}

export interface StateScore extends PairScore {
  method: StateMethod;
  /** How many states the method found. */
  states: number;
}

/** Scores each method on snapshots in crawl order. The threshold applies to the default method alone. */
export async function evaluateStates(
  snapshots: readonly LabelledSnapshot[],
  { threshold, ignore }: SortingOptions = {},
): Promise<StateScore[]> {
  const scores: StateScore[] = [];
  for (const method of STATE_METHODS) {
    const grouping = await Grouping.create({
      method,
      ignore,
      threshold: method === 'default' ? threshold : undefined,
    });
    for (const { html, label } of snapshots) grouping.add(html, label);
    const states = grouping.finish();
    scores.push({ method, states: states.length, ...scorePairs(states) });
  }
  return scores;
}

/** Takes the labels of each found state's snapshots. Where there are no pairs to judge, none is wrong. */
export function scorePairs(states: readonly (readonly string[])[]): PairScore {
  const right = sum(states.map(pairsWithOneLabel));
  const found = sum(states.map(({ length }) => pairsAmong(length)));
  const labelled = pairsWithOneLabel(states.flat());
  const share = (part: number, whole: number): number => (whole === 0 ? 1 : part / whole);
  return {
    precision: share(right, found),
    recall: share(right, labelled),
    f: share(2 * right, found + labelled),
  };
}

/** The scores as the cells of a table, under a row of headings. */
export function stateScoreTable(scores: readonly StateScore[]): string[][] {
  return [
    ['Method', 'States', 'Precision', 'Recall', 'F-measure'],
    ...scores.map(({ method, states, precision, recall, f }) => [
      method,
      String(states),
      ...[precision, recall, f].map((figure) => figure.toFixed(3)),
    ]),
  ];
}

function pairsWithOneLabel(labels: readonly string[]): number {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return sum([...counts.values()].map(pairsAmong));
}

function pairsAmong(count: number): number {
  return (count * (count - 1)) / 2;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
