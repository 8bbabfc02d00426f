// Finds the schema behind each form of a page, and the rules that are written at its fields.

import type { Node } from '@babel/types';
import type { Rule, Span } from '../../page/tree.js';
import type { FieldDefinition } from '../../read/templates/definition.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import type { StartTag, TemplateNode } from '../../read/templates/nodes.js';
import { outlineOf, type TemplateField } from '../../read/templates/outline.js';
import { asWords, isLiteral } from '../../read/templates/text.js';
import type { Codebase } from '../codebase.js';
import { withDefinitions } from '../conventions/definitions.js';
import type { Page } from '../project-reader.js';
import type { FieldShape } from './checks.js';
import { importedFile } from './imports.js';
import { parsedAsJsonIn } from './json-models.js';
import { Schemas, shapeDefinition } from './schemas.js';
import { callsIn, expressionIn, findAll, holds, isCall, nameOf, scriptOf, type Script } from './scripts.js';
import { Values } from './values.js';

/** A schema that a script mentions. */
export interface SchemaMention {
  definitions: FieldDefinition[];
  /** The top-level statement that mentions it, which is often a component. */
  scope?: Span;
  /** It is the schema of a request's handler, or of a module that the form's file imports. */
  isRemote?: boolean;
}

/** Gives the schemas that may be those of the forms in a template. */
export type MentionFinder = (codebase: Codebase, template: string) => Promise<SchemaMention[]>;

const SCHEMA_NAME = /schema|validat(?:or|ion)s?$|rules$/i;
/** Calls whose first argument is a schema, and the options that hold one. */
const TAKES_SCHEMA = /Resolver$|^(?:useVuelidate|toTypedSchema|(?:zod|yup|valibot)\d?(?:Client)?)$/;
const SCHEMA_OPTION = /^(?:resolver|schema|validationSchema|validate|rules|validations)$/;
const SCHEMA_ATTRIBUTE = /^(?::|v-bind:)(?:(?:validation-?)?schema|rules|resolver)$/i;
const MAKES_SCHEMA = /^(?:object|shape|extend|pick|omit|merge|group|(?:Untyped)?FormGroup)$/;
const RULES_ATTRIBUTE = /^(?::|v-bind:)?(?:rules|validation|v-validate|validators)$/;
const HANDLER = /^(?:on|@|\(|v-on:)/;
const SERVER_CODE = /action|\.server|\.remote|\buse-?\w*form/i;
/** Out of a form's scope, a schema must name this share of its fields. */
const LEAST_SHARE = 0.5;

export async function withSchemas(
  codebase: Codebase,
  whole: Page,
  mentionsFor: MentionFinder,
): Promise<Page[]> {
  const page = { ...whole, nodes: whole.nodes.filter((node) => !onlyShowsValue(node)) };
  const outline = outlineOf(page.nodes, page.template.components);
  const inForms = new Set(outline.forms.flatMap(({ fields }) => fields));
  const groups = [
    ...outline.forms,
    { tag: undefined, fields: outline.fields.filter((field) => !inForms.has(field)) },
  ];
  let { nodes } = page;
  for (const group of groups.filter(({ fields }) => fields.length > 0)) {
    const fields = group.fields.map((field) => ({ ...field, name: keyOf(field) }));
    const places = [group.tag ?? [], ...fields.map(({ tag }) => tag)]
      .flat()
      .flatMap((tag) => placesOf(tag, page));
    const mentions: SchemaMention[] = [];
    for (const file of new Set(places.map(({ file }) => file)))
      mentions.push(...(await codebase.fact(mentionsFor, file)));
    // Loose fields may be those of several components, each with its own schema.
    for (let left = fields; left.length > 0;) {
      const definitions = likeliest(mentions, left, places);
      nodes = withDefinitions(nodes, left, definitions);
      const undefinedYet = left.filter(({ index }) => !(nodes[index] as StartTag).definition);
      left = undefinedYet.length < left.length ? undefinedYet : [];
    }
  }
  nodes = await withOwnRules(codebase, { ...page, nodes }, outline.fields);
  for (const { index, control } of outline.fields)
    if (control === 'select') disableRefusedOptions(nodes, index);
  const boxes = outline.fields.filter(({ control, props }) => props.binding && /^text/.test(control));
  const parsed = boxes.length > 0 ? await codebase.fact(parsedAsJsonIn, page.template.path) : [];
  for (const { index, props } of boxes) {
    const tag = nodes[index] as StartTag;
    const json = parsed.find(({ name }) => name === props.binding);
    if (json) nodes[index] = withMoreRules(tag, json, [...json.rules, ...(tag.definition?.rules ?? [])]);
  }
  return [{ ...page, nodes }];
}

/** The tag keeps what it knows already, apart from its rules. */
function withMoreRules(tag: StartTag, added: FieldDefinition, rules: Rule[]): StartTag {
  return { ...tag, definition: { ...added, ...tag.definition, rules } };
}

/** A box that is always read-only, and that nothing names, writes to or reacts to, is no part of a form. */
function onlyShowsValue(node: TemplateNode): boolean {
  if (node.type !== 'start' || !/^(?:input|textarea)$/.test(node.name) || node.renderedBy) return false;
  const props = propsOf(node);
  const isUsed =
    props.has('name') || props.twoWay || props.spread || [...props.keys()].some((name) => HANDLER.test(name));
  return props.get('readonly') === '' && props.has('value') && !isUsed;
}

/** A list may offer more than its schema takes. Where the schema takes none of the options, it is not about them. */
function disableRefusedOptions(nodes: TemplateNode[], from: number): void {
  const { name, selfClosing, definition } = nodes[from] as StartTag;
  const choices = definition?.rules.findLast(({ kind }) => kind === 'choices')?.value.split('\n');
  if (!choices || selfClosing || definition?.isGuess) return;
  const refused = new Map<number, StartTag>();
  let takesAny = false;
  for (let index = from + 1; index < nodes.length; index++) {
    const node = nodes[index];
    if (node.type === 'end' && node.name === name) break;
    if (node.type !== 'start' || !/(?:option|item)$/i.test(node.name)) continue;
    const [props, next] = [propsOf(node), nodes.at(index + 1)];
    const value = props.get('value') ?? (next?.type === 'text' ? next.text : '');
    if (!isLiteral(value) || !value.trim()) continue;
    if (choices.includes(value.trim())) takesAny = true;
    else refused.set(index, { ...node, props: props.set('disabled', '') });
  }
  for (const [index, option] of takesAny ? refused : []) nodes[index] = option;
}

/** A schema knows a field by the model that it writes to, which its rendered name need not match. */
function keyOf({ name, props }: TemplateField): string {
  const isModelFirst = /formcontrol|^v-model/.test(props.twoWay ?? '') && /\w$/.test(props.binding);
  const key = (isModelFirst ? props.binding : name) || props.words('value', 'checked', 'id');
  return key.replace(/\.value$/, '');
}

/** Each call on the way to a tag, and last the tag itself. */
function placesOf({ start, end, writtenAt = [] }: StartTag, { template }: Page): Span[] {
  return [{ file: template.path, start, end }, ...writtenAt];
}

function likeliest(mentions: SchemaMention[], fields: TemplateField[], places: Span[]): FieldDefinition[] {
  const leafOf = (name: string): string => /(\w+)\W*$/.exec(name)?.[1].toLowerCase() ?? '';
  const names = new Set(fields.map(({ name }) => leafOf(name)));
  const scored = mentions.flatMap(({ definitions, scope, isRemote }) => {
    const shared = new Set(definitions.map(({ name }) => leafOf(name)).filter((name) => names.has(name)))
      .size;
    const isInScope =
      !isRemote &&
      (!scope ||
        places.some(({ file, start }) => file === scope.file && scope.start <= start && start < scope.end));
    if (shared === 0 || (!isInScope && shared < names.size * LEAST_SHARE)) return [];
    const cosine = shared / Math.sqrt(names.size * definitions.length);
    return { definitions, isGuess: !isInScope && cosine < 1, score: cosine + Number(isInScope) };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  const all =
    best?.definitions.map((definition) => (best.isGuess ? { ...definition, isGuess: true } : definition)) ??
    [];
  // A field inside a nested group is often named by the last part of its path.
  const isOnly = (leaf: string): boolean => all.filter(({ name }) => leafOf(name) === leaf).length === 1;
  const leaves = all.filter(({ name }) => name.includes('.') && isOnly(leafOf(name)));
  return [
    ...all,
    ...leaves.map((definition) => ({ ...definition, name: definition.name.replace(/.*\./, '') })),
  ];
}

/** A derivation: the schemas of a component's own script, and of the server code that it sends its forms to. */
export async function mentionsAround(codebase: Codebase, path: string): Promise<SchemaMention[]> {
  const script = await codebase.fact(scriptOf, path);
  const files = await codebase.files();
  const remote = ['.server.ts', '.server.js']
    .map((ending) => path.replace(/@?\.\w+$/, ending))
    .filter((each) => files.has(each));
  for (const statement of script.program.body) {
    const specifier = statement.type === 'ImportDeclaration' ? statement.source.value : '';
    const file = SERVER_CODE.test(specifier) && (await importedFile(codebase, specifier, path));
    if (file) remote.push(file);
  }
  const bound = (await codebase.template(path)).nodes.flatMap((node) =>
    node.type !== 'start'
      ? []
      : node.attributes.flatMap(
          ({ name, value }) =>
            (SCHEMA_ATTRIBUTE.test(name) && expressionIn(script, asWords(value), node.start)) || [],
        ),
  );
  // In Vue's options, a name is a property of `data` or of `computed`.
  const names = new Set(bound.map(nameOf).filter(Boolean));
  const options = findAll(
    script.program,
    (node) => /^Object(?:Property|Method)$/.test(node.type) && names.has(nameOf(node)),
    () => names.size > 0,
  );
  bound.push(...options.map((node) => (node.type === 'ObjectProperty' ? node.value : node)));
  const mentions = [
    ...(await mentionsAt(codebase, script, bound)),
    ...(await codebase.fact(mentionsIn, path)),
  ];
  for (const file of remote)
    mentions.push(...(await codebase.fact(mentionsIn, file)).map((each) => ({ ...each, isRemote: true })));
  return mentions;
}

/** A derivation. */
export async function mentionsIn(codebase: Codebase, path: string): Promise<SchemaMention[]> {
  const script = await codebase.fact(scriptOf, path);
  const inside = (node: Node): Node | null | undefined => {
    if (node.type === 'Identifier') return SCHEMA_NAME.test(node.name) ? node : undefined;
    if (node.type === 'TSTypeReference') return /form/i.test(nameOf(node.typeName)) ? node : undefined;
    if (node.type === 'ObjectProperty' || node.type === 'JSXAttribute')
      return SCHEMA_OPTION.test(nameOf(node)) ? node.value : undefined;
    if (node.type === 'ClassProperty') return /form|group/i.test(nameOf(node)) ? node.value : undefined;
    if (node.type === 'AssignmentExpression')
      return /form|group/i.test(nameOf(node.left)) ? node.right : undefined;
    if (!isCall(node)) return undefined;
    if (TAKES_SCHEMA.test(nameOf(node))) return node.arguments[0];
    if (/^(?:safeP|p)arse(?:Async)?$/.test(nameOf(node)))
      return 'object' in node.callee ? node.callee.object : undefined;
    return MAKES_SCHEMA.test(nameOf(node)) || /Form(?:Group)?$|Schema$/.test(nameOf(node)) ? node : undefined;
  };
  return mentionsAt(
    codebase,
    script,
    findAll(script.program, (node) => Boolean(inside(node))).map((node) => inside(node) as Node),
  );
}

async function mentionsAt(codebase: Codebase, script: Script, nodes: Node[]): Promise<SchemaMention[]> {
  const read = new Map<Node, FieldDefinition[]>();
  const mentions: SchemaMention[] = [];
  for (const node of nodes) {
    const values = new Values(codebase);
    const resolved = await values.resolve({ script, node });
    const value = (await values.result(resolved)) ?? resolved;
    const definitions = read.get(value.node) ?? (await new Schemas(values).definitions(value));
    read.set(value.node, definitions);
    const statement = /\.[jt]sx?$/.test(script.path)
      ? script.program.body.find((each) => holds(each, node.start ?? 0))
      : undefined;
    const scope = statement && { file: script.path, start: statement.start ?? 0, end: statement.end ?? 0 };
    if (definitions.some(({ rules }) => rules.length > 0)) mentions.push({ definitions, scope });
  }
  return mentions;
}

/** Rules in a field's own tag, or in that of a wrapper around only this field. */
async function withOwnRules(
  codebase: Codebase,
  page: Page,
  fields: TemplateField[],
): Promise<TemplateNode[]> {
  const nodes = [...page.nodes];
  for (const [position, { index, name, control }] of fields.entries()) {
    const field = nodes[index] as StartTag;
    const open: StartTag[] = [];
    for (const node of nodes.slice((fields[position - 1]?.index ?? -1) + 1, index)) {
      if (node.type === 'start' && !node.selfClosing) open.push(node);
      else if (node.type === 'end' && open.at(-1)?.name === node.name) open.pop();
    }
    for (const tag of [...open.filter((each) => propsOf(each).first('name', 'prop')), field]) {
      const shape = await rulesAt(codebase, tag, placesOf(tag, page).at(-1) as Span, control);
      const known = (nodes[index] as StartTag).definition;
      if (!shape?.rules.length) continue;
      const own = shapeDefinition(name, shape);
      nodes[index] = withMoreRules(nodes[index] as StartTag, own, [...(known?.rules ?? []), ...own.rules]);
    }
  }
  return nodes;
}

async function rulesAt(
  codebase: Codebase,
  tag: StartTag,
  place: Span,
  control: string,
): Promise<FieldShape | undefined> {
  const attribute = tag.attributes.find(
    ({ name, code = '' }) => RULES_ATTRIBUTE.test(name) || /^[\w.]*register\(.*,/s.test(code),
  );
  if (!attribute) return undefined;
  const script = await codebase.fact(scriptOf, place.file);
  const isCode = attribute.code !== undefined || /^(?::|v-)/.test(attribute.name);
  const literal: Node = {
    type: 'StringLiteral',
    value: asWords(attribute.value),
    start: place.start,
    end: place.end,
  };
  const written = isCode ? expressionIn(script, attribute.code ?? literal.value, place.start) : literal;
  const node = written && (callsIn(written, /register$/)[0]?.arguments[1] ?? written);
  if (!node) return undefined;
  // In react-hook-form, `min` is always a number's.
  const isNumber = control === 'number' || attribute.name === '...' || propsOf(tag).has('control');
  const shape = await new Schemas(new Values(codebase)).rules(
    { script, node },
    { place: { script, node }, rules: [], type: isNumber ? 'number' : undefined },
  );
  return isNumber ? { ...shape, type: undefined } : shape;
}
