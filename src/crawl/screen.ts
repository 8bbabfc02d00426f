// A page as it is now: one look at it, and all that a crawl reads from that.
import type { Danger } from '../analysis/clickables/clickable.js';
import { findClickables } from '../analysis/clickables/find.js';
import { attribute, classesOf } from '../analysis/clickables/survey.js';
import type { PageReader } from '../analysis/states/page-reader.js';
import type { Signature } from '../analysis/states/signature.js';
import type { Classifier } from '../analysis/topics/answer.js';
import { conventionsOf } from '../page/conventions/element.js';
import { controlRole } from '../page/form.js';
import { textOf } from '../page/name.js';
import { roleOf } from '../page/role.js';
import type { TreeElement } from '../page/tree.js';
import { type CopiedElement, withParents } from '../read/live/copy-tree.js';
import { isIncidental } from '../runtime/choose-form.js';
import type { Look } from '../runtime/in-page/control-agent.js';
import type { ControlledPage } from '../runtime/live-page.js';
import { snapshotOf } from '../runtime/playwright/snapshot.js';
import { submitButtons } from '../runtime/press.js';
import { elementsOf, readForms, type ReadForm } from '../runtime/read-forms.js';
import { withoutAnchor, withoutIds } from './address.js';

export interface Control {
  element: CopiedElement;
  /** Its text, or else the names of its icons. */
  caption: string;
  /** The tags and classes around it, which outlast a reload. */
  place: string;
  /** The page that it leads to, where it is a link that does. */
  url?: string;
  /** It is known to send something by this method, as a `data-method` link does. */
  method?: string;
  /** It is out of sight, or behind a dialog. */
  isHidden: boolean;
  /** It is a link or a button, and not merely thought to be clickable. */
  isNative: boolean;
  danger?: Danger;
}

export interface ScreenForm {
  read: ReadForm;
  /** The caption and the danger of its button, and that button's index in the tree. */
  caption: string;
  danger?: Danger;
  button?: number;
}

export interface Screen {
  url: string;
  html: string;
  tree: CopiedElement;
  signature: Signature;
  /** The first heading of the open dialog, or else of the page's main part. */
  heading: string;
  /** Its other headings in sight, and then its title. */
  headings: string[];
  dialog?: CopiedElement;
  controls: Control[];
  /** What may open a menu when the mouse comes over it. */
  hoverers: Control[];
  forms: ScreenForm[];
  /** Its entry for `searchOnly`, where its fields are no more than a search box. */
  searchFields?: string;
}

export interface Readers {
  reader: PageReader;
  classifier: Classifier;
  /** The sets of fields that have turned out to be no more than a search box. Most pages have just that, and are spared a reading. */
  searchOnly: Set<string>;
}

const PLACE_LEVELS = 3;
const MAX_CAPTION_LENGTH = 80;
/** A hover menu's own caption is short. */
const MAX_HOVER_TEXT = 40;
/** A tooltip listens on its button, or on the icon in that. */
const ICON_LEVELS = 2;
/** A row or a card has no more. */
const MAX_INNER_CONTROLS = 6;
const REGION_TAG = /^(?:main|form|table|h1)$/;
const FIELD_ROLES =
  /^(?:checkbox|radio|switch|option|combobox|listbox|slider|textbox|menuitem(?:checkbox|radio))$/;
const MARGIN_ROLES = /^(?:navigation|complementary|contentinfo)$/;

/** Undefined where the tab shows a file, and no page. */
export async function readScreen(
  page: ControlledPage,
  { reader, classifier, searchOnly }: Readers,
  needsForms = false,
): Promise<Screen | undefined> {
  const look = await page.controls.look();
  if (!look.isHtml) return undefined;
  const elements = flattened(withParents(look.tree), []);
  const dialog = elements[look.dialog ?? -1];
  const url = withoutAnchor(look.url);
  const html = snapshotOf(look.tree);
  const controls = controlsIn(look, dialog);
  const fields = elements
    .filter((element) => isShown(element) && mayBeField(element))
    .map(fieldMarks)
    .join(' ');
  const isRead = fields !== '' && (needsForms || !searchOnly.has(fields));
  const forms = isRead ? await formsOf(page, classifier, controls, dialog !== undefined) : [];
  const isSearchOnly =
    isRead &&
    !dialog &&
    forms.every(({ read }) => read.answer.kind === 'search' || (read.isInMargin && isIncidental(read)));
  const signature = reader.signature(html, { url });
  const headings = elements.filter(
    (element) => isShown(element) && roleOf(element) === 'heading' && textOf(element),
  );
  const leading = headings.filter((heading) =>
    dialog
      ? withAncestors(heading).includes(dialog)
      : !withAncestors(heading).some((outer) => MARGIN_ROLES.test(roleOf(outer) ?? '')),
  );
  const texts = leading.map((heading) => textOf(heading));
  return {
    url,
    html,
    tree: look.tree,
    signature,
    heading: texts[0] ?? '',
    headings: [...texts, signature.title],
    dialog,
    controls,
    hoverers: hoverersIn(look, elements, controls, dialog),
    forms,
    searchFields: isSearchOnly ? fields : undefined,
  };
}

/** A box called `name` may search on one page and create on the next, so its form's method counts too. */
function fieldMarks(field: CopiedElement): string {
  const form = withAncestors(field).find(({ tag }) => tag === 'form');
  const marks = ['type', 'name', 'placeholder'].map((name) => attribute(field, name));
  return [field.tag, ...marks, form && attribute(form, 'method')].join();
}

/** The element and those around it, innermost first. */
export function withAncestors(element: CopiedElement): CopiedElement[] {
  const line: CopiedElement[] = [];
  for (let outer: CopiedElement | undefined = element; outer; outer = outer.parent) line.push(outer);
  return line;
}

function flattened(element: CopiedElement, all: CopiedElement[]): CopiedElement[] {
  all[element.index] = element;
  for (const child of element.children) if (typeof child !== 'string') flattened(child, all);
  return all;
}

function isShown({ rendering }: CopiedElement): boolean {
  return !rendering?.concealed;
}

function mayBeField(element: CopiedElement): boolean {
  return (
    controlRole(element.tag, attribute(element, 'type')) === 'field' ||
    FIELD_ROLES.test(attribute(element, 'role')) ||
    element.attributes.includes('contenteditable')
  );
}

function controlsIn({ tree, url, hrefs }: Look, dialog: CopiedElement | undefined): Control[] {
  const clickables = findClickables(tree, { url });
  const held = new Map<CopiedElement, number>();
  for (const { element } of clickables)
    for (const outer of withAncestors(element).slice(1)) held.set(outer, (held.get(outer) ?? 0) + 1);
  return clickables.flatMap(({ element, text, hidden, native, danger }) => {
    // A region listens for the sake of what is in it.
    if (!native && ((held.get(element) ?? 0) > MAX_INNER_CONTROLS || holdsRegion(element))) return [];
    // These are part of filling a form.
    if (element.tag === 'label' || mayBeField(element)) return [];
    const href = isScriptedLink(element) ? undefined : hrefs[element.index];
    const leadsAway =
      href?.startsWith('http') &&
      !(href.includes('#') && withoutAnchor(href) === url.split('#')[0] && withoutAnchor(href) !== href);
    return {
      ...describe(element, text),
      url: href && leadsAway ? withoutAnchor(href) : undefined,
      method: methodOf(element),
      isHidden: hidden || (dialog !== undefined && !withAncestors(element).includes(dialog)),
      isNative: native,
      danger,
    };
  });
}

function methodOf(element: TreeElement): string | undefined {
  const written = attribute(element, 'data-method') || attribute(element, 'data-turbo-method');
  return /^(?:get)?$/i.test(written) ? undefined : written.toUpperCase();
}

/** A script sends it in a way of its own, so its address must not be loaded as a page. */
export function isScriptedLink(element: TreeElement): boolean {
  return methodOf(element) !== undefined || attribute(element, 'data-remote') === 'true';
}

function holdsRegion({ tag, children }: CopiedElement): boolean {
  return REGION_TAG.test(tag) || children.some((child) => typeof child !== 'string' && holdsRegion(child));
}

/** Those that listen for the mouse, and those that hold hidden controls, which a style may show. */
function hoverersIn(
  look: Look,
  elements: CopiedElement[],
  controls: Control[],
  dialog?: CopiedElement,
): Control[] {
  const holders = controls
    .filter(({ element, url }) => !url && !isShown(element))
    .flatMap(({ element }) => withAncestors(element).find(isShown) ?? []);
  const shownText = (element: CopiedElement): string =>
    textOf(element, (inner) => (inner.rendering?.concealed ? '' : undefined));
  // A click on a button brings the mouse there too. A link is loaded by its address.
  const buttons = new Set(controls.flatMap(({ element, url }) => (url ? [] : element)));
  const listeners = look.hoverers
    .map((index) => elements[index])
    .filter(
      (element) =>
        !withAncestors(element)
          .slice(0, ICON_LEVELS)
          .some((outer) => buttons.has(outer)),
    );
  return [...new Set([...listeners, ...holders])]
    .filter((element) => isShown(element) && (!dialog || withAncestors(element).includes(dialog)))
    .map((element) => ({ ...describe(element, shownText(element)), isHidden: false, isNative: false }))
    .filter(
      ({ caption, element }) =>
        caption !== '' && caption.length <= MAX_HOVER_TEXT && !/^(?:html|body)$/.test(element.tag),
    );
}

function describe(element: CopiedElement, text: string): Pick<Control, 'element' | 'caption' | 'place'> {
  const place = withAncestors(element)
    .slice(0, PLACE_LEVELS)
    .map((outer) => `${outer.tag}.${conventionsOf(outer).classes.name}`)
    .join('<');
  return { element, caption: (text || iconNames(element)).slice(0, MAX_CAPTION_LENGTH), place };
}

function iconNames(element: CopiedElement): string {
  const names = flattened(element, []).flatMap((part) => [
    ...['data-icon', 'shape', 'data-testid', 'id'].map((name) => withoutIds(attribute(part, name))),
    ...classesOf(part).filter((name) => /^(?:fa|bi|mdi|(?:glyph|dash)?icons?|lucide|octicon)-/.test(name)),
  ]);
  return [...new Set(names)].filter(Boolean).join(' ');
}

async function formsOf(
  page: ControlledPage,
  classifier: Classifier,
  controls: Control[],
  hasDialog: boolean,
): Promise<ScreenForm[]> {
  const forms = (await readForms(page, classifier)).filter(
    ({ shown, dialog }) => shown.length > 0 && (!hasDialog || dialog !== undefined),
  );
  const buttons = await submitButtons(page, forms.map(elementsOf));
  const indexes = await page.controls.indexesOf(buttons.map((button) => button?.element ?? -1));
  return forms.map((read, place) => ({
    read,
    caption: buttons[place]?.caption ?? '',
    button: buttons[place] && indexes[place],
    danger: controls.find(({ element }) => element.index === indexes[place])?.danger,
  }));
}
