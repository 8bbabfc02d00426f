// Products of tall matrices, in either precision. All of them are sums of small tiles.
import { copyLine, LINE, Panels } from './layout';
import { multiplyAdd } from './vector-arithmetic';

/** A tile is 4 rows of half a line: 8 floats or 4 doubles. */
const TILE_ROWS = 4;
/** So many rows of two panels take 16 KB, and stay in the nearest cache while their tiles are summed. */
const ROWS_IN_CACHE = 128;
/** The rows that `multiplyInPlace` sets aside at a time. */
const STRIP_ROWS = 16;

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
    let low = v128.load(right);
    let high = v128.load(right, 16);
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
    // Two steps for each jump back are a tenth faster. The test keeps V8 from loading for both at once, which spills.
    if (right >= end) break;
    low = v128.load(right);
    high = v128.load(right, 16);
    factor = v128.load_splat<T>(left);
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
 * Writes the upper triangle of leftᵀ × B, which must be symmetric, to `result`. `right` holds some columns of B, from
 * `firstColumn` on. Only those columns of `result` are written, so B need never exist whole.
 */
export function multiplyTransposed(left: Panels, right: Panels, firstColumn: i32, result: Panels): void {
  const tileColumns = left.panelColumns / 2;
  const columns = min(right.columns, result.columns - firstColumn);
  memory.fill(result.at(0, firstColumn), 0, result.rows * columns * result.valueBytes);
  for (let first = 0; first < left.rows; first += ROWS_IN_CACHE) {
    const depth = min(ROWS_IN_CACHE, left.rows - first);
    for (let column = 0; column < columns; column += tileColumns) {
      const rightLines = right.at(first, column);
      for (let row = 0; row < firstColumn + column + tileColumns; row += TILE_ROWS) {
        const tile = result.at(row, firstColumn + column);
        if (left.holdsDoubles)
          addDoubleTile(tile, left.at(first, row), sizeof<f64>(), LINE, rightLines, depth);
        else addFloatTile(tile, left.at(first, row), sizeof<f32>(), LINE, rightLines, depth);
      }
    }
  }
}

/** Moves a line, and leaves zeros behind. */
function moveLine(source: usize, target: usize): void {
  const zeros = i32x4.splat(0);
  copyLine(source, target);
  v128.store(source, zeros);
  v128.store(source, zeros, 16);
  v128.store(source, zeros, 32);
  v128.store(source, zeros, 48);
}

/**
 * Replaces the first `columns` columns of `tall` with those of tall × right, and spoils the rest. A `triangular`
 * right has only zeros below its diagonal. `strip` has room for `STRIP_ROWS` whole rows: they move there, and their
 * product is summed in the place that they left.
 */
export function multiplyInPlace(
  tall: Panels,
  right: Panels,
  columns: i32,
  triangular: bool,
  strip: usize,
): void {
  const tileColumns = tall.panelColumns / 2;
  const valueBytes = tall.valueBytes;
  const rowBytes = tall.columns * valueBytes;
  for (let first = 0; first < tall.rows; first += STRIP_ROWS) {
    const rows = min(STRIP_ROWS, tall.rows - first);
    for (let column = 0; column < tall.columns; column += tall.panelColumns) {
      const block = tall.at(first, column);
      for (let row = 0; row < rows; row++) {
        moveLine(block + row * LINE, strip + row * rowBytes + column * valueBytes);
      }
    }
    for (let column = 0; column < columns; column += tileColumns) {
      const depth = triangular ? column + tileColumns : tall.columns;
      const tiles = tall.at(first, column);
      const rightLines = right.at(0, column);
      for (let row = 0; row < rows; row += TILE_ROWS) {
        const tile = tiles + row * LINE;
        if (tall.holdsDoubles)
          addDoubleTile(tile, strip + row * rowBytes, rowBytes, valueBytes, rightLines, depth);
        else addFloatTile(tile, strip + row * rowBytes, rowBytes, valueBytes, rightLines, depth);
      }
    }
  }
}
