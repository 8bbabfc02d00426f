// The paper's method for states, and the two abstractions that it measures that against.
import { CosineIndex, Lsi, TfIdf } from '../../engine/index.js';
import { checkLimit } from '../../page/limits.js';
import { attributeOf, type SourceElement } from '../../page/tree.js';
import { parseHtml } from '../../read/html/parse.js';
import { collapseSpaces, words } from '../../text/words.js';
import { Digest } from '../../text/hash.js';
import { TermCounts } from '../term-counts.js';
import { withoutClocks } from './noise.js';

export const PAPER_THRESHOLD = 0.99999;
const DIMENSIONS = 50;
/** So many of the nearest earlier pages vote on the state of a page. */
const VOTERS = 5;
/** Each distinct word takes a row of the latent space. */
const MAX_WORDS = 300_000;

/** The attributes that HTML 4.01 requires, and an input's name, type and value. */
const IMPORTANT_ATTRIBUTES = new Map([
  ['applet', ['width', 'height']],
  ['area', ['alt']],
  ['basefont', ['size']],
  ['bdo', ['dir']],
  ['form', ['action']],
  ['img', ['src', 'alt']],
  ['input', ['name', 'type', 'value']],
  ['map', ['name']],
  ['meta', ['content']],
  ['optgroup', ['label']],
  ['param', ['name']],
  ['script', ['type']],
  ['style', ['type']],
  ['textarea', ['rows', 'cols']],
]);

/** A page's state, and its similarity to the nearest page before it. */
export interface SortedPage {
  state: number;
  similarity: number;
}

/**
 * The paper's method (section V-B): visible words, tf-idf, LSI and cosine. The paper fits the space again after
 * each page; here it is fitted once on all of them, which keeps the time linear.
 */
export class PaperMethod {
  private readonly counts = new TermCounts();
  private readonly bags: string[] = [];

  add(visibleText: string): void {
    const found = words(visibleText);
    checkLimit(found.length, MAX_WORDS, 'words in one page, for this method');
    this.counts.addRow(found);
    this.bags.push(new Digest().addText(found.sort().join(' ')).toString());
  }

  /** Call once, after the last page. */
  place(threshold: number): SortedPage[] {
    if (this.bags.length === 0) return [];
    const counts = this.counts.build();
    const rows = TfIdf.fit(counts).transform(counts);
    const { columns, values } = Lsi.fit(rows, { dimensions: DIMENSIONS }).project(rows);
    const earlier = new CosineIndex(columns);
    // A page whose words are all on every page has no vector, but is still equal to its copies.
    const stateOfBag = new Map<string, number>();
    const placements: SortedPage[] = [];
    let states = 0;

    this.bags.forEach((bag, page) => {
      const vector = { rows: 1, columns, values: values.subarray(page * columns, (page + 1) * columns) };
      const [neighbours] = earlier.search(vector, VOTERS);
      const votes = neighbours
        .filter(({ similarity }) => similarity >= threshold)
        .map(({ index }) => placements[index].state);
      const state = stateOfBag.get(bag) ?? winner(votes) ?? states++;
      const similarity = stateOfBag.has(bag) ? 1 : Math.min(1, Math.max(0, neighbours[0]?.similarity ?? 0));
      placements.push({ state, similarity });
      stateOfBag.set(bag, state);
      earlier.add(vector);
    });
    return placements;
  }
}

/** A tie goes to the nearest voter, where the paper draws lots. */
function winner(votes: number[]): number | undefined {
  const tallies = votes.map((vote) => votes.filter((other) => other === vote).length);
  return votes[tallies.indexOf(Math.max(...tallies))];
}

/** The paper's WS. */
export function whitespaceAbstraction(html: string): string {
  return collapseSpaces(html);
}

/** The paper's TagAttrWD: tag names and important attributes, without extra white space and time stamps. */
export function tagAttributeAbstraction(html: string): string {
  return collapseSpaces(withoutClocks(tagsOf(parseHtml(html))));
}

function tagsOf(element: SourceElement): string {
  const values = IMPORTANT_ATTRIBUTES.get(element.tag)?.map((name) => attributeOf(element, name)) ?? [];
  const inner = element.children.map((child) => (typeof child === 'string' ? '' : tagsOf(child)));
  return `<${element.tag} ${JSON.stringify(values)}>${inner.join('')}</>`;
}
