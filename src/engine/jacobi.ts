import { Vectors } from './vectors.js';
import { roundUp } from './workspace.js';

/** Convergence is quadratic and takes about ten sweeps. */
const MAX_SWEEPS = 60;

/**
 * The one-sided Jacobi SVD of the matrix whose rows are `rows`, which it overwrites. Returns the singular values,
 * largest first, and the right singular vectors. Where a value is too small to tell from zero, both are zero.
 */
export function jacobi(rows: Vectors): { values: Float64Array; vectors: Vectors } {
  const { workspace, count, length } = rows;
  const { kernels } = workspace;
  const squares = workspace.reserve(Float64Array, roundUp(count, 4));
  const weights = workspace.filled(Float64Array, roundUp(count, 4), 1);
  const noise = Number.EPSILON ** 2 * kernels.measureSquares(rows.address, squares, weights);
  for (let sweep = 0, rotated = 1; rotated && sweep < MAX_SWEEPS; sweep++) {
    rotated = 0;
    for (let first = 0; first < count; first += 2) {
      rotated |= kernels.rotateAgainstLater(rows.address, first, squares, weights, noise);
    }
    // The rotations update the squares by subtraction, which drifts.
    kernels.measureSquares(rows.address, squares, weights);
  }

  const squared = workspace.view(Float64Array, squares, count).slice();
  const order = [...squared.keys()]
    .filter((index) => squared[index] > noise)
    .sort((a, b) => squared[b] - squared[a]);
  const values = new Float64Array(count);
  const vectors = new Vectors(workspace, count, length);
  order.forEach((index, rank) => {
    vectors.view(rank).set(rows.view(index));
    values[rank] = kernels.normalizeVector(vectors.address, rank);
  });
  return { values, vectors };
}
