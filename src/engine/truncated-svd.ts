import { symmetricJacobi } from './jacobi.js';
import type { Address } from './kernels.js';
import { rowCount, type SparseMatrix } from './matrix.js';
import { FLOAT_PANEL, Panels } from './panels.js';
import { dominantSubspace, type Operator } from './subspace.js';
import { roundUp, type Workspace } from './workspace.js';

export interface LsiParts {
  /** Largest first, all above zero. */
  readonly singularValues: Float32Array;
  /** Words × dimensions, with orthonormal columns: the paper's U. */
  readonly basis: Float32Array;
}

/** Spare directions, which let the last wanted ones converge. */
const OVERSAMPLING = 8;
/** In single precision, an eigenvalue below this share of the largest may be rounding noise. */
const LEAST_EIGENVALUE = 1e-6;
/** Rounding can leave an eigenvalue just below zero. Raised by this share of the largest, every one is positive. */
const LIFT = 1e-4;
/** A cosine this small is lost in single precision, even when the least singular value that is kept divides it. */
const TOLERANCE = 1e-10;

function putTransposed(workspace: Workspace, matrix: SparseMatrix, address: Address): Address {
  const transposed = workspace.putRecord(
    matrix.columns,
    rowCount(matrix),
    // The sort needs one offset more than the result has.
    workspace.filled(Uint32Array, matrix.columns + 2),
    workspace.reserve(Uint32Array, matrix.indices.length),
    workspace.reserve(Float32Array, matrix.values.length),
  );
  workspace.kernels.transposeSparse(address, transposed);
  return transposed;
}

/**
 * Reduces, then rotates. With S the smaller of A Aᵀ and Aᵀ A, and Q a basis of its leading subspace,
 * the small matrix Qᵀ S Q has the squared singular values of A, and its eigenvectors turn Q into singular vectors.
 */
export function truncatedSvd(
  workspace: Workspace,
  matrix: SparseMatrix,
  wanted: number,
  seed: number,
): LsiParts {
  const { kernels } = workspace;
  const byDocument = workspace.putSparse(matrix);
  const scale = kernels.normalizeSparse(byDocument);
  if (scale === 0) return { singularValues: new Float32Array(0), basis: new Float32Array(0) };
  const byWord = putTransposed(workspace, matrix, byDocument);

  const words = matrix.columns;
  const fewerDocuments = rowCount(matrix) < words;
  const size = Math.min(rowCount(matrix), words);
  const [inner, outer] = fewerDocuments ? [byWord, byDocument] : [byDocument, byWord];
  const between = new Panels(workspace, Math.max(rowCount(matrix), words), FLOAT_PANEL);
  const apply: Operator = (panel, result) => {
    kernels.multiplySparsePanel(inner, panel, between.at(0));
    kernels.multiplySparsePanel(outer, between.at(0), result);
  };

  const directions = roundUp(Math.min(wanted + OVERSAMPLING, size), FLOAT_PANEL);
  const { basis: subspace, reduced } = dominantSubspace(workspace, apply, size, directions, seed);
  const spectrum = symmetricJacobi(reduced, directions, -LIFT, TOLERANCE);
  if (!spectrum) throw new Error('The reduced matrix has a negative eigenvalue.');
  const { values, vectors } = spectrum;
  const roots = values
    .filter((value, rank) => rank < wanted && value > LEAST_EIGENVALUE * values[0])
    .map(Math.sqrt);
  const dimensions = roots.length;
  const rotation = subspace.squareMatrix();
  roots.forEach((root, rank) =>
    kernels.setColumn(rotation.address, rank, vectors.at(rank), fewerDocuments ? 1 / root : 1),
  );
  subspace.multiply(rotation, { columns: dimensions });

  // Vectors over documents become vectors over words as Aᵀ v / σ. The rotation has divided by σ.
  const overWords = fewerDocuments ? new Panels(workspace, words, dimensions) : subspace;
  if (fewerDocuments) overWords.setToProduct(byWord, subspace);
  const basis = new Float32Array(words * dimensions);
  overWords.copyTo(basis, words, dimensions);
  return { singularValues: Float32Array.from(roots, (root) => root * scale), basis };
}
