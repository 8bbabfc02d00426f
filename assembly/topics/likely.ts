import { Span } from '../layout';

/** What one layer tells the next: so many classes at most, of at least this chance. */
const MAX_CANDIDATES = 3;
const MIN_CANDIDATE_CHANCE = 0.1;

/** The topics or the kinds that a layer tells apart. */
@unmanaged
export class Classes {
  count: i32;
  hashes: Span<i32>;
  /** 1 for those of records and settings, where a field's neighbours say little about it. */
  isOfRecords: Span<i32>;
}

export class Likely {
  constructor(
    public index: i32,
    public hash: i32,
    public chance: f64,
  ) {}
}

/** The likeliest class, and up to `count - 1` more that reach `minimum`, with their softmax probabilities. */
export function likeliest(logits: Span<f32>, classes: Classes, count: i32, minimum: f64): Likely[] {
  let best = 0;
  for (let index = 1; index < classes.count; index++) if (logits[index] > logits[best]) best = index;
  const highest = f64(logits[best]);
  let total: f64 = 0;
  for (let index = 0; index < classes.count; index++) total += Math.exp(logits[index] - highest);
  const leastLogit = highest + Math.log(minimum * total);

  const ranked = new Array<Likely>();
  for (let index = 0; index < classes.count; index++) {
    if (index !== best && logits[index] < leastLogit) continue;
    const likely = new Likely(index, classes.hashes[index], Math.exp(logits[index] - highest) / total);
    let rank = ranked.push(likely) - 1;
    for (; rank > 0 && ranked[rank - 1].chance < likely.chance; rank--) ranked[rank] = ranked[rank - 1];
    ranked[rank] = likely;
    if (ranked.length > count) ranked.pop();
  }
  return ranked;
}

export function candidates(logits: Span<f32>, classes: Classes): Likely[] {
  return likeliest(logits, classes, MAX_CANDIDATES, MIN_CANDIDATE_CHANCE);
}

/** Each topic of the questions from `start` up to `end`, by the question that is likeliest to have it. */
export function topicsAmong(topics: Likely[][], start: i32, end: i32): Likely[] {
  const found = new Array<Likely>();
  for (let index = max(start, 0); index < min(end, topics.length); index++) {
    for (let at = 0; at < topics[index].length; at++) {
      const topic = topics[index][at];
      const known = indexOfHash(found, topic.hash);
      if (known < 0) found.push(topic);
      else if (found[known].chance < topic.chance) found[known] = topic;
    }
  }
  return found;
}

export function chanceOf(topics: Likely[], hash: i32): f64 {
  const index = indexOfHash(topics, hash);
  return index < 0 ? 0 : topics[index].chance;
}

function indexOfHash(topics: Likely[], hash: i32): i32 {
  let at = topics.length - 1;
  while (at >= 0 && topics[at].hash !== hash) at--;
  return at;
}
