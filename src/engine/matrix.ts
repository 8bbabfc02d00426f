import { checkCount, checkSize } from './checks.js';

/**
 * Compressed sparse rows; rows are documents. Row `r` has the entries from `offsets[r]` up to `offsets[r + 1]`,
 * in any order, with each column at most once.
 */
export interface SparseMatrix {
  readonly columns: number;
  readonly offsets: Uint32Array;
  readonly indices: Uint32Array;
  readonly values: Float32Array;
}

export type NumberArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** Row after row: the value in row `r` and column `c` is `values[r * columns + c]`. */
export interface DenseMatrix<Values extends Float32Array | Float64Array = Float32Array> {
  readonly rows: number;
  readonly columns: number;
  readonly values: Values;
}

const MAX_COLUMNS = 2 ** 26;

export function rowCount(matrix: SparseMatrix): number {
  return matrix.offsets.length - 1;
}

export function checkShape({ rows, columns, values }: DenseMatrix<Float32Array | Float64Array>): void {
  checkCount('The number of rows', rows);
  checkCount('The number of columns', columns);
  checkSize(`The number of values in a ${rows}×${columns} matrix`, values.length, rows * columns);
}

/** A copy of `array` with room for at least `length` values, and some to spare. */
export function enlarged<T extends NumberArray>(array: T, length: number): T {
  const larger = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  larger.set(array);
  return larger;
}

/**
 * Builds a sparse matrix row by row. `build` empties the builder and keeps its buffers for the next matrix.
 *
 * @example
 * for (const word of words) builder.add(columnOf(word));
 * builder.endRow();
 * const counts = builder.build(vocabulary.size);
 */
export class SparseBuilder {
  private offsets = [0];
  private indices = new Uint32Array(256);
  private values = new Float32Array(256);
  /** Where each column was last written. Never cleared: `add` checks a slot against `indices`. */
  private slots = new Uint32Array(256);
  private rowStart = 0;
  private length = 0;

  /** Adds to a column of the current row. */
  add(column: number, value = 1): void {
    if (column >>> 0 !== column || column >= MAX_COLUMNS) {
      throw new RangeError(`A column must be a whole number from 0 to ${MAX_COLUMNS - 1}, not ${column}.`);
    }
    if (column >= this.slots.length) this.slots = enlarged(this.slots, column + 1);
    const slot = this.slots[column];
    if (slot >= this.rowStart && slot < this.length && this.indices[slot] === column) {
      this.values[slot] += value;
      return;
    }
    if (this.length === this.indices.length) {
      this.indices = enlarged(this.indices, this.length + 1);
      this.values = enlarged(this.values, this.length + 1);
    }
    this.slots[column] = this.length;
    this.indices[this.length] = column;
    this.values[this.length++] = value;
  }

  endRow(): void {
    this.offsets.push(this.length);
    this.rowStart = this.length;
  }

  build(columns: number): SparseMatrix {
    if (this.length > this.rowStart) throw new Error('The last row was not ended.');
    const matrix = {
      columns,
      offsets: new Uint32Array(this.offsets),
      indices: this.indices.slice(0, this.length),
      values: this.values.slice(0, this.length),
    };
    this.offsets = [0];
    this.rowStart = this.length = 0;
    return matrix;
  }
}
