// Which failed requests are bugs.
import type { Exchange } from '../../runtime/live-page.js';
import { namesRecord } from '../address.js';
import type { Screen } from '../screen.js';
import type { Setback } from '../setback.js';
import { caseOf, type Step, type Task, type Trace } from '../trace.js';
import type { Sighting } from './bug-list.js';
import { fileOf, handlerOf, messageKey } from './causes.js';
import { isCall } from './echoes.js';
import { invitesToCreate, titleSaying, crashIn } from './error-pages.js';
import type { Mishap } from './watcher.js';

const MISSING = [404, 410];
const METHOD_NOT_ALLOWED = 405;
/** The server took the request, and then let it drop. */
const DROPPED = /ERR_(?:EMPTY_RESPONSE|INVALID_HTTP_RESPONSE|TOO_MANY_REDIRECTS|RESPONSE_HEADERS)/;
/** An API says in JSON that it lacks a record. Its router may say so too, of a path. */
const NO_ROUTE = /\b(?:route|endpoint|no handler|cannot (?:GET|POST|PUT|PATCH))\b/i;
const GRAPHQL_CALL = /"query"\s*:|persistedQuery/;
const OPERATION_NAME = /"operationName"\s*:\s*"(\w+)|\b(?:query|mutation)\s+(\w+)|[?&]operationName=(\w+)/;
/** The codes and messages with which a GraphQL server tells of a fault of its own, or of the app's query. */
const SERVER_FAULTS = [
  /internal[_ ](?:server[_ ])?error|unexpected error/i,
  /Cannot read propert|is not a function/i,
  /Cannot return null for non-nullable/i,
  /GRAPHQL_(?:VALIDATION|PARSE)_FAILED/i,
];
const NOUNS: Record<string, string> = { stylesheet: 'style sheet', document: 'frame' };

/** For a request to the app. `crash` is what its page shows of a crash. */
export async function bugIn(mishap: Mishap, tag: string, crash?: string): Promise<Sighting | undefined> {
  const { method, url, status, type, failure = '', contentType } = mishap;
  const about = { what: url, request: { method, url, status: status || undefined } };
  const handler = `${method} ${handlerOf(url, tag)}`;
  if (status >= 500) {
    const message = crash ?? crashIn((await mishap.text()).replace(/<[^<>]*>|\\n/g, ' '));
    const reason = `the server answered ${status}`;
    return { ...about, kind: 'server-error', reason, message, address: handler };
  }
  if (type === 'page') return undefined;
  if (DROPPED.test(failure)) return { ...about, kind: 'no-answer', reason: failure, address: handler };
  if (isCall(mishap)) {
    const hasNoRoute =
      status === METHOD_NOT_ALLOWED ||
      (status === MISSING[0] &&
        (contentType.includes('json') ? NO_ROUTE.test(await mishap.text()) : !namesRecord(url)));
    const reason = `a script's request was answered with ${status}`;
    return hasNoRoute ? { ...about, kind: 'failed-load', reason, address: handler } : undefined;
  }
  return status === 200 ? failedLoad(mishap, tag, 'came as an HTML page') : missingFile(mishap, tag);
}

export function missingFile(mishap: Mishap, tag: string): Sighting | undefined {
  const { status } = mishap;
  return MISSING.includes(status) ? failedLoad(mishap, tag, `was answered with ${status}`) : undefined;
}

function failedLoad({ method, url, status, type }: Mishap, tag: string, how: string): Sighting {
  const reason = `the ${NOUNS[type] ?? type} ${how}`;
  return {
    kind: 'failed-load',
    what: url,
    reason,
    request: { method, url, status },
    address: fileOf(url, tag),
  };
}

/** GraphQL answers 200 whatever has happened. A wrong input or a lack of rights has a code of its own. */
export async function graphqlFault(exchange: Exchange, tag: string): Promise<Sighting | undefined> {
  const { method, url, status, body = '', isDone, isNavigation } = exchange;
  if (isNavigation || !isDone || status >= 500 || !GRAPHQL_CALL.test(body + url)) return undefined;
  const fault = errorsIn(await exchange.text()).find(({ message, extensions }) =>
    SERVER_FAULTS.some((pattern) => pattern.test(extensions?.code ?? String(message))),
  );
  if (!fault) return undefined;
  const field = typeof fault.path?.[0] === 'string' ? fault.path[0] : undefined;
  const operation = field ?? OPERATION_NAME.exec(`${body} ${url}`)?.slice(1).join('');
  const reason = field ? `GraphQL failed in ${field}` : 'GraphQL failed';
  return {
    kind: 'server-error',
    what: url,
    reason,
    message: `${fault.message}`,
    place: reason,
    address: [method, handlerOf(url, tag), operation].filter(Boolean).join(' '),
    request: { method, url, status },
  };
}

function errorsIn(body: string): { message?: string; path?: unknown[]; extensions?: { code?: string } }[] {
  try {
    // Several operations may go in one request.
    return body.includes('"errors"')
      ? [JSON.parse(body)]
          .flat()
          .flatMap(({ errors }) => errors ?? [])
          .filter(Boolean)
      : [];
  } catch {
    return [];
  }
}

/** Where something that the app offered has led to a page that it lacks. `pages` are the step's requests for one. */
export function brokenLink(
  step: Step,
  pages: Exchange[],
  screen: Screen | undefined,
  trace: Trace,
): Sighting | undefined {
  const { action, from, status = 0 } = step;
  // No page has promised that a seed exists, or that a search finds something.
  if (from === undefined || action.permit === 'search') return undefined;
  const { method = 'GET', url = step.url } = pages.at(-1) ?? {};
  const hasMoved = step.url !== trace.steps[from].url;
  const title = status < 400 && hasMoved && screen ? titleSaying('missing', screen) : undefined;
  const isMissing = MISSING.includes(status) || (status === METHOD_NOT_ALLOWED && action.kind === 'form');
  if ((!isMissing && !title) || (screen && invitesToCreate(screen)) || mayBeGone(url, step, trace))
    return undefined;
  // An app may send all unknown addresses to one page.
  const what = action.kind === 'link' ? action.url : url;
  return {
    kind: 'broken-link',
    what,
    reason: title ? `the page says "${title}"` : `the server answered ${status}`,
    request: status ? { method, url, status } : undefined,
    address: handlerOf(what, trace.tag),
  };
}

/** For a visit that was given up, and so has no step of its own. Undefined where the crawl itself may be at fault. */
export function failedVisit(
  { action, from }: Task,
  { kind, reason, status }: Setback,
  { steps, tag }: Trace,
): Sighting | undefined {
  const isAppsFault = kind === 'silence' || kind === 'breakdown';
  if (!isAppsFault && steps.length > 0) return undefined;
  const about = {
    kind: status ? 'server-error' : 'no-answer',
    reason,
    step: from,
    sent: caseOf({ action }),
    unanswered: action,
  };
  if (action.kind !== 'link')
    return { ...about, what: action.caption, address: `${action.kind} "${messageKey(action.caption, tag)}"` };
  const { url } = action;
  return {
    ...about,
    what: url,
    request: { method: 'GET', url, status },
    address: `GET ${handlerOf(url, tag)}`,
  };
}

/** The crawl itself may have renamed or removed the record since the link was seen. */
function mayBeGone(url: string, step: Step, { steps, tag }: Trace): boolean {
  const isNamed = url.toLowerCase().includes(tag);
  const since = steps.slice((step.from ?? 0) + 1).filter((other) => other !== step);
  return (
    since.some(({ action: { permit } }) => permit === 'dangerous' || (permit === 'edit' && isNamed)) ||
    steps.some(
      (other) => other.url === url && other.status === 200 && other.role === step.role && other !== step,
    )
  );
}
