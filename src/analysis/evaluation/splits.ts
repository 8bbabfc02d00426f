// A split is the set of sites to hold out. Forms of one site resemble each other, so no split parts them.
import { Random } from '../../engine/index.js';
import type { LabelledSet, SetForm } from './labelled-set.js';
import type { Form } from '../../page/form.js';

export type HeldOutSites = ReadonlySet<string>;

const FEW_SITES = 'Without "site" in labels.jsonl, each page counts as one.';

/** Deals the sites into folds, so that each is held out once. */
export function siteFolds(sets: readonly LabelledSet[], folds: number, seed: number): HeldOutSites[] {
  const sites = new Random(seed).shuffle([...pagesBySite(sets).keys()]);
  if (sites.length < folds)
    throw new Error(`${folds} folds need ${folds} sites, and the labels name ${sites.length}. ${FEW_SITES}`);
  return Array.from({ length: folds }, (_, fold) => new Set(sites.filter((_, at) => at % folds === fold)));
}

/**
 * The paper's protocol: each trial trains on a random share of the pages, and holds out the rest. The sites
 * that have trained least go first, so that a few hard pages cannot sway the mean of a few trials.
 */
export function randomSplits(
  sets: readonly LabelledSet[],
  share: number,
  trials: number,
  seed: number,
): HeldOutSites[] {
  const pages = pagesBySite(sets);
  if (pages.size < 2)
    throw new Error(`A split needs two sites: one to train on and one to hold out. ${FEW_SITES}`);
  const wanted = Math.max(1, Math.round(share * [...pages.values()].reduce((sum, count) => sum + count)));
  const random = new Random(seed);
  const sites = [...pages].map(([name, size]) => ({ name, size, turns: 0 }));
  return Array.from({ length: trials }, () => {
    random.shuffle(sites).sort((a, b) => a.turns - b.turns);
    let taken = 0;
    for (let count = 0; count < wanted && taken < sites.length - 1; taken++) {
      count += sites[taken].size;
      sites[taken].turns++;
    }
    return new Set(sites.slice(taken).map(({ name }) => name));
  });
}

/** In the order of the names, so that the order of the sets and of their lines changes nothing. */
function pagesBySite(sets: readonly LabelledSet[]): Map<string, number> {
  const pages = new Map<string, Set<string>>();
  for (const { name, forms, strays } of sets) {
    for (const { site, page } of [...forms, ...strays]) {
      pages.set(site, (pages.get(site) ?? new Set<string>()).add(`${name}/${page}`));
    }
  }
  return new Map([...pages].sort(([a], [b]) => (a < b ? -1 : 1)).map(([site, { size }]) => [site, size]));
}

export interface HeldOut<Answer> {
  /** The name of the form's set. */
  set: string;
  labelled: SetForm;
  answer: Answer;
}

/**
 * Trains on all that a split leaves, and answers each form that it holds out of `sets`. The `further` sets
 * only train, and a held-out site is left out of them too.
 */
export function answerHeldOut<Answer>(
  { sets, further }: { sets: readonly LabelledSet[]; further: readonly LabelledSet[] },
  sites: HeldOutSites,
  learn: (training: SetForm[]) => (form: SetForm) => Answer,
): HeldOut<Answer>[] {
  const training = [...sets, ...further].flatMap(({ forms }) => forms.filter(({ site }) => !sites.has(site)));
  if (training.length === 0) throw new Error('A split leaves no labelled field to train on.');
  const answerOf = learn(training);
  return sets.flatMap(({ name, forms }) =>
    forms
      .filter(({ site }) => sites.has(site))
      .map((labelled) => ({ set: name, labelled, answer: answerOf(labelled) })),
  );
}

export function withoutAutocomplete(form: Form): Form {
  const fields = form.fields.map((field) => {
    const attributes = Object.assign(Object.create(null), field.attributes);
    delete attributes.autocomplete;
    return { ...field, attributes };
  });
  return { ...form, fields };
}
