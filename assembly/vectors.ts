// Double-precision building blocks of the dense SVD.
import { LINE, Panels, Span, Vectors } from './layout';
import { addMultiple, dot, fourDots, scale, subtractFourFromTwo } from './vector-arithmetic';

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

/** Fills panels of doubles from a dense matrix that is rows × columns, or `transposed`, divided by `divisor`. */
export function fillPanels(
  matrix: Span<f64>,
  rows: i32,
  columns: i32,
  transposed: bool,
  divisor: f64,
  panels: Panels,
): void {
  const down = transposed ? 1 : columns;
  const across = transposed ? rows : 1;
  for (let first = 0; first < columns; first += panels.width) {
    const count = min(panels.width, columns - first);
    const top = panels.at(0, first);
    for (let row = 0; row < rows; row++) {
      const source = matrix.from(row * down + first * across);
      const line = changetype<Span<f64>>(top + row * LINE);
      for (let at = 0; at < count; at++) line[at] = source[at * across] / divisor;
    }
  }
}

/**
 * Four steps of modified Gram–Schmidt, from vector `first`: makes four columns of Q and takes them out of all
 * later vectors. `triangle` receives four rows of R, which is as accurate as Householder's even where Q loses
 * orthogonality. `overlaps` is room for six vectors of dot products with the four pivots: four for the pivots
 * themselves, and two for the later vectors in hand.
 */
export function eliminateFour(vectors: Vectors, first: i32, triangle: Vectors, overlaps: Vectors): void {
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
  for (let step = 1; step < 4; step++) fourDots(vectors.at(first + step), four, stride, overlaps.at(step));
  // An odd last vector is paired with padding.
  for (let later = first + 4; later < vectors.count; later += 2) {
    for (let which = 0; which < 2; which++) {
      const own = overlaps.at(4 + which);
      fourDots(vectors.at(later + which), four, stride, own);
      // Gives what projecting one pivot at a time would, should the pivots not be quite orthogonal.
      for (let step = 0; step < 4; step++) {
        for (let earlier = 0; earlier < step; earlier++)
          own[step] -= own[earlier] * overlaps.at(step)[earlier];
        triangle.at(first + step)[later + which] = own[step];
      }
    }
    subtractFourFromTwo(vectors.at(later), four, overlaps.at(4), overlaps.at(5), stride);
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
