import { channel, FeatureList, type Channel } from '../../../engine/index.js';
import { attributeText, type Field, type Form } from '../../../page/form.js';
import { hashPair, hashText } from '../../../text/hash.js';
import { addChoiceFeatures, addControlFeatures, typeFamily } from './control-features.js';
import { addHeadFeatures } from './head-features.js';
import type { FeaturesOf, Question } from './questions.js';
import { hasConcept, isDigits, strongest, type Reader, type Reading } from './reader.js';
import { magnitude, valueFormsIn } from './shapes.js';

const OWN_WORDS = channel('own words', 'words', 0.9);
const NAME_WORDS = channel('name words', 'words', 0.6);
const NAME_ENDS = channel('name ends', 'words', 0.55);
const CAPTION_WORDS = channel('caption words', 'words', 0.6);
const GRAMS = channel('grams', 'letters', 1.1);
const NAME_CONCEPTS = channel('name concepts', 'flags', 0.5);
const CAPTION_CONCEPTS = channel('caption concepts', 'flags', 0.5);
const CONCEPTS = channel('concepts', 'flags', 0.5);
const MARKUP_WORDS = channel('markup words', 'words', 0.7);
const NEARBY_WORDS = channel('nearby words', 'words', 0.5);
const NEARBY_CONCEPTS = channel('nearby concepts', 'flags', 0.4);
const HELP = channel('help', 'flags', 0.4);
const NEIGHBOURS = channel('neighbours', 'flags', 0.45);
const FORM_WORDS = channel('form words', 'words', 0.8);
const FORM_FLAGS = channel('form flags', 'flags', 0.35);

const READ_ELSEWHERE = new Set(
  'name id type value placeholder title aria-label style pattern size maxlength tabindex required'.split(' '),
);
const MAX_OTHER_ATTRIBUTES = 8;
const MAX_PAIRED_CONCEPTS = 6;
const MAX_SPELLED_WORDS = 12;
const MAX_SPELLED_LETTERS = 24;
const MAX_PARTS = 4;
const MAX_HELP_LINES = 2;
const SHORT_LENGTH = 6;
/** As in `60`, or `e.g. 1024`. */
const NUMERIC_EXAMPLE = /^(?:\D{0,14}[\s:])?-?\d+(?:\.\d+)?(?:\s|$)/;
/** What a feature says of its word or concept. `SHORT` takes the next three numbers too. */
const [WHOLE, LAST, FIRST, BOTH, BEFORE, AFTER, SECTION, MARKUP, SHARED, NEXT, SHORT] = [
  1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
];

/** What a form says of itself: its attributes, buttons and heading. */
export function formReadings(form: Form, reader: Reader): Reading[] {
  const { action = '', id, name, class: classes, role } = form.attributes;
  const path = action.replace(/^(?:\w+:)?\/\/[^/]*/, '');
  const texts = [id, name, classes, role, path, ...form.buttons.slice(0, 3), form.fields[0]?.section ?? ''];
  return reader.readAll(texts);
}

/** The evidence for the topic of each of a form's questions, before any topic is known. */
export function fieldFeatures(form: Form, questions: Question[], reader: Reader): FeaturesOf {
  const ofForm = formReadings(form, reader);
  const formConcepts = strongest(ofForm);
  const passwords = questions.filter(({ field }) => field.type === 'password').slice(0, 4);
  const method = `method ${form.attributes.method?.toLowerCase() ?? ''}`;
  const isAnnounced = questions.some(({ field }) => !field.ariaHidden);

  return (index, features = new FeatureList()) => {
    const question = questions[index];
    ownFeatures(question, reader, features);
    const family = typeFamily(question.field);
    addNeighbours(features, questions, index);
    addWords(features, FORM_WORDS, ofForm);
    features.open(FORM_FLAGS).flag(`size ${magnitude(questions.length)} ${family}`, 1.5);
    features.flag(`passwords ${passwords.length} ${family}`, 1.5);
    if (family === 'password')
      features.flag(`password ${passwords.indexOf(question)} of ${passwords.length}`, 4);
    features.flag(method);
    if (isAnnounced && question.field.ariaHidden) features.flag(`unannounced ${family}`, 10, 'aria-hidden');
    for (const { hash, strength } of formConcepts) features.add(hash, strength);
    return features;
  };
}

function addNeighbours(features: FeatureList, questions: Question[], index: number): void {
  const { field, concepts } = questions[index];
  features.open(NEIGHBOURS);
  for (const side of [BEFORE, NEXT]) {
    const neighbour: Question | undefined = questions[side === BEFORE ? index - 1 : index + 1];
    features.flag(`${side} ${neighbour?.field.type ?? 'none'} ${typeFamily(field)}`, 1.5);
    for (const { hash, strength } of neighbour?.concepts ?? []) {
      features.add(hashPair(side, hash), strength);
      if (hasConcept(concepts, hash)) features.add(hashPair(hashPair(side, BOTH), hash), 2 * strength);
    }
  }

  // A phone number, date or address split over several boxes has one caption, on the first.
  const continues = (at: number): boolean => at > 0 && at < questions.length && !questions[at].field.label;
  let first = index;
  let last = index;
  while (continues(first) && index - first < MAX_PARTS) first--;
  while (continues(last + 1) && last - first < MAX_PARTS) last++;
  if (last === first || last - first >= MAX_PARTS || !questions[first].field.label) return;
  const part = hashText(`part ${index - first} of ${last - first + 1}`);
  features.add(part, 1.5);
  for (const { hash, strength, phrase } of questions[first].concepts) {
    features.add(hashPair(part, hash), 1.5 * strength, phrase);
    if (index > first) features.add(hashPair(FIRST, hash), 1.5 * strength, phrase);
  }
}

/** The evidence that a question carries itself, whatever form it is in. */
export function ownFeatures(question: Question, reader: Reader, features = new FeatureList()): FeatureList {
  addControlFeatures(features.startExample(), question);
  addChoiceFeatures(features, question, reader);
  addOwnWords(features, question);
  addOwnConcepts(features, question);
  addHeadFeatures(features, question, reader);
  addSurroundings(features, question, reader);
  addHelp(features, question.field, reader);
  return features;
}

export function addWords(features: FeatureList, to: Channel, readings: Reading[]): void {
  features.open(to);
  for (let reading = 0; reading < readings.length; reading++) {
    const { words, hashes } = readings[reading];
    for (let at = 0; at < hashes.length; at++) features.add(hashes[at], 1, words[at]);
  }
}

function addOwnWords(features: FeatureList, { names, captions }: Question): void {
  const own = names.concat(captions);
  addWords(features, NAME_WORDS, names);
  addWords(features, CAPTION_WORDS, captions);
  addWords(features, OWN_WORDS, own);
  for (const { words, hashes } of own) {
    for (let at = 1; at < hashes.length; at++)
      features.add(hashPair(hashes[at - 1], hashes[at]), 1, words[at]);
  }

  features.open(NAME_ENDS);
  for (const { words, hashes } of names) {
    if (words.length === 0) continue;
    features.add(hashes[hashes.length - 1], 1, words[words.length - 1]);
    features.add(hashes.reduce(hashPair, WHOLE), 1, words[words.length - 1]);
  }
  for (const { words, hashes } of captions) features.add(hashes.reduce(hashPair, FIRST), 1, words[0]);

  addGrams(features.open(GRAMS), own, MAX_SPELLED_WORDS);
}

/** The letter sequences of each distinct word among the first `limit` of a reading. They tie its spellings and compounds together. */
export function addGrams(features: FeatureList, readings: Reading[], limit = Infinity): void {
  const spelled: string[] = [];
  for (const { words } of readings) {
    for (let at = 0; at < words.length && at < limit; at++) {
      if (isDigits(words[at]) || spelled.includes(words[at])) continue;
      spelled.push(words[at]);
      features.addLetters(words[at], MAX_SPELLED_LETTERS);
    }
  }
}

function addOwnConcepts(features: FeatureList, { field, names, captions, concepts }: Question): void {
  const inNames = strongest(names);
  const inCaptions = strongest(captions);
  features.open(NAME_CONCEPTS);
  for (const { hash, strength, phrase } of inNames) features.add(hash, strength, phrase);
  for (const { hash, strength, phrase, whole, last } of names[0]?.mentions ?? []) {
    if (last) features.add(hashPair(whole ? WHOLE : LAST, hash), strength, phrase);
  }

  features.open(CAPTION_CONCEPTS);
  for (const { hash, strength, phrase } of inCaptions)
    features.add(hash, strength / Math.sqrt(Math.max(1, inCaptions.length / 2)), phrase);
  for (const { hash, strength, phrase, whole } of captions[0]?.mentions ?? []) {
    if (whole) features.add(hashPair(WHOLE, hash), 1.5 * strength, phrase);
    else if (phrase === captions[0].mentions[0].phrase) features.add(hashPair(FIRST, hash), strength, phrase);
  }

  features.open(CONCEPTS);
  const family = hashText(typeFamily(field));
  // The 2 of "Address 2" or of `phone[2]`.
  const ordinal = [captions[0], names[0]]
    .map((text) => text?.words.at(-1))
    .find((word) => word?.length === 1 && word <= '4');
  const length = Number(field.attributes.maxlength) || Infinity;
  concepts.forEach(({ hash, strength, phrase }, index) => {
    features.add(hashPair(family, hash), strength, phrase);
    if (ordinal) features.add(hashPair(hashText(ordinal), hash), 2 * strength, phrase);
    if (length <= SHORT_LENGTH)
      features.add(hashPair(SHORT + Math.ceil(length / 2), hash), 1.5 * strength, phrase);
    if (hasConcept(inNames, hash) && hasConcept(inCaptions, hash))
      features.add(hashPair(BOTH, hash), strength, phrase);
    // Pairs let `confirm` with `email`, or `birth` with `day`, mean more than their sum.
    for (const other of index < MAX_PAIRED_CONCEPTS ? concepts.slice(0, index) : []) {
      if (other.phrase !== phrase) features.add(hash ^ other.hash, 0.7 * strength * other.strength, phrase);
    }
  });
  if (concepts.length === 0) features.add(family);
}

function addSurroundings(
  features: FeatureList,
  { field, sharedName, captions }: Question,
  reader: Reader,
): void {
  const markup = reader.readAll(markupTexts(field));
  addWords(features, MARKUP_WORDS, markup.concat(sharedName));
  const before = reader.read(field.before);
  const after = reader.read(field.after);
  const section = reader.read(field.section);
  addWords(features, NEARBY_WORDS, [before, after, section]);

  features.open(NEARBY_CONCEPTS);
  const addConcepts = (source: number, readings: Reading[], weight: number): void => {
    const mentions = strongest(readings);
    const share = weight / Math.sqrt(Math.max(1, mentions.length / 2));
    for (const { hash, strength, phrase } of mentions)
      features.add(hashPair(source, hash), share * strength, phrase);
  };
  addConcepts(BEFORE, [before], captions.length > 0 ? 0.7 : 1.5);
  addConcepts(AFTER, [after], 0.7);
  addConcepts(SECTION, [section], 0.7);
  addConcepts(MARKUP, markup, 1.3);
  addConcepts(SHARED, [sharedName], 1.3);
}

/** What the help text and the example say, and the last word of the expression that prefills the field. */
function addHelp(features: FeatureList, { help, label, attributes, computed }: Field, reader: Reader): void {
  features.open(HELP);
  const lines = help.split('\n', MAX_HELP_LINES).filter((line) => line !== label);
  const mentions = strongest(reader.readAll(lines));
  for (const { hash, strength, phrase } of mentions)
    features.add(hash, strength / Math.sqrt(Math.max(1, mentions.length / 2)), phrase);
  for (const form of lines.flatMap(valueFormsIn)) features.flag(`shows ${form}`, 1.5);
  if (NUMERIC_EXAMPLE.test(attributes.placeholder ?? '')) features.flag('numeric example', 2);
  for (const { hash, strength, phrase, last } of reader.read(computed.value ?? '').mentions)
    if (last) features.add(hashPair(LAST, hash), strength, phrase);
}

/** Words meant for programs: classes, other attributes, the component's name and a nearby image's. */
function markupTexts(field: Field): string[] {
  const texts: string[] = [];
  for (const name of Object.keys(field.attributes).concat(Object.keys(field.computed))) {
    if (READ_ELSEWHERE.has(name) || texts.length === MAX_OTHER_ATTRIBUTES) continue;
    texts.push(`${name.startsWith('data-') ? name.slice(5) : ''} ${attributeText(field, name).slice(0, 80)}`);
  }
  return texts.concat(field.wrappers, field.origin, field.image);
}
