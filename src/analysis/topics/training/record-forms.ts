// The forms of business software, which public pages lack.
import { BUSINESS_TOPICS } from '../catalog.js';
import { thinned } from './example-forms.js';
import { identifier, list, times, type FieldMaker } from './field-maker.js';
import type { MadeUpForm } from './labelled-form.js';
import { render, type ExampleField } from './render-example.js';

/** What stands among the `other` fields of a settings form or a record's form. */
const RECORD_TOPICS =
  list(`number number number number date date url url time color language file email username
  password amount time-zone phone about message message search email url amount path one-time-code title code code duration duration`).concat(
    BUSINESS_TOPICS,
  );
const RECORD_KINDS = ['create', 'edit', 'settings'] as const;
/** Without a heading or a button that names it, a task may show in many fields, but not in one or two. */
const MIN_TELLING_FIELDS = 3;
/** The share of forms that have only switches, a title, a description, and translation keys for captions. */
const SHARE = { switches: 0.25, title: 0.45, description: 0.2, keys: 0.3 };
/** A draw below one of these, in turn, gives a field of that sort. The rest choose another record. */
const DRAW_BELOW = { unknown: 0.2, topic: 0.6, other: 0.85 };
const MAX_FURTHER_FIELDS = 6;
const KEY_FORMS: ((scope: string, caption: string) => string)[] = [
  (scope, caption) => `${scope} ${caption} label`,
  (scope, caption) => `${scope} label ${caption}`,
  (scope, caption) => `${scope} fields ${caption}`,
  (scope, caption) => `${scope} form ${caption} title`,
  (_, caption) => `common ${caption}`,
];

/** The form of some thing: its bare "Name" is not a person's, and its selects filter nothing. */
export function recordForm(maker: FieldMaker): MadeUpForm {
  const { random } = maker;
  const thing = maker.phrase('thing');
  const own = (topic: string, word: string, type: string): ExampleField => {
    const label = random.pick([word, word, `${thing} ${word}`]);
    return thinned({ topic, type, name: random.pick([word, identifier(label)]), label }, random);
  };
  const areSwitches = random.next() < SHARE.switches;
  const fields = [
    ...(random.next() < SHARE.title
      ? [own('title', random.pick(['name', 'name', 'name', 'title', 'title', 'label']), 'text')]
      : []),
    ...(random.next() < SHARE.description
      ? [own('description', 'description', random.pick(['text', 'textarea']))]
      : []),
    ...times(1 + random.below(MAX_FURTHER_FIELDS), () =>
      areSwitches ? switchField(maker) : recordField(maker),
    ),
  ];
  const kind = random.pick(RECORD_KINDS);
  const scope = random.pick([kind === 'settings' ? kind : identifier(thing), '']);
  const hasKeys = random.next() < SHARE.keys;
  const scoped = fields.map((field) => ({
    ...field,
    // A template often has a translation key in place of a caption.
    label: hasKeys && field.label ? random.pick(KEY_FORMS)(identifier(thing), field.label) : field.label,
    name: scope && field.name ? `${scope}[${field.name}]` : field.name,
  }));
  const task = maker.phrase(`kind-${kind}`, 0.3);
  const heading = random.pick([`${task} ${thing}`, `${task} ${thing}`, task, '']);
  const save = maker.phrase('save', 0.2);
  const submit = random.pick([task, save, save, 'Submit', 'OK', '', '']);
  const isTold = heading !== '' || submit === task;
  return {
    ...render(scoped, { heading, submit, method: random.pick(['post', '']) }),
    kind: isTold ? kind : 'other',
    furtherKinds: isTold || fields.length < MIN_TELLING_FIELDS ? [] : RECORD_KINDS,
  };
}

function recordField(maker: FieldMaker): ExampleField {
  const { random } = maker;
  const draw = random.next();
  if (draw < DRAW_BELOW.unknown) return maker.unknown();
  if (draw < DRAW_BELOW.topic) return maker.fromPhrase(random.pick(RECORD_TOPICS), 0.1);
  if (draw < DRAW_BELOW.other) return maker.fromPhrase('other', 0.1);
  const label = maker.phrase('thing');
  return thinned({ topic: 'other', type: 'select', name: `${identifier(label)}_id`, label }, random);
}

function switchField(maker: FieldMaker): ExampleField {
  const field = maker.random.next() < 0.6 ? maker.unknown() : maker.fromPhrase('other', 0.1);
  return { ...field, type: maker.random.pick(['checkbox', 'checkbox', 'select']) };
}
