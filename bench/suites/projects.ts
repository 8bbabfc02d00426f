// Reads Redmine's whole source, in processor time. Run `npm run build` first. Debian's `redmine` must be installed.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { ProjectFiles } from '../../src/workspace/codebase/project-files.js';
import { compose } from '../../src/workspace/compose/compose.js';
import { nodeFiles } from '../../src/workspace/node/node-files.js';
import { packageFile } from '../../src/workspace/node/package-file.js';
import { REPOSITORY } from '../../test/support/cli.js';
import { findApps } from '../apps/catalog.js';
import { installApp } from '../apps/server.js';
import { processorTime, type Comparison } from '../measure.js';

const RUNS = 3;
const OPEN_FILE = 'app/views/issues/new.html.erb';
const CHANGED_FILES = [OPEN_FILE, 'app/views/issues/_form.html.erb', 'app/models/issue.rb'];
const EDIT_BUDGET_MS = 50;

/** The peer is a built checkout of 0.1.0, which reads each template alone, in `CRAWLSENSE_RELEASED`. */
export async function run(): Promise<Comparison[]> {
  const [redmine] = await findApps(['redmine'], {});
  installApp(redmine);
  const { root, folders } = redmine.source();
  const released = process.env.CRAWLSENSE_RELEASED;
  const theirs = released ? commandTime(released, ['scan', 'app/views'], root) : undefined;
  const peer = { peer: "0.1.0's scan of its templates", theirs, note: 'processor time' };
  return [
    {
      work: 'scan --no-cache of Redmine',
      ours: commandTime(REPOSITORY, ['scan', '--no-cache', ...folders], root),
      ...peer,
      goal: { within: 3 },
    },
    {
      work: 'generate --json for Redmine',
      ours: commandTime(REPOSITORY, ['generate', ...folders], root),
      ...peer,
      goal: { within: 3 },
    },
    ...(await changes(root)),
  ];
}

function commandTime(checkout: string, words: string[], cwd: string): number {
  const { bin } = JSON.parse(readFileSync(path.join(checkout, 'package.json'), 'utf8'));
  const program = [path.resolve(checkout, bin.crawlsense), ...words, '--json'];
  return Math.min(...Array.from({ length: RUNS }, () => processorTime(program, cwd)));
}

/** From an unsaved edit to the new tree of the page that is open. */
async function changes(root: string): Promise<Comparison[]> {
  const codebase = ProjectFiles.open(root, {
    files: nodeFiles,
    readShipped: (name) => readFile(packageFile(name)),
  });
  const readPage = async (): Promise<unknown> =>
    (await compose(codebase, `${root}/${OPEN_FILE}`))[0].tree(OPEN_FILE);
  await readPage();
  const rows: Comparison[] = [];
  for (const file of CHANGED_FILES) {
    const text = await codebase.text(`${root}/${file}`);
    const times: number[] = [];
    for (let edit = 1; edit <= 2 * RUNS + 1; edit++) {
      const before = process.cpuUsage();
      codebase.changed(`${root}/${file}`, text + '\n'.repeat(edit));
      await readPage();
      const { user, system } = process.cpuUsage(before);
      times.push((user + system) / 1000);
    }
    const ours = times.sort((a, b) => a - b)[RUNS];
    rows.push({
      work: `The new issue's page after a change to ${file}`,
      ours,
      peer: 'budget',
      theirs: EDIT_BUDGET_MS,
      goal: { within: 1 },
      note: 'median processor time',
    });
  }
  return rows;
}
