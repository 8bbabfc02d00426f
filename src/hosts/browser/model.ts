import packed from 'packed:model';
import type { Classifier } from '../../analysis/topics/answer.js';
import { TopicModel } from '../../analysis/topics/model.js';
import { unpack } from '../../workspace/packed-data.js';

let builtInModel: Promise<Classifier> | undefined;

/** The built-in classifier, unpacked on first use. */
export function model(): Promise<Classifier> {
  return (builtInModel ??= unpack(packed).then((bytes) => TopicModel.load(bytes)));
}
