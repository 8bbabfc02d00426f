import type { Problem } from '../../workspace/problem.js';
import type { FileState } from '../../emit/targets/ownership.js';
import { neutralForms, usedFiles, type NeutralForm, type Notice } from '../../emit/targets/plan.js';
import {
  TARGET_NAMES,
  TARGETS,
  writeTarget,
  type GeneratedFile,
  type TargetName,
} from '../../emit/targets/target.js';
import { absolutePath, nodeFiles } from '../../workspace/node/node-files.js';
import { readShipped } from '../../workspace/node/shipped-files.js';
import { readCrawl, type ReadCrawl } from '../../crawl/folder.js';
import { labelFaultsOf, type LabelFaultIn } from './label-faults.js';
import { planSources } from './plan-sources.js';
import type { SourceOptions } from './sources.js';
import { saveOutput, type SaveOptions } from './output-folder.js';

export interface GenerateOptions extends SourceOptions, SaveOptions {
  /** The format of the files. With `out` alone, `json`. */
  target?: TargetName;
  /** The folder to write to. Without it, nothing is written. */
  out?: string;
  /** Adds boundary and invalid values for each constraint. */
  cases?: boolean;
  /** Lets a crawler log out and use destructive controls. */
  allowDangerous?: boolean;
  /** These two win over the project's settings. */
  locale?: string;
  seed?: number;
}

export interface GenerateResult {
  forms: NeutralForm[];
  /** With `out`, each has the state in which it was found there. */
  files: (GeneratedFile & { state?: FileState })[];
  notices: Notice[];
  problems: Problem[];
  filesRead: number;
  /** As `scan` gives them. A field whose label is lost gets a value for another topic. */
  labelFaults?: LabelFaultIn[];
}

/**
 * Makes test values for the forms in files, folders and globs, and writes them in a target's format.
 * It rejects, and writes nothing, where that would replace someone's work. With `problems`, it makes no files.
 */
export async function generate(
  paths: readonly string[],
  options: GenerateOptions = {},
): Promise<GenerateResult> {
  const { out } = options;
  const target = options.target ?? (out === undefined ? undefined : 'json');
  if (target && !TARGET_NAMES.includes(target))
    throw new Error(`no target "${target}": use ${TARGET_NAMES.join(', ')}`);
  if (options.check && out === undefined) throw new Error('--check needs --out, the folder to compare with');

  const controls = target && TARGETS[target].crawls;
  const { sources, crawl } = await withoutCrawl(paths);
  const planned = await planSources(sources, { ...options, controls, crawls: crawl && [crawl.folder] });
  const { read: results, problems, projects } = planned;
  const plan = crawl
    ? (await import('../../emit/targets/with-crawl.js')).withCrawl(planned.plan, crawl, controls)
    : planned.plan;
  const { nameForms } = await import('../../emit/targets/names.js');
  const labelFaults = await labelFaultsOf(results, projects);
  const read = { problems, filesRead: results.length, ...(labelFaults.length > 0 && { labelFaults }) };
  // Files made without a mistyped path or an unreadable source would lack its forms and its exclusions.
  const isIncomplete = problems.length > 0;
  if (target && !isIncomplete && results.length === 0)
    throw new Error('the paths hold no pages or templates');
  if (!target || isIncomplete)
    return { ...read, forms: neutralForms(nameForms(plan.forms)), files: [], notices: plan.notices };

  const {
    files,
    notices,
    forms: named,
  } = await writeTarget(plan, target, {
    secrets: options.writeSecrets ? process.env : undefined,
    output: out === undefined ? undefined : { files: nodeFiles, folder: absolutePath(out) },
    readShipped: async (path) => (await readShipped(path)).toString(),
  });
  const forms = neutralForms(named);
  if (out === undefined) return { ...read, forms, files, notices };
  const [used, hasForms] = [usedFiles(plan).map(absolutePath), plan.forms.length > 0];
  const saved = await saveOutput({ target, files, read: results, used, hasForms }, out, options);
  return { ...read, forms, files: saved.map(({ path, text, state }) => ({ path, text, state })), notices };
}

/** A crawl's folder that stands alone is read as any folder is, for its snapshots. */
async function withoutCrawl(
  paths: readonly string[],
): Promise<{ sources: readonly string[]; crawl?: ReadCrawl }> {
  const found = paths.length > 1 ? await Promise.all(paths.map(readCrawl)) : [];
  const [sources, crawls] = [
    paths.filter((_, place) => !found[place]),
    found.filter((crawl) => crawl !== undefined),
  ];
  if (sources.length === 0) return { sources: paths };
  if (crawls.length > 1) throw new Error(`give one crawl beside the source, not ${crawls.length}`);
  return { sources, crawl: crawls[0] };
}
