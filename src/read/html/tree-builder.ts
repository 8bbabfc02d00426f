import {
  ANCHOR,
  CLOSES_PARAGRAPH,
  CODE,
  CONTROL,
  ENDS_ITSELF,
  FOREIGN,
  FORMATTING,
  HEAD_CONTENT,
  HEADING,
  LEAVES_FOREIGN,
  LIST,
  obeysSlash,
  SCOPE,
  SPECIAL,
  TABLE_PART,
  traitsOf,
  VOID,
} from '../../page/tag-traits.js';
import type { SourceElement, SourceTree, TemplateFacts } from '../../page/tree.js';
import type { Part } from '../../engine/index.js';
import { OpenElements } from './open-elements.js';
import { NONE, type ReadElement } from './read-element.js';

const ROW_GROUPS = ['tbody', 'thead', 'tfoot'];
/** The elements in which a table part may stand, where that is more than `table`. */
const TABLE_PARENTS = new Map([
  ['td', ['tr', ...ROW_GROUPS, 'table']],
  ['th', ['tr', ...ROW_GROUPS, 'table']],
  ['tr', [...ROW_GROUPS, 'table']],
  ['col', ['colgroup', 'table']],
]);
/** SVG's and MathML's elements that hold HTML. */
const HTML_HOLDERS = new Set(['foreignobject', 'desc', 'title', 'mi', 'mo', 'mn', 'ms', 'mtext']);
const SKIP_FIRST_NEWLINE = new Set(['pre', 'textarea', 'listing']);
const TRANSPARENT_TO_ITEMS = ['div', 'p', 'address', 'dialog', 'search'];

/**
 * Nests tags as a browser does: implied end tags, implied table parts, ignored nested forms and stray end tags.
 * It differs on purpose where a browser would lose what the source holds, or its order:
 *
 * - It never moves or copies an element: what stands between a table's cells stays there, and a `b` or an `a`
 *   that is closed out of turn is not opened again.
 * - It implies no `html`, `head` or `body`, and keeps the rows and cells of a fragment that has no `table`.
 * - A slash closes an element that is neither a block nor formatting, as in XHTML: `<span/>`, `<textarea/>`.
 * - The content of `noscript`, `iframe`, `noembed` and `noframes` is markup, and cannot close anything outside.
 * - The content of a `template` is read as a fragment's, whatever its first tag is.
 * - A doctype changes nothing, and all names are in lower case, in SVG too.
 */
export class TreeBuilder {
  private readonly open: OpenElements;
  private form: SourceElement | undefined;
  /** A whole page has a `body`, and no table outside the file. */
  private hasBody = false;
  /** Whether the last tag was one after which a line end is only layout. */
  private skipsNewline = false;

  /** With `within`, it builds the content of that element, which ends at `length`. */
  constructor(
    readonly file: string,
    private readonly length: number,
    private readonly within?: ReadElement,
  ) {
    this.open = new OpenElements(file);
    if (within) this.open.push(within, traitsOf(within.tag));
  }

  /** The form that a control would belong to here. */
  get openForm(): SourceElement | undefined {
    return this.form;
  }

  /** Whether what comes next is a script's or a style's content, which the tree has no use for. */
  get isInCode(): boolean {
    return (this.open.currentTraits & CODE) !== 0;
  }

  /** The element that was just opened, if `part` is its content and would leave all that is open as it is. */
  holderOf({ tagStart, start, holds }: Part): ReadElement | undefined {
    const { open } = this;
    const { current, currentTraits } = open;
    if (current.start !== tagStart || current.startTagEnd !== start) return undefined;
    const dependsOnPlace =
      currentTraits !== traitsOf(current.tag) ||
      this.skipsNewline ||
      !open.hasRoomForUnread ||
      (holds & CLOSES_PARAGRAPH && this.findParagraph() > 0) ||
      (holds & ANCHOR && open.find('a', SCOPE) > 0) ||
      (holds & SCOPE && !(currentTraits & (SCOPE | TABLE_PART)) && this.isInTableFrame());
    return dependsOnPlace ? undefined : current;
  }

  startTag(
    tag: string,
    attributes: readonly string[],
    start: number,
    end: number,
    selfClosing: boolean,
    facts?: TemplateFacts,
  ): void {
    const { open } = this;
    open.position = start;
    this.skipsNewline = false;
    let traits = traitsOf(tag);
    if (traits & LEAVES_FOREIGN) this.leaveForeign();
    const isForeign = (open.currentTraits & FOREIGN) !== 0;
    if (isForeign) traits = (HTML_HOLDERS.has(tag) ? SPECIAL | SCOPE : FOREIGN) | (traits & CODE);
    else if (!this.prepareFor(tag, traits)) return;

    const isForm = tag === 'form' && !isForeign;
    const isEmpty =
      traits & VOID ||
      (selfClosing && (isForeign || obeysSlash(tag, traits))) ||
      (isForm && this.isInTableFrame()) ||
      this.isMisplacedFrame(tag);
    const element = open.append(tag === 'image' && !isForeign ? 'img' : tag, attributes, start, end);
    open.position = end;
    if (facts) Object.assign(element, facts);
    if (traits & CONTROL) element.form = this.form;
    if (isForm && open.find('template', 0) < 0) this.form = element;
    if (isEmpty) return;
    open.push(element, traits);
    this.skipsNewline = SKIP_FIRST_NEWLINE.has(tag);
  }

  endTag(tag: string, start: number, end: number): void {
    const { open } = this;
    open.position = start;
    this.skipsNewline = false;
    // A stray `</br>` or `</p>` still breaks the line.
    if (tag === 'p') this.leaveForeign();
    if (tag === 'br' || (tag === 'p' && this.findParagraph() < 0))
      this.startTag(tag, NONE, start, start, false);
    open.closeBy(() => this.close(tag), end);
    open.position = end;
  }

  text(text: string, isComputed = false): void {
    const { open } = this;
    const columnsEnd = open.current.tag === 'colgroup' ? text.search(/[^ \t\n\f]/) : -1;
    if (columnsEnd >= 0) {
      open.current.addText(text.slice(0, columnsEnd));
      open.pop();
      text = text.slice(columnsEnd);
    }
    open.current.addText(this.skipsNewline && text[0] === '\n' ? text.slice(1) : text);
    this.skipsNewline = false;
    if (isComputed) open.current.hasComputedText = true;
  }

  finish(facts: Pick<SourceTree, 'notes' | 'isPlainHtml'>): SourceTree {
    const { open } = this;
    open.position = open.root.end = this.length;
    open.closeFrom(this.within ? 2 : 1);
    return Object.assign(open.root, facts);
  }

  private close(tag: string): void {
    const { open } = this;
    if (tag === 'body' || tag === 'html') return;
    if (tag === 'form') return this.endForm();
    if (open.current.tag === tag) return open.pop();
    if (open.current.tag === 'colgroup' && tag !== 'col' && tag !== 'template') open.pop();
    // In a drawing, an end tag closes whatever it names.
    const isHtml = (own: string, traits: number): boolean =>
      !(traits & FOREIGN || (traits & SCOPE && HTML_HOLDERS.has(own)));
    const foreign = open.findWhere((own, traits) => own === tag && !isHtml(own, traits), isHtml);
    if (foreign > 0 || HTML_HOLDERS.has(tag)) return open.closeFrom(foreign);

    const traits = traitsOf(tag);
    if (tag === 'template') open.closeFrom(open.find(tag, 0));
    else if (tag === 'table' || traits & TABLE_PART) open.closeFrom(this.findInTable([tag]));
    else if (traits & HEADING)
      open.closeFrom(
        open.findWhere(
          (_, own) => own & HEADING,
          (_, own) => own & SCOPE,
        ),
      );
    else if (traits & FORMATTING) this.endFormatting(tag);
    else if (tag === 'p') open.closeFrom(this.findParagraph());
    else open.closeFrom(open.find(tag, tag === 'li' ? SCOPE | LIST : traits & SPECIAL ? SCOPE : SPECIAL));
  }

  /** Closes what a start tag ends, and opens what it implies. Returns false for a tag that is ignored. */
  private prepareFor(tag: string, traits: number): boolean {
    const { open } = this;
    if (open.current.tag === 'head' && !(traits & HEAD_CONTENT)) open.pop();
    if (traits & TABLE_PART) return this.prepareTableFor(tag);
    if (open.current.tag === 'colgroup' && tag !== 'template') open.pop();
    if (tag === 'form' && this.form && open.find('template', 0) < 0) return false;
    if (traits & CONTROL && tag !== 'button') {
      const select = open.find('select', SCOPE);
      open.closeFrom(select);
      if (select > 0 && tag === 'select') return false;
    }

    switch (tag) {
      case 'body':
        this.hasBody = true;
        return open.find(tag, 0) < 0;
      case 'html':
        return open.find(tag, 0) < 0;
      case 'li':
        this.closeListItem('li', 'li');
        break;
      case 'dd':
      case 'dt':
        this.closeListItem('dd', 'dt');
        break;
      case 'option':
      case 'optgroup':
        this.closeOption(tag);
        break;
      case 'rp':
      case 'rt':
        if (open.find('ruby', SCOPE) > 0) this.closeSelfEnding();
        break;
      case 'a':
      case 'nobr':
        this.endFormatting(tag);
        break;
      case 'button':
        open.closeFrom(open.find(tag, SCOPE));
        break;
      case 'table':
        if (this.isInTableFrame()) this.close(tag);
    }
    if (traits & CLOSES_PARAGRAPH && !(tag === 'form' && this.isInTableFrame()))
      open.closeFrom(this.findParagraph());
    if (traits & HEADING && open.currentTraits & HEADING) open.pop();
    return true;
  }

  private closeListItem(tag: string, siblingTag: string): void {
    const isBarrier = (own: string, traits: number): unknown =>
      traits & SPECIAL && !TRANSPARENT_TO_ITEMS.includes(own);
    this.open.closeFrom(this.open.findWhere((own) => own === tag || own === siblingTag, isBarrier));
  }

  private closeOption(tag: string): void {
    const { open } = this;
    const isInSelect = open.find('select', SCOPE) > 0;
    if (isInSelect || open.current.tag === 'option') open.closeFrom(open.find('option', SCOPE));
    if (isInSelect && tag === 'optgroup') open.closeFrom(open.find(tag, SCOPE));
  }

  private closeSelfEnding(): void {
    while (this.open.currentTraits & ENDS_ITSELF) this.open.pop();
  }

  /** Closes what stands between a table part and its parent, and opens the parents that it lacks. */
  private prepareTableFor(tag: string): boolean {
    const { open } = this;
    const isCell = tag === 'td' || tag === 'th';
    const parent = this.findInTable(TABLE_PARENTS.get(tag) ?? ['table']);
    if (parent < 0) {
      open.closeFrom(this.findInTable(isCell ? ['td', 'th'] : [tag]));
      return !this.hasBody || open.find('template', 0) > 0;
    }
    open.closeFrom(parent + 1);
    if (open.current.tag === 'table' && TABLE_PARENTS.has(tag))
      this.imply(tag === 'col' ? 'colgroup' : 'tbody');
    if (isCell && open.current.tag !== 'tr') this.imply('tr');
    return true;
  }

  /** `</form>` ends the form, but leaves open what was opened inside it. */
  private endForm(): void {
    const { open, form } = this;
    const index = open.find('form', SCOPE);
    if (open.find('template', 0) > 0) return open.closeFrom(index);
    this.form = undefined;
    if (!form || open.at(index) !== form) return;
    this.closeSelfEnding();
    open.forget(index);
  }

  /** A formatting element that ends around an open block takes nothing more, and the block stays in it. */
  private endFormatting(tag: string): void {
    const { open } = this;
    const index = open.find(tag, SPECIAL);
    if (index > 0) open.closeFrom(index);
    else open.forget(open.find(tag, SCOPE));
  }

  private leaveForeign(): void {
    while (this.open.currentTraits & FOREIGN) this.open.pop();
  }

  /** An `html`, `head` or `body` in the midst of a page keeps its attributes, and holds nothing. */
  private isMisplacedFrame(tag: string): boolean {
    const { current } = this.open;
    return (
      (tag === 'html' || tag === 'head' || tag === 'body') &&
      current.parent !== undefined &&
      current.tag !== 'html'
    );
  }

  /** True between a table's cells, where only table parts may stand. */
  private isInTableFrame(): boolean {
    return this.open.find('table', SCOPE) > 0;
  }

  private findParagraph(): number {
    return this.open.find('p', SCOPE | CONTROL);
  }

  private findInTable(tags: string[]): number {
    return this.open.findWhere(
      (tag, traits) => tags.includes(tag) && !(traits & FOREIGN),
      (tag) => tag === 'table' || tag === 'template',
    );
  }

  private imply(tag: string): void {
    const { open } = this;
    open.push(open.append(tag, NONE, open.position, open.position), traitsOf(tag));
  }
}
