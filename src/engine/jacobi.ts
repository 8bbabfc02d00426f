import type { Panels } from './panels.js';
import { Vectors } from './vectors.js';

/** Values, largest first, and a unit vector for each. */
export interface Spectrum {
  values: Float64Array;
  vectors: Vectors;
}

/** Convergence is quadratic and takes about six sweeps. */
const MAX_SWEEPS = 60;

/**
 * Vectors of nearly the same length need the widest rotations, and are the last to converge. They are neighbours once
 * sorted, so a short sweep follows each full one, in which a vector meets only this share of the others.
 */
const NEIGHBOUR_SHARE = 0.1;

/**
 * The one-sided Jacobi SVD of the matrix whose rows are `rows`, which it overwrites. Returns the singular values,
 * largest first, and the right singular vectors, whose cosines are within about `tolerance`. Where a value is too small
 * to tell from zero, it and its vector are zero.
 */
export function jacobi(rows: Vectors, tolerance: number): Spectrum {
  const { workspace, count, length } = rows;
  const { kernels } = workspace;
  const squaresAddress = workspace.reserve(Float64Array, count);
  const weights = workspace.filled(Float64Array, count, 1);
  const state = workspace.putRecord(rows.address, squaresAddress, weights);
  const vectors = new Vectors(workspace, count, length);
  const squares = workspace.view(Float64Array, squaresAddress, count);
  kernels.settleVectors(state);
  // Rounding errors are relative to the whole matrix, so a vector this short has no direction of its own.
  const noise = Number.EPSILON ** 2 * squares.reduce((sum, square) => sum + square, 0);

  /** Returns whether another sweep is needed. */
  const sweep = (reach: number): boolean => {
    let movedFar = 0;
    for (let first = 0; first + 1 < count; first += 2) {
      movedFar |= kernels.rotateAgainstLater(state, first, reach, noise, tolerance);
    }
    return movedFar !== 0;
  };
  for (let done = 0; done < MAX_SWEEPS && sweep(count); done++) {
    sweep(Math.ceil(NEIGHBOUR_SHARE * count));
    kernels.settleVectors(state);
  }
  kernels.settleVectors(state);

  const order = [...squares.keys()]
    .filter((index) => squares[index] > noise)
    .sort((a, b) => squares[b] - squares[a]);
  const values = new Float64Array(count);
  order.forEach((index, rank) => {
    vectors.view(rank).set(rows.view(index));
    values[rank] = kernels.normalizeVector(vectors.address, rank);
  });
  return { values, vectors };
}

/**
 * The eigenvalues and eigenvectors of a symmetric matrix G, given its upper triangle. It factors G − shift·I = Rᵀ R, and
 * rotates the rows of R, whose right singular vectors are the eigenvectors of G. The shift is `shiftShare` times a bound
 * on the largest eigenvalue. There is no such R, and no result, unless every eigenvalue is above the shift.
 */
export function symmetricJacobi(
  upper: Panels,
  size: number,
  shiftShare: number,
  tolerance: number,
): Spectrum | undefined {
  const { workspace } = upper;
  const { kernels } = workspace;
  const full = new Vectors(workspace, size, size);
  const triangle = new Vectors(workspace, size, size);
  // No eigenvalue of a matrix is above the root of the sum of its squares.
  const shift = shiftShare * Math.sqrt(kernels.expandSymmetric(upper.address, full.address));
  if (kernels.factorCholesky(full.address, 0, shift, triangle.address) === 0) return undefined;
  const { values, vectors } = jacobi(triangle, tolerance);
  return { values: values.map((value) => value * value + shift), vectors };
}
