// A field's purpose, in the sense of WCAG 1.3.5: the `autocomplete` value of a field about the user.
import { attributeText, isCheckable, type Field, type Form } from '../../page/form.js';
import { words } from '../../text/words.js';
import type { FormAnswer } from './answer.js';
import { autocompleteToken, isTaskKind, topicInfo, type FormKind } from './catalog.js';

const OWN_DETAILS = new Set(['my', 'your']);

/** These have a token, but are as often about something else than the user. */
const IMPERSONAL_TOPICS = new Set(['amount', 'language', 'url']);

const SOMEONE_ELSE = new Set(
  `friend friends recipient recipients receiver their referrer referral referee sponsor invite invitee colleague
  spouse partner child parent guardian emergency gift guest passenger beneficiary employer manager`.split(
    /\s+/,
  ),
);

/** Tokens of one family stand in for each other too often to call any of them a contradiction. */
const FAMILIES = [
  /^(username|email|nickname)$/,
  /^(username|tel.*)$/,
  /^(name|cc-name|nickname|username)$/,
  /^(cc-)?given-name$/,
  /^(cc-)?additional-name$/,
  /^(cc-)?family-name$/,
  /^(street-address|address-line\d)$/,
  /^address-level[234]$/,
  /^country/,
];

/** For each field, the `autocomplete` value that suits it, or undefined where none surely does. */
export function purposeOf(form: Form, answer: FormAnswer): (string | undefined)[] {
  if (!isAboutTheUser(form, answer.kind)) return [];
  const topics = new Set(answer.fields.map(({ topic }) => topic));
  const purposes = form.fields.map((field, index) =>
    fieldPurpose(field, answer.fields[index].topic, answer.kind, topics),
  );

  // Two fields with one purpose are two people's, or parts of one value. A confirmation is neither.
  const counts = new Map<string | undefined, number>();
  purposes.forEach((purpose, index) => {
    if (!answer.fields[index].topic.endsWith('-confirmation'))
      counts.set(purpose, (counts.get(purpose) ?? 0) + 1);
  });
  return purposes.map((purpose) => ((counts.get(purpose) ?? 0) > 1 ? undefined : purpose));
}

/** The token that names another purpose than `right`. `off` and made-up tokens are choices, and are respected. */
export function contradictingToken(field: Field, right: string): string | undefined {
  const token = autocompleteToken(field);
  if (!isPersonalToken(token) || token === right) return undefined;
  return FAMILIES.some((family) => family.test(token) && family.test(right)) ? undefined : token;
}

/** Authors put the two exceptions on any field, to keep password managers away. */
function isPersonalToken(token: string | undefined): token is string {
  return token !== undefined && token !== 'new-password' && token !== 'one-time-code';
}

function isAboutTheUser({ attributes, fields }: Form, kind: FormKind): boolean {
  if (kind === 'change-password') return true;
  if (kind !== 'other' && !isTaskKind(kind)) return kind !== 'search';
  // Any other form may well be a customer's record or an invitation, so it has to say so.
  // Its classes do not count: `my-4` is a margin.
  const names = [attributes.id, attributes.name, attributes.action, ...fields.map(({ section }) => section)];
  return (
    words([...new Set(names)].join(' ')).some((word) => OWN_DETAILS.has(word)) ||
    fields.some((field) => /^your\b/i.test(field.label) || isPersonalToken(autocompleteToken(field)))
  );
}

function fieldPurpose(field: Field, topic: string, kind: FormKind, topics: Set<string>): string | undefined {
  const info = topicInfo(topic);
  if (!info?.autocomplete || IMPERSONAL_TOPICS.has(topic) || isCheckable(field)) return undefined;
  const own = words(
    `${field.label} ${attributeText(field, 'name')} ${attributeText(field, 'id')} ${field.binding}`,
  );
  const around = [...own, ...words(`${attributeText(field, 'placeholder')} ${field.section}`)];
  if (around.some((word) => SOMEONE_ELSE.has(word))) return undefined;

  if (topic === 'password') return passwordPurpose(own, kind, topics);
  // Password managers look for `username` beside a password, whatever the account's name looks like.
  if (topic === 'email' && kind === 'login' && !topics.has('username')) return 'username';
  if (topic === 'street-address' && field.tag === 'textarea') return `${addressKind(own)}street-address`;
  if (topic === 'country' && field.tag !== 'select') return `${addressKind(own)}country-name`;
  if (topic === 'phone' && topics.has('phone-country-code')) return `${addressKind(own)}tel-national`;
  return (kind === 'checkout' || info.group === 'Address' ? addressKind(own) : '') + info.autocomplete[0];
}

function passwordPurpose(own: string[], kind: FormKind, topics: Set<string>): string | undefined {
  if (own.includes('current') || own.includes('old')) return 'current-password';
  if (own.includes('new') || topics.has('password-confirmation')) return 'new-password';
  if (kind === 'login' || kind === 'confirm-deletion') return 'current-password';
  return kind === 'registration' ? 'new-password' : undefined;
}

function addressKind(own: string[]): string {
  const billing = own.includes('billing') || own.includes('bill');
  const shipping = own.includes('shipping') || own.includes('ship') || own.includes('delivery');
  if (billing === shipping) return '';
  return billing ? 'billing ' : 'shipping ';
}
