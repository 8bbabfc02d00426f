// Helpers that are named after their control and take the field's name first: Laravel's `Form::email('to')`,
// CakePHP's `$this->Form->control('to')`, CodeIgniter's `form_input('to')`, and a project's own.

import type { Framework } from '../../read/templates/framework.js';
import { computed, isLiteral } from '../../read/templates/text.js';
import { stringOf } from '../../read/templates/code/arguments.js';
import { keyText, translationIn } from '../../read/templates/code/hints.js';
import {
  controlForProperty,
  controlNamed,
  controlOfWord,
  innerControlWord,
  nameWords,
} from '../../read/templates/elements/control-names.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import type { Call } from '../../read/templates/code/call.js';
import { anyOf } from '../../text/patterns.js';

export const laravel: Framework = {
  helpers: [
    [builderHelper, ['php', 'blade', 'jinja', 'django', 'twig']],
    [functionHelper, ['php', 'blade']],
  ],
};

const FORM_BUILDER = /^[Ff]orm(?:Field)?$|[a-z]Form$|_form$|^html\(\)$/;
const HTML_BUILDER = /^c?html$/i;
/** Names of calls that read a form, or print something other than a field. */
const NOT_A_FIELD = anyOf(
  `(?:get|set|has|is|add|filter|clean|saniti[sz]e|valid|check_|unlock|fill).*
  .*(?:error|hidden|token|csrf|value|label|options|help|hint).* .*buttons? id name data old delete`,
  'i',
);
const MAY_PRINT_FIELD = /input|select|dropdown|radio|check|text|field/i;
const FIELD_NAME = /^[a-z_][\w.[\]-]*$/i;

/** The methods of a form builder or an HTML builder, and functions that start with `form_`. */
function builderHelper(call: Call): TemplateNode[] | undefined {
  const method = call.method.replace(/^form_/, '');
  const isForm = FORM_BUILDER.test(call.receiver) || method !== call.method;
  if (!call.hasParentheses || !(isForm || HTML_BUILDER.test(call.receiver))) return undefined;
  if (/^(?:open(?:_multipart)?|model|create|begin(?:Form)?)$/.test(method)) return call.formStart();
  if (/^(?:close|end(?:Form)?)$/.test(method)) return call.formEnd();
  if (/^(?:submit|button|submitButton)$/.test(method)) return call.element('button', {}, call.text(0) ?? '');

  // Laravel's `Form::input` takes the type first.
  const type = call.name === 'Form::input' && call.text(1) ? controlOfWord(call.words(0)) : undefined;
  if (type) return call.field({ control: type, name: call.text(1) });

  const position = namePosition(call);
  if (method === 'label' && position >= 0) {
    const name = call.text(position) ?? '';
    return call.element('label', { for: name }, call.text(1 - position) ?? keyText(name));
  }
  if (NOT_A_FIELD.test(method)) return undefined;
  const named = controlNamed(nameWords(method));
  return fieldOf(call, isForm ? formControl(call, method) : named?.certain ? named.control : undefined);
}

/** A plain function prints a field if it is told the field's `name`, or if it is seen to print: `echo draw_select('size')`. */
function functionHelper(call: Call): TemplateNode[] | undefined {
  if (call.receiver || !call.hasParentheses || !MAY_PRINT_FIELD.test(call.method)) return undefined;
  const parts = nameWords(call.method);
  if (parts.length < 2 || NOT_A_FIELD.test(call.method)) return undefined;
  if (call.named.has('name')) return fieldOf(call, innerControlWord(parts));
  const named = controlNamed(parts);
  return named?.certain && call.isPrinted ? fieldOf(call, named.control) : undefined;
}

/** Which of the first two arguments is the field's name, or -1. */
function namePosition(call: Call): number {
  return call.positional.slice(0, 2).findIndex((value) => FIELD_NAME.test(stringOf(value) ?? ''));
}

function formControl(call: Call, method: string): string | undefined {
  // Yii chooses the control in a chained call: `->passwordInput()`.
  const chained = call.following
    .filter(({ text }) => text.startsWith('->'))
    .map(({ text }) => controlNamed(nameWords(text))?.control);
  const chosen = chained.find(Boolean);
  if (chosen) return chosen;
  if (/^(?:control|field|input)$/.test(method)) return controlForProperty(call.words(namePosition(call)));

  const parts = nameWords(method);
  const named = controlNamed(parts)?.control ?? parts.map(controlOfWord).find(Boolean);
  if (named || !call.isFirst || !/^[A-Z]/.test(call.receiver)) return named;
  // Whatever else a form's class prints for a name is a field of the project's own kind.
  return parts.at(-1) === 'list' ? 'select' : 'text';
}

function fieldOf(call: Call, control: string | undefined): TemplateNode[] | undefined {
  const position = namePosition(call);
  if (!control || (position < 0 && !call.named.has('name'))) return undefined;
  const property = position < 0 ? undefined : call.text(position);
  // A model, as an argument or a prefix, puts its own name around the property's.
  const name =
    isLiteral(property) && (position === 1 || property.includes('.')) ? computed(property) : property;
  const next = call.positional[position + 1];
  const caption = next && translationIn(next);
  if (caption) return call.field({ control, name, label: caption });
  return call.field({
    control,
    name,
    options: control === 'select' ? next : undefined,
    value: control === 'radio' ? next : undefined,
  });
}
