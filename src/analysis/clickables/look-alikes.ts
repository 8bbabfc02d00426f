import { SparseBuilder, sparseCosines, TfIdf, type SparseMatrix } from '../../engine/index.js';
import type { TreeElement } from '../../page/tree.js';
import { groupBy } from '../../text/group-by.js';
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
  const models = [
    ...byStyle(elements.filter((element) => evidence.has(element) && classesOf(element).length > 0)).values(),
  ]
    .slice(0, MAX_MODELS)
    .map(([first]) => first);
  const modelClasses = new Set(models.flatMap((model) => classesOf(model)));
  const related = candidates.filter((element) => {
    const classes = classesOf(element);
    return classes.some((name) => modelClasses.has(name)) && !classes.some((name) => CURRENT.test(name));
  });
  const found = new Map<TreeElement, LookAlike>();
  if (related.length === 0) return found;

  const groups = [...byStyle(related).values()].slice(0, MAX_STYLES);
  const styled = elements.filter((element) => classesOf(element).length > 0);
  const columns = new Map<string, number>();
  const tfIdf = TfIdf.fit(count(styled, columns), { smooth: true });
  const queries = tfIdf.transform(
    count(
      groups.map(([first]) => first),
      columns,
    ),
  );
  const cosines = sparseCosines(queries, tfIdf.transform(count(models, columns)));

  groups.forEach((group, index) => {
    const row = cosines.subarray(index * models.length, (index + 1) * models.length);
    const similarity = Math.max(...row);
    if (similarity < MIN_SIMILARITY) return;
    for (const element of group) found.set(element, { model: models[row.indexOf(similarity)], similarity });
  });
  return found;
}

/** Where it stands counts beside its classes, or every `pull-right` would be like a link that has that class. */
function termsOf(element: TreeElement): string[] {
  const { tag, parent } = element;
  return [...classesOf(element), `<${tag}`, `>${parent && (classesOf(parent)[0] ?? parent.tag)}`];
}

function byStyle(elements: TreeElement[]): Map<string, TreeElement[]> {
  return groupBy(elements, (element) => termsOf(element).join(' '));
}

function count(elements: TreeElement[], columns: Map<string, number>): SparseMatrix {
  const builder = new SparseBuilder();
  for (const element of elements) {
    for (const term of termsOf(element)) {
      if (!columns.has(term)) columns.set(term, columns.size);
      builder.add(columns.get(term) ?? 0);
    }
    builder.endRow();
  }
  return builder.build(columns.size);
}
