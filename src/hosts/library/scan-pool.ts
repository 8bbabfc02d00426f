import { setImmediate as nextTurn } from 'node:timers/promises';
import { Tinypool } from 'tinypool';
import { FileScanner, type ScanJob, type ScanOutcome } from './scan-file.js';
import type { ScannedBatch, WorkerJob } from './scan-worker.js';
import type { FileRecord } from '../../workspace/node/file-record.js';
import { packageFile } from '../../workspace/node/package-file.js';

const WORKER = packageFile('dist/node/scan-worker.js').href;
const MAX_BATCH = 16;
/** Batches are small enough for each thread to have so many, so that all end at about the same time. */
const MIN_BATCHES_PER_THREAD = 8;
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
  const here = new FileScanner(job);
  const workers = threads - 1;
  const pool = new Tinypool({
    filename: WORKER,
    workerData: { job, isRecorded: records !== undefined } satisfies WorkerJob,
    minThreads: workers,
    maxThreads: workers,
    concurrentTasksPerWorker: BATCHES_PER_WORKER,
  });
  const outcomes: ScanOutcome[] = new Array(files.length);
  const batchSize = Math.min(MAX_BATCH, Math.ceil(files.length / threads / MIN_BATCHES_PER_THREAD));
  let next = 0;

  async function takeBatches(run: (batch: string[]) => Promise<ScanOutcome[]>): Promise<void> {
    while (next < files.length) {
      const start = next;
      const results = await run(files.slice(start, (next += batchSize)));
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

  try {
    await Promise.all([
      takeBatches((batch) => here.scan(batch)),
      ...Array.from({ length: workers * BATCHES_PER_WORKER }, () => takeBatches(scanInWorker)),
    ]);
    return outcomes;
  } finally {
    await pool.destroy();
  }
}
