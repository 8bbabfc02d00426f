import { channel, FeatureList } from '../../../engine/index.js';
import type { Form } from '../../../page/form.js';
import { hashPair, hashText } from '../../../text/hash.js';
import type { RankedTopic } from '../answer.js';
import { BUSINESS_TOPICS, TASK_KINDS } from '../catalog.js';
import { typeFamily } from './control-features.js';
import type { FeaturesOf, Question } from './questions.js';

const CONTEXT = channel('context', 'flags', 0.5);

/** How many questions before and after one count as its surroundings. */
const REACH = 6;
/** Steps to a neighbour are clues from -2 to 2; these are the others. */
const [IS, SENT_BY, IN_KIND, EARLIER, LATER, REPEATS, IS_REPEATED, WITHOUT] = [3, 4, 5, 6, 7, 8, 9, 10];
/** "Name" is a first name beside a last name, and "Street" lacks its number beside a house number. */
const TELLING_BY_ABSENCE = [
  'first-name',
  'last-name',
  'house-number',
  'street-address',
  'street-name',
  'city',
  'state',
  'email',
  'password',
  'card-number',
  'search',
].map((topic) => hashText(topic));

const RECORD_TOPICS = new Set<string>([...BUSINESS_TOPICS, 'other', 'number']);
const RECORD_KINDS = new Set<string>([...TASK_KINDS, 'other']);
const RECORD_DISCOUNT = 0.7;

interface Likely {
  hash: number;
  confidence: number;
}

const NOTHING: Likely[] = [{ hash: 0, confidence: 1 }];

/** The evidence that the rest of a form gives about each question: the form's kind, and the topics around it. */
export function contextFeatures(
  form: Form,
  questions: Question[],
  topics: RankedTopic[][],
  kinds: RankedTopic[],
): FeaturesOf {
  const likely = topics.map(hashed);
  const likelyKinds = hashed(kinds);
  const method = hashText(form.attributes.method?.toLowerCase() ?? '');

  return (index, features = new FeatureList()) => {
    features.startExample().open(CONTEXT);
    const own = likely[index];
    const family = hashText(typeFamily(questions[index].field));

    /** Each clue counts alone, and together with each topic that the question is likely to have. */
    const addClue = (clue: number, subject: number, strength: number): void => {
      const hash = hashPair(clue, subject);
      if (clue !== WITHOUT) features.add(hash, strength / 2);
      for (const topic of own) features.add(hashPair(hash, topic.hash), strength * topic.confidence);
    };

    addClue(IS, family, 1);
    addClue(SENT_BY, method, 1);
    for (const { hash, confidence } of likelyKinds) {
      addClue(IN_KIND, hash, confidence);
      features.add(hashPair(family, hash), confidence);
    }
    for (const step of [-2, -1, 1, 2]) {
      for (const { hash, confidence } of likely[index + step] ?? NOTHING)
        addClue(step, hash, confidence / Math.abs(step));
    }

    const earlier = likeliestOfEach(likely.slice(Math.max(0, index - REACH), index));
    const later = likeliestOfEach(likely.slice(index + 1, index + 1 + REACH));
    for (const [hash, confidence] of earlier) addClue(EARLIER, hash, confidence / 2);
    for (const [hash, confidence] of later) addClue(LATER, hash, confidence / 2);
    for (const hash of TELLING_BY_ABSENCE) {
      const absence = 1 - Math.max(earlier.get(hash) ?? 0, later.get(hash) ?? 0);
      if (absence > 0.1) addClue(WITHOUT, hash, absence / 2);
    }
    for (const { hash, confidence } of own) {
      features.add(hashPair(REPEATS, hash), confidence * (earlier.get(hash) ?? 0));
      features.add(hashPair(IS_REPEATED, hash), confidence * (later.get(hash) ?? 0));
    }
    return features;
  };
}

/**
 * How much the context counts, at most 1. Sign-ups and addresses have a customary order, but the fields of a
 * record or a settings page say little about each other: what seems to hold there is the habit of a few apps.
 */
export function contextSay(topics: RankedTopic[][], kinds: RankedTopic[]): number {
  const recordShare = topics.filter(([{ topic }]) => RECORD_TOPICS.has(topic)).length / (topics.length || 1);
  const recordChance = kinds.reduce(
    (sum, kind) => sum + (RECORD_KINDS.has(kind.topic) ? kind.confidence : 0),
    0,
  );
  return 1 - RECORD_DISCOUNT * recordShare * recordChance;
}

export function hashed(ranked: RankedTopic[]): Likely[] {
  return ranked.map(({ topic, confidence }) => ({ hash: hashText(topic), confidence }));
}

/** For each topic, the confidence of the question that is likeliest to have it. */
export function likeliestOfEach(questions: Likely[][]): Map<number, number> {
  const present = new Map<number, number>();
  for (const likely of questions) {
    for (const { hash, confidence } of likely)
      present.set(hash, Math.max(present.get(hash) ?? 0, confidence));
  }
  return present;
}
