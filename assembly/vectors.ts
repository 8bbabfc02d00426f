// Double-precision building blocks of the dense SVD.
import { Span, Vectors } from './layout';
import { addFourToTwo, addMultiple, dot, fourDots, scale } from './vector-arithmetic';

/** With the largest entry scaled to 1, a vector shorter than this is rounding noise. */
const NEGLIGIBLE_LENGTH = 1e-18;

/** The largest magnitude, or NaN if any value is. */
export function largestMagnitude(values: Span<f64>, length: i32): f64 {
  let largest: f64 = 0;
  for (let at = 0; at < length; at++) {
    const magnitude = abs(values[at]);
    if (magnitude > largest || isNaN(magnitude)) largest = magnitude;
  }
  return largest;
}

/** Fills `vectors`, which are `length` long, from the rows or the columns of a dense matrix, divided by `divisor`. */
export function gather(matrix: Span<f64>, byColumn: bool, length: i32, divisor: f64, vectors: Vectors): void {
  const vectorStep = byColumn ? 1 : length;
  const valueStep = byColumn ? vectors.count : 1;
  for (let index = 0; index < vectors.count; index++) {
    const source = matrix.from(index * vectorStep);
    const vector = vectors.at(index);
    for (let at = 0; at < length; at++) vector[at] = source[at * valueStep] / divisor;
  }
}

/** Writes `vectors`, which are `length` long, as the columns of a dense matrix. */
export function scatter(vectors: Vectors, length: i32, matrix: Span<f64>): void {
  const count = vectors.count;
  const stride = vectors.stride;
  for (let row = 0; row < length; row++) {
    const source = vectors.values.from(row);
    for (let index = 0; index < count; index++) matrix[row * count + index] = source[index * stride];
  }
}

/**
 * Four steps of modified Gram–Schmidt, from vector `first`: makes four columns of Q and takes them out of all
 * later vectors. `triangle` receives four rows of R, which is as accurate as Householder's even where Q loses
 * orthogonality. `overlaps` has room for six sets of four dot products.
 */
export function eliminateFour(vectors: Vectors, first: i32, triangle: Vectors, overlaps: Span<f64>): void {
  const stride = vectors.stride;
  const end = min(first + 4, vectors.count);
  for (let step = first; step < end; step++) {
    const pivot = vectors.at(step);
    const length = normalizeVector(vectors, step);
    if (length < NEGLIGIBLE_LENGTH) pivot.clear(stride);
    triangle.at(step)[step] = length;
    for (let later = step + 1; later < end; later++) {
      const overlap = dot(pivot, vectors.at(later), stride);
      triangle.at(step)[later] = overlap;
      addMultiple(vectors.at(later), pivot, -overlap, stride);
    }
  }

  const four = vectors.at(first);
  for (let step = 1; step < 4; step++)
    fourDots(vectors.at(first + step), four, stride, overlaps.from(4 * step));
  // An odd last vector is paired with padding.
  const parts = overlaps.from(16);
  for (let later = first + 4; later < vectors.count; later += 2) {
    for (let which = 0; which < 2; which++) {
      const own = parts.from(4 * which);
      fourDots(vectors.at(later + which), four, stride, own);
      // Gives what projecting one pivot at a time would, should the pivots not be quite orthogonal.
      for (let step = 0; step < 4; step++) {
        for (let earlier = 0; earlier < step; earlier++)
          own[step] -= own[earlier] * overlaps[4 * step + earlier];
        triangle.at(first + step)[later + which] = own[step];
      }
    }
    addFourToTwo(vectors.at(later), four, parts, parts.from(4), -1, stride);
  }
}

/** Adds the share of four vectors, from `first`, to each result `i`: the sum of vectors[j] × weights[i][j]. */
export function combineFour(vectors: Vectors, first: i32, weights: Vectors, results: Vectors): void {
  for (let index = 0; index < results.count; index += 2) {
    const factors = weights.at(index).from(first);
    addFourToTwo(
      results.at(index),
      vectors.at(first),
      factors,
      factors.from(weights.stride),
      1,
      vectors.stride,
    );
  }
}

/** Scales a vector to unit length, unless it is zero, and returns the length that it had. */
export function normalizeVector(vectors: Vectors, index: i32): f64 {
  const vector = vectors.at(index);
  const length = sqrt(dot(vector, vector, vectors.stride));
  if (length > 0) scale(vector, 1 / length, vectors.stride);
  return length;
}

/** Makes a vector a unit vector at right angles to all earlier ones, and returns how much of its length was left. */
export function orthogonalizeVector(vectors: Vectors, index: i32): f64 {
  const vector = vectors.at(index);
  for (let earlier = 0; earlier < index; earlier++) {
    addMultiple(
      vector,
      vectors.at(earlier),
      -dot(vector, vectors.at(earlier), vectors.stride),
      vectors.stride,
    );
  }
  return normalizeVector(vectors, index);
}
