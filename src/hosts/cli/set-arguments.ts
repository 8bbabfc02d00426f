// What `train` and `eval` share.
import type { LabelledSet } from '../../analysis/evaluation/labelled-set.js';
import { readLabelledSets, type WeightedFolder } from '../library/labelled-sets.js';
import { withProgress } from './progress.js';

export const SET_HELP = 'folders with labels.jsonl; FOLDER=0.3 gives one a weight in training';

export function readSets(words: readonly string[]): Promise<LabelledSet[]> {
  return withProgress('Reading', (onProgress) => readLabelledSets(words.map(weightedFolder), { onProgress }));
}

/** A model can take a minute to train, in one step that no bar can follow. */
export function announceTraining(): void {
  if (process.stderr.isTTY) process.stderr.write('Training…\n');
}

/** `forms=0.3`. A colon would be the usual mark, but Windows paths have one. */
function weightedFolder(word: string): WeightedFolder {
  const [, folder = word, weight = '1'] = /^(.+)=(-?\d*\.?\d+)$/.exec(word) ?? [];
  return { folder, weight: Number(weight) };
}
