// The keys that tell one bug from another. They hold nothing that differs between two crawls of one app.
import { collapseSpaces } from '../../text/words.js';
import { ID, ROUTING_PARAMETER, shapeOf, withoutIds } from '../address.js';
import { withoutRandomRuns } from '../tokens.js';

/** In the address of a cause, these stand for any one step, and for all further ones. */
export const ANY_STEP = '*';
const ANY_REST = '**';
const MAX_MESSAGE_LENGTH = 200;
const ADDRESS = /\b(?:https?|wss?):\/\/[^\s"'<>)]+/g;
/** What a bundler adds to a file's name, as in `app.3f9a1c2b.js` or `index-BxK3_f9a.js`. */
const BUILD_HASH = /[.-](?=[\w-]*[\dA-Z])[\w-]{8,}(?=(?:\.\w+)+$)/;

/** The start of a message, without its stack. */
export function headOf(text: string): string {
  const head = collapseSpaces(text.split(/\n\s+at /)[0]);
  return head.length > MAX_MESSAGE_LENGTH ? `${head.slice(0, MAX_MESSAGE_LENGTH)}…` : head;
}

/** `tag` ends the names of the crawl's records, which a message may quote. */
export function messageKey(text: string, tag: string): string {
  const quotedName = new RegExp(String.raw`(["'])[^"']*${tag}[^"']*\1|\S*${tag}\S*`, 'gi');
  const plain = text.replace(ADDRESS, (url) => (URL.canParse(url) ? handlerOf(url, tag) : ''));
  return withoutIds(withoutRandomRuns(plain.replace(quotedName, ID), ID));
}

/** The part of an address that chooses the code which serves it. */
export function handlerOf(url: string, tag: string): string {
  const { steps, query } = shapeOf(url);
  const plain = (step: string): string => (step.toLowerCase().includes(tag) ? ID : step);
  const routing = query.filter((pair) => ROUTING_PARAMETER.test(pair) && plain(pair) === pair);
  return `/${steps.map(plain).join('/')}${routing.length > 0 ? `?${routing.join('&')}` : ''}`;
}

/** The path of a script, a style or a picture. */
export function fileOf(url: string, tag: string): string {
  const steps = new URL(url).pathname.replace(BUILD_HASH, '').split('/');
  return steps.map((step) => (step.toLowerCase().includes(tag) ? ID : withoutIds(step))).join('/');
}

/**
 * Either may have `ANY_STEP` or `ANY_REST` in its address. An id also stands for a slug, as in `/projects/#/wiki` and
 * `/projects/shop/wiki`, but not in the last step, where `/users/#` is not `/users/new`.
 */
export function isSameCause(first: string, second: string): boolean {
  if (first === second) return true;
  const [some, others] = [first.split('/'), second.split('/')];
  for (const [place, step] of some.entries()) {
    const pair = [step, others[place]];
    if (place === others.length) return false;
    if (pair.includes(ANY_REST)) return true;
    const isOpen = pair.includes(ANY_STEP) || (pair.includes(ID) && place > 1 && place < some.length - 1);
    if (pair[0] !== pair[1] && !isOpen) return false;
  }
  return some.length === others.length;
}

/** The causes that cover this one's address and others, narrowest first. The first step, which names a part of the app, stays. */
export function widerCauses(cause: string): string[] {
  const steps = cause.split('/');
  const places = [...steps.keys()].slice(2);
  return [
    ...places.map((place) => steps.with(place, ANY_STEP).join('/')),
    ...places.toReversed().map((place) => [...steps.slice(0, place), ANY_REST].join('/')),
  ];
}
