import { controlRole } from './form.js';
import { checkLimit, LIMITS } from './limits.js';
import type { Names } from './name.js';
import { declaredRoleOf } from './role.js';
import { CONTROL, HEADING, SPECIAL, traitsOf, WORDLESS } from './tag-traits.js';
import { attributeOf, mayHold, type TreeElement } from './tree.js';
import { isSet } from './visibility.js';

/** How the tree of a file or of a live page is read. */
export interface TreeReading<Node extends TreeElement = TreeElement> {
  /** The children to read. A live page puts native controls in the places of its widgets. */
  childrenOf(element: Node): readonly (Node | string)[];
  /** The `form` that the parser or the browser gave a control. */
  formOf(control: Node): Node | undefined;
  readonly names: Names;
}

/** An element with what it inherits, so that no question has to climb the tree. */
export interface FlowPlace {
  readonly element: TreeElement;
  readonly parent: FlowPlace | undefined;
  readonly depth: number;
  /** The nearest element that starts a new line or caption: the text inside one reads as a whole. */
  block: FlowPlace;
  label: FlowPlace | undefined;
  cell: FlowPlace | undefined;
  // The next three are known only for controls, and for what holds one.
  /** The nearest `fieldset` or ARIA group. */
  group: FlowPlace | undefined;
  /** The nearest `form`, or failing that the nearest landmark or dialog. */
  region: FlowPlace;
  disabled: boolean;
  /** How many fields come before it, and how many it holds. */
  readonly fieldsBefore: number;
  fieldCount: number;
}

export interface FlowText {
  text: string;
  place: FlowPlace;
  /** False where a line break or another block lies between this text and the one before. */
  continues: boolean;
}

export interface FlowControl {
  place: FlowPlace;
  /** How many of the page's texts come before it. */
  textsBefore: number;
  heading: TreeElement | undefined;
  image: TreeElement | undefined;
}

/** A page in reading order. */
export interface Flow {
  fields: FlowControl[];
  buttons: FlowControl[];
  /** Each text node that is not blank, outside the controls. */
  texts: FlowText[];
  labels: FlowPlace[];
  /** All that were read. */
  elements: TreeElement[];
  /** The table rows, with their cells. */
  rows: Map<FlowPlace, FlowPlace[]>;
  language: string;
}

/** How many texts before a field and after it may describe it. */
export const TEXTS_BEFORE = 6;
export const TEXTS_AFTER = 4;

const REGION_TAGS = new Set(['dialog', 'header', 'footer', 'nav', 'search', 'aside']);
const REGION_ROLES = new Set(['form', 'search', 'dialog']);

export function isHeading(tag: string): boolean {
  return (traitsOf(tag) & HEADING) !== 0;
}

function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

export function readFlow(root: TreeElement, reading: TreeReading): Flow {
  const flow: Flow = {
    fields: [],
    buttons: [],
    texts: [],
    labels: [],
    elements: [],
    rows: new Map(),
    language: '',
  };
  let heading: TreeElement | undefined;
  let image: TreeElement | undefined;
  let textsBeforeImage = 0;
  let lastBlock: FlowPlace | undefined;
  let nodes = 0;

  const addControl = (controls: FlowControl[], place: FlowPlace): void => {
    const textsBefore = flow.texts.length;
    const isNear = textsBefore - textsBeforeImage < TEXTS_BEFORE;
    controls.push({ place, textsBefore, heading, image: isNear ? image : undefined });
    lastBlock = undefined;
  };

  const visit = (element: TreeElement, parent: FlowPlace | undefined): void => {
    const tag = element.tag;
    const traits = traitsOf(tag);
    if (traits & WORDLESS) return;
    const place = placeOf(element, traits, parent, flow.fields.length);
    flow.elements.push(element);

    const role = traits & CONTROL && controlRole(tag, tag === 'input' ? attributeOf(element, 'type') : null);
    if (role === 'field') {
      addControl(flow.fields, place);
      image = undefined;
      place.fieldCount = 1;
      return;
    }

    if (role === 'button') addControl(flow.buttons, place);
    else if (tag === 'br') lastBlock = undefined;
    else if (tag === 'img') {
      image = element;
      textsBeforeImage = flow.texts.length;
    } else if (tag === 'label') flow.labels.push(place);
    else if (tag === 'tr') flow.rows.set(place, []);
    else if (tag === 'html') flow.language ||= attributeOf(element, 'lang') ?? '';
    else if (traits & HEADING) heading = element;
    else if (place.cell === place && parent) flow.rows.get(parent)?.push(place);

    const children = reading.childrenOf(element);
    checkLimit((nodes += children.length), LIMITS.formNodes, "elements and texts in one page's forms");
    for (let index = 0; index < children.length; index++) {
      const child = children[index];
      if (typeof child !== 'string') visit(child, place);
      else if (!isBlank(child)) {
        flow.texts.push({ text: child, place, continues: lastBlock === place.block });
        lastBlock = place.block;
      }
    }
    // What a template prints in a block parts the texts around it, even if it has no words.
    if (place.element.hasComputedText && place.block === place) lastBlock = undefined;
    place.fieldCount = flow.fields.length - place.fieldsBefore;
  };

  visit(root, undefined);
  return flow;
}

function placeOf(
  element: TreeElement,
  traits: number,
  parent: FlowPlace | undefined,
  fieldsBefore: number,
): FlowPlace {
  const tag = element.tag;
  // A fieldset does not disable its legend, which may hold the box that switches it on.
  const disabler = tag === 'legend' ? parent?.parent : parent;
  const place = {
    element,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    block: parent?.block,
    label: parent?.label,
    cell: parent?.cell,
    group: parent?.group,
    region: parent?.region,
    disabled: disabler?.disabled ?? false,
    fieldsBefore,
    fieldCount: 0,
  } as FlowPlace;

  if (!parent || traits & SPECIAL || tag === 'label' || tag === 'legend') place.block = place;
  if (tag === 'label') place.label = place;
  if (tag === 'td' || tag === 'th') place.cell = place;
  if (parent && !(traits & CONTROL) && !mayHold(element, CONTROL)) return place;

  const role = declaredRoleOf(element) ?? '';
  if (tag === 'fieldset') place.disabled ||= isSet(element, 'disabled');
  if (tag === 'fieldset' || role === 'group' || role === 'radiogroup') place.group = place;
  const isLandmark = REGION_TAGS.has(tag) || REGION_ROLES.has(role);
  if (!parent || tag === 'form' || (isLandmark && parent.region.element.tag !== 'form')) place.region = place;
  return place;
}

/** The depth of the deepest element that holds both places. */
export function sharedDepth(first: FlowPlace, second: FlowPlace): number {
  let a: FlowPlace | undefined = first;
  let b: FlowPlace | undefined = second;
  while (a && b && a !== b) {
    if (a.depth >= b.depth) a = a.parent;
    else b = b.parent;
  }
  return a?.depth ?? 0;
}
