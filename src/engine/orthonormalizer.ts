import type { Address } from './kernels.js';
import { Panels } from './panels.js';
import type { Random } from './random.js';
import { Vectors } from './vectors.js';

// A column's independence is the share of its squared length that is at right angles to the columns before it.
// A matrix's is that of its least independent column: 1 if they are orthogonal, 0 if one repeats another.

/** A single-precision Gram matrix cannot resolve columns that are less independent than this. */
const LEAST_INDEPENDENCE = 1e-4;
/** Columns at least this independent come out of one pass orthonormal. */
const AMPLE_INDEPENDENCE = 0.05;
/** Columns this independent can go through one more product before they are made orthonormal. */
const SAFE_INDEPENDENCE = 0.25;
const MAX_PASSES = 6;
/** A ridge that is too low is raised by this factor. */
const RIDGE_GROWTH = 10;

/** A sketch has so many rows for each column, and each row of the matrix goes into so many of them. */
const SKETCH_ROWS_PER_COLUMN = 8;
const SKETCH_COPIES = 4;

/** A short stand-in for a tall matrix: signed sums of its rows, whose columns have about the same lengths and angles. */
class Sketch {
  private readonly signs: Address;
  private readonly short: Panels;

  constructor(
    private readonly tall: Panels,
    random: Random,
  ) {
    const rows = SKETCH_ROWS_PER_COLUMN * tall.columns;
    const offsets = new Uint32Array(rows + 1);
    const indices = new Uint32Array(SKETCH_COPIES * tall.rows);
    const values = new Float32Array(indices.length);
    for (let entry = 0; entry < indices.length; entry++) {
      // Each stretch of `tall.rows` entries is a shuffle of all rows.
      const first = entry - (entry % tall.rows);
      const other = first + random.below(entry - first + 1);
      indices[entry] = indices[other];
      indices[other] = entry - first;
      values[entry] = (random.next() < 0.5 ? -1 : 1) / Math.sqrt(SKETCH_COPIES);
    }
    for (let row = 1; row <= rows; row++) offsets[row] = Math.round((row * indices.length) / rows);
    this.signs = tall.workspace.putSparse({ columns: tall.rows, offsets, indices, values });
    this.short = new Panels(tall.workspace, rows, tall.columns);
  }

  /** The sketch of the matrix as it is now. */
  take(): Panels {
    this.short.setToProduct(this.signs, this.tall);
    return this.short;
  }
}

interface Allowances {
  /** The columns need only stay well apart, so R may come from a sketch. */
  rough: boolean;
  /** Columns that are safely independent may be left as they are. */
  mayWait: boolean;
}

/** Makes the columns of a tall matrix Y orthonormal by Cholesky QR: it finds R with Rᵀ R = Yᵀ Y, and takes Y R⁻¹. */
export class Orthonormalizer {
  private readonly sketch: Sketch | undefined;
  /** Holds the upper triangle of Yᵀ Y, and later R⁻¹. */
  private readonly small: Panels;
  private readonly gram: Vectors;
  private readonly triangle: Vectors;

  constructor(
    private readonly tall: Panels,
    random: Random,
  ) {
    const { workspace, rows, columns } = tall;
    const sketchPays = rows > SKETCH_COPIES * SKETCH_ROWS_PER_COLUMN * columns;
    this.sketch = sketchPays ? new Sketch(tall, random) : undefined;
    this.small = tall.squareMatrix();
    this.gram = new Vectors(workspace, columns, columns);
    this.triangle = new Vectors(workspace, columns, columns);
  }

  /** Returns the length that each column had at right angles to those before it, and whether they were left as they are. */
  run({ rough, mayWait }: Allowances): { lengths: Float64Array; waited: boolean } {
    let independence = this.findTriangle(rough);
    let lengths = this.triangle.diagonal();
    if (mayWait && independence >= SAFE_INDEPENDENCE) return { lengths, waited: true };

    this.divideByTriangle();
    // Columns that were hardly independent need more passes, and each refines the lengths.
    const enough = rough ? LEAST_INDEPENDENCE : AMPLE_INDEPENDENCE;
    for (let pass = 1; pass < MAX_PASSES && independence < enough; pass++) {
      independence = this.findTriangle(rough);
      const latest = this.triangle.diagonal();
      lengths = lengths.map((length, column) => length * latest[column]);
      this.divideByTriangle();
    }
    return { lengths, waited: false };
  }

  /** Finds R, and returns the columns' independence. */
  private findTriangle(rough: boolean): number {
    const { tall, small, gram, triangle, sketch } = this;
    const { kernels } = tall.workspace;
    const measured = rough && sketch ? sketch.take() : tall;
    kernels.multiplyTransposed(measured.address, measured.address, 0, small.address);
    kernels.expandSymmetric(small.address, gram.address);
    const factorWith = (ridge: number): number =>
      kernels.factorCholesky(gram.address, ridge, 0, triangle.address);
    const independence = factorWith(0);
    if (independence < LEAST_INDEPENDENCE) {
      // A ridge makes R exist, and gives an independence of about its own size unless rounding has eaten it.
      // The columns then come out more independent, for the next pass to finish.
      let ridge = LEAST_INDEPENDENCE;
      while (factorWith(ridge) < ridge / 2 && ridge < 1) ridge *= RIDGE_GROWTH;
    }
    return independence;
  }

  private divideByTriangle(): void {
    const { tall, small, gram, triangle } = this;
    // The Gram matrix is no longer needed, so it lends its room.
    tall.workspace.kernels.invertCholesky(triangle.address, gram.address, small.address);
    tall.multiply(small, { triangular: true });
  }
}
