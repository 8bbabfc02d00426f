import { FeatureList, type LinearModel, type Vocabulary } from '../../engine/index.js';
import type { RankedTopic } from './answer.js';

/** A linear classifier over hashed features. */
export class Layer {
  constructor(
    readonly vocabulary: Vocabulary,
    readonly linear: LinearModel,
  ) {}

  /** Each example's logits, one per class. */
  score(lists: readonly FeatureList[]): Float32Array[] {
    const { classes } = this.linear;
    const logits = this.vocabulary.score(lists, this.linear);
    const rows: Float32Array[] = [];
    for (let start = 0; start < logits.length; start += classes)
      rows.push(logits.subarray(start, start + classes));
    return rows;
  }

  /** How far each of the page's words pushes an example towards one class. `write` adds the example to a list. */
  contributions(write: (features: FeatureList) => FeatureList, classIndex: number): Map<string, number> {
    const words: string[] = [];
    const example = write(new FeatureList(words));
    const origins = new Map<number, string>();
    this.vocabulary.placesOf(example.featureHashes()).forEach((column, at) => origins.set(column, words[at]));
    const { indices, values } = this.vocabulary.vectorize([example]);
    const { weights, scales, classes } = this.linear;
    const byOrigin = new Map<string, number>();
    indices.forEach((column, entry) => {
      const origin = origins.get(column);
      const push = values[entry] * scales[column] * weights[column * classes + classIndex];
      if (origin) byOrigin.set(origin, (byOrigin.get(origin) ?? 0) + push);
    });
    return byOrigin;
  }
}

/** The likeliest class, and up to `count - 1` more that reach `minimum`, with their softmax probabilities. */
export function likeliest(
  logits: Float32Array,
  names: readonly string[],
  count: number,
  minimum: number,
): RankedTopic[] {
  let best = 0;
  for (let index = 1; index < logits.length; index++) if (logits[index] > logits[best]) best = index;
  let total = 0;
  for (let index = 0; index < logits.length; index++) total += Math.exp(logits[index] - logits[best]);
  const leastLogit = logits[best] + Math.log(minimum * total);
  const ranked: RankedTopic[] = [];
  for (let index = 0; index < logits.length; index++) {
    if (index === best || logits[index] >= leastLogit)
      ranked.push({ topic: names[index], confidence: Math.exp(logits[index] - logits[best]) / total });
  }
  return ranked.length === 1 ? ranked : ranked.sort((a, b) => b.confidence - a.confidence).slice(0, count);
}
