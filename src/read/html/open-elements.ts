import { checkLimit, LIMITS } from '../../page/limits.js';
import { SCOPE, SPECIAL } from '../../page/tag-traits.js';
import type { SourceElement } from '../../page/tree.js';
import { NONE, ReadElement, ReadRoot } from './read-element.js';
import { MAX_UNREAD_DEPTH } from './skim-rules.js';

const FIELD_TAGS = new Set(['input', 'select', 'textarea']);

/** A tree that grows at its end, with the stack of elements that are still open. Index 0 is the root; -1 is none. */
export class OpenElements {
  readonly root: ReadElement;
  /** Where the tag that is being read starts. What it closes without naming it ends there. */
  position = 0;

  /** Outermost first, with their traits and their depths in the tree at the same index. */
  private readonly elements: ReadElement[];
  private readonly traits: number[] = [SPECIAL | SCOPE];
  private readonly depths = [0];
  private count = 0;
  /** The element that was closed last: after an end tag, the one that it names. */
  private lastClosed: ReadElement | undefined;

  constructor(file: string) {
    this.root = new ReadRoot(file);
    this.elements = [this.root];
  }

  get current(): ReadElement {
    return this.elements[this.elements.length - 1];
  }

  get currentTraits(): number {
    return this.traits[this.traits.length - 1];
  }

  get hasRoomForUnread(): boolean {
    return this.depths[this.depths.length - 1] + MAX_UNREAD_DEPTH < LIMITS.depth;
  }

  at(index: number): SourceElement | undefined {
    return this.elements[index];
  }

  append(tag: string, attributes: readonly string[], start: number, end: number): ReadElement {
    this.count += FIELD_TAGS.has(tag) ? LIMITS.elementsPerField : 1;
    checkLimit(this.count, LIMITS.elements, 'elements in one page');
    if (this.depths[this.depths.length - 1] >= LIMITS.depth) this.pop();
    // A copy has no spare room, which an array that grew has plenty of.
    const own = attributes.length > 0 ? attributes.slice() : NONE;
    const element = new ReadElement(tag, own, this.current, start, end);
    this.current.addChild(element);
    return element;
  }

  /** Opens the element that was appended last. */
  push(element: ReadElement, traits: number): void {
    this.elements.push(element);
    this.traits.push(traits);
    this.depths.push(this.depths[this.depths.length - 1] + 1);
  }

  pop(): void {
    this.closeFrom(this.elements.length - 1);
  }

  /** The index of the innermost `tag`, unless an element with a `barrier` trait comes first. */
  find(tag: string, barrier: number): number {
    for (let index = this.elements.length - 1; index > 0; index--) {
      if (this.elements[index].tag === tag) return index;
      if (this.traits[index] & barrier) break;
    }
    return -1;
  }

  /** The index of the innermost element that is wanted, unless a barrier comes first. */
  findWhere(isWanted: Test, isBarrier: Test): number {
    for (let index = this.elements.length - 1; index > 0; index--) {
      const { tag } = this.elements[index];
      const traits = this.traits[index];
      if (isWanted(tag, traits)) return index;
      if (isBarrier(tag, traits)) break;
    }
    return -1;
  }

  closeFrom(index: number): void {
    while (index > 0 && this.elements.length > index) {
      this.lastClosed = this.elements.pop() as ReadElement;
      this.lastClosed.trim();
      this.traits.pop();
      this.depths.pop();
      this.endAt(this.position);
    }
  }

  /** Runs `close` for an end tag, which is part of the element that it closes. */
  closeBy(close: () => void, tagEnd: number): void {
    this.lastClosed = undefined;
    close();
    this.endAt(tagEnd);
  }

  /** Takes one element off the stack. What was opened inside it stays open, and stays inside it. */
  forget(index: number): void {
    if (index === this.elements.length - 1) return this.pop();
    if (index < 1) return;
    this.elements.splice(index, 1);
    this.traits.splice(index, 1);
    this.depths.splice(index, 1);
    this.lastClosed = undefined;
  }

  /** Ends the element that was closed last, and the forgotten ones around it. */
  private endAt(end: number): void {
    for (let element = this.lastClosed; element && element !== this.current; element = element.parent)
      element.end = end;
  }
}

type Test = (tag: string, traits: number) => unknown;
