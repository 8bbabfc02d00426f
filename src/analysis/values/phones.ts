import type { Field } from '../../page/form.js';
import { inShownLayout, showsDialCode } from './formats.js';
import type { Profile } from './profile.js';

const WITH_DIAL_CODE = /^(\+|00)/;
const LAST_GROUP_LENGTH = 4;

interface Phone {
  area: string;
  local: string;
}

/** The person's fixed line, or the mobile number where the country gives those their own range. */
export function phoneOf({ person, country, place }: Profile, mobile = false): Phone {
  let next = 0;
  const template = (mobile && country.mobile) || place.phone;
  const [area, local] = template.replace(/#/g, () => person.digits[next++]).split(' ');
  return { area, local };
}

/** A local number in the two groups that forms split it into: `555` and `0143`. */
export function lineParts({ local }: Phone): string[] {
  return [local.slice(0, -LAST_GROUP_LENGTH), local.slice(-LAST_GROUP_LENGTH)];
}

/** The area code as it is dialled: without the trunk prefix where the form asks for the country code. */
export function dialledArea(profile: Profile, { area }: Phone): string {
  return profile.topics.has('phone-country-code') ? area : profile.country.trunk + area;
}

/** A whole number in its usual spellings, less the parts that other fields of the form ask for. */
export function phoneNumbers(profile: Profile, field: Field, mobileFirst: boolean): string[] {
  const { country, topics } = profile;
  const spellings = [mobileFirst, !mobileFirst].flatMap((mobile) => {
    const phone = phoneOf(profile, mobile);
    const { area, local } = phone;
    const dashed = lineParts(phone).join('-');
    const [national, dial] = [dialledArea(profile, phone), country.dialCode];
    return [
      national + local,
      `+${dial}${area}${local}`,
      `${national}-${dashed}`,
      `(${national}) ${dashed}`,
      `${national} ${local}`,
      `+${dial} ${area} ${local}`,
      area + local,
      country.trunk + area + local,
      dial + area + local,
      `00${dial}${area}${local}`,
    ];
  });
  const all = topics.has('phone-area-code') ? [phoneOf(profile).local, ...spellings] : spellings;
  const needsDialCode = profile.phoneIsForeign && !topics.has('phone-country-code');
  const numbers = needsDialCode ? all.filter((number) => WITH_DIAL_CODE.test(number)) : all;
  const international = showsDialCode(field) ? numbers.filter((number) => number.startsWith('+')) : [];
  return [...inShownLayout(field, numbers), ...international, ...numbers];
}
