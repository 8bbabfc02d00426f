// What an element is called. Its caption is what a person reads on it, and its accessible name is what a screen
// reader says: `<button aria-label="Delete row">×</button>` has the caption "×" and the name "Delete row".
import { collapseSpaces } from '../text/words.js';
import { inputTypeOf, nativeRoleOf, roleOf } from './role.js';
import { traitsOf, WORDLESS } from './tag-traits.js';
import { attributeOf, type TreeElement } from './tree.js';
import { Sight } from './visibility.js';

/** Longer text is prose, whose start says all that a name needs. */
const MAX_TEXT_LENGTH = 300;
/** Text is read this far, since much of it may be indentation. */
const MAX_WRITTEN_LENGTH = 4 * MAX_TEXT_LENGTH;
/** Bounds the search for text in a large element that has little. */
const MAX_NODES = 2000;
const LETTER = /^\p{L}$/u;

const LABELLED_TAGS = new Set(['button', 'input', 'select', 'textarea', 'meter', 'output', 'progress']);
const NAMING_CHILD = new Map(Object.entries({ fieldset: 'legend', table: 'caption', svg: 'title' }));
const NAMED_BY_CONTENT = new Set(
  `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
  rowheader switch tab tooltip treeitem`.split(/\s+/),
);
const DEFAULT_NAMES = new Map(Object.entries({ submit: 'Submit', reset: 'Reset' }));

interface Worded<Self> {
  readonly tag: string;
  readonly children: readonly (Self | string)[];
}

/** Text as a person reads it: one line, of bounded length. */
export function readable(text: string): string {
  return text && collapseSpaces(text).slice(0, MAX_TEXT_LENGTH).trimEnd();
}

/** May give the words to read in place of an inner element, or '' to pass over it. */
type StandIn<Node> = (inner: Node) => string | undefined;

/** The start of the text in an element, without that of its fields. */
export function textOf(element: TreeElement, standIn?: StandIn<TreeElement>): string {
  return readable(gatherText(element, standIn, MAX_WRITTEN_LENGTH));
}

/**
 * Joins the pieces of text in an element until they reach `limit`, each after a space: a style sheet may set any
 * element apart. White space within a piece stays as it is written.
 */
export function gatherText<Node extends Worded<Node>>(
  element: Node,
  standIn: StandIn<Node> | undefined,
  limit: number,
): string {
  let nodes = 0;
  const gather = ({ children }: Node, room: number): string => {
    let text = '';
    for (let index = 0; index < children.length && text.length < room && nodes++ < MAX_NODES; index++) {
      const child = children[index];
      let piece: string;
      if (typeof child === 'string') piece = spaced(child.trim().slice(0, room));
      else {
        const words = standIn?.(child) ?? (isWordless(child.tag) ? '' : undefined);
        piece = words === undefined ? gather(child, room - text.length) : spaced(words);
      }
      text += index > 0 && isOneWord(children[index - 1], child) ? piece.trimStart() : piece;
    }
    return text;
  };
  return gather(element, limit);
}

function spaced(text: string): string {
  return text && ` ${text}`;
}

function isWordless(tag: string): boolean {
  return tag === 'select' || tag === 'textarea' || (traitsOf(tag) & WORDLESS) !== 0;
}

/** A marked access key is part of its word: `<u>D</u>elete`, `Re<u>m</u>ove`. */
function isOneWord<Node extends Worded<Node>>(left: Node | string, right: Node | string): boolean {
  if (typeof left === 'string') return isAccessKey(right) && LETTER.test(left.slice(-1));
  return typeof right === 'string' && isAccessKey(left) && LETTER.test(right.slice(0, 1));
}

function isAccessKey(node: Worded<unknown> | string): boolean {
  if (typeof node === 'string' || node.children.length !== 1 || node.tag === 'i') return false;
  return typeof node.children[0] === 'string' && LETTER.test(node.children[0]);
}

/** Names the elements of a page. It remembers what it has read, so on a live page use it for one pass only. */
export class Names {
  /** One heading, legend or label serves many elements. */
  private readonly labelTexts = new Map<TreeElement, string>();

  constructor(readonly sight = new Sight()) {}

  /** What a button or link says to the eye. Failing that its accessible name, or else what it hides for now. */
  captionOf(element: TreeElement, isApart?: (inner: TreeElement) => boolean): string {
    const passOver = (inner: TreeElement): string | undefined => (isApart?.(inner) ? '' : undefined);
    return (
      textOf(element, (inner) => (this.sight.hides(inner) ? '' : passOver(inner))) ||
      inscriptionOf(element) ||
      this.computeName(element, (inner) => passOver(inner) ?? this.spokenFor(inner), true) ||
      textOf(
        element,
        (inner) => passOver(inner) ?? (this.givenNameOf(inner) || drawingTitleOf(inner) || undefined),
      )
    );
  }

  /** The name that the W3C's computation gives, but for text from style sheets and the values of fields in a label. */
  accessibleNameOf(element: TreeElement): string {
    const byContent = NAMED_BY_CONTENT.has(roleOf(element) ?? '') || element.tag === 'summary';
    const name = this.computeName(element, (inner) => this.spokenFor(inner), byContent);
    return name || (DEFAULT_NAMES.get(inputTypeOf(element)) ?? '');
  }

  /** What its own attributes call it, whatever it holds. */
  givenNameOf(element: TreeElement): string {
    return inscriptionOf(element) || this.ariaNameOf(element) || readableAttribute(element, 'title');
  }

  /** By `aria-labelledby`, or else `aria-label`. */
  ariaNameOf(element: TreeElement): string {
    if (attributeOf(element, 'aria-labelledby') === null) return readableAttribute(element, 'aria-label');
    const parts = this.sight.references
      .listedIn(element, 'aria-labelledby')
      .map((label) => readableAttribute(label, 'aria-label') || this.labelTextOf(label));
    return readable(parts.join(' ')) || readableAttribute(element, 'aria-label');
  }

  /** The text of an element that names another, with what its images say. It counts even where it is hidden. */
  labelTextOf(label: TreeElement): string {
    let text = this.labelTexts.get(label);
    if (text === undefined) {
      text = altOf(label) ?? (isWordless(label.tag) ? '' : textOf(label, altOf));
      this.labelTexts.set(label, text);
    }
    return text;
  }

  private computeName(element: TreeElement, standIn: StandIn<TreeElement>, byContent: boolean): string {
    return (
      this.ariaNameOf(element) ||
      this.nativeNameOf(element) ||
      (byContent && textOf(element, standIn)) ||
      readableAttribute(element, 'title') ||
      readableAttribute(element, 'placeholder')
    );
  }

  private nativeNameOf(element: TreeElement): string {
    const labels = LABELLED_TAGS.has(element.tag) ? this.sight.references.labelsOf(element) : [];
    const spoken = (inner: TreeElement): string | undefined =>
      inner === element ? '' : this.spokenFor(inner);
    const label = labels.map((each) => textOf(each, spoken));
    return readable(label.join(' ')) || inscriptionOf(element) || namingChildText(element);
  }

  /** What a screen reader says in place of an inner element's text, if anything. */
  private spokenFor(inner: TreeElement): string | undefined {
    if (attributeOf(inner, 'aria-hidden') === 'true' || this.sight.hides(inner)) return '';
    const own = this.ariaNameOf(inner) || inscriptionOf(inner) || drawingTitleOf(inner);
    return own || (inner.children.length === 0 ? readableAttribute(inner, 'title') : undefined);
  }
}

/** The words that stand on an input button, or for an image. */
function inscriptionOf(element: TreeElement): string {
  if (element.tag !== 'input') return altOf(element) ?? '';
  if (nativeRoleOf(element) !== 'button') return '';
  return readableAttribute(element, 'value') || readableAttribute(element, 'alt');
}

function altOf(element: TreeElement): string | undefined {
  return element.tag === 'img' || element.tag === 'area' ? readableAttribute(element, 'alt') : undefined;
}

function drawingTitleOf(element: TreeElement): string {
  return element.tag === 'svg' ? namingChildText(element) : '';
}

function namingChildText({ tag, children }: TreeElement): string {
  const wanted = NAMING_CHILD.get(tag);
  const child = wanted && children.find((each) => typeof each !== 'string' && each.tag === wanted);
  return typeof child === 'object' ? textOf(child, altOf) : '';
}

function readableAttribute(element: TreeElement, name: string): string {
  return readable(attributeOf(element, name) ?? '');
}
