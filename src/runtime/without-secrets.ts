// Taking secrets out of what a page says.
import { escapedForPattern } from '../text/patterns.js';

/** A shorter secret may be part of an ordinary word too. */
const LEAST_TOKEN_LENGTH = 8;
/** The last digit of an escape such as `%2F` is no part of a word. */
const NO_WORD_BEFORE = String.raw`(?:(?<![\w-])|(?<=%\w\w))`;
const NO_WORD_AFTER = String.raw`(?![\w-])`;

/** A text or an address without the secrets, in any letter case. The user name `admin` leaves `/wp-admin/` as it is. */
export function withoutSecrets(text: string, secrets: (string | undefined)[]): string {
  const patterns = secrets
    .flatMap((secret) => (secret ? spellingsOf(secret) : []))
    // A password may start with the user name.
    .sort((a, b) => b.length - a.length)
    .map(patternOf);
  return patterns.length > 0 ? text.replace(new RegExp(patterns.join('|'), 'gi'), '[hidden]') : text;
}

function spellingsOf(secret: string): string[] {
  const inQuery = new URLSearchParams({ secret }).toString().slice('secret='.length);
  return [secret, encodeURIComponent(secret), encodeURI(secret), inQuery];
}

function patternOf(spelling: string): string {
  const literal = escapedForPattern(spelling);
  return spelling.length < LEAST_TOKEN_LENGTH ? NO_WORD_BEFORE + literal + NO_WORD_AFTER : literal;
}
