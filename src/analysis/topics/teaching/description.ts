import { attributeText, isCheckable, type Field, type Form } from '../../../page/form.js';
import { KEYS, type Description } from '../../../workspace/settings/label.js';
import { words, withoutAside } from '../../../text/words.js';
import { groupBy } from '../../../text/group-by.js';
import { isTelling, isVague } from './terms.js';

const MAX_CAPTION_WORDS = 5;

export function describeField(field: Field): Description {
  return {
    name: attributeText(field, 'name') || field.binding || undefined,
    id: attributeText(field, 'id') || undefined,
    label: field.label || undefined,
    placeholder: attributeText(field, 'placeholder') || undefined,
    type: field.type === 'text' ? undefined : field.type,
    value: (isCheckable(field) && attributeText(field, 'value')) || undefined,
  };
}

/** Without the words that are a template's own: any field may have `name="{{ $name }}"` or `id="f{{ row }}"`. */
export function ownWording(field: Field): Description {
  const description = describeField(field);
  if ('name' in field.computed && isVariable(description.name)) description.name = field.binding || undefined;
  if ('id' in field.computed) description.id = undefined;
  // Text that merely stands near a field, and is long, is a heading or a message.
  if (field.labelSource === 'nearby' && words(withoutAside(field.label)).length > MAX_CAPTION_WORDS)
    description.label = undefined;
  return description;
}

/** Of each field of a form. One name on several kinds of control is a template's, which draws any field with it. */
export function wordingsOf({ fields }: Form): Description[] {
  const wordings = fields.map(ownWording);
  for (const [name, namesakes] of groupBy(wordings, (each) => each.name)) {
    if (name && new Set(namesakes.map(({ type }) => type)).size > 1)
      for (const each of namesakes) each.name = undefined;
  }
  return wordings;
}

function isVariable(identifier = ''): boolean {
  return isVague(words(identifier).findLast(isTelling) ?? 'name');
}

/** Whether a field has all that a description says. */
export function fits(field: Field, description: Description): boolean {
  const own = { ...describeField(field), type: field.type };
  return KEYS.every(
    (key) => description[key] === undefined || description[key].normalize() === own[key]?.normalize(),
  );
}

/** What a label may call a form by, best first. */
export function formNames({ attributes, buttons }: Form): string[] {
  // A saved page's action may hold a session's token, which changes, and does not belong in a committed file.
  const action = attributes.action?.split(/[?;#]/, 1)[0];
  return [attributes.id, attributes.name, action, buttons[0]].flatMap((name) => name?.normalize() || []);
}

/** A form with nothing but a field that fits a description, for asking a model about it. */
export function formOf({ label = '', type = 'text', name, id, placeholder, value }: Description): Form {
  const given = Object.entries({ name, id, placeholder, value, type }).filter(
    ([, text]) => text !== undefined,
  );
  const field: Field = {
    tag: type === 'select' || type === 'textarea' ? type : 'input',
    type,
    attributes: Object.assign(Object.create(null), Object.fromEntries(given)),
    computed: Object.create(null),
    label,
    labelSource: label ? 'label' : 'none',
    ...{
      binding: '',
      origin: '',
      before: '',
      after: '',
      help: '',
      section: '',
      image: '',
      wrappers: '',
      content: '',
    },
    options: [],
    hidden: false,
    disabled: false,
  };
  return { attributes: {}, fields: [field], buttons: [], language: '' };
}
