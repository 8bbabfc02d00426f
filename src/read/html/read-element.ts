import type { SourceElement, SourceNode } from '../../page/tree.js';

/** Shared by all elements that have no attributes, or no children. */
export const NONE: readonly never[] = [];

/** Content that is read when it is first asked for. */
export class Unread {
  constructor(
    readonly holds: number,
    readonly read: () => void,
  ) {}
}

/**
 * An element as a reader makes it. A large page has millions, so it stores only what it cannot work out.
 * Most elements have one child, and an array around that would add two thirds to their size.
 */
export class ReadElement implements SourceElement {
  declare hasComputedText?: boolean;
  form: SourceElement | undefined = undefined;
  end: number;
  private content: SourceNode | SourceNode[] | Unread | undefined = undefined;

  constructor(
    readonly tag: string,
    readonly attributes: readonly string[],
    readonly parent: ReadElement | undefined,
    readonly start: number,
    readonly startTagEnd: number,
  ) {
    this.end = startTagEnd;
  }

  get file(): string {
    return (this.parent as ReadElement).file;
  }

  get children(): readonly SourceNode[] {
    const { content } = this;
    if (Array.isArray(content)) return content;
    if (!(content instanceof Unread)) return content === undefined ? NONE : [content];
    this.content = undefined;
    content.read();
    this.trim();
    return this.children;
  }

  get unread(): number | undefined {
    return this.content instanceof Unread ? this.content.holds : undefined;
  }

  setAside(content: Unread): void {
    this.content = content;
  }

  addChild(child: SourceNode): void {
    const { content } = this;
    if (Array.isArray(content)) content.push(child);
    else this.content = content === undefined ? child : [content as SourceNode, child];
  }

  /** Texts in a row become one. */
  addText(text: string): void {
    const { content } = this;
    if (typeof content === 'string') this.content = content + text;
    else if (Array.isArray(content) && typeof content[content.length - 1] === 'string')
      content[content.length - 1] += text;
    else if (text) this.addChild(text);
  }

  /** Gives up the spare room of a list that has grown. */
  trim(): void {
    if (Array.isArray(this.content) && this.content.length > 2) this.content = this.content.slice();
  }
}

/** The root alone holds the file's name. */
export class ReadRoot extends ReadElement {
  constructor(private readonly name: string) {
    super('#root', NONE, undefined, 0, 0);
  }

  override get file(): string {
    return this.name;
  }
}
