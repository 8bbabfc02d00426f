// What a model says of its attributes and its associations.

import pluralize from 'pluralize';
import type { Rule, Span } from '../../page/tree.js';
import { fileNameOf } from '../../text/paths.js';
import type { Codebase } from '../codebase.js';
import { ruleOf, sourceOf } from '../conventions/definitions.js';
import { ancestorsOf, methodOf, rubyClassNamed, type RubyClass } from './classes.js';
import { columnsOf, type Column } from './schema.js';
import { optionOf, stringsIn, termOf, underscored, type Term } from './terms.js';
import { Validations } from './validations.js';

export interface ModelAttribute {
  source: Span;
  rules: Rule[];
  /** That of its column. */
  type?: string;
}

export interface Association {
  /** The path of its class. */
  target: string;
  isMany: boolean;
  acceptsAttributes: boolean;
}

export interface Model {
  file: string;
  path: string;
  /** What its fields' names start with. */
  paramKey: string;
  attributes: Map<string, ModelAttribute>;
  associations: Map<string, Association>;
}

const ASSOCIATION =
  /^(?:belongs_to|has_one|has_many|has_and_belongs_to_many|embeds_(?:one|many)|delegated_type)$/;
const NUMBER_FORMATS = new Map(
  Object.entries({ integer: 'numeric', bigint: 'numeric', decimal: 'decimal', float: 'decimal' }),
);
const ABSTRACT = /(?:application_record|\/base)$/;
const ENUM_OPTION = /^(?:prefix|suffix|default|validate|scopes|instance_methods)$/;

export async function modelNamed(
  codebase: Codebase,
  path: string,
  from: string,
  within?: string,
): Promise<Model | undefined> {
  const found = await rubyClassNamed(codebase, path, from, within);
  return found && codebase.fact(modelIn, found.file);
}

async function modelIn(codebase: Codebase, file: string): Promise<Model | undefined> {
  const ancestors = await codebase.fact(ancestorsOf, file, []);
  const calls = ancestors.toReversed().flatMap((ancestor) => ancestor.calls);
  const isModel =
    /\/(?:models|forms)\//.test(file) || calls.some(({ items }) => items[0]?.text.startsWith('ActiveModel'));
  if (!isModel || ancestors.length === 0) return undefined;

  const attributes = new Map<string, ModelAttribute>();
  const attribute = (name: string, at: Span): ModelAttribute => {
    const known = attributes.get(name) ?? { source: sourceOf(at), rules: [] };
    attributes.set(name, known);
    return known;
  };
  const validations = new Validations(codebase, ancestors);
  for (const call of calls) {
    for (const [name, rules] of await validations.rulesOf(call)) attribute(name, call).rules.push(...rules);
    for (const [name, values] of call.text === 'enum' ? enumsIn(call) : []) {
      const listed = await validations.valueOf(values);
      const choices = [...stringsIn(listed), ...(listed?.named.keys() ?? [])].join('\n') || undefined;
      Object.assign(attribute(name, call), { type: 'enum' }).rules.push(...ruleOf('choices', choices, call));
    }
    const [name, type] = stringsIn(...call.items);
    if (call.text === 'attribute' && type) attribute(name, call).type = type;
    if (/^has_(?:one|many)_attached$|^mount_uploader$/.test(call.text)) attribute(name, call).type = 'file';
  }
  const { path } = ancestors[0];
  const engine = await engineOf(codebase, ancestors[0]);
  for (const [name, column] of await columnsOf(codebase, await tableOf(codebase, ancestors), file)) {
    const own = attribute(name, column.source);
    own.type ??= column.type;
    if (own.type === column.type) own.rules.push(...columnRules(column));
  }
  const paramKey = (renamedAs(ancestors) ?? path.slice(engine.length)).replaceAll('/', '_');
  return { file, path, paramKey, attributes, associations: associationsIn(calls) };
}

/** `enum :status, […]`, and the older `enum status: […]`. Values given as keywords have joined the call's own. */
function enumsIn(call: Term): [string, Term][] {
  const [name, values] = call.items;
  if (!name) return [...call.named].filter(([key]) => !key.startsWith('_'));
  const named = new Map([...call.named].filter(([key]) => !ENUM_OPTION.test(key)));
  return [[name.text, values ?? { ...call, kind: 'hash', named }]];
}

function columnRules({ type, limit, source }: Column): Rule[] {
  const format = NUMBER_FORMATS.get(type);
  const length = type === 'string' && /^\d+$/.test(limit ?? '') ? limit : undefined;
  return [...ruleOf('format', format, source), ...ruleOf('maxlength', length, source)];
}

function associationsIn(calls: Term[]): Map<string, Association> {
  const nested = calls.flatMap(({ text, items }) =>
    text === 'accepts_nested_attributes_for' ? stringsIn(...items) : [],
  );
  const entries = calls
    .filter(({ text, items }) => ASSOCIATION.test(text) && items[0])
    .map((call): [string, Association] => {
      const name = call.items[0].text;
      const target = underscored(
        optionOf(call, 'class_name')?.replace(/^::/, '') ??
          pluralize.singular(optionOf(call, 'source') ?? name),
      );
      return [name, { target, isMany: call.text.endsWith('many'), acceptsAttributes: nested.includes(name) }];
    });
  return new Map(entries);
}

/** Subclasses share the table of the model that they come from. */
async function tableOf(codebase: Codebase, ancestors: RubyClass[]): Promise<string> {
  const base =
    ancestors.findLast(({ superclass, path }) => superclass && !ABSTRACT.test(path)) ?? ancestors[0];
  const assignments = (await codebase.text(base.file)).includes('table_name =')
    ? (await codebase.syntaxTree(base.file))?.descendantsOfType('assignment')
    : [];
  const set = assignments?.find(
    ({ firstNamedChild }) => firstNamedChild?.text === 'self.table_name',
  )?.lastNamedChild;
  const engine = await engineOf(codebase, base);
  return (
    (set && stringsIn(termOf(base.file, set))[0]) ??
    engine.replace('/', '_') + pluralize(fileNameOf(base.path))
  );
}

/** `shop/` for a model of an isolated engine, whose name stays out of its fields' names. */
async function engineOf(codebase: Codebase, { path, file }: RubyClass): Promise<string> {
  const namespace = path.slice(0, path.indexOf('/') + 1);
  const [engine] = namespace ? (await codebase.files()).endingIn(`lib/${namespace}engine.rb`, file) : [];
  return engine && (await codebase.text(engine)).includes('isolate_namespace') ? namespace : '';
}

/** A form object may take another model's name. */
function renamedAs(ancestors: RubyClass[]): string | undefined {
  const names = methodOf(ancestors, 'model_name')?.node.descendantsOfType(['string_content', 'constant']);
  const name = names?.findLast(({ text }) => text !== 'ActiveModel' && text !== 'Name')?.text;
  return name && underscored(name);
}
