// The trace: each step that a crawl took, as plain data. Following `from` gives the steps that lead to any other.
import type { ControlLocator } from '../runtime/in-page/control-agent.js';
import type { CrawledForm } from './crawl-result.js';

export const TRACE_VERSION = 1;
/** A baseline that is committed may have been through a formatter. */
const TRACE_START = new RegExp(String.raw`^\s*\{\s*"version":\s*${TRACE_VERSION},\s*"tag":`);
export const TRACE_FILE = 'trace.json';

/** Whose session a step was taken in. A `newcomer` is the user that the crawl has signed up. */
export type Role = 'guest' | 'account' | 'newcomer';

/**
 * What an action may send. With `load` and `look`, only what reads; a `look` is a click of unknown effect.
 * `add` adds a record, and `create` may also save the draft of a page that is there to make one.
 * `keep` sends a form as it stands, and `edit` changes a record that this crawl made.
 */
export type Permit =
  'load' | 'look' | 'search' | 'add' | 'create' | 'keep' | 'edit' | 'login' | 'sign-up' | 'dangerous';

interface Offer {
  caption: string;
  permit: Permit;
  /** How much an action of its kind brings, for what it costs, where nothing like it has been tried. Up to about 1. */
  promise: number;
}

export interface Link extends Offer {
  kind: 'link';
  url: string;
  /** It leads to a record that this crawl made. */
  isOwn?: boolean;
  /** For a relative link that leads deeper: equal wherever the same page offers it. */
  template?: string;
  /** With `--source`: the route that it was queued for. */
  route?: string;
  /** The tag of the crawl's record that its caption, or else its row, shows. */
  record?: string;
  /** For a link to such a record: it is in sight, and no link with its caption leads elsewhere. */
  isFoundByCaption?: boolean;
}

export interface Press extends Offer {
  kind: 'click' | 'hover';
  /** The shape of its page's address. */
  page: string;
  /** The tags and classes around it. */
  place: string;
}

/** With `--cases`: one value at a limit of its field, or past it. */
export interface FieldCase {
  /** The field's label, and its key among a form's overrides. */
  field: string;
  name: string;
  value: string | boolean;
  /** What is odd about the value, as in `breaks its "max" rule`. */
  why: string;
  /** The form itself does not allow it. */
  isForbidden: boolean;
}

export interface Submission extends Offer {
  kind: 'form';
  /** The shape of the address that it is sent to, or else of its page's. */
  page: string;
  /** The names of its fields. */
  key: string;
  form: Pick<CrawledForm, 'kind' | 'fields' | 'marks'>;
  /** At most one for each field. Such a step has no state, and no place in `forms`. */
  cases?: FieldCase[];
}

/** Something to do on a page, as plain data that finds it again after a reload. */
export type Action = Link | Press | Submission;

export interface Task {
  action: Action;
  /** The step whose page offers the action. The start and the seeds have none. */
  from?: number;
  role: Role;
  depth: number;
}

/** One of Playwright's `getBy…` calls. By role, it takes the locator's, and may go without a name. */
export interface Finder {
  by: 'role' | 'label' | 'placeholder' | 'text';
  name: string;
  exact?: boolean;
}

/** Where a finder looks: in what has a role and perhaps shows a record's tag, in what a selector finds, or anywhere. */
export interface Scope {
  role?: string;
  tag?: string;
  selector?: string;
}

/** Without a finder, only the selector was seen to find the element. `nth` is its place among several. */
export interface TestLocator extends ControlLocator {
  finder?: Finder;
  scope?: Scope;
  nth?: number;
}

/** What is never stored: a one-time code, a variable's value, or a made-up password, of which `like` has the shape. */
export type Secret =
  { kind: 'code' } | { kind: 'variable'; variable: string } | { kind: 'password'; like: string };

/** What went into one field, or a click on the tab that holds the next fields. */
export interface Input {
  control: 'text' | 'choice' | 'toggle' | 'file' | 'tab';
  locator: TestLocator;
  label: string;
  topic?: string;
  /** A text, an option's text, a state, or a sample file's name. */
  value?: string | boolean;
  secret?: Secret;
  /** Playwright's own calls cannot enter it, as with a drawn widget. */
  needsRuntime?: boolean;
  maxLength?: number;
  /** For a date: how far it lay ahead, and how it is written, as in `mm/dd/yyyy`. */
  daysAhead?: number;
  dateLayout?: string;
}

/** One step of a form. `sender` is its button, or the field in which Enter was pressed. A drop zone has neither. */
export interface SentPart {
  inputs: Input[];
  sender?: TestLocator;
}

/** A form as it was last sent, after any repair, and what the app then showed. */
export interface Sent {
  /** What the names that it entered end in. It starts with the crawl's tag. */
  tag: string;
  parts: SentPart[];
  confirmations: string[];
  /** The entered text that best tells the record on the next page, and the others that this showed. */
  shown?: ShownValue;
  alsoShown?: ShownValue[];
  /** For an edit: the labels of the fields that still held the texts that the record was made with. */
  kept?: string[];
  /** The page that linked to the form came back without that link, as after a review. */
  isOneTime?: boolean;
}

/** An entered text outside the confirmations, or its tag alone. `row` is the table row with the text that tells the record. */
export interface ShownValue {
  value: string;
  in: 'text' | 'field' | 'row';
}

/** An element that tells a screen from others. `name` is a part of its name, or without a role of its text. */
export interface Sign {
  role?: string;
  name: string;
}

/** How the crawl got in. Credentials go by the names of their variables. */
export interface Access {
  username: string;
  password: string;
  /** The server asked for HTTP authentication, with these variables. */
  http?: { username: string; password: string };
  /** What holds a login: cookies or local storage, the open page alone, or a token in each address. */
  keptIn?: 'storage' | 'page' | 'address';
}

export interface Step extends Task {
  /** The control, or the form's element. */
  locator?: TestLocator;
  sent?: Sent;
  /** For a step that found a state or sent a form. The best comes first. */
  signs?: Sign[];
  /** The tags of the crawl's records that its page showed. */
  shows?: string[];
  /** The guard stopped a request of this click, which a test would send. */
  wasHeldBack?: boolean;
  /** For a form: its place in the result's `forms`, which has the values and the outcome. */
  form?: number;
  /** Where it led, and the status of that page if one was loaded. */
  url: string;
  status?: number;
  state?: number;
  /** Loading `url` shows what the step led to. Otherwise the step has to be repeated. */
  isAddressable: boolean;
  /** It found a state or a form that was new. */
  isFind: boolean;
  /** The crawl's seconds at its end. */
  time: number;
}

/** As `trace.json` stores it. */
export interface Trace {
  version: typeof TRACE_VERSION;
  /** What the names of this crawl's records end in, before two letters that tell which form made each. */
  tag: string;
  steps: Step[];
  /** What was still worth a try when the crawl ended. */
  waiting: Task[];
  /** The paths of `--source`, relative to the crawl's folder. */
  source?: string[];
  /** With `--source`: a link of each shape that was left alone. No address of its route is guessed. */
  shunned?: { url: string }[];
  access?: Access;
}

/** Undefined for a file that is no trace of this version. */
export function traceIn(bytes: Uint8Array): Trace | undefined {
  const text = new TextDecoder().decode(bytes);
  return TRACE_START.test(text) ? JSON.parse(text) : undefined;
}

export function inputsOf({ sent }: Pick<Step, 'sent'>): Input[] {
  return sent?.parts.flatMap(({ inputs }) => inputs) ?? [];
}

export function casesOf({ action }: Pick<Task, 'action'>): FieldCase[] {
  return (action.kind === 'form' && action.cases) || [];
}

/** The first of its cases. A step that tells of a bug has no other. */
export function caseOf(task: Pick<Task, 'action'>): FieldCase | undefined {
  return casesOf(task)[0];
}

export function linkTo(url: string, promise = 1, caption = ''): Link {
  return { kind: 'link', caption, url, permit: 'load', promise };
}

/** A way to a step's page: an address, and what to press there. */
export interface Route {
  url: string;
  presses: Press[];
}

/** A form is never sent again to get back: the page that followed it is loaded instead. */
export function routeTo(steps: readonly Step[], index: number): Route {
  const { action, from, url, isAddressable } = steps[index];
  if (isAddressable || from === undefined || action.kind === 'link') return { url, presses: [] };
  if (action.kind === 'form') return { url: routeTo(steps, from).url, presses: [] };
  const route = routeTo(steps, from);
  return { ...route, presses: [...route.presses, action] };
}

/** No page has offered its address, which was made from a route of the source. */
export function isGuess({ action, from }: Task): boolean {
  return action.kind === 'link' && action.route !== undefined && from === undefined;
}

/** The app has nothing at a guessed address, or not for this user. That is no state, and no bug. */
export function isWrongGuess(step: Task & Pick<Step, 'status'>): boolean {
  const { status = 0 } = step;
  return isGuess(step) && status >= 400 && status < 500;
}

/** A script that no link leads to may be a mere part of a page, and fail when it is run alone. */
export function isGuessedScript(task: Task): boolean {
  return isGuess(task) && /\.\w+$/.test((task.action as Link).route ?? '');
}

/** In a single-page app, it is a call that is refused. */
export function mayBeWrongGuess(step: Step, calls: { status: number }[]): boolean {
  return isGuessedScript(step) || [step, ...calls].some(({ status }) => isWrongGuess({ ...step, status }));
}

/** The steps from the start up to this one. */
export function stepsTo(steps: readonly Step[], index: number | undefined): Step[] {
  return index === undefined ? [] : [...stepsTo(steps, steps[index].from), steps[index]];
}
