// The values of the topics in the groups Records, Banking and Systems.
import { helpOf, type Field } from '../../page/form.js';
import type { BuiltInTopic } from '../topics/catalog.js';
import { ibanIn, testBic } from './banks.js';
import { codeSpellings } from './formats.js';
import type { Profile, Recipe } from './profile.js';
import { PUBLIC_KEYS } from './public-keys.js';

/** Spellings, each with the sign by which a field asks for it. */
type Variants = [text: string, sign?: RegExp][];

/** What parts the words of a name: punctuation, or a capital after a small letter. */
const WORD_BREAK = /[_\W]+|(?<=[a-z])(?=[A-Z])/g;

/**
 * Those that the field asks for come first. Otherwise they keep their order. A sign is sought in a text whose first
 * line has the field's names as words, and whose other lines have its help. So `^[^\n]*` limits it to the names.
 */
function asked(field: Field, variants: Variants): string[] {
  const { name = '', id = '' } = field.attributes;
  const said = `${name} ${id} ${field.binding}`.replace(WORD_BREAK, ' ') + `\n${helpOf(field)}`;
  return [...variants.filter(([, sign]) => sign?.test(said)), ...variants].map(([text]) => text);
}

/** Adds the check digit of a GTIN of any length, or of an ISBN-13. */
export function withGtinCheck(digits: string): string {
  const sum = [...digits]
    .reverse()
    .reduce((total, digit, place) => total + Number(digit) * (place % 2 ? 1 : 3), 0);
  return digits + String((10 - (sum % 10)) % 10);
}

/** GS1 keeps the prefix 952 for examples, and 04 for use within a company. The ISBN group 99999 is no country's. */
const barcodes: Recipe = ({ person: { digits } }, field) =>
  asked(field, [
    [withGtinCheck(`95212345${digits}`), /(ean|gtin)\W?13|^(?!.*\bean\W?8).*\bean\b/is],
    [withGtinCheck(`97899999${digits}`), /isbn(?!\W?10)/i],
    [withGtinCheck(`4123456${digits}`), /\bupc|gtin\W?12/i],
    [withGtinCheck(`952${digits}`), /(ean|gtin)\W?8/i],
    [withGtinCheck(`095212345${digits}`), /(itf|gtin)\W?14/i],
    ['9999912346', /isbn\W?10/i],
  ]);

const titles: Recipe = ({ person: { tag } }) => [
  `Sample record ${tag}`,
  'Sample record',
  ...slugsOf(tag),
  'Sample',
];

function slugsOf(tag: string): string[] {
  return [
    `sample-record-${tag}`,
    `sample_record_${tag}`,
    `samplerecord${tag}`,
    'sample-record',
    'samplerecord',
    'sample',
  ];
}

export const descriptions: Recipe = () => [
  'This is sample text that a test entered. It describes nothing real and can be deleted.',
  'Sample text that a test entered',
  'Sample text',
];

function currencies({ country: { currency }, language }: Profile, field: Field): string[] {
  const codes = [currency, 'USD', 'EUR'];
  if (field.tag === 'select' || field.type === 'radio') {
    const names = new Intl.DisplayNames([language, 'en'], { type: 'currency' });
    return codes.flatMap((code) => [code, names.of(code) ?? code]);
  }
  const parts = new Intl.NumberFormat('en', {
    style: 'currency',
    currency,
    currencyDisplay: 'narrowSymbol',
  }).formatToParts(1);
  const symbol = parts.find(({ type }) => type === 'currency')?.value ?? currency;
  return asked(field, [
    [currency, /\b(code|iso)\b/i],
    [currency.toLowerCase()],
    [symbol, /symbol|\bsign\b/i],
  ]);
}

const degrees = (value: number): string[] => [
  value.toFixed(4),
  value.toFixed(2),
  value.toFixed(4).replace('.', ','),
];

/** Beside an IBAN, the BIC is of that IBAN's bank. */
const bics: Recipe = ({ country, bank, topics }) => {
  const iban = topics.has('iban') ? ibanIn(country.code) : undefined;
  const bic = testBic(iban?.slice(0, 2) ?? bank.country, iban);
  return [bic, `${bic}XXX`];
};

const HEX = '0123456789abcdef';

export const BUSINESS_RECIPES: Partial<Record<BuiltInTopic, Recipe>> = {
  title: titles,
  description: descriptions,
  slug: ({ person }) => slugsOf(person.tag),
  tags: () => ['sample', 'sample,test', 'sample, test', 'sample test'],
  code: ({ person: { tag, digits } }) => [
    `TEST${tag}`,
    `test${tag}`,
    `TEST-${tag}`,
    'TEST',
    'test',
    `1${digits}`,
  ],
  barcode: barcodes,
  version: () => ['1.2.3', 'v1.2.3', '1.2', '1'],
  percent: () => ['10', '10%', '10.00', '0.1'],
  currency: currencies,
  duration: (_, field) =>
    asked(field, [
      ['2'],
      ['02:00:00', /h:mm:ss|\d:\d\d:\d\d/i],
      ['02:00', /h:mm|mm:ss|\d:\d\d/i],
      ['PT2H', /8601|\bPT?\d+[DHMS]/],
      ['2h', /\b\d+[smhdw]\b/],
      ['2 hours'],
    ]),
  latitude: ({ place }) => degrees(place.latitude),
  longitude: ({ place }) => degrees(place.longitude),

  'bank-account': ({ bank }, field) => codeSpellings(field, bank.account),
  // Servers take the bare digits more often than the printed form.
  'routing-number': ({ bank }, field) => codeSpellings(field, bank.routingNumber, { bareFirst: true }),
  bic: bics,

  hostname: ({ person: { tag } }, field) =>
    asked(field, [
      [`app${tag}.example.com`],
      ['app.example.com'],
      ['example.com'],
      [`sample${tag}`, /^[^\n]*\bsub ?domain\b/i],
      [`https://app${tag}.example.com`, /(with|including|include) (the )?(protocol|scheme|https?)/i],
    ]),
  port: () => ['8080'],
  // RFC 5737 and RFC 3849 keep these addresses for documentation, and RFC 7042 the hardware ones.
  'ip-address': ({ person: { tag } }, field) =>
    asked(field, [
      ['255.255.255.0', /^[^\n]*(net ?|subnet )mask/i],
      // One address, unless the field speaks of a network or of IPv6 alone. Then a network, unless it is of IPv6 alone.
      [`192.0.2.${tag}`, /^(?!.*(cidr|subnet|ip ?v ?6))|ip ?v ?4(?!.*cidr)/is],
      ['192.0.2.0/24', /^(?!.*ip ?v ?6).*(cidr|subnet)|ip ?v ?4/is],
      ['2001:db8::/64', /cidr|subnet/i],
      [`2001:db8::${tag}`, /ip ?v ?6/i],
    ]),
  'mac-address': ({ person: { tag } }) =>
    [':', '-', ''].map((joint) => ['00', '00', '5E', '00', '53', tag].join(joint)),
  path: ({ person: { tag } }, field) =>
    asked(field, [
      [`/sample/path${tag}`],
      [`sample/path${tag}`, /relative|(no|without( a| the)?) leading slash/i],
      [`/sample/path${tag}/`, /(?<!(no|without) (\w+ ){0,3})trailing slash|ends? with a slash/i],
      [`sample${tag}`],
    ]),
  'api-key': () => [32, 40, 64, 16].map((length) => HEX.repeat(4).slice(0, length)),
  'public-key': (_, field) =>
    asked(field, [
      [PUBLIC_KEYS.ed25519, /ed25519/i],
      [PUBLIC_KEYS.pem, /\bpem\b|begin public|\bjwt\b/i],
      [PUBLIC_KEYS.rsa, /rsa\b/i],
      [PUBLIC_KEYS.bare, /wireguard|base64/i],
    ]),
  uuid: ({ person: { digits } }) => {
    const uuid = `00000000-0000-4000-8000-00000000${digits}`;
    return [uuid, uuid.replaceAll('-', ''), `{${uuid}}`];
  },
  // Once a year, so that no job starts while a test runs.
  cron: (_, field) =>
    asked(field, [
      ['0 3 1 1 *'],
      ['0 0 3 1 1 ?', /quartz/i],
      // The help says that there are six fields, or shows an example with six.
      ['0 0 3 1 1 *', /\b(6|six)[ -](field|part)|(?<![*\d] )([*\d][*\d/]* ){5}[*?]/i],
      ['@yearly'],
    ]),
  // It matches next to nothing, since apps hide, block or delete what their patterns match.
  regex: (_, field) =>
    asked(field, [['^sample-[0-9]+$'], ['/^sample-[0-9]+$/', /delimiter|slashes/i], ['sample']]),
  json: (_, field) =>
    asked(field, [
      ['{"sample":"test"}', /json object/i],
      ['{}'],
      ['["sample"]', /\b(array|list)\b/i],
      ['[]'],
    ]),
  // Each does nothing when it is run.
  'source-code': (_, field) =>
    asked(field, [
      ['<p>Sample text</p>', /html/i],
      ['.sample { color: inherit; }', /css|stylesheet|\bstyles?\b/i],
      ['SELECT 1', /sql/i],
      ['echo sample', /shell|bash|command|\bcmd\b/i],
      ['# sample', /python|ruby|robots|dockerfile/i],
      ['sample: test', /ya?ml/i],
      ['<sample/>', /\bxml/i],
      ['/* sample */', /script|\bjs\b|\bphp\b/i],
    ]),
};
