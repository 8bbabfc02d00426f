import { Lsi, SparseBuilder, type SparseMatrix } from '../../../engine/index.js';
import type { Field, Form } from '../../../page/form.js';
import { words, withoutAside } from '../../../text/words.js';
import type { Classifier } from '../answer.js';
import { ownWording } from './description.js';
import { groupBy } from '../../../text/group-by.js';
import { isNarrow } from './meaning.js';
import { familyOf, identifierParts, isTelling, isVague, mainPhrase, phraseKey } from './terms.js';

/** The least cosine, in the latent space, between a labelled field and a phrase that means the same. */
const SYNONYMOUS = 0.9;
/** Concepts this strong beside the strongest are kept. Dropping the rest is what merges a thing's phrases. */
const STRONG = 0.7;
const MAX_CONCEPTS = 8;
/** How many shared phrases may lie between a label and its synonym. */
const STEPS = 2;
const MAX_DOCUMENTS = 200;
const MAX_SYNONYMS = 8;
/** A longer caption is a sentence. */
const MAX_WORDS = 5;
const MIN_LETTERS = 3;

/**
 * Finds the other phrases that a project uses for a thing, by latent semantic indexing. A document is the wording
 * of a field, or the built-in phrases of a topic, and its terms are whole phrases. `<label>Stock code <input name=sku>`
 * and `<label>Article no. <input name=sku>` so put three phrases into one concept. The space is fitted around each
 * label, since a project's few large concepts would crowd out a rare one.
 */
export class Synonyms {
  private readonly documentsWith = new Map<string, string[][]>();
  /** Terms that one form has on fields that are otherwise worded differently. */
  private readonly ambiguous = new Set<string>();
  /** How each term is written where it is a field's main phrase. */
  private readonly spellings = new Map<string, string>();
  /** The forms that have each term as a field's main phrase. */
  private readonly formsWith = new Map<string, Set<Form>>();

  constructor(forms: readonly Form[], model: Classifier) {
    const documents = new Map<string, string[]>();
    for (const form of forms) {
      const wordings = new Map(form.fields.map(termsOf).map((terms) => [terms.join(), terms]));
      const uses = groupBy([...wordings.values()].flat(), (term) => term);
      for (const [term, { length }] of uses) if (length > 1) this.ambiguous.add(term);
      for (const [key, terms] of wordings) documents.set(key, terms);
      for (const field of form.fields) {
        const phrase = mainPhrase(ownWording(field));
        const term = termOf(field, phrase);
        if (!term) continue;
        this.spellings.set(term, words(phrase).join(' '));
        this.formsWith.set(term, (this.formsWith.get(term) ?? new Set()).add(form));
      }
    }
    for (const terms of [...documents.values(), ...this.builtInDocuments(model)]) {
      const telling = terms.filter((term) => !this.ambiguous.has(term));
      // A lone phrase ties nothing together.
      if (telling.length < 2) continue;
      for (const term of telling)
        if (!this.documentsWith.get(term)?.push(telling)) this.documentsWith.set(term, [telling]);
    }
  }

  of(field: Field): string[] {
    const own = termsOf(field);
    const documents = this.around(own);
    const terms = [...new Set(documents.flat())];
    if (terms.length <= 1) return [];
    const lsi = Lsi.fit(matrixOf(documents, terms), { dimensions: MAX_CONCEPTS });
    const kept = lsi.singularValues.filter((value) => value >= STRONG * lsi.singularValues[0]).length;
    const { values, columns } = lsi.project(matrixOf([own, ...terms.map((term) => [term])], terms));
    const vectorAt = (row: number): Float32Array => values.subarray(row * columns, row * columns + kept);

    const main = termOf(field, mainPhrase(ownWording(field)));
    return terms
      .filter(
        (term, index) =>
          term !== main &&
          !this.standTogether(term, main) &&
          cosine(vectorAt(0), vectorAt(index + 1)) >= SYNONYMOUS,
      )
      .flatMap((term) => this.spellings.get(term) ?? [])
      .slice(0, MAX_SYNONYMS);
  }

  /** For each built-in topic, those of its phrases that the project uses and that mean nothing else. */
  private builtInDocuments(model: Classifier): string[][] {
    const meant = [...this.spellings].flatMap(([term, phrase]) => {
      const [mention, ...others] = model.mentionsIn?.(phrase).filter(({ whole }) => whole) ?? [];
      const isOneThing = mention && others.length === 0 && isNarrow(mention.concept);
      return isOneThing ? { term, topic: `${term.split(' ')[0]} ${mention.concept}` } : [];
    });
    return [...groupBy(meant, ({ topic }) => topic).values()].map((phrases) =>
      phrases.map(({ term }) => term),
    );
  }

  private around(terms: string[]): string[][] {
    let documents = new Set<string[]>();
    for (let step = 0; step < STEPS; step++) {
      const reached = new Set([...terms, ...[...documents].flat()]);
      documents = new Set(
        [...reached].flatMap((term) => this.documentsWith.get(term) ?? []).slice(0, MAX_DOCUMENTS),
      );
    }
    return [...documents];
  }

  /** A form does not ask for one thing under two names. */
  private standTogether(term: string, other = ''): boolean {
    return [...(this.formsWith.get(other) ?? [])].some((form) => this.formsWith.get(term)?.has(form));
  }
}

function termsOf(field: Field): string[] {
  const { label, placeholder, name, id } = ownWording(field);
  const [caption, identifier] = [
    withoutAside(label ?? placeholder ?? ''),
    identifierParts(name ?? id).pop() ?? '',
  ];
  // A caption that was inferred from the layout, or a name that is computed, is too doubtful to tie phrases together.
  const isSure = (field.labelSource !== 'nearby' || !label) && !('name' in field.computed);
  const phrases = isSure ? [caption, identifier] : [caption || identifier];
  return [...new Set(phrases.flatMap((phrase) => termOf(field, phrase) ?? []))];
}

/** Undefined for a phrase that unlike things share, such as `name` or `f1`. */
function termOf(field: Field, phrase: string): string | undefined {
  const said = words(phrase).filter(isTelling);
  const letters = said.filter((word) => !isVague(word)).join('');
  return letters.length >= MIN_LETTERS && said.length <= MAX_WORDS
    ? `${familyOf(field)} ${phraseKey(phrase)}`
    : undefined;
}

/** Rows of unit length, so that a long list of phrases counts no more than one field. */
function matrixOf(documents: string[][], terms: string[]): SparseMatrix {
  const columns = new Map(terms.map((term, column) => [term, column]));
  const builder = new SparseBuilder();
  for (const document of documents) {
    for (const term of document)
      if (columns.has(term)) builder.add(columns.get(term) as number, 1 / Math.sqrt(document.length));
    builder.endRow();
  }
  return builder.build(terms.length);
}

function cosine(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, index) => sum + value * b[index], 0) / (Math.hypot(...a) * Math.hypot(...b));
}
