// Joins what code says of fields to the tags that show them. Every framework does that through these.

import type { Rule, Span } from '../../page/tree.js';
import { definedOptions, type FieldDefinition } from '../../read/templates/definition.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { subjectOf, type Placed, type StartTag, type TemplateNode } from '../../read/templates/nodes.js';
import type { TemplateField } from '../../read/templates/outline.js';
import type { Text } from '../../read/templates/text.js';
import { groupBy } from '../../text/group-by.js';
import { joinedWords, words } from '../../text/words.js';
import type { Codebase, SyntaxNode } from '../codebase.js';
import type { Page } from '../project-reader.js';

/** Below this cosine of their words, two names are not taken for one field's. */
const LEAST_LIKENESS = 0.7;
const BOUND = /^(?:min|max|step)/;

/** What validators of these names demand, in any framework. */
export const FIXED_PATTERNS = {
  ipAddress: String.raw`^(?:\d{1,3}\.){3}\d{1,3}$`,
  uuid: '^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$',
};

export function syntaxSpan(file: string, { startIndex, endIndex }: SyntaxNode): Span {
  return { file, start: startIndex, end: endIndex };
}

/** The tag for a field that a form object prints at `place`. */
export function definedTag(
  definition: FieldDefinition,
  rendered: { name: Text; id?: Text; origin: string },
  place: Placed,
): StartTag {
  const known = { name: rendered.name, id: rendered.id, label: definition.label };
  const attributes = Object.entries(known).flatMap(([name, value]) => (value ? { name, value } : []));
  const { origin } = rendered;
  const control = definition.control ?? 'text';
  const tag = { name: origin, origin, control, attributes, selfClosing: true, definition };
  return { type: 'start', ...tag, ...placeOf(place) };
}

/** The place of a node, for another that is put there. */
export function placeOf({ start, end, writtenAt, conditions }: Placed): Placed {
  return { start, end, writtenAt, conditions };
}

/** The nodes, with each of `fields` given the definition that it matches, if any. */
export function withDefinitions(
  nodes: readonly TemplateNode[],
  fields: readonly TemplateField[],
  definitions: readonly FieldDefinition[],
): TemplateNode[] {
  const result = [...nodes];
  const named = fields.map(({ name }) => definitionNamed(name, definitions));
  const unclaimed = definitions.filter((definition) => !named.includes(definition));
  fields.forEach(({ index, tag, name }, position) => {
    const definition = named[position] ?? guessedDefinition(name, unclaimed);
    if (definition && !tag.definition) result[index] = { ...tag, definition };
  });
  return result;
}

/** Gives a `select` whose options are all printed by a loop those that its definition knows. */
export function withDefinedOptions(nodes: readonly TemplateNode[]): TemplateNode[] {
  let open: FieldDefinition | undefined;
  return nodes.flatMap((node): TemplateNode[] => {
    if (node.type === 'start' && node.name === 'select')
      open = node.selfClosing ? undefined : node.definition;
    else if (open && node.type === 'start' && node.name === 'option') {
      if (propsOf(node).get('value') === undefined || propsOf(node).literal('value')) open = undefined;
    } else if (open && node.type === 'end' && node.name === 'select') {
      const at = { start: node.start, end: node.start, writtenAt: node.writtenAt };
      const options = definedOptions(open).flatMap(({ value, text }): TemplateNode[] => [
        { ...at, type: 'start', name: 'option', attributes: [{ name: 'value', value }], selfClosing: false },
        { ...at, type: 'text', text },
        { ...at, type: 'end', name: 'option' },
      ]);
      open = undefined;
      return [...options, node];
    }
    return [node];
  });
}

/** `user[address][city]` and `form.address.city` are `address.city`, or else `city`. */
export function definitionNamed(
  name: string,
  definitions: readonly FieldDefinition[],
): FieldDefinition | undefined {
  const path = pathOf(name);
  const matching = definitions.filter((definition) => path.endsWith(pathOf(definition.name)));
  return matching.sort((a, b) => b.name.length - a.name.length)[0];
}

function pathOf(name: string): string {
  const segments = name.split(/[.[\]\s]+/).filter((segment) => !/^(?:\d*|\*)$/.test(segment));
  return segments.map((segment) => `.${joinedWords(segment)}`).join('');
}

/** Where no name is the same, the one definition whose words are most alike. */
function guessedDefinition(
  name: string,
  definitions: readonly FieldDefinition[],
): FieldDefinition | undefined {
  const own = new Set(words(name));
  const cosines = definitions.map((definition) => {
    const other = new Set(words(definition.name));
    return [...own].filter((word) => other.has(word)).length / Math.sqrt(own.size * other.size || 1);
  });
  const best = Math.max(LEAST_LIKENESS, ...cosines);
  const [only, rival] = definitions.filter((_, index) => cosines[index] === best);
  return only && !rival ? { ...only, isGuess: true } : undefined;
}

/** A regular expression of Python, Ruby or PHP as JavaScript writes it. Undefined where that cannot read it. */
export function scriptPattern(expression: string): string | undefined {
  const source = expression
    .replace(/(?<!\\)\\A/g, '^')
    .replace(/(?<!\\)\\[zZ]/g, '$')
    .replaceAll('(?P<', '(?<');
  try {
    new RegExp(source);
    return source;
  } catch {
    return undefined;
  }
}

/** A bare place, without the code that was read there. */
export function sourceOf({ file, start, end }: Span): Span {
  return { file, start, end };
}

/** A list to be spread. It is empty where the value is not known, is no number for a bound, or cannot be read. */
export function ruleOf(kind: Rule['kind'], value: string | undefined, at: Span): Rule[] {
  if (value === undefined || (BOUND.test(kind) && !Number.isFinite(Number(value)))) return [];
  const readable = kind === 'pattern' ? scriptPattern(value) : value;
  return readable === undefined ? [] : [{ kind, value: readable, source: sourceOf(at) }];
}

/** The page once for each set of models that its views give to the variables that it uses. */
export async function pagesByModels(codebase: Codebase, page: Page): Promise<Page[]> {
  const subjects = [...new Set(page.nodes.flatMap((node) => subjectOf(node) || []))];
  if (subjects.length === 0) return [page];
  const groups = groupBy(page.views ?? (await codebase.viewsOf(page.template.path)), (view) => {
    const models = subjects.map((subject) => view.models?.[subject.split('.')[0]]);
    return models.some(Boolean) ? JSON.stringify(models) : '';
  });
  if (groups.size <= 1) return [{ ...page, views: [...groups.values()][0] }];
  // The first page is the one that the editor shows, so one without models comes last.
  return [...groups].sort(([a], [b]) => Number(!a) - Number(!b)).map(([, views]) => ({ ...page, views }));
}

/** An element that a form object prints at `at`, around `content`. */
export function printedElement(
  name: string,
  at: Placed,
  content: TemplateNode[],
  known: Record<string, Text>,
): [StartTag, ...TemplateNode[]] {
  const attributes = Object.entries(known).map(([key, value]) => ({ name: key, value }));
  const origin = 'name' in at ? String(at.name) : name;
  return [
    { ...placeOf(at), type: 'start', name, attributes, selfClosing: false, origin },
    ...content,
    { ...placeOf(at), type: 'end', name },
  ];
}
