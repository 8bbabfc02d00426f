import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { SVD } from 'svd-js';
import { svd } from '../../src/engine/index.js';
import { randomMatrix } from '../engine/corpus.js';
import { runPeer } from '../engine/python.js';
import { type Comparison, time } from '../measure.js';

export async function run(): Promise<Comparison[]> {
  const [rows, columns, runs] = [1000, 200, 15];
  const matrix = { rows, columns, values: new Float64Array(randomMatrix(rows, columns, 1).values) };
  const nested = Matrix.from1DArray(rows, columns, matrix.values).to2DArray();
  const shared = { work: `Dense SVD, ${rows}×${columns}`, ours: await time(() => svd(matrix), { runs }) };

  const lapack = runPeer<number[]>('lapack_svd', { matrix, runs });
  const gap =
    lapack &&
    Math.max(...svd(matrix).singularValues.map((value, rank) => Math.abs(value / lapack.result[rank] - 1)));
  return [
    {
      ...shared,
      peer: 'LAPACK (numpy)',
      theirs: lapack?.time,
      goal: { within: 2 },
      note: lapack && `singular values agree to ${gap?.toExponential(0)}`,
    },
    { ...shared, peer: 'svd-js', theirs: await time(() => SVD(nested), { runs: 3 }), goal: { faster: 5 } },
    {
      ...shared,
      peer: 'ml-matrix',
      theirs: await time(() => new SingularValueDecomposition(nested), { runs: 3 }),
    },
  ];
}
