import { Span, Sparse } from './layout';

/** `documents` is zeroed room for one count per column. */
export function fitIdf(counts: Sparse, smooth: bool, documents: Span<i32>, idf: Span<f32>): void {
  for (let entry = 0, end = counts.offsets[counts.rows]; entry < end; entry++) {
    if (counts.values[entry] !== 0) documents[counts.indices[entry]] += 1;
  }
  const extra = f32(smooth);
  for (let column = 0; column < counts.columns; column++) {
    const seen = f32(documents[column]) + extra;
    idf[column] = seen === 0 ? 0 : Mathf.log2((f32(counts.rows) + extra) / seen) + extra;
  }
}

export function applyIdf(counts: Sparse, idf: Span<f32>, result: Span<f32>): void {
  for (let row = 0; row < counts.rows; row++)
    weighRow(counts.indices, counts.values, counts.offsets[row], counts.offsets[row + 1], idf, result);
}

/** Weights some counts and scales them to unit length. Without weight they stay zero. `result` may be `counts`. */
export function weighRow(
  indices: Span<i32>,
  counts: Span<f32>,
  start: i32,
  end: i32,
  idf: Span<f32>,
  result: Span<f32>,
): void {
  let squares: f64 = 0;
  for (let entry = start; entry < end; entry++) {
    const weight = f64(counts[entry]) * idf[indices[entry]];
    squares += weight * weight;
  }
  const scale = squares > 0 ? 1 / sqrt(squares) : 0;
  for (let entry = start; entry < end; entry++)
    result[entry] = f32(scale * counts[entry] * idf[indices[entry]]);
}
