// What an edit costs the extension's worker in CPU time, which a busy machine changes little.
import { readFileSync } from 'node:fs';
import { editorWorker } from '../../test/support/editor-worker.js';

const EDITS = 60;

/** The mean, in milliseconds, for a keystroke in a caption in the middle of a template. */
export async function cpuPerKeystroke(workspace: string, name: string): Promise<number> {
  const { project, calls } = editorWorker(workspace);
  const path = `${project.root}/${name}`;
  const text = readFileSync(path, 'utf8');
  calls.filesChanged([{ origin: project.origin, path, unsaved: text }]);
  const { reading = 0 } = await calls.report(project, { path, text });
  const place = text.indexOf('</label>', text.length / 2);
  const start = process.cpuUsage();
  for (let typed = ''; typed.length < EDITS;) {
    const [key, at] = [typed.length % 6 ? 'e' : ' ', place + typed.length];
    typed += key;
    calls.filesChanged([{ origin: project.origin, path, unsaved: { start: at, end: at, text: key } }]);
    if (!(await calls.afterEdit(project, reading, { start: place, end: place, text: typed })))
      throw new Error(`${name} was not read in part.`);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / EDITS;
}
