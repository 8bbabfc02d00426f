import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { SVD } from 'svd-js';
import { type DenseMatrix, svd } from '../../src/engine/index.js';
import { randomMatrix } from '../engine/corpus.js';
import { runPeer } from '../engine/python.js';
import { type Comparison, time } from '../measure.js';

const RUNS = 30;

/** A random matrix whose last column is about `spread` times shorter than its first. */
function gradedMatrix(rows: number, columns: number, spread = 1): DenseMatrix<Float64Array> {
  const graded = (value: number, at: number): number => value / spread ** ((at % columns) / columns);
  return { rows, columns, values: Float64Array.from(randomMatrix(rows, columns, 1).values, graded) };
}

async function besideLapack(matrix: DenseMatrix<Float64Array>, remark = ''): Promise<Comparison> {
  const ours = await time(() => svd(matrix), { runs: RUNS });
  const lapack = runPeer<number[]>('lapack_svd', { matrix, runs: RUNS });
  const gaps =
    lapack && svd(matrix).singularValues.map((value, rank) => Math.abs(value / lapack.result[rank] - 1));
  return {
    work: `Dense SVD, ${matrix.rows}×${matrix.columns}${remark}`,
    ours,
    peer: 'LAPACK (numpy)',
    theirs: lapack?.time,
    goal: { within: 2 },
    note: gaps && `singular values agree to ${Math.max(...gaps).toExponential(0)}`,
  };
}

export async function run(): Promise<Comparison[]> {
  const matrix = gradedMatrix(1000, 200);
  const nested = Matrix.from1DArray(matrix.rows, matrix.columns, matrix.values).to2DArray();
  const first = await besideLapack(matrix);
  const shared = { work: first.work, ours: first.ours };
  return [
    first,
    { ...shared, peer: 'svd-js', theirs: await time(() => SVD(nested), { runs: 3 }), goal: { faster: 5 } },
    {
      ...shared,
      peer: 'ml-matrix',
      theirs: await time(() => new SingularValueDecomposition(nested), { runs: 3 }),
    },
    await besideLapack(gradedMatrix(1000, 200, 1e6), ', graded'),
    await besideLapack(gradedMatrix(200, 200)),
    await besideLapack(gradedMatrix(100, 1500)),
  ];
}
