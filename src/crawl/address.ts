// What an address says: which of its parts choose a handler, and which are data or tokens.
import { termsIn } from './action-words.js';
import { isOpaque, isRandom, isToken, UUID } from './tokens.js';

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

/** A hash, or a database's object id. */
const HEX_ID = /^[\da-f]{12,}$/i;
/** UUIDs, such ids and numbers, anywhere in a text. */
const IDS = new RegExp(String.raw`\b${UUID.source}\b|[\da-f]{12,}|\d+`, 'gi');
/** A number, alone or as the key beside a slug: `12`, `12-teapot`, `teapot_12`, `A-12`. Not `v2`, `2fa` or `oauth2`. */
const KEYED = /^\d+(?:$|[-_.,:])|[-_]\d+$|\d{4}/;
/** A parameter's value that may name a command or a page: `edit`, `admin/users`. */
const WORD_VALUE = /^[\p{L}/][\p{L}\d_./:-]{0,50}$/u;
/** `#/orders` or `#!/orders`. */
const ROUTE_FRAGMENT = /^#!?\//;
/** As in `/cart;jsessionid=1A2B`. */
const PATH_PARAMETER = /;[^/]*/g;
const FILE_EXTENSION = /\.\w{2,4}$/;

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
    steps: `${pathname.replace(PATH_PARAMETER, '')}${route}`.split('/').filter(Boolean),
    parameters: [...new URLSearchParams(search), ...new URLSearchParams(routeQuery)],
  };
}

/** `/orders/12?do=edit&page=2` has the steps `orders` and `#`, and the query `do=edit`. */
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
    .map((part) => part.replace(FILE_EXTENSION, ''));
}

export function tokensIn(address: string): [name: string, value: string][] {
  const { hash } = new URL(address);
  const inAnchor = ROUTE_FRAGMENT.test(hash) ? [] : [...new URLSearchParams(hash.slice(1))];
  return [...partsOf(address).parameters, ...inAnchor].filter(([name, value]) => isToken(name, value));
}

/** An address that lets a user in may call its token anything. */
export function tokensAtStart({ href, searchParams }: URL): string[] {
  const opaque = [...searchParams.values()].filter(isOpaque);
  return [...tokensIn(href).map(([, value]) => value), ...opaque];
}

function isId(step: string): boolean {
  return KEYED.test(step) || UUID.test(step) || HEX_ID.test(step) || isRandom(step);
}

/** A parameter such as `page`, `sort` or `lang`, which chooses no other handler. */
function isViewName(name: string): boolean {
  const terms = termsIn(name);
  return terms.length === 1 && terms[0] === 'view';
}
