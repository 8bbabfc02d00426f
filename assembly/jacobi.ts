// One-sided Jacobi: rotates pairs of vectors until all are at right angles. Their lengths are then the singular values.
//
// A rotation is x' = cos·(x − tan·y), y' = cos·(y + tan·x). The cosine is not multiplied in, which halves the products:
// a vector stands for its values times the root of its weight, and the weight takes the squared cosine.
import { LINE, Span, Vectors } from './layout';
import { dot, multiplyAdd, scale, sumLanes, swap } from './vector-arithmetic';

@unmanaged
class Jacobi {
  vectors: Vectors;
  /** Each vector's squared length, with its weight counted in. */
  squares: Span<f64>;
  weights: Span<f64>;
}

/** Vector `left` meets the later vectors, one by one, up to `end`. Its rotation with `right` is planned but not made. */
@unmanaged
class Walk {
  left: i32;
  right: i32;
  end: i32;
  /** Whether a rotation so far was wide enough to spoil a right angle made earlier. */
  movedFar: bool;
  /** The rotation is left −= toLeft × right, right += toRight × left. Both are zero if none is needed. */
  toLeft: f64;
  toRight: f64;
}

/** Room for the two walks of `rotateAgainstLater`. */
const LEADER = memory.data(offsetof<Walk>());
const FOLLOWER = memory.data(offsetof<Walk>());

/** Weights only fall, and values rise to match. Long before they would overflow, the weights are multiplied in. */
const LEAST_WEIGHT = 1e-60;

/** Multiplies a vector's weight in, and measures it afresh. Rotations update a square by subtraction, which drifts. */
function settle(jacobi: Jacobi, index: i32): void {
  const vector = jacobi.vectors.at(index);
  const stride = jacobi.vectors.stride;
  scale(vector, sqrt(jacobi.weights[index]), stride);
  jacobi.weights[index] = 1;
  jacobi.squares[index] = dot(vector, vector, stride);
}

export function settleVectors(jacobi: Jacobi): void {
  for (let index = 0; index < jacobi.vectors.count; index++) settle(jacobi, index);
}

/** Moves the longest vector from `place` on to that place. Taking them longest first saves sweeps (de Rijk's order). */
function bringLongest(jacobi: Jacobi, place: i32): void {
  const vectors = jacobi.vectors;
  const squares = jacobi.squares;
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
  squares.swap(place, longest);
  jacobi.weights.swap(place, longest);
}

/** Plans the rotation that makes a walk's two vectors orthogonal, given the dot product of their values. */
function plan(jacobi: Jacobi, walk: Walk, product: f64, noise: f64, tolerance: f64): void {
  const squares = jacobi.squares;
  const weights = jacobi.weights;
  const left = walk.left;
  const right = walk.right;
  const leftSquare = squares[left];
  const rightSquare = squares[right];
  const byLeft = product * weights[left];
  const byRight = product * weights[right];
  const squaredDot = byLeft * byRight;
  walk.toLeft = walk.toRight = 0;
  if (squaredDot <= tolerance * tolerance * leftSquare * rightSquare) return;
  if (leftSquare <= noise || rightSquare <= noise) return;

  // The smaller root of dot × tan² + 2 × halfGap × tan − dot = 0, in the form that does not cancel.
  const halfGap = 0.5 * (rightSquare - leftSquare);
  const root = sqrt(halfGap * halfGap + squaredDot);
  const tangentPerDot = 1 / (halfGap < 0 ? halfGap - root : halfGap + root);
  walk.toLeft = byRight * tangentPerDot;
  walk.toRight = byLeft * tangentPerDot;

  const passedSquare = squaredDot * tangentPerDot;
  squares[left] = leftSquare - passedSquare;
  squares[right] = rightSquare + passedSquare;
  const squaredTangent = passedSquare * tangentPerDot;
  const squaredCosine = 1 / (1 + squaredTangent);
  weights[left] *= squaredCosine;
  weights[right] *= squaredCosine;

  // The shorter vector moves by tan × longer / shorter of its length. That changes its other cosines by about the
  // square of the move, and a sweep has `count` such rotations for each vector.
  if (walk.movedFar) return;
  const squaredMove = (squaredTangent * max(leftSquare, rightSquare)) / min(leftSquare, rightSquare);
  walk.movedFar = squaredMove * jacobi.vectors.count > tolerance;
}

/** Rotates two values of two vectors, and returns the products of the new left ones with those at `next`. */
function turn(left: usize, right: usize, next: usize, toLeft: v128, toRight: v128): v128 {
  const x = v128.load(left);
  const y = v128.load(right);
  const turned = f64x2.sub(x, f64x2.mul(toLeft, y));
  v128.store(left, turned);
  v128.store(right, multiplyAdd<f64>(y, toRight, x));
  return f64x2.mul(turned, v128.load(next));
}

/** Makes the planned rotation, and returns the dot product of the new `left` with `next`. */
function rotate(walk: Walk, left: Span<f64>, right: Span<f64>, next: Span<f64>, length: i32): f64 {
  const toLeft = f64x2.splat(walk.toLeft);
  const toRight = f64x2.splat(walk.toRight);
  const end = left.address(length);
  let x = left.address(0);
  let y = right.address(0);
  let z = next.address(0);
  let sum = f64x2.splat(0);
  do {
    const low = f64x2.add(turn(x, y, z, toLeft, toRight), turn(x + 16, y + 16, z + 16, toLeft, toRight));
    const high = f64x2.add(
      turn(x + 32, y + 32, z + 32, toLeft, toRight),
      turn(x + 48, y + 48, z + 48, toLeft, toRight),
    );
    sum = f64x2.add(sum, f64x2.add(low, high));
    y += LINE;
    z += LINE;
  } while ((x += LINE) < end);
  return sumLanes(sum);
}

/** Makes a walk's planned rotation, and plans its next. */
function advance(jacobi: Jacobi, walk: Walk, noise: f64, tolerance: f64): void {
  if (walk.right >= walk.end) return;
  const vectors = jacobi.vectors;
  const left = vectors.at(walk.left);
  const right = vectors.at(walk.right);
  // The last step has no next vector, and its product is not used.
  const next = vectors.at(min(walk.right + 1, walk.end - 1));
  let product =
    walk.toLeft === 0 ? dot(left, next, vectors.stride) : rotate(walk, left, right, next, vectors.stride);
  if (++walk.right === walk.end) return;
  if (jacobi.weights[walk.left] * jacobi.weights[walk.right] < LEAST_WEIGHT) {
    settle(jacobi, walk.left);
    settle(jacobi, walk.right);
    product = dot(left, next, vectors.stride);
  }
  inline.always(plan(jacobi, walk, product, noise, tolerance));
}

/** Starts a walk with no rotation planned, so that its first step only measures. */
function start(walk: Walk, left: i32, end: i32): void {
  walk.left = walk.right = left;
  walk.end = end;
  walk.movedFar = false;
  walk.toLeft = walk.toRight = 0;
}

/**
 * Brings the two longest vectors from `first` on to that place, and rotates them with each other and with the next
 * `reach`. It leaves a pair alone if its cosine is within `tolerance`, or if one's square is only `noise`. Returns
 * whether another sweep is needed.
 *
 * Planning a rotation is a slow chain of a root and a division. So the two vectors take turns, and the processor plans
 * for one while it rotates the other. The second stays behind, on vectors that the first is done with:
 *
 *     leader     0–1  0–2  0–3       0–4       0–5
 *     follower                  1–2       1–3       1–4
 */
export function rotateAgainstLater(jacobi: Jacobi, first: i32, reach: i32, noise: f64, tolerance: f64): bool {
  const leader = changetype<Walk>(LEADER);
  const follower = changetype<Walk>(FOLLOWER);
  const end = min(first + 2 + reach, jacobi.vectors.count);
  bringLongest(jacobi, first);
  bringLongest(jacobi, first + 1);
  settle(jacobi, first);
  settle(jacobi, first + 1);
  start(leader, first, end);
  start(follower, first + 1, end);
  // The leader's head start.
  advance(jacobi, leader, noise, tolerance);
  advance(jacobi, leader, noise, tolerance);
  while (follower.right < end) {
    advance(jacobi, leader, noise, tolerance);
    advance(jacobi, follower, noise, tolerance);
  }
  return leader.movedFar || follower.movedFar;
}
