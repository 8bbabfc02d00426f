// Which of the elements around a widget's face belong to it.
import { builtIn, shownParent } from '../nodes.js';
import { classWords, domAttribute, isTucked, wrappersOf, writtenRole } from './signs.js';
import { isNative, type FieldElement, type Widget, type WidgetKind } from './widget.js';

/** How many levels may lie between the parts of one widget, and of one editor. */
const WIDGET_DEPTH = 5;
const EDITOR_DEPTH = 9;

const SHELL_CLASS = /(control|selector|selection|trigger)(\s|$)|tagsinput|tagify(\s|$)/;
const MENU_CLASS = /menu|drop(down)?(\s|$)|options|results|popper|panel/;
const EDITOR_CLASS = /editor|wysiwyg|rich-?text|codemirror|mde|tinymce|ql-container|(^|\s)cke(\s|$)/;
/** What libraries call the text input that they have taken over. */
const TAKEN_OVER_CLASS = /select|flatpickr|tag|hidden-accessible/;
const TOKEN_NAME = /token|csrf|nonce|^_|^utf8$/i;

/** The types of control that may hold a widget's value, the likeliest first. */
export const CHOICE_HOLDERS = ['select-one', 'select-multiple', 'hidden', 'text'];
export const DATE_HOLDERS = ['hidden', 'text', 'date'];
export const TEXT_HOLDERS = ['textarea', 'hidden', 'text'];

function isToolbar(element: Element): boolean {
  return writtenRole(element) === 'toolbar' || /toolbar(\s|$)/.test(classWords(element));
}

export class Neighbourhood {
  /** How many controls each element holds, of those that a person meets. */
  private readonly counts = new Map<Element, number>();
  private readonly claimed = new Set<Element>();

  constructor(controls: Element[]) {
    const all = new Set(controls);
    for (const control of controls) {
      const wrappers = wrappersOf(control, EDITOR_DEPTH + 1);
      if (wrappers.some((wrapper) => all.has(wrapper))) continue;
      for (const wrapper of [control, ...wrappers]) {
        // A combobox may keep its input for screen readers alone.
        const isPutAway =
          writtenRole(control) === 'combobox'
            ? getComputedStyle(wrapper).display === 'none'
            : isTucked(wrapper);
        if (isToolbar(wrapper) || (wrapper !== control && isPutAway)) break;
        this.counts.set(wrapper, (this.counts.get(wrapper) ?? 0) + 1);
      }
    }
  }

  claim(elements: Element[]): void {
    for (const element of elements) this.claimed.add(element);
  }

  isClaimed(element: Element): boolean {
    let outer: Element | undefined = element;
    while (outer && !this.claimed.has(outer)) outer = shownParent(outer);
    return outer !== undefined;
  }

  controlsIn(element: Element): number {
    return this.counts.get(element) ?? 0;
  }

  /** The wrappers that hold no other control, from the inside out. */
  ownWrappers(element: Element, depth = WIDGET_DEPTH): Element[] {
    const own = this.controlsIn(element);
    const wrappers = wrappersOf(element, depth);
    const shared = wrappers.findIndex(
      (wrapper) => this.controlsIn(wrapper) > own || wrapper.localName === 'fieldset',
    );
    return shared < 0 ? wrappers : wrappers.slice(0, shared);
  }

  /** A search box without a border lies in the frame that shows what is chosen. */
  shellOf(input: Element): Element {
    if (isFramed(input) && !wrappersOf(input, 1).some(isTucked)) return input;
    const wrappers = this.ownWrappers(input, WIDGET_DEPTH - 1).filter((wrapper) => !isTucked(wrapper));
    const framed = wrappers.find(isFramed);
    // A frame around the caption too is more likely a row's or a card's.
    if (framed && !framed.querySelector('label')) return framed;
    return (
      wrappers.find((wrapper) => SHELL_CLASS.test(classWords(wrapper))) ??
      (framed?.localName === 'td' ? undefined : framed) ??
      input
    );
  }

  editorShellOf(content: Element): Element {
    const wrappers = this.ownWrappers(content, EDITOR_DEPTH);
    const isEditor = (wrapper: Element): boolean =>
      (writtenRole(wrapper) === 'application' || EDITOR_CLASS.test(classWords(wrapper))) &&
      !wrapper.querySelector('[type=submit], h1:not([contenteditable] *)');
    return wrappers.findLast(isEditor) ?? content;
  }

  widget(kind: WidgetKind, face: Element, shell: Element, inputs: Element[], holders: string[]): Widget {
    const backing = this.backingOf(shell, holders, inputs);
    return { kind, face, shell, inputs, backing, parts: this.partsOf(shell) };
  }

  /** The menus and toolbars beside a shell. */
  private partsOf(shell: Element): Element[] {
    const isMenu = (element: Element): boolean =>
      (/^(listbox|menu)$/.test(writtenRole(element)) || MENU_CLASS.test(classWords(element))) &&
      isTucked(element) &&
      !element.querySelector('[name]');
    return [shell, ...this.ownWrappers(shell, 2)]
      .flatMap(neighboursOf)
      .filter(
        (element) =>
          !isNative(element) &&
          (isMenu(element) || (isToolbar(element) && !element.querySelector('[type=submit]'))),
      );
  }

  /** The hidden control, of one of these types, that lies in a shell or next to it. */
  backingOf(shell: Element, types: string[], inputs: Element[] = []): FieldElement | undefined {
    const wrappers = this.ownWrappers(shell);
    const fits = (element: Element): element is FieldElement =>
      isNative(element) &&
      types.includes(element.type) &&
      !inputs.includes(element) &&
      !this.claimed.has(element) &&
      isHolder(element);
    const best = (elements: Element[]): FieldElement | undefined =>
      elements.filter(fits).sort((a, b) => types.indexOf(a.type) - types.indexOf(b.type))[0];
    // Among other fields, a hidden input or text box is more likely a token or a trap.
    const isTakenOver = (element: Element): boolean =>
      !element.matches('input[type=hidden], input[type=text], input:not([type])') ||
      TAKEN_OVER_CLASS.test(classWords(element));
    const inside = [shell, ...wrappers].map((wrapper) => [
      ...wrapper.querySelectorAll('input, select, textarea'),
    ]);
    const beside = neighboursOf(wrappers.at(-1) ?? shell).filter(
      (element) => isNative(element) && isTakenOver(element),
    );
    return best([...inside.flat(), ...beside]);
  }
}

function isHolder(control: FieldElement): boolean {
  if (control.type === 'hidden')
    return (control.name !== '' || control.id !== '') && !TOKEN_NAME.test(control.name);
  const isTakenOver =
    domAttribute(control, 'aria-hidden') === 'true' || TAKEN_OVER_CLASS.test(classWords(control));
  if (control.type === 'text' && !control.name && !isTakenOver) return false;
  return isTucked(control) && !wrappersOf(control, 3).some(isToolbar);
}

export function neighboursOf(element: Element): Element[] {
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  return neighbours.filter(
    (neighbour): neighbour is Element => neighbour !== null && builtIn(neighbour, 'localName') !== 'form',
  );
}

function isFramed(element: Element): boolean {
  const { borderBottomWidth, boxShadow } = getComputedStyle(element);
  return parseFloat(borderBottomWidth) > 0 || boxShadow !== 'none';
}
