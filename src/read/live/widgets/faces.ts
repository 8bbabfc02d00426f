// Which elements may stand for a field, each judged by itself.
import { frameContent } from '../nodes.js';
import {
  classWords,
  descendantsOf,
  domAttribute,
  holdsDays,
  isTucked,
  shownText,
  TINY,
  wrappersOf,
  writtenRole,
} from './signs.js';
import { isNative, isTextBox } from './widget.js';

const DATE_PROMPT = /\b(pick|select|choose)\b.*\bdate\b/i;
const CALENDAR_DEPTH = 6;
/** The last word of a role or a class: `switch`, `mat-checkbox`. */
const TOGGLE_WORD = /(?:^|[\s_-])(checkbox|switch|radio)(?:\s|$)/;

/** Whether an element that is no native control may stand for a field. */
export function isFace(element: Element): boolean {
  const role = writtenRole(element);
  if (role === 'listbox') return element.hasAttribute('aria-expanded') || isStandingList(element);
  if (/^(combobox|spinbutton|textbox)$/.test(role) || toggleKindOf(element)) return true;
  return (
    domAttribute(element, 'aria-haspopup') === 'listbox' ||
    opensCalendar(element) ||
    editableContent(element) !== undefined
  );
}

/** By its role or, for a button that stays pressed, by what its classes call it. */
export function toggleKindOf(element: Element): 'checkbox' | 'radio' | undefined {
  const words =
    writtenRole(element) || (domAttribute(element, 'aria-pressed') === null ? '' : classWords(element));
  const [, name] = TOGGLE_WORD.exec(words) ?? [];
  return name === undefined ? undefined : name === 'radio' ? name : 'checkbox';
}

export function isEditable(element: Element): boolean {
  return /^(|true|plaintext-only)$/.test(domAttribute(element, 'contenteditable') ?? 'false');
}

export function editableContent(element: Element): Element | undefined {
  const body = frameContent(element)?.ownerDocument.body;
  if (body) return body.isContentEditable ? body : undefined;
  return isEditable(element) && element.localName !== 'body' ? element : undefined;
}

/** A button that shows a date, as opposed to the icon beside a date's text box. */
export function opensCalendar(element: Element): boolean {
  if (domAttribute(element, 'aria-haspopup') !== 'dialog' || isNative(element)) return false;
  const text = shownText(element);
  const hasIcon = element.querySelector('[class*=calendar i]') !== null;
  return DATE_PROMPT.test(text) || (hasIcon && /\d{4}|date/i.test(text));
}

/** A list that is a field by itself, and not another field's pop-up. */
export function isStandingList(list: Element): boolean {
  const id = CSS.escape(list.id);
  const isControlled =
    id && list.ownerDocument.querySelector(`[aria-controls~="${id}"], [aria-owns~="${id}"]`);
  const floats = [list, ...wrappersOf(list, 2)].some(
    (element) => isTucked(element) || /absolute|fixed/.test(getComputedStyle(element).position),
  );
  const follows = list.previousElementSibling?.matches(
    '[role=combobox], [aria-haspopup], :has([role=combobox])',
  );
  return !isControlled && !follows && !floats && list.querySelector('[role=option]') !== null;
}

export function searchBoxesIn(face: Element): HTMLInputElement[] {
  const isSearchBox = (element: Element): boolean =>
    (isTextBox(element) || element.localName === 'textarea') &&
    domAttribute(element, 'aria-hidden') !== 'true';
  return descendantsOf(face).filter(isSearchBox) as HTMLInputElement[];
}

export function hasMenu(element: Element): boolean {
  return element.querySelector('[class*=menu i], [class*=options i], [role=listbox], ul') !== null;
}

export function showsHand(element: Element): boolean {
  return getComputedStyle(element).cursor === 'pointer';
}

export function takesClicks(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) > TINY;
}

/** A transparent select over a drawn face takes the clicks itself. */
export function isLaidOver(select: Element): boolean {
  return (
    takesClicks(select) &&
    getComputedStyle(select).opacity === '0' &&
    getComputedStyle(select).pointerEvents !== 'none'
  );
}

export function isCalendarHelper(element: Element): boolean {
  if (!isNative(element) || element.name || element.type === 'text') return false;
  return wrappersOf(element, CALENDAR_DEPTH).some(
    (wrapper) => /calendar|picker|rdp/.test(classWords(wrapper)) && holdsDays(wrapper),
  );
}
