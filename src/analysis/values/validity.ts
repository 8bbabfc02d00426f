import type { Constraints, ValueRange } from './constraints.js';

/** A rule that a value can break, named after its attribute. */
export type ConstraintName =
  'required' | 'type' | 'minlength' | 'maxlength' | 'min' | 'max' | 'step' | 'pattern';

/** The two halves of HTML's rule for an email address. */
const LOCAL_PART = /^[\w.!#$%&'*+/=?^`{|}~-]+$/;
const DOMAIN_LABEL = /^[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?$/i;
/** Binary fractions miss a whole number of steps by a hair: 0.3 / 0.1 is not 3. These are shares of one step. */
const STEP_TOLERANCE = 1e-8;
const END_TOLERANCE = 1e-9;

function isEmail(text: string): boolean {
  const [local, domain = '', ...more] = text.split('@');
  const isDomain = domain.split('.').every((label) => DOMAIN_LABEL.test(label));
  return more.length === 0 && LOCAL_PART.test(local) && isDomain;
}

/** Whether the text is a value of the input's type, and one that the input keeps as it is. */
export function hasType({ type, range }: Constraints, text: string): boolean {
  if (type !== 'textarea' && /[\r\n]/.test(text)) return false;
  if (type === 'email') return isEmail(text);
  if (type === 'url') return text === text.trim() && URL.canParse(text);
  if (type === 'color') return /^#[\da-f]{6}$/.test(text);
  return !range || range.scale.parse(text) !== undefined;
}

/** The rules that a text breaks: none for a valid one. */
export function brokenRules(constraints: Constraints, text: string): ConstraintName[] {
  const { required, minLength, maxLength, range, patterns } = constraints;
  if (text === '') return required ? ['required'] : [];

  const broken: ConstraintName[] = hasType(constraints, text) ? [] : ['type'];
  if (text.length < minLength) broken.push('minlength');
  if (text.length > maxLength) broken.push('maxlength');
  const position = range?.scale.parse(text);
  if (range && position !== undefined) broken.push(...brokenRangeRules(range, position));
  if (!patterns.every((pattern) => pattern.test(text))) broken.push('pattern');
  return broken;
}

export function satisfies(all: Constraints[], text: string): boolean {
  return text !== '' && all.every((constraints) => brokenRules(constraints, text).length === 0);
}

function brokenRangeRules({ min, max, step, base, wraps }: ValueRange, position: number): ConstraintName[] {
  const broken: ConstraintName[] = [];
  if (position < min) broken.push('min');
  if (position > max) broken.push('max');
  // From 22:00 to 06:00, a time is outside only if it is both before the one and after the other.
  if (wraps && broken.length === 1) broken.pop();
  const steps = (position - base) / step;
  if (step > 0 && Math.abs(steps - Math.round(steps)) > STEP_TOLERANCE) broken.push('step');
  return broken;
}

/** The allowed value that is nearest to a position, if the range has any. */
export function nearestInRange({ scale, min, max, step, base, wraps }: ValueRange, position: number): string {
  const inside = wraps ? min : Math.min(Math.max(position, min), max);
  if (step === 0 || wraps) return scale.format(inside);
  const stepsTo = (end: number): number => (end - base) / step;
  const [fewest, most] = [Math.ceil(stepsTo(min) - END_TOLERANCE), Math.floor(stepsTo(max) + END_TOLERANCE)];
  return scale.format(base + step * Math.min(Math.max(Math.round(stepsTo(inside)), fewest), most));
}
