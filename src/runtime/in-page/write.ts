// Sets native controls by script, so that the page's framework takes it for a person's doing.
import type { SampleFile } from '../../analysis/values/sample-files.js';
import { isCheckable } from '../../page/form.js';
import type { FieldElement } from '../../read/live/live-forms.js';
import { builtIn } from '../../read/live/nodes.js';
import type { FieldReading } from '../live-field.js';
import { sendKey, windowOf } from './events.js';

export type WrittenValue = string | boolean | SampleFile;

const TYPED = /^(text|search|tel|url|email|password|textarea)$/;

/** False where the page builds the value from key presses, and would not see one that is set. */
export function writeValue(field: FieldElement, value: WrittenValue): boolean {
  if (isCheckable(field)) {
    if ((field as HTMLInputElement).checked !== value) field.click();
    return true;
  }
  const view = windowOf(field);
  const fire = (Kind: new (type: string, init: EventInit) => Event, type: string, bubbles = true): boolean =>
    field.dispatchEvent(new Kind(type, { bubbles, composed: true }));

  // Real focus would open pickers over the page, and takes a new layout for each field.
  fire(view.FocusEvent, 'focus', false);
  fire(view.FocusEvent, 'focusin');
  const key =
    typeof value === 'string' && TYPED.test(field.type) ? /[\p{L}\p{N}]/u.exec(value)?.[0] : undefined;
  if (key && !sendKey(field, 'keydown', key)) return false;
  if (typeof value === 'object') (field as HTMLInputElement).files = transferOf(field, value).files;
  else if (field.type === 'select-multiple') addChoice(field as HTMLSelectElement, String(value));
  // React watches the element's own `value`, and sees no change in what is set through it.
  else Reflect.set(Object.getPrototypeOf(field), 'value', String(value), field);
  fire(view.Event, 'input');
  sendKey(field, 'keyup', key ?? 'End');
  fire(view.Event, 'change');
  fire(view.FocusEvent, 'blur', false);
  fire(view.FocusEvent, 'focusout');
  return true;
}

export function readValue(field: FieldElement): FieldReading {
  const input = field as HTMLInputElement;
  const value = isCheckable(field) ? input.checked : (input.files?.[0]?.name ?? field.value);
  return { value, message: field.validationMessage };
}

export function dropFile(zone: Element, file: SampleFile): void {
  const init = { bubbles: true, cancelable: true, composed: true, dataTransfer: transferOf(zone, file) };
  for (const type of ['dragenter', 'dragover', 'drop'])
    builtIn(zone, 'dispatchEvent')(new (windowOf(zone).DragEvent)(type, init));
}

function addChoice(select: HTMLSelectElement, value: string): void {
  for (const option of select.options)
    option.selected = value !== '' && (option.selected || option.value === value);
}

function transferOf(target: Element, { name, mimeType, base64 }: SampleFile): DataTransfer {
  const view = windowOf(target);
  const transfer = new view.DataTransfer();
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  transfer.items.add(new view.File([bytes], name, { type: mimeType }));
  return transfer;
}
