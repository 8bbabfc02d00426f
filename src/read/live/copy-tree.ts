import type { Rendering, TreeElement } from '../../page/tree.js';
import { LiveTree, type LiveElement } from './live-tree.js';
import { builtIn, elementOf, isSelector, type Root } from './nodes.js';

/** A live element as plain data, which can leave the page as JSON. `withParents` then links it up. */
export interface CopiedElement extends TreeElement {
  parent: CopiedElement | undefined;
  readonly children: (CopiedElement | string)[];
  /** Its place in the copy's `elements`. */
  readonly index: number;
}

export interface TreeCopy {
  tree: CopiedElement;
  elements: Element[];
}

const UNSEEN = {
  concealed: true,
  takesRoom: false,
  transparent: false,
  behindModal: false,
  pointer: false,
  handler: false,
};

/** Copies all under `root`, but for the elements that match `ignore`. */
export function copyTree(root: Root, ignore: readonly string[] = [], page = new LiveTree()): TreeCopy {
  const elements: Element[] = [];
  const ignored = selectorList(ignore);

  const copy = (live: LiveElement, isInHidden: boolean): CopiedElement => {
    const { tag, attributes, element } = live;
    const index = elements.push(element) - 1;
    const isHidden = isInHidden || page.sight.hides(live);
    const children = live.children
      .filter((child) => typeof child === 'string' || !ignored || !builtIn(child.element, 'matches')(ignored))
      .map((child) => (typeof child === 'string' ? child : copy(child, isHidden)));
    const rendering = isHidden ? { ...UNSEEN, idScope: live.idScope } : asPlainData(live);
    return { tag, attributes, parent: undefined, children, rendering, index };
  };
  return { tree: copy(page.treeOf(elementOf(root)), false), elements };
}

export function withParents(element: CopiedElement): CopiedElement {
  for (const child of element.children) if (typeof child !== 'string') withParents(child).parent = element;
  return element;
}

function asPlainData(live: Rendering): Rendering {
  const { concealed, takesRoom, transparent, behindModal, pointer, handler, idScope } = live;
  return { concealed, takesRoom, transparent, behindModal, pointer, handler, idScope };
}

function selectorList(selectors: readonly string[]): string {
  const broken = selectors.find((selector) => !isSelector(selector));
  if (broken !== undefined) throw new Error(`Cannot ignore "${broken}": it is not a CSS selector.`);
  return selectors.join();
}
