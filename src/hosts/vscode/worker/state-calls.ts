// Calls about snapshots. Each export is a call that the extension host can make.
import { hasExtension } from '../../../workspace/find-files.js';
import type { Problem } from '../../../workspace/problem.js';
import { REPORT_START } from '../../../emit/reports/report-tag.js';
import { type PageOptions, SNAPSHOT_EXTENSIONS } from '../../../analysis/states/options.js';
import type { Snapshots } from '../../../analysis/states/runs.js';
import type { RenderOptions } from '../../../emit/reports/report-page.js';
import { SavedCrawls } from '../../../workspace/saved-crawls.js';
import type { FileRef } from '../protocol.js';
import type { OpenProject } from './open-project.js';

export interface StatePanel {
  html: string;
  /** Of the snapshots that it shows, relative to the project. */
  paths: string[];
  problems: Problem[];
}

export function findSnapshots(
  project: OpenProject,
  folder: string,
  unsaved: FileRef[],
): ReturnType<OpenProject['find']> {
  return project.find(folder, unsaved, (path) => hasExtension(path, SNAPSHOT_EXTENSIONS));
}

export async function statePanel(project: OpenProject, files: FileRef[]): Promise<StatePanel> {
  const [{ Grouping, rulesFor }, { buildStateReport }, { renderStateReport }] = await Promise.all([
    import('../../../analysis/states/grouping.js'),
    import('../../../emit/reports/state-report.js'),
    import('../../../emit/reports/render-report.js'),
  ]);
  const grouping = await Grouping.create();
  const { problems, read, optionsOf } = await readSnapshots(project, files, async (path, text, options) =>
    grouping.add(text, path, await rulesFor(options)),
  );
  const states = grouping.finish();
  const report = await buildStateReport(states, read, optionsOf);
  return { html: renderStateReport(report, inPanel()), paths: states.flat(), problems };
}

/** With a problem there is no report, since a screen whose snapshot was left out would be called gone. */
export async function runsPanel(
  project: OpenProject,
  older: FileRef[],
  newer: FileRef[],
): Promise<StatePanel> {
  const [{ compareRuns }, { renderRunReport }] = await Promise.all([
    import('../../../analysis/states/runs.js'),
    import('../../../emit/reports/run-report.js'),
  ]);
  const taken = new Set<string>();
  const { problems, ...snapshots } = await readSnapshots(project, [...older, ...newer], (path) =>
    taken.add(path),
  );
  if (problems.length > 0) return { html: '', paths: [], problems };
  const pathsOf = (files: FileRef[]): string[] =>
    files.map(({ path }) => project.scanner.toProjectPath(path)).filter((path) => taken.has(path));
  const runs = await compareRuns([pathsOf(older), pathsOf(newer)], snapshots);
  return { html: await renderRunReport(runs, snapshots, inPanel()), paths: [...taken], problems };
}

function inPanel(): RenderOptions {
  return { script: { nonce: crypto.randomUUID(), code: `(${followLinks})(acquireVsCodeApi())` } };
}

/** Runs in the panel, as its own source text. It listens first: the editor would take these links for web addresses. */
function followLinks(editor: { postMessage(path: string): void }): void {
  addEventListener(
    'click',
    (event) => {
      const link = (event.target as Element).closest('a');
      if (!link) return;
      event.preventDefault();
      event.stopPropagation();
      if (link.dataset.path) return editor.postMessage(link.dataset.path);
      const target = document.getElementById(link.getAttribute('href')?.slice(1) ?? '');
      target?.scrollIntoView();
      target?.focus({ preventScroll: true });
    },
    true,
  );
}

/** Hands each snapshot to `work` with its settings and address, and passes over reports. Paths are the project's. */
async function readSnapshots(
  project: OpenProject,
  files: FileRef[],
  work: (path: string, text: string, options: PageOptions) => unknown,
): Promise<Snapshots & { problems: Problem[] }> {
  const { toProjectPath } = project.scanner;
  const crawls = new SavedCrawls(project.files);
  const optionsByPath = new Map<string, PageOptions>();
  const { problems } = await project.each(files, async ({ path, text }) => {
    if (text.startsWith(REPORT_START) || (await crawls.isReport(path))) return;
    const options = { ...(await project.projectOf(path)).settings.states, url: await crawls.urlOf(path) };
    await work(toProjectPath(path), text, options);
    optionsByPath.set(toProjectPath(path), options);
  });
  const byPath = new Map(files.map((file) => [toProjectPath(file.path), file]));
  return {
    problems,
    read: async (path) => (await project.load(byPath.get(path) ?? { path })).text,
    optionsOf: (path) => optionsByPath.get(path) ?? {},
  };
}
