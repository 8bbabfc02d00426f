// Date pickers: typed, clicked, or made of spin buttons.
import { formatDate, shownDateLayout } from '../../analysis/values/formats.js';
import type { Field } from '../../page/form.js';
import { MAX_BELOW_YEAR } from '../../read/live/widgets/widget.js';
import { type CalendarView, type Entered, type LiveField, MONTHS_IN_YEAR } from '../live-field.js';
import type { LivePage } from '../live-page.js';
import { settle } from '../settle.js';
import {
  unmasked,
  click,
  clickInPopup,
  comesToHold,
  confirmPopup,
  COVERED,
  HELD,
  leave,
  NOT_KEPT,
  reaction,
  retype,
  withPopups,
} from './handling.js';
import { OfferPicker } from './offers.js';

/** A calendar is turned no further once both these milliseconds and these turns are spent. */
const TURNING_TIME = 4000;
const TURNS = 36;
const MAX_SPELLINGS = 3;
/** From this day on, a day cannot be taken for a month. */
const TELLING_DAY = 13;
/** The day that is picked only to see how the picker writes its dates. */
const EXAMPLE_DAY = 15;
const NUMERIC_DATE = /(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})/;
/** The name of the segment that holds AM or PM. */
const HALF_OF_DAY = /meridiem|dayperiod|am\/pm/;
/** A calendar that has not changed for so many milliseconds has stopped moving. */
const CALENDAR_QUIET_TIME = 40;

export async function enterDate(
  page: LivePage,
  field: Field,
  live: LiveField,
  spellings: string[],
): Promise<Entered> {
  const date = dateOf(field, spellings);
  const { shell, inputs, opener } = await page.fields.parts(live.element);
  const box = inputs.find(({ takesKeys }) => takesKeys)?.element;
  const read = async (): Promise<string> => String((await page.fields.read(live.element)).value);

  const types = async (text: string): Promise<boolean> => {
    if (box === undefined || !(await retype(page, box, text))) return false;
    await page.fields.offer();
    await leave(page);
    return holdsDate(await read(), text);
  };
  const opens = async (): Promise<CalendarView | undefined> => {
    for (const target of [shell, opener]) {
      const calendar =
        target !== undefined &&
        (await click(page, target)) &&
        (await reaction(page, () => page.fields.calendar()));
      if (calendar) return calendar;
    }
    return undefined;
  };

  return withPopups(page, live.element, async () => {
    if (!(await reaction(page, () => page.fields.pointOn(shell)))) return COVERED;
    const shownLayout = shownDateLayout(field, false);
    if ((spellings[0] === '' || (date && shownLayout)) && (await types(spellings[0]))) return HELD;

    const calendar = await opens();
    if (!calendar) {
      for (const spelling of spellings.slice(0, MAX_SPELLINGS)) if (await types(spelling)) return HELD;
      // A picker of times has a list.
      if (box === undefined)
        await new OfferPicker(page, field).pick(
          { choices: spellings, orAny: true },
          await page.fields.offer(),
        );
      return box === undefined && (await read()) !== '' ? HELD : NOT_KEPT;
    }
    if (date && box !== undefined && calendar.month !== monthOf(date)) {
      // Any day shows how the picker writes its dates, which is quicker than to turn to a far one.
      const example = (await pickDay(page, live, EXAMPLE_DAY)) ? await read() : '';
      const layout = shownDateLayout(
        { ...field, attributes: { placeholder: example }, label: '', after: '' },
        false,
      );
      await leave(page);
      if (layout && (await types(example.replace(NUMERIC_DATE, formatDate(date, layout))))) return HELD;
      if (!(await opens())) return (await read()) === '' ? NOT_KEPT : HELD;
    }
    if (date) await turnTo(page, monthOf(date));
    return (await pickDay(page, live, date?.getUTCDate() ?? TELLING_DAY)) ? HELD : NOT_KEPT;
  });
}

export async function enterSegments(
  page: LivePage,
  field: Field,
  live: LiveField,
  spellings: string[],
): Promise<Entered> {
  const date = dateOf(field, spellings);
  const [, hour = '10', minute = '00'] = /(\d\d):(\d\d)/.exec(spellings[0]) ?? [];
  const { inputs } = await page.fields.parts(live.element);
  const hasHalves = inputs.some(({ name }) => HALF_OF_DAY.test(name));
  let datePartsLeft = date ? 3 : 0;
  for (const { element, max, name } of inputs) {
    let keys = /minute/.test(name) ? minute : '00';
    if (date && datePartsLeft-- > 0)
      keys = formatDate(date, max > MAX_BELOW_YEAR ? 'yyyy' : max === MONTHS_IN_YEAR ? 'mm' : 'dd');
    else if (HALF_OF_DAY.test(name)) keys = Number(hour) < 12 ? 'A' : 'P';
    else if (/hour/.test(name)) keys = hasHalves ? String(Number(hour) % 12 || 12).padStart(2, '0') : hour;
    if (!(await click(page, element)) || !(await page.fields.focus(element))) return COVERED;
    await page.hands.type(keys);
  }
  const isHeld = await comesToHold(page, live.element, (value) => value !== '');
  await page.fields.blur(inputs[inputs.length - 1].element);
  return isHeld ? HELD : NOT_KEPT;
}

/** Turns as near to the month as the calendar goes. */
async function turnTo(page: LivePage, target: number): Promise<void> {
  const deadline = performance.now() + TURNING_TIME;
  let turns = 0;
  let shown = (await page.fields.calendar())?.month;
  while (
    shown !== undefined &&
    shown !== target &&
    (turns++ < TURNS || performance.now() < deadline) &&
    (await page.fields.turnCalendar(target))
  ) {
    const from: number = shown;
    const hasTurned = await reaction(
      page,
      async () => (shown = (await page.fields.calendar())?.month ?? from) !== from,
    );
    if (!hasTurned) return;
  }
}

/** Clicks the day, or the nearest one on offer. A picker of ranges wants a second one. */
async function pickDay(page: LivePage, live: LiveField, wanted: number): Promise<boolean> {
  for (const day of [wanted, wanted + 1]) {
    let calendar = await steadyCalendar(page);
    if (calendar?.days.length === 0 && calendar.month !== undefined) {
      await turnTo(page, calendar.month + 1);
      calendar = await steadyCalendar(page);
    }
    const [nearest] = calendar?.days.toSorted((a, b) => Math.abs(a.day - day) - Math.abs(b.day - day)) ?? [];
    if (!nearest || !(await clickInPopup(page, nearest.element))) continue;
    await confirmPopup(page);
    if (
      await comesToHold(page, live.element, (value) =>
        new RegExp(`(?<!\\d)0?${nearest.day}(?!\\d)`).test(String(value)),
      )
    )
      return true;
  }
  return (await page.fields.read(live.element)).value !== '';
}

/** While one month slides in, the cells of the last are still there. */
async function steadyCalendar(page: LivePage): Promise<CalendarView | undefined> {
  await settle(page, { quiet: CALENDAR_QUIET_TIME, requests: 0 });
  return page.fields.calendar();
}

function monthOf(date: Date): number {
  return date.getUTCFullYear() * MONTHS_IN_YEAR + date.getUTCMonth();
}

/** A picker may write a date anew, with a month's name or a time. */
function holdsDate(value: string, text: string): boolean {
  const numbers = (date: string): number[] => date.match(/\d+/g)?.map(Number) ?? [];
  const missing = numbers(text).filter((number) => !numbers(value).includes(number));
  return (
    unmasked(value) === unmasked(text) ||
    (value !== '' && missing.length <= (/\p{L}{3}/u.test(value) ? 1 : 0))
  );
}

/** The day that the first spelling names. The field, or another spelling, tells whether its day comes first. */
function dateOf(field: Field, spellings: string[]): Date | undefined {
  const [, first, gap, second, third] = NUMERIC_DATE.exec(spellings[0]) ?? [];
  if (!first) return undefined;
  const numbers = [first, second, third].map(Number);
  const iso = spellings
    .map((text) => /^(\d{4})-(\d\d)-(\d\d)/.exec(text)?.slice(1).map(Number))
    .find((parts) => parts?.every((part) => numbers.includes(part)));
  const layout = shownDateLayout(field, false);
  const isDayFirst = numbers[0] > MONTHS_IN_YEAR || (layout ? layout.startsWith('d') : gap === '.');
  const [year, month, day] =
    iso ??
    (first.length === 4 ? numbers : isDayFirst ? numbers.toReversed() : [numbers[2], numbers[0], numbers[1]]);
  return year > MAX_BELOW_YEAR ? new Date(Date.UTC(year, month - 1, day)) : undefined;
}
