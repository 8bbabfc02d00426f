import { type Problem } from '../../workspace/problem.js';
import type { Analysis } from '../../analysis/scan/scanner.js';
import { positionsIn, type Position } from '../../text/lines.js';
import type { GroupMember } from '../../analysis/topics/teaching/groups.js';
import { describeField } from '../../analysis/topics/teaching/description.js';
import type { ProjectOptions } from '../../workspace/node/open-project.js';
import { ProjectScanners } from './project-scanners.js';
import { mapSources, type SourceOptions } from './sources.js';
import type { FieldPlace, LabelOptions, Repairs, SavedLabels } from './teacher.js';

export interface ReviewGroup {
  /** The topic that most of its fields have now. */
  topic: string;
  /** The mean chance that the topic is right. */
  confidence: number;
  fields: (Position & { path: string; name: string; label: string; topic: string })[];
}

export interface Review {
  /** The least certain first. */
  groups: ReviewGroup[];
  /** How many files were read. */
  fileCount: number;
  problems: Problem[];
}

type FieldToReview = GroupMember & Position & { path: string };

/** Gives fields a topic, built in or the project's own, by writing their labels into each file's `crawlsense.json`. */
export async function label(
  places: readonly FieldPlace[],
  topic: string,
  options: ProjectOptions & LabelOptions = {},
): Promise<SavedLabels[]> {
  const { Teacher } = await import('./teacher.js');
  return new Teacher(options).label(places, topic, options);
}

/** Writes the new names of labels' files into the settings, and pins labels that go by position. `prune` also removes lost ones. */
export async function repairLabels(
  options: ProjectOptions & { prune?: boolean; dryRun?: boolean } = {},
): Promise<Repairs> {
  const { Teacher } = await import('./teacher.js');
  return new Teacher(options).repair(options);
}

/** Groups the fields that have no label yet, so that `label` can settle a group at a time. */
export async function review(
  paths: readonly string[],
  options: ProjectOptions & SourceOptions = {},
): Promise<Review> {
  const scanners = new ProjectScanners(options);
  const { groupFields } = await import('../../analysis/topics/teaching/groups.js');
  const { results, problems } = await mapSources(
    paths,
    async (source) =>
      (await (await scanners.of(source.path)).scanner.analyzeEach(source)).flatMap(fieldsToReview),
    options,
  );
  // A template that serves several form classes has its own fields in each.
  const keyOf = ({ path, offset, field }: FieldToReview): string =>
    JSON.stringify([path, offset, describeField(field)]);
  const distinct = new Map(results.flat().map((field) => [keyOf(field), field]));
  const groups = groupFields([...distinct.values()]).map(({ members, ...group }) => ({
    ...group,
    fields: members.map(({ path, offset, line, column, field, answer }) => {
      const { name = '', label = '' } = describeField(field);
      return { path, offset, line, column, name, label, topic: answer.topic };
    }),
  }));
  return { groups, fileCount: results.length, problems };
}

function fieldsToReview({ file, forms }: Analysis): FieldToReview[] {
  const positionOf = positionsIn(file.text);
  return forms.flatMap(({ form, fieldElements, answer }) =>
    form.fields
      .map((field, index) => ({
        ...positionOf(fieldElements[index].start),
        path: file.path,
        field,
        answer: answer.fields[index],
      }))
      .filter((_, index) => !fieldElements[index].writtenAt),
  );
}
