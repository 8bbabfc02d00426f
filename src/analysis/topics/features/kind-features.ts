import { channel, FeatureList } from '../../../engine/index.js';
import type { Form } from '../../../page/form.js';
import { hashPair } from '../../../text/hash.js';
import type { RankedTopic } from '../answer.js';
import { hashed, likeliestOfEach } from './context-features.js';
import { addGrams, addWords, formReadings } from './field-features.js';
import type { Question } from './questions.js';
import { strongest, type Reader, type Reading } from './reader.js';
import { magnitude } from './shapes.js';

const TOPICS = channel('topics', 'flags', 0.7);
const SHAPE = channel('shape', 'flags', 0.4);
const BUTTON_CONCEPTS = channel('button concepts', 'flags', 0.6);
const FORM_CONCEPTS = channel('form concepts', 'flags', 0.6);
const TEXT_CONCEPTS = channel('text concepts', 'flags', 0.35);
const FORM_WORDS = channel('form words', 'words', 1);
const FORM_GRAMS = channel('form grams', 'letters', 1);
const TEXT_WORDS = channel('text words', 'words', 0.8);

/** A form's kind shows in its first questions. */
const MAX_QUESTIONS = 30;

/** The evidence for a form's kind, given the likely topics of each question. */
export function kindFeatures(
  form: Form,
  questions: Question[],
  topics: RankedTopic[][],
  reader: Reader,
  features = new FeatureList(),
): FeatureList {
  features.startExample().open(TOPICS);
  for (const [hash, confidence] of likeliestOfEach(topics.slice(0, MAX_QUESTIONS).map(hashed))) {
    features.add(hash, confidence);
    features.add(hashPair(hash, Math.min(questions.length, 4)), confidence / 2);
  }
  features.open(SHAPE).flag(`size ${magnitude(questions.length)}`);
  features.flag(`method ${form.attributes.method?.toLowerCase() ?? ''}`);
  const first = questions.slice(0, MAX_QUESTIONS);
  for (const type of new Set(first.map(({ field }) => field.type))) features.flag(`has ${type}`);

  const ofForm = formReadings(form, reader);
  const buttons = reader.readAll(form.buttons.slice(0, 3));
  const texts: Reading[] = [];
  for (const { field, names, captions } of first) {
    texts.push(...names, ...captions, reader.read(field.before), reader.read(field.after));
  }
  addConcepts(features.open(BUTTON_CONCEPTS), buttons);
  addConcepts(features.open(FORM_CONCEPTS), ofForm);
  addConcepts(features.open(TEXT_CONCEPTS), texts);
  addWords(features, FORM_WORDS, ofForm);
  addWords(features, TEXT_WORDS, texts);
  addGrams(features.open(FORM_GRAMS), ofForm);
  return features;
}

function addConcepts(features: FeatureList, readings: Reading[]): void {
  for (const { hash, strength } of strongest(readings)) features.add(hash, strength);
}
