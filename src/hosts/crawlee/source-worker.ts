import type { AppSource } from '../../crawl/source/app-source.js';
import { nameForms } from '../../emit/targets/names.js';
import { sourceForm } from '../../emit/targets/source-forms.js';
import { absolutePath } from '../../workspace/node/node-files.js';
import { planSources } from '../library/plan-sources.js';

export interface SourceJob {
  paths: string[];
  config?: string;
  crawls: string[];
}

export default async function readSource({ paths, ...options }: SourceJob): Promise<AppSource> {
  const { plan, problems } = await planSources(paths.map(absolutePath), { ...options, controls: true });
  return {
    routes: plan.routes,
    dangerousUrls: plan.excludedUrls,
    forms: nameForms(plan.forms).flatMap((form) => sourceForm(form) ?? []),
    unread: problems.map(({ path, message }) => ({ what: absolutePath(path), reason: message })),
  };
}
