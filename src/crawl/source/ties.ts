// Ties a form on a page to the form in the source that renders it. In doubt, it ties none.
import { attributeText } from '../../page/form.js';
import { isSameCaption } from '../../page/submit-button.js';
import { tailOf } from '../../runtime/match-plan.js';
import type { ReadForm } from '../../runtime/read-forms.js';
import { stemOf, words } from '../../text/words.js';
import type { FieldMarks, FormMarks } from '../crawl-result.js';
import type { SourceField, SourceForm } from './app-source.js';
import type { RouteTable } from './route-table.js';

/** What each fact adds to the cosine of two forms' fields. */
const SCORES = {
  onRoute: 0.35,
  /** A form may also come back with its errors at another address, or be loaded into a dialog. */
  offRoute: -0.15,
  sameId: 0.7,
  otherId: -0.5,
  sameAction: 0.3,
  otherAction: -0.3,
  sameCaption: 0.15,
  bothInDialogs: 0.15,
  outOfDialog: -0.1,
  /** The page has a `form` element, and source shows none. */
  otherFrame: -0.25,
  /** Times the cosine of the words of the file and the action with those of the page's address and action. */
  words: 0.4,
};
const LEAST_SCORE = 0.7;
/** By how much a form must beat the best one that is written elsewhere. */
const LEAST_LEAD = 0.05;
/** With fields less alike than this, something else must name the very form. */
const LEAST_COSINE = 0.3;
/** How sure it is that two fields are one, by what they share. */
const SURENESS = { name: 1, nameOfOtherId: 0.85, tail: 0.85, label: 0.8, tailOfOtherModel: 0.3 };
/** The weight of a field that no form of the source has, such as one that data gives. Others weigh from 1 on. */
const UNKNOWN_FIELD = 0.5;
/** What the cosine counts for, by the number of fields in common. One or two may be so by chance. */
const TRUST_BY_COUNT = [0, 0.65, 0.85];
const MAX_MARKED_FIELDS = 60;
const MAX_LABEL_LENGTH = 80;
/** How many of a path's last parts name a file. */
const NAMING_PARTS = 3;

/** A field, as it is compared. Each key is empty where it is not known. */
interface Keys {
  name: string;
  id: string;
  tail: string;
  /** The model before a name in brackets: `user` of `user[login]`. */
  model: string;
  label: string;
}

interface Candidate {
  form: SourceForm;
  fields: Keys[];
  routes: Set<string>;
  words: Set<string>;
}

type Facts = Record<keyof typeof SCORES, boolean | number>;

interface Scored {
  form: SourceForm;
  facts: Facts;
  score: number;
  /** Its fields are like the live form's, or something else names it. */
  isLikely: boolean;
}

/** All that a live form is tied by, as plain data. */
export function marksOf({ form, dialog }: ReadForm, url: string, caption: string): FormMarks {
  const { id, name, action } = form.attributes;
  const fields = new Map<string, FieldMarks>();
  for (const field of form.fields) {
    const { attributes, label } = field;
    const marks = {
      name: attributeText(field, 'name') || attributes.formcontrolname,
      id: attributes.id,
      label: [label, attributes.placeholder].find((text) => text && text.length <= MAX_LABEL_LENGTH),
    };
    const key = withoutNumbers(marks.name || marks.label || marks.id);
    if (!fields.has(key) && fields.size < MAX_MARKED_FIELDS) fields.set(key, marks);
  }
  const hasElement = Object.keys(form.attributes).length > 0;
  return {
    url,
    id: id || name,
    action,
    caption,
    hasElement,
    isInDialog: dialog !== undefined,
    fields: [...fields.values()],
  };
}

/** The field that is most surely this one of the page's. */
export function fieldLike<Field extends FieldMarks>(live: FieldMarks, fields: Field[]): Field | undefined {
  const keys = keysOf(live);
  const surenesses = fields.map((field) => sureness(keys, keysOf(field)));
  return fields[surenesses.indexOf(Math.max(SURENESS.label, ...surenesses))];
}

export class FormTies {
  private readonly candidates: Candidate[];
  /** How many forms have each word. */
  private readonly wordCounts = new Map<string, number>();
  /** A form is tied again at each checkpoint, and most pages have the same search box. */
  private readonly cosines = new Map<string, number[]>();

  constructor(
    forms: readonly SourceForm[],
    private readonly table: RouteTable,
  ) {
    this.candidates = forms.map((form) => ({
      form,
      fields: distinctKeys(form.fields),
      routes: new Set(form.routes.map((route) => table.firstLike(route))),
      words: stemsOf([
        ...form.file
          .replace(/\.[^/]*$/, '')
          .split('/')
          .slice(-NAMING_PARTS),
        ...form.traits,
        form.caption,
      ]),
    }));
    for (const word of this.candidates.flatMap((candidate) => [...candidate.words]))
      this.wordCounts.set(word, (this.wordCounts.get(word) ?? 0) + 1);
  }

  sourceOf(live: FormMarks): SourceForm | undefined {
    // A stored address may have been masked.
    const page = URL.parse(live.url);
    if (!page) return undefined;
    const route = this.table.routeAt(live.url);
    const target = live.action ? URL.parse(live.action, page) : undefined;
    const addresses = [page, target].map((url) => (url ? url.pathname + url.hash : ''));
    const liveWords = stemsOf([...addresses, live.caption]);
    const cosines = this.fieldCosines(live.fields);

    const scored = this.candidates.map(({ form, fields, routes, words: own }, index): Scored => {
      const isOnRoute = route !== undefined && routes.has(route);
      const hasId = form.id !== undefined && form.id === live.id;
      const hasAction = form.action !== undefined && isSameAction(form.action, live.action);
      const hasCaption = isSameCaption(form.caption, live.caption);
      const facts: Facts = {
        onRoute: isOnRoute,
        offRoute: routes.size > 0 && !isOnRoute,
        sameId: hasId,
        otherId: form.id !== undefined && !hasId,
        sameAction: hasAction,
        otherAction: form.action !== undefined && !hasAction,
        sameCaption: hasCaption,
        bothInDialogs: live.isInDialog && form.isInDialog,
        outOfDialog: !live.isInDialog && form.isInDialog,
        otherFrame: live.hasElement && !form.hasElement,
        words: this.wordCosine(liveWords, own),
      };
      const names = Object.keys(SCORES) as (keyof Facts)[];
      const score = names.reduce((sum, name) => sum + SCORES[name] * Number(facts[name]), cosines[index]);
      const isNamed =
        fields.length === 0
          ? hasId || (isOnRoute && (hasAction || hasCaption))
          : hasId && (isOnRoute || cosines[index] > 0);
      return { form, score, facts, isLikely: cosines[index] >= LEAST_COSINE || isNamed };
    });
    return surestOf(scored);
  }

  /** For each candidate. A field weighs more, the fewer forms have it. */
  private fieldCosines(marks: FieldMarks[]): number[] {
    const live = distinctKeys(marks);
    const key = JSON.stringify(live);
    const known = this.cosines.get(key);
    if (known) return known;
    const tables = this.candidates.map(({ fields }) =>
      live.map((one) => fields.map((other) => sureness(one, other))),
    );
    const found = tables.map((table) => table.map((row) => Math.max(0, ...row)));
    const weights = live.map((_, place) => {
      const count = found.filter((each) => isSure(each[place])).length;
      return count > 0 ? 1 + Math.log(this.candidates.length / count) : UNKNOWN_FIELD;
    });
    const cosines = this.candidates.map(({ fields }, index) => {
      const ofLive = sum(weights.map((weight, place) => weight * found[index][place])) / sum(weights);
      const shown = fields.map((_, column) => Math.max(0, ...tables[index].map((row) => row[column])));
      const common = Math.min(...[shown, found[index]].map((side) => side.filter(isSure).length));
      const trust = TRUST_BY_COUNT[common] ?? 1;
      return trust * Math.sqrt((ofLive * sum(shown)) / fields.length) || 0;
    });
    this.cosines.set(key, cosines);
    return cosines;
  }

  /** Words that no form has, such as a record's name, are left out. */
  private wordCosine(live: Set<string>, own: Set<string>): number {
    const squares = (terms: Iterable<string>): number =>
      sum(
        [...terms].map((word) => {
          const count = this.wordCounts.get(word);
          return count ? Math.log(1 + this.candidates.length / count) ** 2 : 0;
        }),
      );
    const shared = squares([...live].filter((word) => own.has(word)));
    return shared && shared / Math.sqrt(squares(live) * squares(own));
  }
}

function surestOf(scored: Scored[]): SourceForm | undefined {
  const isFrame = ({ form }: Scored): boolean => form.fields.length === 0;
  const ranked = scored.filter(({ isLikely }) => isLikely).sort((a, b) => b.score - a.score);
  // A script or a function may put a form with its own button into a bare `form` element.
  const isPart = (each: Scored): boolean =>
    !isFrame(each) && Boolean(each.facts.sameCaption) && !each.facts.offRoute && each.score >= LEAST_SCORE;
  const [best, ...others] = ranked.some(isPart) && isFrame(ranked[0]) ? ranked.filter(isPart) : ranked;
  if (!best || best.score < LEAST_SCORE) return undefined;
  // Two pages may share a form's class, and the fields of the one on this page may be unread.
  if (
    best.facts.offRoute &&
    scored.some((each) => each.facts.onRoute && isFrame(each) && !each.form.isDoubtful)
  )
    return undefined;
  const rival = others.find(({ form }) => form.file !== best.form.file || form.line !== best.form.line);
  return rival && best.score - rival.score < LEAST_LEAD ? undefined : best.form;
}

function keysOf({ name, id, label }: FieldMarks): Keys {
  return {
    name: withoutNumbers(name),
    id: withoutNumbers(id),
    tail: withoutNumbers(tailOf(name || id)).trim(),
    model: /^\w+(?=\[\D)/.exec(name ?? '')?.[0] ?? '',
    label: words(label ?? '').join(' '),
  };
}

/** The branches of a template repeat a field, and so do the rows of a list. */
function distinctKeys(fields: readonly (FieldMarks | SourceField)[]): Keys[] {
  const byKey = new Map(fields.map(keysOf).map((keys) => [keys.name || keys.id || keys.label, keys]));
  byKey.delete('');
  return [...byKey.values()];
}

function sureness(one: Keys, other: Keys): number {
  const shares = (key: keyof Keys): boolean => one[key] !== '' && one[key] === other[key];
  if (shares('id')) return SURENESS.name;
  if (shares('name')) return one.id && other.id ? SURENESS.nameOfOtherId : SURENESS.name;
  if (one.model && other.model && !shares('model')) return shares('tail') ? SURENESS.tailOfOtherModel : 0;
  if (shares('tail')) return SURENESS.tail;
  return shares('label') ? SURENESS.label : 0;
}

function isSure(value: number): boolean {
  return value >= SURENESS.label;
}

function withoutNumbers(text = ''): string {
  return text.replace(/\d+/g, '');
}

/** The page may put the app's mount before an action, and a session after it. */
function isSameAction(written: string, live = ''): boolean {
  const [path, livePath] = [written, live].map((action) => action.split(/[?#;]/)[0]);
  return livePath.endsWith(path);
}

/** A file says `user` where an address says `users`. */
function stemsOf(texts: string[]): Set<string> {
  return new Set(texts.flatMap(words).map(stemOf));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
