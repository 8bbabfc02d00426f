// What single elements give away about the widget that they belong to.
import { builtIn, isElement, isText, shownChildren, shownParent } from '../nodes.js';

/** Utility classes, such as `select-none` and `placeholder:italic`, say nothing of what an element is. */
const UTILITY_CLASS = /\S*[:[]\S*|\S*select-(none|text|all|auto)\b/g;
/** A control of this size, in pixels, is there for screen readers and for the form's data alone. */
export const TINY = 2;
/** So many pixels to the left, it is off the page. */
const OFF_PAGE = 999;
/** The digits of a calendar: `10 11 12 13 … 24 25 26` or `13 14 … 26 27 28`. A week's number may come between two days. */
const RUN_OF_DAYS = /101112.{0,2}13.{0,40}2425.{0,2}26|1314.{0,40}262728/;

export function domAttribute(element: Element, name: string): string | null {
  return builtIn(element, 'getAttribute')(name);
}

export function writtenRole(element: Element): string {
  return domAttribute(element, 'role') ?? '';
}

/** Its classes and, for a custom element, its tag: in lower case, with spaces between. */
export function classWords(element: Element): string {
  const tag = builtIn(element, 'localName');
  const classes = domAttribute(element, 'class')?.replace(UTILITY_CLASS, '') ?? '';
  return (tag.includes('-') ? `${tag} ${classes}` : classes).toLowerCase();
}

/** The nearest elements around one, inside its form. */
export function wrappersOf(element: Element, count: number): Element[] {
  const wrappers: Element[] = [];
  for (let outer = shownParent(element); outer && wrappers.length < count; outer = shownParent(outer)) {
    if (['form', 'body'].includes(builtIn(outer, 'localName'))) break;
    wrappers.push(outer);
  }
  return wrappers;
}

/** The elements under one, in the order in which they are shown. It does not go under those that `enters` refuses. */
export function descendantsOf(root: Element, enters: (element: Element) => boolean = () => true): Element[] {
  const found: Element[] = [];
  const visit = (element: Element): void => {
    for (const child of shownChildren(element)) {
      if (!isElement(child)) continue;
      found.push(child);
      if (enters(child)) visit(child);
    }
  };
  visit(root);
  return found;
}

/** Whether it is kept from view by its own style. The answer is the same inside a closed dialog or tab. */
export function isTucked(element: Element): boolean {
  const style = getComputedStyle(element);
  if (style.display === 'none') return true;
  const parent = shownParent(element);
  if (style.visibility !== 'visible' && parent && getComputedStyle(parent).visibility === 'visible')
    return true;
  if (domAttribute(element, 'aria-hidden') === 'true' && domAttribute(element, 'tabindex') === '-1')
    return true;
  if (style.position !== 'absolute' && style.position !== 'fixed') return false;
  return (
    style.opacity === '0' ||
    parseFloat(style.left) < -OFF_PAGE ||
    style.clip !== 'auto' ||
    Math.max(parseFloat(style.width), parseFloat(style.height)) <= TINY
  );
}

/** The text that an element shows, without the elements that `skips` names. */
export function shownText(element: Element, skips: (element: Element) => boolean = () => false): string {
  const gather = (node: Node): string => {
    if (isText(node)) return node.data;
    if (
      !isElement(node) ||
      ['svg', 'style', 'select', 'textarea'].includes(node.localName) ||
      (node !== element && skips(node))
    )
      return '';
    const { display } = getComputedStyle(node);
    if (node !== element && (display === 'none' || (display !== 'inline' && isTucked(node)))) return '';
    const text = shownChildren(node).map(gather).join('');
    return display === 'inline' && node.localName !== 'br' ? text : ` ${text} `;
  };
  return gather(element)
    .replace(/[\s\u200b\ufeff]+/g, ' ')
    .trim();
}

export function isSwitchedOff(element: Element): boolean {
  return (
    element.matches(':disabled, [aria-disabled=true], [data-disabled=""], [data-disabled=true]') ||
    /(^|[\s_-])(disabled|unselectable|unavailable)(\s|$)/.test(classWords(element))
  );
}

/** Whether the digits in it run like the days of a month. */
export function holdsDays(element: Element): boolean {
  return RUN_OF_DAYS.test(builtIn(element, 'textContent')?.replace(/\D/g, '') ?? '');
}
