import { LinearModel, Phrases, Vocabulary } from '../../engine/index.js';
import { Layer } from './layer.js';
import type { Lexicon } from './lexicon.js';

/** All that training produces. */
export interface ModelParts {
  /** The format that it was trained for. */
  version: number;
  topics: string[];
  lexicon: Lexicon;
  /** Scores each question alone. */
  fields: Layer;
  /** Scores the form's kind from those topics. */
  kinds: Layer;
  /** Corrects the first scores by the kind and the neighbours' topics. */
  context: Layer;
}

// A model file, little-endian, with each block padded to four bytes:
//
//     magic u32 | version u32 | checksum u32 | blocks…        block = byte length u32 | bytes
//
// The blocks are a JSON header, the lexicon's two arrays, and five arrays for each layer.
// Features are stored as hashes, and a model ignores those that it has not learned. So features may be added,
// but none may change its meaning. Version 2 added features, the business topics and the kinds of tasks.
// It also leaves out the weights that are zero: see `withoutZeros`.
const MAGIC = 0x4d4e5343;
export const MODEL_VERSION = 2;
const HEAD_WORDS = 3;
const MAX_GAP = 255;

export function encodeModel({ version, topics, lexicon, fields, kinds, context }: ModelParts): Uint8Array {
  const blocks: ArrayBufferView[] = [
    new TextEncoder().encode(JSON.stringify({ topics, senses: lexicon.senses })),
    lexicon.phrases.hashes,
    lexicon.phrases.meanings,
    ...[fields, kinds, context].flatMap(({ vocabulary, linear }) => {
      const weights = version > 1 ? withoutZeros(linear.weights) : linear.weights;
      return [vocabulary.hashes, vocabulary.idf, weights, linear.scales, linear.bias];
    }),
  ];
  const file = new Int32Array(
    blocks.reduce((sum, block) => sum + 1 + Math.ceil(block.byteLength / 4), HEAD_WORDS),
  );
  const bytes = new Uint8Array(file.buffer);
  let at = HEAD_WORDS;
  for (const { buffer, byteOffset, byteLength } of blocks) {
    file[at++] = byteLength;
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), 4 * at);
    at += Math.ceil(byteLength / 4);
  }
  file.set([MAGIC, version, checksum(file)]);
  return bytes;
}

/** The model's arrays are views of `source`, which must not change afterwards. */
export function decodeModel(source: Uint8Array): ModelParts {
  const { buffer, byteOffset, byteLength } = source.byteOffset % 4 === 0 ? source : new Uint8Array(source);
  const file = new Int32Array(buffer, byteOffset, byteLength >> 2);
  if (file[0] !== MAGIC) throw new Error('This is not a Crawlsense model.');
  const version = file[1];
  if (version > MODEL_VERSION)
    throw new Error(`This model has format ${version}, and needs a newer Crawlsense.`);
  if (file[2] !== checksum(file)) throw new Error('This model is damaged: its checksum does not match.');

  let at = HEAD_WORDS;
  const next = <View>(type: {
    new (buffer: ArrayBuffer, offset: number, length: number): View;
    BYTES_PER_ELEMENT: number;
  }): View => {
    const length = file[at++];
    const view = new type(buffer as ArrayBuffer, byteOffset + 4 * at, length / type.BYTES_PER_ELEMENT);
    at += Math.ceil(length / 4);
    return view;
  };
  const nextLayer = (): Layer => {
    const vocabulary = new Vocabulary(next(Int32Array), next(Float32Array));
    const [stored, scales, bias] = [next(Int8Array), next(Float32Array), next(Float32Array)];
    const weights = version > 1 ? withZeros(stored, scales.length * bias.length) : stored;
    return new Layer(vocabulary, new LinearModel({ weights, scales, bias }));
  };

  const { topics, senses } = JSON.parse(new TextDecoder().decode(next(Uint8Array)));
  const lexicon = { senses, phrases: new Phrases(next(Int32Array), next(Uint16Array)) };
  return { version, topics, lexicon, fields: nextLayer(), kinds: nextLayer(), context: nextLayer() };
}

/** For each weight that is kept, how many zeros come before it, as an unsigned byte; then those weights. */
function withoutZeros(weights: Int8Array): Int8Array {
  const gaps: number[] = [];
  const kept: number[] = [];
  let gap = 0;
  for (const weight of weights) {
    if (weight === 0 && gap < MAX_GAP) gap++;
    else {
      gaps.push(gap);
      kept.push(weight);
      gap = 0;
    }
  }
  return Int8Array.from(gaps.concat(kept));
}

function withZeros(stored: Int8Array, length: number): Int8Array {
  const weights = new Int8Array(length);
  const count = stored.length / 2;
  for (let entry = 0, at = 0; entry < count; entry++) {
    at += stored[entry] & MAX_GAP;
    weights[at++] = stored[count + entry];
  }
  return weights;
}

function checksum(file: Int32Array): number {
  let sum = file.length;
  for (let at = HEAD_WORDS; at < file.length; at++) sum = (Math.imul(sum, 31) + file[at]) | 0;
  return sum;
}
