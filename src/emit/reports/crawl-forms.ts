// The crawl report's coverage: the forms of the source where that was given, and else the live ones.
import {
  COVERAGE_STATUSES,
  type CoverageStatus,
  type CoveredForm,
  type CrawledForm,
  type SourceLine,
  STATUS_OF_OUTCOME,
} from '../../crawl/crawl-result.js';
import { coverageSentence } from '../../crawl/sentences.js';
import { groupBy } from '../../text/group-by.js';
import { capitalised } from '../../text/words.js';
import {
  allowance,
  chip,
  code,
  type Crawl,
  fold,
  row,
  type Section,
  stateLink,
  table,
  type Tone,
  withoutOrigin,
} from './crawl-parts.js';
import { renderValues } from './crawl-steps.js';
import { type Html, markup } from './html.js';

const STATUSES: Record<CoverageStatus, { tone: Tone; meaning: string }> = {
  refused: { tone: 'bad', meaning: 'the app did not take what was sent' },
  unjudged: { tone: 'warn', meaning: 'sent, and nothing shows whether the app took it' },
  'not-reached': { tone: 'plain', meaning: 'no page of the crawl showed it' },
  untried: { tone: 'plain', meaning: 'seen, but the crawl did not get round to it' },
  'left-alone': { tone: 'plain', meaning: 'seen, and not sent for safety’s sake' },
  accepted: { tone: 'good', meaning: 'the app took it' },
};
/** A form in a layout is on every route. */
const MAX_ROUTES = 3;

interface Entry {
  status: CoverageStatus;
  html: Html;
}

const captionOf = (status: CoverageStatus): string => status.replace('-', ' ');
const placeOf = ({ file, line }: SourceLine): Html => code(`${file}:${line}`);

export const titleOfForm = ({ caption, fields }: CrawledForm): string =>
  caption || fields[0]?.label || 'Form';

export const outcomeChip = ({ outcome }: CrawledForm): Html =>
  chip(captionOf(STATUS_OF_OUTCOME[outcome]), STATUSES[STATUS_OF_OUTCOME[outcome]].tone);

export function formsSection(crawl: Crawl): Section {
  const { coverage, forms } = crawl;
  const liveEntry = (index: number): Entry => ({
    status: STATUS_OF_OUTCOME[forms[index].outcome],
    html: renderLive(crawl, index),
  });
  if (!coverage) {
    const entries = [...forms.keys()].map(liveEntry);
    const lead = forms.length === 0 ? 'The crawl met no form.' : `${coverageSentence({ forms: entries })}.`;
    return { id: 'coverage', title: 'Forms', count: forms.length, lead, content: byStatus(entries) };
  }
  const entries = coverage.forms.map((form) => ({ status: form.status, html: renderCovered(crawl, form) }));
  const covered = new Set(coverage.forms.map(({ form }) => form));
  const others = [...forms.keys()]
    .filter((index) => !covered.has(index))
    .map((index) => renderLive(crawl, index, true));
  const title = markup`Other live forms <span class="quiet">with no form of the source, or a second one for it</span>`;
  const unread = (coverage.unread ?? []).map(({ what, reason }) => row(code(what), capitalised(reason)));
  const unreadTitle = markup`Not read <span class="quiet">source files whose forms are not counted</span>`;
  return {
    id: 'coverage',
    title: 'Coverage',
    count: entries.length,
    lead: `${coverageSentence(coverage)}.`,
    content: markup`${byStatus(entries)}${others.length > 0 && fold(title, others.length, others)}
      ${unread.length > 0 && fold(unreadTitle, unread.length, table(unread))}`,
  };
}

/** A meter, and a fold for each status. What needs a look comes first. */
function byStatus(entries: Entry[]): Html {
  const groups = groupBy(entries, ({ status }) => status);
  const shares = COVERAGE_STATUSES.map(
    (status) =>
      groups.has(status) &&
      markup`<i class="${STATUSES[status].tone} ${status}" style="flex: ${groups.get(status)?.length}"></i>`,
  );
  const folds = (Object.keys(STATUSES) as CoverageStatus[]).map((status) => {
    const forms = groups.get(status)?.map(({ html }) => html);
    const { tone, meaning } = STATUSES[status];
    const title = markup`<i class="dot ${tone} ${status}"></i>${capitalised(captionOf(status))} <span class="quiet">${meaning}</span>`;
    return forms && fold(title, forms.length, forms, status === 'refused');
  });
  return markup`${entries.length > 0 && markup`<div class="meter" aria-hidden="true">${shares}</div>`}${folds}`;
}

function renderLive(crawl: Crawl, index: number, withOutcome = false): Html {
  const form = crawl.forms[index];
  const { state, source, kind, errors } = form;
  const place = source ? placeOf(source) : code(withoutOrigin(crawl, crawl.states[state].url));
  return markup`<div class="entry" id="form-${index + 1}" data-item>
    <p><span><b>${titleOfForm(form)}</b> on ${stateLink(crawl, state)} ${kind !== 'other' && chip(kind)} ${withOutcome && outcomeChip(form)}</span>
    <span class="quiet">${place}</span></p>
    ${renderReason(form.reason, form.allowedBy)}${errors.map((text) => markup`<blockquote>${text}</blockquote>`)}${renderValues(form.fields)}</div>`;
}

function renderCovered(crawl: Crawl, covered: CoveredForm): Html {
  const { name, routes, form: index, reason, messages } = covered;
  const form = index === undefined ? undefined : crawl.forms[index];
  const more = routes.length - MAX_ROUTES;
  const said = messages.map(
    ({ text, field }) =>
      markup`<blockquote>${text}${field && markup` <span class="quiet">${field.label}, ${placeOf(field)}</span>`}</blockquote>`,
  );
  return markup`<div class="entry" ${index !== undefined && markup`id="form-${index + 1}"`} data-item>
    <p><span><b>${name}</b> ${form && markup`on ${stateLink(crawl, form.state)}`}</span>${placeOf(covered)}</p>
    ${routes.length > 0 && markup`<p class="quiet">${code(routes.slice(0, MAX_ROUTES).join(', '))}${more > 0 && ` and ${more} more`}</p>`}
    ${renderReason(reason, form?.allowedBy)}${said}${form && renderValues(form.fields)}</div>`;
}

function renderReason(reason: string | undefined, allowedBy: string | undefined): Html | false {
  return (
    reason !== undefined &&
    markup`<p class="quiet"><span>${capitalised(reason)} ${allowance(allowedBy)}</span></p>`
  );
}
