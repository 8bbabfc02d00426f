// How the commands and the library grow with their input, in processor time. Run `npm run build` first.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { TARGET_NAMES } from '../../src/emit/targets/target.js';
import { CLI, folderWith, REPOSITORY } from '../../test/support/cli.js';
import { dataFolder } from '../../test/support/data.js';
import { growth, processorTime, type Comparison } from '../measure.js';
import { snapshot } from '../snapshots.js';

const PAGE_COUNTS = [1, 10, 100];
const FIELD = '<form><label>Customer number <input name="customer_no"></label></form>';
const CALL_LIBRARY = `const [library, name, ...rest] = process.argv.slice(1);
require(library)[name](...rest.map((text) => JSON.parse(text)))`;

/** Real shop pages, evenly drawn, with two runs and two long pages of as many 50 KB snapshots. */
function projectOf(count: number): string {
  const folder = dataFolder('forms', 'firefox', 'pages');
  const names = readdirSync(folder).sort();
  const files: Record<string, string | Buffer> = { 'crawlsense.json': '{}', 'own.html': FIELD };
  const long = ['', ''];
  for (let index = 0; index < count; index++) {
    const name = names[Math.floor(((index + 0.5) * names.length) / count)];
    files[`pages/${name}`] = readFileSync(path.join(folder, name));
    for (const run of [0, 1]) {
      // The second run has other data, and lacks one screen for a new one.
      const page = snapshot(index + run, index + run * count);
      // `label` reads the whole project, but no hidden folder.
      files[`.runs/${run}/${index}.html`] = page;
      if (index % 4 === 0) long[run] += page;
    }
  }
  return folderWith({ ...files, '.runs/0.html': long[0], '.runs/1.html': long[1] });
}

export async function run(): Promise<Comparison[]> {
  const projects = PAGE_COUNTS.map(projectOf);
  const call = (name: string, ...values: unknown[]): string[] => [
    ...['-e', CALL_LIBRARY, path.join(REPOSITORY, 'dist/node/index.cjs'), name],
    ...values.map((value) => JSON.stringify(value)),
  ];
  const commands = [
    ...TARGET_NAMES.map((target) => `generate pages --target ${target} --out .out/${target}`),
    'label own.html:1 customer-id --dry-run',
    'review pages --no-ask',
    'compare .runs/0.html .runs/1.html',
    'compare .runs/0 .runs/1',
  ];
  const programs: [string, string[]][] = [
    ...commands.map((words): [string, string[]] => [words, [CLI, ...words.split(' ')]]),
    ['generate()', call('generate', ['pages'], { target: 'playwright' })],
    ['label()', call('label', [{ path: 'own.html', line: 1 }], 'customer-id', { dryRun: true })],
    ['compareFolders()', call('compareFolders', '.runs/0', '.runs/1')],
  ];
  return programs.map(([work, program]) =>
    growth(
      work,
      projects.map((project) => processorTime(program, project)),
    ),
  );
}
