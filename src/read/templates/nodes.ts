// What every reader makes of its syntax: a flat run of tags and texts, at their source offsets.

import type { Span } from '../../page/tree.js';
import type { Condition } from './code/condition.js';
import type { FieldDefinition } from './definition.js';
import type { Props } from './elements/props.js';
import type { Hole } from './holes/hole.js';
import type { Text } from './text.js';

export interface Attribute {
  /** As written: `v-model`, `[disabled]`, `className`. A spread is `...`. */
  name: string;
  value: Text;
  /** The expression, where one makes up the whole value. */
  code?: string;
}

export interface Range {
  start: number;
  end: number;
}

/** A node from another file has the range of the call that brings it in. */
export interface Placed extends Range {
  /** For such a node: each further call, and last the node itself. */
  writtenAt?: readonly Span[];
  /** In a composed page: what must hold for it to be rendered, and is not decided by the source. */
  conditions?: readonly Condition[];
}

export interface StartTag extends Placed {
  type: 'start';
  /** As written: `input`, `Form.Item`, `mat-select`. */
  name: string;
  attributes: Attribute[];
  selfClosing: boolean;
  /** The helper call that stands for this tag in the source. */
  origin?: string;
  /** For a field that a framework knows: the input type or the tag that it renders. */
  control?: string;
  /** That control is only a guess from its name, and the model may choose another. */
  isInferred?: boolean;
  /** The model path from which a framework has made the tag's name. */
  binding?: string;
  /** What the element shows if it has no text of its own. */
  defaultText?: Text;
  /** The variable of the form object, builder or model that it belongs to. An include's arguments rename it. */
  subject?: string;
  /** The name of its field within that subject. */
  member?: Text;
  /** Takes the place of `attributes`, once arguments have been put into them. */
  props?: Props;
  /** A component whose file has been read. */
  isRead?: boolean;
  /** For a wrapper: the way to the control inside it. */
  renderedBy?: readonly Span[];
  definition?: FieldDefinition;
}

interface EndTag extends Placed {
  type: 'end';
  name: string;
}

interface TextNode extends Placed {
  type: 'text';
  text: Text;
}

/** Tells users what the tree cannot show. */
interface NoteNode extends Placed {
  type: 'note';
  message: string;
}

/** Code that renders markup which is written elsewhere. */
export interface UnreadNode extends Placed {
  type: 'unread';
  /** The call or the tag, as written. */
  name: string;
  /** Whether that markup holds fields: a form object's does, a partial's called `fields` likely does, any other may. */
  fields: 'certain' | 'likely' | 'possible';
  /** Its file's name or its arguments say that it is a whole form. */
  isForm?: boolean;
  /** The variable of the form object that it prints. */
  subject?: string;
}

/** A piece of template code. The nodes that it prints follow it. */
export interface CodeNode extends Placed, Pick<Hole, 'role' | 'code'> {
  type: 'code';
}

/** Bounds a stretch that a caller's content may replace. */
interface BlockMark extends Placed {
  type: 'block';
  name: string;
  opens: boolean;
}

export type TemplateNode = StartTag | EndTag | TextNode | NoteNode | UnreadNode | CodeNode | BlockMark;

/** The tags of a `div` that keeps one piece of markup apart from the next, where a file holds several. */
export function boundsOf({ start, end }: Range): [StartTag, EndTag] {
  return [
    { type: 'start', name: 'div', attributes: [], selfClosing: false, start, end: start },
    { type: 'end', name: 'div', start: end, end },
  ];
}

/** The variable of the form object, builder or model that a node prints a part of. */
export function subjectOf(node: TemplateNode): string | undefined {
  return 'subject' in node ? node.subject : undefined;
}

/** The value of the attribute with this name, in any letter case. */
export function writtenValue({ attributes }: StartTag, name: string): Text | undefined {
  return attributes.find((attribute) => attribute.name.toLowerCase() === name)?.value;
}

/** The tag with more attributes. Those that it has already count first. */
export function withAttributes(tag: StartTag, added: Record<string, Text | undefined>): StartTag {
  const attributes = Object.entries(added).flatMap(([name, value]) => (value ? { name, value } : []));
  const props = tag.props?.copy();
  for (const { name, value } of attributes) if (!props?.has(name)) props?.set(name, value);
  return { ...tag, props, attributes: [...tag.attributes, ...attributes] };
}
