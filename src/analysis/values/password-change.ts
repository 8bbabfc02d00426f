// Which boxes of a form take the account's present password, and which a new one.
import type { Field } from '../../page/form.js';
import { mentions } from './candidates.js';

const OLD_WORD = /^(old|current|existing|altes|aktuelles|ancien|actuel|actual|atual|attuale|huidig|huidige)$/;
const NEW_WORD = /^(new|neues|nouveau|nueva|nuova|nova|nieuw|nowe|nytt|новый)$/;
const AGAIN_WORD = /^(confirm|repe[at]|retype|again|verif|bestatig|wiederhol)/;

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
