// A made-up crawl of a shop's back office, with something in each section of the report.
import type { CrawlResult } from '../../src/crawl/crawl-result.js';
import type { Step } from '../../src/crawl/trace.js';

const ORIGIN = 'http://localhost:3000';
const AREAS = [
  'Orders',
  'Products',
  'Customers',
  'Invoices',
  'Coupons',
  'Shipping',
  'Reports',
  'Pages',
  'Staff',
  'Taxes',
];
const SCREENS = ['list', 'details', 'history', 'notes', 'import', 'export', 'settings'];
const OUTCOMES = ['passed', 'passed', 'failed', 'passed', 'skipped', 'passed', 'unknown'] as const;
const STATUSES = {
  passed: 'accepted',
  failed: 'refused',
  skipped: 'left-alone',
  unknown: 'unjudged',
} as const;

/** The start found the ten areas, and each later state was found from one of its own area. Step N found state N. */
export function largeCrawl(size = 300): { result: CrawlResult; steps: Step[] } {
  const [states, transitions, forms, steps]: [
    CrawlResult['states'],
    CrawlResult['transitions'],
    CrawlResult['forms'],
    Step[],
  ] = [[], [], [], []];
  for (let state = 0; state < size; state++) {
    const [area, serial] = [AREAS[(state + 9) % 10], Math.floor((state - 1) / 10)];
    const screen = SCREENS[serial % SCREENS.length];
    const from =
      state === 0 ? undefined : serial === 0 ? 0 : state - 10 * (serial - Math.floor((serial - 1) / 4));
    const name = state === 0 ? 'Dashboard' : serial === 0 ? area : `${area} ${screen} ${state}`;
    const url =
      state === 0
        ? `${ORIGIN}/`
        : `${ORIGIN}/${area.toLowerCase()}${serial === 0 ? '' : `/${state}/${screen}`}`;
    const [kind, caption] = [
      state % 7 === 6 ? 'click' : 'link',
      serial === 0 ? area : `Show ${screen}`,
    ] as const;
    const depth = from === undefined ? 0 : states[from].depth + 1;
    states.push({
      name,
      url,
      depth,
      visits: 1 + (state % 4),
      snapshot: `snapshots/${state + 1}.html`,
      screenshot: 'screenshots/1.jpg',
    });
    const offer = { caption, permit: 'load', promise: 1 } as const;
    const action = kind === 'link' ? { ...offer, kind, url } : { ...offer, kind, page: url, place: 'nav' };
    steps.push({
      action,
      from,
      role: 'account',
      depth,
      url,
      state,
      isAddressable: true,
      isFind: true,
      time: state,
    });
    if (from !== undefined)
      transitions.push(
        { from, to: state, kind, caption },
        { from: state, to: 0, kind: 'link', caption: 'Home' },
      );
    if (state % 6 !== 5) continue;
    const outcome = OUTCOMES[forms.length % OUTCOMES.length];
    const fields = [
      { label: 'Name', topic: 'name', value: `Sample ${state}` },
      { label: 'Active', topic: 'other', value: true },
    ];
    const errors = outcome === 'failed' ? [`Name ${state} is taken`] : [];
    forms.push({
      state,
      kind: 'create',
      caption: 'Save',
      outcome,
      errors,
      fields,
      reason: errors[0] && 'the page showed an error',
    });
    transitions.push({ from: state, to: from ?? 0, kind: 'form', caption: 'Save' });
  }

  const form = {
    kind: 'form',
    caption: 'Save',
    permit: 'add',
    promise: 1,
    page: '/',
    key: 'name',
    form: forms[0],
  } as const;
  const sending = steps.push({ ...steps[5], action: form, from: 5, form: 0, state: undefined }) - 1;
  const bug = { count: 1, screenshot: 'screenshots/2.jpg' };
  const request = { method: 'POST', url: `${ORIGIN}/coupons`, status: 500 };
  const sent = {
    field: 'Name',
    name: 'name',
    value: 'x'.repeat(256),
    why: 'is at its "maxlength" rule',
    isForbidden: false,
  };
  const last = size - 1;
  const result: CrawlResult = {
    version: 1,
    url: `${ORIGIN}/`,
    ending: 'done',
    visits: 4 * size,
    seconds: 412,
    account: { status: 'logged-in', by: 'form', logins: 2 },
    states,
    transitions,
    forms,
    problems: [
      {
        ...bug,
        kind: 'server-error',
        cause: 'a',
        what: request.url,
        reason: 'it answered 500',
        step: sending,
        also: ['the console showed an error: Could not save'],
        request,
        sent,
      },
      {
        ...bug,
        kind: 'exception',
        cause: 'b',
        what: states[last].url,
        reason: 'TypeError: chart.draw is not a function',
        step: last,
        count: 14,
      },
      { ...bug, kind: 'broken-link', cause: 'c', what: `${ORIGIN}/help`, reason: 'it answered 404', step: 3 },
      { count: 2, kind: 'title', cause: 'd', what: states[2].url, reason: 'it has no title' },
    ],
    difference: {
      bugs: [
        { change: 'new', what: 'TypeError: chart.draw is not a function', url: states[last].url, index: 1 },
      ],
      forms: [
        {
          change: 'changed',
          what: 'Save',
          url: states[5].url,
          detail: 'it has a new field, Active',
          index: 0,
        },
      ],
      screens: [
        { change: 'gone', what: 'Gift cards', url: `${ORIGIN}/gift-cards`, detail: 'it answers 404' },
      ],
      since: 'baseline',
      uncompared: 2,
    },
    coverage: {
      root: '..',
      forms: [
        ...forms.slice(0, -1).map(({ state, outcome, errors, reason }, form) => ({
          file: `app/views/form_${state}.html.erb`,
          line: 3,
          name: `Form${state}`,
          routes: [new URL(states[state].url).pathname],
          status: STATUSES[outcome],
          form,
          reason,
          messages: errors.map((text) => ({
            text,
            field: { label: 'Name', file: 'app/views/_name.html.erb', line: 8 },
          })),
        })),
        {
          file: 'app/views/refunds/new.html.erb',
          line: 12,
          name: 'NewRefund',
          routes: ['/refunds/new'],
          status: 'not-reached',
          messages: [],
        },
      ],
    },
    writes: forms.map(({ state }) => ({
      method: 'POST',
      url: states[state].url,
      permit: 'add',
      status: 302,
    })),
    avoided: [
      { what: `${ORIGIN}/orders/1/cancel`, reason: 'it may change data', allowedBy: '--allow-dangerous' },
    ],
    untried: states.map(({ url }) => ({ what: `${url}?page=2`, reason: 'those like it led to nothing new' })),
  };
  return { result, steps };
}
