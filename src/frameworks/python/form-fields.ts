// Puts the fields of a form class where a template prints the form, or one field of it.

import type { Span } from '../../page/tree.js';
import { keyText } from '../../read/templates/code/hints.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { controlForProperty } from '../../read/templates/elements/control-names.js';
import {
  writtenValue,
  type StartTag,
  type TemplateNode,
  type UnreadNode,
} from '../../read/templates/nodes.js';
import { outlineOf, type FormOutline, type TemplateField } from '../../read/templates/outline.js';
import { asWords, computed, isLiteral, type Text } from '../../read/templates/text.js';
import { capitalised } from '../../text/words.js';
import type { Codebase, Derivation } from '../codebase.js';
import {
  definedTag,
  pagesByModels,
  placeOf,
  printedElement,
  ruleOf,
  withDefinitions,
} from '../conventions/definitions.js';
import type { Page } from '../project-reader.js';
import { lastName } from './expressions.js';
import { controlsOf } from './field-rules.js';
import type { FormName } from './handlers.js';
import { formsUsed, type UsedForm } from './used-forms.js';

export interface FormObject {
  /** With its hidden fields and buttons, whose controls are `hidden` and `submit`. */
  fields: FieldDefinition[];
  /** Code that was not read may give it more fields. */
  isPartial?: boolean;
  prefix?: string;
  /** The fields and buttons that `{% crispy form %}` prints, where the form's helper changes those. */
  layout?: FieldDefinition[];
  /** A formset, of which the first form is read. */
  isRepeated?: boolean;
}

export interface FormLibrary {
  /** Its key is a `FormName` in JSON. */
  read: Derivation<FormObject | undefined>;
  idPrefix: string;
  isWtForms: boolean;
  /** The forms that template tags make, as `tag.variable`. */
  formsOfTags?: Derivation<Map<string, FormName>>;
}

/** These print the `form` element too. */
const PRINTS_ELEMENT = /crispy|(?:quick|render)_form$/;
const FORMATS = new Map(Object.entries({ number: 'numeric', email: 'email', url: 'url' }));

export async function withFormFields(codebase: Codebase, given: Page, library: FormLibrary): Promise<Page[]> {
  const { components } = given.template;
  const { forms, fields } = outlineOf(given.nodes, components);
  const isOpen = (node: TemplateNode): boolean => node.type === 'unread' && node.subject !== undefined;
  if (forms.length === 0 && fields.every(({ tag }) => tag.definition) && !given.nodes.some(isOpen))
    return [given];
  const pages: Page[] = [];
  for (const page of await pagesByModels(codebase, given)) {
    const { nodes: printed, used, posted } = await formsUsed(codebase, page, library);
    const outline = outlineOf(printed, components);
    // A form that is written out by hand still has its class's rules.
    const written = outline.forms.flatMap(({ props, fields }) =>
      /post/i.test(props.literal('method')) ? fields : [],
    );
    const byHand = written.filter(({ tag, props }) => !tag.subject && props.literal('name'));
    const nodes = posted ? withDefinitions(printed, byHand, posted.fields.map(withFormat)) : printed;
    pages.push({
      ...page,
      nodes: used.size > 0 ? new FormWriter(nodes, outline, used, library).write() : nodes,
    });
  }
  return pages;
}

/** A tag that is written by hand may be a plain text box, and then only a rule says what the field takes. */
function withFormat(field: FieldDefinition): FieldDefinition {
  const format = FORMATS.get(field.control ?? '');
  return { ...field, rules: [...field.rules, ...ruleOf('format', format, field.source)] };
}

class FormWriter {
  /** What takes the place of a node, by its index. */
  private readonly replaced = new Map<number, TemplateNode[]>();
  /** The names that each `form` element has been given. */
  private readonly printed = new Set<string>();
  private readonly labelled = new Set<Text | undefined>();
  private readonly fields: Map<number, TemplateField>;

  constructor(
    private readonly nodes: readonly TemplateNode[],
    private readonly outline: FormOutline,
    private readonly used: Map<number, UsedForm>,
    private readonly library: FormLibrary,
  ) {
    this.fields = new Map(outline.fields.map((field) => [field.index, field]));
  }

  /** The fields that the template names come first, so that a loop adds only the others. */
  write(): TemplateNode[] {
    this.nodes.forEach(
      (node, index) => node.type === 'start' && node.name === 'label' && this.writeLabel(node, index),
    );
    for (const field of this.outline.fields) this.writeField(field);
    this.nodes.forEach(
      (node, index) => node.type === 'start' && node.control === 'hidden' && this.keepHidden(node, index),
    );
    this.nodes.forEach((node, index) => node.type === 'unread' && this.writeForm(node, index));
    return this.nodes.flatMap((node, index) => this.replaced.get(index) ?? node);
  }

  /** After `{{ form.stamp(type="hidden") }}`, a loop over the form does not show that field. */
  private keepHidden({ member }: StartTag, index: number): void {
    const form = this.used.get(index);
    const field = form?.fields.find(({ name }) => name === member);
    if (form && field) this.printed.add(`${this.formAt(index)} ${nameOf(form, field)}`);
  }

  private writeLabel(tag: StartTag, index: number): void {
    const form = this.used.get(index);
    const field = form?.fields.find(({ name }) => name === tag.member);
    const id = form && field ? this.idOf(form, field) : writtenValue(tag, 'for');
    this.labelled.add(id);
    const caption = this.nodes[index + 1];
    if (!field || !id) return;
    this.replaced.set(index, [{ ...tag, props: propsOf(tag).set('for', id) }]);
    if (caption?.type === 'text' && isDefault(caption.text, field))
      this.replaced.set(index + 1, [{ ...caption, text: labelOf(field) }]);
  }

  private writeField({ index, tag, props }: TemplateField): void {
    const form = this.used.get(index);
    if (!form || tag.definition) return;
    this.dropLoopBody(index, form.loopEnd ?? index);
    const own = form.fields.find(({ name }) => name === tag.member);
    const inner = form.fields.filter(({ name }) => name.startsWith(`${asWords(tag.member)}.`));
    if (!own) {
      // A subform gives its own fields, and a name that a fully known form lacks gives none.
      const tags = inner.flatMap((field) => this.tagsOf(form, field, index));
      if (inner.length > 0 || (!form.isPartial && tag.origin)) this.replaced.set(index, tags);
      return;
    }
    if (!tag.origin) {
      const named = props.copy().set('name', nameOf(form, own));
      this.printed.add(`${this.formAt(index)} ${nameOf(form, own)}`);
      return void this.replaced.set(index, [{ ...tag, props: named, definition: own }]);
    }
    const id = writtenValue(tag, 'id') === this.library.idPrefix + own.name ? undefined : props.get('id');
    const written = props.get('label');
    const tags = this.tagsOf(form, { ...own, control: own.control ?? tag.control }, index).map((made) => {
      if (made.type !== 'start' || !made.definition) return made;
      const merged = props.copy();
      merged.delete('label');
      merged.binding = '';
      for (const { name, value } of made.attributes) merged.set(name, value);
      if (id && !made.attributes.some(({ name }) => name === 'value')) merged.set('id', id);
      if (written && !isDefault(written, own) && made.control !== 'radio') merged.set('label', written);
      // A template may ask for another type, as django-widget-tweaks lets it.
      const control = props.literal('type') && made.control === 'text' ? tag.control : made.control;
      return { ...tag, props: merged, control, definition: made.definition };
    });
    this.replaced.set(index, tags);
  }

  private writeForm(node: UnreadNode, index: number): void {
    const form = this.used.get(index);
    if (!form?.fields.length) return;
    if (form.loopEnd !== undefined && form.isRepeated && !form.isAlias)
      return void this.replaced.set(index, []);
    // An include that is given the form, and was read without showing it, prints its errors or the like.
    const isAside =
      node.name === 'include' &&
      [...this.used].some(([at, other]) => at !== index && other.fields === form.fields);
    const renderedBy = this.dropLoopBody(index, form.loopEnd ?? index);
    const shown = (node.name === 'crispy' && form.layout) || form.fields;
    const tags = isAside ? [] : shown.flatMap((field) => this.tagsOf(form, field, index));
    const fields = tags.map((tag) =>
      tag.type === 'start' && renderedBy.length > 0 ? { ...tag, renderedBy } : tag,
    );
    const needsElement = this.formAt(index) < 0 && PRINTS_ELEMENT.test(node.name);
    this.replaced.set(
      index,
      needsElement ? printedElement('form', node, fields, { method: 'post' }) : fields,
    );
  }

  /** Leaves only the body's own fields and buttons. Gives the places of the controls that stood for any field. */
  private dropLoopBody(from: number, to: number): Span[] {
    const isOwn = (index: number): boolean =>
      Boolean(this.fields.get(index)?.props.literal('name')) || this.outline.buttons.includes(index);
    const body = Array.from({ length: to - from }, (_, offset) => from + offset + 1);
    const hasOwn = body.some(isOwn);
    const dropped = body.filter((index) => !hasOwn || (this.fields.has(index) && !isOwn(index)));
    for (const index of dropped) this.replaced.set(index, []);
    return dropped.flatMap((index) => this.fields.get(index)?.tag.writtenAt ?? []);
  }

  private tagsOf(form: UsedForm, given: FieldDefinition, index: number): TemplateNode[] {
    const controls = controlsOf(given);
    if (controls[0] !== given) return controls.flatMap((control) => this.tagsOf(form, control, index));
    const place = this.nodes[index];
    const name = nameOf(form, given);
    const key = `${this.formAt(index)} ${name}`;
    if (given.control === 'hidden' || this.printed.has(key)) return [];
    this.printed.add(key);
    if (given.control === 'submit')
      return printedElement('button', place, [{ ...placeOf(place), type: 'text', text: labelOf(given) }], {
        name,
      });

    const id = this.idOf(form, given);
    const field = {
      ...given,
      label: this.labelled.has(id) ? undefined : labelOf(given),
      control: given.control ?? controlForProperty(given.name),
    };
    const origin = (place.type === 'start' ? place.origin : place.type === 'unread' && place.name) || 'form';
    const isGroup =
      field.control === 'radio' || (field.control === 'checkbox' && field.attributes?.multiple !== undefined);
    const definition = { ...field, isGuess: form.isGuess };
    if (!isGroup) return [definedTag(definition, { name, id, origin }, place)];
    return (field.options ?? [{ value: computed(''), text: labelOf(given) }]).map(({ value, text }) => {
      const tag = definedTag({ ...definition, label: text }, { name, origin }, place);
      return { ...tag, attributes: [...tag.attributes, { name: 'value', value }] };
    });
  }

  private idOf(form: UsedForm, field: FieldDefinition): Text {
    return field.attributes?.id ?? this.library.idPrefix + nameOf(form, field);
  }

  private formAt(index: number): number {
    return this.outline.forms.findIndex(({ from, to }) => from <= index && index < to);
  }
}

function nameOf({ prefix, isRepeated }: FormObject, { name }: FieldDefinition): string {
  return [prefix?.replace(/[-_]$/, ''), isRepeated && '0', ...name.split('.')].filter(Boolean).join('-');
}

function labelOf({ label, name }: FieldDefinition): Text {
  const caption = label ?? name.replace(/.*\./, '').replaceAll('_', ' ');
  return isLiteral(caption) ? capitalised(caption) : caption;
}

/** Whether a caption was only made from the field's name. */
function isDefault(caption: Text, { name }: FieldDefinition): boolean {
  return [name, lastName({ text: name })].some((each) => asWords(caption) === asWords(keyText(each)));
}
