// Single-precision products of tall matrices, where LSI spends most of its time.
import { PANEL, Panels, Span } from './layout';

function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function addTo(address: usize, lanes: v128): void {
  v128.store(address, f32x4.add(v128.load(address), lanes));
}

/**
 * tile += leftᵀ × right, where `left` is depth × 4, `right` is depth × 8, and all rows are a panel's width apart.
 * The eight sums and their operands just fit in sixteen registers. Exporting it keeps it from being inlined,
 * so that V8 can switch to its optimised code in the middle of a long product.
 */
export function addTile(tile: Span<f32>, left: Span<f32>, right: Span<f32>, depth: i32): void {
  let low0 = f32x4.splat(0);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = low0;
  let high1 = low0;
  let high2 = low0;
  let high3 = low0;
  for (
    let a = left.address(0), b = right.address(0), end = left.address(depth * PANEL);
    a < end;
    a += 64, b += 64
  ) {
    const low = v128.load(b);
    const high = v128.load(b, 16);
    let factor = v128.load32_splat(a);
    low0 = multiplyAdd(low0, factor, low);
    high0 = multiplyAdd(high0, factor, high);
    factor = v128.load32_splat(a, 4);
    low1 = multiplyAdd(low1, factor, low);
    high1 = multiplyAdd(high1, factor, high);
    factor = v128.load32_splat(a, 8);
    low2 = multiplyAdd(low2, factor, low);
    high2 = multiplyAdd(high2, factor, high);
    factor = v128.load32_splat(a, 12);
    low3 = multiplyAdd(low3, factor, low);
    high3 = multiplyAdd(high3, factor, high);
  }
  addTo(tile.address(0), low0);
  addTo(tile.address(4), high0);
  addTo(tile.address(PANEL), low1);
  addTo(tile.address(PANEL + 4), high1);
  addTo(tile.address(2 * PANEL), low2);
  addTo(tile.address(2 * PANEL + 4), high2);
  addTo(tile.address(3 * PANEL), low3);
  addTo(tile.address(3 * PANEL + 4), high3);
}

/** The upper triangle of leftᵀ × right, for products known to be symmetric. */
export function multiplySymmetric(left: Panels, right: Panels, result: Panels): void {
  const rowsInCache = 128;
  result.values.clear(result.rows * result.columns);
  for (let first = 0; first < left.rows; first += rowsInCache) {
    const depth = min(rowsInCache, left.rows - first);
    for (let column = 0; column < right.columns; column += 8) {
      for (let row = 0; row < column + 8; row += 4) {
        addTile(result.at(row, column), left.at(first, row), right.at(first, column), depth);
      }
    }
  }
}

/** Copies 4 × 4 values with rows and columns swapped. Rows are a panel's width apart. */
function transposeFour(source: Span<f32>, target: Span<f32>): void {
  const upperLeft = v128.shuffle<f32>(source.lanes(0), source.lanes(PANEL), 0, 4, 1, 5);
  const upperRight = v128.shuffle<f32>(source.lanes(0), source.lanes(PANEL), 2, 6, 3, 7);
  const lowerLeft = v128.shuffle<f32>(source.lanes(2 * PANEL), source.lanes(3 * PANEL), 0, 4, 1, 5);
  const lowerRight = v128.shuffle<f32>(source.lanes(2 * PANEL), source.lanes(3 * PANEL), 2, 6, 3, 7);
  target.setLanes(0, v128.shuffle<f64>(upperLeft, lowerLeft, 0, 2));
  target.setLanes(PANEL, v128.shuffle<f64>(upperLeft, lowerLeft, 1, 3));
  target.setLanes(2 * PANEL, v128.shuffle<f64>(upperRight, lowerRight, 0, 2));
  target.setLanes(3 * PANEL, v128.shuffle<f64>(upperRight, lowerRight, 1, 3));
}

/**
 * Replaces the first `columns` columns of `tall` with those of tall × factor, 16 rows at a time.
 * `strip` has room for those rows, transposed.
 */
export function multiplyInPlace(
  tall: Panels,
  factor: Panels,
  columns: i32,
  triangular: bool,
  strip: Span<f32>,
): void {
  for (let first = 0; first < tall.rows; first += PANEL) {
    const rows = min(PANEL, tall.rows - first);
    for (let column = 0; column < tall.columns; column += PANEL) {
      const block = tall.at(first, column);
      const transposed = strip.from(column * PANEL);
      for (let row = 0; row < rows; row += 4) {
        for (let at = 0; at < PANEL; at += 4)
          transposeFour(block.from(row * PANEL + at), transposed.from(at * PANEL + row));
      }
      block.clear(rows * PANEL);
    }
    for (let column = 0; column < columns; column += 8) {
      const depth = triangular ? column + 8 : tall.columns;
      for (let row = 0; row < rows; row += 4) {
        addTile(tall.at(first + row, column), strip.from(row), factor.at(0, column), depth);
      }
    }
  }
}

/** target -= factor × source */
export function subtractMultiple(target: Span<f32>, source: Span<f32>, factor: f32, length: i32): void {
  const factors = f32x4.splat(-factor);
  for (let at = 0; at < length; at += 4)
    target.setLanes(at, multiplyAdd(target.lanes(at), factors, source.lanes(at)));
}

/** Fills `length` values, a multiple of 4, evenly between -`limit` and `limit`. Each is a hash of its position. */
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
