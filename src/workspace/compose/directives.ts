// Finds a template's includes, layouts and blocks, and how far each reaches.

import type { Codebase } from '../../frameworks/codebase.js';
import type { Directive, DirectiveReader } from '../../frameworks/project-reader.js';
import { readersFor } from '../../frameworks/project-readers.js';
import type { TemplateNode } from '../../read/templates/nodes.js';
import { addToGroup } from '../../text/group-by.js';

/** Indices among the template's nodes: the directive's own come first, then its content, then those that close it. */
export interface Extent {
  directive: Exclude<Directive, { kind: 'end' }>;
  contentFrom: number;
  contentTo: number;
  to: number;
}

/** A derivation. The extents are listed by the index of their first node. */
export async function directivesOf(codebase: Codebase, path: string): Promise<Map<number, Extent>> {
  const template = await codebase.template(path);
  const readers: DirectiveReader[] = [];
  for (const reader of await codebase.fact(readersFor, template.language)) {
    const read = await reader.directives?.(codebase, template);
    if (read) readers.push(read);
  }
  return readers.length > 0 ? extentsIn(template.nodes, readers) : new Map();
}

function extentsIn(nodes: readonly TemplateNode[], readers: DirectiveReader[]): Map<number, Extent> {
  const extents = new Map<number, Extent>();
  // Tags, the language's own blocks and directives nest apart from each other.
  const openTags = new Map<string, (Extent | undefined)[]>();
  const openBlocks: (Extent | undefined)[] = [];
  const openDirectives: Extent[] = [];
  const close = (extent: Extent | undefined, index: number): void =>
    void (extent && Object.assign(extent, { contentTo: index, to: pastOwnNodes(nodes, index) }));

  nodes.forEach((node, index) => {
    if (node.type === 'end') close(openTags.get(node.name)?.pop(), index);
    if (node.type !== 'code' && node.type !== 'start') return;
    let directive: Directive | undefined;
    for (const read of readers) directive ??= read(node);
    if (directive?.kind === 'end') return close(openDirectives.pop(), index);

    const past = directive ? pastOwnNodes(nodes, index) : 0;
    const extent = directive && { directive, contentFrom: past, contentTo: past, to: past };
    if (extent) extents.set(index, extent);
    const withContent = directive && 'hasContent' in directive && directive.hasContent ? extent : undefined;
    if (node.type === 'start') {
      if (!node.selfClosing) addToGroup(openTags, node.name, extent);
    } else if (node.role === 'open') openBlocks.push(withContent);
    else if (node.role === 'close') close(openBlocks.pop(), index);
    else if (withContent) openDirectives.push(withContent);
  });
  return extents;
}

/** A piece of code owns the nodes that it prints, which follow it. */
function pastOwnNodes(nodes: readonly TemplateNode[], index: number): number {
  const { type, start, end } = nodes[index];
  let past = index + 1;
  const isOwn = (node?: TemplateNode): boolean =>
    node !== undefined &&
    node.type !== 'code' &&
    node.start >= start &&
    (node.start < end || node.end <= end);
  while (type === 'code' && isOwn(nodes[past])) past++;
  return past;
}
