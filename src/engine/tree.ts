import { hashText } from '../text/hash.js';
import { HashIndex } from './hash-index.js';
import type { Address } from './kernels.js';
import { TEXT_WORDS } from './trait-bits.js';
import { Workspace } from './workspace.js';

// Where each integer lies in the records of `assembly/open-elements.ts` and `assembly/html.ts`.
// prettier-ignore
export const ELEMENT = {
  after: 0, start: 1, end: 2, startTagEnd: 3, tag: 4, parent: 5, holds: 6, form: 7, firstAttribute: 8, attributesEnd: 9,
  traits: 10, size: 11,
} as const;
export const TEXT = { traits: 0, start: 1, end: 2, size: 3 } as const;
export const ATTRIBUTE = { hash: 0, nameStart: 1, nameEnd: 2, valueStart: 3, valueEnd: 4, size: 5 } as const;
const TREE = { length: 1, weight: 2, form: 3, size: 14 } as const;
const HTML = { attributesEnd: 0, mostAttributes: 1 } as const;
const OPEN_ELEMENT_SIZE = 4;
const PASSED_SIZE = 4;

/** A `td` may bring a `tbody` and a `tr`. */
const MAX_TAG_SIZE = 3 * ELEMENT.size;
/** The integers of nodes that one unit of a page can make. `<col><td>x` makes five elements and a text. */
const MAX_SIZE_PER_UNIT = 6;
const NOT_BLANK = /[^ \t\n\f]|$/;
const NOT_SPACE = /\S/;

export class TreeRules {
  readonly tags: HashIndex;
  readonly traits: Int32Array;

  /** `traits` are by tag, and by `input TYPE`. Deeper elements become siblings. In a tree's weight, a field counts as `fieldWeight` elements. */
  constructor(
    traits: ReadonlyMap<string, number>,
    readonly maxDepth: number,
    readonly fieldWeight: number,
  ) {
    this.tags = new HashIndex(Int32Array.from(traits.keys(), (tag) => hashText(tag)));
    this.traits = Int32Array.from(traits.values());
  }
}

/** A finished tree. The root's place is 0. */
export interface TreeRecords {
  nodes: Int32Array;
  /** By a node's place: not zero if it describes a field, by the rules of `assembly/field-regions.ts`. */
  nearFields: Uint8Array;
}

/** A tree is made over many calls, between which the engine may have other work. So it has memory of its own. */
let idle: Workspace | undefined;

/** Starts that memory's instance of the engine now, and not at its first use. */
export function loadTreeWriter(): void {
  idle ??= new Workspace();
}

/** Nests tags and texts into records. It takes either a whole page, or tags and texts one by one. */
export class TreeWriter {
  private readonly workspace = idle ?? new Workspace();
  private readonly tree: Address;
  private nodes: Address = 0;
  private room = 0;

  constructor({ tags, traits, maxDepth, fieldWeight }: TreeRules) {
    idle = undefined;
    const { workspace } = this;
    const known = [workspace.keep(tags.table), workspace.keep(traits)];
    const stack = workspace.reserve(Int32Array, (maxDepth + 1) * OPEN_ELEMENT_SIZE);
    this.tree = workspace.filled(Int32Array, TREE.size);
    workspace.integers.set([fieldWeight, maxDepth, ...known, stack], this.tree / 4 + TREE.form + 1);
    this.makeRoom(0);
    workspace.kernels.startTree(this.tree);
  }

  get weight(): number {
    return this.workspace.integers[this.tree / 4 + TREE.weight];
  }

  /** The place of the form that a control would belong to here, or 0. */
  get openForm(): number {
    return this.workspace.integers[this.tree / 4 + TREE.form];
  }

  /** Returns the records of the page's attributes. It stops early once the tree weighs more than `maxWeight`. */
  readPage(page: string, maxWeight: number): { attributes: Int32Array; mostAttributes: number } {
    const { workspace } = this;
    this.makeRoom(Math.min(MAX_SIZE_PER_UNIT * page.length, ELEMENT.size * maxWeight + page.length));
    const text = workspace.putText(page);
    const attributes = workspace.reserve(Int32Array, ATTRIBUTE.size * Math.ceil(page.length / 2));
    const html = workspace.putRecord(0, 0, attributes, text, page.length, this.tree, maxWeight, 0);
    workspace.kernels.readHtml(html);
    const { integers } = workspace;
    return {
      attributes: workspace.view(Int32Array, attributes, integers[html / 4 + HTML.attributesEnd]).slice(),
      mostAttributes: integers[html / 4 + HTML.mostAttributes],
    };
  }

  /** Returns the element's place, or 0 for a tag that is ignored. */
  startTag(tag: string, start: number, end: number, attributeTraits: number): number {
    this.makeRoom(0);
    return this.workspace.kernels.startTag(this.tree, hashText(tag), start, end, false, attributeTraits);
  }

  endTag(tag: string, start: number, end: number): void {
    this.makeRoom(0);
    this.workspace.kernels.endTag(this.tree, hashText(tag), start, end);
  }

  /** `start` is where the caller keeps the text. Returns the place of the element that takes it, or -1 in code. */
  text(text: string, start: number): number {
    this.makeRoom(0);
    const blankEnd = start + text.search(NOT_BLANK);
    const traits = NOT_SPACE.test(text) ? TEXT_WORDS : 0;
    return this.workspace.kernels.addText(this.tree, start, blankEnd, start + text.length, traits);
  }

  /** Closes all that is open at `end`. So many texts before a field and after it are near it. */
  finish(end: number, textsBefore: number, textsAfter: number): TreeRecords {
    const { workspace, tree, length } = this;
    workspace.kernels.endTree(tree, end);
    const marks = workspace.filled(Uint8Array, length);
    const passed = workspace.reserve(Int32Array, PASSED_SIZE * Math.ceil(length / TEXT.size));
    workspace.kernels.markFieldRegions(
      workspace.putRecord(tree, marks, passed, textsBefore, textsAfter, 0, 0, 0),
    );
    const nodes = workspace.view(Int32Array, this.nodes, length).slice();
    const nearFields = workspace.view(Uint8Array, marks, length).slice();
    workspace.endCall();
    if (!workspace.oversized) idle = workspace;
    return { nodes, nearFields };
  }

  private get length(): number {
    return this.workspace.integers[this.tree / 4 + TREE.length];
  }

  /** For one more tag, and so many integers besides. The nodes move if they must. */
  private makeRoom(size: number): void {
    const { workspace, length, nodes } = this;
    if (length + size + MAX_TAG_SIZE <= this.room) return;
    this.room = 2 * (length + MAX_TAG_SIZE) + size;
    this.nodes = workspace.reserve(Int32Array, this.room);
    workspace.integers.copyWithin(this.nodes / 4, nodes / 4, nodes / 4 + length);
    workspace.integers[this.tree / 4] = this.nodes;
  }
}
