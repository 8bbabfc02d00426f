import type { Address } from './kernels.js';
import { Vectors } from './vectors.js';
import { LINE_BYTES, roundUp, type Workspace } from './workspace.js';

type Precision = Float32ArrayConstructor | Float64ArrayConstructor;

/** The number of columns in a panel of floats, and so the number that `multiplySparse` handles in one call. */
export const PANEL = LINE_BYTES / Float32Array.BYTES_PER_ELEMENT;

/** As in assembly/panels.ts. */
const TILE_ROWS = 4;
const STRIP_ROWS = 16;

/** A `Panels` of assembly/layout.ts, all zeros at first. */
export class Panels {
  readonly address: Address;
  private readonly values: Address;
  /** The number of columns in a panel. */
  private readonly width: number;
  private readonly paddedRows: number;
  private readonly paddedColumns: number;

  constructor(
    readonly workspace: Workspace,
    readonly rows: number,
    readonly columns: number,
    private readonly precision: Precision = Float32Array,
  ) {
    const valueBytes = precision.BYTES_PER_ELEMENT;
    this.width = LINE_BYTES / valueBytes;
    this.paddedRows = roundUp(rows, TILE_ROWS);
    this.paddedColumns = roundUp(columns, this.width);
    this.values = workspace.filled(precision, this.paddedRows * this.paddedColumns);
    this.address = workspace.putRecord(
      this.paddedRows,
      this.paddedColumns,
      valueBytes,
      this.width,
      this.values,
    );
  }

  /** The panel that starts at `column`. */
  at(column: number): Address {
    return this.values + this.precision.BYTES_PER_ELEMENT * column * this.paddedRows;
  }

  /** A square matrix of zeros that this one can be multiplied by. */
  square(): Panels {
    return new Panels(this.workspace, this.paddedColumns, this.paddedColumns, this.precision);
  }

  /** Replaces the first `columns` columns with those of this × `factor`, and spoils the rest. */
  multiply(factor: Panels, { columns = this.columns, triangular = false } = {}): void {
    const strip = this.workspace.reserve(this.precision, STRIP_ROWS * this.paddedColumns);
    this.workspace.kernels.multiplyInPlace(this.address, factor.address, columns, triangular, strip);
  }

  /** A copy of the columns. */
  toVectors(): Vectors {
    const vectors = new Vectors(this.workspace, this.columns, this.rows);
    this.workspace.kernels.getColumns(this.address, vectors.address);
    return vectors;
  }

  /** Copies the top left corner to a dense matrix whose rows are `stride` apart. */
  copyTo(target: Float32Array | Float64Array, rows: number, columns: number, stride = columns): void {
    const { width, paddedRows } = this;
    const values = this.workspace.view<Float32Array | Float64Array>(
      this.precision,
      this.values,
      paddedRows * this.paddedColumns,
    );
    for (let row = 0; row < rows; row++) {
      for (let first = 0; first < columns; first += width) {
        const from = first * paddedRows + row * width;
        const to = row * stride + first;
        for (let at = 0, end = Math.min(width, columns - first); at < end; at++)
          target[to + at] = values[from + at];
      }
    }
  }
}
