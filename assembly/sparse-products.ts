// Products of a sparse matrix with a dense one, in single precision.
import { LINE, Span, Sparse } from './layout';
import { multiplyAdd } from './vector-arithmetic';

const FLOATS_PER_LINE = LINE / sizeof<f32>();

/** 256 KB, which a processor's second-level cache holds. */
const LINES_IN_CACHE = 4096;
/** A matrix with so many entries for each column needs most rows of what it is multiplied by. */
const ENTRIES_FOR_MOST_ROWS = 2;

/** Scales the values so that their squares sum to 1, and returns what they were divided by. */
export function normalizeSparse(matrix: Sparse): f64 {
  const values = matrix.values;
  const end = matrix.offsets[matrix.rows];
  let squares: f64 = 0;
  for (let entry = 0; entry < end; entry++) squares += f64(values[entry]) * values[entry];
  if (squares === 0) return 0;
  const factor = 1 / sqrt(squares);
  for (let entry = 0; entry < end; entry++) values[entry] = f32(factor * values[entry]);
  return sqrt(squares);
}

/** A counting sort by column. The offsets of `result` start as zeros, with room for one more than usual. */
export function transposeSparse(matrix: Sparse, result: Sparse): void {
  const offsets = result.offsets;
  for (let entry = 0, end = matrix.offsets[matrix.rows]; entry < end; entry++) {
    offsets[matrix.indices[entry] + 2] += 1;
  }
  for (let column = 2; column <= matrix.columns; column++) offsets[column] += offsets[column - 1];
  // offsets[c + 1] is now where column c starts. Filling the column moves it to where the column ends.
  for (let row = 0; row < matrix.rows; row++) {
    for (let entry = matrix.offsets[row], end = matrix.offsets[row + 1]; entry < end; entry++) {
      const cursor = matrix.indices[entry] + 1;
      const slot = offsets[cursor];
      offsets[cursor] = slot + 1;
      result.indices[slot] = row;
      result.values[slot] = matrix.values[entry];
    }
  }
}

/** result = matrix × dense, for the first 16 columns of both. The rows of both are `stride` apart. */
export function multiplySparse(matrix: Sparse, dense: Span<f32>, result: Span<f32>, stride: i32): void {
  const offsets = matrix.offsets;
  const indices = matrix.indices;
  const values = matrix.values;
  // Memory delivers lines in order far faster than at random. So if most rows will be needed, one pass in order brings
  // them into the cache. Wasm has no prefetch, but a load must be made even if its value is not used.
  if (matrix.columns > LINES_IN_CACHE && offsets[matrix.rows] > ENTRIES_FOR_MOST_ROWS * matrix.columns) {
    for (let row = 0; row < matrix.columns; row++) load<i32>(dense.address(row * stride));
  }
  for (let row = 0, rows = matrix.rows; row < rows; row++) {
    let sum0 = f32x4.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      const value = v128.load32_splat(values.address(entry));
      const source = dense.address(indices[entry] * stride);
      sum0 = multiplyAdd<f32>(sum0, value, v128.load(source));
      sum1 = multiplyAdd<f32>(sum1, value, v128.load(source, 16));
      sum2 = multiplyAdd<f32>(sum2, value, v128.load(source, 32));
      sum3 = multiplyAdd<f32>(sum3, value, v128.load(source, 48));
    }
    const target = result.address(row * stride);
    v128.store(target, sum0);
    v128.store(target, sum1, 16);
    v128.store(target, sum2, 32);
    v128.store(target, sum3, 48);
  }
}

/** The same for one panel. A constant stride saves a multiplication for each entry. */
export function multiplySparsePanel(matrix: Sparse, panel: Span<f32>, result: Span<f32>): void {
  inline.always(multiplySparse(matrix, panel, result, FLOATS_PER_LINE));
}
