// The head of a name says what a field is, and the other words say whose: a "password reset URL" is a URL.
import { Features } from '../features';
import { hashOf, hashPair } from '../hashes';
import { Question } from './form';
import { conceptsIn, isNumber, Mention, Reading } from './reading';
import { addEachInRole, addInRole } from './shared-features';

/** Identifiers, translation keys and captions end in these without meaning them. */
// prettier-ignore
const TRAILING: StaticArray<string> = [
  'label', 'placeholder', 'hint', 'help', 'tooltip', 'input', 'field', 'entry', 'txt', 'box', 'value', 'optional',
  'required', 'must', 'here',
];
/** The head comes before these: a "price per day" is a price. */
const COMPLEMENTS: StaticArray<string> = ['of', 'for', 'per', 'about', 'with', 'between'];
/** A longer caption is a sentence, which may end in anything. */
const MAX_CAPTION_WORDS = 7;
const MAX_UNIT_WORDS = 3;
const CONCEPTS_CHANNEL = 'head concepts';

enum Role {
  Unit = 1,
  Opening,
  Prompt,
}

/** A text, and the place just past its head. */
class Headed {
  constructor(
    public text: Reading,
    public end: i32,
  ) {}
}

export function addHeadFeatures(features: Features, question: Question): void {
  const headed = headedTextsOf(question);
  features.openWords('head words', 0.7);
  for (let at = 0; at < headed.length; at++) {
    const text = headed[at].text;
    const head = headed[at].end - 1;
    features.add(text.hashes[head], 1, text.words[head]);
    if (head > 0) features.add(hashPair(Role.Opening, text.hashes[0]), 0.5, text.words[0]);
  }

  features.openFlags(CONCEPTS_CHANNEL, 0.6);
  for (let index = 0; index < headed.length; index++) {
    const mentions = mentionsOfHead(headed[index]);
    for (let at = 0; at < mentions.length; at++) {
      features.add(mentions[at].concept, mentions[at].strength, mentions[at].phrase);
      addInRole(features, hashOf(question.family), mentions[at], 0.5);
    }
  }
  // A unit or a format stands after the box, or in brackets: "Lag (in seconds)".
  const notes = new Array<Reading>();
  if (question.after.words.length <= MAX_UNIT_WORDS) notes.push(question.after);
  if (question.aside.words.length <= MAX_UNIT_WORDS) notes.push(question.aside);
  addEachInRole(features, Role.Unit, conceptsIn(notes));
  // A label that was inferred from the layout may be another field's, but a placeholder is always its own.
  addEachInRole(features, Role.Prompt, mentionsOfHead(withHead(question.placeholder)));
}

/** The features of a name, caption or placeholder whose head is of this concept, and of such a unit. */
export function headFeaturesOf(concept: i32): f64[] {
  const channel = hashOf(CONCEPTS_CHANNEL);
  return [
    hashPair(channel, concept),
    hashPair(channel, hashPair(Role.Unit, concept)),
    hashPair(channel, hashPair(Role.Prompt, concept)),
  ];
}

/** Its first name and its caption, where they have a head. */
function headedTextsOf(question: Question): Headed[] {
  const headed = new Array<Headed>();
  let name: Reading | null = null;
  for (let at = 0; at < question.names.length && !name; at++)
    if (question.names[at].words.length > 0) name = question.names[at];
  if (name) headed.push(withHead(name));

  const hasShortLabel = question.shortLabel.words.length > 0 && question.type !== 'radio';
  if (hasShortLabel || question.captions.length > 0) {
    const caption = withHead(hasShortLabel ? question.shortLabel : question.captions[0]);
    if (caption.end <= MAX_CAPTION_WORDS || caption.text === name) headed.push(caption);
  }
  return headed.filter((each) => each.end > 0);
}

function withHead(text: Reading): Headed {
  const words = text.words;
  let end = min(1, words.length);
  while (end < words.length && !COMPLEMENTS.includes(words[end])) end++;
  while (end > 0 && (TRAILING.includes(words[end - 1]) || isNumber(words[end - 1]))) end--;
  return new Headed(text, end);
}

/** The phrases that hold the head. One may run on, as "date of birth" does. */
function mentionsOfHead(headed: Headed): Mention[] {
  const all = headed.text.mentions;
  const mentions = new Array<Mention>();
  for (let at = 0; at < all.length; at++)
    if (all[at].start < headed.end && headed.end <= all[at].end) mentions.push(all[at]);
  return mentions;
}
