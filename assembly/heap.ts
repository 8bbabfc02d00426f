// The kernels that work on words make strings and arrays. Those lie above all that the caller has laid out, and
// nothing frees them: the next call starts afresh.

/** The allocator keeps a header here. */
const RESERVED_BYTES = 64;

/** The first address above the constants. */
export function firstFreeAddress(): usize {
  return __heap_base + RESERVED_BYTES;
}

/** Drops the objects from an address on. New ones follow there. */
export function startHeapAt(address: usize): void {
  heap.reset();
  heap.alloc(address - __heap_base);
}

export function heapEnd(): usize {
  return heap.alloc(0);
}
