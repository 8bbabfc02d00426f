// Values for the parameters of routes, from the links that an app has shown.
import { stemOf, words } from '../../text/words.js';
import { ACTION_WORDS } from '../action-words.js';
import { hasParameter, stepPattern, stepsIn } from './route-table.js';

/** In a parameter's name, these say nothing of what it stands for. */
export const KEY_WORD = /^(?:id|pk|slug|uuid|name|key)$/;
const LOOKS_LIKE_KEY = /[\dA-Z]/;
/** So many values are tried for each parameter of a route. */
const MAX_VALUES = 3;
/** So many are kept for each place and each noun. */
const MAX_KEPT = 40;

export class SeenLinks {
  /** The steps that have come after each start of an address. */
  private readonly after = new Map<string, Set<string>>();
  /** The numbers that have come after a noun, as in `/forums/7` and `?forum_id=7`. */
  private readonly numbers = new Map<string, Set<string>>();

  /** `isLiteral` knows steps that are no values. */
  constructor(
    links: Iterable<string> = [],
    private readonly isLiteral: (step: string) => boolean = () => false,
  ) {
    for (const link of links) this.add(link);
  }

  add(address: string): void {
    const steps = stepsIn(address);
    steps.forEach((step, place) => {
      if (place === 0 || !this.mayBeValue(step)) return;
      keep(this.after, steps.slice(0, place).join('/'), step);
      const number = /^\d+(?![^_-])/.exec(step)?.[0];
      if (number && place > 1) keep(this.numbers, nounOf(steps[place - 1]), number);
    });
    for (const [name, value] of new URL(address).searchParams)
      if (/^\d+$/.test(value) && /id$/i.test(name)) keep(this.numbers, nounOf(name), value);
  }

  /**
   * What may stand for `step` after `prefix`, best first: what links have after the parameter's noun, as `/forums/7`
   * has for `:forum_id`, or else in its very place.
   */
  valuesFor(prefix: string, step: string): string[] {
    const pattern = stepPattern(step);
    const inPlace = [...(this.after.get(prefix) ?? [])].filter((value) => pattern.test(value));
    const [, name = '', ...others] = step.split(/:(\w+)/);
    const [own, before] = [nounOf(name), nounOf(prefix.slice(prefix.lastIndexOf('/') + 1))];
    const isNumbered = others.length === 1 && /(?:id|pk)$/i.test(name);
    const numbers = isNumbered ? [...(this.numbers.get(own || before) ?? [])] : [];
    const byNoun = numbers.map((number) => step.replace(/:\w+/, number));
    const keys = inPlace.filter((value) => LOOKS_LIKE_KEY.test(value));
    // In `/topics/:forum_id/new`, what follows `/topics` elsewhere is a topic.
    const isPlaceTelling = own === '' || own === before;
    return [...new Set(isPlaceTelling ? [...keys, ...inPlace, ...byNoun] : [...byNoun, ...keys, ...inPlace])];
  }

  /** The addresses that a route's steps may have after `prefix`. Those that links have in part come first. */
  *addressesOf(prefix: string, [step, ...rest]: string[]): Generator<string> {
    if (step === undefined) return yield prefix;
    const values = hasParameter(step) ? this.valuesFor(prefix, step) : [step];
    const literals = rest.slice(0, Math.max(0, rest.findIndex(hasParameter)));
    const leadsOn = (value: string): number => Number(this.after.has([prefix, value, ...literals].join('/')));
    if (rest.some(hasParameter)) values.sort((a, b) => leadsOn(b) - leadsOn(a));
    for (const value of values.slice(0, MAX_VALUES)) yield* this.addressesOf(`${prefix}/${value}`, rest);
  }

  /** `/projects/new` is no project. */
  private mayBeValue(step: string): boolean {
    if (step === '' || step.includes('#') || this.isLiteral(step)) return false;
    return /\d/.test(step) || ACTION_WORDS.among(step, 'other').includes('other');
  }
}

/** The same for `issue_categories`, `issue-category` and `issueCategoryId`. Empty for `id`. */
function nounOf(text: string): string {
  const noun = words(text).filter((word) => !KEY_WORD.test(word));
  return stemOf(noun.join(''));
}

function keep(sets: Map<string, Set<string>>, key: string, value: string): void {
  const set = sets.get(key) ?? new Set();
  if (key !== '' && set.size < MAX_KEPT) sets.set(key, set.add(value));
}
