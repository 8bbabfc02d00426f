import { FeatureList } from '../../engine/index.js';
import type { Field, Form } from '../../page/form.js';
import type { Classifier, FormAnswer, RankedTopic, TopicAnswer } from './answer.js';
import { FORM_KINDS, isTaskKind, type FormKind } from './catalog.js';
import { fieldFeatures } from './features/field-features.js';
import { contextFeatures, contextSay } from './features/context-features.js';
import { kindFeatures } from './features/kind-features.js';
import { questionsOf, type FeaturesOf } from './features/questions.js';
import { Reader, type Mention } from './features/reader.js';
import { likeliest, type Layer } from './layer.js';
import { decodeModel, type ModelParts } from './model-file.js';
import { IMPOSSIBLE_PENALTY, impossibleTopics } from './possible-topics.js';

/** Below this confidence an answer is a guess. docs/measurements.md has how often each side is right. */
export const GUESS_BELOW = 0.6;

const RUNNERS_UP = 3;
const EXPLAINING_WORDS = 4;
/** Features are made for this many questions at a time, so that a huge form needs little memory. */
const BATCH = 256;
/** Many forms do not say whether they add, edit or configure. A task that is less likely than this is not named. */
const MIN_TASK_CONFIDENCE = 0.5;

/** Holds the features that are being scored. One list serves all forms, which saves making room for each. */
const batch = new FeatureList();

/** What one layer tells the next: the few classes that are worth considering. */
export function candidates(logits: Float32Array, names: readonly string[]): RankedTopic[] {
  return likeliest(logits, names, 3, 0.1);
}

interface Reasoning {
  answer: FormAnswer;
  /** The first layer's evidence, by a field's index. */
  evidenceFor: FeaturesOf;
}

/** The trained classifier: each question alone, then the form's kind, then each question among the others. */
export class TopicModel implements Classifier {
  private readonly reader: Reader;
  private readonly impossible: (field: Field) => number[];
  /** Callers explain a form's fields one after another. */
  private readonly explained = new WeakMap<Form, Reasoning>();

  constructor(readonly parts: ModelParts) {
    this.reader = new Reader(parts.lexicon);
    this.impossible = impossibleTopics(parts);
  }

  /** Opens what `crawlsense train` wrote. */
  static load(bytes: Uint8Array): TopicModel {
    return new TopicModel(decodeModel(bytes));
  }

  classify(form: Form): FormAnswer {
    return this.reason(form).answer;
  }

  explain(form: Form, fieldIndex: number): string[] {
    const reasoning = this.explained.get(form) ?? this.reason(form);
    this.explained.set(form, reasoning);
    const topic = this.parts.topics.indexOf(reasoning.answer.fields[fieldIndex].topic);
    const pushes = [
      ...this.parts.fields.contributions((list) => reasoning.evidenceFor(fieldIndex, list), topic),
    ];
    pushes.sort(([, a], [, b]) => b - a);
    const strong = pushes.filter(([, push]) => push > Math.max(pushes[0][1], 0) / 8).map(([words]) => words);
    const letters = (text: string): string => text.replaceAll(' ', '');
    const isSaid = (text: string, rank: number): boolean =>
      strong.some((other, otherRank) =>
        letters(other) === letters(text) ? otherRank < rank : ` ${other} `.includes(` ${text} `),
      );
    return strong.filter((text, rank) => !isSaid(text, rank)).slice(0, EXPLAINING_WORDS);
  }

  mentionsIn(text: string): Mention[] {
    return this.reader.read(text).mentions;
  }

  private reason(form: Form): Reasoning {
    const { version, topics, fields, kinds, context } = this.parts;
    const questions = questionsOf(form, this.reader);
    const featuresOf = fieldFeatures(form, questions, this.reader);
    const logits = scoreEach(fields, questions.length, featuresOf);
    questions.forEach(({ field }, index) => {
      for (const topic of this.impossible(field)) logits[index][topic] -= IMPOSSIBLE_PENALTY;
    });

    const likely = logits.map((row) => candidates(row, topics));
    const [kindLogits] = kinds.score([kindFeatures(form, questions, likely, this.reader, batch.clear())]);
    const likelyKinds = candidates(kindLogits, FORM_KINDS);
    const corrected = scoreEach(
      context,
      questions.length,
      contextFeatures(form, questions, likely, likelyKinds),
    );

    // Version 1 never saw a business app.
    const say = version > 1 ? contextSay(likely, likelyKinds) : 1;

    const answers = new Array<TopicAnswer>(form.fields.length);
    const questionOf = new Array<number>(form.fields.length);
    questions.forEach(({ indices }, index) => {
      for (let topic = 0; topic < topics.length; topic++)
        corrected[index][topic] = say * corrected[index][topic] + logits[index][topic];
      const [{ topic, confidence }, ...runnersUp] = likeliest(
        corrected[index],
        topics,
        1 + RUNNERS_UP,
        0.001,
      ).map(rounded);
      for (const field of indices) {
        answers[field] = {
          topic,
          confidence,
          guess: confidence < GUESS_BELOW,
          runnersUp,
          decidedBy: 'model',
        };
        questionOf[field] = index;
      }
    });
    return {
      answer: { kind: kindOf(kindLogits), fields: answers },
      evidenceFor: (fieldIndex, features) => featuresOf(questionOf[fieldIndex], features),
    };
  }
}

function scoreEach(layer: Layer, count: number, featuresOf: FeaturesOf): Float32Array[] {
  const logits: Float32Array[] = [];
  for (let start = 0; start < count; start += BATCH) {
    batch.clear();
    for (let index = start; index < Math.min(count, start + BATCH); index++) featuresOf(index, batch);
    logits.push(...layer.score([batch]));
  }
  return logits;
}

/** A task that is in doubt is not named, and its chance counts for `other`. */
function kindOf(logits: Float32Array): FormKind {
  const chances = new Map<FormKind, number>();
  for (const { topic, confidence } of likeliest(logits, FORM_KINDS, FORM_KINDS.length, 0)) {
    const kind =
      isTaskKind(topic as FormKind) && confidence < MIN_TASK_CONFIDENCE ? 'other' : (topic as FormKind);
    chances.set(kind, (chances.get(kind) ?? 0) + confidence);
  }
  return [...chances].sort(([, a], [, b]) => b - a)[0][0];
}

function rounded({ topic, confidence }: RankedTopic): RankedTopic {
  return { topic, confidence: Math.round(confidence * 1000) / 1000 };
}
