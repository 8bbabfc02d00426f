import type { Field } from '../../page/form.js';
import { topicCandidates } from './candidates.js';
import { constraintsOf } from './constraints.js';
import { digitsOf } from './formats.js';
import { dialledArea, lineParts, phoneOf } from './phones.js';
import type { Profile } from './profile.js';

/** The topics of numbers that forms spread over several boxes, each with the topic of the whole. */
const WHOLES = new Map([
  ...['phone', 'phone-area-code', 'phone-local'].map((topic) => [topic, 'phone'] as const),
  ...['fax', 'card-number', 'national-id', 'postal-code', 'iban', 'routing-number'].map(
    (topic) => [topic, topic] as const,
  ),
]);
const MAX_BOXES = 9;
/** Three boxes that are no longer than this hold a phone number, even if their lengths do not add up to one. */
const MAX_PHONE_BOX_LENGTH = 6;

/** For each field that holds a piece of a number, by index: that piece. */
export function splitNumbers(fields: Field[], topics: string[], profile: Profile): Map<number, string> {
  const pieces = new Map<number, string>();
  for (let start = 0; start < fields.length; start++) {
    const whole = WHOLES.get(topics[start]);
    if (!whole) continue;
    let end = start;
    while (end < start + MAX_BOXES && WHOLES.get(topics[end]) === whole && fields[end].tag === 'input') end++;
    const found =
      end - start > 1 ? split(whole, fields.slice(start, end), topics.slice(start, end), profile) : [];
    found.forEach((piece, index) => pieces.set(start + index, piece));
    start += Math.max(0, found.length - 1);
  }
  return pieces;
}

/** The pieces for the first few boxes: as many as it takes for their lengths to add up to the number's. */
function split(whole: string, boxes: Field[], topics: string[], profile: Profile): string[] {
  const numbers = topicCandidates(whole, { ...profile, topics: new Set() }, boxes[0]).map((text) =>
    whole === 'iban' ? text : digitsOf(text),
  );
  const lengths = boxes.map((box) =>
    Math.min(constraintsOf(box).maxLength, Number(box.attributes.size) || Infinity),
  );
  const ends = lengths.map((_, index) => lengths.slice(0, index + 1).reduce((sum, length) => sum + length));
  for (const number of numbers) {
    const count = ends.findIndex((end) => end >= number.length) + 1;
    const fits = ends[count - 1] === number.length || whole === 'iban';
    if (count > 1 && fits)
      return ends.slice(0, count).map((end, index) => number.slice(end - lengths[index], end));
  }

  const phone = phoneOf(profile);
  const local = lineParts(phone);
  if (topics[0] === 'phone-local' && topics[1] === 'phone-local') return local;
  const isShort = (index: number): boolean => lengths[index] <= MAX_PHONE_BOX_LENGTH;
  return ['phone', 'fax'].includes(whole) && [0, 1, 2].every(isShort)
    ? [dialledArea(profile, phone), ...local]
    : [];
}
