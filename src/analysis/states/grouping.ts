import { compareSignatures, type PageComparison } from './compare.js';
import { Digest } from '../../text/hash.js';
import {
  checkThreshold,
  DEFAULT_THRESHOLD,
  STATE_METHODS,
  type MethodOptions,
  type PageOptions,
  type StateMethod,
} from './options.js';
import { PageReader } from './page-reader.js';
import {
  PAPER_THRESHOLD,
  PaperMethod,
  tagAttributeAbstraction,
  whitespaceAbstraction,
  type SortedPage,
} from './paper-method.js';
import { StateIndex } from './state-index.js';

/** How one page is read and placed. Pages of several projects may be sorted together, each by its own. */
export interface PageRules {
  reader: PageReader;
  threshold?: number;
  url?: string;
}

export async function rulesFor({ ignore, threshold, url }: PageOptions): Promise<PageRules> {
  return { reader: await PageReader.ignoring(ignore), threshold, url };
}

/** Sorts pages into states by one method. It takes one page at a time, and keeps none of their HTML. */
export class Grouping {
  private readonly names: string[] = [];

  private constructor(
    private readonly sorter: Sorter,
    private readonly rules: PageRules,
  ) {}

  static async create(options: MethodOptions = {}): Promise<Grouping> {
    return new Grouping(sorterFor(options), await rulesFor(options));
  }

  add(html: string, name: string, rules = this.rules): void {
    this.sorter.add(html, rules);
    this.names.push(name);
  }

  /** The names of each state's pages, all in the order they were added. Call once, after the last page. */
  finish(): string[][] {
    const states: string[][] = [];
    this.sorter.place().forEach(({ state }, page) => (states[state] ??= []).push(this.names[page]));
    return states;
  }
}

/** Compares two pages by any method. The paper's three know no near-duplicates. */
export function comparePages(a: string, b: string, options: MethodOptions = {}): Promise<PageComparison> {
  return compareAcrossProjects([() => a, options], [() => b, options]);
}

/** Is called each time that the page is needed, once the page before it is done with. */
type ReadPage = () => string | Promise<string>;

/** Each page is read by its own options, and the stricter threshold counts. The method is the first page's. */
export async function compareAcrossProjects(
  [a, options]: [ReadPage, PageOptions],
  [b, optionsOfB]: [ReadPage, PageOptions],
): Promise<PageComparison> {
  const sorter = sorterFor(options);
  const [first, second] = [await rulesFor(options), await rulesFor(optionsOfB)];
  const threshold = Math.max(first.threshold ?? DEFAULT_THRESHOLD, second.threshold ?? DEFAULT_THRESHOLD);
  const comparison = compareSignatures(
    first.reader.signature(await a(), first),
    second.reader.signature(await b(), second),
    threshold,
  );
  if ((options.method ?? 'default') === 'default') return comparison;
  sorter.add(await a(), first);
  sorter.add(await b(), second);
  const [, { state, similarity }] = sorter.place();
  return { ...comparison, reasons: [], verdict: state === 0 ? 'same' : 'different', similarity };
}

interface Sorter {
  add(html: string, rules: PageRules): void;
  place(): SortedPage[];
}

const SORTERS: Record<StateMethod, (threshold?: number) => Sorter> = {
  default() {
    const index = new StateIndex();
    return placingAtOnce((html, { reader, threshold = DEFAULT_THRESHOLD, url }) => {
      // Pages that are the same get one state by their marks alone, unless an address or a strict threshold parts them.
      const needsDigest = url !== undefined || threshold > DEFAULT_THRESHOLD;
      const { state, nearest } = index.add(
        needsDigest ? reader.signature(html, { url }) : reader.marks(html),
        '',
        threshold,
      );
      return { state, similarity: nearest?.similarity ?? 0 };
    });
  },
  paper(threshold = PAPER_THRESHOLD) {
    const paper = new PaperMethod();
    return {
      add: (html, { reader }) => paper.add(reader.signature(html).text),
      place: () => paper.place(threshold),
    };
  },
  whitespace: () => byEquality(whitespaceAbstraction),
  'tag-attr': () => byEquality(tagAttributeAbstraction),
};

function sorterFor({ method = 'default', threshold }: MethodOptions): Sorter {
  if (!STATE_METHODS.includes(method))
    throw new Error(`The method must be one of ${STATE_METHODS.join(', ')}.`);
  if (threshold !== undefined) checkThreshold(threshold);
  return SORTERS[method](threshold);
}

function byEquality(abstraction: (html: string) => string): Sorter {
  const states = new Map<string, number>();
  return placingAtOnce((html) => {
    const digest = new Digest().addText(abstraction(html)).toString();
    const known = states.get(digest);
    if (known === undefined) states.set(digest, states.size);
    return known === undefined ? { state: states.size - 1, similarity: 0 } : { state: known, similarity: 1 };
  });
}

function placingAtOnce(place: (html: string, rules: PageRules) => SortedPage): Sorter {
  const placements: SortedPage[] = [];
  return { add: (html, rules) => placements.push(place(html, rules)), place: () => placements };
}
