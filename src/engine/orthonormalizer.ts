import type { Address } from './kernels.js';
import { PANEL, Panels } from './panels.js';
import type { Random } from './random.js';
import { Vectors } from './vectors.js';
import type { Workspace } from './workspace.js';

// A column's independence is the share of its squared length that is at right angles to the columns before it.
// A matrix's is that of its least independent column: 1 if they are orthogonal, 0 if one repeats another.

/** A single-precision Gram matrix cannot resolve columns that are less independent than this. */
const LEAST_INDEPENDENCE = 1e-4;
/** Columns at least this independent come out of one pass orthonormal. */
const AMPLE_INDEPENDENCE = 0.01;
const MAX_PASSES = 6;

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
    const { tall, signs, short } = this;
    for (let column = 0; column < tall.columns; column += PANEL) {
      tall.workspace.kernels.multiplySparse(signs, tall.at(column), PANEL, short.at(column), PANEL);
    }
    return short;
  }
}

/** Makes the columns of a tall matrix Y orthonormal by Cholesky QR: it finds R with Rᵀ R = Yᵀ Y, and takes Y R⁻¹. */
export class Orthonormalizer {
  /** Each column's length at right angles to those before it, as it was at the last `measure`. */
  lengths = new Float64Array(0);
  /** As it was at the last `measure`. */
  independence = 0;
  private readonly workspace: Workspace;
  private readonly sketch: Sketch | undefined;
  private readonly square: Panels;
  private readonly gram: Vectors;
  private readonly factor: Vectors;
  private rough = false;

  constructor(
    private readonly tall: Panels,
    random: Random,
  ) {
    const { workspace, rows, columns } = tall;
    this.workspace = workspace;
    const sketchPays = rows > SKETCH_COPIES * SKETCH_ROWS_PER_COLUMN * columns;
    this.sketch = sketchPays ? new Sketch(tall, random) : undefined;
    this.square = tall.square();
    this.gram = new Vectors(workspace, columns, columns);
    this.factor = new Vectors(workspace, columns, columns);
  }

  /** Finds R. A `rough` one may come from a sketch, and only keeps the columns well apart. */
  measure({ rough }: { rough: boolean }): void {
    this.rough = rough;
    this.independence = this.findFactor();
    this.lengths = this.factor.diagonal();
  }

  /** Applies the R that `measure` found. Columns that were hardly independent need more passes, which refine `lengths`. */
  apply(): void {
    const enough = this.rough ? LEAST_INDEPENDENCE : AMPLE_INDEPENDENCE;
    this.divideByFactor();
    for (let pass = 1, { independence } = this; pass < MAX_PASSES && independence < enough; pass++) {
      independence = this.findFactor();
      const latest = this.factor.diagonal();
      this.lengths = this.lengths.map((length, column) => length * latest[column]);
      this.divideByFactor();
    }
  }

  /** Returns the columns' independence. */
  private findFactor(): number {
    const { square, gram, factor, sketch } = this;
    const { kernels } = this.workspace;
    const measured = this.rough && sketch ? sketch.take() : this.tall;
    kernels.multiplyTransposed(measured.address, measured.address, 0, square.address);
    kernels.expandSymmetric(square.address, gram.address);
    const factorWith = (ridge: number): number =>
      kernels.factorCholesky(gram.address, ridge, 0, factor.address);
    const independence = factorWith(0);
    if (independence < LEAST_INDEPENDENCE) {
      // A ridge makes the factor exist. Its columns come out more independent, for the next pass to finish.
      let ridge = LEAST_INDEPENDENCE;
      while (factorWith(ridge) < ridge / 2 && ridge < 1) ridge *= 10;
    }
    return independence;
  }

  private divideByFactor(): void {
    // The Gram matrix is no longer needed, so it lends its room.
    this.workspace.kernels.invertCholesky(this.factor.address, this.gram.address, this.square.address);
    this.tall.multiply(this.square, { triangular: true });
  }
}
