import { InvalidArgumentError, type Command } from 'commander';
import type { ScanOptions, ScanResult } from '../../library/scan.js';
import { STANDARD_INPUT } from '../../../text/paths.js';
import { reportLabelFaults } from '../label-report.js';
import { EXIT, printJson, printLines } from '../output.js';
import { INCOMPLETE, reportProblems, withPaths, type CommonFlags } from '../paths.js';
import { withProgress } from '../progress.js';
import { CachedScan } from '../scan-cache.js';
import { fieldReport, findingReport } from '../scan-report.js';

type Flags = CommonFlags & ScanOptions & { cache: boolean };

export function define(command: Command): void {
  withPaths(command)
    .option('--explain', 'show the words that decided each topic')
    .option('--lint', 'report missing or wrong autocomplete tokens and input types')
    .option('--threads <count>', 'how many threads to use (default: by cores and job size)', threadCount)
    .option('--no-cache', 'neither use nor keep the result of an unchanged project')
    .action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const { files, problems, labelFaults } = await resultOf(paths, flags);
  if (files.some(({ findings }) => findings?.length)) process.exitCode = EXIT.finding;
  reportProblems(problems, files.length, flags.lint ? INCOMPLETE : undefined);
  reportLabelFaults(labelFaults ?? []);

  if (flags.json) printJson({ files, problems, labelFaults });
  else if (files.length > 0 || problems.length === 0)
    printLines((flags.lint ? findingReport : fieldReport)(files));
}

async function resultOf(paths: string[], flags: Flags): Promise<ScanResult> {
  const cache = flags.cache && !paths.includes(STANDARD_INPUT) ? new CachedScan(paths, flags) : undefined;
  const cached = cache?.read();
  if (cached) return cached;
  const { freshScan } = await import('../fresh-scan.js');
  const { result, record } = await withProgress('Scanning', (onProgress) =>
    freshScan(paths, { ...flags, onProgress }, cache !== undefined),
  );
  await cache?.write(result, record);
  return result;
}

function threadCount(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99.');
  return Number(text);
}
