// The fields that WTForms-Alchemy and `model_form` make of a SQLAlchemy model's columns.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { firstMatching } from '../../text/patterns.js';
import { ruleOf, sourceOf } from '../conventions/definitions.js';
import { lastName, type PyExpression } from '../python/expressions.js';
import { validatorRules } from '../python/field-rules.js';
import type { PyValue, Resolver } from '../python/resolver.js';
import { statementsOf } from '../python/scope.js';

/** By a column's type. The first that matches counts. */
const CONTROLS: [RegExp, string][] = [
  [/Text/, 'textarea'],
  [/Bool/, 'checkbox'],
  [/Integer|Numeric|Float/, 'number'],
  [/Enum|Choice/, 'select'],
  [/Email/, 'email'],
  [/Password/, 'password'],
  [/Date$/, 'date'],
];

/** `option` gives an attribute of the form's `Meta`, or an argument of `model_form`. */
export async function fieldsOfModel(
  resolver: Resolver,
  option: (name: string) => Promise<PyValue | undefined>,
): Promise<FieldDefinition[]> {
  const model = await option('model');
  const namesIn = async (name: string): Promise<string[]> =>
    (await resolver.list(await option(name))).map(({ text }) => text);
  const [only, excluded] = [await namesIn('only'), await namesIn('exclude')];
  const fields: FieldDefinition[] = [];
  for (const base of model ? (await resolver.lineage(model)).toReversed() : []) {
    for (const { target, value } of statementsOf(base)) {
      const isShown =
        only.length > 0 ? only.includes(target) : !excluded.includes(target) && isEntered(value);
      if (isShown && /^(?:Column|mapped_column)$/.test(lastName(value)))
        fields.push(await fieldOfColumn(resolver, target, value));
    }
  }
  return fields;
}

/** Keys are left out, and so are the times that a default sets. */
function isEntered({ items, named }: PyExpression): boolean {
  const isAutomatic = ({ text }: PyExpression): boolean =>
    text.endsWith('ForeignKey') || (text.endsWith('DateTime') && named.has('default'));
  return !named.has('primary_key') && !items.some(isAutomatic);
}

async function fieldOfColumn(
  resolver: Resolver,
  name: string,
  column: PyExpression,
): Promise<FieldDefinition> {
  const type = column.items.find(({ kind }) => kind !== 'string');
  const control = firstMatching(CONTROLS, type?.text ?? '') ?? 'text';
  const isRequired = column.named.get('nullable')?.text === 'False' && control !== 'checkbox';
  const length = control === 'text' ? await resolver.constant(type?.items[0]) : undefined;
  const info = column.named.get('info')?.named;
  return {
    name,
    source: sourceOf(column),
    control,
    label: await resolver.caption(info?.get('label')),
    rules: [
      ...ruleOf('required', isRequired ? '' : undefined, column),
      ...ruleOf('maxlength', length, column),
      ...(await validatorRules(resolver, info?.get('validators'))),
    ],
  };
}
