// What a crawl may do on a page, what each of those things promises, and what it must leave alone.
import { dangerPhrases } from '../analysis/clickables/danger-phrases.js';
import { attribute } from '../analysis/clickables/survey.js';
import { conventionsOf } from '../page/conventions/element.js';
import { TABS } from '../page/conventions/traits.js';
import { attributeText } from '../page/form.js';
import { textOf } from '../page/name.js';
import { roleOf } from '../page/role.js';
import { ENTER_TYPES } from '../runtime/press.js';
import { hashText } from '../text/hash.js';
import { type Concept, conceptsIn } from './action-words.js';
import { commandsIn, partsOf, shapeOf, shapeText, withoutIds } from './address.js';
import type { Avoided } from './crawl-result.js';
import { addsRecord, permitted, type Ruling, rulingOnClick, rulingOnLink } from './policy/control-policy.js';
import { isLoginForm, rulingOnForm, type Surroundings, shownFields } from './policy/form-policy.js';
import { EXCLUDED, FOREIGN, type Objection, type Rules } from './policy/request-policy.js';
import { isFoundByCaption, rowAround } from './replay/finders.js';
import { tagsIn } from './replay/tags.js';
import { type Control, type Screen, type ScreenForm, withAncestors } from './screen.js';
import { marksOf } from './source/ties.js';
import type { Link, Permit, Press, Submission } from './trace.js';

export interface Offers {
  links: Link[];
  presses: { action: Press; control: Control }[];
  forms: { action: Submission; form: ScreenForm; objection?: Objection }[];
  avoided: Avoided[];
}

/** How the page was reached. */
export type Arrival = Pick<Surroundings, 'opener' | 'isSignedIn' | 'isTouched' | 'tag'>;

const LINK_PROMISE = { usual: 1, creating: 1.1, hidden: 0.9, ownEdit: 0.9, own: 0.55, file: 0.3 };
const PRESS_PROMISE = {
  creating: 0.52,
  editing: 0.5,
  tab: 0.5,
  native: 0.3,
  other: 0.25,
  hover: 0.2,
  idle: 0.05,
};
/** A form takes several times as long as a link, and one that destroys may take away what others need. */
const FORM_PROMISE: Partial<Record<Permit, number>> = {
  add: 0.6,
  create: 0.65,
  edit: 0.55,
  keep: 0.3,
  search: 0.3,
  'sign-up': 0.7,
};
const DANGEROUS_PROMISE = 0.01;

const FILE =
  /\.(?:atom|rss|xml|csv|tsv|json|ics|txt|pdf|zip|gz|png|jpe?g|gif|svg|webp|mp[34]|docx?|xlsx?|patch|diff)$/i;
/** A control with one of these leads to another part of the app. */
const LEADING_ROLE = /^(?:tab|menuitem|treeitem|link)$/;
/** A relative address with a folder in it. */
const DEEPER = /^(?![./#?]|\w+:)[^?#]*\//;

export function offersOn(screen: Screen, arrival: Arrival, rules: Rules): Offers {
  const offers: Offers = { links: [], presses: [], forms: [], avoided: [] };
  const isSignedIn = arrival.isSignedIn || showsLogout(screen);
  // A link that leaves the app goes by the allowed origins.
  const excluded = new Set(
    screen.controls.flatMap(({ element, url }) =>
      (!url || rules.scope.isHome(url)) && rules.scope.excludesControl(element) ? element.index : [],
    ),
  );
  for (const form of screen.forms) {
    const setting = { ...arrival, isSignedIn, url: screen.url, heading: screen.heading };
    const ruling = isLoginForm(form, screen.url)
      ? permitted('login', rules)
      : excluded.has(form.button ?? -1)
        ? EXCLUDED
        : rulingOnForm(form, setting, rules);
    const action = submissionOf(form, screen, typeof ruling === 'string' ? ruling : 'look');
    if (action)
      offers.forms.push({ action, form, objection: typeof ruling === 'string' ? undefined : ruling });
  }

  const page = shapeText(screen.url);
  const buttons = new Set(offers.forms.map(({ form }) => form.button));
  const pageConcepts = [screen.heading, ...commandsIn(screen.url)].flatMap(conceptsIn);
  const isAccountPage = pageConcepts.includes('access') || rules.secrets.namesUser(screen.heading);
  const linkOf = linkMaker(screen, arrival.tag);
  for (const control of screen.controls) {
    const { url, caption, place } = control;
    if (!url && (control.isHidden || buttons.has(control.element.index) || sendsFields(control))) continue;
    const isAboutAccount = isAccountPage || rules.secrets.namesUser(rowTextOf(control));
    const ruling: Ruling = excluded.has(control.element.index)
      ? EXCLUDED
      : url
        ? rulingOnLink(control, url, isAboutAccount, rules)
        : rulingOnClick(control, isAboutAccount, rules);
    // One line for each site will do.
    if (typeof ruling !== 'string')
      offers.avoided.push({
        what: url && ruling === FOREIGN ? new URL(url).origin : caption || url || place,
        ...ruling,
      });
    else if (url) offers.links.push(...linkOf(control, url, ruling));
    else {
      // What a bare click creates among settings may at once become one of them.
      const permit = ruling === 'add' && pageConcepts.includes('settings') ? 'look' : ruling;
      const promise = ruling === 'dangerous' && control.danger ? DANGEROUS_PROMISE : pressPromise(control);
      offers.presses.push({
        control,
        action: { kind: 'click', caption, page, place, permit, promise },
      });
    }
  }
  for (const control of screen.hoverers) {
    const { caption, place } = control;
    offers.presses.push({
      control,
      action: { kind: 'hover', caption, page, place, permit: 'look', promise: PRESS_PROMISE.hover },
    });
  }
  return offers;
}

export function showsLogout({ controls }: Screen): boolean {
  return controls.some(({ danger }) => danger?.kind === 'logout');
}

/** It brings up a tab or a form to edit, and so has changed nothing in what that shows. */
export function opensPart({ promise }: Press): boolean {
  return promise === PRESS_PROMISE.editing || promise === PRESS_PROMISE.tab;
}

/** Whether its caption or its address says that it leads to a login. */
export function leadsToLogin({ caption, url }: { caption: string; url?: string }): boolean {
  return [caption, ...(url ? commandsIn(url) : [])].flatMap(conceptsIn).includes('login');
}

/** Whether a form has most of the fields that an earlier one had, by their keys. */
export function sharesMost(key: string, earlier: string): boolean {
  const [names, earlierNames] = [new Set(key.split(',')), earlier.split(',')];
  return 2 * earlierNames.filter((name) => names.has(name)).length > earlierNames.length;
}

function linkMaker(screen: Screen, tag: string): (control: Control, url: string, permit: Permit) => Link[] {
  const hasTag = (text: string): boolean => text.toLowerCase().includes(tag);
  const { steps, parameters } = partsOf(screen.url);
  const path = `/${steps.join('/')}/`;
  const showsRecords = hasTag(screen.html);
  const isOwnPage = screen.headings.slice(0, 2).some(hasTag);
  const ownId = isOwnPage
    ? [...steps, ...parameters.map(([, value]) => value)].findLast((part) => withoutIds(part) === '0')
    : undefined;
  const hrefs = screen.controls.map(({ element }) => attribute(element, 'href'));
  const template = hashText(hrefs.filter((href) => DEEPER.test(href)).join());

  return (control, url, permit) => {
    const { caption, element, isHidden } = control;
    const href = attribute(element, 'href');
    // The page lies where this very link has led before.
    if (DEEPER.test(href) && path.includes(`/${href.replace(/\/?(?:[?#].*)?$/, '/')}`)) return [];
    const concepts = [caption, ...commandsIn(url)].flatMap(conceptsIn);
    const parts = partsOf(url);
    const hasOwnId = ownId !== undefined && [...parts.steps, ...parts.parameters.flat()].includes(ownId);
    const isOwn = hasTag(url) || hasTag(caption) || hasOwnId || hasTag(rowTextOf(control));
    const isFile = FILE.test(parts.steps.at(-1) ?? '') || element.attributes.includes('download');
    const kind = isFile ? 'file' : linkKind(concepts, isOwn, hasTag(caption), isHidden);
    const promise = permit === 'dangerous' ? DANGEROUS_PROMISE : LINK_PROMISE[kind];
    const record = showsRecords ? (tagsIn(caption, tag)[0] ?? rowAround(element, tag)?.tag) : undefined;
    return [
      {
        kind: 'link',
        caption,
        url,
        permit,
        promise,
        ...(isOwn && { isOwn, isFoundByCaption: isFoundByCaption(control, screen.controls) }),
        ...(record && { record }),
        ...(DEEPER.test(href) && { template: `${template} ${href}` }),
      },
    ];
  };
}

function linkKind(
  concepts: Concept[],
  isOwn: boolean,
  isRecord: boolean,
  isHidden: boolean,
): keyof typeof LINK_PROMISE {
  if (isOwn)
    return isRecord || concepts.includes('edit') || concepts.includes('settings') ? 'ownEdit' : 'own';
  return concepts.includes('create') ? 'creating' : isHidden ? 'hidden' : 'usual';
}

function pressPromise({ caption, element, isNative }: Control): number {
  const concepts = conceptsIn(caption);
  if (dangerPhrases().backsOut(caption) || (concepts[0] === 'switch' && !/^toggle/i.test(caption)))
    return PRESS_PROMISE.idle;
  // An editor's buttons add to its text, and no record.
  if (withAncestors(element).some((outer) => attribute(outer, 'role') === 'toolbar'))
    return PRESS_PROMISE.other;
  if (addsRecord(caption)) return PRESS_PROMISE.creating;
  if (concepts.includes('edit') || concepts.includes('settings')) return PRESS_PROMISE.editing;
  const isTab = (conventionsOf(element).traits & TABS) !== 0;
  if (isTab || LEADING_ROLE.test(attribute(element, 'role'))) return PRESS_PROMISE.tab;
  return isNative ? PRESS_PROMISE.native : PRESS_PROMISE.other;
}

/** It would send a form's fields, which no one has judged for this button. */
function sendsFields({ element }: Control): boolean {
  const type = attribute(element, 'type').toLowerCase();
  const submits =
    (type === '' && element.tag === 'button') || type === 'submit' || type === 'image' || type === 'reset';
  const form = submits ? withAncestors(element).find(({ tag }) => tag === 'form') : undefined;
  return form !== undefined && hasShownField(form);
}

function hasShownField(element: Control['element']): boolean {
  if (element.rendering?.concealed) return false;
  if (/^(?:textbox|searchbox|combobox|listbox|checkbox|radio|spinbutton)$/.test(roleOf(element) ?? ''))
    return true;
  return (
    attribute(element, 'type') === 'password' ||
    element.children.some((child) => typeof child !== 'string' && hasShownField(child))
  );
}

function rowTextOf({ element }: Control): string {
  const row = withAncestors(element).find(
    (outer) => outer.tag === 'tr' || attribute(outer, 'role') === 'row',
  );
  return row ? textOf(row) : '';
}

/** Undefined where there is no way to send it. */
function submissionOf(
  { read, caption, button }: ScreenForm,
  screen: Screen,
  permit: Permit,
): Submission | undefined {
  const fields = shownFields(read);
  if (
    !fields.some(
      ({ field }) => button !== undefined || field.type === 'file' || ENTER_TYPES.includes(field.type),
    )
  )
    return undefined;
  const names = fields.map(({ field }) =>
    withoutIds(attributeText(field, 'name') || field.label || field.attributes.placeholder || field.type),
  );
  const [action] = read.actions.filter((address) => address.startsWith('http'));
  // A box in the page's frame is the same on every page.
  const page = read.isInMargin ? '' : action ? shapeOf(action).steps.join('/') : shapeText(screen.url);
  return {
    kind: 'form',
    caption,
    permit,
    promise: FORM_PROMISE[permit] ?? DANGEROUS_PROMISE,
    page,
    key: [...new Set(names)].join(),
    form: {
      kind: permit === 'login' ? 'login' : read.answer.kind,
      fields: fields.map(({ field, topic }) => ({
        label: field.label || attributeText(field, 'name'),
        topic,
        value: null,
      })),
      marks: marksOf(read, screen.url, caption),
    },
  };
}
