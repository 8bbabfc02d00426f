// What an address says of its screen, apart from the records that it names.
import { words } from '../../text/words.js';
import { INTERFACE_WORDS } from './interface-words.js';
import { KIND, type MarkSet } from './marks.js';

/** Parameters by which front controllers conventionally pick a screen. */
const SWITCH =
  /^(act|action|c|cmd|controller|do|mod|mode|module|op|option|page|r|route|screen|section|step|tab|task|view)$/i;
const WORDS_ONLY = /^[a-z][a-z_./-]{0,40}$/i;
const SCRIPT_ENDING = /\.(aspx?|cgi|do|action|html?|jsp|php)$/;
const ID = /\d/;
/**
 * A step that starts with a capital, has other characters than letters, or has four words. Routes seldom do,
 * but titles and names may.
 */
const SLUG = /^[A-Z]|[^a-zA-Z_-]|-.*-.*-/;
/** By convention a record follows a plural (`/users/ann`, but not `/settings/mail` or `/status/x`), or what is done to it. */
const BEFORE_RECORD = /(?<!setting|option|preference|tool|s|u)s$|^(edit|view|show)$/;
/** All before the path of a hash router: `/app#` in `/app#/users`. */
const CLIENT_ROUTE = /^[^#]*#!?(?=\/)/;
const ORIGIN = /^([a-z]+:)?\/\/[^/?#]*/i;
const MAX_LENGTH = 2000;

interface ScreenAddress {
  /** With `*` for each record. */
  route: string[];
  slugs: string[];
  query: string;
}

/** Takes relative addresses too. After `#/`, a client's route is the address. */
function readAddress(url: string): ScreenAddress {
  const [path, query = ''] = url
    .slice(0, MAX_LENGTH)
    .replace(CLIENT_ROUTE, '')
    .replace(ORIGIN, '')
    .split('#')[0]
    .split('?');
  const address: ScreenAddress = { route: [], slugs: [], query };
  for (const written of path.split('/')) {
    const step = written.split(';')[0].replace(SCRIPT_ENDING, '');
    if (!step) continue;
    // A script's name is a route, however it is spelled.
    const mayBeName = !SCRIPT_ENDING.test(written) && !isInterface(step) && !ID.test(step);
    const isSlug = mayBeName && (SLUG.test(step) || BEFORE_RECORD.test(address.route.at(-1) ?? ''));
    if (isSlug) address.slugs.push(step);
    const isRecord = isSlug || ID.test(step);
    if (!isRecord || address.route.at(-1) !== '*') address.route.push(isRecord ? '*' : step);
  }
  return address;
}

function isInterface(step: string): boolean {
  const said = words(step);
  return said.length > 0 && said.every((word) => INTERFACE_WORDS.has(word));
}

/** The last step that names no record, with a `*` if one follows it: `/users/7/posts/3` ends in `posts` and a `*`. */
function endOf(route: string[]): string {
  return route.slice(route.at(-1) === '*' ? -2 : -1).join('/');
}

/** The pairs of a query that pick a screen: `action=edit`, but not `page=2` or `page=Main`. */
function switchesOf(query: string): string[] {
  return query.split('&').filter((pair) => {
    const [name, value = ''] = pair.split('=');
    return (
      SWITCH.test(name) && !SLUG.test(value.slice(0, 1)) && WORDS_ONLY.test(value.replaceAll('%2F', '/'))
    );
  });
}

/** The screen that a link or a form leads to. */
export function targetOf(url: string): string {
  const { route, query } = readAddress(url);
  return query ? [endOf(route), ...switchesOf(query)].join(' ') : endOf(route);
}

export function markAddress(marks: MarkSet, url: string): void {
  const { route, slugs, query } = readAddress(url);
  marks.add(KIND.route, 'route ', route.join('/'));
  marks.add(KIND.routeEnd, 'route end ', endOf(route));
  for (const step of route) marks.add(isInterface(step) ? KIND.routeWord : KIND.routeStep, 'step ', step);
  for (const slug of slugs) marks.add(KIND.slug, 'slug ', slug);
  for (const pair of switchesOf(query)) marks.add(KIND.routeSwitch, 'query ', pair);
  for (const pair of query ? query.split('&') : []) {
    const [name, value = ''] = pair.split('=');
    marks.add(KIND.query, 'query ', WORDS_ONLY.test(value) ? pair : name);
  }
}

/** Only the web's addresses have routes: `about:blank` and a file's path say nothing of a screen. */
export function isWebAddress(url = ''): boolean {
  return /^(https?:\/)?\//i.test(url);
}
