// Runs the three layers on a form, or lists the features that they would see. `src/engine/form-reader.ts` calls these.
import { IMPOSSIBLE_PENALTY } from '../../src/engine/model-constants';
import { addRow, Features, Vocabulary } from '../features';
import { heapEnd, startHeapAt } from '../heap';
import { Span, Sparse } from '../layout';
import { scoreLinear } from '../linear';
import { Message, Reply } from '../message';
import { addContextFeatures, contextSay } from './context-features';
import { addFormFeatures, addOwnFeatures, tellingFeaturesOf } from './field-features';
import { Form, readForm } from './form';
import { addKindFeatures } from './kind-features';
import { candidates, Classes, likeliest, Likely } from './likely';
import { Lexicon } from './reading';

/** `scoreLinear` writes so far past a row's end. */
const SPARE_LOGITS = 16;
/** A question's answer has its topic and up to three runners-up. */
const MAX_ANSWERS = 4;
const MIN_RUNNER_UP_CHANCE = 0.001;

@unmanaged
class Layer {
  vocabulary: Vocabulary;
  classes: Classes;
  weights: Span<i8>;
  scales: Span<f32>;
  bias: Span<f32>;
}

/**
 * Scores each question alone, then the form's kind, then each question among the others. After the form, the message
 * has the topics that each question's control rules out. The reply has all the kinds, and then each question's
 * answers. Each of these is a count, and so many pairs of a class and its chance, the likeliest first.
 */
export function classifyForm(
  message: Message,
  lexicon: Lexicon,
  alone: Layer,
  kind: Layer,
  context: Layer,
): Reply {
  const form = readForm(message, lexicon);
  const count = form.questions.length;
  const topicCount = alone.classes.count;
  const logits = roomForLogits(count * topicCount);
  const topics = new Array<Likely[]>(count);
  for (let index = 0; index < count; index++) {
    const own = logits.from(index * topicCount);
    // Features take far more room than their scores, and a form may have thousands of questions.
    const mark = heapEnd();
    score(alone, fieldFeatures(form, index, false), own);
    startHeapAt(mark);
    for (let left = message.integer(); left > 0; left--) {
      const impossible = message.integer();
      own[impossible] -= f32(IMPOSSIBLE_PENALTY);
    }
    topics[index] = candidates(own, alone.classes);
  }

  const reply = new Array<f64>();
  const kindLogits = roomForLogits(kind.classes.count);
  score(kind, kindFeatures(form, topics), kindLogits);
  addRanking(reply, likeliest(kindLogits, kind.classes, kind.classes.count, 0));
  const kinds = candidates(kindLogits, kind.classes);

  const say = contextSay(topics, alone.classes, kinds, kind.classes);
  const corrected = roomForLogits(topicCount);
  for (let index = 0; index < count; index++) {
    const mark = heapEnd();
    score(context, contextFeatures(form, index, topics, kinds), corrected);
    startHeapAt(mark);
    for (let topic = 0; topic < topicCount; topic++)
      corrected[topic] = f32(say * corrected[topic] + logits[index * topicCount + topic]);
    addRanking(reply, likeliest(corrected, alone.classes, MAX_ANSWERS, MIN_RUNNER_UP_CHANCE));
  }
  return StaticArray.fromArray(reply);
}

// The three below reply with the address and the length of each example's features.

export function listFieldFeatures(
  message: Message,
  lexicon: Lexicon,
  start: i32,
  end: i32,
  isIsolated: bool,
): Reply {
  const form = readForm(message, lexicon);
  const reply = new Array<f64>();
  for (let index = start; index < min(end, form.questions.length); index++)
    addList(reply, fieldFeatures(form, index, isIsolated));
  return StaticArray.fromArray(reply);
}

export function listKindFeatures(
  message: Message,
  lexicon: Lexicon,
  topics: Classes,
  logits: Span<f32>,
): Reply {
  const form = readForm(message, lexicon);
  const reply = new Array<f64>();
  addList(reply, kindFeatures(form, candidatesOfEach(form, logits, topics)));
  return StaticArray.fromArray(reply);
}

export function listContextFeatures(
  message: Message,
  lexicon: Lexicon,
  topics: Classes,
  logits: Span<f32>,
  kinds: Classes,
  kindLogits: Span<f32>,
): Reply {
  const form = readForm(message, lexicon);
  const likely = candidatesOfEach(form, logits, topics);
  const reply = new Array<f64>();
  for (let index = 0; index < likely.length; index++)
    addList(reply, contextFeatures(form, index, likely, candidates(kindLogits, kinds)));
  return StaticArray.fromArray(reply);
}

/** Replies, for each question, with a count and so many pairs of a concept that it mentions and its strength. */
export function listConcepts(message: Message, lexicon: Lexicon): Reply {
  const questions = readForm(message, lexicon).questions;
  const reply = new Array<f64>();
  for (let index = 0; index < questions.length; index++) {
    const concepts = questions[index].concepts;
    reply.push(concepts.length);
    for (let at = 0; at < concepts.length; at++) {
      reply.push(concepts[at].concept);
      reply.push(concepts[at].strength);
    }
  }
  return StaticArray.fromArray(reply);
}

export function listTellingFeatures(message: Message): Reply {
  return StaticArray.fromArray(tellingFeaturesOf(message.string()));
}

function fieldFeatures(form: Form, index: i32, isIsolated: bool): Features {
  const features = new Features();
  addOwnFeatures(features, form.questions[index]);
  if (!isIsolated) addFormFeatures(features, form, index);
  return features;
}

function kindFeatures(form: Form, topics: Likely[][]): Features {
  const features = new Features();
  addKindFeatures(features, form, topics);
  return features;
}

function contextFeatures(form: Form, index: i32, topics: Likely[][], kinds: Likely[]): Features {
  const features = new Features();
  addContextFeatures(features, form, index, topics, kinds);
  return features;
}

function candidatesOfEach(form: Form, logits: Span<f32>, topics: Classes): Likely[][] {
  const likely = new Array<Likely[]>(form.questions.length);
  for (let index = 0; index < likely.length; index++)
    likely[index] = candidates(logits.from(index * topics.count), topics);
  return likely;
}

function score(layer: Layer, features: Features, logits: Span<f32>): void {
  const row = changetype<Sparse>(heap.alloc(offsetof<Sparse>()));
  row.rows = 0;
  row.offsets = changetype<Span<i32>>(new StaticArray<i32>(2));
  row.indices = changetype<Span<i32>>(heap.alloc(features.length * sizeof<i32>()));
  row.values = changetype<Span<f32>>(heap.alloc(features.length * sizeof<f32>()));
  addRow(features.entries, features.length, layer.vocabulary, row);
  scoreLinear(row, layer.classes.count, layer.weights, layer.scales, layer.bias, logits);
}

function roomForLogits(count: i32): Span<f32> {
  return changetype<Span<f32>>(heap.alloc((count + SPARE_LOGITS) * sizeof<f32>()));
}

function addRanking(reply: f64[], ranked: Likely[]): void {
  reply.push(ranked.length);
  for (let at = 0; at < ranked.length; at++) {
    reply.push(ranked[at].index);
    reply.push(ranked[at].chance);
  }
}

function addList(reply: f64[], features: Features): void {
  reply.push(f64(features.entries));
  reply.push(features.length);
}
