// Turns each framework's way of writing an attribute into the plain attribute that it renders.

import { anyOf } from '../../../text/patterns.js';
import { asWords, computed, isLiteral, joined, type Text } from '../text.js';
import { readArguments, stringOf, variablePath } from '../code/arguments.js';
import { codeWords, keyText, textOfCode, textOfTokens, withoutNoise } from '../code/hints.js';
import { isGroup, tokenize } from '../code/tokens.js';
import type { Attribute, StartTag } from '../nodes.js';
import { Props } from './props.js';

/** The commonest attributes, which no framework claims. */
const PLAIN = /^(?:class|id|name|for|href|src|alt|type|value|placeholder|title|style|role|aria-\w+)$/;
/** Two-way bindings, less their modifiers. */
const MODEL =
  anyOf(String.raw`(?:v|x|ng|data-ng)-model(?::(?:model-?)?value|:checked)? wire:model \[?formcontrolname\]?
  \[\(?(?:ngmodel|formcontrol|formfield)\)?\] \[\((?:value|checked)\)\] bind:(?:value|checked|group|files) @?bind(?:-(?:value|checked|text|date|time))?`);
/** A two-way binding of any other prop. */
const NAMED_MODEL = /^(?:bind|v-model):(?!this$)/;
/** Props that hold a widget's own state, and not its value. */
const WIDGET_STATE = /ref$|el(?:ement)?$|open|show|visible|error|valid|search|query|loading|width|height/;
/** A model that is shown with a default, converted or tested: `role ?? 'guest'`, `size.toString()`, `tags.includes(tag)`. */
const SHOWN_MODEL =
  /^\s*(?:String\()?([\w$.?]+?)(?:\s*(?:\?\?|\|\||[!=]==?)|\??\.(?:toString|includes|has|some|map|join)\()/;
/** Angular's ways to a control of a group, `form.get('city')` and `form.controls.city`, and TypeScript's casts. */
const PATH_NOISE = /\.(?:get|controls)\b|\$any\b|\s+as\s.*/gs;
/** Attributes whose value is an expression, with the name of what they set: `:name`, `[name]`, `th:name`, `ng-disabled`, `?disabled`. */
const BOUND =
  /^(?:(?:v-bind|x-bind)?:([\w-]+)(?:\.\w+)*|\[(?:attr\.)?([\w-]+)\]|(?:th:|data-th-)([\w-]+)|ng-(disabled|required|readonly|checked|selected)|[?.](\w+))$/;
const TRANSLATED_CONTENT =
  /^(?:v-t|translate|\w+translate|transloco|data-i18n|data-translate|i18nkey|keypath)$/;
const BOUND_CONTENT = /^(?:[vx]-(?:text|html)|ng-bind|\[(?:innerhtml|innertext|textcontent)\]|th:u?text)$/;
/** An option that is bound to nothing is its list's prompt. */
const MODEL_VALUE = /^(?:\[ngvalue\]|(?:data-)?ng-value|model\.bind)$/;
const NOTHING = /^(?:undefined|null|''|""|)$/;
const OPTION_LISTS = new Set(['options', 'items', 'choices', 'collection']);
/** Calls that give a field's props: `register`, `getFieldProps`, `conform.input`. */
const FIELD_SPREAD = /(?:register|get\w*props|field|bind\w*|^conform\.\w+)$/i;
/** Conform's fields, which render their own names. */
const CONFORM_FIELD = /^\w*[fF]ields\.(\w+)(?:\.name)?$/;
/** Spread objects whose names say nothing of the field. */
const PASSED_PROPS =
  /(?:^|\.)(?:\$*\w*props|rest\w*|attrs|attributes|(?:component)?field|input|params|others?|\w)$/i;
const EMBER_ARGUMENT = /^@(?=(?:value|type|name|checked|disabled|label|placeholder)$)/;
/** The syntax of another engine, which runs after the one that the file is read as. */
const LEFT_OVER = /\{\{.*\}\}|\{%.*%\}|<%.*%>|<\?.*\?>|\$\{.*\}/s;
const MAX_LEFT_OVER_LENGTH = 500;
const CHECKED_FOR_LEFT_OVER = /^(?:name|id|for|value|type|placeholder)$/;
const FLAGS = new Set(['disabled', 'required', 'readonly', 'checked', 'selected', 'multiple', 'hidden']);

const ALIASES = new Map([
  ['classname', 'class'],
  ['cssclass', 'class'],
  ['htmlfor', 'for'],
  ['defaultvalue', 'value'],
  ['defaultchecked', 'checked'],
  ['isdisabled', 'disabled'],
  ['isrequired', 'required'],
  ['isreadonly', 'readonly'],
  ['max-length', 'maxlength'],
  ['min-length', 'minlength'],
  ['arialabel', 'aria-label'],
  ['inputtype', 'type'],
  ['input-type', 'type'],
  ['labeltext', 'label'],
  ['label-text', 'label'],
  ['inputid', 'id'],
  ['input-id', 'id'],
]);
/** The key in Thymeleaf's `#{user.name}` and `#{hello(${name})}`. */
const THYMELEAF_MESSAGE = /#\{([^{}(]*)/;
/** What Thymeleaf writes around an expression: `${…}`, `*{…}`, `@{…}` and `|…|`. */
const THYMELEAF_MARKS = /[$*@]\{|[{}|]/g;

export function propsOf({ attributes, binding, props: settled }: StartTag): Props {
  if (settled) return settled.copy();
  const props = new Props();
  for (const attribute of attributes) {
    const { name: written, value, code } = attribute;
    const name = written.toLowerCase().replace(EMBER_ARGUMENT, '');
    if (PLAIN.test(name)) addValue(props, name, withoutLeftOver(name, value), code, false);
    else addDirective(props, name, attribute);
  }
  if (binding !== undefined) addModel(props, 'framework', binding);
  return props;
}

function addDirective(props: Props, name: string, { name: written, value, code }: Attribute): void {
  const source = asWords(value);
  const bound = BOUND.exec(name)?.slice(1).find(Boolean);
  if (name === '...' || name === 'v-bind') addSpread(props, code ?? source);
  // An interpolated key is a variable, as a bound one is.
  else if (name === 'formcontrolname' && !isLiteral(value)) addModel(props, `[${name}]`, source);
  else if (MODEL.test(name.split('.', 1)[0]) || name === 'value.bind')
    addModel(props, name, source || name.slice(name.indexOf(':') + 1));
  else if (NAMED_MODEL.test(name)) addNamedModel(props, written.slice(written.indexOf(':') + 1), source);
  else if (name === 'v-decorator') addModel(props, name, /\w[\w.]*/.exec(source)?.[0] ?? '');
  else if (MODEL_VALUE.test(name) && NOTHING.test(source.trim())) props.set('value', '');
  else if (BOUND_CONTENT.test(name)) props.content = expressionText(name, value);
  else if (TRANSLATED_CONTENT.test(name) && !/^(?:no|yes|)$/.test(source))
    props.content = keyText(codeWords(source));
  else if (bound) addValue(props, bound, expressionText(name, value), code ?? source, true);
  else addValue(props, name, value, code, false);
}

/** The value, or its words where another engine has yet to fill it in. */
function withoutLeftOver(name: string, value: Text): Text {
  const written = CHECKED_FOR_LEFT_OVER.test(name) ? asWords(value) : '';
  return written.length < MAX_LEFT_OVER_LENGTH && LEFT_OVER.test(written)
    ? computed(codeWords(written))
    : value;
}

function addValue(
  props: Props,
  written: string,
  value: Text,
  code: string | undefined,
  overrides: boolean,
): void {
  const name = ALIASES.get(written) ?? written;
  if (code !== undefined && OPTION_LISTS.has(name)) props.options = code;
  if (code === 'false' && FLAGS.has(name)) return;
  if (name === 'name' && code?.endsWith('.name')) value = CONFORM_FIELD.exec(code)?.[1] ?? value;
  const model = code && /^(?:value|checked|model-?value)$/.test(name) && SHOWN_MODEL.exec(code)?.[1];
  if (model) value = textOfCode(model);
  const known = props.get(name);
  if (known !== undefined && name === 'class') props.set(name, joined([known, ' ', value]));
  else if (known === undefined || overrides) props.set(name, code === 'true' && FLAGS.has(name) ? '' : value);
}

function expressionText(name: string, value: Text): Text {
  // A server fills in the string that the browser's framework then reads: `:title="'{{ a }}'"`.
  if (!isLiteral(value))
    return value.map((part) => (typeof part === 'string' ? part.replace(/^'|'$/g, '') : part));
  if (!/^(?:data-)?th[:-]/.test(name)) return textOfCode(value.trim());
  const message = THYMELEAF_MESSAGE.exec(value);
  if (message) return keyText(message[1]);
  return /^[\w-]+$/.test(value) && !FLAGS.has(name.slice('th:'.length))
    ? value
    : textOfCode(value.replace(THYMELEAF_MARKS, ' ').trim());
}

function addModel(props: Props, attribute: string, path: string): void {
  props.binding = withoutNoise(path.replace(PATH_NOISE, ''));
  props.twoWay = attribute;
}

function addNamedModel(props: Props, prop: string, code: string): void {
  const name = prop.toLowerCase();
  props.set(name, textOfCode(code || prop));
  if (!WIDGET_STATE.test(name)) props.namedModels = [...props.namedModels, props.words(name)];
}

/** `{...register("email", { required: true })}` and its kin name the field that they are spread on. */
function addSpread(props: Props, code: string): void {
  props.spread = code;
  const [callee, call] = tokenize(code);
  if (callee?.kind !== 'name') return;
  if (!isGroup(call, '(')) {
    if (!PASSED_PROPS.test(callee.text)) props.binding ||= callee.text;
    return;
  }
  if (!FIELD_SPREAD.test(callee.text)) return;
  const { positional, named } = readArguments(call.children);
  const name = stringOf(positional[0]);
  const path = variablePath(positional[0]) ?? '';
  const conformName = CONFORM_FIELD.exec(path)?.[1];
  const type = stringOf(named.get('type'));
  if (conformName) props.set('name', conformName);
  if (type && !props.has('type')) props.set('type', type);
  if (/register$|getFieldProps$/.test(callee.text) && positional[0])
    props.set('name', textOfTokens(positional[0]));
  if (name === undefined) return addModel(props, '...', conformName ?? path);
  if (variablePath(named.get('required')) === 'true') props.set('aria-required', 'true');
  addModel(props, '...', name.replace(/\$\{[^{}]*\}/g, ''));
}
