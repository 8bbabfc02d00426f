// A label describes its field as the file alone shows it, so that no change to a model, a catalog or another template
// can lose it. It reaches the fields of composed pages by their places in the source. Only a field that the file
// alone does not show, such as one of a form object, is described as it is composed.
import type { FoundForm } from '../../page/find-forms.js';
import type { Form } from '../../page/form.js';
import type { SourceElement, Span } from '../../page/tree.js';
import { keyOf, type Label } from '../../workspace/settings/label.js';
import type { FieldAt } from '../topics/teaching/anchor.js';
import { describeField } from '../topics/teaching/description.js';
import { groupBy } from '../../text/group-by.js';
import { LabelledFile } from '../topics/teaching/labelled-file.js';

/** The label on each field of each form, by the field's index. */
export type PlacedLabels = Map<Form, Map<number, Label>>;

/** Stands for the file that was read, among the files that its fields come from. */
export const OWN_FILE = '';

interface Origin {
  /** Its place in the file that was read, each further call, its own tag, and the control in its wrapper. */
  path: Span[];
  /** How many of those lead to its own tag. */
  depth: number;
  definition?: Span;
}

interface Passage extends FieldAt {
  span: Span;
  /** The span's index in the field's path. */
  step: number;
}

/** The forms of one reading of a file, with where each field comes from. It keeps no tree. */
export class ReadForms extends LabelledFile {
  private readonly origins: Map<Form, Origin[]>;
  private passages?: Map<string, Passage[]>;

  constructor(found: readonly FoundForm[]) {
    super(found.map(({ form }) => form));
    this.origins = new Map(found.map(({ form, fieldElements }) => [form, fieldElements.map(originOf)]));
  }

  /** The files that have a part in its fields, the innermost first. */
  get files(): string[] {
    const paths = [...this.origins.values()].flat().map(({ path }) => path);
    const steps = paths.flatMap((path) => path.map(({ file }, step) => ({ file, step })));
    return [...new Set(steps.sort((a, b) => a.step - b.step).map(({ file }) => file))].reverse();
  }

  originOf({ form, index }: FieldAt): Origin {
    return (this.origins.get(form) as Origin[])[index];
  }

  isIncluded(field: FieldAt): boolean {
    return this.originOf(field).depth > 1;
  }

  /** The fields that come from a place in a file. An include stands at the start of the code that holds its call. */
  fieldsFrom(file: string, start: number): Passage[] {
    this.passages ??= groupBy(
      this.fields.flatMap((field) =>
        this.originOf(field).path.map((span, step) => ({ ...field, span, step })),
      ),
      ({ span }) => keyOf([span.file, span.start]),
    );
    const holdsCall = ({ span, step, ...field }: Passage): boolean =>
      span.file === file &&
      span.start < start &&
      start < span.end &&
      step + 1 < this.originOf(field).path.length;
    return this.passages.get(keyOf([file, start])) ?? [...this.passages.values()].flat().filter(holdsCall);
  }
}

/** One file as labels know it: alone, and in each way that its project renders it. */
export class LabelledSource {
  constructor(
    readonly alone: ReadForms,
    readonly composed: readonly ReadForms[] = [alone],
  ) {}

  /** The fields that users see of it, less those that other files hold. */
  get fields(): FieldAt[] {
    return this.composed.flatMap((reading) => reading.fields.filter((field) => !reading.isIncluded(field)));
  }

  startOf(field: FieldAt): number {
    return this.readingOf(field).originOf(field).path[0].start;
  }

  /** The field that a label for this one describes. */
  described(field: FieldAt): FieldAt {
    const reading = this.readingOf(field);
    const isThis = ({ form, index }: FieldAt): boolean => form === field.form && index === field.index;
    const candidates = reading === this.alone ? [] : this.alone.fieldsFrom(OWN_FILE, this.startOf(field));
    return candidates.find((each) => this.counterparts(each, reading, OWN_FILE).some(isThis)) ?? field;
  }

  labelFor(field: FieldAt, file: string, topic: string): Label {
    const described = this.described(field);
    return this.readingOf(described).labelFor(described, file, topic);
  }

  find(label: Label): FieldAt[] {
    return this.readingsWith(label)[0]?.find(label) ?? [];
  }

  /** Whether this may be a label's file under another name. */
  hasFieldOf(label: Label): boolean {
    return [...new Set([this.alone, ...this.composed])].some(
      (reading) => reading.hasFieldOf(label) && !reading.isIncluded(reading.find(label)[0]),
    );
  }

  /** Puts its labels on the fields of `page`, which knows it as `file`. A label for one file goes before one for all. */
  place(labels: readonly Label[], page: ReadForms, file: string, placed: PlacedLabels): void {
    const pairs = labels.flatMap((label) => this.readingsWith(label).map((reading) => ({ label, reading })));
    for (const [reading, own] of groupBy(pairs, (pair) => pair.reading)) {
      for (const [form, byIndex] of reading.place(own.map(({ label }) => label))) {
        for (const [index, label] of byIndex) {
          for (const field of this.counterparts({ form, index }, page, file)) {
            const ofForm = placed.get(field.form);
            if (label.file !== undefined || ofForm?.get(field.index)?.file === undefined)
              ofForm?.set(field.index, label);
          }
        }
      }
    }
  }

  /** One template may serve several form classes, and a namesake in another class is another field. */
  private readingsWith(label: Label): ReadForms[] {
    if (this.alone.find(label).length > 0) return [this.alone];
    const found = this.composed.filter((reading) => reading.find(label).length > 0);
    const unchanged = found.filter((reading) => reading.hasFieldOf(label));
    return label.anchor && unchanged.length > 0 ? unchanged : found;
  }

  private readingOf({ form }: FieldAt): ReadForms {
    return this.composed.find(({ forms }) => forms.includes(form)) ?? this.alone;
  }

  /** What a field has become in a page, for each time that the page includes it. */
  private counterparts(field: FieldAt, page: ReadForms, file: string): FieldAt[] {
    const reading = this.readingOf(field);
    if (reading === page && file === OWN_FILE) return [field];
    const start = this.startOf(field);
    const siblings = reading.fieldsFrom(OWN_FILE, start);
    const place = siblings.findIndex(({ form, index }) => form === field.form && index === field.index);
    const identityIn = (forms: ReadForms, each: FieldAt): string => {
      const definition = reading === this.alone ? undefined : forms.originOf(each).definition;
      const { name, value } = describeField(each.form.fields[each.index]);
      return keyOf([name, value, definition?.file, definition?.start]);
    };
    // A wrapper's control asks for whatever each caller says, unless it has a name of its own.
    const isNamed = Boolean(field.form.fields[field.index].attributes.name);
    const passages = page
      .fieldsFrom(file, start)
      .filter((each) => isNamed || each.step < page.originOf(each).depth);
    const callsTo = (each: Passage): string =>
      keyOf(
        page
          .originOf(each)
          .path.slice(0, each.step)
          .map((span) => span.start),
      );

    return [...groupBy(passages, callsTo).values()].flatMap((made) => {
      if (reading === this.alone && made.length === siblings.length) return made[place];
      const same = made.filter((each) => identityIn(page, each) === identityIn(reading, field));
      if (same.length > 0 || reading !== this.alone || siblings.length > 1) return same;
      // Code has made several controls of one call, as for a group of radio buttons.
      return made.filter((each) => nameOf(each) === nameOf(made[0]));
    });
  }
}

/** Gives the labels that count in each file. */
export function labelsByFile(
  labels: readonly Label[],
  moves?: ReadonlyMap<Label, string | undefined>,
): (file: string) => Label[] {
  const byFile = groupBy(labels, (label) => (moves?.get(label) ?? label.file)?.normalize());
  return (file) => [...(byFile.get(undefined) ?? []), ...(byFile.get(file.normalize()) ?? [])];
}

/** Where placing starts: the labels for all files go by what a page shows, as well as by its sources. */
export function placedForAll(page: ReadForms, labels: readonly Label[]): PlacedLabels {
  return page.place(labels.filter(({ file }) => file === undefined));
}

function nameOf({ form, index }: FieldAt): string | undefined {
  return describeField(form.fields[index]).name;
}

function originOf({ start, startTagEnd, writtenAt = [], definedAt = [], rules }: SourceElement): Origin {
  const wrappers = rules ? definedAt.slice(0, -1) : definedAt;
  return {
    path: [{ file: OWN_FILE, start, end: startTagEnd }, ...writtenAt, ...wrappers],
    depth: writtenAt.length + 1,
    definition: rules && definedAt.at(-1),
  };
}
