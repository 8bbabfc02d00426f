const NON_ASCII = /[^\0-\x7f]/;
const ACCENTS = /[\u0300-\u036f]/g;

const ASCII_WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const BEFORE_ASIDE = /^[^(（,?«]{0,300}/;

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u30fc`;
const CASELESS = String.raw`(?:(?![${UNSPACED}])[\p{Lo}\p{Lm}\p{M}])+`;
let anyWord: RegExp | undefined;

/**
 * Splits text or an identifier into lower-case words without accents: `billingZIPCode_2` gives
 * `billing zip code 2`. Scripts written without spaces give one word per character, so that a
 * phrase is a run of words in every language.
 */
export function words(text: string): string[] {
  const spaced = spacedWords(text);
  return spaced ? spaced.split(' ') : [];
}

/** One spelling for all ways to write a name: `First-Name:` and `firstName` give `first name`. */
export function spacedWords(text: string, maxWords = Infinity): string {
  const found = NON_ASCII.test(text) ? foldAccents(text).match(anyWordPattern()) : text.match(ASCII_WORD);
  if (!found) return '';
  return (found.length > maxWords ? found.slice(0, maxWords) : found).join(' ').toLowerCase();
}

/** The same without spaces, so that `e-mail` equals `email`. */
export function joinedWords(text: string): string {
  return words(text).join('');
}

/** `Lag (in seconds)` and `Lag, if any` give `Lag`. */
export function withoutAside(text: string): string {
  return BEFORE_ASIDE.exec(text)?.[0] ?? '';
}

/** The same for an English noun and its plural: `category` and `categories` give `categor`. */
export function stemOf(noun: string): string {
  return noun.replace(/(?<=...)(?:ies|y|e?s|e)$/, '');
}

/** Trims text, and turns each run of white space into one space. */
export function collapseSpaces(text: string): string {
  return text.trim().replace(/\s{2,}|[^\S ]/g, ' ');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function foldAccents(text: string): string {
  return text.normalize('NFKD').replace(ACCENTS, '').normalize('NFC');
}

/** Unicode classes take milliseconds to compile, which an all-ASCII run need not pay. */
function anyWordPattern(): RegExp {
  return (anyWord ??= new RegExp(
    String.raw`\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Nd}+|[${UNSPACED}]|${CASELESS}`,
    'gu',
  ));
}
