import { Random } from '../../engine/index.js';
import type { FormKind } from '../topics/catalog.js';
import { pageWords } from '../topics/paper/feature-words.js';
import { NearestFields } from '../topics/paper/nearest-fields.js';
import { derivedRules, RULE_METHODS, type RuleMethod } from '../topics/paper/rule-methods.js';
import { ruleMatcher } from '../topics/teaching/rules.js';
import type { LabelledForm } from '../topics/training/labelled-form.js';
import type { Trainer } from '../topics/training/train-model.js';
import type { FormOnPage, SetForm } from './labelled-set.js';

export const METHODS = [
  'default',
  'paper',
  'rules',
  'rules+paper-n',
  'rules+paper-m',
  'rules+paper-b',
] as const;

export type Method = (typeof METHODS)[number];

/** What any method says of a form. Only the default one gives a kind and confidences; rules may give no topic. */
export interface Prediction {
  kind?: FormKind;
  fields: { topic: string | undefined; confidence?: number; guess?: boolean }[];
}

export interface Training {
  forms: readonly SetForm[];
  /** Synthetic forms, which only the default method learns from. */
  synthetic: readonly LabelledForm[];
  trainer: Trainer;
  seed: number;
}

type Predictor = (form: FormOnPage) => Prediction;

const wordsByPage = new WeakMap<FormOnPage['source'], Map<number, string[]>>();

/** The methods over one body of training forms. Each is trained on first use, and they share their parts. */
export class Learner {
  private nearest?: NearestFields;
  /** The combinations see the very answer that the paper's method gives alone, ties included. */
  private readonly paperTopics = new WeakMap<FormOnPage, string[]>();

  constructor(private readonly training: Training) {}

  learn(method: Method): Predictor {
    if (!METHODS.includes(method))
      throw new Error(`There is no method "${method}". Choose from ${METHODS.join(', ')}.`);
    if (method === 'paper') return (form) => ({ fields: this.byPaper(form).map((topic) => ({ topic })) });
    if (method !== 'default') return this.learnRules(method);
    const { trainer, forms, synthetic } = this.training;
    const model = trainer.train([...forms, ...synthetic]);
    return ({ form }) => model.classify(form);
  }

  private learnRules(method: RuleMethod): Predictor {
    const fields = this.labelledFields().map(({ source: { form, labels }, index, topic }) => {
      return { topic, field: form.fields[index], contains: labels[index]?.rules };
    });
    const match = ruleMatcher(derivedRules(fields));
    const random = new Random(this.training.seed);
    return (source) => ({
      fields: source.form.fields.map((field, index) => {
        const matched = [...new Set(match(field).map(({ topic }) => topic))];
        return { topic: RULE_METHODS[method](matched, () => this.byPaper(source)[index], random) };
      }),
    });
  }

  private byPaper(form: FormOnPage): string[] {
    this.nearest ??= new NearestFields(
      this.labelledFields().map(({ source, index, topic }) => ({ topic, words: wordsOf(source, index) })),
      { seed: this.training.seed },
    );
    const topics =
      this.paperTopics.get(form) ?? this.nearest.infer(form.offsets.map((_, index) => wordsOf(form, index)));
    this.paperTopics.set(form, topics);
    return topics;
  }

  private labelledFields(): { source: SetForm; index: number; topic: string }[] {
    return this.training.forms.flatMap((source) =>
      source.accepted.flatMap((topics, index) => (topics ? { source, index, topic: topics[0] } : [])),
    );
  }
}

function wordsOf({ source, offsets }: FormOnPage, index: number): string[] {
  const words = wordsByPage.get(source) ?? pageWords(source.html);
  wordsByPage.set(source, words);
  return words.get(offsets[index]) ?? [];
}
