// All of `scan` that a cached result does without.
import { recordFiles, type FileRecord } from '../../workspace/node/file-record.js';
import { scanAndRecord, type ScanOptions, type ScanResult } from '../library/scan.js';
import { tuneForShortJob } from './v8-flags.js';

export async function freshScan(
  paths: readonly string[],
  options: ScanOptions,
  isRecorded: boolean,
): Promise<{ result: ScanResult; record: FileRecord }> {
  tuneForShortJob();
  if (!isRecorded) return { result: await scanAndRecord(paths, options), record: [] };
  const ofThisThread = recordFiles();
  const ofWorkers: FileRecord[] = [];
  const result = await scanAndRecord(paths, options, ofWorkers);
  return { result, record: [ofThisThread(), ...ofWorkers].flat() };
}
