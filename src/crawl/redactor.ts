import { decodeHTML } from 'entities/decode';
import { escapeAttribute, escapeText } from 'entities/escape';
import { type ValueSettings, variablesIn } from '../workspace/settings/values.js';
import { isToken, withoutRandomRuns } from './tokens.js';

export const MASK = '[hidden]';
/** A page may cut a long secret short. So many of its first characters are hidden as the whole is. */
const LEAST_CUT = 8;
/** Longer starts are not looked for one by one, which keeps a pattern shallow. */
const LONGEST_CUT = 64;
/** The word that a secret may start with, and two more characters: `password12` of `password123`. */
const PAST_FIRST_WORD = /^\p{L}{0,14}.{0,2}/su;
const BEFORE_ELLIPSIS = String.raw`(?=…|\.{3})`;
/** Secrets such as `admin` or `42` also turn up inside innocent words. */
const COMMON = /^(?:\p{L}+|.{0,5})$/u;
/** Such a secret counts only as a word of its own, and not as a step of a path or a part of one: `/admin`, `/wp-admin/`. */
const WORD_START = String.raw`(?:(?<![\p{L}\p{N}/_-])|(?<=%(?!2f)[\da-f]{2}))`;
const WORD_END = String.raw`(?![\p{L}\p{N}/_-])`;
/** An attribute or a text in a snapshot, where each `"` of a value and each `<` or `>` of a text is escaped. */
const SNAPSHOT_PART = / ([^\s=<>]+)="([^"]*)"|>([^<]+)/g;

/** A parameter of an address, wherever that stands. */
const PARAMETER = /(?<=[?&#;]|%3F|%26)([\w.[\]-]+)(=|%3D)((?:(?!%26)[^\s&#;"'<>])+)/gi;
/** The password in an address, as in `postgres://app:PASSWORD@db`. */
const ADDRESS_PASSWORD = /(:\/\/[^\s/:@"'<>]*:)[^\s/?#@"'<>]+(?=@)/g;
/** A text under a name, as JSON or a script has it. */
const NAMED_TEXT = /([\w-]+)(["']?\s*:\s*["'])([^"']+)/g;
/** The keys of a result and of a trace whose texts come from the app. */
const QUOTING_KEYS = new Set(
  'url name caption reason errors label value what operation page place key template selector frames id action error text also field detail confirmations'.split(
    ' ',
  ),
);
/** These attributes name a part of the page, where a user name that is a word is a coincidence. */
const IDENTIFYING_ATTRIBUTE = /^(?:class|id|for|name|role)$/;
/** A shorter cookie is a setting, and no session. */
const LEAST_COOKIE_LENGTH = 16;
/** It has a digit, and is neither a sentence nor an address. */
const SESSION_VALUE = /^(?=.*\d)[^\s/:]+$/;

/** Finds secrets in any letter case, and as addresses, JSON, HTML and Base64 spell them. Tokens are told by their names and looks. */
export class Redactor {
  /** All the secrets, and those that are no ordinary words. */
  private readonly any: RegExp;
  private readonly distinctive: RegExp;
  private readonly user: RegExp;
  private readonly password: RegExp;
  private readonly tokens = new Set<string>();

  constructor(
    private readonly credentials: Record<string, string | undefined>,
    others: readonly (string | undefined)[] = [],
  ) {
    const given = [...Object.values(credentials), ...others].flatMap((secret) => secret?.trim() || []);
    const { username, password, httpUsername = username, httpPassword = password } = credentials;
    // HTTP authentication encodes a name and a password as one text.
    const pairs = [
      [username, password],
      [httpUsername, httpPassword],
    ].flatMap((pair) => (pair.every(Boolean) ? pair.join(':') : []));
    const all = [...new Set([...given, ...[...given, ...pairs].map(base64Of)])].sort(
      (a, b) => b.length - a.length,
    );
    this.any = patternOf(all, { mayBeCut: true });
    this.distinctive = patternOf(
      all.filter((secret) => !COMMON.test(secret)),
      { mayBeCut: true },
    );
    this.user = patternOf(username ? [username] : []);
    this.password = patternOf(password && !COMMON.test(password) ? [password] : []);
  }

  /** For the values of cookies and the like. */
  addTokens(values: string[]): void {
    for (const value of values)
      if (value.length >= LEAST_COOKIE_LENGTH && SESSION_VALUE.test(value)) this.tokens.add(value);
  }

  isIn(text: string): boolean {
    return text.search(this.any) >= 0;
  }

  /** Leaves out the secrets that are ordinary words, as in `/admin.css`. */
  isSurelyIn(text: string): boolean {
    return text.search(this.distinctive) >= 0;
  }

  isUsername(text: string): boolean {
    return text.toLowerCase() === this.credentials.username?.toLowerCase();
  }

  namesUser(text: string): boolean {
    return text.search(this.user) >= 0;
  }

  hasPassword(text: string): boolean {
    return text.search(this.password) >= 0;
  }

  text(text: string, secrets = this.any): string {
    const unlessToken = (whole: string, name: string, joint: string, value: string): string =>
      isToken(name, value) ? name + joint + MASK : whole;
    let rest = text.replace(secrets, MASK).replace(ADDRESS_PASSWORD, `$1${MASK}`);
    for (const token of this.tokens) rest = rest.replaceAll(token, MASK);
    return withoutRandomRuns(rest.replace(PARAMETER, unlessToken).replace(NAMED_TEXT, unlessToken), MASK);
  }

  /** A copy of a result or a trace, with each text that quotes the app masked. */
  data<Data>(data: Data): Data {
    const masked = new Map<string, string>();
    const mask = (value: unknown): unknown => {
      if (typeof value !== 'string') return value;
      if (!masked.has(value)) masked.set(value, this.text(value));
      return masked.get(value);
    };
    return JSON.parse(
      JSON.stringify(data, (key, value) =>
        QUOTING_KEYS.has(key) ? (Array.isArray(value) ? value.map(mask) : mask(value)) : value,
      ),
    );
  }

  /** Tags, attribute names and input types stay, so that the password `password` does not break the page. */
  snapshot(html: string): string {
    return html.replace(SNAPSHOT_PART, (part, name?: string, value?: string, text?: string) => {
      if (name === 'type' || name === 'charset') return part;
      const plain = decodeHTML(value ?? text ?? '');
      const isNamedToken = name !== undefined && name !== 'class' && name !== 'style' && isToken(name, plain);
      const masked = isNamedToken
        ? MASK
        : this.text(plain, IDENTIFYING_ATTRIBUTE.test(name ?? '') ? this.distinctive : this.any);
      if (masked === plain) return part;
      return name ? ` ${name}="${escapeAttribute(masked)}"` : `>${escapeText(masked)}`;
    });
  }
}

/** The values of all the environment variables that a project's settings name. */
export function secretsIn(values?: ValueSettings): (string | undefined)[] {
  return variablesIn(values).map((name) => process.env[name]);
}

/** Whole secrets come first, or else the start of one would hide only the start of another that begins alike. */
function patternOf(secrets: string[], { mayBeCut = false } = {}): RegExp {
  const wholes = secrets.map((secret) => {
    const source = [...secret].map(spellingsOf).join('');
    return COMMON.test(secret) ? WORD_START + source + WORD_END : source;
  });
  const starts = mayBeCut ? secrets.filter((secret) => !COMMON.test(secret)).flatMap(startsOf) : [];
  return new RegExp([...wholes, ...starts].join('|') || '(?!)', 'giu');
}

/**
 * The patterns for a secret that was cut short. Its first word alone counts only before an ellipsis: for
 * `customer@example.com`, "customer@ex" and "customer…" are hidden, and `/customers` is not.
 */
function startsOf(secret: string): string[] {
  const characters = [...secret].slice(0, LONGEST_CUT).map(spellingsOf);
  const telling = Math.max(LEAST_CUT, [...(PAST_FIRST_WORD.exec(secret)?.[0] ?? '')].length);
  // From 2 to 4 characters of `abcd` gives `ab(?:c(?:d)?)?`.
  const between = (least: number, most: number): string =>
    characters.slice(0, least).join('') +
    characters.slice(least, most).reduceRight((rest, one) => `(?:${one}${rest})?`, '');
  return [
    ...(characters.length > telling ? [between(telling, LONGEST_CUT)] : []),
    ...(telling > LEAST_CUT ? [between(LEAST_CUT, telling) + BEFORE_ELLIPSIS] : []),
  ];
}

function base64Of(text: string): string {
  return btoa(String.fromCharCode(...new TextEncoder().encode(text))).replace(/=+$/, '');
}

/** A pattern for a character as it is, or as an address (also twice over), an HTML entity or JSON has it. */
function spellingsOf(character: string): string {
  if (/[a-z\d]/i.test(character)) return character;
  const code = character.codePointAt(0) ?? 0;
  const hex = code.toString(16);
  // Beyond ASCII, the bytes depend on the page's charset.
  const percent =
    code < 0x80 ? `%(?:25)*${hex.padStart(2, '0')}` : String.raw`(?:%(?:25)*[89a-f][\da-f]){1,4}`;
  const space = character === ' ' ? String.raw`|\+|\s+` : '';
  return String.raw`(?:${percent}|&#?\w{2,8};|\\u${hex.padStart(4, '0')}|\\?\u{${hex}}${space})`;
}
