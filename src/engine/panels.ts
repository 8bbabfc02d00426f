import type { Address } from './kernels.js';
import { Vectors } from './vectors.js';
import { LINE_BYTES, roundUp, type Workspace } from './workspace.js';

type Precision = Float32ArrayConstructor | Float64ArrayConstructor;

/** The number of columns in a panel of floats, and so the number that a sparse product handles in one call. */
export const FLOAT_PANEL = LINE_BYTES / Float32Array.BYTES_PER_ELEMENT;

// As in assembly/panel-products.ts.
const TILE_ROWS = 4;
const STRIP_ROWS = 16;

/** A result leaves the engine so many rows at a time, so that the engine never holds it twice. */
const COPIED_ROWS = 256;

/** A `Panels` of assembly/layout.ts, all zeros at first. */
export class Panels {
  readonly address: Address;
  private readonly values: Address;
  private readonly paddedRows: number;
  private readonly paddedColumns: number;

  constructor(
    readonly workspace: Workspace,
    readonly rows: number,
    readonly columns: number,
    private readonly precision: Precision = Float32Array,
  ) {
    const valueBytes = precision.BYTES_PER_ELEMENT;
    const panelColumns = LINE_BYTES / valueBytes;
    this.paddedRows = roundUp(rows, TILE_ROWS);
    this.paddedColumns = roundUp(columns, panelColumns);
    this.values = workspace.filled(precision, this.paddedRows * this.paddedColumns);
    this.address = workspace.putRecord(
      this.paddedRows,
      this.paddedColumns,
      valueBytes,
      panelColumns,
      this.values,
    );
  }

  /** The panel that starts at `column`. */
  at(column: number): Address {
    return this.values + this.precision.BYTES_PER_ELEMENT * column * this.paddedRows;
  }

  /** A square matrix of zeros that this one can be multiplied by. */
  squareMatrix(): Panels {
    return new Panels(this.workspace, this.paddedColumns, this.paddedColumns, this.precision);
  }

  /** Replaces the first `columns` columns with those of this × `right`, and spoils the rest. */
  multiply(right: Panels, { columns = this.columns, triangular = false } = {}): void {
    const strip = this.workspace.reserve(this.precision, STRIP_ROWS * this.paddedColumns);
    this.workspace.kernels.multiplyInPlace(this.address, right.address, columns, triangular, strip);
  }

  /** Sets this matrix of floats to sparse × `right`, for as many columns as this one has. */
  setToProduct(sparse: Address, right: Panels): void {
    for (let column = 0; column < this.columns; column += FLOAT_PANEL) {
      this.workspace.kernels.multiplySparsePanel(sparse, right.at(column), this.at(column));
    }
  }

  /** A copy of the columns. */
  toVectors(): Vectors {
    const vectors = new Vectors(this.workspace, this.columns, this.rows);
    this.workspace.kernels.getColumns(this.address, vectors.address);
    return vectors;
  }

  /** Copies the top left corner, row after row, to an array of the same precision. */
  copyTo(target: Float32Array | Float64Array, rows: number, columns: number): void {
    const { workspace, precision } = this;
    const buffer = workspace.reserve(precision, Math.min(COPIED_ROWS, rows) * this.paddedColumns);
    for (let first = 0; first < rows; first += COPIED_ROWS) {
      const count = Math.min(COPIED_ROWS, rows - first);
      workspace.kernels.getRows(this.address, first, count, columns, buffer);
      target.set(
        workspace.view<Float32Array | Float64Array>(precision, buffer, count * columns),
        first * columns,
      );
    }
  }
}
