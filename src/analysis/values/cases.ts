import { isCheckable, type Field } from '../../page/form.js';
import { constraintsOf, type Constraints, type ValueRange } from './constraints.js';
import type { FieldValue } from './field-value.js';
import { samplesFor } from './sample-files.js';
import { MAX_VALUE_LENGTH, resize, search } from './solve.js';
import { brokenRules, nearestInRange, type ConstraintName } from './validity.js';

/** A value at the edge of one rule, or just past it. An invalid one breaks that rule and no other. */
export interface Case {
  /** `at-maxlength` for a valid value, `breaks-maxlength` for an invalid one. */
  name: string;
  rule: ConstraintName | 'accept' | 'confirmation';
  valid: boolean;
  value: string | boolean;
}

/** Browsers refuse to hold text of another type in most inputs, so only these can be given it. */
const WRONG_TYPES: Record<string, string | undefined> = { email: 'not-an-email', url: 'not-a-url' };

function caseOf(rule: Case['rule'], valid: boolean, value: string | boolean): Case {
  return { name: `${valid ? 'at' : 'breaks'}-${rule}`, rule, valid, value };
}

/** The boundary and invalid values of a field, derived from its valid value. */
export function casesFor(field: Field, { value, sameAs, status, env }: FieldValue): Case[] {
  if (status === 'left-alone' || status === 'needs-person') return [];
  const constraints = constraintsOf(field);
  const { required } = constraints;
  if (isCheckable(field)) return required && value === true ? [caseOf('required', false, false)] : [];

  const canBeEmpty = field.tag !== 'select' || field.options.some((option) => option.value === '');
  const cases =
    required && canBeEmpty && !['range', 'color'].includes(field.type) ? [caseOf('required', false, '')] : [];
  if (field.type === 'file') {
    const [refused] = samplesFor(field.attributes.accept ?? '').refused;
    return refused ? [...cases, caseOf('accept', false, refused.name)] : cases;
  }
  if (field.tag === 'select' || (typeof value !== 'string' && !env)) return cases;

  const text = typeof value === 'string' ? value : 'Sample1';
  const attempts = [
    ...lengthAttempts(constraints, text),
    ...rangeAttempts(constraints),
    ...shapeAttempts(constraints, text),
  ];
  for (const [rule, valid, texts] of attempts) {
    const found = texts.find((one) => one && brokenRules(constraints, one).join() === (valid ? '' : rule));
    if (found) cases.push(caseOf(rule, valid, found));
  }
  const differing =
    sameAs === undefined
      ? undefined
      : nearMisses(text).find((one) => brokenRules(constraints, one).length === 0);
  return differing ? [...cases, caseOf('confirmation', false, differing)] : cases;
}

/** A rule, whether it is to be kept, and the texts that may show it. */
type Attempt = [rule: ConstraintName, valid: boolean, texts: (string | undefined)[]];

function lengthAttempts(constraints: Constraints, text: string): Attempt[] {
  const { minLength, maxLength } = constraints;
  const attempt = (rule: ConstraintName, valid: boolean, length: number): Attempt[] => {
    if (length < 1 || length > MAX_VALUE_LENGTH) return [];
    const hints = constraints.type === 'email' ? [text, 'a@example.com', 'a@a.test'] : [text];
    return [[rule, valid, [search([{ ...constraints, minLength: length, maxLength: length }], hints)?.text]]];
  };
  return [
    ...attempt('minlength', true, minLength),
    ...attempt('minlength', false, minLength - 1),
    ...attempt('maxlength', true, maxLength),
    ...attempt('maxlength', false, maxLength + 1),
  ];
}

function rangeAttempts({ range, type }: Constraints): Attempt[] {
  if (!range) return [];
  const { scale, step } = range;
  const edge = (rule: 'min' | 'max', direction: number): Attempt[] => {
    if (!isFinite(range[rule])) return [];
    const inside = range.wraps ? scale.format(range[rule]) : nearestInRange(range, range[rule]);
    const outside = scale.format((scale.parse(inside) ?? 0) + direction * (step || 1));
    return [
      [rule, true, [inside]],
      [rule, false, [outside]],
    ];
  };
  const attempts = [...edge('min', -1), ...edge('max', 1), offStep(range)];
  // A slider moves any value to the nearest valid one.
  return attempts.filter(([, valid]) => valid || type !== 'range');
}

function offStep(range: ValueRange): Attempt {
  const { scale, step } = range;
  const onStep = scale.parse(nearestInRange(range, range.base)) ?? 0;
  return ['step', false, [step / 2, -step / 2, 1, -1].map((offset) => scale.format(onStep + offset))];
}

function shapeAttempts({ type, minLength, maxLength }: Constraints, text: string): Attempt[] {
  const wrongType = WRONG_TYPES[type];
  const uniform = ['a', '1', '!'].map((character) =>
    resize(character.repeat(text.length), minLength, maxLength),
  );
  const misshapen = [...nearMisses(text), text.slice(1), `${text}x`, ...uniform];
  return [
    ['type', false, wrongType ? [text.replace(/@|:\/\//, '-'), resize(wrongType, minLength, maxLength)] : []],
    ['pattern', false, [...misshapen, text.replace(/\.com\b/, '.test')]],
  ];
}

/** The text with its first character changed. */
function nearMisses(text: string): string[] {
  return ['x', 'X', '9', '8', '!']
    .map((first) => first + text.slice(1))
    .filter((changed) => changed !== text);
}
