// Forms and fields as plain data: all that the layers above know of a page.

export type FieldTag = 'input' | 'select' | 'textarea';

export interface Option {
  /** What the browser submits, or null where a template computes it. */
  value: string | null;
  text: string;
  disabled: boolean;
  selected: boolean;
}

export interface Field {
  tag: FieldTag;
  /** An input's type as a browser reads it (lower case, `text` if unknown), or else the tag. */
  type: string;
  /** The attributes whose value is known. The record has no prototype. */
  attributes: Record<string, string>;
  /** The attributes that a template computes at run time, with the words of their expressions. */
  computed: Record<string, string>;
  /** The model path that a template binds the field to, or ''. */
  binding: string;
  /** The component or helper that a template writes in place of the tag, or ''. */
  origin: string;
  label: string;
  /** `label` and `aria` are the field's accessible name; the rest were inferred from the layout. */
  labelSource: 'label' | 'aria' | 'header' | 'nearby' | 'none';
  /** The nearest other text before the field and after it, up to the neighbouring fields. */
  before: string;
  after: string;
  /** What the page says about filling it, apart from its label, placeholder and title: a line for each text. */
  help: string;
  /** The legend of its group, or else the last heading before it. */
  section: string;
  /** The file name and alternative text of an image just before it. */
  image: string;
  /** The ids and classes of the elements that wrap this field alone. */
  wrappers: string;
  /** A select's options. Empty for other fields. */
  options: Option[];
  /** A textarea's initial text. */
  content: string;
  /** Out of sight for now, by the rule of `visibility.ts`. */
  hidden: boolean;
  /** Kept from screen readers by `aria-hidden`, its own or that of a block closely around it. */
  ariaHidden?: boolean;
  /** By its own attribute or a fieldset's, or because it is inert. */
  disabled: boolean;
}

/** A `form` element's fields, or those of a region that has no such element. */
export interface Form {
  /** The `form` element's `id`, `name`, `class`, `action`, `method` and `role`, where it has them. */
  attributes: Record<string, string>;
  fields: Field[];
  /** The captions of its buttons, in order. */
  buttons: string[];
  /** The page's language tag, or ''. */
  language: string;
}

export const NOT_FIELDS: ReadonlySet<string> = new Set(['hidden', 'submit', 'button', 'reset', 'image']);
const INPUT_TYPES = new Set([
  ...NOT_FIELDS,
  ...'checkbox color date datetime-local email file month number password radio range search tel time url week'.split(
    ' ',
  ),
]);

/** A control's type as a browser reads it. */
export function controlType(tag: string, typeAttribute: string | null): string {
  if (tag !== 'input') return tag;
  const type = typeAttribute?.toLowerCase() ?? '';
  return INPUT_TYPES.has(type) ? type : 'text';
}

/** What a control is to a form. Undefined for any other element, and for hidden inputs. */
export function controlRole(tag: string, typeAttribute: string | null): 'field' | 'button' | undefined {
  if (tag === 'select' || tag === 'textarea') return 'field';
  if (tag === 'button') return 'button';
  if (tag !== 'input') return undefined;
  const type = controlType(tag, typeAttribute);
  if (type === 'hidden') return undefined;
  return NOT_FIELDS.has(type) ? 'button' : 'field';
}

/** An attribute's value, or the words of the expression that computes it, or ''. */
export function attributeText(field: Field, name: string): string {
  return field.attributes[name] ?? field.computed[name] ?? '';
}

export function isCheckable({ type }: Pick<Field, 'type'>): boolean {
  return type === 'checkbox' || type === 'radio';
}

/** All that a page says about how to fill a field, a line for each place where it says it. */
export function helpOf({ label, help, attributes: { placeholder, title } }: Field): string {
  return [...new Set([label, placeholder, title, help])].filter(Boolean).join('\n');
}
