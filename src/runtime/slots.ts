// Each live field with the value that it would get: the caller's, the project's, the plan's, or one made for it.
import { topicInfo } from '../analysis/topics/catalog.js';
import { ChoiceIndex, lacksOptions } from '../analysis/values/choices.js';
import { isRequired } from '../analysis/values/constraints.js';
import { UNFILLED_TOPICS } from '../analysis/values/doubts.js';
import type { FieldValue } from '../analysis/values/field-value.js';
import { followsHelp, helpRules } from '../analysis/values/follow-help.js';
import { isTyped } from '../analysis/values/groups.js';
import { withTag } from '../analysis/values/obey-rules.js';
import { applyProjectValue } from '../analysis/values/project-values.js';
import { solve } from '../analysis/values/solve.js';
import { isCheckable, type Field } from '../page/form.js';
import type { DescribedForm, LiveField } from './live-field.js';
import { matchPlan } from './match-plan.js';
import type { OverriddenValues } from './overrides.js';
import type { FieldPlan, FormPlan } from './plan.js';
import type { ReadForm } from './read-forms.js';

export interface Slot {
  field: Field;
  live: LiveField;
  topic: string;
  /** The topic is no guess. */
  isSure: boolean;
  isRequired: boolean;
  /** With the status `project`, someone chose it: it replaces what the page holds, and is never repaired. */
  value: FieldValue;
  /** The value is the plan's. */
  isPlanned: boolean;
  /** The radio buttons or checkboxes of its name, or the fields that repeat its text, with itself. */
  group: Slot[];
}

export interface ValueSources {
  values: OverriddenValues;
  plan?: FormPlan;
  /** Puts a secret in place of its variable's name, where this form may have it. */
  reveal(value: FieldValue, form: DescribedForm): FieldValue;
  /** Makes the values that name something unique. */
  tag?: string;
}

const REQUIRED_CAPTION = /[*✱∗]\s*:?\s*$|^\s*\*|\(required\)/i;
/** The topics whose values an app may hold only once. */
export const NAMING_TOPICS = new Set(
  'username username-or-email email email-confirmation nickname organization subject title slug code other'.split(
    ' ',
  ),
);
const LISTED_GROUPS = new Set(['Person', 'Contact', 'Address', 'Payment', 'Time']);

export async function slotsOf(live: ReadForm, { values, plan, reveal, tag }: ValueSources): Promise<Slot[]> {
  const plans = plan ? matchPlan(plan.fields, live) : [];
  const answers = live.answer.fields.map((answer, index) => {
    const topic = plans[index]?.topic ?? 'other';
    const isOpen = answer.guess || answer.topic === 'other' || !topicInfo(topic);
    // A one-time code that the plan has a value for was only guessed to be one.
    const guess = UNFILLED_TOPICS.has(topic) && typeof plans[index]?.value === 'string';
    return topic !== 'other' && isOpen ? { ...answer, topic, guess } : answer;
  });
  const ruled = live.form.fields.map((field, index) => withRules(field, plans[index]?.rules));
  const fields = ruled.map((field, index) =>
    asMakerSeesIt(
      field,
      live.fields[index],
      answers[index].topic,
      values.isGiven(field, answers[index].topic),
    ),
  );
  const made = await values.for({ ...live.form, fields }, { kind: live.answer.kind, fields: answers });

  const slots = ruled.map((field, index): Slot => ({
    field,
    live: live.fields[index],
    topic: answers[index].topic,
    isSure: !answers[index].guess,
    isRequired: isRequired(field) || isMarkedRequired(field, live.fields[index], live),
    value: field.hidden ? { value: null, status: 'left-alone', reason: 'it is hidden' } : made[index],
    isPlanned: false,
    group: [],
  }));
  joinGroups(slots);
  slots.forEach((slot, index) => {
    const planned = plans[index];
    if (planned) follow(planned, slot, values);
  });
  for (const [index, slot] of slots.entries()) {
    const leader = slot.group[0];
    const isExact = slot.isPlanned && plans[index]?.exact;
    if (slot.value.status !== 'generated' || !isTyped(slot.field)) slot.value = reveal(slot.value, live);
    else if (leader !== slot && leader.value.value !== null) slot.value = leader.value;
    else if (tag && !isExact && live.answer.kind !== 'search') slot.value = tagged(slot, tag);
  }
  return slots;
}

/** Whether the test person's value for a topic may be found in a list, as a country or a month may. */
export function isListedTopic(topic: string): boolean {
  return LISTED_GROUPS.has(topicInfo(topic)?.group ?? '');
}

/** Whether a list shows its first option only because a browser must show one, where the person's data has a better one. */
export function isUnchosen(field: Field, live: LiveField, topic: string): boolean {
  return topic !== 'time-zone' && isListedTopic(topic) && field.options[0]?.value === live.value;
}

/** Whether the page shows a star, or says "required". A radio button has that on its group's caption. */
export function isMarkedRequired(
  { type, label, section, before }: Field,
  { element }: LiveField,
  { starred }: ReadForm,
): boolean {
  const captions = type === 'radio' ? [label, section, before] : [label];
  return starred.includes(element) || captions.some((caption) => REQUIRED_CAPTION.test(caption));
}

function withRules(field: Field, rules: FieldPlan['rules']): Field {
  if (!rules || !(isTyped(field) || field.type === 'select')) return field;
  return { ...field, attributes: Object.assign(Object.create(null), rules, field.attributes) };
}

function asMakerSeesIt(field: Field, live: LiveField, topic: string, isGiven: boolean): Field {
  if (field.hidden) return { ...field, disabled: true };
  // Its options show only once it is open, so it gets the texts to look for.
  if (lacksOptions(field)) return { ...field, tag: 'input', type: 'text', options: [] };
  // The other values must agree with a choice that stays.
  const chosen = field.options.filter(({ value }) => value && value === live.value);
  const isPlace = topicInfo(topic)?.group === 'Address';
  return isPlace && !isGiven && chosen.length > 0 && !isUnchosen(field, live, topic)
    ? { ...field, options: chosen }
    : field;
}

function joinGroups(slots: Slot[]): void {
  const byName = new Map<string, Slot[]>();
  for (const slot of slots) {
    const { field, value } = slot;
    const name = isCheckable(field) && field.attributes.name ? `${field.type} ${field.attributes.name}` : '';
    slot.group = (name ? byName.get(name) : slots[value.sameAs ?? -1]?.group) ?? [];
    slot.group.push(slot);
    if (name) byName.set(name, slot.group);
  }
}

/** The plan's value counts where the live control can take it. The caller's own values come first. */
function follow(plan: FieldPlan, slot: Slot, values: OverriddenValues): void {
  const { field, value: made } = slot;
  const given = plan.env ? { env: plan.env } : plan.value;
  const isFixed = Boolean(plan.fixed ?? plan.env) || given === null;
  const isClosed = field.hidden || field.disabled;
  if (
    given === undefined ||
    isClosed ||
    values.overrides(field, slot.topic) ||
    (!isFixed && made.status !== 'generated')
  )
    return;
  if (field.type === 'radio' && typeof given === 'string') return chooseRadio(slot.group, given, isFixed);
  if (isFixed) {
    slot.value = applyProjectValue(field, given);
    return;
  }
  const knowsLess = plan.topic === 'other' && slot.topic !== 'other' && slot.isSure;
  const value = knowsLess ? undefined : fitted(given, slot);
  if (value === undefined) return;
  slot.value = { ...made, value, alternatives: [String(made.value), ...(made.alternatives ?? [])] };
  slot.isPlanned = true;
}

/** A planned value as the live control takes it, if it does. */
function fitted(
  given: Parameters<typeof applyProjectValue>[1],
  { field, value: made }: Slot,
): string | boolean | undefined {
  if (isCheckable(field) !== (typeof given === 'boolean')) return undefined;
  if (!isTyped(field)) return applyProjectValue(field, given).value ?? undefined;
  // The page may state a rule that source did not show.
  if (!followsHelp(field, String(given)) && followsHelp(field, String(made.value))) return undefined;
  const solution = solve([field], [String(given)]);
  return solution.text === null || solution.altered ? undefined : solution.text;
}

function chooseRadio(group: Slot[], wanted: string, isFixed: boolean): void {
  const choices = group.map(({ field }) => ({
    value: field.attributes.value ?? '',
    text: field.label,
    selected: false,
  }));
  const chosen = choices.find(({ value }) => value === wanted) ?? new ChoiceIndex(choices).match([wanted]);
  if (!chosen) return;
  group.forEach((slot, place) => {
    slot.value = { value: choices[place] === chosen, status: isFixed ? 'project' : 'generated' };
    slot.isPlanned = true;
  });
}

function tagged({ field, topic, value }: Slot, tag: string): FieldValue {
  const text = String(value.value);
  if (!NAMING_TOPICS.has(topic) || !/\p{L}/u.test(text) || field.type === 'color') return value;
  const limit = Math.min(
    Number(field.attributes.maxlength) || Infinity,
    helpRules(field).maxLength ?? Infinity,
  );
  return { ...value, value: solve([field], [withTag(text, tag, limit), text]).text ?? text };
}
