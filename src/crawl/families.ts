// Actions that may differ only in their data form a family. What its members have found tells what the next one will.
import { ID, ROUTING_PARAMETER, shapeOf, withoutIds } from './address.js';
import { isGuess, type Link, type Press, type Submission, type Task } from './trace.js';

export interface Family {
  /** Until one action with this key has been tried, the family says nothing against the others. */
  key: string;
  /** The name under which the later ones are counted. Families of one name share what they learn. */
  name: string;
  /** The most that a later member is worth, beside the first. */
  ceiling: number;
  /** How many later members may find nothing, for each one that finds something. */
  patience: number;
}

type Kind = Pick<Family, 'ceiling' | 'patience'>;

const KINDS = {
  /** `/issues/1` and `/issues/2`. */
  shape: { ceiling: 0.08, patience: 2 },
  /** `?tab=a` and `?tab=b`. */
  parameters: { ceiling: 0.5, patience: 10 },
  /** `/issues` and `/issues?author=1`. */
  path: { ceiling: 0.35, patience: 15 },
  /** `/projects/a/wiki` and `/projects/b/wiki`, but also `/admin/users/new` and `/admin/groups/new`. */
  twins: { ceiling: 0.85, patience: 10 },
  /** The tabs of a page, or the slugs of a list. */
  siblings: { ceiling: 0.95, patience: 20 },
  /** A relative link on a page that is served at any depth. */
  template: { ceiling: 0.1, patience: 0 },
  /** One control on several pages. */
  control: { ceiling: 0.7, patience: 2 },
  /** One control on one page, whatever its query. */
  sameControl: { ceiling: 0.1, patience: 1 },
  /** All the controls of one page, which must not keep the crawl from the others. */
  page: { ceiling: 1, patience: Infinity },
  /** The controls of one bar or list. */
  list: { ceiling: 0.8, patience: 6 },
  /** One form at several addresses. */
  form: { ceiling: 0.4, patience: 2 },
  /** One form for several records that exist. */
  record: { ceiling: 0.1, patience: 0 },
} satisfies Record<string, Kind>;

/** Two forms that share so many fields are one. */
const TELLING_FIELDS = 3;

/** Equal for tasks that are worth doing only once. */
export function identityOf(task: Task): string {
  const { action, role } = task;
  // A link is broken where a guess is only wrong.
  if (action.kind === 'link') return `${role} ${isGuess(task) ? 'guess ' : ''}${action.url}`;
  const own =
    action.kind === 'form' ? action.key + casesKey(action) : `${action.place} ${withoutIds(action.caption)}`;
  return `${role} ${action.kind} ${action.permit} ${action.page} ${own}`;
}

export function familiesOf({ action, role }: Task): Family[] {
  const family: FamilyMaker = (kind, key, name = key) => ({
    ...KINDS[kind],
    key: [role, kind, ...key].join(' '),
    name: [role, kind, ...name].join(' '),
  });
  if (action.kind === 'link') return linkFamilies(action, family);
  if (action.kind !== 'form') return pressFamilies(action, family);
  // A page that is there to create something has a form of its own, though its few fields be named like another's.
  const isOwnPage = action.permit === 'create' && action.key.split(',').length < TELLING_FIELDS;
  const form = isOwnPage ? `${action.page} ${action.key}` : action.key;
  if (action.cases) return [family('record', [form, casesKey(action)])];
  // An edit of its own record has shown all that the same form of another would.
  const saved = family('record', [action.key]);
  if (action.permit === 'keep') return [saved];
  const own = family('form', [action.permit, form]);
  return action.permit === 'edit' ? [own, { ...saved, ...KINDS.form }] : [own];
}

export function casesKey({ cases = [] }: Submission): string {
  return cases.map(({ name, why }) => ` ${name} ${why}`).join('');
}

type FamilyMaker = (kind: keyof typeof KINDS, key: unknown[], name?: unknown[]) => Family;

function linkFamilies({ url, isOwn = false, template }: Link, family: FamilyMaker): Family[] {
  const shape = shapeOf(url);
  // Where one script serves a whole app, its parameters do a path's work.
  const steps = [...shape.steps, ...shape.query.filter((pair) => ROUTING_PARAMETER.test(pair))];
  const query = shape.query.filter((pair) => !ROUTING_PARAMETER.test(pair));
  const path = [isOwn, ...steps];
  const names = query.map((pair) => pair.split('=')[0]);
  const named = steps.filter((step) => step !== ID);
  const distinct = [...new Set(named)].sort();
  const twins = shape.steps
    .slice(0, -1)
    .flatMap((step, place) =>
      step === ID ? [] : family('twins', [isOwn, ...steps.with(place, '*'), query], steps.slice(0, place)),
    );
  return [
    family('shape', [...path, query]),
    family('parameters', [...path, names]),
    family('path', path),
    family('siblings', [...path.slice(0, -1), steps.length]),
    ...twins,
    // A path that repeats its own steps has grown by a link that is made from it.
    ...(distinct.length < named.length ? [family('template', distinct)] : []),
    ...(template ? [family('template', [template])] : []),
  ];
}

function pressFamilies({ kind, page, place, caption, permit }: Press, family: FamilyMaker): Family[] {
  const handler = page.split(/[?&]/).filter((part, index) => index === 0 || ROUTING_PARAMETER.test(part));
  const control = [kind, place, withoutIds(caption)];
  return [
    family('control', control),
    family('sameControl', [...handler, ...control]),
    family('page', [kind, ...handler]),
    family('list', [kind, permit, page, place], [kind, permit, place]),
  ];
}
