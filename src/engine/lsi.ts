import { checkCount } from './checks.js';
import { type DenseMatrix, rowCount, type SparseMatrix } from './matrix.js';
import { FLOAT_PANEL } from './panels.js';
import { type LsiParts, truncatedSvd } from './truncated-svd.js';
import { checkFinite, compute, roundUp } from './workspace.js';

export type { LsiParts };

export interface LsiOptions {
  /** The most to keep. A corpus of lower rank gives fewer: read `dimensions` from the result. */
  dimensions: number;
  seed?: number;
}

export interface ProjectionOptions {
  /** Gives Σ⁻¹ Uᵀ q, in which every dimension counts alike, instead of Uᵀ q. */
  inverse?: boolean;
}

/** Latent semantic indexing. Its two arrays are all there is to store; do not change them. */
export class Lsi implements LsiParts {
  readonly singularValues: Float32Array;
  readonly basis: Float32Array;

  constructor({ singularValues, basis }: LsiParts) {
    if (basis.length > 0 || singularValues.length > 0) {
      checkCount('The number of basis values per dimension', basis.length / singularValues.length, 1);
    }
    if (!singularValues.every((value) => value > 0 && value < Infinity)) {
      throw new RangeError('The singular values must be positive numbers.');
    }
    checkFinite('The basis', basis);
    this.singularValues = singularValues;
    this.basis = basis;
  }

  static fit(matrix: SparseMatrix, { dimensions, seed = 1 }: LsiOptions): Lsi {
    checkCount('The number of dimensions', dimensions, 1);
    return new Lsi(compute((workspace) => truncatedSvd(workspace, matrix, dimensions, seed)));
  }

  get dimensions(): number {
    return this.singularValues.length;
  }

  /** The coordinates of each row in the latent space. */
  project(matrix: SparseMatrix, { inverse = false }: ProjectionOptions = {}): DenseMatrix {
    const { dimensions, singularValues } = this;
    const rows = rowCount(matrix);
    const values = compute((workspace) => {
      const basis = workspace.keep(this.basis);
      const source = workspace.putSparse(
        matrix,
        dimensions > 0 ? this.basis.length / dimensions : matrix.columns,
      );
      const result = workspace.reserve(Float32Array, rows * dimensions + FLOAT_PANEL);
      // The last panel spills into the start of the next row, so it goes first and the others overwrite the spill.
      for (let column = roundUp(dimensions, FLOAT_PANEL) - FLOAT_PANEL; column >= 0; column -= FLOAT_PANEL) {
        const offset = column * Float32Array.BYTES_PER_ELEMENT;
        workspace.kernels.multiplySparse(source, basis + offset, result + offset, dimensions);
      }
      return workspace.view(Float32Array, result, rows * dimensions).slice();
    });
    if (inverse) for (let at = 0; at < values.length; at++) values[at] /= singularValues[at % dimensions];
    return { rows, columns: dimensions, values };
  }
}
