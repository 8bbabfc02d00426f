import { positionsIn, type Position } from '../../text/lines.js';
import type { Form } from '../../page/form.js';
import type { SourceTree } from '../../page/tree.js';
import { findForms } from '../../page/find-forms.js';
import { readSource as readTree } from '../../frameworks/read-source.js';
import { folderOf, foldersUpFrom, joinPath, relativePath } from '../../text/paths.js';
import type { FileSystem } from '../../workspace/file-system.js';
import { findFiles } from '../../workspace/find-files.js';
import type { IgnoreList } from '../../workspace/ignore-rules.js';
import { findSettings, type Settings } from '../../workspace/project.js';
import { readSourceText } from '../../workspace/source-text.js';
import type { Label, LabelChange, Meaning } from '../../workspace/settings/label.js';
import { isAnchored, mayBeCopyIn, withCopies, type FieldAt } from '../topics/teaching/anchor.js';
import { groupBy } from '../../text/group-by.js';
import { meaningOf } from '../topics/teaching/meaning.js';
import { Synonyms } from '../topics/teaching/synonyms.js';
import type { Classifier, FormAnswer } from '../topics/answer.js';
import { LabelledSource, ReadForms } from './labelled-source.js';
import { readingsOf, type Locator } from './surroundings.js';

/** A label that needs the user's attention. */
export interface LabelFault {
  /** `moved` and `unpinned` labels still apply. A `lost` one matches no field. */
  kind: 'moved' | 'unpinned' | 'lost';
  label: Label;
  message: string;
}

/** What an editor knows already, by absolute path. */
export interface KnownFiles {
  /** These count in place of what is saved. */
  unsaved?: readonly { path: string; text?: string; languageId?: string }[];
  /** All the files that have fields, which spares a search. */
  withFields?: readonly string[];
}

export type Lesson = Pick<Label, 'topic' | 'only'>;

/** A project's labels against its files as they are now. Files go by their path from `root`, and are read once. */
export class ProjectLabels {
  readonly labels: readonly Label[];
  private readonly read = new Map<string, Promise<LabelledSource>>();
  private readonly listings = new Map<string, Promise<Set<string>>>();
  private readonly positions = new WeakMap<Form, Position[]>();
  private all?: Promise<Map<string, LabelledSource>>;
  private moved?: Promise<Map<Label, string | undefined>>;

  constructor(
    private readonly files: FileSystem,
    private readonly root: string,
    readonly settings: Settings,
    private readonly locate?: Locator,
    private readonly known: KnownFiles = {},
  ) {
    this.labels = settings.labels ?? [];
  }

  /** The same project after a change to its labels. What has been read is not read again. */
  with(settings: Settings): ProjectLabels {
    const { read, positions, all } = this;
    return Object.assign(new ProjectLabels(this.files, this.root, settings, this.locate, this.known), {
      read,
      positions,
      all,
    });
  }

  /** The labels' files that are not there any more. */
  async goneFiles(): Promise<string[]> {
    const gone: string[] = [];
    for (const file of new Set(this.labels.flatMap((label) => label.file ?? [])))
      if (!(await this.exists(file))) gone.push(file);
    return gone;
  }

  /** For each label whose file is gone, the one file that now has its field, if any. Only then is the project read. */
  moves(): Promise<Map<Label, string | undefined>> {
    return (this.moved ??= this.findMoves());
  }

  /** `isWanted` picks among the files that exist. The labels of those that are gone are always checked. */
  async faults(isWanted: (file: string) => boolean = () => true): Promise<LabelFault[]> {
    const moves = await this.moves();
    const faults: LabelFault[] = [];
    for (const label of this.labels) {
      if (label.file === undefined || !(moves.has(label) || isWanted(label.file))) continue;
      const fault = await this.faultOf(label, label.file, moves);
      if (fault) faults.push(fault);
    }
    return faults;
  }

  /** What gives fields a topic. A new label takes the place of those on its field, or else of a lost one like it. */
  async teach(
    fields: readonly (FieldAt & { file: string })[],
    lesson: Lesson,
    model: Classifier,
  ): Promise<LabelChange[]> {
    const moves = await this.moves();
    const byFile = groupBy(this.labels, (label) => (moves.get(label) ?? label.file)?.normalize());
    const meaningAt = await this.meanings(model);
    const changes: LabelChange[] = [];
    for (const [name, taught] of groupBy(fields, ({ file }) => file)) {
      const file = await this.open(name);
      const placed = (byFile.get(name.normalize()) ?? []).map((label) => ({ label, at: file.find(label) }));
      const forms = [file.alone, ...file.composed].flatMap((reading) => reading.forms);
      const keyOf = (field: FieldAt): string => {
        const { form, index } = file.described(field);
        return `${forms.indexOf(form)} ${index}`;
      };
      const own = groupBy(
        placed.filter(({ at }) => at.length === 1),
        ({ at }) => keyOf(at[0]),
      );
      const lost = placed.filter(({ label, at }) => at.length === 0 && label.topic === lesson.topic);
      for (const [key, [field]] of groupBy(taught, keyOf)) {
        const [old, ...older] = (own.get(key) ?? (lost.length === 1 ? lost.splice(0) : [])).map(
          ({ label }) => label,
        );
        changes.push(
          { from: old, to: await this.labelFor(file, field, name, { ...lesson, meaning: meaningAt(field) }) },
          ...older.map((from) => ({ from })),
        );
      }
    }
    return changes;
  }

  /** Writes a moved or unpinned label anew, for its field as it is now. Removes a lost one. */
  async mend({ kind, label }: LabelFault): Promise<LabelChange> {
    if (kind === 'lost') return { from: label };
    const name = ((await this.moves()).get(label) ?? label.file) as string;
    const file = await this.open(name);
    return { from: label, to: await this.labelFor(file, file.find(label)[0], name, label) };
  }

  /** Where a field of an opened file starts. */
  positionOf({ form, index }: FieldAt): Position {
    return (this.positions.get(form) as Position[])[index];
  }

  open(file: string): Promise<LabelledSource> {
    const opened = this.read.get(file) ?? this.readFile(file);
    this.read.set(file, opened);
    return opened;
  }

  /** The project's files that have fields, less those that have settings of their own. */
  everyFile(): Promise<Map<string, LabelledSource>> {
    return (this.all ??= this.readAll());
  }

  private async meanings(model: Classifier): Promise<(field: FieldAt & { file: string }) => Meaning> {
    const synonyms = new Synonyms(
      [...(await this.everyFile()).values()].flatMap(({ composed }) => composed[0].forms),
      model,
    );
    const answers = new Map<Form, FormAnswer>();
    return ({ form, index, file }) => {
      const answer = answers.get(form) ?? model.classify(form);
      answers.set(form, answer);
      const alike = synonyms.of(form.fields[index]);
      return { ...meaningOf(form, index, answer, file), ...(alike.length > 0 && { alike }) };
    };
  }

  private async labelFor(
    file: LabelledSource,
    at: FieldAt,
    name: string,
    { topic, only, meaning }: Lesson & Pick<Label, 'meaning'>,
  ): Promise<Label> {
    const { anchor, ...described } = file.labelFor(at, name, topic);
    const label = { ...described, ...(only ? { only } : meaning && { meaning }), anchor };
    const copies = [...(await this.everyFile())].filter(
      ([other, each]) => other !== name && each.hasFieldOf(label),
    );
    return withCopies(
      label,
      copies.map(([other]) => other),
    );
  }

  private async faultOf(
    label: Label,
    written: string,
    moves: Map<Label, string | undefined>,
  ): Promise<LabelFault | undefined> {
    const caption = label.label ?? label.name ?? label.id ?? label.placeholder;
    const subject = `the ${label.topic} label${caption ? ` on “${caption}”` : ''}`;
    const name = moves.has(label) ? moves.get(label) : written;
    if (name === undefined)
      return { kind: 'lost', label, message: `${subject} matches no field: ${written} is gone` };
    // Of a file that cannot be read, a scan names the cause.
    const file = await this.open(name).catch(() => undefined);
    if (!file) return undefined;
    const [at, ...others] = file.find(label);
    if (!at) return { kind: 'lost', label, message: `${subject} matches no field of ${name}` };

    const isUnpinned = label.nth !== undefined && !isAnchored(label) && others.length === 0;
    if (name === written && !isUnpinned) return undefined;
    return name === written
      ? {
          kind: 'unpinned',
          label,
          message: `${subject} in ${name} goes by position, so an edit can move it to another field`,
        }
      : { kind: 'moved', label, message: `${subject} has followed its field from ${written} to ${name}` };
  }

  private async findMoves(): Promise<Map<Label, string | undefined>> {
    const moves = new Map<Label, string | undefined>();
    const byFile = groupBy(this.labels, (label) => label.file);
    for (const file of await this.goneFiles()) {
      const all = [...(await this.everyFile())];
      for (const label of byFile.get(file) ?? []) {
        const found = all.filter(([name, each]) => !mayBeCopyIn(label, name) && each.hasFieldOf(label));
        moves.set(
          label,
          closestName(
            file,
            found.map(([name]) => name),
          ),
        );
      }
    }
    return moves;
  }

  /** By the folders' own spelling: `stat` would find a file whose name has changed only in its letter case. */
  private async exists(file: string): Promise<boolean> {
    let folder = this.root;
    for (const name of file.split('/')) {
      if (name !== '..' && !(await this.namesIn(folder)).has(name.normalize())) return false;
      folder = joinPath(folder, name);
    }
    return true;
  }

  private namesIn(folder: string): Promise<Set<string>> {
    const names =
      this.listings.get(folder) ??
      this.files.list(folder).then(
        (entries) => new Set(entries.map(({ name }) => name.normalize())),
        () => new Set<string>(),
      );
    this.listings.set(folder, names);
    return names;
  }

  private async readFile(file: string): Promise<LabelledSource> {
    const { text, languageId } =
      this.known.unsaved?.find(({ path }) => relativePath(this.root, path) === file) ?? {};
    const path = joinPath(this.root, file);
    const source = text ?? (await readSourceText(this.files, path));
    const options = { path, languageId, components: this.settings.components };
    const positionOf = positionsIn(source);
    const formsOf = (tree: SourceTree): ReadForms => {
      const found = findForms(tree);
      for (const { form, fieldElements } of found)
        this.positions.set(
          form,
          fieldElements.map((element) => positionOf(element.start)),
        );
      return new ReadForms(found);
    };
    const readings = await readingsOf(source, options, this.locate);
    const composed = readings.map(({ tree }) => formsOf(tree()));
    return new LabelledSource(
      readings[0].composedIn ? formsOf(await readTree(source, options)) : composed[0],
      composed,
    );
  }

  private async readAll(): Promise<Map<string, LabelledSource>> {
    const ignoreListOf = async (): Promise<IgnoreList> => ({
      folder: this.root,
      patterns: this.settings.ignore ?? [],
    });
    const all = new Map<string, LabelledSource>();
    for (const path of this.known.withFields ??
      (await findFiles(this.files, this.root, { ignoreListOf })).paths) {
      const name = relativePath(this.root, path);
      const file = await this.open(name).catch(() => undefined);
      if (
        file &&
        [file.alone, ...file.composed].some(({ forms }) => forms.length > 0) &&
        !(await this.hasOwnSettings(path))
      )
        all.set(name, file);
    }
    return all;
  }

  private async hasOwnSettings(path: string): Promise<boolean> {
    const nearest = await findSettings(this.files, folderOf(path));
    return nearest !== undefined && !foldersUpFrom(this.root).includes(folderOf(nearest));
  }
}

/** Of several, the one whose path ends most like the old one, as after a folder's move. Undefined for a tie. */
function closestName(old: string, names: string[]): string | undefined {
  const parts = old.split('/').reverse();
  const sharedEnd = (name: string): number => {
    const differs = name
      .split('/')
      .reverse()
      .findIndex((part, index) => part !== parts[index]);
    return differs < 0 ? name.split('/').length : differs;
  };
  const [best, second] = names.toSorted((a, b) => sharedEnd(b) - sharedEnd(a));
  return second === undefined || sharedEnd(best) > sharedEnd(second) ? best : undefined;
}
