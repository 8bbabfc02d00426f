// Counts the forms of whole codebases that come out whole and with their route. See bench/README.md.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { alignRows } from '../../src/hosts/cli/table.js';
import { OWN_LABELS, readCodebases, rootOf, type Codebase } from './labels.js';
import { addUp, scoreForm, type Counts, type ReportedForm } from './score.js';

interface Options {
  from?: string;
  misses?: boolean;
  json?: string;
  product: string;
  atLeast?: number;
}

interface Result extends Counts {
  name: string;
  stack: string;
  misses?: string[];
}

const TIME_LIMIT_MS = 300_000;

const command = new Command('npm run bench:projects --')
  .argument('[names...]', 'codebases or stacks (default: all)')
  .option('--from <folder>', 'also read the labels in this folder')
  .option('--misses', 'say what is wrong with each form, which shows its code')
  .option('--json <file>', 'write the results there')
  .option('--product <checkout>', 'the built checkout to measure', resolve(import.meta.dirname, '../..'))
  .option(
    '--at-least <percent>',
    'fail unless so many of the forms are whole, and so many have their route',
    Number,
  )
  .parse();
const options = command.opts<Options>();

const known = [OWN_LABELS, ...(options.from ? [options.from] : [])].flatMap(readCodebases);
const isNamed = ({ name, stack }: Codebase, word: string): boolean => word === name || word === stack;
for (const word of command.args)
  if (!known.some((codebase) => isNamed(codebase, word)))
    command.error(`No codebase or stack is called ${word}.`);

const results: Result[] = [];
for (const codebase of known)
  if (command.args.length === 0 || command.args.some((word) => isNamed(codebase, word)))
    results.push(await measure(codebase));

const stacks = [...new Set(results.map(({ stack }) => stack))]
  .sort()
  .map((name) => ({ name, ...addUp(results.filter(({ stack }) => stack === name)) }));
const all = addUp(results);
const header = ['Stack', 'Forms', 'Whole', 'With route', 'Fields', 'Found', 'Right topic', 'Spurious'];
const rows = [header, ...[...stacks, { name: 'All', ...all }].map(rowOf)];
console.log(alignRows(rows.map((row) => row.map((text) => ({ text })))).join('\n'));
if (options.json)
  writeFileSync(options.json, JSON.stringify({ version: 1, all, stacks, codebases: results }, null, 2));
if (!((100 * Math.min(all.whole, all.routed)) / all.forms >= (options.atLeast ?? 0)))
  command.error(
    `At least ${options.atLeast}% of the forms must be whole, and as many must have their route.`,
  );

async function measure(codebase: Codebase): Promise<Result> {
  const { name, stack, forms } = codebase;
  const root = await rootOf(codebase);
  if (!forms.every(({ file }) => existsSync(join(root, file))))
    command.error(`${root} lacks labelled files of ${name}.`);
  const reported = generate(name, root);
  const scores = forms.map((form) => scoreForm(form, reported));
  if (!options.misses) return { name, stack, ...addUp(scores) };

  const misses = forms.flatMap(({ file, line }, index) =>
    scores[index].misses.map((miss) => `${name} ${file}:${line} ${miss}`),
  );
  for (const miss of misses) console.log(miss);
  return { name, stack, ...addUp(scores), misses };
}

/** Where the product gives no answer, every form is missed and the run fails. */
function generate(name: string, root: string): ReportedForm[] {
  const { bin } = JSON.parse(readFileSync(join(options.product, 'package.json'), 'utf8'));
  const { stdout, stderr, error } = spawnSync(
    process.execPath,
    [resolve(options.product, bin.crawlsense), 'generate', '.', '--json'],
    { cwd: root, encoding: 'utf8', maxBuffer: Infinity, timeout: TIME_LIMIT_MS },
  );
  if (stdout && !error) return JSON.parse(stdout).forms;
  console.error(
    `${name}: generate gave no answer. ${options.misses ? (error ?? stderr) : '--misses says why.'}`,
  );
  process.exitCode = 1;
  return [];
}

function rowOf({
  name,
  forms,
  whole,
  routed,
  fields,
  found,
  rightTopic,
  spurious,
}: Counts & { name: string }): string[] {
  const share = (count: number, total: number): string =>
    total === 0 ? '-' : `${count} (${((100 * count) / total).toFixed(1)}%)`;
  return [
    name,
    String(forms),
    share(whole, forms),
    share(routed, forms),
    String(fields),
    share(found, fields),
    share(rightTopic, found),
    share(spurious, found + spurious),
  ];
}
