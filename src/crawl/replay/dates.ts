// A date that was chosen for lying ahead must still do so when the test runs, so it is kept as a number of days.
import { formatDate } from '../../analysis/values/formats.js';
import { DAY } from '../../analysis/values/scales.js';
import type { Input } from '../trace.js';

export const ISO_LAYOUT = 'yyyy-mm-dd';
const LAYOUTS = [ISO_LAYOUT, 'yyyy/mm/dd', 'mm/dd/yyyy', 'dd/mm/yyyy', 'dd.mm.yyyy', 'dd-mm-yyyy'];
/** A date in one of those layouts, and any time of day. */
const DATE_AND_TIME = /^([\d./-]{10})([T ][\d:]+(?: [AP]M)?)?$/;
const MAX_DAYS_AHEAD = 800;

/** As in `2030-01-31`, or in a layout such as `mm/dd/yyyy`. */
export function dateInDays(days: number, layout = ISO_LAYOUT): string {
  return formatDate(new Date(Date.now() + days * DAY), layout);
}

/** What `dateInDays` needs to give the text today. Of `01/02/2030`'s two readings, it takes the nearer. */
export function relativeDate(text: string): Pick<Input, 'daysAhead' | 'dateLayout'> {
  const [, date, time = ''] = DATE_AND_TIME.exec(text) ?? [];
  for (let daysAhead = 0; date && daysAhead <= MAX_DAYS_AHEAD; daysAhead++) {
    const layout = LAYOUTS.find((each) => dateInDays(daysAhead, each) === date);
    if (layout) return { daysAhead, dateLayout: layout + time };
  }
  return {};
}
