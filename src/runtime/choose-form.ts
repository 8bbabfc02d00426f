// Which of a page's forms is meant.
import { isCheckable } from '../page/form.js';
import { isSameCaption } from '../page/submit-button.js';
import type { LivePage } from './live-page.js';
import { matchPlan } from './match-plan.js';
import type { FormPlan } from './plan.js';
import { elementsOf, type ReadForm } from './read-forms.js';

/** What each fact adds to a form's score. */
const SCORES = {
  /** Times the share of the plan's fields that it has. */
  plannedFields: 12,
  /** Times the share that it has by their very names. A form beside it may have fields of much the same words. */
  plannedNames: 8,
  plannedId: 12,
  plannedAction: 6,
  plannedButton: 4,
  plannedKind: 3,
  inDialog: 6,
  inMargin: -4,
  /** It is there on every page: a search box, a filter, a newsletter's pop-up. */
  incidental: -8,
  formElement: 1,
};
const INCIDENTAL_TOPICS = new Set(['search', 'search-filter', 'sort-order', 'language']);

/** The form that a plan describes or, without one, the form that the page is about. Undefined where none in sight fits. */
export async function chooseForm(
  page: LivePage,
  all: ReadForm[],
  plan?: FormPlan,
): Promise<ReadForm | undefined> {
  const forms = all.filter(({ form, shown }) => shown.some((index) => !form.fields[index].disabled));
  const buttons = plan?.button ? await page.scene.buttons(forms.map(elementsOf)) : [];
  const scored = forms.flatMap((form, index) => {
    const hasButton = buttons[index]?.some(({ caption }) => isSameCaption(caption, plan?.button ?? ''));
    const likeness = plan ? likenessTo(plan, form) + (hasButton ? SCORES.plannedButton : 0) : 0;
    // Another form must not be sent in the place of one that the plan knows well.
    if (likeness === 0 && plan && (plan.fields.length > 0 || isIncidental(form))) return [];
    return { form, score: likeness + prominenceOf(form) + (isOfKind(form, plan) ? SCORES.plannedKind : 0) };
  });
  return scored.sort((a, b) => b.score - a.score)[0]?.form;
}

/** Whether it is a search box, a filter or a newsletter's form, which a page may show before the form that it is about. */
export function isIncidental({ form, answer, shown }: ReadForm): boolean {
  if (answer.kind === 'newsletter') return true;
  const topics = shown.map((index) => answer.fields[index].topic);
  const typed = shown.filter(
    (index) => !isCheckable(form.fields[index]) && form.fields[index].type !== 'select',
  );
  return (
    topics.some((topic) => INCIDENTAL_TOPICS.has(topic)) &&
    typed.every((index) => INCIDENTAL_TOPICS.has(answer.fields[index].topic))
  );
}

function likenessTo({ fields, id, action }: FormPlan, live: ReadForm): number {
  const { attributes } = live.form;
  const matches = matchPlan(fields, live);
  const matched = matches.filter(Boolean).length;
  const named = matches.filter(
    (plan, index) => plan?.name && plan.name === live.form.fields[index].attributes.name,
  ).length;
  return (
    (matched > 0 ? (SCORES.plannedFields * matched + SCORES.plannedNames * named) / fields.length : 0) +
    (id && [attributes.id, attributes.name].includes(id) ? SCORES.plannedId : 0) +
    (action && attributes.action?.split('?')[0].endsWith(action.split('?')[0] || action)
      ? SCORES.plannedAction
      : 0)
  );
}

function isOfKind({ answer }: ReadForm, plan?: FormPlan): boolean {
  return answer.kind !== 'other' && answer.kind === plan?.kind;
}

function prominenceOf(live: ReadForm): number {
  const { form, shown, dialog, isInMargin } = live;
  // A dialog of switches alone asks about cookies.
  const isAsking = dialog !== undefined && shown.some((index) => !isCheckable(form.fields[index]));
  return (
    Math.log2(1 + shown.length) +
    (isAsking ? SCORES.inDialog : isInMargin ? SCORES.inMargin : 0) +
    (isIncidental(live) ? SCORES.incidental : 0) +
    (Object.keys(form.attributes).length > 0 ? SCORES.formElement : 0)
  );
}
