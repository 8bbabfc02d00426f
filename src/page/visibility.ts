// The one rule for what a person can see. Its inputs are an element's markup and, on a live page, what the browser
// made of it. Where there is no browser to ask, the class names of common frameworks stand in for the style sheets.
import { conventionsOf, PAGE_TAGS } from './conventions/element.js';
import { isHiding, isShowing, isUnseen } from './conventions/inline-style.js';
import * as is from './conventions/traits.js';
import { References } from './references.js';
import { inputTypeOf } from './role.js';
import { attributeOf, literalOf, patternOf, type TreeElement, type TreeNode } from './tree.js';

const NEVER_SHOWN = new Set(
  'script style link meta base template noscript noembed noframes datalist'.split(' '),
);
/** These take no room of their own, and are in sight with what holds them. */
const BOXLESS = new Set('head title option optgroup br map area col colgroup'.split(' '));
/** Pages style these by hiding the input and showing its label. */
const SHOWN_BY_LABEL = new Set(['checkbox', 'radio', 'file']);

/** Answers for the elements of a page. It remembers what it has seen, so on a live page use it for one pass only. */
export class Sight {
  private readonly hiddenAncestors = new Map<TreeElement, boolean>();
  private readonly emptyBoxes = new Map<TreeElement, boolean>();
  private readonly paneHolders = new Map<TreeElement, boolean>();

  constructor(readonly references = new References()) {}

  /** Whether an element is out of sight, for a cause of its own or an ancestor's. */
  isHidden(element: TreeElement): boolean {
    const { parent } = element;
    if (!parent) return this.hides(element);
    let isInHidden = this.hiddenAncestors.get(parent);
    if (isInHidden === undefined) this.hiddenAncestors.set(parent, (isInHidden = this.isHidden(parent)));
    return isInHidden || this.hides(element);
  }

  /** Whether an element, with all in it, would be out of sight even if its parent were in sight. */
  hides(element: TreeElement): boolean {
    if (isUnrendered(element) || isMovedOutOfSight(element)) return true;
    const { rendering } = element;
    if (!rendering) return this.hidesByMarkup(element);
    if (BOXLESS.has(element.tag)) return false;
    return rendering.concealed || (!rendering.takesRoom && this.showsNoChild(element));
  }

  /** Whether a child of an element that is in sight is so too. */
  shows(parent: TreeElement, child: TreeNode): boolean {
    return typeof child === 'string' ? !isClosedDetails(parent) : !this.hides(child);
  }

  /** Whether a person sees a field or a button, or what the page draws in its place. */
  isInSight(control: TreeElement): boolean {
    const { tag, parent, rendering } = control;
    if (SHOWN_BY_LABEL.has(inputTypeOf(control)))
      return !this.isHidden(control) || this.shownLabelOf(control) !== undefined;
    // A styled select lies, transparent, over the box that is drawn for it. A transparent text box is a trap.
    if (tag === 'select' && parent && isMovedOutOfSight(control))
      return !this.isHidden(parent) && !(rendering?.concealed ?? this.hidesByMarkup(control));
    return !this.isHidden(control) && !(tag === 'input' && rendering?.transparent);
  }

  shownLabelOf(control: TreeElement): TreeElement | undefined {
    return this.references.labelsOf(control).find((label) => !this.isHidden(label));
  }

  private showsNoChild(element: TreeElement): boolean {
    const isBox = (child: TreeNode): child is TreeElement =>
      typeof child !== 'string' && (child.tag === 'head' || !BOXLESS.has(child.tag));
    return remembered(this.emptyBoxes, element, () =>
      element.children.filter(isBox).every((child) => this.hides(child)),
    );
  }

  private hidesByMarkup(element: TreeElement): boolean {
    if (isHiddenByBrowser(element)) return true;
    if (!mayHideByConvention(element)) return false;
    const { traits } = conventionsOf(element);
    if (isHiddenByConvention(element, traits)) return true;
    const isInactivePane = (traits & (is.PANE | is.ACTIVE)) === is.PANE && !isDecidedLater(element);
    return isInactivePane && element.parent !== undefined && this.holdsActivePane(element.parent);
  }

  private holdsActivePane(parent: TreeElement): boolean {
    const isActivePane = (child: TreeNode): boolean =>
      typeof child !== 'string' &&
      (conventionsOf(child).traits & (is.PANE | is.ACTIVE)) === (is.PANE | is.ACTIVE) &&
      !this.hides(child);
    return remembered(this.paneHolders, parent, () => parent.children.some(isActivePane));
  }
}

/** Whether an element takes no click, key or focus. It may well be in sight, as all behind a modal dialog is. */
export function isInert(element: TreeElement): boolean {
  if (element.rendering?.behindModal) return true;
  for (let outer: TreeElement | undefined = element; outer; outer = outer.parent) {
    if (isSet(outer, 'inert')) return true;
    // A modal dialog escapes what is inert around it.
    if (outer.tag === 'dialog') break;
  }
  return false;
}

/** Whether a boolean attribute holds for certain. One that a template computes may be off, and JSX writes `false`. */
export function isSet(element: TreeElement, name: string): boolean {
  const value = literalOf(element, name);
  return value !== null && (value !== 'false' || element.rendering !== undefined);
}

/** No style sheet brings these into sight. */
function isUnrendered(element: TreeElement): boolean {
  const { tag, parent } = element;
  if (NEVER_SHOWN.has(tag) || (tag === 'input' && inputTypeOf(element) === 'hidden')) return true;
  return parent !== undefined && tag !== 'summary' && isClosedDetails(parent);
}

function isClosedDetails(element: TreeElement): boolean {
  return element.tag === 'details' && attributeOf(element, 'open') === null;
}

/** A styled checkbox or file input lies, transparent, over what is drawn for it. A page may fade in as a whole. */
function isMovedOutOfSight(element: TreeElement): boolean {
  return isUnseen(styleOf(element)) && element.tag !== 'input' && !PAGE_TAGS.has(element.tag);
}

/** By the browser's own style sheet, or an inline style. A script shows a page that hides itself while it loads. */
function isHiddenByBrowser(element: TreeElement): boolean {
  const { tag } = element;
  if (tag === 'iframe' || (tag === 'dialog' && attributeOf(element, 'open') === null)) return true;
  return (literalOf(element, 'hidden') !== null || isHiding(styleOf(element))) && !PAGE_TAGS.has(tag);
}

/** Most elements have nothing that the conventions below look at. */
function mayHideByConvention({ attributes }: TreeElement): boolean {
  for (let index = 0; index < attributes.length; index += 2) {
    const name = attributes[index];
    if (name === 'aria-hidden' || name === 'tabindex') return true;
    if ((name === 'class' || name === 'role') && is.mayHide(attributes[index + 1])) return true;
  }
  return false;
}

function isHiddenByConvention(element: TreeElement, traits: number): boolean {
  if (!(traits & (is.HIDDEN | is.FOLDED | is.DIALOG | is.PANE)) || isShowing(styleOf(element))) return false;
  if (traits & is.HIDDEN) return true;
  const isDialog = (traits & is.DIALOG) !== 0;
  const opener = !isDialog && element.parent ? conventionsOf(element.parent).traits : 0;
  if ((traits | opener) & is.ACTIVE) return false;
  if (traits & is.FOLDED || (isDialog && isBootstrapModal(element))) return true;
  return (traits & (is.DIALOG | is.PANE)) !== 0 && literalOf(element, 'aria-hidden') === 'true';
}

/** A bare `modal` may well be in sight. With these parts it is Bootstrap's, which hides it until it is shown. */
function isBootstrapModal(element: TreeElement): boolean {
  return (
    attributeOf(element, 'tabindex') === '-1' &&
    attributeOf(element, 'aria-modal') === null &&
    element.children.some(
      (child) => typeof child !== 'string' && attributeOf(child, 'class')?.includes('modal-dialog'),
    )
  );
}

/** A template may yet make it the active one. */
function isDecidedLater(element: TreeElement): boolean {
  return patternOf(element, 'class') !== undefined;
}

function styleOf(element: TreeElement): string {
  const style = attributeOf(element, 'style');
  return style === null ? '' : (patternOf(element, 'style') ?? style);
}

function remembered(known: Map<TreeElement, boolean>, element: TreeElement, find: () => boolean): boolean {
  let answer = known.get(element);
  if (answer === undefined) known.set(element, (answer = find()));
  return answer;
}
