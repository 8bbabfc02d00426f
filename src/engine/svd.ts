import { notFinite } from './checks.js';
import { jacobi, type Spectrum, symmetricJacobi } from './jacobi.js';
import { checkShape, type DenseMatrix } from './matrix.js';
import { Panels } from './panels.js';
import { Random } from './random.js';
import { PIVOTS, Vectors } from './vectors.js';
import { compute } from './workspace.js';

type Matrix = DenseMatrix<Float64Array>;

/** matrix = u × diag(singularValues) × vᵀ. Both `u` and `v` have min(rows, columns) orthonormal columns. */
export interface Svd {
  u: Matrix;
  /** Largest first. */
  singularValues: Float64Array;
  v: Matrix;
}

/** A cosine this small is rounding error. */
const TOLERANCE = 3e-14;
/** A vector computed as A·v / σ loses as many digits as σ lies below the largest σ. Past this share, it is repaired. */
const TRUSTED_SHARE = 1e-2;
/** A projection that leaves less of a unit vector than this leaves rounding errors that need a second one. */
const AMPLE_REMAINDER = 0.5;

/**
 * Finds Σ and V from Aᵀ A, which takes half the work of Gram–Schmidt. Squaring loses small singular values, so there is
 * no result unless all of them can be trusted.
 */
function byGramMatrix(tall: Panels): Spectrum | undefined {
  const gram = tall.squareMatrix();
  tall.workspace.kernels.multiplyTransposed(tall.address, tall.address, 0, gram.address);
  const squared = symmetricJacobi(gram, tall.columns, TRUSTED_SHARE ** 2, TOLERANCE);
  return squared && { values: squared.values.map(Math.sqrt), vectors: squared.vectors };
}

/** Finds Σ and V from the R of a QR decomposition, for a matrix of any rank and condition. */
function byGramSchmidt(tall: Panels): Spectrum {
  const { workspace, columns } = tall;
  const remaining = tall.toVectors();
  const triangle = new Vectors(workspace, columns, columns);
  // Room for the dot products of the pivots with each other, and with two later vectors.
  const overlaps = new Vectors(workspace, PIVOTS + 2, PIVOTS);
  for (let first = 0; first < columns; first += PIVOTS) {
    workspace.kernels.eliminateFour(remaining.address, first, triangle.address, overlaps.address);
  }
  return jacobi(triangle, TOLERANCE);
}

/** Makes a vector orthonormal to those before it. One with no direction of its own is given any. */
function repair(vectors: Vectors, index: number): void {
  const { kernels } = vectors.workspace;
  const random = new Random(index);
  // A vector that two projections both shorten much was only rounding error (Kahan's "twice is enough").
  const project = (): boolean => kernels.orthogonalizeVector(vectors.address, index) >= AMPLE_REMAINDER;
  while (kernels.normalizeVector(vectors.address, index) === 0 || (!project() && !project())) {
    const vector = vectors.view(index);
    vector.set(vector.map(() => random.next() - 0.5));
  }
}

function toMatrix(panels: Panels, rows: number, columns: number): Matrix {
  const values = new Float64Array(rows * columns);
  panels.copyTo(values, rows, columns);
  return { rows, columns, values };
}

/** Reduces A to a square triangle, and rotates that to find Σ and V. Then turns A into U = A V Σ⁻¹. */
function decompose(tall: Panels): Svd {
  const { workspace, rows, columns } = tall;
  const { kernels } = workspace;
  const { values: singularValues, vectors: right } = byGramMatrix(tall) ?? byGramSchmidt(tall);

  const [v, scaled] = [tall.squareMatrix(), tall.squareMatrix()];
  singularValues.forEach((value, rank) => {
    if (!right.view(rank).some(Boolean)) repair(right, rank);
    kernels.setColumn(v.address, rank, right.at(rank), 1);
    if (value > 0) kernels.setColumn(scaled.address, rank, right.at(rank), 1 / value);
  });
  tall.multiply(scaled);

  const trusted = singularValues.filter((value) => value > TRUSTED_SHARE * singularValues[0]).length;
  if (trusted < columns) {
    const left = tall.toVectors();
    for (let rank = trusted; rank < columns; rank++) {
      repair(left, rank);
      kernels.setColumn(tall.address, rank, left.at(rank), 1);
    }
  }
  return { u: toMatrix(tall, rows, columns), singularValues, v: toMatrix(v, columns, columns) };
}

/** The thin singular value decomposition, by one-sided Jacobi. */
export function svd(matrix: Matrix): Svd {
  checkShape(matrix);
  const { rows, columns, values } = matrix;
  return compute((workspace) => {
    const source = workspace.put(values);
    const largest = workspace.kernels.largestMagnitude(source, values.length);
    if (!Number.isFinite(largest)) throw notFinite('A matrix');
    // Scaling keeps squares from overflowing or vanishing.
    const scale = largest || 1;
    // A wide matrix is decomposed as its transpose, in which U and V change places.
    const wide = rows < columns;
    const tall = new Panels(workspace, Math.max(rows, columns), Math.min(rows, columns), Float64Array);
    workspace.kernels.fillPanels(source, tall.rows, tall.columns, wide, scale, tall.address);
    const { u, singularValues, v } = decompose(tall);
    return { u: wide ? v : u, singularValues: singularValues.map((value) => value * scale), v: wide ? u : v };
  });
}
