import { isBlank, isHeading, TEXTS_AFTER, TEXTS_BEFORE } from './flow.js';
import { controlRole } from './form.js';
import { WORDLESS_TAGS } from './name.js';
import { FORM_PART, HEADING } from './tag-traits.js';
import { attributeOf, mayHold, type SourceElement, type SourceNode } from './tree.js';

type ChildrenOf = (parent: SourceElement) => readonly SourceNode[];

/** An element that is being visited, and the child that the visit has come to. */
interface Step {
  parent: SourceElement;
  children: readonly SourceNode[];
  index: number;
}

/**
 * Finds the parts of a page that `findForms` reads: the fields, what may name them, the texts
 * around them, and the ancestors of all these. On real pages that is a tenth of the elements.
 */
export function fieldRegions(root: SourceElement): ChildrenOf {
  const regions = new Regions();
  regions.visit(root);
  return regions.finish();
}

class Regions {
  /** Elements to keep with all their content. */
  private readonly whole = new Set<SourceElement>();
  /** Elements to keep, with the indices of the texts to keep in them. */
  private readonly partial = new Map<SourceElement, Set<number> | undefined>();

  private readonly path: Step[] = [];
  /** How many more texts to keep, with the line breaks and images among them, after the last field and before it. */
  private ahead = 0;
  private behind = 0;
  /** The headings since the last field, and the elements that were passed by and may hold one. */
  private readonly headings: SourceElement[] = [];
  private readonly buttons: SourceElement[] = [];
  private readonly rowsWithFields = new Set<SourceElement>();
  private readonly tablesSeen = new Set<SourceElement>();
  private hasFields = false;

  visit(parent: SourceElement): void {
    const { children } = parent;
    const step = { parent, children, index: 0 };
    this.path.push(step);
    for (; step.index < children.length; step.index++) {
      const child = children[step.index];
      if (typeof child === 'string') {
        if (this.ahead === 0 || isBlank(child)) continue;
        this.keepText(parent, step.index);
        this.ahead--;
      } else if (isBreakOrImage(child)) {
        if (this.ahead > 0) this.keep(child);
      } else if (!WORDLESS_TAGS.has(child.tag)) {
        this.visitElement(child);
      }
    }
    this.path.pop();
  }

  finish(): ChildrenOf {
    if (!this.hasFields) return () => [];
    for (const button of this.buttons) this.keepWhole(button);
    for (const row of this.rowsWithFields) this.keepCaptionsOf(row);

    return (parent) => {
      const isWhole = this.whole.has(parent);
      const texts = this.partial.get(parent);
      return parent.children.filter((child, index) => {
        if (typeof child === 'string') return isWhole || texts?.has(index);
        if (isWhole) this.whole.add(child);
        return isWhole || this.partial.has(child);
      });
    };
  }

  private visitElement(element: SourceElement): void {
    const { tag } = element;
    const role = controlRoleOf(element);
    if (role === 'field') return this.addField(element);
    if (role === 'button') this.buttons.push(element);
    else if (tag === 'label' || tag === 'legend') this.keepWhole(element);
    else if (tag === 'form') this.keep(element);
    const isPassed = this.ahead === 0 && !mayHold(element, FORM_PART);
    if (isHeading(tag) || (isPassed && mayHold(element, HEADING))) this.headings.push(element);
    if (!isPassed) this.visit(element);
  }

  /** Goes backwards from a child. Returns false once it has enough, or has come to the field before. */
  private keepBefore(parent: SourceElement, children: readonly SourceNode[], end: number): boolean {
    for (let index = end - 1; index >= 0; index--) {
      const child = children[index];
      if (typeof child === 'string') {
        if (isBlank(child)) continue;
        if (this.behind-- === 0) return false;
        this.keepText(parent, index);
      } else if (isBreakOrImage(child)) this.keep(child);
      else if (controlRoleOf(child) === 'field') return false;
      else if (!WORDLESS_TAGS.has(child.tag)) {
        const inner = child.children;
        if (!this.keepBefore(child, inner, inner.length)) return false;
      }
    }
    return true;
  }

  private addField(field: SourceElement): void {
    this.hasFields = true;
    this.keepWhole(field);
    const heading = lastHeadingOf(this.headings.splice(0));
    if (heading) this.keepWhole(heading);
    this.behind = TEXTS_BEFORE;
    // Goes outwards through the ancestors, until enough texts before the field are kept.
    this.path.findLast(({ parent, children, index }) => !this.keepBefore(parent, children, index));
    this.ahead = TEXTS_AFTER;

    let row = field.parent;
    while (row && row.tag !== 'tr') row = row.parent;
    if (row) this.rowsWithFields.add(row);
  }

  /** Keeps a row's cells, so that they can be counted, and the rows that may hold its columns' captions. */
  private keepCaptionsOf(row: SourceElement): void {
    for (const cell of childElements(row)) this.keep(cell);
    const table = row.parent?.parent;
    if (!table || this.tablesSeen.has(table)) return;
    this.tablesSeen.add(table);
    const rows = childElements(table).flatMap(childElements);
    rows.forEach((candidate, index) => {
      const cells = childElements(candidate);
      const isHeader = cells.length > 1 && cells.every(({ tag }) => tag === 'th');
      const isAbove = cells.length > 1 && this.rowsWithFields.has(rows[index + 1]);
      if (isHeader || (isAbove && !this.rowsWithFields.has(candidate))) this.keepWhole(candidate);
      else this.keep(candidate);
    });
  }

  private keepText(parent: SourceElement, index: number): void {
    this.keep(parent);
    this.partial.set(parent, (this.partial.get(parent) ?? new Set<number>()).add(index));
  }

  private keepWhole(element: SourceElement): void {
    this.whole.add(element);
    this.keep(element);
  }

  private keep(element: SourceElement | undefined): void {
    for (; element && !this.partial.has(element); element = element.parent)
      this.partial.set(element, undefined);
  }
}

function controlRoleOf(element: SourceElement): ReturnType<typeof controlRole> {
  return controlRole(element.tag, element.tag === 'input' ? attributeOf(element, 'type') : null);
}

function isBreakOrImage({ tag }: SourceElement): boolean {
  return tag === 'br' || tag === 'img';
}

/** The heading that starts last among some elements and in them. */
function lastHeadingOf(nodes: readonly SourceNode[]): SourceElement | undefined {
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    if (typeof node === 'string' || WORDLESS_TAGS.has(node.tag)) continue;
    // What has a part of a form was visited, and the headings in it are listed themselves.
    const inner = mayHold(node, HEADING) && !mayHold(node, FORM_PART) && lastHeadingOf(node.children);
    if (inner || isHeading(node.tag)) return inner || node;
  }
  return undefined;
}

function childElements(element: SourceElement): SourceElement[] {
  return element.children.filter((child) => typeof child !== 'string');
}
