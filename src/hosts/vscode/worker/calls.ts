import type { Classifier } from '../../../analysis/topics/answer.js';
import { TopicModel } from '../../../analysis/topics/model.js';
import { MODEL_FILE } from '../../../workspace/packed-data.js';
import { isSameProject, type FileAt, type FileChange, type HostCalls, type ProjectRef } from '../protocol.js';
import * as crawlCalls from './crawl-calls.js';
import * as documentCalls from './document-calls.js';
import * as generateCalls from './generate-calls.js';
import * as labelCalls from './label-calls.js';
import { OpenCodebases } from './open-codebases.js';
import { OpenProject } from './open-project.js';
import * as projectCalls from './project-calls.js';
import * as stateCalls from './state-calls.js';

const CALLS = {
  ...crawlCalls,
  ...documentCalls,
  ...generateCalls,
  ...labelCalls,
  ...projectCalls,
  ...stateCalls,
};

type ArgumentsAfterProject<Call> = Call extends (project: OpenProject, ...rest: infer Rest) => unknown
  ? Rest
  : never;

/** Each call as the extension host makes it: with a `ProjectRef` in place of the open project. */
export type WorkerCalls = {
  [Name in keyof typeof CALLS]: (
    project: ProjectRef,
    ...rest: ArgumentsAfterProject<(typeof CALLS)[Name]>
  ) => Promise<Awaited<ReturnType<(typeof CALLS)[Name]>>>;
} & { filesChanged(changes: FileChange[]): FileAt[] };

/** All that a worker does, given a way to reach its host. */
export function workerCalls(host: HostCalls): WorkerCalls {
  let model: Promise<Classifier> | undefined;
  const builtInModel = (): Promise<Classifier> =>
    (model ??= host.ownFile(MODEL_FILE).then((bytes) => TopicModel.load(bytes)));
  const codebases = new OpenCodebases();
  const projects = new Map<string, { ref: ProjectRef; opened: Promise<OpenProject> }>();

  function open(ref: ProjectRef): Promise<OpenProject> {
    const key = ref.origin + ref.root;
    let known = projects.get(key);
    if (!known || !isSameProject(known.ref, ref)) {
      projects.set(
        key,
        (known = { ref, opened: OpenProject.open(host, ref, builtInModel, open, codebases) }),
      );
    }
    return known.opened;
  }

  const entries = Object.entries(CALLS).map(([name, call]) => [
    name,
    async (ref: ProjectRef, ...rest: unknown[]) => Reflect.apply(call, undefined, [await open(ref), ...rest]),
  ]);
  return { ...Object.fromEntries(entries), filesChanged: (changes) => codebases.change(changes) };
}
