import { readFile } from 'node:fs/promises';
import { workerCalls } from '../../src/hosts/vscode/worker/calls.js';
import { absolutePath, nodeFiles } from '../../src/workspace/node/node-files.js';

/** The extension's worker, in this thread, with a folder on disk for its project. */
export function editorWorker(folder: string, settingsText = '') {
  const project = { origin: 'file:///', root: absolutePath(folder), settingsText };
  const calls = workerCalls({
    ownFile: (path) => readFile(new URL(`../../${path}`, import.meta.url)),
    progress: () => {},
    project: async () => project,
    stat: (_, path) => nodeFiles.stat(path),
    list: (_, path) => nodeFiles.list(path),
    read: (_, path) => nodeFiles.read(path),
  });

  /** What Copy Playwright steps and Copy test data give for the form that starts nearest to a line. */
  async function copy(name: string, line = 1) {
    const file = { path: `${project.root}/${name}` };
    const { forms } = await calls.report(project, file);
    const [form] = forms.toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
    if (!form) throw new Error(`${name} has no form.`);
    const steps = await calls.playwrightSteps(project, file, form);
    return { steps, data: JSON.parse(await calls.testData(project, file, form)) };
  }
  return { project, calls, copy };
}

/** Runs copied steps as a test that has a `page` and the import would. */
export function runSteps(steps: string, page: unknown, fillForm: unknown): Promise<void> {
  return new Function('page', 'fillForm', `return (async () => { ${steps} })()`)(page, fillForm);
}
