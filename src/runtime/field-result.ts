// What a caller is told of one field.
import { attributeText } from '../page/form.js';
import { NOT_KEPT } from './drivers/handling.js';
import type { FilledField, Memory } from './filler.js';
import { isOccupied } from './intents.js';
import type { Entered, Entry } from './live-field.js';
import type { Slot } from './slots.js';

type State = Pick<FilledField, 'value' | 'status' | 'reason'>;

export function resultOf(slot: Slot, { entry, entered }: Memory): FilledField {
  const { field, topic } = slot;
  return {
    name: attributeText(field, 'name') || attributeText(field, 'id'),
    label: field.label,
    topic,
    ...(entry && (entered || !field.hidden) ? enteredState(slot, entry, entered) : untouchedState(slot)),
  };
}

export function isHeld(entry: Entry, value: string | boolean): boolean {
  if ('checked' in entry) return value === entry.checked;
  if ('file' in entry) return value === entry.file.name;
  return value === ('text' in entry ? entry.text : entry.choices[0]);
}

function untouchedState(slot: Slot): State {
  const { field, live, value: made } = slot;
  if (made.value === null) {
    if (isOccupied(slot)) return { value: null, status: 'left-alone', reason: made.reason };
    const status = made.status === 'generated' || made.status === 'project' ? 'unsolved' : made.status;
    return { value: null, status, reason: made.reason };
  }
  if (made.value === live.value && made.value !== '')
    return { value: made.env ? null : live.value, status: 'filled' };
  if (field.type === 'file' && made.status === 'project')
    return { value: null, status: 'unsolved', reason: 'only a sample file can be attached' };
  const reason = isOccupied(slot)
    ? 'it holds a value already'
    : 'it is optional, and there is no good value for it';
  return { value: null, status: 'left-alone', reason };
}

function enteredState({ field, live, value: made }: Slot, entry: Entry, entered?: Entered): State {
  if ('file' in entry && entered?.held) return { value: entry.file.name, status: 'filled' };
  // A password other than the one that was entered is the page's own.
  const isSecret =
    Boolean(made.env) || (field.type === 'password' && live.value !== '' && !isHeld(entry, live.value));
  const value = isSecret ? null : live.value;
  const isKept = isHeld(entry, live.value) || (entered?.held && !('checked' in entry) && live.value !== '');
  if (!isKept) return { value, status: 'rejected', reason: entered?.reason ?? NOT_KEPT.reason };
  if (!live.message) return { value, status: 'filled' };
  // The browser's message can quote the value.
  return { value, status: 'rejected', reason: isSecret ? 'the browser finds it invalid' : live.message };
}
