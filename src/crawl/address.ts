// What an address says: which of its parts are data, and which are tokens.
import actionWords from '../../model/words/actions.json' with { type: 'json' };
import { WordList } from '../text/word-list.js';
import { words } from '../text/words.js';

export const ACTION_WORDS = new WordList(actionWords);
export type Concept = keyof typeof actionWords;

/**
 * Whether a caption's or a command's words say that it creates: "Add user", "Benutzer anlegen", `post-new`. A word
 * that also names a thing counts only at the start of a caption, so that "Hide comment" does not.
 */
export function saysCreate(text: string, { isCaption = true } = {}): boolean {
  const terms = ACTION_WORDS.among(text, 'other');
  if (terms.includes('rework')) return false;
  const endsSo = terms.at(-1) === 'create' && !terms.some((term) => term === 'edit' || term === 'save');
  return (
    terms[0] === 'create' ||
    (!terms.includes('switch') && (endsSo || (isCaption && terms[0] === 'contribute')))
  );
}

/** Whether they say that it acts on what exists: "Approve", "Move". "Create feature toggle" does not. */
export function saysAlter(text: string): boolean {
  return (
    !saysCreate(text) && ACTION_WORDS.in(text).some((concept) => concept === 'switch' || concept === 'rework')
  );
}

/** Stands for a number or a generated id. */
export const ID = '#';

/** An address without its data. Pages of one shape are most likely served by one handler. */
export interface Shape {
  steps: string[];
  /** The parameters that may choose a handler, sorted, as `name=value`. */
  query: string[];
}

/** In a shape's query, it does a path's work. */
export const ROUTING_PARAMETER =
  /^(?:action|act|do|op|cmd|task|page|r|route|module|mod|controller|view|screen)=(?!#)/i;

const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;
const IDS = new RegExp(String.raw`\b${UUID.source}\b|[\da-f]{12,}|\d+`, 'gi');
/** A number, alone or as the key beside a slug: `12`, `12-teapot`, `teapot_12`, `A-12`. Not `v2`, `2fa` or `oauth2`. */
const KEYED = /^\d+(?:$|[-_.,:])|[-_]\d+$|\d{4}/;
const WORD_VALUE = /^[\p{L}/][\p{L}\d_./:-]{0,50}$/u;
const ROUTE_FRAGMENT = /^#!?\//;

const TOKEN_NAME =
  /token|nonce|csrf|xsrf|sectok|sesskey|secret|signature|passw|api.?key|auth(?!or)|jwt|^(?:sig|hmac|otp|ticket)$/i;
const SESSION_NAME = /session|sessid|^sid$/i;
/** These name tokens, and just as often records. */
const DOUBTFUL_NAME = /(?:key|hash|code|check|state|^t|^h|^k)$/i;
const OPAQUE = /^(?:(?=.*\d)[\w+=.-]{12,}|\w{16,})$/;
const RANDOM_RUN = /[\w-]{20,}/g;
const LEAST_TOKEN_LENGTH = 6;

/** A text without its numbers and generated ids. */
export function withoutIds(text: string): string {
  return text.replace(IDS, '0');
}

/** The address without a fragment that only scrolls. */
export function withoutAnchor(url: string): string {
  return url.replace(/#(?![/!]).*/, '');
}

/** The steps of its path and its parameters, with those of a route after `#`. */
export function partsOf(address: string): { steps: string[]; parameters: [string, string][] } {
  const { pathname, search, hash } = new URL(address);
  const [route, routeQuery = ''] = ROUTE_FRAGMENT.test(hash) ? hash.replace(/^#!?/, '').split('?') : [''];
  return {
    steps: `${pathname.replace(/;[^/]*/g, '')}${route}`.split('/').filter(Boolean),
    parameters: [...new URLSearchParams(search), ...new URLSearchParams(routeQuery)],
  };
}

export function shapeOf(address: string): Shape {
  const { steps, parameters } = partsOf(address);
  const query = parameters.flatMap(([name, value]) => {
    const isWord = WORD_VALUE.test(value) && !isId(value);
    // `page=2` turns a page, but `page=tools` chooses one.
    if (isToken(name, value) || (isViewName(name) && !(name === 'page' && isWord))) return [];
    return `${withoutIds(name)}=${isWord ? withoutIds(value) : ID}`;
  });
  return { steps: steps.map((step) => (isId(step) ? ID : step)), query: [...new Set(query)].sort() };
}

export function shapeText(address: string): string {
  const { steps, query } = shapeOf(address);
  return `/${steps.join('/')}?${query.join('&')}`;
}

/** Whether it names one record by its key. */
export function namesRecord(address: string): boolean {
  const { steps, parameters } = partsOf(address);
  return (
    steps.some(isId) ||
    parameters.some(([name, value]) => isId(value) && !isViewName(name) && !isToken(name, value))
  );
}

/** The words that may say what its handler does: the last steps of its path, and the parameters that are words. */
export function commandsIn(address: string): string[] {
  const { steps, query } = shapeOf(address);
  const values = query.map((pair) => pair.slice(pair.indexOf('=') + 1));
  return [...steps.slice(-2), ...values]
    .filter((part) => part !== ID)
    .map((part) => part.replace(/\.\w{2,4}$/, ''));
}

export function isToken(name: string, value: string): boolean {
  if (value.length < LEAST_TOKEN_LENGTH) return TOKEN_NAME.test(name) && value !== '';
  if (TOKEN_NAME.test(name) || isSessionName(name)) return true;
  if (DOUBTFUL_NAME.test(name)) return /^(?=.*\d)(?=.*[a-z])[\w+/=.-]{10,}$/i.test(value);
  return (
    !/id$|^(?:rev|commit|sha)/i.test(name) &&
    /^[\w+/=.-]+$/.test(value) &&
    withoutRandomRuns(value, '') !== value
  );
}

/** It names the session, which all of an app's links may carry. */
export function isSessionName(name: string): boolean {
  return SESSION_NAME.test(name);
}

export function tokensIn(address: string): [name: string, value: string][] {
  const { hash } = new URL(address);
  const inAnchor = ROUTE_FRAGMENT.test(hash) ? [] : [...new URLSearchParams(hash.slice(1))];
  return [...partsOf(address).parameters, ...inAnchor].filter(([name, value]) => isToken(name, value));
}

/** An address that lets a user in may call its token anything. */
export function tokensAtStart({ href, searchParams }: URL): string[] {
  const opaque = [...searchParams.values()].filter((value) => OPAQUE.test(value) && !UUID.test(value));
  return [...tokensIn(href).map(([, value]) => value), ...opaque];
}

/** Puts `mask` in the place of each long run that no person made up. A UUID stays, since it names a record. */
export function withoutRandomRuns(text: string, mask: string): string {
  return text.replace(RANDOM_RUN, (run) => (isRandom(run.replace(UUID, '')) ? mask : run));
}

function isRandom(run: string): boolean {
  const [longest = ''] = run.split(/[-_]/).sort((a, b) => b.length - a.length);
  // Words and dates change seldom between letters and digits, and between the two cases.
  return (
    longest.length >= 12 && /\d/.test(run) && /[a-z]/i.test(run) && words(longest).length * 4 > longest.length
  );
}

function isId(step: string): boolean {
  return KEYED.test(step) || UUID.test(step) || /^[\da-f]{12,}$/i.test(step) || isRandom(step);
}

function isViewName(name: string): boolean {
  const terms = ACTION_WORDS.among(name, 'other');
  return terms.length === 1 && terms[0] === 'view';
}
