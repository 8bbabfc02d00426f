/** An input type whose values lie on a line, counted in the unit of its `step` attribute. */
export interface Scale {
  /** Undefined for text that is not a value of the type. */
  parse(text: string): number | undefined;
  format(position: number): string;
  defaultStep: number;
}

export const SECONDS_PER_DAY = 86_400;
/** In milliseconds. */
export const DAY = SECONDS_PER_DAY * 1000;
/** 1970-W01 began on Monday 29 December 1969. */
const FIRST_MONDAY = -3 * DAY;
/** Hours, minutes and any seconds: `09:30`, `09:30:15.5`. */
const TIME = /^([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d{1,3})?))?$/;
/** HTML takes `.5` and `1e3`, but not `5.` or `+5`. */
const HTML_NUMBER = /^-?(\d+|\d*\.\d+)(e[-+]?\d+)?$/i;

const iso = (milliseconds: number): string => new Date(milliseconds).toJSON() ?? '';
const withoutZeroSeconds = (time: string): string =>
  time.replace(/\.000$/, '').replace(/(\d\d:\d\d):00$/, '$1');

/** Dates such as 30 February roll over when they are parsed, and are then told by their changed text. */
function parseDay(text: string): number | undefined {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && iso(time).startsWith(text) ? time / DAY : undefined;
}

function parseTime(text: string): number | undefined {
  const [, hours, minutes, seconds = 0] = TIME.exec(text) ?? [];
  return hours === undefined ? undefined : Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds);
}

function formatWeek(week: number): string {
  // A week belongs to the year of its Thursday.
  const thursday = new Date(FIRST_MONDAY + (week * 7 + 3) * DAY);
  const year = thursday.getUTCFullYear();
  const number = Math.floor((thursday.getTime() - Date.UTC(year, 0, 1)) / DAY / 7) + 1;
  return `${year}-W${String(number).padStart(2, '0')}`;
}

function weekOf(milliseconds: number): number {
  return Math.floor((milliseconds - FIRST_MONDAY) / DAY / 7);
}

export const NUMBER: Scale = {
  parse: (text) => (HTML_NUMBER.test(text) && isFinite(+text) ? +text : undefined),
  // Fifteen digits hide the error of binary fractions: 0.1 + 0.2 is written 0.3.
  format: (number) => String(Number.isInteger(number) ? number : Number(number.toPrecision(15))),
  defaultStep: 1,
};

export const SCALES: Readonly<Record<string, Scale | undefined>> = {
  number: NUMBER,
  range: NUMBER,
  date: { parse: parseDay, format: (day) => iso(day * DAY).slice(0, 10), defaultStep: 1 },
  month: {
    parse: (text) =>
      parseDay(`${text}-01`) === undefined ? undefined : (+text.slice(0, 4) - 1970) * 12 + +text.slice(5) - 1,
    format: (month) => iso(Date.UTC(1970, month)).slice(0, 7),
    defaultStep: 1,
  },
  week: {
    parse(text) {
      // 4 January is always in the first week.
      const week = weekOf(Date.UTC(+text.slice(0, 4), 0, 4)) + +text.slice(6) - 1;
      return /^\d{4}-W\d\d$/.test(text) && formatWeek(week) === text ? week : undefined;
    },
    format: formatWeek,
    defaultStep: 1,
  },
  time: {
    parse: parseTime,
    format: (second) => withoutZeroSeconds(iso(second * 1000).slice(11, 23)),
    defaultStep: 60,
  },
  'datetime-local': {
    parse(text) {
      const [day, second] = [parseDay(text.slice(0, 10)), parseTime(text.slice(11))];
      return day === undefined || second === undefined || !'T '.includes(text[10])
        ? undefined
        : day * SECONDS_PER_DAY + second;
    },
    format: (second) => withoutZeroSeconds(iso(second * 1000).slice(0, 23)),
    defaultStep: 60,
  },
};

/** A moment as an input of this type holds it, or undefined for a type that holds no dates. */
export function dateForType(type: string, date: Date): string | undefined {
  const day = date.toJSON().slice(0, 10);
  const week = formatWeek(weekOf(date.getTime()));
  return { date: day, month: day.slice(0, 7), week, time: '10:30', 'datetime-local': `${day}T10:30` }[type];
}
