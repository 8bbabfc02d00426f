// The live DOM as it is shown: through open shadow roots, slots and same-origin frames.
// Nodes come from several windows, so `instanceof` is of no use here.

export type Root = Document | Element;

const ELEMENT_NODE = 1;
const TEXT_NODE = 3;
const DOCUMENT_NODE = 9;

/**
 * Reads what the DOM itself defines. A form's controls hide its properties (`<input name="children">`),
 * and named forms and images hide a document's.
 */
export function builtIn<N extends Node, Key extends keyof N>(node: N, key: Key): N[Key] {
  const value = Reflect.get(Object.getPrototypeOf(node), key, node);
  return typeof value === 'function' ? value.bind(node) : value;
}

export function isElement(node: Node): node is Element {
  return builtIn(node, 'nodeType') === ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === TEXT_NODE;
}

/** The slips of a script without types: a selector, the null of a query that found nothing, a shadow root. */
export function checkedRoot(root: Root): Root {
  const type = typeof root === 'object' && root !== null ? builtIn(root, 'nodeType') : undefined;
  if (type === ELEMENT_NODE || type === DOCUMENT_NODE) return root;
  throw new TypeError(`Crawlsense needs a document or an element, but got ${String(root)}.`);
}

export function documentOf(root: Root): Document {
  return isElement(root) ? builtIn(root, 'ownerDocument') : root;
}

export function elementOf(root: Root): Element {
  return isElement(root) ? root : builtIn(root, 'documentElement');
}

/** With names in lower case. */
export function attributesOf(element: Element): [name: string, value: string][] {
  const read = builtIn(element, 'getAttribute');
  return builtIn(element, 'getAttributeNames')().map((name) => [name.toLowerCase(), read(name) ?? '']);
}

export function shownChildren(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  const first = builtIn<Node, 'firstChild'>(builtIn(element, 'shadowRoot') ?? element, 'firstChild');
  for (let child = first; child; child = builtIn(child, 'nextSibling')) children.push(child);
  return children;
}

/** The element that shows this one, up to the top of its document. */
export function shownParent(element: Element): Element | undefined {
  const parent = builtIn(element, 'assignedSlot') ?? builtIn(element, 'parentNode');
  if (!parent || builtIn(parent, 'nodeType') === DOCUMENT_NODE) return undefined;
  return isElement(parent) ? parent : (parent as ShadowRoot).host;
}

/** The frame element that shows this element's document. The browser withholds it across origins. */
export function frameAround(element: Element): Element | undefined {
  return builtIn(documentOf(element), 'defaultView')?.frameElement ?? undefined;
}

/** The top element of a frame's document. The browser withholds it across origins. */
export function frameContent(element: Element): Element | undefined {
  const isFrame = element.localName === 'iframe' || element.localName === 'frame';
  const content = isFrame ? (element as HTMLIFrameElement).contentDocument : null;
  return (content && elementOf(content)) ?? undefined;
}

export function isWithin(element: Element, root: Element): boolean {
  let outer: Element | undefined = element;
  while (outer && outer !== root) outer = shownParent(outer) ?? frameAround(outer);
  return outer === root;
}

/** Whether the browser can read a list of selectors. */
export function isSelector(selectors: string): boolean {
  return CSS.supports(`selector(:not(${selectors}))`);
}
