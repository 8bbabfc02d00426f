import type { Form } from '../../../page/form.js';
import { KEYS, keyOf, type Description, type Label } from '../../../workspace/settings/label.js';
import { Anchors, hasName, isAnchored, type FieldAt } from './anchor.js';
import { describeField, fits, formNames } from './description.js';
import { groupBy } from '../../../text/group-by.js';

/** The fields of one file, for making labels and for finding what labels mean. */
export class LabelledFile {
  private knownAnchors?: Anchors;
  /** For each set of keys that has been asked for, the fields by their values. */
  private readonly tables = new Map<string, Map<string, FieldAt[]>>();

  constructor(readonly forms: readonly Form[]) {}

  get fields(): FieldAt[] {
    return this.forms.flatMap((form) => form.fields.map((_, index) => ({ form, index })));
  }

  private get anchors(): Anchors {
    return (this.knownAnchors ??= new Anchors(this.forms));
  }

  /** The label that gives one field a topic. `file` is relative to the project. */
  labelFor(at: FieldAt, file: string, topic: string): Label {
    const description = describeField(at.form.fields[at.index]);
    // A bare input has nothing but its type and its place.
    if (!KEYS.some((key) => description[key])) description.type = 'text';
    const twins = this.fitting(description).filter(({ form }) => form === at.form);
    const nth = twins.length > 1 ? twins.findIndex(({ index }) => index === at.index) + 1 : undefined;
    const entries = Object.entries({ topic, ...description, nth, form: formNames(at.form)[0], file });
    const label = Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as unknown as Label;
    return { ...label, anchor: this.anchors.anchorOf(label, at) };
  }

  /** The fields that a label of this file means. One with an anchor means one at most. */
  find(label: Label): FieldAt[] {
    if (isAnchored(label)) return [this.anchors.find(label) ?? []].flat();
    const exact = this.inItsForms(label, label).flatMap((fitting) =>
      label.nth ? fitting.slice(label.nth - 1, label.nth) : fitting,
    );
    if (exact.length > 0 || label.file === undefined || label.nth) return exact;
    // The field has been edited since. It is still the same one while it alone has its name or its id.
    const parts = [{ name: label.name }, { id: label.id }].map((part) =>
      this.inItsForms(label, { ...part, value: label.value }).flat(),
    );
    return parts.find((fields) => fields.length === 1) ?? [];
  }

  /** Whether this may be a label's file under another name: it has the field as described, in the same form. */
  hasFieldOf(label: Label): boolean {
    if (this.fitting(label).length === 0) return false;
    const [field, ...others] = this.find(label);
    if (!field || others.length > 0 || !fits(field.form.fields[field.index], label)) return false;
    if (isAnchored(label)) return hasName(field.form, label) && this.anchors.keepsCompany(label, field.form);
    return label.form !== undefined && Boolean(label.name ?? label.id ?? label.label ?? label.placeholder);
  }

  /** The label on each field. Of two on a field, one that still describes it counts, and then the later one. */
  place(labels: readonly Label[]): Map<Form, Map<number, Label>> {
    const placed = new Map(this.forms.map((form) => [form, new Map<number, Label>()]));
    for (const label of labels) {
      for (const { form, index } of this.find(label)) {
        const [field, earlier] = [form.fields[index], placed.get(form)?.get(index)];
        if (!earlier || fits(field, label) || !fits(field, earlier)) placed.get(form)?.set(index, label);
      }
    }
    return placed;
  }

  /** The fields that fit a description, form by form, in the forms that a label names. */
  private inItsForms(label: Label, description: Description): FieldAt[][] {
    const name = label.form?.normalize();
    const byForm = [...groupBy(this.fitting(description), ({ form }) => form)];
    if (name === undefined) return byForm.map(([, fields]) => fields);
    // A form that has since been given an id is still known by its action.
    const isStillFirst = this.forms.some((form) => formNames(form)[0] === name);
    const named = byForm.filter(([form]) =>
      isStillFirst ? formNames(form)[0] === name : hasName(form, label),
    );
    return isStillFirst || named.length === 1 ? named.map(([, fields]) => fields) : [];
  }

  /** The fields that agree with all that a description says, in constant time. None if it says nothing. */
  private fitting(description: Description): FieldAt[] {
    const keys = KEYS.filter((key) => description[key] !== undefined);
    if (keys.length === 0) return [];
    const entryOf = (each: Description): string => keyOf(keys.map((key) => each[key]));
    const table =
      this.tables.get(keys.join()) ??
      groupBy(this.fields, ({ form, index }) =>
        entryOf({ ...describeField(form.fields[index]), type: form.fields[index].type }),
      );
    this.tables.set(keys.join(), table);
    return table.get(entryOf(description)) ?? [];
  }
}
