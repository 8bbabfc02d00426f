import type { Field } from '../../page/form.js';
import { BUSINESS_TOPICS, TOPIC_IDS, type BuiltInTopic } from './catalog.js';
import type { ModelParts } from './model-file.js';

const DATES: BuiltInTopic[] = ['date', 'birth-date', 'card-expiry'];
const WORDED: BuiltInTopic[] = [
  'full-name',
  'first-name',
  'middle-name',
  'last-name',
  'nickname',
  'email',
  'subject',
  'message',
  'city',
  'title',
  'description',
  'slug',
  'tags',
  'hostname',
  'ip-address',
  'path',
  'source-code',
];

/** The input types that only some built-in topics can have. A trap for bots can have any. */
const POSSIBLE_TOPICS = new Map<string, readonly BuiltInTopic[]>([
  ['date', DATES],
  ['month', [...DATES, 'month']],
  ['week', ['date']],
  ['datetime-local', DATES],
  ['time', ['time', 'duration']],
  ['color', ['color']],
  ['file', ['file']],
  ['url', ['url']],
  ['range', ['number', 'amount', 'quantity', 'search-filter', 'percent', 'duration']],
  ['email', ['email', 'email-confirmation', 'username-or-email', 'username']],
  ['number', TOPIC_IDS.filter((topic) => !WORDED.includes(topic))],
  [
    'checkbox',
    ['remember-me', 'accept-terms', 'subscribe', 'captcha', 'search-filter', 'gender', 'subject', 'other'],
  ],
]);

/** What the boxes of a short code cannot ask for, even with `type=tel`. A live page gives one field for the row. */
const LONG: BuiltInTopic[] = ['phone', 'fax', 'email', 'url', 'search'];
const MAX_CODE_LENGTH = 6;
/** The escapes and classes of a pattern. A letter outside them is fixed, as none of a one-time code's is. */
const VARYING = /\\p\{[^}]*\}|\\.|\[[^\]]*\]/gi;

/** Returns a function that gives the places in `topics` that a field's control rules out. A project's own topics never are. */
export function impossibleTopics({
  topics,
  version,
}: Pick<ModelParts, 'topics' | 'version'>): (field: Field) => number[] {
  // In a model of version 1, a `title` or a `code` is its author's own topic.
  const ids = TOPIC_IDS.filter((topic) => version > 1 || !BUSINESS_TOPICS.includes(topic));
  const placesOf = (some: readonly string[]): number[] =>
    [...topics.keys()].filter((place) => some.includes(topics[place]));
  const byType = new Map(
    [...POSSIBLE_TOPICS].map(([type, possible]) => [
      type,
      placesOf(ids.filter((topic) => topic !== 'honeypot' && !possible.includes(topic))),
    ]),
  );
  const [traps, long, oneTime] = [placesOf(['honeypot']), placesOf(LONG), placesOf(['one-time-code'])];

  return ({ type, attributes }) => {
    const ruledOut = byType.get(type) ?? [];
    if (version === 1) return ruledOut;
    const { minlength = '1', maxlength, pattern = '' } = attributes;
    const hasFixedLetter = pattern !== '' && /[a-z]/i.test(pattern.replace(VARYING, ''));
    const isShortCode = minlength === maxlength && Number(maxlength) <= MAX_CODE_LENGTH;
    const isRequired = 'required' in attributes;
    if (!isRequired && !isShortCode && !hasFixedLetter) return ruledOut;
    // A trap must stay empty. An unseen input that is required holds the value of a drawn drop-down.
    return ruledOut.concat(isRequired ? traps : [], isShortCode ? long : [], hasFixedLetter ? oneTime : []);
  };
}
