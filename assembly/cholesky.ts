// Cholesky factors of small Gram matrices, in double precision.
import { DOUBLES_PER_LINE, Panels, roundUp, Vectors } from './layout';
import { setColumn } from './panels';
import { addMultiple, scale } from './vector-arithmetic';

/**
 * Finds the upper triangle R with Rᵀ R = Yᵀ Y, from the upper triangle of that Gram matrix. Its diagonal is first raised
 * by the share `ridge`, and lowered by `shift`. Returns the independence of Y's columns: the least share of a column's
 * squared length that is at right angles to the columns before it. Zero means that there is no such R.
 */
export function factorCholesky(gram: Vectors, ridge: f64, shift: f64, triangle: Vectors): f64 {
  let independence: f64 = 1;
  for (let row = 0; row < triangle.count; row++) {
    const vector = triangle.at(row);
    const square = gram.at(row)[row] * (1 + ridge) - shift;
    vector.copy(gram.at(row), triangle.stride);
    vector[row] = square;
    // The arithmetic takes whole lines, so it starts a little left of the diagonal.
    const start = row & -DOUBLES_PER_LINE;
    for (let earlier = 0; earlier < row; earlier++) {
      const other = triangle.at(earlier);
      addMultiple(vector.from(start), other.from(start), -other[row], triangle.stride - start);
    }
    const rest = vector[row];
    if (!(rest > 0)) return 0;
    independence = min(independence, rest / square);
    vector.clear(row);
    scale(vector.from(start), 1 / sqrt(rest), triangle.stride - start);
  }
  return independence;
}

/** Writes R⁻¹, which turns Y into orthonormal columns, to `result`. `inverse` is room for its columns. */
export function invertCholesky(triangle: Vectors, inverse: Vectors, result: Panels): void {
  inverse.values.clear(inverse.count * inverse.stride);
  for (let column = 0; column < triangle.count; column++) {
    const vector = inverse.at(column);
    const reciprocal = 1 / triangle.at(column)[column];
    vector[column] = reciprocal;
    for (let row = 0; row < column; row++) {
      addMultiple(
        vector,
        inverse.at(row),
        -triangle.at(row)[column] * reciprocal,
        roundUp(row + 1, DOUBLES_PER_LINE),
      );
    }
    setColumn(result, column, vector, 1);
  }
}
