import { SparseBuilder, type SparseMatrix } from '../engine/index.js';

/** Counts the terms of documents, a row for each. A term gets its column when it is first met. */
export class TermCounts {
  private readonly columns = new Map<string, number>();
  private readonly rows = new SparseBuilder();

  addRow(terms: Iterable<string>): void {
    for (const term of terms) {
      if (!this.columns.has(term)) this.columns.set(term, this.columns.size);
      this.rows.add(this.columns.get(term) as number);
    }
    this.rows.endRow();
  }

  /** The rows that were added since the last call. A matrix needs a column, even without a term. */
  build(): SparseMatrix {
    return this.rows.build(Math.max(this.columns.size, 1));
  }

  /** The rows of further documents, without the terms that have no column yet. */
  ofKnownTerms(documents: string[][]): SparseMatrix {
    for (const terms of documents) this.addRow(terms.filter((term) => this.columns.has(term)));
    return this.build();
  }
}
