// The events of mouse and keyboard, as a script sends them. Handlers count on an event's class, and on its old numbers.
import { builtIn, documentOf, frameContent } from '../../read/live/nodes.js';
import type { Point } from '../live-page.js';

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  End: 35,
  ArrowDown: 40,
  ',': 188,
  '-': 189,
  '.': 190,
  '/': 191,
};
const FOCUSABLE = 'input, textarea, select, button, a[href], [tabindex], [contenteditable]';
const SPREADING = { bubbles: true, cancelable: true, composed: true };

export function windowOf(element: Element): Window & typeof globalThis {
  return builtIn(documentOf(element), 'defaultView') ?? window;
}

/** The element that keys go to, inside shadow roots and frames. */
export function focusedIn(document: Document): Element {
  let focused = builtIn(document, 'activeElement') ?? builtIn(document, 'documentElement');
  for (;;) {
    const inner = (focused.shadowRoot ?? frameContent(focused)?.ownerDocument)?.activeElement;
    if (!inner) return focused;
    focused = inner;
  }
}

/** False where a handler cancelled it. */
export function sendKey(
  target: Element,
  type: 'keydown' | 'keypress' | 'keyup',
  key: string,
  held: EventModifierInit = {},
): boolean {
  const charCode = type === 'keypress' ? (key === 'Enter' ? KEY_CODES.Enter : key.charCodeAt(0)) : 0;
  const keyCode = charCode || (KEY_CODES[key] ?? key.toUpperCase().charCodeAt(0));
  const init = {
    ...SPREADING,
    ...held,
    key,
    code: key.length > 1 ? key : '',
    keyCode,
    charCode,
    which: keyCode,
  };
  return target.dispatchEvent(new (windowOf(target).KeyboardEvent)(type, init));
}

/** Presses and releases a key. Unlike a real Enter or Escape, it neither sends a form nor closes a `dialog`. */
export function pressKey(target: Element, key: string): void {
  const isCharacter = [...key].length === 1;
  if (
    sendKey(target, 'keydown', key) &&
    (!(isCharacter || key === 'Enter') || sendKey(target, 'keypress', key))
  ) {
    if (isCharacter) edit(target, 'insertText', key);
    else if (key === 'Backspace') edit(target, 'deleteContentBackward');
  }
  sendKey(target, 'keyup', key);
}

/** Changes the text at the caret, unless an editor does so itself. */
export function edit(
  target: Element,
  inputType: 'insertText' | 'deleteContentBackward',
  data?: string,
): void {
  if (
    !target.dispatchEvent(new (windowOf(target).InputEvent)('beforeinput', { ...SPREADING, inputType, data }))
  )
    return;
  builtIn(documentOf(target), 'execCommand')(inputType === 'insertText' ? inputType : 'delete', false, data);
}

export function sendClick(target: Element, { x: clientX, y: clientY } = middleOf(target)): void {
  const view = windowOf(target);
  const send = (type: string): boolean => {
    const init = {
      ...SPREADING,
      view,
      clientX,
      clientY,
      screenX: clientX,
      screenY: clientY,
      detail: 1,
      buttons: type.endsWith('down') ? 1 : 0,
    };
    const pointer = {
      ...init,
      pointerId: 1,
      pointerType: 'mouse',
      isPrimary: true,
      width: 1,
      height: 1,
      pressure: 0.5,
    };
    const event = type.startsWith('mouse')
      ? new view.MouseEvent(type, init)
      : new view.PointerEvent(type, pointer);
    return builtIn(target, 'dispatchEvent')(event);
  };
  for (const type of ['pointerover', 'mouseover', 'pointermove', 'mousemove']) send(type);
  // To cancel the pointer's event is to cancel those of the mouse.
  const sendsMouse = send('pointerdown');
  if (sendsMouse && send('mousedown'))
    builtIn(target, 'closest')<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
  send('pointerup');
  if (sendsMouse) send('mouseup');
  send('click');
}

/** In the window. */
export function middleOf(element: Element): Point {
  const { left, top, width, height } = builtIn(element, 'getBoundingClientRect')();
  return { x: left + width / 2, y: top + height / 2 };
}
