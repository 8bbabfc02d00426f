// An anchor lets a label find its field again after edits. It is a list of short hashes, one for each way to
// recognise the field that told it from every other field of its file when it was labelled. So a namesake that was
// there at the time never inherits the label, and a way that has since become ambiguous decides nothing.
//
// Anchors are stored: a change to what is hashed here must still find the fields of older ones.
import type { Field, Form } from '../../../page/form.js';
import { hashText } from '../../../text/hash.js';
import { KEYS, keyOf, type Description, type Label } from '../../../workspace/settings/label.js';
import { describeField, fits, formNames } from './description.js';
import { groupBy } from '../../../text/group-by.js';

export interface FieldAt {
  form: Form;
  /** In the form's fields. */
  index: number;
}

/**
 * How far a way to recognise a field is trusted. The first `whole` one that still finds a field settles it.
 * Else the `part` and `slot` ones must agree, and a `doubt` that points elsewhere overturns them.
 */
type Trust = 'whole' | 'part' | 'slot' | 'doubt';

interface Way {
  trust: Trust;
  /** Its place among the ways of a field, from the most exact. */
  rank: number;
  fields: FieldAt[];
}

/** Described already, or changed by use and by quick fixes. */
const NOT_MARKUP = new Set([...KEYS, 'autocomplete', 'checked', 'style']);
const FIXED_TYPES = new Set(['text', 'email', 'tel', 'url']);
/** Five digits of base 36: too few to guess a page's text from, and enough to tell the fields of a file apart. */
const HASH_LENGTH = 5;
/** With more copies than this in other files, a label does not follow its file. */
const MAX_COPIES = 8;

const MANY_COPIES = digest('many copies');

function digest(...parts: (string | number | undefined)[]): string {
  return ((hashText(keyOf(parts)) >>> 0) % 36 ** HASH_LENGTH).toString(36).padStart(HASH_LENGTH, '0');
}

/** An anchor starts with this, so that it stops counting once someone rewrites its label by hand. */
function seal(label: Label): string {
  return digest(label.form, label.nth, ...KEYS.map((key) => label[key]));
}

export function isAnchored(label: Label): label is Label & { anchor: string; file: string } {
  return label.file !== undefined && label.anchor?.split(' ')[0] === seal(label);
}

/** Records the other files that have the same field, so that none is later taken for this one under a new name. */
export function withCopies(label: Label, files: readonly string[]): Label {
  const marks = files.length > MAX_COPIES ? [MANY_COPIES] : files.map((file) => digest('copy', file));
  return { ...label, anchor: [label.anchor, ...marks].join(' ') };
}

export function mayBeCopyIn({ anchor = '' }: Label, file: string): boolean {
  return anchor.split(' ').some((hash) => hash === MANY_COPIES || hash === digest('copy', file));
}

/** The ways to recognise each field of one file. */
export class Anchors {
  private readonly ways = new Map<string, Way>();
  /** For each form and field, the hashes of each way: within the file, then within each name of its form. */
  private readonly hashes = new Map<Form, string[][][]>();
  private readonly members = new Map<Form, Set<string>>();

  constructor(forms: readonly Form[]) {
    const looks = forms.map(({ fields }) => fields.map(lookOf));
    const inFile = placesAmong(
      forms.flatMap((form, at) => looks[at].map((look) => keyOf([formNames(form)[0], look]))),
    );
    let first = 0;
    for (const [at, form] of forms.entries()) {
      const scopes = ['', ...formNames(form)];
      const hashes = waysOf(form, looks[at], inFile.slice(first, (first += form.fields.length))).map(
        (ways, index) => {
          const field = { form, index };
          return ways.map(([trust, key], rank) =>
            key === undefined
              ? []
              : [...new Set(scopes)].map((scope) => this.add(digest(rank, scope, key), trust, rank, field)),
          );
        },
      );
      this.hashes.set(form, hashes);
      this.members.set(form, new Set(form.fields.map(companion)));
    }
  }

  anchorOf(label: Label, { form, index }: FieldAt): string {
    const telling = (this.hashes.get(form)?.[index] ?? []).flatMap(
      (scoped) => scoped.slice(0, 2).find((hash) => this.ways.get(hash)?.fields.length === 1) ?? [],
    );
    const beside = [form.fields[index - 1], form.fields[index + 1]].filter(Boolean).map(companion);
    return [seal(label), ...telling, ...(beside.length > 0 ? beside : [companion()])].join(' ');
  }

  find(label: Label): FieldAt | undefined {
    const found = (label.anchor ?? '')
      .split(' ')
      .flatMap((hash) => this.ways.get(hash) ?? [])
      .sort((a, b) => a.rank - b.rank)
      .flatMap(({ trust, fields }) => {
        const inForm = fields.filter(({ form }) => this.isFormOf(label, form));
        const named = inForm.filter(({ form }) => hasName(form, label));
        const [field, ...rivals] = named.length > 0 ? named : inForm;
        const isLeft =
          !field || rivals.length > 0 || (trust === 'slot' && !fits(field.form.fields[field.index], label));
        return isLeft ? [] : [{ trust, field }];
      });
    const [first] = found;
    if (!first || first.trust === 'doubt') return undefined;
    return first.trust === 'whole' || found.every(({ field }) => field === first.field)
      ? first.field
      : undefined;
  }

  /** Whether a field that stood beside the labelled one is in the form, or it is alone as it was. */
  keepsCompany({ anchor = '' }: Label, form: Form): boolean {
    const members = form.fields.length === 1 ? new Set([companion()]) : this.members.get(form);
    return anchor.split(' ').some((hash) => members?.has(hash));
  }

  private isFormOf(label: Label, form: Form): boolean {
    return hasName(form, label) || this.keepsCompany(label, form);
  }

  private add(hash: string, trust: Trust, rank: number, field: FieldAt): string {
    if (!this.ways.get(hash)?.fields.push(field)) this.ways.set(hash, { trust, rank, fields: [field] });
    return hash;
  }
}

export function hasName(form: Form, label: Label): boolean {
  const names = formNames(form);
  return label.form === undefined ? names.length === 0 : names.includes(label.form.normalize());
}

/** Without a field, it stands for having no company. */
function companion(field?: Field): string {
  return digest('beside', field && shortName(describeField(field)));
}

function shortName({ name, id, label, placeholder }: Description): string {
  return name ?? id ?? label ?? placeholder ?? '';
}

/** What its other attributes say. */
function markupOf({ attributes, computed }: Field): string {
  const entries = [...Object.entries(attributes), ...Object.entries(computed)];
  return keyOf(
    entries
      .filter(([name]) => !NOT_MARKUP.has(name))
      .sort()
      .flat(),
  );
}

/** All that a field says of itself, less what a quick fix changes. */
function lookOf(field: Field): string {
  const description = { ...describeField(field), type: FIXED_TYPES.has(field.type) ? undefined : field.type };
  return digest(...KEYS.map((key) => description[key]), markupOf(field));
}

/** For each field, the same list of ways, each with what it goes by: undefined where the field has no such thing. */
function waysOf({ fields }: Form, looks: string[], inFile: string[]): [Trust, string | undefined][][] {
  const descriptions = fields.map(describeField);
  const markups = fields.map(markupOf);
  const amongTwins = placesAmong(looks);
  const inRun = placesAmong(runsOf(looks, fields));

  return fields.map((field, index) => {
    const { name, id, label, placeholder, value } = descriptions[index];
    const part = (text: string | undefined): [Trust, string | undefined] => [
      'part',
      text && keyOf([text, value, kindOf(field)]),
    ];
    return [
      ['whole', inRun[index]],
      ['whole', amongTwins[index]],
      // Only this tells a form from its copy in the same file.
      ['whole', inFile[index].endsWith('/1') ? undefined : inFile[index]],
      part(name),
      part(id),
      part(label ?? placeholder),
      ['slot', keyOf([index, fields.length, looks[index - 1], looks[index + 1], markups[index]])],
      ['doubt', markups[index] === keyOf([]) ? undefined : markups[index]],
    ];
  });
}

/** A field stays itself when it turns from a text box into a list, but not when it turns into a box to tick. */
function kindOf({ type }: Field): string {
  return type === 'checkbox' || type === 'radio' || type === 'file' || type === 'password' ? type : '';
}

/** Fields that look alike and stand together share a run, which is known by the fields on either side. */
function runsOf(looks: string[], fields: Field[]): string[] {
  const runs: string[] = [];
  for (let start = 0, end = 0; start < looks.length; start = end) {
    while (looks[end] === looks[start]) end++;
    const run = keyOf([looks[start], looks[start - 1], looks[end], fields[start].section]);
    while (runs.length < end) runs.push(run);
  }
  return runs;
}

/** Each key with its place among the equal ones, and their number: a place means nothing once that changes. */
function placesAmong(keys: string[]): string[] {
  const places = new Array<string>(keys.length);
  for (const [key, indices] of groupBy(keys.keys(), (index) => keys[index]))
    indices.forEach((index, place) => (places[index] = `${key} ${place}/${indices.length}`));
  return places;
}
