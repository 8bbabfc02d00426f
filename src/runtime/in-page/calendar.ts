// Reads the calendar that a picker has opened, and turns its pages.
import { domAttribute, classWords, isSwitchedOff, wrappersOf } from '../../read/live/widgets/signs.js';
import { isNative, type FieldElement } from '../../read/live/widgets/widget.js';
import { MONTHS_IN_YEAR } from '../live-field.js';
import { sendClick } from './events.js';
import { writeValue } from './write.js';

/** A run of fewer numbers than February has days is no month. */
const MIN_DAYS = 28;
const YEAR = /(?<!\d)(19|20)\d\d(?!\d)/;
const WEEK_NUMBER =
  'th, [role=rowheader], [class*=week-col i], [class*=weeknum i], [class*=week-num i], [class*=cell-week i], .cw, td.week';
const BACK = /prev|backward|left|[«‹<]/;
const FORWARD = /next|forward|right|[»›>]/;
const BY_YEAR = /year|super|double|d-arrow/;
/** An element with a longer text holds more than one arrow. */
const MAX_ARROW_TEXT = 20;

export class Calendar {
  /** The cells of the first month that it shows, from the 1st on. */
  readonly days: Element[] = [];

  /** `contents` is all that is in sight in the pop-up. */
  constructor(private readonly contents: Element[]) {
    for (const element of contents) {
      const text = element.childElementCount === 0 ? element.textContent?.trim() : ownText(element);
      if (Number(text) === this.days.length + 1 && !isNative(element) && !element.closest(WEEK_NUMBER))
        this.days.push(element);
      else if (Number(text) === 1 && this.days.length >= MIN_DAYS) break;
    }
    if (this.days.length < MIN_DAYS) this.days.length = 0;
  }

  isOffered(day: Element): boolean {
    return ![day, ...wrappersOf(day, 2)].some(isSwitchedOff);
  }

  /** The month that it shows, counted from the year 0. Undefined where its heading cannot be read. */
  month(): number | undefined {
    const heading = this.heading().map(headingText).join(' ').toLowerCase();
    const year = YEAR.exec(heading)?.[0];
    const language = this.days[0]?.closest('[lang]')?.getAttribute('lang');
    const places = [language, navigator.language, 'en'].flatMap((locale) =>
      monthNames(locale).map((name, index) => ({ month: index % MONTHS_IN_YEAR, at: heading.search(name) })),
    );
    const [first] = places.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at);
    return year && first ? Number(year) * MONTHS_IN_YEAR + first.month : undefined;
  }

  /** Takes the longest step towards a month that the calendar has a control for. False where it has none. */
  turnTo(target: number): boolean {
    const shown = this.month();
    if (shown === undefined) return false;
    const year = String(Math.floor(target / MONTHS_IN_YEAR));
    const boxes = this.heading().filter(isNative);
    const yearBox = boxes.find((box) => YEAR.test(headingText(box)));
    if (yearBox && !headingText(yearBox).includes(year) && setBox(yearBox, year)) return true;

    const [towards, away] = target < shown ? [BACK, FORWARD] : [FORWARD, BACK];
    const arrows = this.contents.filter((element) => {
      const words = arrowWords(element);
      const isSmall =
        (element.textContent ?? '').trim().length < MAX_ARROW_TEXT && !/\d/.test(element.textContent ?? '');
      return (
        isSmall &&
        towards.test(words) &&
        !away.test(words) &&
        ![element, ...wrappersOf(element, 1)].some(isSwitchedOff)
      );
    });
    const byYear = (arrow: Element): boolean =>
      [arrow, ...wrappersOf(arrow, 1)].some((each) => BY_YEAR.test(arrowWords(each)));
    const arrow =
      (Math.abs(target - shown) >= MONTHS_IN_YEAR ? arrows.find(byYear) : undefined) ??
      arrows.find((each) => !byYear(each));
    if (arrow) sendClick(arrow.querySelector('button') ?? arrow);
    return arrow !== undefined;
  }

  private heading(): Element[] {
    return this.contents.slice(0, this.contents.indexOf(this.days[0]));
  }
}

function ownText(element: Element): string {
  return [...element.childNodes]
    .map((node) => (node.nodeType === node.TEXT_NODE ? node.textContent : ''))
    .join('')
    .trim();
}

function headingText(element: Element): string {
  if (element.localName === 'select') return (element as HTMLSelectElement).selectedOptions[0]?.text ?? '';
  return isNative(element) ? element.value : ownText(element);
}

function arrowWords(element: Element): string {
  const names = ['aria-label', 'title', 'data-action', 'data-testid'].map(
    (name) => domAttribute(element, name) ?? '',
  );
  return `${names.join(' ')} ${classWords(element)} ${ownText(element)}`.toLowerCase();
}

function setBox(box: FieldElement, text: string): boolean {
  const value =
    box.localName === 'select'
      ? [...(box as HTMLSelectElement).options].find((option) => option.text.includes(text))?.value
      : text;
  return value !== undefined && writeValue(box, value);
}

/** The long names of the months, then the short ones, each as a whole word. */
function monthNames(locale: string | null | undefined): RegExp[] {
  if (!locale || !/^[a-z]{2,3}(-[a-z]{2})?$/i.test(locale)) return [];
  return (['long', 'short'] as const).flatMap((month) => {
    const format = new Intl.DateTimeFormat(locale, { month });
    const names = Array.from({ length: MONTHS_IN_YEAR }, (_, index) =>
      format.format(new Date(2000, index, 15)),
    );
    return names.map((name) => new RegExp(`(?<![a-z\\d])${name.toLowerCase().replace('.', '')}(?![a-z])`));
  });
}
