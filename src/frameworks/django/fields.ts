// The fields of Django's forms and models.

import type { Rule } from '../../page/tree.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { capitalised } from '../../text/words.js';
import type { Codebase } from '../codebase.js';
import { ruleOf, sourceOf } from '../conventions/definitions.js';
import { argumentOf, type PyExpression } from '../python/expressions.js';
import {
  choiceOptions,
  classNames,
  SLUG,
  SPLIT_DATE_TIME,
  validatorRules,
  withWidget,
} from '../python/field-rules.js';
import { Resolver } from '../python/resolver.js';
import { PyScope, valueAt } from '../python/scope.js';
import { builtInModel } from './built-ins.js';

/**
 * By a class's name: its control, and a rule that it always has. The first that matches counts. A widget with
 * several controls has a suffix and a control for each, as `controlsOf` reads them.
 */
const KINDS: [RegExp, string, Rule['kind']?, string?][] = [
  [/^(?:Big|Small)?AutoField|^Generic(?:Foreign|Rel)|^(?:Binary|Generated)Field|^Auto|ReadOnly/, 'none'],
  [/SplitDateTime/, SPLIT_DATE_TIME],
  [/^Date(?:Time)?FromToRangeFilter/, 'after:date before:date'],
  [/^(?:Numeric)?RangeFilter/, 'min:number max:number'],
  [/^MoneyField/, '0:number 1:select'],
  [/^CaptchaField/, '1:text'],
  [/^(?:Re|h)Captcha|Turnstile/, 'hidden'],
  [
    /NullBoolean|^DateRangeFilter|^OrderingFilter|Choice|ForeignKey|OneToOne|ManyToMany|Country|TimeZone|FilePath/,
    'select',
  ],
  [/Boolean/, 'checkbox'],
  [/Email/, 'email'],
  [/URL/, 'url'],
  [/Slug/, 'text', 'pattern', SLUG],
  [/Positive\w*Integer/, 'number', 'min', '0'],
  [/Integer|Decimal|Float|Number(?<!PhoneNumber)/, 'number'],
  [/Phone/, 'tel'],
  [/DateTime/, 'datetime-local'],
  [/Date/, 'date'],
  [/Time/, 'time'],
  [/Duration/, 'text', 'pattern', String.raw`^\d\d:[0-5]\d:[0-5]\d$`],
  [/UUID/, 'text', 'pattern', '^[0-9a-f]{32}$'],
  [/File|Image/, 'file'],
  [/JSON/, 'textarea', 'pattern', String.raw`^\{"[a-z]+": \d\}$`],
  [/Text|Markdown|HTML/, 'textarea'],
  [/Password/, 'password'],
  [/Char|Regex/, 'text'],
];
const FIELD_CLASS = /(?:Field|Filter|ForeignKey|TaggableManager)$/;
const MAX_DECIMAL_PLACES = 20;
const RELATION = /ForeignKey|OneToOne|ManyToMany/;
const LIMITS = {
  max_length: 'maxlength',
  min_length: 'minlength',
  min_value: 'min',
  max_value: 'max',
  step_size: 'step',
} as const;

export interface DjangoField extends FieldDefinition {
  /** The name of the model that a relation points to. */
  related?: string;
  relatedName?: string;
}

/** Undefined where the expression makes no field that a form can show. */
export async function djangoField(
  resolver: Resolver,
  name: string,
  call: PyExpression,
  isInModel = false,
): Promise<DjangoField | undefined> {
  const names = call.kind === 'call' ? await classNames(resolver, call) : [];
  if (!names.some((each) => FIELD_CLASS.test(each))) return undefined;
  const [, control = 'text', kind, value] =
    names.map((each) => KINDS.find(([pattern]) => pattern.test(each))).findLast(Boolean) ?? [];
  const is = (option: string, flag: string): boolean => call.named.get(option)?.text === flag;
  const isAutomatic = is('editable', 'False') || is('auto_now', 'True') || is('auto_now_add', 'True');
  if (control === 'none' || isAutomatic) return undefined;

  const type = names.join(' ');
  const isRelation = RELATION.test(type);
  const isOptional = isInModel
    ? is('blank', 'True') || control === 'checkbox'
    : (call.named.has('required') || type.includes('Filter')) && !is('required', 'True');
  const rules = [
    ...ruleOf('required', isOptional ? undefined : '', call),
    ...(kind ? ruleOf(kind, value, call) : []),
  ];
  for (const [option, limit] of Object.entries(LIMITS))
    rules.push(...ruleOf(limit, await resolver.constant(call.named.get(option)), call));
  if (type.includes('Regex'))
    rules.push(...ruleOf('pattern', await resolver.constant(argumentOf(call, 'regex', 0)), call));
  const [digits, places] = await Promise.all(
    ['max_digits', 'decimal_places'].map(async (option) =>
      Number(await resolver.constant(call.named.get(option))),
    ),
  );
  if (places >= 0)
    rules.push(...ruleOf('step', (10 ** -places).toFixed(Math.min(places, MAX_DECIMAL_PLACES)), call));
  if (digits >= places) rules.push(...ruleOf('max', String(10 ** (digits - places) - 1), call));
  rules.push(...(await validatorRules(resolver, call.named.get('validators'))));

  const takesChoicesFirst = !isInModel && /^(?:Typed|Multiple)*ChoiceField/.test(type);
  const choices = argumentOf(call, 'choices', takesChoicesFirst ? 0 : undefined);
  const label = isInModel
    ? argumentOf(call, 'verbose_name', isRelation ? undefined : 0)
    : call.named.get('label');
  const caption = await resolver.caption(label);
  const field: DjangoField = {
    name,
    source: sourceOf(call),
    rules: choices ? rules.filter((rule) => rule.kind === 'required') : rules,
    control: choices ? 'select' : control,
    label:
      isInModel && typeof caption === 'object'
        ? caption.map((part) =>
            typeof part === 'string' ? part : { ...part, words: capitalised(part.words) },
          )
        : caption || undefined,
    help: await resolver.caption(call.named.get('help_text')),
    options: await choiceOptions(resolver, choices),
    attributes: {
      ...(/Multiple\w*Choice|ManyToMany/.test(type) && { multiple: '' }),
      ...(type.includes('Image') && { accept: 'image/*' }),
      ...(is('disabled', 'True') && { disabled: '' }),
    },
    related: isRelation ? argumentOf(call, 'to', 0)?.text : undefined,
    relatedName: call.named.get('related_name')?.text,
  };
  return withWidget(resolver, field, argumentOf(call, 'widget'));
}

/** A derivation. The editable fields of a model, with those that it inherits. */
export async function modelFields(codebase: Codebase, key: string): Promise<DjangoField[]> {
  const model = await valueAt(codebase, key);
  const resolver = new Resolver(codebase);
  const fields = new Map<string, DjangoField | undefined>();
  for (const base of model ? (await resolver.lineage(model)).toReversed() : []) {
    if (!(base instanceof PyScope)) for (const field of builtInModel(base)) fields.set(field.name, field);
    else
      for (const { target, value } of base.body.statements)
        fields.set(target, await djangoField(resolver, target, value, true));
  }
  return [...fields.values()].filter((field) => field !== undefined);
}
