// What a crawl needs of a page beside its forms: one look at all of it, and the ways on from there.
import { copyTree, type CopiedElement } from '../../read/live/copy-tree.js';
import { hasHoverHandler } from '../../read/live/handlers.js';
import { notes } from '../../read/live/listeners.js';
import { LiveTree } from '../../read/live/live-tree.js';
import { builtIn, documentOf } from '../../read/live/nodes.js';
import { addressFinder, type ElementAddress } from '../../read/live/selector.js';
import type { Point } from '../live-page.js';
import { clickPoint } from './click-point.js';
import type { Elements } from './elements.js';
import { sendClick } from './events.js';
import { BUSY, topDialog } from './placement.js';

/** Elements go by their `index` in the tree. */
export interface Look {
  tree: CopiedElement;
  url: string;
  isHtml: boolean;
  /** The full address of each link. */
  hrefs: Record<number, string>;
  /** The elements that listen for the mouse to come over them. */
  hoverers: number[];
  /** The dialog that lies over the page. */
  dialog?: number;
}

export interface Readiness {
  /** It has nothing to click or fill in. */
  isBare: boolean;
  /** Names the sign in sight that says that more is to come. */
  spinner?: string;
  /** The milliseconds until its last timer ends: of all, and of those that the mouse has set off. */
  due: { any: number; mouse: number };
  /** Those that end within moments: the start of each one's code, and its milliseconds in all and from now. */
  timers: { code: string; delay: number; due: number }[];
}

/** How a test would find an element again. */
export interface ControlLocator extends ElementAddress {
  role?: string;
  name: string;
}

const CONTROLS = 'a[href], button, input, select, textarea, [role=button]';
const LOADING_TEXT = /^(?:.{0,40}\n+)?\W*(?:loading|please wait)\b.{0,30}$/i;
/** A class on a larger element, such as `lazy-loading`, tells how it works and not what it does now. */
const MAX_SPINNER_TEXT = 40;
const MAX_LOADING_PARTS = 2;
const MAX_CODE_LENGTH = 300;

export class ControlAgent {
  /** Those of the last look alone, so that a long stay in one document does not keep all that it ever showed. */
  private seen: Element[] = [];

  constructor(private readonly elements: Elements) {}

  look(): Look {
    const page = new LiveTree();
    const { tree, elements } = copyTree(this.document, [], page);
    this.seen = elements;
    const hrefs: Look['hrefs'] = {};
    const hoverers: number[] = [];
    elements.forEach((element, index) => {
      const { href } = element as HTMLAnchorElement;
      if (typeof href === 'string' && href) hrefs[index] = href;
      if (hasHoverHandler(element)) hoverers.push(index);
    });
    const dialog = topDialog(this.document, page);
    return {
      tree,
      url: builtIn(this.document, 'URL'),
      isHtml: builtIn(this.document, 'contentType').includes('html'),
      hrefs,
      hoverers,
      dialog: dialog && elements.indexOf(dialog),
    };
  }

  /** The indexes in the last look of elements that go by their numbers. */
  indexesOf(numbers: number[]): number[] {
    return numbers.map((number) => this.seen.indexOf(this.elements.get(number)));
  }

  /** For code inside the page: the element of an index in the last look. */
  elementAt(index: number): Element {
    return this.seen[index];
  }

  readiness(): Readiness {
    const page = new LiveTree();
    const find = (selector: string): Element[] => [...builtIn(this.document, 'querySelectorAll')(selector)];
    const isBare = !find(CONTROLS).some((control) => page.isInSight(control));
    const sign = find(BUSY).find(
      (element) =>
        !element.hasAttribute('aria-valuenow') &&
        (element.ariaBusy === 'true' || (element.textContent ?? '').trim().length < MAX_SPINNER_TEXT) &&
        element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
        page.isInSight(element),
    );
    const [main = builtIn(this.document, 'body')] = find('main, [role=main]') as HTMLElement[];
    const text = isBare || main?.childElementCount <= MAX_LOADING_PARTS ? (main?.innerText.trim() ?? '') : '';
    const { any = 0, mouse = 0 } = notes()?.due ?? {};
    return {
      isBare,
      spinner: sign ? `${sign.localName} ${sign.getAttribute('class')}` : LOADING_TEXT.exec(text)?.[0],
      due: { any: any - performance.now(), mouse: mouse - performance.now() },
      timers: (notes()?.timers ?? []).flatMap(({ handler, delay, end }) => {
        const due = end - performance.now();
        return due > 0 ? { code: String(handler).slice(0, MAX_CODE_LENGTH), delay, due } : [];
      }),
    };
  }

  /** Where in the window the mouse reaches an element and none of `others`. Undefined where it is covered, or in a frame. */
  aim(index: number, others: number[]): Point | undefined {
    const element = this.seen[index];
    if (documentOf(element) !== this.document) return undefined;
    const point = clickPoint(element, new Set(others.map((other) => this.seen[other])));
    const { left, top } = element.getBoundingClientRect();
    return point && { x: left + element.clientLeft + point.x, y: top + element.clientTop + point.y };
  }

  locate(index: number): ControlLocator {
    return this.locatorOf(this.seen[index]);
  }

  locateNumbered(number: number): ControlLocator {
    return this.locatorOf(this.elements.get(number));
  }

  /** For what the mouse does not reach. */
  click(index: number): void {
    sendClick(this.seen[index]);
  }

  /** Goes to an address as the app's own router would, by a link to it or else by the history. False where it has not tried. */
  route(url: string, mayUseHistory: boolean): boolean {
    const link = [...builtIn(this.document, 'links')].find(
      (each) => each.href === url && !each.target && !each.hasAttribute('download'),
    );
    if (link) link.click();
    else if (url.includes('#') && url.split('#')[0] === location.href.split('#')[0]) location.href = url;
    else if (mayUseHistory && URL.parse(url)?.origin === location.origin) {
      // A router that keeps its pages in the history's state loads afresh where that is not its own.
      history.pushState({}, '', url);
      dispatchEvent(new PopStateEvent('popstate', { state: {} }));
    } else return false;
    return true;
  }

  private locatorOf(element: Element): ControlLocator {
    const [address, page] = [addressFinder(this.document)(element), new LiveTree()];
    return { ...address, role: page.roleOf(element), name: page.accessibleNameOf(element) };
  }

  private get document(): Document {
    return documentOf(this.elements.root);
  }
}
