// The way to a step of the trace, as a tester would write it down.
import type { CrawledForm, Problem } from '../../crawl/crawl-result.js';
import { type Phrase, phrasesOf, sessionFor, shortestWay } from '../../crawl/instructions.js';
import type { Step } from '../../crawl/trace.js';
import { counted } from '../../text/counted.js';
import { code, type Crawl, withoutOrigin } from './crawl-parts.js';
import { type Html, markup } from './html.js';

/** `sent` is the value that made the last step a test case. */
export function renderSteps(crawl: Crawl, end: Pick<Problem, 'step' | 'sent' | 'unanswered'>): Html | false {
  const way = shortestWay(crawl.steps, end);
  const lines = way.map((step) => describe(crawl, step, step === way.at(-1) ? end.sent : undefined));
  const start = sessionFor(way, crawl.account);
  return (
    way.length > 0 &&
    markup`<ol class="steps">${[start, ...lines].map((line) => line && markup`<li>${line}</li>`)}</ol>`
  );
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
