// What a crawl of the running app adds to a plan from its source: real addresses, opening steps and values that worked.
import { isTyped } from '../../analysis/values/groups.js';
import { solve } from '../../analysis/values/solve.js';
import { namesRecord, tokensIn } from '../../crawl/address.js';
import {
  COVERAGE_STATUSES,
  STATUS_OF_OUTCOME,
  type CoverageStatus,
  type CrawledForm,
  type CrawlResult,
  type FormMarks,
} from '../../crawl/crawl-result.js';
import { MASK } from '../../crawl/redactor.js';
import { hasParameter, RouteTable } from '../../crawl/source/route-table.js';
import { fieldLike, FormTies } from '../../crawl/source/ties.js';
import { isWrongGuess, type Step, stepsTo, type Trace } from '../../crawl/trace.js';
import type { FieldPlan, Opening } from '../../runtime/plan.js';
import { NAMING_TOPICS } from '../../runtime/slots.js';
import {
  fieldPath,
  seedsAmong,
  type CrawledWay,
  type Plan,
  type PlannedField,
  type PlannedForm,
} from './plan.js';
import { sourceForm } from './source-forms.js';

type EnteredField = CrawledForm['fields'][number];

interface SavedCrawl {
  result: CrawlResult;
  /** The first release wrote none. */
  trace?: Trace;
}

/** A form that a page has shown. */
interface ShownForm {
  marks: FormMarks;
  status: CoverageStatus;
  /** The step that led to that page, or -1. */
  shownAt: number;
  /** The values of the crawl's own that the app took. */
  accepted: EnteredField[];
}

/** The app has taken the value, which settles any doubt about it. */
const ACCEPTED = { status: 'generated', reason: undefined, arbitrary: false } as const;

/** The forms are tied anew, so the crawl needs no `--source`, and the source may have changed since. */
export function withCrawl(plan: Plan, crawl: SavedCrawl, isForCrawler = false): Plan {
  const { result, trace } = crawl;
  const steps = trace?.steps ?? [];
  const pages = [...result.states.map(({ url }) => url), ...steps.filter(showsPage).map(({ url }) => url)];
  const table = new RouteTable(plan.routes, result.url);
  for (const url of new Set(pages)) if (URL.canParse(url)) table.learn(url);

  const planned = new Map(
    plan.forms.flatMap((form) => {
      const source = sourceForm(form);
      return source ? [[source, form] as const] : [];
    }),
  );
  const ties = new FormTies([...planned.keys()], table);
  const gains = formsShownIn(crawl).flatMap((shown) => {
    const source = ties.sourceOf(shown.marks);
    const form = source && planned.get(source);
    return form ? { form, gained: withShownForm(form, shown, crawl, table) } : [];
  });
  // A map keeps a key's last entry, which is the one that costs least.
  const best = new Map(
    gains.sort((a, b) => costOf(b.gained) - costOf(a.gained)).map(({ form, gained }) => [form, gained]),
  );

  const mounted = plan.routes.map((route) => {
    const { mount, steps: own } = table.placeOf(route);
    return [mount, ...own].join('/');
  });
  const missing = new Set(
    steps.flatMap((step) => (isWrongGuess(step) && step.status === 404 ? step.url : [])),
  );
  const found = result.states.flatMap((_, state) => {
    const index = steps.findIndex((step) => step.state === state && step.isAddressable);
    return lastingAddress(trace ? steps[index]?.url : result.states[state].url, index, crawl, table) ?? [];
  });
  const { origin } = new URL(result.url);
  const routes = mounted.flatMap((url) => (missing.has(url) ? [] : url.slice(origin.length)));
  const seeds = isForCrawler ? seedsAmong([...routes, ...found], plan.excludedUrls) : [];
  return { ...plan, seeds, forms: plan.forms.map((form) => best.get(form) ?? form) };
}

function showsPage({ state }: Step): boolean {
  return state !== undefined;
}

function formsShownIn({ result, trace }: SavedCrawl): ShownForm[] {
  const { steps = [], waiting = [] } = trace ?? {};
  const tried = result.forms.map((form, index): ShownForm => {
    const marks = form.marks ?? marksByLabels(form, result);
    const sent = steps.find((step) => step.form === index);
    // A form that was sent as it stood held a record's own values.
    const isFilled = sent?.action.permit !== 'keep' && sent?.action.permit !== 'edit';
    return {
      marks,
      status: STATUS_OF_OUTCOME[form.outcome],
      shownAt: sent?.from ?? steps.findIndex(({ state, url }) => state === form.state && url === marks.url),
      accepted: form.outcome === 'passed' && isFilled ? form.fields : [],
    };
  });
  const untried = waiting.flatMap(({ action, from = -1 }): ShownForm | [] =>
    action.kind === 'form' && action.form.marks
      ? { marks: action.form.marks, status: 'untried', shownAt: from, accepted: [] }
      : [],
  );
  return [...tried, ...untried];
}

/** For a crawl of the first release. */
function marksByLabels({ state, caption, fields }: CrawledForm, { states }: CrawlResult): FormMarks {
  return {
    url: states[state]?.url ?? '',
    caption,
    hasElement: false,
    isInDialog: false,
    fields: fields.map(({ label }) => ({ label })),
  };
}

/** The outcome counts most, then a lasting address, then a short way. */
function costOf({ crawled }: PlannedForm): number {
  const { status = 'not-reached', address, opening = [] } = crawled ?? {};
  // Each term outweighs all that follow it: the last stays below 1.
  return 2 * COVERAGE_STATUSES.indexOf(status) + (address ? 0 : 1) + opening.length / (opening.length + 1);
}

function withShownForm(
  form: PlannedForm,
  { marks, status, shownAt, accepted }: ShownForm,
  crawl: SavedCrawl,
  table: RouteTable,
): PlannedForm {
  const { result, trace } = crawl;
  const steps = trace?.steps ?? [];
  const way = shownAt < 0 ? [] : stepsTo(steps, shownAt);
  const loaded = way.findLastIndex(({ isAddressable, action }) => isAddressable || action.kind === 'link');
  const presses = way.slice(loaded + 1);
  // The generated code has no guard, so it repeats only what has been seen to write nothing.
  const isRepeatable = presses.every(
    (step) =>
      step.locator &&
      step.action.kind !== 'form' &&
      !step.wasHeldBack &&
      !result.writes.some((write) => steps[write.step ?? -1] === step),
  );
  const crawled: CrawledWay = {
    status,
    address: isRepeatable
      ? lastingAddress(way[loaded]?.url ?? marks.url, steps.indexOf(way[loaded]), crawl, table)
      : undefined,
    opening: isRepeatable && presses.length > 0 ? presses.map(openingOf) : undefined,
    needsLogin: way.at(-1)?.role === 'account' || undefined,
  };
  return withValues({ ...form, crawled }, accepted, trace?.tag);
}

function openingOf({ action, locator }: Step): Opening {
  const { role, name, selector = '' } = locator ?? {};
  const isNamed = role && name && !name.includes(MASK);
  return { ...(action.kind === 'hover' && { hover: true }), ...(isNamed ? { role, name } : { selector }) };
}

/** The address from its origin on, unless it holds a secret or may be that of a record which the crawl made. */
function lastingAddress(
  url: string | undefined,
  index: number,
  { result, trace }: SavedCrawl,
  table: RouteTable,
): string | undefined {
  const { origin } = new URL(result.url);
  if (!url?.startsWith(`${origin}/`) || url.includes(MASK) || tokensIn(url).length > 0) return undefined;
  const way = trace && index >= 0 ? stepsTo(trace.steps, index) : [];
  const isOwn = way.some(({ action }) =>
    action.kind === 'link' ? action.isOwn : action.permit === 'add' || action.permit === 'create',
  );
  const hasKey = namesRecord(url) || hasParameter(table.routeAt(url) ?? '');
  return (isOwn && hasKey) || (trace && url.toLowerCase().includes(trace.tag))
    ? undefined
    : url.slice(origin.length);
}

function withValues(form: PlannedForm, entered: EnteredField[], tag: string | undefined): PlannedForm {
  const written = form.fields.map((planned) => {
    const { field } = planned;
    return { name: fieldPath(field), id: field.attributes.id, label: field.label, planned };
  });
  const changed = new Map<PlannedField, PlannedField>();
  const liveFields: FieldPlan[] = [];
  for (const { name, label, topic, value: sent } of entered) {
    if (sent === null || sent === '' || String(sent).includes(MASK)) continue;
    const planned = fieldLike({ name, label }, written)?.planned;
    // Each run adds a tag of its own, but not where the crawl had to do without one.
    const value = typeof sent === 'string' && tag ? sent.replace(new RegExp(`[ /-]?${tag}`, 'i'), '') : sent;
    const exact = (typeof value === 'string' && value === sent && NAMING_TOPICS.has(topic)) || undefined;
    if (!planned && typeof value === 'string')
      liveFields.push({ name: name || undefined, label, topic, value, exact });
    else if (planned && takes(planned, value, value !== sent))
      changed.set(planned, { ...planned, ...ACCEPTED, value, exact });
  }
  return { ...form, fields: form.fields.map((planned) => changed.get(planned) ?? planned), liveFields };
}

/** The project's own values stay. A choice that source does not list may be a record of that database alone. */
function takes({ field, status, env }: PlannedField, value: string | boolean, wasTagged: boolean): boolean {
  if (env || (status !== 'generated' && status !== 'unsolved')) return false;
  if (typeof value === 'boolean') return field.type === 'checkbox';
  if (field.type === 'select') return field.options.some((option) => option.value === value);
  return isTyped(field) && (!wasTagged || solve([field], [value]).text === value);
}
