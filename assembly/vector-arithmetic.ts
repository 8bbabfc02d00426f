// Lengths are positive multiples of 8, except that `dot` also takes 0.
import { Span } from './layout';

export function sumLanes(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

export function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

export function dot(a: Span<f64>, b: Span<f64>, length: i32): f64 {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let x = a.address(0), y = b.address(0), end = a.address(length); x < end; x += 64, y += 64) {
    sum0 = multiplyAdd(sum0, v128.load(x), v128.load(y));
    sum1 = multiplyAdd(sum1, v128.load(x, 16), v128.load(y, 16));
    sum2 = multiplyAdd(sum2, v128.load(x, 32), v128.load(y, 32));
    sum3 = multiplyAdd(sum3, v128.load(x, 48), v128.load(y, 48));
  }
  return sumLanes(f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3)));
}

/** target += factor × source */
export function addMultiple(target: Span<f64>, source: Span<f64>, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  for (
    let x = target.address(0), y = source.address(0), end = target.address(length);
    x < end;
    x += 64, y += 64
  ) {
    v128.store(x, multiplyAdd(v128.load(x), factors, v128.load(y)));
    v128.store(x, multiplyAdd(v128.load(x, 16), factors, v128.load(y, 16)), 16);
    v128.store(x, multiplyAdd(v128.load(x, 32), factors, v128.load(y, 32)), 32);
    v128.store(x, multiplyAdd(v128.load(x, 48), factors, v128.load(y, 48)), 48);
  }
}

export function scale(vector: Span<f64>, factor: f64, length: i32): void {
  for (let at = 0; at < length; at += 2)
    vector.setLanes(at, f64x2.mul(vector.lanes(at), f64x2.splat(factor)));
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
  results[0] = sumLanes(sum0);
  results[1] = sumLanes(sum1);
  results[2] = sumLanes(sum2);
  results[3] = sumLanes(sum3);
}

export function twoProducts(address: usize, low: v128, high: v128): v128 {
  return multiplyAdd(f64x2.mul(low, v128.load(address)), high, v128.load(address, 16));
}

/**
 * Adds sign × Σ factors[i] × four[i] to `two`, and the same with `nextFactors` to the vector after it. All vectors lie
 * `length` apart. Each value that is loaded serves both.
 */
export function addFourToTwo(
  two: Span<f64>,
  four: Span<f64>,
  factors: Span<f64>,
  nextFactors: Span<f64>,
  sign: f64,
  length: i32,
): void {
  const next = two.from(length);
  const second = four.from(length);
  const third = second.from(length);
  const fourth = third.from(length);
  const own0 = f64x2.splat(sign * factors[0]);
  const own1 = f64x2.splat(sign * factors[1]);
  const own2 = f64x2.splat(sign * factors[2]);
  const own3 = f64x2.splat(sign * factors[3]);
  const next0 = f64x2.splat(sign * nextFactors[0]);
  const next1 = f64x2.splat(sign * nextFactors[1]);
  const next2 = f64x2.splat(sign * nextFactors[2]);
  const next3 = f64x2.splat(sign * nextFactors[3]);
  let at = 0;
  do {
    let source = four.lanes(at);
    let sum = multiplyAdd(two.lanes(at), own0, source);
    let nextSum = multiplyAdd(next.lanes(at), next0, source);
    source = second.lanes(at);
    sum = multiplyAdd(sum, own1, source);
    nextSum = multiplyAdd(nextSum, next1, source);
    source = third.lanes(at);
    sum = multiplyAdd(sum, own2, source);
    nextSum = multiplyAdd(nextSum, next2, source);
    source = fourth.lanes(at);
    two.setLanes(at, multiplyAdd(sum, own3, source));
    next.setLanes(at, multiplyAdd(nextSum, next3, source));
    at += 2;
  } while (at < length);
}
