// Products of tall matrices, in either precision. All of them are sums of small tiles.
import { LINE, Panels, Span, Vectors } from './layout';

/** A tile is 4 rows of half a line: 8 floats or 4 doubles. */
const TILE_ROWS = 4;
/** So many rows of two panels take 16 KB, and stay in the nearest cache while their tiles are summed. */
const ROWS_IN_CACHE = 128;
/** The rows that `multiplyInPlace` sets aside at a time. */
const STRIP_ROWS = 16;

function multiplyAdd<T>(sum: v128, a: v128, b: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(a, b));
}

function addToRow<T>(row: usize, low: v128, high: v128): void {
  v128.store(row, v128.add<T>(v128.load(row), low));
  v128.store(row, v128.add<T>(v128.load(row, 16), high), 16);
}

/**
 * tile += left × right, where `left` is 4 × depth and `right` is depth × half a line. The rows of `tile` and `right` are
 * a line apart. Those of `left` are `down` bytes apart and its columns `across`, so it can be read transposed.
 * The eight sums and their operands just fit in sixteen registers.
 */
function addTileOf<T>(tile: usize, left: usize, down: usize, across: usize, right: usize, depth: i32): void {
  let low0 = i32x4.splat(0);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = low0;
  let high1 = low0;
  let high2 = low0;
  let high3 = low0;
  const end = right + depth * LINE;
  do {
    const low = v128.load(right);
    const high = v128.load(right, 16);
    let factor = v128.load_splat<T>(left);
    low0 = multiplyAdd<T>(low0, factor, low);
    high0 = multiplyAdd<T>(high0, factor, high);
    factor = v128.load_splat<T>(left + down);
    low1 = multiplyAdd<T>(low1, factor, low);
    high1 = multiplyAdd<T>(high1, factor, high);
    factor = v128.load_splat<T>(left + 2 * down);
    low2 = multiplyAdd<T>(low2, factor, low);
    high2 = multiplyAdd<T>(high2, factor, high);
    factor = v128.load_splat<T>(left + 3 * down);
    low3 = multiplyAdd<T>(low3, factor, low);
    high3 = multiplyAdd<T>(high3, factor, high);
    left += across;
    right += LINE;
  } while (right < end);
  addToRow<T>(tile, low0, high0);
  addToRow<T>(tile + LINE, low1, high1);
  addToRow<T>(tile + 2 * LINE, low2, high2);
  addToRow<T>(tile + 3 * LINE, low3, high3);
}

// Exporting these two keeps them from being inlined, so that V8 can switch to their optimised code during a product.

export function addFloatTile(
  tile: usize,
  left: usize,
  down: usize,
  across: usize,
  right: usize,
  depth: i32,
): void {
  addTileOf<f32>(tile, left, down, across, right, depth);
}

export function addDoubleTile(
  tile: usize,
  left: usize,
  down: usize,
  across: usize,
  right: usize,
  depth: i32,
): void {
  addTileOf<f64>(tile, left, down, across, right, depth);
}

/**
 * Writes the upper triangle of leftᵀ × R, which must be symmetric, to `result`. `right` holds the columns of R from
 * `firstColumn` on, and only those are written, so R need never exist whole.
 */
export function multiplyTransposed(left: Panels, right: Panels, firstColumn: i32, result: Panels): void {
  const tileColumns = left.width / 2;
  const columns = min(right.columns, result.columns - firstColumn);
  memory.fill(result.at(0, firstColumn), 0, result.rows * columns * result.valueBytes);
  for (let first = 0; first < left.rows; first += ROWS_IN_CACHE) {
    const depth = min(ROWS_IN_CACHE, left.rows - first);
    for (let column = 0; column < columns; column += tileColumns) {
      const factors = right.at(first, column);
      for (let row = 0; row < firstColumn + column + tileColumns; row += TILE_ROWS) {
        const tile = result.at(row, firstColumn + column);
        if (left.double) addDoubleTile(tile, left.at(first, row), sizeof<f64>(), LINE, factors, depth);
        else addFloatTile(tile, left.at(first, row), sizeof<f32>(), LINE, factors, depth);
      }
    }
  }
}

/** Moves a line, and leaves zeros behind. */
function moveLine(source: usize, target: usize): void {
  const zeros = i32x4.splat(0);
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
  v128.store(target, v128.load(source, 32), 32);
  v128.store(target, v128.load(source, 48), 48);
  v128.store(source, zeros);
  v128.store(source, zeros, 16);
  v128.store(source, zeros, 32);
  v128.store(source, zeros, 48);
}

/**
 * Replaces the first `columns` columns of `tall` with those of tall × factor, and the rest with zeros or rubbish.
 * A `triangular` factor has only zeros below its diagonal. `strip` has room for `STRIP_ROWS` whole rows.
 */
export function multiplyInPlace(
  tall: Panels,
  factor: Panels,
  columns: i32,
  triangular: bool,
  strip: usize,
): void {
  const tileColumns = tall.width / 2;
  const valueBytes = tall.valueBytes;
  const rowBytes = tall.columns * valueBytes;
  for (let first = 0; first < tall.rows; first += STRIP_ROWS) {
    const rows = min(STRIP_ROWS, tall.rows - first);
    for (let column = 0; column < tall.columns; column += tall.width) {
      const block = tall.at(first, column);
      for (let row = 0; row < rows; row++) {
        moveLine(block + row * LINE, strip + row * rowBytes + column * valueBytes);
      }
    }
    for (let column = 0; column < columns; column += tileColumns) {
      const depth = triangular ? column + tileColumns : tall.columns;
      const tiles = tall.at(first, column);
      const factors = factor.at(0, column);
      for (let row = 0; row < rows; row += TILE_ROWS) {
        const tile = tiles + row * LINE;
        if (tall.double) addDoubleTile(tile, strip + row * rowBytes, rowBytes, valueBytes, factors, depth);
        else addFloatTile(tile, strip + row * rowBytes, rowBytes, valueBytes, factors, depth);
      }
    }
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
export function takeShifted(values: Span<f32>, image: Span<f32>, shift: f32, length: i32): void {
  const factors = f32x4.splat(-shift);
  for (let at = 0; at < length; at += 4) {
    values.setLanes(at, multiplyAdd<f32>(image.lanes(at), factors, values.lanes(at)));
  }
}

/**
 * Fills `length` values, a multiple of 4, evenly between -`limit` and `limit`. Each lane mixes a counter as `Random` of
 * src/engine/random.ts does (SplitMix32), and the constants are that generator's.
 */
export function fillRandom(values: Span<f32>, length: i32, seed: i32, limit: f32): void {
  const step = i32x4.splat(0x9e3779b9);
  let state = i32x4.add(i32x4.splat(seed), i32x4.mul(step, i32x4(0, 1, 2, 3)));
  for (let at = 0; at < length; at += 4) {
    let bits = i32x4.mul(v128.xor(state, i32x4.shr_u(state, 16)), i32x4.splat(0x21f0aaad));
    bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x735a2d97));
    values.setLanes(at, f32x4.mul(f32x4.convert_i32x4_s(bits), f32x4.splat(limit / f32(i32.MAX_VALUE))));
    state = i32x4.add(state, i32x4.shl(step, 2));
  }
}
