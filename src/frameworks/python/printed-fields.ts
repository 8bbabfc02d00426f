// A template alone tells a form by its variable's name. These find the fields that only the form's class gives away.

import { propsOf } from '../../read/templates/elements/attributes.js';
import { isFieldTag } from '../../read/templates/elements/control-names.js';
import type { CodeNode, StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { asWords, isLiteral } from '../../read/templates/text.js';
import { definedTag } from '../conventions/definitions.js';
import type { FormObject } from './form-fields.js';

/** `for field in form` or `for row in formset.forms`. A wizard or a filter set holds its form as `form`. */
const LOOP = /^for\s+(\w+)\s+in\s+(\w+)(?:\.form(?=\.\w))?(?:\.(\w+))?/;
/** `f.email`, `f.email(size=9)`, `f.email|safe`, and `f.email` as the first argument of a macro or a tag. */
const PRINTED = /^(?:[\w.]*field\w*[(\s]\s*)?(\w+)(?:\.(\w+))?\s*(?:$|[(|,)]|\s\w+=)/;
const SHOWS_NO_CONTROL = /^[\w.]*(?:error|label|help|hidden)\w*[(\s]/;
const WHOLE_FORM = /^(?:visible_fields|as_(?:p|ul|div|table))?$/;
/** `name="{{ form.email.html_name }}"` */
const NAME_OF_FIELD = /^(\w+)\.(\w+)\.(?:html_)?name$/;

/** `given` has the views' forms by their variables. */
export function withPrintedFields(nodes: TemplateNode[], given: Map<string, FormObject>): TemplateNode[] {
  const forms = new Map(given);
  return nodes.flatMap((node, index): TemplateNode[] => {
    if (node.type === 'start' && !node.subject && isFieldTag(node.name)) {
      const name = propsOf(node).get('name');
      const [, subject, member] = (!isLiteral(name) && NAME_OF_FIELD.exec(asWords(name).trim())) || [];
      return [subject && forms.has(subject) ? { ...node, subject, member } : node];
    }
    if (node.type !== 'code') return [node.type === 'start' ? inOuterForm(node, forms) : node];
    const [, item, list, part = 'forms'] = LOOP.exec(node.code) ?? [];
    const formset = forms.get(list);
    if (formset?.isRepeated && part === 'forms') {
      forms.set(item, { ...formset, isRepeated: false });
      return [node];
    }
    const next = nodes[index + 1];
    const hasPrinted = next && next.type !== 'code' && 'subject' in next && next.start < node.end;
    return hasPrinted ? [node] : [node, ...printedBy(node, forms)];
  });
}

/** `form.address.form.city` is the field `address.city` of `form`. */
function inOuterForm(tag: StartTag, forms: Map<string, FormObject>): StartTag {
  const [subject, ...path] = tag.subject?.split(/[. ]/) ?? [];
  const member = [...path.filter((name) => name !== 'form'), asWords(tag.member)].join('.');
  const isInner =
    path.length > 0 && forms.get(subject)?.fields.some(({ name }) => `${name}.`.startsWith(`${member}.`));
  return isInner ? { ...tag, subject, member } : tag;
}

function printedBy(node: CodeNode, forms: Map<string, FormObject>): TemplateNode[] {
  const loop = LOOP.exec(node.code);
  const mayPrint =
    (node.role === 'output' || /^\w*field\b/.test(node.code)) && !SHOWS_NO_CONTROL.test(node.code);
  const [subject, member = ''] = loop?.slice(2) ?? (mayPrint ? PRINTED.exec(node.code)?.slice(1) : []) ?? [];
  const form = forms.get(subject);
  const { start, end, writtenAt } = node;
  if (form && WHOLE_FORM.test(member))
    return [
      { type: 'unread', name: loop ? 'for' : subject, fields: 'certain', subject, start, end, writtenAt },
    ];
  const field = form?.fields.find(({ name }) => name === member);
  if (!field) return [];
  // The tag only says which field is meant. `FormWriter` then gives it its control, label and definition.
  const tag = definedTag(
    { ...field, control: 'text', label: undefined },
    { name: member, origin: subject },
    node,
  );
  return [{ ...tag, definition: undefined, subject, member }];
}
