// Razor's partials, layouts, sections, editor templates and view components, and Blazor's components.

import { readArguments, stringOf, variablePath } from '../../read/templates/code/arguments.js';
import { segmentsOf, tokenize, type Token } from '../../read/templates/code/tokens.js';
import { propsOf } from '../../read/templates/elements/attributes.js';
import { Props } from '../../read/templates/elements/props.js';
import { writtenValue, type CodeNode, type StartTag } from '../../read/templates/nodes.js';
import { asWords, computed } from '../../read/templates/text.js';
import { annotationsNamed } from '../classes/declarations.js';
import { literalIn, shortName } from '../classes/expressions.js';
import { propertyAt } from '../classes/properties.js';
import type { Codebase, Template } from '../codebase.js';
import { pascalCase } from '../conventions/names.js';
import type { FileList } from '../file-list.js';
import { DEFAULT_BLOCK, type Directive, type DirectiveReader, type Include } from '../project-reader.js';
import { recordIn, viewModelOf } from './models.js';
import { MODEL } from './tags.js';

const LAYOUT = /\bLayout\s*=\s*"([^"]+)"/;

/** A view by its path, or by its name: beside `from`, or else the nearest, which is in a `Shared` folder as a rule. */
export function findRazorView(files: FileList, name: string, from: string): string | undefined {
  const file = name.endsWith('.cshtml') ? name : `${name}.cshtml`;
  const beside = files.beside(from, file);
  if (beside) return beside;
  const found = files.endingIn(file.replace(/^(?:~|\.\.?)?\/(?:\.\.\/)*/, ''), from);
  return found.find((path) => path.includes('/Shared/')) ?? found[0];
}

export function layoutIn(files: FileList, code: string, from: string): string | undefined {
  const name = LAYOUT.exec(code)?.[1];
  return name && findRazorView(files, name, from);
}

export async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader> {
  const files = await codebase.files();
  const { nodes, path } = template;
  const editors = new Map<unknown, Include | undefined>();
  for (const [index, node] of nodes.entries()) {
    const next = nodes[index + 1];
    if (node.type === 'code' && next?.type === 'start' && next.origin === 'Html.EditorFor')
      editors.set(node, await editorTemplate(codebase, node, next, path));
  }
  return (node) =>
    node.type === 'start'
      ? tagDirective(node, files, path)
      : (editors.get(node) ?? codeDirective(node, files, path));
}

/** The names in a partial or an editor template start with the path of the property that it is for. */
function givenProperty(path: string): Props {
  return new Props(path ? [[MODEL.toLowerCase(), computed(`${MODEL}.${path}`)]] : []);
}

/** Only a template for a class of the project's own holds fields of its own. */
async function editorTemplate(
  codebase: Codebase,
  { code }: CodeNode,
  field: StartTag,
  from: string,
): Promise<Include | undefined> {
  const path = propsOf(field).literal('name');
  const property = await propertyAt(codebase, await viewModelOf(codebase, from), path);
  const held = property && recordIn(property);
  if (!held) return undefined;
  const name =
    stringOf(readArguments(tokenize(code)[1]?.children ?? []).positional[1]) ??
    literalIn(annotationsNamed(property.declaration, /^UIHint$/)[0]?.items[0]) ??
    held.name;
  const [file] = (await codebase.files()).endingIn(`EditorTemplates/${name}.cshtml`, from);
  return file ? { kind: 'include', file, arguments: givenProperty(path) } : undefined;
}

function viewComponent(files: FileList, name: string, from: string): Include | undefined {
  const folder = pascalCase(name).replace(/ViewComponent$/, '');
  const [file] = [`${folder}/Default`, `Components/${folder}`].flatMap((tail) =>
    files.endingIn(`${tail}.cshtml`, from),
  );
  return file ? { kind: 'include', file } : undefined;
}

function tagDirective(tag: StartTag, files: FileList, from: string): Directive | undefined {
  if (tag.name.startsWith('vc:')) return viewComponent(files, tag.name.slice('vc:'.length), from);
  if (tag.name === 'partial') {
    const file = findRazorView(files, propsOf(tag).literal('name'), from);
    const path = asWords(writtenValue(tag, 'for'))
      .trim()
      .replace(/^Model\.?/, '');
    return file ? { kind: 'include', file, arguments: givenProperty(path) } : undefined;
  }
  const [file] =
    from.endsWith('.razor') && /^[A-Z]/.test(tag.name)
      ? files.endingIn(`${shortName(tag.name)}.razor`, from)
      : [];
  return file ? { kind: 'include', file, arguments: propsOf(tag) } : undefined;
}

function codeDirective({ code, role }: CodeNode, files: FileList, from: string): Directive | undefined {
  if (/^@(?:RenderBody\(\)|ChildContent|Body)$/.test(code)) return { kind: 'block', name: DEFAULT_BLOCK };
  if (code.startsWith('@section '))
    return { kind: 'block', name: code.split(' ')[1], hasContent: role === 'open' };
  const layout = layoutIn(files, code, from);
  if (layout) return { kind: 'layout', file: layout };
  const tokens = /Partial|Section|Invoke/.test(code)
    ? tokenize(code).flatMap((token): Token[] => [token, ...token.children])
    : [];
  const at = tokens.findIndex(
    ({ kind, text }) =>
      kind === 'name' && /(?:Partial|RenderSection|Component\.Invoke)(?:Async)?$/.test(text),
  );
  if (at < 0) return undefined;
  const [first = []] = readArguments(
    tokens.slice(at).find(({ kind }) => kind === 'group')?.children ?? [],
  ).positional;
  // A view component may be named by its class: `InvokeAsync<Cart>()`, `InvokeAsync(nameof(Cart))`.
  const name =
    stringOf(first) ??
    (tokens[at + 1]?.text === '<' ? tokens[at + 2]?.text : variablePath(first[1]?.children));
  const callee = segmentsOf(tokens[at].text).at(-1) ?? '';
  if (!name) return undefined;
  if (callee.includes('Section')) return { kind: 'block', name };
  if (callee.includes('Invoke')) return viewComponent(files, name, from);
  const file = findRazorView(files, name, from);
  return file ? { kind: 'include', file } : undefined;
}
