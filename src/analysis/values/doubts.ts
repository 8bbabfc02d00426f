import { helpOf, type Field } from '../../page/form.js';
import { anyOf } from '../../text/patterns.js';
import type { TopicAnswer } from '../topics/answer.js';
import { hasLiteralPattern, isRequired } from './constraints.js';
import { digitsOf } from './formats.js';

/** The topics whose fields are not filled, each with what messages call it. */
export const UNFILLED_TOPICS = new Map([
  ['captcha', 'a captcha'],
  ['one-time-code', 'a one-time code'],
  ['honeypot', 'a trap for bots'],
]);

/** What a trap tells the people who see it without its style sheet. */
const LEAVE_ALONE = /\b(be left|leave this( field)?) (blank|empty|unchanged)\b/i;

/**
 * The topic to fill a field by. An empty field can stop a whole test, so a topic that would leave it
 * empty gives way to the next likeliest where it is a mere guess, or where the markup speaks against it.
 */
export function topicToFill({ topic, guess, runnersUp, own }: TopicAnswer, field: Field): string {
  if (own) return 'other';
  const looksLikeTrap = (): boolean => isOutOfReach(field) || LEAVE_ALONE.test(helpOf(field));
  const isTrusted = topic === 'honeypot' ? !isRequired(field) && (!guess || looksLikeTrap()) : !guess;
  if (isTrusted || !UNFILLED_TOPICS.has(topic)) return topic;
  return runnersUp.find((next) => !UNFILLED_TOPICS.has(next.topic))?.topic ?? 'other';
}

/** Whether the keyboard or a screen reader passes the field over. */
export function isOutOfReach({ attributes }: Field): boolean {
  return attributes.tabindex === '-1' || attributes['aria-hidden'] === 'true';
}

/** An altered value of these topics is no longer known to be safe, or to agree with the others. */
const EXACT_TOPICS = anyOf(
  'phone fax card-number iban postal-code national-id birth-date card-expiry barcode mac-address cron json regex',
);
const RESERVED_DOMAIN = /(^|[@/.])example\.(com|org)(\/|$)/i;
const CONSTRAINT_ATTRIBUTES = ['pattern', 'min', 'max', 'step', 'minlength', 'maxlength'];

/** Why a text that passes the field's constraints may still be wrong. `ideal` is what the topic would have had. */
export function doubtAbout(
  { text, altered }: { text: string; altered: boolean },
  field: Field,
  topic: string,
  ideal: string,
): string | undefined {
  if (UNFILLED_TOPICS.has(topic)) return `it may be ${UNFILLED_TOPICS.get(topic)}`;
  const leavesReservedDomain =
    RESERVED_DOMAIN.test(ideal) && /\.[a-z]{2}/i.test(text) && !RESERVED_DOMAIN.test(text);
  if (altered && (EXACT_TOPICS.test(topic) || leavesReservedDomain)) {
    return 'it was made up to fit the constraints, so it is not known test data';
  }
  if (hasLiteralPattern(field) && !field.origin)
    return 'its pattern is written as in a script, and a browser that checks it takes the slashes for text';
  const unknown = CONSTRAINT_ATTRIBUTES.find((name) => name in field.computed);
  return unknown && `its ${unknown} is computed at run time, and was not checked`;
}

const PHONE_TOPICS = new Set(['phone', 'fax', 'phone-local']);
/** Fewer digits reach no subscriber. */
const SHORTEST_NUMBER = 7;
/** No change to one of these leaves it known to be no one's, or even readable. */
const UNALTERABLE_TOPICS = new Set(['bank-account', 'routing-number', 'bic', 'public-key']);
/** A host under example.com, or a name without a dot. */
const RESERVED_HOST = /^(https?:\/\/)?([\w-]+\.)*example\.com(:\d+)?\/?$|^[a-z][\w-]*$/i;
/** The IP addresses that are kept for documentation: those in 192.0.2.0/24 and 2001:db8::/32. */
const RESERVED_ADDRESS = /^(192\.0\.2\.\d+(\/(2[4-9]|3[0-2]))?$|2001:0?db8:)/i;

/** Whether a value that was made up to fit a field may be someone's, whom the app would then call, pay or connect to. */
export function mayBeSomeones(madeUp: string, topic: string, field: Field): boolean {
  if (topic === 'hostname') return !RESERVED_HOST.test(madeUp);
  if (topic === 'ip-address') return !RESERVED_ADDRESS.test(madeUp);
  const isPhone = PHONE_TOPICS.has(topic) || (topic === 'other' && field.type === 'tel');
  return UNALTERABLE_TOPICS.has(topic) || (isPhone && digitsOf(madeUp).length >= SHORTEST_NUMBER);
}
