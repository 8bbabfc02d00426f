// Times the built command line as a whole process. Run `npm run build` first.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { Random } from '../../src/engine/index.js';
import { CLI, folderWith, REPOSITORY } from '../../test/support/cli.js';
import { dataFolder } from '../../test/support/data.js';
import { PYTHON, PYTHON_ENV } from '../engine/python.js';
import { time, type Comparison } from '../measure.js';

const SMALL_PAGE = path.join(REPOSITORY, 'examples/forms/sign-up.html');
const REPORT_MEMORY = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
const FORMASAURUS = path.join(REPOSITORY, 'bench/scan-with-formasaurus.py');
const HAS_TASKSET = spawnSync('taskset', ['-c', '0', 'true']).status === 0;
const PINNED = HAS_TASKSET ? 'one core' : 'one thread, not pinned to a core';

// Extra certificates treble the time that Node takes to start, which would flatter every ratio.
const env = { ...PYTHON_ENV, NODE_EXTRA_CA_CERTS: undefined };

/** Runs a program on so many cores, or on all. Returns its standard error. */
function start(words: string[], { cores = 0, cache = folderWith() } = {}): string {
  const [program, ...rest] = [
    ...(cores > 0 && HAS_TASKSET ? ['taskset', '-c', `0-${cores - 1}`] : []),
    ...words,
  ];
  const { status, stderr } = spawnSync(program, rest, {
    env: { ...env, XDG_CACHE_HOME: cache },
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(`${words.join(' ')} failed: ${stderr}`);
  return stderr;
}

const scanWords = (...words: string[]): string[] => [process.execPath, CLI, 'scan', '--json', ...words];

/** Each run starts with an empty cache, and fills it. */
async function scanOnOneCore(folder: string): Promise<{ ms: number; megabytes: number }> {
  let megabytes = 0;
  const words = scanWords('--threads', '1', folder).toSpliced(1, 0, '--import', REPORT_MEMORY);
  const ms = await time(
    () => (megabytes = Number(start(words, { cores: 1 }).trim().split('\n').at(-1)) / 1024),
    { runs: 2 },
  );
  return { ms, megabytes };
}

async function secondScan(work: string, folder: string, first: number): Promise<Comparison> {
  const cache = folderWith();
  const ours = await time(() => start(scanWords(folder), { cores: 1, cache }));
  return {
    work: `${work}, unchanged`,
    ours,
    peer: 'first scan',
    theirs: first,
    goal: { faster: 10 },
    note: PINNED,
  };
}

async function realPages(): Promise<Comparison[]> {
  const folder = dataFolder('forms', 'formasaurus', 'pages');
  const { ms, megabytes } = await scanOnOneCore(folder);
  const hasPeer = spawnSync(PYTHON, ['-c', 'import formasaurus']).status === 0;
  const theirs = hasPeer
    ? await time(() => start([PYTHON, FORMASAURUS, folder], { cores: 1 }), { runs: 1 })
    : undefined;
  const work = `${readdirSync(folder).length} real pages`;
  return [
    { work, ours: ms, peer: 'Formasaurus', theirs, goal: { faster: 10 }, note: PINNED },
    { work: `${work}, memory`, ours: megabytes, peer: 'limit', theirs: 300, unit: 'MB', goal: { within: 1 } },
    await secondScan(work, folder, ms),
  ];
}

async function twoCores(): Promise<Comparison> {
  const folders = ['formasaurus', 'firefox', 'firefox-crawl'].map((set) => dataFolder('forms', set, 'pages'));
  const scan = (cores: number): Promise<number> =>
    time(() => start(scanWords(...(HAS_TASKSET ? [] : ['--threads', `${cores}`]), ...folders), { cores }), {
      runs: 1,
    });
  const work = 'three sets of real pages, on two cores';
  return { work, ours: await scan(2), peer: PINNED, theirs: await scan(1), goal: { faster: 1.6 } };
}

function madeUpProject({ pages = 1, fields = 10, labels = 0 }): string {
  const random = new Random(1);
  const word = (): string =>
    Array.from({ length: 3 }, () => random.pick(['ka', 'lo', 'mi', 'ren', 'tus', 've', 'zor', 'pa'])).join(
      '',
    );
  const repeat = <T>(length: number, make: (index: number) => T): T[] =>
    Array.from({ length }, (_, index) => make(index));
  const field = (): string => `<label>${word()} ${word()} <input name="${word()}_${word()}"></label>`;
  const label = (index: number): object => ({
    topic: `topic-${index % 50}`,
    name: word(),
    label: `${word()} ${word()}`,
    file: `${index % pages}.html`,
  });
  return folderWith({
    ...Object.fromEntries(
      repeat(pages, (index) => [`${index}.html`, `<form>${repeat(fields, field).join('\n')}</form>`]),
    ),
    'crawlsense.json': JSON.stringify({ labels: repeat(labels, label) }),
  });
}

const LAYOUTS: Record<string, (indices: number[]) => string> = {
  'fields under 500 levels': (indices) =>
    '<div>'.repeat(500) + indices.map((index) => `<p>Item ${index} <input name=f${index}>`).join(''),
  'labels apart from their fields': (indices) =>
    indices.map((index) => `<label for=f${index}>Item ${index}</label>`).join('') +
    indices.map((index) => `<input id=f${index}>`).join(''),
  'rows in a table': (indices) =>
    `<table><tr><th>Item<th>Unit<th>Amount${indices.map((index) => `<tr><td>${index}<td>kg<td><input>`).join('')}`,
};

async function layouts(): Promise<Comparison[]> {
  const comparisons = [];
  for (const [work, layout] of Object.entries(LAYOUTS)) {
    const project = (size: number): string => folderWith({ 'page.html': layout([...Array(size).keys()]) });
    comparisons.push(await growth(work, 2000, project));
  }
  return comparisons;
}

async function growth(work: string, size: number, project: (size: number) => string): Promise<Comparison> {
  const [small, large] = [await scanOnOneCore(project(size)), await scanOnOneCore(project(10 * size))];
  const note = `${small.megabytes.toFixed(0)} MB, then ${large.megabytes.toFixed(0)} MB`;
  return {
    work: `${10 * size} ${work}`,
    ours: large.ms,
    peer: `${size} ${work}`,
    theirs: small.ms,
    goal: { within: 10 },
    note,
  };
}

export async function run(): Promise<Comparison[]> {
  return [
    {
      work: 'one small page',
      ours: await time(() => start([process.execPath, CLI, 'scan', SMALL_PAGE]), { runs: 15 }),
      peer: 'node -e 0',
      theirs: await time(() => start([process.execPath, '-e', '0']), { runs: 15 }),
      goal: { within: 3 },
    },
    ...(await realPages()),
    await twoCores(),
    await growth('pages', 200, (pages) => madeUpProject({ pages })),
    await growth('fields in a form', 2000, (fields) => madeUpProject({ fields })),
    ...(await layouts()),
    await growth('labels, on 200 pages', 500, (labels) => madeUpProject({ pages: 200, labels })),
  ];
}
