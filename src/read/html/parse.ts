import { decodeHTML, decodeHTMLAttribute } from 'entities/decode';
import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { Parts, type Part } from '../../engine/index.js';
import { checkLimit, LIMITS } from '../../page/limits.js';
import { nameAt } from './names.js';
import { attributeOf, type SourceTree } from '../../page/tree.js';
import { Unread, type ReadElement } from './read-element.js';
import { partFinder } from './skim-rules.js';
import { TreeBuilder } from './tree-builder.js';

const partsOf = partFinder();

/** Reads a page or a fragment, however broken, in one pass. Returns the root of its source tree. */
export function parseHtml(html: string, file = ''): SourceTree {
  return parseAround(html, file, new Parts());
}

/** Gives the same tree, but reads content without a part of a form only when it is asked for. Most of a page never is. */
export function parseForms(html: string, file = '', findParts = partsOf): SourceTree {
  return parseAround(html, file, findParts(html));
}

function parseAround(html: string, file: string, parts: Parts): SourceTree {
  checkLimit(html.length, LIMITS.sourceSize, 'characters in one page');
  const tree = new TreeBuilder(file, html.length);
  new TagReader(html, tree).read({ start: 0, end: html.length, next: parts.length }, parts, 0);
  return tree.finish({ notes: [], isPlainHtml: true });
}

/** `first` is the index of the first part inside this one. */
function unreadPart(html: string, holder: ReadElement, part: Part, parts: Parts, first: number): Unread {
  return new Unread(part.holds, () => {
    const tree = new TreeBuilder('', part.end, holder);
    new TagReader(html, tree).read(part, parts, first);
    tree.finish({ notes: [], isPlainHtml: true });
  });
}

const ENCODED = /[&\r]/;
const LINE_END = /\r\n?/g;

/** A text as a browser reads it: with character references decoded, and `\n` for each line end. */
export function textValue(written: string): string {
  return ENCODED.test(written) ? decodeHTML(written.replace(LINE_END, '\n')) : written;
}

export function attributeValue(written: string): string {
  return ENCODED.test(written) ? decodeHTMLAttribute(written.replace(LINE_END, '\n')) : written;
}

/** Just past the `>` of the end tag whose name ends at `nameEnd`. */
export function endTagEnd(html: string, nameEnd: number): number {
  return html.indexOf('>', nameEnd) + 1 || html.length;
}

/** Joins the tokenizer's ranges into whole tags. */
class TagReader implements TokenizerCallbacks {
  private tag = '';
  private tagStart = 0;
  attributes: string[] = [];
  private attributeName = '';
  private attributeValue = '';
  private names: Set<string> | undefined;
  /** The tokenizer counts only what it is given. This much of the text before its place was left out. */
  private skipped = 0;

  constructor(
    private readonly html: string,
    private readonly tree: TreeBuilder,
  ) {}

  /** Reads a range of the text, and sets aside what it can of the parts from `first` up to the range's `next`. */
  read(range: Pick<Part, 'start' | 'end' | 'next'>, parts: Parts, first: number): void {
    const { html, tree } = this;
    // Without entities to watch for, the tokenizer skips over texts and values. Few of those hold one.
    const tokenizer = new Tokenizer({ decodeEntities: false }, this);
    let position = (this.skipped = range.start);
    for (let index = first; index < range.next;) {
      const part = parts.at(index++);
      if (!part) continue;
      tokenizer.write(html.slice(position, (position = part.start)));
      const holder = tree.holderOf(part);
      if (!holder) continue;
      holder.setAside(unreadPart(html, holder, part, parts, index));
      this.skipped += part.end - position;
      position = part.end;
      index = part.next;
    }
    tokenizer.write(html.slice(position, range.end));
    tokenizer.end();
  }

  onopentagname(start: number, end: number): void {
    this.tag = this.countedName(start, end);
    this.tagStart = start + this.skipped - 1;
    this.attributes = [];
  }

  onattribname(start: number, end: number): void {
    this.attributeName = this.countedName(start, end);
    this.attributeValue = '';
  }

  onattribdata(start: number, end: number): void {
    this.attributeValue += this.html.slice(start + this.skipped, end + this.skipped);
  }

  onattribend(): void {
    // Of two attributes with one name, the first counts.
    if (attributeOf(this, this.attributeName) !== null) return;
    const length = this.attributes.push(this.attributeName, attributeValue(this.attributeValue));
    checkLimit(length / 2, LIMITS.attributes, 'attributes on one element');
  }

  onopentagend(last: number): void {
    this.tree.startTag(this.tag, this.attributes, this.tagStart, last + this.skipped + 1, false);
  }

  onselfclosingtag(last: number): void {
    const end = last + this.skipped + 1;
    this.tree.startTag(this.tag, this.attributes, this.tagStart, end, this.html[end - '/>'.length] === '/');
  }

  onclosetag(from: number, to: number): void {
    const start = from + this.skipped;
    const end = to + this.skipped;
    // To a browser, `</ p>` is a comment.
    if (this.html[start - 1] !== '/') return;
    this.tree.endTag(nameAt(this.html, start, end), start - '</'.length, endTagEnd(this.html, end));
  }

  ontext(start: number, end: number): void {
    if (this.tree.isInCode) return;
    this.tree.text(textValue(this.html.slice(start + this.skipped, end + this.skipped)));
  }

  /** A line end after a comment is text, even at the start of a `pre`. */
  oncomment(): void {
    this.tree.text('');
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncdata(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  private countedName(start: number, end: number): string {
    const name = nameAt(this.html, start + this.skipped, end + this.skipped);
    // A page has fewer names than characters, so most need no count.
    if (this.html.length <= LIMITS.names) return name;
    this.names ??= new Set();
    checkLimit(this.names.add(name).size, LIMITS.names, 'different tag and attribute names in one page');
    return name;
  }
}
