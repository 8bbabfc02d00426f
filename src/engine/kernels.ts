import { BINARY } from './binary.generated.js';

/** A byte offset in the engine's memory. */
export type Address = number;

/** A Wasm boolean. */
type Flag = 0 | 1;

/** The whole Wasm boundary. Each function is described where `assembly` defines it. */
export interface Kernels {
  memory: WebAssembly.Memory;
  firstFreeAddress(): Address;
  allFinite(values: Address, length: number): Flag;
  isWellFormed(matrix: Address): Flag;

  fillHashIndex(index: Address, hashes: Address, count: number): void;
  findPlaces(index: Address, hashes: Address, count: number): void;
  readHtml(html: Address): void;
  startTree(tree: Address): void;
  startTag(tree: Address, tag: number, start: number, end: number, hasSlash: boolean, traits: number): number;
  endTag(tree: Address, tag: number, start: number, end: number): void;
  addText(tree: Address, start: number, blankEnd: number, end: number, traits: number): number;
  endTree(tree: Address, end: number): void;
  markFieldRegions(regions: Address): void;
  addRow(entries: Address, count: number, vocabulary: Address, rows: Address): void;

  startHeapAt(address: Address): void;
  listPhrases(words: Address, phrases: Address): Address;
  classifyForm(form: Address, lexicon: Address, alone: Address, kind: Address, context: Address): Address;
  listFieldFeatures(
    form: Address,
    lexicon: Address,
    start: number,
    end: number,
    isIsolated: boolean,
  ): Address;
  listKindFeatures(form: Address, lexicon: Address, topics: Address, logits: Address): Address;
  listContextFeatures(
    form: Address,
    lexicon: Address,
    topics: Address,
    logits: Address,
    kinds: Address,
    kindLogits: Address,
  ): Address;
  listConcepts(form: Address, lexicon: Address): Address;
  listTellingFeatures(topic: Address): Address;

  fitIdf(counts: Address, smooth: boolean, documents: Address, idf: Address): void;
  applyIdf(counts: Address, idf: Address, result: Address): void;
  sparseCosines(queries: Address, rows: Address, spread: Address, scales: Address, result: Address): void;

  encodeRow(index: Address, row: number, values: Address, length: number): void;
  findNeighbours(
    index: Address,
    query: Address,
    length: number,
    unit: Address,
    codes: Address,
    best: Address,
  ): void;

  largestMagnitude(values: Address, length: number): number;
  fillPanels(
    matrix: Address,
    rows: number,
    columns: number,
    transposed: boolean,
    divisor: number,
    panels: Address,
  ): void;
  eliminateFour(vectors: Address, first: number, triangle: Address, overlaps: Address): void;
  normalizeVector(vectors: Address, index: number): number;
  orthogonalizeVector(vectors: Address, index: number): number;
  settleVectors(jacobi: Address): void;
  rotateAgainstLater(jacobi: Address, first: number, reach: number, noise: number, tolerance: number): Flag;

  normalizeSparse(matrix: Address): number;
  transposeSparse(matrix: Address, result: Address): void;
  multiplySparse(matrix: Address, dense: Address, result: Address, stride: number): void;
  multiplySparsePanel(matrix: Address, panel: Address, result: Address): void;
  multiplyTransposed(left: Address, right: Address, firstColumn: number, result: Address): void;
  multiplyInPlace(tall: Address, right: Address, columns: number, triangular: boolean, strip: Address): void;
  applyShift(values: Address, image: Address, shift: number, length: number): void;
  fillRandom(values: Address, length: number, seed: number, limit: number): void;
  expandSymmetric(upper: Address, result: Address): number;
  factorCholesky(gram: Address, ridge: number, shift: number, triangle: Address): number;
  invertCholesky(triangle: Address, inverse: Address, result: Address): void;
  setColumn(panels: Address, column: number, vector: Address, factor: number): void;
  getRows(panels: Address, firstRow: number, rows: number, columns: number, matrix: Address): void;
  getColumns(panels: Address, vectors: Address): void;

  scoreLinear(
    rows: Address,
    classes: number,
    weights: Address,
    scales: Address,
    bias: Address,
    logits: Address,
  ): void;
  quantizeLinear(
    features: number,
    classes: number,
    weights: Address,
    integers: Address,
    scales: Address,
    leastStep: number,
  ): void;
  learnExample(training: Address, example: number, learningRate: number): void;
  shrinkWeights(training: Address, strength: number): void;
}

let compiled: WebAssembly.Module | undefined;

/** Compiles on first use, not at import: a page that forbids Wasm can still load modules that import the engine. */
export function instantiate(): Kernels {
  if (!compiled) {
    const text = atob(BINARY);
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    compiled = new WebAssembly.Module(bytes);
  }
  return new WebAssembly.Instance(compiled).exports as unknown as Kernels;
}
