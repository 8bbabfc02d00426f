import { Lsi, TfIdf } from '../../src/engine/index.js';
import { LARGE, SMALL, WIDE, wordCounts } from '../engine/corpus.js';
import { runPeer } from '../engine/python.js';
import { type Comparison, time } from '../measure.js';

const SIZES = [
  { shape: SMALL, dimensions: 50, runs: 100 },
  { shape: WIDE, dimensions: 100, runs: 5 },
  { shape: LARGE, dimensions: 200, runs: 5 },
];

const sumOfSquares = (values: Float32Array): number => values.reduce((sum, value) => sum + value * value, 0);
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

export async function run(): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  for (const { shape, dimensions, runs } of SIZES) {
    const counts = wordCounts(shape, 1);
    const matrix = TfIdf.fit(counts).transform(counts);
    const fit = (): Lsi => Lsi.fit(matrix, { dimensions });
    const work = `LSI fit, ${shape.documents}×${shape.words}, k=${dimensions}`;
    const ours = await time(fit, { runs });
    const captured = sumOfSquares(fit().project(matrix).values) / sumOfSquares(matrix.values);

    for (const { peer, name, goal, dtype } of [
      { peer: 'gensim', name: 'gensim_fit', goal: { faster: 4 } },
      { peer: 'scikit-learn', name: 'sklearn_fit', goal: { faster: 3 }, dtype: 'float64' },
      { peer: 'scikit-learn, float32', name: 'sklearn_fit', goal: { faster: 3 }, dtype: 'float32' },
    ]) {
      const theirs = runPeer<number>(name, { matrix, dimensions, dtype, runs });
      const note =
        theirs && `captures ${percent(captured)} of the variance; the peer ${percent(theirs.result)}`;
      comparisons.push({ work, ours, peer, theirs: theirs?.time, goal, note });
    }
  }
  return comparisons;
}
