import type { Field } from '../../page/form.js';
import { bankAskedBy, bankIn, BANKS } from './banks.js';
import { topicCandidates } from './candidates.js';
import { ChoiceIndex, realOptions } from './choices.js';
import { COUNTRIES } from './countries.js';
import { CARDS, type Profile } from './profile.js';
import { firstValid } from './solve.js';

/** The topics that can rule a home, a card or a bank out, each with the weight of a misfit. */
const ADDRESS_TOPICS = { country: 8, state: 4, 'postal-code': 2, 'phone-country-code': 2, city: 1 };
const HOME_TOPICS = { ...ADDRESS_TOPICS, phone: 1 };
const CARD_TOPICS = { 'card-type': 4, 'card-number': 2, 'card-security-code': 1 };
const BANK_TOPICS = { 'routing-number': 2, 'bank-account': 1 };
/** A shorter box holds one piece of a number, and says nothing of the whole. */
const SHORTEST_WHOLES: Record<string, number> = { 'postal-code': 0, 'routing-number': 6 };
const SHORTEST_WHOLE = 7;
/** Less than any topic's weight: to differ from the preselected option is better than to fit no field. */
const NOT_PRESELECTED = 0.5;

/** Tells how badly a profile suits one field: 0 where it does. */
type Misfit = (profile: Profile) => number;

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
  const fit = (start: Profile, changes: Partial<Profile>[], weights: Record<string, number>): Profile => {
    const measures = Object.entries(weights).flatMap(([topic, weight]) => {
      const field = fieldOf(topic);
      return field ? misfitMeasure(topic, field, weight, mayMove && topic === 'country') : [];
    });
    return bestFit(start, changes, measures);
  };

  // The address decides first. If the phone field then moves the person abroad, the number needs its dial code.
  const addressed = fit(profile, homes, ADDRESS_TOPICS);
  const { dialCode } = addressed.country;
  const phoneHomes = homes.map((home) => ({ ...home, phoneIsForeign: home.country.dialCode !== dialCode }));
  const housed = fit(addressed, phoneHomes, HOME_TOPICS);

  const routing = fieldOf('routing-number');
  const usualBank = (routing && bankAskedBy(routing)) ?? bankIn(housed.country.code);
  const [banks, cards] = [BANKS.map((bank) => ({ bank })), CARDS.map((card) => ({ card }))];
  const banked = fit({ ...housed, bank: usualBank }, banks, BANK_TOPICS);
  return fit(banked, cards, CARD_TOPICS);
}

/** The profile with the one change that suits the fields best. Of equals, the first wins, and no change comes first. */
function bestFit(profile: Profile, changes: Partial<Profile>[], measures: Misfit[]): Profile {
  const misfitOf = (one: Profile): number => measures.reduce((sum, misfit) => sum + misfit(one), 0);

  let [chosen, least] = [profile, misfitOf(profile)];
  for (const change of changes) {
    if (least === 0) break;
    const changed = { ...profile, ...change };
    const misfit = misfitOf(changed);
    if (misfit < least) [chosen, least] = [changed, misfit];
  }
  return chosen;
}

function misfitMeasure(topic: string, field: Field, weight: number, followsPreselection: boolean): Misfit {
  if (field.tag !== 'select') {
    const isPiece = Number(field.attributes.maxlength) < (SHORTEST_WHOLES[topic] ?? SHORTEST_WHOLE);
    if (field.type === 'radio' || isPiece) return () => 0;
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
