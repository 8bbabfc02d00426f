import type { FeatureList } from '../../../engine/index.js';
import { attributeText, type Field, type Form } from '../../../page/form.js';
import { hashPair, hashText } from '../../../text/hash.js';
import { isDigits, strongest, type Mention, type Reader, type Reading } from './reader.js';

/** What a form asks once: a field, or a group of radio buttons. */
export interface Question {
  /** The first of its fields. */
  field: Field;
  /** Its fields' places in the form. */
  indices: number[];
  /** Its name, id and bindings, each without the words that the form's other names start with too. */
  names: Reading[];
  /** The words dropped from `names`. */
  sharedName: Reading;
  /** Its label, placeholder and title. */
  captions: Reading[];
  /** What its names and captions mention. */
  concepts: Mention[];
  /** The texts of its options or radio buttons. */
  choices: string[];
}

/** Adds a question's features to a list, as an example. By default the list is a new one. */
export type FeaturesOf = (index: number, features?: FeatureList) => FeatureList;

const OTHER_NAME_ATTRIBUTES = ['id', 'ng-model', 'formcontrolname', 'data-testid', 'data-test', 'data-name'];
const CAPTION_ATTRIBUTES = ['placeholder', 'aria-label', 'title', 'data-placeholder', 'data-label', 'alt'];
/** A start that this many names have tells nothing about any one of them. */
const MIN_SHARING = 3;

export function questionsOf(form: Form, reader: Reader): Question[] {
  const groups = groupRadioButtons(form.fields);
  const names = groups.map((indices) => reader.readAll(namesOf(form.fields[indices[0]])));
  const sharedLength = sharedStarts(names);

  return groups.map((indices, index) => {
    const field = form.fields[indices[0]];
    const isGroup = field.type === 'radio' && indices.length > 1;
    const [firstName] = names[index];
    const radioText = (radio: Field): string => radio.label || attributeText(radio, 'value');
    const ownNames = names[index].map((name) => {
      const shared = sharedLength(name);
      return shared > 0 ? reader.readWords(name.words.slice(shared)) : name;
    });
    const captions = reader.readAll(isGroup ? [field.before] : captionsOf(field));
    return {
      field,
      indices,
      names: ownNames,
      sharedName: reader.read(firstName?.words.slice(0, sharedLength(firstName)).join(' ') ?? ''),
      captions,
      concepts: strongest(ownNames.concat(captions)),
      choices: isGroup
        ? indices.map((radio) => radioText(form.fields[radio]))
        : field.options.map(({ text }) => text),
    };
  });
}

function groupRadioButtons(fields: Field[]): number[][] {
  const groups = new Map<string | number, number[]>();
  fields.forEach((field, index) => {
    const key = (field.type === 'radio' && (attributeText(field, 'name') || field.binding)) || index;
    if (!groups.get(key)?.push(index)) groups.set(key, [index]);
  });
  return [...groups.values()];
}

function namesOf(field: Field): Set<string> {
  const names = new Set<string>().add(attributeText(field, 'name')).add(field.binding);
  for (const attribute of OTHER_NAME_ATTRIBUTES) names.add(attributeText(field, attribute));
  return names;
}

function captionsOf(field: Field): Set<string> {
  const texts = new Set<string>().add(field.label);
  for (const attribute of CAPTION_ATTRIBUTES) texts.add(attributeText(field, attribute));
  // Pages older than `placeholder` put the caption in the value, or in a select's first option.
  const prompt = field.options[0];
  if (prompt && !prompt.value) texts.add(prompt.text);
  else if (field.type !== 'checkbox') texts.add(attributeText(field, 'value') || field.content);
  return texts;
}

/** Returns a function that tells how many of a name's first words several questions' names start with. */
function sharedStarts(namesByQuestion: Reading[][]): (name: Reading) => number {
  if (namesByQuestion.length < MIN_SHARING) return () => 0;
  const counts = new Map<number, number>();
  for (const names of namesByQuestion) {
    const starts = new Set<number>();
    for (const name of names) for (const start of startsOf(name)) starts.add(start);
    for (const start of starts) counts.set(start, (counts.get(start) ?? 0) + 1);
  }
  return (name) => startsOf(name).findLastIndex((start) => (counts.get(start) ?? 0) >= MIN_SHARING) + 1;
}

/** The hashes of a name's first word, its first two, and so on. */
function startsOf({ words }: Reading): number[] {
  // The last real word stays, so that `phone1`, `phone2` and `phone3` keep their meaning.
  const limit = words.findLastIndex((word) => !isDigits(word));
  const starts: number[] = [];
  for (let at = 0, hash = 0; at < limit; at++) starts.push((hash = hashPair(hash, hashText(words[at]))));
  return starts;
}
