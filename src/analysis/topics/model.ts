import { Classes, FormReader, type FeatureList, type ScoringLayer } from '../../engine/index.js';
import type { Field, Form } from '../../page/form.js';
import type { Classifier, FormAnswer, Mention, RankedTopic, TopicAnswer } from './answer.js';
import { BUSINESS_TOPICS, FORM_KINDS, isTaskKind, TASK_KINDS, type FormKind } from './catalog.js';
import { evidenceOf, questionsOf } from './evidence/describe.js';
import { wordsRead, type Evidence } from './evidence/evidence.js';
import { decodeModel, type ModelParts } from './model-file.js';
import { impossibleTopics } from './possible-topics.js';

/** Below this confidence an answer is a guess. docs/measurements.md has how often each side is right. */
export const GUESS_BELOW = 0.6;
/** Many forms do not say whether they add, edit or configure. A task that is less likely than this is not named. */
const MIN_TASK_CONFIDENCE = 0.5;
const THOUSANDTHS = 1000;

const EXPLAINING_WORDS = 4;
/** A word explains an answer if it pushes at least this share as hard as the strongest. */
const MIN_PUSH_SHARE = 1 / 8;
/** Features are listed for so many questions at a time, so that a huge form needs little memory. */
const EXPLAINED_AT_ONCE = 1024;

const RECORD_TOPICS = [...BUSINESS_TOPICS, 'other', 'number'];
const RECORD_KINDS = [...TASK_KINDS, 'other'];

interface Reasoning {
  answer: FormAnswer;
  evidence: Evidence;
  /** By a field's index, its question's. */
  questionOf: number[];
  /** The features of the questions from `start` on. */
  listed?: { start: number; features: FeatureList[] };
}

/** The trained classifier: each question alone, then the form's kind, then each question among the others. */
export class TopicModel implements Classifier {
  private readonly reader: FormReader;
  private readonly layers: [ScoringLayer, ScoringLayer, ScoringLayer];
  private readonly impossible: (field: Field) => number[];
  /** Callers explain a form's fields one after another. */
  private explained?: { form: Form; reasoning: Reasoning };

  constructor(readonly parts: ModelParts) {
    const { version, lexicon, fields, kinds, context } = parts;
    // Version 1 never saw a business app.
    const topics = new Classes(parts.topics, version > 1 ? RECORD_TOPICS : []);
    this.layers = [
      { ...fields, classes: topics },
      { ...kinds, classes: new Classes(FORM_KINDS.slice(0, kinds.linear.classes), RECORD_KINDS) },
      { ...context, classes: topics },
    ];
    this.reader = new FormReader(lexicon.phrases, lexicon.senses);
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
    if (this.explained?.form !== form) this.explained = { form, reasoning: this.reason(form) };
    const { reasoning } = this.explained;
    const question = reasoning.questionOf[fieldIndex];
    const start = question - (question % EXPLAINED_AT_ONCE);
    if (reasoning.listed?.start !== start) {
      const range = { start, end: start + EXPLAINED_AT_ONCE, hasOrigins: true };
      reasoning.listed = { start, features: this.reader.fieldFeatures(reasoning.evidence, range) };
    }
    const topic = this.parts.topics.indexOf(reasoning.answer.fields[fieldIndex].topic);
    return strongestWords(this.parts.fields.pushes(reasoning.listed.features[question - start], topic));
  }

  mentionsIn(text: string): Mention[] {
    const { phrases, senses } = this.parts.lexicon;
    const words = wordsRead(text).split(' ');
    return phrases.find(words).flatMap(({ meaning, start, end, isExact }) => {
      const phrase = words.slice(start, end).join(' ');
      return senses[meaning].map((concept) => ({
        concept,
        phrase,
        whole: isExact && end - start === words.length,
      }));
    });
  }

  private reason(form: Form): Reasoning {
    const questions = questionsOf(form);
    const evidence = evidenceOf(form, questions);
    questions.forEach(({ field }) => evidence.list(this.impossible(field)));
    const rankings = new Rankings(this.reader.classify(evidence, this.layers));
    const kind = kindOf(rankings.next(FORM_KINDS, (chance) => chance));

    const fields = new Array<TopicAnswer>(form.fields.length);
    const questionOf = new Array<number>(form.fields.length);
    questions.forEach(({ indices }, question) => {
      const runnersUp = rankings.next(this.parts.topics, rounded);
      const { topic, confidence } = runnersUp.shift() as RankedTopic;
      indices.forEach((index) => {
        fields[index] = { topic, confidence, guess: confidence < GUESS_BELOW, runnersUp, decidedBy: 'model' };
        questionOf[index] = question;
      });
    });
    return { answer: { kind, fields }, evidence, questionOf };
  }
}

/** The engine's reply: one ranking after another, each a count and so many pairs of a class and its chance. */
class Rankings {
  private at = 0;

  constructor(private readonly reply: Float64Array) {}

  next(names: readonly string[], confidenceOf: (chance: number) => number): RankedTopic[] {
    const { reply } = this;
    const ranked = new Array<RankedTopic>(reply[this.at++]);
    for (let rank = 0; rank < ranked.length; rank++)
      ranked[rank] = { topic: names[reply[this.at++]], confidence: confidenceOf(reply[this.at++]) };
    return ranked;
  }
}

function rounded(chance: number): number {
  return Math.round(chance * THOUSANDTHS) / THOUSANDTHS;
}

/** A task that is in doubt is not named, and its chance counts for `other`. */
function kindOf(ranked: RankedTopic[]): FormKind {
  const isOther = ({ topic, confidence }: RankedTopic): boolean =>
    topic === 'other' || (confidence < MIN_TASK_CONFIDENCE && isTaskKind(topic));
  const other = ranked.reduce((sum, kind) => (isOther(kind) ? sum + kind.confidence : sum), 0);
  const named = ranked.find((kind) => !isOther(kind));
  return named && named.confidence >= other ? (named.topic as FormKind) : 'other';
}

/** Leaves out a word that another has said: `zip` beside `zip code`, or `zipcode` after it. */
function strongestWords(pushes: Map<string, number>): string[] {
  const ranked = [...pushes].sort(([, a], [, b]) => b - a);
  const strong = ranked
    .filter(([, push]) => push > Math.max(ranked[0][1], 0) * MIN_PUSH_SHARE)
    .map(([words]) => words);
  const letters = (text: string): string => text.replaceAll(' ', '');
  const isSaid = (text: string, rank: number): boolean =>
    strong.some((other, otherRank) =>
      letters(other) === letters(text) ? otherRank < rank : ` ${other} `.includes(` ${text} `),
    );
  return strong.filter((text, rank) => !isSaid(text, rank)).slice(0, EXPLAINING_WORDS);
}
