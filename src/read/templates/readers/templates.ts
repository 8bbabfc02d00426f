// Reads a text template, whole or as a part of another file.

import { checkLimit, LIMITS } from '../../../page/limits.js';
import { helpersOf, type Framework } from '../framework.js';
import { boundsOf, type TemplateNode } from '../nodes.js';
import { INLINE_TEMPLATE } from '../signs.js';
import { sniffSyntax, SYNTAXES, type TextSyntax } from '../syntaxes.js';
import { readIndented } from './indented.js';
import { Printer } from './printer.js';
import { readTags } from './tags.js';

export function readTextTemplate(
  source: string,
  syntax: TextSyntax,
  frameworks: readonly Framework[],
  readsScripts = true,
): TemplateNode[] {
  const printer = new Printer(source, helpersOf(frameworks, syntax));
  const readScript = (start: number, end: number): void =>
    addPart(printer.nodes, source, start, end, (part) =>
      readTextTemplate(part, sniffSyntax(part), frameworks, false),
    );
  readTags(source, SYNTAXES[syntax].holes(source), printer, readsScripts ? readScript : undefined);
  return printer.nodes;
}

/** A single-file component, whose template may be written in Pug. */
export function readVue(source: string, frameworks: readonly Framework[]): TemplateNode[] {
  const pug = /^<template lang=["']pug["']>/m.exec(source);
  if (!pug) return readTextTemplate(source, 'vue', frameworks);
  const nodes: TemplateNode[] = [];
  const start = pug.index + pug[0].length;
  const end = source.indexOf('</template>', start);
  addPart(nodes, source, start, end < 0 ? source.length : end, (part) =>
    readIndented(part, 'pug', frameworks),
  );
  return nodes;
}

/** The templates that a script holds as strings. */
export function readInlineTemplates(source: string, frameworks: readonly Framework[]): TemplateNode[] {
  const nodes: TemplateNode[] = [];
  const starts = new RegExp(INLINE_TEMPLATE, 'g');
  let size = 0;
  for (let match = starts.exec(source); match; match = starts.exec(source)) {
    const isLit = match[0] === 'html`';
    const quote = match.index + match[0].search(/[`'"][^`'"]*$/);
    const end = stringEnd(source, quote);
    checkLimit((size += end - quote), LIMITS.templateSize, "characters in one script's templates");
    addPart(nodes, source, quote + 1, end, (part) =>
      readTextTemplate(part, isLit ? 'lit' : 'angular', frameworks, false),
    );
    starts.lastIndex = end + 1;
  }
  return nodes;
}

/** Where the string that opens at `quote` ends. A template literal may hold others inside `${…}`. */
function stringEnd(source: string, quote: number): number {
  const open = [source[quote]];
  for (let index = quote + 1; index < source.length; index++) {
    const [character, innermost] = [source[index], open[open.length - 1]];
    if (character === '\\') index++;
    else if (character === innermost) open.pop();
    else if (innermost === '`' && character === '{' && source[index - 1] === '$') open.push('}');
    else if (innermost === '}' && (character === '{' || character === '`'))
      open.push(character === '{' ? '}' : '`');
    if (open.length === 0) return index;
  }
  return source.length;
}

function addPart(
  nodes: TemplateNode[],
  source: string,
  start: number,
  end: number,
  read: (part: string) => TemplateNode[],
): void {
  const [opening, closing] = boundsOf({ start, end });
  nodes.push(opening);
  for (const node of read(source.slice(start, end))) {
    nodes.push({ ...node, start: start + node.start, end: start + node.end });
  }
  nodes.push(closing);
}
