// The kernels keep no state: `src/engine/workspace.ts` lays out memory for each call.
export * from './checks';
export * from './linear';
export * from './linear-training';
export { fitIdf, applyIdf } from './tf-idf';
export { fillHashIndex, findPlaces } from './hashes';
export { addRow } from './features';
export { firstFreeAddress, startHeapAt } from './heap';
export { listPhrases } from './phrases';
export * from './topics/model';
export { readHtml, readNext } from './html';
export * from './nesting';
export * from './sparse-cosines';
export * from './neighbours';
export * from './vectors';
export * from './jacobi';
export * from './sparse-products';
export * from './panels';
export * from './cholesky';
