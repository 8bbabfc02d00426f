// Flask as a whole project, with the forms of WTForms.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { firstMatching } from '../../text/patterns.js';
import type { Codebase } from '../codebase.js';
import { ruleOf, sourceOf } from '../conventions/definitions.js';
import type { ProjectReader } from '../project-reader.js';
import { argumentOf, lastName, type PyExpression } from '../python/expressions.js';
import {
  choiceOptions,
  classNames,
  validatorRules,
  widgetAttributes,
  withWidget,
} from '../python/field-rules.js';
import { withFormFields, type FormLibrary, type FormObject } from '../python/form-fields.js';
import { formNamed, methodsOf, type FormName } from '../python/handlers.js';
import { Resolver } from '../python/resolver.js';
import { PyScope, statementsOf, valueAt } from '../python/scope.js';
import { fieldsOfModel } from './models.js';
import { views } from './routes.js';

/** By a class's name. The first that matches counts. */
const CONTROLS: [RegExp, string][] = [
  [/Hidden|CSRF|[cC]aptcha/, 'hidden'],
  [/Submit/, 'submit'],
  [/Password/, 'password'],
  [/TextArea|PageDown|Editor/, 'textarea'],
  [/Boolean/, 'checkbox'],
  [/Radio/, 'radio'],
  [/Select/, 'select'],
  [/File/, 'file'],
  [/Email/, 'email'],
  [/URL/, 'url'],
  [/Tel/, 'tel'],
  [/Search/, 'search'],
  [/Range/, 'range'],
  [/Integer|Decimal|Float/, 'number'],
  [/DateTimeLocal/, 'datetime-local'],
  [/DateTime/, 'text'],
  [/Date/, 'date'],
  [/Time/, 'time'],
  [/Month/, 'month'],
  [/Color/, 'color'],
];
/** WTForms's `%Y-%m-%d %H:%M:%S`, narrowed so that each text that matches is a real time. */
const DEFAULT_DATE_TIME = String.raw`^20\d\d-0[1-9]-1\d 1\d:[0-5]\d:00$`;
const KNOWN_BASE = /^(?:Form|FlaskForm|object)$/;
/** Forms that each hold the next twice must not explode. */
const MAX_FIELDS = 500;

const WTFORMS: FormLibrary = { read: wtForm, idPrefix: '', isWtForms: true };

export const reader: ProjectReader = {
  views,
  complete: (codebase, page) => withFormFields(codebase, page, WTFORMS),
};

/** A derivation, whose key is a `FormName` in JSON. */
async function wtForm(codebase: Codebase, key: string): Promise<FormObject | undefined> {
  const place = (JSON.parse(key) as FormName).key;
  const form = place ? await valueAt(codebase, place) : undefined;
  if (!form) return undefined;
  const resolver = new Resolver(codebase, form.kind === 'class' ? form : undefined);
  const lineage = await resolver.lineage(form);
  const made = lineage.find(
    (base): base is PyExpression => base.kind === 'call' && lastName(base) === 'model_form',
  );
  if (!made && form.kind !== 'class') return undefined;
  const meta = await resolver.attribute(form, 'Meta');
  const ofModel = await fieldsOfModel(resolver, async (name) => {
    const given = made && argumentOf(made, name, name === 'model' ? 0 : undefined);
    return given ? resolver.resolve(given) : resolver.attribute(meta, name);
  });
  const fields = new Map(ofModel.map((field) => [field.name, [field]]));
  for (const base of lineage.toReversed()) {
    for (const { target, value } of statementsOf(base)) {
      fields.delete(target);
      if (/^[a-z]/i.test(target))
        fields.set(target, await fieldsOf(resolver, target, await resolver.resolve(value)));
    }
  }
  const statements = methodsOf(lineage).flatMap(({ text, body }) =>
    text === '__init__' ? body.statements : [],
  );
  for (const { kind, value, isConditional } of statements)
    if (kind === 'delete' && !isConditional) fields.delete(lastName(value));
  const isPartial = lineage.some((base) => base.kind !== 'class' && !KNOWN_BASE.test(lastName(base)));
  return { fields: [...fields.values()].flat().slice(0, MAX_FIELDS), isPartial };
}

/** A subform or a list gives several fields. */
async function fieldsOf(
  resolver: Resolver,
  name: string,
  call: PyExpression | PyScope,
): Promise<FieldDefinition[]> {
  if (call.kind !== 'call') return [];
  const names = await classNames(resolver, call);
  const [first] = call.items;
  if (names.includes('FieldList')) return first ? fieldsOf(resolver, `${name}.0`, first) : [];
  if (names.includes('FormField')) {
    const inner =
      first &&
      (await resolver.codebase.fact(wtForm, JSON.stringify(formNamed(await resolver.resolve(first)))));
    return inner?.fields.map((field) => ({ ...field, name: `${name}.${field.name}` })) ?? [];
  }
  if (!names.some((each) => each.endsWith('Field'))) return [];
  const control = names.map((each) => firstMatching(CONTROLS, each)).findLast(Boolean) ?? 'text';
  const { type, ...attributes } = await widgetAttributes(resolver, call.named.get('render_kw'));
  const isPlainDateTime = names.includes('DateTimeField') && !call.named.has('format');
  const field: FieldDefinition = {
    name,
    source: sourceOf(call),
    control: typeof type === 'string' ? type : control,
    label: (await resolver.caption(argumentOf(call, 'label', 0))) || undefined,
    help: await resolver.caption(call.named.get('description')),
    options: await choiceOptions(resolver, call.named.get('choices')),
    rules: [
      ...(await validatorRules(resolver, argumentOf(call, 'validators', 1))),
      ...ruleOf('pattern', isPlainDateTime ? DEFAULT_DATE_TIME : undefined, call),
    ],
    attributes: { ...attributes, ...(names.some((each) => each.includes('Multiple')) && { multiple: '' }) },
  };
  return [await withWidget(resolver, field, call.named.get('option_widget') ?? call.named.get('widget'))];
}
