import type { FeatureList, LinearModel, Vocabulary } from '../../engine/index.js';

/** A linear classifier over hashed features. */
export class Layer {
  constructor(
    readonly vocabulary: Vocabulary,
    readonly linear: LinearModel,
  ) {}

  /** Each example's logits, one per class. */
  score(lists: readonly FeatureList[]): Float32Array[] {
    const { classes } = this.linear;
    const logits = this.linear.score(this.vocabulary.vectorize(lists));
    return lists.map((_, row) => logits.subarray(row * classes, (row + 1) * classes));
  }

  /** How far each of an example's origins pushes it towards one class. */
  pushes(example: FeatureList, classIndex: number): Map<string, number> {
    const origins = new Map<number, string | undefined>();
    this.vocabulary
      .placesOf(example.featureHashes())
      .forEach((column, at) => origins.set(column, example.origins?.[at]));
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
