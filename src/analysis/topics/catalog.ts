import type { Field } from '../../page/form.js';

/** The built-in topics. Their ids are public: they appear in JSON output and in project settings. */
export const TOPICS = {
  'full-name': { group: 'Person', title: 'Full name', autocomplete: ['name'] },
  'first-name': { group: 'Person', title: 'First name', autocomplete: ['given-name', 'cc-given-name'] },
  'middle-name': {
    group: 'Person',
    title: 'Middle name',
    autocomplete: ['additional-name', 'cc-additional-name'],
  },
  'last-name': { group: 'Person', title: 'Last name', autocomplete: ['family-name', 'cc-family-name'] },
  nickname: { group: 'Person', title: 'Nickname', autocomplete: ['nickname'] },
  'name-prefix': { group: 'Person', title: 'Title before a name', autocomplete: ['honorific-prefix'] },
  'name-suffix': { group: 'Person', title: 'Suffix after a name', autocomplete: ['honorific-suffix'] },
  gender: { group: 'Person', title: 'Gender', autocomplete: ['sex'] },
  'national-id': { group: 'Person', title: 'National identity number' },
  organization: { group: 'Work', title: 'Organization', autocomplete: ['organization'] },
  'job-title': { group: 'Work', title: 'Job title', autocomplete: ['organization-title'] },
  'tax-id': { group: 'Work', title: 'Tax or VAT number' },
  username: { group: 'Account', title: 'Username', autocomplete: ['username'] },
  'username-or-email': { group: 'Account', title: 'Username or email', autocomplete: ['username'] },
  email: { group: 'Account', title: 'Email address', autocomplete: ['email'] },
  'email-confirmation': { group: 'Account', title: 'Email address, repeated', autocomplete: ['email'] },
  password: { group: 'Account', title: 'Password', autocomplete: ['current-password', 'new-password'] },
  'password-confirmation': { group: 'Account', title: 'Password, repeated', autocomplete: ['new-password'] },
  'one-time-code': { group: 'Account', title: 'One-time code', autocomplete: ['one-time-code'] },
  'security-question': { group: 'Account', title: 'Security question' },
  'security-answer': { group: 'Account', title: 'Answer to a security question' },
  'remember-me': { group: 'Consent', title: 'Stay signed in' },
  'accept-terms': { group: 'Consent', title: 'Accept the terms' },
  subscribe: { group: 'Consent', title: 'Subscribe to messages' },
  captcha: { group: 'Bot checks', title: 'Captcha' },
  honeypot: { group: 'Bot checks', title: 'Trap for bots, to be left empty' },
  phone: { group: 'Contact', title: 'Phone number', autocomplete: ['tel', 'tel-national'] },
  'phone-country-code': { group: 'Contact', title: 'Phone country code', autocomplete: ['tel-country-code'] },
  'phone-area-code': { group: 'Contact', title: 'Phone area code', autocomplete: ['tel-area-code'] },
  'phone-local': {
    group: 'Contact',
    title: 'Phone number after the area code',
    autocomplete: ['tel-local', 'tel-local-prefix', 'tel-local-suffix'],
  },
  'phone-extension': { group: 'Contact', title: 'Phone extension', autocomplete: ['tel-extension'] },
  fax: { group: 'Contact', title: 'Fax number' },
  url: { group: 'Contact', title: 'Web address', autocomplete: ['url', 'photo', 'impp'] },
  'street-address': {
    group: 'Address',
    title: 'First or only address line',
    autocomplete: ['address-line1', 'street-address'],
  },
  'address-line2': {
    group: 'Address',
    title: 'Further address detail',
    autocomplete: ['address-line2', 'address-line3'],
  },
  'street-name': { group: 'Address', title: 'Street name' },
  'house-number': { group: 'Address', title: 'House number' },
  district: { group: 'Address', title: 'District', autocomplete: ['address-level3', 'address-level4'] },
  city: { group: 'Address', title: 'City', autocomplete: ['address-level2'] },
  state: { group: 'Address', title: 'State or province', autocomplete: ['address-level1'] },
  'postal-code': { group: 'Address', title: 'Postal code', autocomplete: ['postal-code'] },
  country: { group: 'Address', title: 'Country', autocomplete: ['country', 'country-name'] },
  'card-number': { group: 'Payment', title: 'Card number', autocomplete: ['cc-number'] },
  'card-name': { group: 'Payment', title: 'Name on the card', autocomplete: ['cc-name'] },
  'card-expiry': { group: 'Payment', title: 'Card expiry', autocomplete: ['cc-exp'] },
  'card-expiry-month': { group: 'Payment', title: 'Card expiry month', autocomplete: ['cc-exp-month'] },
  'card-expiry-year': { group: 'Payment', title: 'Card expiry year', autocomplete: ['cc-exp-year'] },
  'card-security-code': { group: 'Payment', title: 'Card security code', autocomplete: ['cc-csc'] },
  'card-type': { group: 'Payment', title: 'Card type', autocomplete: ['cc-type'] },
  iban: { group: 'Payment', title: 'IBAN' },
  amount: { group: 'Payment', title: 'Amount of money', autocomplete: ['transaction-amount'] },
  quantity: { group: 'Payment', title: 'Quantity to buy' },
  'promo-code': { group: 'Payment', title: 'Promotion or invitation code' },
  'birth-date': { group: 'Time', title: 'Date of birth', autocomplete: ['bday'] },
  'birth-day': { group: 'Time', title: 'Day of birth', autocomplete: ['bday-day'] },
  'birth-month': { group: 'Time', title: 'Month of birth', autocomplete: ['bday-month'] },
  'birth-year': { group: 'Time', title: 'Year of birth', autocomplete: ['bday-year'] },
  date: { group: 'Time', title: 'Date' },
  day: { group: 'Time', title: 'Day' },
  month: { group: 'Time', title: 'Month' },
  year: { group: 'Time', title: 'Year' },
  time: { group: 'Time', title: 'Time of day' },
  'time-zone': { group: 'Time', title: 'Time zone' },
  search: { group: 'Content', title: 'Search query' },
  'search-filter': { group: 'Content', title: 'Filter for a search or listing' },
  'sort-order': { group: 'Content', title: 'Sort order' },
  subject: { group: 'Content', title: 'Subject of a message' },
  message: { group: 'Content', title: 'Body of a message' },
  about: { group: 'Content', title: 'Free text of a profile' },
  file: { group: 'Content', title: 'File' },
  number: { group: 'Content', title: 'Number' },
  color: { group: 'Content', title: 'Colour' },
  language: { group: 'Content', title: 'Language', autocomplete: ['language'] },
  title: { group: 'Records', title: 'Name or title of a thing' },
  description: { group: 'Records', title: 'Description of a thing' },
  slug: { group: 'Records', title: 'Slug' },
  tags: { group: 'Records', title: 'Tags' },
  code: { group: 'Records', title: 'Code or reference of a record' },
  barcode: { group: 'Records', title: 'GTIN, EAN or ISBN' },
  version: { group: 'Records', title: 'Version number' },
  percent: { group: 'Records', title: 'Percentage' },
  currency: { group: 'Records', title: 'Currency' },
  duration: { group: 'Records', title: 'Duration' },
  latitude: { group: 'Records', title: 'Latitude' },
  longitude: { group: 'Records', title: 'Longitude' },
  'bank-account': { group: 'Banking', title: 'Bank account number' },
  'routing-number': { group: 'Banking', title: 'Routing number or sort code' },
  bic: { group: 'Banking', title: 'BIC' },
  hostname: { group: 'Systems', title: 'Host name or domain' },
  port: { group: 'Systems', title: 'Port' },
  'ip-address': { group: 'Systems', title: 'IP address' },
  'mac-address': { group: 'Systems', title: 'MAC address' },
  path: { group: 'Systems', title: 'Path' },
  'api-key': { group: 'Systems', title: 'API key, token or secret' },
  'public-key': { group: 'Systems', title: 'Public key' },
  uuid: { group: 'Systems', title: 'UUID' },
  cron: { group: 'Systems', title: 'Cron schedule' },
  regex: { group: 'Systems', title: 'Regular expression' },
  json: { group: 'Systems', title: 'JSON' },
  'source-code': { group: 'Systems', title: 'Source code or command' },
  other: { group: 'Other', title: 'None of the topics' },
} as const satisfies Record<string, TopicInfo>;

export interface TopicInfo {
  group: string;
  title: string;
  /** The HTML `autocomplete` tokens that suit the topic, the usual one first. */
  autocomplete?: readonly string[];
}

export type BuiltInTopic = keyof typeof TOPICS;

export const TOPIC_IDS = Object.keys(TOPICS) as BuiltInTopic[];

/** The first models and the public form sets have none of these: such fields are `other` or `number` to them. */
export const BUSINESS_TOPICS = TOPIC_IDS.filter((topic) =>
  ['Records', 'Banking', 'Systems'].includes(TOPICS[topic].group),
);

/** Undefined for a project's own topic. */
export function topicInfo(topic: string): TopicInfo | undefined {
  return Object.hasOwn(TOPICS, topic) ? TOPICS[topic as BuiltInTopic] : undefined;
}

const AUTOCOMPLETE_TOKENS = new Set(TOPIC_IDS.flatMap((topic) => topicInfo(topic)?.autocomplete ?? []));

/** The token of a field's `autocomplete` that names its content (`shipping postal-code`), if it is valid. */
export function autocompleteToken({ attributes }: Field): string | undefined {
  const tokens = attributes.autocomplete?.toLowerCase().split(/\s+/);
  return tokens?.findLast((token) => AUTOCOMPLETE_TOKENS.has(token));
}

/** What the forms of business apps do. The first models knew none of these. */
export const TASK_KINDS = ['create', 'edit', 'settings', 'change-password', 'confirm-deletion'] as const;

/** A model scores the kinds in this order, so new ones go last. */
export const FORM_KINDS = [
  'login',
  'registration',
  'recovery',
  'search',
  'contact',
  'newsletter',
  'checkout',
  'other',
  ...TASK_KINDS,
] as const;

export type FormKind = (typeof FORM_KINDS)[number];

export function isTaskKind(kind: string): boolean {
  return (TASK_KINDS as readonly string[]).includes(kind);
}
