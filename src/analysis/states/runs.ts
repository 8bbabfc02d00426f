// Sets two runs of an app against each other: which screens are new, gone or changed?
import { counted } from '../../text/counted.js';
import { compareSignatures, type PageComparison } from './compare.js';
import { BUILT_IN_JUDGE, hasAddress } from './judge.js';
import { KIND, type Kind, type Marks } from './marks.js';
import { type Named, namedPartOf, nameStates } from './names.js';
import type { PageOptions } from './options.js';
import { PageReader } from './page-reader.js';
import type { Signature } from './signature.js';
import { StateIndex } from './state-index.js';

export interface ScreenChange {
  name: string;
  /** The screen's snapshots in each run. A new screen has none in the old one, and the reverse. */
  oldFiles: string[];
  newFiles: string[];
  /** Of the first old snapshot (A) and the first new one (B). Where one is missing, the other run's nearest stands in. */
  difference?: PageComparison & { a: string; b: string };
}

export interface RunComparison {
  new: ScreenChange[];
  gone: ScreenChange[];
  changed: ScreenChange[];
  /** How many screens differ in their data at most. */
  unchanged: number;
}

export const CHANGES = ['changed', 'new', 'gone'] as const;
/** The first word of a button, as an outline describes it. */
const BUTTON_VERB = /^button "(\p{L}+)/u;

/** `1 screen changed, 2 new, 0 gone`. */
export function describeChanges({ changed, new: added, gone }: RunComparison): string {
  if (changed.length + added.length + gone.length === 0) return 'No screen is new, gone or changed';
  return `${counted(changed.length, 'screen')} changed, ${added.length} new, ${gone.length} gone`;
}

export interface Snapshots {
  read: (path: string) => string | Promise<string>;
  optionsOf: (path: string) => PageOptions;
}

/** `inRun` is the path within its run, and `variants` is its count of `buttonVariants`. */
type RunPage = Marks & { path: string; inRun: string; variants: number };
/** Its pages in the old run, and in the new one. */
type Screen = [RunPage[], RunPage[]];

/** What a tester works with. Links, headings and text may well be data. */
const CONTROL_NAMES: Kind[] = ['field', 'filter', 'choice', 'button', 'dialogAction', 'column'];
const CONTROL_KINDS = new Set(CONTROL_NAMES.map((name) => KIND[name]));
/** A file's name says which screen it holds, unless it only counts the files. */
const NUMBERED = /\d[^\\/]*$/;
const FILE_NAME = /[^\\/]*$/;

export async function compareRuns(runs: [string[], string[]], snapshots: Snapshots): Promise<RunComparison> {
  const signatureAt = async (path: string): Promise<Signature> => {
    const options = snapshots.optionsOf(path);
    const reader = await PageReader.ignoring(options.ignore);
    try {
      return reader.signature(await snapshots.read(path), options);
    } catch (cause) {
      throw new Error(`${path}: ${(cause as Error).message}`, { cause });
    }
  };
  const index = new StateIndex();
  const found: Screen[] = [];
  for (const [run, paths] of runs.entries()) {
    const start = sharedFolderLength(paths);
    for (const path of paths) {
      const signature = await signatureAt(path);
      const { state } = index.add(signature, path, snapshots.optionsOf(path).threshold);
      const { keys, kinds, controls } = signature;
      const variants = buttonVariants(controls);
      (found[state] ??= [[], []])[run].push({ path, inRun: path.slice(start), keys, kinds, variants });
    }
  }
  const kept = found.filter(([old, now]) => old.length > 0 && now.length > 0);
  const unchanged = new Set(kept.filter((screen) => !differInControls(screen)));
  const screens = withSuccessors(found, index);

  const result: RunComparison = { new: [], gone: [], changed: [], unchanged: unchanged.size };
  const named: Named[] = [];
  for (const [old, now] of screens) named.push(namedPartOf(await signatureAt((now[0] ?? old[0]).path)));
  const names = nameStates(named);
  for (const [number, screen] of screens.entries()) {
    if (unchanged.has(screen)) continue;
    const [oldFiles, newFiles] = screen.map((pages) => pages.map(({ path }) => path));
    const [a, b] = screen.map(
      (pages, run) => (pages[0] ?? nearestIn(run, screen[1 - run][0], found, index))?.path,
    );
    const comparison =
      a &&
      b &&
      compareSignatures(await signatureAt(a), await signatureAt(b), snapshots.optionsOf(b).threshold);
    const list = oldFiles.length === 0 ? result.new : newFiles.length === 0 ? result.gone : result.changed;
    list.push({
      name: names[number],
      oldFiles,
      newFiles,
      ...(comparison && { difference: structuredClone({ a, b, ...comparison }) }),
    });
  }
  return result;
}

/** Only a button's first word is a mark, so "Export CSV" and "Export PDF" share one. This counts such repeats. */
function buttonVariants(controls: string[]): number {
  const actions = controls.flatMap((control) => BUTTON_VERB.exec(control)?.[1] ?? []);
  return actions.length - new Set(actions).size;
}

function sharedFolderLength([first = '', ...rest]: string[]): number {
  let folder = first.replace(FILE_NAME, '');
  for (const path of rest)
    while (!path.startsWith(folder)) folder = folder.slice(0, -1).replace(FILE_NAME, '');
  return folder.length;
}

/** Whether all of one run's pages have a control that none of the other's has. An empty list has no columns to miss. */
function differInControls(screen: Screen): boolean {
  const haveColumns = screen.every((pages) => pages.some(({ kinds }) => kinds.includes(KIND.column)));
  return screen.some(([first, ...rest], run) => {
    const most = screen[1 - run].reduce((count, { variants }) => Math.max(count, variants), 0);
    if ([first, ...rest].every(({ variants }) => variants > most)) return true;
    const theirs = new Set(screen[1 - run].flatMap(({ keys }) => keys));
    return first.keys.some((key, index) => {
      const kind = first.kinds[index];
      if (!CONTROL_KINDS.has(kind) || (kind === KIND.column && !haveColumns) || theirs.has(key)) return false;
      return rest.every(({ keys }) => keys.includes(key));
    });
  });
}

/** Joins a screen that is gone with the new one that has taken its place, the most similar pairs first. */
function withSuccessors(screens: Screen[], { corpus }: StateIndex): Screen[] {
  const goneByClue = new Map<string, number>();
  screens.forEach(([old, now], state) => {
    if (now.length === 0) for (const clue of cluesOf(old[0])) goneByClue.set(clue, state);
  });
  const pairs = screens.flatMap(([old, [first]], added) => {
    if (old.length > 0) return [];
    const page = corpus.weigh(first);
    const byClue = cluesOf(first).flatMap((clue) => goneByClue.get(clue) ?? []);
    return [...byClue, ...corpus.candidatesFor(page)].flatMap((gone) => {
      if (screens[gone][1].length > 0 || hasDialog(first) !== hasDialog(screens[gone][0][0])) return [];
      const { similarity, isOneScreen } = BUILT_IN_JUDGE.judge(page, corpus.weighFirst(gone));
      return isOneScreen || byClue.includes(gone) ? { gone, added, similarity } : [];
    });
  });
  const joined: (Screen | undefined)[] = [...screens];
  for (const { gone, added } of pairs.sort((a, b) => b.similarity - a.similarity)) {
    if (joined[gone] !== screens[gone] || !joined[added]) continue;
    joined[gone] = [screens[gone][0], screens[added][1]];
    joined[added] = undefined;
  }
  return joined.filter((screen) => screen !== undefined);
}

/** A screen keeps its route and its file's name through a redesign. */
function cluesOf(page: RunPage): string[] {
  const route = page.keys.filter(
    (_, index) => page.kinds[index] === KIND.route || page.kinds[index] === KIND.routeSwitch,
  );
  if (hasAddress(page)) return [`${route} ${hasDialog(page)}`];
  return NUMBERED.test(page.inRun) ? [] : [page.inRun];
}

function hasDialog({ kinds }: Marks): boolean {
  return kinds.includes(KIND.dialog) || kinds.includes(KIND.backdrop);
}

function nearestIn(
  run: number,
  own: RunPage,
  screens: Screen[],
  { corpus }: StateIndex,
): RunPage | undefined {
  const page = corpus.weigh(own);
  const others = corpus.candidatesFor(page).flatMap((state) => screens[state][run][0] ?? []);
  const similarities = others.map((other) => BUILT_IN_JUDGE.judge(page, corpus.weigh(other)).similarity);
  return (
    others[similarities.indexOf(Math.max(...similarities))] ??
    screens.find((screen) => screen[run][0])?.[run][0]
  );
}
