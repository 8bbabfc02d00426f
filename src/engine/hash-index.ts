import { compute } from './workspace.js';

/** Finds hashes' places in a fixed list of distinct ones. */
export class HashIndex {
  /** A `HashIndex` of `assembly/hashes.ts`, for kernels that look hashes up themselves. */
  readonly table: Int32Array;

  constructor(readonly hashes: Int32Array) {
    const shift = Math.min(31, Math.clz32(2 * hashes.length));
    const slots = 2 ** (32 - shift);
    const length = 1 + 2 * slots + Math.ceil(slots / Int32Array.BYTES_PER_ELEMENT);
    this.table = compute((workspace) => {
      const table = workspace.filled(Int32Array, length);
      workspace.view(Int32Array, table, 1)[0] = shift;
      workspace.kernels.fillHashIndex(table, workspace.put(hashes), hashes.length);
      return workspace.view(Int32Array, table, length).slice();
    });
  }

  /** -1 for a hash that the list lacks. */
  placesOf(hashes: Int32Array): Int32Array {
    return compute((workspace) => {
      const table = workspace.keep(this.table);
      const places = workspace.put(hashes);
      workspace.kernels.findPlaces(table, places, hashes.length);
      return workspace.view(Int32Array, places, hashes.length).slice();
    });
  }
}
