// Double-precision arithmetic on whole vectors. A `length` counts values, and is a positive multiple of 8: one cache
// line, or four registers. Loops are `do … while` where V8 would otherwise move the work on a factor into them.
import { LINE, Span } from './layout';

export function sumLanes(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

/** The sum of the lanes of `low` in lane 0, and of `high` in lane 1. */
function sumEach(low: v128, high: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(low, high, 0, 2), v128.shuffle<f64>(low, high, 1, 3));
}

/** sum + a × b, in lanes of `T`. */
export function multiplyAdd<T>(sum: v128, a: v128, b: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(a, b));
}

export function dot(a: Span<f64>, b: Span<f64>, length: i32): f64 {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let x = a.address(0), y = b.address(0), end = a.address(length); x < end; x += LINE, y += LINE) {
    sum0 = multiplyAdd<f64>(sum0, v128.load(x), v128.load(y));
    sum1 = multiplyAdd<f64>(sum1, v128.load(x, 16), v128.load(y, 16));
    sum2 = multiplyAdd<f64>(sum2, v128.load(x, 32), v128.load(y, 32));
    sum3 = multiplyAdd<f64>(sum3, v128.load(x, 48), v128.load(y, 48));
  }
  return sumLanes(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)));
}

/** target += factor × source */
export function addMultiple(target: Span<f64>, source: Span<f64>, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  const end = target.address(length);
  let x = target.address(0);
  let y = source.address(0);
  do {
    v128.store(x, multiplyAdd<f64>(v128.load(x), factors, v128.load(y)));
    v128.store(x, multiplyAdd<f64>(v128.load(x, 16), factors, v128.load(y, 16)), 16);
    v128.store(x, multiplyAdd<f64>(v128.load(x, 32), factors, v128.load(y, 32)), 32);
    v128.store(x, multiplyAdd<f64>(v128.load(x, 48), factors, v128.load(y, 48)), 48);
    y += LINE;
  } while ((x += LINE) < end);
}

export function scale(vector: Span<f64>, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  let at = 0;
  do {
    vector.setLanes(at, f64x2.mul(vector.lanes(at), factors));
    at += 2;
  } while (at < length);
}

export function swap(a: Span<f64>, b: Span<f64>, length: i32): void {
  for (let at = 0; at < length; at += 2) {
    const lanes = a.lanes(at);
    a.setLanes(at, b.lanes(at));
    b.setLanes(at, lanes);
  }
}

/** The dot products of `vector` with four vectors that lie `length` apart. Loading it once for all four is the gain. */
export function fourDots(vector: Span<f64>, four: Span<f64>, length: i32, results: Span<f64>): void {
  const second = four.from(length);
  const third = second.from(length);
  const fourth = third.from(length);
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let at = 0;
  do {
    const low = vector.lanes(at);
    const high = v128.load(vector.address(at), 16);
    sum0 = f64x2.add(sum0, twoProducts(four.address(at), low, high));
    sum1 = f64x2.add(sum1, twoProducts(second.address(at), low, high));
    sum2 = f64x2.add(sum2, twoProducts(third.address(at), low, high));
    sum3 = f64x2.add(sum3, twoProducts(fourth.address(at), low, high));
    at += 4;
  } while (at < length);
  results.setLanes(0, sumEach(sum0, sum1));
  results.setLanes(2, sumEach(sum2, sum3));
}

/** The products of `low` and `high` with the four values at `address`, summed into two lanes. */
function twoProducts(address: usize, low: v128, high: v128): v128 {
  return multiplyAdd<f64>(f64x2.mul(low, v128.load(address)), high, v128.load(address, 16));
}

/**
 * Subtracts Σ factors[i] × four[i] from `two`, and the same with `nextFactors` from the vector after it. All vectors lie
 * `length` apart. Each value that is loaded serves both.
 */
export function subtractFourFromTwo(
  two: Span<f64>,
  four: Span<f64>,
  factors: Span<f64>,
  nextFactors: Span<f64>,
  length: i32,
): void {
  const next = two.from(length);
  const second = four.from(length);
  const third = second.from(length);
  const fourth = third.from(length);
  const own0 = f64x2.splat(-factors[0]);
  const own1 = f64x2.splat(-factors[1]);
  const own2 = f64x2.splat(-factors[2]);
  const own3 = f64x2.splat(-factors[3]);
  const next0 = f64x2.splat(-nextFactors[0]);
  const next1 = f64x2.splat(-nextFactors[1]);
  const next2 = f64x2.splat(-nextFactors[2]);
  const next3 = f64x2.splat(-nextFactors[3]);
  let at = 0;
  do {
    let source = four.lanes(at);
    let sum = multiplyAdd<f64>(two.lanes(at), own0, source);
    let nextSum = multiplyAdd<f64>(next.lanes(at), next0, source);
    source = second.lanes(at);
    sum = multiplyAdd<f64>(sum, own1, source);
    nextSum = multiplyAdd<f64>(nextSum, next1, source);
    source = third.lanes(at);
    sum = multiplyAdd<f64>(sum, own2, source);
    nextSum = multiplyAdd<f64>(nextSum, next2, source);
    source = fourth.lanes(at);
    two.setLanes(at, multiplyAdd<f64>(sum, own3, source));
    next.setLanes(at, multiplyAdd<f64>(nextSum, next3, source));
    at += 2;
  } while (at < length);
}
