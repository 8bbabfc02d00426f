import { workerData } from 'node:worker_threads';
import { recordFiles, type FileRecord } from '../../workspace/node/file-record.js';
import { FileScanner, type ScanJob, type ScanOutcome } from './scan-file.js';

export interface WorkerJob {
  job: ScanJob;
  isRecorded: boolean;
}

export interface ScannedBatch {
  outcomes: ScanOutcome[];
  record: FileRecord;
}

// Tinypool puts its own data first.
const { job, isRecorded } = workerData[1] as WorkerJob;
const takeRecord = isRecorded ? recordFiles() : (): FileRecord => [];
const scanner = new FileScanner(job);

export default async function scanBatch(paths: string[]): Promise<ScannedBatch> {
  const outcomes = await scanner.scan(paths);
  return { outcomes, record: takeRecord() };
}
