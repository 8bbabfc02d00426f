// Patterns for the addresses of controls. JavaScript, Java and Go read them alike.
import { looksGenerated } from '../../page/selectors.js';
import { attributeOf, patternOf, WILDCARD, type SourceElement } from '../../page/tree.js';
import type { Plan } from './plan.js';

/** For the log-out and delete links of pages that were not among the sources. */
export const COMMON_DANGERS = String.raw`[/=_.-](log[-_]?(out|off)|sign[-_]?(out|off)|delete|destroy)([/?&#_.-]|$)`;

/** The pages whose forms hold a record or settings that exist. */
const EDITING_PAGES = String.raw`[/=_-](edit|update|settings)([/?&#_.-]|$)`;

/** What is left of an expression that a reader could not take apart: its marks, its brackets, or a call. */
const EXPRESSION = /[\p{Noncharacter_Code_Point}{}]|<[%?]|\w\(['"\s]|\(\s*$/u;
/** The two parts of an address that follow any origin. */
const PATH_AND_QUERY = /^(?:(?:https?:)?\/\/[^/?#]*)?([^?#]*)(?:\?([^#]*))?/i;
/** A flag or a word, as in `action=delete`, and no id or token. */
const COMMAND_PARAMETER = /^[\w-]+(=[a-z_-]+)?$/i;
/** An anchor, or a scheme such as `mailto:`. */
const REQUESTS_NOTHING = /^(#|(?!https?:)[a-z]+:)/i;
const ANY_STEP = '[^/?]+';

/** For a crawler that posts every form that it sees, with values of its own. */
export function blindExclusions({ excludedUrls, excludedPages, allowDangerous }: Plan): string[] {
  return allowDangerous ? [] : [...excludedUrls, ...excludedPages, EDITING_PAGES];
}

/** The address that a control requests with no script's help. Its `text` has wildcards, and is '' for its own page. */
export function addressOf(element: SourceElement): { text: string; sentBy: 'link' | 'form' } | undefined {
  if (attributeOf(element, 'data-method') ?? attributeOf(element, 'data-turbo-method')) return undefined;
  const submits = element.form && /^(submit|image)$/i.test(attributeOf(element, 'type') ?? 'submit');
  if (submits)
    return {
      text: addressIn(element, 'formaction') ?? addressIn(element.form, 'action') ?? '',
      sentBy: 'form',
    };
  const href = addressIn(element, 'href');
  return !href || REQUESTS_NOTHING.test(href) ? undefined : { text: href, sentBy: 'link' };
}

/** Matches an address, whatever ids and tokens it holds. Undefined where too little of it is known. */
export function urlPattern(address = ''): string | undefined {
  if (EXPRESSION.test(address)) return undefined;
  const [, path, query = ''] = PATH_AND_QUERY.exec(address.trim()) ?? [];
  const steps = path.split('/').filter((step) => !/^\.*$/.test(step));
  // An expression at the start gives the app's base, which may be empty.
  if (path.startsWith(WILDCARD) && steps[0] === WILDCARD) steps.shift();
  const patterns = steps.map(stepPattern);
  const parameters = query.split('&').filter((parameter) => COMMAND_PARAMETER.test(parameter));
  if (patterns.every((pattern) => pattern === ANY_STEP) && parameters.length === 0) return undefined;

  const queryPattern = parameters.map((parameter) => String.raw`(.*&)?${parameter}\b`).join('');
  const end = queryPattern ? String.raw`/?\?${queryPattern}` : String.raw`/?(\?|#|$)`;
  return patterns.map((pattern) => `/${pattern}`).join('') + end;
}

/** For a route such as `/users/:id/password`. */
export function routePattern(route: string): string | undefined {
  return urlPattern(route.replace(/:\w+/g, WILDCARD));
}

function addressIn(element: SourceElement, name: string): string | null {
  return patternOf(element, name) ?? attributeOf(element, name);
}

function stepPattern(step: string): string {
  const parts = step.split(WILDCARD);
  return looksGenerated(step) || !/\p{L}/u.test(step) ? ANY_STEP : parts.map(escapeForUrl).join('[^/?]*');
}

function escapeForUrl(text: string): string {
  return text
    .toWellFormed()
    .replace(/[^!-~]+|["<>`]/g, encodeURIComponent)
    .replace(/[\\^$.*+?()[\]|]/g, '\\$&');
}
