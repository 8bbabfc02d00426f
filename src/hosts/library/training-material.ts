// What training takes from the installed package: the lexicon, and the synthetic forms.
import type { LabelledSet } from '../../analysis/evaluation/labelled-set.js';
import { topicInfo } from '../../analysis/topics/catalog.js';
import { compileLexicon, type LexiconSource } from '../../analysis/topics/lexicon.js';
import { formsFromExamples, type ExampleForm } from '../../analysis/topics/training/example-forms.js';
import { formsFromLexicon } from '../../analysis/topics/training/lexicon-forms.js';
import type { LabelledForm } from '../../analysis/topics/training/labelled-form.js';
import { Trainer } from '../../analysis/topics/training/train-model.js';
import { shippedTexts } from '../../workspace/node/shipped-files.js';

export interface TrainingMaterial {
  trainer: Trainer;
  synthetic: LabelledForm[];
}

/** Unless told, the synthetic forms join where they speak of the same topics as the sets. */
export function trainingMaterial(
  sets: readonly LabelledSet[],
  withSynthetic = hasBuiltInTopics(sets),
): TrainingMaterial {
  const lexicon: LexiconSource = Object.assign({}, ...readAll<LexiconSource>('lexicon'));
  return {
    trainer: new Trainer(compileLexicon(lexicon)),
    synthetic: withSynthetic
      ? [...formsFromExamples(readAll<ExampleForm[]>('examples').flat()), ...formsFromLexicon(lexicon)]
      : [],
  };
}

function hasBuiltInTopics(sets: readonly LabelledSet[]): boolean {
  return sets.every(({ forms }) =>
    forms.every(({ accepted }) => accepted.every((topics = []) => topics.every(topicInfo))),
  );
}

function readAll<Content>(name: string): Content[] {
  return Object.values(shippedTexts(`model/${name}`)).map((text) => JSON.parse(text));
}
