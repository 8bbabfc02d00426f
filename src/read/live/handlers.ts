// Browsers do not tell a page's listeners, but frameworks keep their own records on the elements.
import { notedListeners, selectorsIn } from './listeners.js';
import { builtIn } from './nodes.js';

type Records = Record<PropertyKey, unknown>;
type JQueryEvents = Record<string, { selector?: string }[] | undefined>;

const EVENTS = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];
const HOVER_EVENTS = ['mouseenter', 'mouseover', 'pointerenter', 'pointerover'];
/** How frameworks spell a click's key: `onClick`, Zone's `__zone_symbol__clickfalse`, Svelte's `__click`, Solid's `$$click`. */
const CLICK_KEY = new RegExp(
  `^(?:on|__zone_symbol__|__|\\$\\$)?(?:${EVENTS.join('|')})(?:true|false)?$`,
  'i',
);
/** Where React, Vue, Preact and Svelte keep an element's handlers by name. */
const TABLE_KEY =
  /^(?:__reactProps\$|__reactEventHandlers\$|(?:_vei|l|_listeners|Symbol\((?:_vei|events)\))$)/;
/** React listens on its root for all that is in it. */
const ROOT_KEY = /^_+react(?:Container|RootContainer|Listening)/;

export function hasClickHandler(element: Element): boolean {
  const records = element as unknown as Records;
  // The keys of a form are the names of its controls.
  const keys = element.localName === 'form' ? [] : Reflect.ownKeys(element);
  if (keys.some((key) => ROOT_KEY.test(String(key)))) return false;
  const { onclick, onmousedown } = element as HTMLElement;
  if (typeof (onclick ?? onmousedown) === 'function') return true;
  if (notedListeners(element, EVENTS).some((listener) => selectorsIn(listener).length === 0)) return true;

  return keys.some((key) => {
    const name = String(key);
    if (CLICK_KEY.test(name)) return isHandler(records[key]);
    if (name.startsWith('jQuery')) return jQueryListeners(records[key]).some(({ selector }) => !selector);
    // D3 lists its listeners here.
    if (name === '__on')
      return (records[key] as { type: string }[]).some(({ type }) => EVENTS.includes(type));
    return (
      TABLE_KEY.test(name) &&
      Object.entries(records[key] ?? {}).some(([event, value]) => CLICK_KEY.test(event) && isHandler(value))
    );
  });
}

export function hasHoverHandler(element: Element): boolean {
  const keys = element.localName === 'form' ? [] : Object.keys(element);
  if (keys.some((key) => ROOT_KEY.test(key))) return false;
  const props = keys.find((key) => key.startsWith('__reactProps$'));
  const { onMouseEnter, onMouseOver }: Records = (props && Reflect.get(element, props)) || {};
  const { onmouseenter, onmouseover } = element as HTMLElement;
  return (
    [onmouseenter, onmouseover, onMouseEnter, onMouseOver].some(isHandler) ||
    notedListeners(element, HOVER_EVENTS).length > 0
  );
}

/** The elements that a listener on this one serves: by jQuery's `on('click', selector)`, or by a test in its own code. */
export function delegatesOf(element: Element | Document): Element[] {
  const selectors = Object.keys(element)
    .flatMap((key) => (key.startsWith('jQuery') ? jQueryListeners((element as unknown as Records)[key]) : []))
    .flatMap(({ selector }) => selector ?? [])
    .concat(notedListeners(element, EVENTS).flatMap(selectorsIn));
  // jQuery has selectors of its own, which the forgiving `:is()` passes over.
  return selectors.length > 0 ? [...builtIn(element, 'querySelectorAll')(`:is(${selectors})`)] : [];
}

function jQueryListeners(data: unknown): { selector?: string }[] {
  const events = (data as { events?: JQueryEvents } | undefined)?.events;
  return events ? EVENTS.flatMap((event) => events[event] ?? []) : [];
}

function isHandler(value: unknown): boolean {
  return typeof value === 'function' || (Array.isArray(value) && value.length > 0);
}
