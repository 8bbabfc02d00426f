// V8 optimises as if a program ran for hours. `scan` and `generate` run for seconds, and own their process.
import { setFlagsFromString } from 'node:v8';
import { loadEngine, loadTreeWriter } from '../../engine/index.js';

/** A short job never earns back the optimising of a grammar's huge functions. */
const LATE_FOR_WASM = '--wasm-tiering-budget=2000000000';
/** Node 20 has only its slowest optimiser, which would take two fifths of a scan. Later ones lack the budget's flag. */
const LESS_FOR_JAVASCRIPT = process.versions.node.startsWith('20.')
  ? ['--interrupt-budget=500000', '--no-turbo-inlining']
  : [];

export function tuneForShortJob(): void {
  // An instance keeps the budget that it started with, and the engine's small kernels are worth optimising at once.
  loadEngine();
  loadTreeWriter();
  for (const flag of [LATE_FOR_WASM, ...LESS_FOR_JAVASCRIPT]) setFlagsFromString(flag);
}
