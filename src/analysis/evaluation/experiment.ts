import { answerHeldOut, withoutAutocomplete, type HeldOutSites } from './splits.js';
import type { LabelledSet } from './labelled-set.js';
import { Learner, type Method, type Training } from './methods.js';
import { ratio, Scorecard, type Scores } from './scorecard.js';
import jStat from 'jstat';

export interface Experiment extends Omit<Training, 'forms'> {
  sets: readonly LabelledSet[];
  further: readonly LabelledSet[];
  methods: readonly Method[];
  splits: readonly HeldOutSites[];
  /** Each field is in one fold, so the folds' counts add up. Trials repeat the whole job, so their accuracies are averaged. */
  protocol: 'folds' | 'trials';
  withoutAutocomplete?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface MethodResult extends Scores {
  method: Method;
  /** From 0 to 1. */
  accuracy: number;
  /** In each trial or fold. */
  accuracies: number[];
}

export interface MethodComparison extends PairedTest {
  methods: [Method, Method];
}

/** The first method's result, with those of the other methods and a test of every pair. */
export interface Evaluation extends MethodResult {
  others: MethodResult[];
  comparisons: MethodComparison[];
}

/** Measures every method on the same splits. */
export function runExperiment(experiment: Experiment): Evaluation {
  const { sets, methods, splits, protocol, onProgress } = experiment;
  const tallies = methods.map((method) => ({ method, card: new Scorecard(), accuracies: [] as number[] }));
  splits.forEach((sites, round) => {
    const heldOut = answerHeldOut(experiment, sites, (forms) => {
      const learner = new Learner({ ...experiment, forms, seed: experiment.seed + round });
      const predictors = methods.map((method) => learner.learn(method));
      return (labelled) => {
        const shown = experiment.withoutAutocomplete
          ? { ...labelled, form: withoutAutocomplete(labelled.form) }
          : labelled;
        return predictors.map((predict) => predict(shown));
      };
    });
    tallies.forEach(({ card, accuracies }, at) => {
      const { right, total } = card.fields;
      for (const { set, labelled, answer } of heldOut) card.add(set, labelled, answer[at]);
      for (const { name, strays } of sets) {
        for (const stray of strays) if (sites.has(stray.site)) card.addStray(name, stray);
      }
      accuracies.push((card.fields.right - right) / (card.fields.total - total));
    });
    onProgress?.(round + 1, splits.length);
  });

  const results = tallies.map(({ method, card, accuracies }) => {
    const mean = accuracies.reduce((sum, accuracy) => sum + accuracy) / accuracies.length;
    return {
      method,
      accuracy: protocol === 'folds' ? ratio(card.fields) : mean,
      accuracies,
      ...card.scores(),
    };
  });
  return {
    ...results[0],
    others: results.slice(1),
    comparisons: splits.length > 1 ? compareAll(results) : [],
  };
}

function compareAll(results: readonly MethodResult[]): MethodComparison[] {
  return results.flatMap((first, at) =>
    results.slice(at + 1).map((second): MethodComparison => ({
      methods: [first.method, second.method],
      ...pairedTTest(first.accuracies, second.accuracies),
    })),
  );
}

export interface PairedTest {
  /** The mean of the first sample less the second. */
  difference: number;
  /** The two-sided chance of so large a difference between methods that are equally good. */
  p: number;
}

/** Student's t-test for matched pairs, of which there must be two or more. */
export function pairedTTest(first: readonly number[], second: readonly number[]): PairedTest {
  const differences = first.map((value, index) => value - second[index]);
  const difference = jStat.mean(differences);
  const standardError = jStat.stdev(differences, true) / Math.sqrt(differences.length);
  if (standardError === 0) return { difference, p: difference === 0 ? 1 : 0 };
  return {
    difference,
    p: 2 * jStat.studentt.cdf(-Math.abs(difference) / standardError, differences.length - 1),
  };
}
