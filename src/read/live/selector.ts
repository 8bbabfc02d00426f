import { SelectorIndex } from '../../page/selectors-index.js';
import { typeSelector } from '../../page/selectors.js';
import type { TreeElement } from '../../page/tree.js';
import { attributesOf, builtIn, documentOf, elementOf, frameAround } from './nodes.js';

/** Where Playwright finds an element. */
export interface ElementAddress {
  /** The selectors of the frames around it, outermost first. */
  frames: string[];
  selector: string;
}

const NOTHING = ':not(*)';

/** Returns a function that gives the addresses of elements below `top`. Use it for one pass only. */
export function addressFinder(top: Document): (element: Element) => ElementAddress {
  const finders = new Map<Document, (element: Element) => string>();
  const addressOf = (element: Element): ElementAddress => {
    const document = documentOf(element);
    const selectorOf = finders.get(document) ?? selectorFinder(document);
    finders.set(document, selectorOf);
    const frame = document === top ? undefined : frameAround(element);
    const outer = frame && addressOf(frame);
    return { frames: outer ? [...outer.frames, outer.selector] : [], selector: selectorOf(element) };
  };
  return addressOf;
}

/** Reads a document as Playwright's selectors do: a host has its own children, and then those of its shadow root. */
function selectorFinder(document: Document): (element: Element) => string {
  const nodes = new Map<Element, TreeElement>();
  const stepsInHosts = new Map<TreeElement, string>();

  const read = (element: Element, parent: TreeElement): TreeElement => {
    const children: TreeElement[] = [];
    const node = {
      tag: builtIn(element, 'localName'),
      attributes: attributesOf(element).flat(),
      parent,
      children,
    };
    nodes.set(element, node);
    const shadow = builtIn(element, 'shadowRoot');
    for (const holder of shadow ? [element, shadow] : [element]) {
      [...builtIn<ParentNode, 'children'>(holder, 'children')].forEach((each, index) => {
        const child = read(each, node);
        children.push(child);
        if (!shadow) return;
        const step = `${typeSelector(child.tag)}:nth-child(${index + 1})`;
        stepsInHosts.set(child, `>> :scope > ${step} >> nth=${holder === shadow ? -1 : 0} >> :scope`);
      });
    }
    return node;
  };

  const root = { tag: '#root', attributes: [], parent: undefined, children: [] as TreeElement[] };
  root.children.push(read(elementOf(document), root));
  const index = new SelectorIndex(root);
  // Classes and the like change as the page is used, so a weak selector would not last.
  return (element) => {
    const node = nodes.get(element);
    if (!node) return NOTHING;
    if (node.parent === root) return ':root';
    const named = index.unique(node, 'stable') ?? index.scoped(node, 'stable');
    return named ?? index.positional(node, (child) => stepsInHosts.get(child));
  };
}
