// Fits a generated value to its field's help text. A help text is easy to misread, so it changes as little as it can.
import { helpOf, type Field } from '../../page/form.js';
import { Memo } from '../../text/memo.js';
import { followsRules, identifiers, obeyRules } from './obey-rules.js';
import { termsOf } from './rule-terms.js';
import { NUMBER } from './scales.js';
import { firstValid } from './solve.js';
import { readRules, type StatedRules } from './stated-rules.js';

/** Any text or number will do for these, so theirs may be cut, padded and respelled. Others only choose among their spellings. */
const FREE_TOPICS = new Set(
  `other username nickname password password-confirmation security-answer organization job-title subject message about search
  title description slug tags code api-key number amount quantity percent duration port`.split(/\s+/),
);
const TITLE_TOPICS = new Set(['title', 'other']);
const LIST_TOPICS = new Set(['tags', 'other']);
const LIST_JOINTS = { commas: ',', spaced: ' ' };
/** An example that shows a form, such as `AB-123`, rather than the first word of a phrase. */
const SHOWS_FORM = /\d|^[A-Z]{2,}$|\w[-_]\w/;
const FREE_TYPE = /^(text|textarea|password|search|number)$/;
/** An address or a date is what it is, even in a field whose topic is unknown. */
const ADDRESS_OR_DATE = /example\.|^\d+\D\d+\D\d+$/;
const ABOUT_PASSWORDS = /passw|kennwort|mot de passe|contraseña|senha|парол/i;

const readings = new Memo<StatedRules>();

/** The rules in the field's help text. What a line says of passwords holds for them alone. */
export function helpRules(field: Field): StatedRules {
  const isPassword =
    field.type === 'password' || ABOUT_PASSWORDS.test(`${field.label} ${field.attributes.name}`);
  const lines = helpOf(field).split('\n');
  const text = lines.filter((line) => isPassword || !ABOUT_PASSWORDS.test(line)).join('\n');
  return readings.get(`${isPassword} ${text}`, () => readRules(text, { isPassword }));
}

/** Whether a text breaks no rule of the field's help text. */
export function followsHelp(field: Field, text: string): boolean {
  return followsRules(rulesFor(field, helpRules(field), text, 'other'), text);
}

/**
 * `text` is valid in all the fields, which hold one value. It stays unless it breaks their help text, and another
 * follows both that and the markup.
 */
export function followHelp(fields: Field[], topic: string, text: string, spellings: string[]): string {
  return fields.reduce((held, field, place) => {
    const followed = follow(field, topic, held, spellings);
    // The second box may be no confirmation but a PIN, whose rule must not cut the password short.
    const isCut = place > 0 && followed.length < held.length;
    return followed !== held && !isCut && fields.every((one) => firstValid(one, [followed]))
      ? followed
      : held;
  }, text);
}

function follow(field: Field, topic: string, text: string, spellings: string[]): string {
  const rules = rulesFor(field, helpRules(field), text, topic);
  const candidates = [...wishedFor(field, rules, topic, text), text, ...spellings];
  const fitting = candidates.find(
    (one) => followsRules(rules, one) && (one === text || firstValid(field, [one])),
  );
  if (fitting !== undefined) return fitting;
  const isFree = FREE_TOPICS.has(topic) && FREE_TYPE.test(field.type) && !ADDRESS_OR_DATE.test(text);
  return (isFree && obeyRules(field, { ...rules, formats: [], examples: [] }, candidates)) || text;
}

/** "Up to 5" bounds no name, and "letters only" no amount: such a rule is about something else. */
function rulesFor(field: Field, rules: StatedRules, text: string, topic: string): StatedRules {
  const isNumber = NUMBER.parse(text) !== undefined;
  if (field.type === 'number') return { ...rules, patterns: [] };
  const mayBeNumber = isNumber || (topic === 'other' && field.type === 'text' && rules.patterns.length === 0);
  return mayBeNumber ? rules : { ...rules, min: undefined, max: undefined };
}

/** What a field asks for by naming a format, where its topic leaves that open. */
function wishedFor(field: Field, { formats, examples }: StatedRules, topic: string, text: string): string[] {
  const wishes: string[] = [];
  if (topic === 'other') wishes.push(...examples.filter((example) => SHOWS_FORM.test(example)));
  if (LIST_TOPICS.has(topic) && /^(sample|this is sample)/i.test(text)) {
    const terms = termsOf(helpOf(field));
    for (const [term, joint] of Object.entries(LIST_JOINTS))
      if (terms.some((one) => one === term)) wishes.push(['sample', 'test'].join(joint));
  }
  // Letters and digits alone pass as a slug and as a name in code.
  if (TITLE_TOPICS.has(topic) && formats.includes('identifier') && text.includes(' '))
    wishes.push(...identifiers(text).filter((one) => /^[a-z\d]+$/.test(one)));
  return wishes;
}
