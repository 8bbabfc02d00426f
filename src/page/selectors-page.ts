import { LIMITS } from './limits.js';
import { SelectorIndex } from './selectors-index.js';
import type { SourceElement, SourceTree, TreeElement } from './tree.js';

/** Where a browser's tree has an element, if it has it at all. */
interface Located {
  index: SelectorIndex;
  element: TreeElement;
  /** Its ancestors and siblings are those that a browser gives it. */
  hasPosition: boolean;
}

/** In a larger page, positions are counted in the source tree, which differs only around misnested tags. */
const MAX_REPARSED = { elements: 100_000, characters: 5_000_000 };

/** Their content is no part of the document that `querySelectorAll` searches. */
const UNPARSED_TAGS = new Set(['template', 'noscript', 'noembed', 'noframes', 'iframe', 'xmp']);

/** Finds, for elements of one page or template, CSS selectors that match them alone. */
export class PageSelectors {
  private sourceIndex: SelectorIndex | undefined;
  private browser: Promise<(element: SourceElement) => Located | undefined> | undefined;

  /** A template's elements have no known positions: what it renders around them is not in its source. */
  readonly isTemplate: boolean;

  /** `pageSource` is the file's text where a browser reads that as it is, and undefined for a template. */
  constructor(
    private readonly tree: SourceTree,
    private readonly pageSource: string | undefined,
  ) {
    this.isTemplate = pageSource === undefined;
  }

  /** A selector that rests on the element's own names, or undefined. */
  own(element: SourceElement): string | undefined {
    return this.isTemplate || !isOutsideDocument(element) ? this.index.unique(element, 'stable') : undefined;
  }

  /** A selector that rests on its names and an ancestor's, or undefined. */
  async stable(element: SourceElement): Promise<string | undefined> {
    const own = this.own(element);
    const located = own ? undefined : await this.place(element);
    return own ?? located?.index.scoped(located.element, 'stable');
  }

  /** The best selector that there is: by names, else by kind, else by position. */
  async best(element: SourceElement): Promise<string | undefined> {
    const stable = await this.stable(element);
    const located = stable ? undefined : await this.place(element);
    if (!located) return stable;
    const { index, hasPosition } = located;
    // What is written in a template is the same on each load, however it looks.
    const written = hasPosition ? undefined : index.unique(located.element, 'generated');
    const weak = written ?? index.scoped(located.element, 'weak') ?? index.unique(located.element, 'weak');
    return weak ?? (hasPosition ? index.positional(located.element) : undefined);
  }

  private get index(): SelectorIndex {
    return (this.sourceIndex ??= new SelectorIndex(this.tree));
  }

  private async place(element: SourceElement): Promise<Located | undefined> {
    return (await (this.browser ??= this.readAsBrowser()))(element);
  }

  private async readAsBrowser(): Promise<(element: SourceElement) => Located | undefined> {
    const { tree, pageSource } = this;
    if (pageSource === undefined || !suitsParse5(tree, pageSource)) {
      return (element) => ({
        index: this.index,
        element,
        hasPosition: pageSource !== undefined && tree.isPlainHtml,
      });
    }
    const { root, byStart } = (await import('./selectors-browser-tree.js')).browserTree(pageSource);
    const index = new SelectorIndex(root);
    return (written) => {
      const element = byStart.get(written.start);
      if (element?.tag === written.tag) return { index, element, hasPosition: true };
      // A component, or part of a template in a `script`: neither is rendered yet.
      const isUnrendered = !tree.isPlainHtml && !isOutsideDocument(written);
      return isUnrendered ? { index: this.index, element: written, hasPosition: false } : undefined;
    };
  }
}

function isOutsideDocument({ parent }: TreeElement): boolean {
  return parent !== undefined && (UNPARSED_TAGS.has(parent.tag) || isOutsideDocument(parent));
}

/** parse5 takes quadratic time on deep nesting, and some thirty bytes of memory for each character. */
function suitsParse5(tree: SourceElement, source: string): boolean {
  let elements = 0;
  const isModest = (node: SourceElement | string, depth: number): boolean =>
    typeof node === 'string' ||
    (depth < LIMITS.depth &&
      ++elements <= MAX_REPARSED.elements &&
      node.children.every((child) => isModest(child, depth + 1)));
  return source.length <= MAX_REPARSED.characters && isModest(tree, 0);
}
