// The evidence for a question's topic, before any topic is known. The numbers are weights: that of a channel where it
// is opened, and that of a feature where it is added. Models store the features' hashes, so no name or role may change.
import { Features } from '../features';
import { hashOf, hashPair } from '../hashes';
import { Form, Question } from './form';
import { addHeadFeatures, headFeaturesOf } from './head-features';
import { conceptsIn, hasConcept, Mention, Reading } from './reading';
import {
  addConcepts,
  addEachInRole,
  addFlags,
  addGrams,
  addInRole,
  addWords,
  shareOfEach,
} from './shared-features';

/** What a feature says of its word or concept. */
enum Role {
  Whole = 1,
  Last,
  First,
  Both,
  Before,
  After,
  Section,
  Markup,
  Shared,
  Next,
  /** The next three numbers are for a `maxlength` of up to 2, 4 and 6. */
  Short,
}

const SHORT_LENGTH = 6;
const MAX_PAIRED_CONCEPTS = 6;
const MAX_SPELLED_WORDS = 12;
const MAX_CHOICE_WORDS = 4;
/** A phone number, date or address is split over so many boxes at most. */
const MAX_PARTS = 4;
const CONTROL_CHANNEL = 'control';
const ORDINALS = '01234';
const DIGITS: StaticArray<string> = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '10'];

/** What a question carries itself, whatever form it is in. */
export function addOwnFeatures(features: Features, question: Question): void {
  features.openFlags(CONTROL_CHANNEL, 0.4);
  addFlags(features, question.controlFlags);
  addChoices(features, question);
  addOwnWords(features, question.names, question.captions);
  addOwnConcepts(features, question);
  addHeadFeatures(features, question);
  addSurroundings(features, question);

  features.openFlags('help', 0.4);
  const inHelp = conceptsIn(question.help);
  addConcepts(features, inHelp, shareOfEach(inHelp));
  addFlags(features, question.helpFlags);
  addIfLast(features, question.prefill.mentions, Role.Last);
}

/** What the rest of its form adds. */
export function addFormFeatures(features: Features, form: Form, index: i32): void {
  features.openFlags('neighbours', 0.45);
  addNeighbour(features, form.questions, index, index - 1, Role.Before);
  addNeighbour(features, form.questions, index, index + 1, Role.Next);
  addPart(features, form.questions, index);

  features.openWords('form words', 0.8);
  addWords(features, form.texts);
  features.openFlags('form flags', 0.35);
  addFlags(features, form.questions[index].formFlags);
  for (let at = 0; at < form.concepts.length; at++)
    features.add(form.concepts[at].concept, form.concepts[at].strength);
}

/** The features that name a topic outright: a head that is one of its phrases, or an example of its values. */
export function tellingFeaturesOf(topic: string): f64[] {
  const features = headFeaturesOf(hashOf(topic));
  features.push(hashPair(hashOf(CONTROL_CHANNEL), hashSpaced(['shows', topic])));
  return features;
}

function addChoices(features: Features, question: Question): void {
  const choices = question.choices;
  const share = 1 / f64(choices.length);
  features.openFlags('choice kinds', 0.7);
  addFlags(features, question.choiceFlags);
  for (let index = 0; index < choices.length; index++) {
    addFlags(features, choices[index].flags);
    const mentions = choices[index].text.mentions;
    for (let at = 0; at < mentions.length; at++) {
      const mention = mentions[at];
      features.add(mention.concept, (mention.isWhole ? 2.5 : 1) * mention.strength * share, mention.phrase);
    }
  }
  features.openWords('choice words', 0.7);
  for (let index = 0; index < choices.length; index++)
    addWords(features, [choices[index].text], MAX_CHOICE_WORDS);
}

function addOwnWords(features: Features, names: Reading[], captions: Reading[]): void {
  const own = names.concat(captions);
  features.openWords('name words', 0.6);
  addWords(features, names);
  features.openWords('caption words', 0.6);
  addWords(features, captions);
  features.openWords('own words', 0.9);
  addWords(features, own);
  for (let index = 0; index < own.length; index++) {
    const hashes = own[index].hashes;
    for (let at = 1; at < hashes.length; at++)
      features.add(hashPair(hashes[at - 1], hashes[at]), 1, own[index].words[at]);
  }

  features.openWords('name ends', 0.55);
  for (let index = 0; index < names.length; index++) {
    const last = names[index].words.length - 1;
    if (last < 0) continue;
    features.add(names[index].hashes[last], 1, names[index].words[last]);
    features.add(hashWhole(Role.Whole, names[index]), 1, names[index].words[last]);
  }
  for (let index = 0; index < captions.length; index++) {
    const words = captions[index].words;
    features.add(hashWhole(Role.First, captions[index]), 1, words.length > 0 ? words[0] : '');
  }

  features.openWords('grams', 1.1);
  addGrams(features, own, MAX_SPELLED_WORDS);
}

function hashWhole(hash: i32, text: Reading): i32 {
  for (let at = 0; at < text.hashes.length; at++) hash = hashPair(hash, text.hashes[at]);
  return hash;
}

function addOwnConcepts(features: Features, question: Question): void {
  const inNames = conceptsIn(question.names);
  features.openFlags('name concepts', 0.5);
  addConcepts(features, inNames);
  if (question.names.length > 0) addIfLast(features, question.names[0].mentions, Role.Whole);

  const inCaptions = conceptsIn(question.captions);
  features.openFlags('caption concepts', 0.5);
  addConcepts(features, inCaptions, shareOfEach(inCaptions));
  if (question.captions.length > 0) addIfFirst(features, question.captions[0].mentions);

  features.openFlags('concepts', 0.5);
  const family = hashOf(question.family);
  const ordinal = ordinalOf(question.captions) || ordinalOf(question.names);
  const concepts = question.concepts;
  for (let index = 0; index < concepts.length; index++) {
    const mention = concepts[index];
    addInRole(features, family, mention);
    if (ordinal) addInRole(features, ordinal, mention, 2);
    if (question.maxLength <= SHORT_LENGTH)
      addInRole(features, Role.Short + i32(ceil(max(question.maxLength, i32.MIN_VALUE) / 2)), mention, 1.5);
    if (hasConcept(inNames, mention.concept) && hasConcept(inCaptions, mention.concept))
      addInRole(features, Role.Both, mention);
    // Pairs let `confirm` with `email`, or `birth` with `day`, mean more than their sum.
    for (let at = 0; at < index && index < MAX_PAIRED_CONCEPTS; at++) {
      const other = concepts[at];
      if (other.phrase !== mention.phrase)
        features.add(
          mention.concept ^ other.concept,
          0.7 * mention.strength * other.strength,
          mention.phrase,
        );
    }
  }
  if (concepts.length === 0) features.add(family, 1);
}

function addIfLast(features: Features, mentions: Mention[], roleIfWhole: Role): void {
  for (let at = 0; at < mentions.length; at++)
    if (mentions[at].isLast)
      addInRole(features, mentions[at].isWhole ? roleIfWhole : Role.Last, mentions[at]);
}

function addIfFirst(features: Features, mentions: Mention[]): void {
  for (let at = 0; at < mentions.length; at++) {
    if (mentions[at].isWhole) addInRole(features, Role.Whole, mentions[at], 1.5);
    else if (mentions[at].phrase === mentions[0].phrase) addInRole(features, Role.First, mentions[at]);
  }
}

/** The hash of the 2 that ends the first text, as in "Address 2" or `phone[2]`, or else 0. */
function ordinalOf(texts: Reading[]): i32 {
  if (texts.length === 0 || texts[0].words.length === 0) return 0;
  const last = texts[0].words[texts[0].words.length - 1];
  return last.length === 1 && ORDINALS.includes(last) ? hashOf(last) : 0;
}

function addSurroundings(features: Features, question: Question): void {
  features.openWords('markup words', 0.7);
  addWords(features, question.markup);
  addWords(features, [question.sharedName]);
  features.openWords('nearby words', 0.5);
  addWords(features, [question.before, question.after, question.section]);

  features.openFlags('nearby concepts', 0.4);
  addNearby(features, Role.Before, [question.before], question.captions.length > 0 ? 0.7 : 1.5);
  addNearby(features, Role.After, [question.after], 0.7);
  addNearby(features, Role.Section, [question.section], 0.7);
  addNearby(features, Role.Markup, question.markup, 1.3);
  addNearby(features, Role.Shared, [question.sharedName], 1.3);
}

function addNearby(features: Features, role: Role, readings: Reading[], weight: f64): void {
  const mentions = conceptsIn(readings);
  addEachInRole(features, role, mentions, weight * shareOfEach(mentions));
}

function addNeighbour(features: Features, questions: Question[], index: i32, other: i32, side: Role): void {
  const question = questions[index];
  const isThere = other >= 0 && other < questions.length;
  features.add(hashSpaced([DIGITS[side], isThere ? questions[other].type : 'none', question.family]), 1.5);
  if (!isThere) return;
  const concepts = questions[other].concepts;
  for (let at = 0; at < concepts.length; at++) {
    const concept = concepts[at].concept;
    features.add(hashPair(side, concept), concepts[at].strength);
    if (hasConcept(question.concepts, concept))
      features.add(hashPair(hashPair(side, Role.Both), concept), 2 * concepts[at].strength);
  }
}

/** A value that is split over several boxes has one caption, on the first. */
function addPart(features: Features, questions: Question[], index: i32): void {
  let first = index;
  let last = index;
  while (first > 0 && !questions[first].hasLabel && index - first < MAX_PARTS) first--;
  while (last + 1 < questions.length && !questions[last + 1].hasLabel && last - first < MAX_PARTS) last++;
  if (last === first || last - first >= MAX_PARTS || !questions[first].hasLabel) return;
  const part = hashSpaced(['part', DIGITS[index - first], 'of', DIGITS[last - first + 1]]);
  features.add(part, 1.5);
  const concepts = questions[first].concepts;
  for (let at = 0; at < concepts.length; at++) {
    addInRole(features, part, concepts[at], 1.5);
    if (index > first) addInRole(features, Role.First, concepts[at], 1.5);
  }
}

function hashSpaced(words: StaticArray<string>): i32 {
  let hash = hashOf(words[0]);
  for (let at = 1; at < words.length; at++) hash = hashOf(words[at], hashOf(' ', hash));
  return hash;
}
