// The crawl report's last sections: what was written, what was left alone, and what was not tried.
import type { Avoided, Write } from '../../crawl/crawl-result.js';
import type { Permit } from '../../crawl/trace.js';
import { groupBy } from '../../text/group-by.js';
import { capitalised } from '../../text/words.js';
import {
  allowance,
  code,
  type Crawl,
  fold,
  row,
  type Section,
  statusChip,
  table,
  withoutOrigin,
} from './crawl-parts.js';
import { type Html, markup } from './html.js';

const PURPOSES: Record<Permit, string> = {
  load: 'To load a page',
  look: 'To answer a click',
  search: 'To search',
  add: 'To create a record',
  create: 'To create a record',
  keep: 'To save a form as it stood',
  edit: 'To edit its own record',
  login: 'To log in',
  'sign-up': 'To sign up',
  dangerous: 'To do what --allow-dangerous allows',
};
/** The end of a reason, which differs from row to row: `may destroy data: it says "Reset"`. */
const PARTICULARS = /: (.*)/s;
/** Of a longer fold, `crawl.json` has the rest. */
export const MAX_ROWS = 1000;

export function noteSections(crawl: Crawl): Section[] {
  const { writes, avoided, untried } = crawl;
  const writeRow = ({ method, url, operation, status }: Write): Html =>
    row(
      code(`${method} ${withoutOrigin(crawl, url)} ${operation ?? ''}`),
      status === undefined ? '' : statusChip(status),
    );
  const noteRow = ({ what, reason, allowedBy }: Avoided): Html =>
    row(
      markup`${code(withoutOrigin(crawl, what))} <span class="quiet">${PARTICULARS.exec(reason)?.[1]}</span>`,
      markup`${allowance(allowedBy)}`,
    );
  const reasonOf = ({ reason }: Avoided): string => capitalised(reason.replace(PARTICULARS, ''));
  const sections = [
    {
      id: 'writes',
      title: 'Writes',
      count: writes.length,
      lead: 'The requests that may have changed something.',
      content: folded(writes, ({ permit }) => PURPOSES[permit], writeRow),
    },
    {
      id: 'left-alone',
      title: 'Left alone',
      count: avoided.length,
      lead: 'What was not clicked or requested, for safety’s sake.',
      content: folded(avoided, reasonOf, noteRow),
    },
    {
      id: 'untried',
      title: 'Not tried',
      count: untried.length,
      lead: 'All else that was seen.',
      content: folded(untried, reasonOf, noteRow),
    },
  ];
  return sections.filter(({ count }) => count > 0);
}

/** A fold for each title, the largest first. */
function folded<Item>(items: Item[], titleOf: (item: Item) => string, rowOf: (item: Item) => Html): Html {
  const groups = [...groupBy(items, titleOf)].sort(([, a], [, b]) => b.length - a.length);
  return markup`${groups.map(([title, members]) => {
    const rest =
      members.length > MAX_ROWS &&
      markup`<p class="quiet">${members.length - MAX_ROWS} more are in crawl.json.</p>`;
    return fold(title, members.length, markup`${table(members.slice(0, MAX_ROWS).map(rowOf))}${rest}`);
  })}`;
}
