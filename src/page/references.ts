import { FORM_PART, IDENTIFIED } from './tag-traits.js';
import { attributeOf, literalOf, mayHold, type TreeElement } from './tree.js';

/** Rows that repeat an id all point their labels at it. */
const MAX_LABELS = 4;

/** Follows the ids by which elements point at each other. A tree is indexed when it is first asked about. */
export class References {
  // By the root of a tree, and then by a key that `keyOf` makes.
  private readonly ids = new Map<TreeElement, Map<string, TreeElement>>();
  private readonly labels = new Map<TreeElement, Map<string, TreeElement[]>>();

  /** The elements that an attribute such as `aria-labelledby` lists. */
  listedIn(element: TreeElement, name: string): TreeElement[] {
    const ids = attributeOf(element, name)?.match(/\S+/g);
    if (!ids) return [];
    return ids.flatMap((id) => indexAround(element, this.ids, collectIds).get(keyOf(element, id)) ?? []);
  }

  /** The `label` around a control, and those whose `for` is its id. */
  labelsOf(control: TreeElement): TreeElement[] {
    const id = attributeOf(control, 'id');
    const pointing = (id && indexAround(control, this.labels, collectLabels).get(keyOf(control, id))) || [];
    const around = closest(control, 'label');
    return around && literalOf(around, 'for') === null ? [around, ...pointing] : pointing;
  }
}

/** The element itself, or its nearest ancestor, that has this tag. */
export function closest(element: TreeElement | undefined, tag: string): TreeElement | undefined {
  while (element && element.tag !== tag) element = element.parent;
  return element;
}

function indexAround<Target>(
  element: TreeElement,
  indices: Map<TreeElement, Map<string, Target>>,
  collect: (root: TreeElement, index: Map<string, Target>) => void,
): Map<string, Target> {
  let root = element;
  while (root.parent) root = root.parent;
  let index = indices.get(root);
  if (!index) {
    indices.set(root, (index = new Map()));
    collect(root, index);
  }
  return index;
}

function collectIds(element: TreeElement, byId: Map<string, TreeElement>): void {
  const id = attributeOf(element, 'id');
  if (id && !byId.has(keyOf(element, id))) byId.set(keyOf(element, id), element);
  if (!mayHold(element, IDENTIFIED)) return;
  for (const child of element.children) if (typeof child !== 'string') collectIds(child, byId);
}

function collectLabels(element: TreeElement, byTarget: Map<string, TreeElement[]>): void {
  const target = element.tag === 'label' && attributeOf(element, 'for');
  if (target) {
    const key = keyOf(element, target);
    const labels = byTarget.get(key) ?? [];
    if (labels.length < MAX_LABELS) byTarget.set(key, [...labels, element]);
  }
  if (!mayHold(element, FORM_PART)) return;
  for (const child of element.children) if (typeof child !== 'string') collectLabels(child, byTarget);
}

/** Each frame and shadow root has ids of its own. */
function keyOf({ rendering }: TreeElement, id: string): string {
  return rendering ? `${rendering.idScope} ${id}` : id;
}
