import { checkSize } from './checks.js';
import { ENTRY_SIZE, type FeatureList } from './feature-list.js';
import { HashIndex } from './hash-index.js';
import type { Address } from './kernels.js';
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

  /** One row for each list. Each channel of words is a tf-idf vector of its own. */
  vectorize(lists: readonly FeatureList[]): SparseMatrix {
    const columns = this.hashes.length;
    const sizes = lists.map(({ entries }) => entries.length);
    const room = sizes.reduce((sum, size) => sum + size / ENTRY_SIZE, 0);
    return compute((workspace) => {
      const vocabulary = this.put(workspace);
      const offsets = workspace.filled(Uint32Array, lists.length + 1);
      const indices = workspace.reserve(Uint32Array, room);
      const values = workspace.reserve(Float32Array, room);
      const rows = workspace.putRecord(0, columns, offsets, indices, values);
      const example = workspace.reserve(
        Int32Array,
        sizes.reduce((most, size) => Math.max(most, size), 0),
      );
      for (const { entries } of lists) {
        workspace.integers.set(entries, example / 4);
        workspace.kernels.addRow(example, entries.length / ENTRY_SIZE, vocabulary, rows);
      }
      const length = workspace.integers[offsets / 4 + lists.length];
      return {
        columns,
        offsets: workspace.view(Uint32Array, offsets, lists.length + 1).slice(),
        indices: workspace.view(Uint32Array, indices, length).slice(),
        values: workspace.view(Float32Array, values, length).slice(),
      };
    });
  }

  /** As a `Vocabulary` of `assembly/features.ts`. */
  put(workspace: Workspace): Address {
    const columns = workspace.keep(this.table);
    return workspace.putRecord(
      columns,
      workspace.keep(this.idf),
      workspace.reserve(Int32Array, this.hashes.length),
    );
  }
}
