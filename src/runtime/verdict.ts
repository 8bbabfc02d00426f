// Whether the app took a form, from the request that carried its values, the answer, and what the page then said.
import { carrierAmong, finalAnswer } from './carrier.js';
import { findingsOf, shownIn, type Attempt, type Findings } from './findings.js';
import type { Exchange } from './live-page.js';
import { fieldIdentity } from './read-forms.js';
import { soundsRefused, statesRule, type Complaint } from './remarks.js';
import { isJson, serverErrors } from './server-answer.js';
import { until } from './settle.js';

export interface Verdict {
  outcome: 'passed' | 'failed' | 'unknown';
  reason: string;
  complaints: Complaint[];
  /** The request that carried the values. */
  request?: Exchange;
  /** What the page said in praise. */
  confirmations: string[];
  /** It failed, and yet the app may hold the record, which a further try would create twice. */
  mayBeStored?: boolean;
}

type Ruling = Pick<Verdict, 'outcome' | 'reason' | 'complaints' | 'mayBeStored'>;

/** A form whose values reached the server. */
interface Delivery extends Attempt, Findings {
  request: Exchange;
  /** The end of the request's redirects, and its body unless that is a page. */
  answer: Exchange;
  body: string;
  isRedirected: boolean;
}

/** After one of these, an app may well ask for a login. */
const ACCOUNT_KINDS = ['login', 'registration', 'recovery'];
/** Once passed, these forms go away, as a login does. */
const ONE_TIME_KINDS = ['registration', 'checkout'];
/** A page with fewer new texts than this holds only a message, as WordPress's pages of errors do. */
const MAX_DEAD_END_TEXTS = 8;
/** The milliseconds to wait for a body. A stream of events never ends. */
const BODY_TIME = 3000;
const CREATED = 201;
const CONFLICT = 409;
/** A proxy got no usable answer from the app, which may have stored the record all the same. */
const LOST_BY_PROXY = [502, 504];

const CONFIRMED = 'the page confirmed it';
const SHOWED_ERROR = 'the page showed an error';
export const TOOK_VALUES = 'the server took the values';

const passed = (reason: string): Ruling => ({ outcome: 'passed', reason, complaints: [] });
const unknown = (reason: string): Ruling => ({ outcome: 'unknown', reason, complaints: [] });
const failed = (reason: string, complaints: Complaint[] = []): Ruling => ({
  outcome: 'failed',
  reason,
  complaints,
});

export async function judge(attempt: Attempt): Promise<Verdict> {
  const carrier = carrierAmong(attempt.exchanges, attempt.sent.slots);
  const { request, isSure } = carrier;
  const findings = findingsOf(attempt, carrier);
  let ruling: Ruling;
  if (attempt.obstacle) ruling = failed(attempt.obstacle, findings.doubts);
  else if (request && isSure) ruling = byDelivery(await deliveryOf(attempt, findings, request));
  else ruling = byPageAlone(attempt, findings, request);
  return {
    ...ruling,
    complaints: ruling.outcome === 'failed' ? [...ruling.complaints, ...findings.hiddenErrors] : [],
    request: isSure || ruling.outcome === 'passed' ? request : undefined,
    confirmations: findings.confirmations,
    mayBeStored: ruling.mayBeStored || attempt.exchanges.some((exchange) => isCreation(exchange, attempt)),
  };
}

/** No request is known to hold the values. `write` is one that may have, in a disguise. */
function byPageAlone(attempt: Attempt, findings: Findings, write: Exchange | undefined): Ruling {
  const { sent, remains, hasMoved } = attempt;
  const { errors, doubts, confirmations, isConfirmed } = findings;
  if (!isConfirmed && remains && doubts.length > 0) return failed('the page refused to send it', doubts);
  if (!isConfirmed && errors.length > 0) return failed(SHOWED_ERROR, errors);
  if (write && write.status >= 400) return failed(`the server answered ${write.status}`);
  if (confirmations.length > 0 && (isConfirmed || write || !remains)) return passed(CONFIRMED);
  // A page may hash a password before it sends it.
  const isOpaque = sent.slots.every(({ memory, field }) => !memory.entered || field.type === 'password');
  if (write?.status && isOpaque && (!remains || hasMoved))
    return passed('the page sent a request and moved on');
  return unknown('no request carried its values, and the page said nothing');
}

async function deliveryOf(attempt: Attempt, findings: Findings, request: Exchange): Promise<Delivery> {
  const answer = finalAnswer(request, attempt.exchanges);
  const body = answer.isNavigation || !answer.isDone ? '' : await bodyOf(answer);
  return { ...attempt, ...findings, request, answer, body, isRedirected: answer !== request };
}

async function bodyOf(answer: Exchange): Promise<string> {
  let body: string | undefined;
  // The body goes with its page, which may have closed.
  answer.text().then(
    (text) => (body = text),
    () => (body = ''),
  );
  await until(async () => body !== undefined, BODY_TIME);
  return body ?? '';
}

/** The strongest evidence comes first. */
function byDelivery(delivery: Delivery): Ruling {
  return (
    byLostAnswer(delivery) ??
    byServerRefusal(delivery) ??
    byEndedSession(delivery) ??
    byShownError(delivery) ??
    byPraise(delivery) ??
    byPageThatFollowed(delivery) ??
    (delivery.remains ? byRemainingForm(delivery) : byVanishedForm(delivery))
  );
}

function byLostAnswer({ answer: { status, failure } }: Delivery): Ruling | undefined {
  if (LOST_BY_PROXY.includes(status)) return unknown(`a gateway answered ${status} for the server`);
  if (status !== 0) return undefined;
  return failure && !failure.includes('ABORTED')
    ? { ...failed(`the request failed: ${failure}`), mayBeStored: true }
    : unknown('the server did not answer in time');
}

function byServerRefusal(delivery: Delivery): Ruling | undefined {
  const { request, body, doubts, finder, hasMoved, remains } = delivery;
  const { status } = request;
  if (status === CREATED) return undefined;
  // This is how Inertia redirects to a page that is not its own.
  if (status === CONFLICT && body === '' && !request.isNavigation && hasMoved && !remains)
    return unknown(`the server answered ${status}, and the page moved on`);
  const reported = serverErrors(body, status >= 400)?.map(({ text, name }) => ({
    text: name && !text.includes(name) ? `${name}: ${text}` : text,
    slot: finder.withKey(name) ?? finder.namedIn(text),
  }));
  if (status >= 400) {
    // A server that crashes may have stored the record first.
    const refusal = failed(`the server answered ${status}`, [...doubts, ...(reported ?? [])]);
    return { ...refusal, mayBeStored: status >= 500 && !refusal.complaints.some(({ slot }) => slot) };
  }
  return reported && failed('the server reported an error', [...doubts, ...reported]);
}

function byEndedSession({ sent, asksForLogin, isConfirmed }: Delivery): Ruling | undefined {
  const isAboutAccount =
    ACCOUNT_KINDS.includes(sent.read.answer.kind) ||
    sent.slots.some(({ field }) => field.type === 'password');
  return asksForLogin && !isConfirmed && !isAboutAccount ? unknown('the app asked for a login') : undefined;
}

function byShownError(delivery: Delivery): Ruling | undefined {
  const { errors, doubts, body, isConfirmed, hasRefusingFlash } = delivery;
  // A form that a script has emptied for the next record may complain of its empty fields.
  const standing = isJson(body) ? errors.filter(({ slot }) => slot?.live.value !== '') : errors;
  if (standing.length === 0 || isConfirmed) return undefined;
  if (!isElsewhere(delivery)) return failed(SHOWED_ERROR, doubts);
  // On the page that an app goes on to, only a flash is about the form. The rest is that page's own content.
  if (!hasRefusingFlash || isLogin(delivery)) return undefined;
  // "Mail delivery failed" comes after the record was stored.
  return { ...failed(SHOWED_ERROR, doubts), mayBeStored: !doubts.some(isPointed) };
}

function byPraise({ confirmations, isConfirmed, doubts }: Delivery): Ruling | undefined {
  return confirmations.length > 0 && (isConfirmed || doubts.length === 0) ? passed(CONFIRMED) : undefined;
}

function byPageThatFollowed({ request, answer }: Delivery): Ruling | undefined {
  if (answer.status >= 400) return unknown(`the page that followed answered ${answer.status}`);
  const isLookUp = request.method === 'GET' && request.isNavigation;
  return isLookUp ? passed('the server answered with a page') : undefined;
}

function byVanishedForm({ request, isRedirected, doubts, said }: Delivery): Ruling {
  const known = new Set(said.atFirst.messages.map(({ text }) => text));
  const texts = shownIn(said.after).filter(({ text }) => !known.has(text));
  const isDeadEnd = request.isNavigation && !isRedirected && texts.length < MAX_DEAD_END_TEXTS;
  // On a page that says nothing else, a mere "not" is a refusal.
  const denials = texts
    .filter(({ text }) => soundsRefused({ text, mark: 'error' }))
    .map(({ text }) => ({ text }));
  const complaints = doubts.length > 0 ? doubts : denials;
  return isDeadEnd && complaints.length > 0
    ? failed(SHOWED_ERROR, complaints)
    : passed(`${TOOK_VALUES}, and the form went away`);
}

function byRemainingForm(delivery: Delivery): Ruling {
  const { sent, request, body, doubts, hasMoved, isRedirected } = delivery;
  const cameBackSilently = unknown('the form came back, and the page said nothing');
  if (isLogin(delivery) && (!hasMoved || isSameLogin(delivery))) return failed('the form came back', doubts);
  if (ONE_TIME_KINDS.includes(sent.read.answer.kind) && !hasMoved && request.isNavigation)
    // An administrator's form for new users looks like a registration, and is offered again once it has passed.
    return isRedirected && doubts.length === 0 ? cameBackSilently : failed('the form came back', doubts);
  const isRefusedInWords = doubts.some(({ text }) => soundsRefused({ text }));
  if (isJson(body) || (isRedirected && (hasMoved || !isRefusedInWords))) return passed(TOOK_VALUES);
  if (doubts.length > 0) return failed('the form came back with a complaint', doubts);
  return !request.isNavigation || wasEmptied(delivery) ? passed(TOOK_VALUES) : cameBackSilently;
}

function isLogin({ sent }: Attempt): boolean {
  return sent.read.answer.kind === 'login';
}

/** The page asks for a login with no new field, as a second step would have. */
function isSameLogin({ sent, remains }: Attempt): boolean {
  const asked = new Set(sent.slots.flatMap(({ field }) => (field.hidden ? [] : fieldIdentity(field))));
  return (
    remains?.read.answer.kind === 'login' &&
    remains.slots.every(({ field }) => field.hidden || asked.has(fieldIdentity(field)))
  );
}

/** The app has gone on to another page. After a login, that may have the same address. */
function isElsewhere(delivery: Delivery): boolean {
  const { request, remains, hasMoved, isRedirected } = delivery;
  return (
    !remains && (isRedirected || !request.isNavigation) && (hasMoved || (isRedirected && isLogin(delivery)))
  );
}

/** The page shows the form ready for another record. */
function wasEmptied({ remains }: Attempt): boolean {
  const entered = remains?.slots.filter(({ memory, field }) => memory.entered && field.type === 'text') ?? [];
  return entered.length > 0 && entered.every(({ live }) => live.value === '');
}

/** It names a field or a rule, so that it is about what was entered. */
function isPointed({ slot, text }: Complaint): boolean {
  return slot !== undefined || statesRule(text);
}

/** The server says that it made a record of the form's values. */
function isCreation(exchange: Exchange, { sent }: Attempt): boolean {
  // The form's files may go first, each by a request that hides its body.
  return exchange.status === CREATED && !!exchange.body && carrierAmong([exchange], sent.slots).isSure;
}
