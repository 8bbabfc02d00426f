// The attributes and options of the plain control that stands for a field.

import type { TemplateOption } from '../definition.js';
import { asWords, computed, isLiteral } from '../text.js';
import { contentOf, readArguments, split, type TokenRun } from '../code/arguments.js';
import { textOfTokens } from '../code/hints.js';
import { tokenize } from '../code/tokens.js';
import type { StartTag } from '../nodes.js';
import { namesCustomElement } from './control-names.js';
import type { Props } from './props.js';

const NAME_PROPS = ['fieldname', 'field-name', 'inputname', 'input-name'];

/** Completes the props of any field, whether it is written as HTML, as a component or as a helper. */
export function completeField(props: Props): void {
  // A password with a button that reveals it starts as a password.
  const type = props.first('type');
  if (!isLiteral(type) && /\bpassword/.test(asWords(type))) props.set('type', 'password');

  // A controlled input often has no other name than that of the value it shows.
  const shown = props.first('checked', 'value', 'modelvalue');
  if (!props.has('name') && !isLiteral(shown) && shown.length === 1) props.binding ||= asWords(shown).trim();
}

/** Works out what names a component's control. */
export function nameComponent(
  { name: tag, binding, renderedBy }: StartTag,
  props: Props,
  isVue: boolean,
): void {
  // A library's component may take the name in a prop of its own.
  const given = renderedBy ? undefined : NAME_PROPS.map((name) => props.literal(name)).find(Boolean);
  if (given && !props.has('name')) props.set('name', given);
  // A custom element keeps its name and id for itself.
  const isCustomElement = !isVue && binding === undefined && namesCustomElement(tag);
  for (const name of isCustomElement ? ['name', 'id'] : []) {
    if (props.literal(name)) props.set(name, computed(props.literal(name)));
  }
  props.binding ||= props.words('path', 'property', 'field', 'source', 'for');
}

/** The options in a literal list: of strings, of `[text, value]` pairs, of objects, or a hash. */
export function listedOptions(props: Props): TemplateOption[] {
  const tokens = tokenize(props.options);
  const isWrapped = tokens.length === 2 && tokens[0].text === 'options_for_select';
  const content = contentOf(isWrapped ? (split(tokens[1].children)[0] ?? []) : tokens);
  if (!content) return [];
  const option = (value: TokenRun = [], text: TokenRun = value): TemplateOption => ({
    value: textOfTokens(value),
    text: textOfTokens(text),
  });
  return split(content).map((item) => {
    if (item[1]?.text === '=>' || item[1]?.text === ':') return option([item[0]], item.slice(2));
    const { positional, named } = readArguments(contentOf(item) ?? item);
    if (named.size > 0) return option(named.get('value'), named.get('label') ?? named.get('text'));
    return option(positional.at(-1), positional[0]);
  });
}
