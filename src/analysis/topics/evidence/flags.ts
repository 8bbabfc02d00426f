// What a field's markup shows, as named flags. The number after a name is its weight. Models store the names' hashes,
// so none may change.
import { attributeText, type Field } from '../../../page/form.js';
import { autocompleteToken } from '../catalog.js';
import type { Evidence } from './evidence.js';
import { magnitude, rangeOf, shapeOf, valueFormsIn } from './shapes.js';

const TELLING_BY_PRESENCE = 'required readonly multiple checked accept list name onchange'.split(' ');
const TELLING_BY_VALUE = 'inputmode role aria-hidden min max step minlength pattern'.split(' ');
const TELLING_BY_SIZE = ['maxlength', 'size', 'rows'];
/** From this size on, only its magnitude tells. */
const LARGE_SIZE = 20;
/** Far off the screen, transparent, or at most a pixel high or wide. */
const OUT_OF_SIGHT =
  /(?:left|top)\s*:\s*-\d{3}|opacity\s*:\s*0(?![.\d])|(?:^|[;\s])(?:height|width)\s*:\s*[01](?:px)?\s*(?:;|$)/i;

const SAMPLED_CHOICES = 10;
/** A sample has the first two, of which one is often a prompt. */
const LEADING_CHOICES = 2;
/** Months and days, with a prompt or without. */
const CALENDAR_COUNTS = [12, 13, 31, 32];
const LEADING_NUMBER = /^\d{1,6}(?!\d)/;
const TWO_LETTER_CODE = /^[A-Z]{2}$/;

const MAX_HELP_LINES = 2;
/** As in `60`, or `e.g. 1024`. */
const NUMERIC_EXAMPLE = /^(?:\D{0,14}[\s:])?-?\d+(?:\.\d+)?(?:\s|$)/;

/** Types that take the same kind of input. */
export function typeFamily({ type }: Field): string {
  if (type === 'select' || type === 'radio') return 'choice';
  return type === 'checkbox' || type === 'textarea' || type === 'password' ? type : 'line';
}

/** The control's type, its constraints, and the look of any example value. */
export function addControlFlags(evidence: Evidence, field: Field, caption: string | undefined): void {
  const { attributes, type } = field;
  const family = typeFamily(field);
  evidence.startList();
  evidence.flag(`type ${type}`, 2.5, type === 'text' || type === field.tag ? '' : `type=${type}`);
  evidence.flag(`family ${family}`, 1.5);

  const token = autocompleteToken(field);
  if (token) evidence.flag(`autocomplete ${token}`, 4, `autocomplete=${token}`);
  else if (attributes.autocomplete) evidence.flag('autocomplete off');
  addConstraints(evidence, field);

  if (field.hidden) evidence.flag(`hidden ${family}`, 1.5, 'hidden');
  if (attributes.style && OUT_OF_SIGHT.test(attributes.style)) evidence.flag('out of sight', 1.5, 'hidden');
  if (attributes.tabindex?.startsWith('-')) evidence.flag('not focusable', 1.5);
  if (!caption) evidence.flag('no caption');
  evidence.flag(`caption length ${family} ${magnitude(caption ? evidence.wordCount(caption) : 0)}`);

  const placeholder = attributeText(field, 'placeholder');
  const value = type === 'checkbox' ? '' : (attributes.value ?? '');
  if (placeholder) evidence.flag(`shape ${shapeOf(placeholder)}`);
  if (value) evidence.flag(`shape ${shapeOf(value)}`);
  addValueForms(evidence, 'shows', placeholder, 2, placeholder);
  addValueForms(evidence, 'shows', value, 2, value);
  addValueForms(evidence, 'shows', field.label, 2, field.label);
  addValueForms(evidence, 'followed by', field.after, 1, '');
}

function addConstraints(evidence: Evidence, { attributes, computed }: Field): void {
  for (let at = 0; at < TELLING_BY_PRESENCE.length; at++) {
    const name = TELLING_BY_PRESENCE[at];
    if (name in attributes || name in computed) evidence.flag(name);
  }
  for (let at = 0; at < TELLING_BY_VALUE.length; at++) {
    const name = TELLING_BY_VALUE[at];
    if (name in attributes) evidence.flag(`${name} ${attributes[name].toLowerCase()}`);
  }
  TELLING_BY_SIZE.forEach((name) => {
    const size = Number(attributes[name] ?? 0);
    if (!(size > 0)) return;
    evidence.flag(`${name} about ${magnitude(size)}`, 1, size < LARGE_SIZE ? `${name}=${size}` : '');
    if (size < LARGE_SIZE) evidence.flag(`${name} ${size}`);
  });
}

/** What the options of a select or a radio group are: flags for all, and then flags and the text for each of a sample. */
export function addChoices<Choice>(
  evidence: Evidence,
  choices: readonly Choice[],
  textOf: (choice: Choice) => string,
): void {
  evidence.startList();
  if (choices.length === 0) return evidence.number(0);
  const sample = evenSample(choices).map(textOf);
  evidence.flag(`about ${magnitude(choices.length)}`);
  if (CALENDAR_COUNTS.includes(choices.length)) evidence.flag(`exactly ${choices.length}`);
  const numbers = sample.filter((text) => LEADING_NUMBER.test(text)).map((text) => parseInt(text));
  if (numbers.length > sample.length / 2) evidence.flag(`range ${rangeOf(numbers)}`, 2, 'options');

  const share = 1 / sample.length;
  evidence.number(sample.length);
  sample.forEach((text) => {
    evidence.startList();
    addValueForms(evidence, 'shows', text, 2 * share, 'options');
    if (TWO_LETTER_CODE.test(text)) evidence.flag('codes', share);
    evidence.text(text);
  });
}

/** Of 101 choices, those at 0, 1, 2, 16, 30, … 87 and 100. */
function evenSample<Choice>(choices: readonly Choice[]): Choice[] {
  const sample = choices.slice(0, LEADING_CHOICES);
  const step = Math.max(1, (choices.length - LEADING_CHOICES) / (SAMPLED_CHOICES - LEADING_CHOICES - 1));
  for (let steps = 0; sample.length < Math.min(choices.length, SAMPLED_CHOICES); steps++)
    sample.push(choices[Math.min(choices.length - 1, Math.round(LEADING_CHOICES + steps * step))]);
  return sample;
}

/** The first lines of the help text, and flags for the examples that it and the placeholder give. */
export function addHelp(evidence: Evidence, { help, label, attributes }: Field): void {
  const lines = help ? help.split('\n', MAX_HELP_LINES).filter((line) => line !== label) : [];
  evidence.texts(lines);
  evidence.startList();
  lines.forEach((line) => addValueForms(evidence, 'shows', line, 1.5, ''));
  if (attributes.placeholder && NUMERIC_EXAMPLE.test(attributes.placeholder))
    evidence.flag('numeric example', 2);
}

function addValueForms(evidence: Evidence, verb: string, text: string, value: number, origin: string): void {
  if (text) valueFormsIn(text).forEach((form) => evidence.flag(`${verb} ${form}`, value, origin));
}
