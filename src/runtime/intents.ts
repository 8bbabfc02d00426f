// Which fields to fill. What the page holds stays, and an optional field is filled only where there is a good value.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import { topicInfo } from '../analysis/topics/catalog.js';
import { asksToChoose, lacksOptions, realOptions } from '../analysis/values/choices.js';
import { isTyped } from '../analysis/values/groups.js';
import { sampleFile } from '../analysis/values/sample-files.js';
import { isCheckable } from '../page/form.js';
import { spacedWords } from '../text/words.js';
import type { Entry } from './live-field.js';
import { isListedTopic, isUnchosen, type Slot } from './slots.js';

/**
 * Which optional fields get values: none, those with a good one, or all. `sparing` is `usual` for a form that can
 * still be repaired, so that the lists of a long form stay as they are until the app asks for them. With `none`, the
 * required ones get none either.
 */
export type Effort = 'none' | 'required' | 'sparing' | 'usual' | 'all';

/** What the form as a whole says of its optional fields, as it was found. */
export interface Manner {
  /** It shows a record that exists already. */
  holdsData: boolean;
  /** It shows whose account it is about. */
  holdsAccount: boolean;
  /** It marks no field as required, so that any may be. */
  isUnmarked: boolean;
  /** Most fields of a long form are optional. */
  isLong: boolean;
  /** It asks for nothing but what to look for. */
  isSearch: boolean;
}

const MAX_SHORT_FORM = 6;
const PERSONAL_GROUPS = new Set(['Person', 'Work', 'Account', 'Contact', 'Address', 'Payment']);
const PLAIN_TOPICS = new Set(
  'subject message about title description birth-date birth-day birth-month birth-year'.split(' '),
);
/** An account is known by one of these. */
export const IDENTITY_TOPICS = ['username', 'email', 'username-or-email'];
/** A made-up value for one of these is refused, or changes how the app treats its user. */
const RISKY_TOPICS = new Set([
  'promo-code',
  'language',
  'time-zone',
  'sort-order',
  'search-filter',
  'search',
]);
/** Such a field holds the key of another record. */
const REFERENCE_NAME = /\b(to id|ids|parent|parent( \w+)? id|assignee|owner)$/;

export const ANY_OFFERED: Entry = { choices: [], orAny: true };

export function mannerOf(slots: Slot[]): Manner {
  const shown = slots.filter(({ field, live }) => live.wanted && !field.hidden && !field.disabled);
  const typed = shown.filter(({ field }) => isTyped(field));
  const held = typed.filter(({ live }) => /\p{L}/u.test(String(live.value)));
  return {
    holdsData: held.length > 0 && held[0] === typed[0],
    holdsAccount: slots.some((slot) => isIdentity(slot) && !slot.field.hidden && slot.live.value !== ''),
    isUnmarked: !shown.some(({ isRequired, field }) => isRequired && field.type !== 'checkbox'),
    isLong: shown.length > MAX_SHORT_FORM,
    isSearch:
      typed.every(({ topic }) => topic.startsWith('search')) &&
      ((typed.length > 0 && shown.every(({ field }) => !isCheckable(field))) ||
        typed.length === shown.length),
  };
}

/** Whether the page holds a value or a choice here already. */
export function isOccupied({ field, live, topic, group }: Slot): boolean {
  if (isCheckable(field)) return group.some((member) => member.live.value === true);
  if (field.type !== 'select') return live.value !== '';
  const isReal = lacksOptions(field)
    ? live.value !== ''
    : realOptions(field).some(({ value }) => value === live.value);
  return isReal && !isUnchosen(field, live, topic);
}

/** Whether an empty field that no one gave a value should get one. `isFirst` is for the form's first text box, which names the record. */
export function isWorthFilling(slot: Slot, manner: Manner, effort: Effort, isFirst: boolean): boolean {
  const { field, topic, group } = slot;
  if (effort === 'none' || isHarmfulBox(slot)) return false;
  if (group.some(({ isRequired }) => isRequired) || topic === 'accept-terms') return true;
  if (manner.isSearch) return isTyped(field) || asksToChoose(field);
  // Radio buttons that start with none chosen want an answer.
  if (field.type === 'radio' && !manner.holdsData) return true;
  const mayBeRequired = manner.isUnmarked && !manner.holdsData;
  const mayChoose = effort !== 'required' && !(effort === 'sparing' && manner.isLong && lacksOptions(field));
  if (mayBeRequired && mayChoose && asksToChoose(field) && topic !== 'language') return true;
  // An empty password in a profile means "no change".
  if (manner.holdsData && topicInfo(topic)?.group === 'Account') return false;
  if (manner.holdsAccount && field.type === 'password') return false;
  if (RISKY_TOPICS.has(topic)) return effort === 'all' && !manner.holdsData && topic !== 'search';
  if (isFirst || topicInfo(topic)?.group === 'Account')
    return effort !== 'required' || manner.isUnmarked || field.type === 'password';
  if (effort === 'required' || effort === 'all') return effort === 'all';
  return hasGoodValue(slot) || (mayBeRequired && field.type !== 'select');
}

/** Ticked, it deletes something or logs out. */
export function isHarmfulBox({ field }: Slot): boolean {
  return (
    isCheckable(field) &&
    dangerPhrases().inText(`${field.attributes.name ?? ''} ${field.label}`) !== undefined
  );
}

/** Whether it is the user name or email address of an account. */
export function isIdentity({ field, topic }: Slot): boolean {
  return isTyped(field) && IDENTITY_TOPICS.includes(topic);
}

export function hasGoodValue({ topic, isSure, isPlanned }: Slot): boolean {
  const isKnown = PLAIN_TOPICS.has(topic) || PERSONAL_GROUPS.has(topicInfo(topic)?.group ?? '');
  return isPlanned || (isSure && isKnown);
}

/** Whether only a record that the app has will do here. */
export function isReference({ field, topic }: Slot): boolean {
  return (
    ['other', 'number', 'code'].includes(topic) &&
    REFERENCE_NAME.test(spacedWords(field.attributes.name ?? ''))
  );
}

/** The slot's value as its control takes it. Undefined where there is nothing to enter. */
export function entryOf(slot: Slot): Entry | undefined {
  const {
    field,
    topic,
    value: { value, status, alternatives = [] },
  } = slot;
  if (value === null) return undefined;
  // A radio button goes off when another goes on.
  if (isCheckable(field))
    return value === true || field.type === 'checkbox' ? { checked: value === true } : undefined;
  const text = String(value);
  const isGiven = status === 'project';
  if (field.type === 'file') {
    const file = sampleFile(text);
    return file && { file };
  }
  if (!isGiven && field.type === 'text' && isReference(slot)) return ANY_OFFERED;
  if (field.type !== 'select') return { text, alternatives: isGiven ? [] : alternatives };
  if (isGiven || !lacksOptions(field)) return { choices: [text], orAny: !isGiven };
  return { choices: isListedTopic(topic) ? [text, ...alternatives] : [], orAny: true };
}
