// What a person is told at the end of a run: which forms are usable, and why the others are not.
import { counted } from '../../text/counted.js';
import { groupBy } from '../../text/group-by.js';
import type { NeutralForm, Notice, Omission, Place } from './plan.js';

/** How many places stand for a group of forms or notices. `--json` has them all. */
const EXAMPLES = 3;

const OMISSIONS: Record<Omission, string> = {
  test: 'in tests, fixtures or stories; name such a file or folder to include it',
  primitive: 'in reusable inputs or wrappers, whose callers have the functions',
  dangerous: 'with only a button that deletes or logs out',
};

/** For a target that gives each form its functions. */
export function functionSummary(forms: NeutralForm[]): string[] {
  const usable = forms.filter((form) => form.function);
  const shared = usable.length - new Set(usable.map((form) => form.function)).size;
  const having = (status: string): NeutralForm[] =>
    usable.filter(({ fields }) => fields.some((field) => field.status === status));
  const omitted = forms.filter((form) => form.omitted);
  return [
    `Functions for ${usable.length} of ${counted(forms.length, 'form')}${shared > 0 ? `, of which ${shared} repeat another` : ''}.`,
    ...group(
      usable.filter(({ fields }) => fields.length === 0),
      'with no field that could be read, filled from the running page',
    ),
    ...group(having('needs-person'), 'with a captcha or one-time code, which needs a value from you'),
    ...(omitted.length > 0 ? [`No functions for ${counted(omitted.length, 'form')}.`] : []),
    ...Object.entries(OMISSIONS).flatMap(([omission, why]) =>
      group(
        omitted.filter((form) => form.omitted === omission),
        why,
      ),
    ),
  ];
}

/** One line for each notice, but only for the first few of those that say the same of other fields. */
export function noticeLines(notices: Notice[]): string[] {
  // A message may start with its field's name, and may name another field's line.
  const gistOf = ({ kind, message }: Notice): string =>
    `${kind} ${message.replace(/^.*?: /, '').replace(/\S+:\d+/g, '')}`;
  return [...groupBy(notices, gistOf).values()].flatMap((members) => {
    const shown = members.length > EXAMPLES + 1 ? members.slice(0, EXAMPLES) : members;
    const rest = members.length - shown.length;
    return [
      ...shown.map(
        ({ file, line, column, kind, message }) => `${file}:${line}:${column}: ${kind}: ${message}`,
      ),
      ...(rest > 0 ? [`and ${counted(rest, 'more notice')} like these; --json lists them`] : []),
    ];
  });
}

function group(places: Place[], what: string): string[] {
  if (places.length === 0) return [];
  const rest = places.length - EXAMPLES;
  return [
    `  ${places.length} ${what}:`,
    ...places.slice(0, EXAMPLES).map(({ file, line }) => `    ${file}:${line}`),
    ...(rest > 0 ? [`    and ${rest} more`] : []),
  ];
}
