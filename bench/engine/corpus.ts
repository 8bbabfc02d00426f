import { type DenseMatrix, Random, SparseBuilder, type SparseMatrix } from '../../src/engine/index.js';

export interface CorpusShape {
  documents: number;
  words: number;
  topics: number;
  meanLength: number;
}

/**
 * Word counts shaped like real ones. Topics and words follow Zipf's law, and lengths vary. A word comes from
 * the document's main topic, from its second topic, or from the language at large.
 */
export function wordCounts(
  { documents, words, topics, meanLength }: CorpusShape,
  seed: number,
): SparseMatrix {
  const random = new Random(seed);
  const zipf = (count: number): number => Math.floor(3 * (1 + count / 3) ** random.next()) - 3;
  const topicWords = Math.ceil((4 * words) / topics);
  const builder = new SparseBuilder();
  for (let document = 0; document < documents; document++) {
    const [main, second] = [zipf(topics), zipf(topics)];
    const length = Math.ceil(meanLength * (0.3 - 0.7 * Math.log(1 - random.next())));
    for (let position = 0; position < length; position++) {
      const source = random.next();
      const topic = source < 0.5 ? main : second;
      builder.add(source < 0.65 ? new Random(topic * words + zipf(topicWords)).below(words) : zipf(words));
    }
    builder.endRow();
  }
  return builder.build(words);
}

export function randomMatrix(rows: number, columns: number, seed: number): DenseMatrix {
  const random = new Random(seed);
  const bell = (): number => random.next() + random.next() + random.next() - 1.5;
  return { rows, columns, values: new Float32Array(rows * columns).map(bell) };
}

/** The size of the paper's corpus of input fields. */
export const SMALL: CorpusShape = { documents: 985, words: 1000, topics: 60, meanLength: 12 };
/** Few long documents, such as whole pages. */
export const WIDE: CorpusShape = { documents: 2000, words: 15_000, topics: 80, meanLength: 120 };
export const LARGE: CorpusShape = { documents: 28_000, words: 27_000, topics: 400, meanLength: 30 };
