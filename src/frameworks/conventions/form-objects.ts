// What the form objects of Django, WTForms and Symfony have in common, and the macros that are given one.

import type { Framework } from '../../read/templates/framework.js';
import { JINJA_FAMILY } from '../../read/templates/syntaxes.js';
import { computed, type Text } from '../../read/templates/text.js';
import { stringOf, variablePath, type TokenRun } from '../../read/templates/code/arguments.js';
import { keyText } from '../../read/templates/code/hints.js';
import { isGroup, isOperator, segmentsOf } from '../../read/templates/code/tokens.js';
import {
  controlForProperty,
  controlNamed,
  controlOfWord,
  nameWords,
} from '../../read/templates/elements/control-names.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import type { Call, FieldFacts } from '../../read/templates/code/call.js';
import { anyOf } from '../../text/patterns.js';

export const formObjects: Framework = { helpers: [[renderedFormObject, JINJA_FAMILY]] };

const FORM_VARIABLE = /^(?:form\d*|frm)$|^form_|_form$|[a-z]Form$|^adminform$|formset$/;
/** What a form object has besides its visible fields. */
export const NOT_A_FIELD =
  anyOf(String.raw`errors? non_\w+_errors form_errors media instance initial data vars fields forms prefix
  helper is_(?:bound|valid|multipart) (?:hidden|visible)_\w+ management_form _?token csrf\w* nonce next id pk cleaned_data
  next_(?:url|page) (?:redirect|return)_to return_url came_from \w+_hidden`);
/** What a field has, where a subform would have a field. */
const OF_A_FIELD =
  anyOf(String.raw`errors? label\w* help\w* description name \w*_name \w*id id_\w+ value \w*data initial field form vars
  flags type widget\w* \w*choices css_\w+ as_\w+ is_\w+ default entries validators render_kw \w+_tag csrf\w* \d+`);
const BUTTON = /^(?:submit\d*|save|cancel|send)$|^submit_|^save_?and|^btn_|(?:button|btn|_submit)$/i;
/** The markup just before a field, where it wraps a checkbox: `<div class="form-check"><label>{{`. */
const IN_CHECKBOX = /class="[^"]*(?:check|switch)[^<>]*>\s*(?:<label[^<>]*>\s*)?\{[{%][-\s]*$/;
const FORM_RENDERER = /^(?:form|crispy|include|(?:bootstrap|render|quick)_form(?:set)?)$/;
const FIELD_RENDERER = /field|input|render|checkbox|select|textarea|form_?(?:group|row)/i;
/** A macro that prints something about a field, and not the field: `field_errors`, `form_label`. */
const NOT_A_RENDERER =
  /^(?!.*with_errors).*(?:error|help|label$|value|_name$|_id$|choices|hidden|url|path|dump|^_|^trans)/i;

/** The path after the form's variable, for `form.email` or `view.login_form.email.label`. */
export function pathInForm(path: string | undefined): string[] | undefined {
  const segments = segmentsOf(path ?? '');
  const form = segments.findLastIndex(
    (segment, index) => FORM_VARIABLE.test(segment) && (index === 0 || /(?<!management_)form$/.test(segment)),
  );
  return form < 0 ? undefined : segments.slice(form + 1);
}

/** The part of a path in a form that names a field: `address.city`, of `address.city.label`. */
export function fieldPathIn(path: string[]): string[] {
  const end = path.findIndex((segment, index) => index > 0 && OF_A_FIELD.test(segment));
  return path.slice(0, end < 0 ? undefined : end);
}

/** Tells the nodes that print `form` or `form.email` which form object, and which of its fields, they belong to. */
export function partsOfForm(path: string, nodes: TemplateNode[] | undefined): TemplateNode[] | undefined {
  if (!nodes) return undefined;
  const inForm = pathInForm(path) ?? segmentsOf(path).slice(1);
  const subject = segmentsOf(path)
    .slice(0, -inForm.length || undefined)
    .join('.');
  return nodes.map((node) =>
    node.type === 'unread'
      ? { ...node, subject }
      : node.type === 'start'
        ? { ...node, subject, member: fieldPathIn(inForm).join('.') || undefined }
        : node,
  );
}

/** The path of a value that is one name, with or without filters, or `form['email']`. */
export function filteredPath(value: TokenRun): string | undefined {
  const key = isGroup(value[1], '[') ? stringOf(value[1].children) : undefined;
  if (key) return `${value[0].text}.${key}`;
  return variablePath(isOperator(value[1], '|') ? [value[0]] : value);
}

/** `{% bootstrap_field form.email %}`, and any macro or include that is given a field. */
function renderedFormObject(call: Call): TemplateNode[] | undefined {
  const { method } = call;
  if (method === 'for' && call.isFirst) return loopOverFields(call);
  if (method === 'with' && call.isFirst) return fieldInWith(call);
  const isMacro = call.isFirst && call.isPrinted && call.hasParentheses;
  const isRenderer = (isMacro || FIELD_RENDERER.test(method)) && !NOT_A_RENDERER.test(method);
  if (!isRenderer && !FORM_RENDERER.test(method)) return undefined;
  if (method === 'include' && /error|label|help/.test(call.words(0))) return undefined;

  const paths = [
    ...call.positional,
    ...(isMacro && !FIELD_RENDERER.test(method) ? [] : call.named.values()),
  ].map(filteredPath);
  const written = paths.find((each) => {
    const path = pathInForm(each);
    return path && fieldPathIn(path).length === path.length;
  });
  const path = pathInForm(written);
  if (!written || !path) return undefined;
  // What is passed on as `form` is a whole form, even if it is nested in another.
  if (path.length === 0 || call.named.has('form'))
    return FORM_RENDERER.test(method) ? partsOfForm(written, call.unreadFields()) : undefined;
  if (path.some((segment) => NOT_A_FIELD.test(segment))) return [];
  const property = path.join('.');
  const label = method === 'render_field' ? undefined : keyText(property);
  const name = path.length > 1 ? computed(property) : property;
  return partsOfForm(written, propertyField(call, property, { name, label }));
}

/** `{% with form.email as field %}` and `{% with field=form.email %}` go before the markup for any field. */
function fieldInWith(call: Call): TemplateNode[] | undefined {
  const [first, sign, last] = call.following.map(({ text }) => text);
  const [variable, path] = sign === 'as' ? [last, first] : [first, last];
  const [property, member] = (variable === 'field' && pathInForm(path)) || [];
  return property && !member && !NOT_A_FIELD.test(property)
    ? partsOfForm(path, propertyField(call, property, { name: property }))
    : undefined;
}

/** `{% for field in form %}` */
function loopOverFields(call: Call): TemplateNode[] | undefined {
  const path = pathInForm(call.following[2]?.text);
  // A form may have its own lists of fields, which together hold them all.
  const isOverFields = path && /^(?:(?!hidden)\w+_fields)?$/.test(path.join('.'));
  return isOverFields ? partsOfForm(call.following[2].text, call.unreadFields()) : undefined;
}

export function labelText(call: Call, position: number, property: string): Text {
  return keyText(call.text(position) ?? property);
}

export function propertyField(
  call: Call,
  property: string,
  facts: Omit<FieldFacts, 'control'>,
): TemplateNode[] {
  const control = controlOf(call, property);
  return control === 'submit'
    ? call.element('button', {}, keyText(property))
    : call.field({ control, ...facts });
}

/** The widget is the form object's choice. What the template says around it comes first, then the property's name. */
function controlOf(call: Call, property: string): string {
  const classes = stringOf(call.named.get('class') ?? call.named.get('class_')) ?? '';
  if (BUTTON.test(property) || /(?:^| )(?:btn|button)(?: |$)/.test(classes)) return 'submit';
  // django-widget-tweaks writes `|attr:"type:date"`.
  const tweak = call.following.find(({ kind, text }) => kind === 'string' && text.startsWith('type:'));
  const typed = controlOfWord(tweak?.text.slice('type:'.length) ?? stringOf(call.named.get('type')) ?? '');
  if (typed) return typed;
  if (call.named.has('rows')) return 'textarea';
  // `form.size.0` is one of a field's choices.
  if (isOperator(call.following[0], '.') && call.following[1]?.kind === 'number') return 'radio';
  if (/check/.test(classes) || IN_CHECKBOX.test(call.preceding)) return 'checkbox';
  const named = call.method === property ? undefined : controlNamed(nameWords(call.method))?.control;
  return named && named !== 'text' ? named : controlForProperty(property);
}
