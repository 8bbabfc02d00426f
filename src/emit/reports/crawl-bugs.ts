// The crawl report's bugs, and its difference from a baseline.
import type { BUG_KINDS, Change, Difference, Problem } from '../../crawl/crawl-result.js';
import { counted } from '../../text/counted.js';
import { capitalised } from '../../text/words.js';
import {
  chip,
  code,
  type Crawl,
  enlargeable,
  fold,
  row,
  type Section,
  stateLink,
  statusChip,
  table,
  type Tone,
  withoutOrigin,
} from './crawl-parts.js';
import { renderSteps } from './crawl-steps.js';
import { type Html, markup } from './html.js';

const KINDS: Record<(typeof BUG_KINDS)[number], [caption: string, Tone]> = {
  'server-error': ['Server error', 'bad'],
  'error-page': ['Error page', 'bad'],
  exception: ['Exception', 'bad'],
  rejection: ['Rejection', 'bad'],
  'no-answer': ['No answer', 'bad'],
  'accepts-invalid': ['Accepts invalid', 'warn'],
  'broken-link': ['Broken link', 'warn'],
  'failed-load': ['Failed load', 'warn'],
  'console-error': ['Console error', 'warn'],
};
/** Of more bugs, only the first starts open, so that the list can be taken in at a glance. */
const FEW_BUGS = 3;

/** The state in which a bug came up, or else the one whose link or form led to it. */
export function stateOfBug({ steps }: Crawl, { step = -1 }: Problem): number | undefined {
  return steps[step]?.state ?? steps[steps[step]?.from ?? -1]?.state;
}

export function kindChip({ kind = 'problem' }: Problem): Html {
  return Object.hasOwn(KINDS, kind) ? chip(...KINDS[kind as keyof typeof KINDS]) : chip(capitalised(kind));
}

export const headlineOf = (crawl: Crawl, { reason }: Problem): string =>
  capitalised(withoutOrigin(crawl, reason));

export function bugsSection(crawl: Crawl): Section {
  const { problems, difference, visits } = crawl;
  const fresh = new Set(difference?.bugs.flatMap(({ change, index }) => (change === 'new' ? index : [])));
  const bugs = problems.map((bug, index) => {
    const isOpen = index === 0 || problems.length <= FEW_BUGS;
    return markup`<details class="bug" id="bug-${index + 1}" data-item ${isOpen && 'open'}>
      <summary>${kindChip(bug)}<span class="about"><b>${headlineOf(crawl, bug)}</b><span class="quiet">${code(withoutOrigin(crawl, bug.what))}</span></span>
      <span class="quiet seen">${fresh.has(index) && chip('new', 'bad')} ${['once', 'twice'][bug.count - 1] ?? counted(bug.count, 'time')}</span></summary>
      ${renderEvidence(crawl, bug)}</details>`;
  });
  return {
    id: 'bugs',
    title: 'Bugs',
    count: problems.length,
    lead:
      problems.length === 0
        ? `None came up in ${counted(visits, 'visit')}.`
        : 'One for each cause, with the shortest way to it.',
    content: markup`${bugs}`,
  };
}

function renderEvidence(crawl: Crawl, bug: Problem): Html {
  const { request, screenshot, also = [] } = bug;
  const steps = renderSteps(crawl, bug);
  const state = stateOfBug(crawl, bug);
  const echoes = also.map((text) => markup`<li>${capitalised(withoutOrigin(crawl, text))}</li>`);
  const answer = request?.status === undefined ? chip('no answer') : statusChip(request.status);
  return markup`<div class="evidence"><div>
    ${steps ? markup`<h3>Steps</h3>${steps}` : markup`<p class="quiet">The way to it was not recorded.</p>`}
    ${request && markup`<h3>Request</h3><p>${code(`${request.method} ${request.url}`)} ${answer}</p>`}
    ${echoes.length > 0 && markup`<h3>Other signs</h3><ul class="bare">${echoes}</ul>`}
    ${state !== undefined && markup`<h3>State</h3><p>${stateLink(crawl, state)}</p>`}
    </div>${enlargeable(screenshot, 'The page when the bug came up')}</div>`;
}

export function differenceSection(
  crawl: Crawl,
  { bugs, forms, screens, since, uncompared }: Difference,
): Section {
  const lists = [
    { title: 'Bugs', anchor: 'bug', changes: bugs, tones: { new: 'bad', gone: 'good' } },
    { title: 'Forms', anchor: 'form', changes: forms, tones: { new: 'good', gone: 'bad' } },
    { title: 'Screens', anchor: 'state', changes: screens, tones: { new: 'good', gone: 'bad' } },
  ] as const;
  const folds = lists.map(({ title, anchor, changes, tones }) => {
    const rowOf = ({ change, what, url, detail, index }: Change): Html =>
      row(
        chip(change, change === 'changed' ? 'warn' : tones[change]),
        markup`${index === undefined ? what : markup`<a href="#${anchor}-${index + 1}">${what}</a>`}
        ${detail && markup`<span class="quiet">(${detail})</span>`}`,
        code(withoutOrigin(crawl, url)),
      );
    return (
      changes.length > 0 &&
      fold(title, changes.length, markup`<div class="labelled">${table(changes.map(rowOf))}</div>`, true)
    );
  });
  const count = bugs.length + forms.length + screens.length;
  const earlier = since === 'baseline' ? 'the baseline' : 'the last crawl in this folder';
  const sentences = [
    count === 0 ? `Nothing differs from ${earlier}.` : `What differs from ${earlier}.`,
    uncompared > 0 ? `Not compared, since only one of the crawls went there: ${uncompared}.` : '',
  ];
  return { id: 'changes', title: 'Changes', count, lead: sentences.join(' '), content: markup`${folds}` };
}
