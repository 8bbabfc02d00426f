// Includes, partials and macros that are named after a control and are given a field's name.

import { withoutEndings } from '../../read/templates/code/printed.js';
import type { Framework } from '../../read/templates/framework.js';
import { JINJA_FAMILY, RUBY_SYNTAXES } from '../../read/templates/syntaxes.js';
import { computed, isLiteral } from '../../read/templates/text.js';
import { stringOf } from '../../read/templates/code/arguments.js';
import { textOfTokens } from '../../read/templates/code/hints.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { controlNamed, nameWords } from '../../read/templates/elements/control-names.js';
import { controlFromProps } from '../../read/templates/elements/recognise.js';
import type { StartTag, TemplateNode } from '../../read/templates/nodes.js';
import type { Call } from '../../read/templates/code/call.js';

export const partials: Framework = {
  helpers: [
    [
      includedField,
      [...JINJA_FAMILY, ...RUBY_SYNTAXES, 'liquid', 'go', 'ejs', 'php', 'blade', 'smarty', 'razor'],
    ],
    [macroField, [...JINJA_FAMILY, 'handlebars', 'pug', 'freemarker']],
  ],
};

const INCLUDE = /^(?:include|render|partial|template|component|embed|(?:Render)?Partial(?:Async)?)$/;
const NAME_OPTIONS = ['name', 'field', 'field_name', 'fieldName', 'attribute', 'id'];
const IDENTIFIER = /^[a-z_][\w.[\]-]*$/;
const INPUT_TYPE = /^(?:password|email|date|number|tel|url|hidden)$/;

/** `@include('form.text', ['name' => 'email'])`, `{% render 'input', name: 'email' %}`. */
function includedField(call: Call): TemplateNode[] | undefined {
  if (!INCLUDE.test(call.method)) return undefined;
  const file = stringOf(call.named.get('partial') ?? call.positional[0]);
  return file ? partialField(call, withoutEndings(file), 1) : undefined;
}

/** `{{ text_input('email', 'Your address') }}`, `{{> input name="email"}}`, `{{input value=email}}`. */
function macroField(call: Call): TemplateNode[] | undefined {
  const [first, second] = call.around.tokens;
  const isPartial = second?.start === call.start && /^[>#+]$/.test(first.text);
  // `{% switch %}` is a branch.
  const isBranch = call.name === 'switch' && !call.around.prints;
  return (call.isFirst || isPartial) && !isBranch && call.following.length > 0
    ? partialField(call, call.name, 0)
    : undefined;
}

/** The field that a partial or macro of this name prints, if any. Its own arguments start at `firstArgument`. */
export function partialField(call: Call, partial: string, firstArgument: number): StartTag[] | undefined {
  const parts = nameWords(partial);
  const named = controlNamed(parts);
  if (!named) return undefined;
  const values = call.positional.slice(firstArgument);
  const literal = values.find((value) => IDENTIFIER.test(stringOf(value) ?? ''));
  const given = NAME_OPTIONS.map((option) => call.named.get(option)).find(Boolean) ?? literal;
  const isInForms = parts.slice(0, -1).some((word) => /^(?:form|input|field|control)s?$/.test(word));
  const isDescribed = ['label', 'placeholder', 'type', 'value'].some((option) => call.named.has(option));
  // A macro may do without a name, as Ember's do; a partial without one is not known to be a single field.
  const isNameless = firstArgument === 0 && (named.certain ? isDescribed : call.named.has('value'));
  const isLikely =
    named.certain || isInForms || isDescribed || /^(?:select|checkbox|textarea)$/.test(named.control);
  if (given ? !isLikely : !isNameless) return undefined;

  const caption = values.find(
    (value) => value !== given && (/^[A-Z]|\s/.test(stringOf(value) ?? '') || value[1]?.kind === 'group'),
  );
  const text = given && textOfTokens(given);
  // Only an option called `name` is known to be the rendered name.
  const name = !text || given === call.named.get('name') || !isLiteral(text) ? text : computed(text);
  const [field] = call.field({
    control: named.control,
    name,
    label: caption && textOfTokens(caption),
    options: call.named.get('options'),
  });
  const props = propsOf(field);
  const type = values
    .map(stringOf)
    .find((value, index) => values[index] !== given && INPUT_TYPE.test(value ?? ''));
  if (type && !props.has('type')) props.set('type', type);
  return [{ ...field, control: controlFromProps(props, named.control) }];
}
