// Django's and WTForms's form objects, which print themselves and their fields.

import type { Call } from '../../read/templates/code/call.js';
import type { Framework } from '../../read/templates/framework.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import {
  fieldPathIn,
  labelText,
  NOT_A_FIELD,
  partsOfForm,
  pathInForm,
  propertyField,
} from '../conventions/form-objects.js';

export const django: Framework = {
  helpers: [
    [(call) => partsOfForm(call.name, printedFormObject(call, 'id_')), ['django']],
    // Jinja serves both Django and WTForms, whose ids differ.
    [(call) => partsOfForm(call.name, printedFormObject(call, undefined)), ['jinja']],
  ],
};

/** No control stands directly in these elements, so there `form.title` is a plain value. */
const IN_CAPTION = /<(?:h[1-6]|a|button|option)(?:\s[^<>]*)?>[^<]*$/;
/** A legend may hold the box that turns its group on, but this is the group's own name. */
const GROUP_NAME = { place: /<legend(?:\s[^<>]*)?>[^<]*$/, property: /^(?:label|legend|title)$/ };
const WHOLE_FORM = /^(?:as_(?:p|ul|div|table)|render)$/;

/** `{{ form.email }}`, `{{ form.email(size=20) }}`, `{{ form.email.label }}` and `{{ form.as_p }}`. */
function printedFormObject(call: Call, idPrefix: string | undefined): TemplateNode[] | undefined {
  const path = call.isFirst && call.isPrinted ? pathInForm(call.name) : undefined;
  if (!path && call.isFirst && call.isPrinted && /\.as_(?:p|ul|div|table)$/.test(call.name))
    return call.unreadFields();
  if (!path || IN_CAPTION.test(call.preceding)) return undefined;
  // A field of WTForms may hold a form, whose fields' names start with its own.
  const own = idPrefix === undefined && !NOT_A_FIELD.test(path[0]) ? fieldPathIn(path) : path.slice(0, 1);
  const [property, member] = [own.join('-'), path[own.length]];
  if (!property) return call.hasParentheses ? undefined : call.unreadFields();
  if (WHOLE_FORM.test(property)) return call.unreadFields();
  if (NOT_A_FIELD.test(property)) return [];
  if (GROUP_NAME.property.test(property) && GROUP_NAME.place.test(call.preceding)) return undefined;
  const id = idPrefix === undefined ? undefined : idPrefix + property;
  if (member === 'label' || member === 'label_tag')
    return call.element('label', { for: id ?? property }, labelText(call, 0, own[own.length - 1]));
  const isField = member === undefined || /^as_(?:field_group|widget)$/.test(member);
  return isField ? propertyField(call, property, { name: property, id }) : [];
}
