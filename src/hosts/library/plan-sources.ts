// From paths to the neutral plan.
import type { Plan } from '../../emit/targets/plan.js';
import type { PlanOptions } from '../../emit/targets/planner.js';
import { folderOf, isAtOrBelow, relativePath } from '../../text/paths.js';
import { absolutePath, nodeFiles } from '../../workspace/node/node-files.js';
import { openProject, type Project } from '../../workspace/node/open-project.js';
import type { Problem } from '../../workspace/problem.js';
import { SavedCrawls } from '../../workspace/saved-crawls.js';
import { makeRoom } from './make-room.js';
import { ProjectScanners } from './project-scanners.js';
import { listSources, mapSources, type SourceOptions } from './sources.js';

export interface SourcePlanOptions
  extends SourceOptions, Pick<PlanOptions, 'cases' | 'controls' | 'allowDangerous'> {
  /** These two win over the project's settings. */
  locale?: string;
  seed?: number;
  /** The folders of crawls. With any, no crawl's files are taken for source. */
  crawls?: string[];
}

export interface PlannedSources {
  plan: Plan;
  /** The absolute paths of the files that were read. */
  read: string[];
  problems: Problem[];
  projects: Project[];
}

export async function planSources(
  paths: readonly string[],
  options: SourcePlanOptions,
): Promise<PlannedSources> {
  const { cases, controls, allowDangerous, locale, seed, crawls = [] } = options;
  const project = await openProject(paths, options);
  const scanners = new ProjectScanners(options);
  const { Planner } = await import('../../emit/targets/planner.js');
  const { testsAmong } = await import('../../emit/targets/not-forms.js');
  const isTest = testsAmong(paths.map(absolutePath));
  const planner = new Planner({
    cases,
    allowDangerous,
    controls,
    routes: crawls.length > 0,
    toProjectPath: (file) => relativePath(folderOf(project.settingsPath), absolutePath(file)),
    isTest: (file) => isTest(absolutePath(file)),
  });
  const listed = crawls.length > 0 ? await listBesideCrawls(paths, options) : { files: paths, problems: [] };
  const { results, problems } = await mapSources(
    listed.files,
    async (source) => {
      const { scanner, settings } = await scanners.of(source.path);
      const values = { ...settings.values, ...(locale && { locale }), ...(seed !== undefined && { seed }) };
      const analyses = await scanner.analyzeEach(source);
      await makeRoom();
      for (const analysis of analyses) await planner.add(analysis, values);
      return absolutePath(source.path);
    },
    options,
  );
  const projects = scanners.opened();
  return { plan: planner.finish(), read: results, problems: [...listed.problems, ...problems], projects };
}

/** The source's files, without those that crawls have written among them. */
export async function listBesideCrawls(
  paths: readonly string[],
  options: SourcePlanOptions,
): Promise<{ files: string[]; problems: Problem[] }> {
  const { files, problems } = await listSources(paths, options);
  const folders = (options.crawls ?? []).map((folder) => absolutePath(folder));
  const saved = new SavedCrawls(nodeFiles);
  const isFromCrawl = async (path: string): Promise<boolean> =>
    folders.some((folder) => isAtOrBelow(folder, path)) ||
    (await saved.urlOf(path)) !== undefined ||
    saved.isReport(path);
  const own: string[] = [];
  for (const file of files) if (!(await isFromCrawl(absolutePath(file)))) own.push(file);
  return { files: own, problems };
}
