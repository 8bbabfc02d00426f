import { setImmediate as nextTurn } from 'node:timers/promises';
import { Tinypool } from 'tinypool';
import { fileScanner, type ScanJob, type ScanOutcome } from './scan-file.js';
import type { ScannedBatch, WorkerJob } from './scan-worker.js';
import type { FileRecord } from '../../workspace/node/file-record.js';
import { packageFile } from '../../workspace/node/package-file.js';

const WORKER = packageFile('dist/node/scan-worker.js').href;
const MAX_BATCH = 8;
// A worker has its next batch at hand while this thread is too busy to send one.
const BATCHES_PER_WORKER = 2;

/** Shares files between this thread and `threads - 1` workers. The outcomes are in the files' order. */
export async function scanInThreads(
  files: readonly string[],
  job: ScanJob,
  advance: (count: number) => void,
  threads: number,
  records?: FileRecord[],
): Promise<ScanOutcome[]> {
  const scanHere = fileScanner(job);
  const workers = threads - 1;
  const pool = new Tinypool({
    filename: WORKER,
    workerData: { job, isRecorded: records !== undefined } satisfies WorkerJob,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: BATCHES_PER_WORKER,
  });
  const outcomes: ScanOutcome[] = new Array(files.length);
  let next = 0;

  async function takeBatches(size: number, run: (batch: string[]) => Promise<ScanOutcome[]>): Promise<void> {
    while (next < files.length) {
      const start = next;
      const results = await run(files.slice(start, (next += size)));
      results.forEach((outcome, index) => (outcomes[start + index] = outcome));
      advance(results.length);
      await nextTurn();
    }
  }

  async function scanInWorker(batch: string[]): Promise<ScanOutcome[]> {
    const { outcomes, record }: ScannedBatch = await pool.run(batch);
    records?.push(record);
    return outcomes;
  }

  const batchSize = Math.min(MAX_BATCH, Math.ceil(files.length / threads / MAX_BATCH));
  try {
    await Promise.all([
      takeBatches(1, async ([path]) => [await scanHere(path)]),
      ...Array.from({ length: workers * BATCHES_PER_WORKER }, () => takeBatches(batchSize, scanInWorker)),
    ]);
    return outcomes;
  } finally {
    await pool.destroy();
  }
}
