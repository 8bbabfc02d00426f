import { CaptionFinder, type Captions } from './captions.js';
import { readFlow, type FlowControl, type Flow, type FlowPlace, type TreeReading } from './flow.js';
import { controlType, type Field, type FieldTag, type Form, type Option } from './form.js';
import { checkLimit, LIMITS } from './limits.js';
import { Names, readable } from './name.js';
import {
  attributeOf,
  isComputed,
  literalOf,
  textContentOf,
  type SourceElement,
  type TreeElement,
} from './tree.js';
import { isInert, isSet } from './visibility.js';

/** A form as plain data, beside the elements that it describes. */
export interface FoundForm<Node = SourceElement> {
  form: Form;
  /** The `form` element; for fields outside any, the landmark, dialog or root around them. */
  element: Node;
  /** In the order of `form.fields`. */
  fieldElements: Node[];
  /** In the order of `form.buttons`. */
  buttonElements: Node[];
}

const FORM_ATTRIBUTES = ['id', 'name', 'class', 'action', 'method', 'role'];
const MAX_WRAPPERS = 3;

/** Describes every field of a page or template, form by form. */
export function findForms(tree: SourceElement): FoundForm[] {
  return readForms(tree, {
    childrenOf: (element) => element.childrenNearFields,
    formOf: ({ form }) => form,
    names: new Names(),
  });
}

/** The same for any tree, so that a file and a live page get the same answers. */
export function readForms<Node extends TreeElement>(
  root: Node,
  reading: TreeReading<Node>,
): FoundForm<Node>[] {
  const { names } = reading;
  const flow = readFlow(root, reading);
  checkLimit(flow.fields.length, LIMITS.fields, 'fields in one page');
  const captions = new CaptionFinder(flow, names);
  const forms = new Map<TreeElement, FoundForm<TreeElement>>();
  const withId = idFinder(flow);

  flow.fields.forEach((control, index) => {
    const element = ownerOf(control.place, withId, reading);
    let found = forms.get(element);
    if (!found) {
      const form = { attributes: formAttributes(element), fields: [], buttons: [], language: flow.language };
      forms.set(element, (found = { form, element, fieldElements: [], buttonElements: [] }));
    }
    found.form.fields.push(describeField(control, captions.captionsOf(index), names));
    found.fieldElements.push(control.place.element);
  });

  for (const { place } of flow.buttons) {
    const found = forms.get(ownerOf(place, withId, reading));
    found?.form.buttons.push(names.captionOf(place.element) || identifierOf(place.element));
    found?.buttonElements.push(place.element);
  }
  return [...forms.values()] as FoundForm<Node>[];
}

type IdFinder = (id: string) => TreeElement | undefined;

/** Finds the first element with an id. Few pages need it. */
function idFinder({ elements }: Flow): IdFinder {
  let byId: Map<string | null, TreeElement> | undefined;
  return (id) => {
    byId ??= new Map(
      elements.map((element) => [attributeOf(element, 'id') || null, element] as const).reverse(),
    );
    return byId.get(id);
  };
}

function ownerOf({ element, region }: FlowPlace, withId: IdFinder, reading: TreeReading): TreeElement {
  const parsed = reading.formOf(element);
  const id = literalOf(element, 'form');
  if (id === null) return parsed ?? region.element;
  // A control that names its form has no other. On a live page, the browser has looked that name up.
  const named = element.rendering ? parsed : withId(id);
  if (named?.tag === 'form') return named;
  while (region.element.tag === 'form' && region.parent) region = region.parent.region;
  return region.element;
}

function formAttributes(element: TreeElement): Record<string, string> {
  const attributes: Record<string, string> = {};
  if (element.tag !== 'form') return attributes;
  for (const name of FORM_ATTRIBUTES) {
    const value = name === 'class' ? classText(element) : attributeOf(element, name);
    if (value) attributes[name] = value;
  }
  return attributes;
}

/** Classes are a set: each counts once, however they are spaced. */
function classText(element: TreeElement): string {
  const written = attributeOf(element, 'class') ?? '';
  return /\s/.test(written) ? [...new Set(written.match(/\S+/g))].join(' ') : written;
}

/** A button that says nothing may still tell what it does by these. */
function identifierOf(button: TreeElement): string {
  return readable(
    ['value', 'alt', 'name', 'id', 'class'].map((name) => attributeOf(button, name)).find(Boolean) ?? '',
  );
}

function describeField({ place, image }: FlowControl, captions: Captions, names: Names): Field {
  const { element } = place;
  const hidden = !names.sight.isInSight(element);
  const { label, labelSource, before, after, help, section } = captions;
  const tag = element.tag as FieldTag;
  const attributes: Record<string, string> = Object.create(null);
  const computed: Record<string, string> = Object.create(null);
  const written = element.attributes;
  for (let index = 0; index < written.length; index += 2) {
    const name = written[index];
    const value = name === 'class' ? classText(element) : written[index + 1];
    if (isComputed(element, name)) computed[name] = readable(value);
    else attributes[name] = value;
  }

  const field: Field = {
    tag,
    type: controlType(tag, attributes.type ?? null),
    attributes,
    computed,
    binding: readable(element.binding ?? ''),
    origin: element.origin ?? '',
    label,
    labelSource,
    before,
    after,
    help,
    section,
    image: image ? imageWords(image) : '',
    wrappers: wrapperWords(place),
    options: tag === 'select' ? optionsIn(element, false, []) : [],
    content: tag === 'textarea' ? readable(textContentOf(element)) : '',
    hidden,
    // A later step or a closed dialog is inert only while it is hidden.
    disabled: place.disabled || 'disabled' in attributes || (!hidden && isInert(element)),
  };
  if (isAriaHidden(element)) field.ariaHidden = true;
  return field;
}

function isAriaHidden(node: TreeElement | undefined, levels = MAX_WRAPPERS): boolean {
  if (!node || node.tag === 'form' || levels < 0) return false;
  return literalOf(node, 'aria-hidden') === 'true' || isAriaHidden(node.parent, levels - 1);
}

function imageWords(image: TreeElement): string {
  const source = attributeOf(image, 'src') ?? '';
  const path = source.startsWith('data:') ? '' : source.split('/').slice(-2).join(' ');
  return readable(`${path} ${attributeOf(image, 'alt') ?? ''} ${attributeOf(image, 'id') ?? ''}`);
}

function wrapperWords(field: FlowPlace): string {
  let text = '';
  let wrapper = field.parent;
  for (; wrapper?.fieldCount === 1 && field.depth - wrapper.depth <= MAX_WRAPPERS; wrapper = wrapper.parent) {
    text += ` ${attributeOf(wrapper.element, 'id') ?? ''} ${classText(wrapper.element)}`;
  }
  return readable(text);
}

function optionsIn(parent: TreeElement, inDisabledGroup: boolean, options: Option[]): Option[] {
  for (const node of parent.children) {
    if (typeof node === 'string') continue;
    const disabled = inDisabledGroup || isSet(node, 'disabled');
    if (node.tag !== 'option') {
      optionsIn(node, disabled, options);
      continue;
    }
    const content = textContentOf(node);
    const written = attributeOf(node, 'value');
    // Without a value, a browser submits the text, with only ASCII white space collapsed.
    const value = written ?? content.replace(/[ \t\n\f\r]+/g, ' ').replace(/^ | $/g, '');
    const text = readable(content) || readable(attributeOf(node, 'label') ?? '');
    const isUnknown = written === null ? node.hasComputedText : isComputed(node, 'value');
    options.push({ value: isUnknown ? null : value, text, disabled, selected: isSet(node, 'selected') });
  }
  return options;
}
