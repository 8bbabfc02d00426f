import {
  Classes,
  FormReader,
  IMPOSSIBLE_PENALTY,
  tellingFeaturesOf,
  type FeatureList,
} from '../../../engine/index.js';
import { hashText } from '../../../text/hash.js';
import { FORM_KINDS } from '../catalog.js';
import { evidenceOf, questionsOf, type Question } from '../evidence/describe.js';
import type { Evidence } from '../evidence/evidence.js';
import type { Layer } from '../layer.js';
import type { Lexicon } from '../lexicon.js';
import { MODEL_VERSION } from '../model-file.js';
import { TopicModel } from '../model.js';
import { impossibleTopics } from '../possible-topics.js';
import { fitLayer, fitVocabulary, type Example, type LayerOptions } from './fit-layer.js';
import type { LabelledForm } from './labelled-form.js';
import { refineLabels } from './refine-labels.js';
import { render } from './render-example.js';

// How each layer is fitted. `LayerOptions` explains the numbers.
const FIELDS = {
  maxFeatures: 20_000,
  epochs: 6,
  learningRate: 0.2,
  l2: 0.4,
  damping: 0.02,
  laterCredit: 0.3,
  margin: 5,
  temperature: 1.5,
};
const FIELDS_OF_FEW_SITES = {
  ...FIELDS,
  epochs: 20,
  learningRate: 1,
  l2: 0.05,
  damping: 0.1,
  margin: 20,
  temperature: 3.5,
};
const KINDS = {
  maxFeatures: 6_000,
  epochs: 15,
  learningRate: 0.3,
  l2: 0.3,
  damping: 0.01,
  margin: 2,
  temperature: 1.2,
};
const CONTEXT = { maxFeatures: 4_000, epochs: 6, learningRate: 0.2, l2: 1.3, damping: 0.1, laterCredit: 0.3 };
/** The sites are split so, to give the next layer scores from a model that has not seen them. */
const INNER_FOLDS = 2;
/** How far a topic's own phrase or value speaks for it before training. Rare topics have too few examples to learn that. */
const OWN_SIGN_PRIOR = 2;

/** `other` has the most examples, and would win wherever a topic is put in unusual words. So it needs less of a margin. */
const OTHER_MARGIN = 0.7;

/** With fewer sites, what holds between a form's fields cannot be told from one site's habits. */
const MANY_SITES = 150;

/** A form with the features of its questions, which no training run changes. */
interface Prepared extends Pick<Example, 'site' | 'weight'> {
  source: LabelledForm;
  questions: Question[];
  evidence: Evidence;
  /** For each question, how strongly its words mention a concept. */
  strengths: ((concept: string) => number)[];
  features: FeatureList[];
}

/** A layer, with each form's scores from a layer like it that has not seen the form's site. */
interface Fitted {
  layer: Layer;
  scores: Float32Array[][];
}

/** Trains models on any selection of forms. Features are made once, however many runs use a form. */
export class Trainer {
  private readonly reader: FormReader;
  private readonly prepared = new WeakMap<LabelledForm, Prepared>();

  constructor(private readonly lexicon: Lexicon) {
    this.reader = new FormReader(lexicon.phrases, lexicon.senses);
  }

  train(labelled: readonly LabelledForm[]): TopicModel {
    const forms = labelled
      .map((form) => this.prepare(form))
      .sort((a, b) => hashText(a.site) - hashText(b.site));
    const topics = [
      ...new Set(labelled.flatMap(({ accepted }) => accepted.flatMap((list) => list ?? []))),
    ].sort();
    if (topics.length === 0) throw new Error('There is no labelled field to train on.');
    const hasManySites = new Set(forms.map(({ site }) => site)).size >= MANY_SITES;
    const folds = hasManySites ? INNER_FOLDS : 0;

    const impossible = impossibleTopics({ topics, version: MODEL_VERSION });
    const fieldExamples = [...forms, ...topics.map((topic) => this.prepare(namedAfter(topic)))].flatMap(
      (form) =>
        questionExamples(form, topics, form.features).map((example) => ({
          ...example,
          impossible: impossible(form.questions[example.index].field),
        })),
    );
    const prior = topics.flatMap((topic, classIndex) =>
      tellingFeaturesOf(topic).map((feature) => ({
        feature,
        classIndex,
        weight: OWN_SIGN_PRIOR,
      })),
    );
    const margins = topics.map((topic) => (topic === 'other' ? OTHER_MARGIN : 1));
    const fieldOptions = {
      ...(hasManySites ? FIELDS : FIELDS_OF_FEW_SITES),
      classes: topics.length,
      prior,
      margins,
    };
    const fields = fitAndScore(forms, fieldExamples, fieldOptions, folds);
    forms.forEach(({ questions }, at) => {
      questions.forEach(({ field }, index) => {
        for (const topic of impossible(field)) fields.scores[at][index][topic] -= IMPOSSIBLE_PENALTY;
      });
    });
    const [topicClasses, kindClasses] = [new Classes(topics), new Classes(FORM_KINDS)];
    const topicScores = fields.scores.map((logits) => ({ classes: topicClasses, logits }));

    const described = forms.map((form, at) => ({
      ...form,
      features: [this.reader.kindFeatures(form.evidence, topicScores[at])],
    }));
    const kinds = fitAndScore(
      described,
      kindExamples(described),
      { ...KINDS, classes: FORM_KINDS.length },
      folds,
    );

    const inContext = forms.flatMap((form, at) => {
      if (!hasManySites || form.source.isolated) return [];
      const kindScores = { classes: kindClasses, logits: kinds.scores[at] };
      const features = this.reader.contextFeatures(form.evidence, topicScores[at], kindScores);
      return questionExamples(form, topics, features).map((example) => ({
        ...example,
        logits: fields.scores[at][example.index],
      }));
    });
    const baseline = new Float32Array(inContext.length * topics.length);
    inContext.forEach(({ logits }, row) => baseline.set(logits, row * topics.length));
    const context = fitLayer(inContext, { ...CONTEXT, classes: topics.length, baseline });

    return new TopicModel({
      version: MODEL_VERSION,
      topics,
      lexicon: this.lexicon,
      fields: fields.layer,
      kinds: kinds.layer,
      context,
    });
  }

  private prepare(source: LabelledForm): Prepared {
    let prepared = this.prepared.get(source);
    if (!prepared) {
      const { form, site, weight = 1, isolated } = source;
      const questions = questionsOf(form);
      const evidence = evidenceOf(form, questions);
      const features = this.reader.fieldFeatures(evidence, { isIsolated: isolated });
      const strengths = this.reader.mentionStrengths(evidence);
      this.prepared.set(
        source,
        (prepared = { source, site, weight, questions, evidence, strengths, features }),
      );
    }
    return prepared;
  }
}

/** A topic's name is an example of it, and for a rare topic it may be the only clear one. */
function namedAfter(topic: string): LabelledForm {
  return { ...render([{ topic, type: 'text', name: topic, label: topic }], {}), site: topic, isolated: true };
}

function questionExamples(
  { source, questions, strengths, site, weight }: Prepared,
  topics: string[],
  features: FeatureList[],
): (Example & { index: number })[] {
  const hasLastName = source.accepted.some((accepted) => accepted?.includes('last-name'));
  return questions.flatMap((question, index) => {
    const labelled = question.indices.map((field) => source.accepted[field]).find(Boolean);
    if (!labelled) return [];
    const accepted = refineLabels(labelled, strengths[index], hasLastName).filter((topic) =>
      topics.includes(topic),
    );
    return {
      features: features[index],
      accepted: accepted.map((topic) => topics.indexOf(topic)),
      site,
      weight,
      index,
    };
  });
}

/** Where no form has a kind, all count as `other`: a model that has not learned kinds must not claim one. */
function kindExamples(forms: Prepared[]): Example[] {
  const known = forms.filter(({ source }) => source.kind);
  return (known.length > 0 ? known : forms).map(({ source, features, site, weight }) => ({
    features: features[0],
    accepted: [source.kind ?? 'other', ...(source.furtherKinds ?? [])].map((kind) =>
      FORM_KINDS.indexOf(kind),
    ),
    site,
    weight,
  }));
}

/** The next layer learns from held-out scores, since those have the mistakes that new sites will bring. */
function fitAndScore(forms: Prepared[], examples: Example[], options: LayerOptions, folds: number): Fitted {
  const vocabulary = fitVocabulary(examples, options);
  const layer = fitLayer(examples, options, vocabulary);
  const foldOf = ({ site }: { site: string }): number => (hashText(`${site} inner`) >>> 8) % folds;
  const layers = Array.from({ length: folds }, (_, fold) =>
    fitLayer(
      examples.filter((example) => foldOf(example) !== fold),
      options,
      vocabulary,
    ),
  );
  return {
    layer,
    scores: forms.map((form) => (folds > 0 ? layers[foldOf(form)] : layer).score(form.features)),
  };
}
