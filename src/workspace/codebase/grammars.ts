import type { Parser } from 'web-tree-sitter';
import type { SyntaxNode } from '../../frameworks/codebase.js';

/** Reads one of the product's own files, by its path in the package. */
export type ShippedReader = (path: string) => Promise<Uint8Array>;

/** By the ending of the files that each reads. */
export const GRAMMARS = new Map([
  ['py', 'python'],
  ['rb', 'ruby'],
  ['php', 'php'],
  ['java', 'java'],
  ['cs', 'c-sharp'],
]);

export const GRAMMAR_FOLDER = 'dist/grammars';
const wasmFile = (name: string): string => `${GRAMMAR_FOLDER}/${name}.wasm`;

/** The file of a dependency that each of these shipped files is. */
export const GRAMMAR_SOURCES = new Map([
  [wasmFile('tree-sitter'), 'web-tree-sitter/web-tree-sitter.wasm'],
  ...[...GRAMMARS.values()].map(
    (name) => [wasmFile(name), `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`] as const,
  ),
]);

let library: Promise<typeof import('web-tree-sitter')> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** Undefined for a file in no known language. The library frees a tree once nothing refers to it. */
export async function parseCode(
  path: string,
  text: string,
  readShipped: ShippedReader,
): Promise<SyntaxNode | undefined> {
  const grammar = GRAMMARS.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase());
  if (!grammar || !text) return undefined;
  const parser = parsers.get(grammar) ?? loadParser(grammar, readShipped);
  parsers.set(grammar, parser);
  return (await parser).parse(text)?.rootNode;
}

async function loadParser(grammar: string, readShipped: ShippedReader): Promise<Parser> {
  library ??= import('web-tree-sitter').then(async (loaded) => {
    const wasmBinary = await readShipped(wasmFile('tree-sitter'));
    await loaded.Parser.init({ wasmBinary, locateFile: String });
    return loaded;
  });
  const { Parser, Language } = await library;
  return new Parser().setLanguage(await Language.load(await readShipped(wasmFile(grammar))));
}
