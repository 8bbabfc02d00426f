// A project's messages by their keys, so that captions read as the page shows them.

import { computed, joined, type Text } from '../../read/templates/text.js';
import { groupBy } from '../../text/group-by.js';
import { escapedForPattern } from '../../text/patterns.js';
import type { Codebase, Template } from '../codebase.js';
import { nearestFirst } from '../file-list.js';
import { dataAt } from './formats.js';
import { catalogFiles, type CatalogFile } from './locales.js';

interface Message {
  /** The parts of its key. */
  key: string[];
  text: string;
  file: CatalogFile;
}

/** A template that asks for a message. */
type Asker = Pick<Template, 'path' | 'source'>;

/**
 * A key that is the text itself, as gettext's are: "Save" or "log in", but not `Save.title`, `SAVE` or
 * `SaveButton`.
 */
const PROSE = /^\p{Lu}(?![\w]*[._][\w.]+$)(?!\p{Lu}|\p{Ll}+\p{Lu})|^[^.]*\S \S/u;
/** What the formats put values in for: `%{name}`, `{{ name }}`, `{0}`, `%(name)s`, `%s`, `%name%` and `:name`. */
const PLACEHOLDER = /[%$]?\{\{?[^{}]*\}\}?|%(?:\(\w+\)|\d\$)?[sd]\b|%\w+%|(?<![\w:]):[a-z_]+/;
/** A message that is another's, in Transloco, i18next and Vue I18n. */
const LINK = /^(?:\{\{\s*([\w-]+\.[\w.-]+)\s*\}\}|\$t\(([\w.:-]+)\)|@:([\w.-]+))$/;
const MAX_LINKS = 3;
const TAG = /<\/?[\w][^<>]*>/g;
/** The forms of a plural, of which a caption uses the first. */
const PLURAL_FORM = /^(?:one|other)$/;
/** Aliases in YAML can make a small file endless. */
const MAX_MESSAGES = 200_000;
const MAX_KEY_DEPTH = 16;
/** What parts the forms of a plural in Vue I18n and Laravel: `car | cars`, `car|cars`. */
const PLURAL_BAR = / \| |(?<=\w)\|(?=\S)/;

export class Catalog {
  /** By the last part of their keys, in the order of their files. */
  private readonly messages: Map<string, Message[]>;

  constructor(messages: Message[]) {
    this.messages = groupBy(messages, ({ key }) => key.at(-1) ?? '');
  }

  /** The text of the first key that has one. A key that is a text stands for itself. */
  translate(keys: readonly string[], asker: Asker): Text | undefined {
    for (const key of keys) {
      let text = this.find(key, asker)?.text;
      for (let links = 0; links < MAX_LINKS && LINK.test(text ?? ''); links++)
        text = this.find(text?.replace(LINK, '$1$2$3') ?? '', asker)?.text;
      if (text) return shown(text);
    }
    const last = keys.at(-1) ?? '';
    return PROSE.test(last) ? shown(last) : undefined;
  }

  /** A key may leave out a prefix that the template states elsewhere, or that follows from its path. */
  private find(written: string, { path, source }: Asker): Message | undefined {
    const key = partsOf(written);
    // The template, or its path, has the part between quotes, dots or slashes. `\x60` is a backtick.
    const isImplied = (part: string): boolean =>
      new RegExp(String.raw`["'\x60./_]${escapedForPattern(part)}["'\x60./]`).test(`${path} ${source}`);
    const fitting = (this.messages.get(key.at(-1) ?? '') ?? []).flatMap((message) => {
      const whole = [...partsOf(message.file.namespace), ...message.key];
      const skipped = whole.length - key.length;
      const left = message.key.slice(0, Math.max(message.key.length - key.length, 0));
      const fits = skipped >= 0 && key.every((part, index) => part === whole[skipped + index]);
      if (!fits || (written.startsWith('.') && left.length === 0) || !left.every(isImplied)) return [];
      // The more of its prefix and namespace the template names, the surer it means this one.
      const isInNamespace = message.file.namespace !== '' && isImplied(message.file.namespace);
      return { message, sureness: 2 * left.length + Number(isInNamespace) };
    });
    if (fitting.length <= 1) return fitting[0]?.message;
    const { locale } = fitting[0].message.file;
    const rivals = fitting.filter(({ message }) => message.file.locale === locale);
    const best = Math.max(...rivals.map(({ sureness }) => sureness));
    const surest = rivals.filter(({ sureness }) => sureness === best).map(({ message }) => message);
    const [nearest] = nearestFirst(
      surest.map(({ file }) => file.path),
      path,
    );
    return surest.find(({ file }) => file.path === nearest);
  }
}

/** A derivation. */
export async function catalogOf(codebase: Codebase): Promise<Catalog> {
  const files = await codebase.fact(catalogFiles);
  const messages = await Promise.all(files.map((file) => codebase.fact(messagesIn, JSON.stringify(file))));
  return new Catalog(messages.flat());
}

async function messagesIn(codebase: Codebase, key: string): Promise<Message[]> {
  const file = JSON.parse(key) as CatalogFile;
  // A catalog that does not parse leaves its keys as words, as one that is missing does.
  const content = await dataAt(codebase, file.path);
  const messages: Message[] = [];
  let visits = 0;
  const add = (value: unknown, path: string[]): void => {
    if (++visits > MAX_MESSAGES || path.length > MAX_KEY_DEPTH) return;
    if (typeof value === 'string' && value) messages.push({ key: path, text: value, file });
    if (typeof value !== 'object' || value === null) return;
    for (const [name, inner] of Object.entries(value)) {
      // Rails puts all under the locale.
      const isLocale =
        path.length === 0 &&
        name.toLowerCase().replace('_', '-') === file.locale &&
        typeof inner === 'object';
      const isPlural = path.length > 0 && PLURAL_FORM.test(name) && 'one' in value;
      add(inner, isLocale || isPlural ? path : [...path, ...partsOf(name)]);
    }
  };
  add(content, []);
  return messages;
}

/** A sentence is one part, whatever stops it has. */
function partsOf(key: string): string[] {
  return /\s/.test(key.trim()) ? [key.trim()] : key.split(/[.:]+/).filter(Boolean);
}

function shown(message: string): Text {
  const pieces = message.split(PLURAL_BAR)[0].replace(TAG, '').split(PLACEHOLDER);
  return joined(pieces.flatMap((piece, index) => (index > 0 ? [computed(''), piece] : [piece])));
}
