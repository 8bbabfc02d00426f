// Decides which tags are fields: by their names, their props and what they hold.

import { controlRole } from '../../../page/form.js';
import { joinedWords } from '../../../text/words.js';
import type { StartTag, TemplateNode } from '../nodes.js';
import { propsOf } from './attributes.js';
import type { Props } from './props.js';
import { controlOfWord, nameWords, tagNamed } from './control-names.js';
import { controlFromProps, recogniseControl, WRAPPERS_FIELD } from './recognise.js';

/** A project's own components, each with the input type or the tag that it renders. */
export type DeclaredComponents = Readonly<Record<string, string>>;

export interface ComponentOptions {
  declared?: DeclaredComponents;
  /** Whether `<Input>` is a component, rather than HTML in capitals. */
  capitalsAreComponents: boolean;
  /** In Vue, `<text-field>` is a component like `<TextField>`, rather than a custom element. */
  isVue: boolean;
  /** On a page that is already rendered, only the declared components are fields. */
  isFinishedPage: boolean;
}

/** What a start tag turns out to be. */
export interface ResolvedTag {
  props: Props;
  /** The words of a component's name. Undefined for an HTML element. */
  parts?: string[];
  /** For a component or a helper that is a field: its input type, or `select` or `textarea`. */
  control?: string;
  /** The index of a component's end tag, where it has one. */
  endIndex?: number;
  /** How many fields a component holds. */
  fieldCount: number;
  /** Whether a component has a `form` element in it. */
  holdsForm?: boolean;
}

const NAMING_WRAPPERS =
  /^(?:field|item|group|radiogroup|checkboxgroup|control|controller|wrapper|input|select)$/;
const NAMING_PROPS = ['name', 'prop', 'path', 'source', 'controlid'];
const MAX_GROUP_SIZE = 50;
/** How many components may lie around a control, up to the one that names it. */
const MAX_WRAPPER_DEPTH = 4;
/** `field.name`, `fieldProps.name` or a plain `name`. */
const FIELDS_OWN_NAME = /(?:field\w*|^)\.?name$/i;
const NUXT_UI_FIELD = /^u form (?:field|group)$/;
/** A binding that says nothing of the field: none, `value` or `field.value`. */
const PLACEHOLDER_BINDING = /^(?:field\b.*|value)?$/;
/** `Input`, but not HTML in capitals, such as `INPUT`. */
const CAPITALISED = /^[A-Z](?:.*[a-z]|$)/;

/** Resolves each start tag, by its index among the nodes. */
export function resolveTags(nodes: readonly TemplateNode[], options: ComponentOptions): ResolvedTag[] {
  const declared = new Map(
    Object.entries(options.declared ?? {}).map(([name, control]) => [joinedWords(name), control]),
  );
  const resolved: ResolvedTag[] = new Array(nodes.length);
  const fields: ResolvedTag[] = [];
  const open: { tag: StartTag; element: ResolvedTag; fieldsBefore: number; formsBefore: number }[] = [];
  let forms = 0;
  const openCounts = new Map<string, number>();
  const partsByName = new Map<string, string[]>();

  const recognise = (
    { name, selfClosing }: StartTag,
    { parts = [], props }: ResolvedTag,
  ): string | undefined => {
    const isWrapped = open.slice(-MAX_WRAPPER_DEPTH).some(({ element }) => wrapsField(element));
    return recogniseControl({ tag: name, parts, props, isEmpty: selfClosing, isWrapped });
  };
  const settle = (tag: StartTag, element: ResolvedTag, fieldsBefore: number): void => {
    element.fieldCount = fields.length - fieldsBefore;
    if (element.fieldCount > MAX_GROUP_SIZE) return;
    if (element.fieldCount > 0) return describeInner(element, fields.slice(fieldsBefore));
    element.control =
      (declared.size > 0 ? declared.get(joinedWords(tag.name)) : undefined) ??
      // A wrapper's type may be given by a caller further out.
      (tag.renderedBy && tag.control === 'text' ? controlFromProps(element.props, 'text') : tag.control) ??
      (options.isFinishedPage ? undefined : recognise(tag, element));
    if (element.control && controlRole('input', element.control) === 'field') fields.push(element);
    // A list's trigger stands for it: `<Select.Root><Select.Trigger {...props}>`.
    const list = open.at(-1)?.element;
    if (element.parts?.at(-1) === 'trigger' && list?.parts?.at(-1) === 'select')
      list.props.spread ??= element.props.spread;
  };
  /** A component that is never closed holds nothing. */
  const closeInnermost = (endIndex?: number): void => {
    const { tag, element, fieldsBefore, formsBefore } = open.pop() as (typeof open)[number];
    openCounts.set(tag.name, (openCounts.get(tag.name) ?? 0) - 1);
    element.endIndex = endIndex;
    element.holdsForm = forms > formsBefore;
    settle(tag, element, endIndex === undefined ? fields.length : fieldsBefore);
  };

  nodes.forEach((node, index) => {
    if (node.type === 'end' && openCounts.get(node.name)) {
      while (open[open.length - 1].tag.name !== node.name) closeInnermost();
      closeInnermost(index);
    }
    if (node.type !== 'start') return;
    const element: ResolvedTag = (resolved[index] = { props: propsOf(node), fieldCount: 0 });
    if ([node.name, element.props.literal('as'), element.props.literal('component')].includes('form'))
      forms++;
    if (!isComponent(node, options) && !isBoundLikeField(node, element.props)) {
      if (controlRole(node.name.toLowerCase(), element.props.literal('type')) === 'field')
        fields.push(element);
      return;
    }
    element.parts = partsByName.get(node.name) ?? nameWords(node.name);
    partsByName.set(node.name, element.parts);
    if (node.selfClosing) return settle(node, element, fields.length);
    open.push({ tag: node, element, fieldsBefore: fields.length, formsBefore: forms });
    openCounts.set(node.name, (openCounts.get(node.name) ?? 0) + 1);
  });
  while (open.length > 0) closeInnermost();
  return resolved;
}

/** The HTML element that a component stands for, if its name and its content tell. */
export function tagOfComponent(
  node: StartTag,
  { parts = [], props, fieldCount, holdsForm }: ResolvedTag,
): string | undefined {
  if (props.literal('as') === 'form' || props.literal('component') === 'form') return 'form';
  const tag = tagNamed(parts);
  if (tag !== 'form') return fieldCount === 0 || tag === 'label' || tag === 'fieldset' ? tag : undefined;
  // A `<Form>` around a `form` only provides context, and `<LoginForm />` has its `form` in a file of its own.
  const isForm = fieldCount > 0 || (!node.selfClosing && (parts.length === 1 || isSent(props)));
  return !holdsForm && isForm ? tag : undefined;
}

/** Whether a form has an action or a handler to be sent to. */
export function isSent(props: Props): boolean {
  return [...props.keys()].some((name) => /submit|^action$/.test(name));
}

function isComponent({ name, control }: StartTag, { capitalsAreComponents }: ComponentOptions): boolean {
  return control !== undefined || /[-.:]/.test(name) || (capitalsAreComponents && CAPITALISED.test(name));
}

/** Vue and Angular allow a component's name to be one lower-case word: `<multiselect v-model="tags">`. */
function isBoundLikeField({ name }: StartTag, props: Props): boolean {
  return props.twoWay !== undefined && controlOfWord(name) !== undefined && !controlRole(name, null);
}

/** `<Form.Item name="city">` and `<b-field label="City">`, but not the item of a menu. */
function wrapsField({ parts = [], props }: ResolvedTag): boolean {
  const isOfForm = parts.some((word) => /^(?:form|field|controller)$/.test(word));
  const isDescribed =
    props.binding !== '' || props.has('label') || NAMING_PROPS.some((name) => props.has(name));
  return isOfForm && isDescribed && NAMING_WRAPPERS.test(parts.at(-1) ?? '');
}

/** A control renders its wrapper's name if it spreads what the wrapper gives it, or if Nuxt UI hands that down. */
function takesName(control: Props, wrapper: string[]): boolean {
  if (control.has('name')) return !control.literal('name') && FIELDS_OWN_NAME.test(control.words('name'));
  return WRAPPERS_FIELD.test(control.spread ?? '') || NUXT_UI_FIELD.test(wrapper.join(' '));
}

/** A wrapper and its inner control are one field, with the label and the name that the wrapper was given. */
function describeInner({ parts = [], props }: ResolvedTag, inner: ResolvedTag[]): void {
  const namesFields = NAMING_WRAPPERS.test(parts.at(-1) ?? '');
  const path = props.binding || props.words(...NAMING_PROPS);
  for (const field of namesFields && path ? inner : []) {
    const isUnnamed =
      PLACEHOLDER_BINDING.test(field.props.binding) && (inner.length === 1 || !field.props.has('name'));
    if (isUnnamed) field.props.binding = path;
    if (props.has('name') && takesName(field.props, parts)) field.props.set('name', props.first('name'));
  }
  const label = props.get('label') ?? (namesFields ? props.get('title') : undefined);
  if (inner.length === 1 && label && !inner[0].props.has('label')) inner[0].props.set('label', label);
}
