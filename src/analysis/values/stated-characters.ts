// The characters that a text allows, demands and forbids.
import { termsOf, type RuleTerm } from './rule-terms.js';

/** The characters that each word stands for, as part of a character class. */
const CHARACTERS: Partial<Record<RuleTerm, string>> = {
  lower: 'a-z',
  upper: 'A-Z',
  letters: 'a-zA-Z',
  alphanumeric: 'a-zA-Z0-9',
  digits: '0-9',
  number: '0-9',
  dashes: '\\-',
  underscores: '_',
  dots: '.',
  spaces: ' ',
  symbols: '!@#$%&*?',
};
/** All of ASCII's punctuation, as part of a character class. */
const PUNCTUATION = '!-/:-@\\[-`{-~';
/** Symbols that a text spells out, as in "one of !@#$". */
const LISTED_SYMBOLS = /(?:[!@#$%^&*?+=~][ ,]{0,2}){3,}/;

/** What a text says of the kinds of character that it lists. `may` allows some, and is silent on the rest. */
type Mode =
  'only' | 'may' | 'contains' | 'starts' | 'ends' | 'not' | 'not-starts' | 'not-ends' | 'not-only' | 'is';

interface Listing {
  mode: Mode | undefined;
  kinds: RuleTerm[];
}

const MODES: Partial<Record<RuleTerm, Mode>> = {
  only: 'only',
  may: 'may',
  contains: 'contains',
  least: 'contains',
  starts: 'starts',
  ends: 'ends',
  not: 'not',
  forbidden: 'not',
  must: 'is',
};
const DENIALS: Partial<Record<Mode, Mode>> = { only: 'not-only', starts: 'not-starts', ends: 'not-ends' };
/** These may also follow their list: "digits only", "spaces are not allowed". */
const TRAILING = new Set<RuleTerm>(['only', 'may', 'forbidden']);
/** How many unknown words end a list, or part it from the word that gives its mode. */
const MAX_GAP = 1;
/** Parts clauses at "but", at a dash, and after a closing mode: "digits only, no spaces". */
const CLAUSE_END = /(?<=\b(?:only|allowed|permitted))\s*[,:(-](?<!only:)|\bbut\b| [-–—] /i;

export interface StatedCharacters {
  patterns: string[];
  /** "A number" is one of the characters here, and not what the whole value is. */
  listsNumber: boolean;
}

/** For a password, a list without "only" names what to put in it, and not all that it may hold. */
export function readCharacters(sentences: string[], isPassword: boolean): StatedCharacters {
  const listings = sentences.flatMap((sentence) => sentence.split(CLAUSE_END)).flatMap(listingsIn);
  const kindsOf = (...modes: Mode[]): RuleTerm[] =>
    listings.flatMap(({ mode, kinds }) => (mode && modes.includes(mode) ? kinds : []));
  const symbols = LISTED_SYMBOLS.exec(sentences.join('\n'))?.[0].replace(/[ ,]/g, '').replace('^', '\\^');
  const classOf = (kinds: RuleTerm[]): string => {
    // In "lower-case letters", the letters are lower-case ones.
    const hasCase = kinds.includes('lower') || kinds.includes('upper');
    const named = kinds.map((kind) => (hasCase && kind === 'alphanumeric' ? 'digits' : kind));
    const parts = named.map((kind) =>
      hasCase && kind === 'letters' ? '' : (kind === 'symbols' && symbols) || CHARACTERS[kind],
    );
    return [...new Set(parts)].join('');
  };

  const [only, loose, demanded] = [
    kindsOf('only'),
    kindsOf('may', 'is'),
    kindsOf('contains').filter((kind) => kind !== 'spaces'),
  ];
  const isWholeList =
    loose.includes('alphanumeric') || (loose.some(isLetter) && loose.some((kind) => !isLetter(kind)));
  const patterns = demanded.map((kind) => `.*[${classOf([kind])}].*`);
  if (only.length > 0 || (isWholeList && !isPassword))
    patterns.push(`[${classOf([...only, ...loose, ...demanded])}]+`);
  else if (!isPassword) patterns.push(...casePatterns(kindsOf('is')));

  // "No accented letters" does not forbid all letters, and no rule does.
  const denied = kindsOf('not').filter((kind) => kind !== 'letters' && kind !== 'alphanumeric');
  const deniedClass = denied
    .map((kind) => (kind === 'symbols' ? (symbols ?? PUNCTUATION) : CHARACTERS[kind]))
    .join('');
  if (deniedClass) patterns.push(`[^${deniedClass}]*`);
  for (const { mode, kinds } of listings) {
    const some = classOf(kinds);
    if (mode === 'starts') patterns.push(`[${some}].*`);
    if (mode === 'ends') patterns.push(`.*[${some}]`);
    if (mode === 'not-starts') patterns.push(`[^${some}].*`);
    if (mode === 'not-ends') patterns.push(`.*[^${some}]`);
  }
  const listsNumber = listings.some(
    ({ mode, kinds }) =>
      kinds.includes('number') && (kinds.length > 1 || (mode && mode !== 'is' && mode !== 'only')),
  );
  return { patterns: [...new Set(patterns)], listsNumber };
}

function isLetter(kind: RuleTerm): boolean {
  return kind === 'letters' || kind === 'lower' || kind === 'upper';
}

/** "Must be lower-case". */
function casePatterns(kinds: RuleTerm[]): string[] {
  if (kinds.includes('lower') === kinds.includes('upper')) return [];
  return [kinds.includes('lower') ? '[^A-Z]*' : '[^a-z]*'];
}

/** The runs of kinds of character in a clause, each with the mode that the words next to it give. */
function listingsIn(clause: string): Listing[] {
  // A count or a length stands between a mode and its list: "at least 2 digits".
  const terms = termsOf(clause.replace(/\b[12] (?=\p{L})/gu, 'one ').replace(/\d+/g, ' ')).filter(
    (term) => term !== 'characters',
  );
  // A clause that starts with its list says what the value is: "Lower-case, no spaces".
  let current: Listing = { mode: 'is', kinds: [] };
  const listings = [current];
  const start = (mode?: Mode): number => listings.push((current = { mode, kinds: [] }));
  let gap = 0;
  // Any other term may end a list at once. So "no spaces between digits" forbids spaces alone, while "not more than
  // 9 digits" and "flat number or letter" say nothing of kinds.
  const endsAtOnce = (term: RuleTerm): boolean =>
    current.mode === 'not'
      ? current.kinds.length > 0 || term !== 'word'
      : current === listings[0] && current.mode === 'is' && term === 'word';
  terms.forEach((term, place) => {
    const mode = MODES[term];
    if (CHARACTERS[term]) current.kinds.push(term);
    else if (!mode) {
      if (term === 'except') start(current.mode === 'not' ? 'may' : undefined);
      else if (++gap > MAX_GAP || endsAtOnce(term)) start();
      return;
    } else if (current.kinds.length === 0) current.mode = refined(current.mode, mode);
    else if (TRAILING.has(term) && gap === 0 && !CHARACTERS[terms[place + 1]]) {
      if (term !== 'only' || terms[place + 1] !== 'word')
        current.mode = current.mode === 'only' || current.mode === 'not' ? current.mode : mode;
      start();
    } else start(mode);
    gap = 0;
  });
  return listings.filter(({ kinds }) => kinds.length > 0).map(withoutRepeatedLetters);
}

/** The mode of two words in a row: "must not", "not contain", "only contain", "not start with". */
function refined(first: Mode | undefined, second: Mode): Mode {
  if (first === 'not') return DENIALS[second] ?? 'not';
  if (first === 'not-starts' && second === 'ends') return first;
  const isWeak = second === 'contains' || second === 'is' || second === 'may';
  return first && first !== 'is' && isWeak ? first : second;
}

/** "Letters (a-z)" and "upper and lower case letters" each name their letters twice. */
function withoutRepeatedLetters({ mode, kinds }: Listing): Listing {
  const hasCase = kinds.includes('lower') || kinds.includes('upper');
  return { mode, kinds: hasCase ? kinds.filter((kind) => kind !== 'letters') : kinds };
}
