import { within, type Problem } from '../../workspace/problem.js';
import { checkIsReport, REPORT_START } from '../../emit/reports/report-tag.js';
import type { PageComparison } from '../../analysis/states/compare.js';
import { compareAcrossProjects, Grouping, rulesFor } from '../../analysis/states/grouping.js';
import { type MethodOptions, type PageOptions, SNAPSHOT_EXTENSIONS } from '../../analysis/states/options.js';
import type { RunComparison, Snapshots } from '../../analysis/states/runs.js';
import { absolutePath, nodeFiles } from '../../workspace/node/node-files.js';
import { SavedCrawls } from '../../workspace/saved-crawls.js';
import { openProject, type Project, type ProjectOptions } from '../../workspace/node/open-project.js';
import { checkReplaceable } from '../../workspace/node/write-file.js';
import type { SourceFile } from '../../analysis/scan/scanner.js';
import { makeRoom } from './make-room.js';
import { STANDARD_INPUT } from '../../text/paths.js';
import { loadSource, mapSources, type SourceOptions } from './sources.js';

export interface StatesOptions extends MethodOptions, SourceOptions {
  /** A file to write an HTML report to, unless there are `problems`. Only a report is replaced. */
  report?: string;
}

export interface StatesResult {
  /** In the order they were found. A state's first file is the one that the others were compared with. */
  states: { files: string[] }[];
  problems: Problem[];
}

/** Reads snapshots, and remembers the settings and the address of each. */
class SnapshotFiles implements Snapshots {
  private readonly crawls = new SavedCrawls(nodeFiles);
  private readonly known = new Map<string, PageOptions>();
  private standardInput = '';

  constructor(private readonly options: StatesOptions) {}

  readonly read = async (path: string): Promise<string> =>
    path === STANDARD_INPUT ? this.standardInput : (await loadSource(path)).text;

  readonly optionsOf = (path: string): PageOptions => this.known.get(path) ?? {};

  async settle(path: string, project: Project): Promise<PageOptions> {
    const options = {
      ...withSettings(this.options, project),
      url: await this.crawls.urlOf(absolutePath(path)),
    };
    this.known.set(path, options);
    return options;
  }

  /** Passes over reports. */
  async each(
    paths: readonly string[],
    work: (file: SourceFile, options: PageOptions) => unknown,
  ): Promise<Problem[]> {
    const take = async (file: SourceFile, project: Project): Promise<void> => {
      if (file.path === STANDARD_INPUT) this.standardInput = file.text;
      if (file.text.startsWith(REPORT_START) || (await this.crawls.isReport(absolutePath(file.path)))) return;
      await work(file, await this.settle(file.path, project));
    };
    return (await mapSources(paths, take, { extensions: SNAPSHOT_EXTENSIONS, ...this.options })).problems;
  }
}

/** Sorts the snapshots in files, folders and globs into states. */
export async function states(paths: readonly string[], options: StatesOptions = {}): Promise<StatesResult> {
  const { report } = options;
  if (report !== undefined) await checkReplaceable(report, checkIsReport);
  const grouping = await Grouping.create(withSettings(options, await openProject(paths, options)));
  const snapshots = new SnapshotFiles(options);
  const problems = await snapshots.each(paths, async ({ path, text }, own) =>
    grouping.add(text, path, await rulesFor(own)),
  );
  const groups = grouping.finish();
  // A report that lacks snapshots would not say so, and might replace a whole one.
  if (report !== undefined && problems.length === 0) {
    if (groups.length === 0) throw new Error('the paths hold no snapshots');
    await (await import('./report-file.js')).writeStateReport(report, groups, snapshots);
  }
  return { states: groups.map((files) => ({ files })), problems };
}

/** Says whether two snapshot files are one state, and what sets them apart. */
export async function compare(
  a: string,
  b: string,
  options: MethodOptions & ProjectOptions = {},
): Promise<PageComparison> {
  const snapshots = new SnapshotFiles(options);
  const optionsOf = async (path: string): Promise<PageOptions> => {
    const project = await openProject([path], options);
    return within(path, () => snapshots.settle(path, project));
  };
  const read = (path: string): Promise<SourceFile> => within(path, () => loadSource(path));
  const first = await read(a);
  const second = a === b ? first : await read(b);
  const inTurn =
    ({ text }: SourceFile) =>
    (): Promise<string> =>
      makeRoom().then(() => text);
  return compareAcrossProjects([inTurn(first), await optionsOf(a)], [inTurn(second), await optionsOf(b)]);
}

/** Lists the screens that are new, gone or changed between two folders, of snapshots or of crawls. */
export async function compareFolders(
  older: string,
  newer: string,
  options: StatesOptions = {},
): Promise<RunComparison> {
  const { method = 'default', report } = options;
  if (method !== 'default') throw new Error('two folders are compared by the default method only');
  if (report !== undefined) await checkReplaceable(report, checkIsReport);
  const snapshots = new SnapshotFiles(options);
  const runs: [string[], string[]] = [[], []];
  for (const [run, folder] of [older, newer].entries()) {
    // A screen whose snapshot was left out would be called gone.
    const [problem] = await snapshots.each([folder], ({ path }) => runs[run].push(path));
    if (problem) throw new Error(`${problem.path}: ${problem.message}`);
    if (runs[run].length === 0) throw new Error(`${folder}: it holds no snapshots`);
  }
  const comparison = await (await import('../../analysis/states/runs.js')).compareRuns(runs, snapshots);
  if (report !== undefined)
    await (await import('./report-file.js')).writeRunReport(report, comparison, snapshots);
  return comparison;
}

/** The project's threshold is meant for the default method: the paper's has a scale of its own. */
function withSettings(
  { method = 'default', threshold, ignore = [] }: MethodOptions,
  { settings }: Project,
): MethodOptions {
  return {
    method,
    threshold: threshold ?? (method === 'default' ? settings.states?.threshold : undefined),
    ignore: [...(settings.states?.ignore ?? []), ...ignore],
  };
}
