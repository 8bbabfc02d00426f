// What a framework may know of the project around a template. Files are read as text, and never run.

import type { Node as SyntaxNode } from 'web-tree-sitter';
import type { ReadTemplate } from '../read/templates/read-template.js';
import type { FileList } from './file-list.js';

export type { SyntaxNode };

/** Works out a fact from what it asks of `codebase`, and from nothing else. */
export type Derivation<Fact> = (codebase: Codebase, key: string) => Promise<Fact>;

/** Paths are absolute, with `/` between their parts. The root may lie above an app's own, and hold several apps. */
export interface Codebase {
  readonly root: string;
  /** Its files, without those that Git or the settings ignore. */
  files(): Promise<FileList>;
  /** A file's text, with any unsaved edits. Empty where it cannot be read. */
  text(path: string): Promise<string>;
  /** For formats that have an encoding of their own. Empty where the file cannot be read. */
  bytes(path: string): Promise<Uint8Array>;
  /** The tree-sitter tree of a Python, Ruby, PHP, Java or C# file. */
  syntaxTree(path: string): Promise<SyntaxNode | undefined>;
  /** The same for code that a template holds, in the language of files with this ending. */
  parse(code: string, ending: string): Promise<SyntaxNode | undefined>;
  /** The tags, texts and code of a template or a component, without anything from other files. */
  template(path: string): Promise<Template>;
  /** The views that show a template, directly or through includes, layouts and components. */
  viewsOf(path: string): Promise<View[]>;
  /**
   * Derives a fact once for each key, and again only after a file that it rests on has changed. The function
   * identifies the fact, so it must not be a closure. A fact that needs itself is given `whileCircular`.
   */
  fact<Fact>(derive: Derivation<Fact>, key?: string, whileCircular?: Fact): Promise<Fact>;
}

export interface Template extends ReadTemplate {
  path: string;
  source: string;
}

/** A class, a function or a constant, by the file that defines it. A framework's built-in one has no file. */
export interface CodeName {
  file?: string;
  name: string;
}

/** One handler or client route, and what it shows. */
export interface View {
  /** The templates or components that it renders. */
  files: string[];
  /** Paths such as `/projects/:id/edit`. Empty where they are not known. */
  routes: string[];
  /** Undefined where the source does not tell. */
  needsLogin?: boolean;
  /** The template that was asked about lies in a dialog there. Only `viewsOf` says so. */
  isInDialog?: boolean;
  /** The form classes or models that it gives the template, by the variable's name. */
  models?: Record<string, CodeName>;
}

/** Those of the files whose text shows a sign. That is cheap to test, and tells which are worth parsing. */
export async function pathsWith(codebase: Codebase, paths: string[], sign: RegExp): Promise<string[]> {
  const texts = await Promise.all(paths.map((path) => codebase.text(path)));
  return paths.filter((_, index) => sign.test(texts[index]));
}
