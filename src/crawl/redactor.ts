import { decodeHTML } from 'entities/decode';
import { escapeAttribute, escapeText } from 'entities/escape';
import { type ValueSettings, variablesIn } from '../workspace/settings/values.js';
import { isToken, withoutRandomRuns } from './address.js';

export const MASK = '[hidden]';
/** A page may cut a long secret short. This much of it is taken for the whole. */
const TELLING_LENGTH = 8;
/** Secrets such as `admin` or `42` also turn up inside innocent words. */
const COMMON = /^(?:\p{L}+|.{0,5})$/u;
/** Such a secret counts only as a word of its own, and not as a step of a path or a part of one: `/admin`, `/wp-admin/`. */
const WORD_START = String.raw`(?:(?<![\p{L}\p{N}/_-])|(?<=%(?!2f)[\da-f]{2}))`;
const WORD_END = String.raw`(?![\p{L}\p{N}/_-])`;
/** An attribute or a text in a snapshot, where each `"` of a value and each `<` or `>` of a text is escaped. */
const SNAPSHOT_PART = / ([^\s=<>]+)="([^"]*)"|>([^<]+)/g;

/** A parameter of an address, wherever that stands. */
const PARAMETER = /(?<=[?&#;]|%3F|%26)([\w.[\]-]+)(=|%3D)((?:(?!%26)[^\s&#;"'<>])+)/gi;
/** A text under a name, as JSON or a script has it. */
const NAMED_TEXT = /([\w-]+)(["']?\s*:\s*["'])([^"']+)/g;
/** The keys of a result and of a trace whose texts come from the app. */
const QUOTING_KEYS = new Set(
  'url name caption reason errors label value what operation page place key template selector frames id action error text also field detail confirmations'.split(
    ' ',
  ),
);
/** These attributes name a part of the page or of an address, where a user name that is a word is a coincidence. */
const NAMING_ATTRIBUTE = /^(?:class|id|for|name|role)$/;
/** A shorter cookie is a setting, and no session. */
const LEAST_TOKEN_LENGTH = 16;

interface Known {
  username?: string;
  password?: string;
}

/** Finds secrets in any letter case, and as addresses, JSON, HTML and Base64 spell them. Tokens are told by their names and looks. */
export class Redactor {
  private readonly any: RegExp;
  private readonly distinctive: RegExp;
  private readonly user: RegExp;
  private readonly password: RegExp;
  private readonly tokens = new Set<string>();

  constructor(
    private readonly credentials: Known & Record<string, string | undefined>,
    others: readonly (string | undefined)[] = [],
  ) {
    const given = [...Object.values(credentials), ...others].flatMap((secret) => secret?.trim() || []);
    const pairs = given.flatMap((name) => given.map((password) => `${name}:${password}`));
    const encoded = [...given, ...pairs].map((text) =>
      btoa(String.fromCharCode(...new TextEncoder().encode(text))).replace(/=+$/, ''),
    );
    const all = [...given, ...encoded].sort((a, b) => b.length - a.length);
    const { username, password } = credentials;
    this.any = patternOf(all);
    this.distinctive = patternOf(all.filter((secret) => !COMMON.test(secret)));
    this.user = patternOf(username ? [username] : [], Infinity);
    this.password = patternOf(password && !COMMON.test(password) ? [password] : [], Infinity);
  }

  /** For the values of cookies and the like. */
  addTokens(values: string[]): void {
    for (const value of values)
      if (value.length >= LEAST_TOKEN_LENGTH && /^(?=.*\d)[^\s/:]+$/.test(value)) this.tokens.add(value);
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
    let rest = text.replace(secrets, MASK);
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
        : this.text(plain, NAMING_ATTRIBUTE.test(name ?? '') ? this.distinctive : this.any);
      if (masked === plain) return part;
      return name ? ` ${name}="${escapeAttribute(masked)}"` : `>${escapeText(masked)}`;
    });
  }
}

/** The values of all the environment variables that a project's settings name. */
export function secretsIn(values?: ValueSettings): (string | undefined)[] {
  return variablesIn(values).map((name) => process.env[name]);
}

/** A secret counts from its first `least` characters on. */
function patternOf(secrets: string[], least = TELLING_LENGTH): RegExp {
  const sources = secrets.map((secret) => {
    const characters = [...secret].map(spellingsOf);
    if (COMMON.test(secret)) return WORD_START + characters.join('') + WORD_END;
    // A long token is matched whole or not at all, to keep the pattern shallow.
    const head = characters.slice(0, Math.min(least, 64)).join('');
    const tail = characters
      .slice(least, 64)
      .reduceRight((rest, one) => `(?:${one}${rest})?`, `(?:${characters.slice(64).join('')})?`);
    return head + tail;
  });
  return new RegExp(sources.join('|') || '(?!)', 'giu');
}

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
