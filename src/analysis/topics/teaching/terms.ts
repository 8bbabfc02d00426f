import { SparseBuilder, type SparseMatrix } from '../../../engine/index.js';
import { withoutAside, words } from '../../../text/words.js';
import type { Description } from '../../../workspace/settings/label.js';

/** Words of markup, of translation keys and of politeness, which say nothing of what a field asks for. */
const FILLER = new Set(
  `input field fld form txt text textbox textarea checkbox tb box ctl ctrl control ddl dropdown select sel chk cb edit
   a an the your you my of please enter choose required optional label lbl common general generic`.split(
    /\s+/,
  ),
);

/** At the end of a phrase, these leave its subject as it is: a SKU code is a SKU. */
export const NUMBERING = new Set(['number', 'num', 'no', 'nr', 'code', 'id']);
/** These name nothing without a word before them, or a form around them. */
const VAGUE = new Set([
  ...NUMBERING,
  ...'name title type value data key date time info item option status mode list line description'.split(' '),
]);

const PREPOSITIONS = new Set('of for per in to from by de du des del di von fur'.split(' '));
const MAX_SUBJECT_WORDS = 8;

export interface Phrase {
  subject: string[];
  /** What follows a preposition, or ''. */
  complement: string;
}

/** Parts of a name such as `order.items[3].sku` or `ctl00$main$sku`. */
const NAME_SEPARATOR = /[.[\]$:/]+/;
/** The words of a computed part stand between spaces: `sku[{{ row }}]` reads `sku[ row ]`. */
const COMPUTED_INDEX = /\[ [^[\]]* \]/g;

const WEIGHTS = { outerName: 0.3, caption: 2, placeholder: 0.5, triples: 0.75 };
const GRAM_LENGTH = 3;
const MAX_WORDS = 12;
const MAX_TEXT = 300;

/** The words that describe a field, each with its weight. What people read weighs more than identifiers do. */
export function weightedWords({ name, id, label, placeholder }: Description): Map<string, number> {
  const identifiers = unit(sum([identifierWords(name), 1], [identifierWords(id), 1]));
  const captions = unit(sum([plainWords(label), 1], [plainWords(placeholder), WEIGHTS.placeholder]));
  return sum([identifiers, 1], [captions, WEIGHTS.caption]);
}

/** Whether a field's main phrase is a label's with words left out, as `Email` is of `Confirm email`. */
export function lacksQualifier(field: Description, label: Description): boolean {
  const [own, labelled] = [field, label].map((each) => plainWords(mainPhrase(each)));
  return own.size > 0 && own.size < labelled.size && [...own.keys()].every((word) => labelled.has(word));
}

/** Only fields of one family can be alike: a box to tick never asks for what a text input does. */
export function familyOf({ type }: Description): string {
  return type === 'checkbox' || type === 'radio' || type === 'file' || type === 'password' ? type : 'text';
}

/** Turns descriptions into rows of unit length over words and their letter triples, which match `zipcode` to `zip code`. */
export class Vocabulary {
  private readonly columns = new Map<string, number>();
  private readonly builder = new SparseBuilder();
  readonly rows: SparseMatrix;

  constructor(descriptions: readonly Description[]) {
    for (const description of descriptions) {
      for (const [term, weight] of termsOf(description)) {
        if (!this.columns.has(term)) this.columns.set(term, this.columns.size);
        this.builder.add(this.columns.get(term) as number, weight);
      }
      this.builder.endRow();
    }
    this.rows = this.builder.build(this.columns.size + 1);
  }

  /** All unknown terms go into one last column, so that they still make a field less like any known one. */
  rowsOf(descriptions: readonly Description[]): SparseMatrix {
    for (const description of descriptions) {
      let unknown = 0;
      for (const [term, weight] of termsOf(description)) {
        const column = this.columns.get(term);
        if (column === undefined) unknown += weight * weight;
        else this.builder.add(column, weight);
      }
      this.builder.add(this.columns.size, Math.sqrt(unknown));
      this.builder.endRow();
    }
    return this.builder.build(this.columns.size + 1);
  }
}

function termsOf(description: Description): Map<string, number> {
  const family = familyOf(description);
  const terms = new Map<string, number>();
  for (const [word, weight] of weightedWords(description)) {
    terms.set(`${family} ${word}`, weight);
    const count = word.length - GRAM_LENGTH + 1;
    for (let start = 0; start < count; start++) {
      const gram = `${family}:${word.slice(start, start + GRAM_LENGTH)}`;
      terms.set(gram, (terms.get(gram) ?? 0) + (WEIGHTS.triples * weight) / Math.sqrt(count));
    }
  }
  return unit(terms);
}

export function isVague(word: string): boolean {
  return VAGUE.has(word) || isNumber(word);
}

export function isPreposition(word: string): boolean {
  return PREPOSITIONS.has(word);
}

export function isNumber(word: string): boolean {
  return /^\d/.test(word);
}

/** A phrase's subject comes before any preposition: `Price per SKU` is a price. A sentence has none. */
export function parsePhrase(text: string): Phrase {
  const all = words(withoutAside(text));
  const end = all.findIndex((word, index) => index > 0 && index < all.length - 1 && PREPOSITIONS.has(word));
  const subject = (end < 0 ? all : all.slice(0, end)).filter(isTelling);
  return {
    subject: subject.length > MAX_SUBJECT_WORDS ? [] : subject,
    complement: end < 0 ? '' : all.slice(end).join(' '),
  };
}

/** What says most of a field: its caption, or else the last part of its name or id. */
export function mainPhrase({ label, placeholder, name, id }: Description): string {
  return withoutAside(label ?? placeholder ?? identifierParts(name ?? id).pop() ?? '');
}

/** Equal for the spellings of one phrase, such as `Zip code` and `zipCode`. */
export function phraseKey(text: string): string {
  return words(text).filter(isTelling).join('');
}

export function isTelling(word: string): boolean {
  return !FILLER.has(word);
}

/** The last part names the field; those before it name what it belongs to. Numbers and variables only count rows. */
export function identifierParts(identifier = ''): string[] {
  return identifier
    .replace(COMPUTED_INDEX, '')
    .split(NAME_SEPARATOR)
    .filter((part) => /\D/.test(part));
}

function plainWords(text = ''): Map<string, number> {
  const kept = words(text.slice(0, MAX_TEXT)).filter(isTelling);
  return new Map(kept.slice(0, MAX_WORDS).map((word) => [word, 1]));
}

function identifierWords(identifier?: string): Map<string, number> {
  const parts = identifierParts(identifier);
  const last = plainWords(parts.pop());
  return sum([last, 1], [plainWords(parts.join(' ').replace(/\d+/g, ' ')), WEIGHTS.outerName]);
}

function sum(...parts: [terms: Map<string, number>, factor: number][]): Map<string, number> {
  const total = new Map<string, number>();
  for (const [terms, factor] of parts) {
    for (const [term, weight] of terms) total.set(term, (total.get(term) ?? 0) + factor * weight);
  }
  return total;
}

function unit(terms: Map<string, number>): Map<string, number> {
  let squares = 0;
  for (const weight of terms.values()) squares += weight * weight;
  for (const [term, weight] of terms) terms.set(term, weight / Math.sqrt(squares));
  return terms;
}
