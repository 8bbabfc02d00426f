// What a widget holds and allows at present.
import type { Option } from '../../../page/form.js';
import { classWords, domAttribute, isSwitchedOff, shownText, writtenRole } from './signs.js';
import { isNative, type Widget } from './widget.js';

/** The parts of a widget that show something other than its value. `has-icon` and its kin mark the widget itself. */
const NO_VALUE_CLASS =
  /(?<!(show|has|with|allow)-)(placeholder|icon|arrow|caret|indicator|remove|clear|close|gutter|line-?number|measure)s?(\s|$)|sr-only|a11y|menu(\s|$)/;
/** "Please select", "-- Country --", "Country…". */
const PROMPT = /^(please )?(select|choose|pick|search|nothing selected|none selected)\b|^(--|—)|(\.\.\.|…)$/i;
const FILE_NAME = /[\w-]+\.[a-z]\w{1,3}\b/i;

/** The text, the chosen option's value or text, or a toggle's state. A prompt is no value. */
export function widgetValue(widget: Widget): string | boolean {
  const { kind, face, inputs, backing } = widget;
  switch (kind) {
    case 'checkbox':
    case 'radio': {
      const state =
        domAttribute(face, 'aria-checked') ??
        domAttribute(face, 'aria-pressed') ??
        (backing && domAttribute(backing, 'aria-checked'));
      return state ? state === 'true' : Boolean((backing as HTMLInputElement | undefined)?.checked);
    }
    case 'code-boxes':
      return inputs.map(typedText).join('');
    case 'editor':
      return shownText(
        isNative(inputs[0]) || !(inputs[0] as HTMLElement).isContentEditable ? face : inputs[0],
        isNoValue,
      );
    case 'segments':
      return inputs.every((input) => input.hasAttribute('aria-valuenow'))
        ? backing?.value || shownText(face, isNoValue)
        : '';
    case 'list':
      return listOptions(face).find(({ selected }) => selected)?.text ?? '';
    case 'drop-zone': {
      const items = [...face.querySelectorAll('[class*=name i], li')];
      return items.map((item) => FILE_NAME.exec(item.textContent ?? '')?.[0]).find(Boolean) ?? '';
    }
    case 'suggestions':
      return typedText(face);
    case 'picker':
      return isNative(face) ? face.value : shownChoice(widget);
    default:
      return choiceOf(widget);
  }
}

function choiceOf(widget: Widget): string {
  const { face, backing } = widget;
  if (face.localName === 'button' && face.hasAttribute('data-placeholder')) return '';
  if (!backing) return shownChoice(widget);
  if (backing.localName === 'select')
    return listsOptions(backing) || backing.childElementCount === 0 ? backing.value : shownChoice(widget);
  // Beside a combobox, a hidden input that stays empty may be no part of it.
  return backing.value || (isNative(face) || writtenRole(face) ? shownChoice(widget) : '');
}

/** Options without text are there for the browser's autofill, and do not follow the widget. */
export function listsOptions(control: Element | undefined): control is HTMLSelectElement {
  return (
    control?.localName === 'select' &&
    [...(control as HTMLSelectElement).options].some(({ text }) => text !== '')
  );
}

/** What a drop-down shows as chosen. */
export function shownChoice({ kind, shell, inputs, parts }: Widget): string {
  const typed = kind === 'tags' ? undefined : inputs.map(typedText).find(Boolean);
  const texts = [shell, ...(kind === 'tags' ? parts : [])].map((part) =>
    shownText(part, (element) => isNoValue(element) || inputs.includes(element)),
  );
  const text = texts.join(' ').trim() || typed || '';
  return PROMPT.test(text) || !/[\p{L}\p{N}]/u.test(text) ? '' : text;
}

export function listOptions(list: Element): (Option & { element: Element })[] {
  return [...list.querySelectorAll('[role=option]')].map((element) => {
    const text = shownText(element);
    const selected = element.matches('[aria-selected=true], [aria-checked=true]');
    return { element, value: text, text, disabled: isSwitchedOff(element), selected };
  });
}

/** Whether any of its elements has this state, natively or by ARIA. */
export function hasState(
  { kind, face, inputs, backing }: Widget,
  state: 'required' | 'disabled' | 'readonly',
): boolean {
  const group = kind === 'radio' ? face.closest('[role=radiogroup]') : null;
  const says = (element?: Element | null): boolean =>
    Boolean(element && domAttribute(element, `aria-${state}`) === 'true');
  // A picker's or drop-down's box is read-only so that it is filled by its pop-up.
  if (state === 'readonly' && (kind === 'picker' || kind === 'drop-down'))
    return !isNative(face) && says(face);
  if ([face, inputs[0], group].some(says)) return true;
  if (state === 'disabled') return isSwitchedOff(face) || Boolean(backing?.matches(':disabled'));
  if (state === 'readonly') return inputs[0]?.hasAttribute(state) === true;
  return [face, inputs[0], backing].some((element) => element?.hasAttribute(state));
}

export function typedText(input: Element): string {
  return isNative(input) ? input.value : shownText(input);
}

function isNoValue(element: Element): boolean {
  if (element.matches('label, legend, [role=listbox], [role=menu], [role=status], [role=alert], [aria-live]'))
    return true;
  // An editor shows its prompt by a class of the paragraph that is then written in.
  if (element.localName === 'p') return false;
  const words = classWords(element);
  // One element may show the prompt, dimmed, and then what is selected.
  return (
    NO_VALUE_CLASS.test(words) &&
    !(/selected/.test(words) && /placeholder/.test(words) && !/transparent/.test(words))
  );
}
