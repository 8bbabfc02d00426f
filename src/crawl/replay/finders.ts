// How a test finds an element: the plainest of Playwright's locators that is seen to find it, and nothing else.
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { attribute } from '../../analysis/clickables/survey.js';
import type { Field } from '../../page/form.js';
import { textOf } from '../../page/name.js';
import { roleOf } from '../../page/role.js';
import type { CopiedElement } from '../../read/live/copy-tree.js';
import type { ControlLocator } from '../../runtime/in-page/control-agent.js';
import { isGone } from '../../runtime/live-page.js';
import type { RemoteAgent } from '../../runtime/playwright/remote-agent.js';
import { type Control, withAncestors } from '../screen.js';
import type { Finder, Scope, TestLocator } from '../trace.js';
import { tagsIn } from './tags.js';

const ROW_ROLES = ['row', 'listitem', 'article'];
/** What marks a label as required, or ends it. */
const LABEL_ENDS = /^[\s*✱∗]+|[\s*✱∗:]+$/g;
/** A longer name is the content of a row or a card, which may change. */
const MAX_NAME_LENGTH = 80;

export function fieldLocator(
  agent: RemoteAgent,
  locator: ControlLocator,
  { label, labelSource, attributes }: Field,
  scopes: Scope[],
): Promise<TestLocator> {
  const caption = labelSource === 'label' || labelSource === 'aria' ? label.replace(LABEL_ENDS, '') : '';
  return firstToFind(agent, locator, scopes, [
    { by: 'label', name: caption },
    { by: 'label', name: label, exact: true },
    { by: 'role', name: locator.name.replace(LABEL_ENDS, '') },
    { by: 'role', name: locator.name, exact: true },
    { by: 'placeholder', name: attributes.placeholder ?? '' },
  ]);
}

/** The whole name comes first, since a page gains controls as an app gains records. A name with a count changes too. */
export function controlLocator(
  agent: RemoteAgent,
  locator: ControlLocator,
  caption: string,
  scopes: Scope[],
): Promise<TestLocator> {
  const { name } = locator;
  const withoutCount = /\d/.test(name) ? name.replace(/\W*\d.*/s, '') : '';
  return firstToFind(agent, locator, scopes, [
    { by: 'role', name: withoutCount },
    { by: 'role', name, exact: true },
    { by: 'role', name },
    { by: 'text', name: caption, exact: true },
  ]);
}

/** Where to look for a control. One in the row of a crawl's record is meant for that record alone. */
export function scopesOf({ element }: Control, crawlTag: string): Scope[] {
  const row = rowAround(element, crawlTag);
  if (row) return [row];
  return withAncestors(element).some((outer) => roleOf(outer) === 'dialog') ? [{ role: 'dialog' }, {}] : [{}];
}

/** The row, item or card around an element, if that shows one record of the crawl's. */
export function rowAround(element: CopiedElement, crawlTag: string): Scope | undefined {
  const row = withAncestors(element).find((outer) => ROW_ROLES.includes(roleOf(outer) ?? ''));
  const [tag] = row ? tagsIn(textOf(row), crawlTag) : [];
  return row && tag ? { role: roleOf(row), tag } : undefined;
}

/** Whether a link is in sight, lies in no frame, opens in its own tab, and is the only one of the page's with its caption. */
export function isFoundByCaption({ element, caption, url, isHidden }: Control, controls: Control[]): boolean {
  const isPlain =
    roleOf(element) === 'link' && !['aria-label', 'target'].some((name) => attribute(element, name));
  const isFramed = withAncestors(element).some(({ tag }) => tag === 'iframe' || tag === 'frame');
  const isOwnText = element.children.some((child) => typeof child === 'string' && child.trim() === caption);
  if (isHidden || isFramed || !isPlain || !caption || !isOwnText) return false;
  const wanted = caption.toLowerCase();
  return !controls.some((other) => other.url !== url && other.caption.toLowerCase().includes(wanted));
}

async function firstToFind(
  agent: RemoteAgent,
  locator: ControlLocator,
  scopes: Scope[],
  finders: Finder[],
): Promise<TestLocator> {
  const usable = finders.filter(
    ({ by, name }) =>
      /\p{L}/u.test(name) && name.length <= MAX_NAME_LENGTH && (by !== 'role' || locator.role),
  );
  const candidates = scopes.flatMap((scope) => usable.map((finder) => ({ ...locator, finder, scope })));
  // A row's only button has no need of a name.
  if (scopes[0].tag && locator.role)
    candidates.push({ ...locator, finder: { by: 'role', name: '' }, scope: scopes[0] });
  const [element] = candidates.length > 0 ? await agent.locate(locator).elementHandles() : [];
  if (!element) return locator;
  let amongSeveral: TestLocator | undefined;
  try {
    for (const candidate of candidates) {
      const [place, count] = await built(agent.frame.page(), candidate).evaluateAll(
        (found, wanted) => [found.findIndex((each) => wanted.contains(each)), found.length],
        element,
      );
      if (place === 0 && count === 1) return candidate;
      if (place >= 0) amongSeveral ??= { ...candidate, nth: place };
    }
  } catch (error) {
    // Playwright takes no handle into a frame that lacks the element.
    if (!isGone(error as Error) && !/JSHandles can be evaluated only/.test((error as Error).message))
      throw error;
  } finally {
    await element.dispose();
  }
  // A selector that names the element outlasts its place among namesakes.
  const isPositional = locator.selector.includes(':nth-') || scopes[0].tag !== undefined;
  return (isPositional && amongSeveral) || locator;
}

/** The locator that `emit/suite` writes as code. */
function built(
  page: Page,
  { frames, role, finder, scope }: TestLocator & { finder: Finder; scope: Scope },
): Locator {
  type Role = Parameters<Page['getByRole']>[0];
  const frame = frames.reduce<Page | FrameLocator>((outer, selector) => outer.frameLocator(selector), page);
  const within = scope.role
    ? frame.getByRole(scope.role as Role).filter({ hasText: scope.tag })
    : scope.selector
      ? frame.locator(scope.selector)
      : frame;
  const { by, name, exact } = finder;
  if (by === 'role') return within.getByRole(role as Role, { name: name || undefined, exact });
  const method = ({ label: 'getByLabel', placeholder: 'getByPlaceholder', text: 'getByText' } as const)[by];
  return within[method](name, { exact });
}
