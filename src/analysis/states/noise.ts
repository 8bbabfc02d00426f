const MONTH =
  '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\\.?';
const WEEKDAY = '(?:(?:mon|tues?|wed|wednes|thu|thurs|fri|sat|satur|sun)(?:day)?,? )?';
const DAY = '\\d\\d?(?:st|nd|rd|th|\\.)?';
const UNIT = '(?:second|sec|minute|min|hour|day|week|month|year|[smhd])s?';

// A space stands for any run of white space. Every other repeat is bounded, so the time is linear in the text.
const CLOCKS = new RegExp(
  `\\b(?:${[
    // 2024-03-01T09:30:00Z
    '\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]{5,18}Z?)?',
    // Fri 9:30 pm, 9h30
    `${WEEKDAY}\\d\\d?[:h]\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?: ?[ap]m\\b)?`,
    // 3/1/24, 1.3.2024
    '\\d{1,4}/\\d\\d?/\\d{2,4}|\\d\\d?[.-]\\d\\d?[.-]\\d{4}',
    // A day and a year around a month in any language.
    '\\d\\d?\\.? (?:de )?[^\\s\\d]{3,12} (?:de )?20\\d\\d\\b',
    // vor 3 Tagen, il y a 2 heures
    '(?:vor|il y a|hace|há) \\d{1,3} (?:se[ckg]|min|stun|h|tag|jour|d[ií]a|woch|sem|m[oeê])[a-z]{0,7}',
    // Friday, 1st March 2024, Mar 1
    `${WEEKDAY}(?:${DAY} ${MONTH}(?:,? \\d{4})?|${MONTH} (?:\\d{4}|${DAY}(?:,? \\d{4})?))\\b`,
    // 5 minutes ago
    `(?:\\d{1,3}|an?|a few) ?${UNIT} ago|just now`,
    // How long a page took: 12 ms, 0.25 s
    '\\d{1,6}(?:\\.\\d{1,9})? ?ms\\b|\\d{1,3}\\.\\d{1,9} ?s(?:ec|econds)?\\b',
    // Unix time, in seconds or milliseconds
    '1[5-9]\\d{8}(?:\\d{3})?\\b',
    // A UUID
    '[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}',
  ]
    .join('|')
    .replaceAll(' ?', '\\s*')
    .replaceAll(' ', '\\s+')})`,
  'gi',
);

/** Takes dates, times, durations and UUIDs out of a text. */
export function withoutClocks(text: string): string {
  return text.replace(CLOCKS, '');
}
