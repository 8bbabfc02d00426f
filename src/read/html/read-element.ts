import { ELEMENT, TEXT, TreeRules, TreeWriter, type TreeRecords } from '../../engine/index.js';
import { TEXTS_AFTER, TEXTS_BEFORE } from '../../page/flow.js';
import { controlRole, NOT_FIELDS } from '../../page/form.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { BUTTON, HIDDEN_INPUT, TEXT_AFTER_PRE, TRAITS } from '../../page/tag-traits.js';
import type { SourceElement, SourceNode } from '../../page/tree.js';
import { hashText } from '../../text/hash.js';

/** Shared by all elements that have no attributes, or no children. */
export const NONE: readonly never[] = [];

/** In elements. Real pages have far fewer. */
const HUGE_PAGE = 500_000;

/** Among these are the tags that the engine implies or renames. */
const KNOWN_TAGS = new Map([...TRAITS.keys()].map((tag) => [hashText(tag), tag]));

/** What an input's type makes of it. */
export function traitsOfType(type: string): number {
  const role = controlRole('input', type);
  return role === 'field' ? 0 : role === 'button' ? BUTTON : HIDDEN_INPUT;
}

let rules: TreeRules | undefined;

export function newTreeWriter(): TreeWriter {
  rules ??= new TreeRules(
    new Map([...TRAITS, ...[...NOT_FIELDS].map((type) => [`input ${type}`, traitsOfType(type)] as const)]),
    LIMITS.depth,
    LIMITS.elementsPerField,
  );
  return new TreeWriter(rules);
}

export function finishTree(writer: TreeWriter, length: number): TreeRecords {
  return writer.finish(length, TEXTS_BEFORE, TEXTS_AFTER);
}

export function checkWeight({ weight }: TreeWriter): void {
  checkLimit(weight, LIMITS.elements, 'elements in one page');
}

/** Gives the strings that the engine's records stand for. An element is named by its place among the nodes. */
export interface Spelling {
  tagAt(place: number): string;
  attributesAt(place: number): readonly string[];
  textBetween(start: number, end: number): string;
}

/** A tree as the engine's records. An element becomes an object when it is asked for, and most of a page's never are. */
export class Records {
  private readonly elements: (ReadElement | undefined)[];
  readonly nodes: Int32Array;
  readonly nearFields: Uint8Array;
  /** Its elements read their attributes and lone children anew each time, since those would take most of the memory. */
  readonly isHuge: boolean;

  constructor(
    readonly file: string,
    { nodes, nearFields }: TreeRecords,
    readonly spelling: Spelling,
  ) {
    this.nodes = nodes;
    this.nearFields = nearFields;
    this.elements = new Array(Math.ceil(nodes.length / ELEMENT.size));
    this.isHuge = this.elements.length > HUGE_PAGE;
    this.elements[0] = new ReadElement(this, 0, '#root', undefined);
  }

  elementAt(place: number, parent?: ReadElement): ReadElement {
    // No two elements start within the size of one.
    return (this.elements[(place / ELEMENT.size) | 0] ??= new ReadElement(
      this,
      place,
      KNOWN_TAGS.get(this.nodes[place + ELEMENT.tag]) ?? this.spelling.tagAt(place),
      parent ?? this.elementAt(this.nodes[place + ELEMENT.parent]),
    ));
  }

  /** Texts in a row become one. With `marks`, only the marked children. */
  childrenAt(place: number, parent: ReadElement, marks?: Uint8Array): readonly SourceNode[] {
    const { nodes } = this;
    const children: SourceNode[] = [];
    let text = '';
    for (let at = place + ELEMENT.size, after = nodes[place]; at < after;) {
      const next = nodes[at];
      if (marks && marks[at] === 0) {
        if (text) children.push(text);
        text = '';
        at = next < 0 ? at + TEXT.size : next;
      } else if (next < 0) {
        const piece = this.spelling.textBetween(nodes[at + TEXT.start], nodes[at + TEXT.end]);
        text += next & TEXT_AFTER_PRE && piece[0] === '\n' ? piece.slice(1) : piece;
        at += TEXT.size;
      } else {
        if (text) children.push(text);
        children.push(this.elementAt(at, parent));
        text = '';
        at = next;
      }
    }
    // An array that grew has plenty of spare room, and a large page has millions.
    if (children.length === 0) return text ? [text] : NONE;
    if (text) children.push(text);
    return marks ? children : children.slice();
  }
}

export class ReadElement implements SourceElement {
  declare private readonly records: Records;
  declare private readonly place: number;
  declare readonly tag: string;
  declare readonly parent: ReadElement | undefined;
  declare private readAttributes: readonly string[] | undefined;
  declare private readChildren: readonly SourceNode[] | undefined;

  // Fields that are declared with the class would be set twice.
  constructor(records: Records, place: number, tag: string, parent: ReadElement | undefined) {
    this.records = records;
    this.place = place;
    this.tag = tag;
    this.parent = parent;
    this.readAttributes = this.readChildren = undefined;
  }

  get attributes(): readonly string[] {
    if (this.readAttributes) return this.readAttributes;
    const attributes = this.records.spelling.attributesAt(this.place);
    if (!this.records.isHuge) this.readAttributes = attributes;
    return attributes;
  }

  get children(): readonly SourceNode[] {
    if (this.readChildren) return this.readChildren;
    const children = this.records.childrenAt(this.place, this);
    if (!this.records.isHuge || children.length > 1) this.readChildren = children;
    return children;
  }

  get childrenNearFields(): readonly SourceNode[] {
    return this.records.childrenAt(this.place, this, this.records.nearFields);
  }

  get holds(): number {
    return this.records.nodes[this.place + ELEMENT.holds];
  }

  get form(): SourceElement | undefined {
    const place = this.records.nodes[this.place + ELEMENT.form];
    return place > 0 ? this.records.elementAt(place) : undefined;
  }

  get file(): string {
    return this.records.file;
  }

  get start(): number {
    return this.records.nodes[this.place + ELEMENT.start];
  }

  get startTagEnd(): number {
    return this.records.nodes[this.place + ELEMENT.startTagEnd];
  }

  get end(): number {
    return this.records.nodes[this.place + ELEMENT.end];
  }
}
