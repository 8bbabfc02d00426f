// All that whole-project reading asks of a framework. Each member is optional.

import { readArguments, type TokenRun } from '../read/templates/code/arguments.js';
import { textOfTokens } from '../read/templates/code/hints.js';
import type { Token } from '../read/templates/code/tokens.js';
import { Props } from '../read/templates/elements/props.js';
import type { CodeNode, Range, StartTag, TemplateNode } from '../read/templates/nodes.js';
import type { Codebase, Template, View } from './codebase.js';

export interface ProjectReader {
  /** Gives the function that tells how a tag or a piece of code joins this template to others. */
  directives?(codebase: Codebase, template: Template): Promise<DirectiveReader | undefined>;
  /** The files that a template's code shows without a tag, and whether it opens each as a dialog. */
  shows?(codebase: Codebase, template: Template): Promise<Map<string, boolean>>;
  /** Its handlers or client routes. */
  views?(codebase: Codebase): Promise<View[]>;
  /**
   * Adds what code says of a composed page's fields: their rendered names, their rules, and the fields of form
   * objects. Gives a page for each form class that the template is rendered with.
   */
  complete?(codebase: Codebase, page: Page): Promise<Page[]>;
}

/** A template with its includes, components and layout in place. */
export interface Page {
  template: Template;
  nodes: TemplateNode[];
  /** The views that render it in this way, where others render it in another. */
  views?: View[];
}

export type DirectiveReader = (node: CodeNode | StartTag) => Directive | undefined;

/**
 * A tag's content runs to its end tag. Code has content if `hasContent` says so: up to the end of the block that
 * it opens in its own language, or else up to the matching `end` directive.
 */
export type Directive = Include | Layout | Block | Loop | Outlet | Printed | { kind: 'end' };

/** Renders another file, or a part of one. The blocks in its content fill that file's blocks. */
export interface Include {
  kind: 'include';
  file: string;
  /** A block's name, or a stretch of the file such as one component's function. */
  part?: string | Range;
  /** By their names in lower case, or by their positions from `0`. */
  arguments?: Props;
  /** A component's props, each with the code of its default where that is known, and whether it sets them itself. */
  declared?: Map<string, { fallback?: string; isChanged: boolean }>;
  hasContent?: boolean;
  /** The tag stays, and only its content is replaced. */
  keepsTag?: boolean;
  /** More content: stretches of the calling template, by the blocks that they fill. */
  fills?: Map<string, Range>;
}

/** Renders a stretch of the same template. No stretch may be given to two outlets or fills. */
export interface Outlet {
  kind: 'outlet';
  part: Range;
}

/** A call of the app's own helper, with the nodes that it prints. */
export interface Printed {
  kind: 'printed';
  nodes: TemplateNode[];
}

/** The rest of the template is the content of an include of this file. */
export interface Layout {
  kind: 'layout';
  file: string;
}

/** A named stretch: a block, a section or a slot. A caller's block of the same name takes its place. */
export interface Block {
  kind: 'block';
  name: string;
  hasContent?: boolean;
  /** Makes it a macro, which is rendered only where it is called. */
  parameters?: { name: string; fallback?: TokenRun }[];
}

/** Goes through a list that the source spells out. Each item gives the loop's variables. */
export interface Loop {
  kind: 'loop';
  items: Props[];
  hasContent: true;
}

/** The block that is filled by content outside any block. */
export const DEFAULT_BLOCK = '';
/** Inside a block, stands for the content that the block replaces. */
export const REPLACED_BLOCK = '..';

/** The arguments of an include or a macro, in whichever way its language writes them. */
export function argumentsIn(tokens: Token[]): Props {
  const { positional, named } = readArguments(tokens);
  const values = [...positional.entries(), ...named];
  return new Props(values.map(([key, value]) => [String(key).toLowerCase(), textOfTokens(value)]));
}
