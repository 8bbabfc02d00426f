// The kernels allocate nothing and keep no state: `src/engine/workspace.ts` lays out memory for each call.
export * from './checks';
export * from './linear';
export * from './linear-training';
export { fitIdf, applyIdf } from './tf-idf';
export { fillHashIndex, findPlaces } from './hashes';
export { hashFeatures, vectorize } from './features';
export * from './phrases';
export { readHtml, readNext } from './html';
export * from './nesting';
export * from './sparse-cosines';
export * from './neighbours';
export * from './vectors';
export * from './jacobi';
export * from './sparse-products';
export * from './panels';
export * from './cholesky';

/** The first address above the constants. */
export function firstFreeAddress(): usize {
  return __heap_base;
}
