// Which requests may go out. A write needs an action that is known to be harmless, and must itself look like one.
import { saysCreate } from '../action-words.js';
import { partsOf, tokensIn } from '../address.js';
import type { Write } from '../crawl-result.js';
import type { SubmitPolicy } from '../options.js';
import type { Redactor } from '../redactor.js';
import { isSessionName } from '../tokens.js';
import type { Permit } from '../trace.js';
import { isReading, type Meaning, meaningOf, type OutgoingRequest } from './request-meaning.js';
import type { Scope } from './scope.js';

export interface Rules {
  scope: Scope;
  submit: SubmitPolicy;
  allowDangerous: boolean;
  secrets: Redactor;
  /** The tokens that stand for the session, as one in the start address does, and so mark no write. */
  sessionTokens: Set<string>;
}

/** Why something is left alone. */
export interface Objection {
  reason: string;
  /** The setting that would allow it, if any does. */
  allowedBy?: string;
}

/** `URL` has already spelt out such addresses as `127.1`. Chromium never asks DNS about `localhost`. */
const LOOPBACK_HOST = /^(?:127(?:\.\d+){3}|\[::1\]|(?:.+\.)?localhost\.?)$/;

/** A page that asks this as it loads keeps its session alive. After a click, the same words may replace an API key. */
const RENEWS_TOKEN = /\/(?:renew[-_/]?(?:token|session)|(?:token|session)[-_/]?renew)\/?(?:\?|$)/i;

export const CHANGES_RECORD = 'may change a record that the crawl did not make';
export const LOGS_OUT: Objection = { reason: 'logs out' };
export const TOUCHES_ACCESS: Objection = { reason: "may change the account's own access" };
export const EXCLUDED: Objection = { reason: 'is excluded' };
export const FOREIGN: Objection = { reason: 'is on another origin', allowedBy: '--allow-origin' };

/** The objection that `--allow-dangerous` lifts. */
export function dangerous(reason: string): Objection {
  return { reason, allowedBy: '--allow-dangerous' };
}

/** What each permit lets through beside reads. */
const PERMITTED: Record<Permit, Meaning['effect'][]> = {
  load: [],
  look: [],
  search: ['unknown'],
  add: ['create', 'unknown'],
  create: ['create', 'unknown', 'change'],
  keep: ['create', 'unknown', 'change'],
  edit: ['create', 'unknown', 'change'],
  login: ['create', 'unknown'],
  'sign-up': ['create', 'unknown'],
  dangerous: ['create', 'unknown', 'change', 'switch', 'delete'],
};

const REASONS: Partial<Record<Meaning['effect'], string>> = {
  delete: 'may destroy data',
  switch: CHANGES_RECORD,
  change: CHANGES_RECORD,
};

/** The one that was asked for, or else the default for the app's host. */
export function submitPolicy({ hostname }: URL, hasAccount: boolean, asked?: SubmitPolicy): SubmitPolicy {
  return asked ?? (LOOPBACK_HOST.test(hostname) ? 'all' : hasAccount ? 'login' : 'none');
}

/** Why `--submit` forbids what a permit is for. */
export function objectionToPermit(permit: Permit, { submit }: Pick<Rules, 'submit'>): Objection | undefined {
  if (
    permit === 'load' ||
    permit === 'look' ||
    submit === 'all' ||
    (submit === 'login' && permit === 'login')
  )
    return undefined;
  return { reason: 'sends data', allowedBy: `--submit ${permit === 'login' ? 'login' : 'all'}` };
}

export function carriesToken(url: string, { sessionTokens }: Pick<Rules, 'sessionTokens'>): boolean {
  return tokensIn(url).some(([name, value]) => !isSessionName(name) && !sessionTokens.has(value));
}

/** Whether a request may be sent while an action with this permit is under way, and whether it writes. */
export function judgeRequest(
  request: OutgoingRequest,
  permit: Permit,
  rules: Rules,
): { objection?: Objection; write?: Pick<Write, 'method' | 'url' | 'operation'> } {
  const { url, method, kind } = request;
  const { scope, secrets } = rules;
  const isLoad = method === 'GET' && (kind === 'asset' || kind === 'part');
  if (!scope.allowsOrigin(url)) {
    const leaks = secrets.isSurelyIn(url) || secrets.isIn(`${new URL(url).search}\n${request.body}`);
    if (leaks) return { objection: { reason: 'would take a credential to another origin' } };
    return isLoad && kind === 'asset' ? {} : { objection: FOREIGN };
  }
  if (isLoad || (method === 'GET' && url === scope.start.href.split('#')[0])) return {};
  if (permit !== 'login' && scope.excludes(url)) return { objection: EXCLUDED };

  const meaning = meaningOf(request);
  const effect = effectDuring(permit, request, meaning, rules);
  if (effect === 'read' && (method === 'GET' || rules.submit !== 'none')) return {};
  return {
    objection: objectionToWrite({ ...meaning, effect }, request, permit, rules),
    write: effect === 'renewal' ? undefined : { method, url, operation: meaning.operation },
  };
}

/** The same request may mean one thing as a page loads, and another after a click. */
function effectDuring(
  permit: Permit,
  { url, method }: OutgoingRequest,
  { effect, concepts }: Meaning,
  rules: Rules,
): Meaning['effect'] {
  // A page's own scripts read with tokens too, so a token tells only where a click has set the request off.
  if (permit === 'load') return effect === 'unknown' && RENEWS_TOKEN.test(url) ? 'renewal' : effect;
  const isSigned = method === 'GET' && carriesToken(url, rules) && !concepts.some(isReading);
  return effect === 'read' && isSigned ? 'unknown' : effect;
}

function objectionToWrite(
  { effect, concepts }: Meaning,
  request: OutgoingRequest,
  permit: Permit,
  rules: Rules,
): Objection | undefined {
  const { body } = request;
  if (effect === 'logout') return LOGS_OUT;
  if (effect === 'renewal') return objectionToPermit('login', rules);
  if (permit !== 'login' && permit !== 'sign-up') {
    const onlyAdds =
      effect === 'create' || (effect === 'unknown' && (permit === 'add' || permit === 'create'));
    const isOwnAccount = concepts.includes('account') && !onlyAdds;
    if (concepts.includes('access') || isOwnAccount || rules.secrets.hasPassword(body)) return TOUCHES_ACCESS;
  }
  const forbidden = objectionToPermit(permit === 'login' ? permit : 'add', rules);
  if (forbidden) return forbidden;
  if (permit === 'login' && rules.secrets.hasPassword(body)) return undefined;
  const narrowed = permit === 'create' && savesParent(request) ? 'add' : permit;
  const inForce = rules.allowDangerous && permit !== 'look' ? 'dangerous' : narrowed;
  if (PERMITTED[inForce].includes(effect)) return undefined;
  return dangerous(REASONS[effect] ?? 'writes, and is not known to create, search or log in');
}

/** From `/teams/red/members/new`, a request to `/teams/red` saves the team, and no draft. */
function savesParent({ url, headers: { Referer: page } }: OutgoingRequest): boolean {
  const target = partsOf(url).steps.at(-1) ?? '';
  return page !== undefined && !saysCreate(target) && partsOf(page).steps.includes(target);
}
