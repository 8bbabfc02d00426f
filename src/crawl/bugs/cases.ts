// `--cases`: a form that has passed is sent again, with values at the limits of its fields, or past them.
// Most such values do no harm, so each sending tries one in every field. Only a sending with a single one tells of a bug.
import { casesFor } from '../../analysis/values/cases.js';
import { constraintsOf } from '../../analysis/values/constraints.js';
import { isTyped } from '../../analysis/values/groups.js';
import { readRules } from '../../analysis/values/stated-rules.js';
import type { Exchange } from '../../runtime/live-page.js';
import type { Overrides } from '../../runtime/overrides.js';
import type { RemotePage } from '../../runtime/playwright/remote-page.js';
import type { ReadForm } from '../../runtime/read-forms.js';
import { isMarkedRequired } from '../../runtime/slots.js';
import type { Submitted } from '../../runtime/submitted.js';
import { withoutIds } from '../address.js';
import { isPassword, keyOf, type ShownField, shownFields } from '../policy/form-policy.js';
import type { Session } from '../session.js';
import type { Effects } from '../tab.js';
import {
  type Action,
  casesOf,
  type FieldCase,
  type Permit,
  type Step,
  type Submission,
  type Task,
  type Trace,
} from '../trace.js';
import type { Visit } from '../visitor.js';
import type { Sighting } from './bug-list.js';
import { handlerOf } from './causes.js';

type Odd = Pick<FieldCase, 'value' | 'why' | 'isForbidden'>;

/** The forms that take new values, and what a case of each promises. A further sign-up ends the session of the last. */
const PROMISES: Partial<Record<Permit, number>> = { create: 0.45, add: 0.45, search: 0.3, 'sign-up': 0.02 };
const CRASHES = ['server-error', 'error-page', 'no-answer'];
/** Each batch of a form promises a little less than the one before, so that all forms get their first ones. */
const DECAY = 0.93;
/** One of its batch is known to show a bug. */
const SUSPECT_PROMISE = 1;
/** In place of a password, which no file may hold. */
const PASSWORD = 'Sample-Pass-1';
/** Longer than the usual column of a database. */
const LONG_TEXT = 'Long text '.repeat(100).trim();
const MARKS = ` O'Neil "<i>" 5% \\ é😀`;
/** More than 64 bits hold. */
const HUGE_NUMBER = '99999999999999999999';
/** The browser holds nothing else in these, unless they are made text boxes. */
const STRICT_TYPE = /^(?:number|date|time|month|week|datetime-local)$/;

/** What is to be sent after this step. `hasCrashed`: the server has failed on it. */
export function caseTasks(step: Step, visit: Visit, hasCrashed: boolean): Task[] {
  const { action } = step;
  if (action.kind !== 'form') return [];
  if (!action.cases) return tasksFor(step, firstBatches(action, visit), PROMISES[action.permit] ?? 0);
  if (action.cases.length === 1) return [];
  const { outcome, fields = [], errors = [] } = visit.submitted ?? {};
  if (hasCrashed || (outcome === 'passed' && action.cases[0].isForbidden))
    return singleCases(step, SUSPECT_PROMISE);
  if (outcome === 'passed') return [];
  // The app has coped with the values that it objects to. It may not have come as far as the others.
  const rest = action.cases.filter(({ name }) => !errors.includes(sentField(fields, name)?.reason ?? ''));
  if (rest.length === action.cases.length) return singleCases(step, action.promise * DECAY);
  return tasksFor(step, rest.length > 0 ? [rest] : [], action.promise);
}

/** A task for each value of a batch. None for any other task. */
export function singleCases(task: Task, promise = task.action.promise): Task[] {
  const cases = casesOf(task);
  const singles = cases.length > 1 ? cases.map((each) => [each]) : [];
  return tasksFor(task, singles, promise);
}

function tasksFor({ action, from, role, depth }: Task, batches: FieldCase[][], promise: number): Task[] {
  return batches.map((cases, place) => ({
    action: { ...action, promise: promise * DECAY ** place, cases },
    from,
    role,
    depth,
  }));
}

/** By turns, a batch of values that the form forbids and one of values that it allows. */
function firstBatches({ permit }: Submission, { read, submitted }: Visit): FieldCase[][] {
  if (!PROMISES[permit] || !read || submitted?.outcome !== 'passed') return [];
  const byField = shownFields(read)
    .filter(({ field }) => !['file', 'radio'].includes(field.type) && keyOf(field))
    .map((each) => {
      const name = keyOf(each.field);
      const value = isPassword(each) ? PASSWORD : (sentField(submitted.fields, name)?.value ?? null);
      const odds = [...(permit === 'search' ? [] : statedOdds(each, value, read)), ...openOdds(each, value)];
      return odds.map((odd) => ({ field: each.field.label || name, name, ...odd }));
    });
  const turns = Math.max(0, ...byField.map(({ length }) => length));
  return Array.from({ length: turns }, (_, turn) =>
    [true, false].map((isForbidden) =>
      byField.flatMap((cases) => cases.filter((each) => each.isForbidden === isForbidden)[turn] ?? []),
    ),
  )
    .flat()
    .filter((batch) => batch.length > 0);
}

function sentField(fields: Submitted['fields'], key: string): Submitted['fields'][number] | undefined {
  return fields.find(({ name, label }) => (name || label) === key);
}

function statedOdds(
  { field, topic, live }: ShownField,
  value: string | boolean | null,
  read: ReadForm,
): Odd[] {
  const isMarked = isTyped(field) && isMarkedRequired(field, live, read);
  const ruled = isMarked ? { ...field, attributes: { ...field.attributes, required: '' } } : field;
  const isRepeat = isConfirmation(topic);
  const odds = casesFor(ruled, {
    value: value ?? (isTyped(field) ? 'Sample' : null),
    status: 'generated',
    sameAs: isRepeat ? 0 : undefined,
  })
    // Its other rules are those of the field that it repeats.
    .filter(({ rule }) => !isRepeat || rule === 'confirmation')
    .map(({ rule, valid, value: odd }) => ({
      value: odd,
      why: `${valid ? 'is at' : 'breaks'} its "${rule}" rule`,
      isForbidden: !valid,
    }));
  const isStrict = STRICT_TYPE.test(field.type) && !live.widget;
  return isStrict ? [...odds, { value: 'abc', why: `is no ${field.type}`, isForbidden: true }] : odds;
}

/** A server must cope with these, whether it takes them or not. */
function openOdds(each: ShownField, value: string | boolean | null): Odd[] {
  const { field, live } = each;
  if (!isTyped(field) || isPassword(each) || isConfirmation(each.topic) || live.widget) return [];
  const { type, maxLength, range } = constraintsOf(field);
  const odd = (text: string, why: string): Odd => ({ value: text, why, isForbidden: false });
  if (type === 'number' || /^\d+(?:[.,]\d+)?$/.test(String(value)))
    return [
      ...(isFinite(range?.min ?? Infinity) ? [] : [odd('-1', 'is negative')]),
      ...(isFinite(range?.max ?? Infinity) ? [] : [odd(HUGE_NUMBER, 'is huge')]),
      ...(type === 'number' ? [] : [odd('abc', 'is no number')]),
    ];
  if (!['text', 'search', 'textarea'].includes(type)) return [];
  return [
    odd(`${String(value ?? 'Sample').slice(0, 40)}${MARKS}`, 'has quotes and other marks'),
    ...(isFinite(maxLength) || type === 'textarea' ? [] : [odd(LONG_TEXT, 'is very long')]),
  ];
}

function isConfirmation(topic: string): boolean {
  return topic.endsWith('-confirmation');
}

/** Readies a form for its cases, and gives the values to enter. */
export async function prepareCases(page: RemotePage, read: ReadForm, cases: FieldCase[]): Promise<Overrides> {
  const fields = shownFields(read);
  const overrides: Overrides = {};
  for (const odd of cases) {
    const place = fields.findIndex(({ field }) => keyOf(field) === odd.name);
    overrides[odd.name] = odd.value;
    if (place < 0) continue;
    const { field, topic } = fields[place];
    await liftChecks(page, fields[place], odd);
    // The field that it repeats would else be given the same value.
    const repeated = fields.slice(0, place).findLast((other) => other.field.type === field.type);
    if (repeated && isConfirmation(topic)) overrides[keyOf(repeated.field)] ??= `A${odd.value}`;
  }
  return overrides;
}

/** Keeps the browser from refusing a case. What the page's scripts refuse stays unsent. */
async function liftChecks({ agent }: RemotePage, target: ShownField, { value }: FieldCase): Promise<void> {
  const isMistyped = STRICT_TYPE.test(target.field.type) && /^[a-z]+$/.test(String(value));
  const handle = await agent.element(target.live.element);
  await handle.evaluate((element, asText) => {
    ((element as HTMLInputElement).form ?? element.closest('form'))?.setAttribute('novalidate', '');
    if (asText) element.setAttribute('type', 'text');
  }, isMistyped);
  await handle.dispose();
}

/** No other task may use a form whose checks are lifted, nor take a session that has signed up for a guest's. */
export function endCase(session: Session, { action }: Step, { submitted }: Visit): void {
  session.screen = undefined;
  if (action.permit === 'sign-up' && submitted?.outcome !== 'failed') session.role = 'newcomer';
}

export function isCrash({ kind = '' }: Sighting): boolean {
  return CRASHES.includes(kind);
}

/** What the page's scripts make of a form that was tampered with is no bug. */
export function bugsOfCase(
  step: Step,
  seen: Sighting[],
  { submitted }: Visit,
  { exchanges }: Effects,
  trace: Trace,
): Sighting[] {
  const [odd] = casesOf(step);
  const crashes = seen.filter(isCrash).map((crash) => ({
    ...crash,
    address: `${crash.address} ${withoutIds(odd.name)}`,
    plainAddress: crash.address,
  }));
  const isDropped = submitted?.outcome === 'passed' && lacksConfirmation(step, trace);
  const accepted = isDropped ? undefined : acceptedInvalid(odd, submitted, exchanges, trace.tag);
  const bugs = crashes.length === 0 && accepted ? [accepted] : crashes;
  return bugs.map((bug) => ({ ...bug, sent: odd }));
}

/** An app that confirms this form when it is valid, and now says nothing, has dropped it. */
function lacksConfirmation({ action, from, sent }: Step, { steps }: Trace): boolean {
  const isSameForm = (other: Action): boolean =>
    other.kind === 'form' && action.kind === 'form' && other.key === action.key;
  const valid = steps.find((other) => other.from === from && isSameForm(other.action));
  return sent?.confirmations.length === 0 && Boolean(valid?.sent?.confirmations.length);
}

/** Where the server has surely got a value that the form forbids, and has taken it. */
function acceptedInvalid(
  odd: FieldCase,
  submitted: Submitted | undefined,
  exchanges: Exchange[],
  tag: string,
): Sighting | undefined {
  const request = submitted?.evidence.request;
  if (!odd.isForbidden || !submitted || !request || request.method === 'GET') return undefined;
  if (submitted.outcome !== 'passed' && !isHeldAlready(odd, submitted)) return undefined;
  const held = sentField(submitted.fields, odd.name)?.value;
  const { body } =
    exchanges.findLast(({ url, method }) => method === request.method && url.startsWith(request.url)) ?? {};
  if (held !== odd.value || !carries(body, odd)) return undefined;
  return {
    kind: 'accepts-invalid',
    what: request.url,
    reason: `the server accepted a value of "${odd.field}" that ${odd.why}`,
    request,
    address: `${handlerOf(request.url, tag)} ${withoutIds(odd.name)} ${odd.why}`,
  };
}

/** The app objects only that another record has this value: the one that it stored for the value's batch. */
function isHeldAlready({ name }: FieldCase, { errors, fields }: Submitted): boolean {
  const { reason = '' } = sentField(fields, name) ?? {};
  return errors.length === 1 && errors[0] === reason && readRules(reason).faults.includes('taken');
}

/** A script may mend a value before it sends it. The browser does not show the body of an upload. */
function carries(body: string | undefined, { name, value }: FieldCase): boolean {
  if (body === undefined || typeof value === 'boolean') return true;
  const posted = new URLSearchParams(body).get(name);
  return posted === null
    ? value === '' || body.includes(JSON.stringify(value).slice(1, -1))
    : posted === value;
}
