// The way to a step of the trace, as a tester would write it down.
import type { CrawledForm, Problem } from '../../crawl/crawl-result.js';
import { type Phrase, phrasesOf, shortestWay } from '../../crawl/instructions.js';
import type { Step } from '../../crawl/trace.js';
import { counted } from '../../text/counted.js';
import { code, type Crawl, withoutOrigin } from './crawl-parts.js';
import { type Html, markup } from './html.js';

/** `sent` is the value that made the last step a test case. */
export function renderSteps(crawl: Crawl, index: number | undefined, sent?: Problem['sent']): Html | false {
  const way = index !== undefined && index < crawl.steps.length ? shortestWay(crawl.steps, index) : [];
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

function describe(crawl: Crawl, step: Step, sent: Problem['sent']): Html {
  const { permit } = step.action;
  const hasValues = !sent && permit !== 'login' && permit !== 'keep';
  const values = hasValues && renderValues(crawl.forms[step.form ?? -1]?.fields ?? []);
  return markup`${phrasesOf(step, sent).map((phrase) => renderPhrase(crawl, phrase))}${values}`;
}

function renderPhrase(crawl: Crawl, phrase: Phrase): Html | string {
  if (typeof phrase === 'string') return phrase;
  const { as, text } = phrase;
  if (as === 'name') return markup`<b>${text}</b>`;
  if (as === 'value') return markup`<kbd>${text}</kbd>`;
  if (as === 'place') return code(text);
  const address = code(withoutOrigin(crawl, text));
  return as === 'target' ? markup`<span class="quiet">to ${address}</span>` : address;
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
