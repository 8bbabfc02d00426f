import {
  HashIndex,
  IMPOSSIBLE_PENALTY,
  LinearModel,
  SparseBuilder,
  TfIdf,
  trainSoftmax,
  Vocabulary,
  type FeatureList,
  type SoftmaxOptions,
  type SparseMatrix,
} from '../../../engine/index.js';
import { Layer } from '../layer.js';

export interface Example {
  features: FeatureList;
  /** Class indices, best first. */
  accepted: number[];
  /** Classes that cannot be the answer. The example teaches nothing about them. */
  impossible?: number[];
  site: string;
  weight: number;
}

export interface PriorWeight {
  feature: number;
  classIndex: number;
  weight: number;
}

export interface LayerOptions extends Omit<SoftmaxOptions, 'accepted' | 'exampleWeights'> {
  maxFeatures: number;
  /** The right classes must win by this many logits in training, which generalises better from few examples. */
  margin?: number;
  /** For each class, the share of that margin that it needs; 1 by default. */
  margins?: number[];
  /** What the weights are divided by afterwards, since a margin makes them overconfident. */
  temperature?: number;
  /** Weights that hold before any example is seen. The penalty pulls towards them, not towards zero. */
  prior?: PriorWeight[];
}

/** Weights are whole numbers of these steps. Finer ones decide nothing, and zeros take no room in a model's file. */
const WEIGHT_STEP = 1 / 8;
/** Rounded idf weights repeat, so they compress well. */
const IDF_STEP = 1 / 4;

export function fitLayer(
  examples: Example[],
  options: LayerOptions,
  vocabulary = fitVocabulary(examples, options),
): Layer {
  const { classes, temperature = 1 } = options;
  const rows = vocabulary.vectorize(examples.map(({ features }) => features));

  const columns = vocabulary.placesOf(Int32Array.from(options.prior ?? [], ({ feature }) => feature));
  const prior = new Map(options.prior?.map((known, at) => [columns[at], known]));
  prior.delete(-1);
  const baseline = options.baseline ?? handicaps(examples, options);
  examples.forEach((_, row) => {
    for (let entry = rows.offsets[row]; entry < rows.offsets[row + 1]; entry++) {
      const known = prior.get(rows.indices[entry]);
      if (known) baseline[row * classes + known.classIndex] += known.weight * rows.values[entry];
    }
  });
  const { weights, bias } = trainSoftmax(rows, {
    ...options,
    baseline,
    accepted: examples.map(({ accepted }) => accepted),
    exampleWeights: examples.map(({ weight }) => weight),
  });
  for (const [column, { classIndex, weight }] of prior) weights[column * classes + classIndex] += weight;
  for (const values of [weights, bias]) for (let at = 0; at < values.length; at++) values[at] /= temperature;
  return new Layer(vocabulary, LinearModel.quantize({ weights, bias }, WEIGHT_STEP));
}

/** Keeps the features that the most sites have: one site's quirks teach little. The examples of one site must stand together. */
export function fitVocabulary(examples: Example[], { maxFeatures }: LayerOptions): Vocabulary {
  const spread = new Map<number, { sites: number; lastSite: string }>();
  for (const { features, site, weight } of examples) {
    for (const hash of features.featureHashes()) {
      const seen = spread.get(hash);
      if (!seen) spread.set(hash, { sites: weight, lastSite: site });
      else if (seen.lastSite !== site) {
        seen.sites += weight;
        seen.lastSite = site;
      }
    }
  }
  const ranked = [...spread].sort((a, b) => b[1].sites - a[1].sites);
  const hashes = Int32Array.from(ranked.slice(0, maxFeatures), ([hash]) => hash);
  const { idf } = TfIdf.fit(occurrences(examples, hashes), { smooth: true });
  return new Vocabulary(
    hashes,
    idf.map((weight) => Math.round(weight / IDF_STEP) * IDF_STEP),
  );
}

function occurrences(examples: Example[], hashes: Int32Array): SparseMatrix {
  const columns = new HashIndex(hashes);
  const builder = new SparseBuilder();
  for (const { features } of examples) {
    for (const column of columns.placesOf(features.featureHashes())) if (column >= 0) builder.add(column);
    builder.endRow();
  }
  return builder.build(hashes.length);
}

function handicaps(examples: Example[], { classes, margin = 0, margins = [] }: LayerOptions): Float32Array {
  const logits = new Float32Array(examples.length * classes);
  examples.forEach(({ accepted, impossible = [] }, row) => {
    for (const wrong of impossible) logits[row * classes + wrong] = -IMPOSSIBLE_PENALTY;
    for (const right of accepted) logits[row * classes + right] = -margin * (margins[right] ?? 1);
  });
  return logits;
}
