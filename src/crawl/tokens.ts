// Which values are tokens, by their names and their looks.
import { words } from '../text/words.js';

export const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

const TOKEN_NAME =
  /token|nonce|csrf|xsrf|sectok|sesskey|secret|signature|passw|api.?key|auth(?!or)|jwt|^(?:sig|hmac|otp|ticket)$/i;
const SESSION_NAME = /session|sessid|^sid$/i;
/** These name tokens, and just as often records. So the value must mix letters and digits. */
const DOUBTFUL_NAME = /(?:key|hash|code|check|state|^t|^h|^k)$/i;
const MIXED_VALUE = /^(?=.*\d)(?=.*[a-z])[\w+/=.-]{10,}$/i;
/** Under these names, a random value is the key of a record or a revision. */
const KEY_NAME = /id$|^(?:rev|commit|sha)/i;
const ENCODED_VALUE = /^[\w+/=.-]+$/;
const OPAQUE_VALUE = /^(?:(?=.*\d)[\w+=.-]{12,}|\w{16,})$/;
const LONG_RUN = /[\w-]{20,}/g;
/** A shorter value is a token only by a name that leaves no doubt. */
const LEAST_TOKEN_LENGTH = 6;
/** A random text has at least `length` characters in a row, whose "words" are shorter than `wordLength` on average. */
const RANDOM = { length: 12, wordLength: 4 };

export function isToken(name: string, value: string): boolean {
  if (value.length < LEAST_TOKEN_LENGTH) return TOKEN_NAME.test(name) && value !== '';
  if (TOKEN_NAME.test(name) || isSessionName(name)) return true;
  if (DOUBTFUL_NAME.test(name)) return MIXED_VALUE.test(value);
  return !KEY_NAME.test(name) && ENCODED_VALUE.test(value) && withoutRandomRuns(value, '') !== value;
}

/** It names the session, which all of an app's links may carry. */
export function isSessionName(name: string): boolean {
  return SESSION_NAME.test(name);
}

/** It is long and unbroken enough to be a token, whatever its name. */
export function isOpaque(value: string): boolean {
  return OPAQUE_VALUE.test(value) && !UUID.test(value);
}

/** Puts `mask` in the place of each long run that no person made up. A UUID stays, since it names a record. */
export function withoutRandomRuns(text: string, mask: string): string {
  return text.replace(LONG_RUN, (run) => (isRandom(run.replace(UUID, '')) ? mask : run));
}

/** `q7Zr2LmX9vB4` changes often between letters and digits and between the two cases. `Invoices2027` does not. */
export function isRandom(run: string): boolean {
  const [longest = ''] = run.split(/[-_]/).sort((a, b) => b.length - a.length);
  return (
    longest.length >= RANDOM.length &&
    /\d/.test(run) &&
    /[a-z]/i.test(run) &&
    words(longest).length * RANDOM.wordLength > longest.length
  );
}
