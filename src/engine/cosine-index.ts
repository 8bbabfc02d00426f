import { checkCount, checkSize } from './checks.js';
import type { Address } from './kernels.js';
import { checkShape, type DenseMatrix, enlarged } from './matrix.js';
import { compute, roundUp, type Workspace } from './workspace.js';

export interface Neighbour {
  /** Rows are numbered from 0 in the order they were added. */
  index: number;
  similarity: number;
}

/** Beyond this, the kernel's integer dot products could overflow. */
const MAX_DIMENSIONS = 2 ** 16;

/** The kernel takes so many values of so many rows at a time. */
const VALUES_AT_ONCE = 8;
const ROWS_AT_ONCE = 4;

/** Finds the rows most like a query, exactly. A row of zeros has cosine 0 with everything. */
export class CosineIndex {
  private count = 0;
  // The arrays of `CosineIndex` in assembly/neighbours.ts.
  private readonly stride: number;
  private units = new Float32Array(0);
  private codes = new Int8Array(0);
  private scales = new Float32Array(0);
  private errors = new Float32Array(0);

  constructor(readonly dimensions: number) {
    checkCount('The number of dimensions', dimensions);
    if (dimensions > MAX_DIMENSIONS)
      throw new RangeError(`An index has at most ${MAX_DIMENSIONS} dimensions.`);
    this.stride = roundUp(Math.max(dimensions, 1), VALUES_AT_ONCE);
  }

  get size(): number {
    return this.count;
  }

  add(matrix: DenseMatrix): void {
    const { rows } = matrix;
    const { stride, dimensions, count } = this;
    compute((workspace) => {
      const values = this.putRows(workspace, matrix);
      const units = workspace.reserve(Float32Array, rows * stride);
      const codes = workspace.reserve(Int8Array, rows * stride);
      const scales = workspace.reserve(Float32Array, rows);
      const errors = workspace.reserve(Float32Array, rows);
      const added = workspace.putRecord(rows, stride, units, codes, scales, errors);
      for (let row = 0; row < rows; row++) {
        workspace.kernels.encodeRow(
          added,
          row,
          values + Float32Array.BYTES_PER_ELEMENT * row * dimensions,
          dimensions,
        );
      }
      this.makeRoom(count + rows);
      this.units.set(workspace.view(Float32Array, units, rows * stride), count * stride);
      this.codes.set(workspace.view(Int8Array, codes, rows * stride), count * stride);
      this.scales.set(workspace.view(Float32Array, scales, rows), count);
      this.errors.set(workspace.view(Float32Array, errors, rows), count);
    });
    this.count += rows;
  }

  /** For each query, its `k` nearest rows (or all, if there are fewer), best first. Ties go to the earlier row. */
  search(queries: DenseMatrix, k: number): Neighbour[][] {
    checkCount('The number of neighbours', k);
    const { stride, dimensions, count } = this;
    const wanted = Math.min(k, count);
    return compute((workspace) => {
      const index = workspace.putRecord(
        count,
        stride,
        workspace.keep(this.units, count * stride),
        workspace.keep(this.codes, count * stride),
        workspace.keep(this.scales, count),
        workspace.keep(this.errors, count),
      );
      const values = this.putRows(workspace, queries);
      const unit = workspace.reserve(Float32Array, stride);
      const codes = workspace.reserve(Int16Array, stride);
      const rows = workspace.reserve(Uint32Array, wanted);
      const similarities = workspace.reserve(Float32Array, wanted);
      const best = workspace.putRecord(wanted, rows, similarities);
      const bestRows = workspace.view(Uint32Array, rows, wanted);
      const bestSimilarities = workspace.view(Float32Array, similarities, wanted);

      return Array.from({ length: queries.rows }, (_, query) => {
        if (wanted === 0) return [];
        workspace.kernels.findNeighbours(
          index,
          values + Float32Array.BYTES_PER_ELEMENT * query * dimensions,
          dimensions,
          unit,
          codes,
          best,
        );
        const neighbours: Neighbour[] = [];
        bestRows.forEach((row, slot) => neighbours.push({ index: row, similarity: bestSimilarities[slot] }));
        return neighbours.sort((a, b) => b.similarity - a.similarity || a.index - b.index);
      });
    });
  }

  private putRows(workspace: Workspace, matrix: DenseMatrix): Address {
    checkShape(matrix);
    checkSize('The number of columns', matrix.columns, this.dimensions);
    return workspace.putFinite('A matrix', matrix.values);
  }

  private makeRoom(rows: number): void {
    if (rows <= this.scales.length) return;
    const capacity = roundUp(rows, ROWS_AT_ONCE);
    this.units = enlarged(this.units, capacity * this.stride);
    this.codes = enlarged(this.codes, capacity * this.stride);
    this.scales = enlarged(this.scales, capacity);
    this.errors = enlarged(this.errors, capacity);
  }
}
