// The words of a stated rule, as the concepts of `model/words/rules.json`.
import ruleWords from '../../../model/words/rules.json' with { type: 'json' };
import { WordList } from '../../text/word-list.js';

/** A concept, or a word that is none. Unknown words keep apart what does not belong together. */
export type RuleTerm = keyof typeof ruleWords | 'word';

const RULE_WORDS = new WordList(ruleWords);
const NUMBER_WORDS = 'two three four five six seven eight nine ten eleven twelve'.split(' ');

/** Signs that rules use in place of words. */
const SIGNS: [RegExp, string][] = [
  // Phone numbers and dates hold no ranges.
  [/\d+(?:-\d+){2,}/g, ' '],
  [/>=|≥/g, ' at least '],
  [/<=|≤/g, ' at most '],
  [/>(?= ?\d)/g, ' more than '],
  [/<(?= ?\d)/g, ' less than '],
  [/(?<=\d)\+(?= )/g, ' or more'],
  // The comma in "1,000".
  [/(?<=\d),(?=\d{3}\b)/g, ''],
  [/a ?[-–] ?z/g, ' lowercase '],
  [/A ?[-–] ?Z/g, ' uppercase '],
  [/(?<!\d)0 ?[-–] ?9(?!\d)/g, ' digits '],
  // A hyphen or an underscore that stands alone, as in "letters, _ and -".
  [/(?<=[\s"'“‘(/])-(?=["'”’),/]|\s+(?:and|or)\b|\.?$)|(?<=(?:,|and|or) )-(?= )/gm, ' dashes '],
  [/(?<![a-z\d_])_(?![a-z\d_])/gi, ' underscores '],
  [/\(s\)/g, 's'],
];

/** A whole word that is as long as a number word. */
const SHORT_WORD = /[a-z]{3,6}\b(?<!\w{7})/gi;

/** Writes signs as words and small numbers as digits, so that each has one spelling. */
export function spelledOut(text: string): string {
  const withoutSigns = SIGNS.reduce((spelled, [sign, word]) => spelled.replace(sign, word), text);
  return withoutSigns.replace(SHORT_WORD, (word) => {
    const place = NUMBER_WORDS.indexOf(word.toLowerCase());
    return place < 0 ? word : String(place + 2);
  });
}

/** A text's terms in order, less the words that only join others. */
export function termsOf(text: string): RuleTerm[] {
  return RULE_WORDS.among(text, 'word').filter((term) => term !== 'filler');
}
