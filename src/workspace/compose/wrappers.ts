// A component, partial or macro whose markup is one field stays one field, at the place where it is used.

import type { Span } from '../../page/tree.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { isSent } from '../../read/templates/elements/components.js';
import { controlNamed, namesCustomElement, nameWords } from '../../read/templates/elements/control-names.js';
import { Props } from '../../read/templates/elements/props.js';
import { isContainer } from '../../read/templates/elements/recognise.js';
import { writtenValue, type StartTag, type TemplateNode } from '../../read/templates/nodes.js';
import type { TemplateField, TemplateForm } from '../../read/templates/outline.js';
import { asWords, isLiteral, type Text } from '../../read/templates/text.js';
import type { CallerArguments } from './arguments.js';

/** What the control inside a wrapper may know better than the wrapper's caller. */
const FROM_CONTROL =
  /^(?:name|id|autocomplete|inputmode|pattern|min|max|step|(?:min|max)length|accept|multiple|placeholder)$/;

/** An editor that is not named as one of text, such as `UserEditor`, may hold the fields of a whole record. */
const RECORD_EDITOR = /^(?!.*(?:rich|text|markdown|html|code|wysiwyg|tiptap)).+editor$/i;
/** The end of `user.city`, but not that of `option.value`. */
const MODEL_PROPERTY = /\.(?!(?:value|name|label|id)$)\w+$/;

/** One use of another file. */
export interface FileUse {
  call: TemplateNode;
  /** The field that the call was taken for by its own words, if any. */
  guessed?: TemplateField;
  /** The file's fields as they are written, and as this use renders them. */
  written: TemplateField[];
  rendered: TemplateField[];
  nodes: TemplateNode[];
  given: CallerArguments;
  /** The call's content has fields, which may take the place of the file's own control. */
  hasGivenFields: boolean;
  isVue: boolean;
}

/** Whether the file is one field that its caller names. It may have a control for each kind of field. */
export function isWrapper({ call, guessed, written, rendered, given, hasGivenFields }: FileUse): boolean {
  const countOf = (keyOf: (field: TemplateField, index: number) => string | false): number =>
    new Set(rendered.map(keyOf).filter(Boolean)).size;
  const named = call.type === 'start' ? controlNamed(nameWords(call.name)) : undefined;
  // A calendar has a month and a year, and an editor has a toolbar. Those are not what the caller's form sends.
  const isWidget =
    guessed !== undefined &&
    named !== undefined &&
    (named.control !== 'text' || guessed.control === 'date') &&
    !RECORD_EDITOR.test(guessed.tag.name);
  const isCallers = (field: TemplateField): boolean =>
    (field.props.literal('name') !== '' && !guessed?.props.twoWay) ||
    given.get(pathOf(field).split('.')[0]) !== undefined;
  const isOfForm = (field: TemplateField, index: number): boolean =>
    isPartOfModel(field) && (!isWidget || isCallers(written[index] ?? field));
  if (countOf((field, index) => isOfForm(field, index) && pathOf(field)) > 1) return false;
  // An `Editor` or a `Picker` may be a whole group of fields, each with a caption of its own.
  const isCertain = named?.certain === true;
  const captions = countOf(({ props, control }) => control !== 'radio' && props.words('label'));
  if (call.type === 'start' && !isCertain && captions > 1) return false;
  const hasOwnName = written.some(({ props }) => props.literal('name'));
  if (guessed && (guessed.name || !hasOwnName)) return true;
  const isNamedByCaller = rendered.some((field, index) => isRenamed(written[index], field));
  return (
    !hasOwnName &&
    countOf(pathOf) < 2 &&
    (isNamedByCaller || isBoundControl(call) || given.control !== '' || (hasGivenFields && isCertain))
  );
}

/** A widget may have a `form` only to hold its own state, and then nothing sends it. */
export function hasRealForm(forms: TemplateForm[], guessed: TemplateField | undefined): boolean {
  return forms.some(({ props, fields }) => !guessed || fields.length > 1 || isSent(props));
}

export function isRenamed(written: TemplateField | undefined, { name, props }: TemplateField): boolean {
  return name !== written?.name || props.literal('name') !== written.props.literal('name');
}

/** A controlled input has no other name than that of the value that it shows. */
function pathOf({ name, props, control }: TemplateField): string {
  const shown = props.first(control === 'checkbox' ? 'checked' : 'value');
  return name || (control === 'radio' || isLiteral(shown) ? '' : asWords(shown).trim());
}

/** A control's inner state, such as `query` or `draft.value`, is no field of the form. */
function isPartOfModel(field: TemplateField): boolean {
  const { props } = field;
  return (
    props.literal('name') !== '' || props.twoWay === 'formcontrolname' || MODEL_PROPERTY.test(pathOf(field))
  );
}

function isBoundControl(call: TemplateNode): boolean {
  if (call.type !== 'start' || isContainer(nameWords(call.name))) return false;
  const props = propsOf(call);
  return props.twoWay !== undefined || props.has('onchange') || props.has('onvaluechange');
}

/** The caller's tag, with what the wrapper's own markup says of its control. */
export function wrappedField({ call, guessed, written, rendered, nodes, given, isVue }: FileUse): StartTag {
  const wanted = asWords(given.get('type')) || guessed?.control;
  const inner =
    rendered.find(({ control }) => control === wanted) ??
    rendered.find(({ control }) => control === 'text') ??
    rendered[0];
  const mayHide = /\bpassword/.test(inner.props.words('type')) && !given.get('type');
  const opensList = nodes.some(
    (node) => node.type === 'start' && node !== inner.tag && writtenValue(node, 'role') === 'combobox',
  );
  const innerControl = mayHide
    ? 'password'
    : opensList && inner.control === 'text'
      ? 'select'
      : inner.control;
  // A text box inside a list only serves it, as an upload does inside an editor, and a list inside a calendar.
  const serving =
    guessed?.control === 'date' ? /^(?:search|file|checkbox|select)$/ : /^(?:search|file|checkbox)$/;
  const serves = guessed?.control !== 'text' && serving.test(innerControl);
  const isOnlyControl = rendered.length === 1 && innerControl !== 'text' && !serves;
  const control = isOnlyControl || !guessed ? innerControl : guessed.control;

  const props = guessed?.props ?? (isBoundControl(call) ? propsOf(call as StartTag) : new Props());
  const isNamedByCaller = isRenamed(written[rendered.indexOf(inner)], inner);
  const isItsControl = control === innerControl || (inner.control === 'text' && control !== 'select');
  // A custom element keeps its name and id for itself.
  const isCustom = (tag: TemplateNode): boolean =>
    tag.type === 'start' && !isVue && !tag.origin && namesCustomElement(tag.name);
  const keepsName =
    isNamedByCaller ||
    (isItsControl && !props.has('name')) ||
    (isCustom(call) && /^(?:text|search)$/.test(control));
  for (const [name, value] of inner.props) {
    const applies = name === 'name' ? keepsName : isItsControl;
    if (/^(?:name|id)$/.test(name) && isCustom(inner.tag)) continue;
    if (applies && FROM_CONTROL.test(name) && isLiteral(value) && value) props.set(name, value);
  }
  if (isItsControl && inner.props.get('required') === '') props.set('required', '');
  // A `name` that is several words, and is not passed on, is a caption.
  if (!isNamedByCaller && props.literal('name').includes(' ')) {
    props.set('label', props.first('label', 'name'));
    props.delete('name');
  }
  const label = given.get('label') ?? captionIn(nodes) ?? inner.props.literal('label');
  if (label && !props.has('label')) props.set('label', label);
  if (given.control && inner.props.twoWay !== 'formcontrolname') props.binding = given.control;
  if (!props.has('name') && isNamedByCaller) {
    // A caller further out may yet settle the name.
    if (inner.props.has('name')) props.set('name', inner.props.first('name'));
    props.binding ||= inner.name;
  }
  if (!props.has('name') && props.namedModels.length === 1) props.binding ||= props.namedModels[0];

  const renderedBy: Span[] = [...(inner.tag.writtenAt ?? []), ...(inner.tag.renderedBy ?? [])];
  const { start, end } = call;
  const tag = guessed?.tag ?? { ...inner.tag, selfClosing: true, writtenAt: undefined, start, end };
  // With an origin, the names that were read from the control count as rendered ones.
  const origin = tag.origin ?? (props.literal('name') ? tag.name : undefined);
  return { ...tag, origin, props, control, renderedBy };
}

/** The first text in the wrapper's label that is no longer a mere variable. */
function captionIn(nodes: TemplateNode[]): Text | undefined {
  const isLabel = (node: TemplateNode): boolean => 'name' in node && /label$/i.test(node.name);
  const from = nodes.findIndex((node) => node.type === 'start' && isLabel(node));
  const to = nodes.findIndex((node) => node.type === 'end' && isLabel(node));
  return nodes
    .slice(from, from < 0 ? 0 : to)
    .flatMap((node) => (node.type === 'text' ? [node.text] : []))
    .find((text) =>
      isLiteral(text) ? /\p{L}/u.test(text) : text.some((part) => typeof part !== 'string' && part.keys),
    );
}
