// Checks a value against the labelled rules. It shares no code with the product's own checks, which it judges.
import type { FieldLabel, Rules } from './labels.js';
import type { ReportedField } from './pairing.js';

const FORMATS: Record<NonNullable<Rules['format']>, (value: string) => boolean> = {
  email: (value) => /^[^\s@]+@[^\s@]+\.[^\s@]+$/.test(value),
  url: (value) => /^https?:\/\/\S+$/.test(value) && URL.canParse(value),
  integer: (value) => /^-?\d+$/.test(value),
  number: (value) => /^-?\d+(\.\d+)?$/.test(value),
  date: (value) => /^\d{4}-\d\d-\d\d$/.test(value),
  time: (value) => /^\d\d:\d\d(:\d\d)?$/.test(value),
  datetime: (value) => /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.test(value),
  json: isJson,
};

/** The rules that the field's value breaks. `original` is the field that `sameAs` names. */
export function brokenRules(label: FieldLabel, field: ReportedField, original?: ReportedField): string[] {
  const { required, minLength, maxLength, min, max, pattern, format, choices, sameAs } = label.rules ?? {};
  const { value } = field;
  const hasRunTimeOptions = label.control === 'choice' && !choices;
  if (sameAs && original && (value !== original.value || field.env !== original.env)) return ['sameAs'];
  // No source has the answer to a captcha or a one-time code, so asking for it is right.
  const isAskedFor = field.status === 'needs-person' && /\b(?:captcha|one-time-code)\b/.test(label.topics);
  if (field.env || isAskedFor) return [];
  if (value === null || value === '') return required && !hasRunTimeOptions ? ['required'] : [];
  if (typeof value === 'boolean') {
    if (label.control === 'toggle') return required && !value ? ['required'] : [];
    return label.control === 'choice' ? [] : ['control'];
  }
  // A server refuses free text for a `select`. A widget without a name may take it as a search.
  if (hasRunTimeOptions && label.name && field.type !== 'select') return ['choices'];

  const { length } = [...value];
  const met = {
    minLength: minLength === undefined || length >= minLength,
    maxLength: maxLength === undefined || length <= maxLength,
    min: min === undefined || Number(value) >= min,
    max: max === undefined || Number(value) <= max,
    pattern: pattern === undefined || new RegExp(pattern).test(value),
    format: format === undefined || FORMATS[format](value),
    choices: choices === undefined || choices.includes(value),
  };
  return Object.entries(met).flatMap(([rule, isMet]) => (isMet ? [] : [rule]));
}

function isJson(value: string): boolean {
  try {
    JSON.parse(value);
    return true;
  } catch {
    return false;
  }
}
