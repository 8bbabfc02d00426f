// The rules that an app states in words, in an error message or a help text.
import { spelledOut, termsOf, type RuleTerm } from './rule-terms.js';
import { readBounds, type Bounds } from './stated-bounds.js';
import { readCharacters } from './stated-characters.js';

export type Format = 'email' | 'url' | 'number' | 'date' | 'json' | 'identifier' | 'commas' | 'past';
/** What is wrong with a value, apart from its form: it is in use, absent, refers to nothing, differs from its twin, or is just refused. */
export type Fault = 'taken' | 'missing' | 'unknown' | 'mismatch' | 'invalid';

export interface StatedRules extends Bounds {
  /** Regular expressions that the whole value must match. */
  patterns: string[];
  formats: Format[];
  faults: Fault[];
  /** Values that the text itself offers. */
  examples: string[];
}

const FORMATS = new Set<RuleTerm>(['email', 'url', 'number', 'date', 'json', 'identifier', 'commas', 'past']);
const FAULTS = new Set<RuleTerm>(['taken', 'missing', 'unknown', 'mismatch', 'invalid']);

const MAX_TEXT_LENGTH = 1000;
/** A full stop ends a sentence before a capital or after a long word, so "min. 8" stays whole. */
const SENTENCE_END = /[.!](?:\s+(?=[\p{Lu}])|(?<=\p{L}{5}.)\s+|$)|[;。\n]/u;
/** A regular expression as validators quote it: `/^[a-z]+$/` or `^[a-z]+$`. */
const QUOTED_PATTERN = /\^(\S{2,200})\$/;
/** The value in "e.g. AB-123". */
const EXAMPLE =
  /(?:\be\.?g\b\.?|\bfor example|\bexample|\bex(?=[.:])\.?|\bsuch as|\bz\. ?B\.)[:,]?\s+["“'‘]?([^\s"”’',;)]+)/i;
/** "6 digits" or "6-digit", but not "2 digits after the point". */
const RUN_OF_DIGITS = /\d[ -]?digits?\b(?! (?:before|after|in total|or|and))/i;
/** The first value in "must be one of: red, green". */
const LISTED_VALUE = /(?:one of|values)(?: the following| are| values)*:?\s*[[("“'‘]*([^\s"”’',;|)\]]+)/i;
/** An example that an app might really use: a host, an email or IP address, a path, a scheme or a drive. */
const REAL_ADDRESS = /\.[a-z]{2}|[@\\]|^[/~+]|:\/|localhost|\d+\.\d+\.\d+\.\d|::|:$/i;
/** Seven digits that are no date may be someone's phone or account. */
const REAL_NUMBER = /^(?!\d{4}-\d\d-\d\d$|\d\d[./]\d\d[./]\d{4}$)(?:\D?\d){7}/;

/** Reads a message such as "Use 3 to 20 characters: lower-case letters and dashes only". */
export function readRules(message: string, { isPassword = false } = {}): StatedRules {
  const text = message.slice(0, MAX_TEXT_LENGTH);
  const terms = termsOf(text);
  const quoted = QUOTED_PATTERN.exec(text);
  // The digits and letters of an example state no rule.
  const sentences = spelledOut(text.replace(QUOTED_PATTERN, '').replace(EXAMPLE, ' ')).split(SENTENCE_END);
  const { patterns, listsNumber } = readCharacters(sentences, isPassword);
  const isListing = terms.includes('one-of') && !terms.includes('not') && patterns.length === 0;
  const offered = EXAMPLE.exec(text) ?? (isListing ? LISTED_VALUE.exec(text) : null);
  const example = offered?.[1].replace(/\.+$/, '');
  const rules: StatedRules = {
    patterns: quoted ? [quoted[1], ...patterns] : patterns,
    formats: terms.filter((term): term is Format => FORMATS.has(term) && !(term === 'number' && listsNumber)),
    faults: terms.filter((term): term is Fault => FAULTS.has(term)),
    examples: example && !REAL_ADDRESS.test(example) && !REAL_NUMBER.test(example) ? [example] : [],
  };
  for (const sentence of sentences) readBounds(sentence, rules);
  const isBounded = (isPassword ? rules.maxLength : (rules.minLength ?? rules.maxLength)) !== undefined;
  if (isBounded && patterns.length === 0 && sentences.some((sentence) => RUN_OF_DIGITS.test(sentence)))
    rules.patterns.push('[0-9]+');
  return rules;
}

/** All that two texts ask for. Of two bounds, the later holds. */
export function joinRules(first: StatedRules, second: StatedRules): StatedRules {
  return {
    ...first,
    ...second,
    patterns: [...new Set([...first.patterns, ...second.patterns])],
    formats: [...new Set([...second.formats, ...first.formats])],
    faults: [...new Set([...first.faults, ...second.faults])],
    examples: [...second.examples, ...first.examples],
  };
}

/** Whether the rules say anything of how a value is written. */
export function shapesValue({ minLength, maxLength, min, max, patterns, examples }: StatedRules): boolean {
  return (minLength ?? maxLength ?? min ?? max) !== undefined || patterns.length + examples.length > 0;
}
