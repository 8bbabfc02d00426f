import { builtIn, shownParent } from '../../read/live/nodes.js';
import type { Point } from '../live-page.js';

/** Shares of the width and the height, the middle first. */
const SPOTS = [0.5, 0.25, 0.75, 0.05, 0.95];

/**
 * A point, from the corner of the element's padding, where a click reaches it and none of `others`:
 * the middle of a row may be its delete button. Undefined where it is gone or covered.
 */
export function clickPoint(element: Element, others: ReadonlySet<Element>): Point | undefined {
  element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const { left, top } = element.getBoundingClientRect();
  const reaches = (x: number, y: number): boolean => {
    let hit = deepestAt(element.ownerDocument, x, y);
    while (hit && hit !== element && !others.has(hit)) hit = shownParent(hit);
    return hit === element;
  };
  for (const box of element.getClientRects()) {
    for (const down of SPOTS) {
      for (const across of SPOTS) {
        const [x, y] = [box.left + across * box.width, box.top + down * box.height];
        if (reaches(x, y)) return { x: x - left - element.clientLeft, y: y - top - element.clientTop };
      }
    }
  }
  return undefined;
}

export function deepestAt(document: Document, x: number, y: number): Element | undefined {
  let hit = builtIn(document, 'elementFromPoint')(x, y);
  for (let inner = hit; inner;) {
    hit = inner;
    inner = builtIn(hit, 'shadowRoot')?.elementFromPoint(x, y) ?? null;
    if (inner === hit) break;
  }
  return hit ?? undefined;
}
