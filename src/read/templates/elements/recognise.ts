// Recognises an input component by its name and its props.

import { controlType } from '../../../page/form.js';
import { anyOf } from '../../../text/patterns.js';
import { asWords, isLiteral } from '../text.js';
import { controlNamed, controlOfWord, innerControlWord, isFieldTag, nameWords } from './control-names.js';
import type { Props } from './props.js';

/** A component that holds no field. */
export interface ComponentUse {
  tag: string;
  /** The words of its name. */
  parts: string[];
  props: Props;
  /** Whether it has no content. */
  isEmpty: boolean;
  /** Whether a wrapper around it names or labels a field: `<Form.Item name="city">`. */
  isWrapped: boolean;
}

/** What a component's props say of it. */
interface PropSigns {
  has: (...names: string[]) => boolean;
  /** It has a change handler. */
  isHandled: boolean;
  /** It has a two-way binding, or a value and a change handler. */
  isBound: boolean;
  isNamed: boolean;
}

const VALUE_PROPS = ['value', 'checked', 'modelvalue', 'model-value', 'selected', 'ischecked'];
/** `onChange`, `on:input`, `(valueChange)`, `@update:model-value`. */
const CHANGE_PROP = /^(?:on:?|@|\(|v-on:)(?:\w*change\w*|input|toggle|update:model-?value)\)?$/;
/** Last words of things that may have a model or a name, but take no input. */
const NOT_INPUTS = anyOf(
  `dialog modal drawer sheet menu tabs? panels? popover popup tooltip snackbar alert pagination table list form
  items? group button btn link icon label errors? message column cell header provider stepper carousel collapse
  overlay window route slot card options? view page sidebar section row wrapper container trigger content value
  addon adornment hint help description preview skeleton actions chip badge feedback`,
);
/** Names that only look like a control's: `heroicon-o-check`, `MenuCheckbox`, `q-btn-dropdown`, `x-slot:input`. */
const LOOKALIKE = /(?:icons?|\bmenu|\bslot) |\bprogress\b|\b(?:btn|button) (?:dropdown|toggle)$/;
/** What the wrappers of react-hook-form, Formik, vee-validate and their kin give a control to spread. */
export const WRAPPERS_FIELD = /^(?:\w*[fF]ield(?:Props)?|input|props|attrs|rest)$/;
const TEXT_TYPE = /^(?:text|email|password|tel|number|url|search)$/;
/** `InputType.Password` names a type as well as a literal does. */
const ENUM_MEMBER = /[a-z]\.([A-Z]\w+) $/;

/** The control that a component renders. Undefined for one that is no field. */
export function recogniseControl(component: ComponentUse): string | undefined {
  const { parts, props } = component;
  const signs = signsOf(props);
  const last = parts.at(-1) ?? '';
  // `RadioGroup.Item`, and whatever else a group of radio buttons gives a value.
  if (parts.slice(0, -1).includes('radiogroup') && signs.has('value') && !signs.isHandled) return 'radio';
  const element = props.literal('as') || props.literal('component');
  if (isFieldTag(element)) return controlFromProps(props, 'text');
  const named = controlNamed(parts);
  if (LOOKALIKE.test(parts.join(' ')) && !(named?.certain && signs.isBound && !parts.includes('menu')))
    return undefined;
  if (isContainer(parts)) return undefined;
  // A search bar that is given nothing holds its field in a file of its own.
  if (/^search(?:bar|box)$/.test(last) && props.count === 0) return undefined;

  const control = named?.control ?? innerControlWord(parts);
  let isInput: boolean;
  if (isPopUp(component)) isInput = signs.isBound || signs.isNamed;
  else if (named?.certain) isInput = !isDisplayField(component, signs);
  else if (control) isInput = isUsedAsControl(component, control, signs);
  else isInput = isUsedAsField(component, signs);
  return isInput ? controlFromProps(props, control ?? 'text') : undefined;
}

function signsOf(props: Props): PropSigns {
  const has = (...names: string[]): boolean => names.some((name) => props.has(name));
  const isHandled = [...props.keys()].some((name) => CHANGE_PROP.test(name));
  const isBound = props.twoWay !== undefined || (isHandled && has(...VALUE_PROPS)) || isGivenField(props);
  return { has, isHandled, isBound, isNamed: has('name', 'path', 'property', 'field') };
}

/** Whether a form library's wrapper hands it a field, as in `{...field}` and `value={field.value}`. */
function isGivenField(props: Props): boolean {
  return (
    /^(?:componentF|f)ield$/.test(props.spread ?? '') || /^field\.value\b/.test(props.words(...VALUE_PROPS))
  );
}

/** Whether a component's name says that it holds or shows things, rather than takes a value. */
export function isContainer(parts: string[]): boolean {
  return !controlNamed(parts) && NOT_INPUTS.test(parts.at(-1) ?? '');
}

/** A pop-up that an `input` refers to, as Angular Material's are: `<mat-datepicker #picker>`. */
function isPopUp({ parts, props }: ComponentUse): boolean {
  const isReferredTo = [...props.keys()].some((name) => name.startsWith('#'));
  return isReferredTo && /(?:picker|autocomplete)$/.test(parts.at(-1) ?? '');
}

/** `<TextField source="title">` and `<DateField value={created}>` show a record's property. */
function isDisplayField({ parts, props, isWrapped }: ComponentUse, { has, isNamed }: PropSigns): boolean {
  if (!parts.at(-1)?.endsWith('field') || isNamed) return false;
  return has('source') || (has('value') && props.count === 1 && !isWrapped);
}

/** For a name that may mean a control, or something else: `Switch`, `Dropdown`, `Text`. */
function isUsedAsControl(component: ComponentUse, control: string, signs: PropSigns): boolean {
  const { tag, parts, props, isEmpty, isWrapped } = component;
  const isSpread = props.spread !== undefined;
  const { has, isHandled, isBound, isNamed } = signs;
  const last = parts.at(-1) ?? '';
  if (isBound || (props.namedModels.length === 1 && controlNamed(parts))) return true;
  if (last === 'text')
    return has('placeholder') || (isNamed && (tag.includes(':') || parts.includes('form') || has('label')));
  if (isNamed || has('placeholder')) return true;
  // With content, `FormControl` is one more wrapper; without, it is the control.
  if (last === 'control' && isEmpty && parts.at(-2) === 'form') return true;
  if (isWrapped && (has(...VALUE_PROPS) || /^(?:switch|slider|upload|picker)$/.test(last))) return true;
  if (control === 'checkbox') return isHandled || has('checked', 'label');
  if (isSpread && (isHandled || isWrapped)) return isHandled || isEmpty;
  return control === 'text' && (has('type') || (isSpread && !controlNamed(parts)));
}

/** For a name that says nothing. */
function isUsedAsField(
  { parts, props, isWrapped }: ComponentUse,
  { has, isBound, isNamed }: PropSigns,
): boolean {
  if ((isWrapped && props.twoWay !== undefined) || isGivenField(props)) return true;
  if (isBound) return isNamed || has('label', 'placeholder') || isFormBinding(props);
  const isDescribed = has('placeholder') || TEXT_TYPE.test(props.literal('type'));
  return isNamed && (isDescribed || (has('label') && parts.includes('form')));
}

/** Angular's form directives need a control. Vue's model also opens dialogs, so there the path must be a form's. */
function isFormBinding(props: Props): boolean {
  return /ngmodel|formcontrol/.test(props.twoWay ?? '') || /form\w*\./i.test(props.binding);
}

/** `type`, `as` and `multiline` choose among the controls that a general component can render. */
export function controlFromProps(props: Props, control: string): string {
  if (control !== 'text' && control !== 'checkbox') return control;
  const type = props.first('type');
  if (isLiteral(type) && controlType('input', type) !== 'text') return controlType('input', type);
  if (props.has('multiline') || props.has('textarea')) return 'textarea';
  if (props.has('select')) return 'select';
  const member = isLiteral(type) ? type : ENUM_MEMBER.exec(asWords(type))?.[1].toLowerCase();
  const renderer = controlNamed(nameWords(props.words('as', 'component')));
  return controlOfWord(member ?? '') ?? renderer?.control ?? control;
}
