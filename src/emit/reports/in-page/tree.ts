import { all, foldsAround, one, unfoldTo } from './elements.js';

/** The tree of states, and the pane of the chosen one. The tree is one stop for Tab, and arrow keys move in it. */
export class Tree {
  private readonly element = one('.tree');
  private readonly links = all<HTMLAnchorElement>('a', this.element);

  constructor() {
    for (const control of all('a, summary', this.element)) control.tabIndex = -1;
    if (this.links.length > 0) this.choose(one(this.links[0].hash));
    this.element.addEventListener('keydown', (event) => this.onKey(event));
    this.element.addEventListener('click', (event) => {
      const link = (event.target as Element).closest('a');
      if (!link) return;
      event.preventDefault();
      this.moveTo(link);
      // On a narrow screen the pane is below the tree.
      one(link.hash).firstElementChild?.scrollIntoView({ block: 'nearest' });
    });
  }

  /** Shows a state's pane, and its place in the tree. */
  choose(pane: HTMLElement): void {
    for (const other of all('.pane.chosen')) other.classList.remove('chosen');
    pane.classList.add('chosen');
    for (const link of this.links) {
      const isChosen = link.hash === `#${pane.id}`;
      link.tabIndex = isChosen ? 0 : -1;
      link.ariaCurrent = isChosen ? 'true' : null;
      if (isChosen) this.reveal(link);
    }
  }

  /** Scrolls the tree alone, and not the page. */
  private reveal(link: HTMLElement): void {
    unfoldTo(link);
    const [own, frame] = [link.getBoundingClientRect(), this.element.getBoundingClientRect()];
    if (own.top < frame.top || own.bottom > frame.bottom)
      this.element.scrollTop += own.top - frame.top - frame.height / 2;
  }

  private moveTo(link: HTMLAnchorElement | null | undefined): void {
    if (!link) return;
    // Each step through the tree is no page to go back to. The editor's panel has a base on another origin.
    history.replaceState(null, '', new URL(link.hash, location.href));
    this.choose(one(link.hash));
    link.focus();
  }

  private onKey(event: KeyboardEvent): void {
    const item = (event.target as Element).closest('li');
    const link = item?.querySelector('a');
    if (!item || !link || event.altKey || event.ctrlKey || event.metaKey) return;
    const fold = item.querySelector('details');
    const inSight = this.links.filter(
      (each) => !each.closest('[hidden]') && foldsAround(each).every(({ open }) => open),
    );
    const place = inSight.indexOf(link);
    const moves: Record<string, (() => unknown) | undefined> = {
      ArrowDown: () => this.moveTo(inSight[place + 1]),
      ArrowUp: () => this.moveTo(inSight[place - 1]),
      Home: () => this.moveTo(inSight[0]),
      End: () => this.moveTo(inSight.at(-1)),
      ArrowRight: () => fold && (fold.open ? this.moveTo(inSight[place + 1]) : (fold.open = true)),
      ArrowLeft: () =>
        fold?.open ? (fold.open = false) : this.moveTo(item.parentElement?.closest('li')?.querySelector('a')),
    };
    const move = moves[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  }
}
