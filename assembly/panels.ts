// Moves values into and out of `Panels`.
import { copyLine, LINE, Panels, Span, Vectors } from './layout';
import { multiplyAdd } from './vector-arithmetic';

// The constants of SplitMix32, as in src/engine/random.ts.
const RANDOM_STEP = 0x9e3779b9;
const FIRST_MIXER = 0x21f0aaad;
const SECOND_MIXER = 0x735a2d97;

/** The largest magnitude, or NaN if any value is. */
export function largestMagnitude(values: Span<f64>, length: i32): f64 {
  let largest: f64 = 0;
  for (let at = 0; at < length; at++) {
    const magnitude = abs(values[at]);
    if (magnitude > largest || isNaN(magnitude)) largest = magnitude;
  }
  return largest;
}

/** Fills panels of doubles from a dense matrix that is rows × columns, or `transposed`, divided by `divisor`. */
export function fillPanels(
  matrix: Span<f64>,
  rows: i32,
  columns: i32,
  transposed: bool,
  divisor: f64,
  panels: Panels,
): void {
  const down = transposed ? 1 : columns;
  const across = transposed ? rows : 1;
  for (let first = 0; first < columns; first += panels.panelColumns) {
    const count = min(panels.panelColumns, columns - first);
    const top = panels.at(0, first);
    for (let row = 0; row < rows; row++) {
      const source = matrix.from(row * down + first * across);
      const line = changetype<Span<f64>>(top + row * LINE);
      for (let at = 0; at < count; at++) line[at] = source[at * across] / divisor;
    }
  }
}

/** Copies `rows` rows from `firstRow` on to a dense matrix, `columns` wide. `matrix` has room for the padding too. */
export function getRows(panels: Panels, firstRow: i32, rows: i32, columns: i32, matrix: usize): void {
  const rowBytes = columns * panels.valueBytes;
  const panelBytes = panels.rows * LINE;
  for (let row = 0; row < rows; row++) {
    let source = panels.at(firstRow + row, 0);
    // A row's last line spills into the next row, which then overwrites it.
    for (let at = 0; at < rowBytes; at += LINE, source += panelBytes)
      copyLine(source, matrix + row * rowBytes + at);
  }
}

/** Sets a column to a multiple of a vector. */
export function setColumn(panels: Panels, column: i32, vector: Span<f64>, factor: f64): void {
  const top = panels.at(0, column);
  for (let row = 0; row < panels.rows; row++) panels.write(top + row * LINE, vector[row] * factor);
}

/** Copies the first columns of `panels` to `vectors`. */
export function getColumns(panels: Panels, vectors: Vectors): void {
  for (let column = 0; column < vectors.count; column++) {
    const top = panels.at(0, column);
    const vector = vectors.at(column);
    for (let row = 0; row < panels.rows; row++) vector[row] = panels.read(top + row * LINE);
  }
}

/** Expands the upper triangle that `multiplyTransposed` leaves into a full matrix, and returns the sum of its squares. */
export function expandSymmetric(upper: Panels, result: Vectors): f64 {
  let squares: f64 = 0;
  for (let column = 0; column < result.count; column++) {
    const top = upper.at(0, column);
    for (let row = 0; row <= column; row++) {
      const value = upper.read(top + row * LINE);
      result.at(row)[column] = value;
      result.at(column)[row] = value;
      squares += (row === column ? 1 : 2) * value * value;
    }
  }
  return squares;
}

/** values = image − shift × values */
export function applyShift(values: Span<f32>, image: Span<f32>, shift: f32, length: i32): void {
  const factors = f32x4.splat(-shift);
  for (let at = 0; at < length; at += 4) {
    values.setLanes(at, multiplyAdd<f32>(image.lanes(at), factors, values.lanes(at)));
  }
}

/** Fills `length` values, a multiple of 4, evenly between -`limit` and `limit`. Each lane mixes its own counter. */
export function fillRandom(values: Span<f32>, length: i32, seed: i32, limit: f32): void {
  const step = i32x4.splat(RANDOM_STEP);
  let state = i32x4.add(i32x4.splat(seed), i32x4.mul(step, i32x4(0, 1, 2, 3)));
  for (let at = 0; at < length; at += 4) {
    let bits = i32x4.mul(v128.xor(state, i32x4.shr_u(state, 16)), i32x4.splat(FIRST_MIXER));
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(SECOND_MIXER));
    values.setLanes(at, f32x4.mul(f32x4.convert_i32x4_s(bits), f32x4.splat(limit / f32(i32.MAX_VALUE))));
    state = i32x4.add(state, i32x4.mul(step, i32x4.splat(4)));
  }
}
