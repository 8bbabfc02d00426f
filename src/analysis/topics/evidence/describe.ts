// Picks the texts and facts of a form that tell its topics. The engine makes features of them: `assembly/topics/form.ts`
// reads them in the order in which they are written here.
import { MAX_TELLING_QUESTIONS } from '../../../engine/index.js';
import { attributeText, type Field, type Form } from '../../../page/form.js';
import { withoutAside } from '../../../text/words.js';
import { Evidence } from './evidence.js';
import { addChoices, addControlFlags, addHelp, typeFamily } from './flags.js';
import { magnitude } from './shapes.js';

/** What a form asks once: a field, or a group of radio buttons. */
export interface Question {
  /** The first of its fields. */
  field: Field;
  /** Its fields' places in the form. */
  indices: number[];
}

const OTHER_NAME_ATTRIBUTES = ['id', 'ng-model', 'formcontrolname', 'data-testid', 'data-test', 'data-name'];
const CAPTION_ATTRIBUTES = ['placeholder', 'aria-label', 'title', 'data-placeholder', 'data-label', 'alt'];
const READ_ELSEWHERE = new Set(
  'name id type value placeholder title aria-label style pattern size maxlength tabindex required'.split(' '),
);
const MAX_OTHER_ATTRIBUTES = 8;
const MAX_ATTRIBUTE_LENGTH = 80;
const MAX_BUTTONS = 3;
const MAX_PASSWORDS = 4;
const ORIGIN_OF_URL = /^(?:\w+:)?\/\/[^/]*/;
/** The "in seconds" of "Lag (in seconds)". */
const ASIDE = /\(([^()]{1,40})\)/;

export function questionsOf({ fields }: Form): Question[] {
  const groups = new Map<string | number, Question>();
  fields.forEach((field, index) => {
    const key = (field.type === 'radio' && (attributeText(field, 'name') || field.binding)) || index;
    if (!groups.get(key)?.indices.push(index)) groups.set(key, { field, indices: [index] });
  });
  return Array.from(groups.values());
}

export function evidenceOf(form: Form, questions: Question[]): Evidence {
  const evidence = new Evidence();
  const { action = '', id, name, class: classes, role } = form.attributes;
  const method = form.attributes.method?.toLowerCase() ?? '';
  const buttons = form.buttons.slice(0, MAX_BUTTONS);
  const size = `size ${magnitude(questions.length)}`;
  evidence.string(method);
  evidence.texts([
    id,
    name,
    classes,
    role,
    action.replace(ORIGIN_OF_URL, ''),
    ...buttons,
    form.fields[0]?.section,
  ]);
  evidence.texts(buttons);

  evidence.startList();
  evidence.flag(size);
  evidence.flag(`method ${method}`);
  const types = new Set(questions.slice(0, MAX_TELLING_QUESTIONS).map(({ field }) => field.type));
  types.forEach((type) => evidence.flag(`has ${type}`));

  const passwords = questions.filter(({ field }) => field.type === 'password').slice(0, MAX_PASSWORDS);
  const isAnnounced = questions.some(({ field }) => !field.ariaHidden);
  evidence.number(questions.length);
  questions.forEach((question) => {
    addQuestion(evidence, form, question);
    const family = typeFamily(question.field);
    evidence.startList();
    evidence.flag(`${size} ${family}`, 1.5);
    evidence.flag(`passwords ${passwords.length} ${family}`, 1.5);
    if (family === 'password')
      evidence.flag(`password ${passwords.indexOf(question)} of ${passwords.length}`, 4);
    evidence.flag(`method ${method}`);
    if (isAnnounced && question.field.ariaHidden) evidence.flag(`unannounced ${family}`, 10, 'aria-hidden');
  });
  return evidence;
}

function addQuestion(evidence: Evidence, { fields }: Form, { field, indices }: Question): void {
  const isGroup = indices.length > 1;
  const captions = isGroup ? distinct([field.before]) : captionsOf(field);
  evidence.string(field.type);
  evidence.string(typeFamily(field));
  evidence.number(Number(field.label !== ''));
  evidence.number(Number(field.attributes.maxlength) || Infinity);
  evidence.texts(distinct([attributeText(field, 'name'), field.binding], field, OTHER_NAME_ATTRIBUTES));
  evidence.texts(captions);
  addControlFlags(evidence, field, captions[0]);
  if (isGroup) addChoices(evidence, indices, (at) => fields[at].label || attributeText(fields[at], 'value'));
  else addChoices(evidence, field.options, ({ text }) => text);
  evidence.text(withoutAside(field.label));
  evidence.text(ASIDE.exec(field.label)?.[1] ?? '');
  evidence.text(field.attributes.placeholder ?? '');
  evidence.texts(markupTexts(field));
  evidence.text(field.before);
  evidence.text(field.after);
  evidence.text(field.section);
  addHelp(evidence, field);
  evidence.text(field.computed.value ?? '');
}

function captionsOf(field: Field): string[] {
  const captions = distinct([field.label], field, CAPTION_ATTRIBUTES);
  // Pages older than `placeholder` put the caption in the value, or in a select's first option.
  const prompt = field.options[0];
  if (prompt && !prompt.value) addNew(captions, prompt.text);
  else if (field.type !== 'checkbox') addNew(captions, attributeText(field, 'value') || field.content);
  return captions;
}

/** Some texts and the values of some attributes, each once and none empty. */
function distinct(texts: string[], field?: Field, attributes: string[] = []): string[] {
  const found: string[] = [];
  for (let at = 0; at < texts.length; at++) addNew(found, texts[at]);
  for (let at = 0; field && at < attributes.length; at++) addNew(found, attributeText(field, attributes[at]));
  return found;
}

function addNew(texts: string[], text: string): void {
  if (text && !texts.includes(text)) texts.push(text);
}

/** Words meant for programs: classes, other attributes, the component's name and a nearby image's. */
function markupTexts(field: Field): string[] {
  const texts: string[] = [];
  const names = Object.keys(field.attributes).concat(Object.keys(field.computed));
  for (let at = 0; at < names.length && texts.length < MAX_OTHER_ATTRIBUTES; at++) {
    const name = names[at];
    if (READ_ELSEWHERE.has(name)) continue;
    const said = name.startsWith('data-') ? name.slice('data-'.length) : '';
    texts.push(`${said} ${attributeText(field, name).slice(0, MAX_ATTRIBUTE_LENGTH)}`);
  }
  texts.push(field.wrappers, field.origin, field.image);
  return texts;
}
