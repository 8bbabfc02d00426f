// The controls that Symfony's own field types render.

import { keyText } from '../../read/templates/code/hints.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { annotationsNamed, isAnnotated } from '../classes/declarations.js';
import { itemOf, literalIn, type Expression } from '../classes/expressions.js';
import { classesIn, classNamed, lineageOf, resolved, type CodeScope } from '../classes/lookup.js';
import { controlOfType, optionsOfEnum, type Property } from '../classes/properties.js';
import type { Codebase } from '../codebase.js';

/** A field, or with `children` a form. A collection is a form without any, as its entries come with the data. */
export interface FormNode extends FieldDefinition {
  children?: FormNode[];
}

/** The name of a form where only the running app knows it. */
export const UNKNOWN_NAME = '*';

/** By a type's name. `$&` stands for that name. */
const CONTROLS: [RegExp, string][] = [
  [
    /^(?:Email|Password|Search|Tel|Color|Range|Checkbox|Radio|File|Hidden|Textarea|Date|Time|Week|Submit|Button|Reset)$/,
    '$&',
  ],
  [/^\w*(?:Choice|Entity\w*|Document|Enum|Country|Language|Locale|Timezone|Currency)$/, 'select'],
  [/^Integer$/, 'number'],
  [/^Birthday$/, 'date'],
  [/^DateTime$/, 'datetime-local'],
  [/^.*(?:Editor|Tinymce|Markdown)$/i, 'textarea'],
  [/^(?:Vich\w+|Dropzone)$/, 'file'],
];
const DATE_PARTS: Record<string, string[]> = { date: ['month', 'day', 'year'], time: ['hour', 'minute'] };
const BEFORE_SYMFONY_7 = /"symfony\/(?:form|symfony)"\s*:\s*"\D*[2-6]\./;

export function controlOf(base: string): string {
  const [pattern, control] = CONTROLS.find(([each]) => each.test(base)) ?? [];
  return pattern && control ? base.replace(pattern, control).toLowerCase() : 'text';
}

/** Without a type, Symfony guesses one from the property's mapping and constraints. */
export function guessedBase({ declaration, held }: Property): string {
  const has = (name: RegExp): boolean => isAnnotated(declaration, name);
  const column = itemOf(annotationsNamed(declaration, /^Column$/)[0], 'type')
    ?.text.toLowerCase()
    .replace('_mutable', '');
  if (has(/^(?:Many|One)To/) || held?.isEnum) return 'Choice';
  if (column === 'text') return 'Textarea';
  const types: Record<string, string> = {
    checkbox: 'Checkbox',
    number: 'Integer',
    date: 'Date',
    time: 'Time',
    'datetime-local': 'DateTime',
  };
  const constrained = ['Email', 'Url', 'File', 'Country'].find((name) => has(new RegExp(`^${name}$`)));
  return (
    constrained ??
    types[controlOfType(column ?? declaration.type) ?? ''] ??
    (/decimal|float/.test(column ?? declaration.type) ? 'Number' : 'Text')
  );
}

/** A PHP type says little, as a new entity's properties are null even where their columns may not be. */
export function isNullable({ declaration }: Property): boolean {
  const [column] = annotationsNamed(declaration, /^Column$/);
  return !column || itemOf(column, 'nullable')?.text === 'true';
}

export function attributesIn(options: Expression): FormNode['attributes'] {
  const entries = [
    ...(itemOf(options, 'attr')?.items ?? []),
    ...options.items.filter(({ key }) => key === 'disabled' || key === 'multiple'),
  ];
  const shown = entries.filter(
    (entry) => entry.key && literalIn(entry) !== undefined && entry.text !== 'false',
  );
  return Object.fromEntries(
    shown.map(({ key, text }) => [key, key === 'placeholder' ? keyText(text) : text]),
  );
}

export async function addChoices(
  codebase: Codebase,
  node: FormNode,
  options: Expression,
  scope: CodeScope,
): Promise<void> {
  const [written, named] = [itemOf(options, 'choices'), itemOf(options, 'class')];
  const choices = written && (await choicesIn(codebase, written, scope));
  const declared = named && (await classNamed(codebase, named.text, named.source.file));
  if (declared?.isEnum) node.options = optionsOfEnum(declared);
  if (choices?.kind === 'list') {
    const values = choices.items.map(literalIn);
    // Symfony sends a boolean as a number.
    const listed = values.flatMap((value, index) =>
      value === undefined
        ? []
        : {
            value: value.replace(/^true$/, '1').replace(/^false$/, '0'),
            text: keyText(choices.items[index].key ?? value),
          },
    );
    if (listed.length === values.length) node.options = listed;
  }
  const isMultiple = itemOf(options, 'multiple')?.text === 'true';
  if (isMultiple) node.attributes = { ...node.attributes, multiple: '' };
  if (itemOf(options, 'expanded')?.text === 'true') node.control = isMultiple ? 'checkbox' : 'radio';
}

/** A list whose keys are captions and whose values are sent. Its constants may be those of another class. */
async function choicesIn(codebase: Codebase, written: Expression, scope: CodeScope): Promise<Expression> {
  const whole = await resolved(codebase, written, scope);
  // What a filter leaves is not known, so all the choices count.
  const given =
    whole.text === 'array_filter' && whole.items[0] ? await resolved(codebase, whole.items[0], scope) : whole;
  const isTurned = given.kind === 'call' && /^array_(?:flip|combine)$/.test(given.text);
  const list = isTurned ? await resolved(codebase, given.items.at(-1) ?? given, scope) : given;
  const lineage = await lineageOf(codebase, (await classesIn(codebase, list.source.file))[0]);
  const items: Expression[] = [];
  for (const item of list.kind === 'list' ? list.items : []) {
    const { key = '', text } = item;
    const constant = lineage.flatMap(({ fields }) => fields).find(({ name }) => name === key)?.value;
    items.push(
      given.text === 'array_flip'
        ? {
            ...(constant ?? { ...item, kind: key && !/^[A-Z_]+$/.test(key) ? 'literal' : 'name', text: key }),
            key: text,
          }
        : { ...(await resolved(codebase, item, { ...scope, lineage })), key: item.key },
    );
  }
  return { ...list, items };
}

/** Before Symfony 7, a date is a list for each of its parts unless it is told otherwise. */
export async function asDate(codebase: Codebase, node: FormNode, options: Expression): Promise<FormNode> {
  const [manifest] = (await codebase.files()).endingIn('composer.json', node.source.file);
  const isOld = manifest && BEFORE_SYMFONY_7.test(await codebase.text(manifest));
  const format = literalIn(itemOf(options, 'format'));
  const isSplit = (key: string): boolean =>
    (literalIn(itemOf(options, key, 'widget')) ?? (isOld ? 'choice' : '')) === 'choice';
  const part = (name: string, control: string): FormNode => ({
    ...node,
    name,
    control,
    rules: [],
    children:
      DATE_PARTS[control] && isSplit(`${control}_widget`)
        ? DATE_PARTS[control].map((each) => ({ ...part(each, 'select'), label: keyText(each) }))
        : undefined,
  });
  if (isSplit('widget') || itemOf(options, 'date_widget'))
    return node.control === 'datetime-local'
      ? { ...node, children: [part('date', 'date'), part('time', 'time')] }
      : part(node.name, node.control ?? '');
  return itemOf(options, 'html5')?.text === 'false' || (format && format !== 'yyyy-MM-dd')
    ? { ...node, control: 'text', attributes: { placeholder: format ?? 'yyyy-MM-dd', ...node.attributes } }
    : node;
}
