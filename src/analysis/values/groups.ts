// Which fields of a form are filled together, and which box of a password change takes the present password.
import { attributeText, isCheckable, type Field } from '../../page/form.js';
import { ruleValues } from './constraints.js';
import { mentions } from './formats.js';

const REPEATED_TOPICS = new Map([
  ['email', 'email'],
  ['email-confirmation', 'email'],
  ['password', 'password'],
  ['password-confirmation', 'password'],
]);

const OLD_WORD = /^(old|current|existing|altes|aktuelles|ancien|actuel|actual|atual|attuale|huidig|huidige)$/;
const NEW_WORD = /^(new|neues|nouveau|nueva|nuova|nova|nieuw|nowe|nytt|новый)$/;
const AGAIN_WORD = /^(confirm|repe[at]|retype|again|verif|bestatig|wiederhol)/;
/** The name in `[name="password"]`. */
const NAME_SELECTOR = /name=["']?([^"'\]]+)/;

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
    const standsAlone = topics[index] === 'email' && isTyped(field);
    let group = [...repeated, standsAlone ? '' : shared].map((key) => byKey.get(key)).find(Boolean);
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

/** The id or name in `#password`, in such a selector, or in ASP.NET's `*.Password`. */
function referenceIn(reference: string): string {
  return NAME_SELECTOR.exec(reference)?.[1] ?? reference.replace(/^(\w*#|\*\.)/, '');
}

/** Of the fields with these indexes, the one that asks for the present password, outside a plain login. */
export function oldPasswordOf(fields: Field[], topics: string[], indexes: number[]): number | undefined {
  const masked = indexes.filter((index) => fields[index].type === 'password');
  const named = masked.find((index) => mentions(fields[index], OLD_WORD));
  if (named !== undefined) return named;

  const boxes = masked.filter((index) => topics[index].startsWith('password'));
  const sayAgain = boxes.filter((index) => mentions(fields[index], AGAIN_WORD));
  const confirmations =
    sayAgain.length > 0 ? sayAgain : boxes.slice(1).filter((index) => topics[index] !== 'password');
  const [first, second, ...more] = boxes.filter((index) => !confirmations.includes(index));
  if (second === undefined || more.length > 0) return undefined;

  const isNew = (index: number): boolean =>
    mentions(fields[index], NEW_WORD) || fields[index].attributes.autocomplete === 'new-password';
  // Where neither box says "new", a confirmation after both shows that the first is the old password.
  if (isNew(first) === isNew(second))
    return !isNew(first) && confirmations.some((index) => index > second) ? first : undefined;
  // After a new password, a second box repeats it, unless a third does.
  return isNew(second) ? first : confirmations.length > 0 ? second : undefined;
}
