// Reads the schemas of zod, yup, valibot and Joi, Angular's form groups, and tables of rules.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { addCheck, type FieldShape } from './checks.js';
import { isCall, isFunction, nameOf } from './scripts.js';
import { argumentsOf, at, receiverOf, spanOfValue, type JsValue, type Values } from './values.js';

const OBJECT = /^(?:(?:strict|loose)?[oO]bject(?:Async)?|shape|keys|(?:safeE|e)xtend)$/;
const GROUP = /^(?:group|(?:Untyped)?FormGroup)$/;
const CONTROL = /^(?:control|(?:Untyped)?FormControl)$/;
/** Functions that fit a schema to a form library. */
const ADAPTER =
  /Resolver$|^(?:zod|yup|valibot)\d?(?:Client)?$|^to\w*(?:Schema|Validate)$|^get\w+Constraint$|^withZod$/;
/** They join what their receiver and their arguments say. */
const JOINING =
  /^(?:merge|concat|and|intersect(?:ion)?|pipe(?:Async)?|(?:discriminatedU|u)nion|variant|preprocess|lazy)$/;
/** In valibot these wrap a schema. In zod they follow one. */
const WRAPPING = /^(?:optional|nullable|nullish|partial|required|pick|omit|array)$/;
const TYPES: Record<string, FieldShape['type']> = {
  boolean: 'boolean',
  bool: 'boolean',
  date: 'other',
  array: 'other',
  file: 'other',
  mixed: 'other',
};
/** A schema may hold itself. */
const MAX_DEPTH = 4;

export class Schemas {
  private depth = 0;

  constructor(private readonly values: Values) {}

  /** The fields of an object's schema, of a form group, or of a table with the rules of each field. */
  async definitions(written: JsValue): Promise<FieldDefinition[]> {
    const value = await this.values.resolve(written);
    const isTable = value.node.type === 'ObjectExpression';
    const fields = isTable
      ? await this.fields(value, (entry) => this.rules(entry))
      : (await this.schema(value)).fields;
    return definitionsOf(fields, '');
  }

  /** One field's rules: a schema, a validator, options such as `{ min: 3 }`, a text such as `required|min:3`, or a list of those. */
  async rules(written: JsValue, shape: FieldShape = { place: written, rules: [] }): Promise<FieldShape> {
    const { values } = this;
    if (values.isSpent) return shape;
    const value = await values.resolve(written);
    const { node } = value;
    if (node.type === 'StringLiteral') await this.listedRules(node.value, shape, value);
    else if (node.type === 'ArrayExpression')
      for (const item of await values.items(value)) await this.rules(item, shape);
    else if (node.type === 'ObjectExpression') await this.options(value, shape);
    else if (isCall(node) && nameOf(node) === 'compose')
      await this.rules(argumentsOf(value)[0] ?? at(value, node.callee), shape);
    else if (isCall(node)) return Object.assign(shape, joined(shape, await this.schema(value, shape.type)));
    else if (!isFunction(node)) await addCheck(values, shape, nameOf(node), [], value);
    return shape;
  }

  async listedRules(list: string, shape: FieldShape, place: JsValue): Promise<void> {
    for (const [name, given] of list.split('|').map((rule) => rule.split(':')))
      await addCheck(this.values, shape, name, given?.split(',') ?? [], place);
  }

  private async options(value: JsValue, shape: FieldShape): Promise<void> {
    const entries = await this.values.entries(value);
    const type = await this.values.text(entries.get('type'));
    if (type) await addCheck(this.values, shape, type, [], value);
    if (type && Object.hasOwn(TYPES, type)) shape.type = TYPES[type];
    for (const [key, entry] of entries) {
      const check = await this.values.resolve(entry);
      // Vuelidate writes `minLength: minLength(3)`.
      if (
        /^(?:validators|onChange|onBlur|onSubmit)$/.test(key) ||
        (isCall(check.node) && nameOf(check.node) === key)
      )
        await this.rules(check, shape);
      else await addCheck(this.values, shape, key, [entry], entry);
    }
  }

  private async schema(written: JsValue | undefined, type?: FieldShape['type']): Promise<FieldShape> {
    const { values } = this;
    const value = await values.resolve(written as JsValue);
    const name = nameOf(value.node);
    const receiver = values.isSpent ? undefined : receiverOf(value);
    const given = values.isSpent ? [] : argumentsOf(value);
    if (GROUP.test(name) && given[0])
      return { place: value, rules: [], fields: await this.fields(given[0], (entry) => this.control(entry)) };
    if (CONTROL.test(name)) return this.validated(value, given[1]);
    if (ADAPTER.test(name) && given[0]) return this.schema(given[0]);

    let shape: FieldShape = receiver ? await this.schema(receiver, type) : { place: value, rules: [], type };
    if (!isCall(value.node)) return shape.fields?.get(name) ?? shape;
    // Only the first call of a chain has the library itself, or nothing, as its receiver.
    const isFirst = !shape.fields && !(receiver && isCall((await values.resolve(receiver)).node));
    if (OBJECT.test(name)) {
      const fields = await this.fields(given[0], (entry) => this.schema(entry));
      return { ...shape, fields: new Map([...(shape.fields ?? []), ...fields]) };
    }
    if (JOINING.test(name) || name === 'of') {
      for (const argument of given) {
        const items = await values.items(argument);
        // Of a value's alternatives, the first is enough.
        for (const item of items.length > 0 ? items : [(await values.result(argument)) ?? argument]) {
          const other = await this.schema(item, shape.type);
          if (other.fields || name !== 'union' || item === items[0]) shape = joined(shape, other);
        }
      }
      return shape;
    }
    if (isFirst && WRAPPING.test(name) && given[0]) shape = await this.schema(given.shift());
    if (name === 'array') return { ...shape, type: 'other', rules: [] };
    if (name === 'pick' || name === 'omit') return this.narrowed(shape, given[0], name === 'pick');
    if (Object.hasOwn(TYPES, name)) shape.type = TYPES[name];
    // Angular's `min` and `max` are always a number's.
    const isAngular = receiver && nameOf(receiver.node) === 'Validators' && /^m(?:in|ax)$/.test(name);
    if (!shape.fields) await addCheck(values, shape, isAngular ? `${name}Value` : name, given, value);
    return shape;
  }

  private async narrowed(shape: FieldShape, mask: JsValue | undefined, keeps: boolean): Promise<FieldShape> {
    const listed = (await this.values.items(mask)).map(({ node }) => nameOf(node));
    const keys = new Set([...listed, ...(await this.values.entries(mask)).keys()]);
    return {
      ...shape,
      fields: new Map([...(shape.fields ?? [])].filter(([key]) => keys.has(key) === keeps)),
    };
  }

  /** A member of a form group: `['', Validators.required]`, a control, or another group. */
  private async control(entry: JsValue): Promise<FieldShape> {
    const value = await this.values.resolve(entry);
    if (value.node.type === 'ArrayExpression')
      return this.validated(value, (await this.values.items(value))[1]);
    return GROUP.test(nameOf(value.node)) || CONTROL.test(nameOf(value.node))
      ? this.schema(value)
      : { place: value, rules: [] };
  }

  private async validated(place: JsValue, validators: JsValue | undefined): Promise<FieldShape> {
    return validators ? this.rules(validators, { place, rules: [] }) : { place, rules: [] };
  }

  private async fields(
    table: JsValue | undefined,
    read: (entry: JsValue) => Promise<FieldShape>,
  ): Promise<Map<string, FieldShape>> {
    const fields = new Map<string, FieldShape>();
    if (!table || this.depth >= MAX_DEPTH || this.values.isSpent) return fields;
    const value = await this.values.resolve(table);
    this.depth++;
    // `...other.shape` and `extend(other.shape)` take another schema's fields.
    const parts =
      value.node.type === 'ObjectExpression'
        ? value.node.properties.flatMap((part) => ('argument' in part ? part.argument : []))
        : [value.node];
    for (const part of parts)
      for (const [key, shape] of (await this.schema(at(value, part))).fields ?? []) fields.set(key, shape);
    for (const [key, entry] of await this.values.entries(value))
      fields.set(key, { ...(await read(entry)), place: entry });
    this.depth--;
    return fields;
  }
}

function joined(first: FieldShape, second: FieldShape): FieldShape {
  const fields =
    (first.fields ?? second.fields) && new Map([...(first.fields ?? []), ...(second.fields ?? [])]);
  return {
    place: first.place,
    type: second.type ?? first.type,
    rules: [...first.rules, ...second.rules],
    fields,
  };
}

function definitionsOf(fields: FieldShape['fields'], prefix: string): FieldDefinition[] {
  return [...(fields ?? [])].flatMap(([key, shape]) =>
    shape.fields ? definitionsOf(shape.fields, `${prefix}${key}.`) : shapeDefinition(prefix + key, shape),
  );
}

export function shapeDefinition(name: string, { place, rules, type }: FieldShape): FieldDefinition {
  const source = spanOfValue(place);
  const isNumber = type === 'number' || rules.some(({ kind }) => kind === 'min' || kind === 'max');
  return {
    name,
    source,
    rules: isNumber ? [{ kind: 'format', value: 'numeric', source }, ...rules] : rules,
  };
}
