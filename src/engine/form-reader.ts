// The boundary of `assembly/topics`, which turns forms into features and topics. A form is a `Message`.
import { hashText } from '../text/hash.js';
import { checkSize } from './checks.js';
import { FeatureList } from './feature-list.js';
import type { Address } from './kernels.js';
import type { LinearModel } from './linear.js';
import { Message } from './message.js';
import type { Phrases } from './phrases.js';
import type { Vocabulary } from './vocabulary.js';
import { compute, type Workspace } from './workspace.js';

/** The topics or the kinds that a layer tells apart. */
export class Classes {
  private readonly hashes: Int32Array;
  private readonly isOfRecords: Int32Array;

  /** Among the classes `ofRecords`, a field's neighbours say little about it. */
  constructor(
    readonly names: readonly string[],
    ofRecords: readonly string[] = [],
  ) {
    this.hashes = Int32Array.from(names, (name) => hashText(name));
    this.isOfRecords = Int32Array.from(names, (name) => Number(ofRecords.includes(name)));
  }

  put(workspace: Workspace): Address {
    return workspace.putRecord(
      this.names.length,
      workspace.keep(this.hashes),
      workspace.keep(this.isOfRecords),
    );
  }
}

/** Each example's logits, one for each class. */
export interface Scores {
  classes: Classes;
  logits: readonly Float32Array[];
}

export interface ScoringLayer {
  vocabulary: Vocabulary;
  linear: LinearModel;
  classes: Classes;
}

/** Reads forms against a lexicon, in which a phrase's meaning is an index into `senses`: sets of concepts. */
export class FormReader {
  private readonly starts: Int32Array;
  private readonly concepts: Int32Array;

  constructor(
    private readonly phrases: Phrases,
    senses: readonly string[][],
  ) {
    this.starts = new Int32Array(senses.length + 1);
    senses.forEach((concepts, sense) => (this.starts[sense + 1] = this.starts[sense] + concepts.length));
    this.concepts = new Int32Array(senses.flat().map((concept) => hashText(concept)));
  }

  /** The layers are those of each question alone, of the kind, and of the context. `classifyForm` has the reply. */
  classify(form: Message, layers: readonly [ScoringLayer, ScoringLayer, ScoringLayer]): Float64Array {
    return compute((workspace) => {
      const model = workspace.keepLayout(layers, () => [
        this.putLexicon(workspace),
        ...layers.map((layer) => putLayer(workspace, layer)),
      ]);
      return form
        .send(workspace, (at) => workspace.kernels.classifyForm(at, model[0], model[1], model[2], model[3]))
        .slice();
    });
  }

  /** For each question from `start` up to `end`. An isolated one has nothing of the rest of its form. */
  fieldFeatures(
    form: Message,
    { start = 0, end = ALL, isIsolated = false, hasOrigins = false } = {},
  ): FeatureList[] {
    return compute((workspace) => {
      const lexicon = this.putLexicon(workspace);
      const reply = form.send(workspace, (at) =>
        workspace.kernels.listFieldFeatures(at, lexicon, start, end, isIsolated),
      );
      return FeatureList.listedIn(reply, workspace, hasOrigins);
    });
  }

  /** `topics` has a row for each question. */
  kindFeatures(form: Message, topics: Scores): FeatureList {
    return compute((workspace) => {
      const given = [this.putLexicon(workspace), ...putScores(workspace, topics)] as const;
      const reply = form.send(workspace, (at) => workspace.kernels.listKindFeatures(at, ...given));
      return FeatureList.listedIn(reply, workspace)[0];
    });
  }

  /** For each question. `kinds` has one row. */
  contextFeatures(form: Message, topics: Scores, kinds: Scores): FeatureList[] {
    return compute((workspace) => {
      const given = [
        this.putLexicon(workspace),
        ...putScores(workspace, topics),
        ...putScores(workspace, kinds),
      ] as const;
      const reply = form.send(workspace, (at) => workspace.kernels.listContextFeatures(at, ...given));
      return FeatureList.listedIn(reply, workspace);
    });
  }

  /** For each question, how strongly its names and captions mention a concept: from 0 to 1. */
  mentionStrengths(form: Message): ((concept: string) => number)[] {
    return compute((workspace) => {
      const lexicon = this.putLexicon(workspace);
      const reply = form.send(workspace, (at) => workspace.kernels.listConcepts(at, lexicon));
      const strengths = [];
      for (let at = 0; at < reply.length;) {
        const byHash = new Map<number, number>();
        for (let left = reply[at++]; left > 0; left--) byHash.set(reply[at++], reply[at++]);
        strengths.push((concept: string) => byHash.get(hashText(concept)) ?? 0);
      }
      return strengths;
    });
  }

  private putLexicon(workspace: Workspace): Address {
    return workspace.putRecord(
      workspace.keep(this.phrases.index.table),
      workspace.keep(this.phrases.meanings),
      workspace.keep(this.starts),
      workspace.keep(this.concepts),
    );
  }
}

const ALL = 2 ** 31 - 1;

/** The features that name a topic outright: a text whose head is one of its phrases, or an example of its values. */
export function tellingFeaturesOf(topic: string): number[] {
  const message = new Message();
  message.string(topic);
  return compute((workspace) => [
    ...message.send(workspace, (at) => workspace.kernels.listTellingFeatures(at)),
  ]);
}

function putLayer(workspace: Workspace, { vocabulary, linear, classes }: ScoringLayer): Address {
  checkSize('The number of features', linear.features, vocabulary.hashes.length);
  checkSize('The number of classes', linear.classes, classes.names.length);
  const weights = workspace.keep(linear.weights);
  const scales = workspace.keep(linear.scales);
  const bias = workspace.keep(linear.bias);
  return workspace.putRecord(vocabulary.put(workspace), classes.put(workspace), weights, scales, bias);
}

function putScores(workspace: Workspace, { classes, logits }: Scores): [classes: Address, logits: Address] {
  const count = classes.names.length;
  const described = classes.put(workspace);
  const rows = workspace.reserve(Float32Array, logits.length * count);
  logits.forEach((row, index) =>
    workspace.view(Float32Array, rows, logits.length * count).set(row, index * count),
  );
  return [described, rows];
}
