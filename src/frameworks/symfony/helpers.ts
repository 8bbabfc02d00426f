// Symfony's Twig functions.

import { variablePath } from '../../read/templates/code/arguments.js';
import type { Call } from '../../read/templates/code/call.js';
import { keyText } from '../../read/templates/code/hints.js';
import { segmentsOf } from '../../read/templates/code/tokens.js';
import type { Framework } from '../../read/templates/framework.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import { JINJA_FAMILY } from '../../read/templates/syntaxes.js';
import { computed } from '../../read/templates/text.js';
import {
  filteredPath,
  labelText,
  NOT_A_FIELD,
  pathInForm,
  propertyField,
} from '../conventions/form-objects.js';

export const symfony: Framework = { helpers: [[formFunction, JINJA_FAMILY]] };

const RENDERER = /^form_(?:row|widget|label)$/;

/** `form_start(form)`, `form_row(form.email)`, `form_widget(form)` and their kin. Each node's subject is the argument. */
function formFunction(call: Call): TemplateNode[] | undefined {
  if (!/^form(?:_|$)/.test(call.method) || !call.hasParentheses) return undefined;
  const argument = filteredPath(call.positional[0] ?? []);
  const subject = argument?.replace(/\.(?:children|createView)\b/g, '');
  return printedFor(call, argument)?.map((node) =>
    node.type === 'start' || node.type === 'unread' ? { ...node, subject } : node,
  );
}

function printedFor(call: Call, argument: string | undefined): TemplateNode[] | undefined {
  const { method } = call;
  if (method === 'form_start') return [...call.formStart(), ...call.unreadFields('possible')];
  // `form_end` renders each field that the template has not, as `form_rest` does.
  const hasRest = variablePath(call.named.get('render_rest')) !== 'false';
  if (method === 'form_end') return [...(hasRest ? call.unreadFields('possible') : []), ...call.formEnd()];
  if (method === 'form_rest') return call.unreadFields('possible');
  if (method === 'form' && call.name === method) return call.unreadFields();
  if (!RENDERER.test(method)) return undefined;

  const path = pathInForm(argument) ?? segmentsOf(argument ?? '').slice(1);
  if (path.length === 0)
    return method === 'form_widget'
      ? call.unreadFields()
      : method === 'form_row'
        ? call.unreadFields('possible')
        : undefined;
  // The two halves of a repeated field are called `first` and `second`.
  const property = path
    .join('.')
    .replace(/children\.|\.first$/g, '')
    .replace(/\.second$/, '.confirmation');
  if (NOT_A_FIELD.test(property) || property.endsWith('._token')) return [];
  // The form's own name, which the template does not show, comes before each field's.
  const name = computed(property);
  if (method === 'form_label') return call.element('label', { for: name }, labelText(call, 1, property));
  return propertyField(call, property, {
    name,
    label: method === 'form_row' ? keyText(property) : undefined,
  });
}
