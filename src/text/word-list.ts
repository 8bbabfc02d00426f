import { Phrases, type PhraseMatch } from '../engine/index.js';
import { words } from './words.js';

/** Finds concepts by their phrases. `source` has each concept's comma-separated phrases by language, as the files of `model/words` do. */
export class WordList<Concept extends string> {
  private readonly concepts: Concept[];
  private phrases: Phrases | undefined;

  constructor(private readonly source: Record<Concept, Record<string, string>>) {
    this.concepts = Object.keys(source) as Concept[];
  }

  /** The concepts that a text mentions, in its order. A phrase inside a longer one does not count. */
  in(text: string): Concept[] {
    return this.find(words(text)).map(({ meaning }) => this.concepts[meaning]);
  }

  /** The same, with `other` in the place of each word that belongs to no phrase. */
  among<Other extends string>(text: string, other: Other): (Concept | Other)[] {
    const said = words(text);
    const terms: (Concept | Other | undefined)[] = said.map(() => other);
    const matches = this.find(said);
    for (const { start, end } of matches) terms.fill(undefined, start, end);
    for (const { meaning, start } of matches) terms[start] = this.concepts[meaning];
    return terms.filter((term) => term !== undefined);
  }

  private find(said: string[]): PhraseMatch[] {
    this.phrases ??= Phrases.of(
      this.concepts.flatMap((concept, index) =>
        Object.values(this.source[concept]).flatMap((list) =>
          list.split(',').map((phrase) => [words(phrase), index] as const),
        ),
      ),
    );
    return this.phrases.find(said).filter(({ isExact }) => isExact);
  }
}
