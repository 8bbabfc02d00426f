// The validators, choices and widgets of Django and WTForms, which are declared in much the same way.

import type { Rule } from '../../page/tree.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import type { Text } from '../../read/templates/text.js';
import { firstMatching } from '../../text/patterns.js';
import { ruleOf } from '../conventions/definitions.js';
import { pascalCase } from '../conventions/names.js';
import { argumentOf, lastName, type PyExpression } from './expressions.js';
import type { PyValue, Resolver } from './resolver.js';
import { PyScope } from './scope.js';

export const SLUG = '^[-a-zA-Z0-9_]+$';
export const USER_NAME = String.raw`^[\w.@+-]+$`;

/** Stand in the place of a control, for Django's widgets that have several. */
export const SPLIT_DATE_TIME = '0:date 1:time';
const SELECT_DATE = 'month:select day:select year:select';

/** For each validator, the rule that each of its parameters gives, in their order. */
const PARAMETERS: Record<string, Record<string, Rule['kind']>> = {
  MinLengthValidator: { limit_value: 'minlength' },
  MaxLengthValidator: { limit_value: 'maxlength' },
  MinValueValidator: { limit_value: 'min' },
  MaxValueValidator: { limit_value: 'max' },
  StepValueValidator: { limit_value: 'step' },
  RegexValidator: { regex: 'pattern' },
  Length: { min: 'minlength', max: 'maxlength' },
  NumberRange: { min: 'min', max: 'max' },
  Regexp: { regex: 'pattern' },
};
const FIXED_RULES: [RegExp, Rule['kind'], string][] = [
  [/^(?:Data|Input)?Required$|^FileRequired$/, 'required', ''],
  [/^(?:Email(?:Validator)?|ValidateEmail)$/, 'format', 'email'],
  [/^(?:URL|Url)(?:Validator)?$/, 'format', 'url'],
  [/^Validate(?:Unicode)?Slug$/, 'pattern', SLUG],
  [/UsernameValidator$/, 'pattern', USER_NAME],
];
const WIDGETS: [RegExp, string][] = [
  [/Hidden/, 'hidden'],
  [/Password/, 'password'],
  [/Text[aA]rea|Editor|TinyMCE|Markdown/, 'textarea'],
  [/Radio/, 'radio'],
  [/Checkbox/, 'checkbox'],
  [/SplitDateTime/, SPLIT_DATE_TIME],
  [/SelectDate/, SELECT_DATE],
  [/Select/, 'select'],
  [/File|Image/, 'file'],
  [/Email/, 'email'],
  [/URL/, 'url'],
  [/Number/, 'number'],
  [/DateTime/, 'datetime-local'],
  [/Date/, 'date'],
  [/Time/, 'time'],
  [/Color/, 'color'],
];
const KEPT_ATTRIBUTE =
  /^(?:id|placeholder|autocomplete|inputmode|pattern|min|max|step|(?:min|max)length|accept|readonly|disabled|multiple)$/;

/** The names of the class that a value is, or is an instance of, and of its bases. */
export async function classNames(resolver: Resolver, given: PyValue): Promise<string[]> {
  const value = await resolver.resolve(given);
  return (await resolver.lineage(value.kind === 'call' ? await resolver.callee(value) : value)).map(lastName);
}

export async function validatorRules(resolver: Resolver, validators: PyValue | undefined): Promise<Rule[]> {
  const rules: Rule[] = [];
  for (const item of await resolver.list(validators)) {
    const call = await resolver.resolve(item);
    // WTForms also spells `DataRequired` as `data_required`.
    const names = (await classNames(resolver, call)).map(pascalCase);
    const name = names.find((each) => each in PARAMETERS) ?? '';
    const [, kind, value] = FIXED_RULES.find(([pattern]) => pattern.test(names.at(-1) ?? '')) ?? [];
    // An app's own `RequiredIf` holds only at times.
    if (kind && !/If|When/.test(names[0])) rules.push(...ruleOf(kind, value, item));
    if (call.kind !== 'call' || call.named.has('inverse_match')) continue;
    for (const [position, [parameter, ruleKind]] of Object.entries(PARAMETERS[name] ?? {}).entries()) {
      const limit = await resolver.constant(argumentOf(call, parameter, position));
      // WTForms matches a pattern at the value's start.
      const needsAnchor = name === 'Regexp' && limit && !limit.startsWith('^');
      rules.push(...ruleOf(ruleKind, needsAnchor ? `^(?:${limit})` : limit, item));
    }
    const choices =
      names[0] === 'AnyOf' ? await choiceOptions(resolver, argumentOf(call, 'values', 0)) : undefined;
    rules.push(...ruleOf('choices', choices?.map((option) => option.value).join('\n'), item));
  }
  return rules;
}

/** The options in a list of pairs or values, a dict or an enumeration. Undefined where none is spelled out. */
export async function choiceOptions(
  resolver: Resolver,
  given: PyExpression | undefined,
): Promise<{ value: string; text: Text }[] | undefined> {
  if (!given) return undefined;
  const choices = await resolver.resolve(
    given.kind === 'name' ? { ...given, text: given.text.replace(/\.choices$/, '') } : given,
  );
  const pairs: (PyValue | undefined)[][] = [];
  if (choices instanceof PyScope) {
    const members = choices.kind === 'class' ? choices.body.statements : [];
    for (const { target, value } of members)
      if (/^[A-Za-z]/.test(target)) pairs.push(value.kind === 'list' ? value.items : [value]);
  } else if (choices.kind === 'dict') {
    for (const [text, caption] of choices.named)
      pairs.push([
        await resolver.resolve({ ...caption, kind: /^[A-Z_]+$/.test(text) ? 'name' : 'string', text }),
        caption,
      ]);
  } else {
    for (const item of await resolver.list(choices)) {
      const pair = await resolver.list(item);
      pairs.push(...(pair[1]?.kind === 'list' ? pair[1].items.map(({ items }) => items) : [pair]));
    }
  }
  const options: { value: string; text: Text }[] = [];
  for (const [key, caption] of pairs) {
    const value = await resolver.constant(key);
    if (value !== undefined) options.push({ value, text: (await resolver.caption(caption)) ?? value });
  }
  return options.length > 0 ? options : undefined;
}

export async function widgetAttributes(
  resolver: Resolver,
  given: PyValue | undefined,
): Promise<Record<string, Text>> {
  const dict = given && (await resolver.resolve(given));
  const attributes: Record<string, Text> = {};
  for (const [name, value] of dict && !(dict instanceof PyScope) ? dict.named : []) {
    const text = value.text === 'True' ? '' : await resolver.caption(value);
    if (text !== undefined && (KEPT_ATTRIBUTE.test(name) || name === 'type')) attributes[name] = text;
  }
  return attributes;
}

/** A field for each control of its widget. Django puts each one's suffix after the field's name. */
export function controlsOf(field: FieldDefinition): FieldDefinition[] {
  if (!field.control?.includes(':')) return [field];
  const rules = field.rules.filter(({ kind }) => kind === 'required');
  return field.control.split(' ').map((part) => {
    const [suffix, control] = part.split(':');
    return { ...field, name: `${field.name}_${suffix}`, control, rules };
  });
}

/** The field as a widget shows it. */
export async function withWidget(
  resolver: Resolver,
  field: FieldDefinition,
  given: PyValue | undefined,
): Promise<FieldDefinition> {
  if (!given) return field;
  const widget = await resolver.resolve(given);
  const maker = widget.kind === 'call' ? await resolver.callee(widget) : widget;
  // A function of the project may make the widget.
  const made = maker.kind === 'function' ? maker.returned.slice(-1) : [];
  const names = (await Promise.all([widget, ...made].map((each) => classNames(resolver, each))))
    .flat()
    .reverse();
  const named = names.map((name) => firstMatching(WIDGETS, name)).find(Boolean);
  const { type, ...attributes } = await widgetAttributes(
    resolver,
    widget.kind === 'call' ? argumentOf(widget, 'attrs', 0) : undefined,
  );
  const isText = names.includes('TextInput') && /^(?:select|textarea)$/.test(field.control ?? '');
  const chosen = typeof type === 'string' ? type : (named ?? (isText ? 'text' : field.control));
  const control = field.control?.includes(':') ? field.control : chosen;
  return { ...field, control, attributes: { ...field.attributes, ...attributes } };
}
