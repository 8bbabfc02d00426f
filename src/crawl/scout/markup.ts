// What a page's markup offers, where no browser has drawn it.
import { findClickables } from '../../analysis/clickables/find.js';
import { attribute } from '../../analysis/clickables/survey.js';
import type { SourceElement } from '../../page/tree.js';
import { saysCreate } from '../action-words.js';
import { commandsIn, shapeText, withoutAnchor } from '../address.js';
import { rulingOnLink } from '../policy/control-policy.js';
import type { Rules } from '../policy/request-policy.js';
import { isScriptedLink } from '../screen.js';

export interface Markup {
  /** Where the request ended, after any redirects. */
  url: string;
  status: number;
  /** Undefined for a file. */
  html?: string;
}

/** `#top`, but not a router's `#/users` or `#!users`. */
const ANCHOR = /^#(?![/!])/;

/** Runs in the page. */
export async function requestMarkup(address: string): Promise<Markup> {
  const response = await fetch(address, { headers: { accept: 'text/html,*/*;q=0.8' } });
  const { url, status, headers } = response;
  if (headers.get('content-type')?.includes('html')) return { url, status, html: await response.text() };
  await response.body?.cancel();
  return { url, status };
}

/** Those that the crawl would load, were they on a page in the browser, and those that it would leave alone. */
export function linksIn(
  tree: SourceElement,
  pageUrl: string,
  rules: Rules,
): { links: string[]; shunned: string[] } {
  const [written = ''] = elementsIn(tree, 'base').map((element) => attribute(element, 'href'));
  const base = URL.parse(written, pageUrl)?.href ?? pageUrl;
  const [links, others]: string[][] = [[], []];
  for (const { element, text, danger } of findClickables(tree, { url: pageUrl })) {
    const href = element.tag === 'a' && !isScriptedLink(element) ? attribute(element, 'href') : '';
    const target = href === '' || ANCHOR.test(href) ? null : URL.parse(href, base);
    if (!target?.protocol.startsWith('http')) continue;
    const url = withoutAnchor(target.href);
    const isLoad = rulingOnLink({ caption: text, danger }, url, false, rules) === 'load';
    (isLoad && !rules.scope.excludesControl(element) ? links : others).push(url);
  }
  return { links, shunned: others.filter((url) => !links.includes(url)) };
}

/** What only a browser can try: the shapes of the addresses that its forms post to, and of its scripts. */
export function browserWorkIn(tree: SourceElement, pageUrl: string): string[] {
  const shapeAt = (address: string): string[] =>
    URL.canParse(address, pageUrl) ? [shapeText(new URL(address, pageUrl).href)] : [];
  const scripts = elementsIn(tree, 'script').flatMap((script) => attribute(script, 'src') || []);
  const posting = elementsIn(tree, 'form').filter((form) => /^post$/i.test(attribute(form, 'method')));
  const targets = posting.flatMap((form) => shapeAt(attribute(form, 'action')));
  // A list may hold the same form out of sight, which must not stand in for the page that is made for it.
  const isNewPage = commandsIn(pageUrl).some((command) => saysCreate(command, { isCaption: false }));
  return [...scripts.flatMap(shapeAt), ...targets.map((target) => (isNewPage ? `new ${target}` : target))];
}

function elementsIn(element: SourceElement, tag: string): SourceElement[] {
  if (element.tag === tag) return [element];
  return element.children.flatMap((child) => (typeof child === 'string' ? [] : elementsIn(child, tag)));
}
