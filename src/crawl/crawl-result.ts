// What a crawl found, as `crawl.json` stores it. No text in it holds a credential.
import type { FormKind } from '../analysis/topics/catalog.js';
import type { Action, FieldCase, Permit } from './trace.js';

export { PREVIOUS, REPORT_FILE, RESULT_FILE, UNFINISHED } from '../workspace/saved-crawls.js';

export const CRAWL_VERSION = 1;

export type Ending = 'done' | 'page-limit' | 'time-limit' | 'interrupted' | 'unreachable' | 'logged-out';

export interface CrawledState {
  name: string;
  url: string;
  /** The snapshot's path in the crawl's folder. */
  snapshot: string;
  /** A small JPEG's path in the crawl's folder. */
  screenshot?: string;
  /** How many actions from the start it was found. */
  depth: number;
  visits: number;
}

/** States are given by their index. The first transition into a state is the one that found it. */
export interface Transition {
  from: number;
  to: number;
  kind: 'link' | 'click' | 'form';
  caption: string;
}

export interface CrawledForm {
  state: number;
  kind: FormKind;
  /** The caption of its button. */
  caption: string;
  /** `unknown`: it was sent, and nothing shows whether the app took it. */
  outcome: 'passed' | 'failed' | 'unknown' | 'skipped';
  /** Why it did not pass. */
  reason?: string;
  /** The setting with which it would have been sent. */
  allowedBy?: string;
  /** The page's own error text. */
  errors: string[];
  /** `value` is null for a credential, and for a field that was left alone. */
  fields: {
    label: string;
    topic: string;
    value: string | boolean | null;
    name?: string;
    /** What the app or the browser said against the value. */
    error?: string;
  }[];
  /** What its source is found by. */
  marks?: FormMarks;
  /** With `--source`: where it is written, as in `coverage`. Absent where no form of the source is clearly this one. */
  source?: SourceLine;
}

export interface FieldMarks {
  name?: string;
  id?: string;
  label?: string;
}

export interface FormMarks {
  /** Its page's address. */
  url: string;
  /** Its `form` element's id or name, and action. */
  id?: string;
  action?: string;
  hasElement: boolean;
  isInDialog: boolean;
  caption: string;
  /** Those out of sight too. */
  fields: FieldMarks[];
}

export interface SourceLine {
  /** Relative to the coverage's `root`, with forward slashes. */
  file: string;
  /** From 1. */
  line: number;
}

/**
 * The best that came of a source form, best first. `unjudged`: it was sent, and nothing shows whether the app took it.
 * `left-alone`: it was seen, and not sent for safety's sake. `untried`: it was seen, and the crawl did not get round to it.
 */
export const COVERAGE_STATUSES = [
  'accepted',
  'refused',
  'unjudged',
  'left-alone',
  'untried',
  'not-reached',
] as const;
export type CoverageStatus = (typeof COVERAGE_STATUSES)[number];

export const STATUS_OF_OUTCOME = {
  passed: 'accepted',
  failed: 'refused',
  unknown: 'unjudged',
  skipped: 'left-alone',
} as const satisfies Record<CrawledForm['outcome'], CoverageStatus>;

/** A form of the source, and what the crawl made of it. */
export interface CoveredForm extends SourceLine {
  /** What follows `fill` and `submit` in generated code, or else its file's name. */
  name: string;
  routes: string[];
  status: CoverageStatus;
  /** The place in `forms` of the live form that gave the status. */
  form?: number;
  /** Why it was not accepted, or not reached. */
  reason?: string;
  /** What the app said in refusing it. `field` is the one that a message is about, where that is known. */
  messages: { text: string; field?: SourceLine & { label: string } }[];
}

export interface Coverage {
  /** The folder that each `file` starts from, relative to the one that `--out` names. */
  root: string;
  forms: CoveredForm[];
  /** The source files that could not be read. */
  unread?: Note[];
}

export interface Note {
  /** A control's caption, or an address. */
  what: string;
  reason: string;
}

export interface Avoided extends Note {
  /** The setting that would allow it. Nothing allows logging out, or a change to the account's access. */
  allowedBy?: string;
}

export const BUG_KINDS = [
  'server-error',
  'error-page',
  'exception',
  'rejection',
  'no-answer',
  'accepts-invalid',
  'broken-link',
  'failed-load',
  'console-error',
] as const;

/** A bug, with all that has the same cause. `what` is the address that failed, or the page on which a script did. */
export interface Problem extends Note {
  /** One of `BUG_KINDS`, which has the gravest first, or what an observer names. The first release stored none. */
  kind?: string;
  /** Equal for the same bug in two crawls. */
  cause: string;
  /** In how many steps it came up. */
  count: number;
  /** The step of the trace in which, or after which, it came up. Of several, the one with the shortest way there. */
  step?: number;
  /** The first 20 of those steps. */
  steps?: number[];
  request?: { method: string; url: string; status?: number };
  /** Its other signs: what scripts said of it, and other addresses that failed alike. */
  also?: string[];
  /** A JPEG's path in the crawl's folder. */
  screenshot?: string;
  /** For a bug that `--cases` found: the step's form was sent with this value in this field. */
  sent?: FieldCase;
  /** What was done after that step, where no page came of it. It is no step of the trace. */
  unanswered?: Action;
}

export interface Change {
  change: 'new' | 'gone' | 'changed';
  /** A screen's name, a form's caption, or a bug's reason. */
  what: string;
  url: string;
  /** What has changed, or how it is known to be gone. */
  detail?: string;
  /** Its place in this crawl's `states`, `forms` or `problems`. What is gone has none. */
  index?: number;
}

/** What differs from an earlier crawl. */
export interface Difference {
  /** The crawl that `--baseline` names, or else the one that was in this one's folder. */
  since: 'baseline' | 'last-crawl';
  screens: Change[];
  forms: Change[];
  bugs: Change[];
  /** How many screens, forms and bugs only one crawl has, where the other did not try the way to them. */
  uncompared: number;
}

/** A request that may have changed something. */
export interface Write {
  method: string;
  url: string;
  /** Its GraphQL mutation, or the command in a field such as `action` or `_method`. */
  operation?: string;
  /** What the action that sent it was known to do. */
  permit: Permit;
  status?: number;
  /** Its step in the trace. A later login has none. */
  step?: number;
}

export interface AccountReport {
  /** `none`: no account was given. `unused`: no login was found for it. `lost`: its session ended for good. */
  status: 'none' | 'unused' | 'logged-in' | 'refused' | 'lost';
  by?: 'form' | 'http' | 'storage-state';
  /** How often a login form was passed: once for each session, and again when one had ended. */
  logins: number;
  /** Why it was refused. */
  reason?: string;
  /** The crawl has also signed up a user, and explored as that one in a session of its own. */
  signedUp?: boolean;
}

/** How far this run has come. */
export interface Progress {
  seconds: number;
  visits: number;
  states: number;
  /** The forms that have passed. */
  passed: number;
  /** The actions that have been seen and not tried. */
  waiting: number;
}

export interface WrittenTests {
  folder: string;
  /** How many tests there are of each kind. */
  forms: number;
  bugs: number;
  screens: number;
  /** What has no test, and why. The suite lists each with `test.fixme`. */
  leftOut: Note[];
  /** The files that the user has edited or made, and that stay. If a test is among them, nothing is written. */
  kept: string[];
  isWritten: boolean;
}

export interface CrawlResult {
  version: typeof CRAWL_VERSION;
  url: string;
  ending: Ending;
  /** The links, clicks and submissions that were tried. */
  visits: number;
  seconds: number;
  account: AccountReport;
  states: CrawledState[];
  transitions: Transition[];
  forms: CrawledForm[];
  writes: Write[];
  /** What was not clicked or requested, for safety's sake. */
  avoided: Avoided[];
  /** All else that was seen and not tried. */
  untried: Note[];
  problems: Problem[];
  /** With `--source`. */
  coverage?: Coverage;
  difference?: Difference;
  /** Not stored. The suite that was written from it. */
  tests?: WrittenTests;
  /** Not stored. What could not be written, and why: the report, a screenshot, the tests or the previous crawl. */
  unsaved?: Note[];
  /** Not stored. Where this crawl's files are, if it fell short of the earlier crawl in its folder, which was kept. */
  setAside?: { folder: string; reason: string };
}

export function parseResult(bytes: Uint8Array): CrawlResult {
  const result = JSON.parse(new TextDecoder().decode(bytes));
  if (result?.version !== CRAWL_VERSION || ![result.transitions, result.states].every(Array.isArray))
    throw new Error('not a crawl of this version');
  return completed(result);
}

/** A stored crawl, with the keys that the first release did not write. */
export function completed(stored: Omit<CrawlResult, LaterKey> & Partial<CrawlResult>): CrawlResult {
  const hasLoggedIn = stored.forms?.some(({ kind, outcome }) => kind === 'login' && outcome === 'passed');
  const account: AccountReport = hasLoggedIn
    ? { status: 'logged-in', by: 'form', logins: 1 }
    : { status: 'none', logins: 0 };
  const problems = (stored.problems ?? []).map((problem) => ({
    ...problem,
    cause: problem.cause ?? `${problem.what} ${problem.reason}`,
    count: problem.count ?? 1,
  }));
  return { account, writes: [], untried: [], ...stored, problems };
}

type LaterKey = 'account' | 'writes' | 'untried';
