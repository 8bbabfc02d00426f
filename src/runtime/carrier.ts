// Which of a page's requests carried a form.
import { joinedWords } from '../text/words.js';
import type { FilledSlot } from './filler.js';
import type { Exchange } from './live-page.js';

/** A shorter value turns up in any request by chance. */
const LEAST_TELLING_LENGTH = 3;
/** The start of a long text tells it well enough, and outlasts the markup that an editor adds later on. */
const MAX_TELLING_LENGTH = 40;
const GRAPHQL_QUERY = /"query"\s*:\s*"\s*(query\b|\{)/;

export interface Carrier {
  request?: Exchange;
  /** It is not sure where it holds none of the values: they may have been encrypted, or it may be a heartbeat. */
  isSure: boolean;
}

/** The request that carried the form. */
export function carrierAmong(exchanges: Exchange[], slots: FilledSlot[]): Carrier {
  const shown = slots.filter(({ field }) => !field.hidden);
  const entered = tellingParts(
    shown.filter(({ memory, field }) => memory.entered && field.type !== 'select').map(heldText),
  );
  const parts =
    entered.length > 0
      ? entered
      : tellingParts([...shown.map(heldText), ...shown.map(({ field }) => field.attributes.name ?? '')]);
  const lasting = withoutRepeated(exchanges);
  const carriers = lasting
    .map((exchange) => ({ exchange, weight: weightOf(exchange, parts) }))
    .filter(({ weight }) => weight > 0);
  const writers = carriers.filter(({ exchange }) => isWrite(exchange));
  const candidates = writers.length > 0 ? writers : carriers;
  // A check of one field may come before the form itself, and a refused part makes the whole fail.
  const most = Math.max(...candidates.map(({ weight }) => weight));
  const sure =
    candidates.find(({ exchange }) => exchange.status >= 400) ??
    candidates.findLast(({ weight }) => weight === most);
  if (sure) return { request: sure.exchange, isSure: true };
  const write = lasting.find(isWrite);
  return { request: write, isSure: write !== undefined && entered.length === 0 };
}

function heldText({ live }: FilledSlot): string {
  return typeof live.value === 'string' ? live.value : '';
}

/** What to look for in a request, however that spells its spaces and punctuation. */
function tellingParts(texts: string[]): string[] {
  return texts
    .map((text) => joinedWords(text).slice(0, MAX_TELLING_LENGTH))
    .filter(({ length }) => length >= LEAST_TELLING_LENGTH);
}

/** How many of these parts a request holds. A post of the browser's own, or an upload, outweighs them all. */
function weightOf({ method, url, body, isNavigation }: Exchange, parts: string[]): number {
  const carried = joinedWords(decoded(`${URL.parse(url)?.search} ${body ?? ''}`));
  const isPosted = method !== 'GET' && (isNavigation || body === undefined);
  return parts.filter((part) => carried.includes(part)).length + (isPosted ? parts.length + 1 : 0);
}

/** A client repeats a refused request once it has a fresh token, and only the last answer counts. */
function withoutRepeated(exchanges: Exchange[]): Exchange[] {
  const keyOf = ({ method, url, body }: Exchange): string => `${method} ${url} ${body}`;
  const last = new Map(exchanges.map((exchange) => [keyOf(exchange), exchange]));
  return exchanges.filter((exchange) => exchange.status < 400 || last.get(keyOf(exchange)) === exchange);
}

/** GraphQL reads by POST too. */
function isWrite({ method, body = '' }: Exchange): boolean {
  return method !== 'GET' && !GRAPHQL_QUERY.test(body);
}

/** Without the escapes of JSON and of addresses. */
function decoded(text: string): string {
  const unescaped = text
    .replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
    .replace(/\\[nrt]/g, ' ');
  return [...new URLSearchParams(unescaped)].flat().join(' ');
}

/** The end of a request's redirects. */
export function finalAnswer(request: Exchange, exchanges: Exchange[]): Exchange {
  const next = exchanges.find(({ redirectedFrom }) => redirectedFrom === request);
  return next ? finalAnswer(next, exchanges) : request;
}
