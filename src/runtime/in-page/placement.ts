// Where an element stands on a live page: what holds it, what covers it, and what would bring it into sight.
import { isDialog } from '../../page/conventions/element.js';
import { MARGIN_ROLES } from '../../page/role.js';
import type { LiveTree } from '../../read/live/live-tree.js';
import {
  builtIn,
  documentOf,
  elementOf,
  isElement,
  isWithin,
  shownChildren,
  shownParent,
} from '../../read/live/nodes.js';
import { topModalOf } from '../../read/live/rendering.js';
import { deepestAt } from './click-point.js';

/** The signs that more is to come. */
export const BUSY = '[aria-busy=true], [role=progressbar], [class*=loading i], [class*=spinner i]';
/** A drawn dialog without a role lies over at least this share of the window, with its backdrop. */
const LEAST_OVERLAY_SHARE = 0.9;

/** All elements of a document as it is shown, through shadow roots, in order. */
export function allShown(root: Document | Element): Element[] {
  const found: Element[] = [];
  const visit = (element: Element): void => {
    found.push(element);
    for (const child of shownChildren(element)) if (isElement(child)) visit(child);
  };
  visit(elementOf(root));
  return found;
}

/** The element and those that show it, innermost first. */
export function selfAndAncestors(element: Element): Element[] {
  const line: Element[] = [];
  for (let outer: Element | undefined = element; outer; outer = shownParent(outer)) line.push(outer);
  return line;
}

export function sharedAncestor(elements: Element[]): Element | undefined {
  const last = elements.at(-1);
  return (
    last &&
    selfAndAncestors(elements[0])
      .slice(1)
      .find((outer) => isWithin(last, outer))
  );
}

/** The dialog or drawer that holds an element: by its role, by lying over the whole window, or by its class. */
export function dialogAround(element: Element, tree: LiveTree): Element | undefined {
  const line = selfAndAncestors(element);
  return (
    line.find((outer) => hasDialogRole(outer, tree)) ??
    line.find(isOverlay) ??
    line.findLast((outer) => isDialog(tree.treeOf(outer)))
  );
}

function isOverlay(element: Element): boolean {
  return getComputedStyle(element).position === 'fixed' && spansWindow(element);
}

/** As a backdrop does. */
export function spansWindow(element: Element): boolean {
  const { innerWidth = 0, innerHeight = 0 } = builtIn(documentOf(element), 'defaultView') ?? {};
  const { width, height } = builtIn(element, 'getBoundingClientRect')();
  return width * height >= LEAST_OVERLAY_SHARE * innerWidth * innerHeight;
}

/** A header inside the main content, or a side bar that holds it, is no margin. */
export function isInMargin(element: Element, tree: LiveTree): boolean {
  const landmark = selfAndAncestors(element)
    .map((outer) => tree.roleOf(outer) ?? '')
    .find((role) => MARGIN_ROLES.has(role) || /^main$|dialog$/.test(role));
  return MARGIN_ROLES.has(landmark ?? '');
}

/** The dialog that lies over the page, by its role or by its backdrop. */
export function topDialog(document: Document, tree: LiveTree): Element | undefined {
  const named = [...builtIn(document, 'querySelectorAll')('dialog, [role]')];
  const open =
    topModalOf(document) ??
    named.findLast((element) => hasDialogRole(element, tree) && tree.isInSight(element));
  if (open) return open;
  const { innerWidth = 0, innerHeight = 0 } = builtIn(document, 'defaultView') ?? {};
  const middle = deepestAt(document, innerWidth / 2, innerHeight / 2);
  return middle && dialogAround(middle, tree);
}

function hasDialogRole(element: Element, tree: LiveTree): boolean {
  return /dialog$/.test(tree.roleOf(element) ?? '');
}

/** The dialog, banner or backdrop that lies over an element, once that is scrolled into the middle of the window. */
export function coverOf(element: Element, tree: LiveTree): Element | undefined {
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const document = documentOf(element);
  const modal = topModalOf(document);
  if (modal && !isWithin(element, modal)) return modal;
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = deepestAt(document, left + width / 2, top + height / 2);
  const foreign = hit ? selfAndAncestors(hit).filter((outer) => !isWithin(element, outer)) : [];
  const cover = foreign.findLast((outer) => ['fixed', 'sticky'].includes(getComputedStyle(outer).position));
  if (!cover) return undefined;
  // A backdrop is often empty, and its dialog a sibling.
  const dialog = cover.childElementCount === 0 ? topDialog(document, tree) : undefined;
  return dialog && !isWithin(element, dialog) ? dialog : cover;
}

/** The tab, summary or toggle in sight that shows a part of the page around a hidden element. */
export function openerOf(element: Element, tree: LiveTree): Element | undefined {
  const isInSight = (each: Element): boolean => tree.isInSight(each);
  const find = builtIn(documentOf(element), 'querySelectorAll');
  for (const outer of selfAndAncestors(element).toReversed()) {
    if (builtIn(outer, 'matches')('details:not([open])')) return outer.querySelector('summary') ?? undefined;
    const id = builtIn(outer, 'getAttribute')('id');
    if (!id || outer === element || isInSight(outer)) continue;
    const [name, anchor] = [CSS.escape(id), CSS.escape(`#${id}`)];
    const opener = [
      ...find(
        `[aria-controls~=${name}], a[href=${anchor}], [data-target=${anchor}], [data-bs-target=${anchor}]`,
      ),
    ].find(isInSight);
    if (opener) return opener;
  }
  return undefined;
}
