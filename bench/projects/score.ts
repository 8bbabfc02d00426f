// Scores what `generate --json` printed against one labelled form.
import type { FieldLabel, FormLabel } from './labels.js';
import { isRightlyNamed, pairFields, type ReportedField } from './pairing.js';
import { brokenRules } from './values.js';

export interface ReportedForm {
  /** Relative to the codebase's root. */
  file: string;
  line: number;
  /** The partials and layouts that hold its `form` element. */
  sources?: { file: string; line: number }[];
  routes?: string[];
  fields: ReportedField[];
}

export interface Counts {
  forms: number;
  whole: number;
  routed: number;
  /** The labelled fields, without the conditional ones that were left out. */
  fields: number;
  found: number;
  rightTopic: number;
  spurious: number;
}

export interface FormScore extends Counts {
  misses: string[];
}

/** A form may start at a wrapper component, or at either of two `form` tags under a condition. */
const MAX_LINES_APART = 15;
const PARAMETER = /:\w+[*+]?|\*\w*/g;
const OPTIONAL_SEGMENT = /\/:\w+\?/;

/** A template that serves several form classes gives several forms at one place. The best one counts. */
export function scoreForm(label: FormLabel, reported: ReportedForm[]): FormScore {
  const isAtLabel = ({ file, line }: Pick<ReportedForm, 'file' | 'line'>): boolean =>
    file === label.file && Math.abs(line - label.line) <= MAX_LINES_APART;
  const scores = reported
    .filter((form) => [form, ...(form.sources ?? [])].some(isAtLabel))
    .map((form) => compare(label, form))
    .sort((a, b) => b.whole - a.whole || b.found - a.found || b.routed - a.routed || a.spurious - b.spurious);
  return scores[0] ?? { ...compare(label, { ...label, routes: [], fields: [] }), misses: ['no form here'] };
}

function compare(label: FormLabel, { fields, routes = [] }: ReportedForm): FormScore {
  const { pairs, spurious } = pairFields(label.fields, fields);
  const missing = label.fields.filter((field) => !field.conditional && !pairs.has(field));
  const faults = [
    ...missing.map((field) => `${titleOf(field)}: missing`),
    ...spurious.map(
      ({ name, binding, label, type, conditional }) =>
        `${name || binding || label || type}: spurious${conditional ? ', marked conditional' : ''}`,
    ),
  ];
  const wrongTopics: string[] = [];
  for (const [expected, field] of pairs) {
    const title = titleOf(expected);
    if (!isRightlyNamed(expected, field))
      faults.push(`${title}: named "${field.name || (field.binding ?? '')}"`);
    const original = [...pairs].find(([{ name }]) => name === expected.rules?.sameAs)?.[1];
    for (const rule of brokenRules(expected, field, original))
      faults.push(`${title}: ${JSON.stringify(field.value)} breaks ${rule}`);
    if (!expected.topics.split(' ').includes(field.topic))
      wrongTopics.push(`${title}: topic ${field.topic}, not ${expected.topics}`);
  }
  const isRouted = hasRoute(label.routes, routes);
  const wrongRoutes = isRouted ? [] : [`routes: [${routes.join(' ')}], not [${label.routes.join(' ')}]`];
  return {
    forms: 1,
    whole: Number(faults.length === 0),
    routed: Number(isRouted),
    fields: pairs.size + missing.length,
    found: pairs.size,
    rightTopic: pairs.size - wrongTopics.length,
    spurious: spurious.length,
    misses: [...faults, ...wrongRoutes, ...wrongTopics],
  };
}

function titleOf({ name, binding, label, control }: FieldLabel): string {
  return name ?? binding ?? (label || control);
}

function hasRoute(labelled: string[], routes: string[]): boolean {
  const shapes = new Set(labelled.flatMap(shapesOf));
  const right = routes.filter(
    (route) => labelled.includes('*') || shapesOf(route).some((shape) => shapes.has(shape)),
  );
  return right.length > 0 && right.length * 2 >= routes.length;
}

/** The route without parameters' names, a last slash or letter case, with and without each optional parameter. */
function shapesOf(route: string): string[] {
  if (OPTIONAL_SEGMENT.test(route))
    return ['', '/:id'].flatMap((segment) => shapesOf(route.replace(OPTIONAL_SEGMENT, segment)));
  return [route.replace(PARAMETER, ':').replace(/\/$/, '').toLowerCase()];
}

export function addUp(all: Counts[]): Counts {
  const sum = (key: keyof Counts): number => all.reduce((total, counts) => total + counts[key], 0);
  return {
    forms: sum('forms'),
    whole: sum('whole'),
    routed: sum('routed'),
    fields: sum('fields'),
    found: sum('found'),
    rightTopic: sum('rightTopic'),
    spurious: sum('spurious'),
  };
}
