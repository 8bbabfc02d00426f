import type { Conventions } from '../../page/conventions/element.js';
import { EDITABLE, TEXT } from '../../page/conventions/traits.js';
import { gatherText, type Names } from '../../page/name.js';
import { nativeRoleOf } from '../../page/role.js';
import { attributeOf, type TreeElement } from '../../page/tree.js';
import { hashPair } from '../../text/hash.js';

/** What like elements have in common. */
export interface BoxLook extends Conventions {
  /** A hash of the tag and its first class. */
  readonly kind: number;
}

/** An element that is in sight, with the measures of what it shows. A large page has millions, so it stores little. */
export class Box implements BoxLook {
  /** A hash of the kinds in the subtree, in which a run of like siblings counts once. */
  readonly shape: number;
  /** The number of boxes in the subtree. */
  readonly size: number = 1;
  /** The traits of all the boxes inside it, and `TEXT`. */
  readonly holds: number = 0;
  /** A lone child needs no array. */
  private readonly content: Box | string | readonly (Box | string)[];

  constructor(
    readonly element: TreeElement,
    private readonly look: BoxLook,
    children: readonly (Box | string)[],
  ) {
    this.shape = look.kind;
    let previous = 0;
    for (const child of children) {
      this.holds |= typeof child === 'string' ? TEXT : child.traits | child.holds;
      if (typeof child === 'string') continue;
      this.size += child.size;
      if (child.shape !== previous) this.shape = hashPair(this.shape, child.shape);
      previous = child.shape;
    }
    this.content = children.length > 1 ? children : (children[0] ?? NO_CHILDREN);
  }

  /** Text of white space alone is left out. */
  get children(): readonly (Box | string)[] {
    const { content } = this;
    return typeof content === 'string' || content instanceof Box ? [content] : content;
  }

  get tag(): string {
    return this.element.tag;
  }

  get attributes(): readonly string[] {
    return this.element.attributes;
  }

  get classes(): BoxLook['classes'] {
    return this.look.classes;
  }

  get id(): string {
    return this.look.id;
  }

  get traits(): number {
    return this.look.traits;
  }

  get kind(): number {
    return this.look.kind;
  }
}

const NO_CHILDREN: readonly never[] = [];
const MAX_TEXT_LENGTH = 200;

/** The first box inside another that has one of the traits. */
export function firstWith(traits: number, box: Box): Box | undefined {
  if (!(box.holds & traits)) return undefined;
  for (const child of box.children) {
    if (typeof child === 'string') continue;
    const found = child.traits & traits ? child : firstWith(traits, child);
    if (found) return found;
  }
  return undefined;
}

/** The start of the text in sight inside a box. */
export function textIn(box: Box, limit = MAX_TEXT_LENGTH): string {
  return box.holds & TEXT ? gatherText(box, (inner) => (inner.holds & TEXT ? undefined : ''), limit) : '';
}

/** An input's type, `select`, `textarea` or `editor`. All kinds of input button give `button`. */
export function fieldType(box: Box): string | undefined {
  if (box.tag === 'select' || box.tag === 'textarea') return box.tag;
  if (box.tag !== 'input') return box.traits & EDITABLE ? 'editor' : undefined;
  if (nativeRoleOf(box.element) === 'button') return 'button';
  // As it is written, even if browsers know no such type: stored indexes have it so.
  return attributeOf(box, 'type')?.toLowerCase() || 'text';
}

/** What a button, link or heading says, or else what it is called for those who cannot see its icon. */
export function wordsOn(box: Box, names: Names): string {
  return textIn(box) || names.givenNameOf(box.element);
}
