// Rails's form builders and `_tag` helpers, simple_form and Formtastic.

import type { Framework } from '../../read/templates/framework.js';
import { RUBY_SYNTAXES } from '../../read/templates/syntaxes.js';
import { asWords, computed, isLiteral, joined, type Text } from '../../read/templates/text.js';
import { words } from '../../text/words.js';
import { stringOf, variablePath, type TokenRun } from '../../read/templates/code/arguments.js';
import { keyText, textOfTokens } from '../../read/templates/code/hints.js';
import { isGroup, isOperator, segmentsOf } from '../../read/templates/code/tokens.js';
import { controlForProperty, controlNamed, nameWords } from '../../read/templates/elements/control-names.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import type { Call } from '../../read/templates/code/call.js';

export const rails: Framework = { helpers: [[railsHelper, RUBY_SYNTAXES]] };

/** Most names in a template are none of these, and need no closer look. */
const ANY_HELPER =
  /form_|link_to|submit|button|label|input|association|field|area|select|check_?box|\b(?:toggle|switch)$|picker|editor/;
const FORM = /(?:^|_)form_(?:for|with|tag|for_filterrific)$/;
const FIELD =
  /(?:^|_)(?:[a-z]+_field|text_?area|select|check_?box(?:es)?|radio_buttons?)(?:_tag|_component)?$/;
const OWN_WIDGET = /^(?:toggle|switch)$|(?:picker|editor|_input)$/;
const NOT_FIELD = /options_|_for_select$|^(?:render|show|format|label)_|hidden_field/;
const BUILDER = /^[a-z]{1,2}$|(?:form|fields?|builder|_f)$/;
const INFERRED = /^(?:input|input_field|association)$/;
/** `@user`, `User.new` or `user`, but no variable that may hold any record. */
const RECORD_VARIABLE =
  /^@(\w+)$|^([A-Z]\w*)\.new$|^(?!resource|current_|form|object|record|model)([a-z_]+)$/;
const BUILT_IN =
  /^(?:[a-z]+_field|text_?area|(?:collection_)?select|check_?box|radio_button|label)(?:_tag)?$/;

function railsHelper(call: Call): TemplateNode[] | undefined {
  if (!ANY_HELPER.test(call.method)) return undefined;
  const { receiver } = call;
  const method = call.method.replace(/_with_label$/, '');
  // Collections, relations and records have `select`, `label` and `input` too.
  if (receiver && !method.includes('_') && !BUILDER.test(receiver) && !call.around.builders.has(receiver))
    return undefined;
  if (FORM.test(method)) return formOf(call);
  if (/(?:^|_)fields_for$/.test(method)) return nestedBuilder(call);
  if (/^link_to(?:_function)?$/.test(method)) return linkOf(call);
  if ((receiver ? /^(?:submit|button)$/ : /^(?:submit_tag|button_tag|button_to)$/).test(method))
    return buttonOf(call);
  const isOwnWidget = receiver !== '' && BUILDER.test(receiver) && OWN_WIDGET.test(method);
  const isField = (FIELD.test(method) || isOwnWidget) && !NOT_FIELD.test(method);
  const isLabel = method === 'label_tag' || method === 'label';
  if (!isField && !isLabel && !(receiver && INFERRED.test(method))) return undefined;
  if (call.positional.length === 0 || isGroup(call.following[0], '{') || isGroup(call.following[0], '['))
    return undefined;
  const nodes = isField ? fieldOf(call) : isLabel ? labelOf(call) : inferredField(call);
  const { subject, property: member } = identify(call);
  return nodes?.map((node) => (node.type === 'start' && subject ? { ...node, subject, member } : node));
}

/** With a block, the block is the caption, and the address comes first. */
function linkOf(call: Call): TemplateNode[] {
  const [caption, href] = call.around.opensBlock ? [undefined, call.text(0)] : [call.text(0), call.text(1)];
  return call.element('a', { href: href ?? computed('') }, caption);
}

function buttonOf(call: Call): TemplateNode[] {
  if (call.around.opensBlock) return call.element('button', {});
  // simple_form takes the button's type first.
  const isTyped = call.method === 'button' && /^(?:submit|button)$/.test(call.words(0));
  return call.element('button', {}, call.text(isTyped ? 1 : 0) ?? computed('submit'));
}

function formOf(call: Call): TemplateNode[] {
  const { named, positional, method } = call;
  const model =
    named.get('scope') ??
    named.get('as') ??
    named.get('model') ??
    (method.endsWith('_for') ? positional[0] : undefined);
  declareBuilder(call, model ? modelName(model) : '');
  const url = named.get('url') ?? (method.endsWith('_tag') ? positional[0] : undefined);
  const record = named.get('model') ?? positional[0];
  // A partial's caller may give the record under another name.
  const subject = /^[a-z_]\w*/.exec(
    variablePath(record?.[0]?.kind === 'group' ? record[0].children.slice(-1) : record) ?? '',
  )?.[0];
  return call.formStart({ action: url && textOfTokens(url) }).map((tag) => ({ ...tag, subject }));
}

/** `@user`, `:user`, `User.new` and `[:admin, @user]` all give `user`. Other code gives a computed name. */
function modelName(model: TokenRun): Text {
  const last = model.length === 1 && model[0].kind === 'group' ? model[0].children.slice(-1) : model;
  const variable = RECORD_VARIABLE.exec(variablePath(last) ?? '');
  return variable ? words(variable[1] ?? variable[2] ?? variable[3]).join('_') : textOfTokens(last);
}

/** The fields of a nested record get a suffix and an index that only the model knows. */
function nestedBuilder(call: Call): TemplateNode[] {
  const name = modelName(call.positional[0] ?? []);
  declareBuilder(call, call.receiver && isLiteral(name) ? computed(name) : name);
  return [];
}

function declareBuilder({ around }: Call, prefix: Text): void {
  const bar = around.tokens.findLastIndex((token) => isOperator(token, '|'));
  const variable = around.tokens[bar - 1];
  if (variable?.kind === 'name') around.builders.set(variable.text, prefix);
}

/** A project's own helper (`setting_text_field`) names its field by a rule of its own. */
export function isOwn({ method }: Pick<Call, 'method'>): boolean {
  return !BUILT_IN.test(method);
}

interface Identity {
  name: Text;
  id: Text;
  property: Text;
  /** The builder's variable, or the name of the record. */
  subject?: string;
  /** The position of the arguments that follow the field's name. */
  rest: number;
}

export function idOf(name: string): string {
  return name.replaceAll(']', '').replace(/[^\w:.-]/g, '_');
}

export function radioId(groupId: Text, value: Text): Text {
  return joined([groupId, '_', isLiteral(value) ? value.toLowerCase() : value]);
}

function identify(call: Call): Identity {
  const first = call.text(0) ?? '';
  const isTag = call.method.endsWith('_tag') && !isOwn(call);
  const takesObject = !call.receiver && !isTag && !isOwn(call) && stringOf(call.positional[1]) !== undefined;
  const property = takesObject ? (call.text(1) ?? '') : first;
  const prefix = isTag ? '' : takesObject ? first : call.around.builders.get(segmentsOf(call.name)[0]);
  const rest = takesObject ? 2 : 1;
  const subject = isTag ? undefined : takesObject ? stringOf(call.positional[0]) : call.receiver;
  if (!isLiteral(prefix) || !isLiteral(property)) {
    const name = computed(property);
    return { name, id: name, property, subject, rest };
  }
  const name = prefix ? `${prefix}[${property}]` : property;
  return { name, id: idOf(name), property, subject, rest };
}

function labelOf(call: Call): TemplateNode[] {
  const { id, property, rest } = identify(call);
  return call.element(
    'label',
    { for: id },
    call.around.opensBlock ? undefined : (call.text(rest) ?? keyText(property)),
  );
}

function fieldOf(call: Call): TemplateNode[] | undefined {
  const parts = nameWords(call.method);
  const control = controlNamed(parts)?.control;
  if (!control) return undefined;
  const { name, id, rest } = identify(call);
  const next = call.positional[rest];
  // It renders a select for each part of the date, under names of their own.
  if (/^date(?:time)?_select$/.test(call.method))
    return call.field({ control: 'date', name: computed(name) });
  const isList = call.method === 'select_tag' && variablePath(call.named.get('multiple')) === 'true';
  if (control === 'select')
    return call.field({
      control,
      name: isList && isLiteral(name) ? name.replace(/(?:\[\])?$/, '[]') : name,
      id,
      options: next,
    });
  const ownId = control === 'radio' ? radioId(id, call.text(rest) ?? '') : id;
  const value = control === 'radio' || call.method.endsWith('_tag') ? next : undefined;
  return call.field({ control, name, id: ownId, value });
}

/** `f.input :email` picks its widget from `as:`, its collection or its name, and labels itself. */
function inferredField(call: Call): TemplateNode[] {
  const { name, id, property } = identify(call);
  const widget = stringOf(call.named.get('as'))?.replace(/^text$/, 'textarea');
  const options = call.named.get('collection');
  const chosen = controlNamed(nameWords(widget ?? ''))?.control;
  const control =
    chosen ?? (options || call.method === 'association' ? 'select' : controlForProperty(asWords(property)));
  const [field] = call.field({ control, name, id, options, label: keyText(property) });
  // With a block, it only wraps the control that the block holds.
  return [{ ...field, selfClosing: !call.around.opensBlock, isInferred: !widget && control !== 'select' }];
}
