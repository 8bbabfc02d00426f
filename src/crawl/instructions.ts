// The way to a step in words, for a person to repeat. The report, the JUnit file and the editor each set them in their own way.
import { counted } from '../text/counted.js';
import type { AccountReport, Problem } from './crawl-result.js';
import { MASK } from './redactor.js';
import { caseOf, type FieldCase, type Permit, type Step, stepsTo } from './trace.js';

/** Plain words, or a text of the app's. A `target` is where a link leads, beside its caption. */
export type Phrase = string | { as: 'name' | 'address' | 'target' | 'place' | 'value'; text: string };

const MAX_VALUE_LENGTH = 60;

/** Such a step leaves nothing behind that a later page could need. */
const READING: Permit[] = ['load', 'look', 'search'];

const named = (text: string): Phrase => ({ as: 'name', text });

/**
 * The way to a step without the crawl's detours. A page is opened by its address, unless that is of a record which
 * was made on the way. The last link stays a link, since the page that has it may be at fault.
 */
export function shortestWay(
  steps: readonly Step[],
  { step: last, unanswered }: Pick<Problem, 'step' | 'unanswered'>,
): Step[] {
  const taken = last !== undefined && last in steps ? stepsTo(steps, last) : [];
  const before = taken.at(-1);
  if (before && unanswered) taken.push({ ...before, action: unanswered, from: last, form: undefined });
  const way: Step[] = [];
  let needsPage = true;
  for (const step of taken.reverse()) {
    const { action } = step;
    if (!needsPage && READING.includes(action.permit)) continue;
    const isOpened = way.length > 0 && action.kind === 'link' && !action.isOwn && !action.url.includes(MASK);
    needsPage = !isOpened && !(way.length > 0 && action.permit === 'login');
    way.unshift(isOpened ? { ...step, from: undefined } : step);
  }
  return way;
}

/** Says who to be, unless the steps themselves do. */
export function sessionFor(way: Step[], { status }: AccountReport): string | undefined {
  const entersSession = way.some(({ action }) => action.permit === 'login' || action.permit === 'sign-up');
  const sessions = {
    account: 'Log in',
    newcomer: 'Sign up as a new user',
    guest: status === 'logged-in' ? 'Stay logged out' : undefined,
  };
  return way.length === 0 || entersSession ? undefined : sessions[way[0].role];
}

/** As numbered lines of plain text. `notesOn` gives the lines to put under a step. */
export function numberedWay(
  way: Step[],
  account: AccountReport,
  notesOn?: (step: Step) => string[],
): string[] {
  const session = sessionFor(way, account);
  const entries = way.map((step) => [instructionFor(step), ...(notesOn?.(step) ?? [])]);
  return [...(session ? [[session]] : []), ...entries].flatMap(([line, ...notes], place) => [
    `${place + 1}. ${line}`,
    ...notes,
  ]);
}

/** `odd` is the value that made the step a case. */
export function phrasesOf({ action, from }: Step, odd = caseOf({ action })): Phrase[] {
  const { caption } = action;
  if (action.kind === 'link')
    return from !== undefined && caption
      ? ['Follow ', named(caption), ' ', { as: 'target', text: action.url }]
      : ['Open ', { as: 'address', text: action.url }];
  if (action.kind !== 'form') {
    const verb = action.kind === 'click' ? 'Click ' : 'Point at ';
    return caption ? [verb, named(caption)] : [verb, 'the control in ', { as: 'place', text: action.place }];
  }
  if (action.permit === 'login') return ['Log in'];
  const sending = caption ? ['press ', named(caption)] : ['send it'];
  if (odd)
    return [
      'Fill in the form, but give ',
      named(odd.field),
      ' ',
      ...valueOf(odd),
      `, which ${odd.why}, and `,
      ...sending,
    ];
  return [action.permit === 'keep' ? 'Leave the form as it is, and ' : 'Fill in the form, and ', ...sending];
}

function instructionFor(step: Step): string {
  const spell = (phrase: Phrase): string => {
    if (typeof phrase === 'string') return phrase;
    const { as, text } = phrase;
    return as === 'name' || as === 'value' ? `"${text}"` : as === 'target' ? `to ${text}` : text;
  };
  return phrasesOf(step).map(spell).join('');
}

function valueOf({ value }: FieldCase): Phrase[] {
  if (typeof value === 'boolean') return [value ? 'a check' : 'no check'];
  if (value.trim() === '') return [value === '' ? 'an empty value' : 'a value of spaces'];
  const letters = [...value];
  if (letters.length <= MAX_VALUE_LENGTH) return [{ as: 'value', text: value }];
  const start = letters.slice(0, MAX_VALUE_LENGTH / 3).join('');
  return [{ as: 'value', text: `${start}…` }, ` (${counted(letters.length, 'character')})`];
}
