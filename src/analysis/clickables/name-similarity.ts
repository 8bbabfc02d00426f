// Compares a name with how developers name what can be clicked, and what only looks as if it could. In the known
// names, `ACT` stands for any of the actions and `*` for a word that no list has: `toolbar-save-btn` reads `* ACT btn`.
import known from '../../../model/words/control-names.json' with { type: 'json' };
import { CosineIndex, Lsi, TfIdf } from '../../engine/index.js';
import { words } from '../../text/words.js';
import { TermCounts } from '../term-counts.js';

const DIMENSIONS = 96;
const MIN_SIMILARITY = 0.7;
const MAX_WORDS = 5;
const BATCH_SIZE = 4096;
const MAX_NAME_LENGTH = 80;

const CLICKABLE_NAMES = known.clickable.split(', ');
const EXAMPLES = [...CLICKABLE_NAMES, ...known.inert.split(', ')].map((name) => name.split(' '));
const KNOWN_WORDS = new Set(EXAMPLES.flat());
const ACTION_WORDS = new Set(known.actions.split(', '));
/** Words that also name a state or a region, and so count only beside another: `open-menu`, but not `open`. */
const ALSO_STATES = new Set(known.alsoStates.split(', '));
/** A name that ends in one of these is a container or a part, whatever comes before: `btn-group`. */
const NOT_THE_CONTROL = new Set(known.notTheControl.split(', '));
/** A name that starts with one of these describes what the element holds: `has-link`. */
const DESCRIBING_WORD = /^(?:has|no|not|with)$/;

/** What build tools add to a name: `Toolbar__save___3g4PI`, `Toolbar_save__x1Yz2`, `save-12`. */
export const GENERATED_ENDING = /(?:___[\w-]{5}|__(?=[\w-]*[\dA-Z])[\w-]{5}|[-_]*\d{1,9})$/;
/** In `Card__editIcon` and `modal__close`, what follows the block names the element. `menu__item` needs both. */
const BLOCK_NAME = /^.*__(?!item|header)/;
/** Prefixes that say whose name it is, and nothing of the element. */
const NAMESPACES = new Set(['js', 'ui', 'is']);
const ICON_SETS = new Set(['fa', 'bi', 'mdi', 'glyphicon', 'ico', 'octicon', 'lucide', 'pi', 'ti']);
/**
 * Words that run together in lower case, with a group for each: `btnsave`, `navlink`, but not `blink` or
 * `unlink`.
 */
const JOINED = /^(btn)(.{2,})$|^(?!(?:b|un|up|down)link$)(.+)(btn|button|link)$/;

let space: LatentNames | undefined;

/** The class names, ids and tags whose nearest known name is a clickable's, each with that cosine. */
export function nameSimilarities(names: Iterable<string>): Map<string, number> {
  const found = new Map<string, number>();
  const batch = new Map<string, string[]>();
  const measure = (): void => {
    const similarities = (space ??= new LatentNames()).similarities([...batch.values()]);
    [...batch.keys()].forEach(
      (name, index) => similarities[index] > 0 && found.set(name, similarities[index]),
    );
    batch.clear();
  };
  for (const name of names) {
    const phrase = phraseOf(name);
    if (phrase.some((word) => word !== '*')) batch.set(name, phrase);
    if (batch.size === BATCH_SIZE) measure();
  }
  if (batch.size > 0) measure();
  return found;
}

/** A name in the terms of the known ones. Empty where it cannot be a control's. */
function phraseOf(name: string): string[] {
  const parts = words(name.slice(0, MAX_NAME_LENGTH).replace(GENERATED_ENDING, '').replace(BLOCK_NAME, ''))
    .flatMap((word) => JOINED.exec(word)?.slice(1).filter(Boolean) ?? word)
    .filter((word) => !NAMESPACES.has(word));
  const last = parts.at(-1) ?? '';
  const isState = parts.length === 1 && ALSO_STATES.has(last);
  if (isState || parts.length > MAX_WORDS || NOT_THE_CONTROL.has(last) || DESCRIBING_WORD.test(parts[0]))
    return [];
  return parts.map((word) => {
    if (KNOWN_WORDS.has(word)) return word;
    if (ICON_SETS.has(word)) return 'icon';
    return ACTION_WORDS.has(word) ? 'ACT' : '*';
  });
}

/** The known names in a latent space. */
class LatentNames {
  private readonly counts = new TermCounts();
  private readonly tfIdf: TfIdf;
  private readonly lsi: Lsi;
  private readonly index: CosineIndex;

  constructor() {
    for (const example of EXAMPLES) this.counts.addRow(termsOf(example));
    const counts = this.counts.build();
    this.tfIdf = TfIdf.fit(counts, { smooth: true });
    const weighted = this.tfIdf.transform(counts);
    this.lsi = Lsi.fit(weighted, { dimensions: DIMENSIONS, seed: 1 });
    this.index = new CosineIndex(this.lsi.dimensions);
    this.index.add(this.lsi.project(weighted));
  }

  similarities(phrases: string[][]): number[] {
    const queries = this.lsi.project(this.tfIdf.transform(this.counts.ofKnownTerms(phrases.map(termsOf))));
    return this.index
      .search(queries, 1)
      .map(([{ index, similarity }]) =>
        index < CLICKABLE_NAMES.length && similarity >= MIN_SIMILARITY ? similarity : 0,
      );
  }
}

/** The last word says what a thing is, and so counts twice: a `menu-link` is a link, a `link-menu` a menu. */
function termsOf(phrase: string[]): string[] {
  return [...phrase, `${phrase.at(-1)}$`];
}
