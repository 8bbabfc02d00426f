import type { Field } from '../../page/form.js';
import type { Bank } from './banks.js';
import type { Country, Locality } from './countries.js';
import type { Person } from './person.js';
import { DAY } from './scales.js';

export interface Card {
  names: string[];
  number: string;
  securityCode: string;
}

/** Numbers that payment providers publish for tests. */
export const CARDS: readonly Card[] = [
  { names: ['Visa', 'VI'], number: '4111 1111 1111 1111', securityCode: '123' },
  { names: ['Mastercard', 'Master Card', 'MC'], number: '5555 5555 5555 4444', securityCode: '123' },
  { names: ['American Express', 'Amex', 'AX'], number: '3782 822463 10005', securityCode: '1234' },
  { names: ['Discover'], number: '6011 1111 1111 1117', securityCode: '123' },
];

/** A Tuesday, and the one after it. */
export interface Stay {
  start: Date;
  end: Date;
}

export interface TestDates {
  future: Stay;
  past: Stay;
  expiry: Date;
  thisYear: number;
}

/** All that the values of one form are taken from, so that they agree. */
export interface Profile {
  person: Person;
  language: string;
  country: Country;
  place: Locality;
  /** Nothing but the phone field speaks for this country. The app may read a national number as one of its own. */
  phoneIsForeign?: boolean;
  card: Card;
  bank: Bank;
  calendar: TestDates;
  /** The topics of the form's fields. */
  topics: ReadonlySet<string>;
}

/** The ways to write a topic's value, best first. For a list of choices, the ways that one may read. */
export type Recipe = (profile: Profile, field: Field) => string[];

const FIRST_HORIZON = 2035;
const HORIZON_YEARS = 5;
const PAST_YEAR = 2024;
/** From a given `today`: how soon dates to come start, how long ago past ones do, and how long a card stays valid. */
const DAYS_AHEAD = 14;
const DAYS_BACK = 28;
const YEARS_VALID = 3;
const [JUNE, DECEMBER, TUESDAY] = [5, 11, 2];

/**
 * Dates to come. Unless `today` is given they lie in a fixed year, so that files stay the same from
 * day to day. The clock only moves that year on, by five, just before it is reached.
 */
export function calendarOf(today: string | undefined, now: Date): TestDates {
  const thisYear = (today ? new Date(today) : now).getUTCFullYear();
  const periods = Math.max(0, Math.ceil((thisYear + 1 - FIRST_HORIZON) / HORIZON_YEARS));
  const year = today ? thisYear + YEARS_VALID : FIRST_HORIZON + periods * HORIZON_YEARS;
  return {
    future: stayFrom(today ? Date.parse(today) + DAYS_AHEAD * DAY : Date.UTC(year, JUNE, 1)),
    past: stayFrom(today ? Date.parse(today) - DAYS_BACK * DAY : Date.UTC(PAST_YEAR, JUNE, 1)),
    expiry: new Date(Date.UTC(year, DECEMBER, 31)),
    thisYear,
  };
}

function stayFrom(earliest: number): Stay {
  const tuesday = earliest + ((7 + TUESDAY - new Date(earliest).getUTCDay()) % 7) * DAY;
  return { start: new Date(tuesday), end: new Date(tuesday + 7 * DAY) };
}
