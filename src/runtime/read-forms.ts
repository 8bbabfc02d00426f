// The forms of a live page, with all that is known of them before any value is chosen.
import type { Classifier, FormAnswer } from '../analysis/topics/answer.js';
import { attributeText, isCheckable, type Field } from '../page/form.js';
import type { FormElements, FormStanding } from './in-page/scene-agent.js';
import type { DescribedForm } from './live-field.js';
import { isGone, type LivePage } from './live-page.js';

export interface ReadForm extends DescribedForm, FormStanding {
  answer: FormAnswer;
  /** The indexes of the wanted fields that are in sight. */
  shown: number[];
}

const MAX_READINGS = 3;

export async function readForms(page: LivePage, classifier: Classifier): Promise<ReadForm[]> {
  for (let reading = 1; ; reading++) {
    try {
      return await readOnce(page, classifier);
    } catch (error) {
      if (!isGone(error as Error) || reading === MAX_READINGS) throw error;
      await page.activity();
    }
  }
}

export function elementsOf({
  element,
  fields,
  shown,
}: Pick<ReadForm, 'element' | 'fields' | 'shown'>): FormElements {
  return { element, fields: shown.map((index) => fields[index].element) };
}

/** What tells a field again after the page has been rendered anew. Ids come last, since many are counters. */
export function fieldIdentity(field: Field): string {
  const { attributes, label, type } = field;
  const name = attributeText(field, 'name') || label || attributes.placeholder || attributes.id || type;
  return isCheckable(field) ? `${name}=${attributes.value ?? label}` : name;
}

/** The form that shows most of the fields that an earlier one showed. */
export function sameForm(earlier: ReadForm, forms: ReadForm[]): ReadForm | undefined {
  const known = new Set(earlier.shown.map((index) => fieldIdentity(earlier.form.fields[index])));
  const elements = new Set(elementsOf(earlier).fields);
  const overlap = ({ form, fields, shown }: ReadForm): number =>
    shown.filter(
      (index) => elements.has(fields[index].element) || known.has(fieldIdentity(form.fields[index])),
    ).length;
  const scored = forms.map((form) => ({
    form,
    shared: overlap(form),
    isSameElement: form.element === earlier.element,
  }));
  const [best] = scored.sort(
    (a, b) => b.shared - a.shared || Number(b.isSameElement) - Number(a.isSameElement),
  );
  const showsMost = best !== undefined && best.shared > known.size / 2;
  return showsMost ? best.form : undefined;
}

async function readOnce(page: LivePage, classifier: Classifier): Promise<ReadForm[]> {
  const forms = (await page.fields.forms()).map((described) => {
    // The records have come through JSON, and an attribute may be called `constructor`.
    for (const field of described.form.fields) {
      Object.setPrototypeOf(field.attributes, null);
      Object.setPrototypeOf(field.computed, null);
    }
    const shown = [...described.fields.keys()].filter(
      (index) => described.fields[index].wanted && !described.form.fields[index].hidden,
    );
    return { ...described, shown, answer: classifier.classify(described.form) };
  });
  const standings = await page.scene.standings(forms.map(elementsOf));
  return forms.map((form, index) => ({ ...form, ...standings[index] }));
}
