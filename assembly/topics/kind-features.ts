import { MAX_TELLING_QUESTIONS } from '../../src/engine/model-constants';
import { Features } from '../features';
import { hashPair } from '../hashes';
import { Form } from './form';
import { Likely, topicsAmong } from './likely';
import { conceptsIn, Reading } from './reading';
import { addConcepts, addFlags, addGrams, addWords } from './shared-features';

/** An email field says more of a form that has one, two or three questions than of a longer one. */
const LONG_FORM = 4;

/** The evidence for a form's kind, given the likely topics of each question. */
export function addKindFeatures(features: Features, form: Form, topics: Likely[][]): void {
  const questions = form.questions;
  features.openFlags('topics', 0.7);
  const present = topicsAmong(topics, 0, MAX_TELLING_QUESTIONS);
  for (let at = 0; at < present.length; at++) {
    features.add(present[at].hash, present[at].chance);
    features.add(hashPair(present[at].hash, min(questions.length, LONG_FORM)), present[at].chance / 2);
  }
  features.openFlags('shape', 0.4);
  addFlags(features, form.shapeFlags);

  let texts = new Array<Reading>();
  for (let index = 0; index < min(questions.length, MAX_TELLING_QUESTIONS); index++) {
    const question = questions[index];
    texts = texts.concat(question.names.concat(question.captions).concat([question.before, question.after]));
  }
  features.openFlags('button concepts', 0.6);
  addConcepts(features, conceptsIn(form.buttons));
  features.openFlags('form concepts', 0.6);
  addConcepts(features, form.concepts);
  features.openFlags('text concepts', 0.35);
  addConcepts(features, conceptsIn(texts));
  features.openWords('form words', 1);
  addWords(features, form.texts);
  features.openWords('text words', 0.8);
  addWords(features, texts);
  features.openWords('form grams', 1);
  addGrams(features, form.texts);
}
