import assert from 'node:assert/strict';
import type { SetForm } from '../../src/analysis/evaluation/labelled-set.js';
import type { Classifier, FormAnswer } from '../../src/analysis/topics/answer.js';
import { groupBy } from '../../src/text/group-by.js';
import { LabelledFile } from '../../src/analysis/topics/teaching/labelled-file.js';
import { meaningOf } from '../../src/analysis/topics/teaching/meaning.js';
import { Synonyms } from '../../src/analysis/topics/teaching/synonyms.js';
import { TaughtClassifier } from '../../src/analysis/topics/teaching/taught-classifier.js';
import type { TopicModel } from '../../src/analysis/topics/model.js';
import type { Form } from '../../src/page/form.js';

const TAUGHT = 'taught';

/** A labelled field of a set. */
export interface Example {
  form: Form;
  index: number;
  site: string;
  file: string;
  right: readonly string[];
}

export function examplesOf({ form, site, accepted }: SetForm, file: string): Example[] {
  return accepted.flatMap((right, index) => (right ? [{ form, site, right, index, file }] : []));
}

/** The model, classifying each form only once. */
export function remembering(model: TopicModel): Classifier {
  const answers = new WeakMap<Form, FormAnswer>();
  return {
    classify: (form) => answers.get(form) ?? answers.set(form, model.classify(form)).get(form)!,
    explain: () => [],
    mentionsIn: (text) => model.mentionsIn(text),
  };
}

export function synonymsIn(project: Example[], base: Classifier) {
  return new Synonyms([...new Set(project.map(({ form }) => form))], base);
}

/** Labels some fields with a new topic, and returns those of the others that take it. */
export function followers(base: Classifier, labelled: Example[], others: Example[], synonyms: Synonyms) {
  const labels = labelled.map(({ form, index, file }) => ({
    ...new LabelledFile([form]).labelFor({ form, index }, file, TAUGHT),
    meaning: { ...meaningOf(form, index, base.classify(form), file), alike: synonyms.of(form.fields[index]) },
  }));
  const classifier = new TaughtClassifier(base, { labels });
  for (const { form, index, file } of labelled)
    assert.equal(classifier.classify(form, file).fields[index].topic, TAUGHT);
  return [...groupBy(others, ({ form }) => form)].flatMap(([form, examples]) => {
    const { fields } = classifier.classify(form, examples[0].file);
    return examples.filter(({ index }) => fields[index].topic === TAUGHT);
  });
}

export function related(a: Example, b: Example) {
  return a.right.some((topic) => b.right.includes(topic));
}
