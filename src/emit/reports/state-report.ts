import { compareSignatures, type PageComparison } from '../../analysis/states/compare.js';
import { Corpus } from '../../analysis/states/corpus.js';
import { BUILT_IN_JUDGE } from '../../analysis/states/judge.js';
import { type Named, namedPartOf, nameStates } from '../../analysis/states/names.js';
import { DEFAULT_THRESHOLD, type PageOptions, type StateMethod } from '../../analysis/states/options.js';
import { PageReader } from '../../analysis/states/page-reader.js';
import { type Signature, signatureOfView } from '../../analysis/states/signature.js';
import type { PageView } from '../../analysis/states/view.js';
import { type Row, sideBySide } from './side-by-side.js';
import { type Line, sketchOf } from './sketch.js';

/** All that a report shows, as plain data. */
export interface StateReport {
  /** The method that made the states. Similarities and verdicts are always the default method's. */
  method: StateMethod;
  /** That of the first snapshot's project. */
  threshold: number;
  states: ReportedState[];
  /** A sample of the snapshots in the order of their states, and the similarity of each with each. */
  heatMap: { pages: { path: string; state: number }[]; similarities: number[][] };
}

export interface ReportedState {
  name: string;
  /** The similarity is to the first file, and is measured for a sample of a large state. */
  files: { path: string; similarity?: number }[];
  /** The first file against that of the most similar other state. */
  nearest?: PagePair & { state: number };
  /** The first file against the member that is least like it. Two files alone get it even if they are the same. */
  farthest?: PagePair;
}

export interface PagePair extends PageComparison {
  a: string;
  b: string;
  rows: Row[];
}

// These bound a report's size and cost. Beyond them, it only lists the files.
export const MAX_DETAILED_STATES = 60;
const MAX_NAMED_STATES = 300;
const MAX_MEASURED_FILES = 1200;
const MAX_HEAT_PAGES = 72;

type ReadFile = (path: string) => string | Promise<string>;
type OptionsOf = (path: string) => PageOptions;

/** What is kept of a sampled snapshot. */
type Measured = Pick<Signature, 'keys' | 'kinds' | 'digest'> & { path: string };
type Similarities = (page: Measured, others: Measured[]) => number[];

async function viewAt(path: string, read: ReadFile, { ignore }: PageOptions): Promise<PageView> {
  return (await PageReader.ignoring(ignore)).view(await read(path));
}

/** Two snapshots aligned line by line. A page's tree is let go before the next is read. */
export async function rowsOf(paths: [string, string], read: ReadFile, optionsOf: OptionsOf): Promise<Row[]> {
  const sketches: Line[][] = [];
  for (const path of paths) sketches.push(sketchOf(await viewAt(path, read, optionsOf(path))));
  return sideBySide(sketches[0], sketches[1]);
}

/** Gathers what a report shows. It reads a bounded sample of the files again, so that grouping need keep none. */
export async function buildStateReport(
  states: readonly (readonly string[])[],
  read: ReadFile,
  optionsOf: OptionsOf = () => ({}),
): Promise<StateReport> {
  const thresholdOf = (path: string): number => {
    const { method = 'default', threshold } = optionsOf(path);
    return (method === 'default' ? threshold : undefined) ?? DEFAULT_THRESHOLD;
  };
  const signatureAt = async (path: string): Promise<Signature> =>
    signatureOfView(await viewAt(path, read, optionsOf(path)), optionsOf(path));
  const filesPerState = Math.floor(MAX_MEASURED_FILES / Math.min(states.length, MAX_DETAILED_STATES));
  const samples: Measured[][] = [];
  const firstPages: Named[] = [];
  for (const [number, paths] of states.slice(0, MAX_NAMED_STATES).entries()) {
    for (const path of spread(paths, number < MAX_DETAILED_STATES ? filesPerState : 1)) {
      const signature = await signatureAt(path);
      firstPages[number] ??= namedPartOf(signature);
      (samples[number] ??= []).push({
        path,
        keys: signature.keys,
        kinds: signature.kinds,
        digest: signature.digest,
      });
    }
  }
  const corpus = corpusOf(samples);
  const similarities: Similarities = (page, others) => {
    const weighed = corpus.weigh(page);
    return others.map((other) =>
      other.digest === page.digest ? 1 : BUILT_IN_JUDGE.judge(weighed, corpus.weigh(other)).similarity,
    );
  };
  const pair = async (a: string, b: string): Promise<PagePair> => {
    const threshold = Math.max(thresholdOf(a), thresholdOf(b));
    const comparison = compareSignatures(await signatureAt(a), await signatureAt(b), threshold, corpus);
    return { ...comparison, a, b, rows: await rowsOf([a, b], read, optionsOf) };
  };

  const names = nameStates(firstPages);
  const reported: ReportedState[] = states.map((paths, number) => ({
    name: names[number] ?? `State ${number + 1}`,
    files: paths.map((path) => ({ path })),
  }));
  const firsts = samples.map(([first]) => first);
  const detailed = samples.slice(0, MAX_DETAILED_STATES);
  for (const [number, files] of detailed.entries()) {
    const state = reported[number];
    const within = similarities(files[0], files);
    const measured = new Map(files.map(({ path }, index) => [path, within[index]]));
    for (const file of state.files) file.similarity = measured.get(file.path);

    const least = Math.min(...within);
    if (least < 1 || (states.length === 1 && files.length === 2)) {
      state.farthest = await pair(files[0].path, files[within.lastIndexOf(least)].path);
    }
    if (samples.length === 1) continue;
    const across = similarities(files[0], firsts).with(number, -1);
    const nearest = across.indexOf(Math.max(...across));
    state.nearest = { ...(await pair(files[0].path, states[nearest][0])), state: nearest };
  }
  const firstPath = states[0]?.[0] ?? '';
  const { method = 'default' } = optionsOf(firstPath);
  return {
    method,
    threshold: thresholdOf(firstPath),
    states: reported,
    heatMap: heatMapOf(detailed, similarities),
  };
}

/** Two pages alone teach nothing of their app, and get the verdict that `compare` gives. */
function corpusOf(samples: Measured[][]): Corpus {
  const corpus = new Corpus();
  if (samples.flat().length <= 2) return corpus;
  samples.forEach(([first, ...members], state) => {
    corpus.addState({ first, varying: [] });
    for (const member of members) corpus.addMember(state, member);
  });
  return corpus;
}

/** Every sampled state gets a row, and the larger ones share what room is left. */
function heatMapOf(samples: Measured[][], similarities: Similarities): StateReport['heatMap'] {
  const rowsWith = (most: number): number =>
    samples.reduce((sum, files) => sum + Math.min(most, files.length), 0);
  let most = MAX_HEAT_PAGES;
  while (most > 1 && rowsWith(most) > MAX_HEAT_PAGES) most--;
  const pages = samples.flatMap((files, state) => spread(files, most).map((file) => ({ ...file, state })));
  return {
    pages: pages.map(({ path, state }) => ({ path, state })),
    similarities: pages.map((page) => similarities(page, pages)),
  };
}

/** At most `count` items, evenly spaced, starting with the first. */
function spread<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}
