import type { Address } from './kernels.js';
import { LINE_BYTES, roundUp, type Workspace } from './workspace.js';

/** The vectors that `eliminateFour` takes at a time. */
export const PIVOTS = 4;

/** A `Vectors` of assembly/layout.ts, all zeros at first. */
export class Vectors {
  private readonly stride: number;
  private readonly values: Address;
  readonly address: Address;

  constructor(
    readonly workspace: Workspace,
    readonly count: number,
    readonly length: number,
  ) {
    this.stride = roundUp(length, LINE_BYTES / Float64Array.BYTES_PER_ELEMENT);
    this.values = workspace.filled(Float64Array, roundUp(count, PIVOTS) * this.stride);
    this.address = workspace.putRecord(count, this.stride, this.values);
  }

  at(index: number): Address {
    return this.values + Float64Array.BYTES_PER_ELEMENT * index * this.stride;
  }

  /** A copy of the diagonal. */
  diagonal(): Float64Array<ArrayBuffer> {
    const { count, stride } = this;
    const values = this.workspace.view(Float64Array, this.values, count * stride);
    return new Float64Array(count).map((_, index) => values[index * stride + index]);
  }

  view(index: number): Float64Array {
    return this.workspace.view(Float64Array, this.at(index), this.length);
  }
}
