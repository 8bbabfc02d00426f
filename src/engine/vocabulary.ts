import { checkSize } from './checks.js';
import { FeatureList } from './feature-list.js';
import { HashIndex } from './hash-index.js';
import type { Address } from './kernels.js';
import type { LinearModel } from './linear.js';
import type { SparseMatrix } from './matrix.js';
import { checkFinite, compute, type Workspace } from './workspace.js';

/** The features that a model knows, each with a column and an idf weight. It ignores all others. */
export class Vocabulary extends HashIndex {
  constructor(
    hashes: Int32Array,
    readonly idf: Float32Array,
  ) {
    super(hashes);
    checkSize('The number of idf weights', idf.length, hashes.length);
    checkFinite('The idf weights', idf);
  }

  /** One row per example. Each channel of words is a tf-idf vector of its own, so that long texts do not drown short ones. */
  vectorize(lists: readonly FeatureList[]): SparseMatrix {
    return compute((workspace) => {
      const { rows, ...at } = this.putRows(workspace, lists);
      const offsets = workspace.view(Uint32Array, at.offsets, rows + 1).slice();
      return {
        columns: this.hashes.length,
        offsets,
        indices: workspace.view(Uint32Array, at.indices, offsets[rows]).slice(),
        values: workspace.view(Float32Array, at.values, offsets[rows]).slice(),
      };
    });
  }

  /** `model.score(this.vectorize(lists))`, in one call. */
  score(lists: readonly FeatureList[], model: LinearModel): Float32Array {
    checkSize('The number of features', model.features, this.hashes.length);
    return compute((workspace) => {
      const score = model.scorerIn(workspace);
      const { matrix, rows } = this.putRows(workspace, lists);
      return score(matrix, rows);
    });
  }

  private putRows(
    workspace: Workspace,
    lists: readonly FeatureList[],
  ): { matrix: Address; rows: number; offsets: Address; indices: Address; values: Address } {
    const table = workspace.keep(this.table);
    const idf = workspace.keep(this.idf);
    const slots = workspace.reserve(Int32Array, this.hashes.length);
    const { features, hashes, length } = FeatureList.put(workspace, lists);
    const rows = lists.reduce((sum, list) => sum + list.examples, 0);
    const offsets = workspace.reserve(Uint32Array, rows + 1);
    const indices = workspace.reserve(Uint32Array, length);
    const values = workspace.reserve(Float32Array, length);
    const matrix = workspace.putRecord(rows, this.hashes.length, offsets, indices, values);
    workspace.kernels.vectorize(features, hashes, table, idf, slots, matrix);
    return { matrix, rows, offsets, indices, values };
  }
}
