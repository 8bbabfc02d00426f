// A tree that grows at its end. Its nodes are records in the order of the source, each element before its content:
//
//     <p>Hi <b>you</b></p>      | #root | p | "Hi " | b | "you" |
//
// Records name each other by their places, which count integers. `src/engine/tree.ts` reads them.
import { CONTROL, SCOPE, SPECIAL, TEXT_AFTER_PRE, TEXT_NODE } from '../src/engine/trait-bits';
import { HashIndex, hashOf } from './hashes';
import { Span } from './layout';

const BUTTON = hashOf('button');

@unmanaged
export class Element {
  /** The place just past its content. A text has a negative number here. */
  after: i32;
  start: i32;
  end: i32;
  startTagEnd: i32;
  /** The hash of its name in lower case. */
  tag: i32;
  parent: i32;
  /** The traits of all the elements in it. */
  holds: i32;
  form: i32;
  firstAttribute: i32;
  attributesEnd: i32;
  traits: i32;
}

@unmanaged
class Text {
  traits: i32;
  start: i32;
  end: i32;
}

export const ELEMENT_SIZE = i32(offsetof<Element>() / sizeof<i32>());
export const TEXT_SIZE = i32(offsetof<Text>() / sizeof<i32>());

@unmanaged
export class OpenElement {
  place: i32;
  tag: i32;
  /** Those that it has where it stands: in a drawing, they are not its tag's. */
  traits: i32;
  depth: i32;
}

/** The stack of the elements that are still open. Index 0 is the root, and -1 is none. */
@unmanaged
export class OpenElements {
  nodes: Span<i32>;
  /** The place of the next node. */
  length: i32;
  /** The number of elements, in which a field counts as `fieldWeight`. */
  weight: i32;
  /** The place of the form that a control would belong to here, or 0. */
  form: i32;
  fieldWeight: i32;
  maxDepth: i32;
  knownTags: HashIndex;
  knownTraits: Span<i32>;
  stack: usize;
  top: i32;
  /** Where the tag that is being read starts. What it closes without naming it ends there. */
  position: i32;
  /** The place of the element that was closed last, or 0. After an end tag, it is the one that the tag names. */
  lastClosed: i32;
  /** A whole page has a `body`, and no table outside the file. */
  hasBody: i32;
  skipsNewline: i32;

  @inline get current(): OpenElement {
    return this.at(this.top);
  }

  @inline at(index: i32): OpenElement {
    return changetype<OpenElement>(this.stack + index * offsetof<OpenElement>());
  }

  @inline elementAt(place: i32): Element {
    return changetype<Element>(this.nodes.from(place));
  }

  @inline traitsOf(tag: i32): i32 {
    const known = this.knownTags.placeOf(tag);
    return known < 0 ? 0 : this.knownTraits[known];
  }

  openRoot(): void {
    this.length = ELEMENT_SIZE;
    this.nodes.clear(this.length);
    memory.fill(this.stack, 0, offsetof<OpenElement>());
    this.current.traits = SPECIAL | SCOPE;
  }

  /** Adds an element without content, and returns its place. */
  append(tag: i32, traits: i32, start: i32, end: i32): i32 {
    this.weight += traits & CONTROL && tag !== BUTTON ? this.fieldWeight : 1;
    if (this.current.depth >= this.maxDepth) this.pop();
    const place = this.length;
    const element = this.elementAt(place);
    element.after = this.length += ELEMENT_SIZE;
    element.start = start;
    element.end = element.startTagEnd = end;
    element.tag = tag;
    element.traits = traits;
    element.parent = this.current.place;
    element.holds = element.form = element.firstAttribute = element.attributesEnd = 0;
    this.elementAt(element.parent).holds |= traits;
    return place;
  }

  appendText(start: i32, end: i32, traits: i32): void {
    const text = changetype<Text>(this.nodes.from(this.length));
    this.length += TEXT_SIZE;
    text.traits = TEXT_NODE | traits | (this.skipsNewline ? TEXT_AFTER_PRE : 0);
    text.start = start;
    text.end = end;
    this.skipsNewline = 0;
  }

  /** Opens the element that was appended last. */
  push(place: i32, traits: i32): void {
    const depth = this.current.depth + 1;
    const opened = this.at(++this.top);
    opened.place = place;
    opened.tag = this.elementAt(place).tag;
    opened.traits = traits;
    opened.depth = depth;
  }

  pop(): void {
    this.closeFrom(this.top);
  }

  /** The index of the innermost `tag`, unless an element with a `barrier` trait comes first. */
  find(tag: i32, barrier: i32): i32 {
    for (let index = this.top; index > 0; index--) {
      if (this.at(index).tag === tag) return index;
      if (this.at(index).traits & barrier) break;
    }
    return -1;
  }

  closeFrom(index: i32): void {
    while (index > 0 && this.top >= index) {
      this.lastClosed = this.at(this.top--).place;
      this.endAt(this.position);
    }
  }

  /** Takes one element off the stack. What was opened inside it stays open, and stays inside it. */
  forget(index: i32): void {
    if (index === this.top) return this.pop();
    if (index < 1) return;
    const size = i32(offsetof<OpenElement>());
    memory.copy(this.stack + index * size, this.stack + (index + 1) * size, (this.top-- - index) * size);
    this.lastClosed = 0;
  }

  /** Ends the element that was closed last, and the forgotten ones around it. */
  endAt(end: i32): void {
    for (let place = this.lastClosed; place > 0 && place !== this.current.place;) {
      const element = this.elementAt(place);
      element.end = end;
      element.after = this.length;
      place = element.parent;
      this.elementAt(place).holds |= element.holds;
    }
  }
}
