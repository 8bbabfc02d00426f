import { hashText } from '../../text/hash.js';
import { remembering } from '../../text/memo.js';
import { words } from '../../text/words.js';
import { ACTIVE, ERROR, FOLDED, HIDDEN, NOTICE, OVERLAY, RED, traitsOfName } from './traits.js';

/** Names that follow the pointer, the focus or a framework's bookkeeping, and those that a build made up. */
const TRANSIENT =
  /^(ng|css|sc|jsx|svelte|emotion)(-|$)|(^|-)(focus|focused|hover|dirty|touched|enter|leave)(-|$)/;
/** Names for size, spacing and position, which say nothing about what an element is. */
const UTILITY =
  /^(col|pull|float|text|d|[mp][trblxy]?|[wh]|flex|bg|align|justify|uk-(width|margin|text))(-|$)|^clearfix$/;
/** `d-md-block` and `md:flex` undo `d-none` and `hidden` on a desktop. */
const SHOWN_ON_WIDE_SCREENS = /(^|\s)(d-(sm|md|lg|xl)-(?!none)|(sm|md|lg|xl):(block|flex|grid|inline|table))/;
/** What CSS modules add to a name: `___3g4PI`, `__x1Yz2`. */
const MODULE_HASH = /___[\w-]{5}$|__(?=[a-z]*[A-Z\d])[\w-]{5}$/;
/** A run of letters and digits that is more than a word with a number after it. */
const GENERATED = /\b(?:[a-f]*\d[\da-f]*|[a-z]*\d+[a-z][a-z\d]*)\b/gi;

const MAX_LENGTH = 2000;

export interface Naming {
  readonly traits: number;
  /** The first of the names that say what the element is, or empty. */
  readonly name: string;
  readonly names: readonly string[];
  readonly nameHash: number;
  /** Of all the names that are not noise, in any order. */
  readonly hash: number;
}

/** `item_42`, `itemRow` and `item-3f9a0c` give `item`, `item-row` and `item`. */
export function stableName(name: string): string {
  return words(
    name.slice(0, MAX_LENGTH).replaceAll('_', '-').replace(GENERATED, '').replace(/\d+/g, '-'),
  ).join('-');
}

/** Reads a `class` attribute, or an id or role. An app repeats a few hundred on all its pages. */
export const namingOf = remembering(MAX_LENGTH, (value): Naming => {
  const all = value.split(/\s+/).map(readName);
  const has = (wanted: string): boolean => all.some(({ name }) => name === wanted);
  let traits = all.reduce((sum, name) => sum | name.traits, 0);
  if (has('modal') && has('fade')) traits |= FOLDED;
  if (has('fixed') && has('inset')) traits |= OVERLAY;
  if (traits & RED && (traits & NOTICE || has('callout'))) traits |= ERROR;
  if (has('navbar-collapse')) traits &= ~FOLDED;
  if (traits & HIDDEN && SHOWN_ON_WIDE_SCREENS.test(value)) traits &= ~HIDDEN;
  const names = all.filter(({ isTelling }) => isTelling).map(({ name }) => name);
  const [name = ''] = names;
  return {
    traits,
    name,
    names,
    nameHash: hashText(name),
    hash: all.reduce((sum, { hash }) => (sum + hash) | 0, 0),
  };
});

const readName = remembering(MAX_LENGTH, (written) => {
  // Tailwind's `md:hidden` and the like hold only at times.
  const name = written.includes(':') ? '' : stableName(written.replace(MODULE_HASH, ''));
  const traits = traitsOfName(name);
  const isNoise = !name || TRANSIENT.test(name);
  return {
    name,
    traits,
    hash: isNoise ? 0 : hashText(name),
    isTelling: !isNoise && !(traits & ACTIVE) && !UTILITY.test(name),
  };
});
