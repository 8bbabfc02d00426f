import { attributeOf } from '../../page/tree.js';
import { spacedWords } from '../../text/words.js';
import * as is from '../../page/conventions/traits.js';
import { soundsLikeFailure } from './failure-words.js';
import { KIND, plainPhrase } from './marks.js';
import type { OutlineBuilder } from './outline-builder.js';
import * as at from './place.js';
import { askedWords, QUOTED } from './subject.js';
import { type Box, firstWith, textIn } from './box.js';

const MAX_TAB_CAPTION = 40;
const LETTER = /\p{L}/u;
/** A chosen filter or tag, which can be closed too. */
const CHIP = /(^|-)(chip|tag|pill|badge|token|filter)s?$/;
/** The longest text, in characters, of a dialog that only asks a question. */
const MAX_QUESTION = 240;
/** A remark has at most so many characters, and so many elements. */
const MAX_REMARK = 120;
const MAX_REMARK_SIZE = 4;
const REMARK_TAGS = new Set(['p', 'td', 'div', 'span', 'small', 'li', 'strong', 'b', 'em', 'font']);
/** The heading of a server's error page: "Not found", "Error 500", "403 Forbidden", but not "404 ideas". */
const HTTP_ERROR =
  /^\s*(?:page )?not found|^\s*(?:(?:http|error)\s+)*(?:40[0-5]|410|50[0-4])\s*(?:$|[-–:|.]|(?:page )?not |forbidden|internal|bad )/i;

/**
 * Marks a box that is an open dialog, the chosen tab, an error or the closer of a panel, and returns the place
 * that this puts it in. `owner` is its nearest ancestor with a name.
 */
export function markModes(outline: OutlineBuilder, box: Box, outer: number, owner: Box): number {
  const { traits, tag } = box;
  const isControl = tag === 'a' || tag === 'input' || (traits & is.BUTTON) !== 0;
  let place = traits & is.TABS ? outer | at.IN_TABS : outer;
  if (traits & is.PANE) place &= ~at.IN_TABS;

  if (!isControl && !(place & at.IN_DIALOG) && isDialogBox(box)) {
    outline.markAnother(KIND.dialog, traits & is.ACTIVE ? 'opened dialog' : 'dialog');
    markDialog(outline, box);
    place = at.IN_DIALOG | at.IN_LAYER;
  } else if (!(place & at.IN_LAYER) && liesOnBackdrop(box)) {
    outline.marks.add(KIND.backdrop, 'backdrop');
    markDialog(outline, box);
    place |= at.IN_LAYER;
  }
  if (traits & is.ACTIVE && !(place & at.IN_CAPTION) && (place & at.IN_TABS || startsWithTab(box))) {
    markTab(outline, box);
    place &= ~at.IN_TABS;
  }
  if (!isControl && !(place & at.IN_ERROR) && isError(box, place)) {
    const kind = isSureError(box, place) ? KIND.error : KIND.message;
    outline.markAnother(kind, traits & is.ACTIVE ? 'raised error' : 'error');
    outline.markWords('message', textIn(box), 0);
    // People are told of an error only where its markup says so, since a hint may have the same words.
    const isMarked = kind === KIND.error && traits & (is.ERROR | is.ALERT | is.NOTICE | is.RED | is.HEADING);
    if (!isUntouched(box)) outline.describe('regions', isMarked ? 'error' : 'remark', textIn(box));
    place |= at.IN_ERROR;
  }
  if (traits & is.PANE && attributeOf(box, 'role') === 'tabpanel' && box.id && !(place & at.IN_RECORD))
    outline.markMode(KIND.tab, `pane ${box.id}`);
  if (place & at.IN_TABS && tag === 'ul') markUnlinkedTab(outline, box);
  if (traits & is.NOTICE) place |= at.IN_NOTICE;
  if (traits & is.LOG) place |= at.IN_USER_TEXT;
  // A close button shows that a panel is open, even if the panel's own classes say nothing.
  if (traits & is.CLOSER && isControl && !(place & (at.IN_ERROR | at.IN_NOTICE | at.IN_RECORD))) {
    const name = owner.classes.name || owner.id;
    const isChip = CHIP.test(name);
    outline.markMode(isChip ? KIND.filter : KIND.panel, `panel ${name}`);
    if (!isChip && !(place & at.IN_DIALOG)) outline.describe('regions', 'panel', name);
  }
  return place;
}

function markDialog(outline: OutlineBuilder, dialog: Box): void {
  const caption = attributeOf(dialog, 'aria-label') ?? textIn(firstWith(is.HEADING, dialog) ?? dialog);
  outline.describe('regions', 'dialog', caption);
  if (dialog.holds & is.EDITABLE) return outline.markVerb([caption]);
  // A short dialog without fields is known by what it asks, apart from the record that it names.
  if (textIn(dialog, 2 * MAX_QUESTION).length > MAX_QUESTION) return;
  outline.marks.add(KIND.question, 'question ', askedWords(dialog).join(' '));
}

export function isDialogBox(box: Box): boolean {
  if (box.traits & is.DIALOG) return (box.holds & (is.TEXT | is.BUTTON)) !== 0;
  return (box.traits & is.OVERLAY) !== 0 && (box.holds & is.BUTTON) !== 0;
}

/** A dialog whose classes say nothing is told by its first child: an empty layer that dims the page. */
function liesOnBackdrop({ children: [first], holds }: Box): boolean {
  if (typeof first !== 'object' || !(holds & is.BUTTON)) return false;
  return ((first.traits | first.holds) & (is.OVERLAY | is.TEXT | is.BUTTON)) === is.OVERLAY;
}

export function isError(box: Box, place: number): boolean {
  const { traits } = box;
  if (traits & is.HEADING && !(place & at.IN_RECORD) && HTTP_ERROR.test(textIn(box))) return true;
  if (!(traits & (is.ERROR | is.ALERT | is.NOTICE | is.RED)) && !isRemark(box, place)) return false;
  // In a list, "error" is the status of a record, unless the list is of fields or of messages.
  const isFieldOrMessage =
    !(place & at.IN_DATA_TABLE) && (place & at.IN_FORM || (box.tag === 'li' && box.size === 1));
  if (place & at.IN_RECORD && !isFieldOrMessage) return false;
  const text = textIn(box);
  if (!LETTER.test(text)) return false;
  if (traits & is.ERROR || (traits & is.RED && place & at.IN_FORM)) return true;
  if ((traits & (is.ALERT | is.CALM)) === is.ALERT) return true;
  const isTooLong = !(traits & (is.NOTICE | is.RED)) && text.length > MAX_REMARK;
  return !(place & at.IN_USER_TEXT) && !isTooLong && soundsLikeFailure(text);
}

/** A red or failed-sounding text in a record is often its data. So are the words that a message quotes. */
function isSureError(box: Box, place: number): boolean {
  if (box.traits & (is.ERROR | is.HEADING)) return !(box.traits & is.SUCCESS);
  return (
    !(place & at.IN_RECORD) &&
    (Boolean(box.traits & (is.ALERT | is.RED)) || soundsLikeFailure(textIn(box).replace(QUOTED, '')))
  );
}

/** Angular calls an empty field invalid before anybody has touched it. */
function isUntouched(box: Box): boolean {
  return attributeOf(firstWith(is.EDITABLE, box) ?? box, 'class')?.includes('ng-untouched') ?? false;
}

/** A message often stands just above the form that it is about, or above the form's heading. */
export function introducesForm(box: Box, siblings: Box['children'], index: number): boolean {
  if (box.size > MAX_REMARK_SIZE || (box.traits | box.holds) & is.EDITABLE) return false;
  let next = siblings[index + 1];
  if (typeof next === 'object' && next.traits & is.HEADING) next = siblings[index + 2];
  return typeof next === 'object' && next.tag === 'form';
}

/** A short text in a form that is no caption. Only its words can tell that it is an error. */
export function isRemark({ tag, size, children }: Box, place: number): boolean {
  if ((place & (at.IN_FORM | at.IN_CAPTION | at.IN_USER_TEXT)) !== at.IN_FORM || !REMARK_TAGS.has(tag))
    return false;
  return size <= MAX_REMARK_SIZE && children.some((child) => typeof child === 'string');
}

function startsWithTab({ tag, children: [first] }: Box): boolean {
  return tag === 'li' && typeof first === 'object' && (first.traits & is.TABS) !== 0;
}

function markTab(outline: OutlineBuilder, box: Box): void {
  const caption = textIn(box);
  // A pane may be called a tab too, but it holds more than a caption.
  if (caption.length > MAX_TAB_CAPTION || box.holds & is.HEADING || box.tag === 'section') return;
  // A count comes in brackets, or in an element of its own.
  outline.markMode(KIND.tab, `tab ${spacedWords((firstText(box) ?? caption).split('(')[0])}`);
  outline.describe('regions', 'active tab', caption);
}

/** Where no class says so, the chosen tab is the one that is no link. */
function markUnlinkedTab(outline: OutlineBuilder, { children }: Box): void {
  const hasLink = (node: Box | string): boolean =>
    typeof node !== 'string' && (node.tag === 'a' || node.children.some(hasLink));
  const unlinked = children.filter((tab) => !hasLink(tab));
  const [tab] = unlinked;
  if (children.length < 2 || unlinked.length !== 1 || typeof tab === 'string' || tab.holds & is.EDITABLE)
    return;
  outline.marks.add(KIND.unlinkedTab, 'unlinked tab ', plainPhrase(textIn(tab)));
  outline.describe('regions', 'active tab', textIn(tab));
}

function firstText(box: Box): string | undefined {
  for (const child of box.children) {
    const text = typeof child === 'string' ? child : firstText(child);
    if (text && LETTER.test(text)) return text;
  }
  return undefined;
}
