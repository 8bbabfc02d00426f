import { remembering } from '../../../text/memo.js';

/** Buckets that grow with the number: 0, 1, 2, 3, 4-5, 6-7, 8-11, … */
export function magnitude(count: number): number {
  return count < 4 ? count : Math.floor(2 * Math.log2(Math.min(count, 4096)));
}

/** How an example value looks: `SW1A 1AA` gives `A9A 9A`, and `jane@example.com` gives `a@a.a`. */
export function shapeOf(text: string): string {
  return text
    .slice(0, 40)
    .replace(/[A-Z]+/g, 'A')
    .replace(/[a-z\xc0-\uffff]+/g, 'a')
    .replace(/\d/g, '9')
    .slice(0, 20);
}

/** Each is named after what it finds. A date may be an example or a mask, as in `31.12.1999`, `dd/mm/yy` and `дд.мм.гг`. */
const VALUE_FORMS: [name: string, form: RegExp][] = [
  ['email', /\w@[\w-]+\.\w/],
  ['url', /^(?:https?:\/\/|www\.)/i],
  [
    'full-date',
    /\b(?:[a-zа-я]{2,4}|\d{1,4})([./-])(?:[a-zа-я]{2,3}|\d{1,2})\1(?:[a-zа-я]{2,4}|\d{2,4})(?![\w.-])/i,
  ],
  ['month-year', /(?:^|[\s(])(?:mm|\d\d) ?\/ ?(?:[yjar]{2,4}|\d\d)(?![\w/])/i],
  ['time', /(?:\b\d\d?|hh):(?:\d\d|mm)/i],
  ['card', /(?:[\dx*•]{4}[ -]){3}[\dx*•]{4}/i],
  ['dial-code', /(?:^|[\s(])\+\d{1,3}\)?$/],
  ['phone', /^\+\d[\d ()x_-]{6}|^\(?[\dx]{3}\)?[ .-][\dx]{3}[ .-][\dx]{4}$|^0\d[\d -]{7}/i],
  ['zone', /\b(?:GMT|UTC) ?[+-]|^[A-Z][a-z]+\/[A-Z][a-z_]+$/],
  ['colour', /^#[\da-f]{6}$/i],
  ['money', /[$€£¥₽]/],
  ['sum', /\d ?[+*×] ?\d/],
  ['question', /\?\W*$/],
  ['digits', /^\d+$/],
  ['percent', /(?:^|[\s(\d])%(?:$|[\s)])/],
  ['ip-address', /\b\d{1,3}(?:\.\d{1,3}){3}\b/],
  ['mac-address', /(?:[\da-fx]{2}[:-]){5}/i],
  ['hostname', /(?:^|\s)[a-z][a-z\d.-]*\.(?:com|org|net|io|local|tld)$/],
  ['path', /(?:^|\s)[.~]?\/[\w.-]+\//],
  ['version', /^v?\d+\.\d+\.\d+$/],
  ['cron', /^[\d*/,-]+(?: [\d*/,-]+){3} \*|\* \* /],
  ['json', /^\[?\{\s*["}]/],
];

/** A text without one of these shows no value. */
const VALUE_SIGN = /[\d@/.?:$€£¥₽•*%{-]/;
const MAX_EXAMPLE_LENGTH = 80;

/** Days, years and the like are on many pages. */
const formsOfExample = remembering(MAX_EXAMPLE_LENGTH, (example) =>
  VALUE_FORMS.filter(([, form]) => form.test(example)).map(([name]) => name),
);

/** The kinds of value that a placeholder, hint or option shows. */
export function valueFormsIn(text: string): readonly string[] {
  return VALUE_SIGN.test(text) ? formsOfExample(text) : [];
}

const YEARS = { first: 1850, last: 2150 };
/** A list that reaches back before this is one of birth years. */
const RECENT_YEAR = 1985;
/** The last month, day, hour and minute. */
const CALENDAR_ENDS = [12, 31, 23, 59];
/** The years of a card's expiry, in two digits, lie between these. */
const SHORT_YEARS = { above: 10, below: 60 };

/** What a list of numbers runs over. */
export function rangeOf(numbers: number[]): string {
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  if (low >= YEARS.first && high <= YEARS.last)
    return low < RECENT_YEAR ? 'past-years' : numbers[0] === low ? 'rising-years' : 'years';
  if (low <= 1 && CALENDAR_ENDS.includes(high)) return `to-${high}`;
  return low <= 1
    ? 'from-one'
    : low > SHORT_YEARS.above && high < SHORT_YEARS.below
      ? 'short-years'
      : 'numbers';
}
