import { Random } from '../../../engine/index.js';
import { words } from '../../../text/words.js';
import { topicInfo } from '../catalog.js';
import { phrasesOf, type LexiconSource } from '../lexicon.js';
import { thinned } from './example-forms.js';
import type { ExampleField } from './render-example.js';

export const list = (text: string): string[] => text.split(/\s+/);

/** The types that each topic's fields have, where that is not just `text`. Repeats make one likelier. */
const USUAL_TYPES = new Map(
  Object.entries({
    'password password password password text': 'password password-confirmation',
    'text text text text text text password': 'username',
    'text text password': 'api-key',
    checkbox: 'remember-me accept-terms subscribe',
    textarea: 'about',
    'textarea textarea text': 'message description public-key json source-code',
    file: 'file',
    'select select text': `name-prefix gender security-question state country card-type card-expiry-month card-expiry-year
      birth-day birth-month birth-year day month year time-zone search-filter sort-order language currency`,
    'text text text select select checkbox checkbox textarea': 'other',
    'text date': 'birth-date',
    'text text date datetime-local': 'date',
    'text number': 'number amount quantity percent duration port latitude longitude',
    'text text text text tel number password': 'one-time-code card-security-code',
    'text tel': 'phone fax',
    'text email': 'email email-confirmation',
    'text time': 'time',
    'text url': 'url',
    'text color': 'color',
    'text search': 'search',
  }).flatMap(([types, topics]) => list(topics).map((topic) => [topic, list(types)])),
);

const FOREIGN_SHARE = 0.4;
/** How often a name is one that programmers use, such as `fname`, and not its label's words. */
const CODED_NAME_SHARE = 0.5;
const FIELDS_PER_TOKEN = 8;

/** Makes up fields from the lexicon's phrases. The same calls give the same fields. */
export class FieldMaker {
  readonly random = new Random(1);
  private readonly phrases: Map<string, Record<'names' | 'english' | 'foreign', string[]>>;

  constructor(lexicon: LexiconSource) {
    const entries = Object.entries(lexicon).map(([concept, { code = '', en = '', ...languages }]) => {
      const [names, english, foreign] = [code, en, Object.values(languages).join()].map(phrasesOf);
      return [concept, { names, english, foreign }] as const;
    });
    this.phrases = new Map(entries);
  }

  fromPhrase(topic: string, foreignShare = FOREIGN_SHARE): ExampleField {
    const { random } = this;
    const { names } = this.phrasesFor(topic);
    const label = this.phrase(topic, foreignShare);
    const isCoded = topic !== 'other' && random.next() < CODED_NAME_SHARE && names.length > 0;
    const name = isCoded ? random.pick(names) : identifier(label);
    return thinned({ topic, type: this.typeFor(topic), name, label }, random);
  }

  /** A topic's phrase with any word for "again", on either side. */
  repeated(topic: string): ExampleField {
    const parts = [topic, 'confirm'].map((concept) => this.random.pick(this.phrasesFor(concept).english));
    const label =
      this.random.pick(['', 'Please enter your ', 'Type ']) + this.random.shuffle(parts).join(' ');
    return { ...this.unknown(), topic: `${topic}-confirmation`, type: this.typeFor(topic), label };
  }

  /** A valid `autocomplete` token settles the topic, even where nothing else does. */
  fromTokens(topic: string): ExampleField[] {
    const isImplied = /-confirmation|-or-/.test(topic);
    return (isImplied ? [] : (topicInfo(topic)?.autocomplete ?? [])).flatMap((token) =>
      times(FIELDS_PER_TOKEN, () => ({
        ...this.unknown(),
        topic,
        type: this.typeFor(topic),
        attributes: `autocomplete=${token}`,
      })),
    );
  }

  /** A field in words that mean nothing to the model, as most of an application's own do. */
  unknown(): ExampleField {
    const syllable = (): string => this.random.pick('bcdfgklmnprstvw') + this.random.pick('aeiou');
    const label = times(1 + this.random.below(3), () =>
      times(3 + this.random.below(2), syllable).join(''),
    ).join(' ');
    return thinned(
      { topic: 'other', type: this.typeFor('other'), name: identifier(label), label },
      this.random,
    );
  }

  /** A topic's phrase after a word that only says whose it is: `feed_password`, "Password reset URL". */
  qualified(topic: string, qualifier: string, concept = topic): ExampleField {
    const { names, english } = this.phrasesFor(concept);
    const head = this.random.pick(english.filter((phrase) => words(phrase).length <= 2));
    const label = `${qualifier} ${head}`;
    const name = identifier(
      this.random.next() < 0.5 ? label : `${qualifier} ${this.random.pick([head, ...names])}`,
    );
    return thinned({ topic, type: this.typeFor(topic), name, label }, this.random);
  }

  phrase(concept: string, foreignShare = 0): string {
    const { english, foreign } = this.phrasesFor(concept);
    return this.random.pick(this.random.next() < foreignShare && foreign.length > 0 ? foreign : english);
  }

  typeFor(topic: string): string {
    return this.random.pick(USUAL_TYPES.get(topic) ?? ['text']);
  }

  private phrasesFor(concept: string): Record<'names' | 'english' | 'foreign', string[]> {
    const phrases = this.phrases.get(concept);
    if (!phrases) throw new Error(`The lexicon has no phrases for "${concept}".`);
    return phrases;
  }
}

export function identifier(label: string): string {
  return words(label).join('_').replace(/\W/g, '');
}

export function times<Item>(count: number, make: () => Item): Item[] {
  return Array.from({ length: count }, make);
}
