import { sparseCosines, TfIdf, type SparseMatrix } from '../../engine/index.js';
import type { TreeElement } from '../../page/tree.js';
import { groupBy } from '../../text/group-by.js';
import { TermCounts } from '../term-counts.js';
import { classesOf, type ClickSurvey } from './survey.js';

const MIN_SIMILARITY = 0.8;
/** These bound the work on a page with thousands of differently styled controls. */
const MAX_MODELS = 200;
const MAX_STYLES = 10_000;
/** The current page of a pager looks like its neighbours, and does nothing. */
const CURRENT = /active|current|selected/i;

export interface LookAlike {
  model: TreeElement;
  similarity: number;
}

/** Finds the candidates that are styled like one of the page's sure clickables. */
export function findLookAlikes(
  { elements, evidence }: ClickSurvey,
  candidates: TreeElement[],
): Map<TreeElement, LookAlike> {
  const styled = elements.filter((element) => classesOf(element).length > 0);
  const sure = styled.filter((element) => evidence.has(element));
  const models = byStyle(sure)
    .slice(0, MAX_MODELS)
    .map(([first]) => first);
  const modelClasses = new Set(models.flatMap((model) => classesOf(model)));
  const related = candidates.filter((element) => {
    const classes = classesOf(element);
    return classes.some((name) => modelClasses.has(name)) && !classes.some((name) => CURRENT.test(name));
  });
  const found = new Map<TreeElement, LookAlike>();
  if (related.length === 0) return found;

  const groups = byStyle(related).slice(0, MAX_STYLES);
  const counts = new TermCounts();
  for (const element of styled) counts.addRow(termsOf(element));
  const tfIdf = TfIdf.fit(counts.build(), { smooth: true });
  const rowsOf = (some: TreeElement[]): SparseMatrix =>
    tfIdf.transform(counts.ofKnownTerms(some.map(termsOf)));
  const cosines = sparseCosines(rowsOf(groups.map(([first]) => first)), rowsOf(models));

  groups.forEach((group, index) => {
    const row = cosines.subarray(index * models.length, (index + 1) * models.length);
    const similarity = Math.max(...row);
    if (similarity < MIN_SIMILARITY) return;
    for (const element of group) found.set(element, { model: models[row.indexOf(similarity)], similarity });
  });
  return found;
}

/**
 * Its tag and its parent count beside its classes. Otherwise each `pull-right` would be like a link with that
 * class.
 */
function termsOf(element: TreeElement): string[] {
  const { tag, parent } = element;
  return [...classesOf(element), `<${tag}`, `>${parent && (classesOf(parent)[0] ?? parent.tag)}`];
}

function byStyle(elements: TreeElement[]): TreeElement[][] {
  return [...groupBy(elements, (element) => termsOf(element).join(' ')).values()];
}
