import { classNamesIn, selectorsFor, typeSelector, type Selector } from './selectors.js';
import { literalOf, patternOf, type TreeElement } from './tree.js';

/** An element's place in document order: its descendants have the numbers above `first`, up to `last`. */
interface Subtree {
  first: number;
  last: number;
}

/** Answers "does this selector match that element alone?" for a tree, at a cost linear in its size. */
export class SelectorIndex {
  /** Of the elements that may be a selector's scope. */
  private readonly spans = new Map<TreeElement, Subtree>();
  /** The numbers of the elements with each tag. */
  private readonly byTag = new Map<string, number[]>();
  private readonly elements: TreeElement[];
  private numbered = 0;
  /** For each tag that was asked about: the numbers of the elements that each selector matches, ascending. */
  private readonly matches = new Map<string, Map<string, number[]>>();
  private readonly anchors = new Map<TreeElement, string | undefined>();
  /** By parent and tag, each child's place among those of its tag. */
  private readonly ordinals = new Map<TreeElement, Map<string, Map<TreeElement, number>>>();

  constructor(private readonly root: TreeElement) {
    // An array that grows leaves its smaller copies behind.
    this.elements = new Array(sizeOf(root));
    this.number(root);
  }

  /** The best selector of a rank that matches the element alone, in the whole tree or else inside `scope`. */
  unique(element: TreeElement, rank: Selector['rank'], scope = this.root): string | undefined {
    if (isComponent(element))
      return rank === 'weak' ? undefined : this.uniqueForComponent(element, rank, scope);
    const selectors = selectorsFor(element.tag, (name) => settledValue(element, name));
    return selectors.find(({ css, rank: own }) => own === rank && this.count(element.tag, css, scope) === 1)
      ?.css;
  }

  /** A selector of two parts: a named ancestor, which is the form if that will do, and the element. */
  scoped(element: TreeElement, rank: Selector['rank']): string | undefined {
    const scopes: TreeElement[] = [];
    for (let ancestor = element.parent; ancestor; ancestor = ancestor.parent) {
      if (ancestor.tag === 'form' && this.anchor(ancestor)) scopes.unshift(ancestor);
      else if (scopes.length === 0 && this.anchor(ancestor)) scopes.push(ancestor);
    }
    for (const scope of scopes) {
      const type = typeSelector(element.tag);
      const isOnly = rank === 'weak' && !isComponent(element) && this.count(element.tag, type, scope) === 1;
      const own = this.unique(element, rank, scope) ?? (isOnly ? type : undefined);
      if (own) return `${this.anchor(scope)} ${own}`;
    }
    return undefined;
  }

  /** The way down from the nearest ancestor that can be named. `specialStep` may give the way to a child. */
  positional(element: TreeElement, specialStep?: (child: TreeElement) => string | undefined): string {
    const type = typeSelector(element.tag);
    const isOnly = ['html', 'body', 'main', 'form'].includes(type) && this.byTag.get(type)?.length === 1;
    const own = isOnly ? type : this.anchor(element);
    // The root of a source tree stands for the body that a browser implies.
    if (own || !element.parent) return own ?? 'body';
    const { ordinal, count } = this.ordinalOf(element);
    const step = `> ${type}${count > 1 ? `:nth-of-type(${ordinal})` : ''}`;
    return `${this.positional(element.parent, specialStep)} ${specialStep?.(element) ?? step}`;
  }

  /** The tag and type of what a component or helper renders are guesses, so only its names are used. */
  private uniqueForComponent(
    element: TreeElement,
    rank: Selector['rank'],
    scope: TreeElement,
  ): string | undefined {
    const tags = [...new Set([element.tag, 'input', 'select', 'textarea'])];
    const isUnique = (css: string): boolean =>
      tags.reduce((sum, tag) => sum + this.count(tag, typeSelector(tag) + css, scope), 0) === 1;
    const selectors = selectorsFor('', (name) => settledValue(element, name));
    const usable = selectors.filter(
      ({ css, rank: own }) => own === rank && !css.includes('[type=') && isUnique(css),
    );
    // A test id often lands on the wrapper around the control.
    return (usable.find(({ css }) => !css.startsWith('[data-')) ?? usable.at(0))?.css;
  }

  private anchor(element: TreeElement): string | undefined {
    if (!this.anchors.has(element)) this.anchors.set(element, this.unique(element, 'stable'));
    return this.anchors.get(element);
  }

  private count(tag: string, css: string, scope: TreeElement): number {
    const numbers = this.matchesOf(tag).get(matchKey(css)) ?? [];
    const { first, last } = this.spanOf(scope);
    return countUpTo(numbers, last) - countUpTo(numbers, first);
  }

  private matchesOf(tag: string): Map<string, number[]> {
    let matches = this.matches.get(tag);
    if (matches) return matches;
    this.matches.set(tag, (matches = new Map()));
    const type = typeSelector(tag);
    for (const number of this.byTag.get(tag) ?? []) {
      const element = this.elements[number];
      // Read as a checkbox, an element has the selectors with its value, whatever its type.
      const attribute = (name: string): string | null => settledValue(element, name);
      const asCheckbox = (name: string): string | null => (name === 'type' ? 'checkbox' : attribute(name));
      const withValue = attribute('value') === null ? [] : selectorsFor(tag, asCheckbox);
      const selectors = [
        type,
        ...selectorsFor(tag, attribute).map(({ css }) => css),
        ...withValue.flatMap(({ css }) => (css.includes('[value=') ? css : [])),
        ...classNamesIn(attribute).map((name) => `${type}.${name}`),
      ];
      for (const key of new Set(selectors.map(matchKey))) append(matches, key, number);
    }
    return matches;
  }

  private ordinalOf(element: TreeElement): { ordinal: number; count: number } {
    const { tag, parent = element } = element;
    const byTag = this.ordinals.get(parent) ?? new Map<string, Map<TreeElement, number>>();
    this.ordinals.set(parent, byTag);
    let alike = byTag.get(tag);
    if (!alike) {
      byTag.set(tag, (alike = new Map()));
      for (const child of parent.children)
        if (typeof child !== 'string' && child.tag === tag) alike.set(child, alike.size + 1);
    }
    return { ordinal: alike.get(element) ?? 1, count: alike.size };
  }

  private spanOf(element: TreeElement): Subtree {
    const span = this.spans.get(element);
    if (!span) throw new Error(`<${element.tag}> is not an element of this tree`);
    return span;
  }

  private number(element: TreeElement): void {
    const { tag, attributes, children } = element;
    const first = this.numbered++;
    this.elements[first] = element;
    append(this.byTag, tag, first);
    for (const child of children) if (typeof child !== 'string') this.number(child);
    const last = this.numbered - 1;
    if (element === this.root || (last > first && attributes.length > 0))
      this.spans.set(element, { first, last });
  }
}

function sizeOf({ children }: TreeElement): number {
  return children.reduce((size, child) => (typeof child === 'string' ? size : size + sizeOf(child)), 1);
}

function isComponent(element: TreeElement): boolean {
  return element.origin !== undefined;
}

/** What a selector can rest on. Of a class list that is partly computed, the literal classes serve. */
function settledValue(element: TreeElement, name: string): string | null {
  return (name === 'class' && patternOf(element, name)) || literalOf(element, name);
}

/** A page without a doctype matches `#id` and `.class` in any letter case. */
function matchKey(css: string): string {
  return css.endsWith(']') ? css : css.toLowerCase();
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  // Most lists stay at one item, and an array that has grown keeps spare room.
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** How many of the ascending numbers are at most `limit`. */
function countUpTo(numbers: number[], limit: number): number {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
