// Copies tree-sitter and its grammars for the extension. The npm package reads them from their own packages.
import { copyFileSync, mkdirSync } from 'node:fs';
import { GRAMMAR_FOLDER, GRAMMAR_SOURCES } from '../../src/workspace/codebase/grammars.js';

export function build(): void {
  mkdirSync(GRAMMAR_FOLDER, { recursive: true });
  copyFileSync('node_modules/@vscode/tree-sitter-wasm/LICENSE', `${GRAMMAR_FOLDER}/LICENSE`);
  for (const [path, source] of GRAMMAR_SOURCES) copyFileSync(`node_modules/${source}`, path);
}
