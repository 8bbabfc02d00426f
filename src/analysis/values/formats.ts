import { attributeText, type Field } from '../../page/form.js';
import { words } from '../../text/words.js';

const FORMAT_ATTRIBUTES = ['data-date-format', 'data-format', 'data-mask', 'placeholder', 'title'];

// The letters that stand for day, month and year in European languages: TT.MM.JJJJ, jj/mm/aaaa, дд.мм.гггг.
const RUN = '(?:d{1,2}|tt|jj|gg|pp|zz|дд|m{1,3}|kk|мм|yy|aa|åå|rr|vv|гг)';
const PART = `(yyyy|jjjj|aaaa|åååå|rrrr|vvvv|гггг|${RUN})`;
const GAP = '( ?[-/.] ?| ?)';
/** Two or three parts of a date, as a whole word: `mm/yy`, `tt.mm.jjjj`. */
const LAYOUT = new RegExp(`(?<![a-zåа-я])${PART}${GAP}${PART}(?:${GAP}${PART})?(?![a-zåа-я])`, 'g');
/** A date that is shown by example: `31.12.2024`, `2024-12-31`. */
const EXAMPLE = /(?<!\d)(\d{4}|\d\d)([-/.])(\d\d)\2(\d{4}|\d\d)(?!\d)/;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
/** The first letters of the parts that stand for a month, and for a year. Any other part is a day. */
const MONTH_LETTERS = 'mkм';
const YEAR_LETTERS = 'yaårvг';
const MAX_TEXT_LENGTH = 200;

/** What stands for one digit in a mask or an example. */
const SLOT = /[\dxX#_]/g;
/** Slots and the punctuation between them: `(___) ___-____`, `+44 7700 900123`. */
const MASK = /[+(]{0,2}[\dxX#_][\dxX#_() ./-]{2,}[\dxX#_]/g;
/** The start of such a mask, where it has a `+`. */
const MASK_WITH_DIAL_CODE = /\+[\dxX#_][\dxX#_() ./-]{5}/;

/** The texts in which a field may show how it wants its value written. */
function formatTexts(field: Field): string[] {
  const texts = [...FORMAT_ATTRIBUTES.map((name) => field.attributes[name]), field.label, field.after];
  return texts.flatMap((text) => (text ? text.slice(0, MAX_TEXT_LENGTH) : []));
}

/** The layout that a field shows for a date, in the letters of `formatDate`: `dd.mm.yyyy`, `mm / yy`. */
export function shownDateLayout(field: Field, dayFirst: boolean): string | undefined {
  for (const text of formatTexts(field)) {
    const layouts = [...text.toLowerCase().matchAll(LAYOUT)].map((match) => translate(match.slice(1)));
    const layout = layouts.find(Boolean) ?? layoutOfExample(text, dayFirst);
    if (layout) return layout;
  }
  return undefined;
}

/** `pieces` are parts and gaps in turn. `jj` is a day in French `jj/mm/aa`, and a year in German `tt.mm.jj`. */
function translate(pieces: (string | undefined)[]): string | undefined {
  const parts = pieces.filter((piece, index): piece is string => index % 2 === 0 && piece !== undefined);
  const month = parts.find((part) => MONTH_LETTERS.includes(part[0]));
  const others = parts.filter((part) => !MONTH_LETTERS.includes(part[0]));
  if (!month || others.length !== parts.length - 1 || parts.join('').length < 4) return undefined;
  const year =
    others.find((part) => part.length === 4 || YEAR_LETTERS.includes(part[0])) ??
    others.findLast((part) => part === 'jj');
  const letter = (part: string): string => (part === month ? 'm' : part === year ? 'y' : 'd');
  return pieces.map((piece = '', index) => (index % 2 ? piece : letter(piece).repeat(piece.length))).join('');
}

function layoutOfExample(text: string, dayFirst: boolean): string | undefined {
  const [, first, gap, second, last] = EXAMPLE.exec(text) ?? [];
  if (!first) return undefined;
  if (first.length === 4) return ['yyyy', 'mm', 'dd'].join(gap);
  const mayBeMonth = (part: string): boolean => Number(part) <= MONTHS.length;
  const startsWithDay = !mayBeMonth(first) || (mayBeMonth(second) && (dayFirst || gap === '.'));
  return [...(startsWithDay ? ['dd', 'mm'] : ['mm', 'dd']), 'y'.repeat(last.length)].join(gap);
}

export function formatDate(date: Date, layout: string): string {
  const [year, month, day] = date.toJSON().slice(0, 10).split('-');
  const parts: Record<string, string> = {
    yyyy: year,
    yy: year.slice(2),
    mmm: MONTHS[+month - 1],
    mm: month,
    m: String(+month),
    dd: day,
    d: String(+day),
  };
  return layout.replace(/y+|m+|d+/g, (part) => parts[part]);
}

/**
 * Writes digits in the layout that a field shows, as a mask, `(___) ___-____`, or by example,
 * `e.g. 555-123-4567`. Of `numbers`, it takes the first with as many digits as the layout.
 */
export function inShownLayout(field: Field, numbers: string[]): string[] {
  const masks = formatTexts(field).flatMap((text) => text.match(MASK) ?? []);
  return masks.flatMap((mask) => {
    const slots = mask.match(SLOT)?.length;
    const fitting = numbers.filter((number) => number.startsWith('+') === mask.includes('+'));
    const digits = fitting.map(digitsOf).find(({ length }) => length === slots);
    let next = 0;
    return digits ? mask.replace(SLOT, () => digits[next++]) : [];
  });
}

/** A code in the layout that the field shows, then as it is usually written and without separators. */
export function codeSpellings(field: Field, text: string, { bareFirst = false } = {}): string[] {
  const bare = text.replace(/[ ./-]/g, '');
  return [
    ...(/^\d+$/.test(bare) ? inShownLayout(field, [text]) : []),
    ...(bareFirst ? [bare, text] : [text, bare]),
  ];
}

/** Whether the field shows a phone number with its country code, as `+44 7700 900123` or `+__ ___`. */
export function showsDialCode(field: Field): boolean {
  return formatTexts(field).some((text) => MASK_WITH_DIAL_CODE.test(text));
}

export function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

/** Whether a word of the field's name or label matches. */
export function mentions(field: Field, word: RegExp): boolean {
  const names = [attributeText(field, 'name'), attributeText(field, 'id'), field.binding, field.label];
  return words(names.join(' ')).some((one) => word.test(one));
}
