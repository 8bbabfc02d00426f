import { readForms, type FoundForm } from '../../page/find-forms.js';
import type { TreeReading } from '../../page/flow.js';
import { readable } from '../../page/name.js';
import { LiveTree, type LiveElement } from './live-tree.js';
import { isCheckable, type Field } from '../../page/form.js';
import {
  builtIn,
  documentOf,
  elementOf,
  frameContent,
  isElement,
  isText,
  isWithin,
  shownChildren,
  type Root,
} from './nodes.js';
import { Imitations } from './widgets/imitations.js';
import { domAttribute, wrappersOf } from './widgets/signs.js';
import { widgetValue } from './widgets/widget-state.js';
import type { FieldElement, Widget } from './widgets/widget.js';

export type { FieldElement };

export interface LiveForm extends FoundForm<Element> {
  /** For each field that is no plain control, its widget. The field's element is then the widget's face. */
  widgets: (Widget | undefined)[];
  /** For each field, whether it lies in the root that was asked for. The others are its context. */
  wanted: boolean[];
}

/** Describes the forms that have a field in `root`, with those of the same-origin frames in it. */
export function liveForms(root: Root): LiveForm[] {
  const scope = elementOf(root);
  const top = elementOf(documentOf(root));
  const page = new LiveTree();
  const imitations = new Imitations(page);
  const tops = new Set([top]);
  const reading: TreeReading<LiveElement> = {
    names: page.names,
    childrenOf({ element }) {
      const content = frameContent(element);
      if (content) tops.add(content);
      return imitations
        .among(element, shownChildren(element))
        .flatMap<LiveElement | string>((child) =>
          isText(child) ? child.data : isElement(child) ? page.treeOf(child) : [],
        );
    },
    formOf({ element }) {
      const { form } = element as FieldElement;
      return form ? page.treeOf(outermostForm(form)) : undefined;
    },
  };

  const forms: LiveForm[] = [];
  for (const each of tops) {
    imitations.addWidgetsOf(each);
    for (const found of readForms(page.treeOf(each), reading)) {
      const { element } = found.element;
      const controls = found.fieldElements.map((field) => field.element as FieldElement);
      const widgets = controls.map((control) => imitations.widgetOf(control));
      const fieldElements = controls.map((control, index) => widgets[index]?.face ?? control);
      const wanted = fieldElements.map(
        (field) => scope === top || scope === element || isWithin(field, scope),
      );
      if (!wanted.includes(true)) continue;
      found.form.fields.forEach((field, index) => {
        const widget = widgets[index];
        if (widget) updateWidget(field, widget, page);
        else updateControl(field, controls[index], page);
      });
      const buttonElements = found.buttonElements.map((button) => button.element);
      forms.push({ form: found.form, element, fieldElements, buttonElements, widgets, wanted });
    }
  }
  return forms;
}

/**
 * A component may put a form of its own in another, and to a person they are one. Broken markup nests whole
 * forms too, and those have an address or a button that sends them.
 */
function outermostForm(form: Element): Element {
  const outer = builtIn(form, 'parentElement');
  const around = outer && builtIn(outer, 'closest')('form');
  const isWhole = (): boolean => builtIn(form, 'matches')('[action], [method], :has([type=submit])');
  return around && !isWhole() ? outermostForm(around) : form;
}

/** Puts the field's present state in place of what its markup says. */
function updateControl(field: Field, element: FieldElement, page: LiveTree): void {
  // The tree leaves out what may have been typed.
  const written = element.getAttribute('value');
  if (written !== null) field.attributes.value = written;
  if (field.tag === 'textarea') field.content = readable(element.textContent ?? '');
  // A file input that alone is hidden has a button or a drop zone in its place.
  if (field.type === 'file')
    field.hidden &&= !wrappersOf(element, 1).some((wrapper) => page.isInSight(wrapper));
  field.disabled ||= element.matches(':disabled, [aria-disabled=true]');
  for (const state of ['required', 'readonly']) {
    if (field.attributes[`aria-${state}`] === 'true') field.attributes[state] ??= '';
  }
  updateValue(field, isCheckable(field) ? (element as HTMLInputElement).checked : element.value);
}

function updateWidget(field: Field, widget: Widget, page: LiveTree): void {
  const { face, shell, inputs, backing } = widget;
  field.hidden = !page.isInSight(shell);
  field.disabled ||= page.isInert(shell);
  const id = [backing, face, inputs[0], shell]
    .map((source) => source && domAttribute(source, 'id'))
    .find(Boolean);
  if (id) field.attributes.id = id;
  updateValue(field, widgetValue(widget));
}

function updateValue(field: Field, value: string | boolean): void {
  if (value === true) field.attributes.checked = '';
  else delete field.attributes.checked;
  for (const option of field.options) option.selected = option.value === value;
}
