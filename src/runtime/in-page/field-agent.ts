import type { SampleFile } from '../../analysis/values/sample-files.js';
import { isCheckable, type Field } from '../../page/form.js';
import { liveForms, type FieldElement, type LiveForm } from '../../read/live/live-forms.js';
import { sightTest } from '../../read/live/live-tree.js';
import { builtIn, documentOf } from '../../read/live/nodes.js';
import {
  domAttribute,
  classWords,
  descendantsOf,
  isSwitchedOff,
  shownText,
  wrappersOf,
} from '../../read/live/widgets/signs.js';
import { shownChoice, typedText, widgetValue } from '../../read/live/widgets/widget-state.js';
import { isNative, type Widget } from '../../read/live/widgets/widget.js';
import type {
  CalendarView,
  ControlKind,
  DescribedForm,
  Offer,
  FieldReading,
  WidgetParts,
} from '../live-field.js';
import { elementGone, type Point } from '../live-page.js';
import { Calendar } from './calendar.js';
import { clickPoint } from './click-point.js';
import type { Elements } from './elements.js';
import { focusedIn, pressKey, sendClick } from './events.js';
import { BUSY } from './placement.js';
import { LIST_LEVELS, Popups, type Dismissal } from './popups.js';
import { dropFile, readValue, writeValue, type WrittenValue } from './write.js';

/** What a click on a widget must miss: it would take away what is chosen, or leave the page. */
const REMOVER = /remove|clear|close|delete|chip|tag(\s|$)|multi-?value|choice(\s|$)/;
/** More options than these are left to the search box. */
const MAX_OPTIONS = 500;
/** How far above a widget's box its own frame may be. */
const FRAME_LEVELS = 2;
/** A picker's button is among the first elements of a wrapper of its box. */
const MAX_OPENER_SEARCH = 30;
/** The start of a pop-up's text is enough to tell a notice or a change. */
const MAX_OFFER_TEXT = 200;

/** Finds the fields of a live page, reads them, and does for drivers what hands cannot. */
export class FieldAgent {
  private readonly widgets = new WeakMap<Element, Widget>();
  /** An uploader empties its input once it has taken the file. */
  private readonly uploads = new WeakMap<Element, string>();
  private popups: Popups | undefined;

  constructor(private readonly elements: Elements) {}

  forms(): DescribedForm[] {
    return liveForms(this.elements.root).map((live) => ({
      form: live.form,
      element: this.elements.numberOf(live.element),
      fields: live.fieldElements.map((field, index) => {
        const widget = live.widgets[index];
        if (widget) this.widgets.set(field, widget);
        else this.widgets.delete(field);
        return {
          ...this.readingOf(field),
          element: this.elements.numberOf(field),
          control: controlKind(live.form.fields[index], widget),
          ...(widget && { widget: widget.kind }),
          wanted: live.wanted[index],
        };
      }),
      actions: actionsOf(live),
      sandboxed: builtIn(documentOf(live.element), 'defaultView')?.origin === 'null',
    }));
  }

  read(element: number): FieldReading {
    return this.readingOf(this.elements.at(element));
  }

  /** Sets a native control. Undefined where the page wants real keys. */
  async write(element: number, value: WrittenValue): Promise<FieldReading | undefined> {
    const field = this.elements.at(element);
    const isTaken = writeValue(field as FieldElement, value);
    // A framework renders in a microtask, and may then put the old value back.
    await Promise.resolve();
    return isTaken ? this.readingOf(field) : undefined;
  }

  /** Sets native controls until one is gone or does not keep its text as it is. Gives the number of those that do. */
  async writeAll(entries: [element: number, text: string][]): Promise<number> {
    for (const [place, [element, text]] of entries.entries()) {
      if (!this.elements.find(element) || (await this.write(element, text))?.value !== text) return place;
    }
    return entries.length;
  }

  /** Whether an input then holds the file. */
  attach(element: number, file: SampleFile): boolean {
    const field = this.elements.at(element);
    if (isNative(field)) writeValue(field, file);
    else dropFile(field, file);
    return isNative(field) && readValue(field).value === file.name;
  }

  noteUpload(element: number, name: string): void {
    const field = this.elements.find(element);
    if (field) this.uploads.set(field, name);
  }

  parts(element: number): WidgetParts {
    const widget = this.widgetAt(element);
    const { shell, inputs, backing } = widget;
    const isOpener = (other: Element): boolean =>
      other.matches('button, img, i, a, span, svg') &&
      /calendar|date/i.test(`${classWords(other)} ${domAttribute(other, 'aria-label')}`);
    const opener =
      widget.kind === 'picker'
        ? wrappersOf(shell, FRAME_LEVELS)
            .flatMap((wrapper) => descendantsOf(wrapper).slice(0, MAX_OPENER_SEARCH))
            .find(isOpener)
        : undefined;
    return {
      shell: this.elements.numberOf(
        toggleIn(widget) ?? [shell, ...wrappersOf(shell, FRAME_LEVELS)].find(takesPointer) ?? shell,
      ),
      inputs: inputs.map((input) => ({
        element: this.elements.numberOf(input),
        text: typedText(input),
        takesKeys: !isNative(input) || input.matches(':read-write'),
        max: Number(domAttribute(input, 'aria-valuemax')),
        name: `${domAttribute(input, 'data-type') ?? ''} ${domAttribute(input, 'aria-label') ?? ''}`.toLowerCase(),
      })),
      backing: backing && this.elements.numberOf(backing),
      opener: opener && this.elements.numberOf(opener.closest('button') ?? opener),
      shown: shownChoice(widget),
      suggested: [...((shell as HTMLInputElement).list?.options ?? [])].map(({ value }) => value),
    };
  }

  /** Whether the element then has the focus, so that no key goes to another. */
  focus(element: number): boolean {
    const target = this.elements.at(element) as HTMLElement;
    const hasFocus = (): boolean => target.contains(focusedIn(documentOf(this.elements.root)));
    if (!hasFocus()) {
      if (target.localName === 'body') target.ownerDocument.defaultView?.focus();
      target.focus();
    }
    return hasFocus();
  }

  blur(element: number): void {
    (this.elements.find(element) as HTMLElement | undefined)?.blur();
  }

  /** What is typed in a box, be it a field or a part of one. */
  textOf(element: number): string {
    return typedText(this.elements.at(element));
  }

  /** Where a click reaches an element. Undefined while it is covered. */
  pointOn(element: number): Point | undefined {
    const target = this.elements.at(element);
    const removers = descendantsOf(target).filter((inner) =>
      REMOVER.test(`${classWords(inner)} ${domAttribute(inner, 'aria-label')?.toLowerCase()}`),
    );
    return clickPoint(target, new Set(removers)) ?? clickPoint(target, new Set());
  }

  /** For what no mouse reaches, such as an input of no size. */
  sendClick(element: number): void {
    sendClick(this.elements.at(element));
  }

  /** Unlike the real key, it cannot make the browser send the form. */
  sendEnter(element: number): void {
    pressKey(this.elements.at(element), 'Enter');
  }

  watch(element: number): void {
    this.unwatch();
    this.popups = new Popups(this.widgetAt(element));
  }

  unwatch(): void {
    this.popups?.stop();
    this.popups = undefined;
  }

  /** What the watched widget offers at present. */
  offer(): Offer {
    const popups = this.watched();
    const { kind, shell } = popups.widget;
    const contents = kind === 'list' ? descendantsOf(shell).filter(sightTest()) : popups.contents();
    const search = popups.searchBox(contents);
    return {
      isOpen: contents.length > 0,
      isBusy: contents.some(
        (element) => element.matches(BUSY) && !element.closest('[role=option], [aria-hidden=true]'),
      ),
      text: popups
        .current()
        .map((popup) => shownText(popup).slice(0, MAX_OFFER_TEXT))
        .join(' '),
      search: search && this.elements.numberOf(search),
      options: popups
        .options(contents)
        .slice(0, MAX_OPTIONS)
        .filter((option) => !isSwitchedOff(option) && !leavesPage(option))
        .map((option) => ({
          element: this.elements.numberOf(option),
          text: shownText(option),
          value: domAttribute(option, 'data-value') ?? domAttribute(option, 'value') ?? '',
          selected: false,
          classes: classWords(option),
        })),
    };
  }

  calendar(): CalendarView | undefined {
    const calendar = new Calendar(this.watched().contents());
    const days = calendar.days.flatMap((cell, index) =>
      calendar.isOffered(cell) ? { day: index + 1, element: this.elements.numberOf(cell) } : [],
    );
    if (calendar.days.length === 0) return undefined;
    return { month: calendar.month(), days };
  }

  confirmation(): number | undefined {
    const button = this.watched().confirmation(this.watched().contents());
    return button && this.elements.numberOf(button);
  }

  turnCalendar(month: number): boolean {
    return new Calendar(this.watched().contents()).turnTo(month);
  }

  /** Scrolls a long list on by its own height. False at its end. */
  scrollOptions(): boolean {
    const popups = this.watched();
    const last = popups.options(popups.contents()).at(-1);
    const isScrolled = (wrapper: Element): boolean =>
      wrapper.scrollHeight > wrapper.clientHeight + 1 && getComputedStyle(wrapper).overflowY !== 'visible';
    const list = last && wrappersOf(last, LIST_LEVELS).find(isScrolled);
    if (!list) return false;
    const before = list.scrollTop;
    list.scrollBy({ top: list.clientHeight, behavior: 'instant' });
    return list.scrollTop > before;
  }

  hasOpenPopup(): boolean {
    return this.watched().stillOpen().length > 0;
  }

  dismiss(way: Dismissal): void {
    this.watched().dismiss(way);
  }

  private watched(): Popups {
    // Only a new document has an agent that watches nothing.
    if (!this.popups) throw elementGone();
    return this.popups;
  }

  /** A plain text box may turn out to bring up a list. */
  private widgetAt(element: number): Widget {
    const face = this.elements.at(element);
    return this.widgets.get(face) ?? { kind: 'suggestions', face, shell: face, inputs: [face], parts: [] };
  }

  private readingOf(field: Element): FieldReading {
    const widget = this.widgets.get(field);
    const { value, message } = widget
      ? {
          value: widgetValue(widget),
          message: isNative(field) && !widget.backing ? field.validationMessage : '',
        }
      : readValue(field as FieldElement);
    return { value: value === '' ? (this.uploads.get(field) ?? '') : value, message };
  }
}

/** A wrapper that is no control itself may be wider than the button that opens it. */
function toggleIn({ kind, shell }: Widget): Element | null {
  const isWrapper = kind === 'drop-down' && !shell.matches('[role], [tabindex]');
  return isWrapper
    ? shell.querySelector(
        ':scope > :is([data-toggle], [data-bs-toggle], [aria-haspopup], [class*=toggle]):not(input)',
      )
    : null;
}

/** A read-only box may leave its clicks to the frame around it. */
function takesPointer(element: Element): boolean {
  return getComputedStyle(element).pointerEvents !== 'none';
}

/** A site's search box suggests links. */
function leavesPage(option: Element): boolean {
  const link = option.closest('a[href]') ?? option.querySelector('a[href]');
  return link !== null && !/^(#|javascript:|$)/.test(domAttribute(link, 'href') ?? '');
}

function controlKind(field: Field, widget: Widget | undefined): ControlKind {
  if (isCheckable(field)) return 'toggle';
  if (widget?.kind === 'editor') return 'rich-text';
  if (widget?.kind === 'picker' || /^(date|time|month|week)/.test(field.type)) return 'date';
  return field.type === 'select' ? 'choice' : field.type === 'file' ? 'file' : 'text';
}

function actionsOf({ element, buttonElements }: LiveForm): string[] {
  const actions = [
    builtIn(element, 'getAttribute')('action'),
    ...buttonElements.map((button) => button.getAttribute('formaction')),
  ];
  return actions.flatMap((action) => (action && URL.parse(action, builtIn(element, 'baseURI'))?.href) || []);
}
