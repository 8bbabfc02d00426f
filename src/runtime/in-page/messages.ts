// What a page says, block by block, with how it marks each and which field each stands at.
import { conventionsOf } from '../../page/conventions/element.js';
import * as is from '../../page/conventions/traits.js';
import type { LiveTree } from '../../read/live/live-tree.js';
import { builtIn, documentOf, elementOf, isElement, isText, shownChildren } from '../../read/live/nodes.js';
import { collapseSpaces } from '../../text/words.js';
import { selfAndAncestors } from './placement.js';

/** `notice` is an alert, toast or warning of no known tone. `red` is text that only its colour marks. */
export type Mark = 'error' | 'success' | 'notice' | 'red';

export interface Message<Reference = Element> {
  element: Reference;
  text: string;
  mark?: Mark;
  /** It stands in a flash, an alert or a toast. */
  isNotice?: boolean;
  /** The field that it stands at, or points to. */
  field?: Reference;
  /** Errors are also reported from a closed tab. */
  isShown: boolean;
}

/** Toasts tell their tone in these, and not in a class. */
const TONE_ATTRIBUTES = ['data-type', 'data-variant', 'data-status'];
/** The text in these is no message. */
const UNSPOKEN =
  'script, style, noscript, template, select, textarea, svg, button, nav, [role=listbox], [role=menu], [contenteditable=true], [aria-hidden=true]:is(i, span)';
const FIELDS = 'input:not([type=hidden], [type=submit], [type=button]), select, textarea';
/** As in `has-error` and `is-invalid`. */
const ERROR_CLASS = /(^|[-_])(errors?|invalid)$/i;
/** These name a state that need not hold: `aria-invalid:border-red`, `no-error`, and Angular's before any input. */
const UNTRUE_CLASS = /[:[]|^ng-|(^|[-_])no[-_]/;
/** How far above a text its mark or its field's wrapper may be. */
const MAX_LEVELS = 5;
const MAX_TEXT_LENGTH = 400;
/** Past these, only marked texts are kept. */
const MAX_PLAIN_MESSAGES = 2000;
/** A colour is red where its red is above `least`, of 255, and its green and blue are below these shares of that. */
const RED = { least: 120, greenShare: 0.5, blueShare: 0.6 };

export function messagesIn(document: Document, fields: Element[], tree: LiveTree): Message[] {
  // The browser's own error page is no word of the app's.
  if (builtIn(document, 'URL').startsWith('chrome-error:')) return [];
  const fieldAt = fieldFinder(fields);
  const traits = new Map<Element, number>();
  const messages: Message[] = [];
  for (const [element, raw] of blocksIn(elementOf(document), traits, tree)) {
    const text = collapseSpaces(raw).slice(0, MAX_TEXT_LENGTH);
    if (!/\p{L}/u.test(text) || isLink(element, text)) continue;
    const isShown = tree.isInSight(element);
    // What holds a field marks the field, not its caption or its help.
    const around = selfAndAncestors(element)
      .slice(0, MAX_LEVELS)
      .flatMap((outer) =>
        traits.get(outer) && !builtIn(outer, 'querySelector')(FIELDS) ? (traits.get(outer) ?? 0) : [],
      );
    const isNotice = around.some((own) => own & is.NOTICE);
    const mark = toneAmong(around) ?? (isNotice ? 'notice' : isShown && isRed(element) ? 'red' : undefined);
    if (isShown ? mark || messages.length < MAX_PLAIN_MESSAGES : mark === 'error')
      messages.push({ element, text, mark, isNotice, field: fieldAt(element), isShown });
  }
  return messages;
}

/** Whether the page marks the field itself as refused. */
export function isFlagged(field: Element): boolean {
  if (field.matches('[aria-invalid=true], .ng-invalid.ng-touched')) return true;
  const wrappers = selfAndAncestors(field)
    .slice(0, MAX_LEVELS - 1)
    .filter((outer) => builtIn(outer, 'querySelectorAll')(FIELDS).length <= 1);
  return wrappers
    .flatMap((outer) => [...builtIn(outer, 'classList')])
    .some((name) => ERROR_CLASS.test(name) && !UNTRUE_CLASS.test(name));
}

/** The text of each block. Inline elements belong to their block, unless they are marked. It notes each element's marking traits. */
function blocksIn(top: Element, traits: Map<Element, number>, tree: LiveTree): Map<Element, string> {
  const blocks = new Map<Element, string>();
  const visit = (element: Element, outer: Element): void => {
    if (builtIn(element, 'matches')(UNSPOKEN)) return;
    traits.set(element, markingTraits(element, tree));
    const isInline =
      getComputedStyle(element).display.startsWith('inline') && builtIn(element, 'localName') !== 'label';
    const block = isInline && !traits.get(element) && isRed(element) === isRed(outer) ? outer : element;
    for (const child of shownChildren(element)) {
      if (isElement(child)) visit(child, block);
      else if (isText(child)) blocks.set(block, (blocks.get(block) ?? '') + child.data);
    }
  };
  const body = top.querySelector('body') ?? top;
  visit(body, body);
  return blocks;
}

/** "Trash" is red, and no message. A link to a field, in a list of errors, is one. */
function isLink(block: Element, text: string): boolean {
  const link = builtIn(block, 'closest')('a') ?? builtIn(block, 'querySelector')('a');
  return (
    link !== null &&
    !/^#\w/.test(link.getAttribute('href') ?? '') &&
    collapseSpaces(link.textContent ?? '').includes(text)
  );
}

function markingTraits(element: Element, tree: LiveTree): number {
  const read = builtIn(element, 'getAttribute');
  const toned = TONE_ATTRIBUTES.reduce((all, name) => all | is.traitsOfName(read(name) ?? ''), 0);
  const traits = conventionsOf(tree.treeOf(element)).traits | toned | (read('aria-live') ? is.NOTICE : 0);
  return traits & (is.ERROR | is.SUCCESS | is.NOTICE);
}

/** The nearest tone counts. On one element, `notice-success` says more than `settings-error`. */
function toneAmong(traits: number[]): Mark | undefined {
  const toned = traits.find((own) => own & (is.SUCCESS | is.ERROR));
  return toned === undefined ? undefined : toned & is.SUCCESS ? 'success' : 'error';
}

function isRed(element: Element): boolean {
  const [red, green, blue] =
    /^rgba?\((\d+), (\d+), (\d+)/.exec(getComputedStyle(element).color)?.slice(1).map(Number) ?? [];
  return red > RED.least && green < red * RED.greenShare && blue < red * RED.blueShare;
}

/** Ties a block to a field: by ARIA, by a label or link to it, by a wrapper of that field alone, or by following it. */
function fieldFinder(fields: Element[]): (block: Element) => Element | undefined {
  const described = new Map<string, Element>();
  const byId = new Map(fields.map((field) => [field.id, field]));
  const held = new Map<Element, Element[]>();
  for (const field of fields) {
    const ids = `${field.getAttribute('aria-describedby') ?? ''} ${field.getAttribute('aria-errormessage') ?? ''}`;
    for (const id of ids.match(/\S+/g) ?? []) described.set(id, field);
    for (const outer of selfAndAncestors(field)) {
      if (!held.has(outer)) held.set(outer, []);
      held.get(outer)?.push(field);
    }
  }
  const nameOf = (field: Element): string | Element => field.getAttribute('name') ?? field;

  return (block) => {
    const around = selfAndAncestors(block).slice(0, MAX_LEVELS + 1);
    const target =
      builtIn(block, 'getAttribute')('for') ??
      builtIn(block, 'querySelector')(':scope > a[href^="#"]')?.getAttribute('href')?.slice(1);
    const named =
      around.map((outer) => described.get(builtIn(outer, 'getAttribute')('id') ?? '')).find(Boolean) ??
      (target ? byId.get(target) : undefined);
    if (named) return named;
    const level = around.findIndex((outer) => held.has(outer));
    const near = held.get(around[level]) ?? [];
    if (
      near.length > 0 &&
      documentOf(block).body !== around[level] &&
      near.every((field) => nameOf(field) === nameOf(near[0]))
    )
      return near[0];
    const previous = level > 0 ? builtIn(around[level - 1], 'previousElementSibling') : null;
    const before = (previous && held.get(previous)) ?? [];
    return before.length === 1 ? before[0] : undefined;
  };
}
