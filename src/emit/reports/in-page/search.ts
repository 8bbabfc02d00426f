import { counted } from '../../../text/counted.js';
import { all, foldsAround, one } from './elements.js';

/** Marking and unfolding more matches would only slow down typing. */
const MAX_MARKED = 200;

interface Item {
  /** Its text, in lower case. */
  text: string;
  element: HTMLElement;
}

/** Narrows every section to the items that have all the words in the box. */
export class Search {
  readonly box = one<HTMLInputElement>('search input');
  private readonly items = all('[data-item]').map((element) => itemOf(element, foldTitleOf(element)));
  private readonly branches = all('.tree a').map((link) => itemOf(link, link.title));
  private readonly tallies = new Map(all('.tally').map((tally) => [tally, tally.textContent]));
  /** The folds that the search has opened, and closes again. */
  private opened: HTMLDetailsElement[] = [];

  constructor() {
    one('search').hidden = false;
    this.box.addEventListener('input', () => {
      this.update();
      // The page has become shorter, and its first match should be in sight.
      if (one('main').getBoundingClientRect().top < 0) one('output').scrollIntoView();
    });
  }

  clear(): void {
    this.box.value = '';
    this.update();
  }

  private update(): void {
    const words = this.box.value.toLowerCase().split(/\s+/).filter(Boolean);
    const isSearching = words.length > 0;
    const matching = (items: Item[]): HTMLElement[] =>
      items.filter(({ text }) => words.every((word) => text.includes(word))).map(({ element }) => element);
    const [found, branches] = [matching(this.items), matching(this.branches)];
    const shown = new Set([...found, ...branches].flatMap(withAncestors));
    for (const element of all('[data-item], [data-group], .tree li, section'))
      element.hidden = isSearching && !shown.has(element);

    for (const fold of this.opened) fold.open = false;
    const marked = isSearching ? [...found.slice(0, MAX_MARKED), ...branches.slice(0, MAX_MARKED)] : [];
    const ranges = marked.map((element) => rangesOf(words, element));
    const folds = marked.flatMap((element, index) =>
      foldsAround(ranges[index][0]?.startContainer ?? element),
    );
    this.opened = folds.filter(({ open }) => !open);
    for (const fold of this.opened) fold.open = true;
    CSS.highlights?.set('match', new Highlight(...ranges.flat()));

    this.count(isSearching);
    document.body.classList.toggle('searching', isSearching);
    one('output').textContent = isSearching
      ? `${counted(found.length, 'result')} for “${this.box.value.trim()}”`
      : '';
  }

  private count(isSearching: boolean): void {
    for (const [tally, whole] of this.tallies) {
      const link = tally.closest('a');
      const scope = link ? one(link.hash) : (tally.closest('details') as HTMLElement);
      tally.textContent = isSearching ? String(all('[data-item]:not([hidden])', scope).length) : whole;
    }
  }
}

/** So that "refused" finds the forms in that fold. */
function foldTitleOf(item: HTMLElement): string {
  const parts = [...(item.closest('[data-group]')?.firstElementChild?.childNodes ?? [])];
  return parts.flatMap((part) => (part instanceof Text ? part.data : [])).join(' ');
}

function itemOf(element: HTMLElement, context: string): Item {
  return { element, text: [context, ...textsIn(element).map(({ data }) => data)].join(' ').toLowerCase() };
}

function textsIn(element: HTMLElement): Text[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  return texts;
}

function withAncestors(element: HTMLElement): HTMLElement[] {
  return [element, ...(element.parentElement ? withAncestors(element.parentElement) : [])];
}

/** The first place of each word in each of the element's texts. */
function rangesOf(words: string[], element: HTMLElement): StaticRange[] {
  return textsIn(element).flatMap((text) =>
    words.flatMap((word) => {
      const startOffset = text.data.toLowerCase().indexOf(word);
      return startOffset < 0
        ? []
        : new StaticRange({
            startContainer: text,
            startOffset,
            endContainer: text,
            endOffset: startOffset + word.length,
          });
    }),
  );
}
