import { notFinite } from './checks.js';
import { jacobi } from './jacobi.js';
import { checkShape, type DenseMatrix } from './matrix.js';
import { Random } from './random.js';
import { Vectors } from './vectors.js';
import { compute } from './workspace.js';

type Matrix = DenseMatrix<Float64Array>;

/** matrix = u × diag(singularValues) × vᵀ. Both `u` and `v` have min(rows, columns) orthonormal columns. */
export interface Svd {
  u: Matrix;
  /** Largest first. */
  singularValues: Float64Array;
  v: Matrix;
}

/** A vector computed as A·v / σ loses as many digits as σ lies below the largest σ. Past this, it is repaired. */
const TRUSTED_RATIO = 1e-2;

function asColumns({ workspace, count, length, address }: Vectors): Matrix {
  const result = workspace.reserve(Float64Array, length * count);
  workspace.kernels.scatter(address, length, result);
  return {
    rows: length,
    columns: count,
    values: workspace.view(Float64Array, result, length * count).slice(),
  };
}

/** The rows of R in the QR decomposition of the matrix whose columns are `columns`, which it overwrites. */
function triangle(columns: Vectors): Vectors {
  const { workspace, count } = columns;
  const rows = new Vectors(workspace, count, count);
  const scratch = workspace.reserve(Float64Array, 6 * 4);
  for (let first = 0; first < count; first += 4) {
    workspace.kernels.eliminateFour(columns.address, first, rows.address, scratch);
  }
  return rows;
}

/** Makes a unit or zero vector orthonormal to those before it. One with no direction of its own is given any. */
function repair(vectors: Vectors, index: number): void {
  const random = new Random(index);
  const orthogonalize = (): number => vectors.workspace.kernels.orthogonalizeVector(vectors.address, index);
  // A projection that removes most of a vector leaves rounding errors that need a second one.
  while (orthogonalize() < 0.5 && orthogonalize() < 0.5) {
    const vector = vectors.view(index);
    vector.set(vector.map(() => random.next() - 0.5));
  }
}

/** The thin singular value decomposition: reduces the matrix to a square triangle, then rotates that. */
export function svd(matrix: Matrix): Svd {
  checkShape(matrix);
  const tall = matrix.rows >= matrix.columns;
  const [count, length] = tall ? [matrix.columns, matrix.rows] : [matrix.rows, matrix.columns];
  return compute((workspace) => {
    const { kernels } = workspace;
    const source = workspace.put(matrix.values);
    const largest = kernels.largestMagnitude(source, matrix.values.length);
    if (!Number.isFinite(largest)) throw notFinite('A matrix');
    // Scaling keeps squares from overflowing or vanishing.
    const scale = largest || 1;

    const original = new Vectors(workspace, count, length);
    kernels.gather(source, tall, length, scale, original.address);
    const { values, vectors: short } = jacobi(triangle(original));
    for (let index = 0; index < count; index++) if (values[index] === 0) repair(short, index);

    const long = new Vectors(workspace, count, length);
    kernels.gather(source, tall, length, scale, original.address);
    for (let first = 0; first < count; first += 4)
      kernels.combineFour(original.address, first, short.address, long.address);
    for (let index = 0; index < count; index++) {
      kernels.normalizeVector(long.address, index);
      if (values[index] <= TRUSTED_RATIO * values[0]) repair(long, index);
    }

    const [u, v] = tall ? [long, short] : [short, long];
    return { u: asColumns(u), singularValues: values.map((value) => value * scale), v: asColumns(v) };
  });
}
