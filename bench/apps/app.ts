import type { Page } from 'playwright-core';

/** A fresh, seeded copy of an app that is running on 127.0.0.1. */
export interface Instance {
  /** The origin, with no slash at its end. */
  url: string;
  /** The folder that holds this copy's database and logs. */
  data: string;
}

/** One form of an app. Nothing here says what to type or which button to press. */
export interface AppForm {
  name: string;
  /** The source file that renders the form's `form` element or, where it has none, most of its fields. Absent in an app without source. */
  source?: string;
  /** The line at which the form starts, where the file has several. */
  line?: number;
  /** It changes a record that is already there, which the generated spec must leave alone. */
  alters?: boolean;
  /** The form is for visitors, so it is opened without logging in. */
  anonymous?: boolean;
  /** Goes to the form's page, and opens its dialog or tab, as a tester would before filling it. */
  open(page: Page, instance: Instance): Promise<unknown>;
  /** A selector for the form or its dialog, where the page shows other forms that could be meant. */
  within?: string;
  /** Reads from the app's database something that changes when, and only when, the app accepts this form. */
  stored(instance: Instance): string;
}

export type Row = Record<string, unknown>;
export type Tables = Record<string, Row[]>;

/** What an app has stored, whichever forms were sent to it. */
export interface Storage {
  /** The handlers that have added or changed a record so far, for a request other than GET. Removing one is not storing. */
  handlers(instance: Instance): Set<string>;
  /** All its rows. A row's key is its `id`, or else its first column. */
  tables(instance: Instance): Tables;
  /** Matches the `table.column` of counters, time stamps, sessions and caches, which change without harm. */
  bookkeeping: RegExp;
}

/** A real app, and what its own log and database say. Crawlsense has no part in either. */
export interface App {
  /** Its folder in `bench/apps`, where `start.sh PORT` installs and serves it. */
  name: string;
  stack: string;
  /** Crawlsense was not developed against it, so its figures are reported apart. */
  heldOut: boolean;
  /** Where a crawl starts. */
  startPath: string;
  /** Where another browser takes over the session of a page that has just logged in, if its cookies are not enough. */
  sessionPath?(page: Page, instance: Instance): string | Promise<string>;
  account: { username: string; password: string };
  /** The folders of the installed package that hold its own source, if any. A form's `source` is relative to `root`. */
  source(): { root: string; folders: string[] };
  logIn(page: Page, instance: Instance): Promise<unknown>;
  /** Puts the seeded data back while the app runs, which ends all sessions. It is called before each form. */
  reset?(instance: Instance): unknown;
  /** The request handlers that have run so far, by the app's log. */
  handlers(instance: Instance): Set<string>;
  /** The crawl benchmark leaves out an app without it. */
  storage?: Storage;
  forms: AppForm[];
}
