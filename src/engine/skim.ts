import { hashText } from '../text/hash.js';
import { HashIndex } from './hash-index.js';
import { compute } from './workspace.js';

/** When markup is regular. The caller gives the bits their meanings. */
export interface TagRule {
  /** What it adds to the `holds` of the parts around it. */
  traits: number;
  /** Its parent must admit one of these bits. With none, no part holds it. */
  place: number;
  admits: number;
  /** The traits that nothing in it may have. */
  forbids: number;
  /** It has no end tag; its content is not markup; or `/>` closes it. */
  syntax?: 'empty' | 'raw text' | 'obeys slash';
}

export interface SkimRules {
  tags: ReadonlyMap<string, TagRule>;
  otherTags: TagRule;
  /** The trait of a tag that may have an `id`. */
  idTrait: number;
  /** A part has at least so many characters, and at most so many levels. */
  minLength: number;
  maxHeight: number;
  maxAttributes: number;
  /** A page with so many tags and attributes has no parts. */
  maxNames: number;
}

/** The content of an element, in which all tags are regular and each is closed by its own end tag. */
export interface Part {
  /** Where the element's start tag begins. */
  tagStart: number;
  start: number;
  end: number;
  holds: number;
  /** The index of the first part after this one that is not inside it. */
  next: number;
}

const SYNTAX = { empty: 1, 'raw text': 2, 'obeys slash': 4 };
const PART_FIELDS = 5;
const OPEN_ELEMENT_FIELDS = 3;
const END_MARK = '>'.charCodeAt(0);

/** A page's parts, in the order of their starts. */
export class Parts {
  constructor(private readonly fields: Int32Array = new Int32Array(0)) {}

  get length(): number {
    return this.fields.length / PART_FIELDS;
  }

  /** Undefined for the index of an element that proved irregular. */
  at(index: number): Part | undefined {
    const { fields } = this;
    const at = index * PART_FIELDS;
    const end = fields[at + 2];
    if (end === 0) return undefined;
    return { tagStart: fields[at], start: fields[at + 1], end, holds: fields[at + 3], next: fields[at + 4] };
  }
}

/** Finds the regular parts of pages, many times faster than a parser reads them. */
export class Skimmer {
  private readonly tags: HashIndex;
  private readonly tagRules: Int32Array;

  constructor(private readonly rules: SkimRules) {
    this.tags = new HashIndex(Int32Array.from(rules.tags.keys(), (tag) => hashText(tag)));
    this.tagRules = Int32Array.from(
      [rules.otherTags, ...rules.tags.values()].flatMap(({ traits, place, admits, forbids, syntax }) => [
        traits,
        place,
        admits,
        forbids,
        syntax ? SYNTAX[syntax] : 0,
      ]),
    );
  }

  /** `html` is a page's UTF-16 units. */
  partsOf(html: Uint16Array): Parts {
    const { idTrait, minLength, maxHeight, maxAttributes } = this.rules;
    const maxNames = Math.min(this.rules.maxNames, html.length);
    return compute((workspace) => {
      const tags = workspace.keep(this.tags.table);
      const rules = workspace.keep(this.tagRules);
      const text = workspace.reserve(Uint16Array, html.length + 1);
      const units = workspace.view(Uint16Array, text, html.length + 1);
      units.set(html);
      units[html.length] = END_MARK;
      const parts = workspace.reserve(Int32Array, maxNames * PART_FIELDS);
      const open = workspace.reserve(Int32Array, maxHeight * OPEN_ELEMENT_FIELDS);
      const bounds = [minLength, maxHeight, maxAttributes, maxNames];
      const skim = workspace.putRecord(
        text,
        html.length,
        tags,
        rules,
        idTrait,
        ...bounds,
        parts,
        open,
        0,
        0,
        0,
      );
      const count = workspace.kernels.skimPage(skim);
      return new Parts(workspace.view(Int32Array, parts, count * PART_FIELDS).slice());
    });
  }
}
