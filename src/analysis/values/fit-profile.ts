import type { Field } from '../../page/form.js';
import { bankAskedBy, bankIn, BANKS } from './banks.js';
import { topicCandidates } from './candidates.js';
import { ChoiceIndex, realOptions } from './choices.js';
import { COUNTRIES } from './countries.js';
import { CARDS, type Profile } from './profile.js';
import { firstValid } from './solve.js';

/** The topics that can rule a home, a card or a bank out, each with its say in the choice. */
const ADDRESS_TOPICS = { country: 8, state: 4, 'postal-code': 2, 'phone-country-code': 2, city: 1 };
const HOME_TOPICS = { ...ADDRESS_TOPICS, phone: 1 };
const CARD_TOPICS = { 'card-type': 4, 'card-number': 2, 'card-security-code': 1 };
const BANK_TOPICS = { 'routing-number': 2, 'bank-account': 1 };
/** A shorter box holds one piece of a number, and says nothing of the whole. */
const SHORTEST_WHOLES: Record<string, number> = { 'postal-code': 0, 'routing-number': 6 };
const SHORTEST_WHOLE = 7;
/** Less than any topic's say: to differ from the preselected option is better than to fit no field. */
const NOT_PRESELECTED = 0.5;

/**
 * Moves the person to a place, and gives them a card and a bank, that the form accepts: a shop that ships to
 * Canada alone gets a Canadian address. With `mayMove`, a country that the form preselects also counts.
 */
export function fitProfile(
  profile: Profile,
  fieldOf: (topic: string) => Field | undefined,
  mayMove: boolean,
): Profile {
  const homes = [profile.country, ...COUNTRIES].flatMap((country) =>
    country.places.map((place) => ({ country, place })),
  );
  const addressed = bestFit(profile, homes, ADDRESS_TOPICS, fieldOf, mayMove);
  const housed = bestFit(
    addressed,
    homes.map((home) => ({ ...home, phoneIsForeign: home.country.dialCode !== addressed.country.dialCode })),
    HOME_TOPICS,
    fieldOf,
    mayMove,
  );
  const routing = fieldOf('routing-number');
  const bank = (routing && bankAskedBy(routing)) ?? bankIn(housed.country.code);
  const banked = bestFit(
    { ...housed, bank },
    BANKS.map((other) => ({ bank: other })),
    BANK_TOPICS,
    fieldOf,
    false,
  );
  return bestFit(
    banked,
    CARDS.map((card) => ({ card })),
    CARD_TOPICS,
    fieldOf,
    false,
  );
}

/** The profile with the one change that suits the fields best. Of equals, the first wins, and no change comes first. */
function bestFit(
  profile: Profile,
  changes: Partial<Profile>[],
  weights: Record<string, number>,
  fieldOf: (topic: string) => Field | undefined,
  followsPreselection: boolean,
): Profile {
  const judges = Object.entries(weights).flatMap(([topic, weight]) => {
    const field = fieldOf(topic);
    return field ? [misfitMeasure(topic, field, weight, followsPreselection && topic === 'country')] : [];
  });
  const misfitOf = (one: Profile): number => judges.reduce((sum, misfit) => sum + misfit(one), 0);

  let [chosen, least] = [profile, misfitOf(profile)];
  for (const change of changes) {
    if (least === 0) break;
    const changed = { ...profile, ...change };
    const misfit = misfitOf(changed);
    if (misfit < least) [chosen, least] = [changed, misfit];
  }
  return chosen;
}

/** Returns a function that tells how badly a profile suits one field. */
function misfitMeasure(
  topic: string,
  field: Field,
  weight: number,
  followsPreselection: boolean,
): (profile: Profile) => number {
  if (field.tag !== 'select') {
    if (
      field.type === 'radio' ||
      Number(field.attributes.maxlength) < (SHORTEST_WHOLES[topic] ?? SHORTEST_WHOLE)
    )
      return () => 0;
    return (profile) =>
      firstValid(field, topicCandidates(topic, profile, field)) === undefined ? weight : 0;
  }
  const options = new ChoiceIndex(realOptions(field));
  if (options.choices.length === 0) return () => 0;
  const prefers = followsPreselection && options.choices.some(({ selected }) => selected);
  return (profile) => {
    const option = options.match(topicCandidates(topic, profile, field));
    if (!option) return weight;
    return prefers && !option.selected ? NOT_PRESELECTED : 0;
  };
}
