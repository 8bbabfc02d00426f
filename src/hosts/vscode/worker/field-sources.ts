// Where a field and its rules come from, as places in files.
import { literalOf, type Rule, type Span } from '../../../page/tree.js';
import type { FieldDetail, IndexedFields, FilePlace } from '../protocol.js';
import type { FoundField } from './field-lookup.js';
import type { OpenProject } from './open-project.js';

const RULE_ATTRIBUTES: Rule['kind'][] = [
  'required',
  'minlength',
  'maxlength',
  'min',
  'max',
  'step',
  'pattern',
];

/** What a framework has built in is in no file. */
async function sourceOf({ analysis }: FoundField, span: Span): Promise<FilePlace | undefined> {
  const place = span.file ? await analysis.surroundings?.placeOf(span) : undefined;
  return place && { path: span.file, line: place.line, column: place.column };
}

/** `own` is the place of the field's tag, whose attributes are rules too. */
export async function sourcesOf(
  field: FoundField,
  own: FilePlace,
): Promise<Pick<FieldDetail, 'definitions' | 'rules' | 'isGuess'>> {
  const { element } = field;
  const { definedAt = [], rules = [], isGuess } = element;
  const written = RULE_ATTRIBUTES.flatMap((kind) => {
    const value = literalOf(element, kind);
    const isBound = kind !== 'required' && kind !== 'pattern';
    const isFromCode = rules.some((rule) => rule.kind === kind && (!isBound || rule.value === value));
    return value === null || isFromCode ? [] : { kind, value, source: own };
  });
  const inCode = rules.map(async (rule) => ({ ...rule, source: await sourceOf(field, rule.source) }));
  const definitions = await Promise.all(definedAt.map((span) => sourceOf(field, span)));
  return {
    definitions: definitions.flatMap((each) => each ?? []),
    rules: [...written, ...(await Promise.all(inCode))],
    isGuess,
  };
}

/** The end of the code that defines a field, or of its first line. */
export async function definitionOf(
  project: OpenProject,
  field: FoundField,
): Promise<Omit<IndexedFields['definitions'][number], 'field'> | undefined> {
  const span = field.element.rules && field.element.definedAt?.at(-1);
  const source = span && (await sourceOf(field, span));
  const text = source && (await (await project.locate(field.analysis.file.path))?.codebase.text(source.path));
  if (!source || !text) return undefined;
  const [lineText] = text.slice(span.start - source.column + 1).split(/[\r\n]/, 1);
  const column = Math.min(source.column + span.end - span.start, lineText.length + 1);
  return { ...source, startColumn: source.column, column, lineText };
}
