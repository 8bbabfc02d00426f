import { channel, type FeatureList } from '../../../engine/index.js';
import { attributeText, type Field } from '../../../page/form.js';
import { hashPair, hashText } from '../../../text/hash.js';
import { autocompleteToken } from '../autocomplete.js';
import type { Question } from './questions.js';
import type { Reader } from './reader.js';
import { magnitude, rangeOf, shapeOf, valueFormsIn } from './shapes.js';

const CONTROL = channel('control', 'flags', 0.4);
const CHOICE_KINDS = channel('choice kinds', 'flags', 0.7);
const CHOICE_WORDS = channel('choice words', 'words', 0.7);

const TELLING_BY_PRESENCE = [
  'required',
  'readonly',
  'multiple',
  'checked',
  'accept',
  'list',
  'name',
  'onchange',
];
const TELLING_BY_VALUE = ['inputmode', 'role', 'aria-hidden', 'min', 'max', 'step', 'minlength', 'pattern'];
const OUT_OF_SIGHT =
  /(?:left|top)\s*:\s*-\d{3}|opacity\s*:\s*0(?![.\d])|(?:^|[;\s])(?:height|width)\s*:\s*[01](?:px)?\s*(?:;|$)/i;
const SAMPLED_CHOICES = 10;

/** Types that take the same kind of input. */
export function typeFamily({ type }: Field): string {
  if (type === 'select' || type === 'radio') return 'choice';
  return type === 'checkbox' || type === 'textarea' || type === 'password' ? type : 'line';
}

/** The control's type, its constraints, and the look of any example value. */
export function addControlFeatures(features: FeatureList, { field, captions }: Question): void {
  const { attributes, type } = field;
  features.open(CONTROL);
  features.flag(`type ${type}`, 2.5, type === 'text' || type === field.tag ? '' : `type=${type}`);
  features.flag(`family ${typeFamily(field)}`, 1.5);

  const token = autocompleteToken(field);
  if (token) features.flag(`autocomplete ${token}`, 4, `autocomplete=${token}`);
  else if (attributes.autocomplete) features.flag('autocomplete off');

  for (const name of TELLING_BY_PRESENCE)
    if (name in attributes || name in field.computed) features.flag(name);
  for (const name of TELLING_BY_VALUE)
    if (name in attributes) features.flag(`${name} ${attributes[name].toLowerCase()}`);
  for (const name of ['maxlength', 'size', 'rows']) {
    const length = Number(attributes[name]);
    if (length > 0)
      features.flag(`${name} about ${magnitude(length)}`, 1, length < 20 ? `${name}=${length}` : '');
    if (length > 0 && length < 20) features.flag(`${name} ${length}`);
  }

  if (field.hidden) features.flag(`hidden ${typeFamily(field)}`, 1.5, 'hidden');
  if (attributes.style && OUT_OF_SIGHT.test(attributes.style)) features.flag('out of sight', 1.5, 'hidden');
  if (attributes.tabindex?.startsWith('-')) features.flag('not focusable', 1.5);
  if (captions.length === 0) features.flag('no caption');
  features.flag(`caption length ${typeFamily(field)} ${magnitude(captions[0]?.words.length ?? 0)}`);

  const examples = [attributeText(field, 'placeholder'), type === 'checkbox' ? '' : (attributes.value ?? '')];
  for (const example of examples) if (example) features.flag(`shape ${shapeOf(example)}`);
  for (const text of [...examples, field.label]) {
    for (const form of valueFormsIn(text)) features.flag(`shows ${form}`, 2, text);
  }
  for (const form of valueFormsIn(field.after)) features.flag(`followed by ${form}`);
}

/** The feature of a field that shows such a value as an example. */
export function shownValueFeature(form: string): number {
  return hashPair(CONTROL.hash, hashText(`shows ${form}`));
}

/** What the options of a select or a radio group are. Long lists are sampled evenly. */
export function addChoiceFeatures(features: FeatureList, { choices }: Question, reader: Reader): void {
  if (choices.length === 0) return;
  const step = Math.max(1, (choices.length - 2) / (SAMPLED_CHOICES - 3));
  const count = Math.min(choices.length, SAMPLED_CHOICES);
  const sample = Array.from({ length: count }, (_, at) => {
    return choices[at < 2 ? at : Math.min(choices.length - 1, Math.round(2 + (at - 2) * step))];
  });
  const share = 1 / count;

  features.open(CHOICE_KINDS).flag(`about ${magnitude(choices.length)}`);
  if ([12, 13, 31, 32].includes(choices.length)) features.flag(`exactly ${choices.length}`);
  const numbers = sample.filter((text) => /^\d{1,6}(?!\d)/.test(text)).map((text) => parseInt(text));
  if (numbers.length > count / 2) features.flag(`range ${rangeOf(numbers)}`, 2, 'options');
  for (const text of sample) {
    for (const form of valueFormsIn(text)) features.flag(`shows ${form}`, 2 * share, 'options');
    if (/^[A-Z]{2}$/.test(text)) features.flag('codes', share);
    for (const { hash, strength, whole, phrase } of reader.read(text).mentions) {
      features.add(hash, (whole ? 2.5 : 1) * strength * share, phrase);
    }
  }

  features.open(CHOICE_WORDS);
  for (const text of sample) {
    const { words, hashes } = reader.read(text);
    for (let at = 0; at < Math.min(words.length, 4); at++) features.add(hashes[at], 1, words[at]);
  }
}
