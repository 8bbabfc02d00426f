// A live page as the one tree. Elements and their rendering are read when they are first asked about, so a question
// about one button does not lay out the whole page.
import { controlRole, isCheckable } from '../../page/form.js';
import { LIMITS } from '../../page/limits.js';
import { Names } from '../../page/name.js';
import { roleOf } from '../../page/role.js';
import type { Rendering, TreeElement } from '../../page/tree.js';
import { isInert, Sight } from '../../page/visibility.js';
import { delegatesOf, hasClickHandler } from './handlers.js';
import {
  attributesOf,
  builtIn,
  documentOf,
  frameAround,
  frameContent,
  isElement,
  isText,
  isWithin,
  shownChildren,
  shownParent,
} from './nodes.js';
import { hidesAll, takesRoom, topModalOf } from './rendering.js';

const LEFT_OUT = new Set(['script', 'style', 'noscript', 'template', 'link', 'meta', 'base']);

/** Answers for live elements by the rules of `page/`. It remembers what it has read, so use it for one pass only. */
export class LiveTree {
  readonly sight = new Sight();
  readonly names = new Names(this.sight);
  private readonly elements = new Map<Element, LiveElement>();
  private readonly idScopes = new Map<Node, number>();
  private readonly modals = new Map<Document, Element | undefined>();

  treeOf(element: Element): LiveElement {
    let live = this.elements.get(element);
    if (!live) this.elements.set(element, (live = new LiveElement(element, this)));
    return live;
  }

  roleOf(element: Element): string | undefined {
    return roleOf(this.treeOf(element));
  }

  accessibleNameOf(element: Element): string {
    return this.names.accessibleNameOf(this.treeOf(element));
  }

  captionOf(element: Element): string {
    return this.names.captionOf(this.treeOf(element));
  }

  isInSight(control: Element): boolean {
    return this.sight.isInSight(this.treeOf(control));
  }

  isInert(element: Element): boolean {
    return isInert(this.treeOf(element));
  }

  idScopeOf(element: Element): number {
    const root = builtIn(element, 'getRootNode')();
    if (!this.idScopes.has(root)) this.idScopes.set(root, this.idScopes.size);
    return this.idScopes.get(root) ?? 0;
  }

  isBehindModal(element: Element): boolean {
    const document = documentOf(element);
    if (!this.modals.has(document)) this.modals.set(document, topModalOf(document));
    const [modal, frame] = [this.modals.get(document), frameAround(element)];
    return (
      (modal !== undefined && !isWithin(element, modal)) || (frame !== undefined && this.isBehindModal(frame))
    );
  }
}

/** Shadow roots, slots and same-origin frames are part of the tree, where they are shown. What was typed is not. */
export class LiveElement implements TreeElement, Rendering {
  readonly tag: string;
  private readonly known: {
    attributes?: string[];
    children?: (LiveElement | string)[];
    depth?: number;
    style?: CSSStyleDeclaration;
    concealed?: boolean;
    delegates?: ReadonlySet<Element>;
  } = {};

  constructor(
    readonly element: Element,
    private readonly tree: LiveTree,
  ) {
    this.tag = builtIn(element, 'localName').toLowerCase();
  }

  get attributes(): string[] {
    return (this.known.attributes ??= this.readAttributes());
  }

  get parent(): LiveElement | undefined {
    const parent = shownParent(this.element) ?? frameAround(this.element);
    return parent && this.tree.treeOf(parent);
  }

  get children(): (LiveElement | string)[] {
    return (this.known.children ??= this.content().flatMap<LiveElement | string>((child) => {
      if (isText(child)) return child.data;
      return isElement(child) && !LEFT_OUT.has(child.localName) ? this.tree.treeOf(child) : [];
    }));
  }

  get rendering(): Rendering {
    return this;
  }

  get concealed(): boolean {
    return (this.known.concealed ??= hidesAll(this.element, this.style));
  }

  get takesRoom(): boolean {
    return takesRoom(this.element, this.style);
  }

  get transparent(): boolean {
    return this.style.opacity === '0';
  }

  get pointer(): boolean {
    return this.style.cursor === 'pointer';
  }

  get handler(): boolean {
    return this.delegates.has(this.element) || hasClickHandler(this.element);
  }

  get behindModal(): boolean {
    return this.tree.isBehindModal(this.element);
  }

  get idScope(): number {
    return this.tree.idScopeOf(this.element);
  }

  private get style(): CSSStyleDeclaration {
    return (this.known.style ??= getComputedStyle(this.element));
  }

  private get depth(): number {
    return (this.known.depth ??= (this.parent?.depth ?? -1) + 1);
  }

  /** The elements whose clicks this one, an ancestor or the document listens for. */
  private get delegates(): ReadonlySet<Element> {
    if (this.known.delegates) return this.known.delegates;
    const outer =
      this.tag === 'html' ? new Set(delegatesOf(documentOf(this.element))) : this.parent?.delegates;
    const own = delegatesOf(this.element);
    return (this.known.delegates = outer && own.length === 0 ? outer : new Set([...(outer ?? []), ...own]));
  }

  private content(): Node[] {
    if (this.tag === 'textarea' || this.depth >= LIMITS.depth) return [];
    if (this.tag !== 'iframe' && this.tag !== 'frame') return shownChildren(this.element);
    const content = frameContent(this.element);
    return content ? [content] : [];
  }

  private readAttributes(): string[] {
    const input = this.element as HTMLInputElement;
    // React mirrors what is typed in the attribute.
    const isTyped =
      this.tag === 'input' && controlRole(this.tag, input.type) === 'field' && !isCheckable(input);
    return attributesOf(this.element).flatMap(([name, value]) => {
      if (isTyped && name === 'value') return [];
      return [name, (name === 'href' && foreignAddress(this.element)) || value];
    });
  }
}

/** Under a `base` element, even a relative link may lead to another origin. */
function foreignAddress(element: Element): string | undefined {
  const { origin, href } = element as HTMLAnchorElement;
  return /^https?:/.test(origin) && origin !== documentOf(element).defaultView?.origin ? href : undefined;
}

/** Returns a test for fields and buttons. It remembers their ancestors, so use it for one pass only. */
export function sightTest(): (control: Element) => boolean {
  const page = new LiveTree();
  return (control) => page.isInSight(control);
}
