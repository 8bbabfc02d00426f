// What the runtime is told of a form, and how that is written as code.
import { attributeText } from '../../page/form.js';
import { looksGenerated } from '../../page/selectors.js';
import type { FieldPlan, FormPlan } from '../../runtime/plan.js';
import { indented, jsMembers, jsValue } from './literals.js';
import { fieldPath, stableIdOf, type PlannedField, type PlannedForm } from './plan.js';

/** The start of a longer label or caption finds its element as well. */
const MAX_TEXT_LENGTH = 60;

export function formPlan(form: PlannedForm): FormPlan {
  const { kind, attributes, submit, fields, liveFields = [] } = form;
  return {
    kind: kind === 'other' ? undefined : kind,
    id: stableIdOf(form),
    action: attributes.action === '#' ? undefined : attributes.action,
    button: shortened(submit?.caption ?? ''),
    fields: [...fieldPlans(fields), ...liveFields],
  };
}

/** The members of a plan's object literal, one field to a line. */
export function planLines({ fields, ...finders }: FormPlan): string[] {
  const lines = jsMembers(finders).map((member) => `${member},`);
  if (fields.length === 0) return [...lines, 'fields: [],'];
  return [...lines, 'fields: [', ...indented(fields.map((field) => `${jsValue(field)},`)), '],'];
}

/**
 * Whether it is disabled or read-only in source. A script may yet enable it, so the plan leaves it to the
 * runtime.
 */
export function mayBeEnabledLater({ field, status }: PlannedField): boolean {
  return status === 'left-alone' && (field.disabled || 'readonly' in field.attributes);
}

function fieldPlans(fields: PlannedField[]): FieldPlan[] {
  const plans = new Map<string, FieldPlan>();
  for (const planned of fields) {
    const { field, value } = planned;
    if (mayBeEnabledLater(planned)) continue;
    const plan = fieldPlan(planned);
    const group = attributeText(field, 'name') || field.binding;
    const isOneOfMany = field.type === 'radio' || (field.type === 'checkbox' && plan.value === undefined);
    // Branches of a template repeat a field, and the buttons of a group are one field.
    const key = isOneOfMany && group ? `${field.type} ${group}` : JSON.stringify(plan);
    if (field.type === 'radio' ? value === true || !plans.has(key) : !plans.has(key)) plans.set(key, plan);
  }
  return [...plans.values()].filter(({ name, id, label }) => name ?? id ?? label);
}

function fieldPlan(planned: PlannedField): FieldPlan {
  const { attributes, computed, type, label, labelSource, section } = planned.field;
  const name = fieldPath(planned.field);
  const hasUsefulId = !attributes.name && attributes.id && !looksGenerated(attributes.id);
  // In a template, nearby text is often that of another field, and worse than none beside a name.
  const caption = labelSource === 'nearby' && name ? '' : label;
  // A radio button's label is that of one choice.
  const said = type === 'radio' && name ? section : caption || attributes.placeholder;
  return {
    name,
    id: hasUsefulId ? attributes.id : undefined,
    label: shortened(said || (name ? '' : (computed.name ?? computed.placeholder ?? ''))),
    topic: planned.topic,
    ...plannedValue(planned),
  };
}

export function plannedValue(planned: PlannedField): Pick<FieldPlan, 'value' | 'env' | 'fixed' | 'exact'> {
  const { field, value, env, status, arbitrary, exact } = planned;
  if (env) return { env, fixed: true };
  if (status === 'left-alone') return { value: null };
  if (value === null || arbitrary) return {};
  const fixed = status === 'project' || undefined;
  if (field.type !== 'radio') return { value, fixed, exact };
  return value && !('value' in field.computed) ? { value: field.attributes.value ?? field.label, fixed } : {};
}

function shortened(text: string): string | undefined {
  const start = text.length > MAX_TEXT_LENGTH ? text.slice(0, MAX_TEXT_LENGTH).replace(/\s+\S*$/, '') : text;
  return start.replace(/^[\s*]+|[\s*:]+$/g, '') || undefined;
}
