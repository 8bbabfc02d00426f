// The buttons that might send a form, wherever the page has put them.
import { conventionsOf } from '../../page/conventions/element.js';
import { BUTTON } from '../../page/conventions/traits.js';
import { looksPrimary, type ButtonFacts } from '../../page/submit-button.js';
import type { LiveTree } from '../../read/live/live-tree.js';
import { builtIn, isWithin } from '../../read/live/nodes.js';
import { allShown, dialogAround, isInMargin, selfAndAncestors, sharedAncestor } from './placement.js';

export interface LiveButton extends ButtonFacts {
  element: Element;
  isDisabled: boolean;
}

/** A link that leads nowhere, or an element with a handler of its own, does a button's work. */
const SCRIPTED = 'a:is([href^="#"], [href^="javascript:"], :not([href])), [onclick]';
/** These open or switch something, whatever they say. */
const OTHER_WIDGETS = `[type=reset], [aria-haspopup]:not([aria-haspopup=false], [type=submit]), [role=combobox], [role=tab],
  [role=switch], [role=checkbox], [role=radio], [role=listbox] *, [aria-pressed]`;
const CONTROLS = 'button, input, select, textarea, a[href]';
/** An icon's name stands in one of these, or else in its class. */
const ICON_NAMES = ['data-icon', 'name', 'icon', 'shape', 'href', 'data-testid', 'class'];
const MAX_CAPTION_LENGTH = 80;

/** The buttons in sight under `root`, in its order. */
export function buttonsIn(root: Document | Element, tree: LiveTree): Element[] {
  return allShown(root).filter((element) => {
    const matches = builtIn(element, 'matches');
    const isButton =
      tree.roleOf(element) === 'button' ||
      matches(SCRIPTED) ||
      conventionsOf(tree.treeOf(element)).traits & BUTTON;
    const isPart = (): boolean =>
      Boolean(element.querySelector(CONTROLS) ?? element.parentElement?.closest('button'));
    return isButton && !matches(OTHER_WIDGETS) && !isPart() && tree.isInSight(element);
  });
}

export function withRole(root: Document | Element, role: RegExp, tree: LiveTree): Element[] {
  return allShown(root).filter((element) => role.test(tree.roleOf(element) ?? '') && tree.isInSight(element));
}

/** A menu without roles is known by its class, and its items are its buttons. A side bar's menu is always open. */
export function menuItemsIn(document: Document, tree: LiveTree): Element[] {
  const isMenu = (outer: Element): boolean =>
    tree.roleOf(outer) === 'menu' ||
    conventionsOf(tree.treeOf(outer)).classes.names.includes('dropdown-menu');
  return withRole(document, /^(menuitem|button)$/, tree).filter(
    (item) => selfAndAncestors(item).some(isMenu) && !isInMargin(item, tree),
  );
}

/** What `chooseSubmit` needs to know of each button, for the form that has these fields. */
export function describeButtons(
  buttons: Element[],
  { form, fields, filled }: { form: Element; fields: Element[]; filled: Element[] },
  tree: LiveTree,
): LiveButton[] {
  const home = sharedAncestor(fields) ?? form;
  const isFormElement = builtIn(form, 'localName') === 'form';
  const dialog = dialogAround(home, tree);
  const levels = new Map(selfAndAncestors(home).map((outer, level) => [outer, level]));

  const [holders, filledHolders] = [fields, filled].map((some) => new Set(some.flatMap(selfAndAncestors)));

  return buttons.flatMap((element) => {
    const { form: owner, type } = element as HTMLInputElement;
    const isOwned = owner === form;
    const servesAnother = Boolean(owner) && !isOwned && !isWithin(home, owner as Element);
    if (servesAnother || (!isOwned && dialogAround(element, tree) !== dialog)) return [];
    const isPlainLink = element.matches('a[href]') && !element.matches(SCRIPTED);
    if (isPlainLink && !isWithin(element, home) && isInMargin(element, tree)) return [];
    const branch = selfAndAncestors(element).find((outer) => levels.has(outer));
    const after = fields.filter(
      (field) => element.compareDocumentPosition(field) & element.DOCUMENT_POSITION_FOLLOWING,
    );
    return {
      element,
      caption: buttonCaption(element, tree),
      submits: isOwned
        ? type === 'submit' || type === 'image'
        : !owner && element.getAttribute('type') === 'submit',
      isUntyped: !element.hasAttribute('type'),
      isPrimary: looksPrimary(
        ['class', 'color', 'variant'].map((name) => element.getAttribute(name)).join(' '),
      ),
      diverts: element.hasAttribute('formaction') || element.hasAttribute('formnovalidate'),
      isOutside: !isOwned && !isWithin(element, isFormElement ? form : home),
      distance: (branch && levels.get(branch)) ?? levels.size,
      fieldsAfter: fields.length > 0 ? after.length / fields.length : 0,
      isBesideOthers:
        filled.length > 0 &&
        !filledHolders.has(selfAndAncestors(element).find((outer) => holders.has(outer)) ?? filled[0]),
      isDisabled: element.matches(':disabled, [aria-disabled=true], .disabled'),
    };
  });
}

/** A button's accessible name says most of what it does. */
export function buttonCaption(button: Element, tree: LiveTree): string {
  const caption = tree.accessibleNameOf(button) || tree.captionOf(button) || iconWords(button);
  return caption.slice(0, MAX_CAPTION_LENGTH);
}

function iconWords(button: Element): string {
  const icons = [...button.querySelectorAll('i, svg, use, [data-icon], [class*=icon]')];
  const names = icons.map((icon) => ICON_NAMES.map((name) => icon.getAttribute(name)).find(Boolean) ?? '');
  // The innermost is the drawing itself.
  const name = names.findLast(Boolean);
  return name ? `${name} icon` : '';
}
