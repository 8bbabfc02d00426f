// Thymeleaf's fragments and layouts, JSP's includes and tag files, and FreeMarker's includes and macros.

import { split } from '../../read/templates/code/arguments.js';
import { isOperator, tokenize } from '../../read/templates/code/tokens.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { writtenValue, type Range, type StartTag } from '../../read/templates/nodes.js';
import { asWords } from '../../read/templates/text.js';
import type { Codebase, Template } from '../codebase.js';
import { withoutLeadingSteps, type FileList } from '../file-list.js';
import { argumentsIn, DEFAULT_BLOCK, type Directive, type DirectiveReader } from '../project-reader.js';
import { asPlainCode } from './tags.js';

const VIEW_ENDINGS = ['', '.html', '.jsp', '.ftlh', '.ftl', '.jspx', '.mustache', '.peb'];
const INCLUDING = /^(?:th:|data-th-|layout:)(replace|insert|include|substituteby)$/;
/** `~{fragments/fields :: input('Town', 'town')}`, whose parts are a file, a selector and arguments. */
const FRAGMENT = /^(?:[^(:]*?~\{)?\s*([\w./-]*)\s*(?:::\s*([#.]?[\w-]+))?\s*(\(.*\))?/s;
const DECORATING = /^(?:layout:|data-layout-)decorat(?:e|or)$/;
const DEFINING = /^(?:(?:th|layout):|data-(?:th|layout)-)fragment$/;

/** The template for a view's name, which a resolver puts between a folder and an ending. */
export function findSpringView(files: FileList, name: string, from: string): string | undefined {
  const tails = VIEW_ENDINGS.map((ending) => withoutLeadingSteps(name) + ending).filter((tail) =>
    /\.\w+$/.test(tail),
  );
  const found = [...tails.map((tail) => `templates/${tail}`), ...tails].flatMap((tail) =>
    files.endingIn(tail, from),
  );
  return found.find((path) => !/\/resources\/static\/|\/target\/classes\//.test(path));
}

export async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader> {
  const files = await codebase.files();
  const { path } = template;
  const find: Finder = (name) => files.beside(path, name) ?? findSpringView(files, name, path);
  if (template.syntax === 'freemarker') return freemarkerReader(template, find);
  const fragments = new Map<StartTag, Directive | undefined>();
  for (const node of template.nodes)
    if (node.type === 'start') fragments.set(node, await fragmentIn(codebase, node, path, find));

  return (node) => {
    if (node.type === 'start')
      return fragments.get(node) ?? thymeleafBlock(node) ?? jspTag(node, files, path, find);
    const file = node.code.startsWith('include file') && find(tokenize(node.code).at(-1)?.text ?? '');
    return file ? { kind: 'include', file } : undefined;
  };
}

type Finder = (name: string) => string | undefined;

async function fragmentIn(
  codebase: Codebase,
  tag: StartTag,
  path: string,
  find: Finder,
): Promise<Directive | undefined> {
  const attribute = tag.attributes.find(({ name }) => INCLUDING.test(name) || DECORATING.test(name));
  if (!attribute) return undefined;
  const [, name = '', selector, list = ''] = FRAGMENT.exec(asWords(attribute.value)) ?? [];
  const file = /^(?:this)?$/.test(name) ? selector && path : find(name);
  if (!file) return undefined;
  // A page that hands its own markup to a fragment uses that as its layout.
  if (!INCLUDING.test(attribute.name) || (list.includes('::') && /^(?:html|body)$/.test(tag.name)))
    return { kind: 'layout', file };
  const given = argumentsIn(tokenize(asPlainCode(list))[0]?.children ?? []);
  for (const [key, value] of argumentsIn(tokenize(asPlainCode(asWords(writtenValue(tag, 'th:with'))))))
    given.set(key, value);
  const part = selector ? partOf(await codebase.template(file), selector) : undefined;
  return { kind: 'include', file, part, arguments: given, keepsTag: /insert|include/.test(attribute.name) };
}

/** A selector names a fragment, or else an element by its id or its tag. */
function partOf({ nodes }: Template, selector: string): string | Range {
  const tags = nodes.filter((node) => node.type === 'start');
  const first = tags.find(
    (tag) => tag.name === selector || `#${asWords(writtenValue(tag, 'id'))}` === selector,
  );
  if (!first || tags.some((tag) => thymeleafBlock(tag)?.name === selector)) return selector;
  let depth = 0;
  const last = nodes
    .slice(nodes.indexOf(first))
    .find(
      (node) =>
        (node.type === 'start' || node.type === 'end') &&
        node.name === first.name &&
        (depth += node.type === 'start' ? 1 : -1) === 0,
    );
  return { start: first.start, end: (last ?? first).end };
}

function thymeleafBlock(tag: StartTag): (Directive & { kind: 'block' }) | undefined {
  const written = tag.attributes.find(({ name }) => DEFINING.test(name));
  const [name, list] = written ? tokenize(asWords(written.value)) : [];
  const parameters = list && split(list.children).map(([parameter]) => ({ name: parameter.text }));
  return name && { kind: 'block', name: name.text, parameters };
}

function jspTag(tag: StartTag, files: FileList, path: string, find: Finder): Directive | undefined {
  const [library, name] = tag.name.split(':');
  if (!name) return undefined;
  const props = propsOf(tag);
  if (tag.name === 'jsp:doBody') return { kind: 'block', name: DEFAULT_BLOCK };
  if (/^jsp:(?:attribute|invoke)$/.test(tag.name))
    return { kind: 'block', name: props.words('name', 'fragment') };
  const isInclude = /^(?:jsp:(?:directive\.)?include|c:import)$/.test(tag.name);
  const file = isInclude
    ? find(props.literal('page') || props.literal('file') || props.literal('url'))
    : !/^(?:form|c|fmt|spring|jsp|th|sec)$/.test(library) &&
      ['tag', 'tagx'].flatMap((ending) => files.endingIn(`${name}.${ending}`, path))[0];
  return file ? { kind: 'include', file, arguments: isInclude ? undefined : props } : undefined;
}

function freemarkerReader({ source, path }: Template, find: Finder): DirectiveReader {
  const libraries = new Map<string, string | undefined>();
  return (node) => {
    if (node.type !== 'code') return undefined;
    const written = source.slice(node.start, node.end);
    if (/^<\/(?:@|#macro)/.test(written)) return { kind: 'end' };
    const [first, second, ...rest] = tokenize(node.code);
    if (written.startsWith('<@') && first) {
      const [library, macro] = first.text.includes('.') ? first.text.split('.') : ['', first.text];
      const file = libraries.get(library) ?? path;
      const given = argumentsIn([second ?? [], rest].flat().filter((token) => !isOperator(token, '/')));
      return { kind: 'include', file, part: macro, hasContent: !written.endsWith('/>'), arguments: given };
    }
    if (!written.startsWith('<#') || !first) return undefined;
    if (first.text === 'nested') return { kind: 'block', name: DEFAULT_BLOCK };
    if (first.text === 'macro' && second) {
      const parameters = split(rest).map(([{ text }]) => ({ name: text }));
      return { kind: 'block', name: second.text, hasContent: true, parameters };
    }
    const file = second?.kind === 'string' ? find(second.text) : undefined;
    if (first.text === 'import') libraries.set(rest[1]?.text, file);
    return first.text === 'include' && file ? { kind: 'include', file } : undefined;
  };
}
