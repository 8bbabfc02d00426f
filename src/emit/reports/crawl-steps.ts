// The way to a step of the trace, as a tester would write it down.
import type { CrawledForm, Problem } from '../../crawl/crawl-result.js';
import { type Step, stepsTo } from '../../crawl/trace.js';
import { counted } from '../../text/counted.js';
import { code, type Crawl, withoutOrigin } from './crawl-parts.js';
import { type Html, markup } from './html.js';

const MAX_VALUE_LENGTH = 60;

const named = (caption: string): Html => markup`<b>${caption}</b>`;

/** `sent` is the value that made the last step a test case. */
export function renderSteps(crawl: Crawl, index: number | undefined, sent?: Problem['sent']): Html | false {
  const way = index !== undefined && index < crawl.steps.length ? stepsTo(crawl.steps, index) : [];
  const lines = way.map((step) => describe(crawl, step, step === way.at(-1) ? sent : undefined));
  const start = way.length > 0 && sessionFor(crawl, way);
  return (
    way.length > 0 &&
    markup`<ol class="steps">${[start, ...lines].map((line) => line && markup`<li>${line}</li>`)}</ol>`
  );
}

/** Says who to be, unless the steps themselves do. */
function sessionFor({ account }: Crawl, way: Step[]): string | false {
  if (way.some(({ action }) => action.permit === 'login' || action.permit === 'sign-up')) return false;
  const sessions = {
    account: 'Log in',
    newcomer: 'Sign up as a new user',
    guest: account.status === 'logged-in' && 'Stay logged out',
  };
  return sessions[way[0].role];
}

function describe(crawl: Crawl, { action, from, form }: Step, sent: Problem['sent']): Html {
  const { caption } = action;
  if (action.kind === 'link') {
    const address = code(withoutOrigin(crawl, action.url));
    return from !== undefined && caption
      ? markup`Follow ${named(caption)} <span class="quiet">to ${address}</span>`
      : markup`Open ${address}`;
  }
  if (action.kind !== 'form')
    return markup`${action.kind === 'click' ? 'Click' : 'Point at'} ${caption ? named(caption) : markup`the control in ${code(action.place)}`}`;
  if (action.permit === 'login') return markup`Log in`;
  const sending = caption ? markup`press ${named(caption)}` : 'send it';
  if (sent)
    return markup`Fill in the form, but give ${named(sent.field)} ${valueOf(sent.value)}, which ${sent.why}, and ${sending}`;
  if (action.permit === 'keep') return markup`Leave the form as it is, and ${sending}`;
  return markup`Fill in the form, and ${sending}${renderValues(crawl.forms[form ?? -1]?.fields ?? [])}`;
}

function valueOf(value: string | boolean): Html {
  if (typeof value === 'boolean') return markup`${value ? 'a check' : 'no check'}`;
  const letters = [...value];
  if (value.trim() === '') return markup`${value === '' ? 'an empty value' : 'a value of spaces'}`;
  if (letters.length <= MAX_VALUE_LENGTH) return markup`<kbd>${value}</kbd>`;
  return markup`<kbd>${letters.slice(0, MAX_VALUE_LENGTH / 3).join('')}…</kbd> (${counted(letters.length, 'character')})`;
}

export function renderValues(fields: CrawledForm['fields']): Html | false {
  const entered = fields.flatMap(({ label, topic, value }) => {
    const shown = typeof value === 'boolean' ? (value ? 'checked' : 'not checked') : value;
    return shown === null ? [] : markup`<dt title="${topic}">${label || topic}</dt><dd>${shown}</dd>`;
  });
  return (
    entered.length > 0 &&
    markup`<details class="aside"><summary>${counted(entered.length, 'value')}</summary><dl class="values">${entered}</dl></details>`
  );
}
