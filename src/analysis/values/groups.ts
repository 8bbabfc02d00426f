import { attributeText, isCheckable, type Field } from '../../page/form.js';
import { ruleValues } from './constraints.js';

const REPEATED_TOPICS = new Map([
  ['email', 'email'],
  ['email-confirmation', 'email'],
  ['password', 'password'],
  ['password-confirmation', 'password'],
]);

/**
 * Sorts a form's fields, by index, into the groups that are filled as one: radio buttons or
 * checkboxes of one name, and a field with those that repeat it. Any other field is its own group.
 */
export function groupsToFill(fields: Field[], topics: string[], indexes: number[]): number[][] {
  const groups: number[][] = [];
  const byKey = new Map<string, number[]>();
  for (const index of indexes) {
    const field = fields[index];
    const shared = sharedKey(field, topics[index]);
    const repeated = ruleValues(field, 'equalTo').map((other) => `field ${referenceIn(other)}`);
    // A second email field may well be someone else's.
    let group = [...repeated, topics[index] === 'email' && isTyped(field) ? '' : shared]
      .map((key) => byKey.get(key))
      .find(Boolean);
    if (!group) groups.push((group = []));
    group.push(index);

    const { id, name } = field.attributes;
    const references = isTyped(field)
      ? [id, name, name?.split('.').at(-1)].map((one) => one && `field ${one}`)
      : [];
    for (const key of [shared, ...references]) if (key) byKey.set(key, group);
  }
  return groups;
}

/** Whether the field's value is entered as text. */
export function isTyped(field: Field): boolean {
  return !isCheckable(field) && field.type !== 'select' && field.type !== 'file';
}

function sharedKey(field: Field, topic: string): string {
  const name = attributeText(field, 'name') || field.binding;
  if (isCheckable(field)) return name && `${field.type} ${name}`;
  return isTyped(field) ? (REPEATED_TOPICS.get(topic) ?? '') : '';
}

/** The id or name in `#password`, `[name="password"]` or ASP.NET's `*.Password`. */
function referenceIn(reference: string): string {
  return /name=["']?([^"'\]]+)/.exec(reference)?.[1] ?? reference.replace(/^(\w*#|\*\.)/, '');
}
