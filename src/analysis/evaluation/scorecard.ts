import type { Prediction } from './methods.js';
import type { SetForm, StrayLabel } from './labelled-set.js';

/** How many of some answers were right. */
export interface Share {
  right: number;
  total: number;
}

export interface TopicScore {
  topic: string;
  /** How many held-out fields had the topic, over all trials. */
  fields: number;
  /** Null where the topic was never given. */
  precision: number | null;
  /** Null where no field had the topic. */
  recall: number | null;
}

export interface Confusion {
  expected: string;
  given: string;
  count: number;
}

export interface Scores {
  fields: Share;
  sets: (Share & { name: string })[];
  kinds: Share;
  /** Among answers at confidence 0.9 or more, answers that are no guess, and guesses. */
  calibration: Record<'sure' | 'firm' | 'guesses', Share>;
  /** Commonest first. */
  topics: TopicScore[];
  confusions: Confusion[];
}

const SURE_CONFIDENCE = 0.9;
const MAX_CONFUSIONS = 15;
const NO_ANSWER = '(no answer)';
const NOT_FOUND = '(not found)';

/** Counts one method's answers. */
export class Scorecard {
  readonly fields = noShare();
  private readonly kinds = noShare();
  private readonly calibration = { sure: noShare(), firm: noShare(), guesses: noShare() };
  private readonly sets = new Map<string, Share>();
  private readonly expected = new Map<string, Share>();
  private readonly given = new Map<string, Share>();
  private readonly confusions = new Map<string, Confusion>();

  add(set: string, { kind, furtherKinds = [], accepted }: SetForm, prediction: Prediction): void {
    if (kind && prediction.kind) count(this.kinds, [kind, ...furtherKinds].includes(prediction.kind));
    prediction.fields.forEach(({ topic = NO_ANSWER, confidence, guess }, index) => {
      const topics = accepted[index];
      if (!topics) return;
      const isRight = this.addField(set, topics, topic);
      if (topic !== NO_ANSWER) count(shareIn(this.given, topic), isRight);
      if (confidence === undefined) return;
      if (confidence >= SURE_CONFIDENCE) count(this.calibration.sure, isRight);
      count(guess ? this.calibration.guesses : this.calibration.firm, isRight);
    });
  }

  /** A labelled field that was not found counts as wrong. */
  addStray(set: string, { accepted }: StrayLabel): void {
    this.addField(set, accepted, NOT_FOUND);
  }

  scores(): Scores {
    const { fields, kinds, calibration } = this;
    const topics = [...new Set([...this.expected.keys(), ...this.given.keys()])].sort().map((topic) => {
      const [expected, given] = [this.expected.get(topic), this.given.get(topic)];
      return {
        topic,
        fields: expected?.total ?? 0,
        precision: given ? ratio(given) : null,
        recall: expected ? ratio(expected) : null,
      };
    });
    return {
      fields,
      sets: [...this.sets].map(([name, share]) => ({ name, ...share })),
      kinds,
      calibration,
      topics: topics.sort((a, b) => b.fields - a.fields),
      confusions: [...this.confusions.values()].sort((a, b) => b.count - a.count).slice(0, MAX_CONFUSIONS),
    };
  }

  /** Of several right topics, a field counts under the one that was given, or else under the best. */
  private addField(set: string, accepted: readonly string[], given: string): boolean {
    const isRight = accepted.includes(given);
    const expected = isRight ? given : accepted[0];
    for (const share of [this.fields, shareIn(this.sets, set), shareIn(this.expected, expected)])
      count(share, isRight);
    if (!isRight) {
      const key = JSON.stringify([expected, given]);
      this.confusions.set(key, { expected, given, count: (this.confusions.get(key)?.count ?? 0) + 1 });
    }
    return isRight;
  }
}

export function ratio({ right, total }: Share): number {
  return right / total;
}

function noShare(): Share {
  return { right: 0, total: 0 };
}

function shareIn(shares: Map<string, Share>, key: string): Share {
  const share = shares.get(key) ?? noShare();
  shares.set(key, share);
  return share;
}

function count(share: Share, isRight: boolean): void {
  share.total++;
  if (isRight) share.right++;
}
