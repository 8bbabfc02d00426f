// Whether a crawl may take the place of the earlier one in its folder.
import type { CrawlResult } from './crawl-result.js';

const STOPPED_AT_LOGIN = 'got no further than the login page';

/** Why a crawl says nothing of what the earlier one found. A limit that the user set is no such reason. */
export function shortfallOf(crawl: CrawlResult, earlier: CrawlResult): string | undefined {
  const logins = crawl.forms.filter(({ kind }) => kind === 'login');
  // The public pages around a login may outnumber those behind it.
  const wasRefused = logins.some(({ outcome }) => outcome === 'failed') && !hasLoggedIn(crawl);
  if (wasRefused && hasLoggedIn(earlier)) return STOPPED_AT_LOGIN;
  if (crawl.states.length >= earlier.states.length) return undefined;
  if (crawl.ending === 'interrupted') return 'was interrupted';
  if (crawl.ending === 'unreachable') return 'lost the server';
  if (crawl.ending === 'logged-out') return 'was logged out';
  const startsAtLogin = logins.some(({ state }) => state === 0);
  const isShutOut = logins.length > 0 && !hasLoggedIn(crawl) && (startsAtLogin || hasLoggedIn(earlier));
  // A refusal can look like a success, so the page that answers a login does not count as further.
  const loginStates = new Set(logins.map(({ state }) => state));
  const answers = crawl.transitions.filter(({ kind, from }) => kind === 'form' && loginStates.has(from));
  const sawOnlyLogins = crawl.states.every(
    (_, index) => loginStates.has(index) || answers.some(({ to }) => to === index),
  );
  if (isShutOut || sawOnlyLogins) return STOPPED_AT_LOGIN;
  return crawl.ending === 'done' && crawl.states.length === 1
    ? 'got no further than its first page'
    : undefined;
}

function hasLoggedIn({ forms = [] }: Partial<CrawlResult>): boolean {
  return forms.some(({ kind, outcome }) => kind === 'login' && outcome === 'passed');
}
