// Each file is read with what it includes, so one form can be met several times: whole, and in its parts.

import type { Surroundings } from '../../analysis/scan/surroundings.js';
import type { SourceElement, Span } from '../../page/tree.js';
import { groupBy } from '../../text/group-by.js';
import { fieldPath, wayTo, type Place, type PlannedForm, type ProjectPlace } from './plan.js';

/**
 * Where a form's elements are written. If a page includes `_form`, and all of them come from there, then the
 * form is that file's, at a depth of 1.
 */
export class FormPlaces {
  /** How many includes lie between the file that was read and the one that holds the whole form. */
  readonly depth: number;

  constructor(
    elements: SourceElement[],
    private readonly own: (element: SourceElement) => Place,
    readonly projectFileOf: (file: string) => string,
    private readonly surroundings?: Surroundings,
    /** The file that was read has more of the form than these elements. */
    isOwn = false,
  ) {
    const startsAt = (depth: number): (number | undefined)[] =>
      elements.map(({ start, writtenAt }) => (depth === 0 ? start : writtenAt?.[depth - 1]?.start));
    let depth = 0;
    while (!isOwn && new Set(startsAt(depth)).size === 1 && !startsAt(depth + 1).includes(undefined)) depth++;
    this.depth = depth;
  }

  /** In the form's file. */
  async placeOf(element: SourceElement): Promise<Place> {
    const span = element.writtenAt?.[this.depth - 1];
    return span && this.surroundings ? this.surroundings.placeOf(span) : this.own(element);
  }

  /** The partials, wrappers and code that make an element, outermost first. */
  async sourcesOf({ writtenAt = [], definedAt = [] }: SourceElement): Promise<ProjectPlace[]> {
    const { surroundings } = this;
    const spans: Span[] = [...writtenAt.slice(this.depth), ...definedAt].filter(({ file }) => file);
    const places = await Promise.all(surroundings ? spans.map((span) => surroundings.placeOf(span)) : []);
    return places.map((place) => ({ ...place, projectFile: this.projectFileOf(place.file) }));
  }
}

/** Gives the test for a field that lies in a branch or a loop which not all of its form's fields share. */
export function conditionalAmong(fields: SourceElement[]): (field: SourceElement) => boolean {
  const shared = fields[0]?.conditions?.filter((one) =>
    fields.every(({ conditions }) => conditions?.includes(one)),
  );
  return ({ conditions = [] }) => conditions.length > (shared?.length ?? 0);
}

/** Drops the parts of forms that were also read whole, and joins the readings of one form that agree. */
export function wholeForms(forms: PlannedForm[]): PlannedForm[] {
  const parts = partsAmong(forms.filter(({ omitted }) => omitted !== 'test'));
  const joined = new Map<string, PlannedForm>();
  for (const form of forms.filter((each) => !parts.has(each))) {
    const key = JSON.stringify([
      keyOf(form),
      form.fields.map(({ field, value }) => [fieldPath(field), value]),
    ]);
    const known = joined.get(key);
    joined.set(key, known ? { ...known, views: [...known.views, ...form.views] } : form);
  }
  return [...joined.values()];
}

function partsAmong(forms: PlannedForm[]): Set<PlannedForm> {
  /** The places that other forms have taken in, each with the routes of those forms. */
  const taken = new Map<string, Set<string>>();
  const take = (key: string, routes: string[]): void => {
    const known = taken.get(key) ?? new Set();
    for (const route of routes) known.add(route);
    taken.set(key, known);
  };
  // A form whose caller changes it stays at its own place, and so takes that place in.
  const called = groupBy(
    forms.filter(({ isCalled }) => isCalled),
    keyOf,
  );
  const isPart = (form: PlannedForm, routes: string[]): boolean => {
    if (!form.hasElement) return form.fields.every((field) => taken.has(keyOf(field)));
    const [takers, callers] = [taken.get(keyOf(form)), form.isCalled ? undefined : called.get(keyOf(form))];
    // It needs no plan of its own if other forms hold it at each of its routes, or if it is only a frame for their fields.
    const covered = new Set([
      ...(takers ?? []),
      ...(callers ?? []).flatMap((caller) => wayTo(caller).routes),
    ]);
    if (routes.length > 0 ? routes.every((route) => covered.has(route)) : callers) return true;
    const isFrame =
      !form.fields.some(({ field }) => fieldPath(field)) && !(form.hasUnreadObject && routes.length > 0);
    return takers !== undefined && isFrame;
  };

  // A caller has more sources than what it calls. Only a form that stays takes parts, as files may include each other.
  const sourced = forms
    .map((form) => ({ form, keys: [form, ...form.fields].flatMap(({ sources }) => sources.map(keyOf)) }))
    .sort((a, b) => b.form.sources.length - a.form.sources.length || b.keys.length - a.keys.length);
  const parts = new Set<PlannedForm>();
  for (const { form, keys } of sourced) {
    const { routes } = wayTo(form);
    if (isPart(form, routes)) parts.add(form);
    else for (const key of new Set(keys)) take(key, routes);
  }
  return parts;
}

function keyOf({ file, offset }: Place): string {
  return `${offset} ${file.replace(/^\.[\\/]/, '')}`;
}
