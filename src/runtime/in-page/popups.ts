// What a widget shows while it is in use. Pop-ups may lie anywhere in the page, so they are told by their appearing.
import { LiveTree, sightTest } from '../../read/live/live-tree.js';
import { builtIn, documentOf, elementOf, isWithin, shownParent } from '../../read/live/nodes.js';
import { isRendered } from '../../read/live/rendering.js';
import {
  domAttribute,
  classWords,
  descendantsOf,
  isSwitchedOff,
  writtenRole,
  shownText,
  wrappersOf,
} from '../../read/live/widgets/signs.js';
import { showsHand } from '../../read/live/widgets/faces.js';
import { isNative, isTextBox, type Widget } from '../../read/live/widgets/widget.js';
import { deepestAt } from './click-point.js';
import { focusedIn, middleOf, pressKey, sendClick, windowOf } from './events.js';
import { dialogAround, spansWindow } from './placement.js';

const POPUP_ROLE = /^(listbox|menu|tree|grid|dialog|option)$/;
const POPUP_CLASS = /menu|drop(down)?(\s|$)|results|suggest|options|calendar|popover|popup/;
const NOTICE = '[role=alert], [role=status], [role=tooltip], [aria-live]';
const CONFIRMATION = /^(ok|apply|done|set|confirm|select|choose)$/i;
const TICK = '[data-icon=check], [class$="-check"]';
const CONTROL = 'input:not([type=hidden]), textarea, button, [role=combobox]';
/** How far above an option its group or its list may be. */
export const LIST_LEVELS = 4;
/** In pixels. What floats and is lower is a hint or an icon. */
const MIN_POPUP_HEIGHT = 16;

/** The signs of an option, the surest first. */
const OPTION_TESTS: ((element: Element) => boolean)[] = [
  (element) => /^(option|treeitem|menuitem(radio|checkbox)?)$/.test(writtenRole(element)),
  // A dialog may list records in a table.
  (element) => element.matches('tbody > tr'),
  (element) => /(^|[\s_-])(option|suggestion|result)(\s|$)/.test(classWords(element)),
  (element) => element.localName === 'li' || /(^|[\s_-])item(\s|$)/.test(classWords(element)),
  (element) => element.matches('a, [data-value]'),
  (element) => element.childElementCount === 0 && showsHand(element),
];
/** These appear beside a widget too, and offer nothing. */
const NO_POPUP_CLASS = /error|invalid|feedback|message|toast|tooltip|label|chip|(^|[\s_-])tags?(\s|$)/;

/** The ways to close a pop-up, the gentlest first. */
export type Dismissal = 'blur' | 'click-outside' | 'escape';

/** Watches one widget from before it is touched until it is left. Meanwhile, no form can be sent. */
export class Popups {
  private readonly shownBefore: Set<Element>;
  private readonly seen = new Set<Element>();

  constructor(readonly widget: Widget) {
    this.shownBefore = new Set(this.inSight(this.top()));
    windowOf(widget.face).addEventListener('submit', refuse, true);
  }

  stop(): void {
    windowOf(this.widget.face).removeEventListener('submit', refuse, true);
  }

  current(): Element[] {
    const isInSight = sightTest();
    const popups = this.controlled().filter(isInSight);
    descendantsOf(this.top(), (element) => {
      if (this.shownBefore.has(element)) return true;
      if (!isRendered(element)) return false;
      if (!isPopup(element) || !isInSight(element) || isWithin(this.widget.face, element)) return true;
      popups.push(element);
      return false;
    });
    const outermost = [...new Set(popups)].filter(
      (popup) => !popups.some((other) => other !== popup && other.contains(popup)),
    );
    for (const popup of outermost) this.seen.add(popup);
    return outermost;
  }

  /** All that is in sight in the pop-ups. */
  contents(): Element[] {
    return this.current().flatMap((popup) => [popup, ...this.inSight(popup)]);
  }

  options(contents: Element[]): Element[] {
    for (const test of OPTION_TESTS) {
      const found = contents.filter(
        (element) => test(element) && !isNative(element) && writtenRole(element) !== 'group',
      );
      const outer = new Set(found.flatMap((option) => wrappersOf(option, LIST_LEVELS)));
      const options = found.filter((option) => !outer.has(option) && shownText(option) !== '');
      if (options.length > 0) return options;
    }
    return [];
  }

  /** The button by which a pop-up hands over what is chosen in it. */
  confirmation(contents: Element[]): Element | undefined {
    const confirms = (button: Element): boolean =>
      CONFIRMATION.test(shownText(button) || (domAttribute(button, 'aria-label') ?? '')) ||
      (shownText(button) === '' && button.querySelector(TICK) !== null);
    return contents.find(
      (element) =>
        element.matches('button:not(tbody *, [role=checkbox]), a') &&
        confirms(element) &&
        !isSwitchedOff(element),
    );
  }

  searchBox(contents: Element[]): Element | undefined {
    const isOpenToKeys = (element: Element): boolean =>
      (isTextBox(element) || element.localName === 'textarea') &&
      element.matches(':read-write') &&
      isRendered(element);
    return [...contents, ...this.widget.inputs].find(isOpenToKeys);
  }

  /** Those that it has opened, and that are still in sight. What a choice brings up later is the form's own. */
  stillOpen(): Element[] {
    const isInSight = sightTest();
    return [...this.seen].filter((popup) => popup.isConnected && isInSight(popup) && shownText(popup) !== '');
  }

  dismiss(way: Dismissal): void {
    const focused = focusedIn(documentOf(this.widget.face));
    if (way === 'blur') (focused as HTMLElement).blur();
    else if (way === 'click-outside') sendClick(this.backdrop() ?? this.blankSpot());
    else this.escape(focused);
  }

  /** The key must not reach a dialog around the field. */
  private escape(focused: Element): void {
    const dialog = dialogAround(this.widget.face, new LiveTree());
    const [popup] = this.stillOpen();
    const target = popup && !isWithin(focused, popup) ? (this.widget.inputs[0] ?? this.widget.face) : focused;
    if (!dialog || !isWithin(target, dialog)) pressKey(target, 'Escape');
  }

  private backdrop(): Element | undefined {
    const { shell } = this.widget;
    const { x, y } = middleOf(shell);
    const isBackdrop = (element?: Element): boolean =>
      element !== undefined &&
      !this.shownBefore.has(element) &&
      !isWithin(shell, element) &&
      spansWindow(element);
    return [deepestAt(documentOf(shell), x, y), deepestAt(documentOf(shell), 1, 1)].find(isBackdrop);
  }

  /** The nearest element that the widget shares with another control: outside the widget, and inside its dialog. */
  private blankSpot(): Element {
    const own = [this.widget.shell, ...this.widget.parts, ...this.seen];
    const isOther = (control: Element): boolean =>
      this.shownBefore.has(control) &&
      !own.some((part) => part.contains(control)) &&
      !control.matches('[tabindex="-1"]');
    let spot = this.widget.shell;
    for (let outer = shownParent(spot); outer; outer = shownParent(outer)) {
      spot = outer;
      if (
        builtIn(spot, 'matches')('form, body') ||
        (!spot.closest('label') && [...spot.querySelectorAll(CONTROL)].some(isOther))
      )
        break;
    }
    return spot;
  }

  private controlled(): Element[] {
    const { face, inputs } = this.widget;
    const root = builtIn(face, 'getRootNode')() as Document;
    const ids = [face, ...inputs].flatMap((owner) =>
      domAttribute(owner, 'aria-expanded') === 'true'
        ? ['aria-controls', 'aria-owns'].flatMap((name) => domAttribute(owner, name)?.split(' ') ?? [])
        : [],
    );
    return ids.flatMap((id) => root.getElementById?.(id) ?? []).filter((popup) => !popup.contains(face));
  }

  private inSight(root: Element): Element[] {
    return descendantsOf(root, (element) => element.localName !== 'svg' && isRendered(element)).filter(
      sightTest(),
    );
  }

  private top(): Element {
    return elementOf(documentOf(this.widget.face));
  }
}

function refuse(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function isPopup(element: Element): boolean {
  if (builtIn(element, 'matches')(NOTICE) && !element.querySelector('[role=option], li, [role=grid]'))
    return false;
  if (POPUP_ROLE.test(writtenRole(element))) return true;
  const floats = /absolute|fixed/.test(getComputedStyle(element).position);
  if (!floats && element.localName !== 'ul' && !POPUP_CLASS.test(classWords(element))) return false;
  if (NO_POPUP_CLASS.test(classWords(element))) return false;
  return (
    element.getBoundingClientRect().height >= MIN_POPUP_HEIGHT &&
    (shownText(element) !== '' || element.querySelector('input') !== null)
  );
}
