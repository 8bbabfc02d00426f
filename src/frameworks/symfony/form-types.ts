// The tree of fields that a Symfony form has, from its types, its builder and its data class.

import { keyText, translatable } from '../../read/templates/code/hints.js';
import { computed } from '../../read/templates/text.js';
import { capitalised, spacedWords } from '../../text/words.js';
import { constrain } from '../classes/constraints.js';
import type { Class, Declaration } from '../classes/declarations.js';
import {
  alternativesIn,
  callsAmong,
  chainOf,
  isCondition,
  itemOf,
  literalIn,
  returnedAmong,
  shortName,
  valueAmong,
  type Expression,
} from '../classes/expressions.js';
import {
  classNamed,
  lineageNamed,
  methodIn,
  ownMethod,
  partsOfMethod,
  reachedFrom,
  resolved,
  returnedBy,
  textsOf,
  type CodeScope,
} from '../classes/lookup.js';
import { propertyAt, propertyDefinition, type Property } from '../classes/properties.js';
import type { Codebase } from '../codebase.js';
import { snakeCase } from '../conventions/names.js';
import {
  addChoices,
  asDate,
  attributesIn,
  controlOf,
  guessedBase,
  isNullable,
  UNKNOWN_NAME,
  type FormNode,
} from './widgets.js';

const FORMATS: Record<string, string> = {
  Url: 'url',
  Number: 'decimal',
  Money: 'decimal',
  Percent: 'decimal',
};
const WIDGET_OF_SCRIPT = /recaptcha|hcaptcha|turnstile/i;
const MAKER = /^create(?:Form|Named|(?:Form|Named)?Builder)?$/;
const MAX_DEPTH = 5;
/** Methods that give the form, its builder or its view again. */
const PASSES_FORM_ON = /^(?:createView|getForm|add|set\w+|handleRequest)$/;

/** A call that makes a form, such as `createForm(…)`, and where it stands. */
export interface Maker {
  call: Expression;
  scope: Required<CodeScope>;
}

/** The maker of the form that an expression holds. */
export function makerOf(expression: Expression, scope: Required<CodeScope>, depth = 0): Maker | undefined {
  const value = valueAmong(scope.parts, expression);
  const [first] = chainOf(value);
  if (!first || depth > MAX_DEPTH)
    return isCondition(value) && value.items[0] ? makerOf(value.items[0], scope, depth + 1) : undefined;
  const method = ownMethod(scope.lineage, first);
  const returned = returnedAmong(method?.parts() ?? []).findLast(
    ({ text }) => !/^(?:null|false)$/.test(text),
  );
  if (method && returned) {
    // A controller's own helper may be given the type, or the name.
    const inner = makerOf(returned, { ...scope, parts: method.parts() }, depth + 1);
    const given = (item: Expression): Expression => {
      const position = method.parameters.findIndex(
        ({ name }) => item.kind === 'name' && item.text === `$${name}`,
      );
      const argument = first.items[position];
      return argument ? valueAmong(scope.parts, argument) : item;
    };
    return inner && { ...inner, call: { ...inner.call, items: inner.call.items.map(given) } };
  }
  const call = chainOf(value).find(
    ({ text, target }) =>
      MAKER.test(text) &&
      (text !== 'create' || /form|factory/i.test(target?.text + (target?.items[0]?.text ?? ''))),
  );
  if (call) return { call, scope };
  return first.target && PASSES_FORM_ON.test(first.text)
    ? makerOf(first.target, scope, depth + 1)
    : undefined;
}

export async function formMadeBy(
  codebase: Codebase,
  { call, scope }: Maker,
  parameters: Declaration[],
): Promise<FormNode | undefined> {
  const given = call.text.includes('Named') ? call.items.slice(1) : call.items;
  const [type, data, options] = call.text === 'createFormBuilder' ? [undefined, ...given] : given;
  const added = callsAmong(scope.parts, /^add$/).filter(
    (each) => makerOf(each, scope)?.call.source === call.source,
  );
  const held = data && valueAmong(scope.parts, data);
  const declared = parameters.find(({ name }) => `$${name}` === held?.text);
  const dataClass = held?.kind === 'new' ? held.text : declared?.type;
  const model = await classNamed(codebase, dataClass, call.source.file);
  const reader = new TypeReader(codebase);
  const named = await reader.typeOf(type && valueAmong(scope.parts, type));
  if (named.classes.length === 0 && added.length === 0) return undefined;
  const name = call.text.includes('Named')
    ? literalIn(call.items[0])
    : await blockPrefixOf(codebase, named.classes[0]);
  const form = await reader.read({
    name: name ?? UNKNOWN_NAME,
    source: call.source,
    type: named,
    options: options?.items ?? [],
    scope,
    added,
    model,
  });
  return form.children ? form : undefined;
}

/** The form that a type makes with its own defaults. */
export async function formOfType(codebase: Codebase, { name, source }: Class): Promise<FormNode> {
  const reader = new TypeReader(codebase);
  const type = await reader.typeOf({ kind: 'name', text: name, items: [], source });
  const prefix = await blockPrefixOf(codebase, type.classes[0]);
  return reader.read({ name: prefix ?? UNKNOWN_NAME, source, type, options: [], scope: { lineage: [] } });
}

/** The name of a type's form: `UserProfileType` gives `user_profile`, unless the type says otherwise. */
async function blockPrefixOf(codebase: Codebase, lineage: Class[] | undefined): Promise<string | undefined> {
  if (!lineage) return 'form';
  const own = methodIn(lineage, 'getBlockPrefix');
  if (own) return (await textsOf(codebase, returnedAmong(own.parts())[0], { lineage }))[0];
  return snakeCase(lineage[0].name.replace(/(?<=.)type$/i, ''));
}

interface FormType {
  /** The project's own types, from this one through each `getParent`. Each comes with what it inherits from. */
  classes: Class[][];
  /** Symfony's own type at the end of those, without `Type`. */
  base: string;
}

interface Added extends Pick<FormNode, 'name' | 'source'> {
  type: FormType;
  options: Expression[];
  scope: CodeScope;
  /** The `add` calls of a controller. */
  added?: Expression[];
  model?: Class;
  property?: Property;
}

class TypeReader {
  constructor(
    private readonly codebase: Codebase,
    /** The types of the forms around the one that is read. A type that holds itself ends there. */
    private readonly around: Class[] = [],
  ) {}

  async typeOf(written: Expression | undefined): Promise<FormType> {
    const classes: Class[][] = [];
    for (let name = written; name && name.text !== 'null' && classes.length < MAX_DEPTH;) {
      const lineage = await lineageNamed(this.codebase, name.text, name.source.file);
      if (lineage.length === 0)
        return { classes, base: capitalised(shortName(name.text).replace(/Type$/, '')) };
      classes.push(lineage);
      name = returnedBy(lineage, 'getParent')[0];
    }
    return { classes, base: '' };
  }

  async read(field: Added): Promise<FormNode> {
    const { name, source, type, property, scope } = field;
    const defaults = type.classes.flatMap((lineage) => defaultsOf(lineage));
    const options: Expression = { kind: 'list', text: '', items: [...field.options, ...defaults], source };
    const base = type.base || (type.classes.length === 0 && property ? guessedBase(property) : '');
    const node: FormNode = { name, source, rules: [], control: controlOf(base) };
    const caption = capitalised(spacedWords(name));
    const [label, help] = [itemOf(options, 'label'), literalIn(itemOf(options, 'help'))];
    if (label?.text !== 'false')
      node.label = literalIn(label) ? keyText(label?.text ?? '') : translatable([caption], caption);
    if (help) node.help = keyText(help);

    if (WIDGET_OF_SCRIPT.test(`${type.classes[0]?.[0].name} ${base}`)) return { ...node, control: 'hidden' };
    if (base === 'Repeated') return { ...node, children: await this.repeated(field, options) };
    if (/^Vich/.test(base)) return { ...node, children: [{ ...node, name: 'file' }] };
    if (/Collection$/.test(base)) return { ...node, children: [] };
    if (/^$|Form$/.test(base) && (type.classes.length > 0 || field.added))
      return { ...node, children: await this.childrenOf(field, options) };

    if (property) node.rules = (await propertyDefinition(this.codebase, property)).rules;
    for (const constraint of alternativesIn(itemOf(options, 'constraints')))
      await constrain(this.codebase, node, valueAmong(scope.parts ?? [], constraint), scope);
    const isGuessedOptional =
      !type.base && type.classes.length === 0 && property && (base === 'Checkbox' || isNullable(property));
    if (itemOf(options, 'required')?.text !== 'false' && !isGuessedOptional)
      node.rules.push({ kind: 'required', value: '', source });
    if (Object.hasOwn(FORMATS, base)) node.rules.push({ kind: 'format', value: FORMATS[base], source });
    node.attributes = attributesIn(options);
    if (node.control === 'select') await addChoices(this.codebase, node, options, scope);
    return /^(?:date|time)/.test(node.control ?? '') ? asDate(this.codebase, node, options) : node;
  }

  private async childrenOf(
    { type, added = [], scope, model, property }: Added,
    options: Expression,
  ): Promise<FormNode[]> {
    const own = type.classes[0]?.slice(0, 1) ?? [];
    if (this.around.includes(own[0]) || this.around.length >= MAX_DEPTH) return [];
    const dataClass = itemOf(options, 'data_class');
    const data =
      (dataClass && (await classNamed(this.codebase, dataClass.text, dataClass.source.file))) ??
      model ??
      property?.held;
    const built = type.classes.toReversed().map((lineage) => {
      const parts = partsOfMethod(lineage, 'buildForm');
      return { calls: callsAmong(parts, /^(?:add|remove)$/), scope: { lineage, parts } };
    });
    const inner = new TypeReader(this.codebase, [...this.around, ...own]);
    const children = new Map<string, FormNode>();
    for (const { calls, scope: where } of [...built, { calls: added, scope }]) {
      for (const call of calls) {
        // `$builder->add($builder->create('name', …))`
        const made =
          (call.items[0] &&
            chainOf(valueAmong(where.parts ?? [], call.items[0])).find(({ text }) => text === 'create')) ??
          call;
        const written = itemOf(made, 0, 'child');
        const name = written && literalIn(await resolved(this.codebase, written, where));
        if (!name || !written) continue;
        if (call.text === 'remove') {
          // A type takes away what its parent added. Its own fields it takes away only at times.
          if (children.get(name)?.source.file !== call.source.file) children.delete(name);
          continue;
        }
        const list = itemOf(made, 2, 'options');
        const given = list && (await resolved(this.codebase, list, where));
        const listed =
          given?.kind === 'list'
            ? given
            : given && { ...given, items: given.items.flatMap(({ items }) => items) };
        const path =
          itemOf(listed, 'mapped')?.text === 'false'
            ? ''
            : (literalIn(itemOf(listed, 'property_path')) ?? name);
        const child = {
          name,
          source: written.source,
          options: listed?.items ?? [],
          scope: where,
          property: await propertyAt(this.codebase, data, path),
        };
        children.set(name, await inner.read({ ...child, type: await this.typeOf(itemOf(made, 1, 'type')) }));
      }
    }
    return [...children.values()];
  }

  /** Both halves get the same value, so each has the rules of both. */
  private async repeated(field: Added, options: Expression): Promise<FormNode[]> {
    const type = await this.typeOf(itemOf(options, 'type'));
    const shared = [
      ...(itemOf(options, 'options')?.items ?? []),
      ...options.items.filter(({ key }) => key === 'required' || key === 'constraints'),
    ];
    const halves: FormNode[] = [];
    for (const half of type.base === 'Repeated' ? [] : ['first', 'second']) {
      const name = literalIn(itemOf(options, `${half}_name`)) ?? half;
      const own = [...(itemOf(options, `${half}_options`)?.items ?? []), ...shared];
      halves.push(await this.read({ ...field, name, type, options: own }));
    }
    // A half without a label of its own is known by the field's words, as `First` and `Second` say nothing.
    const labelOf = (half: FormNode, index: number): FormNode['label'] =>
      itemOf(itemOf(options, index ? 'second_options' : 'first_options'), 'label')
        ? half.label
        : computed(
            `${index ? 'confirm ' : ''}${spacedWords(field.name)} ${half.control === 'password' ? 'password' : ''}`,
          );
    return halves.map((half, index) => ({ ...half, label: labelOf(half, index), rules: halves[0].rules }));
  }
}

function defaultsOf(lineage: Class[]): Expression[] {
  const parts = reachedFrom(
    lineage,
    methodIn(lineage, 'configureOptions') ?? methodIn(lineage, 'setDefaultOptions'),
  );
  return callsAmong(parts, /^setDefaults?$/).flatMap(({ items: [first, second] }) =>
    second ? { ...second, key: first.text } : (first?.items ?? []),
  );
}
