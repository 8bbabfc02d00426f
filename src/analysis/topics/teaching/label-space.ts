import { Lsi, sparseCosines } from '../../../engine/index.js';
import { groupBy } from '../../../text/group-by.js';
import type { Description, Label } from '../../../workspace/settings/label.js';
import { Vocabulary } from './terms.js';

export interface Neighbour {
  label: Label;
  /** From 0 to 1. */
  similarity: number;
  /** How many labels of that topic are near. */
  support: number;
}

/** Identifiers alone are weaker evidence than identifiers and captions. */
const WITHOUT_CAPTION = 0.85;
/** Labels this close to the nearest one are as near. */
const TIE = 0.02;
/** Below this cosine, a label has no say about a field. */
const NEAR = 0.4;
const CONCEPTS_PER_TOPIC = 4;
/** Bounds the table of cosines, however large the form. */
const BATCH = 128;

/**
 * Finds the label that a field is most like. The cosine picks the label. LSI over all the labels of its topic
 * then finds what they have in common, which a new field often resembles more than it does any one of them.
 * Words get no idf weight from the labels: the word that a topic's labels share is the one that matters.
 */
export class LabelSpace {
  private readonly whole: Vocabulary;
  private readonly identifiers: Vocabulary;
  private readonly captioned: boolean[];
  private readonly labelsByTopic: Map<string, Label[]>;
  private readonly concepts = new Map<string, { vocabulary: Vocabulary; lsi: Lsi }>();

  constructor(private readonly labels: readonly Label[]) {
    this.whole = new Vocabulary(labels);
    this.identifiers = new Vocabulary(labels.map(withoutCaptions));
    this.captioned = labels.map(hasCaption);
    this.labelsByTopic = groupBy(labels, ({ topic }) => topic);
  }

  /** For each field, its nearest label. Undefined where none is near, or where the nearest ones disagree. */
  nearest(
    fields: readonly Description[],
    mayReach: (field: number, label: Label) => boolean,
  ): (Neighbour | undefined)[] {
    const count = this.labels.length;
    const neighbours: (Neighbour | undefined)[] = [];
    for (let start = 0; start < fields.length; start += BATCH) {
      const batch = fields.slice(start, start + BATCH);
      const whole = sparseCosines(this.whole.rowsOf(batch), this.whole.rows);
      const bare = sparseCosines(this.identifiers.rowsOf(batch.map(withoutCaptions)), this.identifiers.rows);
      batch.forEach((field, row) => {
        const cosines = whole.subarray(row * count, (row + 1) * count);
        const captioned = hasCaption(field);
        for (let label = 0; label < count; label++) {
          // Two captions that differ count against a match; a missing one does not.
          if (captioned && this.captioned[label]) continue;
          cosines[label] = Math.max(cosines[label], WITHOUT_CAPTION * bare[row * count + label]);
        }
        for (let label = 0; label < count; label++)
          if (cosines[label] >= NEAR && !mayReach(start + row, this.labels[label])) cosines[label] = 0;
        neighbours.push(this.pick(field, cosines));
      });
    }
    return neighbours;
  }

  private pick(field: Description, cosines: Float32Array): Neighbour | undefined {
    let best = 0;
    for (let index = 1; index < cosines.length; index++) if (cosines[index] > cosines[best]) best = index;
    if (cosines[best] < NEAR) return undefined;
    const label = this.labels[best];
    let support = 0;
    for (let index = 0; index < cosines.length; index++) {
      if (cosines[index] < NEAR) continue;
      if (this.labels[index].topic === label.topic) support++;
      else if (cosines[index] > cosines[best] - TIE) return undefined;
    }
    const concept = support > 1 ? this.conceptCosine(field, label.topic) : 0;
    return { label, similarity: Math.max(cosines[best], concept), support };
  }

  /** Fields are rows of unit length, so a coordinate is the cosine with that concept. */
  private conceptCosine(field: Description, topic: string): number {
    let concepts = this.concepts.get(topic);
    if (!concepts) {
      const vocabulary = new Vocabulary(this.labelsByTopic.get(topic) ?? []);
      concepts = { vocabulary, lsi: Lsi.fit(vocabulary.rows, { dimensions: CONCEPTS_PER_TOPIC }) };
      this.concepts.set(topic, concepts);
    }
    return Math.max(...concepts.lsi.project(concepts.vocabulary.rowsOf([field])).values.map(Math.abs));
  }
}

function hasCaption({ label, placeholder }: Description): boolean {
  return Boolean(label || placeholder);
}

function withoutCaptions({ name, id, type }: Description): Description {
  return { name, id, type };
}
