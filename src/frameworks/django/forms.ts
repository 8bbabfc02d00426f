// Django's forms, model forms, formsets and filter sets.

import type { FieldDefinition } from '../../read/templates/definition.js';
import type { Codebase } from '../codebase.js';
import { ruleOf, sourceOf } from '../conventions/definitions.js';
import { argumentOf, lastName, pyExpressionsIn, type PyExpression } from '../python/expressions.js';
import { choiceOptions, widgetAttributes, withWidget } from '../python/field-rules.js';
import type { FormObject } from '../python/form-fields.js';
import { formNamed, methodsOf, type FormName } from '../python/handlers.js';
import { Resolver, type PyValue } from '../python/resolver.js';
import { PyScope, spanKey, statementsOf, valueAt, type Statement } from '../python/scope.js';
import { builtInForm, builtInModel } from './built-ins.js';
import { crispyLayout } from './crispy.js';
import { djangoField, modelFields, type DjangoField } from './fields.js';

type Fields = Map<string, FieldDefinition>;
/** Gives an option of a `Meta` class, a generic view or a factory. */
type Options = (name: string) => Promise<PyValue | undefined>;

const KNOWN_BASE = /^(?:(?:Base)?(?:Model)?Form|FilterSet|object)$/;
const DEFAULT_PASSWORD_LENGTH = '8';
/** `self.fields['city'].required` reads `self.fields.city.required`: a field's name, and the rest. */
const FIELD_PATH = /^\w+\.fields\.(\w+)(?:\.(.+))?$/;
/** An entry of `fields`, its `update`, or the whole of it. */
const ADDS_FIELDS = /fields\.(?:[^.]+|update)$|\.fields$/;

/** A derivation, whose key is a `FormName` in JSON. */
export async function djangoForm(codebase: Codebase, key: string): Promise<FormObject | undefined> {
  const { name, key: place } = JSON.parse(key) as FormName;
  const value = place ? await valueAt(codebase, place) : undefined;
  const resolver = new Resolver(codebase, value instanceof PyScope ? value : undefined);
  const form = value ? await formOf(resolver, value) : await libraryForm(resolver, name);
  if (!form) return undefined;
  const layout = form.layout && (await withPasswordRules(resolver, form.layout));
  return { ...form, layout, fields: await withPasswordRules(resolver, form.fields) };
}

/** A form that creates a user takes the user's name from the model, as the first field of a login has it. */
async function libraryForm(resolver: Resolver, name: string): Promise<FormObject | undefined> {
  const declared = await builtInForm(resolver, name);
  const inherited = name.endsWith('UserCreationForm')
    ? (await builtInForm(resolver, 'AuthenticationForm'))?.slice(0, 1)
    : [];
  return declared && { fields: [...(inherited ?? []), ...declared] };
}

function formAt(
  { codebase }: Resolver,
  value: PyValue | undefined,
): Promise<FormObject | undefined> | undefined {
  return value && codebase.fact(djangoForm, JSON.stringify(formNamed(value)));
}

async function formOf(resolver: Resolver, value: PyValue): Promise<FormObject | undefined> {
  if (!(value instanceof PyScope)) return madeForm(resolver, value);
  const lineage = await resolver.lineage(value);
  const factory = lineage.find(({ kind }) => kind === 'call');
  if (factory) return formAt(resolver, factory);

  const declared: Fields = new Map();
  let isPartial = false;
  for (const base of lineage.toReversed()) {
    const builtIn = base instanceof PyScope ? [] : await builtInForm(resolver, base.text);
    isPartial ||= !builtIn && !KNOWN_BASE.test(lastName(base));
    for (const field of builtIn ?? []) declared.set(field.name, field);
    for (const { target, value: call } of statementsOf(base)) {
      const field = await djangoField(resolver, target, call);
      if (field) declared.set(target, field);
      else if (call.text === 'None') declared.delete(target);
    }
  }
  const isView = lineage.some(({ text }) => text.endsWith('View'));
  const meta = isView ? value : await resolver.attribute(value, 'Meta');
  const fields = await withModelFields(resolver, declared, (name) => resolver.attribute(meta, name), lineage);
  for (const method of methodsOf(lineage)
    .filter(({ text }) => text === '__init__' || text === 'get_form')
    .reverse()) {
    for (const statement of method.body.statements) await change(resolver, fields, statement);
  }
  const addsFields = ({ target, value: { text } }: Statement): boolean => ADDS_FIELDS.test(target || text);
  isPartial ||= methodsOf(lineage).some(({ body }) =>
    body.statements.some((each) => each.kind !== 'delete' && addsFields(each)),
  );
  const isFilter = lineage.some(({ text }) => text.endsWith('FilterSet'));
  const all = [...fields.values()].map((field) => (isFilter ? withRequired(field, false) : field));
  return {
    fields: all,
    layout: await crispyLayout(resolver, methodsOf(lineage), all),
    isPartial,
    prefix: isView ? undefined : await resolver.constant(await resolver.attribute(value, 'prefix')),
  };
}

/** The form of a factory's call, or of `CreateView.as_view(model=…, fields=…)`. A formset gives its first form. */
async function madeForm(resolver: Resolver, call: PyExpression): Promise<FormObject | undefined> {
  const factory = lastName(call);
  const isInline = factory.startsWith('inline');
  const positions: Record<string, number> =
    factory === 'formset_factory' ? { form: 0 } : { model: Number(isInline), form: Number(isInline) + 1 };
  const options: Options = async (name) => {
    const given = argumentOf(call, name, positions[name]);
    return given && resolver.resolve(given);
  };
  const base = await formAt(resolver, await options('form'));
  const declared: Fields = new Map(base?.fields.map((field) => [field.name, field]));
  const [model, listed, parent] = [await options('model'), call.named.has('fields') || !base, call.items[0]];
  const fields = listed ? await withModelFields(resolver, declared, options, []) : declared;
  const inherited = { isPartial: base?.isPartial, prefix: base?.prefix };
  if (!factory.includes('formset')) return { ...inherited, fields: [...fields.values()] };

  const link = isInline
    ? (await fieldsOfModel(resolver, model)).find(
        ({ related = '' }) => parent && lastName({ text: related }) === lastName(parent),
      )
    : undefined;
  if (link) fields.delete(link.name);
  const canDelete = (call.named.get('can_delete')?.text ?? (isInline ? 'True' : '')) === 'True';
  if (canDelete)
    fields.set('DELETE', {
      name: 'DELETE',
      source: sourceOf(call),
      rules: [],
      control: 'checkbox',
      label: 'Delete',
    });
  const prefix = isInline ? (link?.relatedName ?? `${lastName(model ?? call).toLowerCase()}_set`) : 'form';
  return { ...inherited, fields: [...fields.values()], prefix, isRepeated: true };
}

async function fieldsOfModel({ codebase }: Resolver, model: PyValue | undefined): Promise<DjangoField[]> {
  if (!model) return [];
  return model.kind === 'class' ? codebase.fact(modelFields, spanKey(model), []) : builtInModel(model);
}

/** The model's fields that the options choose, and then the declared ones. */
async function withModelFields(
  resolver: Resolver,
  declared: Fields,
  options: Options,
  lineage: PyValue[],
): Promise<Fields> {
  const userForm = lineage.find(
    (base) => base.kind !== 'class' && /User(?:Creation|Change)Form$/.test(base.text),
  );
  const model =
    (await options('model')) ??
    (userForm && !(userForm instanceof PyScope) ? { ...userForm, text: 'User' } : undefined);
  if (!model) return declared;
  const namesIn = async (option: string): Promise<string[]> => {
    const value = await options(option);
    if (value?.kind === 'dict') return [...value.named.keys()];
    // A `Meta` may add to its list: `fields += ['age']`.
    const added =
      value && !(value instanceof PyScope) && value.scope.kind === 'class' ? value.scope.addedTo(option) : [];
    const items = (await Promise.all([value, ...added].map((list) => resolver.list(list)))).flat();
    const names = await Promise.all(
      items.map(
        async (item) =>
          (await resolver.constant(item)) ?? (/UserCreationForm/.test(item.text) ? 'username' : ''),
      ),
    );
    return names.filter(Boolean);
  };
  const ofModel = new Map((await fieldsOfModel(resolver, model)).map((field) => [field.name, field]));
  const [listed, excluded] = [await namesIn('fields'), await namesIn('exclude')];
  if (listed.length === 0 && userForm?.text.endsWith('CreationForm')) listed.push('username');
  const isAll = listed.includes('__all__') || !(listed.length > 0 || (await options('fields')));
  const [widgets, labels, helps] = await Promise.all(['widgets', 'labels', 'help_texts'].map(options));
  const fields: Fields = new Map();
  for (const name of isAll ? ofModel.keys() : listed) {
    const field = declared.get(name) ?? ofModel.get(name) ?? { name, source: sourceOf(model), rules: [] };
    if (excluded.includes(name)) continue;
    const label = (await resolver.caption(await resolver.attribute(labels, name))) || field.label;
    const help = (await resolver.caption(await resolver.attribute(helps, name))) ?? field.help;
    fields.set(
      name,
      await withWidget(resolver, { ...field, label, help }, await resolver.attribute(widgets, name)),
    );
  }
  for (const [name, field] of declared) {
    // The model checks a declared field's value too.
    const limits = fields.has(name)
      ? (ofModel.get(name)?.rules.filter(({ kind }) => kind !== 'required') ?? [])
      : [];
    fields.set(name, { ...field, rules: [...field.rules, ...limits] });
  }
  return fields;
}

/** Applies a statement of `__init__`. Under a condition, it may add a field but takes nothing away. */
async function change(
  resolver: Resolver,
  fields: Fields,
  { kind, target, value, isConditional }: Statement,
): Promise<void> {
  const [, name, member = ''] = FIELD_PATH.exec(target || value.text) ?? [];
  if (!name) return;
  if (name === 'update' && !target) {
    const assignment = { kind: 'assign', isConditional } as const;
    for (const [key, call] of (value.items[0] ?? value).named)
      await change(resolver, fields, { ...assignment, target: `self.fields.${key}`, value: call });
    return;
  }
  if (kind === 'delete' || name === 'pop')
    return void (isConditional || member || fields.delete(name === 'pop' ? value.items[0]?.text : name));
  const added = target && !member ? await resolver.resolve(value) : undefined;
  const field = added?.kind === 'call' ? await djangoField(resolver, name, added) : fields.get(name);
  if (!field || (isConditional && fields.has(name) && member !== 'choices')) return;
  const attributes = async (dict: PyExpression): Promise<FieldDefinition> => ({
    ...field,
    attributes: { ...field.attributes, ...(await widgetAttributes(resolver, dict)) },
  });
  const entry = (key: string): PyExpression => ({ ...value, kind: 'dict', named: new Map([[key, value]]) });
  if (member === 'required') fields.set(name, withRequired(field, value.text === 'True', value));
  else if (member === 'widget') fields.set(name, await withWidget(resolver, field, value));
  else if (member === 'label')
    fields.set(name, { ...field, label: (await resolver.caption(value)) || field.label });
  else if (member === 'choices')
    fields.set(name, { ...field, options: await choiceOptions(resolver, value) });
  else if (member === 'widget.attrs.update') fields.set(name, await attributes(value.items[0] ?? value));
  else if (/^(?:disabled|widget\.attrs\.\w+)$/.test(member))
    fields.set(name, await attributes(entry(lastName({ text: member }))));
  else fields.set(name, field);
}

function withRequired(field: FieldDefinition, isRequired: boolean, at = field.source): FieldDefinition {
  const others = field.rules.filter(({ kind }) => kind !== 'required');
  return { ...field, rules: isRequired ? [...others, ...ruleOf('required', '', at)] : others };
}

/** `AUTH_PASSWORD_VALIDATORS` sets the least length of a new password. */
async function withPasswordRules(resolver: Resolver, fields: FieldDefinition[]): Promise<FieldDefinition[]> {
  const isNewPassword = ({ name }: FieldDefinition): boolean => /^(?:new_)?password[12]$/.test(name);
  const validators = fields.some(isNewPassword)
    ? await resolver.list(await resolver.setting('AUTH_PASSWORD_VALIDATORS'))
    : [];
  const validator = validators.find((each) =>
    pyExpressionsIn(each).some(({ text }) => text.endsWith('MinimumLengthValidator')),
  );
  if (!validator) return fields;
  const length = await resolver.constant(validator.named.get('OPTIONS')?.named.get('min_length'));
  const rules = ruleOf('minlength', length ?? DEFAULT_PASSWORD_LENGTH, validator);
  return fields.map((field) =>
    isNewPassword(field) ? { ...field, rules: [...field.rules, ...rules] } : field,
  );
}
