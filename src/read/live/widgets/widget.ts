// A field that a script draws, or helps to fill.

export type WidgetKind =
  /** A combobox or a drawn drop-down. */
  | 'drop-down'
  /** Options that are always in sight. */
  | 'list'
  /** A text box whose typing brings up a list. */
  | 'suggestions'
  | 'tags'
  | 'checkbox'
  | 'radio'
  /** A text box or a button with a calendar. */
  | 'picker'
  /** A date whose day, month and year are spin buttons. */
  | 'segments'
  /** One box for each character. */
  | 'code-boxes'
  | 'editor'
  | 'drop-zone';

/** A part of a date that goes higher is its year. */
export const MAX_BELOW_YEAR = 999;

export type FieldElement = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export interface Widget {
  kind: WidgetKind;
  /** The element that stands for it, and has its ARIA state. */
  face: Element;
  /** What a person sees as the control. It is the face, or lies around it. */
  shell: Element;
  /** Where it takes keys: its search box, its editable content, each of its boxes or segments. */
  inputs: Element[];
  /** The hidden control that holds its value. */
  backing?: FieldElement;
  /** What else belongs to it outside the shell: toolbars and menus. */
  parts: Element[];
}

export function isNative(element: Element): element is FieldElement {
  return element.localName === 'input' || element.localName === 'select' || element.localName === 'textarea';
}

export function isTextBox(element: Element): element is HTMLInputElement {
  return (
    element.localName === 'input' &&
    /^(text|search|email|tel|url|number|password)$/.test((element as HTMLInputElement).type)
  );
}

/** A text box that is its own shell is described by its own markup. */
export function isBare({ kind, face, shell }: Widget): boolean {
  return face === shell && isTextBox(face) && kind !== 'code-boxes' && kind !== 'drop-down';
}

/** A widget of one element. */
export function bareWidget(kind: WidgetKind, face: Element): Widget {
  return { kind, face, shell: face, inputs: kind === 'drop-zone' ? [] : [face], parts: [] };
}
