// Where a run of nodes has its forms, fields and buttons, for code that works on it before it becomes a tree.

import { controlRole, controlType } from '../../page/form.js';
import { resolveTags, tagOfComponent, type ComponentOptions } from './elements/components.js';
import type { Props } from './elements/props.js';
import type { StartTag, TemplateNode } from './nodes.js';

export interface TemplateField {
  /** Its place among the nodes. */
  index: number;
  tag: StartTag;
  props: Props;
  /** An input type, `select` or `textarea`. */
  control: string;
  /** The words of its name, or else its model path, or ''. */
  name: string;
}

export interface TemplateForm {
  tag: StartTag;
  props: Props;
  /** The index of its start tag, and the index past its end tag or past the last node. */
  from: number;
  to: number;
  fields: TemplateField[];
}

export interface FormOutline {
  forms: TemplateForm[];
  /** All of them, in a form or not. */
  fields: TemplateField[];
  /** The indices of the buttons. */
  buttons: number[];
}

export function outlineOf(nodes: readonly TemplateNode[], options: ComponentOptions): FormOutline {
  const resolved = resolveTags(nodes, options);
  const outline: FormOutline = { forms: [], fields: [], buttons: [] };
  let form: TemplateForm | undefined;
  nodes.forEach((tag, index) => {
    if (form && tag.type === 'end' && tag.name === form.tag.name) form.to = Math.min(form.to, index + 1);
    if (form && index >= form.to) form = undefined;
    if (tag.type !== 'start') return;
    const element = resolved[index];
    const { props } = element;
    const html = element.parts ? tagOfComponent(tag, element) : tag.name.toLowerCase();
    const type = element.control ?? props.literal('type');
    const role = controlRole(element.control && type !== 'button' ? 'input' : (html ?? ''), type);
    if (role === 'button') outline.buttons.push(index);
    else if (role === 'field') {
      const control = element.control ?? controlType(html ?? '', type);
      const field = { index, tag, props, control, name: props.words('name') || props.binding };
      outline.fields.push(field);
      form?.fields.push(field);
    } else if (html === 'form' && (!form || tag.origin)) {
      // As in the tree, a helper's form that was never closed ends where the next one starts.
      if (form) form.to = index;
      outline.forms.push(
        (form = { tag, props, from: index, to: element.endIndex ?? nodes.length, fields: [] }),
      );
      if (element.endIndex !== undefined) form.to++;
    }
  });
  return outline;
}

/** Whether the node at an index lies in one of these forms. */
export function liesIn(forms: readonly TemplateForm[], index: number): boolean {
  return forms.some(({ from, to }) => from <= index && index < to);
}
