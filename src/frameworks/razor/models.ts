// The model of a Razor view, page or component, and what ASP.NET makes of each of its properties.

import type { FieldDefinition } from '../../read/templates/definition.js';
import { addToGroup } from '../../text/group-by.js';
import { constrain } from '../classes/constraints.js';
import { annotationsNamed, isAnnotated, type Class, type Declaration } from '../classes/declarations.js';
import {
  callsAmong,
  chainOf,
  itemOf,
  literalIn,
  returnedAmong,
  shortName,
  type Expression,
} from '../classes/expressions.js';
import { classesIn, classNamed, fieldIn, filesWith, lineageOf } from '../classes/lookup.js';
import { heldType, propertyAt, propertyDefinition, type Property } from '../classes/properties.js';
import type { Codebase } from '../codebase.js';
import { MODEL } from './tags.js';

/** The controls that annotations choose, by the annotation's name or by its `DataType`. */
const CONTROLS = new Map(
  Object.entries({
    EmailAddress: 'email',
    Phone: 'tel',
    PhoneNumber: 'tel',
    Url: 'url',
    Password: 'password',
    Date: 'date',
    DateTime: 'datetime-local',
    Time: 'time',
    MultilineText: 'textarea',
    HiddenInput: 'hidden',
    Currency: 'text',
  }),
);
const VALUE_TYPE =
  /^(?:u?int|u?long|short|byte|decimal|double|float|Guid|Date(?:Time\w*|Only)|Time(?:Only|Span))$/;

/** A call after `RuleFor(…)`, with the validator's class and what that inherits from. */
type FluentRule = { constraint: Expression; lineage: Class[] };

/** The rest of a line that starts with a directive, such as `@model`. */
export function directiveIn(source: string, name: string): string[] {
  return [...source.matchAll(new RegExp(String.raw`^[ \t]*@${name}\b[ \t]*([^\r\n]*)`, 'gm'))].map(
    ([, rest]) => rest.replace(/[\s;]+$/, ''),
  );
}

/** A component is its own model: its `@code` block together with its code-behind. */
export async function viewModelOf(codebase: Codebase, path: string): Promise<Class | undefined> {
  const source = await codebase.text(path);
  const [name] = directiveIn(source, 'model');
  const behind = (await codebase.files()).has(`${path}.cs`) ? await classesIn(codebase, `${path}.cs`) : [];
  if (name)
    return (
      behind.find((each) => each.name === shortName(name) && !each.outer) ??
      classNamed(codebase, heldType(name), path)
    );
  const parts = [...(await classesIn(codebase, path)), ...behind].filter(({ outer }) => !outer);
  const parents = [...directiveIn(source, 'inherits'), ...parts.flatMap((part) => part.parents)];
  return parts[0] && { ...parts[0], parents, fields: parts.flatMap(({ fields }) => fields) };
}

/** The property at a path that starts in the view's model, in a variable of the view, or in an injected service. */
export async function propertyIn(
  codebase: Codebase,
  view: string,
  path: string,
): Promise<Property | undefined> {
  const own = await propertyAt(codebase, await codebase.fact(viewModelOf, view), path);
  const [, variable, rest] = /^(\w+)([.[].+)$/.exec(path) ?? [];
  if (own || !variable) return own;
  const source = await codebase.text(view);
  // `var line = Model.Lines[0]` or `foreach (var line in Model.Lines)`.
  const held = new RegExp(String.raw`\w ${variable} (?:=|in) @?([\w.[\]]+)`).exec(source)?.[1] ?? variable;
  const [owner, ...inner] = (held + rest).split('.');
  if (owner === MODEL) return propertyAt(codebase, await codebase.fact(viewModelOf, view), inner.join('.'));
  const [imports] = (await codebase.files()).endingIn('_ViewImports.cshtml', view);
  const services = directiveIn(`${source}\n${imports ? await codebase.text(imports) : ''}`, 'inject');
  const type = services.map((each) => each.split(/\s+/)).find(([, name]) => name === owner)?.[0];
  // An interface's class is named after it.
  const service = await classNamed(codebase, type?.replace(/\bI(?=[A-Z]\w*$)/, ''), view);
  return propertyAt(codebase, service, inner.join('.'));
}

/** The project's own class of which a property holds one object. Its editor has a field for each of that class's properties. */
export function recordIn({ held, declaration }: Property): Class | undefined {
  return held && !held.isEnum && shortName(declaration.type) === held.name ? held : undefined;
}

/** Its control is the one that `asp-for` and `EditorFor` render. */
export async function boundDefinition(codebase: Codebase, property: Property): Promise<FieldDefinition> {
  const { lineage, held } = property;
  const declaration = await withMetadata(codebase, property);
  const definition = await propertyDefinition(codebase, { ...property, declaration });
  const { type, source, annotations } = declaration;
  const hints = annotations.map((annotation) =>
    /^(?:DataType|UIHint)$/.test(annotation.text) ? (itemOf(annotation, 0)?.text ?? '') : annotation.text,
  );
  const chosen = hints.map((hint) => CONTROLS.get(hint)).findLast(Boolean);
  definition.control = chosen ?? definition.control ?? 'text';

  const isImplied =
    VALUE_TYPE.test(type) ||
    (held?.isEnum && !type.endsWith('?')) ||
    (type === 'string' && (await hasNullableTypes(codebase, source.file)));
  if (isImplied && !isAnnotated(declaration, /^(?:Required|ValidateNever)$/))
    definition.rules.push({ kind: 'required', value: '', source });
  // A `bool` is never missing, so `Required` does not mean that it must be checked.
  if (definition.control === 'checkbox')
    definition.rules = annotationsNamed(declaration, /^Range$|True/).map((each) => ({
      kind: 'required',
      value: '',
      source: each.source,
    }));
  const chains = await codebase.fact(fluentRules);
  for (const owner of lineage)
    for (const call of chains.get(keyOf(owner, declaration.name)) ?? [])
      await constrain(codebase, definition, call.constraint, { lineage: call.lineage });
  return definition;
}

/** A generated class has its annotations in another, which `MetadataType` names. */
async function withMetadata(codebase: Codebase, { declaration, lineage }: Property): Promise<Declaration> {
  const [named] = lineage.flatMap((each) => annotationsNamed(each, /MetadataType$/));
  const buddy = named && (await classNamed(codebase, named.items[0]?.text, named.source.file));
  const added = (buddy && fieldIn([buddy], declaration.name)?.annotations) ?? [];
  return { ...declaration, annotations: [...declaration.annotations, ...added] };
}

/** With nullable reference types on, a `string` without `?` is required. */
async function hasNullableTypes(codebase: Codebase, path: string): Promise<boolean> {
  const text = await codebase.text(path);
  if (/#nullable (?:en|dis)able/.test(text)) return text.includes('#nullable enable');
  const folders = await codebase.fact(nullableProjects);
  return folders.some((folder) => path.startsWith(folder));
}

async function nullableProjects(codebase: Codebase): Promise<string[]> {
  return (await filesWith(codebase, /\.csproj$|\/Directory\.Build\.props$/, /<Nullable>enable/)).map((path) =>
    path.replace(/[^/]*$/, ''),
  );
}

function keyOf({ source, outer, name }: Class, property: string): string {
  return `${source.file} ${outer} ${name} ${property}`;
}

/** A derivation: the calls after each `RuleFor(x => x.Name)` of FluentValidation, by their class and property. */
async function fluentRules(codebase: Codebase): Promise<Map<string, FluentRule[]>> {
  const rules = new Map<string, FluentRule[]>();
  for (const path of await filesWith(codebase, /\.cs$/, /\bRuleFor\(/)) {
    for (const validator of await classesIn(codebase, path)) {
      const validated = /Validator\w*<(.+)>/.exec(validator.parents[0] ?? '')?.[1];
      const model = await classNamed(codebase, validated, path);
      const lineage = await lineageOf(codebase, validator);
      const calls = validator.methods.flatMap((method) => callsAmong(method.parts(), /./));
      for (const constraint of model ? calls : []) {
        const [first] = chainOf(constraint);
        const [member] =
          first?.text === 'RuleFor' && first !== constraint ? returnedAmong(first.items[0]?.items ?? []) : [];
        // `Equal(true)` is how a box must be checked.
        const named =
          constraint.text === 'Equal' && literalIn(constraint.items[0]) === 'true'
            ? { ...constraint, text: 'IsTrue' }
            : constraint;
        const key = model && member && keyOf(model, member.text);
        if (key) addToGroup(rules, key, { constraint: named, lineage });
      }
    }
  }
  return rules;
}
