// Gives the fields of a Razor view their rendered names, their controls and their rules.

import { keyText } from '../../read/templates/code/hints.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import type { Placed, StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { outlineOf } from '../../read/templates/outline.js';
import { asWords, joined } from '../../read/templates/text.js';
import { annotationsNamed, type Class } from '../classes/declarations.js';
import { literalIn } from '../classes/expressions.js';
import { lineageOf } from '../classes/lookup.js';
import { propertyAt } from '../classes/properties.js';
import type { Codebase } from '../codebase.js';
import { definedTag } from '../conventions/definitions.js';
import type { Page, ProjectReader } from '../project-reader.js';
import { OWN_EDITOR } from './helpers.js';
import { directives } from './includes.js';
import { boundDefinition, propertyIn, recordIn, viewModelOf } from './models.js';
import { views } from './routes.js';
import { idOfName, MODEL } from './tags.js';

export const reader: ProjectReader = { directives, views, complete };

const KEY = /^(?:Id|RowVersion)$/i;

async function complete(codebase: Codebase, page: Page): Promise<Page[]> {
  const { template } = page;
  const fields = new Map(
    outlineOf(page.nodes, template.components).fields.map((field) => [field.index, field]),
  );
  const nodes: TemplateNode[] = [];
  for (const [index, node] of page.nodes.entries()) {
    const isBound =
      (node.type === 'start' || node.type === 'unread') &&
      (node.subject?.startsWith(MODEL) || fields.has(index));
    if (!isBound) {
      nodes.push(node);
      continue;
    }
    // A field is bound to the model of the file that it is written in.
    const view = node.writtenAt?.at(-1)?.file ?? template.path;
    const model = await codebase.fact(viewModelOf, view);
    const prefix = node.subject?.replace(/^\w+\.?/, '').replace(/.$/, '$&.') ?? '';
    if (node.type === 'start')
      nodes.push(...(await boundTag(codebase, node, view, prefix, fields.get(index)?.name)));
    else nodes.push(...(model ? await editorsFor(codebase, model, prefix, node) : [node]));
  }
  return [{ ...page, nodes }];
}

/** `name` is a field's. Without one, the tag is a label. */
async function boundTag(
  codebase: Codebase,
  tag: StartTag,
  view: string,
  prefix: string,
  name: string | undefined,
): Promise<StartTag[]> {
  const props = propsOf(tag);
  // A project's own tag helper takes the property in `for`.
  const isOwn = name === '' && tag.name.includes('-') && props.has('for');
  const path = props.twoWay?.includes('bind')
    ? props.binding
    : name || props.words('for').replaceAll('_', '.');
  const property = await propertyIn(codebase, view, path);
  if (isOwn && property) props.set('name', path).set('id', idOfName(path));
  const [ownName, ownId] = [props.first('name'), props.first('id', 'for')];
  if (prefix && ownName) props.set('name', joined([prefix, ownName]));
  if (prefix && ownId && (name === undefined || asWords(ownId) === asWords(idOfName(ownName))))
    props.set(name === undefined ? 'for' : 'id', joined([idOfName(prefix), ownId]));
  if (!property) return [{ ...tag, props }];

  const isEditor =
    isOwn || /editor$/.test(tag.name) || OWN_EDITOR.test(tag.origin?.replace(/^Html\.|For$/g, '') ?? '');
  const { held, declaration } = property;
  const isBuiltInEditor = tag.origin?.startsWith('Html.Editor');
  const record = isBuiltInEditor && recordIn(property);
  if (record) return editorsFor(codebase, record, `${prefix}${path}.`, tag);
  const definition = await boundDefinition(codebase, property);
  if (name === undefined)
    return [{ ...tag, props, defaultText: tag.defaultText && (definition.label ?? tag.defaultText) }];
  if (isEditor) {
    // A project's own editors label their field, offer a list for another record, and keep a key out of sight.
    const ownControl = KEY.test(declaration.name) ? 'hidden' : held && 'select';
    const control = (!isBuiltInEditor && ownControl) || definition.control;
    if (!isBuiltInEditor && !props.has('label'))
      props.set('label', definition.label ?? keyText(declaration.name));
    return [{ ...tag, props, definition, control, origin: tag.origin ?? tag.name }];
  }
  // `asp-for` has added the type that it guessed after any that is written.
  const isUntyped =
    tag.name === 'input' &&
    tag.subject &&
    tag.attributes.filter((attribute) => attribute.name === 'type').length === 1;
  if (isUntyped)
    props.set('type', definition.control === 'textarea' ? 'text' : (definition.control ?? 'text'));
  // The framework's own list of an enum sends its members' numbers. Another sends whatever its items say.
  const items = tag.attributes.find((attribute) => attribute.name === 'asp-items');
  const isOfEnum = /GetEnumSelectList|EnumDropDownList/.test(
    `${items?.code ?? props.words('asp-items')} ${tag.origin}`,
  );
  const options = isOfEnum && held?.isEnum ? numberedOptions(held) : undefined;
  return [{ ...tag, props, definition: { ...definition, options } }];
}

function numberedOptions({ fields }: Class): FieldDefinition['options'] {
  let number = -1;
  return fields.flatMap(({ name, value }) => {
    number = value ? Number(literalIn(value)) : number + 1;
    return Number.isNaN(number) ? [] : { value: String(number), text: keyText(name) };
  });
}

/** The default editor of an object has a field for each of its simple properties. */
async function editorsFor(
  codebase: Codebase,
  model: Class,
  prefix: string,
  place: Placed,
): Promise<StartTag[]> {
  const definitions: FieldDefinition[] = [];
  for (const field of (await lineageOf(codebase, model)).flatMap(({ fields }) => fields)) {
    const property = await propertyAt(codebase, model, field.name);
    const isLeftOut =
      annotationsNamed(field, /^ScaffoldColumn$/).some(({ items }) => items[0]?.text === 'false') ||
      !/^public(?: (?:virtual|required|override))*$/.test(field.modifiers);
    if (property && !isLeftOut && !/[<[]/.test(field.type) && (property.held?.isEnum ?? true))
      definitions.push(await boundDefinition(codebase, property));
  }
  return definitions.map((definition) => {
    const name = prefix + definition.name;
    return definedTag(
      { label: keyText(definition.name), ...definition },
      { name, id: idOfName(name), origin: 'Html.EditorFor' },
      place,
    );
  });
}
