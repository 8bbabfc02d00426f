// One-sided Jacobi: rotates pairs of vectors until all are at right angles. Their lengths are then the singular values.
//
// Two vectors at a time, a and b, meet each later two, c and d: first a–c and b–d, then a–d and b–c. The two rotations
// of a step are independent, so their angles are worked out in the two lanes of one register.
//
// A rotation is x' = cos·(x − tan·y), y' = cos·(y + tan·x). The cosine is not multiplied in, which halves the products:
// a vector stands for its values times the root of its weight, and the weight takes the squared cosine.
import { Span, Vectors } from './layout';
import { dot, multiplyAdd, scale, sumLanes, twoProducts } from './vector-arithmetic';

/** Below this squared cosine, two vectors count as orthogonal. */
const ORTHOGONAL = 1e-27;

/** Weights only fall. Long before the values would overflow, a weight is multiplied in. */
const LEAST_WEIGHT = 1e-60;

function pair(low: f64, high: f64): v128 {
  return f64x2.replace_lane(f64x2.splat(low), 1, high);
}

function applyWeight(vectors: Vectors, index: i32, weights: Span<f64>): void {
  scale(vectors.at(index), sqrt(weights[index]), vectors.stride);
  weights[index] = 1;
}

/** Multiplies the weights in, fills `squares` with the squared lengths, of padding vectors too, and returns their sum. */
export function measureSquares(vectors: Vectors, squares: Span<f64>, weights: Span<f64>): f64 {
  let total: f64 = 0;
  for (let index = 0; index < ((vectors.count + 3) & -4); index++) {
    applyWeight(vectors, index, weights);
    squares[index] = dot(vectors.at(index), vectors.at(index), vectors.stride);
    total += squares[index];
  }
  return total;
}

/**
 * For each lane, the tangent that makes two vectors orthogonal, over their dot product: zero if they already are, or if
 * one is only noise. `squared` is the square of that product, and `left` and `right` those of their lengths.
 */
function tangentRatios(squared: v128, left: v128, right: v128, noise: f64): v128 {
  const half = f64x2.mul(f64x2.sub(right, left), f64x2.splat(0.5));
  const root = f64x2.sqrt(multiplyAdd(squared, half, half));
  const signedRoot = v128.or(root, v128.and(half, f64x2.splat(-0)));
  const oblique = f64x2.gt(squared, f64x2.mul(f64x2.mul(left, right), f64x2.splat(ORTHOGONAL)));
  const real = f64x2.gt(f64x2.pmin(left, right), f64x2.splat(noise));
  return v128.and(f64x2.div(f64x2.splat(1), f64x2.add(half, signedRoot)), v128.and(oblique, real));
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
  return pair(sumLanes(sumA), sumLanes(sumB));
}

/** Rotates vectors `first` and `first + 1` with each other and with all later ones. Returns whether any needed it. */
export function rotateAgainstLater(
  vectors: Vectors,
  first: i32,
  squares: Span<f64>,
  weights: Span<f64>,
  noise: f64,
): bool {
  const stride = vectors.stride;
  const end = (vectors.count + 1) & -2;
  const a = vectors.at(first);
  const b = vectors.at(first + 1);
  let rotated = rotatePair(vectors, first, squares, weights, noise);
  let left = f64x2.mul(pair(dot(a, a, stride), dot(b, b, stride)), weights.lanes(first));

  // A rotation also yields the next step's dot products.
  let products = f64x2.splat(0);
  let known = false;
  for (let c = first + 2; c < end; c++) {
    const d = c ^ 1;
    if (min(min(weights[first], weights[first + 1]), min(weights[c], weights[d])) < LEAST_WEIGHT) {
      for (let index = first; index < end; index++) applyWeight(vectors, index, weights);
      known = false;
    }
    if (!known) products = pair(dot(a, vectors.at(c), stride), dot(b, vectors.at(d), stride));
    const leftWeights = weights.lanes(first);
    const rightWeights = pair(weights[c], weights[d]);
    const byLeft = f64x2.mul(products, leftWeights);
    const byRight = f64x2.mul(products, rightWeights);
    const squared = f64x2.mul(byLeft, byRight);
    const ratios = tangentRatios(squared, left, pair(squares[c], squares[d]), noise);
    known = v128.any_true(ratios);
    if (!known) continue;
    rotated = true;

    const moved = f64x2.mul(squared, ratios);
    left = f64x2.sub(left, moved);
    squares[c] += f64x2.extract_lane(moved, 0);
    squares[d] += f64x2.extract_lane(moved, 1);
    const squaredCosines = f64x2.div(f64x2.splat(1), multiplyAdd(f64x2.splat(1), moved, ratios));
    weights.setLanes(first, f64x2.mul(leftWeights, squaredCosines));
    weights[c] *= f64x2.extract_lane(squaredCosines, 0);
    weights[d] *= f64x2.extract_lane(squaredCosines, 1);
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
  return rotated;
}

/** Rotates two neighbours. Only the first lane has work; the second turns by no angle. */
function rotatePair(vectors: Vectors, first: i32, squares: Span<f64>, weights: Span<f64>, noise: f64): bool {
  const a = vectors.at(first);
  const b = vectors.at(first + 1);
  applyWeight(vectors, first, weights);
  applyWeight(vectors, first + 1, weights);
  const product = pair(dot(a, b, vectors.stride), 0);
  const squared = f64x2.mul(product, product);
  const ratios = tangentRatios(squared, f64x2.splat(squares[first]), f64x2.splat(squares[first + 1]), noise);
  if (!v128.any_true(ratios)) return false;
  const tangents = f64x2.mul(product, ratios);
  rotateTwo(a, a, b, b, a, a, tangents, tangents, vectors.stride);
  const tangent = f64x2.extract_lane(tangents, 0);
  weights.setLanes(first, f64x2.splat(1 / (1 + tangent * tangent)));
  return true;
}
