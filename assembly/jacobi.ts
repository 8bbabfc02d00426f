// One-sided Jacobi: rotates pairs of vectors until all are at right angles. Their lengths are then the singular values.
//
// Two vectors at a time, a and b, meet each later two, c and d. The two rotations of a step share no vector, so their
// angles are worked out in the two lanes of one register:
//
//               lane 0    lane 1
//     step 1    a – c     b – d
//     step 2    a – d     b – c
//
// A rotation is x' = cos·(x − tan·y), y' = cos·(y + tan·x). The cosine is not multiplied in, which halves the products:
// a vector stands for its values times the root of its weight, and the weight takes the squared cosine.
import { roundUp, Span, Vectors } from './layout';
import { dot, multiplyAdd, scale, sumEach, swap, twoProducts } from './vector-arithmetic';

@unmanaged
class Jacobi {
  vectors: Vectors;
  /** Each vector's squared length, with its weight counted in. */
  squares: Span<f64>;
  weights: Span<f64>;
}

/** Weights only fall, and values rise to match. Long before they would overflow, the weights are multiplied in. */
const LEAST_WEIGHT = 1e-60;

function pair(low: f64, high: f64): v128 {
  return f64x2.replace_lane(f64x2.splat(low), 1, high);
}

function setPair(values: Span<f64>, low: i32, high: i32, lanes: v128): void {
  values[low] = f64x2.extract_lane(lanes, 0);
  values[high] = f64x2.extract_lane(lanes, 1);
}

/** Multiplies a vector's weight in, and measures it afresh. Rotations update a square by subtraction, which drifts. */
function settle(jacobi: Jacobi, index: i32): void {
  const vector = jacobi.vectors.at(index);
  const stride = jacobi.vectors.stride;
  scale(vector, sqrt(jacobi.weights[index]), stride);
  jacobi.weights[index] = 1;
  jacobi.squares[index] = dot(vector, vector, stride);
}

/** Settles every vector, and the padding that an odd last one is paired with. */
export function settleVectors(jacobi: Jacobi): void {
  for (let index = 0; index < roundUp(jacobi.vectors.count, 2); index++) settle(jacobi, index);
}

/** Moves the longest vector from `place` on to that place. Taking them longest first saves sweeps (de Rijk's order). */
function bringLongest(jacobi: Jacobi, place: i32): void {
  const vectors = jacobi.vectors;
  const squares = jacobi.squares;
  const weights = jacobi.weights;
  let longest = place;
  let square = squares[place];
  for (let index = place + 1, count = vectors.count; index < count; index++) {
    if (squares[index] > square) {
      longest = index;
      square = squares[index];
    }
  }
  if (longest === place) return;
  swap(vectors.at(place), vectors.at(longest), vectors.stride);
  setPair(squares, place, longest, pair(square, squares[place]));
  setPair(weights, place, longest, pair(weights[longest], weights[place]));
}

/**
 * For each lane, the tangent that makes two vectors orthogonal, divided by their dot product. It is zero if their
 * cosine is within `tolerance` already, or if one's square is only `noise`. All three vectors of arguments are squares:
 * of the dot product, and of the two lengths.
 */
function tangentRatios(squaredDot: v128, left: v128, right: v128, noise: f64, tolerance: f64): v128 {
  const half = f64x2.mul(f64x2.sub(right, left), f64x2.splat(0.5));
  const root = f64x2.sqrt(multiplyAdd(squaredDot, half, half));
  const signedRoot = v128.or(root, v128.and(half, f64x2.splat(-0)));
  const oblique = f64x2.gt(squaredDot, f64x2.mul(f64x2.mul(left, right), f64x2.splat(tolerance * tolerance)));
  const real = f64x2.gt(f64x2.pmin(left, right), f64x2.splat(noise));
  return v128.and(f64x2.div(f64x2.splat(1), f64x2.add(half, signedRoot)), v128.and(oblique, real));
}

/** For each lane, whether the shorter vector moves by a share of its length whose square is above `limit`. */
function movesFar(squaredTangent: v128, left: v128, right: v128, limit: f64): v128 {
  const squaredMove = f64x2.mul(squaredTangent, f64x2.pmax(left, right));
  return f64x2.gt(squaredMove, f64x2.mul(f64x2.splat(limit), f64x2.pmin(left, right)));
}

/** Rotates two values of two vectors, and returns those of the left one. */
function turn(left: usize, right: usize, toLeft: v128, toRight: v128): v128 {
  const x = v128.load(left);
  const y = v128.load(right);
  const turned = f64x2.sub(x, f64x2.mul(toLeft, y));
  v128.store(left, turned);
  v128.store(right, multiplyAdd(y, toRight, x));
  return turned;
}

/** The same for the two values after those. Only a constant offset costs no instruction. */
function turnNext(left: usize, right: usize, toLeft: v128, toRight: v128): v128 {
  const x = v128.load(left, 16);
  const y = v128.load(right, 16);
  const turned = f64x2.sub(x, f64x2.mul(toLeft, y));
  v128.store(left, turned, 16);
  v128.store(right, multiplyAdd(y, toRight, x), 16);
  return turned;
}

/** Rotates a with c and b with d, and returns the dot products of the new a with `nextC` and b with `nextD`. */
function rotateTwo(
  a: Span<f64>,
  b: Span<f64>,
  c: Span<f64>,
  d: Span<f64>,
  nextC: Span<f64>,
  nextD: Span<f64>,
  toLeft: v128,
  toRight: v128,
  length: i32,
): v128 {
  const toA = v128.shuffle<f64>(toLeft, toLeft, 0, 0);
  const toB = v128.shuffle<f64>(toLeft, toLeft, 1, 1);
  const toC = v128.shuffle<f64>(toRight, toRight, 0, 0);
  const toD = v128.shuffle<f64>(toRight, toRight, 1, 1);
  let sumA = f64x2.splat(0);
  let sumB = sumA;
  let at = 0;
  // With a `for` loop, V8 would move the work on the factors into it.
  do {
    const lowA = turn(a.address(at), c.address(at), toA, toC);
    const highA = turnNext(a.address(at), c.address(at), toA, toC);
    const lowB = turn(b.address(at), d.address(at), toB, toD);
    const highB = turnNext(b.address(at), d.address(at), toB, toD);
    sumA = f64x2.add(sumA, twoProducts(nextC.address(at), lowA, highA));
    sumB = f64x2.add(sumB, twoProducts(nextD.address(at), lowB, highB));
    at += 4;
  } while (at < length);
  return sumEach(sumA, sumB);
}

/** Rotates two neighbours, and returns whether one moved far. Lane 1 is idle: it turns by no angle. */
function rotateNeighbours(jacobi: Jacobi, first: i32, noise: f64, tolerance: f64): v128 {
  const vectors = jacobi.vectors;
  const a = vectors.at(first);
  const b = vectors.at(first + 1);
  settle(jacobi, first);
  settle(jacobi, first + 1);
  const left = f64x2.splat(jacobi.squares[first]);
  const right = f64x2.splat(jacobi.squares[first + 1]);
  const product = pair(dot(a, b, vectors.stride), 0);
  const ratios = tangentRatios(f64x2.mul(product, product), left, right, noise, tolerance);
  const tangents = f64x2.mul(product, ratios);
  const tangent = f64x2.extract_lane(tangents, 0);
  if (tangent !== 0) {
    rotateTwo(a, a, b, b, a, a, tangents, tangents, vectors.stride);
    jacobi.weights.setLanes(first, f64x2.splat(1 / (1 + tangent * tangent)));
    const passed = tangent * f64x2.extract_lane(product, 0);
    jacobi.squares[first] -= passed;
    jacobi.squares[first + 1] += passed;
  }
  return movesFar(f64x2.mul(tangents, tangents), left, right, tolerance / vectors.count);
}

/**
 * Brings the two longest vectors from `first` on to that place, and rotates them with each other and with the next
 * `reach`, an even number. Returns whether any moved far enough to spoil a right angle made earlier: a rotation changes
 * the other cosines by about the square of its move, and a sweep has `count` rotations for each vector.
 */
export function rotateAgainstLater(jacobi: Jacobi, first: i32, reach: i32, noise: f64, tolerance: f64): bool {
  const vectors = jacobi.vectors;
  const squares = jacobi.squares;
  const weights = jacobi.weights;
  const stride = vectors.stride;
  const end = min(first + 2 + reach, roundUp(vectors.count, 2));
  const limit = tolerance / vectors.count;
  const a = vectors.at(first);
  const b = vectors.at(first + 1);
  bringLongest(jacobi, first);
  bringLongest(jacobi, first + 1);
  let movedFar = rotateNeighbours(jacobi, first, noise, tolerance);

  // A rotation also yields the next step's dot products.
  let products = f64x2.splat(0);
  let productsKnown = false;
  for (let c = first + 2; c < end; c++) {
    const d = c ^ 1;
    if (
      v128.any_true(
        f64x2.lt(f64x2.pmin(weights.lanes(first), pair(weights[c], weights[d])), f64x2.splat(LEAST_WEIGHT)),
      )
    ) {
      settleVectors(jacobi);
      productsKnown = false;
    }
    if (!productsKnown) products = pair(dot(a, vectors.at(c), stride), dot(b, vectors.at(d), stride));
    const left = squares.lanes(first);
    const right = pair(squares[c], squares[d]);
    const leftWeights = weights.lanes(first);
    const rightWeights = pair(weights[c], weights[d]);
    const byLeft = f64x2.mul(products, leftWeights);
    const byRight = f64x2.mul(products, rightWeights);
    const squaredDot = f64x2.mul(byLeft, byRight);
    const ratios = inline.always(tangentRatios(squaredDot, left, right, noise, tolerance));
    productsKnown = v128.any_true(ratios);
    if (!productsKnown) continue;

    // The squared length that passes from the left vector to the right one.
    const passed = f64x2.mul(squaredDot, ratios);
    const squaredTangents = f64x2.mul(passed, ratios);
    const squaredCosines = f64x2.div(f64x2.splat(1), f64x2.add(f64x2.splat(1), squaredTangents));
    movedFar = v128.or(movedFar, movesFar(squaredTangents, left, right, limit));
    squares.setLanes(first, f64x2.sub(left, passed));
    setPair(squares, c, d, f64x2.add(right, passed));
    weights.setLanes(first, f64x2.mul(leftWeights, squaredCosines));
    setPair(weights, c, d, f64x2.mul(rightWeights, squaredCosines));
    const next = min(c + 1, end - 1);
    products = rotateTwo(
      a,
      b,
      vectors.at(c),
      vectors.at(d),
      vectors.at(next),
      vectors.at(next ^ 1),
      f64x2.mul(byRight, ratios),
      f64x2.mul(byLeft, ratios),
      stride,
    );
  }
  return v128.any_true(movedFar);
}
