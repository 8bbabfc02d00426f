// Whether a crawl may take the place of the earlier one in its folder.
import type { CrawlResult, Ending } from './crawl-result.js';

const STOPPED_AT_LOGIN = 'got no further than the login page';
/** A limit that the user has set is no mishap. */
const MISHAPS: Partial<Record<Ending, string>> = {
  interrupted: 'was interrupted',
  unreachable: 'lost the server',
  'logged-out': 'was logged out',
};

/** Why a crawl says nothing of what the earlier one found, if that is so. */
export function shortfallOf(crawl: CrawlResult, earlier: CrawlResult): string | undefined {
  const logins = crawl.forms.filter(({ kind }) => kind === 'login');
  const isShutOut = hasLoggedIn(earlier) && !hasLoggedIn(crawl);
  // The public pages around a login may outnumber those behind it.
  if (isShutOut && logins.some(({ outcome }) => outcome === 'failed')) return STOPPED_AT_LOGIN;
  if (crawl.states.length >= earlier.states.length) return undefined;
  if (crawl.ending in MISHAPS) return MISHAPS[crawl.ending];
  if ((isShutOut && logins.length > 0) || sawOnlyLogins(crawl)) return STOPPED_AT_LOGIN;
  const sawOnePage = crawl.ending === 'done' && crawl.states.length === 1;
  return sawOnePage ? 'got no further than its first page' : undefined;
}

function hasLoggedIn({ forms = [], account }: Partial<CrawlResult>): boolean {
  const hadStoredSession = account?.by === 'storage-state' && account.status !== 'refused';
  return hadStoredSession || forms.some(({ kind, outcome }) => kind === 'login' && outcome === 'passed');
}

/** A refusal can look like a success, so the page that answers a login does not count as further. */
function sawOnlyLogins({ states, transitions, forms }: CrawlResult): boolean {
  const logins = new Set(forms.flatMap(({ kind, state }) => (kind === 'login' ? state : [])));
  const answers = transitions.filter(({ kind, from }) => kind === 'form' && logins.has(from));
  return states.every((_, state) => logins.has(state) || answers.some(({ to }) => to === state));
}
