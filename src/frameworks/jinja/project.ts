// The includes, layouts and macros of Jinja, Django's templates, Twig and Nunjucks.

import { split } from '../../read/templates/code/arguments.js';
import { isGroup, isOperator, segmentsOf, tokenize, type Token } from '../../read/templates/code/tokens.js';
import type { Codebase, Template } from '../codebase.js';
import type { FileList } from '../file-list.js';
import {
  argumentsIn,
  DEFAULT_BLOCK,
  REPLACED_BLOCK,
  type Block,
  type Directive,
  type DirectiveReader,
  type Include,
  type ProjectReader,
} from '../project-reader.js';

export const reader: ProjectReader = { directives };

const SYNTAXES = new Set(['jinja', 'django', 'twig', 'liquid']);
const NOT_GIVEN = tokenize('null');
const END = /^end(?:block|macro|call|embed)\b/;
const REPLACED = /^(?:block\.super|super\(\)|parent\(\))$/;
/** Twig's namespace, or the start of a relative name. */
const NAME_PREFIX = /^(?:@!?\w+|\.{0,2})\//;

/** The template that a name such as `shop/cart.html` or `@Shop/cart.html.twig` stands for. */
export function findTemplate(files: FileList, name: string, from: string): string | undefined {
  // A template may extend a namesake that it overrides.
  const tail = name.replace(NAME_PREFIX, '');
  const found = files.endingIn(tail, from).filter((path) => path !== from);
  // A name counts from a folder of templates, unless it says that it is relative.
  return found.find((path) => !name.startsWith('.') && path.endsWith(`/templates/${tail}`)) ?? found[0];
}

async function directives(codebase: Codebase, template: Template): Promise<DirectiveReader | undefined> {
  if (!SYNTAXES.has(template.syntax)) return undefined;
  const inherited = await inheritedMacros(codebase, template);
  const statements = new Statements(await codebase.files(), template.path, inherited);
  return (node) => (node.type === 'code' ? statements.read(node.code) : undefined);
}

/** A name stands for one macro, or for a file of them. */
type Macros = Map<string, Pick<Include, 'file' | 'part'>>;

/** A block is rendered inside its layout, and so sees the macros that the layout imports or defines. */
async function inheritedMacros(codebase: Codebase, { nodes, path }: Template): Promise<Macros | undefined> {
  const node = nodes.find((each) => each.type === 'code' && /^extends\b/.test(each.code));
  const layout = node?.type === 'code' && new Statements(await codebase.files(), path).read(node.code);
  return layout && layout.kind === 'layout' ? codebase.fact(macrosIn, layout.file) : undefined;
}

/** A derivation. */
async function macrosIn(codebase: Codebase, path: string): Promise<Macros> {
  const template = await codebase.template(path);
  const statements = new Statements(await codebase.files(), path, await inheritedMacros(codebase, template));
  for (const node of template.nodes)
    if (node.type === 'code' && /^(?:import|from|macro)\b/.test(node.code)) statements.read(node.code);
  return statements.macros;
}

/** Stands for an `embed` or a `call` whose file is not found, so that its end closes nothing else. */
function unknownBlock(name: string): Block {
  return { kind: 'block', name, hasContent: true };
}

/** Reads a template's code from first to last, so that it knows the macros that have been imported. */
class Statements {
  readonly macros: Macros;

  constructor(
    private readonly files: FileList,
    private readonly path: string,
    inherited?: Macros,
  ) {
    this.macros = new Map(inherited).set('_self', { file: path });
  }

  read(code: string): Directive | undefined {
    if (END.test(code)) return { kind: 'end' };
    if (REPLACED.test(code)) return { kind: 'block', name: REPLACED_BLOCK };
    const tokens = tokenize(code);
    const [keyword, ...rest] = tokens;
    switch (keyword?.text) {
      case 'extends':
        return this.layout(rest);
      case 'include':
      case 'render':
        return this.include(isGroup(rest[0], '(') ? rest[0].children : rest);
      case 'embed':
        return this.include(rest, true) ?? unknownBlock('embed');
      case 'block': {
        // Twig's short form has its content after its name, and no end.
        const hasContent = rest.slice(1).every(({ text }) => text === 'scoped');
        return rest[0]?.kind === 'name' ? { kind: 'block', name: rest[0].text, hasContent } : undefined;
      }
      case 'macro':
        return this.define(rest);
      case 'call':
        return this.call(isGroup(rest[0], '(') ? rest.slice(1) : rest, true) ?? unknownBlock('call');
      case 'caller':
        return { kind: 'block', name: DEFAULT_BLOCK };
      case 'import':
      case 'from':
        return void this.import(rest);
      default:
        return this.call(tokens, false);
    }
  }

  /** Where the name is chosen at run time, the first that the code spells out counts. */
  private fileIn(tokens: Token[]): string | undefined {
    if (tokens[0]?.text === '_self') return this.path;
    const name = tokens.flatMap((token) => [token, ...token.children]).find(({ kind }) => kind === 'string');
    return name && findTemplate(this.files, name.text, this.path);
  }

  private layout(tokens: Token[]): Directive | undefined {
    const file = this.fileIn(tokens);
    return file ? { kind: 'layout', file } : undefined;
  }

  private include(tokens: Token[], hasContent = false): Include | undefined {
    const file = this.fileIn(split(tokens)[0] ?? []);
    return file ? { kind: 'include', file, arguments: argumentsIn(tokens), hasContent } : undefined;
  }

  private define([name, list]: Token[]): Block {
    this.macros.set(name?.text, { file: this.path, part: name?.text });
    const parameters = split(list?.children ?? []).map(([parameter, sign, ...fallback]) => ({
      name: parameter.text,
      fallback: isOperator(sign, '=') ? fallback : NOT_GIVEN,
    }));
    return { kind: 'block', name: name?.text, hasContent: true, parameters };
  }

  /** `import "forms.html" as forms`, and `from "forms.html" import input, area as textarea`. */
  private import([source, keyword, ...names]: Token[]): void {
    const file = this.fileIn(source ? [source] : []);
    if (!file) return;
    if (keyword?.text === 'as') return void this.macros.set(names[0]?.text, { file });
    const words = names.filter(({ kind }) => kind === 'name').map(({ text }) => text);
    words.forEach((word, index) =>
      this.macros.set(word, { file, part: words[index - 1] === 'as' ? words[index - 2] : word }),
    );
  }

  private call([callee, list]: Token[], hasContent: boolean): Include | undefined {
    if (callee?.kind !== 'name' || !isGroup(list, '(')) return undefined;
    const [name, member] = segmentsOf(callee.text);
    const macro = this.macros.get(name);
    const part = macro?.part ?? member;
    return macro && part
      ? { kind: 'include', file: macro.file, part, arguments: argumentsIn(list.children), hasContent }
      : undefined;
  }
}
