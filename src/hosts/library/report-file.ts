import path from 'node:path';
import type { RunComparison, Snapshots } from '../../analysis/states/runs.js';
import { renderStateReport } from '../../emit/reports/render-report.js';
import type { RenderOptions } from '../../emit/reports/report-page.js';
import { checkIsReport } from '../../emit/reports/report-tag.js';
import { renderRunReport } from '../../emit/reports/run-report.js';
import { buildStateReport } from '../../emit/reports/state-report.js';
import { writeOwnFile } from '../../workspace/node/write-file.js';
import { STANDARD_INPUT } from '../../text/paths.js';

export async function writeStateReport(
  file: string,
  states: string[][],
  { read, optionsOf }: Snapshots,
): Promise<void> {
  const report = await buildStateReport(states, read, optionsOf);
  await writeOwnFile(file, renderStateReport(report, linksFrom(file)), checkIsReport);
}

export async function writeRunReport(file: string, runs: RunComparison, snapshots: Snapshots): Promise<void> {
  await writeOwnFile(file, await renderRunReport(runs, snapshots, linksFrom(file)), checkIsReport);
}

/** A report's links lead to the snapshots. */
function linksFrom(file: string): RenderOptions {
  const hrefOf = (snapshot: string): string =>
    snapshot === STANDARD_INPUT
      ? '#'
      : path.relative(path.dirname(file), snapshot).split(path.sep).map(encodeURIComponent).join('/');
  return { hrefOf };
}
