import { checkCount, checkSize, notFinite } from './checks.js';
import { type Address, instantiate, type Kernels } from './kernels.js';
import { type NumberArray, rowCount, type SparseMatrix } from './matrix.js';

interface ArrayType<T extends NumberArray> {
  new (buffer: ArrayBuffer, address: Address, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

const PAGE_BYTES = 2 ** 16;
const MAX_BYTES = 2 ** 31;
/** Growing is slow, and pages that are never touched cost nothing. */
const SPARE_BYTES = 2 ** 23;
const IDLE_BYTES = 2 ** 26;
/** Blocks start on a cache line, and kernels may read this far past the end of one. */
export const LINE_BYTES = 64;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/**
 * The engine's memory, handed out front to back:
 *
 *     | constants | kept arrays | blocks of the current call | free
 *                               ^ floor                      ^ top
 *
 * Models own plain typed arrays, and kept arrays are only a cache of those. So nothing is ever freed:
 * a workspace that has grown too large is dropped whole, and the next call fills a new one.
 */
export class Workspace {
  readonly kernels: Kernels = instantiate();
  private buffer = this.kernels.memory.buffer;
  /** All of the memory, for calls that are too small to pay for a view. Valid until more is reserved. */
  integers = new Int32Array(this.buffer);
  private nodeBuffer = nodeBufferOn(this.buffer);
  private size = this.buffer.byteLength;
  private floor = this.kernels.firstFreeAddress();
  private top = this.floor;
  private readonly kept = new WeakMap<NumberArray, { address: Address; length: number }>();
  private readonly layouts = new WeakMap<object, Address[]>();
  private largestKept = 0;

  get bytes(): number {
    return this.size;
  }

  get oversized(): boolean {
    return this.bytes > IDLE_BYTES + 4 * this.largestKept;
  }

  endCall(): void {
    this.top = this.floor;
  }

  /** Room for `length` values, holding whatever was there before. */
  reserve(type: ArrayType<NumberArray>, length: number): Address {
    const address = roundUp(this.top, LINE_BYTES);
    const end = address + length * type.BYTES_PER_ELEMENT;
    if (end + LINE_BYTES > MAX_BYTES)
      throw new RangeError('This needs more than the engine’s 2 GB of memory.');
    if (end + LINE_BYTES > this.bytes) {
      this.kernels.memory.grow(
        Math.ceil(Math.min(end + SPARE_BYTES, MAX_BYTES) / PAGE_BYTES) - this.bytes / PAGE_BYTES,
      );
      this.followMemory();
    }
    this.top = end;
    return address;
  }

  filled(type: ArrayType<NumberArray>, length: number, value = 0): Address {
    const address = this.reserve(type, length);
    this.view(type, address, length).fill(value);
    return address;
  }

  /** A window on the memory, valid until more is reserved. Results leave the engine as a `slice()` of it. */
  view<T extends NumberArray>(type: ArrayType<T>, address: Address, length: number): T {
    return new type(this.buffer, address, length);
  }

  put(array: NumberArray): Address {
    const type = array.constructor as ArrayType<NumberArray>;
    const address = this.reserve(type, array.length);
    this.view(type, address, array.length).set(array);
    return address;
  }

  putFinite(what: string, values: Float32Array): Address {
    const address = this.put(values);
    if (!this.kernels.allFinite(address, values.length)) throw notFinite(what);
    return address;
  }

  /** A text's UTF-16 units, with room for one more. */
  putText(text: string): Address {
    const address = this.reserve(Uint16Array, text.length + 1);
    if (this.nodeBuffer) this.nodeBuffer.write(text, address, 'utf16le');
    else {
      const units = this.view(Uint16Array, address, text.length);
      for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
    }
    return address;
  }

  /** Runs a kernel that makes objects above the blocks, and views the numbers that it returns. Reserve nothing after it. */
  replyOf(kernel: () => Address): Float64Array {
    this.kernels.startHeapAt(this.top);
    let reply: Address;
    try {
      reply = kernel();
    } finally {
      if (this.integers.length === 0) this.followMemory();
    }
    return this.view(Float64Array, reply, this.sizeOfObject(reply) / Float64Array.BYTES_PER_ELEMENT);
  }

  /** One of those objects. */
  stringAt(address: Address): string {
    const units = this.view(Uint16Array, address, this.sizeOfObject(address) / Uint16Array.BYTES_PER_ELEMENT);
    return units.reduce((text, unit) => text + String.fromCharCode(unit), '');
  }

  /** An unmanaged AssemblyScript object whose fields are all integers or addresses, in order. */
  putRecord(...fields: number[]): Address {
    const address = this.reserve(Uint32Array, fields.length);
    for (let field = 0; field < fields.length; field++) this.integers[address / 4 + field] = fields[field];
    return address;
  }

  /** Checks a matrix and copies it in as a `Sparse` of `assembly/layout.ts`. */
  putSparse(matrix: SparseMatrix, expectedColumns = matrix.columns): Address {
    const { columns, offsets, indices, values } = matrix;
    checkCount('The number of columns', columns);
    checkSize('The number of columns', columns, expectedColumns);
    checkSize('The first offset', offsets[0], 0);
    checkSize('The number of indices', indices.length, offsets[rowCount(matrix)]);
    checkSize('The number of values', values.length, indices.length);
    const arrays = [this.put(offsets), this.put(indices), this.putFinite('A matrix', values)];
    const address = this.putRecord(rowCount(matrix), columns, ...arrays);
    if (!this.kernels.isWellFormed(address)) {
      throw new RangeError(
        `A matrix’s offsets must not fall, and its indices must be below its ${columns} columns.`,
      );
    }
    return address;
  }

  /**
   * Copies in the first `length` values of an array once, for this call and later ones. The array may be appended to
   * but not changed. Call this before reserving anything else, or that is kept too.
   */
  keep(array: NumberArray, length = array.length): Address {
    const type = array.constructor as ArrayType<NumberArray>;
    let copy = this.kept.get(array);
    if (!copy) {
      copy = { address: this.reserve(type, array.length), length: 0 };
      this.kept.set(array, copy);
      this.floor = this.top;
      this.largestKept = Math.max(this.largestKept, array.byteLength);
    }
    if (copy.length < length) {
      this.view(type, copy.address, length).set(array.subarray(copy.length, length), copy.length);
      copy.length = length;
    }
    return copy.address;
  }

  /** Keeps all that `layOut` reserves, and the addresses that it gives, for later calls with this key. As `keep`, call it first. */
  keepLayout(key: object, layOut: () => Address[]): Address[] {
    let addresses = this.layouts.get(key);
    if (!addresses) {
      this.layouts.set(key, (addresses = layOut()));
      this.floor = this.top;
    }
    return addresses;
  }

  /** AssemblyScript keeps an object's bytes in the integer before it. */
  private sizeOfObject(address: Address): number {
    return this.integers[address / 4 - 1];
  }

  /** Growing empties the views of the memory. */
  private followMemory(): void {
    this.buffer = this.kernels.memory.buffer;
    this.size = this.buffer.byteLength;
    this.integers = new Int32Array(this.buffer);
    this.nodeBuffer = nodeBufferOn(this.buffer);
  }
}

/** It copies a text many times faster than a loop does. Browsers have nothing like it. */
function nodeBufferOn(
  buffer: ArrayBuffer,
): { write(text: string, at: number, encoding: 'utf16le'): void } | undefined {
  return (globalThis as Partial<typeof globalThis>).Buffer?.from(buffer);
}

let shared: Workspace | undefined;

/** Compiles the engine now, and not at its first use. */
export function loadEngine(): void {
  shared ??= new Workspace();
}

/** Runs one job. Its addresses and views end with it, so jobs must not nest. */
export function compute<T>(job: (workspace: Workspace) => T): T {
  const workspace = (shared ??= new Workspace());
  try {
    return job(workspace);
  } finally {
    workspace.endCall();
    if (workspace.oversized) shared = undefined;
  }
}

export function checkFinite(what: string, values: Float32Array): void {
  compute((workspace) => workspace.putFinite(what, values));
}
