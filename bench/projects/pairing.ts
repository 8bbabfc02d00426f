// Decides which reported field is which labelled one. Pairing is lenient, so that a misnamed field is one fault and not two.
import type { FieldLabel } from './labels.js';

/** What the scorer reads of a field in `generate --json`. */
export interface ReportedField {
  name: string;
  binding?: string;
  type: string;
  label: string;
  topic: string;
  value: string | boolean | null;
  env?: string;
  status?: string;
  conditional?: boolean;
}

export interface Pairing {
  pairs: Map<FieldLabel, ReportedField>;
  spurious: ReportedField[];
}

type Likeness = (label: FieldLabel, field: ReportedField) => boolean;

/** From the surest to the weakest. */
const LIKENESSES: Likeness[] = [
  (label, field) => !isComputed(label) && hasKey(label, field),
  hasKey,
  (label, field) => isSameText(lastWord(label.name ?? label.binding), lastWord(field.name || field.binding)),
  (label, field) => isSameText(label.label, field.label),
  (label, field) => !field.name && !field.binding && mayBeNameless(label) && isSameControl(label, field),
];

export function pairFields(labels: FieldLabel[], reported: ReportedField[]): Pairing {
  const pairs = new Map<FieldLabel, ReportedField>();
  const free = new Set(reported.filter((field, index) => !continuesRadioGroup(field, reported[index - 1])));
  const ordered = [
    ...labels.filter((label) => !label.conditional),
    ...labels.filter((label) => label.conditional),
  ];
  for (const isLike of LIKENESSES) {
    for (const label of ordered.filter((label) => !pairs.has(label))) {
      const field = [...free].find((field) => isLike(label, field));
      if (!field) continue;
      pairs.set(label, field);
      free.delete(field);
    }
  }
  // A group of checkboxes, and the branches of a condition, repeat a name.
  return { pairs, spurious: [...free].filter((field) => !labels.some((label) => hasKey(label, field))) };
}

/** Source cannot give a name that depends on data, so none is right there too. */
export function isRightlyNamed(label: FieldLabel, field: ReportedField): boolean {
  if (!label.name && !label.binding) return true;
  return hasKey(label, field) || (isComputed(label) && !field.name);
}

function hasKey({ name, binding }: FieldLabel, field: ReportedField): boolean {
  if (name) return namePattern(name).test(field.name);
  return (
    binding !== undefined && [field.binding, field.name].some((path) => path && isSamePath(path, binding))
  );
}

function namePattern(name: string): RegExp {
  const parts = name.split('*').map((part) => part.replace(/[^\w]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`);
}

/** `form.email`, `email` and `form.email.value` are one path. */
function isSamePath(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => `.${path.replace(/\.value$/, '').replaceAll('$', '')}`);
  return first.endsWith(second) || second.endsWith(first);
}

function isComputed({ name }: FieldLabel): boolean {
  return name?.includes('*') ?? false;
}

/** A conditional field with a fixed name must not hide a field that was made up. */
function mayBeNameless(label: FieldLabel): boolean {
  return !label.conditional || !label.name || isComputed(label);
}

function isSameControl({ control }: FieldLabel, { type }: ReportedField): boolean {
  if (type === 'checkbox') return control === 'toggle' || control === 'choice';
  return control !== 'toggle' && (control === 'file') === (type === 'file');
}

function continuesRadioGroup(field: ReportedField, previous?: ReportedField): boolean {
  return field.type === 'radio' && previous?.type === 'radio' && field.name === previous.name;
}

function lastWord(path = ''): string {
  return path.match(/\w+/g)?.at(-1) ?? '';
}

function isSameText(a: string, b: string): boolean {
  const [first, second] = [a, b].map((text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ''));
  return first !== '' && first === second;
}
