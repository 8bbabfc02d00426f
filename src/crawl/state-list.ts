// Which state each screen of a crawl belongs to, and what the states are called.
import { type Named, namedPartOf, nameStates } from '../analysis/states/names.js';
import type { PageReader } from '../analysis/states/page-reader.js';
import type { Signature } from '../analysis/states/signature.js';
import { StateIndex } from '../analysis/states/state-index.js';
import { shapeOf, withoutIds } from './address.js';
import type { CrawledState } from './crawl-result.js';
import type { Redactor } from './redactor.js';
import type { Screen } from './screen.js';

/** The most states that look alike and differ only by name and path. Each user may have such a page, as in `/ada`. */
const MAX_LOOKALIKES = 12;

export class StateList {
  private readonly index: StateIndex;
  /** The crawl's states for each of the index's. */
  private readonly numbers: number[][] = [];
  /** The start page's headings may be the whole site's, so a state is named after another where it has one. */
  private usualHeadings: string[] | undefined;
  private readonly firstPages: Named[] = [];

  /** New states are added to `states`. */
  constructor(
    private readonly states: CrawledState[],
    private readonly secrets: Redactor,
    private readonly reader: PageReader,
    threshold?: number,
  ) {
    this.index = new StateIndex(threshold);
  }

  /** The states, each with a name that tells it from the others. */
  get named(): CrawledState[] {
    const names = nameStates(this.firstPages);
    return this.states.map((state, number) => ({ ...state, name: names[number] }));
  }

  /** `keep` stores the snapshot of a new state, and gives its path. */
  place(
    { signature, headings, url, html }: Screen,
    depth: number,
    keep: () => string,
  ): { state: number; isNew: boolean } {
    const { states, secrets } = this;
    const name =
      headings.find((text) => text && !this.usualHeadings?.includes(text)) ?? (headings[0] || 'Untitled');
    this.usualHeadings ??= headings;
    const alike = this.statesLike(signature);
    const known =
      alike.find((other) => isOneScreen(states[other], { name, url })) ??
      (alike.length < MAX_LOOKALIKES ? undefined : alike[0]);
    if (known !== undefined) {
      states[known].visits++;
      return { state: known, isNew: false };
    }
    const state = states.push({ name, url, snapshot: keep(), depth, visits: 1 }) - 1;
    alike.push(state);
    // A name is cut short, and half a secret could not be masked afterwards.
    this.firstPages.push(
      namedPartOf(this.reader.signature(secrets.snapshot(html), { url: secrets.text(url) })),
    );
    return { state, isNew: true };
  }

  /** For a state of the crawl that this one goes on with. */
  restore(state: CrawledState, snapshot: string): void {
    const signature = this.reader.signature(snapshot, { url: state.url });
    this.statesLike(signature).push(this.states.push(state) - 1);
    this.firstPages.push(namedPartOf(signature));
  }

  private statesLike(signature: Signature): number[] {
    return (this.numbers[this.index.add(signature, '').state] ??= []);
  }
}

/** Sparse pages in a large layout look alike, but `/orders` and `/offers` under different headings are two screens. */
function isOneScreen(...pages: Pick<CrawledState, 'name' | 'url'>[]): boolean {
  const [names, sections] = [
    pages.map(({ name }) => withoutIds(name)),
    pages.map(({ url }) => shapeOf(url).steps[0]),
  ];
  return names[0] === names[1] || sections[0] === sections[1];
}
