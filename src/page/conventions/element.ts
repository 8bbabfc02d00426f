import { isComputed, patternOf, type TreeElement } from '../tree.js';
import { namingOf, type Naming } from './class-names.js';
import { isShowing, traitsOfColour, traitsOfStyle } from './inline-style.js';
import * as is from './traits.js';

/** What an element's tag and attributes conventionally say of it. */
export interface Conventions {
  readonly classes: Naming;
  /** Empty if the element has none, or one that a program probably made up. */
  readonly id: string;
  /** Flags from `traits.ts`. */
  readonly traits: number;
}

/** Every page has these, whether or not its source writes them. */
export const PAGE_TAGS: ReadonlySet<string> = new Set(['html', 'head', 'body']);

const TAG_TRAITS = new Map([
  ['nav', is.FRAME],
  ['aside', is.FRAME],
  ['footer', is.FRAME],
  ['header', is.PICKER],
  ['dialog', is.DIALOG],
  ['button', is.BUTTON],
  ['summary', is.BUTTON],
  ['time', is.CLOCK],
  ['mat-error', is.ERROR],
  ...['input', 'select', 'textarea'].map((tag) => [tag, is.EDITABLE] as const),
  ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'legend', 'caption'].map((tag) => [tag, is.HEADING] as const),
]);
const ROLE_TRAITS = new Map([
  ['alertdialog', is.DIALOG],
  ['alert', is.ALERT | is.NOTICE],
  ['status', is.NOTICE],
]);
/** The traits that an id can give. An id such as `hidden` or `active` says nothing of the present state. */
const ID_TRAITS = is.DIALOG | is.OVERLAY | is.ERROR | is.FRAME | is.TABS | is.CLOCK | is.TRAIL | is.LOG;
const MADE_UP_ID = /[\d:[«]/;
const NO_CLASSES = namingOf('');

/** What a template computes holds only at times, and so says nothing. */
export function conventionsOf(element: TreeElement): Conventions {
  const { tag, attributes } = element;
  let classes = NO_CLASSES;
  let id = '';
  let traits = TAG_TRAITS.get(tag) ?? 0;
  let isShownByStyle = false;

  for (let index = 0; index < attributes.length; index += 2) {
    const name = attributes[index];
    const value = attributes[index + 1];
    if (name === 'style') {
      const style = patternOf(element, name) ?? value;
      traits |= traitsOfStyle(style);
      isShownByStyle = isShowing(style);
    } else if (isComputed(element, name)) continue;
    else if (name === 'class') classes = namingOf(value);
    else if (name === 'id') id = MADE_UP_ID.test(value) ? '' : value;
    else if (name === 'type' && value.toLowerCase() === 'checkbox') traits &= ~is.EDITABLE;
    else traits |= traitsOfAttribute(tag, name, value);
  }

  traits |= classes.traits | (id ? namingOf(id).traits & ID_TRAITS : 0);
  if (isShownByStyle && traits & is.DIALOG) traits |= is.ACTIVE;
  // Their classes describe the whole page, as `modal-open` does.
  return { classes, id, traits: PAGE_TAGS.has(tag) ? 0 : traits };
}

function traitsOfAttribute(tag: string, name: string, value: string): number {
  switch (name) {
    case 'role':
      return ROLE_TRAITS.get(value) ?? namingOf(value).traits;
    case 'color':
      return traitsOfColour(value);
    case 'aria-live':
      return value === 'assertive' ? is.NOTICE | is.ALERT : 0;
    case 'aria-haspopup':
      return is.PICKER;
    case 'aria-modal':
      return value === 'true' ? is.DIALOG : 0;
    case 'aria-selected':
    case 'aria-current':
      return value === 'false' ? 0 : is.ACTIVE;
    case 'contenteditable':
      return value === 'false' ? 0 : is.EDITABLE;
    case 'data-state':
      return value === 'active' ? is.ACTIVE : 0;
    case 'aria-label':
      return tag === 'nav' ? namingOf(value).traits & is.TRAIL : 0;
    case 'data-toggle':
    case 'data-bs-toggle':
      return value === 'tab' || value === 'pill' ? is.TABS : 0;
    default:
      return 0;
  }
}

/** Whether its tag, role, class or id says that it is a dialog. */
export function isDialog(element: TreeElement): boolean {
  return (conventionsOf(element).traits & is.DIALOG) !== 0;
}
