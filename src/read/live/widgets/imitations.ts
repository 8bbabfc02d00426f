// Forms are described with native controls in the places of their widgets. These are never put in the page.
import type { LiveElement, LiveTree } from '../live-tree.js';
import { isRendered } from '../rendering.js';
import { toggleKindOf } from './faces.js';
import { findWidgets } from './find-widgets.js';
import { descendantsOf, domAttribute, shownText } from './signs.js';
import { hasState, listOptions, listsOptions } from './widget-state.js';
import { isBare, isNative, isTextBox, MAX_BELOW_YEAR, type Widget } from './widget.js';

/** The attributes that say what a field is called. */
const DESCRIBING =
  'name id formcontrolname form class aria-describedby title placeholder autocomplete data-testid'.split(' ');
/** What an editor or a search box calls itself, in any form. */
const EDITOR_NAME = /^(search|open|close)$|rich text|editor|editing area/i;
/** The attributes that say what it takes. */
const RULES = ['inputmode', 'maxlength', 'minlength', 'min', 'max', 'multiple', 'accept'];
/** The end of `code_1` and of `code[0]`. */
const BOX_NUMBER = /[-_.[]*\d*\]?$/;
/** What a text box that is its own shell passes on besides. */
const KEPT_ON_BARE_BOX = /^(data-[\w-]+|pattern|size|list|role)$/;

export class Imitations {
  private readonly widgets = new Map<Element, Widget>();
  /** What is read in the place of an element. */
  private readonly replacements = new Map<Node, Node[]>();
  /** What is read after an element's own children. */
  private readonly additions = new Map<Node, Node>();
  private readonly groupNames = new Map<Element, string>();

  constructor(private readonly page: LiveTree) {}

  addWidgetsOf(top: Element): void {
    const { widgets, helpers } = findWidgets(top);
    for (const helper of helpers) this.replacements.set(helper, []);
    for (const widget of widgets) {
      const { kind, shell, inputs, parts, backing } = widget;
      const control = imitationOf(widget, (group) => this.nameOf(group));
      const name = this.ariaNameOf(widget);
      if (name) control.setAttribute('aria-label', name);
      this.widgets.set(control, widget);
      for (const part of [...inputs, ...parts, backing]) if (part) this.replacements.set(part, []);
      // A drop zone may be a whole form. Any other shell shows its value, and at most a floating label.
      if (kind === 'drop-zone') this.additions.set(shell, control);
      else this.replacements.set(shell, [...descendantsOf(shell).filter(isFloatingLabel), control]);
    }
  }

  /** An element's children, as they are to be read. */
  among(parent: Element, children: Node[]): Node[] {
    if (this.widgets.size + this.replacements.size === 0) return children;
    const addition = this.additions.get(parent) ?? [];
    return children.flatMap((child) => this.replacements.get(child) ?? child).concat(addition);
  }

  widgetOf(control: Element): Widget | undefined {
    return this.widgets.get(control);
  }

  /** A drop-down also names itself by the option that it shows, which is no caption. */
  private ariaNameOf({ kind, face, shell, inputs, backing }: Widget): string {
    const { names, sight } = this.page;
    // A code's first box names only itself, and a code editor's hidden box tells where its caret is.
    const box = kind === 'editor' && isNative(inputs[0]) ? undefined : inputs[0];
    const sources =
      kind === 'code-boxes'
        ? [shell].filter((row) => row !== face)
        : [face, box, kind === 'drop-zone' ? undefined : backing];
    const nodes = sources.flatMap((source) => (source ? this.page.treeOf(source) : []));
    const labels = new Set(
      nodes.flatMap((node) => sight.references.listedIn(node, 'aria-labelledby')) as LiveElement[],
    );
    const captions = [...labels].filter(
      ({ element }) => element.localName === 'label' || !shell.contains(element),
    );
    const given = nodes
      .map(({ element }) => domAttribute(element, 'aria-label'))
      .find((label) => label && !EDITOR_NAME.test(label));
    const own = (kind === 'checkbox' || kind === 'radio') && toggleKindOf(face) ? shownText(face) : '';
    return captions.map((label) => names.labelTextOf(label)).join(' ') || given || own;
  }

  private nameOf(group: Element): string {
    const own = ['name', 'formcontrolname', 'id'].map((name) => domAttribute(group, name)).find(Boolean);
    if (!this.groupNames.has(group)) this.groupNames.set(group, own ?? `choice-${this.groupNames.size + 1}`);
    return this.groupNames.get(group) as string;
  }
}

function isFloatingLabel(element: Element): boolean {
  return (
    element.localName === 'label' && !element.querySelector('input, select, textarea') && isRendered(element)
  );
}

function imitationOf(widget: Widget, groupName: (group: Element) => string): Element {
  const { kind, face, shell, inputs, backing } = widget;
  const [tag, type] = nativeKind(widget);
  const control = face.ownerDocument.createElement(tag);
  const set = (name: string, value: string | null | undefined): void =>
    void (value && control.setAttribute(name, value));
  const sources = (kind === 'drop-zone' ? [face, backing] : [backing, face, inputs[0], shell]).filter(
    (source) => source !== undefined,
  );
  Object.defineProperty(control, 'form', { value: sources.filter(isNative)[0]?.form ?? null });

  if (isBare(widget))
    for (const { name, value } of face.attributes)
      if (KEPT_ON_BARE_BOX.test(name)) control.setAttribute(name, value);
  for (const name of [...DESCRIBING, ...RULES]) {
    const value = sources
      .map((source) => domAttribute(source, name))
      .find((found) => found || (found === '' && name === 'multiple'));
    if (typeof value === 'string') control.setAttribute(name, value);
  }
  // A search box asks the browser to suggest nothing, which says nothing of the field.
  if (/^(off|new-password|nope)$/.test(control.getAttribute('autocomplete') ?? ''))
    control.removeAttribute('autocomplete');
  // Angular binds the component around the face.
  if (kind !== 'radio')
    set('formcontrolname', face.closest('[formcontrolname]')?.getAttribute('formcontrolname'));
  set('type', type);
  // A label may point at any of its elements. The field gets its own id back once it has its caption.
  set('id', sources.find(isLabelled)?.id);
  for (const state of ['required', 'disabled', 'readonly'] as const)
    control.toggleAttribute(state, hasState(widget, state));

  if (kind === 'checkbox' || kind === 'radio') {
    const values = sources.map(
      (source) => domAttribute(source, 'value') ?? domAttribute(source, 'data-value'),
    );
    set('value', values.find(Boolean) ?? shownText(face));
    const group = face.closest('[role=radiogroup]') ?? face.parentElement;
    if (kind === 'radio' && group && !control.hasAttribute('name')) set('name', groupName(group));
  } else if (kind === 'code-boxes') {
    for (const name of ['minlength', 'maxlength']) set(name, String(inputs.length));
    set('title', domAttribute(face, 'aria-label'));
    set('name', domAttribute(face, 'name')?.replace(BOX_NUMBER, ''));
  } else if (tag === 'select') {
    const options = kind === 'list' ? listOptions(face) : listsOptions(backing) ? [...backing.options] : [];
    for (const { value, text, disabled } of options)
      control.append(Object.assign(face.ownerDocument.createElement('option'), { value, text, disabled }));
  }
  return control;
}

function nativeKind({ kind, face, inputs }: Widget): [tag: string, type?: string] {
  switch (kind) {
    case 'drop-down':
    case 'list':
      return ['select'];
    case 'editor':
      return ['textarea'];
    case 'checkbox':
    case 'radio':
      return ['input', kind];
    case 'drop-zone':
      return ['input', 'file'];
    case 'segments':
      return ['input', inputs.some(isYear) ? 'date' : 'time'];
    case 'picker':
      return ['input', isNative(face) ? 'text' : 'date'];
    default:
      return ['input', isTextBox(face) ? face.type : 'text'];
  }
}

function isYear(segment: Element): boolean {
  return Number(domAttribute(segment, 'aria-valuemax')) > MAX_BELOW_YEAR;
}

function isLabelled(element: Element): boolean {
  if (!element.id) return false;
  const { labels } = element as HTMLInputElement;
  if (labels) return [...labels].some((label) => label.htmlFor === element.id);
  return (
    (element.getRootNode() as ParentNode).querySelector(`label[for="${CSS.escape(element.id)}"]`) !== null
  );
}
