// Calls about a project's settings and its many files. Each export is a call that the extension host can make.
import type { Problem } from '../../../workspace/problem.js';
import { readDataText } from '../../../workspace/source-text.js';
import { positionsIn, type Position } from '../../../text/lines.js';
import { ownTopicsOf } from '../../../workspace/settings/own-topics.js';
import { groupBy } from '../../../text/group-by.js';
import type { GroupMember } from '../../../analysis/topics/teaching/groups.js';
import { topicInfo } from '../../../analysis/topics/catalog.js';
import type { CaptionedField, FileRef, IndexedFields, UncertainGroup } from '../protocol.js';
import { captionOf } from '../text/wording.js';
import { fieldsOf, withSpans } from './field-lookup.js';
import { definitionOf } from './field-sources.js';
import type { OpenProject } from './open-project.js';

export function readText({ files }: OpenProject, path: string): Promise<string> {
  return readDataText(files, path);
}

export async function sourceText(project: OpenProject, path: string): Promise<string> {
  return (await project.load({ path })).text;
}

export function settingsFault({
  fault,
  ref,
}: OpenProject): { reason: string; start: Position; end: Position } | undefined {
  const positionOf = positionsIn(ref.settingsText);
  return (
    fault && {
      reason: fault.reason,
      start: positionOf(fault.offset),
      end: positionOf(fault.offset + fault.length),
    }
  );
}

export function checkSettings(project: OpenProject): void {
  project.checkSettings();
}

export function ownTopics({ settings }: OpenProject): string[] {
  const taught = [...(settings.labels ?? []), ...(settings.rules ?? [])].map(({ topic }) => topic);
  return [...new Set([...taught.filter((topic) => !topicInfo(topic)), ...ownTopicsOf(settings)])].sort();
}

/** Changes when the settings that decide what is a field do. */
export function readingKey({ settings }: OpenProject): string {
  return JSON.stringify(settings.components ?? {});
}

export function findTemplates(
  project: OpenProject,
  folder: string,
): Promise<{ files: FileRef[]; problems: Problem[] }> {
  return project.find(folder);
}

export function scan(
  project: OpenProject,
  files: FileRef[],
): Promise<{ results: IndexedFields[]; problems: Problem[] }> {
  return project.each(files, async (file) => {
    const analyses = await project.analyze(file);
    const scanned = withSpans(analyses);
    const definitions: IndexedFields['definitions'] = [];
    for (const [at, field] of analyses.flatMap(fieldsOf).entries()) {
      const place = field.element.rules && (await definitionOf(project, field));
      if (place) definitions.push({ ...place, field: scanned.fields[at] });
    }
    const routes: string[][] = [];
    for (const { rendering = 0 } of scanned.forms) {
      const views = (await analyses[rendering].surroundings?.views()) ?? [];
      routes.push([...new Set(views.flatMap((view) => view.routes))]);
    }
    return { ...scanned, routes, definitions };
  });
}

async function uncertainIn(
  project: OpenProject,
  files: FileRef[],
): Promise<(GroupMember & { place: CaptionedField })[]> {
  const { results } = await project.each(files, async (file) => {
    const positionOf = positionsIn(file.text);
    return (await project.analyze(file))
      .flatMap(fieldsOf)
      .flatMap(({ found, index, start, rendering, nth }) => {
        const [field, answer] = [found.form.fields[index], found.answer.fields[index]];
        const place = { path: file.path, ...positionOf(start), rendering, nth, caption: captionOf(field) };
        return answer.guess ? { field, answer, place } : [];
      });
  });
  return results.flat();
}

export async function reviewGroups(project: OpenProject, files: FileRef[]): Promise<CaptionedField[][]> {
  const { groupFields } = await import('../../../analysis/topics/teaching/groups.js');
  return groupFields(await uncertainIn(project, files)).map(({ members }) =>
    members.map(({ place }) => place),
  );
}

/** What is left of a group now: an answer for another may have settled it, or changed its likeliest topic. */
export async function stillUncertain(
  project: OpenProject,
  files: FileRef[],
  group: CaptionedField[],
): Promise<UncertainGroup | undefined> {
  const places = new Set(group.map((place) => JSON.stringify(place)));
  const left = (await uncertainIn(project, files)).filter(({ place }) => places.has(JSON.stringify(place)));
  const [commonest] = [...groupBy(left, ({ answer }) => answer.topic).values()].sort(
    (a, b) => b.length - a.length,
  );
  return commonest && { answer: commonest[0].answer, fields: left.map(({ place }) => place) };
}
