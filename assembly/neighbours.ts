// Exact top-k cosine search. A pass over 8-bit codes bounds each cosine from above, and only the rows
// whose bound beats the k-th best so far are scored in full.
import { Span } from './layout';

/** A row's largest value gets the largest 8-bit code. A query's unit length gets the largest 16-bit one. */
const LARGEST_CODE: f32 = 127;
const QUERY_SCALE: f32 = 32767;
/** Keeps the scale of a row of zeros above zero. The largest value of any unit row is larger. */
const LEAST_LARGEST: f32 = 1e-6;
const BELOW_ANY_COSINE: f32 = -2;

/** Rows are `stride` long, a multiple of 8, and there is room for a multiple of 4 of them. */
@unmanaged
class CosineIndex {
  size: i32;
  stride: i32;
  units: Span<f32>;
  /** A unit row is its codes times its scale, give or take a vector no longer than its error. */
  codes: Span<i8>;
  scales: Span<f32>;
  errors: Span<f32>;
}

/** Writes `values` at unit length, or zeros, and pads them with zeros to `stride`. */
function normalize(values: Span<f32>, length: i32, unit: Span<f32>, stride: i32): void {
  let squares: f64 = 0;
  for (let at = 0; at < length; at++) squares += f64(values[at]) * values[at];
  const scale = squares > 0 ? 1 / sqrt(squares) : 0;
  for (let at = 0; at < stride; at++) unit[at] = at < length ? f32(scale * values[at]) : 0;
}

export function encodeRow(index: CosineIndex, row: i32, values: Span<f32>, length: i32): void {
  const unit = index.units.from(row * index.stride);
  const codes = index.codes.from(row * index.stride);
  normalize(values, length, unit, index.stride);
  let largest: f32 = LEAST_LARGEST;
  for (let at = 0; at < length; at++) if (abs(unit[at]) > largest) largest = abs(unit[at]);
  const scale = largest / LARGEST_CODE;
  let squares: f32 = 0;
  for (let at = 0; at < index.stride; at++) {
    const code = nearest(unit[at] / scale);
    const error = unit[at] - code * scale;
    codes[at] = i8(code);
    squares += error * error;
  }
  index.scales[row] = scale;
  index.errors[row] = sqrt(squares);
}

function cosine(a: Span<f32>, b: Span<f32>, stride: i32): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let at = 0; at < stride; at += 8) {
    low = f32x4.add(low, f32x4.mul(a.lanes(at), b.lanes(at)));
    high = f32x4.add(high, f32x4.mul(a.lanes(at + 4), b.lanes(at + 4)));
  }
  let sum = f32x4.add(low, high);
  sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
  const total = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
  return total > 1 ? 1 : total < -1 ? -1 : total;
}

/** Halves the lanes of two sums, and interleaves them: [a0+a2, b0+b2, a1+a3, b1+b3] */
function foldPair(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(a, b, 2, 6, 3, 7));
}

/** The dot products of the query with four consecutive rows of codes, one in each lane. */
function dotsWithCodes(query: Span<i16>, codes: Span<i8>, stride: i32): v128 {
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let at = 0;
  do {
    const lanes = query.lanes(at);
    sum0 = i32x4.add(sum0, i32x4.dot_i16x8_s(lanes, v128.load8x8_s(codes.address(at))));
    sum1 = i32x4.add(sum1, i32x4.dot_i16x8_s(lanes, v128.load8x8_s(codes.address(at + stride))));
    sum2 = i32x4.add(sum2, i32x4.dot_i16x8_s(lanes, v128.load8x8_s(codes.address(at + 2 * stride))));
    sum3 = i32x4.add(sum3, i32x4.dot_i16x8_s(lanes, v128.load8x8_s(codes.address(at + 3 * stride))));
    at += 8;
  } while (at < stride);
  const low = foldPair(sum0, sum1);
  const high = foldPair(sum2, sum3);
  return i32x4.add(v128.shuffle<i64>(low, high, 0, 2), v128.shuffle<i64>(low, high, 1, 3));
}

/** The best rows so far, as a binary heap with the worst at its root. Of two equal rows, the later is worse. */
@unmanaged
class Best {
  count: i32;
  rows: Span<i32>;
  similarities: Span<f32>;

  isWorse(slot: i32, similarity: f32, row: i32): bool {
    const own = this.similarities[slot];
    return own < similarity || (own === similarity && this.rows[slot] > row);
  }

  replaceWorst(similarity: f32, row: i32): void {
    let slot = 0;
    for (let child = 1; child < this.count; child = 2 * slot + 1) {
      if (child + 1 < this.count && this.isWorse(child + 1, this.similarities[child], this.rows[child]))
        child++;
      if (!this.isWorse(child, similarity, row)) break;
      this.similarities[slot] = this.similarities[child];
      this.rows[slot] = this.rows[child];
      slot = child;
    }
    this.similarities[slot] = similarity;
    this.rows[slot] = row;
  }
}

/** Fills `best`, in no order. `unit` and `codes` have room for one row. */
export function findNeighbours(
  index: CosineIndex,
  query: Span<f32>,
  length: i32,
  unit: Span<f32>,
  codes: Span<i16>,
  best: Best,
): void {
  const stride = index.stride;
  normalize(query, length, unit, stride);
  for (let at = 0; at < stride; at++) codes[at] = i16(nearest(unit[at] * QUERY_SCALE));
  for (let slot = 0; slot < best.count; slot++) best.similarities[slot] = BELOW_ANY_COSINE;
  // Twice the longest that the query's own rounding error can be, which also covers rounding in f32.
  const slack = f32x4.splat(sqrt(f32(stride)) / QUERY_SCALE);
  const inverseScale = f32x4.splat(1 / QUERY_SCALE);

  let first = 0;
  do {
    const dots = f32x4.convert_i32x4_s(dotsWithCodes(codes, index.codes.from(first * stride), stride));
    const estimates = f32x4.mul(dots, f32x4.mul(index.scales.lanes(first), inverseScale));
    const bounds = f32x4.add(estimates, f32x4.add(index.errors.lanes(first), slack));
    // One bit for each of the four rows that could beat the worst of the best.
    let hopeful = i32x4.bitmask(f32x4.gt(bounds, f32x4.splat(best.similarities[0])));
    for (; hopeful !== 0; hopeful &= hopeful - 1) {
      const row = first + ctz(hopeful);
      if (row >= index.size) break;
      const similarity = cosine(unit, index.units.from(row * stride), stride);
      if (similarity > best.similarities[0]) best.replaceWorst(similarity, row);
    }
    first += 4;
  } while (first < index.size);
}
