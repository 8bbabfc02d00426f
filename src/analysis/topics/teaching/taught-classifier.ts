import type { Field, Form } from '../../../page/form.js';
import { ownTopicsOf } from '../../../workspace/settings/own-topics.js';
import type { Classifier, FormAnswer, TopicAnswer } from '../answer.js';
import { groupBy } from '../../../text/group-by.js';
import type { Neighbour } from './label-space.js';
import { describeField } from './description.js';
import { LabelledFile } from './labelled-file.js';
import { type Label } from '../../../workspace/settings/label.js';
import { combineWithRules, ruleMatcher, type Rule, type RuleMatch } from './rules.js';
import { Spread } from './spread.js';
import { weightedWords } from './terms.js';
import { withoutTopics } from './without-topics.js';

/** Not taken from `Settings`, whose type would bring zod into the package's public types. */
export interface Teaching {
  labels?: Label[];
  rules?: Rule[];
  ownTopics?: string[];
  model?: string;
  /** The new names of labels' files. */
  moves?: ReadonlyMap<Label, string | undefined>;
}

const MAX_CONFIDENCE = 0.99;
const RUNNERS_UP = 3;
const EXPLAINING_WORDS = 4;

interface Decision {
  answer: TopicAnswer;
  /** Absent where the model decided. */
  because?: () => string[];
}

/** A model's answers, corrected by a project: first by a field's own label, then by rules, then by similar labels. */
export class TaughtClassifier implements Classifier {
  private readonly model: Classifier;
  private readonly ownTopics: string[];
  private readonly labelsByFile: Map<string | undefined, Label[]>;
  private readonly spread?: Spread;
  private readonly matchRules: (field: Field) => RuleMatch[];
  /** The labels on each form's fields, which are placed for a whole file at once. */
  private readonly own = new WeakMap<Form, Map<number, Label>>();
  private readonly placedIn = new WeakMap<readonly Form[], string>();
  /** `explain` is asked about one field after another. */
  private explained?: { form: Form; path?: string; decisions: Decision[] };

  constructor(model: Classifier, teaching: Teaching) {
    const { labels = [], rules = [], moves } = teaching;
    this.ownTopics = ownTopicsOf(teaching);
    // A project's own model has the project's meanings already.
    this.model = this.ownTopics.length > 0 && !teaching.model ? withoutTopics(model, this.ownTopics) : model;
    this.labelsByFile = groupBy(labels, (label) => (moves?.get(label) ?? label.file)?.normalize());
    const spreading = labels.filter(({ only }) => !only);
    if (spreading.length > 0) this.spread = new Spread(this.model, spreading, this.ownTopics);
    this.matchRules = ruleMatcher(rules);
  }

  classify(
    form: Form,
    path?: string,
    forms: readonly Form[] = [form],
    labels?: Map<number, Label>,
  ): FormAnswer {
    if (labels) this.own.set(form, labels);
    else if (this.placedIn.get(forms) !== (path ?? '')) this.place(forms, path);
    const byModel = this.model.classify(form, path);
    return {
      kind: byModel.kind,
      fields: this.decide(form, byModel, path).map(({ answer }) =>
        this.ownTopics.includes(answer.topic) ? { ...answer, own: true } : answer,
      ),
    };
  }

  explain(form: Form, fieldIndex: number, path?: string): string[] {
    if (!this.own.has(form)) this.place([form], path);
    if (this.explained?.form !== form || this.explained.path !== path) {
      this.explained = {
        form,
        path,
        decisions: this.decide(form, this.model.classify(form, path), path),
      };
    }
    const words = this.explained.decisions[fieldIndex].because?.();
    return words?.slice(0, EXPLAINING_WORDS) ?? this.model.explain(form, fieldIndex, path);
  }

  private place(forms: readonly Form[], path: string | undefined): void {
    const labels = [...new Set([undefined, path?.normalize()])].flatMap(
      (file) => this.labelsByFile.get(file) ?? [],
    );
    for (const [form, own] of new LabelledFile(forms).place(labels)) this.own.set(form, own);
    this.placedIn.set(forms, path ?? '');
  }

  private decide(form: Form, byModel: FormAnswer, path: string | undefined): Decision[] {
    const answers = byModel.fields;
    const own = this.own.get(form);
    const similar = this.spread?.follow(form, byModel, path) ?? [];
    return form.fields.map((field, index): Decision => {
      const label = own?.get(index);
      if (label) {
        return {
          answer: overrule(answers[index], label.topic, 1, 'label'),
          because: () => sharedWords(field, label),
        };
      }
      const decision = follow(field, answers[index], similar[index]);
      const matches = this.matchRules(field);
      return matches.length > 0 ? obey(decision.answer, matches) : decision;
    });
  }
}

function follow(field: Field, answer: TopicAnswer, neighbour: Neighbour | undefined): Decision {
  if (!neighbour) return { answer };
  const { label, similarity } = neighbour;
  const confidence = Math.min(MAX_CONFIDENCE, Math.round(similarity * 1000) / 1000);
  if (label.topic === answer.topic && answer.confidence >= confidence) return { answer };
  return {
    answer: overrule(answer, label.topic, confidence, 'similar-label'),
    because: () => sharedWords(field, label),
  };
}

function obey(answer: TopicAnswer, matches: RuleMatch[]): Decision {
  const topics = [...new Set(matches.map(({ topic }) => topic))];
  // Where the paper draws lots, this takes the rule that the model likes best, or else the first.
  const liked = answer.runnersUp.find(({ topic }) => topics.includes(topic));
  const topic = combineWithRules(topics, answer.topic, ([first]) => liked?.topic ?? first);
  const guess = topics.length > 1 && topic !== answer.topic;
  return {
    answer: { ...overrule(answer, topic, guess ? 1 / topics.length : 1, 'rule'), guess },
    because: () => [
      ...new Set(matches.filter((match) => match.topic === topic).map(({ substring }) => substring)),
    ],
  };
}

/** The model's topics become the runners-up, and share what chance is left. */
function overrule(
  answer: TopicAnswer,
  topic: string,
  confidence: number,
  decidedBy: TopicAnswer['decidedBy'],
): TopicAnswer {
  const runnersUp = [answer, ...answer.runnersUp]
    .map((other) => ({
      topic: other.topic,
      confidence: Math.round(other.confidence * (1 - confidence) * 1000) / 1000,
    }))
    .filter((other) => other.topic !== topic && other.confidence > 0);
  return { topic, confidence, guess: false, runnersUp: runnersUp.slice(0, RUNNERS_UP), decidedBy };
}

function sharedWords(field: Field, label: Label): string[] {
  const labelled = weightedWords(label);
  const shared = [...weightedWords(describeField(field))].filter(([word]) => labelled.has(word));
  return shared.sort(([, a], [, b]) => b - a).map(([word]) => word);
}
