// What can be planted in a copy of an app. Patterns are read by PHP, Python and Ruby too, so they are plain strings.

/** Replaces each match of `find` on the pages whose path and query match `page`. */
export interface Edit {
  page: string;
  find: string;
  put: string;
}

/** The requests of a logged-in user whose path and query match `address`. With `field`, only posts that have it. */
export interface Requests {
  address: string;
  field?: string;
  /** The field's value must match this. */
  value?: string;
}

/**
 * - `crash`: the handler throws, and the app answers as it does to any error.
 * - `error-page`: the app's error page comes with status 200.
 * - `refuse`: validation fails, whatever was sent.
 * - `skip-check`: errors of the request's `field` are ignored.
 * - `drop`: the app answers as usual, and its transaction is rolled back.
 */
export type Effect = 'crash' | 'error-page' | 'refuse' | 'skip-check' | 'drop';

/** As the app's overlay reads it from `planted.json`. */
export interface Change {
  id: string;
  edit?: Edit;
  requests?: Requests;
  effect?: Effect;
}

export type FaultKind =
  | 'exception at load'
  | 'exception on a click'
  | 'exception after a delay'
  | 'rejection'
  | 'console error'
  | '5xx on a page'
  | '5xx on a form'
  | '5xx in the background'
  | 'failed load'
  | 'broken link'
  | 'error page with 200'
  | 'crash on a boundary'
  | 'accepts what it forbids';

export interface Fault extends Change {
  kind: FaultKind;
  /** A report is about this fault if its text matches. */
  sign: RegExp;
  /** The fault is triggered when this path is requested. */
  path?: string;
}

export interface Breakage extends Change {
  kind: 'server error' | 'always refused' | 'field gone' | 'field renamed' | 'dead button' | 'save dropped';
  /** The posts of its form. They are logged even while it is off, which tells the tests that send the form. */
  requests: Requests;
}

export interface Planting {
  /** The copy's log of all requests. */
  accessLog: string;
  /** A folder of the copy that is served as it is, and its address. */
  assets: { folder: string; path: string };
  faults: Fault[];
  breakages: Breakage[];
}

export const before = (mark: string, page: string, put: string): Edit => ({ page, find: `(?=${mark})`, put });

/** A fault in `widgets.js`, which runs on these pages. */
export function widget(
  assets: Planting['assets'],
  id: string,
  page: string,
): Pick<Fault, 'id' | 'edit' | 'path'> {
  const script = `<script src="${assets.path}/widgets.js" data-widget="${id}" defer></script>`;
  return { id, edit: before('</body>', page, script), path: `${assets.path}/${id}.txt` };
}
