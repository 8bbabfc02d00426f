// The widgets that are built around a text box.
import { showsHand, takesClicks } from './faces.js';
import { CHOICE_HOLDERS, DATE_HOLDERS, neighboursOf, type Neighbourhood } from './neighbourhood.js';
import { classWords, descendantsOf, domAttribute, isTucked, wrappersOf, writtenRole } from './signs.js';
import {
  bareWidget,
  isNative,
  isTextBox,
  type FieldElement,
  type Widget,
  type WidgetKind,
} from './widget.js';

export const DROP_DOWN_CLASS = /select(?!ed|able)|drop-?down|combo|chosen|choices|cascader|ts-wrapper/;
export const TAGS_CLASS =
  /tags?-?input|input-?(tag|chips)|tagify|tagit|token-?(field|input)|chips?-(input|grid)|(^|[\s-])(tags|chips)(\s|$)/;
/** `date`, but not in `update`, `validate`, `candidate`, `mandate` or `dated`. */
const PICKER_CLASS = /(?<!up|vali|candi|man)date(?!d)|calendar|flatpickr|pikaday|time-?picker/;
const SUGGESTIONS_CLASS = /auto-?complete|typeahead|suggest|tt-input|lookup/;
const CODE_BOX_CLASS = /(^|[\s_-])(otp|pin|digit)/;
const CALENDAR_ICON = '[class*=calendar i], [data-icon*=calendar], [data-icon=today], [data-icon=event]';
const CHOICE_PROMPT = /^(select|choose|pick)\b/i;
const MIN_CODE_BOXES = 4;

export class TextBoxes {
  constructor(private readonly around: Neighbourhood) {}

  readonly textBox = (element: Element): Widget | undefined => {
    if (!isTextBox(element) || isTucked(element)) return undefined;
    const boxes = this.codeBoxes(element);
    if (boxes) return boxes;
    if (element.type === 'password') return undefined;
    if (this.isPicker(element)) return this.picker(element);
    const words = this.wordsAround(element);
    const asksToChoose =
      CHOICE_PROMPT.test(element.placeholder) &&
      (element.readOnly || [element, ...wrappersOf(element, 2)].some(showsHand));
    if (asksToChoose || (element.readOnly && DROP_DOWN_CLASS.test(words)))
      return this.searchable('drop-down', element);
    if (element.readOnly) return undefined;
    if (TAGS_CLASS.test(words) && !(element.name && this.around.shellOf(element) === element))
      return this.tags(element);
    const own = `${classWords(element)} ${dataNames(element)}`;
    const suggests =
      SUGGESTIONS_CLASS.test(own) || /^(list|both)$/.test(domAttribute(element, 'aria-autocomplete') ?? '');
    return suggests ? bareWidget('suggestions', element) : undefined;
  };

  comboBox(input: HTMLInputElement): Widget | undefined {
    if (writtenRole(input) !== 'combobox') return undefined;
    if (this.isPicker(input)) return this.picker(input);
    const widget = this.searchable('drop-down', input);
    const hasArrow = wrappersOf(input, 2).some(
      (wrapper) =>
        this.around.controlsIn(wrapper) <= 2 &&
        wrapper.querySelector('button[tabindex="-1"]:not([aria-label*=clear i])'),
    );
    const isClosedList =
      input.readOnly ||
      hasArrow ||
      DROP_DOWN_CLASS.test(this.wordsAround(input)) ||
      (widget.shell !== input && (widget.backing || !input.name));
    if (!isClosedList) return bareWidget('suggestions', input);
    const arrows = wrappersOf(input, 1).flatMap((wrapper) => [
      ...wrapper.querySelectorAll(':scope > button[aria-haspopup][tabindex="-1"]'),
    ]);
    return { ...widget, parts: [...widget.parts, ...arrows] };
  }

  private searchable(kind: WidgetKind, input: Element): Widget {
    return this.around.widget(kind, input, this.around.shellOf(input), [input], CHOICE_HOLDERS);
  }

  private tags(input: Element): Widget {
    // The tags may come to lie outside the box's frame.
    const frame = this.around.shellOf(input);
    const isNamed = (element: Element): boolean =>
      element !== input && TAGS_CLASS.test(classWords(element)) && !element.querySelector('label');
    const shell = [frame, ...this.around.ownWrappers(frame, 3)].find(isNamed) ?? frame;
    const widget = this.around.widget('tags', input, shell, [input], CHOICE_HOLDERS);
    const isTagList = (other: Element): boolean => !isNative(other) && TAGS_CLASS.test(classWords(other));
    return { ...widget, parts: neighboursOf(shell).filter(isTagList) };
  }

  private picker(input: HTMLInputElement): Widget {
    return {
      ...bareWidget('picker', input),
      backing: input.name ? undefined : this.around.backingOf(input, DATE_HOLDERS, [input]),
    };
  }

  isPicker(input: HTMLInputElement): boolean {
    if (input.type !== 'text') return false;
    const [previous] = neighboursOf(input);
    const twin = previous?.matches('input[type=hidden]') && !input.name ? classWords(previous) : '';
    const data = dataNames(input);
    const popup = domAttribute(input, 'aria-haspopup');
    if (
      PICKER_CLASS.test(`${this.wordsAround(input)} ${twin} ${data} ${domAttribute(input, 'data-provide')}`)
    )
      return true;
    if (this.around.ownWrappers(input, 2).some((wrapper) => wrapper.querySelector(CALENDAR_ICON)))
      return true;
    const isNamedDate = PICKER_CLASS.test(`${input.name} ${input.id} ${input.placeholder}`.toLowerCase());
    if (popup === 'dialog' || popup === 'grid') return isNamedDate || writtenRole(input) !== 'combobox';
    return input.readOnly && isNamedDate && (input.required || showsHand(input));
  }

  private wordsAround(input: Element): string {
    return [input, ...this.around.ownWrappers(input, 4)].map(classWords).join(' ');
  }

  private codeBoxes(first: HTMLInputElement): Widget | undefined {
    const isBox = (input: Element): boolean =>
      isTextBox(input) &&
      (input.maxLength === 1 ||
        (input.size === 1 && input.maxLength < 0) ||
        CODE_BOX_CLASS.test(classWords(input)));
    if (!isBox(first)) return undefined;
    const row =
      wrappersOf(first, 3).find((wrapper) => this.around.controlsIn(wrapper) >= MIN_CODE_BOXES) ??
      first.parentElement;
    const all = row
      ? descendantsOf(row).filter((element) => isNative(element) && element.type !== 'hidden')
      : [];
    const rest = all.slice(all.indexOf(first));
    const end = rest.findIndex((input) => !isBox(input));
    const inputs = end < 0 ? rest : rest.slice(0, end);
    const areCaptioned = inputs
      .slice(1)
      .some((input) => [...((input as FieldElement).labels ?? [])].some(takesClicks));
    if (inputs.length < MIN_CODE_BOXES || areCaptioned) return undefined;
    const isOwnRow =
      row &&
      inputs.length === all.length &&
      !row.matches('form, fieldset') &&
      !/\p{L}/u.test(row.textContent ?? '');
    return { kind: 'code-boxes', face: first, shell: isOwnRow ? row : first, inputs, parts: [] };
  }
}

/** The names of its `data-` attributes, with spaces between. */
function dataNames(input: Element): string {
  return input
    .getAttributeNames()
    .filter((name) => name.startsWith('data-'))
    .join(' ');
}
