import { join, normalize, relative } from 'node:path';
import { labelNames, labelsOf, modelOf } from '../../analysis/node/open-scanner.js';
import { followersOf, type Follower } from '../../analysis/scan/followers.js';
import type { LabelFault, ProjectLabels } from '../../analysis/scan/project-labels.js';
import type { FieldAt } from '../../analysis/topics/teaching/anchor.js';
import { describeField } from '../../analysis/topics/teaching/description.js';
import { groupBy } from '../../text/group-by.js';
import { STANDARD_INPUT, folderOf } from '../../text/paths.js';
import { openProject, type Project, type ProjectOptions } from '../../workspace/node/open-project.js';
import { rewrite } from '../../workspace/node/write-file.js';
import { messageOf } from '../../workspace/problem.js';
import { withLabelChanges } from '../../workspace/settings/edit-labels.js';
import type { Label, LabelChange } from '../../workspace/settings/label.js';
import { decodeSettings } from '../../workspace/settings/parse-settings.js';

/** Where a field's tag starts. The column is needed only on a line with several fields. */
export interface FieldPlace {
  path: string;
  line: number;
  column?: number;
  /** Picks among the fields that one call prints, such as `{{ form.as_p }}`. */
  name?: string;
}

export interface LabelOptions {
  /** Keeps the topic to these fields: similar ones do not follow. */
  only?: boolean;
  /** Says what would happen, and writes nothing. */
  dryRun?: boolean;
}

export interface SavedLabels {
  settingsPath: string;
  labels: Label[];
  /** The project's other fields whose topic changes with these labels. */
  followers: Follower[];
}

export interface Repairs {
  settingsPath: string;
  mended: LabelFault[];
  /** Lost labels, which only `prune` removes. */
  left: LabelFault[];
}

/** How many names or columns a message offers. */
const MAX_HINTS = 20;

type FieldsByLine = Map<number, (FieldAt & { column: number })[]>;

/** Changes projects' labels. It reads each project once, however many answers follow. */
export class Teacher {
  private readonly opened = new Map<string, ProjectLabels>();

  constructor(private readonly options: ProjectOptions) {}

  async label(
    places: readonly FieldPlace[],
    topic: string,
    { only, dryRun }: LabelOptions,
  ): Promise<SavedLabels[]> {
    const lessons = new Map<
      string,
      { project: Project; labels: ProjectLabels; fields: (FieldAt & { file: string })[] }
    >();
    for (const [path, inFile] of groupBy(places, (place) => place.path)) {
      if (path === STANDARD_INPUT) throw new Error('a label needs a file, not standard input');
      const project = await openProject([path], this.options);
      const lesson = lessons.get(project.settingsPath) ?? {
        project,
        labels: await this.labelsOf(project),
        fields: [],
      };
      lessons.set(project.settingsPath, lesson);
      const file = labelNames(project)(path);
      const lines = await fieldsByLine(lesson.labels, file, path);
      lesson.fields.push(...inFile.map((place) => ({ ...fieldAt(lines, place), file })));
    }

    const saved: SavedLabels[] = [];
    for (const [settingsPath, { project, labels, fields }] of lessons) {
      const model = await modelOf(project);
      const changes = await labels.teach(fields, { topic, only }, model);
      const followers = await followersOf(labels, model, changes);
      if (!dryRun) await save(settingsPath, changes);
      saved.push({
        settingsPath: normalize(settingsPath),
        labels: changes.flatMap(({ to }) => to ?? []),
        followers: followers.map((each) => ({
          ...each,
          path: relative('.', join(folderOf(settingsPath), each.path)),
        })),
      });
    }
    return saved;
  }

  async repair({ prune, dryRun }: { prune?: boolean; dryRun?: boolean }): Promise<Repairs> {
    const project = await openProject([], this.options);
    const labels = await this.labelsOf(project);
    const faults = groupBy(await labels.faults(), ({ kind }) =>
      prune || kind !== 'lost' ? 'mended' : 'left',
    );
    const [mended = [], left = []] = [faults.get('mended'), faults.get('left')];
    if (mended.length > 0 && !dryRun)
      await save(project.settingsPath, await Promise.all(mended.map((fault) => labels.mend(fault))));
    return { settingsPath: normalize(project.settingsPath), mended, left };
  }

  private async labelsOf(project: Project): Promise<ProjectLabels> {
    const labels = this.opened.get(project.settingsPath)?.with(project.settings) ?? (await labelsOf(project));
    this.opened.set(project.settingsPath, labels);
    return labels;
  }
}

async function fieldsByLine(labels: ProjectLabels, file: string, shownPath: string): Promise<FieldsByLine> {
  try {
    const fields = (await labels.open(file)).fields.map((field) => ({
      ...field,
      ...labels.positionOf(field),
    }));
    return groupBy(fields, ({ line }) => line);
  } catch (error) {
    throw new Error(`${shownPath}: ${messageOf(error)}`, { cause: error });
  }
}

function fieldAt(lines: FieldsByLine, { path, line, column, name }: FieldPlace): FieldAt {
  const onLine = lines.get(line) ?? [];
  const nameOf = ({ form, index }: FieldAt): string => describeField(form.fields[index]).name ?? '';
  const there = onLine.filter((field) => column === undefined || field.column === column);
  const meant = there.filter((field) => name === undefined || nameOf(field) === name);
  const kinds = new Set(meant.map((field) => `${field.column} ${nameOf(field)}`));
  if (kinds.size === 1) return meant[0];

  // Fields that start in one column are told apart by name, and others by column.
  if (there.length > 0 && (meant.length === 0 || meant.every((field) => field.column === meant[0].column))) {
    const names = [...new Set(there.map(nameOf))].slice(0, MAX_HINTS);
    throw new Error(
      `${path}:${line}: say which field, as in ${path}:${line}#${names[0]} (names ${names.join(', ')})`,
    );
  }
  if (onLine.length > 0) {
    const columns = [...new Set(onLine.map((field) => field.column))].slice(0, MAX_HINTS);
    throw new Error(
      `${path}:${line}: say which field, as in ${path}:${line}:${columns[0]} (columns ${columns.join(', ')})`,
    );
  }
  const [nearest] = [...lines.keys()].sort((a, b) => Math.abs(a - line) - Math.abs(b - line));
  const hint = nearest ? `the nearest is on line ${nearest}` : 'the file has none';
  throw new Error(`${path}:${line}: no field starts on this line; ${hint}`);
}

async function save(settingsPath: string, changes: LabelChange[]): Promise<void> {
  const shownPath = relative('.', settingsPath);
  await rewrite(settingsPath, (bytes) =>
    withLabelChanges(decodeSettings(bytes, shownPath), changes, shownPath),
  );
}
