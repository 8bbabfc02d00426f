import path from 'node:path';
import { folderOf, relativePath } from '../../text/paths.js';
import { absolutePath, nodeFiles, realPathOf } from '../../workspace/node/node-files.js';
import type { Project } from '../../workspace/node/open-project.js';
import { readShipped } from '../../workspace/node/shipped-files.js';
import { MODEL_FILE } from '../../workspace/packed-data.js';
import { messageOf } from '../../workspace/problem.js';
import type { ProjectLabels } from '../scan/project-labels.js';
import { createScanner, type Scanner } from '../scan/scanner.js';
import type { Locator } from '../scan/surroundings.js';
import type { Classifier } from '../topics/answer.js';
import { locatorFor } from './locator.js';

let builtInModel: Promise<Classifier> | undefined;
const openLabels = new WeakMap<Project, ProjectLabels>();

/** A scanner with the project's model, or the built-in one, and all that the project teaches. */
export async function openScanner(project: Project, locate?: Locator): Promise<Scanner> {
  const { settings } = project;
  const model = await modelOf(project);
  const moves = settings.labels?.length ? await (await labelsOf(project, locate)).moves() : undefined;
  return createScanner(model, settings, labelNames(project), moves, locate);
}

/** Gives the name that labels know a file by. Through a symbolic link, that is the name of the file's labelled twin. */
export function labelNames({ settingsPath, settings }: Project): (file: string) => string {
  const root = folderOf(settingsPath);
  const labelled = new Set(settings.labels?.flatMap(({ file }) => file ?? []));
  const byRealPath = new Map([...labelled].map((name) => [realPathOf(path.resolve(root, name)), name]));
  return (file) => {
    const name = relativePath(root, absolutePath(file));
    return labelled.size === 0 || labelled.has(name) ? name : (byRealPath.get(realPathOf(file)) ?? name);
  };
}

/** The same for as long as the project is open, so that its files are read once. */
export async function labelsOf(project: Project, locate = locatorFor(project)): Promise<ProjectLabels> {
  const { ProjectLabels } = await import('../scan/project-labels.js');
  const labels =
    openLabels.get(project) ??
    new ProjectLabels(nodeFiles, folderOf(project.settingsPath), project.settings, locate);
  openLabels.set(project, labels);
  return labels;
}

export function modelOf({ settingsPath, settings }: Project): Promise<Classifier> {
  return loadModel(settings.model && path.resolve(folderOf(settingsPath), settings.model));
}

/** Without a file, gives the built-in model. */
export async function loadModel(file?: string): Promise<Classifier> {
  const { TopicModel } = await import('../topics/model.js');
  if (!file) return (builtInModel ??= readShipped(MODEL_FILE).then((bytes) => TopicModel.load(bytes)));
  try {
    return TopicModel.load(await nodeFiles.read(file));
  } catch (error) {
    throw new Error(`${path.relative('.', file) || '.'}: ${messageOf(error)}`, { cause: error });
  }
}
