import { Digest } from '../../text/hash.js';
import { fromReleased, type ReleasedMarks } from './released-marks.js';
import { type IndexData, StateIndex } from './state-index.js';

const FORMAT = 'crawlsense-states';
/** Goes up whenever pages get other marks, which the stored ones would no longer match. */
const VERSION = 2;

export interface StoredIndex {
  index: StateIndex;
  /** The selectors that its pages were read without. Later pages must be read likewise. */
  ignore: readonly string[];
}

interface IndexFile {
  format?: unknown;
  version?: unknown;
  checksum?: unknown;
  content: IndexData & { ignore: string[] };
}

function checksumOf(content: unknown): string {
  return new Digest().addText(JSON.stringify(content ?? null)).toString();
}

export function serializeIndex({ index, ignore }: StoredIndex): string {
  const content = { ignore, ...index.toData() };
  return JSON.stringify({ format: FORMAT, version: VERSION, checksum: checksumOf(content), content });
}

/** Throws if the text is no index, is damaged, or is of a later version. */
export function parseIndex(text: string): StoredIndex {
  let file: IndexFile | null;
  try {
    file = JSON.parse(text);
  } catch (cause) {
    throw new Error('not a state index, or a damaged one', { cause });
  }
  if (file?.format !== FORMAT) throw new Error('not a state index');
  if (file.version !== VERSION && file.version !== 1) {
    throw new Error(
      `a state index of format ${String(file.version)}, and this Crawlsense reads formats 1 and ${VERSION}`,
    );
  }
  if (file.checksum !== checksumOf(file.content)) throw new Error('a damaged state index');
  const { threshold, states, ignore } = file.content;
  return { index: new StateIndex(threshold, file.version === 1 ? states.map(migrated) : states), ignore };
}

function migrated({ names, digests, first }: IndexData['states'][number]): IndexData['states'][number] {
  return { names, digests, first: fromReleased(first as ReleasedMarks), varying: [] };
}
