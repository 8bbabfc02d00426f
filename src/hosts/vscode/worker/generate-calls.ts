// Calls that make test data and crawler configuration. Each export is a call that the extension host can make.
import type { Problem } from '../../../workspace/problem.js';
import { linesOf } from '../../../text/lines.js';
import { groupBy } from '../../../text/group-by.js';
import { compareWithFolder, type Comparison, type Generated } from '../../../emit/targets/ownership.js';
import { testsAmong } from '../../../emit/targets/not-forms.js';
import { usedFiles, type Notice, type PlannedForm } from '../../../emit/targets/plan.js';
import type { Planner, PlanOptions } from '../../../emit/targets/planner.js';
import { TARGET_NAMES, TARGETS, writeTarget, type TargetName } from '../../../emit/targets/target.js';
import type { FileRef, LinePlace, Spot } from '../protocol.js';
import { requireForm } from './field-lookup.js';
import type { OpenProject } from './open-project.js';

export type PlacedNotice = Notice & LinePlace;

export function targets(): { name: TargetName; summary: string }[] {
  return TARGET_NAMES.map((name) => ({ name, summary: TARGETS[name].summary }));
}

export async function generate(
  project: OpenProject,
  folder: string,
  unsaved: FileRef[],
  target: TargetName,
  outputFolder: string,
): Promise<{ generated: Generated; notices: PlacedNotice[]; forms: number } | { problems: Problem[] }> {
  const planner = await plannerFor(project, {
    controls: TARGETS[target].crawls,
    isTest: testsAmong([folder]),
  });
  const found = await project.find(folder, unsaved);
  const { results: read, problems } = await project.each(found.files, async (file) => {
    const { scanner, settings } = await project.projectOf(file.path);
    for (const analysis of await scanner.analyzeEach(file))
      await planner.add(analysis, settings.values ?? {});
    return file.path;
  });
  // Files made without a source would lack its forms and its exclusions.
  if (found.problems.length + problems.length > 0) return { problems: [...found.problems, ...problems] };
  if (read.length === 0) throw new Error('the folder has no page, template or component.');
  const plan = planner.finish();
  const { files, notices } = await writeTarget(plan, target, {
    output: { files: project.files, folder: outputFolder },
    readShipped: (path) => project.shippedFile(path),
  });
  const generated = { target, files, read, used: usedFiles(plan), hasForms: plan.forms.length > 0 };
  return { generated, notices: await placed(project, notices, unsaved), forms: plan.forms.length };
}

async function placed(project: OpenProject, notices: Notice[], unsaved: FileRef[]): Promise<PlacedNotice[]> {
  const byFile = groupBy(notices, ({ file }) => file);
  const files = [...byFile.keys()].map((path) => unsaved.find((file) => file.path === path) ?? { path });
  const { results } = await project.each(files, ({ path, text }) => {
    const lines = linesOf(text);
    return (byFile.get(path) ?? []).map((notice) => ({
      ...notice,
      path,
      lineText: lines[notice.line - 1] ?? '',
    }));
  });
  return results.flat();
}

export function compareOutput(
  { files }: OpenProject,
  folder: string,
  generated: Generated,
): Promise<Comparison> {
  return compareWithFolder(generated, files, folder);
}

/** A form's values as JSON, by the fields' names. */
export async function testData(project: OpenProject, file: FileRef, spot: Spot): Promise<string> {
  const { testDataOf } = await import('../../../emit/targets/test-data.js');
  return `${JSON.stringify(testDataOf(await planForm(project, file, spot)), null, 2)}\n`;
}

export async function playwrightSteps(project: OpenProject, file: FileRef, spot: Spot): Promise<string> {
  const playwright = await import('../../../emit/targets/playwright.js');
  const steps = playwright.playwrightSteps(await planForm(project, file, spot));
  return `${steps.join('\n')}\n`;
}

async function planForm(project: OpenProject, file: FileRef, spot: Spot): Promise<PlannedForm> {
  const analysis = requireForm(await project.analyze(file), spot);
  const [form] = await (await plannerFor(project)).add(analysis);
  return form;
}

async function plannerFor(project: OpenProject, options: PlanOptions = {}): Promise<Planner> {
  project.checkSettings();
  const { settings, scanner } = project;
  const { Planner } = await import('../../../emit/targets/planner.js');
  return new Planner({ ...options, values: settings.values, toProjectPath: scanner.toProjectPath });
}
