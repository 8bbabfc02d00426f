// Rewrites a value so that it follows rules that were stated in words.
import type { Field } from '../../page/form.js';
import { words } from '../../text/words.js';
import { withGtinCheck } from './business-recipes.js';
import { intendedConstraints, type Constraints } from './constraints.js';
import { Pattern } from './pattern.js';
import { NUMBER } from './scales.js';
import { search } from './solve.js';
import type { StatedRules } from './stated-rules.js';
import { satisfies } from './validity.js';

const EMAIL = /^([^@\s]+)(@\S+)$/;
/** A host under a domain that is kept for examples, as its first label and the rest. */
const SAMPLE_HOST = /^([a-z\d-]+)(\.example\.\w+)$/;
/** A tag moves a number on by up to this much. */
const MAX_NUMBER_SHIFT = 97;
const MAX_IDENTIFIER_WORDS = 4;

const inBase = (serial: number, base: number, length: number): string =>
  serial.toString(base).padStart(length, '0').slice(-length);

/** Values that a tag would break. Each pattern gives the part that stays before the serial number, and any that stays after it. */
const FIXED_FORMS: [RegExp, (start: string, serial: number) => string][] = [
  // IPv4, IPv6 and hardware addresses.
  [/^(192\.0\.2\.)\d+$/, (start, serial) => start + String(1 + (serial % 254))],
  [/^(2001:db8::)\w+$/, (start, serial) => start + inBase(serial, 16, 4)],
  [/^(00\W?00\W?5E\W?00\W?53\W?)\w\w$/, (start, serial) => start + inBase(serial, 16, 2).toUpperCase()],
  // A UUID.
  [/^([\da-f-]{24}[\da-f]{6})[\da-f]{6}$/, (start, serial) => start + inBase(serial, 16, 6)],
  // A version: `v1.2.3`.
  [/^(v?\d+\.\d\.)\d$/, (start, serial) => start + String(serial % 10_000)],
  // Each barcode that `business-recipes.ts` ends in four digits and a check digit.
  [
    /^(0?95212345|97899999|4123456|952)\d{5}$/,
    (start, serial) => withGtinCheck(start + inBase(serial, 10, 4)),
  ],
  // A public key.
  [/^(ssh-ed25519 \S{62})\S{6}( .*)$/, (start, serial) => start + inBase(serial, 36, 6)],
];

/** A text close to an early candidate that suits both the field and the rules, and is none of `refused`. */
export function obeyRules(
  field: Field,
  rules: StatedRules,
  candidates: string[],
  refused: string[] = [],
): string | undefined {
  const stated = statedConstraints(rules);
  const written = rules.formats.includes('identifier')
    ? candidates.flatMap(identifiers)
    : candidates.flatMap((text) => [text, ...identifiers(text)]);
  const numbers = stated.range ? [...written.filter((text) => NUMBER.parse(text) !== undefined), '2'] : [];
  const untried = [...new Set([...rules.examples, ...numbers, ...written])].filter(
    (text) => text && !refused.includes(text),
  );
  const all = [intendedConstraints(field), stated];
  // A refused value may still be the best start for cutting or padding.
  const found = [untried, candidates].map((texts) => search(all, texts)?.text);
  return found.find((text) => text !== undefined && !refused.includes(text));
}

/** Whether a text has the length, range and characters that the rules ask for. */
export function followsRules(rules: StatedRules, text: string): boolean {
  return satisfies([statedConstraints(rules)], text);
}

/** The text with a tag of lower-case letters in it, written as the rest of it is. A number is moved on instead. */
export function withTag(text: string, tag: string, maxLength = Infinity): string {
  const [, local, domain] = EMAIL.exec(text) ?? [];
  if (local) return withTag(local, tag, maxLength - domain.length) + domain;
  const serial = parseInt(tag, 36);
  for (const [form, vary] of FIXED_FORMS) {
    const [whole, start, end = ''] = form.exec(text) ?? [];
    if (whole) return vary(start, serial) + end;
  }
  if (/^\d+$/.test(text)) {
    // An account's number may have more digits than a float holds.
    const shift = BigInt(1 + (serial % MAX_NUMBER_SHIFT || 0));
    return String(BigInt(text) + shift).padStart(text.length, '0');
  }
  const [, host, rest] = SAMPLE_HOST.exec(text) ?? [];
  if (host) return `${host}-${tag}${rest}`;
  const joint = text.includes(' ') ? ' ' : text.includes('://') ? '/' : '';
  const ending = joint + (text === text.toUpperCase() ? tag.toUpperCase() : tag);
  return text.slice(0, Math.max(1, maxLength - ending.length)) + ending;
}

/** Letters that no earlier run is likely to have used. */
export function freshTag(length = 5): string {
  const letters = 'bcdfghjklmnpqrstvwxz';
  return Array.from(
    crypto.getRandomValues(new Uint8Array(length)),
    (byte) => letters[byte % letters.length],
  ).join('');
}

/** "Sample text" as `sample-text`, `sample_text`, `sampletext` and `SAMPLETEXT`. */
export function identifiers(text: string): string[] {
  if (EMAIL.test(text) || !/\p{L}/u.test(text)) return [text];
  const parts = words(text).slice(0, MAX_IDENTIFIER_WORDS);
  return [parts.join('-'), parts.join('_'), parts.join(''), parts.join('').toUpperCase()];
}

function statedConstraints(rules: StatedRules): Constraints {
  const { minLength = 0, maxLength = Infinity, min = -Infinity, max = Infinity, patterns } = rules;
  const isBounded = (rules.min ?? rules.max) !== undefined;
  return {
    type: 'textarea',
    required: true,
    minLength,
    maxLength,
    range: isBounded ? { scale: NUMBER, min, max, step: 0, base: 0, wraps: false } : undefined,
    patterns: patterns.flatMap((source) => Pattern.compile(source, '', true) ?? []),
  };
}
