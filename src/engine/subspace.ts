import type { Address } from './kernels.js';
import { PANEL, Panels } from './panels.js';
import { Random } from './random.js';
import { Vectors } from './vectors.js';
import type { Workspace } from './workspace.js';

/** Writes S × `panel` to `result`, for a symmetric S whose eigenvalues are not negative and sum to 1. */
export type Operator = (panel: Address, result: Address) => void;

const ITERATIONS = 4;
/** Keeps the columns independent even where the rank of S is below their number. */
const LEAST_SHIFT = 1e-7;
/** A single-precision Gram matrix cannot resolve columns that are less independent than this. */
const LEAST_INDEPENDENCE = 1e-4;
/** Columns at least this independent come out of one pass orthonormal. */
const AMPLE_INDEPENDENCE = 0.05;
const MAX_PASSES = 6;
/** A sketch has so many rows for each column, and each row of the matrix goes into so many of them. */
const SKETCH_ROWS_PER_COLUMN = 8;
const SKETCH_COPIES = 4;

/** A short stand-in for tall matrices: signed sums of their rows, whose columns have about the same lengths and angles. */
class Sketch {
  private readonly signs: Address;
  private readonly short: Panels;

  constructor(
    private readonly workspace: Workspace,
    size: number,
    width: number,
    random: Random,
  ) {
    const rows = SKETCH_ROWS_PER_COLUMN * width;
    const offsets = new Uint32Array(rows + 1);
    const indices = new Uint32Array(SKETCH_COPIES * size);
    const values = new Float32Array(indices.length);
    for (let entry = 0; entry < indices.length; entry++) {
      // Each stretch of `size` entries is a shuffle of all rows.
      const first = entry - (entry % size);
      const other = first + random.below(entry - first + 1);
      indices[entry] = indices[other];
      indices[other] = entry - first;
      values[entry] = (random.next() < 0.5 ? -1 : 1) / Math.sqrt(SKETCH_COPIES);
    }
    for (let row = 1; row <= rows; row++) offsets[row] = Math.round((row * indices.length) / rows);
    this.signs = workspace.putSparse({ columns: size, offsets, indices, values });
    this.short = new Panels(workspace, rows, width);
  }

  /** Valid until the next call. */
  of(tall: Panels): Panels {
    for (let column = 0; column < tall.columns; column += PANEL)
      this.workspace.kernels.multiplySparse(this.signs, tall.at(column), PANEL, this.short.at(column), PANEL);
    return this.short;
  }
}

/** Makes the columns of tall matrices orthonormal by Cholesky QR, which is all matrix products. */
class Orthonormalizer {
  private readonly square: Panels;
  private readonly lower: Vectors;
  private readonly inverse: Vectors;
  private readonly lengths: Vectors;
  private readonly strip: Address;

  constructor(
    private readonly workspace: Workspace,
    width: number,
  ) {
    this.square = new Panels(workspace, width, width);
    this.lower = new Vectors(workspace, width, width);
    this.inverse = new Vectors(workspace, width, width);
    this.lengths = new Vectors(workspace, 1, width);
    this.strip = workspace.reserve(Float32Array, width * PANEL);
  }

  /**
   * Returns the least length that a column had at right angles to those before it. With a sketch, the columns come
   * out only roughly orthonormal, for half the work.
   */
  run(tall: Panels, sketch?: Sketch): number {
    const { square, lower, inverse, lengths, strip } = this;
    const { kernels } = this.workspace;
    const factor = (ridge: number): number =>
      kernels.factorCholesky(square.address, ridge, lower.address, lengths.values);
    let diagonal = new Float64Array(tall.columns).fill(1);
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const measured = sketch?.of(tall) ?? tall;
      kernels.multiplySymmetric(measured.address, measured.address, square.address);
      const independence = factor(0);
      if (independence < LEAST_INDEPENDENCE) {
        // A ridge makes the factor exist. Its columns come out more independent, for the next pass to finish.
        let ridge = LEAST_INDEPENDENCE;
        while (factor(ridge) < ridge / 2 && ridge < 1) ridge *= 10;
      }
      kernels.invertCholesky(lower.address, lengths.values, inverse.address, square.address);
      kernels.multiplyInPlace(tall.address, square.address, tall.columns, true, strip);
      const latest = lengths.view(0);
      diagonal = diagonal.map((length, column) => length * latest[column]);
      if (independence >= (sketch ? LEAST_INDEPENDENCE : AMPLE_INDEPENDENCE)) break;
    }
    return Math.min(...diagonal);
  }
}

/**
 * Returns orthonormal columns Q that nearly span the leading eigenvectors of S, and S Q. A random start is multiplied
 * by S - shift·I again and again. The shift, half the smallest eigenvalue in reach, centres the unwanted eigenvalues
 * on zero so that they fade sooner.
 */
export function dominantSubspace(
  workspace: Workspace,
  apply: Operator,
  size: number,
  width: number,
  seed: number,
): { basis: Panels; image: Panels } {
  const { kernels } = workspace;
  let basis = new Panels(workspace, size, width);
  let image = new Panels(workspace, size, width);
  const multiply = (shift: number): void => {
    for (let column = 0; column < width; column += PANEL) {
      apply(basis.at(column), image.at(column));
      kernels.subtractMultiple(image.at(column), basis.at(column), shift, size * PANEL);
    }
  };

  if (size <= width) {
    // The whole space fits, so the identity is an exact basis.
    for (let index = 0; index < size; index++) {
      const lane = index % PANEL;
      workspace.view(Float32Array, basis.at(index - lane), size * PANEL)[index * PANEL + lane] = 1;
    }
  } else {
    const random = new Random(seed);
    for (let column = 0; column < width; column += PANEL) {
      kernels.fillRandom(basis.at(column), size * PANEL, random.below(2 ** 32), Math.sqrt(3 / size));
    }
    const orthonormalizer = new Orthonormalizer(workspace, width);
    const isTall = size > SKETCH_COPIES * SKETCH_ROWS_PER_COLUMN * width;
    const sketch = isTall ? new Sketch(workspace, size, width, random) : undefined;
    for (let iteration = 1, shift = LEAST_SHIFT; iteration <= ITERATIONS; iteration++) {
      multiply(shift);
      [basis, image] = [image, basis];
      // Between steps, the columns need only stay apart.
      const leastLength = orthonormalizer.run(basis, iteration < ITERATIONS ? sketch : undefined);
      shift = Math.max(shift, (shift + leastLength) / 2);
    }
  }
  multiply(0);
  return { basis, image };
}
