import { Names, textOf } from '../../page/name.js';
import { attributeOf, isComputed, type TreeElement, type TreeNode } from '../../page/tree.js';
import { isInert, isSet } from '../../page/visibility.js';
import type { ClickEvidence } from './clickable.js';

interface Extent {
  /** Characters of text in it and below it, without the space around each piece. */
  textLength: number;
  /** Elements below it. The parts of a drawing are not counted. */
  size: number;
}

const NEVER_CLICKED = new Set('head script style meta link base br option optgroup defs symbol'.split(' '));
/**
 * `disabled`, `is-disabled`, `btn--disabled` and `ui-state-disabled`, but not Tailwind's `peer-disabled`.
 */
const DISABLED_CLASS = /(?:^|^is-|--|^mui-|-state-|(?:btn|button|item|link)-)disabled$/i;
const MAX_CONTROL: Extent = { textLength: 60, size: 8 };
const MAX_TEXT_LENGTH = 200;

/** What is known of a page's elements while its clickables are sought. It keeps nothing for a plain leaf. */
export class ClickSurvey {
  /** In document order, so that each comes after its parent. */
  readonly elements: TreeElement[] = [];
  /** The elements that are taken for clickable so far. */
  readonly evidence = new Map<TreeElement, ClickEvidence>();
  readonly names = new Names();
  private readonly extents = new Map<TreeElement, Extent>();
  private readonly disabled = new Set<TreeElement>();

  constructor(readonly root: TreeElement) {
    this.visit(root, false);
  }

  /** Each element before its parent. */
  *backwards(): Generator<TreeElement> {
    for (let index = this.elements.length - 1; index >= 0; index--) yield this.elements[index];
  }

  extentOf(element: TreeElement): Extent {
    return this.extents.get(element) ?? { textLength: directTextLength(element), size: 0 };
  }

  isEmpty(element: TreeElement): boolean {
    const { textLength, size } = this.extentOf(element);
    return textLength + size === 0;
  }

  /** A control is small. What is larger is a region, whatever its name. */
  isSmall(element: TreeElement): boolean {
    const { textLength, size } = this.extentOf(element);
    return textLength <= MAX_CONTROL.textLength && size <= MAX_CONTROL.size;
  }

  isDisabled(element: TreeElement): boolean {
    return this.disabled.has(element) || isInert(element);
  }

  /** The start of an element's text, shown or not, without that of the clickables inside it. */
  ownText(element: TreeElement): string {
    const text = textOf(element, (inner) => (this.evidence.has(inner) ? '' : undefined));
    return text.slice(0, MAX_TEXT_LENGTH).trimEnd();
  }

  captionOf(element: TreeElement): string {
    const caption = this.names.captionOf(element, (inner) => this.evidence.has(inner));
    return (caption || attribute(element, 'value').trim()).slice(0, MAX_TEXT_LENGTH).trimEnd();
  }

  /** The element, then the nearest ones in it that are not clickables of their own: its icons and captions. */
  ownParts(element: TreeElement, limit: number): TreeElement[] {
    const parts = [element];
    for (const part of parts) {
      for (const child of part.children) {
        if (parts.length === limit) return parts;
        if (mayBeClicked(child) && !this.evidence.has(child)) parts.push(child);
      }
    }
    return parts;
  }

  private visit(element: TreeElement, isInDisabled: boolean): Extent {
    this.elements.push(element);
    const isDisabled = isInDisabled || disables(element);
    if (isDisabled) this.disabled.add(element);
    const extent = { textLength: directTextLength(element), size: 0 };
    const count = this.elements.length;
    for (const child of element.children) {
      if (!mayBeClicked(child)) continue;
      const { textLength, size } = this.visit(child, isDisabled);
      extent.textLength += textLength;
      if (element.tag !== 'svg') extent.size += size + 1;
    }
    if (this.elements.length > count) this.extents.set(element, extent);
    return extent;
  }
}

function mayBeClicked(node: TreeNode): node is TreeElement {
  return typeof node !== 'string' && !NEVER_CLICKED.has(node.tag);
}

function directTextLength({ children }: TreeElement): number {
  let length = 0;
  for (const child of children) if (typeof child === 'string') length += child.trim().length;
  return length;
}

function disables(element: TreeElement): boolean {
  if (isSet(element, 'disabled') || attribute(element, 'aria-disabled') === 'true') return true;
  return !isComputed(element, 'class') && classesOf(element).some((name) => DISABLED_CLASS.test(name));
}

/** The first few child elements. */
export function firstChildren({ children }: TreeElement, count: number): TreeElement[] {
  const found: TreeElement[] = [];
  for (const child of children) if (mayBeClicked(child) && found.push(child) === count) break;
  return found;
}

/** The child element of one that holds nothing else. */
export function onlyChild(element: TreeElement): TreeElement | undefined {
  const [first, second] = firstChildren(element, 2);
  return !second && directTextLength(element) === 0 ? first : undefined;
}

export function classesOf(element: TreeElement): string[] {
  return attributeOf(element, 'class')?.match(/\S+/g) ?? [];
}

/** An attribute's value, with the words of any computed part, or ''. */
export function attribute(element: TreeElement, name: string): string {
  return attributeOf(element, name) ?? '';
}

export function hasAttribute(element: TreeElement, name: string): boolean {
  return attributeOf(element, name) !== null;
}

/** The first result that `test` gives for one of the element's attributes. */
export function findInAttributes<T>(
  { attributes }: TreeElement,
  test: (name: string, value: string) => T | undefined,
): T | undefined {
  for (let index = 0; index < attributes.length; index += 2) {
    const result = test(attributes[index], attributes[index + 1]);
    if (result) return result;
  }
  return undefined;
}
