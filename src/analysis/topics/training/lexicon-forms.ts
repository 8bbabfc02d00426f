import { BUSINESS_TOPICS, TOPIC_IDS } from '../catalog.js';
import type { LexiconSource } from '../lexicon.js';
import { FieldMaker, list, times } from './field-maker.js';
import type { LabelledForm, MadeUpForm } from './labelled-form.js';
import { misleadingForms } from './misleading-forms.js';
import { recordForm } from './record-forms.js';
import { render, type ExampleField } from './render-example.js';

const FIELDS_PER_TOPIC = 50;
const FIELDS_PER_CUE = 15;
const FIELDS_PER_TYPE = 8;
const FIELDS_PER_VALUE = 6;
const WORDLESS_FIELDS = 10;
/** `other` is put in far more ways than any topic. */
const OTHER_FIELDS = 4 * FIELDS_PER_TOPIC;
const RECORD_FORMS = 650;
const FOREIGN_FORMS = 250;
const WEIGHT = 0.3;
/** Whether a "Name" is a thing's or a person's depends on its form. */
const TOLD_BY_CAPTION = BUSINESS_TOPICS.filter((topic) => topic !== 'title');

/** Types that tell the topic when no word does. */
const TELLING_TYPES = new Map(
  Object.entries({
    'datetime-local': 'date',
    month: 'date',
    week: 'date',
    tel: 'phone',
    range: 'number',
  }).concat(list('date time color file url email number search password').map((type) => [type, type])),
);

/** Placeholders that show a value in place of a caption. */
const EXAMPLE_VALUES = {
  email: ['you@example.com', 'name@company.org', 'max.muster@beispiel.de'],
  url: ['https://example.com', 'http://www.example.org/page', 'https://', 'www.company.com'],
  phone: ['+44 20 7946 0000', '(555) 555-0100', '555-555-0199', '+49 30 1234567'],
  'card-number': ['1234 5678 9012 3456', '0000 0000 0000 0000'],
  iban: ['DE00 0000 0000 0000 0000 00', 'FR76 0000 0000 0000 0000 0000 000', 'GB00 BANK 0000 0000 0000 00'],
  'postal-code': ['12345', '10001', 'AB1 2CD', 'A1A 1A1'],
  'card-expiry': ['MM/YY', 'MM / YY'],
  date: ['YYYY-MM-DD', 'dd/mm/yyyy', 'TT.MM.JJJJ'],
  time: ['HH:MM', '09:30'],
  color: ['#336699', '#ffffff'],
  'full-name': ['Jane Doe', 'John Smith'],
  'street-address': ['123 Main Street', '1234 Main St'],
  slug: ['my-first-post', 'my-project'],
  version: ['1.0.0', 'v2.3.1'],
  hostname: ['example.com', 'smtp.example.org', 'localhost'],
  'ip-address': ['192.168.1.10', '10.0.0.0/8'],
  'mac-address': ['00:11:22:33:44:55', 'AA:BB:CC:DD:EE:FF'],
  path: ['/var/lib/data', '/path/to/file.txt'],
  'public-key': ['ssh-ed25519 AAAA...', 'ssh-rsa AAAAB3Nza...'],
  uuid: ['00000000-0000-0000-0000-000000000000'],
  cron: ['* * * * *', '0 3 * * 1', '*/10 * * * *', '30 4 1 * *'],
  json: ['{"key": "value"}', '{}'],
};

/** Topics that their options give away, with the concept of such an option. */
const OPTION_CUES = {
  gender: 'gender-value',
  'name-prefix': 'honorific',
  'card-type': 'card-brand',
  country: 'country-name',
  language: 'language-name',
  'sort-order': 'sort-value',
  'time-zone': 'zone-name',
};

/**
 * Makes up forms from the lexicon, for what public data lacks: rare topics and languages, and the
 * forms of business software, where many fields are none of the topics.
 */
export function formsFromLexicon(lexicon: LexiconSource): LabelledForm[] {
  const maker = new FieldMaker(lexicon);
  const loneFields = [
    ...TOPIC_IDS.flatMap((topic) =>
      times(topic === 'other' ? OTHER_FIELDS : FIELDS_PER_TOPIC, () => maker.fromPhrase(topic)),
    ),
    ...TOPIC_IDS.flatMap((topic) => maker.fromTokens(topic)),
    ...[...TELLING_TYPES].flatMap(([type, topic]) =>
      times(FIELDS_PER_TYPE, () => ({ ...maker.unknown(), type, topic })),
    ),
    ...Object.entries(EXAMPLE_VALUES).flatMap(([topic, values]) =>
      values.flatMap((placeholder) =>
        times(FIELDS_PER_VALUE, () => ({ ...maker.unknown(), topic, type: 'text', label: '', placeholder })),
      ),
    ),
    ...Object.entries(OPTION_CUES).flatMap(([topic, cue]) =>
      times(FIELDS_PER_CUE, () => choiceOf(maker, topic, cue)),
    ),
    ...['email', 'password'].flatMap((topic) => times(FIELDS_PER_TOPIC, () => maker.repeated(topic))),
    ...times(WORDLESS_FIELDS, () => ({ topic: 'other', type: 'text', name: '', label: '' })),
  ];
  const forms = [
    ...loneFields.map((field) => ({ ...render([field], {}), isolated: true })),
    ...times(RECORD_FORMS, () => recordForm(maker)),
    ...misleadingForms(maker),
    ...times(FOREIGN_FORMS, () => foreignForm(maker)),
  ];
  return forms.map((form, number) => ({ ...form, site: `made up ${number}`, weight: WEIGHT }));
}

/** The labelled apps are nearly all in English, so nothing else shows that a caption alone counts in any language. */
function foreignForm(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const fields = times(1 + random.below(4), () => {
    const topic = random.pick(TOLD_BY_CAPTION);
    const attributes = `id=${random.pick(['f', 'field', 'input-'])}${random.below(100_000)}`;
    return { topic, type: 'text', name: '', label: maker.phrase(topic, 1), attributes };
  });
  return render(fields, {});
}

function choiceOf(maker: FieldMaker, topic: string, cue: string): ExampleField {
  const options = times(2 + maker.random.below(3), () => maker.phrase(cue, 0.2)).join(';');
  return { ...maker.unknown(), topic, type: maker.random.pick(['select', 'radio']), label: '', options };
}
