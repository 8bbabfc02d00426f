import type { ScanDetails, ScannedFile, Scanner, SourceFile } from '../../analysis/scan/scanner.js';
import type { ProjectOptions } from '../../workspace/node/open-project.js';
import { ProjectScanners } from './project-scanners.js';
import { attempt, outcomeOf, type Outcome } from './sources.js';

/** Plain data, which can be sent to another thread. */
export type ScanJob = ProjectOptions & ScanDetails;

export type ScanOutcome = Outcome<ScannedFile>;

/**
 * Each step is taken for about this many characters before the next. Its code and its tables then stay in the
 * processor's caches, which saves a tenth of a scan.
 */
const BATCH_LENGTH = 500_000;
const MAX_BATCH_FILES = 32;

/** Reads and scans files in their order. A file that fails is a problem among the outcomes. */
export class FileScanner {
  private readonly scanners: ProjectScanners;

  constructor(private readonly job: ScanJob) {
    this.scanners = new ProjectScanners(job);
  }

  async scan(paths: readonly string[], afterEach?: () => void): Promise<ScanOutcome[]> {
    const outcomes: ScanOutcome[] = [];
    while (outcomes.length < paths.length) {
      for (const outcome of await this.scanFirst(
        paths.slice(outcomes.length, outcomes.length + MAX_BATCH_FILES),
      )) {
        outcomes.push(outcome);
        afterEach?.();
      }
    }
    return outcomes;
  }

  /** As many as make a batch. */
  private async scanFirst(paths: string[]): Promise<ScanOutcome[]> {
    const sources: Outcome<SourceFile>[] = [];
    for (let length = 0; length < BATCH_LENGTH && sources.length < paths.length;) {
      const source = await attempt(paths[sources.length], (loaded) => loaded);
      sources.push(source);
      if ('result' in source) length += source.result.text.length;
    }
    const found = await this.step(paths, sources, (scanner, source) => scanner.find(source));
    return this.step(paths, found, (scanner, file) => scanner.scanFound(file, this.job));
  }

  private async step<From, To>(
    paths: string[],
    earlier: Outcome<From>[],
    work: (scanner: Scanner, from: From) => Promise<To>,
  ): Promise<Outcome<To>[]> {
    const outcomes: Outcome<To>[] = [];
    for (const outcome of earlier) {
      const path = paths[outcomes.length];
      outcomes.push(
        'result' in outcome
          ? await outcomeOf(path, async () => work((await this.scanners.of(path)).scanner, outcome.result))
          : outcome,
      );
    }
    return outcomes;
  }
}
