// Where a heading stands says whether it names a screen or a record, in any language.
import { BUTTON, EDITABLE, HEADING } from '../../page/conventions/traits.js';
import { attributeOf } from '../../page/tree.js';
import { fieldType, textIn, type Box } from './box.js';
import { plainPhrase, plainWords } from './marks.js';
import { hasColumnHeads } from './records.js';
import { isScreenWord } from './interface-words.js';

/** A longer heading is a sentence or a title, which may hold data. */
const MAX_WORDS = 3;
const MAX_LENGTH = 30;
/** What follows is the heading's record, or a count. */
const DETAIL = /[,:(（：#].*/s;
/** As in "Results for lamp". */
const OBJECT = /\s(for|of|by|in|für|von|pour|para|по|для)\s.*/s;

/** A short heading without the names in it. Empty for a long one. */
export function headingSubject(heading: string): string {
  const lead = heading.replace(DETAIL, '').replace(OBJECT, '').trim();
  if (lead.length > MAX_LENGTH || lead.split(/\s+/).length > MAX_WORDS) return '';
  return withoutNames(lead, true).join(' ');
}

/** Whether a box is a table of records, or a form with fields that does not hold the heading's record. */
export function isNamedBy(heading: string, box: Box): boolean {
  if (box.tag === 'table') return hasColumnHeads(box);
  if (box.tag !== 'form' || !(box.holds & EDITABLE) || box.holds & HEADING) return false;
  return !holdsValue(box, plainPhrase(heading));
}

function holdsValue(box: Box, value: string): boolean {
  if (box.tag === 'input' && fieldType(box) !== 'button')
    return plainPhrase(attributeOf(box, 'value') ?? '') === value;
  return box.children.some((child) => typeof child !== 'string' && holdsValue(child, value));
}

/** A quotation in any language's marks. An apostrophe inside a word opens none. */
export const QUOTED = /["“„«「][^"“”»」]*["“”»」]|(?<!\p{L})['‘][^'’]*['’](?!\p{L})/gu;
/** `report.pdf`, `ann@example.com`. */
const FILE_OR_MAIL = /\S[.@]\p{L}/u;
const CAPITALISED = /^\P{L}*\p{Lu}/u;
const SENTENCE_END = /[.?!。？]$/;
/** What follows one is a noun, though German and title case give it a capital. */
const DETERMINER = /^(the|this|these|your|all|d(er|ie|as|en)|diese[mnrs]?|ihre?n?|alle)$/i;
const COUNT = /^\d+$/;
/** Singular and plural start alike. */
const STEM_LENGTH = 4;

/** The words of a short text, without names, quotations and what a sentence sets off in an element. */
export function askedWords(box: Box, isCaption = false): string[] {
  isCaption ||= (box.traits & (HEADING | BUTTON)) !== 0;
  const isSentence = box.children.some((child) => typeof child === 'string' && /\p{L}/u.test(child));
  return box.children.flatMap((child) => {
    if (typeof child === 'string') return withoutNames(child, isCaption);
    const isSetOff = isSentence && child.size === 1 && !(child.traits & (HEADING | BUTTON));
    return isSetOff ? plainWords(textIn(child)).filter(isScreenWord) : askedWords(child, isCaption);
  });
}

/** A capital marks a name, except at the start of a sentence or a caption. */
function withoutNames(text: string, isCaption: boolean): string[] {
  const parts = text.replace(QUOTED, '').trim().split(/\s+/);
  const isSentence = isCaption || parts.some((part) => !CAPITALISED.test(part) || SENTENCE_END.test(part));
  return parts.flatMap((part, index) => {
    if (FILE_OR_MAIL.test(part)) return [];
    const said = plainWords(part);
    const before = parts[index - 1] ?? '';
    if (COUNT.test(before)) return said.map((word) => word.slice(0, STEM_LENGTH));
    const startsSentence = index === 0 ? isSentence : SENTENCE_END.test(before);
    const mayBeName = CAPITALISED.test(part) && !startsSentence && !DETERMINER.test(before);
    return mayBeName ? said.filter(isScreenWord) : said;
  });
}
