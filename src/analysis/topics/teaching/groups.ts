import { Lsi, sparseCosines, TfIdf, type SparseMatrix } from '../../../engine/index.js';
import type { Field } from '../../../page/form.js';
import type { TopicAnswer } from '../answer.js';
import { groupBy } from '../../../text/group-by.js';
import { describeField } from './description.js';
import { type Description } from '../../../workspace/settings/label.js';
import { Vocabulary } from './terms.js';

export interface GroupMember {
  field: Field;
  answer: TopicAnswer;
}

/** Fields that seem to ask for the same thing, for a user to label at once. */
export interface FieldGroup<Member> {
  /** The likeliest topic of its fields. */
  topic: string;
  /** The mean chance that `topic` is right. */
  confidence: number;
  /** In the order given. */
  members: Member[];
}

const CONCEPTS = 50;
/** The least cosine between a group's first field and its others. */
const ALIKE = 0.7;
/** Fields are compared in pairs only this many at a time, which keeps the time linear. */
const MAX_COMPARED = 500;

/**
 * Groups the fields that have no label of their own, least certain group first. As in section III-C of the
 * paper, each field goes to the latent concept in which it weighs most. A concept also draws rare fields
 * that merely lean its way, so its fields are then parted by cosine.
 */
export function groupFields<Member extends GroupMember>(members: readonly Member[]): FieldGroup<Member>[] {
  const open = members.filter(({ answer }) => answer.decidedBy !== 'label');
  if (open.length === 0) return [];
  const descriptions = open.map(({ field }) => describeField(field));
  // Copies of a field, as in a shared header, would otherwise take concepts from the rest.
  const copies = [...groupBy(open.keys(), (index) => copyKey(descriptions[index]) ?? index).values()];
  const distinct = copies.map(([index]) => descriptions[index]);
  const concepts = strongestConcepts(new Vocabulary(distinct).rows);

  return [...groupBy(distinct.keys(), (index) => concepts[index]).values()]
    .flatMap((concept) => partByCosine(concept, distinct))
    .map((part) => part.flatMap((index) => copies[index]).sort((a, b) => a - b))
    .sort(([a], [b]) => a - b)
    .map((indices) => toGroup(indices.map((index) => open[index])))
    .sort((a, b) => a.confidence - b.confidence);
}

/** Undefined for a field without words, which is a copy of no other. */
function copyKey(description: Description): string | undefined {
  const { name, id, label, placeholder } = description;
  return (name ?? id ?? label ?? placeholder) && JSON.stringify(description);
}

function strongestConcepts(counts: SparseMatrix): number[] {
  const weighted = TfIdf.fit(counts, { smooth: true }).transform(counts);
  const { rows, columns, values } = Lsi.fit(weighted, { dimensions: CONCEPTS }).project(weighted);
  return Array.from({ length: rows }, (_, row) => {
    const weights = values.subarray(row * columns, (row + 1) * columns).map(Math.abs);
    return weights.indexOf(Math.max(...weights));
  });
}

function partByCosine(indices: number[], descriptions: Description[]): number[][] {
  const parts: number[][] = [];
  for (let start = 0; start < indices.length; start += MAX_COMPARED) {
    const compared = indices.slice(start, start + MAX_COMPARED);
    const { rows } = new Vocabulary(compared.map((index) => descriptions[index]));
    const cosines = sparseCosines(rows, rows);
    const leaders = new Map<number, number[]>();
    compared.forEach((index, row) => {
      const leader =
        [...leaders.keys()].find((other) => cosines[row * compared.length + other] >= ALIKE) ?? row;
      if (!leaders.get(leader)?.push(index)) leaders.set(leader, [index]);
    });
    parts.push(...leaders.values());
  }
  return parts;
}

function toGroup<Member extends GroupMember>(members: Member[]): FieldGroup<Member> {
  const chances = new Map<string, number>();
  for (const { answer } of members) {
    for (const { topic, confidence } of [answer, ...answer.runnersUp]) {
      chances.set(topic, (chances.get(topic) ?? 0) + confidence);
    }
  }
  const [topic, total] = [...chances].reduce((best, other) => (other[1] > best[1] ? other : best));
  return { topic, confidence: Math.round((total / members.length) * 1000) / 1000, members };
}
