// What an included file renders for any caller, and which of its nodes a call asks for.
import type { Template } from '../../frameworks/codebase.js';
import type { Block, Include } from '../../frameworks/project-reader.js';
import type { Range, TemplateNode } from '../../read/templates/nodes.js';
import { outlineOf, type FormOutline } from '../../read/templates/outline.js';
import type { Extent } from './directives.js';

/** What a file, or a part of one, renders for any caller. */
export interface Expansion extends FormOutline, Pick<Template, 'components'> {
  nodes: TemplateNode[];
  parameters?: Block['parameters'];
  /** It has a form, a field, a button or a form object. */
  matters: boolean;
  /** Where it does not matter: none of its code could print a control either. */
  isPlain?: boolean;
}

/** Code with none of these words hands no field on to a library. */
const MAY_PRINT_CONTROL = /field|widget|input|form|select|render|include|tag|html/i;

/** Nodes that do not matter are dropped, so that a project does not keep them. */
export function asExpansion(nodes: TemplateNode[], { components }: Pick<Template, 'components'>): Expansion {
  const outline = outlineOf(nodes, components);
  const matters =
    outline.forms.length + outline.fields.length + outline.buttons.length > 0 || nodes.some(holdsFields);
  if (matters) return { ...outline, nodes, components, matters };
  const mayPrintControl = (node: TemplateNode): boolean =>
    node.type === 'code'
      ? MAY_PRINT_CONTROL.test(node.code)
      : node.type === 'unread' || (node.type === 'start' && /[-:A-Z]/.test(node.name));
  const isPlain = !nodes.some(mayPrintControl);
  return { nodes: [], forms: [], fields: [], buttons: [], components, matters, isPlain };
}

/** Where a block of this name, or a stretch of the source, lies among the nodes. Without a part: all of them. */
export function indicesOf(
  part: Include['part'],
  nodes: readonly TemplateNode[],
  extents: Map<number, Extent>,
): { from: number; to: number; parameters?: Block['parameters'] } | undefined {
  if (part === undefined) return { from: 0, to: nodes.length };
  if (typeof part !== 'string') {
    const isInside = ({ start, end }: Range): boolean => part.start <= start && end <= part.end;
    return { from: Math.max(nodes.findIndex(isInside), 0), to: nodes.findLastIndex(isInside) + 1 };
  }
  for (const [index, { directive, contentFrom, contentTo, to }] of extents) {
    if (directive.kind !== 'block' || directive.name !== part) continue;
    const { parameters } = directive;
    return nodes[index].type === 'start'
      ? { from: index, to, parameters }
      : { from: contentFrom, to: contentTo, parameters };
  }
  return undefined;
}

export function holdsFields(node: TemplateNode): boolean {
  return node.type === 'unread' && node.fields !== 'possible';
}

/** It names no field of its own, so its form is that of whichever page in another folder includes it. */
export function printsAnyForm({ nodes, forms, fields }: Expansion): boolean {
  return (
    forms.length === 1 &&
    !fields.some(({ tag, props }) => tag.member || tag.subject?.includes('.') || props.literal('name')) &&
    nodes.some((node) => node.type === 'unread' && node.fields === 'certain')
  );
}
