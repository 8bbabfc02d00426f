import { getHeapStatistics } from 'node:v8';

/** The most garbage that may lie about when a file is read. The largest file needs the rest of 1 GB. */
const MAX_GROWTH = 100_000_000;

let leastUsed = Infinity;

/**
 * Frees the pages that are done with, once they take much room. Left alone, V8 lets its heap grow to four times what
 * it last found in use, and so would hold several large pages at once.
 */
export async function makeRoom(): Promise<void> {
  const used = usedBytes();
  leastUsed = Math.min(leastUsed, used);
  if (used - leastUsed < MAX_GROWTH) return;
  // Where the inspector is left out or forbidden, V8 collects in its own time.
  await collectGarbage().catch(() => {});
  leastUsed = usedBytes();
}

/** A page's records lie outside the heap. */
function usedBytes(): number {
  const { used_heap_size: heap, external_memory: outside } = getHeapStatistics();
  return heap + outside;
}

/** A session within the process opens no port, and is the one way to ask for this without V8's flags. */
async function collectGarbage(): Promise<void> {
  const session = new (await import('node:inspector/promises')).Session();
  session.connect();
  try {
    await session.post('HeapProfiler.collectGarbage');
  } finally {
    session.disconnect();
  }
}
