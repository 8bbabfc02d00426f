import type { Field } from '../../page/form.js';
import type { BuiltInTopic } from '../topics/catalog.js';
import { ibanIn } from './banks.js';
import { BUSINESS_RECIPES, descriptions } from './business-recipes.js';
import { constraintsOf } from './constraints.js';
import { countryNames } from './countries.js';
import { codeSpellings, digitsOf, formatDate, inShownLayout, mentions, shownDateLayout } from './formats.js';
import { dialledArea, phoneNumbers, phoneOf } from './phones.js';
import type { Profile, Recipe, Stay } from './profile.js';
import { dateForType, SECONDS_PER_DAY } from './scales.js';
import { nearestInRange } from './validity.js';

const NUMBER_BEFORE_STREET = new Set(['US', 'GB', 'CA', 'AU', 'IN', 'FR']);
const DOTTED_DATE_LANGUAGES = new Set(['de', 'ru', 'pl', 'fi']);
/** A year of two digits, as a placeholder shows it in English, German and the Romance languages. */
const SHORT_YEAR = /(?<![a-z])(yy|jj|aa)(?![a-z])/i;
const SEX_WORDS = {
  female: 'Female Woman F Weiblich Femme Féminin Mujer Femenino Donna Feminino Vrouw Kobieta Женский 女性 女',
  male: 'Male Man M Männlich Homme Masculin Hombre Masculino Uomo Mężczyzna Мужской 男性 男',
};
const TITLES = {
  female: 'Ms Mrs Miss Frau Madame Mme Sra Señora Signora Mevrouw Pani',
  male: 'Mr Herr Monsieur Sr Señor Signor Dhr Heer Pan',
};
const MOBILE_WORDS = /^(mobil|cell|handy|movil|celular|portable|gsm|telemovel|komork)/;
const END_WORDS = /^(end|to|until|till|return|returning|out|checkout|dropoff|bis|fin|hasta)$/;
/** From a start to its end, in the unit of each type's `step`: a week for dates, an hour for times. */
const STAYS = new Map(
  Object.entries({ date: 7, month: 1, week: 1, time: 3600, 'datetime-local': 7 * SECONDS_PER_DAY }),
);
/** A user name is an initial, this many letters of the last name, and two digits. Most apps take 8 to 12 characters. */
const USERNAME_STEM = { shortest: 5, longest: 9 };
const SHORT_PASSWORD_LENGTH = 8;

/** A text as it is, then without accents, then without punctuation, then without spaces. */
function plainer(...texts: string[]): string[] {
  const unaccented = texts.map((text) =>
    text
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .replaceAll('ß', 'ss'),
  );
  const unpunctuated = unaccented.map((text) => text.replace(/[^\p{L}\p{N} ]/gu, ''));
  return [...texts, ...unaccented, ...unpunctuated, ...unpunctuated.map((text) => text.replaceAll(' ', ''))];
}

function dates(date: Date, { country }: Profile, field: Field, usual?: string[]): string[] {
  const native = dateForType(field.type, date);
  if (native) return [native];
  const dayFirst = country.code !== 'US';
  const local = DOTTED_DATE_LANGUAGES.has(country.language) ? 'dd.mm.yyyy' : 'dd/mm/yyyy';
  const common = [
    dayFirst ? local : 'mm/dd/yyyy',
    'yyyy-mm-dd',
    'dd/mm/yyyy',
    'mm/dd/yyyy',
    'dd.mm.yyyy',
    'dd-mm-yyyy',
  ];
  const layouts = [
    shownDateLayout(field, dayFirst) ?? [],
    usual ?? [...common, 'yyyy/mm/dd', 'yyyymmdd', 'dd/mm/yy'],
  ];
  return layouts.flat().map((layout) => formatDate(date, layout));
}

function months(date: Date, { language }: Profile, field: Field): string[] {
  const numbers = [formatDate(date, 'mm'), formatDate(date, 'm')];
  if (field.options.every(({ text }, index) => index === 0 || /^\d+$/.test(text))) return numbers;
  const name = (locale: string, month: 'long' | 'short'): string =>
    date.toLocaleString([locale, 'en'], { month, timeZone: 'UTC' });
  return [...numbers, ...[language, 'en'].flatMap((locale) => [name(locale, 'long'), name(locale, 'short')])];
}

function years(date: Date, field: Field): string[] {
  const both = [formatDate(date, 'yyyy'), formatDate(date, 'yy')];
  return SHORT_YEAR.test(`${field.attributes.placeholder} ${field.label}`) ? both.reverse() : both;
}

const days = (date: Date): string[] => [formatDate(date, 'dd'), formatDate(date, 'd')];
/** A validator such as `@Past` gives a field the format `past`. */
const stayFor = ({ calendar }: Profile, field: Field): Stay =>
  field.attributes.inputmode === 'past' ? calendar.past : calendar.future;
const dayOfStay = (profile: Profile, field: Field): Date =>
  stayFor(profile, field)[mentions(field, END_WORDS) ? 'end' : 'start'];

/** For a date or time input: the start or the end of a stay. The two keep their order wherever `min` and `max` move them. */
function withinRange(profile: Profile, field: Field): string[] | undefined {
  const stay = STAYS.get(field.type);
  const range = stay && constraintsOf(field).range;
  if (!range) return undefined;
  const usual = range.scale.parse(dateForType(field.type, stayFor(profile, field).start) ?? '') ?? 0;
  const start = Math.max(range.min, Math.min(usual, range.max - stay));
  return [nearestInRange(range, mentions(field, END_WORDS) ? start + Math.max(stay, range.step) : start)];
}

const fullNames: Recipe = ({ person, language }) => {
  const names = [person.firstName, person.lastName];
  return [
    ...plainer((language === 'ja' ? names.reverse() : names).join(' ')),
    `${person.plainFirstName} ${person.plainLastName}`,
  ];
};

const usernames: Recipe = ({ person: { plainFirstName: first, plainLastName: last, tag } }) => [
  `${first[0]}${last.slice(0, USERNAME_STEM.longest).padEnd(USERNAME_STEM.shortest, first)}${tag}`,
  first + last,
  first + tag,
  first,
];

const emails: Recipe = ({ person: { plainFirstName: first, plainLastName: last, tag } }) =>
  [`${first}.${last}${tag}`, first + last, first].flatMap((local) => [
    `${local}@example.com`,
    `${local}@example.org`,
  ]);

/** The password, then spellings for apps that take other symbols, no symbols, or only eight characters. */
export function passwords(password: string): string[] {
  const alphanumeric = password.replace('!', 'k').replace('@', 'w');
  const otherSymbols = ['!', '@', '#', '$', '_', '-'].map((symbol) => password.replace(/[!@]/g, symbol));
  const short = [password, alphanumeric].map((text) => text.slice(0, SHORT_PASSWORD_LENGTH));
  return [password, ...otherSymbols, alphanumeric, ...short];
}

const streets: Recipe = ({ person: { streetName, houseNumber }, country, topics }) => {
  const line = NUMBER_BEFORE_STREET.has(country.code)
    ? `${houseNumber} ${streetName}`
    : `${streetName} ${houseNumber}`;
  return plainer(...(topics.has('house-number') ? [streetName, line] : [line]));
};

const phones: Recipe = (profile, field) => phoneNumbers(profile, field, mentions(field, MOBILE_WORDS));
const ownPasswords: Recipe = ({ person }) => passwords(person.password);
const urls: Recipe = ({ person }) => [
  `https://example.com/${person.plainLastName}`,
  'https://example.com',
  'http://www.example.com',
  'example.com',
];
const prose: Recipe = ({ person }) => plainer(person.sentences.join(' '), person.sentences[0]);
const numbers: Recipe = () => ['2'];
const colors: Recipe = () => ['#3366cc', 'Blue'];
const stayDates: Recipe = (profile, field) =>
  withinRange(profile, field) ?? dates(dayOfStay(profile, field), profile, field);

const RECIPES: Partial<Record<BuiltInTopic, Recipe>> = {
  ...BUSINESS_RECIPES,
  'full-name': fullNames,
  'first-name': ({ person }) => [...plainer(person.firstName), person.plainFirstName],
  'middle-name': ({ person }) => plainer(person.middleName),
  'last-name': ({ person }) => [...plainer(person.lastName), person.plainLastName],
  nickname: usernames,
  'name-prefix': ({ person }) => `${TITLES[person.sex]} ${SEX_WORDS[person.sex]}`.split(' '),
  'name-suffix': () => ['Jr'],
  gender: ({ person }) => `${SEX_WORDS[person.sex]} ${TITLES[person.sex]}`.split(' '),
  'national-id': ({ country }, field) => codeSpellings(field, country.nationalId ?? '123456789'),
  organization: ({ person }) => plainer(person.organization),
  'job-title': ({ person }) => plainer(person.jobTitle),
  'tax-id': ({ country }, field) => {
    const id = country.taxId ?? `${country.code}123456789`;
    return [...codeSpellings(field, id), digitsOf(id)];
  },
  username: usernames,
  'username-or-email': (profile, field) => [...emails(profile, field), ...usernames(profile, field)],
  email: emails,
  'email-confirmation': emails,
  password: ownPasswords,
  'password-confirmation': ownPasswords,
  'security-question': () => plainer('What was the name of your first pet?'),
  'security-answer': () => ['Biscuit'],
  phone: phones,
  fax: (profile, field) => phoneNumbers(profile, field, false),
  'phone-country-code': ({ country, language }, field) => [
    ...(field.tag === 'select' ? countryNames(country, language) : []),
    ...['+', '', '00'].map((prefix) => prefix + country.dialCode),
  ],
  'phone-area-code': (profile) => [dialledArea(profile, phoneOf(profile)), phoneOf(profile).area],
  'phone-local': (profile, field) =>
    profile.topics.has('phone-area-code') ? [phoneOf(profile).local] : phones(profile, field),
  'phone-extension': () => ['101'],
  url: urls,
  'street-address': streets,
  'address-line2': ({ person }) => [...plainer(person.addressLine2), '2'],
  'street-name': ({ person }) => plainer(person.streetName),
  'house-number': ({ person }) => [person.houseNumber],
  district: ({ place }) => plainer(place.city),
  city: ({ place }) => plainer(place.city),
  state: ({ place, country }) => [
    ...plainer(place.state),
    place.stateCode,
    `${country.code}-${place.stateCode}`,
  ],
  'postal-code': ({ place }, field) => codeSpellings(field, place.postalCode),
  country: ({ country, language }) => countryNames(country, language),
  'card-number': ({ card }, field) => [
    ...inShownLayout(field, [card.number]),
    digitsOf(card.number),
    card.number,
  ],
  'card-name': fullNames,
  'card-expiry': (profile, field) =>
    dates(profile.calendar.expiry, profile, field, ['mm/yy', 'mm/yyyy', 'mm / yy', 'mmyy', 'mmyyyy']),
  'card-expiry-month': (profile, field) => months(profile.calendar.expiry, profile, field),
  'card-expiry-year': ({ calendar }, field) => years(calendar.expiry, field),
  'card-security-code': ({ card }) => [card.securityCode],
  'card-type': ({ card }) => card.names,
  iban: ({ country }) => {
    const iban = ibanIn(country.code);
    const inGroupsOfFour = iban.replace(/.{4}(?=.)/g, '$& ');
    return [iban, inGroupsOfFour];
  },
  amount: () => ['25', '25.00', '25,00'],
  quantity: () => ['1'],
  'promo-code': () => ['TEST10'],
  'birth-date': (profile, field) => dates(profile.person.birthDate, profile, field),
  'birth-day': ({ person }) => days(person.birthDate),
  'birth-month': (profile, field) => months(profile.person.birthDate, profile, field),
  'birth-year': ({ person }, field) => years(person.birthDate, field),
  date: stayDates,
  day: (profile, field) => days(dayOfStay(profile, field)),
  month: (profile, field) => months(dayOfStay(profile, field), profile, field),
  year: (profile, field) => years(dayOfStay(profile, field), field),
  time: (profile, field) => {
    const hour = mentions(field, END_WORDS) ? 11 : 10;
    const written = [`${hour}:30`, `${hour}:30 AM`, `${hour}:30:00`, `${hour}30`];
    return withinRange(profile, field) ?? written;
  },
  'time-zone': () => ['UTC', 'GMT'],
  search: () => ['test'],
  subject: ({ person }) => [`Sample subject ${person.tag}`, 'Sample subject'],
  message: prose,
  about: prose,
  number: (_, field) => (mentions(field, /^age$/) ? ['35'] : ['2']),
  color: colors,
  language: ({ language }) => [
    ...[language, 'en'].map(
      (locale) => new Intl.DisplayNames([locale, 'en'], { type: 'language' }).of(language) ?? language,
    ),
    language,
  ],
};

/** What an input type or mode asks for, whatever the field's topic. */
const TYPE_RECIPES = new Map<string, Recipe>([
  ['email', emails],
  ['url', urls],
  ['tel', phones],
  ['password', ownPasswords],
  ['color', colors],
  ['textarea', descriptions],
  ...['number', 'range', 'numeric', 'decimal'].map((type) => [type, numbers] as const),
  ...['date', 'month', 'week', 'time', 'datetime-local'].map((type) => [type, stayDates] as const),
]);

/** The ways to write what a topic asks for. Empty for `other`, and for a project's own topics. */
export function topicCandidates(topic: string, profile: Profile, field: Field): string[] {
  // Code that parses the value says more than the field's words do.
  if (field.attributes.inputmode === 'json')
    return [field.attributes.placeholder?.startsWith('[') ? '[]' : '{}'];
  return Object.hasOwn(RECIPES, topic) ? [...new Set(RECIPES[topic as BuiltInTopic]?.(profile, field))] : [];
}

/** Values for a field of which nothing is known but its markup. `type` is the one that its constraints have. */
export function typeCandidates(type: string, profile: Profile, field: Field): string[] {
  const recipe = TYPE_RECIPES.get(type) ?? TYPE_RECIPES.get(field.attributes.inputmode);
  if (recipe) return [...recipe(profile, field), '2'];
  return shownDateLayout(field, true) ? stayDates(profile, field) : ['Sample text', 'Sample', '2'];
}
