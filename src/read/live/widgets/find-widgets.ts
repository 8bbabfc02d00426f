// Tells widgets by their roles, their structure and the words in their classes.
import { builtIn } from '../nodes.js';
import {
  editableContent,
  hasMenu,
  isCalendarHelper,
  isEditable,
  isFace,
  isLaidOver,
  isStandingList,
  opensCalendar,
  searchBoxesIn,
  takesClicks,
  toggleKindOf,
} from './faces.js';
import { CHOICE_HOLDERS, DATE_HOLDERS, Neighbourhood, neighboursOf, TEXT_HOLDERS } from './neighbourhood.js';
import { classWords, descendantsOf, domAttribute, isTucked, wrappersOf, writtenRole } from './signs.js';
import { DROP_DOWN_CLASS, TAGS_CLASS, TextBoxes } from './text-boxes.js';
import {
  bareWidget,
  isNative,
  isTextBox,
  type FieldElement,
  type Widget,
  type WidgetKind,
} from './widget.js';

const TOGGLE_CLASS = /switch|toggle|check|radio/;
const DROP_ZONE_CLASS = /(^|[\s_-])drop-?(zone|area)(\s|$)/;
/** These code editors draw their text, and take keys through an element that is out of sight. */
const DRAWN_EDITOR_CLASS = /(^|\s)(codemirror|monaco-editor|ace_editor)(\s|$)/;
/** Other drop zones take cards or rows. `dz-` starts the classes of Dropzone.js. */
const ABOUT_FILES = /dz-|file|upload|image|photo|attach/i;

export interface FoundWidgets {
  widgets: Widget[];
  /** Controls that serve a pop-up, such as a calendar's year box. */
  helpers: Element[];
}

/** Finds the widgets of one document. */
export function findWidgets(top: Element): FoundWidgets {
  const elements = descendantsOf(top, (element) => element.localName !== 'svg' && !isEditable(element));
  const candidates = elements.filter(
    (element) => builtIn(element, 'localName') !== 'form' && (isNative(element) || isFace(element)),
  );
  const isMetByUser = (element: Element): boolean =>
    !isNative(element) ||
    writtenRole(element) === 'combobox' ||
    (!/^(hidden|submit|button|reset|image)$/.test(element.type) && !isTucked(element));
  const finder = new WidgetFinder(new Neighbourhood(candidates.filter(isMetByUser)));

  const helpers = candidates.filter(isCalendarHelper);
  finder.around.claim(helpers);
  // An editor comes first, since its toolbar holds drop-downs. A control that no face claims may be drawn over.
  for (const element of candidates) finder.try(element, finder.editor);
  for (const element of candidates) finder.try(element, finder.byRole);
  for (const element of candidates) finder.try(element, finder.drawnOver);
  for (const element of candidates) finder.try(element, finder.boxes.textBox);
  for (const element of elements) if (DROP_ZONE_CLASS.test(classWords(element))) finder.addDropZone(element);
  // Each zone keeps its file input at the end of the page.
  const zones = finder.widgets.filter(({ kind }) => kind === 'drop-zone');
  const strays = candidates.filter((element) =>
    element.matches('body > input[type=file]:not([name])'),
  ) as FieldElement[];
  if (zones.length === strays.length) zones.forEach((zone, index) => (zone.backing = strays[index]));
  return { widgets: finder.widgets, helpers };
}

class WidgetFinder {
  readonly widgets: Widget[] = [];

  readonly boxes: TextBoxes;

  constructor(readonly around: Neighbourhood) {
    this.boxes = new TextBoxes(around);
  }

  try(element: Element, recognise: (element: Element) => Widget | undefined): void {
    const widget = this.around.isClaimed(element) ? undefined : recognise(element);
    if (!widget) return;
    this.widgets.push(widget);
    const { shell, inputs, parts, backing } = widget;
    this.around.claim([shell, ...inputs, ...parts, ...(backing ? [backing] : [])]);
  }

  readonly editor = (element: Element): Widget | undefined => {
    const takesKeys = element.localName === 'textarea' || writtenRole(element) === 'textbox';
    const drawn = takesKeys
      ? wrappersOf(element, 3).find((wrapper) => DRAWN_EDITOR_CLASS.test(classWords(wrapper)))
      : undefined;
    const content = drawn ? element : editableContent(element);
    if (!content || /^(spinbutton|combobox)$/.test(writtenRole(element)) || isTucked(drawn ?? element))
      return undefined;
    const [wrapper] = wrappersOf(element, 1);
    if (wrapper && TAGS_CLASS.test(classWords(wrapper)))
      return this.around.widget('tags', wrapper, wrapper, [content], TEXT_HOLDERS);
    const face = drawn ?? element;
    const shell = this.around.editorShellOf(face);
    const widget = this.around.widget('editor', face, shell, [content], TEXT_HOLDERS);
    // Trix names the control that holds its value.
    const named = element.ownerDocument.getElementById(domAttribute(element, 'input') ?? '');
    return named && isNative(named) ? { ...widget, backing: named } : widget;
  };

  readonly byRole = (element: Element): Widget | undefined => {
    if (isNative(element) || !isFace(element))
      return isTextBox(element) ? this.boxes.comboBox(element) : undefined;
    const role = writtenRole(element);
    const kind = toggleKindOf(element);
    if (kind)
      return {
        ...bareWidget(kind, element),
        inputs: [],
        backing: this.around.backingOf(element, [kind, 'hidden']),
      };
    if (role === 'spinbutton') return this.segments(element);
    if (role === 'listbox' && !element.hasAttribute('aria-expanded'))
      return isStandingList(element)
        ? this.around.widget('list', element, element, [], CHOICE_HOLDERS)
        : undefined;
    if (opensCalendar(element)) return this.around.widget('picker', element, element, [], DATE_HOLDERS);
    if (!/^(combobox|listbox)$/.test(role) && domAttribute(element, 'aria-haspopup') !== 'listbox')
      return undefined;
    const [input] = searchBoxesIn(element);
    // ARIA 1.1 put the role on a wrapper of the text box, which is read by itself if it is a date's.
    if (input && !input.readOnly && this.boxes.isPicker(input)) return undefined;
    // The arrow beside a search box is no field.
    const holdsComboBox = (wrapper: Element): boolean =>
      this.around.controlsIn(wrapper) === 1 && wrapper.querySelector('input[role=combobox]') !== null;
    if (role !== 'combobox' && wrappersOf(element, 2).some(holdsComboBox)) return undefined;
    return this.around.widget('drop-down', element, element, searchBoxesIn(element), CHOICE_HOLDERS);
  };

  /** A native control that is hidden, with something drawn in its place. */
  readonly drawnOver = (element: Element): Widget | undefined => {
    if (!isNative(element)) return undefined;
    const backing = element;
    const drawn = (kind: WidgetKind, face: Element | undefined, inputs: Element[] = []): Widget | undefined =>
      face && { kind, face, shell: face, inputs, backing, parts: [] };
    const isOwn = (other: Element): boolean =>
      !isNative(other) && other.localName !== 'label' && !this.around.isClaimed(other) && !isTucked(other);

    if (backing.type === 'checkbox' || backing.type === 'radio') {
      if (takesClicks(backing) || [...(backing.labels ?? [])].some(takesClicks)) return undefined;
      const isToggle = (wrapper: Element): boolean =>
        TOGGLE_CLASS.test(classWords(wrapper)) &&
        takesClicks(wrapper) &&
        wrapper.querySelectorAll('input:not([type=hidden])').length === 1;
      return drawn(backing.type, wrappersOf(backing, 2).find(isToggle));
    }
    const isPutAway =
      backing.localName === 'select' ? isTucked(backing) && !isLaidOver(backing) : backing.type === 'hidden';
    if (!isPutAway) return undefined;
    const isDropDown = (other: Element): boolean =>
      DROP_DOWN_CLASS.test(classWords(other)) &&
      this.around.controlsIn(other) <= 2 &&
      isOwn(other) &&
      !other.querySelector('label[for]') &&
      [...other.querySelectorAll('input, select, textarea')].every(
        (inner) => inner === backing || !domAttribute(inner, 'name'),
      ) &&
      (backing.type === 'hidden'
        ? hasMenu(other)
        : other.childElementCount > Number(other.contains(backing)) || !other.contains(backing));
    const wrappers = wrappersOf(backing, 1).filter(isDropDown);
    // Among other fields, a hidden input is more likely a token than a drop-down's value.
    const isAmongOthers =
      backing.type === 'hidden' &&
      !wrappersOf(backing, 1).some((wrapper) => this.around.controlsIn(wrapper) <= 1);
    const near = isAmongOthers
      ? []
      : neighboursOf(backing).filter((other) => other.localName !== 'i' && isDropDown(other));
    const face = wrappers.find(hasMenu) ?? near.at(-1) ?? wrappers[0];
    return drawn('drop-down', face, face && searchBoxesIn(face));
  };

  /** A zone with a file input of its own is filled through that input. */
  addDropZone(zone: Element): void {
    const holdsOther = descendantsOf(zone).some(
      (inner) => inner.matches('input[type=file]') || DROP_ZONE_CLASS.test(classWords(inner)),
    );
    const hasInput = wrappersOf(zone, 1).some((wrapper) =>
      wrapper.querySelector(':scope > input[type=file]'),
    );
    const speaksOfFiles = ABOUT_FILES.test(`${classWords(zone)} ${builtIn(zone, 'textContent')}`);
    if (!holdsOther && !hasInput && speaksOfFiles && !this.around.isClaimed(zone))
      this.widgets.push(bareWidget('drop-zone', zone));
  }

  private segments(first: Element): Widget | undefined {
    const group = wrappersOf(first, 4).find((wrapper) => writtenRole(wrapper) === 'group');
    const inputs = [...(group?.querySelectorAll('[role=spinbutton]') ?? [])];
    return group && inputs.length > 1
      ? this.around.widget('segments', group, group, inputs, ['text', 'hidden', 'date'])
      : undefined;
  }
}
