import type { MethodComparison, Evaluation, MethodResult } from '../../analysis/evaluation/experiment.js';
import { ratio, type Share } from '../../analysis/evaluation/scorecard.js';
import { stateScoreTable, type StateScore } from '../../analysis/evaluation/states.js';
import { alignRows, colors } from './table.js';

const LEAST_SHOWN_P = 0.0001;

/** One method in detail, or several side by side. The accuracy comes last, where a terminal leaves it in sight. */
export function evaluationReport(evaluation: Evaluation): string[] {
  const { others, comparisons } = evaluation;
  const sections = others.length > 0 ? [testTable(comparisons)] : details(evaluation);
  return [...sections, accuracyTable([evaluation, ...others])]
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}

export function stateReport(scores: readonly StateScore[]): string[] {
  const [headings, ...rows] = stateScoreTable(scores);
  return table(headings, rows);
}

function details({ topics, confusions, sets, kinds, calibration }: MethodResult): string[][] {
  const shares: [string, Share][] = [
    ...sets.map((set): [string, Share] => [`Fields of ${set.name}`, set]),
    ['Answers at confidence 0.9 or more', calibration.sure],
    ['Answers that are no guess', calibration.firm],
    ['Guesses', calibration.guesses],
    ['Form kinds', kinds],
  ];
  return [
    table(
      ['Topic', 'Fields', 'Precision', 'Recall'],
      topics.map(({ topic, fields, precision, recall }) => [
        topic,
        fields,
        percentage(precision),
        percentage(recall),
      ]),
    ),
    table(
      ['Commonest confusions', 'Fields'],
      confusions.map(({ expected, given, count }) => [`${expected} → ${given}`, count]),
    ),
    table(
      ['Held out', 'Count', 'Right'],
      shares
        .filter(([, { total }]) => total > 0)
        .map(([name, share]) => [name, share.total, percentage(ratio(share))]),
    ),
  ];
}

function accuracyTable(results: MethodResult[]): string[] {
  return table(
    ['Method', 'Splits', 'Lowest', 'Highest', 'Accuracy'],
    results.map(({ method, accuracy, accuracies }) => {
      const sorted = accuracies.toSorted((a, b) => a - b);
      return [method, sorted.length, ...[sorted[0], sorted[sorted.length - 1], accuracy].map(percentage)];
    }),
  );
}

function testTable(comparisons: MethodComparison[]): string[] {
  return table(
    ['Paired t-test', 'Points', 'p'],
    comparisons.map(({ methods, difference, p }) => [
      methods.join(' against '),
      `${difference > 0 ? '+' : ''}${(100 * difference).toFixed(1)}`,
      p < LEAST_SHOWN_P ? `<${LEAST_SHOWN_P}` : p.toFixed(4),
    ]),
  );
}

/** A name and then figures in each row. Without rows there is no table. */
function table(headings: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  return alignRows(
    [headings, ...rows].map((row, line) => [
      ...row.map((value, column) => ({
        text: String(value),
        alignRight: column > 0,
        paint: line === 0 ? colors.bold : undefined,
      })),
      // The last cell of a row is not padded.
      { text: '' },
    ]),
  );
}

function percentage(share: number | null): string {
  return share === null ? '-' : `${(100 * share).toFixed(1)}%`;
}
