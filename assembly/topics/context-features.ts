// The evidence that the rest of a form gives about a question: the form's kind, and the topics around it.
import { Features } from '../features';
import { hashOf, hashPair } from '../hashes';
import { Form } from './form';
import { chanceOf, Classes, Likely, topicsAmong } from './likely';

/** So many questions on each side count by their place, and so many more by being there. */
const MAX_STEP = 2;
const REACH = 6;
/** The topic of a neighbour that is not there. */
const NO_TOPIC = 0;

/** The step to a neighbour, from -2 to 2, is a clue too, so these start above `MAX_STEP`. */
enum Clue {
  Family = 3,
  Method,
  Kind,
  Earlier,
  Later,
  Repeats,
  IsRepeated,
  Without,
}

/** "Name" is a first name beside a last name, and "Street" lacks its number beside a house number. */
// prettier-ignore
const TELLING_BY_ABSENCE: StaticArray<string> = [
  'first-name', 'last-name', 'house-number', 'street-address', 'street-name', 'city', 'state', 'email', 'password',
  'card-number', 'search',
];
const MIN_ABSENCE = 0.1;
/** What the context loses of its say in a form that is surely a record. */
const RECORD_DISCOUNT = 0.7;

export function addContextFeatures(
  features: Features,
  form: Form,
  index: i32,
  topics: Likely[][],
  kinds: Likely[],
): void {
  features.openFlags('context', 0.5);
  const own = topics[index];
  const family = hashOf(form.questions[index].family);
  addClue(features, own, Clue.Family, family, 1);
  addClue(features, own, Clue.Method, hashOf(form.method), 1);
  for (let at = 0; at < kinds.length; at++) {
    addClue(features, own, Clue.Kind, kinds[at].hash, kinds[at].chance);
    features.add(hashPair(family, kinds[at].hash), kinds[at].chance);
  }
  for (let step = -MAX_STEP; step <= MAX_STEP; step++) {
    if (step === 0) continue;
    const weight = 1 / f64(abs(step));
    if (index + step < 0 || index + step >= topics.length) addClue(features, own, step, NO_TOPIC, weight);
    else addClues(features, own, step, topics[index + step], weight);
  }

  const earlier = topicsAmong(topics, index - REACH, index);
  const later = topicsAmong(topics, index + 1, index + 1 + REACH);
  addClues(features, own, Clue.Earlier, earlier, 0.5);
  addClues(features, own, Clue.Later, later, 0.5);
  for (let at = 0; at < TELLING_BY_ABSENCE.length; at++) {
    const topic = hashOf(TELLING_BY_ABSENCE[at]);
    const absence = 1 - max(chanceOf(earlier, topic), chanceOf(later, topic));
    if (absence > MIN_ABSENCE) addClue(features, own, Clue.Without, topic, absence / 2);
  }
  for (let at = 0; at < own.length; at++) {
    const topic = own[at].hash;
    features.add(hashPair(Clue.Repeats, topic), own[at].chance * chanceOf(earlier, topic));
    features.add(hashPair(Clue.IsRepeated, topic), own[at].chance * chanceOf(later, topic));
  }
}

/** A clue counts alone, and together with each topic that the question is likely to have. */
function addClue(features: Features, own: Likely[], clue: Clue, subject: i32, strength: f64): void {
  const hash = hashPair(clue, subject);
  if (clue !== Clue.Without) features.add(hash, strength / 2);
  for (let at = 0; at < own.length; at++)
    features.add(hashPair(hash, own[at].hash), strength * own[at].chance);
}

function addClues(features: Features, own: Likely[], clue: Clue, subjects: Likely[], weight: f64): void {
  for (let at = 0; at < subjects.length; at++)
    addClue(features, own, clue, subjects[at].hash, weight * subjects[at].chance);
}

/**
 * How much the context counts, at most 1. Sign-ups and addresses have a customary order, but the fields of a
 * record or a settings page say little about each other: what seems to hold there is the habit of a few apps.
 */
export function contextSay(topics: Likely[][], allTopics: Classes, kinds: Likely[], allKinds: Classes): f64 {
  let ofRecords: f64 = 0;
  for (let index = 0; index < topics.length; index++)
    ofRecords += allTopics.isOfRecords[topics[index][0].index];
  let recordChance: f64 = 0;
  for (let at = 0; at < kinds.length; at++)
    recordChance += allKinds.isOfRecords[kinds[at].index] * kinds[at].chance;
  return 1 - RECORD_DISCOUNT * (ofRecords / topics.length) * recordChance;
}
