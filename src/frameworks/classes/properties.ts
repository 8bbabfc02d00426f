// What a model class says of the property that a field is bound to.

import { keyText } from '../../read/templates/code/hints.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { firstMatching } from '../../text/patterns.js';
import type { Codebase } from '../codebase.js';
import { constrain } from './constraints.js';
import { annotationsNamed, type Class, type Declaration } from './declarations.js';
import { itemOf, literalIn, shortName } from './expressions.js';
import { classNamed, fieldIn, lineageOf } from './lookup.js';

export interface Property {
  declaration: Declaration;
  /** The class that has it, and what that inherits from. */
  lineage: Class[];
  /** The project's own class or enum that it holds, alone or in a list. */
  held?: Class;
}

/** The control that suits each type, in any of the three languages. */
const CONTROLS: [RegExp, string][] = [
  [/^bool(?:ean)?$/i, 'checkbox'],
  [/^(?:[us]?(?:int(?:eger|\d+)?|long|short|byte)|(?:big|small)int(?:eger)?)$/i, 'number'],
  [/^(?:DateOnly|LocalDate|date(?:_immutable)?)$/i, 'date'],
  [/^(?:Local)?DateTime\w*$/i, 'datetime-local'],
  [/^(?:TimeOnly|LocalTime|time(?:_immutable)?)$/i, 'time'],
  [/^(?:IFormFile\w*|HttpPostedFileBase|MultipartFile|UploadedFile)$/, 'file'],
];
const FRACTION = /^(?:(?:Big)?decimal|double|float|single)$/i;
/** A type that only holds another: `List<Tag>`, `Optional<User>`. */
const COLLECTION = /^(?:[\w.]*\.)?\w*(?:List|Set|Collection|Enumerable|Optional|Nullable)<(.*)>\??$/s;

export function controlOfType(type: string): string | undefined {
  return firstMatching(CONTROLS, shortName(heldType(type)));
}

export function heldType(type: string): string {
  return COLLECTION.exec(type)?.[1] ?? type;
}

/** The property at a path such as `address.lines[0].text`. */
export async function propertyAt(
  codebase: Codebase,
  model: Class | undefined,
  path: string,
): Promise<Property | undefined> {
  let property: Property | undefined;
  for (const name of path.replace(/\[[^\]]*\]|\s/g, '').split('.')) {
    const lineage = await lineageOf(codebase, property ? property.held : model);
    const declaration = fieldIn(lineage, name);
    if (!declaration) return undefined;
    const held = await classNamed(codebase, heldType(declaration.type), declaration.source.file);
    property = { declaration, lineage, held };
  }
  return property;
}

/** Its control is the one that the type suggests. Each framework decides whether it is rendered so. */
export async function propertyDefinition(
  codebase: Codebase,
  { declaration, lineage, held }: Property,
): Promise<FieldDefinition> {
  const { name, type, source } = declaration;
  const definition: FieldDefinition = { name, source, rules: [], control: controlOfType(type) };
  // A confirmation is given the same value as what it repeats, so it has the same rules.
  const [compare] = annotationsNamed(declaration, /^Compare$/);
  const repeated = fieldIn(lineage, literalIn(itemOf(compare, 0)) ?? '');
  const inherited = repeated?.annotations.filter(({ text }) => !/Display/.test(text)) ?? [];
  for (const constraint of [...inherited, ...declaration.annotations])
    await constrain(codebase, definition, constraint, { lineage });
  if (definition.control === 'number') definition.rules.push({ kind: 'format', value: 'numeric', source });
  if (FRACTION.test(shortName(type))) definition.rules.push({ kind: 'format', value: 'decimal', source });
  if (/^(?:Uri|URL)$/.test(shortName(type)))
    definition.rules.push(
      { kind: 'format', value: 'url', source },
      { kind: 'pattern', value: '^https?://.+$', source },
    );
  if (held?.isEnum) definition.options = optionsOfEnum(held);
  return definition;
}

/** PHP sends a member's value, and Java its name. .NET's binder takes the name as well. */
export function optionsOfEnum({ fields, source }: Class): NonNullable<FieldDefinition['options']> {
  return fields.map(({ name, value }) => ({
    value: (source.file.endsWith('.php') && literalIn(value)) || name,
    text: keyText(name),
  }));
}
