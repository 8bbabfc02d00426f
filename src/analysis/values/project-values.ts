import { isCheckable, type Field } from '../../page/form.js';
import type { FormKind } from '../topics/catalog.js';
import { ChoiceIndex, realOptions } from './choices.js';
import { constraintsOf } from './constraints.js';
import { noValue, type FieldValue } from './field-value.js';
import type { ProjectValue, ValueSettings } from '../../workspace/settings/values.js';
import { brokenRules } from './validity.js';

/** The topics whose value serves another topic too, where that has none of its own. */
const STAND_INS = new Map([
  ['email-confirmation', ['email']],
  ['password-confirmation', ['password']],
  ['username-or-email', ['email', 'username']],
  ['card-name', ['full-name']],
]);
const ACCOUNT_TOPICS = ['username', 'username-or-email', 'email'];

function lookUp(
  table: Record<string, ProjectValue> = {},
  keys: (string | undefined)[],
): ProjectValue | undefined {
  const key = keys.find((one) => one && Object.hasOwn(table, one));
  return key === undefined ? undefined : table[key];
}

/** What the project's settings give for this very field. */
export function valueForField(
  { fields }: ValueSettings,
  { attributes, binding }: Field,
): ProjectValue | undefined {
  return lookUp(fields, [attributes.name, attributes.id, binding]);
}

export function valueForTopic(
  { login, topics }: ValueSettings,
  topic: string,
  kind: FormKind,
): ProjectValue | undefined {
  const credential =
    topic === 'password' ? login?.password : ACCOUNT_TOPICS.includes(topic) ? login?.username : undefined;
  return (kind === 'login' && credential) || lookUp(topics, [topic, ...(STAND_INS.get(topic) ?? [])]);
}

/** In a form that changes the password: what the project gives for the present one, or for the new one. */
export function valueForPasswordChange(
  { login, topics }: ValueSettings,
  isOld: boolean,
): ProjectValue | undefined {
  const byTopic = lookUp(topics, ['password']);
  if (isOld) return login?.password ?? byTopic;
  // Without an account, the topic's value has served as the present password, so the new one must be generated.
  return login?.password || byTopic === null ? byTopic : undefined;
}

export const LEFT_BY_SETTINGS = "the project's settings say so";

/** A project's value as the field takes it. It wins even where it is invalid, but not silently. */
export function applyProjectValue(field: Field, given: ProjectValue): FieldValue {
  if (given === null) return noValue('left-alone', LEFT_BY_SETTINGS);
  if (isCheckable(field)) {
    if (typeof given === 'boolean') return { value: given, status: 'project' };
    if (typeof given === 'object') return noValue('unsolved', 'it cannot take its state from a variable');
    const namesIt = [field.attributes.value, field.label, 'true'].includes(String(given));
    return { value: namesIt, status: 'project' };
  }
  if (typeof given === 'object') return { value: null, status: 'project', env: given.env };

  const value = String(given);
  // Only a select has options.
  if (field.options.length > 0 && field.options.every((option) => option.value !== null)) {
    const option =
      field.options.find((one) => one.value === value) ?? new ChoiceIndex(realOptions(field)).match([value]);
    if (option) return { value: option.value, status: 'project' };
    return noValue('unsolved', "the project's value is not among its options");
  }
  const broken = brokenRules(constraintsOf(field), value);
  return {
    value,
    status: 'project',
    ...(broken.length > 0 && { reason: `the project's value breaks its ${broken.join(' and ')}` }),
  };
}
