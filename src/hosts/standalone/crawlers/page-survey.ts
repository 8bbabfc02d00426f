// One look at a page for another crawler: what it may click there, what that may send, and in which order to try it.
import { PageReader } from '../../../analysis/states/page-reader.js';
import { shapeText, withoutIds } from '../../../crawl/address.js';
import { offersOn } from '../../../crawl/offers.js';
import { rulingOnLink } from '../../../crawl/policy/control-policy.js';
import { type Control, readScreen, type Screen, type ScreenForm } from '../../../crawl/screen.js';
import type { Permit } from '../../../crawl/trace.js';
import type { Agent } from '../../../runtime/in-page/agent.js';
import { localPage } from '../../../runtime/in-page/local-page.js';
import { model } from '../../browser/model.js';
import type { SitePolicy } from './site-policy.js';

export interface ClickChoice {
  /** Equal for choices that differ only in their data, on whichever page. */
  key: string;
  permit: Permit;
  caption: string;
  /** A seed has none. */
  element?: Element;
  url?: string;
  /** The form that it sends. */
  form?: ScreenForm;
}

export interface PageSurvey {
  screen: Screen;
  /** Best first: forms that add something, the seeds, and then all else by what it promises. */
  choices: ClickChoice[];
  /** The page's other controls. */
  refused: Element[];
}

/** Undefined where the browser shows a file. `opener` is the caption of the last click in this document. */
export async function surveyPage(
  agent: Agent,
  policy: SitePolicy,
  opener: string,
): Promise<PageSurvey | undefined> {
  const readers = {
    reader: await PageReader.ignoring(),
    classifier: await model(),
    searchOnly: new Set<string>(),
  };
  const screen = await readScreen(localPage(agent), readers);
  if (!screen) return undefined;
  const { rules, hasAccount, job } = policy;
  const offers = offersOn(
    screen,
    { opener, isSignedIn: hasAccount, isTouched: opener !== '', tag: job.tag },
    rules,
  );
  const elementOf = ({ element }: Control): Element => agent.controls.elementAt(element.index);
  const excluded = job.site.excludedControls.flatMap(elementsAt);
  const isAllowed = ({ element }: ClickChoice): boolean =>
    !element || !excluded.some((one) => one.contains(element));

  const forms = offers.forms.flatMap(({ action, form }) => {
    const permit = policy.permitFor(form, { ...screen, opener });
    if (!permit || form.button === undefined) return [];
    // Signing up may end the account's session, so it comes last.
    const promise = permit === 'sign-up' && hasAccount ? 0 : action.promise;
    const element = agent.controls.elementAt(form.button);
    return { ...action, key: `${action.page} ${action.key}`, permit, promise, form, element };
  });
  const seeds = policy.seeds
    .filter((url) => rulingOnLink({ caption: '' }, url, false, rules) === 'load')
    .map((url): ClickChoice => ({ key: shapeText(url), permit: 'load', caption: '', url }));
  // Of two links to one address, only one may be harmless.
  const offered = new Map(offers.links.map((link) => [`${link.url} ${link.caption}`, link]));
  const links = screen.controls.flatMap((control) => {
    const link = offered.get(`${control.url} ${control.caption}`);
    return link ? { ...link, key: shapeText(link.url), element: elementOf(control) } : [];
  });
  const presses = offers.presses.flatMap(({ action, control }) =>
    action.kind === 'click'
      ? { ...action, key: withoutIds(`${action.place} ${action.caption}`), element: elementOf(control) }
      : [],
  );

  const isUrgent = (form: ClickChoice): boolean =>
    addsOrLogsIn(form) && !(form.permit === 'sign-up' && hasAccount);
  const others = [...forms.filter((form) => !isUrgent(form)), ...links, ...presses];
  const choices = [
    ...forms.filter(isUrgent),
    ...seeds,
    ...others.sort((a, b) => b.promise - a.promise),
  ].filter(isAllowed);
  const allowed = new Set(choices.map(({ element }) => element));
  const refused = [...screen.controls.map(elementOf), ...excluded].filter((element) => !allowed.has(element));
  return { screen, choices, refused };
}

export function addsOrLogsIn({ permit }: ClickChoice): boolean {
  return ['add', 'create', 'sign-up', 'login'].includes(permit);
}

/** Undefined for an element in a frame or a shadow root, where no XPath leads. */
export function xpathOf(element: Element): string | undefined {
  if (element.getRootNode() !== document) return undefined;
  const { parentElement, localName } = element;
  const namesakes = [...(parentElement?.children ?? [element])].filter((one) => one.localName === localName);
  return `${parentElement ? xpathOf(parentElement) : ''}/${localName.toUpperCase()}[${namesakes.indexOf(element) + 1}]`;
}

function elementsAt(xpath: string): Element[] {
  const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index) as Element);
}
