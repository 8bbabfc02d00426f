// The nodes of a call of another file, and how that file's nodes take their place.

import { namesDialog } from '../../read/templates/elements/control-names.js';
import type { Range, TemplateNode } from '../../read/templates/nodes.js';
import type { TemplateField } from '../../read/templates/outline.js';
import { isRenamed } from './wrappers.js';

/** A directive's nodes, with its content expanded. */
export interface DirectiveCall {
  opening: TemplateNode[];
  content: TemplateNode[];
  closing: TemplateNode[];
}

export function asWritten({ opening, content, closing }: DirectiveCall): TemplateNode[] {
  return [...opening, ...content, ...closing];
}

export function asBlock(name: string, nodes: TemplateNode[]): TemplateNode[] {
  if (nodes.length === 0) return [];
  const mark = (opens: boolean, at: number): TemplateNode => ({
    type: 'block',
    name,
    opens,
    start: at,
    end: at,
  });
  return [mark(true, nodes[0].start), ...nodes, mark(false, nodes[nodes.length - 1].end)];
}

/** A call whose file has been read no longer stands for unknown markup, unless it was given a form object. */
export function asRead(node: TemplateNode): TemplateNode[] {
  if (node.type === 'unread') return node.fields === 'certain' ? [node] : [];
  return [node.type === 'start' ? { ...node, isRead: true } : node];
}

/** A model path that only starts elsewhere is still the same field. */
export function isOtherField(written: TemplateField | undefined, rendered: TemplateField): boolean {
  const leafOf = (field?: TemplateField): string | undefined => field?.name.replace(/.*\./, '');
  return rendered.props.has('name') ? isRenamed(written, rendered) : leafOf(written) !== leafOf(rendered);
}

/** `nodes` start with the call, which the fields' indices do not count. */
export function liesInDialog([site, ...nodes]: TemplateNode[], fields: TemplateField[]): boolean {
  const isDialog = (node: TemplateNode): boolean =>
    'name' in node && node.type !== 'unread' && namesDialog(node.name.replace(/\.?(?:Root|Content)$/, ''));
  const [first, last] = [nodes.findIndex(isDialog), nodes.findLastIndex(isDialog)];
  return (
    fields.length > 0 &&
    (isDialog(site) || fields.every(({ index }) => first >= 0 && first < index && index < last))
  );
}

/** An included node stands where its call does, and remembers where it is written. */
export function placedAt(
  { start, end }: Range,
  file: string,
  node: TemplateNode,
  conditions = node.conditions,
): TemplateNode {
  const writtenAt = [{ file, start: node.start, end: node.end }, ...(node.writtenAt ?? [])];
  return { ...node, conditions, start, end, writtenAt };
}
