// Modified Gram–Schmidt, in double precision.
import { Vectors } from './layout';
import { addMultiple, dot, fourDots, scale, subtractFourFromTwo } from './vector-arithmetic';

/** The pivots that `eliminateFour` takes at a time. */
const PIVOTS = 4;

/** With the largest entry scaled to 1, a vector shorter than this is rounding noise. */
const NEGLIGIBLE_LENGTH = 1e-18;

/**
 * Makes four columns of Q, the pivots, from the vectors at `first`, and takes them out of all later vectors. `triangle`
 * receives four rows of R, which is as accurate as Householder's even where Q loses orthogonality. `overlaps` is room
 * for six vectors of dot products with the pivots:
 *
 *     | pivot 0 | pivot 1 | pivot 2 | pivot 3 | a later vector | the one after it |
 */
export function eliminateFour(vectors: Vectors, first: i32, triangle: Vectors, overlaps: Vectors): void {
  const stride = vectors.stride;
  const end = min(first + PIVOTS, vectors.count);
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

  const pivots = vectors.at(first);
  for (let step = 1; step < PIVOTS; step++)
    fourDots(vectors.at(first + step), pivots, stride, overlaps.at(step));
  // An odd last vector is paired with padding.
  for (let later = first + PIVOTS; later < vectors.count; later += 2) {
    for (let which = 0; which < 2; which++) {
      const own = overlaps.at(PIVOTS + which);
      fourDots(vectors.at(later + which), pivots, stride, own);
      // Gives what projecting one pivot at a time would, should the pivots not be quite orthogonal.
      for (let step = 0; step < PIVOTS; step++) {
        for (let earlier = 0; earlier < step; earlier++)
          own[step] -= own[earlier] * overlaps.at(step)[earlier];
        triangle.at(first + step)[later + which] = own[step];
      }
    }
    subtractFourFromTwo(vectors.at(later), pivots, overlaps.at(PIVOTS), overlaps.at(PIVOTS + 1), stride);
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
