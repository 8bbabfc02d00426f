// What the sections of the crawl report share. The search hides each `data-item` that does not match, and each `data-group` left empty.
import type { CrawledState, CrawlResult } from '../../crawl/crawl-result.js';
import type { Step } from '../../crawl/trace.js';
import { type Html, markup } from './html.js';

/** A crawl that the first release stored has no steps. */
export interface Crawl extends CrawlResult {
  steps: readonly Step[];
}

export interface Section {
  id: string;
  title: string;
  /** Beside its link in the bar. */
  count?: number;
  lead?: Html | string;
  content: Html;
}

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

type Cell = Html | string | number;

/** Nothing else is linked or loaded, whatever a stored crawl says. */
const OWN_FILE = /^[\w-]+\/[\w-]+\.(html|jpe?g)$/;

export const ownFile = (path?: string): string | undefined =>
  path && OWN_FILE.test(path) ? path : undefined;

export const chip = (text: string, tone: Tone = 'plain'): Html =>
  markup`<span class="chip ${tone}">${text}</span>`;

export const code = (text: string): Html => markup`<span class="file">${text}</span>`;

/** For an HTTP status. */
export const statusChip = (status: number): Html => chip(String(status), status < 400 ? 'plain' : 'bad');

export const allowance = (allowedBy?: string): Html | false =>
  allowedBy !== undefined && chip(`needs ${allowedBy}`);

/** The text without the app's origin, which every address would repeat. */
export function withoutOrigin({ url }: Pick<Crawl, 'url'>, text: string): string {
  return text.replaceAll(`${url.split('/', 3).join('/')}/`, '/');
}

export const nameOf = ({ name }: CrawledState): string => name || 'Untitled';

export function stateLink({ states }: Crawl, state: number): Html {
  return markup`<a href="#state-${state + 1}">${nameOf(states[state])}</a>`;
}

/** A state without a screenshot keeps its place in a grid. */
export function thumbnail(screenshot: string | undefined, alt = ''): Html {
  const path = ownFile(screenshot);
  return path
    ? markup`<img class="shot" src="${path}" alt="${alt}" loading="lazy">`
    : markup`<span class="shot"></span>`;
}

export function enlargeable(screenshot: string | undefined, alt: string): Html | false {
  const path = ownFile(screenshot);
  return path !== undefined && markup`<a class="zoom" href="${path}">${thumbnail(path, alt)}</a>`;
}

export function fold(title: Html | string, count: number, content: Html | Html[], isOpen = false): Html {
  return markup`<details class="fold" data-group ${isOpen && 'open'}><summary>${title}<span class="tally">${count}</span></summary>${content}</details>`;
}

export const row = (...cells: Cell[]): Html =>
  markup`<tr data-item>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>`;

export const table = (rows: Html[]): Html => markup`<table class="list">${rows}</table>`;
