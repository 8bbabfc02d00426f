import type { Field } from '../../page/form.js';
import { Pattern } from './pattern.js';
import { NUMBER, SCALES, type Scale } from './scales.js';

/** The values that a number, date or time may take. */
export interface ValueRange {
  scale: Scale;
  min: number;
  max: number;
  /** Values lie at `base + n × step`. 0 allows any. */
  step: number;
  base: number;
  /** A time's range runs over midnight where `min` is above `max`. */
  wraps: boolean;
}

/** What a browser, and the validation libraries whose attributes the field has, ask of a text value. */
export interface Constraints {
  /** The input's type, or the type that a validator's attribute gives to plain text. */
  type: string;
  required: boolean;
  minLength: number;
  maxLength: number;
  range: ValueRange | undefined;
  patterns: Pattern[];
}

/** A slider's bounds where it states none. */
const SLIDER = { min: 0, max: 100 };
const TEXT_TYPES = new Set(['text', 'search', 'url', 'tel', 'email', 'password']);
/** A regular expression as a script writes it, with its source and its flags: `/^\d+$/i`. */
const SCRIPT_LITERAL = /^\/(.*)\/([gimsuy]*)$/s;

/** Each rule's attribute in ASP.NET, Parsley, jQuery Validation and AngularJS. */
const RULES = {
  required: 'data-val-required data-parsley-required data-rule-required ng-required aria-required',
  minLength:
    'data-val-length-min data-val-minlength-min data-parsley-minlength data-rule-minlength ng-minlength',
  maxLength:
    'data-val-length-max data-val-maxlength-max data-parsley-maxlength data-rule-maxlength ng-maxlength',
  lengths: 'data-parsley-length data-rule-rangelength',
  min: 'data-val-range-min data-parsley-min data-rule-min',
  max: 'data-val-range-max data-parsley-max data-rule-max',
  bounds: 'data-parsley-range data-rule-range',
  pattern: 'data-val-regex-pattern data-parsley-pattern data-rule-pattern data-rule-regex ng-pattern',
  equalTo: 'data-val-equalto-other data-parsley-equalto data-rule-equalto',
};
const RULE_ATTRIBUTES = Object.fromEntries(
  Object.entries(RULES).map(([rule, names]) => [rule, names.split(' ')]),
);

/** What the validators' names for types mean, where no input type says it. */
const TYPE_PATTERNS = { digits: String.raw`\d+`, integer: String.raw`-?\d+`, alphanum: String.raw`\w+` };

/** The values that a field's validator attributes give to a rule. */
export function ruleValues({ attributes }: Field, rule: keyof typeof RULES): string[] {
  return RULE_ATTRIBUTES[rule].flatMap((name) => attributes[name] ?? []);
}

export function isRequired(field: Field): boolean {
  const declared = 'required' in field.attributes || 'required' in field.computed;
  return declared || ruleValues(field, 'required').some((value) => value !== 'false');
}

export function constraintsOf(field: Field): Constraints {
  const { attributes, type } = field;
  const isText = TEXT_TYPES.has(type);
  const native = (name: string): string[] => (isText || type === 'textarea' ? [attributes[name] ?? ''] : []);
  const lengths = pairs(ruleValues(field, 'lengths'));
  const validatorType = isText
    ? ['email', 'url', 'number'].find((name) => hasValidatorType(field, name))
    : undefined;
  const patterns = [
    isText && 'pattern' in attributes ? ownPattern(field) : undefined,
    ...validatorPatterns(field),
  ];

  return {
    type: validatorType ?? type,
    required: isRequired(field),
    minLength: Math.max(
      0,
      ...counts([...native('minlength'), ...ruleValues(field, 'minLength'), ...lengths.lows]),
    ),
    maxLength: Math.min(
      ...counts([...native('maxlength'), ...ruleValues(field, 'maxLength'), ...lengths.highs]),
    ),
    range: rangeOf(field, validatorType === 'number'),
    patterns: patterns.filter((pattern) => pattern !== undefined),
  };
}

/**
 * The constraints with those added that the markup states and a browser ignores: a `pattern` that
 * is invalid under the `v` flag, or a length on a number. A server may well check them.
 */
export function intendedConstraints(field: Field, enforced = constraintsOf(field)): Constraints {
  const { pattern = '', minlength = '', maxlength = '' } = field.attributes;
  const isEnforced = enforced.patterns.some(({ source }) => source === pattern);
  const ignored =
    pattern && !isEnforced && !hasLiteralPattern(field) ? lenientPattern(pattern, '', true) : undefined;
  return {
    ...enforced,
    minLength: Math.max(enforced.minLength, ...counts([minlength])),
    maxLength: Math.min(enforced.maxLength, ...counts([maxlength])),
    patterns: ignored ? [...enforced.patterns, ignored] : enforced.patterns,
  };
}

function hasValidatorType({ attributes }: Field, name: string): boolean {
  const flag = attributes[`data-rule-${name}`] ?? attributes[`data-val-${name}`];
  return attributes['data-parsley-type'] === name || (flag !== undefined && flag !== 'false');
}

/** Whether its `pattern` is written as in a script, `/#[0-9a-f]{6}/i`. A path's pattern may have slashes too, but no flags. */
export function hasLiteralPattern({ attributes: { pattern = '' }, origin, binding }: Field): boolean {
  const [, source = '', flags] = SCRIPT_LITERAL.exec(pattern) ?? [];
  const isAnchored = source.startsWith('^') || source.endsWith('$');
  return Boolean(flags || (isAnchored && (origin || binding)));
}

function ownPattern(field: Field): Pattern | undefined {
  const { pattern } = field.attributes;
  return hasLiteralPattern(field) ? literalPattern(pattern) : Pattern.compile(pattern, 'v', true);
}

function literalPattern(literal: string): Pattern | undefined {
  const [, source = '', flags = ''] = SCRIPT_LITERAL.exec(literal) ?? [];
  return lenientPattern(source, flags.includes('i') ? 'i' : '', false);
}

function validatorPatterns(field: Field): (Pattern | undefined)[] {
  const written = ruleValues(field, 'pattern').map((text) => {
    if (SCRIPT_LITERAL.test(text)) return literalPattern(text);
    // Any other `ng-pattern` is an expression over the page's scope.
    return text && text !== field.attributes['ng-pattern'] ? lenientPattern(text, '', true) : undefined;
  });
  const implied = Object.entries(TYPE_PATTERNS).filter(([name]) => hasValidatorType(field, name));
  return [...written, ...implied.map(([, source]) => Pattern.compile(source, '', true))];
}

function lenientPattern(source: string, flags: string, whole: boolean): Pattern | undefined {
  const unicode = source.includes('\\p{') ? Pattern.compile(source, `${flags}u`, whole) : undefined;
  return unicode ?? Pattern.compile(source, flags, whole);
}

function rangeOf(field: Field, isNumeric: boolean): ValueRange | undefined {
  const native = SCALES[field.type];
  const scale = native ?? NUMBER;
  const positions = (texts: string[]): number[] => texts.flatMap((text) => scale.parse(text.trim()) ?? []);
  const bounds = pairs(ruleValues(field, 'bounds'));
  // A browser ignores the bounds of a text box, but the code that takes it for a number does not.
  const own = (name: string): string =>
    (!native && /^(?:numeric|decimal)$/.test(field.attributes.inputmode) && field.attributes[name]) || '';
  const lows = positions([own('min'), ...ruleValues(field, 'min'), ...bounds.lows]);
  const highs = positions([own('max'), ...ruleValues(field, 'max'), ...bounds.highs]);
  if (!native && !isNumeric && lows.length + highs.length === 0) return undefined;

  const attribute = (name: string): number | undefined => native?.parse(field.attributes[name] ?? '');
  const isSlider = field.type === 'range';
  const min = Math.max(attribute('min') ?? (isSlider ? SLIDER.min : -Infinity), ...lows);
  const max = Math.min(attribute('max') ?? (isSlider ? SLIDER.max : Infinity), ...highs);
  return {
    scale,
    min,
    max: isSlider ? Math.max(min, max) : max,
    step: native ? stepOf(field, native) : 0,
    base: attribute('min') ?? attribute('value') ?? 0,
    wraps: field.type === 'time' && min > max,
  };
}

function stepOf({ attributes: { step = '' }, type }: Field, { defaultStep }: Scale): number {
  if (step.toLowerCase() === 'any') return 0;
  const given = NUMBER.parse(step) ?? 0;
  if (given <= 0) return defaultStep;
  return ['date', 'month', 'week'].includes(type) ? Math.max(1, Math.round(given)) : given;
}

/** Browsers ignore a length that is negative or does not fit in 31 bits. */
function counts(texts: string[]): number[] {
  return texts.map((text) => parseInt(text, 10)).filter((count) => count >= 0 && count < 2 ** 31);
}

/** Reads intervals written `[6, 10]` or `6,10`. */
function pairs(texts: string[]): { lows: string[]; highs: string[] } {
  const ends = texts.map((text) => text.replace(/[[\]\s]/g, '').split(','));
  return { lows: ends.map(([low]) => low), highs: ends.map(([, high = '']) => high) };
}
